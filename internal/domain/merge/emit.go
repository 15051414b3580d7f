package merge

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
)

// emitChildren appends the entries for the children of parent, a base node or nil for the root, and for the runs
// between them.
func (m *merger) emitChildren(parent *align.Node) {
	children := m.listChildren(getIndex(parent))
	for i := 0; i <= len(children); i++ {
		position, first := gap{getIndex(parent), i}, m.ours
		if len(m.theirs.runs[position]) > 0 && m.countReplaced(m.theirs, position) == 0 {
			first = m.theirs
		}
		m.emitRun(first, position)
		m.emitRun(first.other, position)
		if i < len(children) && !m.ours.hasMoved(children[i]) && !m.theirs.hasMoved(children[i]) {
			m.emitBaseNode(children[i], false)
		}
	}
}

func (m *merger) emitRun(s *side, position gap) {
	for _, node := range s.runs[position] {
		switch {
		case node.Match != nil && s.hasMoved(node.Match):
			m.emitBaseNode(m.base[node.Match.Index], s == m.theirs)
		case node.Match == nil && s == m.ours:
			m.appendEntry(node, nil, m.getRenamedFields(s, node, nil), false)
		case node.Match == nil:
			m.appendEntry(nil, node, m.getRenamedFields(s, node, nil), false)
		}
	}
}

// emitBaseNode appends the entries for node and its descendants. A deleted heading may have descendants that remain.
func (m *merger) emitBaseNode(node *align.Node, isMoved bool) {
	ourNode, theirNode := node.Match, m.theirs.getBase(node).Match
	if !m.ours.hasDeleted(node) && !m.theirs.hasDeleted(node) {
		m.appendEntry(ourNode, theirNode, m.mergeNode(node), isMoved)
	} else {
		m.carryComment(theirNode)
	}
	m.entryIndexes[node.Index] = max(len(m.entries)-1, 0)
	if node.GetLevel() < document.LineLevel {
		m.emitChildren(node)
	}
}

// appendEntry appends the entry of an element that has fields in the merged script. ourNode and theirNode are nil if
// that draft lacks the element.
func (m *merger) appendEntry(ourNode, theirNode *align.Node, fields document.Fields, isMoved bool) {
	if fields.Type == document.Scene && fields.Headingless {
		return
	}
	if fields.Type != document.Episode {
		m.ensureFirstEpisode()
	}
	versions := [2]*align.Node{ourNode, theirNode}
	for _, node := range versions {
		if merged, isFragment := m.fragmentFields[node]; isFragment {
			fields = merged
		}
	}
	switch fields.Type {
	case document.Episode:
		m.episode = mergedEpisode{fields.Number, versions}
	case document.Scene:
		fields = m.episode.updatePrefix(fields, versions)
	}
	entry := op.Entry{Fields: fields, IsMoved: isMoved}
	if ourNode != nil {
		entry.Element, entry.IsEdited = ourNode.Element, !fields.IsEquivalent(ourNode.Fields)
	}
	if m.hasOneNotation() {
		m.mergeMarkup(&entry, ourNode, theirNode)
	}
	if ourNode != nil {
		m.ours.entryIndexes[ourNode.Index] = len(m.entries)
	}
	if theirNode != nil {
		m.theirs.entryIndexes[theirNode.Index] = len(m.entries)
	}
	m.entries = append(m.entries, entry)
}

// ensureFirstEpisode appends a headingless episode if there is no entry, because the sides together removed every earlier heading.
func (m *merger) ensureFirstEpisode() {
	if len(m.entries) == 0 {
		m.entries = append(m.entries, op.Entry{Fields: document.Fields{Type: document.Episode, Headingless: true}})
	}
}

// convertFields returns the fields of node, which is in d, with the inline markup of ourNode if d has another syntax.
// ourNode may be nil.
func (m *merger) convertFields(d compare.Draft, node, ourNode *align.Node) document.Fields {
	fields := node.Fields
	if d.Syntax == m.Ours.Syntax {
		return fields
	}
	var ours document.Fields
	if ourNode != nil {
		ours = ourNode.Fields
	}
	convertText := func(text, ourText string) string {
		if text = d.StripMarkup(text); text == m.Ours.StripMarkup(ourText) {
			return ourText
		}
		return diff.TransferMarkup(ourText, m.Ours.Syntax.ListMarkupSpans(ourText), text)
	}
	fields.Text, fields.Delivery = convertText(fields.Text, ours.Text), convertText(fields.Delivery, ours.Delivery)
	return fields
}

// getBaseFields returns the fields of the base node node, with the merged names and in our syntax.
func (m *merger) getBaseFields(node *align.Node) document.Fields {
	return m.baseRenames.applyTo(node, m.convertFields(m.Base, node, m.base[node.Index].Match))
}

// getRenamedFields is [merger.convertFields] for a node of s.New, with the merged names.
func (m *merger) getRenamedFields(s *side, node, ourNode *align.Node) document.Fields {
	return s.renames.applyTo(node, m.convertFields(s.Draft, node, ourNode))
}

// mergeNode returns the merged fields of the base node node.
func (m *merger) mergeNode(node *align.Node) document.Fields {
	// If one side has neither changed node nor renamed anyone, the other side's version needs no renaming.
	for _, s := range [...]*side{m.theirs, m.ours} {
		unchanged, changed := s.getBase(node).Match, s.other.getBase(node).Match
		if len(s.other.renames) == 0 && unchanged != nil && changed != nil && !m.isResolved[node.Index] && !s.other.isUnedited[node.Index] &&
			unchanged.Fields.Equal(node.Fields) {
			return m.convertFields(s.other.Draft, changed, node.Match)
		}
	}
	base := m.getBaseFields(node)
	getFields := func(s *side) document.Fields {
		if match := s.getBase(node).Match; match != nil && !s.isUnedited[node.Index] {
			return m.getRenamedFields(s, match, node.Match)
		}
		return base
	}
	ours, theirs := getFields(m.ours), getFields(m.theirs)
	switch {
	case theirs.IsEquivalent(base), theirs.IsEquivalent(ours):
		return ours
	case ours.IsEquivalent(base):
		return theirs
	}
	fields := fieldMerger{prefersTheirs: m.getLoser(base.Type) == m.ours}
	merged, isLine := fields.mergeFields(base, ours, theirs), base.Type.GetLevel() == document.LineLevel
	if isLine && m.HasAtomicLines {
		merged = fields.resolveConflict(ours, theirs)
	}
	if isLine && !fields.hasConflict && node.Match != nil {
		m.combinedLines = append(m.combinedLines, node.Match.Element)
	}
	if fields.hasConflict {
		m.addNodeConflict(node, "both edited it")
		m.conflicts[len(m.conflicts)-1].KeepsTheirs = fields.prefersTheirs
	}
	if note := "both drafts renumbered " + node.Fields.Type.String() + "s; our numbers were kept"; fields.hasTwoNumbers && !slices.Contains(m.notes, note) {
		m.notes = append(m.notes, note)
	}
	return merged
}
