package fdx

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// findSection returns the offset of the top-level section called name that follows the script, or -1.
func (s *Source) findSection(name string) int {
	return findSectionStart(s.text, int(s.outline[len(s.outline)-1].Body.End), "<"+name)
}

// locateInScript returns offset, or [document.OutsideScript] if it is in a section that follows the script.
func (s *Source) locateInScript(offset int32) int32 {
	if offset >= s.outline[len(s.outline)-1].Body.End {
		return document.OutsideScript
	}
	return offset
}

// appendToSection returns the patch that appends children to the section called name, which it creates if necessary.
func (s *Source) appendToSection(name string, children ...string) document.Patch {
	style := s.getStyle()
	content := style.paragraphIndent + strings.Join(children, style.paragraphIndent)
	start := s.findSection(name)
	if start < 0 {
		return s.appendSection("<" + name + ">" + content + style.getSectionIndent() + "</" + name + ">")
	}
	scanner := xmlscan.OpenElement(s.text, start)
	end := int(scanner.SkipElement().End)
	if scanner.SelfClosing {
		return document.Patch{Span: document.NewSpan(end-len("/>"), end), Text: ">" + content + style.getSectionIndent() + "</" + name + ">"}
	}
	return document.NewInsertion(len(strings.TrimRight(s.text[:end], xmlscan.Whitespace)), content)
}

// appendSection returns the patch that makes xml the last section of the file.
func (s *Source) appendSection(xml string) document.Patch {
	end := len(strings.TrimRight(s.text[:strings.LastIndex(s.text, "</FinalDraft")], xmlscan.Whitespace))
	return document.NewInsertion(end, s.getStyle().getSectionIndent()+xml)
}

// findSectionStart returns the offset of startTag, the beginning of a top-level section, at or after from, or -1.
func findSectionStart(text string, from int, startTag string) int {
	if distance := xmlscan.IndexPattern(text[from:], "<", startTag[1:]); distance >= 0 {
		return from + distance
	}
	return -1
}

// findScriptStart returns the offset after the script's <Content> tag. It fails if that is absent or self-closing.
func findScriptStart(text string) (offset int, ok bool) {
	scanner := xmlscan.New(text)
	for scanner.NextChild(0); scanner.NextChild(1); {
		if scanner.Name == "Content" {
			return scanner.End, !scanner.SelfClosing
		}
	}
	return 0, false
}

// findScriptEnd returns a lower bound for the offset of any section that follows the script.
func findScriptEnd(text string) int { return max(0, xmlscan.IndexPattern(text, "</", "Content>")) }
