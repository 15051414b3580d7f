package align

import "slices"

// maxPartCount bounds the number of parts of a split or joined section that [preferFirstParts] compares.
const maxPartCount = 4

// preferFirstParts corrects the match of a section that was split or joined. It shares most lines with its larger
// part, but its heading belongs to the first part. sections is those of one level and tree.
func preferFirstParts(sections []*Node) {
	scoreStart := func(part, whole *Node) int {
		if part.key == whole.key {
			return scoreOpenings(part, whole) + maxScore - 1
		}
		return scoreOpenings(part, whole)
	}
	for i, part := range slices.Backward(sections) {
		whole := part.Match
		if whole == nil || part.IsHeadinglessScene() {
			continue
		}
		for j := i - 1; j >= max(i-maxPartCount, 0) && isUnmatchedSection(sections[j]) && !sections[j].IsDivider(); j-- {
			earlier := sections[j]
			earlierScore, partScore := scoreStart(earlier, whole), scoreStart(part, whole)
			commonCount, _ := countCommonLines(earlier, whole)
			if earlierScore > partScore && 2*commonCount >= max(earlier.getLines().count, 1) {
				part.clearMatch()
				earlier.SetMatch(whole)
				break
			}
			// With the same heading and too few lines to decide, either part may be the first.
			if earlierScore >= partScore && earlier.key == whole.key && earlier.getLines().count-commonCount <= commonCount+1 {
				earlier.Ambiguity, part.Ambiguity, whole.Ambiguity = AmbiguousIdentity, AmbiguousIdentity, AmbiguousIdentity
			}
		}
	}
}

// releaseShiftedHeadings clears the match of each of sections that has another heading, and that starts with text from
// before its match. That is a split and a join, which leave the text in position, and not a move of that text.
func releaseShiftedHeadings(sections []*Node) {
	for _, section := range sections {
		match := section.Match
		if match == nil || section.Parent == nil || section.IsHeadinglessScene() || section.key == match.key {
			continue
		}
		if origin := section.findFirstTwin(); origin != nil && origin.Parent.Index+len(origin.Parent.Children)+1 == match.Index {
			section.clearMatch()
		}
	}
}

// findFirstTwin returns the twin of the first line of the scene n that has one, or nil.
func (n *Node) findFirstTwin() *Node {
	for _, line := range n.Children {
		if line.twin != nil {
			return line.twin
		}
	}
	return nil
}

// continuesPreviousScene reports whether the other tree has the text of the scene n at the end of a longer scene.
func (n *Node) continuesPreviousScene() bool {
	twinCount, opening := n.getLines().countTwins(), n.findFirstTwin()
	if twinCount < max(len(n.Children)/4, 2) {
		return false
	}
	following := opening.Parent.Children[opening.ChildIndex:]
	return !slices.ContainsFunc(following, func(line *Node) bool { return line.twin != nil && line.twin.Parent != n })
}
