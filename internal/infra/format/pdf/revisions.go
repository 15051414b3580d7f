package pdf

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/richtext"
)

// markRevisions replaces the revision marks of paragraphs, whose elements are in elements, with the differences of comparison.
// A deleted element marks the start of the next printed one, or the end of the script.
func markRevisions(paragraphs []richtext.Paragraph, elements []*document.Element, comparison *compare.Comparison) {
	followsDeletion, hasPendingDeletion := map[*document.Element]bool{}, false
	for _, old := range comparison.Old {
		if compare.IsRelocated(old) {
			hasPendingDeletion = hasPendingDeletion || old.Fields.Type != document.Note && !old.Fields.Headingless
		} else if element := old.Match.Element; len(printout.AppendParagraphs(nil, element)) > 0 && old.Fields.Type != document.Note && !old.IsDivider() {
			followsDeletion[element], hasPendingDeletion = hasPendingDeletion, false
		}
	}
	for index, element := range elements {
		paragraph := &paragraphs[index]
		hunks := findRevisedRanges(*paragraph, comparison.FindNode(element))
		if followsDeletion[element] && paragraph.Content != "" {
			hunks, followsDeletion[element] = append([]diff.Hunk{{}}, hunks...), false
		}
		if hasPendingDeletion && index == len(elements)-1 {
			hunks = append(hunks, diff.Hunk{NewStart: len(paragraph.Content), NewEnd: len(paragraph.Content)})
		}
		paragraph.Text = applyRevisedStyle(paragraph.Text, hunks)
	}
}

// markTrackedChanges marks the tracked changes of d in paragraphs, whose elements are in elements. If the inserted text of a
// change is in no paragraph, as for a deletion, it marks the whole element. An element that has marks keeps only those.
func markTrackedChanges(paragraphs []richtext.Paragraph, elements []*document.Element, d *document.Document) error {
	changes, err := d.ListTrackedChanges()
	insertions := map[*document.Element][]string{}
	for _, change := range changes {
		insertions[change.Element] = append(insertions[change.Element], strings.Split(strings.TrimSpace(change.After), "\n")...)
	}
	for start, end := 0, 0; len(changes) > 0 && start < len(elements); start = end {
		for end < len(elements) && elements[end] == elements[start] {
			end++
		}
		own, texts := paragraphs[start:end], insertions[elements[start]]
		if texts == nil || slices.ContainsFunc(own, func(p richtext.Paragraph) bool { return p.HasStyle(richtext.Revised) }) {
			continue
		}
		isLocated := !slices.ContainsFunc(texts, func(text string) bool {
			return text == "" || !slices.ContainsFunc(own, func(p richtext.Paragraph) bool { return strings.Contains(p.Content, text) })
		})
		for i, paragraph := range own {
			hunks := []diff.Hunk{{NewEnd: len(paragraph.Content)}}
			if isLocated {
				hunks = findOccurrences(paragraph.Content, texts)
			}
			own[i].Text = applyRevisedStyle(paragraph.Text, hunks)
		}
	}
	return err
}

// findOccurrences returns, for each of texts that content has, the range from its first to its last occurrence, in order.
func findOccurrences(content string, texts []string) (hunks []diff.Hunk) {
	for _, text := range texts {
		if start := strings.Index(content, text); start >= 0 {
			hunks = append(hunks, diff.Hunk{NewStart: start, NewEnd: strings.LastIndex(content, text) + len(text)})
		}
	}
	slices.SortFunc(hunks, func(a, b diff.Hunk) int { return a.NewStart - b.NewStart })
	return hunks
}

// findRevisedRanges returns the ranges of paragraph, a paragraph of node, that differ from the old draft.
func findRevisedRanges(paragraph richtext.Paragraph, node *align.Node) []diff.Hunk {
	if compare.IsRelocated(node) {
		return []diff.Hunk{{NewEnd: len(paragraph.Content)}}
	}
	if node.Fields.Equal(node.Match.Fields) {
		return nil
	}
	var oldTexts []string
	for _, old := range printout.AppendParagraphs(nil, node.Match.Element) {
		if old.Kind == paragraph.Kind && old.Number == paragraph.Number {
			oldTexts = append(oldTexts, old.Content)
		}
	}
	// A format may print a cue or a heading in capitals that it does not store.
	if slices.ContainsFunc(oldTexts, func(text string) bool { return text == paragraph.Content || strings.ToUpper(text) == paragraph.Content }) {
		return nil
	}
	return diff.CompareWords(strings.Join(oldTexts, "\n"), paragraph.Content)
}

// applyRevisedStyle returns text with the style richtext.Revised on exactly the new ranges of hunks, which are in order.
// An empty range marks the adjacent visible character.
func applyRevisedStyle(text richtext.Text, hunks []diff.Hunk) richtext.Text {
	var marked richtext.Builder
	appendUntil := func(end int, style richtext.Style) {
		for run := range text.SliceText(marked.Len(), max(end, marked.Len())).IterateRuns {
			marked.AppendRun(run.Content, run.Style&^richtext.Revised|style)
		}
	}
	for _, hunk := range hunks {
		start, end := hunk.NewStart, hunk.NewEnd
		if strings.TrimSpace(text.Content[start:end]) == "" {
			_, sizeBefore := utf8.DecodeLastRuneInString(text.Content[:start])
			_, sizeAfter := utf8.DecodeRuneInString(text.Content[end:])
			start, end = start-sizeBefore, end+sizeAfter
		}
		appendUntil(start, 0)
		appendUntil(end, richtext.Revised)
	}
	appendUntil(len(text.Content), 0)
	return marked.BuildText()
}
