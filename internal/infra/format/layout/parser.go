package layout

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/parallel"
	"github.com/doctool/doctool/internal/infra/format/fountain"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// parser divides the rows of a text into blocks.
type parser struct {
	metrics
	text string
	rows []row
	// rowIndex finds a row by its offset.
	rowIndex xmlscan.OffsetIndex
	blocks   []document.Block
	// isTextFile is true if a block need not consist of whole rows (two_columns.go).
	isTextFile bool
	// titlePageEnd is the index of the row whose form feed ends the title page, or 0.
	titlePageEnd int
}

// newParser splits text into rows. formats has the format of each row, or is nil.
func newParser(text string, formats []Format, m metrics) *parser {
	const minRowsPerWorker = 1024
	newline := "\n"
	if m.isWrapped && !strings.Contains(text, newline) {
		newline = "\r"
	}
	if m.nameRoles == nil {
		m.nameRoles = new(parallel.Cache[string, Role])
	}
	p := &parser{metrics: m, text: text, isTextFile: formats == nil, rows: make([]row, 0, strings.Count(text, newline)+1)}
	for start, format := 0, new(Format); start < len(text); {
		line, _, _ := strings.Cut(text[start:], newline)
		if formats != nil {
			format = &formats[len(p.rows)]
		}
		p.rows = append(p.rows, row{Format: format, span: document.NewSpan(start, start+len(strings.TrimRight(line, "\r")))})
		start += len(line) + len(newline)
	}
	p.rowIndex = xmlscan.NewOffsetIndex(len(p.rows), len(text), func(i int) int32 { return p.rows[i].span.Start })
	parallel.MapRanges(len(p.rows), minRowsPerWorker, func(start, end int) struct{} {
		for i := start; i < end; i++ {
			p.rows[i].parseContent(text, p.getTabWidth())
		}
		return struct{}{}
	})
	p.assignPageMarks()
	return p
}

// parseBlocks sets p.blocks and the role of each row.
func (p *parser) parseBlocks() {
	for start, end := 0, 0; start < len(p.rows); start = end {
		first := &p.rows[start]
		if end = start + 1; !first.isContent() {
			continue
		}
		if first.role, first.isMarked = p.classifyRow(start); start < p.titlePageEnd && !first.isMarked {
			first.role = Note
		}
		switch {
		case first.role == Heading:
			end = p.readLists(start)
		case first.role == Cue && p.isTwoColumnCue(start):
			end = p.readTwoColumns(start)
			columns := p.splitColumns(start)
			p.blocks = append(p.blocks, columns.blocks[:]...)
			continue
		case first.role == Cue:
			if end = p.readSpeech(start); end == start+1 {
				first.role, first.isMarked = Action, false
				end = p.readParagraph(start)
			}
		case first.role != Episode:
			end = p.readParagraph(start)
		}
		p.blocks = append(p.blocks, document.Block{Start: first.span.Start, End: p.rows[end-1].span.End, Type: traits[first.role].blockType})
	}
}

// readParagraph assigns the role of the row at start to the rows that continue it, and returns the index after them.
func (p *parser) readParagraph(start int) (end int) {
	first := &p.rows[start]
	for end = start + 1; end < len(p.rows); end++ {
		r := &p.rows[end]
		if !r.isContent() || !p.isWrapped && !r.ContinuesParagraph || r.Role == NoRole && p.endsParagraph(end, first) {
			break
		}
		r.role, r.isWrap = first.role, p.isWrapped
	}
	return end
}

// endsParagraph reports whether the row at index starts a block, although it is directly below a row of first's.
func (p *parser) endsParagraph(index int, first *row) bool {
	const maxFirstLineIndent = 8
	r := &p.rows[index]
	if first.isMarked || first.role == Note {
		return index == p.titlePageEnd
	}
	return first.role == Transition && (!p.isWrapped || r.column != first.column || !fountain.IsUppercase(p.getContent(index))) ||
		(first.role != Caption || r.column < p.actionColumn+minDialogueIndent) && r.column < first.column-maxFirstLineIndent || p.startsBlock(index, first.column)
}

// startsBlock reports whether the row at index is a heading, a transition or a cue, although it directly follows text
// at column.
func (p *parser) startsBlock(index, column int) bool {
	r, content := &p.rows[index], p.getContent(index)
	switch {
	case r.isUnambiguousHeading:
		return true
	case r.column > column+1 || !p.isWrapped && !r.ContinuesParagraph:
		role, _ := p.classifyRow(index)
		return role != Action && (role != Caption || isBoundaryMarker(content))
	case !p.isWrapped:
		return false
	}
	previous := p.getContent(index - 1)
	followsSentence := endsSentence(previous) || strings.HasSuffix(previous, ":") || p.hasUnwrappedSpeeches
	if r.isName && (p.lacksDialogueIndent() && (followsSentence || p.isSpeakerRow(index)) || r.column > p.dialogueColumn+minDialogueIndent && p.isIndentedCue(index)) && p.isCue(index) {
		return true
	}
	return followsSentence && r.column <= p.actionColumn+1 && fountain.IsUppercase(content) && !fountain.IsUppercase(previous) && (isHeading(content) || isTransition(content))
}
