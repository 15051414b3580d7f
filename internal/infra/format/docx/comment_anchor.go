package docx

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// anchorWriter places the markers of new comments in the main part.
type anchorWriter struct {
	*Source
	runBuilder
	patches []document.Patch
	// markersBySegment holds, for each segment whose run must be split, the markers at each offset in its text.
	markersBySegment map[segment]map[int]string
	// childSpans caches the spans of the children of paragraphs.
	childSpans map[*paragraph][]document.Span
}

// textPosition is an offset in the text of a segment of a paragraph.
type textPosition struct {
	paragraph *paragraph
	segment   segment
	offset    int
}

// addAnchor puts startMarker and endMarker around the first occurrence of quote in block, or around all
// of block if quote is empty. Where markup interrupts the quote, it is also the whole block.
func (w *anchorWriter) addAnchor(block document.Block, quote, startMarker, endMarker string) error {
	// positions has the start of each segment, with its offset in text.
	var positions []textPosition
	var text strings.Builder
	for _, r := range w.findRows(block.Span) {
		p := w.getParagraph(r)
		for _, seg := range w.getContent(p, new(contentParser)).getRowSegments(r) {
			positions = append(positions, textPosition{p, seg, text.Len()})
			text.WriteString(seg.text)
		}
		text.WriteByte(' ')
	}
	if len(positions) == 0 {
		return diagnostic.New(diagnostic.CannotRepresent, "a comment needs text to attach to, and the heading is only an automatic number")
	}
	start, end := 0, text.Len()
	if index := strings.Index(text.String(), strings.ReplaceAll(quote, "\n", " ")); quote != "" && index >= 0 {
		start, end = index, index+len(quote)
	}
	findPosition := func(offset, searchOffset int) textPosition {
		index, _ := slices.BinarySearchFunc(positions, searchOffset, func(p textPosition, offset int) int { return cmp.Compare(p.offset, offset) })
		position := positions[max(index-1, 0)]
		position.offset = min(max(offset-position.offset, 0), len(position.segment.text))
		return position
	}
	w.addMarker(findPosition(start, start+1), startMarker, false)
	w.addMarker(findPosition(end, end), endMarker, true)
	return nil
}

// addMarker puts marker at position. A marker is never put inside a wrapper such as a tracked insertion,
// whose removal would remove it: the range is extended to the wrapper's edge instead.
func (w *anchorWriter) addMarker(position textPosition, marker string, isEnd bool) {
	seg, childSpan := position.segment, w.findParagraphChild(position.paragraph, position.segment)
	isInRun := strings.HasPrefix(w.xml[childSpan.Start:], "<w:r>") || strings.HasPrefix(w.xml[childSpan.Start:], "<w:r ")
	switch isWholeRun := seg.runSpan.Len() > 0; {
	case isEnd && (!isInRun || seg.isWrapped || isWholeRun && position.offset == len(seg.text)):
		w.patches = append(w.patches, document.NewInsertion(int(childSpan.End), marker))
	case !isEnd && (!isInRun || seg.isWrapped || isWholeRun && position.offset == 0):
		w.patches = append(w.patches, document.NewInsertion(int(childSpan.Start), marker))
	case w.markersBySegment[seg] == nil:
		w.markersBySegment[seg] = map[int]string{position.offset: marker}
	default:
		w.markersBySegment[seg][position.offset] += marker
	}
}

// findParagraphChild returns the span of the child of p that contains seg.
func (w *anchorWriter) findParagraphChild(p *paragraph, seg segment) document.Span {
	children := w.childSpans[p]
	if children == nil {
		for scanner := xmlscan.NewFragment(w.xml, p.span); scanner.NextChild(0); {
			for scanner.NextChild(1) {
				children = append(children, scanner.ConsumeElement())
			}
		}
		w.childSpans[p] = children
	}
	return children[sort.Search(len(children), func(i int) bool { return children[i].End >= seg.span.End })]
}

// splitRunsAtMarkers adds the patches that insert the markers in w.markersBySegment.
func (w *anchorWriter) splitRunsAtMarkers() {
	for seg, markers := range w.markersBySegment {
		// Only a w:t is divided. Any other segment is one character, and is copied.
		buildContent := func(text string) string {
			if text == seg.text {
				return seg.span.GetText(w.xml)
			}
			return w.buildRunContent(text)
		}
		var xml strings.Builder
		start := 0
		for _, offset := range slices.Sorted(maps.Keys(markers)) {
			xml.WriteString(buildContent(seg.text[start:offset]) + "</w:r>" + markers[offset] + "<w:r>" + removeRevisionMarks(seg.runProperties.GetText(w.xml)))
			start = offset
		}
		w.patches = append(w.patches, document.Patch{Span: seg.span, Text: xml.String() + buildContent(seg.text[start:])})
	}
}
