package merge

import (
	"slices"
	"strings"
	"sync"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
)

// lineSeparator stands between the texts of several lines while they are merged as one. No format can hold it.
const lineSeparator = "\x00"

// boundaryChange is a line that one side split, or joined with its neighbors. Its alignment shows that as an edit of the
// line beside inserted or deleted lines.
type boundaryChange struct {
	// oldLines are consecutive nodes of the side's base, and newLines are the nodes of its draft that have their text.
	oldLines, newLines []*align.Node
}

// findBoundaryChange returns the split or join of line, a base line with a match. It reports false if there is none.
func findBoundaryChange(line *align.Node) (boundaryChange, bool) {
	change := boundaryChange{listFragments(line), listFragments(line.Match)}
	return change, len(change.oldLines)+len(change.newLines) > 2
}

// listFragments returns, in text order, line and the unmatched lines around it whose words only the match of line has.
func listFragments(line *align.Node) []*align.Node {
	fragments, siblings := []*align.Node{line}, line.Parent.Children
	getWholeWords := sync.OnceValue(func() []uint32 { return diff.HashWords(line.Match.Canonical.Text) })
	countShared := func(text string) int { return diff.CountCommonItems(getWholeWords(), diff.HashWords(text)) }
	countOwn := sync.OnceValue(func() int { return countShared(line.Canonical.Text) })
	for _, step := range [...]int{-1, 1} {
		for i := line.ChildIndex + step; i >= 0 && i < len(siblings) && siblings[i].Match == nil; i += step {
			sibling := siblings[i].Canonical
			if sibling.Speaker == line.Canonical.Speaker && 3*(countShared(line.Canonical.Text+" "+sibling.Text)-countOwn()) > 2*len(diff.HashWords(sibling.Text)) {
				fragments = append(fragments, siblings[i])
			}
		}
	}
	slices.SortFunc(fragments, func(a, b *align.Node) int { return a.Index - b.Index })
	return fragments
}

// mergeBoundaryChanges applies the other side's edits to the lines that s split or joined. Any other change to such a
// line is a conflict, since it would reach only one of its fragments.
func (m *merger) mergeBoundaryChanges(s *side) {
	for _, line := range s.Old {
		if line.GetLevel() != document.LineLevel || !line.IsEdited() || m.isResolved[line.Index] {
			continue
		}
		change, isFound := findBoundaryChange(line)
		if !isFound {
			continue
		}
		var otherLines, insertions []*align.Node
		hasRemoval, hasEdit := false, false
		for i, oldLine := range change.oldLines {
			otherLines = append(otherLines, s.other.getBase(oldLine).Match)
			hasRemoval, hasEdit = hasRemoval || s.other.hasRemoved(oldLine), hasEdit || s.other.hasEdited(oldLine)
			if i+1 < len(change.oldLines) {
				insertions = append(insertions, s.other.runs[getGapAfter(oldLine)]...)
			}
		}
		if other := s.other.getBase(line); other.Match == nil || other.Match.Canonical.Equal(*line.Match.Canonical) || !hasRemoval && !hasEdit && insertions == nil {
			continue // the line's own deletion, or the same edit, needs no special case
		}
		loser := m.getLoser(line.Fields.Type)
		if hasRemoval || insertions != nil || m.HasAtomicLines || !m.mergeFragments(s, change) {
			m.addConflict(line, s.name+" split or joined what "+s.other.name+" changed", s, formatNodes(change.newLines...), formatNodes(append(otherLines, insertions...)...))
			m.conflicts[len(m.conflicts)-1].KeepsTheirs = loser == m.ours
			loser.withdrawLineChanges(change.oldLines)
		} else {
			s.other.isUnedited[line.Index] = true
		}
		for _, oldLine := range change.oldLines {
			m.isResolved[oldLine.Index] = true
		}
	}
}

// mergeFragments sets m.fragmentFields for the new lines of change, which s made, to their fields with the edits of the
// other side. It reports false, and sets nothing, if the two conflict.
func (m *merger) mergeFragments(s *side, change boundaryChange) bool {
	var baseTexts, otherTexts, texts []string
	var base, other document.Fields
	for _, line := range change.oldLines {
		base, other = m.getBaseFields(line), m.getRenamedFields(s.other, s.other.getBase(line).Match, m.base[line.Index].Match)
		baseTexts, otherTexts = append(baseTexts, base.Text), append(otherTexts, other.Text)
		if base.Text, other.Text = "", ""; len(change.oldLines) > 1 && !base.Equal(other) {
			return false
		}
	}
	var merger fieldMerger
	var fragments []document.Fields
	for i, line := range change.newLines {
		if i > 0 { // a parenthetical stays with the first fragment
			other.Delivery = base.Delivery
		}
		fields := m.getRenamedFields(s, line, nil)
		texts, fields.Text = append(texts, fields.Text), ""
		fragments = append(fragments, merger.mergeFields(base, fields, other))
	}
	merged := merger.mergeText(strings.Join(baseTexts, lineSeparator), strings.Join(texts, lineSeparator), strings.Join(otherTexts, lineSeparator))
	if texts = strings.Split(merged, lineSeparator); merger.hasConflict || len(texts) != len(fragments) || slices.Contains(texts, "") {
		return false
	}
	for i, line := range change.newLines {
		fragments[i].Text = texts[i]
		m.fragmentFields[line] = fragments[i]
	}
	return true
}

// withdrawLineChanges discards what s did to the consecutive base lines, and what it added between them.
func (s *side) withdrawLineChanges(lines []*align.Node) {
	for i, line := range lines {
		if line = s.getBase(line); line.IsEdited() {
			fragments := listFragments(line.Match)
			for position, run := range s.runs {
				s.runs[position] = slices.DeleteFunc(run, func(node *align.Node) bool { return node.Match == nil && slices.Contains(fragments, node) })
			}
		}
		if s.isRestored[line.Index], s.isUnedited[line.Index] = true, true; i+1 < len(lines) {
			s.withdrawRun(getGapAfter(line))
		}
	}
}
