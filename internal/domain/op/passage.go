package op

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
)

// parsePassage parses text in the notation of target. A comment in it is attached to the preceding element, unless it
// occurs in existingText: that comment is already in the manuscript, and keeps its position there.
func parsePassage(target document.Source, text, existingText string) ([]Entry, error) {
	source, err := target.ParsePassage(text)
	if err != nil {
		return nil, err
	}
	text = source.GetText()
	passage := document.New([]document.File{{EpisodeNumber: document.Unnumbered, Source: source}}, "", false)
	elements := flattenElements(nil, passage.GetEpisodes()...)
	if len(elements) == 0 {
		return nil, diagnostic.New(diagnostic.Usage, "the passage contains no line or heading")
	}
	isExisting := newSubstringSearch(existingText)
	entries := make([]Entry, len(elements))
	for i, gapStart := 0, int32(0); i <= len(elements); i++ {
		span := document.NewSpan(len(text), len(text))
		if i < len(elements) {
			span = elements[i].GetBlock().Span
			entries[i].Fields, entries[i].Notation = source.ParseFields(elements[i].GetBlock()), source.RenderNotation(span)
		}
		switch comment := strings.TrimSpace(text[gapStart:span.Start]); {
		case isExisting(comment):
		case !target.GetCommentSupport().WritesComments:
			return nil, diagnostic.New(diagnostic.CannotRepresent, "%q is not a line or heading, and the file's format cannot store comments", document.TruncateText(comment, 40)).
				WithHint("omit it, or write it as a note")
		case i == 0:
			entries[0].Comments.Before = comment
		default:
			entries[i-1].Comments.After = comment
		}
		gapStart = span.End
	}
	return entries, nil
}

// restoreParsedFields returns entries with the fields that their text has in target, wherever they repeat it verbatim.
// Without its context, a title page or a biography can parse as a speech or a heading, and several notes as one element.
func restoreParsedFields(entries []Entry, target *document.Element) (restored []Entry) {
	elementsByText := map[string][]*document.Element{}
	for _, element := range flattenElements(nil, target) {
		text := strings.TrimSpace(getNotation(element))
		elementsByText[text] = append(elementsByText[text], element)
	}
	findOriginals := func(entry Entry) (originals []*document.Element) {
		if candidates := elementsByText[strings.TrimSpace(entry.Notation)]; len(candidates) > 0 {
			if slices.ContainsFunc(candidates, func(e *document.Element) bool { return e.GetType() == entry.Fields.Type }) {
				return nil
			}
			return candidates[:1]
		}
		for row := range strings.Lines(entry.Notation) {
			switch candidates := elementsByText[strings.TrimSpace(row)]; {
			case strings.TrimSpace(row) == "":
			case len(candidates) == 0 || candidates[0].GetType() != document.Note:
				return nil
			default:
				originals = append(originals, candidates[0])
			}
		}
		return originals
	}
	for _, entry := range entries {
		originals, first := findOriginals(entry), len(restored)
		if originals == nil {
			restored = append(restored, entry)
			continue
		}
		for _, original := range originals {
			restored = append(restored, Entry{Fields: original.GetFields(), Notation: getNotation(original)})
		}
		restored[first].Comments.Before, restored[len(restored)-1].Comments.After = entry.Comments.Before, entry.Comments.After
	}
	return restored
}

// flattenElements appends roots and their descendants to elements in text order, except headingless sections.
func flattenElements(elements []*document.Element, roots ...*document.Element) []*document.Element {
	for _, root := range roots {
		if !root.IsHeadingless() {
			elements = append(elements, root)
		}
		elements = flattenElements(elements, root.GetChildren()...)
	}
	return elements
}

// newSubstringSearch returns a function that reports whether text contains a substring. Each search starts after the
// previous match, so that queries in text order take linear time in total.
func newSubstringSearch(text string) func(substring string) bool {
	rest := text
	return func(substring string) bool {
		_, after, found := strings.Cut(rest, substring)
		if found {
			rest = after
		}
		return found || strings.Contains(text, substring)
	}
}
