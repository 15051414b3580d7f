package pagination

import (
	"iter"
	"math"

	"github.com/doctool/doctool/internal/domain/richtext"
)

// Extent is the space that a run of paragraphs takes.
type Extent struct {
	// PageNumber is the [PageNumber.Value] of the page on which the run starts.
	PageNumber int
	// Height is the run's height in pages, with the space above it.
	Height float64
}

// CountEighths returns the height in eighths of a page, rounded up as on a production schedule.
func (e Extent) CountEighths() int { return int(math.Ceil(8*e.Height - 1e-9)) }

// AddExtent appends part to e. e starts on the page of its first part that has a height, or else of its first part.
func (e *Extent) AddExtent(part Extent) {
	if e.Height == 0 && (e.PageNumber == 0 || part.Height > 0) {
		e.PageNumber = part.PageNumber
	}
	e.Height += part.Height
}

// MeasureParagraphs adds each line of paragraphs to the extent that getExtent returns for the index of its paragraph.
// It returns the number of pages.
func MeasureParagraphs(paragraphs iter.Seq[*richtext.Paragraph], layout richtext.PageLayout, getExtent func(index int) *Extent) (pageCount int) {
	bodyHeight := layout.Paper.Height - layout.TopMargin - layout.BottomMargin
	for number, page := range paginateSequence(paragraphs, layout) {
		pageCount++
		y := layout.TopMargin
		for index := range page {
			line := &page[index]
			bottom := max(line.bottom, y)
			getExtent(line.ParagraphIndex).AddExtent(Extent{number.Value, (bottom - y) / bodyHeight})
			y = bottom
		}
	}
	return pageCount
}
