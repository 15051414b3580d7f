package docx

import (
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// blockEditor collects the patches, in order, that change the rows of one existing block.
type blockEditor struct {
	*Source
	blockType document.Type
	patches   []document.Patch
	parser    contentParser
	runBuilder
}

// editorPool reuses the buffers of editors, because a sweep rewrites thousands of blocks.
var editorPool = sync.Pool{New: func() any { return new(blockEditor) }}

// rewriteBlock returns the XML of block with the lines of text as its rows. Only a heading with cast
// or props lists has more than one row.
func (s *Source) rewriteBlock(block document.Block, text string) (string, error) {
	lines := slices.AppendSeq(make([]string, 0, 4), strings.SplitSeq(text, "\n"))
	editor := editorPool.Get().(*blockEditor)
	defer editorPool.Put(editor)
	editor.Source, editor.blockType, editor.patches, editor.err = s, block.Type, editor.patches[:0], nil
	rows := s.findRows(block.Span)
	for i, r := range rows {
		laterRows := rows[i+1:]
		// A list row is deleted if there are more rows than lines, and it is not the next line's list.
		if i > 0 && len(laterRows) >= len(lines) && (len(lines) == 0 || !isSameList(s.getRowText(r), lines[0])) {
			editor.deleteRow(r, false)
			continue
		}
		editor.setRowText(r, lines[0])
		for lines = lines[1:]; len(lines) > len(laterRows) && (len(laterRows) == 0 || !isSameList(s.getRowText(laterRows[0]), lines[0])); lines = lines[1:] {
			editor.insertRowAfter(r, lines[0])
		}
	}
	return document.PatchSpan(s.xml, block.Span, editor.patches), editor.err
}

// isSameList reports whether two list rows have a common prefix, as two versions of one list do.
func isSameList(oldLine, newLine string) bool {
	prefix, _ := document.MeasureCommonAffixes(oldLine, newLine)
	return prefix > 0 || oldLine == newLine
}

func (e *blockEditor) replaceSpan(span document.Span, xml string) {
	e.patches = append(e.patches, document.Patch{Span: span, Text: xml})
}

func (e *blockEditor) insertAt(offset int32, xml string) {
	e.patches = append(e.patches, document.NewInsertion(int(offset), xml))
}

// insertRowAfter adds a list row with the text line after r: a paragraph, or a soft break and text
// if r ends inside a run.
func (e *blockEditor) insertRowAfter(r row, line string) {
	lineBreak := e.findSoftBreak(r.span.End)
	if lineBreak == nil {
		e.insertAt(r.span.End, string(e.appendParagraph(nil, e.findListTemplate(r.span.Start), line, document.Fields{})))
		return
	}
	startTags, endTags, original := "", "", lineBreak.copyRunProperties()
	if visible := e.pkg.removeConcealment(e.getParagraph(r).content.properties.styleID, original); visible != original {
		startTags, endTags = "</w:r><w:r>"+visible, "</w:r><w:r>"+original
	}
	e.insertAt(r.span.End, startTags+"<w:br/>"+e.buildRunContent(line)+endTags)
}

// deleteRow removes r from its block, with the soft break before it. If isLeading is true, no row of the block precedes
// it any more, and the break after it is removed instead.
func (e *blockEditor) deleteRow(r row, isLeading bool) {
	if e.getParagraph(r).rowRange.Len() == 1 {
		retained := e.checkResult(e.serializeRowDeletion(r.span, document.WriteOptions{}))
		if strings.HasPrefix(strings.TrimLeft(e.xml[r.span.End:], xmlscan.Whitespace), "</w:tc>") {
			retained += emptyParagraph
		}
		e.replaceSpan(r.span, retained)
		return
	}
	offset := r.span.Start
	if isLeading {
		offset = r.span.End
	}
	if lineBreak := e.findSoftBreak(offset); lineBreak != nil && lineBreak.lock == noFeature {
		e.replaceSpan(lineBreak.span, "")
	}
	e.setRowText(r, "")
}

// setRowText changes the text of r to line, rewriting only the segments that differ.
func (e *blockEditor) setRowText(r row, line string) {
	if line == e.getRowText(r) {
		return
	}
	p := e.getParagraph(r)
	content := e.getContent(p, &e.parser)
	segments := content.getRowSegments(r)
	oldTexts := listSegmentTexts(segments)

	hasLabel, keepsLabel := p.getLabel() != "" && r.span.Start == p.span.Start, true
	if hasLabel {
		line, keepsLabel = p.cutLabel(line, e.blockType)
	}
	var newTexts []string
	switch {
	case !keepsLabel:
		newTexts = diff.DistributeText(slices.Insert(oldTexts, 0, p.formatLabelPrefix(len(segments) > 0)), line)
		e.replaceSpan(p.properties, e.buildLabelConversion(p, newTexts[0]))
		newTexts = newTexts[1:]
	case len(segments) > 0:
		newTexts = diff.DistributeText(oldTexts, line)
	default:
		runProperties := ""
		if hasLabel {
			runProperties = e.getLabelProperties(p)
		}
		e.fillEmptyParagraph(p, e.buildRun(e.pkg.removeConcealment(content.properties.styleID, runProperties), line))
		return
	}

	moveInsertionsOutOfWrappers(segments, newTexts)
	if damaged := content.findDamagedFeature(int(r.segmentRange.Start), newTexts); damaged.kind != noFeature {
		e.err = cmp.Or(e.err, damaged.newDamageError("changing", e.getRowText(r)))
		return
	}
	for i, seg := range segments {
		if newTexts[i] != seg.text {
			e.setSegmentText(seg, newTexts[i])
		}
	}
}

// fillEmptyParagraph adds run to p, which has no segments.
func (e *blockEditor) fillEmptyParagraph(p *paragraph, run string) {
	if p.properties.Len() > 0 {
		e.insertAt(p.properties.End, run)
	} else {
		e.replaceSpan(p.span, "<w:p>"+run+"</w:p>"+e.checkResult(e.serializeRowDeletion(p.span, document.WriteOptions{})))
	}
}

// moveInsertionsOutOfWrappers changes newTexts, the new text of each of segments, so that text added
// at the edge of a hyperlink or field goes to the adjacent unwrapped segment.
func moveInsertionsOutOfWrappers(segments []segment, newTexts []string) {
	for i, seg := range segments {
		if !seg.isWrapped {
			continue
		}
		if added, found := strings.CutPrefix(newTexts[i], seg.text); found && i+1 < len(segments) && !segments[i+1].isWrapped {
			newTexts[i], newTexts[i+1] = seg.text, added+newTexts[i+1]
		} else if added, found := strings.CutSuffix(newTexts[i], seg.text); found && i > 0 && !segments[i-1].isWrapped {
			newTexts[i-1], newTexts[i] = newTexts[i-1]+added, seg.text
		}
	}
}

// findDamagedFeature returns a feature that would be damaged if the segments from index firstSegment
// on had newTexts: a lock on a changed segment, or a range that loses all its text.
func (c *paragraphContent) findDamagedFeature(firstSegment int, newTexts []string) feature {
	for i, text := range newTexts {
		if seg := &c.segments[firstSegment+i]; seg.lock != noFeature && text != seg.text {
			return feature{kind: seg.lock}
		}
	}
	firstRange := sort.Search(len(c.ranges), func(i int) bool { return c.ranges[i].start >= firstSegment })
	for _, attached := range c.ranges[firstRange:] {
		start, end := attached.start-firstSegment, attached.end-firstSegment
		if start >= len(newTexts) {
			break
		}
		hasText := func(text string) bool { return text != "" }
		if start < end && end <= len(newTexts) && attached.needsText() && !slices.ContainsFunc(newTexts[start:end], hasText) {
			return attached.feature
		}
	}
	return feature{}
}

// setSegmentText changes the text of seg to newText.
func (e *blockEditor) setSegmentText(seg segment, newText string) {
	switch xml := seg.span.GetText(e.xml); {
	// An emptied run is removed, unless it has other content or a tracked formatting change.
	case newText == "" && seg.runSpan.Len() > 0 && !strings.Contains(seg.runProperties.GetText(e.xml), "Change"):
		e.replaceSpan(seg.runSpan, "")
	// Only its own font has a symbol.
	case strings.HasPrefix(xml, "<w:sym") && strings.Contains(newText, seg.text):
		before, after, _ := strings.Cut(newText, seg.text)
		e.replaceSpan(seg.span, e.buildRunContent(before)+xml+e.buildRunContent(after))
	default:
		e.replaceSpan(seg.span, restoreEscapingStyle(e.buildRunContent(newText), xml, seg.text))
	}
}

// restoreEscapingStyle returns newXML with the optional syntax of oldXML, the element whose text was oldText: entity
// references for quotation marks, and an xml:space attribute that oldText did not need.
func restoreEscapingStyle(newXML, oldXML, oldText string) string {
	if strings.Contains(oldXML, "&") {
		newXML = textContentPattern().ReplaceAllStringFunc(newXML, func(content string) string {
			for _, pair := range [...][2]string{{`"`, "&quot;"}, {"'", "&apos;"}, {"'", "&#39;"}} {
				if strings.Contains(oldXML, pair[1]) {
					content = strings.ReplaceAll(content, pair[0], pair[1])
				}
			}
			return content
		})
	}
	if strings.HasPrefix(oldXML, spacePreservingTag) && strings.Trim(oldText, " ") == oldText {
		newXML = strings.Replace(newXML, "<w:t>", spacePreservingTag, 1)
	}
	return newXML
}

// textContentPattern matches the text between two tags.
var textContentPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`>[^<]+`) })
