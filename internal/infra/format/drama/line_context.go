package drama

import (
	"cmp"
	"slices"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// lineContext is the state that the parser will have when it reaches a line that is being serialized.
type lineContext struct {
	parseState
	// element is nil if the line's position is not known yet, as in [Source.NormalizeFields].
	element *document.Element
	// followsHeading is true for the first line below a scene heading.
	followsHeading bool
	// originalText is the line's source text if its position is unchanged. If that text did not join the heading above
	// it, new text of the same kind will not either.
	originalText string
	// followsCue is true for a line that is newly placed below one that could be its cue.
	followsCue bool
	// speechAbove is the text of the dialogue directly above action. It is "" if a rewording may join the two.
	speechAbove string
	// acceptsAnyType is true for a rewording, which may change a type that was inferred from the old wording.
	acceptsAnyType bool
	// acceptsAnyReading is true for a new name, after which the rest of the cue may be inferred differently.
	acceptsAnyReading bool
	// acceptsSplit is true if a row of a hard-wrapped line may start a line of its own.
	acceptsSplit bool
}

// These limits on the neighbors that are examined for one line keep a write linear. The round-trip verification
// rejects a line that is serialized wrongly because of them.
const (
	maxNeighborCount = 128
	// maxNoteNeighborCount applies to a note in a scene whose lines were not reordered.
	maxNoteNeighborCount = 16
)

// newLineContext returns the context of line e, whose source text is raw.
func (d dialect) newLineContext(e *document.Element, raw string) lineContext {
	scene, index := e.GetParent(), e.GetIndex()
	context := lineContext{element: e, isOpening: scene.IsHeadingless(), followsHeading: index == 0 && !scene.IsHeadingless()}
	if origin := e.GetOrigin(); !e.GetState().IsMoved() && origin.GetParent() == scene && (origin.GetIndex() == 0) == (index == 0) {
		context.originalText = raw
	}
	if index > 0 && e.GetType() == document.Action && scene.GetChildren()[index-1].GetType() == document.Dialogue && !isRewordedBelowSameLine(e) {
		previous := scene.GetChildren()[index-1]
		if context.speechAbove = previous.GetOrigin().RenderNotation(); previous.GetState().IsEdited() {
			context.speechAbove = previous.GetFields().Speaker + "：" + previous.GetFields().Text
		}
	}
	if context.originalText == "" && index > 0 && e.GetType() == document.Action {
		previous := scene.GetChildren()[index-1].GetFields()
		context.followsCue = previous.Type == document.Dialogue && previous.Text == "" && !d.allowsWrapping ||
			previous.Type == document.Action && d.isKnownBareCue(previous.Text)
	}
	if context.mode = d.findSectionMode(context); context.mode == scriptMode && isInItemList(e) {
		context.mode = itemListMode
	}
	return context
}

// isRewordedBelowSameLine reports whether line and the one above it were adjacent and are at most reworded, and line has
// no mark.
func isRewordedBelowSameLine(line *document.Element) bool {
	previous, oldText := line.GetSibling(-1), line.GetOrigin().GetFields().Text
	return diff.IsAtMostReworded(line) && !diff.IsMostlyReplaced(oldText, diff.CompareWords(oldText, line.GetFields().Text)) &&
		diff.IsAtMostReworded(previous) && document.WereAdjacent(previous, line) &&
		getMarkType(textutil.GetFirstRune(textutil.TrimInvisible(line.GetOrigin().RenderNotation()))) == 0
}

// findSectionMode returns the mode that the start of the file, or a section title, leaves for the line of context.
func (d dialect) findSectionMode(context lineContext) parseMode {
	e, limit := context.element, maxNeighborCount
	scene, index := e.GetParent(), e.GetIndex()
	isUnmovedNote := context.originalText != "" && e.GetType() == document.Note && e.GetBlock().Type == document.Note
	if isUnmovedNote && !scene.GetState().IsRestructured() {
		limit = maxNoteNeighborCount
	}
	mode, followsMarkdownHeading := scriptMode, false // a stricter mode that starts earlier has precedence over mode
	for _, previous := range slices.Backward(scene.GetChildren()[max(0, index-limit):index]) {
		if previous.GetType().IsDialogueOrAction() && !d.mayBecomeNote(previous) {
			return mode
		}
		if previous.GetType() == document.Caption && heading.IsEndMarker(previous.GetFields().Text) {
			mode = commentaryMode
		}
		if previous.GetType() != document.Note {
			continue
		}
		m := d.parseMarkup(previous.GetOrigin().RenderNotation())
		switch sectionMode, ok := parseSectionStart(m, previous.GetFields().Text); {
		case !ok:
		case sectionMode == commentaryMode:
			mode = commentaryMode
		case sectionMode == notesMode && context.isOpening && followsMarkdownHeading:
			return frontMatterMode
		default:
			return cmp.Or(sectionMode, mode)
		}
		followsMarkdownHeading = followsMarkdownHeading || m.isMarkdownHeading
	}
	if isUnmovedNote && index > limit {
		return notesMode
	} else if isFrontMatter(scene) {
		return frontMatterMode
	}
	return mode
}

// mayBecomeNote reports whether e is unmarked action that is written as it is, and so ends no section of notes.
func (d dialect) mayBecomeNote(e *document.Element) bool {
	state := e.GetState()
	return e.GetType() == document.Action && !state.IsEdited() && !state.IsMoved() && d.parseMarkup(e.GetOrigin().RenderNotation()).markType == 0
}

// isFrontMatter reports whether scene precedes the first heading of a file that has one.
func isFrontMatter(scene *document.Element) bool {
	episode := scene.GetParent()
	if !scene.IsHeadingless() || !episode.IsHeadingless() {
		return false
	}
	next := episode.GetSibling(1)
	return len(episode.GetChildren()) > 1 ||
		next != nil && !next.IsHeadingless() && next.GetOrigin().GetFileIndex() == episode.GetOrigin().GetFileIndex()
}

// countEvidence estimates the count that the parser will pass to [dialect.applyEvidence] for speaker. If
// isLowerBound is true, it omits the speeches that may need evidence themselves.
func (c lineContext) countEvidence(speaker string, isLowerBound bool) int {
	if c.element == nil {
		return 0
	}
	scene, count := c.element.GetParent(), 0
	if c.mode == frontMatterMode {
		count, isLowerBound = 1, false
	}
	for _, member := range scene.GetFields().GetLists().Cast {
		if document.IsSameName(member.Name, speaker) {
			count++
		}
	}
	lines, index := scene.GetChildren(), c.element.GetIndex()
	for _, line := range lines[max(0, index-maxNeighborCount):min(len(lines), index+maxNeighborCount)] {
		if line == c.element || line.GetType() != document.Dialogue {
			continue
		}
		if fields := line.GetFields(); document.IsSameName(fields.Speaker, speaker) && (!isLowerBound || looksSpoken(fields.Text)) {
			count++
		}
	}
	return count
}

// parsesAsLine reports whether raw parses in context as one line with the expected fields.
func (d dialect) parsesAsLine(raw string, expected document.Fields, context lineContext) bool {
	var line parsedLine
	line.parseBlock(d, raw, expected.Type)
	if raw == "" || line.getFields() != expected && (!context.acceptsAnyReading || !line.hasCue || !isReadingOfCue(expected, line.cue.getFields(line.body))) {
		return false
	}
	if !textutil.HasLineBreak(raw) {
		return d.parsesAsType(line.text, expected.Type, context)
	}
	if line.cueGap.raw != "" {
		s := d.newScanner(raw)
		blocks := s.appendBodyLines(nil, document.Section{Body: document.NewSpan(0, len(raw))}, context.parseState)
		if context.acceptsSplit {
			blocks = slices.DeleteFunc(blocks, func(block document.Block) bool {
				return block.Start > 0 && d.canBeContinuation(d.getFirstParagraph(block.GetText(raw)))
			})
		}
		return (len(blocks) == 1 && blocks[0].Type == expected.Type || context.acceptsAnyReading && context.mode != scriptMode) && len(s.scanHeadings()) == 0
	}
	rows := d.splitRows(raw)
	for i, row := range rows {
		if i == 0 && !d.parsesAsType(row.text, expected.Type, context) ||
			i > 0 && (!d.canContinue(raw[:rows[i-1].end], row.text) || !context.acceptsSplit && !d.isContinuedBy(expected.Type, raw[:rows[i-1].end], row.gap, row.text)) {
			return false
		}
	}
	return true
}

// canContinue reports whether text, a paragraph's visible text, has no markup that would end the hard-wrapped block.
func (d dialect) canContinue(block, text string) bool {
	class := d.classifyParagraph(text, parseState{})
	return d.canBeContinuation(text) && (class.isUnmarked || endsInMidSentence(block))
}

// parsesAsType reports whether text, a paragraph's visible text, is certain to have the expected type in context.
func (d dialect) parsesAsType(text string, expected document.Type, context lineContext) bool {
	if d.isTrivia(text) {
		return false
	}
	if expected == document.Caption && context.followsHeading && d.isListOfUnknownNames(text) { // a caption has no escape
		context.followsHeading = false
	}
	if original := context.originalText; d.mayParseAsHeading(text, context.followsHeading) &&
		(original == "" || !d.mayParseAsHeading(original, context.followsHeading) || d.isHeading(text) != d.isHeading(original)) {
		return false
	}
	class := d.classifyParagraph(text, context.parseState)
	// Other lines decide whether such a note starts a scene or is a speech, and they may be new too.
	if expected == document.Note && context.element != nil && context.element.GetState().IsNew() && (class.needsEvidence() || d.isLabeledRow(text)) {
		return false
	}
	if class.needsEvidence() {
		class = d.applyEvidence(class, context.parseState, func() int { return context.countEvidence(class.speaker, expected == document.Dialogue) })
	}
	if class.isUnmarked && class.lineType == document.Action &&
		(context.originalText == "" && (context.followsCue || d.isKnownBareCue(text)) || context.speechAbove != "" && d.mayContinueSpeech(context.speechAbove, text)) {
		return false
	}
	return class.lineType == expected || context.acceptsAnyType
}
