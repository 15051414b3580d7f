package fdx

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// buildRemoval returns the patch that removes the element at span of text, with its indentation.
func buildRemoval(text string, span document.Span) document.Patch {
	return document.Patch{Span: document.NewSpan(len(strings.TrimRight(text[:span.Start], xmlscan.Whitespace)), int(span.End))}
}

// getElementText returns the trimmed text of the element that starts at offset in xml, including its descendants.
func getElementText(xml string, offset int) string {
	scanner := xmlscan.OpenElement(xml, offset)
	return strings.TrimSpace(scanner.ReadText())
}

// getAttribute returns the value of an attribute of the start tag that xml begins with.
func getAttribute(xml, name string) string {
	scanner := xmlscan.OpenElement(xml, 0)
	return scanner.GetAttribute(name)
}

// setAttribute sets an attribute of the start tag that xml begins with. An empty value removes it.
func setAttribute(xml, name, value string) string {
	scanner := xmlscan.OpenElement(xml, 0)
	span, exists := scanner.GetAttributeSpan(name)
	escaped, _ := xmlscan.EscapeAttribute(value) // validated by NormalizeFields
	switch {
	case scanner.GetAttribute(name) == value:
		return xml
	case !exists:
		offset := len(strings.TrimRight(xml[:scanner.End], "/>"+xmlscan.Whitespace))
		return xml[:offset] + " " + name + `="` + escaped + `"` + xml[offset:]
	case value == "":
		return strings.TrimRight(xml[:strings.LastIndex(xml[:span.Start], name)], xmlscan.Whitespace) + xml[span.End+1:]
	}
	return document.ReplaceSpan(xml, span, escaped)
}
