package align

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/document"
)

// maxTableSize bounds the number of pairs that one table scores, which keeps alignment linear.
const maxTableSize = 64 * 64

// scoreFunc returns the value of matching two nodes, or 0 if they must not be matched.
type scoreFunc func(oldNode, newNode *Node) int

// matchInOrder matches the unmatched nodes of s so that their order is kept and the sum of scores is highest. A large
// input is first divided at unique runs of keys or, if there are none, in the middle.
func (s sides) matchInOrder(getScore scoreFunc) {
	oldCount, newCount := len(s[0]), len(s[1])
	if oldCount == 0 || newCount == 0 {
		return
	}
	if oldCount == newCount && s[0][0].GetLevel() == document.LineLevel && s.matchUnshiftedLines(getScore) {
		return
	}
	if oldCount*newCount <= maxTableSize || min(oldCount, newCount) == 1 {
		s.matchByTable(getScore)
		return
	}
	for _, runLength := range []int{3, 1, 12} {
		if anchors := selectInOrder(s.findUniquePairs(runLength)); len(anchors) > 0 {
			for _, anchor := range anchors {
				anchor.oldNode.SetMatch(anchor.newNode)
			}
			for _, part := range s.splitAt(anchors) {
				part.matchInOrder(getScore)
			}
			return
		}
	}
	oldMiddle, newMiddle := oldCount/2, newCount/2
	if middle := min(oldMiddle, newMiddle); slices.EqualFunc(s[0][:middle], s[1][:middle], hasSameKey) {
		oldMiddle, newMiddle = middle, middle
	}
	sides{s[0][:oldMiddle], s[1][:newMiddle]}.matchInOrder(getScore)
	sides{s[0][oldMiddle:], s[1][newMiddle:]}.matchInOrder(getScore)
}

func hasSameKey(a, b *Node) bool { return a.key == b.key }

// matchUnshiftedLines is matchInOrder for two lists of equal length, if they are identical or have a unique line at the
// same index between identical neighbors. It reports false, and matches nothing, if they do not.
func (s sides) matchUnshiftedLines(getScore scoreFunc) bool {
	isIdentical, start := slices.EqualFunc(s[0], s[1], hasSameKey), 0
	for i, node := range s[0] {
		low, high := max(i-1, 0), min(i+2, len(s[0]))
		if isIdentical || node.twin == s[1][i] && slices.EqualFunc(s[0][low:high], s[1][low:high], hasSameKey) {
			sides{s[0][start:i], s[1][start:i]}.matchInOrder(getScore)
			node.SetMatch(s[1][i])
			start = i + 1
		}
	}
	if start > 0 {
		sides{s[0][start:], s[1][start:]}.matchInOrder(getScore)
	}
	return start > 0
}

// matchByTable is matchInOrder by dynamic programming. It traces the two outermost optimal paths, which enclose all
// others, and marks the nodes on which they disagree as ambiguous.
func (s sides) matchByTable(getScore scoreFunc) {
	oldNodes, newNodes, width := s[0], s[1], len(s[1])+1
	// totals[i*width+j] is the best sum for oldNodes[i:] and newNodes[j:].
	scores, totals := make([]int32, len(oldNodes)*width), make([]int32, (len(oldNodes)+1)*width)
	for i, oldNode := range slices.Backward(oldNodes) {
		for j, newNode := range slices.Backward(newNodes) {
			cell := i*width + j
			scores[cell] = int32(getScore(oldNode, newNode))
			totals[cell] = max(totals[cell+width], totals[cell+1], totals[cell+width+1]+scores[cell])
		}
	}
	// tracePath returns the match of each old node. It takes preferredStep, which skips a node, whenever that is optimal.
	tracePath := func(preferredStep, otherStep int) []*Node {
		matches := make([]*Node, len(oldNodes))
		for cell := 0; totals[cell] > 0; {
			switch {
			case totals[cell] == totals[cell+preferredStep]:
				cell += preferredStep
			case scores[cell] > 0 && totals[cell] == totals[cell+width+1]+scores[cell]:
				matches[cell/width] = newNodes[cell%width]
				cell += width + 1
			default:
				cell += otherStep
			}
		}
		return matches
	}
	matches, alternatives := tracePath(width, 1), tracePath(1, width)
	for i, node := range oldNodes {
		if matches[i] != nil {
			node.SetMatch(matches[i])
		}
	}
	for i, node := range oldNodes {
		switch alternative := alternatives[i]; {
		case alternative == node.Match:
		case alternative != nil && alternative.Match != nil:
			node.Ambiguity, alternative.Match.Ambiguity = AmbiguousIdentity, AmbiguousIdentity
		case alternative != nil && node.Match != nil:
			node.Ambiguity, alternative.Ambiguity = AmbiguousIdentity, AmbiguousIdentity
		default:
			node.Ambiguity = max(node.Ambiguity, AmbiguousPosition)
		}
	}
}
