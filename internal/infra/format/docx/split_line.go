package docx

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
)

// copySplitFormatting returns xml, the new paragraphs of a line that was split from the block origin, with the run
// properties that each row of text had there.
func (s *Source) copySplitFormatting(xml, text string, origin document.Block) (string, error) {
	var segments []segment
	for _, r := range s.findRows(origin.Span) {
		segments = append(segments, s.getContent(s.getParagraph(r), new(contentParser)).getRowSegments(r)...)
	}
	oldTexts, rows := listSegmentTexts(segments), strings.Split(text, "\n")
	var serializer runSerializer
	for _, t := range appendTokens(nil, xml, document.NewSpan(0, len(xml))) {
		var parts []string
		if i := slices.IndexFunc(rows, func(row string) bool { return row != "" && strings.HasSuffix(t.text, row) }); i >= 0 {
			if parts = diff.LocateText(oldTexts, rows[i]); parts != nil {
				t.text, t.xml = strings.TrimSuffix(t.text, rows[i]), ""
			}
		}
		if t.text != "" || parts == nil {
			serializer.serializeToken(&t, t.properties)
		}
		for i, part := range parts {
			if t.text, t.properties = part, s.findDominantProperties(segments[i:i+1], 0, len(part)); part != "" {
				serializer.serializeToken(&t, t.properties)
			}
		}
	}
	return serializer.finishXML()
}
