package docx

import (
	"strings"

	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

const emptyParagraph, spacePreservingTag = "<w:p/>", `<w:t xml:space="preserve">`

// runBuilder builds the XML of new text.
type runBuilder struct {
	// err is the first error, after which no result is valid.
	err error
}

// checkResult records err if it is the first error, and returns xml.
func (b *runBuilder) checkResult(xml string, err error) string {
	if b.err == nil {
		b.err = err
	}
	return xml
}

// appendRun appends a run with the w:rPr element runProperties that displays text, unless text is empty.
func (b *runBuilder) appendRun(xml []byte, runProperties, text string) []byte {
	if text == "" {
		return xml
	}
	return append(b.appendRunContent(append(append(xml, "<w:r>"...), runProperties...), text), "</w:r>"...)
}

// appendRunContent appends the w:t and w:tab elements that display text.
func (b *runBuilder) appendRunContent(xml []byte, text string) []byte {
	for {
		before, after, hasTab := strings.Cut(text, "\t")
		if xml = b.appendTextElement(xml, before); !hasTab {
			return xml
		}
		xml, text = append(xml, "<w:tab/>"...), after
	}
}

// appendTextElement appends the w:t for text, unless text is empty.
func (b *runBuilder) appendTextElement(xml []byte, text string) []byte {
	if text == "" {
		return xml
	}
	startTag := "<w:t>"
	if text[0] == ' ' || text[len(text)-1] == ' ' {
		startTag = spacePreservingTag
	}
	return append(append(append(xml, startTag...), b.checkResult(xmlscan.EscapeText(text))...), "</w:t>"...)
}

// buildRun returns what [runBuilder.appendRun] appends.
func (b *runBuilder) buildRun(runProperties, text string) string {
	return string(b.appendRun(nil, runProperties, text))
}

// buildRunContent returns what [runBuilder.appendRunContent] appends.
func (b *runBuilder) buildRunContent(text string) string {
	return string(b.appendRunContent(nil, text))
}

// wrapInElement returns the element called name with content, or "" if content is empty.
func wrapInElement(name, content string) string {
	if content == "" {
		return ""
	}
	return "<" + name + ">" + content + "</" + name + ">"
}

// isContainer reports whether name is an element whose children are runs, paragraphs, rows or cells.
func isContainer(name string) bool {
	switch name {
	case "w:hyperlink", "w:fldSimple", "w:smartTag", "w:customXml", "w:dir", "w:bdo", "w:sdt", "w:sdtContent",
		"w:tbl", "w:tr", "w:tc", "mc:AlternateContent", "mc:Choice":
		return true
	}
	return false
}

// isRangeMarker reports whether name is an empty element that marks an end of a range.
func isRangeMarker(name string) bool {
	return strings.HasSuffix(name, "Start") || strings.HasSuffix(name, "End") || name == "w:proofErr"
}

// renameElement returns xml, one element, called newName if it is called oldName.
func renameElement(xml, oldName, newName string) string {
	rest, found := strings.CutPrefix(xml[1:], oldName)
	if !found || !strings.ContainsAny(rest[:1], " \t\r\n/>") {
		return xml
	}
	if endTag := strings.LastIndex(rest, "</"); endTag >= 0 {
		rest = rest[:endTag] + "</" + newName + ">"
	}
	return "<" + newName + rest
}
