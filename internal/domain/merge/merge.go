// Package merge combines the changes that two drafts made to a common base. Start at [Operation].
//
// Each side is aligned with the base. Its changes are then edits, deletions and moves of base nodes, and runs of
// inserted or moved nodes in the gaps between them. Where the two sides' changes contradict each other, or where an
// equally good alignment would give another result, there is a [Conflict], and the losing side's change is withdrawn.
// What remains is emitted in text order, as the entries of a rewrite of our document.
package merge

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/comment"
	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/parallel"
)

// mergeDocuments computes the entries and conflicts of operation. It edits no document.
func mergeDocuments(operation *Operation) *merger {
	m := &merger{
		Operation: operation, ours: &side{name: "ours", Draft: operation.Ours}, theirs: &side{name: "theirs", Draft: operation.Theirs},
		mergedTexts: map[document.Property]string{}, fragmentFields: map[*align.Node]document.Fields{},
	}
	m.ours.other, m.theirs.other, m.winner = m.theirs, m.ours, m.ours
	if m.OnConflict == KeepTheirs {
		m.winner = m.theirs
	}
	m.alignDrafts()
	m.episodes = slices.DeleteFunc(slices.Clone(m.base), func(node *align.Node) bool { return node.Parent != nil })
	m.isResolved, m.entryIndexes = make([]bool, len(m.base)), make([]int, len(m.base))
	m.entries = make([]op.Entry, 0, max(len(m.ours.New), len(m.theirs.New)))
	m.planRenames()
	m.findStructuralConflicts()
	m.indexComments()
	m.emitChildren(nil)
	m.ensureFirstEpisode()
	m.findOmittedComments()
	// Repeated lines can make an alignment ambiguous, which does not matter if the sides agree.
	if slices.EqualFunc(m.ours.New, m.theirs.New, func(a, b *align.Node) bool { return a.Fields.Equal(b.Fields) }) {
		m.conflicts = nil
	}
	m.auxiliaryTexts = m.mergeAuxiliaryText()
	m.locateConflicts()
	return m
}

// alignDrafts reads the three drafts, and compares each side with the base.
func (m *merger) alignDrafts() {
	var ourTree, theirTree align.Tree
	parallel.RunAll(
		func() { m.base, m.baseProperties = align.NewTree(m.Base.Document), listProperties(m.Base.Document) },
		func() { ourTree, m.ours.properties = align.NewTree(m.Ours.Document), listProperties(m.Ours.Document) },
		func() {
			theirTree, m.theirs.properties = align.NewTree(m.Theirs.Document), listProperties(m.Theirs.Document)
		})
	theirBase := m.base.CloneTree()
	parallel.RunAll(
		func() { m.ours.setComparison(compare.AlignTrees(m.Base, m.Ours, m.base, ourTree)) },
		func() { m.theirs.setComparison(compare.AlignTrees(m.Base, m.Theirs, theirBase, theirTree)) })
	// Their format holds an excluded line in another way, so it is neither deleted nor inserted.
	for _, node := range theirBase {
		m.theirs.isRestored[node.Index] = node.IsExcluded && node.Parent.Match != nil
	}
	for position, run := range m.theirs.runs {
		m.theirs.runs[position] = slices.DeleteFunc(run, func(node *align.Node) bool { return node.IsExcluded })
	}
}

// hasOneNotation reports whether the three drafts are written alike, so that their markup can be merged too.
func (o *Operation) hasOneNotation() bool {
	return o.Base.Notation == o.Ours.Notation && o.Ours.Notation == o.Theirs.Notation
}

// merger is the state of one merge.
type merger struct {
	*Operation
	ours, theirs, winner *side
	// base is the base's tree. Its matches are ours; [side.getBase] has the node with a side's matches.
	base     align.Tree
	episodes []*align.Node
	// isResolved is true for each base node that a conflict already covers, or that both sides moved alike.
	isResolved []bool
	// entryIndexes has, for each base node, the index of its entry or else of the one before its position.
	entryIndexes []int
	// fragmentFields has the merged fields of each line that one side split or joined, and the other edited.
	fragmentFields map[*align.Node]document.Fields
	// baseRenames turn the names of the base into the merged ones.
	baseRenames renameList
	comments    commentIndex
	// ourComments is our comments before the merge, if it adds any for conflicts.
	ourComments []comment.Entry

	// baseProperties is the data of the base outside its elements.
	baseProperties []document.Property

	// episode is the last episode in entries.
	episode mergedEpisode

	entries    []op.Entry
	restylings []restyling
	listRuns   runLister
	// auxiliaryTexts maps a text of ours to the merged one, and mergedTexts maps that to theirs.
	auxiliaryTexts map[string]string
	mergedTexts    map[document.Property]string
	// combinedLines are our lines that both sides edited without a conflict.
	combinedLines []*document.Element
	conflicts     []Conflict
	omissions     []Omission
	notes         []string
}

// getLoser returns the side whose version is discarded if both edited an element of elementType.
func (m *merger) getLoser(elementType document.Type) *side {
	if slices.Contains(m.TheirTypes, elementType) {
		return m.ours
	}
	return m.winner.other
}

// listChildren returns the children of the base node at parentIndex.
func (m *merger) listChildren(parentIndex int) []*align.Node {
	if parentIndex >= 0 {
		return m.base[parentIndex].Children
	}
	return m.episodes
}
