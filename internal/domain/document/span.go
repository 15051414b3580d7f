package document

import (
	"cmp"
	"slices"
)

// Span is a half-open range of byte offsets in a text.
type Span struct {
	Start, End int32
}

// NewSpan returns the span [start, end).
func NewSpan(start, end int) Span { return Span{int32(start), int32(end)} }

// Len returns the length of s in bytes.
func (s Span) Len() int { return int(s.End - s.Start) }

// GetText returns the part of text that s covers.
func (s Span) GetText(text string) string { return text[s.Start:s.End] }

// Block is the position and type of an element in its source. The span covers a line with its markup, or a heading with
// its lists, but not the final line ending. Blocks never overlap.
type Block struct {
	Span
	Type Type
}

// Section is an episode or a scene in the outline of a source.
type Section struct {
	// Block is the heading, which is empty for a headingless section.
	Block
	// Body runs from the heading to the next section of the same or a higher level.
	Body Span
}

// BuildOutline returns the outline of a format that is a flat sequence of blocks. headings are its episode and scene
// headings in order, and script is the span of all its content. The outline starts with a headingless episode.
func BuildOutline(headings []Block, script Span) []Section {
	outline := make([]Section, 0, len(headings)+len(headings)/4+2)
	episodeIndex := -1
	startSection := func(heading Block) {
		if len(outline) > 0 {
			outline[len(outline)-1].Body.End = heading.Start
		}
		outline = append(outline, Section{heading, Span{heading.End, script.End}})
	}
	startEpisode := func(heading Block) {
		if episodeIndex >= 0 {
			outline[episodeIndex].Body.End = heading.Start
		}
		episodeIndex = len(outline)
		startSection(heading)
		outline = append(outline, Section{Block{Span{heading.End, heading.End}, Scene}, Span{heading.End, script.End}})
	}
	startEpisode(Block{Span{script.Start, script.Start}, Episode})
	for _, heading := range headings {
		if heading.Type == Episode {
			startEpisode(heading)
		} else {
			startSection(heading)
		}
	}
	return outline
}

// FindBlocks returns those of blocks, which are in order, that start within span.
func FindBlocks(blocks []Block, span Span) []Block {
	compareStart := func(block Block, offset int32) int { return cmp.Compare(block.Start, offset) }
	start, _ := slices.BinarySearchFunc(blocks, span.Start, compareStart)
	end, _ := slices.BinarySearchFunc(blocks, span.End, compareStart)
	return blocks[start:end]
}
