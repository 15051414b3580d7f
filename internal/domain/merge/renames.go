package merge

import (
	"slices"
	"sync"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/entity"
	"github.com/doctool/doctool/internal/domain/op"
)

// planRenames applies each side's renames to the base and to the other side, including that side's new text. A rename
// conflicts with another name for the same character, and with a new character of the same name.
func (m *merger) planRenames() {
	renameInBase := newRenameFactory(m.Base.Document)
	for _, s := range []*side{m.winner.other, m.winner} {
		renameInDraft := newRenameFactory(s.Document)
		for _, rename := range s.Renames {
			index := slices.IndexFunc(s.other.Renames, func(other compare.Rename) bool { return other.OldName == rename.OldName })
			reason, otherName := "", rename.NewName
			if index >= 0 && s.other.Renames[index].NewName != rename.NewName {
				reason, otherName = "both renamed "+rename.OldName, s.other.Renames[index].NewName
			} else if index < 0 && findFirstSpeech(s.other.New, otherName) != nil && findFirstSpeech(m.base, otherName) == nil {
				reason = s.name + " gave " + rename.OldName + " the name of a new character in " + s.other.name
			}
			if reason != "" && (index < 0 || s != m.winner) {
				m.addConflict(findFirstSpeech(m.base, rename.OldName), reason, s, rename.NewName, otherName)
			}
			if reason != "" && s != m.winner {
				s.renames = slices.Insert(s.renames, 0, renameInDraft(rename.NewName, rename.OldName, rename.IncludesMentions))
				continue
			}
			transform := renameInBase(rename.OldName, rename.NewName, rename.IncludesMentions)
			m.baseRenames, s.other.renames = append(m.baseRenames, transform), append(s.other.renames, transform)
		}
		m.checkReplacedSpeakers(s)
	}
}

// newRenameFactory returns a function that builds the transform of a rename in d. It indexes d once, on first use.
func newRenameFactory(d *document.Document) func(oldName, newName string, includesMentions bool) op.FieldTransform {
	getIndex := sync.OnceValue(func() *entity.Index { return entity.IndexDocument(d) })
	return func(oldName, newName string, includesMentions bool) op.FieldTransform {
		return getIndex().NewRenameTransform(d, oldName, newName, includesMentions)
	}
}

// checkReplacedSpeakers reports a conflict for each speaker whom s may have renamed in too few speeches to be sure, if
// the other side gave that speaker a new speech. Both sides' changes are kept.
func (m *merger) checkReplacedSpeakers(s *side) {
	newSpeeches := map[string]*align.Node{}
	for _, node := range slices.Backward(s.other.New) {
		if node.Match == nil && node.Canonical.Speaker != "" {
			newSpeeches[node.Canonical.Speaker] = node
		}
	}
	getOldCounts, getNewCounts := sync.OnceValue(s.Old.CountSpeeches), sync.OnceValue(s.New.CountSpeeches)
	for _, node := range s.Old {
		oldName := node.Canonical.Speaker
		if node.Match == nil || node.Match.Canonical.Speaker == oldName || newSpeeches[oldName] == nil {
			continue
		}
		if newName := node.Match.Canonical.Speaker; newName != "" && getNewCounts()[oldName] == 0 && getOldCounts()[newName] == 0 {
			reason := s.name + " replaced " + node.Fields.Speaker + ", who has a new speech in " + s.other.name
			m.addConflict(node, reason, s, formatNodes(node.Match), formatNodes(newSpeeches[oldName]))
			delete(newSpeeches, oldName)
		}
	}
}

// findFirstSpeech returns the first node of tree that has speaker, or nil.
func findFirstSpeech(tree align.Tree, speaker string) *align.Node {
	for _, node := range tree {
		if node.Fields.Speaker == speaker {
			return node
		}
	}
	return nil
}

// renameList is a sequence of character renames.
type renameList []op.FieldTransform

// applyTo returns fields, a version of node, with the new names.
func (l renameList) applyTo(node *align.Node, fields document.Fields) document.Fields {
	for _, transform := range l {
		if renamed, err := transform(node.Element, fields); err == nil {
			fields = renamed
		}
	}
	return fields
}
