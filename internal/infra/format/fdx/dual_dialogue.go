package fdx

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
)

// dualDialogueMark ends the cue of the second of two simultaneous speeches in Fountain.
const dualDialogueMark = "^"

// getWrapperTags returns the tags with which block opens or closes a dual dialogue's wrapper paragraph.
func (s *Source) getWrapperTags(block document.Block) (startTags, endTags string) {
	if block.Type != document.Dialogue || !s.hasDualDialogue {
		return "", ""
	}
	if parsed := s.findParagraphs(block.Span); parsed[0].Start == block.Start && parsed[len(parsed)-1].End == block.End {
		return "", ""
	}
	xml, paragraphs := block.GetText(s.text), s.appendParagraphs(nil, block)
	startTags, _, _ = strings.Cut(xml, paragraphs[0].xml)
	_, endTags, _ = strings.CutLast(xml, paragraphs[len(paragraphs)-1].xml)
	return startTags, endTags
}

// addWrapperTags surrounds xml, the paragraphs of line, with the dual dialogue tags that
// line needs in its current position: its original ones, new ones, or none.
func (s *Source) addWrapperTags(line *document.Element, xml string) string {
	startTags, endTags := s.getWrapperTags(line.GetBlock())
	isFirst, isSecond := isSecondOfPair(line.GetSibling(1)), isSecondOfPair(line)
	if !isFirst && !isSecond && startTags == "" && endTags == "" {
		return xml
	}
	style, removedTags := s.getStyle(), ""
	if !isFirst {
		removedTags, startTags = startTags, ""
	} else if startTags == "" {
		startTags = "<Paragraph>" + style.runIndent + "<DualDialogue>" + style.paragraphIndent
	}
	if !isSecond {
		removedTags, endTags = removedTags+endTags, ""
	} else if endTags == "" {
		endTags = style.runIndent + "</DualDialogue>" + style.paragraphIndent + "</Paragraph>"
	}
	if retained := extractNestedContent(removedTags); retained != "" {
		xml = document.InsertText(xml, int32(strings.LastIndex(xml, "</Paragraph")), retained)
	}
	return startTags + xml + endTags
}

// isSecondOfPair reports whether line, which may be nil, is the second speech of a dual
// dialogue. A speech belongs to at most one pair.
func isSecondOfPair(line *document.Element) bool {
	return isSimultaneousWithPrevious(line) && !isSimultaneousWithPrevious(line.GetSibling(-1))
}

// isSimultaneousWithPrevious reports whether line, which may be nil, is spoken at the same time as the
// preceding speech: its notation has the mark, or the two were paired and are still adjacent.
func isSimultaneousWithPrevious(line *document.Element) bool {
	if line == nil || line.GetType() != document.Dialogue {
		return false
	}
	source, notation := line.GetSource().(*Source), line.GetMarkup().Notation
	if notation == "" && !source.hasDualDialogue {
		return false
	}
	previous := line.GetSibling(-1)
	if previous == nil || previous.GetType() != document.Dialogue {
		return false
	}
	if cue, _, hasCue := strings.Cut(notation, "\n"); hasCue {
		return strings.HasSuffix(strings.TrimSpace(cue), dualDialogueMark)
	}
	_, endTags := source.getWrapperTags(line.GetBlock())
	return endTags != "" && document.WereAdjacent(previous, line)
}
