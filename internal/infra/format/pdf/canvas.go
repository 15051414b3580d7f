package pdf

import (
	"fmt"
	"math"
	"strconv"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/pagination"
	"github.com/doctool/doctool/internal/domain/richtext"
)

// Distances in points.
const (
	// baselineOffset is from the top of a line to its baseline.
	baselineOffset = 9.6
	// The margin items are placed from the top edge, or from the indents of an action paragraph.
	pageNumberTop, pageNumberInset   = 36, 18
	leftNumberOutset, revisionOutset = 54, 18
	// footerInset is from the sides and the bottom of the page to the top of the footer.
	footerInset = 36
)

// canvas builds the content stream of one page at a time.
type canvas struct {
	fonts   *fontSet
	layout  *richtext.PageLayout
	content []byte
}

func (c *canvas) drawLines(page pagination.Page) {
	for _, line := range page {
		x := line.X
		for run := range line.IterateRuns {
			x = c.drawRun(richtext.Run{Content: run.Content, Style: run.Style | line.Style}, x, line.Y, line.IsChinese)
		}
	}
}

// drawMargins draws the number of page, and the scene numbers and revision marks of its lines.
func (c *canvas) drawMargins(page pagination.Page, number pagination.PageNumber, paragraphs []richtext.Paragraph) {
	body := c.layout.Formats[richtext.Action]
	if number.Label != "" && number.Label != "1" {
		label := number.Label + "."
		c.drawRun(richtext.Run{Content: label}, body.Right-pageNumberInset-pagination.MeasureText(label, false), pageNumberTop, false)
	}
	for _, line := range page {
		markX := body.Right + revisionOutset
		if number := (richtext.Run{Content: paragraphs[line.ParagraphIndex].Number}); line.IsFirst && number.Content != "" {
			numberWidth := pagination.MeasureText(number.Content+" ", false)
			c.drawRun(number, max(body.Left-max(leftNumberOutset, numberWidth), 0), line.Y, false)
			// The right number starts just inside the indent, unless the heading reaches that far.
			rightX := max(body.Right-9, line.X+pagination.MeasureText(line.Content+" ", line.IsChinese))
			markX = max(markX, c.drawRun(number, rightX, line.Y, false)+3)
		}
		if line.HasStyle(richtext.Revised) {
			c.drawRun(richtext.Run{Content: "*"}, markX, line.Y, false)
		}
	}
}

// drawFooter centers text, which may be empty, in the bottom margin. It returns an error if text is wider than the page.
func (c *canvas) drawFooter(text string) error {
	paper := c.layout.Paper
	width := pagination.MeasureText(text, c.layout.IsChinese)
	if width > paper.Width-2*footerInset {
		return diagnostic.New(diagnostic.CannotRepresent, "the footer %q is wider than the page", text)
	}
	if text != "" {
		c.drawRun(richtext.Run{Content: text}, (paper.Width-width)/2, paper.Height-footerInset, c.layout.IsChinese)
	}
	return nil
}

// drawRun draws run on the line whose top left corner is at x and top, and returns the x coordinate of its end.
// isChinese is [pagination.Line.IsChinese].
func (c *canvas) drawRun(run richtext.Run, x, top float64, isChinese bool) float64 {
	style := run.Style & (richtext.Bold | richtext.Italic)
	baseline, width := c.layout.Paper.Height-top-baselineOffset, pagination.MeasureText(run.Content, isChinese)
	c.content = append(strconv.AppendInt(append(c.content, "BT/F"...), int64(style), 10), " 12 Tf "...)
	c.content = append(appendNumber(appendNumber(c.content, x), baseline), "Td("...)
	for _, r := range run.Content {
		if id := c.fonts.getCharacterID(style, r, isChinese); id != 0 {
			c.content = appendStringByte(appendStringByte(c.content, byte(id>>8)), byte(id))
		}
	}
	c.content = append(c.content, ")Tj ET\n"...)
	if run.Style&richtext.Underline != 0 {
		c.content = fmt.Appendf(c.content, "%.2f %.2f %.2f 0.6 re f\n", x, baseline-2, width)
	}
	return x + width
}

// appendNumber appends value, rounded to a tenth, and a space.
func appendNumber(content []byte, value float64) []byte {
	return append(strconv.AppendFloat(content, math.Round(value*10)/10, 'f', -1, 64), ' ')
}

// appendStringByte appends b to a literal PDF string.
func appendStringByte(content []byte, b byte) []byte {
	switch b {
	case '(', ')', '\\':
		return append(content, '\\', b)
	case '\r':
		return append(content, '\\', 'r')
	}
	return append(content, b)
}
