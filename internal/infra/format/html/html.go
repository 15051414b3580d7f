// Package html renders a script as one self-contained page to read and print.
// Start at [Exporter].
//
// The page has a cover, a chart of speeches by speaker, an index and the script.
// English is laid out as a screenplay on US Letter, and Chinese as a short-drama
// manuscript on A4. The page loads no other resource, and uses JavaScript only to
// copy an address on a click.
//
// All manuscript text passes through [page.writeMarkup], which escapes it.
// html/template is not used because its initialization would slow every doctool call.
package html

import (
	"cmp"
	_ "embed"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/parallel"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/codec"
)

var (
	//go:embed page.css
	stylesheet string
	//go:embed page.js
	javaScript string
)

// bytesPerSourceByte estimates the size of the page.
const bytesPerSourceByte = 4

// Exporter implements [codec.Exporter] for the reading copy.
type Exporter struct{}

// RenderScript implements [codec.Exporter].
func (Exporter) RenderScript(script codec.Script) (content string, pageCount int, err error) {
	p := page{Script: script, locale: &englishLocale}
	if script.IsChinese {
		p.locale = &chineseLocale
	}
	p.output.Grow(bytesPerSourceByte * script.Elements.EstimateSize())
	p.writeHead()
	if script.Comparison != nil {
		p.writeCover()
		p.writeRedline()
	} else {
		var rows []string
		parallel.RunAll(func() { rows = p.renderRows((*page).writeElement) }, func() {
			p.writeCover()
			p.writeChart()
			p.writeIndex()
		})
		p.writeScript(rows)
	}
	p.output.WriteString("<script>\n" + javaScript + "</script>\n</body>\n</html>\n")
	return p.output.String(), 0, nil
}

// page is an HTML page under construction.
type page struct {
	codec.Script
	locale *locale
	output strings.Builder
	// paragraphs and parts are those of the element being written. previousSpeech is the last speech that a dual one can join.
	paragraphs     []richtext.Paragraph
	parts          []rowPart
	previousSpeech *document.Element
}

// writeMarkup writes template, replacing each % with the next of values, escaped
// for element content or a double-quoted attribute.
func (p *page) writeMarkup(template string, values ...string) {
	for _, value := range values {
		offset := strings.IndexByte(template, '%')
		p.output.WriteString(template[:offset])
		p.writeEscaped(value)
		template = template[offset+1:]
	}
	p.output.WriteString(template)
}

func (p *page) writeEscaped(text string) {
	// escapedBytes has a bit for each byte to replace: markup, and the control characters that HTML forbids.
	const escapedBytes uint64 = 1<<'&' | 1<<'<' | 1<<'>' | 1<<'"' | (1<<' '-1)&^(1<<'\n'|1<<'\t')
	start := 0
	for i := range len(text) {
		if escapedBytes>>text[i]&1 == 0 {
			continue
		}
		p.output.WriteString(text[start:i])
		p.output.WriteString(escapeByte(text[i]))
		start = i + 1
	}
	p.output.WriteString(text[start:])
}

// escapeByte returns the reference for c, or its Control Picture if c is a control character.
func escapeByte(c byte) string {
	switch c {
	case '&':
		return "&amp;"
	case '<':
		return "&lt;"
	case '>':
		return "&gt;"
	case '"':
		return "&quot;"
	}
	return string('␀' + rune(c))
}

func (p *page) writeHead() {
	p.writeMarkup(`<!DOCTYPE html>
<html lang="%">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>%</title>
`, p.locale.languageTag, p.Title)
	p.output.WriteString("<style>\n" + stylesheet + "</style>\n</head>\n")
	p.writeMarkup("<body data-copied=\"%\">\n", p.locale.copied)
}

func (p *page) writeCover() {
	counts := p.Elements.CountElements()
	p.writeMarkup("<header>\n<h1>%</h1>\n<p>", p.Title)
	p.writeCount(counts.EpisodeCount, p.locale.episodeNoun)
	p.writeCount(counts.SceneCount, p.locale.sceneNoun)
	p.writeCount(counts.LineCount, p.locale.lineNoun)
	p.writeMarkup("<span>% %</span></p>\n", p.locale.revision, p.Revision)
	p.writeMarkup("<p class=\"tools\"><label><input type=\"checkbox\" id=\"notes\" checked> %</label> %</p>\n</header>\n", p.locale.showNotes, p.locale.copyHint)
}

func (p *page) writeCount(count int, unit noun) {
	if count == 1 {
		p.writeMarkup("<span>1 %</span> ", unit.singular)
	} else if count > 0 {
		p.writeMarkup("<span>% %</span> ", strconv.Itoa(count), unit.plural)
	}
}

// writeIndex lists the scenes under their episodes, which are collapsed in a long series.
func (p *page) writeIndex() {
	const maxExpandedEpisodes = 6
	episodeCount := 0
	for _, e := range p.Elements {
		if e.GetLevel() == document.EpisodeLevel {
			episodeCount++
		}
	}
	p.writeMarkup("<nav>\n<h2>%</h2>\n", p.locale.contents)
	for i, e := range p.Elements {
		switch {
		case e.GetLevel() == document.EpisodeLevel:
			if i > 0 {
				p.writeMarkup("</details>\n")
			}
			p.writeMarkup("<details")
			if episodeCount <= maxExpandedEpisodes {
				p.writeMarkup(" open")
			}
			p.writeMarkup("><summary><a href=\"#%\">%</a></summary>\n", e.GetAddress().String(), p.formatEpisodeName(e.Element))
		case e.GetLevel() == document.SceneLevel && !e.IsHeadingless():
			name, number := splitSceneNumber(e.GetFields())
			if name == e.GetFields().Text {
				number = "" // it is part of name
			}
			p.writeMarkup("<a href=\"#%\"><i>%</i>%</a>\n", e.GetAddress().String(), cmp.Or(number, strconv.Itoa(e.GetIndex())), p.InlineSyntax.ParseText(name).Content)
		}
	}
	p.writeMarkup("</details>\n</nav>\n")
}

func (p *page) formatEpisodeName(episode *document.Element) string {
	fields := episode.GetFields()
	name := fillNumber(p.locale.episodeTemplate, int(fields.Number))
	switch {
	case episode.IsPreamble():
		return p.locale.frontMatter
	case fields.Headingless && !episode.GetDocument().IsDirectory:
		return p.Title
	case fields.Text != "":
		return name + p.locale.colon + fields.Text
	}
	return name
}

func fillNumber(template string, number int) string {
	return strings.Replace(template, "%", strconv.Itoa(number), 1)
}
