package fdx

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// typicalParagraphCount sizes the stack buffers for a block: a cue, a delivery and a dialogue paragraph.
const typicalParagraphCount = 3

// ParseFields implements [document.Source].
func (s *Source) ParseFields(block document.Block) document.Fields {
	var buffer [typicalParagraphCount]paragraph
	return readFields(block.Type, s.appendParagraphs(buffer[:0], block))
}

// readFields returns the fields of a block of blockType that consists of paragraphs.
func readFields(blockType document.Type, paragraphs []paragraph) document.Fields {
	fields := document.Fields{Type: blockType, Text: paragraphs[0].text}
	switch blockType {
	case document.Dialogue:
		cue, delivery, body := splitSpeech(paragraphs)
		fields.Speaker, fields.Voice = fountain.Cue(cue.text).ParseFields()
		fields.Delivery, fields.Text = fountain.FindParenthesized(delivery.text).GetText(delivery.text), joinParagraphs(body)
	case document.Episode:
		episode, _ := heading.ParseEpisode(fields.Text)
		fields.Number, fields.Text = int32(episode.Number), episode.TitleSpan.GetText(fields.Text)
	case document.Scene:
		if number := getAttribute(paragraphs[0].xml, "Number"); number != "" {
			fields.Text = strings.TrimSpace(fields.Text + " #" + number + "#")
		}
		var lists document.Lists
		for _, p := range paragraphs[1:] {
			if members := heading.ParseMembers(p.findMemberList().GetText(p.text)); p.isPropsList() {
				lists.Props = members
			} else {
				lists.Cast = members
			}
		}
		fields = fields.WithLists(lists)
	}
	return fields
}

// splitSpeech divides the paragraphs of a speech. A leading parenthetical is the delivery only if body follows it.
func splitSpeech(paragraphs []paragraph) (cue, delivery paragraph, body []paragraph) {
	if len(paragraphs) > 2 && paragraphs[1].typeName == typeParenthetical && fountain.FindParenthesized(paragraphs[1].text).Len() > 0 {
		return paragraphs[0], paragraphs[1], paragraphs[2:]
	}
	return paragraphs[0], paragraph{}, paragraphs[1:]
}

// joinParagraphs returns the texts of paragraphs, separated by line breaks.
func joinParagraphs(paragraphs []paragraph) string {
	if len(paragraphs) == 1 {
		return paragraphs[0].text
	}
	lines := make([]string, len(paragraphs))
	for i, p := range paragraphs {
		lines[i] = p.text
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// findMemberList returns the span of the members in the text of a cast or props list.
func (p *paragraph) findMemberList() document.Span {
	if p.isPropsList() {
		return document.NewSpan(len(p.text)-len(strings.TrimSpace(p.text[len(propsLabel):])), len(p.text))
	}
	return fountain.FindParenthesized(p.text)
}
