package align

import "github.com/doctool/doctool/internal/domain/document"

// markContestedLines marks the old lines whose neighbors argue for another match. From each anchor it walks the lines of
// both trees in step, while they are identical and then over one similar pair. A pair on that walk that is not a match
// is a second plausible reading, as when a repeated line moved with its passage or was edited in position.
func markContestedLines(trees sides) {
	for _, anchor := range trees[0] {
		counterpart := anchor.getAnchorCounterpart()
		if counterpart == nil {
			continue
		}
		for _, step := range directions {
			for oldNode, newNode := range trees.iterateNeighborLines(anchor, counterpart, step) {
				isIdentical := oldNode.key == newNode.key
				if oldNode.Match != newNode && (isIdentical || newNode.Match == nil && mayBeEditOf(oldNode, newNode)) {
					oldNode.Ambiguity = AmbiguousIdentity
					if newNode.Match != nil {
						newNode.Match.Ambiguity = AmbiguousIdentity
					}
				}
				if !isIdentical || oldNode.getAnchorCounterpart() != nil {
					break
				}
			}
		}
	}
}

// getAnchorCounterpart returns the node of the other tree that the content of n identifies at any position, or nil.
func (n *Node) getAnchorCounterpart() *Node {
	if n.twin == nil && n.IsMoved {
		return n.Match
	}
	return n.twin
}

// mayBeEditOf reports whether newNode resembles oldNode, a line too short to be identified by its words.
func mayBeEditOf(oldNode, newNode *Node) bool {
	return isSameKind(oldNode, newNode) && len(oldNode.getWords()) < minDistinctiveWordCount && measureContainment(oldNode.getWords(), newNode.getWords()) >= minEditOverlap
}

// markInterchangeableLines marks each old line that may have moved alone or has another speaker, if the new tree has an
// identical line, besides its match, whose origin is in doubt too.
func markInterchangeableLines(trees sides) {
	isInDoubt := func(oldNode *Node) bool {
		return oldNode.IsMoved && !trees.hasMatchingNeighbor(oldNode) || oldNode.Ambiguity != Unambiguous || !isSameKind(oldNode, oldNode.Match)
	}
	candidateCounts := map[uint64]int{}
	for _, node := range trees[1] {
		if node.twin == nil && node.GetLevel() == document.LineLevel && (node.Match == nil && node.Parent.Match != nil || node.Match != nil && isInDoubt(node.Match)) {
			candidateCounts[node.key]++
		}
	}
	for _, node := range trees[0] {
		if node.Match == nil || node.twin != nil || node.GetLevel() != document.LineLevel || !isInDoubt(node) {
			continue
		}
		if count := candidateCounts[node.key]; count > 1 || count == 1 && node.Match.key != node.key {
			node.Ambiguity = AmbiguousIdentity
		}
	}
}

// hasMatchingNeighbor reports whether a line next to oldNode has its match next to oldNode's, on the same side.
func (s sides) hasMatchingNeighbor(oldNode *Node) bool {
	for _, step := range directions {
		for oldNeighbor, newNeighbor := range s.iterateNeighborLines(oldNode, oldNode.Match, step) {
			if oldNeighbor.Match == newNeighbor {
				return true
			}
			break
		}
	}
	return false
}
