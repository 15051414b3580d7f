package merge

import (
	"cmp"
	"maps"
	"slices"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/document"
)

// findStructuralConflicts finds the conflicts other than two edits of one element, and withdraws the loser's changes.
// Afterwards at most one side has moved each node, and no side has changed a node that the other deleted.
func (m *merger) findStructuralConflicts() {
	m.mergeBoundaryChanges(m.ours)
	m.mergeBoundaryChanges(m.theirs)
	m.withdrawDuplicateRuns()
	sides := []*side{m.ours, m.theirs}
	for _, node := range m.base {
		for _, s := range sides {
			if !m.isResolved[node.Index] {
				m.checkNode(s, s.getBase(node))
			}
		}
	}
	for _, s := range sides {
		for _, position := range slices.SortedFunc(maps.Keys(s.runs), compareGaps) {
			m.checkRun(s, position)
		}
	}
}

func compareGaps(a, b gap) int {
	return cmp.Or(cmp.Compare(a.parentIndex, b.parentIndex), cmp.Compare(a.childIndex, b.childIndex))
}

// withdrawDuplicateRuns keeps one of two runs that insert and move the same nodes in the same gap.
func (m *merger) withdrawDuplicateRuns() {
	winner, loser := m.winner, m.winner.other
	isSameNode := func(a, b *align.Node) bool {
		if a.Match != nil && b.Match != nil {
			return a.Match.Index == b.Match.Index
		}
		return a.Match == b.Match && winner.renames.applyTo(a, a.Fields).IsEquivalent(loser.renames.applyTo(b, b.Fields))
	}
	for position, run := range winner.runs {
		if !slices.EqualFunc(run, loser.runs[position], isSameNode) {
			continue
		}
		loser.withdrawRun(position)
		for _, node := range run {
			if node.Match != nil {
				m.isResolved[node.Match.Index] = true
			}
		}
	}
}

// withdrawRun discards the insertions of the run at position, and returns its moved nodes to their base positions.
func (s *side) withdrawRun(position gap) {
	for _, node := range s.runs[position] {
		if node.Match != nil {
			s.isRestored[node.Match.Index] = true
		}
	}
	delete(s.runs, position)
}

// checkNode checks what s did to node, a node of s.Old, against the changes of the other side.
func (m *merger) checkNode(s *side, node *align.Node) {
	other, loser := s.other, m.winner.other
	switch {
	case s.hasMoved(node) && other.hasMoved(node):
		m.addNodeConflict(node, "both moved it")
		loser.isRestored[node.Index] = true
	case s.hasDeleted(node) && !node.IsBoundaryChange() && len(other.listChanges(node, s)) > 0:
		m.addConflict(node, s.name+" deleted what "+other.name+" changed", s, "", formatNodes(other.listChanges(node, s)...))
		m.resolveDeletion(s, node)
	case s.hasDeleted(node) && node.IsBoundaryChange() && !other.hasDeleted(node) && (other.hasEdited(node) || other.hasMoved(node) || m.isSeparatedBy(other, node)):
		m.addNodeConflict(node, s.name+" joined what "+other.name+" changed")
		loser.isRestored[node.Index] = true
	case other.dependsOnAmbiguity(node), other.hasDeleted(node) && s.mayHaveMoved(node) && !other.mayHaveMoved(node):
		m.addNodeConflict(node, ambiguityReason)
		loser.isRestored[node.Index], loser.isUnedited[node.Index] = true, true
	}
}

// listChanges returns the nodes that s edited, moved or inserted within the base node section. If deleter is not nil,
// it skips the descendants that deleter did not delete.
func (s *side) listChanges(section *align.Node, deleter *side) (changes []*align.Node) {
	if deleter != nil && !deleter.hasDeleted(section) {
		return nil
	}
	if s.hasEdited(section) || s.hasMoved(section) {
		changes = append(changes, s.getBase(section).Match)
	}
	if section.GetLevel() == document.LineLevel {
		return changes
	}
	changes = append(changes, s.runs[gap{section.Index, 0}]...)
	for i, child := range section.Children {
		changes = append(append(changes, s.listChanges(child, deleter)...), s.runs[gap{section.Index, i + 1}]...)
	}
	return changes
}

// resolveDeletion restores section, which deleter deleted, or withdraws the other side's changes within it.
func (m *merger) resolveDeletion(deleter *side, section *align.Node) {
	if !deleter.hasDeleted(section) {
		return
	}
	m.isResolved[section.Index] = true
	for _, child := range section.Children {
		m.resolveDeletion(deleter, child)
	}
	if loser := m.winner.other; loser == deleter || loser.hasMoved(section) {
		loser.isRestored[section.Index] = true
	}
	for i := 0; i <= len(section.Children) && m.winner == deleter; i++ {
		deleter.other.withdrawRun(gap{section.Index, i})
	}
}

// isSeparatedBy reports whether the base node section no longer follows the text that it followed, in the draft of s.
func (m *merger) isSeparatedBy(s *side, section *align.Node) bool {
	before := getGapAfter(section)
	if before.childIndex--; before.childIndex == 0 {
		return false
	}
	previous := m.listChildren(before.parentIndex)[before.childIndex-1]
	return len(s.runs[before]) > 0 || s.hasRemoved(previous) && !s.getBase(previous).IsBoundaryChange()
}

// countReplaced returns the number of consecutive base nodes from position that s removed. Its run at position may
// belong anywhere among them.
func (m *merger) countReplaced(s *side, position gap) (count int) {
	siblings := m.listChildren(position.parentIndex)[position.childIndex:]
	for count < len(siblings) && !s.getBase(siblings[count]).IsStable() {
		count++
	}
	return count
}

// checkRun checks that the run of s at position has one possible order relative to the other side's changes.
func (m *merger) checkRun(s *side, position gap) {
	siblings, run, other := m.listChildren(position.parentIndex), s.runs[position], s.other
	if len(run) == 0 {
		return
	}
	anchor := m.base[max(position.parentIndex, 0)]
	if position.childIndex > 0 {
		anchor = siblings[position.childIndex-1]
	}
	replacedCount := m.countReplaced(s, position)
	for offset := range max(replacedCount, 1) {
		otherPosition := gap{position.parentIndex, position.childIndex + offset}
		otherRun := other.runs[otherPosition]
		// An insertion before a replaced node precedes the replacement.
		if len(otherRun) == 0 || offset == 0 && (replacedCount == 0) != (m.countReplaced(other, position) == 0) {
			continue
		}
		m.addConflict(anchor, "both added text here", s, formatNodes(run...), formatNodes(otherRun...))
		if s != m.winner {
			s.withdrawRun(position)
			return
		}
		other.withdrawRun(otherPosition)
	}
	if len(s.runs[position]) > 0 && other.isGapAmbiguous(siblings, position.childIndex) {
		m.addConflict(anchor, ambiguityReason, s, formatNodes(run...), formatNodes(other.getBase(anchor).Match))
		if s != m.winner {
			s.withdrawRun(position)
		}
	}
}
