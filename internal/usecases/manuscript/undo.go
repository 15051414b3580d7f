package manuscript

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/changeset"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/history"
)

// BuildUndoDraft returns the draft that reverts entry and keeps later changes. It works on bytes, so the restored text is
// exactly the original. entry must be in effect (see [Manuscript.GetEffectiveChange]), or have produced the current revision.
func (m *Manuscript) BuildUndoDraft(entry *HistoryEntry) (*Draft, error) {
	requestedNumber := entry.Number
	if redoNumber, isInEffect := m.GetEffectiveChange(requestedNumber); isInEffect && redoNumber != requestedNumber {
		// The change was undone and redone, so the redo is what has to be reverted.
		entry = m.history.entries[slices.IndexFunc(m.history.entries, func(other *HistoryEntry) bool { return other.Number == redoNumber })]
	}
	if err := m.checkUndoScope(entry); err != nil {
		return nil, err
	}
	draft, err := m.revertEntry(entry)
	if conflict, ok := errors.AsType[undoConflictError](err); ok {
		return nil, conflict.toDiagnostic(requestedNumber)
	}
	if errors.Is(err, history.ErrDamaged) {
		return nil, diagnostic.New(diagnostic.Precondition, "the record of change %d is damaged, so it cannot be undone", requestedNumber)
	}
	if err != nil {
		return nil, err
	}
	draft.undoneNumber, draft.auxiliary = entry.Number, changeset.InvertAuxiliary(entry.Auxiliary)
	return draft, nil
}

// undoConflictError reports that a later edit prevents an undo.
type undoConflictError struct {
	// laterNumber is the conflicting change, or 0 for an edit that is not in the history.
	laterNumber int
}

func (e undoConflictError) Error() string {
	return fmt.Sprintf("the undo conflicts with change %d", e.laterNumber)
}

func (e undoConflictError) toDiagnostic(changeNumber int) error {
	if e.laterNumber == 0 {
		return diagnostic.New(diagnostic.Conflict, "another program has edited the manuscript since change %d, and the changed lines no longer occur exactly once", changeNumber).
			WithHint("show the change, and restore its lines with an edit").
			WithSuggestions(call.SuggestCommand("show its lines", "history show", "change", strconv.Itoa(changeNumber)))
	}
	return diagnostic.New(diagnostic.Conflict, "change %d later modified the lines of change %d", e.laterNumber, changeNumber).
		WithSuggestions(call.SuggestCommand("undo the later change first", "history undo", "change", strconv.Itoa(e.laterNumber)))
}

// checkUndoScope returns an error if entry was made in another format or encoding, or changed files outside this manuscript.
func (m *Manuscript) checkUndoScope(entry *HistoryEntry) error {
	switch isPartial := len(entry.files) < len(entry.Files); {
	case entry.Format != m.getFormatAndEncoding():
		return diagnostic.New(diagnostic.Precondition, "change %d read the manuscript as %s, and this call reads it as %s", entry.Number, entry.Format, m.getFormatAndEncoding()).
			WithHint("give the same %s and %s", call.Input("input_format"), call.Input("encoding"))
	case m.isDirectory && isPartial:
		return diagnostic.New(diagnostic.Precondition, "change %d also changed a file that is no longer part of %s", entry.Number, m.options.Path).
			WithSuggestions(call.SuggestCommand("show its lines", "history show", "change", strconv.Itoa(entry.Number)))
	case !m.isDirectory && (isPartial || entry.files[0].Before.Name != entry.files[0].After.Name):
		return diagnostic.New(diagnostic.Precondition, "change %d was made to the directory, and affects other files or file names", entry.Number).
			WithSuggestions(call.SuggestRetry("undo it in the directory", "file", m.directory.GetDisplayPath("")))
	}
	return nil
}

// revertEntry selects the chain of changes that leads from entry to the current revision, and reverts entry in it.
func (m *Manuscript) revertEntry(entry *HistoryEntry) (*Draft, error) {
	if m.hasResultOf(entry) {
		// Any later changes have cancelled out, so entry alone is the chain.
		only := *entry
		only.isSameView = true
		return m.revertInChain(&only, []*HistoryEntry{&only}, history.InsertBeforeDeleted)
	}
	if !entry.isLinked {
		return m.revertAfterExternalEdit(entry)
	}
	chain := m.listChainFrom(entry)
	draft, err := m.revertInChain(entry, chain, history.InsertBeforeDeleted)
	if _, isConflict := errors.AsType[undoConflictError](err); isConflict {
		if draft, err := m.revertInChain(entry, chain, history.InsertAfterDeleted); err == nil {
			return draft, nil
		}
	}
	return draft, err
}

// hasResultOf reports whether the manuscript has exactly the revision and the files that entry produced.
func (m *Manuscript) hasResultOf(entry *HistoryEntry) bool {
	filesByName := m.indexFilesByName()
	return entry.IsDirectory == m.isDirectory && entry.NewRevision == m.Document.Revision &&
		!slices.ContainsFunc(entry.files, func(change history.FileChange) bool {
			current := filesByName[change.After.Name]
			return change.After.Name != "" && (current == nil || current.hash != change.After.Hash)
		})
}

// revertAfterExternalEdit reverts entry in files that another program has edited since, by locating its anchors.
func (m *Manuscript) revertAfterExternalEdit(entry *HistoryEntry) (*Draft, error) {
	var changes []fileChange
	origins := map[*file]changeset.RevertedFile{}
	for i, current := range m.files {
		result, splice := current, document.NewSplice(current.text)
		index := slices.IndexFunc(entry.files, func(change history.FileChange) bool {
			return !m.isDirectory || change.Before.Name == current.name && change.After.Name == current.name
		})
		if index >= 0 {
			var isFound bool
			if splice, isFound = history.RelocateHunks(entry.files[index], current.text); !isFound {
				return nil, undoConflictError{}
			}
			change, err := m.revertFile(current, &entry.files[index], current.name, splice)
			if err != nil {
				return nil, undoConflictError{}
			}
			changes = append(changes, change)
			result = change.after
		}
		origins[result] = changeset.RevertedFile{CurrentIndex: i, BeforeIndex: -1, CurrentSpans: changeset.MapCopiedSpans(splice)}
	}
	draft, err := m.assembleDraft(changes)
	links := m.decodeLinks(entry)
	if err != nil || links == nil || len(changes) < len(entry.files) || draft.verifyRevert(nil, links, origins) != nil {
		return nil, undoConflictError{}
	}
	return draft, nil
}

// verifyRevert verifies d as an undo and sets its address map. before and links are as in [changeset.Revert], and origins
// has an entry for each of d's files.
func (d *Draft) verifyRevert(before *document.Document, links []changeset.Link, origins map[*file]changeset.RevertedFile) (conflict *changeset.Conflict) {
	revert := changeset.Revert{Before: before, Current: d.base, Result: d.Document, Chain: links}
	for _, f := range d.files {
		revert.Files = append(revert.Files, origins[f])
	}
	d.addresses, conflict = revert.BuildAddressMap()
	return conflict
}
