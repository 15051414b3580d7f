// Package pagination breaks paragraphs into lines and pages. The PDF, the page and eighths fields and the page counts
// all come from [PaginateParagraphs].
//
// It fills a page with lines until it overflows, then searches backwards for the last position at which the conventions
// in page_break.go allow a break. The remainder is wrapped again on the next page.
package pagination

import (
	"iter"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// Line is one printed line.
type Line struct {
	richtext.Text
	// Style applies to all of Text.
	Style richtext.Style
	// X and Y are the distances in points from the paper's left and top edges to the line's top left corner.
	X, Y float64
	// ParagraphIndex is the paragraph that the line comes from. For "(MORE)" and a repeated cue, it is the cue.
	ParagraphIndex int
	// IsFirst is true for the first line of that paragraph.
	IsFirst bool
	// IsChinese is true if the layout and the paragraph are both Chinese, so that punctuation such as “ and … is wide.
	IsChinese bool

	// start and next are the offsets, in the paragraph, of this line and of the following one.
	start, next int
	// bottom is the lower edge of the line, or of the whole dual dialogue that contains it.
	bottom float64
	// isInsideDual is true for every line of a dual dialogue but the last.
	isInsideDual bool
}

// Page is the lines of one page, in reading order.
type Page []Line

// position is a byte offset in the paragraph at index.
type position struct{ index, offset int }

// paginator holds the paragraphs that [PaginateParagraphs] has read and not yet printed.
type paginator struct {
	layout *richtext.PageLayout
	// paragraphs omits the first droppedCount paragraphs, which are on earlier pages. Every index refers to this slice.
	paragraphs   []richtext.Paragraph
	droppedCount int
	// start is the position at which the next page starts.
	start position
	// numbering has the number of the last page that was yielded.
	numbering pageNumbering
	// previousName is the name in the last cue that was read, or "" at the start of a scene.
	previousName string
	// lines is the buffer of the current page.
	lines []Line
}

// PaginateParagraphs lays out paragraphs on pages, and yields each page with its number, or none if there is no paragraph.
// Each page is valid until the next one is yielded.
func PaginateParagraphs(paragraphs []richtext.Paragraph, layout richtext.PageLayout) iter.Seq2[PageNumber, Page] {
	return paginateSequence(iteratePointers(paragraphs), layout)
}

func iteratePointers(paragraphs []richtext.Paragraph) iter.Seq[*richtext.Paragraph] {
	return func(yield func(*richtext.Paragraph) bool) {
		for i := 0; i < len(paragraphs) && yield(&paragraphs[i]); {
			i++
		}
	}
}

// paginateSequence is [PaginateParagraphs] for a sequence, of which it copies only a few pages at a time.
func paginateSequence(paragraphs iter.Seq[*richtext.Paragraph], layout richtext.PageLayout) iter.Seq2[PageNumber, Page] {
	const minBatchSize = 400
	return func(yield func(PageNumber, Page) bool) {
		p, batchSize := paginator{layout: &layout}, minBatchSize
		for paragraph := range paragraphs {
			// A batch does not end inside a speech or a dual dialogue.
			if len(p.paragraphs) >= batchSize && !continuesSpeech(paragraph.Kind) && !paragraph.IsDual {
				if !p.yieldPages(yield, false) {
					return
				}
				batchSize = minBatchSize + 2*len(p.paragraphs)
			}
			if p.paragraphs = append(p.paragraphs, *paragraph); layout.MarksContinuedSpeeches {
				p.markContinuedSpeech(&p.paragraphs[len(p.paragraphs)-1])
			}
		}
		p.yieldPages(yield, true)
	}
}

// yieldPages yields the pages from p.start on, and drops their paragraphs. Unless isAtEnd is true, it stops at the page
// that reaches the last paragraph, which later ones can change. It returns false if yield does.
func (p *paginator) yieldPages(yield func(PageNumber, Page) bool, isAtEnd bool) bool {
	for p.start.index < len(p.paragraphs) {
		fitCount := p.fillPage()
		if !isAtEnd && p.lines[len(p.lines)-1].ParagraphIndex == len(p.paragraphs)-1 {
			break
		}
		number := p.numbering.advancePage(p.findLockedLabel(p.start))
		page, next, isLocked := p.breakAtLockedPage(p.lines, fitCount)
		if !isLocked {
			page, next = p.breakPage(p.lines, fitCount)
		}
		page, p.start = p.addSpeechContinuations(page, next), next
		for index := range page {
			page[index].ParagraphIndex += p.droppedCount
		}
		if !yield(number, page) {
			return false
		}
	}
	count, _ := p.findCue(p.start.index)
	p.paragraphs, p.droppedCount, p.start.index = slices.Delete(p.paragraphs, 0, count), p.droppedCount+count, p.start.index-count
	return true
}

// fillPage sets p.lines to the lines from p.start until one overflows the page or a page break is forced. fitCount of them fit.
func (p *paginator) fillPage() (fitCount int) {
	top, limit := p.layout.TopMargin, p.layout.Paper.Height-p.layout.BottomMargin
	lines, start := p.lines[:0], p.start
	for index, y := start.index, top; index < len(p.paragraphs) && (y <= limit || len(lines) == 0); y = lines[len(lines)-1].bottom {
		format, offset := p.getFormat(index), start.offset
		if len(lines) > 0 {
			if next := &p.paragraphs[index]; next.StartsPage || next.Kind == richtext.EpisodeHeading && p.layout.SeparatesEpisodes {
				break
			}
			y, offset = y+format.SpaceBefore, 0
		}
		if dual := p.layOutDualDialogue(index, y); dual != nil && dual[0].bottom-y <= limit-top {
			lines = append(lines, dual...)
		} else {
			lines = p.appendLines(lines, position{index, offset}, format, y, limit)
		}
		index = lines[len(lines)-1].ParagraphIndex + 1
	}
	for fitCount = 1; fitCount < len(lines) && lines[fitCount].bottom <= limit; {
		fitCount++
	}
	p.lines = lines
	return fitCount
}

// appendLines wraps the paragraph at start in format, from y down, and stops after the first line that passes limit.
func (p *paginator) appendLines(lines []Line, start position, format richtext.Format, y, limit float64) []Line {
	text := &p.paragraphs[start.index].Text
	isChinese := p.isChinese(start.index)
	for offset := start.offset; ; {
		left := format.Left
		if offset == 0 {
			left += format.FirstLineIndent
		}
		length, nextOffset := wrapLine(text.Content[offset:], format.Right-left, isChinese)
		lines = append(lines, Line{})
		line := &lines[len(lines)-1]
		line.Text, line.Style, line.X, line.Y = text.SliceText(offset, offset+length), format.Style, left, y
		line.ParagraphIndex, line.IsFirst, line.IsChinese = start.index, offset == 0, isChinese
		line.start, line.next, line.bottom = offset, offset+nextOffset, y+format.LineHeight
		if format.Alignment != richtext.AlignLeft {
			freeWidth := format.Right - left - MeasureText(line.Content, isChinese)
			if format.Alignment == richtext.AlignCenter {
				freeWidth /= 2
			}
			line.X += freeWidth
		}
		offset, y = line.next, line.bottom
		if offset == len(text.Content) || y > limit {
			return lines
		}
	}
}

// isChinese returns [Line.IsChinese] for the paragraph at index. Only its start is read, since it can fill many pages.
func (p *paginator) isChinese(index int) bool {
	const sampleSize = 512
	content := p.paragraphs[index].Content
	return p.layout.IsChinese && textutil.HasHan(content[:min(len(content), sampleSize)])
}

// getFormat returns the format of the paragraph at index.
func (p *paginator) getFormat(index int) richtext.Format {
	paragraph := &p.paragraphs[index]
	format := p.layout.Formats[paragraph.Kind]
	if paragraph.Format != nil {
		format = *paragraph.Format
	}
	if paragraph.IsCentered {
		format.Alignment = richtext.AlignCenter
	}
	format.LineHeight = max(format.LineHeight, FontSize)
	return format
}

// addSpeechContinuations adds the repeated cue above page if p.start is inside a speech, and "(MORE)" below it if next
// is. Both lines are in the margins, so they take no space from the body.
func (p *paginator) addSpeechContinuations(page Page, next position) Page {
	newCueLine := func(cueIndex int, content string, y float64) Line {
		return Line{Text: richtext.Text{Content: content}, X: p.getFormat(cueIndex).Left, Y: y, ParagraphIndex: cueIndex}
	}
	if cueIndex, ok := p.findCue(next.index); ok && p.layout.MoreText != "" {
		page = append(page, newCueLine(cueIndex, p.layout.MoreText, page[len(page)-1].bottom))
	}
	if cueIndex, ok := p.findCue(p.start.index); ok && p.layout.ContinuedText != "" {
		cue := p.paragraphs[cueIndex].Content
		if !hasContinuedSuffix(cue) {
			cue = strings.TrimSpace(cue) + " " + p.layout.ContinuedText
		}
		page = slices.Insert(page, 0, newCueLine(cueIndex, cue, p.layout.TopMargin-FontSize))
	}
	return page
}
