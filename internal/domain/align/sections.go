package align

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/document"
)

// The scores from which two sections match wherever they are, and from which they match if nothing else does. An
// identical heading alone has the second.
const (
	strongSectionScore = maxScore
	weakSectionScore   = maxScore / 2
)

// matchSections matches the episodes or scenes of trees, and marks those that moved. twins is the pairs of nodes
// with a unique key.
func matchSections(trees sides, twins []pair, level document.Level) {
	trees = trees.selectNodes(func(n *Node) bool { return n.GetLevel() <= level })
	matchAnchoredSections(twins, level, strongSectionScore)
	matchByContent(trees, level, strongSectionScore)
	segments := trees.splitSegments(level)
	for _, segment := range segments {
		for _, gap := range segment.splitAt(selectInOrder(segment.listMatches())) {
			preferUnmovedMatch(gap)
			gap.selectNodes(isUnmatchedSection).matchInOrder(func(oldNode, newNode *Node) int { return scoreSections(oldNode, newNode, weakSectionScore) })
		}
	}
	matchByContent(trees, level, weakSectionScore)
	for _, segment := range segments {
		preferFirstParts(segment[0])
		preferFirstParts(segment[1])
		releaseShiftedHeadings(segment[0])
		releaseShiftedHeadings(segment[1])
	}
	for _, segment := range segments {
		for _, node := range segment[0] {
			if node.Match != nil {
				node.IsMoved, node.Match.IsMoved = true, true
			}
		}
		for _, stable := range selectInOrder(segment.listMatches()) {
			stable.oldNode.IsMoved, stable.newNode.IsMoved = false, false
		}
	}
}

// preferUnmovedMatch corrects the match of a section that a few moved lines paired with a distant one, if the only
// section opposite it in gap is more similar.
func preferUnmovedMatch(gap sides) {
	if len(gap[0]) != 1 || len(gap[1]) != 1 {
		return
	}
	matched, opposite := gap[0][0], gap[1][0]
	if matched.Match == nil {
		matched, opposite = opposite, matched
	}
	if distant := matched.Match; distant != nil && matched.Parent != nil && !matched.isOpening() && isUnmatchedSection(opposite) &&
		scoreSections(opposite, matched, 0) > scoreSections(distant, matched, 0) {
		distant.Match = nil
		matched.SetMatch(opposite)
	}
}

// isUnmatchedSection excludes an opening, which is matched together with its episode.
func isUnmatchedSection(n *Node) bool { return n.Match == nil && !n.isOpening() }

// matchByContent matches the unmatched sections of level that score minScore, at any position. It considers only those
// that share a heading, a line or a run of them that no other unmatched section has.
func matchByContent(trees sides, level document.Level, minScore int) {
	for _, runLength := range []int{1, 3} {
		var nodes sides
		for side, sections := range trees.selectNodes(func(n *Node) bool { return n.GetLevel() == level && isUnmatchedSection(n) }) {
			for _, section := range sections {
				nodes[side] = slices.AppendSeq(nodes[side], section.IterateSubtree)
			}
		}
		// A run that ends in the next section says nothing about two identical ones.
		leavesSection := func(tree []*Node, start *Node) bool {
			index, _ := slices.BinarySearchFunc(tree, start.Index, func(n *Node, index int) int { return n.Index - index })
			return tree[index+runLength-1].GetAncestor(level) != start.GetAncestor(level)
		}
		anchors := slices.DeleteFunc(nodes.findUniquePairs(runLength), func(p pair) bool { return leavesSection(nodes[0], p.oldNode) || leavesSection(nodes[1], p.newNode) })
		matchAnchoredSections(anchors, level, minScore)
	}
}

// matchAnchoredSections matches the unmatched sections of level that contain the two nodes of one of anchors, best first.
func matchAnchoredSections(anchors []pair, level document.Level, minScore int) {
	var candidates []pair
	var previous pair
	isSeen := map[pair]bool{}
	for _, anchor := range anchors {
		sections := pair{oldNode: anchor.oldNode.GetAncestor(level), newNode: anchor.newNode.GetAncestor(level)}
		if sections == previous || sections.oldNode == nil || !isUnmatchedSection(sections.oldNode) || !isUnmatchedSection(sections.newNode) || isSeen[sections] {
			continue
		}
		isSeen[sections], previous = true, sections
		if score := scoreSections(sections.oldNode, sections.newNode, minScore); score > 0 && mayHaveMoved(sections.oldNode, sections.newNode) {
			candidates = append(candidates, pair{sections.oldNode, sections.newNode, score})
		}
	}
	matchBestFirst(candidates, (*Node).SetMatch)
}

// scoreSections returns the similarity of two episodes or scenes, or 0 if it is below minScore. The same heading before
// the same opening lines outweighs all other lines, so the first part of a split or joined section keeps its identity.
func scoreSections(oldNode, newNode *Node, minScore int) int {
	if oldNode.IsDivider() != newNode.IsDivider() {
		return 0
	}
	oldCount, newCount, openingScore := oldNode.getLines().count, newNode.getLines().count, scoreOpenings(oldNode, newNode)
	commonCount, twinCount := countCommonLines(oldNode, newNode)
	score := measureOverlap(commonCount, oldCount, newCount)
	if openingScore > 0 { // the shorter one may be the first part of the other
		score = max(score, maxScore*commonCount/max(min(oldCount, newCount), 2))
	}
	if isEpisode := oldNode.Parent == nil; !isEpisode && oldNode.key == newNode.key || isEpisode && oldNode.Fields.Number == newNode.Fields.Number {
		if !isEpisode && twinCount == 0 && openingScore < maxScore/2 && (oldNode.continuesPreviousScene() || newNode.continuesPreviousScene()) {
			return 0 // the heading recurs, and the text under it was joined or split off
		}
		score += maxScore/2 + openingScore
	} else if twinCount == 0 && oldNode.lines.countTwins()+newNode.lines.countTwins() > 0 {
		return 0 // they share only repeated lines, and their unique ones are elsewhere
	} else {
		score += measureWordOverlap(oldNode, newNode)/3 + openingScore/2
	}
	if score < minScore {
		return 0
	}
	return score
}

// scoreOpenings returns up to maxScore for the evidence that two sections start with the same lines. One line is enough
// if the script does not repeat it.
func scoreOpenings(oldNode, newNode *Node) (score int) {
	oldLines, newLines := oldNode.findFirstLines(), newNode.findFirstLines()
	for i := 0; i < min(len(oldLines), len(newLines)) && score < maxScore && oldLines[i].key == newLines[i].key; i++ {
		if score += maxScore / 3; oldLines[i].twin != nil {
			return maxScore
		}
	}
	return min(score, maxScore)
}

// findFirstLines returns the lines of the first scene at or under n that has any.
func (n *Node) findFirstLines() []*Node {
	if n.Parent != nil {
		return n.Children
	}
	for _, scene := range n.Children {
		if len(scene.Children) > 0 {
			return scene.Children
		}
	}
	return nil
}

// mayHaveMoved reports whether two sections have more in common than chance explains: a good part of their lines that
// are unique in the script, most of all their lines, or a unique heading while no unique line of either is elsewhere.
func mayHaveMoved(oldNode, newNode *Node) bool {
	oldLines, newLines := oldNode.getLines(), newNode.getLines()
	commonCount, twinCount := countCommonLines(oldNode, newNode)
	overlap := measureOverlap(commonCount, oldLines.count, newLines.count)
	elsewhereCount := oldLines.countTwins() + newLines.countTwins() - 2*twinCount
	if oldNode.IsDivider() { // every episode may have the same end marker
		return twinCount > 0
	}
	return 4*twinCount > elsewhereCount || overlap >= maxScore*2/3 || elsewhereCount == 0 && (overlap >= maxScore/2 || oldNode.twin == newNode)
}
