package align

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/diff"
)

// lineSet summarizes the lines under an episode or a scene.
type lineSet struct {
	count int
	// keys has the sorted keys of the lines without a twin.
	keys []uint64
}

func (s *lineSet) countTwins() int { return s.count - len(s.keys) }

// iterateLines yields the lines under n, an episode or a scene.
func (n *Node) iterateLines(yield func(*Node) bool) {
	scenes := n.Children
	if n.Parent != nil {
		scenes = []*Node{n}
	}
	for _, scene := range scenes {
		for _, line := range scene.Children {
			if !yield(line) {
				return
			}
		}
	}
}

func (n *Node) getLines() *lineSet {
	if n.lines == nil {
		n.lines = &lineSet{}
		for line := range n.iterateLines {
			if n.lines.count++; line.twin == nil {
				n.lines.keys = append(n.lines.keys, line.key)
			}
		}
		slices.Sort(n.lines.keys)
	}
	return n.lines
}

// countCommonLines returns the number of lines that the sections a and b share, and how many of those are twins.
func countCommonLines(a, b *Node) (commonCount, twinCount int) {
	if a.getLines().count > b.getLines().count {
		a, b = b, a
	}
	for line := range a.iterateLines {
		if line.twin != nil && (line.twin.Parent == b || line.twin.Parent.Parent == b) {
			twinCount++
		}
	}
	return twinCount + diff.CountCommonItems(a.lines.keys, b.lines.keys), twinCount
}
