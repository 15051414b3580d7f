package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// In plain text, the two speeches of a dual dialogue share their rows, but a block is one span. The block of the left speech
// is therefore only its cue, and the block of the right speech is the rest. Each is parsed and edited as a source of its
// own, which has the cells of its column as rows.

// columnGap is the least space between the two cues.
const columnGap = "    "

// The indexes of the two columns.
const (
	leftColumn = iota
	rightColumn
)

// twoColumns is a dual dialogue.
type twoColumns struct {
	rows   []splitRow
	blocks [2]document.Block
}

// splitRow is a row of a dual dialogue. Concatenating its parts gives the row.
type splitRow struct {
	// indents has the space before each cell. A cell is empty if its speech has no text on the row.
	indents, cells [2]string
	// ending includes the line ending.
	ending string
}

// isTwoColumnCue reports whether the row at index has two names in capitals, directly above text in two columns.
func (p *parser) isTwoColumnCue(index int) bool {
	left, right, hasGap := strings.Cut(p.getContent(index), columnGap)
	isSpeaker := func(cue string) bool {
		return isName(cue) && isInCapitals(fountain.Cue(cue).GetName()) && !endsSentence(cue) && !strings.Contains(cue, ",")
	}
	return hasGap && p.isTextFile && p.hasContentAt(index+1) && isSpeaker(left) && isSpeaker(strings.TrimSpace(right)) &&
		p.rows[index+1].column < p.rows[index].column+2 && !slices.Contains(p.splitCells(index+1, index), "")
}

// splitCells returns the two cells of the row at index, in the dual dialogue whose cues are at cueIndex.
func (p *parser) splitCells(index, cueIndex int) []string {
	leftCue, _, _ := strings.Cut(p.getContent(cueIndex), columnGap)
	content, leftWidth := p.getContent(index), p.rows[cueIndex].column+utf8.RuneCountInString(leftCue)-p.rows[index].column
	gap := strings.Index(content, "   ")
	switch last := strings.LastIndex(content, "  "); {
	case index == cueIndex:
		gap = len(leftCue)
	case p.rows[index].column > p.rows[cueIndex].column+len(columnGap):
		gap = 0
	case gap < 0 && last >= 0 && last+len("  ") > leftWidth:
		gap = last
	case gap < 0:
		gap = len(content)
	}
	return []string{textutil.TrimSpace(content[:gap]), textutil.TrimSpace(content[gap:])}
}

// readTwoColumns assigns the roles of the dual dialogue whose cues are at cueIndex, and returns the index after it.
func (p *parser) readTwoColumns(cueIndex int) (end int) {
	p.rows[cueIndex].isTwoColumn = true
	for end = cueIndex + 1; p.hasContentAt(end); end++ {
		if end > cueIndex+1 && (p.rows[end].isUnambiguousHeading || p.isCue(end) || p.isTwoColumnCue(end)) {
			break
		}
		p.rows[end].role, p.rows[end].isTwoColumn = Dialogue, true
	}
	return end
}

// splitColumns returns the dual dialogue that has the row at index.
func (p *parser) splitColumns(index int) (d twoColumns) {
	for p.rows[index].role != Cue {
		index--
	}
	end := index
	for ; end == index || end < len(p.rows) && p.rows[end].isTwoColumn && p.rows[end].role != Cue; end++ {
		r, cells := &p.rows[end], [2]string(p.splitCells(end, index))
		leftEnd, rightStart := int(r.content.Start)+len(cells[leftColumn]), int(r.content.End)-len(cells[rightColumn])
		indents := [2]string{p.getIndentation(end), p.text[leftEnd:rightStart]}
		if end == index {
			d.blocks[leftColumn] = document.Block{Span: document.NewSpan(int(r.span.Start), leftEnd), Type: document.Dialogue}
			d.blocks[rightColumn] = document.Block{Start: int32(rightStart), Type: document.Dialogue}
		} else {
			d.rows[len(d.rows)-1].ending += p.text[p.rows[end-1].span.End:r.span.Start]
		}
		d.rows, d.blocks[rightColumn].End = append(d.rows, splitRow{indents, cells, p.getTrailing(end)}), r.span.End
	}
	return d
}

// findColumn returns the dual dialogue that has block, and the index of its column. ok is false for any other block.
func (p *parser) findColumn(block document.Span) (d twoColumns, column int, ok bool) {
	if index := p.findRow(block.Start); block.Len() > 0 && index < len(p.rows) && p.rows[index].isTwoColumn {
		d = p.splitColumns(index)
		column = slices.IndexFunc(d.blocks[:], func(other document.Block) bool { return other.Span == block })
		return d, column, column >= 0
	}
	return d, 0, false
}

// GetSharedSpan implements [document.RowSharer].
func (p *parser) GetSharedSpan(block document.Span) document.Span {
	if columns, _, ok := p.findColumn(block); ok {
		return document.Span{Start: columns.blocks[leftColumn].Start, End: columns.blocks[rightColumn].End}
	}
	return block
}

// parseColumn returns a source whose first block is the speech in column, with one row for each cell that is not empty.
func (d twoColumns) parseColumn(column int) *Source {
	var text strings.Builder
	var formats []Format
	for i, r := range d.rows {
		if role := Dialogue; r.cells[column] != "" {
			if i == 0 {
				role = Cue
			}
			text.WriteString(r.cells[column] + "\n")
			formats = append(formats, Format{Role: role})
		}
	}
	p := newParser(text.String(), formats, metrics{isWrapped: true})
	p.parseBlocks()
	return newSource(p, func(role Role) bool { return role == Cue || role == Dialogue || role == Parenthetical })
}
