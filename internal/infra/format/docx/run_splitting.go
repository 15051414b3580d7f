package docx

import (
	"bytes"
	"slices"
	"strings"
)

// Run splitting: a tracked change encloses whole runs, so a change inside a run divides it. [splitRuns] divides the
// tokens, and [runSerializer] writes each part as a run with the properties of the original.

// splitRuns removes the first length encoded bytes from tokens and returns them, splitting a text token if necessary.
func splitRuns(tokens *[]token, length int) []token {
	rest, count := *tokens, 0
	for ; count < len(rest) && rest[count].measureEncoding() <= length; count++ {
		length -= rest[count].measureEncoding()
	}
	*tokens = rest[count:]
	if length == 0 || count == len(rest) || !rest[count].isDivisible() {
		return rest[:count]
	}
	head := slices.Clone(rest[:count+1])
	head[count].text, rest[count].text = rest[count].text[:length], rest[count].text[length:]
	head[count].xml, rest[count].xml = "", ""
	return head
}

// runSerializer turns tokens back into XML. Its caller opens the tracked changes around them.
type runSerializer struct {
	// blocks holds the finished paragraphs, and content the content of the next, whose mark is yet to come.
	blocks, content []byte
	// hasContent is true if content has text or an object that is not deleted.
	hasContent bool
	// insertion and marker describe the open tracked changes, outermost first.
	insertion, marker string
	// run is a token of the open run, and text the end of that run, which is not yet in content.
	run  token
	text string
	runBuilder
}

// continuesRun reports whether t belongs in the open run.
func (s *runSerializer) continuesRun(t *token) bool {
	return s.run.startTag != "" && t.kind != paragraphMarkToken && t.offset == s.run.offset && t.startTag == s.run.startTag && t.properties == s.run.properties
}

// serializeToken appends t, with properties as those of its run or paragraph.
func (s *runSerializer) serializeToken(t *token, properties string) {
	if !s.continuesRun(t) {
		s.closeRun()
		if t.startTag != "" && t.kind != paragraphMarkToken {
			s.run, s.content = *t, append(append(s.content, t.startTag...), properties...)
		}
	}
	s.hasContent = s.hasContent || t.isContent() && s.marker != "w:del" && s.marker != "w:moveFrom"
	switch {
	case t.kind == paragraphMarkToken:
		s.finishParagraph(t.startTag + properties)
	case t.kind == textToken && t.xml == "":
		s.text += t.text
	case t.isInline || t.kind != tagToken && len(s.content) > 0:
		s.flushText()
		s.appendContent(t.xml)
	default:
		s.flushContent()
		s.blocks = append(s.blocks, t.xml...)
	}
}

// appendContent appends xml, one element, in the form that it has inside the open marker.
func (s *runSerializer) appendContent(xml string) {
	if s.marker == "w:del" {
		xml = renameElement(renameElement(xml, "w:t", "w:delText"), "w:instrText", "w:delInstrText")
	}
	s.content = append(s.content, xml...)
}

func (s *runSerializer) flushText() {
	if s.text != "" {
		s.appendContent(string(s.appendTextElement(nil, s.text)))
		s.text = ""
	}
}

func (s *runSerializer) closeRun() {
	if s.flushText(); s.run.startTag != "" {
		s.run, s.content = token{}, append(s.content, "</w:r>"...)
	}
}

// openInsertion appends startTags, the form in which insertion is written.
func (s *runSerializer) openInsertion(insertion, startTags string) {
	s.insertion, s.content = insertion, append(s.content, startTags...)
}

func (s *runSerializer) openMarker(name, startTag string) {
	s.marker, s.content = name, append(s.content, startTag...)
}

// closeElements ends the open run and marker and, unless keepsInsertion is true, the insertions around them.
func (s *runSerializer) closeElements(keepsInsertion bool) {
	if s.closeRun(); s.marker != "" {
		s.marker, s.content = "", append(s.content, "</"+s.marker+">"...)
	}
	for !keepsInsertion && s.insertion != "" {
		start, endTag := strings.LastIndexByte(s.insertion, '<'), "</w:moveTo>"
		if strings.HasPrefix(s.insertion[start:], "<w:ins") {
			endTag = "</w:ins>"
		}
		s.insertion, s.content = s.insertion[:start], append(s.content, endTag...)
	}
}

// finishParagraph makes the content a paragraph that starts with opening, its start tag and properties.
func (s *runSerializer) finishParagraph(opening string) {
	s.closeElements(false)
	s.blocks = append(append(append(s.blocks, opening...), s.content...), "</w:p>"...)
	s.content, s.hasContent = s.content[:0], false
}

// flushContent puts any content that no mark follows, such as the anchors of a comment, at the end of
// the previous paragraph, or else into a paragraph of its own.
func (s *runSerializer) flushContent() {
	if len(s.content) == 0 {
		return
	}
	opening, followsParagraph := "", false
	if s.blocks, followsParagraph = bytes.CutSuffix(s.blocks, []byte("</w:p>")); !followsParagraph {
		opening = "<w:p>"
	}
	s.finishParagraph(opening)
}

// finishXML returns everything since its last call, and the first error.
func (s *runSerializer) finishXML() (string, error) {
	s.flushContent()
	xml := string(s.blocks)
	s.blocks = s.blocks[:0]
	return xml, s.err
}
