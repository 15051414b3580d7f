package changeset

import (
	"github.com/doctool/doctool/internal/domain/address"
	"github.com/doctool/doctool/internal/domain/document"
)

// Rewrite is a change to the bytes of a serialized edit that may alter its elements, such as the rejection of a
// tracked change. It may remove a file, and keeps the order of all other text.
type Rewrite struct {
	// Edited is the edited document, Saved the parse of its serialization, and Result the parse after the rewrite.
	Edited, Saved, Result *document.Document
	// Files is in the order of the files of Result.
	Files []RewrittenFile
}

// RewrittenFile is the origin of one file of [Rewrite.Result].
type RewrittenFile struct {
	// SavedIndex is the file's index in [Rewrite.Saved], and Spans maps its text to the text that it has there.
	SavedIndex int
	Spans      SpanMap
}

// BuildAddressMap returns the AddressMap of the edit and the rewrite together. It also changes the To of each of
// auxiliary from an address in r.Saved to one in r.Result, or to zero if the rewrite removed the element.
func (r Rewrite) BuildAddressMap(auxiliary []Change) *AddressMap {
	elements := document.NewExcerpt(r.Result.GetEpisodes())
	count := len(elements) + elements.CountElements().LineCount
	m := &rewriteMatcher{Rewrite: r, savedFiles: indexFiles(r.Saved), successors: make(map[*document.Element]*document.Element, count), isKept: make(map[*document.Element]bool, count)}
	m.matchChildren(r.Result.GetRoot(), r.Saved.GetRoot())
	for i, change := range auxiliary {
		saved, exists := r.Saved.FindElement(change.To)
		auxiliary[i].To = address.Address{}
		if exists && m.successors[saved] != nil {
			auxiliary[i].To = m.successors[saved].GetOrigin().GetAddress()
		}
	}
	return buildAddressMap(r.Edited, r.Result, m)
}

// rewriteMatcher is the correspondence from [Rewrite.Edited], as it was parsed, to [Rewrite.Result].
type rewriteMatcher struct {
	Rewrite
	savedFiles []fileVersion
	// successors maps the elements of Saved to those of Result.
	successors map[*document.Element]*document.Element
	// isKept holds the elements of Result that existed before the edit.
	isKept map[*document.Element]bool
}

// matchChildren pairs each descendant of parent, an element of Result, with the element of Saved that has its first
// unchanged bytes. savedParent is the match of parent, or nil.
func (m *rewriteMatcher) matchChildren(parent, savedParent *document.Element) {
	for _, element := range parent.GetChildren() {
		origin := m.Files[element.GetOrigin().GetFileIndex()]
		file := &m.savedFiles[origin.SavedIndex]
		var saved *document.Element
		if overlap, isShared := origin.Spans.mapOverlap(element.GetBlock().Span); element.GetBlock().Len() > 0 && isShared {
			saved = file.findOverlapping(element.GetLevel(), overlap)
		} else if element.IsHeadingless() && element.GetLevel() == document.SceneLevel {
			saved = getOpeningScene(savedParent)
		} else if element.IsHeadingless() {
			saved = file.findIdentical(element)
		}
		if saved != nil && m.successors[saved] == nil {
			m.successors[saved], m.isKept[element] = element, !m.Edited.FindCounterpart(saved).GetState().IsNew()
		}
		m.matchChildren(element, saved)
	}
}

func (m *rewriteMatcher) findSuccessor(old *document.Element) (*document.Element, Flags) {
	edited, flags := editCorrespondence{}.findSuccessor(old)
	if edited == nil {
		return nil, flags
	}
	successor := m.successors[m.Saved.FindCounterpart(edited)]
	if successor == nil {
		return nil, FlagDeleted
	}
	if flags != FlagJoined && (old.GetLevel() == document.EpisodeLevel || old.GetBlockText() != successor.GetBlockText()) {
		flags = flags&FlagMoved | compareFields(old.GetOrigin().GetFields(), successor.GetFields())
	}
	return successor, flags
}

func (m *rewriteMatcher) isAdded(element *document.Element) bool { return !m.isKept[element] }

func (*rewriteMatcher) mayHaveChanged(element *document.Element) bool {
	return element.GetLevel() != document.LineLevel
}
