package merge

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/document"
)

// side is the changes from the base to one draft.
type side struct {
	*compare.Comparison
	compare.Draft
	name  string
	other *side
	// runs has the inserted and moved nodes of the draft by the gap that they fill.
	runs map[gap][]*align.Node
	// isInsertedLine has the canonical fields of the inserted lines.
	isInsertedLine map[document.Fields]bool
	// isRestored is true for each base node whose deletion or move was withdrawn, and isUnedited for each whose edit was,
	// or is only an effect of a conversion.
	isRestored, isUnedited []bool
	// renames turn the draft's names into the merged ones.
	renames renameList
	// entryIndexes has the index of the entry for each node of the draft, or -1.
	entryIndexes []int
	properties   []document.Property
}

// gap is the position before the child at childIndex of the base node at parentIndex, which is -1 for the root.
type gap struct{ parentIndex, childIndex int }

// getGapAfter returns the gap that follows the base node node and its descendants.
func getGapAfter(node *align.Node) gap {
	return gap{getIndex(node.Parent), node.ChildIndex + 1}
}

func getIndex(parent *align.Node) int {
	if parent == nil {
		return -1
	}
	return parent.Index
}

// findEntryIndex returns the entry of node, a node of s.New, or else that of the nearest node before it.
func (s *side) findEntryIndex(node *align.Node) int {
	for _, index := range slices.Backward(s.entryIndexes[:node.Index+1]) {
		if index >= 0 {
			return index
		}
	}
	return 0
}

func (s *side) setComparison(comparison *compare.Comparison) {
	s.Comparison, s.entryIndexes = comparison, slices.Repeat([]int{-1}, len(comparison.New))
	s.isRestored, s.isUnedited = make([]bool, len(s.Old)), make([]bool, len(s.Old))
	for _, node := range comparison.Converted {
		s.isUnedited[node.Index] = true
	}
	s.collectRuns()
}

// getBase returns the node of s.Old that corresponds to node, a base node of either side.
func (s *side) getBase(node *align.Node) *align.Node { return s.Old[node.Index] }

func (s *side) hasDeleted(node *align.Node) bool {
	return s.getBase(node).Match == nil && !s.isRestored[node.Index]
}

func (s *side) hasMoved(node *align.Node) bool {
	return s.getBase(node).IsMoved && !s.isRestored[node.Index]
}

// hasRemoved reports whether node is no longer at its position in the base.
func (s *side) hasRemoved(node *align.Node) bool { return s.hasDeleted(node) || s.hasMoved(node) }

func (s *side) hasEdited(node *align.Node) bool { return s.getBase(node).IsEdited() }

// collectRuns puts each inserted or moved node in the gap after the last stable node before it. The lines of an
// inserted scene follow it in its run, whereas a moved scene stands for its own descendants.
func (s *side) collectRuns() {
	s.runs, s.isInsertedLine = map[gap][]*align.Node{}, map[document.Fields]bool{}
	runLevels := s.findRunLevels()
	// cursors has the gap that the next run of each level goes in.
	var cursors [document.LineLevel + 1]gap
	setDeeperCursors := func(level document.Level, position gap) {
		for level++; level <= document.LineLevel; level++ {
			cursors[level] = position
		}
	}
	setDeeperCursors(0, gap{-1, 0})
	for _, node := range s.New {
		if !node.IsStable() {
			position := cursors[runLevels[node.Index]]
			s.runs[position] = append(s.runs[position], node)
			setDeeperCursors(runLevels[node.Index], position)
		}
		if node.Match == nil {
			if node.GetLevel() == document.LineLevel {
				s.isInsertedLine[*node.Canonical] = true
			}
			continue
		}
		setDeeperCursors(node.GetLevel(), gap{node.Match.Index, 0})
		for ancestor := node.Match; ancestor != nil && !ancestor.IsMoved; ancestor = ancestor.Parent {
			cursors[ancestor.GetLevel()] = getGapAfter(ancestor)
		}
	}
}

// findRunLevels returns the level of the gap that each node of s.New would go in. That is its own level, except that
// an inserted heading with stable text after it goes among that text.
func (s *side) findRunLevels() []document.Level {
	levels := make([]document.Level, len(s.New))
	// precedesStable is true for a level if a stable node of it follows, before the next matched node above it.
	var precedesStable [document.LineLevel + 1]bool
	for _, node := range slices.Backward(s.New) {
		level := node.GetLevel()
		levels[node.Index] = level
		for deeper := level + 1; deeper <= document.LineLevel; deeper++ {
			if node.Match != nil {
				precedesStable[deeper] = false
			} else if precedesStable[deeper] {
				levels[node.Index] = deeper
			}
		}
		precedesStable[level] = precedesStable[level] || node.IsStable()
	}
	return levels
}
