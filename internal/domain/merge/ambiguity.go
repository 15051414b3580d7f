package merge

import (
	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/document"
)

// ambiguityReason is the reason of a conflict in which another plausible reading of one draft gives another result.
const ambiguityReason = "both changed repeated or reordered text"

// dependsOnAmbiguity reports whether the result of what s did to node, a base node of the other side, depends on a
// choice that the other side's alignment made arbitrarily.
func (s *side) dependsOnAmbiguity(node *align.Node) bool {
	if node.Ambiguity == align.AmbiguousIdentity {
		return s.getBase(node).Ambiguity == align.AmbiguousIdentity || s.hasDeleted(node) || len(s.listChanges(node, nil)) > 0
	}
	return node.Ambiguity == align.AmbiguousPosition && s.hasMoved(node)
}

// mayHaveMoved reports whether s deleted the line node from a scene that remains in either draft, and inserted an identical
// line. A line that the script repeats is not recognized as moved.
func (s *side) mayHaveMoved(node *align.Node) bool {
	node = s.getBase(node)
	return s.hasDeleted(node) && node.GetLevel() == document.LineLevel && (node.Parent.Match != nil || s.other.getBase(node.Parent).Match != nil) && s.isInsertedLine[*node.Canonical]
}

// isGapAmbiguous reports whether the gap before siblings[index] has no certain position in the draft of s.
func (s *side) isGapAmbiguous(siblings []*align.Node, index int) bool {
	if index < len(siblings) && s.mayHaveAddedBefore(s.getBase(siblings[index])) {
		return true
	}
	if index == 0 {
		return false
	}
	previous := s.getBase(siblings[index-1])
	isLine := previous.GetLevel() == document.LineLevel
	if index == len(siblings) {
		return isLine && s.isSceneEndAmbiguous(previous.Parent)
	}
	next := s.getBase(siblings[index])
	isPreviousAmbiguous, isNextAmbiguous := previous.Ambiguity != align.Unambiguous, next.Ambiguity != align.Unambiguous
	switch {
	case previous.GetLevel() == document.SceneLevel && isHeadingShifted(previous, next):
		return true
	case s.hasRemoved(next): // the gap may be inside a passage that moved
		return isPreviousAmbiguous || isLine && s.hasMoved(previous) || s.mayHaveMoved(previous)
	case s.hasMoved(previous) && isLine && next.Match != nil && next.Match.Index+1 == previous.Match.Index: // a swap
		return true
	}
	return isNextAmbiguous && (isPreviousAmbiguous || s.hasRemoved(previous))
}

// mayHaveAddedBefore reports whether what follows node, a node of s.Old, may have been put before it instead. That is so
// if node was swapped with its neighbor, or gained a copy.
func (s *side) mayHaveAddedBefore(node *align.Node) bool {
	if s.hasMoved(node) {
		return node.Ambiguity == align.AmbiguousPosition
	}
	run := s.runs[getGapAfter(node)]
	return node.GetLevel() == document.LineLevel && len(run) > 0 && run[len(run)-1].Canonical.Equal(*node.Canonical)
}

// isHeadingShifted reports whether a line next to the heading of scene is now on its other side. previous is the scene
// before it. The heading may then be what moved.
func isHeadingShifted(previous, scene *align.Node) bool {
	hasMovedInto := func(lines []*align.Node, index int, destination *align.Node) bool {
		return len(lines) > 0 && lines[index].IsMoved && lines[index].Match.Parent == destination.Match
	}
	return hasMovedInto(previous.Children, len(previous.Children)-1, scene) || hasMovedInto(scene.Children, 0, previous)
}

// isSceneEndAmbiguous reports whether the last line of scene, a node of s.Old, may now follow another heading that
// moved up or was inserted. Text that was added after that line could then belong before or after the heading.
func (s *side) isSceneEndAmbiguous(scene *align.Node) bool {
	lineCount := len(scene.Children)
	if lineCount == 0 {
		return false
	}
	last := scene.Children[lineCount-1]
	if s.hasMoved(last) {
		return lineCount > 1 && s.hasMoved(scene.Children[lineCount-2]) || last.Match.Parent.Children[0] == last.Match
	}
	return s.mayHaveMoved(last) || s.hasDeleted(last) && scene.Match != nil && (len(s.runs[getGapAfter(scene)]) > 0 || s.recursInNextScene(scene))
}

// recursInNextScene reports whether the last line of scene, which s deleted, is among the first lines of the scene that
// now follows: within as many as s removed from the end of scene.
func (s *side) recursInNextScene(scene *align.Node) bool {
	siblings, last := scene.Match.Parent.Children, scene.Children[len(scene.Children)-1]
	if scene.Match.ChildIndex+1 == len(siblings) {
		return false
	}
	following := siblings[scene.Match.ChildIndex+1].Children
	for i := 0; i < min(len(following), len(scene.Children)) && s.hasRemoved(scene.Children[len(scene.Children)-1-i]); i++ {
		if following[i].Canonical.Equal(*last.Canonical) {
			return true
		}
	}
	return false
}
