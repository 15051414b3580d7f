package export

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/richtext"
)

// listUnprintedContent returns a noun for each item of elements that a paginated export omits.
func listUnprintedContent(elements document.Excerpt) []string {
	nouns := listExtraContent(elements)
	for _, paragraphs := range printout.IterateParagraphs(elements) {
		for _, paragraph := range paragraphs {
			noteCount := len(paragraph.Notes)
			if paragraph.Kind >= richtext.Note && paragraph.Kind <= richtext.Synopsis {
				noteCount++
			}
			nouns = append(nouns, slices.Repeat([]string{"note"}, noteCount)...)
		}
	}
	return nouns
}
