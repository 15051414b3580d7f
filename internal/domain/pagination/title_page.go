package pagination

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/richtext"
)

// PaginateTitlePage lays out fields: the centered ones a third of the way down, and the others at the bottom left. It
// returns no page if there is no field, and several only if the fields overflow one.
func PaginateTitlePage(fields []richtext.Paragraph, layout richtext.PageLayout) (pages []Page) {
	if len(fields) == 0 {
		return nil
	}
	body := richtext.Format{Left: 1.25 * richtext.Inch, Right: layout.Paper.Width - 1.25*richtext.Inch, SpaceBefore: FontSize, LineHeight: FontSize}
	topSpacer := richtext.Format{LineHeight: layout.Paper.Height/3 - layout.TopMargin}
	paragraphs := []richtext.Paragraph{{Format: &topSpacer}}
	var cornerParagraphs []richtext.Paragraph
	for _, field := range fields {
		paragraph := richtext.Paragraph{Text: field.Text, IsCentered: field.HasCenteredKey(), Format: &body}
		if paragraph.IsCentered {
			paragraphs = append(paragraphs, paragraph)
		} else {
			cornerParagraphs = append(cornerParagraphs, paragraph)
		}
	}
	for _, page := range PaginateParagraphs(append(paragraphs, cornerParagraphs...), layout) {
		pages = append(pages, slices.Clone(page))
	}
	lastPage := pages[len(pages)-1]
	freeHeight := layout.Paper.Height - layout.BottomMargin - lastPage[len(lastPage)-1].bottom
	for index := range lastPage {
		if lastPage[index].ParagraphIndex >= len(paragraphs) {
			lastPage[index].Y += freeHeight
		}
	}
	return pages
}
