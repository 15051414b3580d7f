package blockwriter

import (
	"sort"

	"github.com/doctool/doctool/internal/domain/document"
)

// layout answers adjacency queries about the original text of one source. It parses
// a section on first use, which happens only next to a change.
//
// Its unit is the segment: a block, or, with the zero Type, a run of trivia or one
// of the two empty edges of the script.
type layout struct {
	format             Format
	text               string
	outline            []document.Section
	startEdge, endEdge document.Block
	// segments caches getSegments by section index, and samples caches getSample by key.
	segments map[int][]document.Block
	samples  map[int]spacingSample
}

func newLayout(format Format) *layout {
	outline := format.GetOutline()
	start, end := outline[0].Start, outline[len(outline)-1].Body.End
	return &layout{
		format: format, text: format.GetText(), outline: outline,
		startEdge: document.Block{Start: start, End: start},
		endEdge:   document.Block{Start: end, End: end},
		segments:  map[int][]document.Block{},
		samples:   map[int]spacingSample{},
	}
}

func isTrivia(segment document.Block) bool { return segment.Type == 0 && segment.Len() > 0 }
func isEdge(segment document.Block) bool   { return segment.Type == 0 && segment.Len() == 0 }

// getSegments returns a section's heading and, for a scene, its lines and trivia.
func (l *layout) getSegments(sectionIndex int) []document.Block {
	if segments, isCached := l.segments[sectionIndex]; isCached {
		return segments
	}
	section := l.outline[sectionIndex]
	var lines []document.Block
	if section.Type == document.Scene && section.Body.Len() > 0 {
		const typicalLineCount = 24
		lines = l.format.AppendLines(make([]document.Block, 0, typicalLineCount), sectionIndex)
	}
	segments := make([]document.Block, 0, len(lines)+1)
	if section.Len() > 0 {
		segments = append(segments, section.Block)
	}
	gapStart := section.Body.Start
	appendTrivia := func(gapEnd int32) {
		if trivia := l.format.FindTrivia(document.Span{Start: gapStart, End: gapEnd}); trivia.Len() > 0 {
			segments = append(segments, document.Block{Span: trivia})
		}
	}
	for _, line := range lines {
		appendTrivia(line.Start)
		segments, gapStart = append(segments, line), line.End
	}
	if section.Type == document.Scene {
		appendTrivia(section.Body.End)
	}
	l.segments[sectionIndex] = segments
	return segments
}

// findSection returns the index of the last section that starts at or before offset.
func (l *layout) findSection(offset int32) int {
	return max(0, sort.Search(len(l.outline), func(i int) bool { return l.outline[i].Start > offset })-1)
}

// findNextSegment returns the first segment that starts at or after offset.
func (l *layout) findNextSegment(offset int32) document.Block {
	for i := l.findSection(offset - 1); i < len(l.outline); i++ {
		if section := l.outline[i]; section.Len() > 0 && section.Start >= offset {
			return section.Block
		}
		segments := l.getSegments(i)
		if j := sort.Search(len(segments), func(j int) bool { return segments[j].Start >= offset }); j < len(segments) {
			return segments[j]
		}
	}
	return l.endEdge
}

// findPreviousSegment returns the last segment that ends at or before offset.
func (l *layout) findPreviousSegment(offset int32) document.Block {
	for i := l.findSection(offset - 1); i >= 0; i-- {
		segments := l.getSegments(i)
		if j := sort.Search(len(segments), func(j int) bool { return segments[j].End > offset }); j > 0 {
			return segments[j-1]
		}
	}
	return l.startEdge
}

// isFirstBlock reports whether no other block precedes block.
func (l *layout) isFirstBlock(block document.Block) bool {
	previous := l.findPreviousSegment(block.Start)
	if isTrivia(previous) {
		previous = l.findPreviousSegment(previous.Start)
	}
	return isEdge(previous)
}

// findRetainedPageBreak returns the page break directly before line if that is the first of the lines that keep their
// position while their scene moves, as an act marker does. Otherwise it returns the zero block.
func (l *layout) findRetainedPageBreak(line *document.Element) document.Block {
	origin := line.GetOrigin()
	scene := origin.GetParent()
	if line.GetState().IsNew() || line.GetState().IsMoved() || scene == line.GetParent() || !scene.GetState().IsMoved() ||
		origin.GetIndex() > 0 && scene.GetOrigin().GetChildren()[origin.GetIndex()-1].GetParent() != scene {
		return document.Block{}
	}
	if previous := l.findPreviousSegment(line.GetBlock().Start); isTrivia(previous) && l.format.IsPageBreak(previous.GetText(l.text)) {
		return previous
	}
	return document.Block{}
}

// precedesRetainedPageBreak reports whether the trivia after element, a parsed line or heading, is a result of
// [layout.findRetainedPageBreak].
func (l *layout) precedesRetainedPageBreak(element *document.Element) bool {
	scene, nextIndex := element, 0
	if element.GetLevel() == document.LineLevel {
		scene, nextIndex = element.GetOrigin().GetParent(), element.GetOrigin().GetIndex()+1
	}
	if scene.GetLevel() != document.SceneLevel || !scene.GetState().IsMoved() {
		return false
	}
	lines := scene.GetOrigin().GetChildren()
	return nextIndex < len(lines) && l.findRetainedPageBreak(lines[nextIndex]).Len() > 0
}
