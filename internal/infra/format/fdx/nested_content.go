package fdx

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// extractNestedContent returns what must be retained when the paragraphs in xml are
// deleted: XML comments, concealed runs and all other elements but text and layout. A scene's
// title, summary, beats and omitted text become script notes, since Final Draft keeps
// those only on a heading. The tags in xml need not be balanced.
func extractNestedContent(xml string) string {
	var retained strings.Builder
	for offset := strings.IndexByte(xml, '<'); offset >= 0; offset = strings.IndexByte(xml, '<') {
		switch xml = xml[offset:]; {
		case strings.HasPrefix(xml, "<![CDATA["):
			_, xml, _ = strings.Cut(xml, "]]>")
		case strings.HasPrefix(xml, "<!--"):
			comment, rest, _ := strings.Cut(xml, "-->")
			retained.WriteString(comment + "-->")
			xml = rest
		case strings.HasPrefix(xml, "</"), strings.HasPrefix(xml, "<?"):
			xml = xml[1:]
		default:
			element, length := retainElement(xml)
			retained.WriteString(element)
			xml = xml[max(length, 1):]
		}
	}
	return retained.String()
}

// retainElement returns the XML to retain for the element that xml starts with, and the number of bytes consumed. It
// consumes only the start tag if the caller must examine the children.
func retainElement(xml string) (retained string, length int) {
	scanner := xmlscan.OpenElement(xml, 0)
	switch scanner.Name {
	case "Paragraph", "DualDialogue", "SceneArcBeats":
	case "Text":
		if isConcealed(&scanner) {
			retained = scanner.ReadElement()
		}
	case "SceneProperties":
		title, _ := xmlscan.EscapeText(scanner.GetAttribute("Title")) // parsed from XML, so valid
		retained = buildScriptNote("Scene title", "<Paragraph><Text>"+title+"</Text></Paragraph>")
	case "Tabstops", "AttributedTitle": // layout, and a styled copy of the title
		scanner.SkipElement()
	case "Summary":
		retained = buildScriptNote("", scanner.ReadContent())
	case "CharacterArcBeat":
		name := scanner.GetAttribute("Name")
		retained = buildScriptNote(name, scanner.ReadContent())
	case "OmittedScene":
		retained = buildScriptNote("Omitted scene", scanner.ReadContent())
	default:
		retained = scanner.ReadElement()
	}
	return retained, scanner.End
}

// buildScriptNote returns a ScriptNote of paragraphsXML with an optional name, or "" if the paragraphs have no text.
func buildScriptNote(name, paragraphsXML string) string {
	if strings.TrimSpace(xmlscan.UnescapeText(paragraphsXML)) == "" {
		return ""
	}
	return setAttribute("<ScriptNote>", "Name", name) + paragraphsXML + "</ScriptNote>"
}

// listRetainedNotes is [document.CommentSupport.ListRetained].
func listRetainedNotes(element *document.Element) (texts []string) {
	retained := extractNestedContent(element.GetBlock().GetText(element.GetSource().(*Source).text))
	for offset := findSectionStart(retained, 0, "<ScriptNote"); offset >= 0; {
		scanner := xmlscan.OpenElement(retained, offset)
		texts = append(texts, parseNote(&scanner, retained).Text)
		offset = findSectionStart(retained, max(scanner.End, offset+1), "<ScriptNote")
	}
	return texts
}

// describeRetainedContent returns a receipt note if the edit from oldText to newText
// turned the content of a deleted heading into script notes.
func describeRetainedContent(oldText, newText string) []string {
	countAdded := func(tagEnd string) int { return strings.Count(newText, tagEnd) - strings.Count(oldText, tagEnd) }
	if xmlscan.IndexPattern(newText, "</Script", "Note>") < 0 || countAdded("ScriptNote>") <= 0 ||
		countAdded("SceneProperties") >= 0 && countAdded("OmittedScene>") >= 0 {
		return nil
	}
	return []string{"the title, summary, beats or omitted text of a deleted heading are kept in its position as script notes"}
}

// buildOmittedScene is [document.CommentSupport.CommentOut]. It copies only the paragraphs' text runs, because deleting
// the elements retains their other content.
func buildOmittedScene(elements []*document.Element) document.Comments {
	style := elements[0].GetSource().(*Source).getStyle()
	xml, indent := "<OmittedScene>", style.runIndent
	for _, element := range elements {
		s, block := element.GetSource().(*Source), element.GetBlock()
		paragraphs := s.appendParagraphs(nil, block)
		if element.GetState().IsEdited() {
			paragraphs = s.appendEditedParagraphs(nil, block.Type, paragraphs, element.GetFields())
		}
		for _, p := range paragraphs {
			scanner := xmlscan.OpenElement(p.xml, 0)
			startTag := p.xml[:scanner.End]
			if element == elements[0] { // the heading that remains keeps these
				startTag = setAttribute(setAttribute(startTag, "Number", ""), "id", "")
			}
			if xml += indent + startTag; !scanner.SelfClosing {
				for _, run := range p.getRuns() {
					xml += p.xml[run.start:run.end]
				}
				xml += "</Paragraph>"
			}
		}
	}
	return document.Comments{Inside: xml + indent + "</OmittedScene>"}
}
