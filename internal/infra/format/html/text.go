package html

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/richtext"
)

// emphasisTags has the element for each of bold, italic and underline.
var emphasisTags = [...]string{"strong", "em", "u"}

// writeText writes text with its emphasis and inline notes.
func (p *page) writeText(text *richtext.Text) {
	if len(text.Spans)+len(text.Notes) == 0 {
		p.writeEscaped(text.Content)
		return
	}
	for segment, note := range text.IterateSegments {
		if p.writeRuns(segment); note != nil {
			p.writeMarkup(`<small class="note">%</small>`, note.Content)
		}
	}
}

func (p *page) writeRuns(text richtext.Text) {
	for run := range text.IterateRuns {
		endTags := ""
		for i, name := range emphasisTags {
			if run.Style&(richtext.Bold<<i) != 0 {
				p.output.WriteString("<" + name + ">")
				endTags = "</" + name + ">" + endTags
			}
		}
		p.writeEscaped(run.Content)
		p.output.WriteString(endTags)
	}
}

// applyDisplayedStyles returns text, a field of the current element, with the emphasis that its paragraphs display.
func (p *page) applyDisplayedStyles(text richtext.Text) richtext.Text {
	for _, paragraph := range p.paragraphs {
		if len(text.Spans) == 0 && len(paragraph.Spans) > 0 {
			if offset := strings.LastIndex(paragraph.Content, text.Content); offset >= 0 {
				text.Spans = paragraph.SliceText(offset, offset+len(text.Content)).Spans
			}
		}
	}
	return text
}
