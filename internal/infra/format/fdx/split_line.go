package fdx

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
)

// serializeSplitLine returns the paragraphs of a new line with fields, which was split from the block origin. Its text
// keeps the attributes of the runs that it had there.
func (s *Source) serializeSplitLine(fields document.Fields, origin document.Block) string {
	var oldTexts, startTags []string
	for _, p := range s.appendParagraphs(nil, origin) {
		for _, run := range p.getRuns() {
			oldTexts, startTags = append(oldTexts, run.getText(p.xml)), append(startTags, run.getStartTag(p.xml))
		}
	}
	paragraphs := s.appendEditedParagraphs(nil, 0, nil, fields)
	for i := range paragraphs {
		p := &paragraphs[i]
		var runsXML strings.Builder
		for j, part := range diff.LocateText(oldTexts, p.text) {
			if part != "" {
				runsXML.WriteString(startTags[j] + s.getStyle().escapeText(part) + "</Text>")
			}
		}
		if runs := p.getRuns(); len(runs) == 1 && runsXML.Len() > 0 && p.typeName != typeCharacter {
			p.xml = document.ReplaceSpan(p.xml, document.Span{Start: runs[0].start, End: runs[0].end}, runsXML.String())
		}
	}
	return s.joinParagraphs(paragraphs)
}
