package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/changeset"
	"github.com/doctool/doctool/internal/domain/document"
)

// Conflict is a pair of changes that cannot both be applied.
type Conflict struct {
	// Reason says what the two sides did.
	Reason string
	// Ours and Theirs are the text that each side has there, which is "" if it has none.
	Ours, Theirs string
	// KeepsTheirs is true if the merge resolves the conflict with their version.
	KeepsTheirs bool
	// Element is the element of our document that the conflict is at, or the nearest one before it.
	Element *document.Element

	// baseIndex and entryIndex are the same position in the base and in the entries.
	baseIndex, entryIndex int
}

// addConflict records a conflict at the base node node, where s has text and the other side has otherText.
func (m *merger) addConflict(node *align.Node, reason string, s *side, text, otherText string) {
	if s == m.theirs {
		text, otherText = otherText, text
	}
	m.conflicts = append(m.conflicts, Conflict{Reason: reason, Ours: text, Theirs: otherText, KeepsTheirs: m.winner == m.theirs, baseIndex: node.Index})
}

// addNodeConflict records a conflict about node itself.
func (m *merger) addNodeConflict(node *align.Node, reason string) {
	m.isResolved[node.Index] = true
	m.addConflict(node, reason, m.ours, formatNodes(m.ours.getBase(node).Match), formatNodes(m.theirs.getBase(node).Match))
}

// locateConflicts sorts the conflicts, and sets their positions once the entries exist.
func (m *merger) locateConflicts() {
	slices.SortStableFunc(m.conflicts, func(a, b Conflict) int { return cmp.Compare(a.baseIndex, b.baseIndex) })
	for i := range m.conflicts {
		conflict := &m.conflicts[i]
		index := conflict.baseIndex
		for index > 0 && (m.base[index].Match == nil || m.base[index].IsHeadinglessScene()) {
			index--
		}
		conflict.Element, conflict.entryIndex = cmp.Or(m.base[index].Match, m.ours.New[0]).Element, m.entryIndexes[conflict.baseIndex]
	}
}

// formatNodes returns the text of nodes, which may be nil, as one string.
func formatNodes(nodes ...*align.Node) string {
	var texts []string
	for _, node := range nodes {
		if node != nil && !node.Fields.Headingless {
			texts = append(texts, changeset.FormatFields(node.Fields))
		}
	}
	return strings.Join(texts, " / ")
}
