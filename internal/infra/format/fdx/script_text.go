package fdx

import (
	"sort"
	"strings"
	"unicode/utf16"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// scriptText is the text that Final Draft's offsets refer to: each top-level paragraph
// followed by a line break. A DualDialogue or OmittedScene counts as two characters,
// whatever it contains. An offset counts UTF-16 code units, called script units here.
type scriptText struct {
	xml, text string
	// paragraphs ends with a sentinel at the end of text.
	paragraphs []scriptParagraph
}

type scriptParagraph struct {
	// Span is in the XML.
	document.Span
	// byteOffset and unitOffset are the paragraph's start in the script text.
	byteOffset, unitOffset int
}

// embeddedObject represents a DualDialogue or an OmittedScene in the script text.
const embeddedObject = "\uFFFC\uFFFC"

// extractScriptText returns the script text of xml, without a hoisted title page.
func extractScriptText(xml string) *scriptText {
	script := &scriptText{xml: xml, paragraphs: make([]scriptParagraph, 0, len(xml)/minParagraphSize+1)}
	var text strings.Builder
	text.Grow(len(xml) / 2)
	unitOffset, titlePageEnd := 0, findTitleEnd(xml)
	if scriptStart, ok := findScriptStart(xml); ok {
		for scanner := xmlscan.OpenElement(xml, strings.LastIndexByte(xml[:scriptStart], '<')); scanner.NextChild(1); {
			if scanner.Name != "Paragraph" || scanner.Start < titlePageEnd {
				continue
			}
			p := scriptParagraph{scanner.GetSpan(), text.Len(), unitOffset}
			writeStoredText(&text, &scanner)
			p.End, unitOffset = int32(scanner.End), unitOffset+textutil.CountCodeUnits(text.String()[p.byteOffset:])
			script.paragraphs = append(script.paragraphs, p)
		}
	}
	script.text = text.String()
	script.paragraphs = append(script.paragraphs, scriptParagraph{document.NewSpan(len(xml), len(xml)), text.Len(), unitOffset})
	return script
}

// writeStoredText consumes the paragraph at scanner, and writes its text, with concealed runs, and a line break.
func writeStoredText(text *strings.Builder, scanner *xmlscan.Scanner) {
	objects := ""
	for depth := scanner.GetDepth(); scanner.NextChild(depth); {
		switch scanner.Name {
		case "Text":
			text.WriteString(scanner.ReadText())
		case "DualDialogue", "OmittedScene":
			objects += embeddedObject
		}
	}
	text.WriteString(objects + "\n")
}

// getUnitCount returns the length of the text in script units.
func (s *scriptText) getUnitCount() int { return s.paragraphs[len(s.paragraphs)-1].unitOffset }

// findParagraph returns the index of the paragraph that contains byteOffset.
func (s *scriptText) findParagraph(byteOffset int) int {
	return sort.Search(len(s.paragraphs), func(i int) bool { return s.paragraphs[i].byteOffset > byteOffset }) - 1
}

// findParagraphAtXML returns the index of the first paragraph that starts at or after xmlOffset.
func (s *scriptText) findParagraphAtXML(xmlOffset int32) int {
	return sort.Search(len(s.paragraphs), func(i int) bool { return s.paragraphs[i].Start >= xmlOffset })
}

func (s *scriptText) toByteOffset(unitOffset int) int {
	p := s.paragraphs[sort.Search(len(s.paragraphs), func(i int) bool { return s.paragraphs[i].unitOffset > unitOffset })-1]
	for offset, r := range s.text[p.byteOffset:] {
		if p.unitOffset >= unitOffset {
			return p.byteOffset + offset
		}
		p.unitOffset += utf16.RuneLen(r)
	}
	return len(s.text)
}

func (s *scriptText) toUnitOffset(byteOffset int) int {
	p := s.paragraphs[s.findParagraph(byteOffset)]
	return p.unitOffset + textutil.CountCodeUnits(s.text[p.byteOffset:byteOffset])
}

// indexUniqueParagraphs maps the XML of each paragraph that is in isCandidate to its index, or to -1 if it occurs more than once.
func (s *scriptText) indexUniqueParagraphs(isCandidate map[string]bool) map[string]int {
	indexes := make(map[string]int, len(isCandidate))
	for i, p := range s.paragraphs {
		if xml := p.GetText(s.xml); isCandidate[xml] {
			if _, isRepeated := indexes[xml]; isRepeated {
				i = -1
			}
			indexes[xml] = i
		}
	}
	return indexes
}

// toStoredOffset converts an offset in the text of parsed to one that also counts its concealed runs.
func (s *Source) toStoredOffset(parsed parsedParagraph, textOffset int) (storedOffset int) {
	for scanner := xmlscan.OpenElement(s.text, int(parsed.Start)); textOffset > 0 && scanner.NextChild(1); {
		if scanner.Name != "Text" {
			continue
		}
		isHidden := isConcealed(&scanner)
		length := len(scanner.ReadText())
		if !isHidden {
			length = min(length, textOffset)
			textOffset -= length
		}
		storedOffset += length
	}
	return storedOffset
}
