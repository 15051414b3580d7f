package docx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
	"github.com/doctool/doctool/internal/infra/mem"
)

// bodyParser builds a body in one pass over the main part.
type bodyParser struct {
	body
	scanner   xmlscan.Scanner
	content   contentParser // holds the segments of the current paragraph
	plainData []byte
	counter   listCounter
	err       error
}

// parseBody parses xml as a version of the main part.
func (p *Package) parseBody(xml string) (*body, error) {
	const typicalRowBytes = 96
	capacity := estimateParagraphCount(xml) * 9 / 8
	parser := &bodyParser{
		xml: xml, rows: make([]row, 0, capacity), paragraphs: make([]paragraph, 0, capacity),
		pkg: p, scanner: xmlscan.New(xml), plainData: make([]byte, 0, min(capacity*typicalRowBytes, len(xml))),
		content: contentParser{xml: xml, pkg: p, paragraphCache: new(propertyCache), runCache: new(propertyCache)},
	}
	scanner := &parser.scanner
	if scanner.NextToken() && scanner.Name != "w:document" {
		return nil, diagnostic.New(diagnostic.BadFormat, "the file is not a Word document: its main part holds <%s>, not <w:document>", scanner.Name).
			WithHint(saveAsDocxHint)
	}
	parser.rootTag = scanner.GetSpan().GetText(xml)
	for scanner.NextChild(1) {
		if scanner.Name == "w:body" && !scanner.SelfClosing && parser.scriptSpan.End == 0 {
			parser.scriptSpan = parser.parseContainer()
		}
	}
	switch err := scanner.ScanToEnd(); {
	case err != nil:
		return nil, addPartName(p.mainPart, err)
	case parser.scriptSpan.End == 0:
		return nil, newCorruptFileError("%s has no body", p.mainPart.Name)
	}
	parser.plainText, parser.hasInsertions = mem.ViewAsString(parser.plainData), parser.content.hasInsertions
	parser.rowIndex = xmlscan.NewOffsetIndex(len(parser.rows), len(xml), func(i int) int32 { return parser.rows[i].span.Start })
	return &parser.body, parser.err
}

// estimateParagraphCount samples xml at even intervals, to size the slices without a second pass.
func estimateParagraphCount(xml string) (count int) {
	const sampleBytes, samplingRatio = 2 << 10, 8
	for offset := 0; offset < len(xml); offset += samplingRatio * sampleBytes {
		count += samplingRatio * strings.Count(xml[offset:min(offset+sampleBytes, len(xml))], "</w:p>")
	}
	return count
}

// parseContainer parses the paragraphs at any depth inside the element at the scanner. It returns
// the span of the element's content, without any final section properties.
func (p *bodyParser) parseContainer() document.Span {
	scanner := &p.scanner
	start, end, outerLock := scanner.End, 0, p.content.fields.controlLock
	// pending is a paragraph whose mark was deleted, so that it continues in the next.
	var pending paragraph
	for depth, isRestHidden := scanner.GetDepth(), false; scanner.NextChild(depth); {
		if isRestHidden {
			continue
		}
		switch scanner.Name {
		case "w:p":
			p.parseParagraph(&pending)
			end = 0
		case "mc:Choice":
			p.parseContainer()
			isRestHidden = true // only the first alternative is displayed
		case "w:trPr":
			isRestHidden = isRowDeleted(scanner)
		case "w:tbl", "w:tr", "w:tc", "w:sdt", "w:sdtContent", "w:customXml", "mc:AlternateContent":
			p.flushParagraph(&pending)
			end, p.hasContainers = 0, true
			p.parseContainer()
		case "w:sdtPr":
			p.content.fields.enterControl(scanner)
		case "w:sectPr":
			end = scanner.Start
		}
	}
	p.flushParagraph(&pending)
	p.content.fields.controlLock = outerLock
	return document.NewSpan(start, cmp.Or(end, scanner.Start))
}

// isRowDeleted consumes the w:trPr at scanner, and reports whether a tracked change deleted its row.
func isRowDeleted(scanner *xmlscan.Scanner) (isDeleted bool) {
	for depth := scanner.GetDepth(); scanner.NextChild(depth); {
		isDeleted = isDeleted || scanner.Name == "w:del"
	}
	return isDeleted
}

// parseParagraph adds the w:p at the scanner to pending, and flushes pending unless a tracked
// change deleted the paragraph mark.
func (p *bodyParser) parseParagraph(pending *paragraph) {
	if pending.isJoined = pending.span.Len() > 0; !pending.isJoined {
		pending.span, pending.initialFields = p.scanner.GetSpan(), p.content.fields
		p.content.resetContent()
	}
	pending.properties = p.content.parseParagraph(&p.scanner)
	pending.span.End, pending.endsSection = int32(p.scanner.End), p.content.properties.endsSection
	switch {
	case !p.content.properties.isMarkDeleted:
		p.flushParagraph(pending)
	case len(p.content.segments) == 0:
		*pending = paragraph{}
	}
}

// flushParagraph appends pending, unless it is the zero paragraph, and its rows. It then clears pending.
func (p *bodyParser) flushParagraph(pending *paragraph) {
	if pending.span.Len() == 0 {
		return
	}
	p.assignNumbering(pending)
	segments, firstRow := p.content.segments, len(p.rows)
	for start := 0; start <= len(segments); {
		end := findRowEnd(segments, start)
		hasLabel := start == 0 && pending.getLabel() != ""
		isOnlyRow := end == len(segments) && len(p.rows) == firstRow
		if hasLabel || isOnlyRow || slices.ContainsFunc(segments[start:end], func(s segment) bool { return !isBlank(s.text) }) {
			newRow := row{span: pending.span, segmentRange: document.NewSpan(start, end), paragraphIndex: int32(len(p.paragraphs))}
			if len(p.rows) > firstRow {
				lineBreak := segments[start-1].span
				p.rows[len(p.rows)-1].span.End, newRow.span.Start = lineBreak.Start, lineBreak.End
			}
			plainStart := len(p.plainData)
			if hasLabel {
				p.plainData = append(p.plainData, pending.formatLabelPrefix(end > 0)...)
			}
			for i := start; i < end; i++ {
				p.plainData = append(p.plainData, segments[i].text...)
			}
			newRow.plainSpan = document.NewSpan(plainStart, len(p.plainData))
			p.rows, p.plainData = append(p.rows, newRow), append(p.plainData, '\n')
		}
		start = end + 1
	}
	if pending.rowRange = document.NewSpan(firstRow, len(p.rows)); pending.rowRange.Len() > 1 {
		pending.content = &paragraphContent{properties: p.content.properties, segments: slices.Clone(segments), ranges: slices.Clone(p.content.ranges)}
	}
	pending.hasConcealedText, pending.hasInsertions = p.content.hasConcealedText, p.content.hasInsertions
	pending.hasRunProperties = slices.ContainsFunc(segments, func(s segment) bool { return s.runProperties.Len() > 0 })
	pending.mayRefuseEdit = p.content.isRestricted || len(p.content.ranges) > 0
	p.paragraphs = append(p.paragraphs, *pending)
	*pending = paragraph{}
}

// findRowEnd returns the index of the first break in segments at or after start, or len(segments).
func findRowEnd(segments []segment, start int) int {
	for start < len(segments) && segments[start].text != "\n" {
		start++
	}
	return start
}

func isBlank(text string) bool { return textutil.TrimInvisible(text) == "" }

// assignNumbering counts current if it is a list item, and gives it a label if the automatic number
// is the number of a heading. Any other automatic number is ignored, like a bullet.
func (p *bodyParser) assignNumbering(current *paragraph) {
	item, err := p.pkg.findListItem(&p.content.properties)
	if item.list == nil {
		p.err = cmp.Or(p.err, err)
		return
	}
	current.numbering = &paragraphNumbering{item: item, label: p.counter.formatNextLabel(item)}
	text := joinSegmentTexts(p.content.segments[:findRowEnd(p.content.segments, 0)])
	if isNumberedHeading(text) || !isNumberedHeading(current.formatLabelPrefix(text != "")+text) {
		current.numbering.label = ""
	}
	p.counter.countItem(item)
	p.hasLabels = p.hasLabels || current.numbering.label != ""
}
