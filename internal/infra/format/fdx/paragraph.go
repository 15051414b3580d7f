package fdx

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// propsLabel starts the Note that lists a scene's props.
const propsLabel = "props:"

// paragraph is a Paragraph element that is being read or edited. The zero
// paragraph is one that does not exist yet.
type paragraph struct {
	xml string
	// gap is the text between the previous paragraph of the same block and this one.
	gap string
	// runs are the runs of xml, or nil once an edit has invalidated them: see getRuns.
	runs []textRun
	// text is unescaped and trimmed.
	typeName, text string
	isCentered     bool
	// isOnTitlePage is true where typeName and isCentered are only layout.
	isOnTitlePage bool
	// keepsTags is true if a word that replaces a tagged one takes its production tag.
	keepsTags bool
}

func (s *Source) getRuns(parsed parsedParagraph) []textRun {
	return s.runs[parsed.firstRun:parsed.endRun]
}

func (s *Source) loadParagraph(parsed parsedParagraph) (p paragraph) {
	p.loadFrom(s, &parsed)
	return p
}

// loadFrom sets the zero paragraph p from parsed. It runs for every paragraph of every pass, so it copies neither.
func (p *paragraph) loadFrom(s *Source, parsed *parsedParagraph) {
	p.xml, p.runs, p.typeName = parsed.GetText(s.text), s.runs[parsed.firstRun:parsed.endRun], parsed.typeName.GetText(s.text)
	p.text, p.isCentered, p.isOnTitlePage = textutil.TrimSpace(joinRuns(p.xml, p.runs)), parsed.isCentered, s.isOnTitlePage(parsed.Span)
}

// readParagraphAt consumes the paragraph at scanner, which reads xml. visitChild is as for [scanParagraph].
func readParagraphAt(scanner *xmlscan.Scanner, xml string, visitChild func()) (p paragraph) {
	p.xml = scanParagraph(scanner, &p.runs, visitChild).GetText(xml)
	p.text = textutil.TrimSpace(joinRuns(p.xml, p.runs))
	return p
}

// appendParagraphs appends the paragraphs of block to the empty slice paragraphs. It omits
// empty ones at either end, which only a dual dialogue's wrapper can include.
func (s *Source) appendParagraphs(paragraphs []paragraph, block document.Block) []paragraph {
	parsed := s.findParagraphs(block.Span)
	for i := range parsed {
		paragraphs = append(paragraphs, paragraph{})
		if paragraphs[i].loadFrom(s, &parsed[i]); i > 0 {
			paragraphs[i].gap = s.text[parsed[i-1].End:parsed[i].Start]
		}
	}
	for len(paragraphs) > 1 && paragraphs[0].text == "" && block.Type == document.Dialogue {
		paragraphs = paragraphs[1:]
	}
	for len(paragraphs) > 1 && paragraphs[len(paragraphs)-1].text == "" {
		paragraphs = paragraphs[:len(paragraphs)-1]
	}
	return paragraphs
}

// getRuns returns the runs of p.xml.
func (p *paragraph) getRuns() []textRun {
	if p.runs != nil {
		return p.runs
	}
	scanner := xmlscan.OpenElement(p.xml, 0)
	return readParagraphAt(&scanner, p.xml, func() {}).runs
}

// isSpeechBody reports whether p continues a speech that precedes it.
func (p *paragraph) isSpeechBody() bool {
	return p.typeName == typeDialogue || p.typeName == typeParenthetical
}

func (p *paragraph) isPropsList() bool {
	return p.typeName == typeNote && len(p.text) > len(propsLabel) && strings.EqualFold(p.text[:len(propsLabel)], propsLabel)
}

// setType changes the Type and Alignment of p. It removes the indents, which belonged to the old type.
func (p *paragraph) setType(typeName string, isCentered bool) {
	if p.typeName == typeName && p.isCentered == isCentered {
		return
	}
	alignment := ""
	if isCentered {
		alignment = "Center"
	}
	for _, attribute := range [...][2]string{{"Type", typeName}, {"Alignment", alignment}, {"LeftIndent", ""}, {"RightIndent", ""}} {
		p.xml = setAttribute(p.xml, attribute[0], attribute[1])
	}
	p.typeName, p.isCentered, p.runs = typeName, isCentered, nil
}

// appendChild makes childXML the last child of p.
func (p *paragraph) appendChild(childXML string, style *xmlStyle) {
	if childXML == "" {
		return
	}
	if startTag, isSelfClosing := strings.CutSuffix(p.xml, "/>"); isSelfClosing {
		p.xml = startTag + ">" + style.paragraphIndent + "</Paragraph>"
	}
	offset := len(strings.TrimRight(p.xml[:strings.LastIndexByte(p.xml, '<')], xmlscan.Whitespace))
	p.xml, p.runs = p.xml[:offset]+style.runIndent+childXML+p.xml[offset:], nil
}
