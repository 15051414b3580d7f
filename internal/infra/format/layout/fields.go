package layout

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// blockRows is the indexes of the rows of a block, by the field that they hold.
type blockRows struct {
	// cues has a second row if the speech resumes on another page.
	cues, delivery, text, lists []int
}

// indexBuffer has room for the rows of a typical block: a cue, a delivery and the text.
type indexBuffer [12]int

// splitBlock returns the rows of block, in buffer if they fit. A leading parenthetical is the delivery only if text follows it.
func (p *parser) splitBlock(block document.Block, buffer *indexBuffer) (rows blockRows) {
	start, end := p.findRowRange(block.Span)
	rows.cues, rows.delivery, rows.text = buffer[:0:1], buffer[1:1:2], buffer[2:2]
	for i := start; i < end; i++ {
		switch r := &p.rows[i]; {
		case r.role == Cue:
			rows.cues = append(rows.cues, i)
		case r.role == Parenthetical && len(rows.text) == 0 && (len(rows.delivery) == 0 || r.isWrap):
			rows.delivery = append(rows.delivery, i)
		case r.role == list:
			rows.lists = append(rows.lists, i)
		case r.isContent():
			rows.text = append(rows.text, i)
		}
	}
	if len(rows.text) == 0 {
		rows.delivery, rows.text = nil, rows.delivery
	}
	return rows
}

// joinRows returns the contents of the rows at indexes, separated by a space at a wrap and otherwise by a line break.
func (p *parser) joinRows(indexes []int) string {
	if len(indexes) == 1 {
		return p.getContent(indexes[0])
	}
	var text strings.Builder
	text.Grow(len(indexes) * traits[Action].width)
	for i, index := range indexes {
		if i > 0 && p.rows[index].isWrap {
			text.WriteByte(' ')
		} else if i > 0 {
			text.WriteByte('\n')
		}
		text.WriteString(p.getContent(index))
	}
	return text.String()
}

// stripMarker returns text, which starts with the row at index, without the marker that forces the role of that row.
func (p *parser) stripMarker(index int, text string) string {
	if !p.rows[index].isMarked {
		return text
	}
	marker := traits[p.rows[index].role]
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(text, marker.opener), marker.closer))
}

// ParseFields implements [document.Source].
func (p *parser) ParseFields(block document.Block) document.Fields {
	if columns, column, ok := p.findColumn(block.Span); ok {
		speech := columns.parseColumn(column)
		return speech.ParseFields(speech.blocks[0])
	}
	rows := p.splitBlock(block, new(indexBuffer))
	fields := document.Fields{Type: block.Type, Text: p.stripMarker(rows.text[0], p.joinRows(rows.text))}
	switch block.Type {
	case document.Dialogue:
		delivery := p.joinRows(rows.delivery)
		fields.Speaker, fields.Voice = fountain.Cue(p.stripMarker(rows.cues[0], p.getContent(rows.cues[0]))).ParseFields()
		fields.Delivery = fountain.FindParenthesized(delivery).GetText(delivery)
	case document.Scene:
		fields.Text = parseHeadingRow(fields.Text).getText()
		fields = fields.WithLists(p.parseLists(rows.lists))
	case document.Episode:
		episode, _ := heading.ParseEpisode(fields.Text)
		fields.Number, fields.Text = int32(episode.Number), episode.TitleSpan.GetText(fields.Text)
	}
	return fields
}
