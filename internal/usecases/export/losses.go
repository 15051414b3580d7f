package export

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
)

// lossKind is one way in which an exported element differs from its origin.
type lossKind uint8

const (
	noLoss lossKind = iota
	textRespelled
	labelAdded
	linesJoined
	linesSplit
	lineBreakAsWrap
	directionMoved
	voiceAsSpeaker
	listAsNote
	titleAsCaption
	typeChanged
	headingAsAction
	emptyLineOmitted
	emptyEpisodeOmitted
	emphasisOmitted
	dramaEmphasisOmitted
	layoutOmitted
	thirdSpeechMoved
	readDifferently
	lossKindCount
)

// lossDescriptions has, for each kind, what the target cannot represent and what the export did.
var lossDescriptions = [lossKindCount]struct{ limitation, action string }{
	textRespelled:        {"text that looks like its markup", "quoted or rewritten"},
	labelAdded:           {"a caption or transition without a label", "labelled"},
	linesJoined:          {"a line break in a speech or heading", "joined into one line"},
	linesSplit:           {"a line break in other text", "split into separate lines"},
	lineBreakAsWrap:      {"a line break that is not a wrap", "written as rows that read back joined"},
	directionMoved:       {"some voices and deliveries in their own fields", "moved within the speech"},
	voiceAsSpeaker:       {"a voice without a speaker", "written with the voice as speaker"},
	listAsNote:           {"some lists under a heading", "written as notes"},
	titleAsCaption:       {"some episode titles", "written as a caption"},
	typeChanged:          {"some lines as their own type", "made action"},
	headingAsAction:      {"some headings", "made action in the previous scene"},
	emptyLineOmitted:     {"an empty line", "left out"},
	emptyEpisodeOmitted:  {"an empty episode before another with its number", "left out"},
	emphasisOmitted:      {"emphasis", "made plain"},
	dramaEmphasisOmitted: {"the emphasis of a script in the drama notation", "made plain"},
	layoutOmitted:        {"a page break, dual dialogue or (CONT'D)", "written without it"},
	thirdSpeechMoved:     {"a third simultaneous speech", "written below the other two"},
	readDifferently:      {"some lines exactly as they are", "read back differently"},
}

// classifyLoss returns how normalized differs from original, ignoring spacing within a line.
func classifyLoss(original, normalized document.Fields) lossKind {
	differs := func(a, b string) bool { return a != b && removeWhitespace(a) != removeWhitespace(b) }
	switch {
	case original == normalized:
	case differs(original.Voice, normalized.Voice) || differs(original.Delivery, normalized.Delivery):
		return directionMoved
	case (original.Type == document.Caption || original.Type == document.Transition) && differs(original.Text, normalized.Text):
		return labelAdded
	case differs(original.Speaker, normalized.Speaker) || differs(original.Text, normalized.Text):
		return textRespelled
	case isMultiline(original.Text) && !isMultiline(normalized.Text):
		return linesJoined
	}
	return noLoss
}

func removeWhitespace(text string) string { return strings.Join(strings.Fields(text), "") }

// lossReport counts the elements that incurred each kind of loss.
type lossReport [lossKindCount]struct {
	elementCount int
	first, last  *document.Element
}

// recordLoss counts origin once for kind. Calls must be in document order.
func (r *lossReport) recordLoss(kind lossKind, origin *document.Element) {
	if entry := &r[kind]; kind != noLoss && entry.last != origin {
		entry.elementCount++
		entry.first, entry.last = cmp.Or(entry.first, origin), origin
	}
}

// addReport adds later, the report for elements that follow those of r.
func (r *lossReport) addReport(later *lossReport) {
	for kind, added := range later {
		entry := &r[kind]
		entry.elementCount += added.elementCount
		entry.first, entry.last = cmp.Or(entry.first, added.first), cmp.Or(added.last, entry.last)
	}
}

// formatNotes returns one note for each kind of loss that occurred, and one that counts the nouns of originalContent
// that keptContent lacks. Both are results of [listExtraContent].
func (r *lossReport) formatNotes(formatName string, originalContent, keptContent []string) (notes []string) {
	for kind, entry := range r {
		if description := lossDescriptions[kind]; entry.elementCount > 0 {
			notes = append(notes, fmt.Sprintf("%s cannot hold %s: %d %s, first %s",
				formatName, description.limitation, entry.elementCount, description.action, entry.first.GetOrigin()))
		}
	}
	if omitted := countOmissions(originalContent, keptContent); len(omitted) > 0 {
		notes = append(notes, "the export leaves out "+strings.Join(omitted, ", "))
	}
	return notes
}

// listExtraContent returns a noun for each item in the source text of elements that is not part of any field.
func listExtraContent(elements document.Excerpt) (nouns []string) {
	for _, e := range elements {
		span := e.GetBlock().Span
		if e.IncludesLines {
			span = e.GetOrigin().GetExtent()
		}
		if span.Len() > 0 {
			nouns = append(nouns, e.GetSource().ListExtraContent(span)...)
		}
	}
	return nouns
}

// countOmissions returns a phrase such as "2 images" for each noun that original has more often than kept.
func countOmissions(original, kept []string) (items []string) {
	counts := map[string]int{}
	for _, noun := range original {
		counts[noun]++
	}
	for _, noun := range kept {
		counts[noun]--
	}
	for _, noun := range slices.Sorted(maps.Keys(counts)) {
		if counts[noun] > 0 {
			items = append(items, document.FormatCount(counts[noun], noun))
		}
	}
	return items
}
