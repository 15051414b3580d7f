package document

import (
	"cmp"
	"slices"
	"sync"

	"github.com/doctool/doctool/internal/domain/parallel"
)

// minScenesPerWorker is the number of scenes whose verification justifies a goroutine.
const minScenesPerWorker = 64

// ReclassificationKind is the way in which a line parses differently.
type ReclassificationKind uint8

const (
	// Retyped is a line that has another type or speaker.
	Retyped ReclassificationKind = iota
	// Joined is a line that is part of the line above it.
	Joined
	// Split is a line whose end is a line of its own.
	Split
)

// Reclassification is a line that an edit left with the text it intended, but that now parses with another type, speaker
// or extent, because the evidence for the old ones has changed. See [TypeInference].
type Reclassification struct {
	Kind ReclassificationKind
	// Line belongs to the edited document. Before is what the edit expected, and After the line that has the text.
	Line          *Element
	Before, After Fields
}

// VerifyRoundTrip is [ReconcileRoundTrip] for a document that must be read back without any reclassification.
func VerifyRoundTrip(expected, actual *Document) error {
	reclassified, err := ReconcileRoundTrip(expected, actual)
	return cmp.Or(err, rejectReclassified(reclassified))
}

// ReconcileRoundTrip checks that actual, which was parsed from the serialization of the edited document expected, has
// the same content, apart from the reclassified lines that it returns. Those that were edited take their new fields in
// expected, in which lines are also joined and split as they are in actual. It compares every heading, and the lines of
// each scene that the edit can have affected. On success, an address refers to corresponding elements in the two documents.
func ReconcileRoundTrip(expected, actual *Document) ([]Reclassification, error) {
	expected.UpdateIndexes()
	if err := verifyHeadings(&expected.root, &actual.root); err != nil {
		return nil, err
	}
	affected, scenes := listAffectedScenes(expected, actual), expected.GetScenes()
	// If most scenes are affected, verifying the others costs less than comparing the indexes.
	needsAllScenes := sync.OnceValue(func() bool {
		return expected.usesSpeakerIndex() && (2*len(affected) > len(scenes) || !expected.HasSameSpeakerIndex(actual))
	})
	result := lineVerifier{actual: actual, mayChangeIndex: mayChangeSpeakerIndex(expected)}
	if !result.mayChangeIndex || !needsAllScenes() {
		result = result.verifyScenes(affected)
	}
	if result.err == nil && result.mayChangeIndex && needsAllScenes() {
		result = lineVerifier{actual: actual, hasNewIndex: true, mayChangeIndex: true}.verifyScenes(scenes)
	}
	if result.err != nil {
		return nil, result.err
	}
	for _, item := range result.reclassified {
		if item.Line.state.IsEdited() {
			item.Line.edit.fields = item.After
		}
	}
	for _, group := range result.regroupings {
		result.reclassified = append(result.reclassified, group.updateLines()...)
	}
	expected.UpdateIndexes()
	return result.reclassified, nil
}

// VerifySameScript checks that actual, the result of a [FileEdit], has the same elements as expected, which is unedited.
func VerifySameScript(expected, actual *Document) error {
	if err := verifyHeadings(&expected.root, &actual.root); err != nil {
		return err
	}
	var changedScenes []*Element
	actualScenes := actual.GetScenes()
	for i, scene := range expected.GetScenes() {
		if scene.GetOrigin().getSourceText() != actualScenes[i].GetOrigin().getSourceText() {
			changedScenes = append(changedScenes, scene)
		}
	}
	result := lineVerifier{actual: actual}.verifyScenes(changedScenes)
	if result.err == nil && len(result.regroupings) > 0 {
		group := result.regroupings[0]
		return newReadBackError(group.lines[0], group.lines[0].GetFields(), group.parsed[0])
	}
	return cmp.Or(result.err, rejectReclassified(result.reclassified))
}

// mayChangeSpeakerIndex reports whether an edit of d added or removed an element, or changed a heading or a speaker.
func mayChangeSpeakerIndex(d *Document) bool {
	return d.structureVersion > 0 || slices.ContainsFunc(d.editLog, func(e *Element) bool {
		return e.container != nil || e.edit.fields.Speaker != e.GetOrigin().GetFields().Speaker
	})
}

// verifyHeadings compares the episode and scene headings under expectedParent with those under actualParent.
func verifyHeadings(expectedParent, actualParent *Element) error {
	const minHeadingsPerWorker = 32
	expectedChildren, actualChildren := expectedParent.GetChildren(), actualParent.GetChildren()
	err := parallel.ForEach(expectedChildren, minHeadingsPerWorker, func(expected *Element) error {
		if int(expected.index) >= len(actualChildren) {
			return newMismatchError(expected, expected.GetFields(), "would be lost")
		}
		actual := actualChildren[expected.index]
		isCopied := !expected.state.IsEdited() && expected.container.originalNumber == actual.container.originalNumber &&
			expected.span.GetText(expected.GetSource().GetText()) == actual.span.GetText(actual.GetSource().GetText())
		if !isCopied && !expected.GetFields().IsEquivalent(actual.GetFields()) {
			return newReadBackError(expected, expected.GetFields(), actual.GetFields())
		}
		if expected.originalType == Episode {
			return verifyHeadings(expected, actual)
		}
		return nil
	})
	if err == nil && len(actualChildren) > len(expectedChildren) {
		return newExtraElementError(actualChildren[len(expectedChildren)].GetFields())
	}
	return err
}

// listAffectedScenes returns the scenes of d that changed or moved, the sc_0 of each changed episode, which may have
// become front matter or ceased to be, and the scenes that new file metrics divide into other lines in actual.
func listAffectedScenes(d, actual *Document) (scenes []*Element) {
	var oldBlocks, newBlocks []Block
	hasOtherBlocks := func(scene *Element) bool {
		counterpart := actual.FindCounterpart(scene)
		oldBlocks = scene.GetSource().AppendLines(oldBlocks[:0], int(scene.container.outlineIndex))
		newBlocks = counterpart.GetSource().AppendLines(newBlocks[:0], int(counterpart.container.outlineIndex))
		return !slices.EqualFunc(oldBlocks, newBlocks, func(a, b Block) bool { return a.Type == b.Type && a.Len() == b.Len() })
	}
	for _, episode := range d.GetEpisodes() {
		usesFileMetrics := episode.GetSource().UsesFileMetrics()
		if !episode.state.IsDirty() && !usesFileMetrics {
			continue
		}
		for _, scene := range episode.GetChildren() {
			if scene.state.IsDirty() || scene.state.IsMoved() || scene.IsHeadingless() && episode.state.IsDirty() || usesFileMetrics && hasOtherBlocks(scene) {
				scenes = append(scenes, scene)
			}
		}
	}
	return scenes
}

// lineVerifier compares the lines of an edited document with those of actual, and accumulates the result.
type lineVerifier struct {
	actual *Document
	// hasNewIndex is true if equal text may have other fields in actual.
	hasNewIndex bool

	reclassified []Reclassification
	regroupings  []regrouping
	// mayChangeIndex is true if the edit may have changed the [SpeakerIndex], as a new name in a cue does.
	mayChangeIndex bool
	err            error
}

// verifyScenes returns v with the result for scenes.
func (v lineVerifier) verifyScenes(scenes []*Element) lineVerifier {
	results := parallel.MapRanges(len(scenes), minScenesPerWorker, func(start, end int) lineVerifier {
		result := v
		var blocks []Block
		for _, scene := range scenes[start:end] {
			counterpart := v.actual.FindCounterpart(scene)
			source := counterpart.GetSource()
			blocks = source.AppendLines(blocks[:0], int(counterpart.container.outlineIndex))
			if result.err = result.verifyLines(scene.GetChildren(), source, blocks); result.err != nil {
				break
			}
		}
		return result
	})
	for _, result := range results {
		v.reclassified, v.regroupings = append(v.reclassified, result.reclassified...), append(v.regroupings, result.regroupings...)
		v.mayChangeIndex, v.err = v.mayChangeIndex || result.mayChangeIndex, cmp.Or(v.err, result.err)
	}
	return v
}

// verifyLines compares lines with blocks, the lines of the corresponding scene in source.
func (v *lineVerifier) verifyLines(lines []*Element, source Source, blocks []Block) error {
	for ; len(lines) > 0 && len(blocks) > 0; lines, blocks = lines[1:], blocks[1:] {
		line, block := lines[0], blocks[0]
		// An unchanged line was copied, so the same type and length imply the same fields, given the same index.
		if line.state&^stateReparented == 0 && line.originalType == block.Type && line.span.Len() == block.Len() && (!v.hasNewIndex || line.originalType != Dialogue) {
			continue
		}
		if line.state.IsEdited() && !line.state.IsNew() && !v.mayChangeIndex {
			v.mayChangeIndex = line.GetSource().ParseCueName(line.GetBlock()) != source.ParseCueName(block)
		}
		expected, actual := line.GetFields(), source.ParseFields(block)
		if expected.IsEquivalent(actual) {
			continue
		}
		// Only evidence from elsewhere can retype a line of an unedited scene.
		isInCopiedScene := !line.parent.state.IsDirty() && source.UsesFileMetrics() && JoinContent(expected) == JoinContent(actual)
		if isInCopiedScene || !line.state.IsNew() && expected.Type == line.originalType && source.IsAlternativeReading(block, expected) {
			v.reclassified = append(v.reclassified, Reclassification{Retyped, line, expected, actual})
			continue
		}
		group, ok := findRegrouping(lines, source, blocks)
		if !ok {
			return newReadBackError(line, expected, actual)
		}
		v.regroupings, v.mayChangeIndex = append(v.regroupings, group), true
		lines, blocks = lines[len(group.lines)-1:], blocks[len(group.parsed)-1:]
	}
	switch {
	case len(lines) > 0:
		return newMismatchError(lines[0], lines[0].GetFields(), "would be lost")
	case len(blocks) > 0:
		return newExtraElementError(source.ParseFields(blocks[0]))
	}
	return nil
}
