package merge

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/richtext"
)

// restyling is an element whose formatting their side changed, or that it inserted.
type restyling struct {
	// element is in the merged document, and theirNode in their draft.
	element   *document.Element
	theirNode *align.Node
	// canCopy is true if our side left the formatting alone. isDeliberate is false for a new element that looks like the
	// one before it, and so may just as well take our formatting.
	canCopy, isDeliberate bool
}

// emphasisFormats has the format of a run for each combination of bold, italic and underline.
var emphasisFormats = [...]string{"", "b", "i", "bi", "u", "bu", "iu", "biu"}

// runLister returns the formatted text of an element.
type runLister func(*document.Element) []document.FormattedRun

// listFormattedRuns is the [runLister] for all visible formatting, which only drafts of one format can compare.
func listFormattedRuns(element *document.Element) []document.FormattedRun {
	return element.GetSource().(document.FormattingSource).ListFormattedRuns(element.GetBlock())
}

// listEmphasizedRuns is the [runLister] for the emphasis of a line, which every format has.
func listEmphasizedRuns(element *document.Element) (runs []document.FormattedRun) {
	if element.GetLevel() != document.LineLevel {
		return nil
	}
	for _, paragraph := range element.GetSource().AppendParagraphs(nil, element.GetBlock()) {
		for run := range paragraph.IterateRuns {
			runs = append(runs, document.FormattedRun{Text: run.Content, Format: emphasisFormats[run.Style&(richtext.Bold|richtext.Italic|richtext.Underline)]})
		}
		runs = append(runs, document.FormattedRun{Text: "\n"})
	}
	return runs
}

// findRestylings sets m.restylings and m.listRuns. In one text notation, formatting is part of the fields.
func (m *merger) findRestylings() {
	const minReformattedCount = 20
	if _, ok := m.Theirs.GetSource().(document.FormattingSource); m.hasOneNotation() && !ok {
		return
	} else if m.hasOneNotation() {
		m.listRuns = listFormattedRuns
		m.restylings = m.listRestylings()
		count := len(slices.DeleteFunc(slices.Clone(m.restylings), func(change restyling) bool { return change.theirNode.Match == nil }))
		if count < minReformattedCount || !m.theirs.isMostlyRewritten() {
			return
		}
		// Another word processor rewrites the formatting of every paragraph that it saves.
		m.addOmission("formatting of most lines", -1, "")
	}
	m.listRuns = listEmphasizedRuns
	m.restylings = slices.DeleteFunc(m.listRestylings(), func(change restyling) bool { return !change.isDeliberate })
}

// isMostlyRewritten reports whether most elements have the same fields in the base and in s, but another source text.
func (s *side) isMostlyRewritten() bool {
	rewrittenCount := 0
	for _, node := range s.Old {
		if node.Match != nil && node.Fields.Equal(node.Match.Fields) && node.Element.GetBlockText() != node.Match.Element.GetBlockText() {
			rewrittenCount++
		}
	}
	return rewrittenCount >= len(s.Old)/2
}

func (m *merger) listRestylings() (restylings []restyling) {
	// references has the last node of each type that all three drafts have, or else the first.
	var references [document.Episode + 1]*align.Node
	isReference := func(node *align.Node) bool { return node.Match != nil && m.base[node.Match.Index].Match != nil }
	for _, node := range slices.Backward(m.theirs.New) {
		if isReference(node) {
			references[node.Fields.Type] = node
		}
	}
	for _, node := range m.theirs.New {
		if isReference(node) {
			references[node.Fields.Type] = node
		}
		index, reference := m.theirs.entryIndexes[node.Index], references[node.Fields.Type]
		if index < 0 || node.Fields.Headingless {
			continue
		}
		change := restyling{element: m.entries[index].Element, theirNode: node, isDeliberate: true}
		if node.Match == nil {
			change.isDeliberate = reference == nil || hasOtherFormats(m.listRuns(reference.Element), m.listRuns(node.Element))
		} else if !m.listRuns.isRestyled(node.Match.Element, node.Element) {
			continue
		}
		change.canCopy = m.hasOneNotation() && (reference == nil || !runLister(listFormattedRuns).isRestyled(reference.Match.Element, m.base[reference.Match.Index].Match.Element))
		restylings = append(restylings, change)
	}
	return restylings
}

// hasOtherFormats reports whether runs has a format that reference lacks, or changes format more often.
func hasOtherFormats(reference, runs []document.FormattedRun) bool {
	hasSameFormat := func(a, b document.FormattedRun) bool { return a.Format == b.Format }
	reference, runs = slices.CompactFunc(reference, hasSameFormat), slices.CompactFunc(runs, hasSameFormat)
	return len(runs) > len(reference) || slices.ContainsFunc(runs, func(run document.FormattedRun) bool {
		return !slices.ContainsFunc(reference, func(other document.FormattedRun) bool { return hasSameFormat(run, other) })
	})
}

// isRestyled reports whether a character that two versions of an element share has another format, or whether new text
// has a format that differs from the text around it.
func (listRuns runLister) isRestyled(before, after *document.Element) bool {
	if before.GetBlockText() == after.GetBlockText() {
		return false
	}
	oldText, oldFormats := expandRuns(listRuns(before))
	newText, newFormats := expandRuns(listRuns(after))
	var previous diff.Hunk
	for _, hunk := range append(diff.ComparePhrases(oldText, newText), diff.Hunk{OldStart: len(oldText), OldEnd: len(oldText), NewStart: len(newText), NewEnd: len(newText)}) {
		adjacent := slices.Compact(slices.Clone(oldFormats[max(hunk.OldStart-1, 0):min(hunk.OldEnd+1, len(oldText))]))
		for offset := previous.NewEnd; offset < hunk.NewEnd; offset++ {
			expected := adjacent
			if offset < hunk.NewStart {
				expected = oldFormats[offset-previous.NewEnd+previous.OldEnd:][:1]
			}
			if newText[offset] != ' ' && (offset < hunk.NewStart || newFormats[offset] != "") && !slices.Contains(expected, newFormats[offset]) {
				return true
			}
		}
		previous = hunk
	}
	return false
}

// expandRuns returns the text of runs, and the format of each of its bytes.
func expandRuns(runs []document.FormattedRun) (string, []string) {
	var text strings.Builder
	var formats []string
	for _, run := range runs {
		text.WriteString(run.Text)
		formats = append(formats, slices.Repeat([]string{run.Format}, len(run.Text))...)
	}
	return text.String(), formats
}

// formattingCopy is the [document.FileEdit] that gives elements their side's formatting.
type formattingCopy struct{ *merger }

// BuildPatches implements [document.FileEdit]. It copies nothing into tracked changes, where the copy could not be rejected.
func (c formattingCopy) BuildPatches(saved *document.Document, fileIndex int, options document.WriteOptions) (patches []document.Patch, changes []document.AuxiliaryChange, _ error) {
	for _, change := range c.restylings {
		element, theirs := saved.FindCounterpart(change.element), change.theirNode
		if options.TrackChanges || !change.canCopy || element.GetOrigin().GetFileIndex() != fileIndex || !element.GetFields().Equal(theirs.Fields) || !c.listRuns.isRestyled(theirs.Element, element) {
			continue
		}
		if text, ok := element.GetSource().(document.FormattingSource).ImportBlock(element.GetBlock(), theirs.Element); ok {
			patches = append(patches, document.NewMinimalPatch(element.GetSource().GetText(), element.GetBlock().Span, text))
			changes = append(changes, document.AuxiliaryChange{Kind: document.Edited, Part: "formatting", Element: change.element, Before: "ours", After: "theirs"})
		}
	}
	return patches, changes, nil
}
