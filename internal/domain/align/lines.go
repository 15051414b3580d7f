package align

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/parallel"
)

const (
	// minEditOverlap is the word overlap from which a line in position is an edit of another of the same type and
	// speaker. minStrictOverlap applies if the type, the speaker or the position differs.
	// minRewriteOverlap applies between lines that nothing else matches.
	minRewriteOverlap = maxScore / 5
	minEditOverlap    = maxScore * 2 / 5
	minStrictOverlap  = maxScore * 7 / 10
	// minDistinctiveWordCount is the length from which the words of a line identify it after a move and an edit.
	minDistinctiveWordCount = 4
	// maxMoveCandidates bounds the pairs that one search for lines both moved and edited compares.
	maxMoveCandidates = 16 * maxTableSize
	// maxRewriteCandidates is the number of pairs in a gap above which a few shared words are chance.
	maxRewriteCandidates = 24
	minSegmentsPerWorker = 64
)

// matchLines matches the lines of trees, whose scenes are matched.
func matchLines(trees sides) {
	segments := trees.splitSegments(document.LineLevel)
	_ = parallel.ForEach(segments, minSegmentsPerWorker, func(segment sides) error {
		matchSegment(segment) // segments share no line, and no scene without a match
		return nil
	})
	segments = slices.DeleteFunc(segments, func(s sides) bool {
		return !slices.ContainsFunc(s[0], isUnmatched) || !slices.ContainsFunc(s[1], isUnmatched)
	})
	lines := trees.selectNodes(isUnmatchedLine)
	matchMovedLines(trees, lines)
	for _, segment := range segments {
		matchMovedEdits(segment.selectNodes(isUnmatched))
	}
	matchMovedEdits(lines.selectNodes(isUnmatched))
	for _, segment := range segments {
		stable := slices.DeleteFunc(segment.listMatches(), func(p pair) bool { return p.oldNode.IsMoved })
		for _, gap := range segment.splitAt(stable) {
			matchRewrittenLines(gap.selectNodes(isUnmatched))
		}
	}
}

func isUnmatchedLine(n *Node) bool {
	return n.Match == nil && !n.IsExcluded && n.GetLevel() == document.LineLevel
}

// matchSegment matches the lines of segment in order. A scene without a match is a split or a join only if that
// matches at least half of its lines; otherwise they resemble their neighbors by chance, and are left out.
func matchSegment(segment sides) {
	segment.matchInOrder(scoreLines)
	// The clearly unrelated scenes go first, since they may have taken the repeated lines of a short one.
	for _, minSurplus := range []int{-2, 0} {
		surplusByScene := segment.measureSurpluses()
		if len(surplusByScene) == 0 {
			return
		}
		for _, line := range slices.Concat(segment[0], segment[1]) {
			line.Match, line.Ambiguity = nil, Unambiguous
		}
		segment = segment.selectNodes(func(line *Node) bool { return surplusByScene[line.Parent] >= minSurplus })
		segment.matchInOrder(scoreLines)
	}
	// A join and a split at the same line are one scene with a rewritten heading.
	var previous pair
	for _, lines := range segment.listMatches() {
		scenes := pair{oldNode: lines.oldNode.Parent, newNode: lines.newNode.Parent}
		if scenes.oldNode != previous.oldNode && scenes.newNode != previous.newNode && isUnmatchedSection(scenes.oldNode) && isUnmatchedSection(scenes.newNode) &&
			scenes.oldNode.IsDivider() == scenes.newNode.IsDivider() {
			scenes.oldNode.SetMatch(scenes.newNode)
		}
		previous = scenes
	}
}

// measureSurpluses returns, for each scene without a match, its matched lines in s less its unmatched ones.
func (s sides) measureSurpluses() map[*Node]int {
	surplusByScene := map[*Node]int{}
	for _, lines := range s {
		for _, line := range lines {
			if line.Parent.Match == nil && line.Match == nil {
				surplusByScene[line.Parent]--
			} else if line.Parent.Match == nil {
				surplusByScene[line.Parent]++
			}
		}
	}
	return surplusByScene
}

// scoreLines is the [scoreFunc] of lines in position. Among equal candidates it prefers one in the matching scene.
func scoreLines(oldNode, newNode *Node) (score int) {
	switch {
	case oldNode.key == newNode.key:
		score = maxScore
	case oldNode.twin != nil || newNode.twin != nil:
		return 0 // a line that both trees have exactly once was not edited
	case !isSameKind(oldNode, newNode):
		if score = measureWordOverlap(oldNode, newNode); score < minStrictOverlap {
			return 0
		}
		score = score * 2 / 5 // two such edits are less likely than a swap
	default:
		if score = measureContainment(oldNode.getWords(), newNode.getWords()); score < minEditOverlap {
			return 0
		}
		score = score * 9 / 10
	}
	if oldNode.Parent.Match == newNode.Parent {
		score++
	}
	return score
}

// measureWordOverlap returns [measureOverlap] for the words of two nodes.
func measureWordOverlap(a, b *Node) int {
	return measureOverlap(diff.CountCommonItems(a.getWords(), b.getWords()), len(a.getWords()), len(b.getWords()))
}

// measureContainment is [measureOverlap] for two sorted multisets of words, except that one that is mostly contained in
// the other, as when a sentence was added to a line, scores about half or more.
func measureContainment(a, b []uint32) int {
	commonCount, shorter := diff.CountCommonItems(a, b), min(len(a), len(b))
	score := measureOverlap(commonCount, len(a), len(b))
	if commonCount > 0 && 4*commonCount >= 3*shorter && 12*shorter >= max(len(a), len(b)) {
		return max(score, maxScore*commonCount/shorter*3/5)
	}
	return score
}

func isSameKind(a, b *Node) bool {
	return a.Canonical.Type == b.Canonical.Type && a.Canonical.Speaker == b.Canonical.Speaker
}

// matchMovedLines matches each of lines that is identical to only one other, and then the identical lines around it.
// A line that the script repeats does not count as moved out of a deleted scene or into an inserted one.
func matchMovedLines(trees, lines sides) {
	for _, moved := range lines.findUniquePairs(1) {
		if moved.oldNode.Match != nil || moved.newNode.Match != nil || moved.oldNode.twin == nil && (moved.oldNode.Parent.Match == nil || moved.newNode.Parent.Match == nil) {
			continue
		}
		moved.oldNode.setMovedMatch(moved.newNode)
		for _, step := range directions {
			for oldNode, newNode := range trees.iterateNeighborLines(moved.oldNode, moved.newNode, step) {
				if !isUnmatchedLine(oldNode) || !isUnmatchedLine(newNode) || oldNode.key != newNode.key {
					break
				}
				oldNode.setMovedMatch(newNode)
			}
		}
	}
}

// matchMovedEdits matches lines that were both moved and edited.
func matchMovedEdits(lines sides) {
	if len(lines[0])*len(lines[1]) > maxMoveCandidates {
		return
	}
	var candidates []pair
	for _, oldNode := range lines[0] {
		for _, newNode := range lines[1] {
			if oldNode.key == newNode.key || !isSameKind(oldNode, newNode) || len(oldNode.getWords()) < minDistinctiveWordCount {
				continue
			}
			if score := measureWordOverlap(oldNode, newNode); score >= minStrictOverlap {
				candidates = append(candidates, pair{oldNode, newNode, score})
			}
		}
	}
	matchBestFirst(candidates, (*Node).setMovedMatch)
}

// matchRewrittenLines matches the lines of gap by position if each was replaced by one of the same type and speaker, and
// otherwise those that share a few words or the only speech of a speaker. The evidence is weak, so they are ambiguous.
func matchRewrittenLines(gap sides) {
	isReplacement := func(oldNode, newNode *Node) bool {
		return isSameKind(oldNode, newNode) && oldNode.Parent.Match == newNode.Parent
	}
	if slices.EqualFunc(gap[0], gap[1], isReplacement) {
		for i, oldNode := range gap[0] {
			oldNode.SetMatch(gap[1][i])
			oldNode.Ambiguity = max(oldNode.Ambiguity, AmbiguousPosition)
		}
		return
	}
	if pairCount := len(gap[0]) * len(gap[1]); pairCount == 0 || pairCount > maxRewriteCandidates {
		return
	}
	oldCounts, newCounts := Tree(gap[0]).CountSpeeches(), Tree(gap[1]).CountSpeeches()
	gap.matchByTable(func(oldNode, newNode *Node) int {
		if !isReplacement(oldNode, newNode) {
			return 0
		}
		score, speaker := measureWordOverlap(oldNode, newNode), oldNode.Canonical.Speaker
		if score >= minRewriteOverlap || oldCounts[speaker] == 1 && newCounts[speaker] == 1 {
			return score + 1
		}
		return 0
	})
	for _, oldNode := range gap[0] {
		if oldNode.Match != nil {
			oldNode.Ambiguity = AmbiguousIdentity
		}
	}
}
