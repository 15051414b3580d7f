package html

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/parallel"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/inline"
)

// renderRows calls writeRow for each element, on a separate page for each range of elements, and returns their markup.
// The row of an episode opens a section, which the next one closes.
func (p *page) renderRows(writeRow func(*page, *document.Element)) []string {
	const minEntriesPerWorker = 32
	// A range starts at a heading, since the row of a dual speech depends on the previous one.
	skipLines := func(index int) int {
		for index < len(p.Elements) && p.Elements[index].GetLevel() == document.LineLevel {
			index++
		}
		return index
	}
	return parallel.MapRanges(len(p.Elements), minEntriesPerWorker, func(start, end int) string {
		elements, part := p.Elements[skipLines(start):skipLines(end)], &page{Script: p.Script, locale: p.locale}
		part.output.Grow(bytesPerSourceByte * elements.EstimateSize())
		for e := range elements.IterateElements {
			if e.GetLevel() == document.EpisodeLevel && e != p.Elements[0].Element {
				part.writeMarkup("</section>\n")
			}
			writeRow(part, e)
		}
		return part.output.String()
	})
}

// writeScript writes ranges, the result of [page.renderRows].
func (p *page) writeScript(ranges []string) {
	p.writeMarkup("<main>\n")
	for _, markup := range ranges {
		p.output.WriteString(markup)
	}
	p.writeMarkup("</section>\n</main>\n")
}

// writeElement writes a row whose id is the address of e, with the pinned address in its margin.
func (p *page) writeElement(e *document.Element) {
	pinnedAddress := e.GetAddress().WithRevision(p.Revision).String()
	id, _, _ := strings.Cut(pinnedAddress, "@")
	p.parts = p.appendParts(p.parts[:0], e, p.InlineSyntax)
	class := e.GetType().String()
	switch {
	case e.GetType() == document.Episode && len(p.parts) == 0:
		p.writeMarkup("<section id=\"%\">\n", id)
		return
	case e.GetType() == document.Scene && e.IsHeadingless():
		p.writeMarkup("<div class=\"scene\" id=\"%\"></div>\n", id)
		return
	case len(p.paragraphs) > 0 && p.paragraphs[0].IsDual && p.previousSpeech != nil && p.previousSpeech == e.GetSibling(-1):
		class = "dialogue dual"
	case e.GetType() == document.Dialogue:
		p.previousSpeech = e
	}
	p.writeRowStart(class, id, e.GetType() == document.Episode)
	for i := range p.parts {
		part := &p.parts[i]
		p.output.WriteString(part.startTag)
		p.writeText(&part.Text)
		p.output.WriteString(part.endTag)
	}
	p.writeMarkup("<code>%</code></div>\n", pinnedAddress)
}

// writeRowStart writes the start tag of a row. If the row opens a section, id is that of the section.
func (p *page) writeRowStart(class, id string, opensSection bool) {
	if opensSection {
		p.writeMarkup("<section id=\"%\">\n<div class=\"%\">", id, class)
	} else {
		p.writeMarkup(`<div class="%" id="%">`, class, id)
	}
}

// rowPart is one text of a row, and the markup around it.
type rowPart struct {
	startTag string
	richtext.Text
	endTag string
}

// appendParts appends the parts of the row of e, whose fields have syntax. It sets p.paragraphs.
func (p *page) appendParts(parts []rowPart, e *document.Element, syntax inline.Syntax) []rowPart {
	// Final Draft's empty paragraphs precede those of the element.
	p.paragraphs = slices.DeleteFunc(printout.AppendParagraphs(p.paragraphs[:0], e), func(paragraph richtext.Paragraph) bool {
		return paragraph.Content == "" && paragraph.Kind == richtext.Action
	})
	if !p.IsChinese && len(p.paragraphs) > 0 && p.paragraphs[0].Kind == richtext.Character {
		return appendSpeechParts(parts, p.paragraphs)
	}
	parseField := func(value string) richtext.Text { return p.applyDisplayedStyles(syntax.ParseText(value)) }
	switch fields := e.GetFields(); {
	case fields.Type == document.Episode && (!fields.Headingless || fields.Number != 0 && e.GetDocument().IsDirectory):
		return append(parts, rowPart{"<h2>", richtext.Text{Content: p.formatEpisodeName(e)}, "</h2>"})
	case fields.Headingless:
		return parts
	case fields.Type == document.Scene:
		name, number := splitSceneNumber(fields)
		if name == fields.Text {
			parts = append(parts, rowPart{"<h3>", parseField(name), "</h3>"})
		} else {
			parts = append(parts, rowPart{"<h3><i>", richtext.Text{Content: number}, "</i>"}, rowPart{"", parseField(name), "</h3>"})
		}
		return p.appendListParts(parts, fields.GetLists())
	case fields.Type != document.Dialogue:
		return append(parts, rowPart{"<p>", parseField(fields.Text), "</p>"})
	case !p.IsChinese:
		var buffer [3]richtext.Paragraph // a cue, a delivery and the text
		return appendSpeechParts(parts, printout.AppendFieldParagraphs(buffer[:0], fields, parseField))
	default: // one paragraph: 阿禾（OS）（轻声）：走吧。
		parts = append(parts, rowPart{"<p><b>", richtext.Text{Content: fields.Speaker}, "</b>"})
		for _, direction := range [...]string{fields.Voice, fields.Delivery} {
			if direction != "" {
				parts = append(parts, rowPart{"<i>（", parseField(direction), "）</i>"})
			}
		}
		return append(parts, rowPart{"：", parseField(fields.Text), "</p>"})
	}
}

// appendSpeechParts appends a part for the cue, each parenthetical and the dialogue between them.
func appendSpeechParts(parts []rowPart, paragraphs []richtext.Paragraph) []rowPart {
	for _, paragraph := range paragraphs {
		startTag := "<p>"
		switch paragraph.Kind {
		case richtext.Character:
			startTag = `<p class="cue">`
		case richtext.Parenthetical:
			startTag = `<p class="aside">`
		}
		parts = append(parts, rowPart{startTag, paragraph.Text, "</p>"})
	}
	return parts
}

// splitSceneNumber returns the scene's number, and its heading without a final #12A#.
// A screenplay prints such a number in the margin.
func splitSceneNumber(scene document.Fields) (name, number string) {
	number = heading.GetPart(scene, heading.Number)
	return strings.TrimSuffix(scene.Text, " #"+number+"#"), number
}

// appendListParts appends a part for each detail, the cast and the props.
func (p *page) appendListParts(parts []rowPart, lists document.Lists) []rowPart {
	appendList := func(label, value string) {
		parts = append(parts, rowPart{"<p>", richtext.Text{Content: strings.TrimPrefix(label+p.locale.colon+value, p.locale.colon)}, "</p>"})
	}
	for _, detail := range lists.Details {
		appendList(detail.Label, detail.Value)
	}
	if len(lists.Cast) > 0 {
		appendList(p.locale.cast, p.locale.formatMembers(lists.Cast))
	}
	if len(lists.Props) > 0 {
		appendList(p.locale.props, p.locale.formatMembers(lists.Props))
	}
	return parts
}

func (l *locale) formatMembers(members []document.Member) string {
	entries := make([]string, len(members))
	for i, member := range members {
		if entries[i] = member.Name + member.Count; member.State != "" {
			entries[i] += l.openParen + member.State + l.closeParen
		}
	}
	return strings.Join(entries, l.comma)
}
