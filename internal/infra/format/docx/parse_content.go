package docx

import (
	"cmp"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// segment is a child of a run that displays something: text, a tab or a break.
type segment struct {
	span document.Span
	text string // "\n" for a break; no other segment contains a newline
	// runProperties is the w:rPr of the run.
	runProperties document.Span
	// runSpan is the whole run if the segment is its only content, and is otherwise empty.
	runSpan document.Span
	// isWrapped is true if the run is inside a field, or inside an element other than a tracked insertion.
	isWrapped   bool
	isPageBreak bool // a page or column break
	// lock is the feature that prevents changing the text, if any.
	lock featureKind
}

func listSegmentTexts(segments []segment) []string {
	texts := make([]string, len(segments))
	for i := range segments {
		texts[i] = segments[i].text
	}
	return texts
}

func joinSegmentTexts(segments []segment) string { return strings.Join(listSegmentTexts(segments), "") }

// featureRange is a feature that is attached to the segments with indexes in [start, end). end is
// -1 if the range does not end in the paragraph.
type featureRange struct {
	feature
	start, end int
}

// paragraphContent is the content of a paragraph, with tracked changes accepted.
type paragraphContent struct {
	properties properties
	segments   []segment
	ranges     []featureRange // ordered by start
	// isRestricted is true if a segment is locked, or a run has content that is not text, such as an image.
	isRestricted bool
	// hasConcealedText is true if hidden or struck text was omitted.
	hasConcealedText bool
}

// getRowSegments returns the segments of r, a row of this paragraph.
func (c *paragraphContent) getRowSegments(r row) []segment {
	return c.segments[r.segmentRange.Start:r.segmentRange.End]
}

// contentParser parses the children of paragraphs into a paragraphContent.
type contentParser struct {
	paragraphContent
	xml    string
	fields fieldState
	// pkg resolves concealment. If it is nil, hidden and struck text is parsed like any other.
	pkg *Package
	// hasInsertions is true once a w:ins or w:moveTo has been parsed.
	hasInsertions bool
	// The caches are nil in a parser for a single paragraph.
	paragraphCache, runCache *propertyCache
}

// resetContent empties the content, and keeps its memory for the next paragraph.
func (p *contentParser) resetContent() {
	p.segments, p.ranges, p.isRestricted, p.hasConcealedText = p.segments[:0], p.ranges[:0], false, false
}

// parseParagraph appends the content of the w:p at scanner, and returns the span of its w:pPr.
func (p *contentParser) parseParagraph(scanner *xmlscan.Scanner) (propertiesSpan document.Span) {
	p.properties = properties{}
	for depth := scanner.GetDepth(); scanner.NextChild(depth); {
		if scanner.Name != "w:pPr" {
			p.parseInlineElement(scanner, &segment{})
			continue
		}
		start := scanner.Start
		p.properties = p.paragraphCache.readProperties(scanner, p.xml)
		propertiesSpan = document.NewSpan(start, scanner.End)
	}
	return propertiesSpan
}

// parseInlineElement parses the run, range marker or wrapper of runs at scanner. Each of its
// segments inherits isWrapped and lock from inherited.
func (p *contentParser) parseInlineElement(scanner *xmlscan.Scanner, inherited *segment) {
	if scanner.Name == "w:r" {
		p.parseRun(scanner, inherited)
		return
	}
	tagFeature, wrapped := identifyFeature(scanner), segment{isWrapped: true, lock: inherited.lock}
	switch scanner.Name {
	case "w:permStart", "w:permEnd", "w:del", "w:moveFrom", "w:sdtEndPr", "w:rt", "mc:Fallback":
		return
	case "w:sdtPr":
		p.fields.enterControl(scanner)
		return
	case "w:commentRangeStart", "w:bookmarkStart":
		p.ranges = append(p.ranges, featureRange{tagFeature, len(p.segments), -1})
		return
	case "w:commentRangeEnd", "w:bookmarkEnd":
		p.closeRange(tagFeature)
		return
	case "w:ins", "w:moveTo":
		wrapped.isWrapped, p.hasInsertions = inherited.isWrapped, true
	case "w:fldSimple":
		if tagFeature.kind != hyperlink {
			wrapped.lock = tagFeature.kind
		}
	}
	rangeIndex, outerLock := len(p.ranges), p.fields.controlLock
	if tagFeature.kind != noFeature {
		p.ranges = append(p.ranges, featureRange{tagFeature, len(p.segments), -1})
	}
	for depth := scanner.GetDepth(); scanner.NextChild(depth); {
		p.parseInlineElement(scanner, &wrapped)
	}
	p.fields.controlLock = outerLock
	if tagFeature.kind != noFeature {
		p.ranges[rangeIndex].end = len(p.segments)
	}
}

// closeRange ends the open range that has the kind and id of endMarker.
func (p *contentParser) closeRange(endMarker feature) {
	const maxLookBehind = 64 // keeps parsing linear; real ranges are short
	for i := len(p.ranges) - 1; i >= max(0, len(p.ranges)-maxLookBehind); i-- {
		if open := &p.ranges[i]; open.end < 0 && open.kind == endMarker.kind && open.id == endMarker.id {
			open.end = len(p.segments)
			return
		}
	}
}

// parseRun appends the segments of the w:r at scanner.
func (p *contentParser) parseRun(scanner *xmlscan.Scanner, inherited *segment) {
	runStart, firstSegment, contentCount := scanner.Start, len(p.segments), 0
	var runProperties document.Span
	var run properties
	for depth := scanner.GetDepth(); scanner.NextChild(depth); {
		start := scanner.Start
		if scanner.Name == "w:rPr" {
			run = p.runCache.readProperties(scanner, p.xml)
			runProperties = document.NewSpan(start, scanner.End)
			continue
		}
		contentCount++
		text, isPageBreak := p.parseRunChild(scanner, inherited)
		p.isRestricted = p.isRestricted || text == "" && scanner.Name != "w:lastRenderedPageBreak"
		if scanner.Kind == xmlscan.StartTag {
			scanner.SkipElement()
		}
		if text == "" || p.fields.isOutsideScript() {
			continue
		}
		if text != "\n" && p.pkg != nil && p.pkg.resolveToggles(p.properties.styleID, run) != 0 {
			p.hasConcealedText = true
			continue
		}
		lock := cmp.Or(p.fields.getLock(), inherited.lock)
		p.isRestricted = p.isRestricted || lock != noFeature
		p.segments = append(p.segments, segment{
			span: document.NewSpan(start, scanner.End), text: text, runProperties: runProperties,
			isWrapped: inherited.isWrapped || p.fields.depth > 0, isPageBreak: isPageBreak, lock: lock,
		})
	}
	if contentCount == 1 && len(p.segments) == firstSegment+1 && p.segments[firstSegment].runSpan.Len() == 0 {
		p.segments[firstSegment].runSpan = document.NewSpan(runStart, scanner.End)
	}
}

// parseRunChild returns the text that the run's child at scanner displays, or "".
func (p *contentParser) parseRunChild(scanner *xmlscan.Scanner, inherited *segment) (text string, isPageBreak bool) {
	switch scanner.Name {
	case "w:t":
		return scanner.ReadSingleLine(), false
	case "w:tab", "w:ptab":
		return "\t", false
	case "w:sym":
		return decodeSymbol(scanner.GetAttribute("w:font"), scanner.GetAttribute("w:char")), false
	case "w:noBreakHyphen":
		return "\u2011", false
	case "w:br", "w:cr":
		breakType := scanner.GetAttribute("w:type")
		return "\n", breakType == "page" || breakType == "column"
	case "w:fldChar":
		p.fields.applyMarker(scanner.GetAttribute("w:fldCharType"))
	case "w:instrText":
		p.fields.applyInstruction(scanner.ReadContent())
	case "mc:AlternateContent":
		// Word writes an emoji as a symbol, with a text fallback for other programs.
		if content := scanner.ReadContent(); strings.Contains(content, ":symEx ") && !strings.Contains(content, "<w:drawing") {
			return strings.Join(strings.Fields(xmlscan.UnescapeText(content)), ""), false
		}
	case "w:ruby":
		p.parseInlineElement(scanner, inherited)
	}
	return "", false
}
