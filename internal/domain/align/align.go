// Package align matches the episodes, scenes and lines of two versions of a script by content. Position only breaks
// ties, and typed scene numbers are ignored. The result is deterministic, and takes linear time up to a logarithm.
//
// [MatchTrees] works one level at a time. Episodes and scenes are paired by the lines that they share, and those out of
// order are moves. The lines between two paired headings, a segment, are then aligned in order. Headings without a
// match do not end a segment, so a split or a join leaves its lines in position. The remaining lines may be moves.
package align

import (
	"iter"
	"slices"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
)

// MatchTrees sets Match, IsMoved and Ambiguity in the nodes of oldTree and newTree.
func MatchTrees(oldTree, newTree Tree) {
	trees := sides{oldTree, newTree}
	twins := trees.findUniquePairs(1)
	for _, p := range twins {
		p.oldNode.twin, p.newNode.twin = p.newNode, p.oldNode
	}
	matchSections(trees, twins, document.EpisodeLevel)
	matchSections(trees, twins, document.SceneLevel)
	matchLines(trees)
	markContestedLines(trees)
	markInterchangeableLines(trees)
}

// sides is a list of nodes of the old tree, and one of the new tree.
type sides [2][]*Node

// pair is a possible match.
type pair struct {
	oldNode, newNode *Node
	score            int
}

// selectNodes returns the nodes of s that satisfy isSelected.
func (s sides) selectNodes(isSelected func(*Node) bool) (selected sides) {
	for side, nodes := range s {
		for _, node := range nodes {
			if isSelected(node) {
				selected[side] = append(selected[side], node)
			}
		}
	}
	return selected
}

func isUnmatched(n *Node) bool { return n.Match == nil }

// findUniquePairs returns, in old order, the first nodes of each run of runLength keys that occurs once on each side.
func (s sides) findUniquePairs(runLength int) (pairs []pair) {
	type occurrences struct{ counts, indexes [2]int32 }
	entries := make([]occurrences, 0, len(s[0]))
	entryIndexes := make(map[uint64]int32, len(s[0]))
	for side, nodes := range s {
		for i := 0; i+runLength <= len(nodes); i++ {
			var key uint64
			for _, node := range nodes[i : i+runLength] {
				key = combineKeys(key, node.key)
			}
			index, isKnown := entryIndexes[key]
			if !isKnown && side > 0 {
				continue
			} else if !isKnown {
				index, entries = int32(len(entries)), append(entries, occurrences{})
				entryIndexes[key] = index
			}
			entries[index].counts[side]++
			entries[index].indexes[side] = int32(i)
		}
	}
	pairs = make([]pair, 0, len(entries))
	for _, entry := range entries {
		if entry.counts == [2]int32{1, 1} {
			pairs = append(pairs, pair{oldNode: s[0][entry.indexes[0]], newNode: s[1][entry.indexes[1]]})
		}
	}
	return pairs
}

// splitSegments groups the nodes of level by the last matched heading above that level before them. A heading that
// moved takes only its own descendants from the old tree.
func (s sides) splitSegments(level document.Level) []sides {
	segments := []sides{{}}
	segmentIndexes, current := map[*Node]int{}, 0
	var visitOld func(node *Node)
	visitOld = func(node *Node) {
		if node.IsExcluded {
			return
		}
		if node.GetLevel() == level {
			segments[current][0] = append(segments[current][0], node)
			return
		}
		outer := current
		if node.Match != nil {
			current, segmentIndexes[node.Match], segments = len(segments), len(segments), append(segments, sides{})
		}
		for _, child := range node.Children {
			visitOld(child)
		}
		if node.IsMoved {
			current = outer
		}
	}
	for _, node := range s[0] {
		if node.Parent == nil {
			visitOld(node)
		}
	}
	current = 0
	for _, node := range s[1] {
		if node.GetLevel() == level && !node.IsExcluded {
			segments[current][1] = append(segments[current][1], node)
		} else if node.GetLevel() < level && node.Match != nil {
			current = segmentIndexes[node]
		}
	}
	return segments
}

// directions has the steps towards the start and the end of a tree.
var directions = [...]int{-1, 1}

// iterateNeighborLines yields the pairs of lines after oldNode and newNode if step is 1, or before them if it is -1, as
// far as the first heading. s is two whole trees.
func (s sides) iterateNeighborLines(oldNode, newNode *Node, step int) iter.Seq2[*Node, *Node] {
	isLineAt := func(tree []*Node, index int) bool {
		return index >= 0 && index < len(tree) && tree[index].GetLevel() == document.LineLevel
	}
	return func(yield func(*Node, *Node) bool) {
		for i, j := oldNode.Index+step, newNode.Index+step; isLineAt(s[0], i) && isLineAt(s[1], j) && yield(s[0][i], s[1][j]); {
			i, j = i+step, j+step
		}
	}
}

// selectInOrder returns the most pairs that have the same order on both sides. pairs is in old order.
func selectInOrder(pairs []pair) (selected []pair) {
	newIndexes := make([]int, len(pairs))
	for i, p := range pairs {
		newIndexes[i] = p.newNode.Index
	}
	isSelected, isOptional := diff.FindIncreasing(newIndexes)
	for i, p := range pairs {
		if isOptional[i] {
			p.oldNode.Ambiguity = max(p.oldNode.Ambiguity, AmbiguousPosition)
		}
		if isSelected[i] {
			selected = append(selected, p)
		}
	}
	return selected
}

// listMatches returns the matches that have both nodes in s, in old order.
func (s sides) listMatches() (matches []pair) {
	for _, node := range s[0] {
		if node.Match != nil && len(s[1]) > 0 && s[1][0].Index <= node.Match.Index && node.Match.Index <= s[1][len(s[1])-1].Index {
			matches = append(matches, pair{oldNode: node, newNode: node.Match})
		}
	}
	return matches
}

// splitAt returns the parts of s before, between and after separators, which are in order on both sides.
func (s sides) splitAt(separators []pair) (parts []sides) {
	for _, separator := range separators {
		oldIndex, newIndex := slices.Index(s[0], separator.oldNode), slices.Index(s[1], separator.newNode)
		if oldIndex > 0 && newIndex > 0 {
			parts = append(parts, sides{s[0][:oldIndex], s[1][:newIndex]})
		}
		s = sides{s[0][oldIndex+1:], s[1][newIndex+1:]}
	}
	return append(parts, s)
}

// matchBestFirst calls setMatch for each of candidates, by descending score, whose nodes are still unmatched.
func matchBestFirst(candidates []pair, setMatch func(oldNode, newNode *Node)) {
	slices.SortStableFunc(candidates, func(a, b pair) int { return b.score - a.score })
	for _, candidate := range candidates {
		if candidate.oldNode.Match == nil && candidate.newNode.Match == nil {
			setMatch(candidate.oldNode, candidate.newNode)
		}
	}
}

// maxScore is the score of two identical nodes, or of two identical parts of them.
const maxScore = 1000

// measureOverlap returns the Dice coefficient, scaled to maxScore, of two multisets that share commonCount items.
func measureOverlap(commonCount, oldCount, newCount int) int {
	return 2 * maxScore * commonCount / max(oldCount+newCount, 1)
}
