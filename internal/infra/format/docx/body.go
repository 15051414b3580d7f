package docx

import (
	"sort"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// body is the main part as a list of rows of text, with the mapping between the two.
type body struct {
	xml     string   // the whole part
	rootTag string   // the start tag of w:document
	pkg     *Package // supplies the styles and lists
	// scriptSpan is the content of w:body, without the final section properties.
	scriptSpan document.Span

	// plainText holds the text of each row, followed by a newline.
	plainText  string
	rows       []row
	rowIndex   xmlscan.OffsetIndex
	paragraphs []paragraph

	hasContainers bool // some paragraph is inside a table, content control or custom XML element
	hasInsertions bool // some run is inside a tracked insertion or the destination of a move
	hasLabels     bool // some paragraph has a label
}

// row is one visible line: a paragraph, or a part of one between soft breaks. A part without text
// belongs to the adjacent row.
type row struct {
	// span runs from the paragraph's start or a break to the paragraph's end or a break.
	span      document.Span
	plainSpan document.Span
	// segmentRange is a range of indexes into the segments of the paragraph.
	segmentRange   document.Span
	paragraphIndex int32
}

// paragraph is a w:p element. Paragraphs that a tracked deletion of their marks joins are one
// paragraph, with the properties of the last.
type paragraph struct {
	span, properties document.Span
	// rowRange is a range of indexes into body.rows.
	rowRange document.Span
	// content is retained only if there are several rows, each of which would parse it again.
	content *paragraphContent
	// numbering is nil unless the paragraph is a list item.
	numbering *paragraphNumbering
	// initialFields is the state of the fields at the paragraph's start.
	initialFields fieldState

	isJoined, endsSection, hasConcealedText, hasInsertions, hasRunProperties bool
	// mayRefuseEdit is true if changing the text or deleting a row may be refused.
	mayRefuseEdit bool
}

func (b *body) getParagraph(r row) *paragraph { return &b.paragraphs[r.paragraphIndex] }

func (b *body) getRowText(r row) string { return r.plainSpan.GetText(b.plainText) }

// getContent returns the content of p. Unless that was retained, it is parsed again with parser, and
// is valid until the next use of parser.
func (b *body) getContent(p *paragraph, parser *contentParser) *paragraphContent {
	if p.content != nil {
		return p.content
	}
	parser.xml, parser.fields, parser.pkg = b.xml, p.initialFields, b.pkg
	parser.resetContent()
	for scanner := xmlscan.NewFragment(b.xml, p.span); scanner.NextChild(0); {
		if scanner.Name == "w:p" {
			parser.parseParagraph(&scanner)
		}
	}
	return &parser.paragraphContent
}

// mapBlocksToXML converts blocks, which are in order, from spans of plainText to spans of the XML.
func (b *body) mapBlocksToXML(blocks []document.Block) {
	if len(blocks) == 0 {
		return
	}
	i := sort.Search(len(b.rows), func(i int) bool { return b.rows[i].plainSpan.End >= blocks[0].Start })
	for j, block := range blocks {
		for b.rows[i].plainSpan.End < block.Start {
			i++
		}
		blocks[j].Start = b.rows[i].span.Start
		for b.rows[i].plainSpan.End < block.End {
			i++
		}
		blocks[j].End = b.rows[i].span.End
	}
}

// mapSpanToPlain returns the span of plainText for the rows that start within span.
func (b *body) mapSpanToPlain(span document.Span) document.Span {
	rows := b.findRows(span)
	if len(rows) == 0 {
		return document.Span{}
	}
	return document.Span{Start: rows[0].plainSpan.Start, End: rows[len(rows)-1].plainSpan.End}
}

func (b *body) mapBlockToPlain(block document.Block) document.Block {
	return document.Block{Span: b.mapSpanToPlain(block.Span), Type: block.Type}
}

// findRows returns the rows that start within span.
func (b *body) findRows(span document.Span) []row {
	first := b.findRowIndex(span.Start-1) + 1
	if first < len(b.rows) && b.rows[first].span == span {
		return b.rows[first : first+1]
	}
	return b.rows[first:max(first, b.findRowIndex(span.End-1)+1)]
}

// findRowIndex returns the index of the last row that starts at or before offset, or -1.
func (b *body) findRowIndex(offset int32) int {
	i := b.rowIndex.FindLowerBound(offset)
	for i < len(b.rows) && b.rows[i].span.Start <= offset {
		i++
	}
	return i - 1
}

// findRow returns the last row that starts at or before offset, or the zero row.
func (b *body) findRow(offset int32) row {
	if i := b.findRowIndex(offset); i >= 0 {
		return b.rows[i]
	}
	return row{}
}
