package docx

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// listRowType is the template type of the cast or props list under a heading, which has no document.Type.
const listRowType document.Type = 0

// paragraphTemplate is the formatting of a new paragraph: its w:pPr, and the w:rPr of its speaker or
// marker, of the separator that follows, and of its text.
type paragraphTemplate struct {
	paragraph, speaker, separator, text string
}

// appendParagraph appends a paragraph with the formatting t that displays line, the serialized form of fields.
func (b *runBuilder) appendParagraph(xml []byte, t paragraphTemplate, line string, fields document.Fields) []byte {
	speakerEnd, textStart := 0, 0
	if t.speaker != t.text || t.separator != t.text {
		speakerEnd, textStart = findLineParts(line, fields)
	}
	// Adjacent parts with equal formatting share a run.
	if t.separator == t.text {
		textStart = speakerEnd
	} else if t.speaker == t.separator {
		speakerEnd = textStart
	}
	xml = b.appendRun(append(append(xml, "<w:p>"...), t.paragraph...), t.speaker, line[:speakerEnd])
	xml = b.appendRun(xml, t.separator, line[speakerEnd:textStart])
	return append(b.appendRun(xml, t.text, line[textStart:]), "</w:p>"...)
}

// findLineParts returns the offsets in line, the serialized form of fields, at which the speaker
// ends and the text starts.
func findLineParts(line string, fields document.Fields) (speakerEnd, textStart int) {
	if fields.Type.GetLevel() != document.LineLevel {
		return 0, 0
	}
	textStart = max(0, strings.LastIndex(line, fields.Text))
	if start := strings.Index(line[:textStart], fields.Speaker); start >= 0 && fields.Speaker != "" {
		return start + len(fields.Speaker), textStart
	}
	return textStart, textStart
}

type templateKey struct {
	blockType  document.Type
	nearOffset int32
}

type templateResult struct {
	template paragraphTemplate
	err      error
}

// getTemplate returns the formatting for a new paragraph of blockType near nearOffset. The result is
// cached, because a passage or an export inserts many blocks at one offset.
func (s *Source) getTemplate(blockType document.Type, nearOffset int32) (paragraphTemplate, error) {
	result := s.templates.GetOrCompute(templateKey{blockType, nearOffset}, func(templateKey) (result templateResult) {
		if blockType == listRowType {
			result.template = s.findListTemplate(nearOffset)
		} else {
			result.template, result.err = s.findBlockTemplate(blockType, nearOffset)
		}
		return result
	})
	return result.template, result.err
}

// findBlockTemplate returns the formatting of the nearest block of blockType. If there is none, a
// heading gets Word's heading style for its level, and a line the formatting of ordinary text.
func (s *Source) findBlockTemplate(blockType document.Type, nearOffset int32) (paragraphTemplate, error) {
	level := blockType.GetLevel()
	if block, found := s.findNearestBlock(nearOffset, level, func(block document.Block) bool { return block.Type == blockType }); found {
		return s.buildTemplate(s.findRow(block.Start), s.ParseFields(block)), nil
	}
	if level == document.LineLevel {
		return s.findPlainTemplate(nearOffset), nil
	}
	styles, err := s.pkg.getStyles()
	styleID := styles.findStyleID("heading " + strconv.Itoa(int(level)))
	if styleID == "" {
		return s.findPlainTemplate(nearOffset), err
	}
	paragraphProperties := "<w:pPr>" + buildStyleReference("w:pStyle", styleID) + "</w:pPr>"
	if s.pkg.resolveNumbering(numberingReference{}, styleID).listID != "" {
		paragraphProperties = disableNumbering(paragraphProperties)
	}
	return paragraphTemplate{paragraph: paragraphProperties}, nil
}

// findListTemplate returns the formatting of the nearest list row under a scene heading.
func (s *Source) findListTemplate(nearOffset int32) paragraphTemplate {
	hasListRow := func(block document.Block) bool { return s.findRow(block.Start).span.End < block.End }
	if block, found := s.findNearestBlock(nearOffset, document.SceneLevel, hasListRow); found {
		return s.buildTemplate(s.findRow(block.End-1), document.Fields{})
	}
	return s.findPlainTemplate(nearOffset)
}

// findPlainTemplate returns the formatting of the text of the nearest action or dialogue line.
func (s *Source) findPlainTemplate(nearOffset int32) paragraphTemplate {
	isPlain := func(block document.Block) bool { return block.Type.IsDialogueOrAction() }
	block, found := s.findNearestBlock(nearOffset, document.LineLevel, isPlain)
	if !found {
		return paragraphTemplate{}
	}
	template := s.buildTemplate(s.findRow(block.Start), s.ParseFields(block))
	template.speaker, template.separator = template.text, template.text
	return template
}

// findNearestBlock returns the block of the given level that is closest to nearOffset and satisfies isCandidate.
func (s *Source) findNearestBlock(nearOffset int32, level document.Level, isCandidate func(document.Block) bool) (nearest document.Block, found bool) {
	maxSectionDistance := 512
	if level == document.LineLevel {
		maxSectionDistance = 8 // each section's lines must be parsed
	}
	measureDistance := func(block document.Block) int32 { return max(block.Start-nearOffset+1, nearOffset-block.End) }
	center := max(0, sort.Search(len(s.outline), func(i int) bool { return s.outline[i].Start >= nearOffset })-1)
	var candidates []document.Block
	for distance := 0; distance <= maxSectionDistance; distance++ {
		candidates = s.appendSectionBlocks(candidates[:0], center-distance, level, nearOffset)
		if distance > 0 {
			candidates = s.appendSectionBlocks(candidates, center+distance, level, nearOffset)
		}
		candidates = slices.DeleteFunc(candidates, func(block document.Block) bool {
			return block.Len() == 0 || block.Type.GetLevel() != level || !isCandidate(block)
		})
		if len(candidates) > 0 {
			return slices.MinFunc(candidates, func(a, b document.Block) int { return cmp.Compare(measureDistance(a), measureDistance(b)) }), true
		}
	}
	return nearest, false
}

// appendSectionBlocks appends the heading of the section at outline index sectionIndex or, for the
// line level, the lines of that section that are closest to nearOffset.
func (s *Source) appendSectionBlocks(blocks []document.Block, sectionIndex int, level document.Level, nearOffset int32) []document.Block {
	const maxLineDistance = 64
	switch {
	case sectionIndex < 0 || sectionIndex >= len(s.outline):
		return blocks
	case level != document.LineLevel || s.outline[sectionIndex].Type != document.Scene:
		return append(blocks, s.outline[sectionIndex].Block)
	}
	lines := s.sceneLines.GetOrCompute(sectionIndex, func(int) []document.Block { return s.AppendLines(nil, sectionIndex) })
	i := sort.Search(len(lines), func(i int) bool { return lines[i].Start >= nearOffset })
	return append(blocks, lines[max(0, i-maxLineDistance):min(len(lines), i+maxLineDistance)]...)
}

// buildTemplate returns the formatting of r, a row whose parsed form is fields.
func (s *Source) buildTemplate(r row, fields document.Fields) paragraphTemplate {
	p := s.getParagraph(r)
	content := s.getContent(p, new(contentParser))
	segments, styleID := content.getRowSegments(r), content.properties.styleID
	template := paragraphTemplate{paragraph: s.copyParagraphProperties(p, fields.Type)}
	// A hidden paragraph mark would join the new paragraph to the next.
	mark := findMarkProperties(template.paragraph)
	if mark.Len() > 0 {
		template.paragraph = document.ReplaceSpan(template.paragraph, mark, s.pkg.removeConcealment(styleID, mark.GetText(template.paragraph)))
	}
	if len(segments) == 0 && p.getLabel() != "" {
		template.text = s.pkg.removeConcealment(styleID, s.getLabelProperties(p))
		return template
	}
	line := joinSegmentTexts(segments)
	speakerEnd, textStart := findLineParts(line, fields)
	template.speaker = s.findDominantProperties(segments, 0, cmp.Or(speakerEnd, len(line)))
	template.separator = s.findDominantProperties(segments, min(speakerEnd, textStart-1), cmp.Or(textStart, len(line)))
	template.text = s.findDominantProperties(segments, textStart, len(line))
	return template
}

// findDominantProperties returns the w:rPr of the segment that covers most of the bytes [start, end)
// of the text of segments, so that a highlighted word or a hyperlink is not copied.
func (b *body) findDominantProperties(segments []segment, start, end int) (runProperties string) {
	maxOverlap, offset := 0, 0
	for _, seg := range segments {
		if overlap := min(end, offset+len(seg.text)) - max(start, offset); overlap > 0 && (maxOverlap == 0 || overlap > maxOverlap && !seg.isWrapped) {
			runProperties, maxOverlap = seg.runProperties.GetText(b.xml), overlap
			if seg.isWrapped {
				runProperties, maxOverlap = xmlscan.RemoveElements(runProperties, "w:rStyle"), 1
			}
		}
		offset += len(seg.text)
	}
	// White text is invisible without its background, and the automatic color suits any background.
	return xmlscan.RemoveElementsFunc(removeRevisionMarks(runProperties), func(tag *xmlscan.Scanner) bool {
		return tag.Name == "w:color" && strings.EqualFold(tag.GetAttribute("w:val"), "FFFFFF")
	})
}

// copyParagraphProperties returns the w:pPr of p, without what a new paragraph of blockType must not repeat.
func (b *body) copyParagraphProperties(p *paragraph, blockType document.Type) string {
	copied := xmlscan.RemoveElements(removeRevisionMarks(p.properties.GetText(b.xml)), "w:sectPr", "w:framePr")
	isHeading := blockType == document.Episode || blockType == document.Scene
	if !isHeading {
		copied = xmlscan.RemoveElements(copied, "w:pageBreakBefore")
	}
	if p.getLabel() != "" || p.numbering != nil && isHeading {
		return disableNumbering(copied)
	}
	return copied
}
