package fdx

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// The title page is read first but stored after the script, and elements must be in
// text order. The editable text therefore has the title page's paragraphs at the start
// of Content, and two markers from which the stored order is restored. The markers are
// never saved, but offsets in the history include them, so their lengths are fixed.
const (
	markerPrefix = "<doctool-"
	// titleEndMarker follows the hoisted paragraphs.
	titleEndMarker = markerPrefix + "title-end/>"
	// titleOriginMarker is at their stored position.
	titleOriginMarker = markerPrefix + "title-home/>"
)

// hoistTitlePage moves the paragraphs of the title page in content to the start of the script.
func hoistTitlePage(content string) string {
	page := findTitlePage(content)
	scriptStart, ok := findScriptStart(content)
	if page.Len() == 0 || !ok || int(page.Start) < scriptStart {
		return content
	}
	paragraphs := strings.TrimRight(page.GetText(content), xmlscan.Whitespace)
	return content[:scriptStart] + paragraphs + titleEndMarker + content[scriptStart:page.Start] +
		titleOriginMarker + content[int(page.Start)+len(paragraphs):]
}

// restoreTitlePage is the inverse of hoistTitlePage, for a text that may have been edited.
func restoreTitlePage(text string) (string, error) {
	if xmlscan.IndexPattern(text, "<doctool", "-title-") < 0 {
		return text, nil
	}
	scriptStart, _ := findScriptStart(text)
	paragraphs, rest, hasEnd := strings.Cut(text[scriptStart:], titleEndMarker)
	script, suffix, hasOrigin := strings.Cut(rest, titleOriginMarker)
	if !hasEnd || !hasOrigin || strings.Count(text, markerPrefix) != 2 {
		return "", diagnostic.New(diagnostic.CannotRepresent, "the title page must stay at the start of its file").
			WithHint("move the scenes, and leave sc_0 where it is")
	}
	return text[:scriptStart] + script + paragraphs + suffix, nil
}

// findTitleEnd returns the offset of titleEndMarker in text, or -1.
func findTitleEnd(text string) int { return xmlscan.IndexPattern(text, "<doctool", "-title-end/>") }

// findTitlePage returns the span inside the title page's Content element, or an empty span.
func findTitlePage(content string) document.Span {
	if start := findSectionStart(content, findScriptEnd(content), "<TitlePage"); start >= 0 {
		for scanner := xmlscan.OpenElement(content, start); scanner.NextChild(1); {
			if scanner.Name == "Content" {
				return scanner.SkipElement()
			}
		}
	}
	return document.Span{}
}

// isOnTitlePage reports whether span is a paragraph of the title page.
func (s *Source) isOnTitlePage(span document.Span) bool {
	return span.Len() > 0 && span.Start < s.titlePageEnd
}
