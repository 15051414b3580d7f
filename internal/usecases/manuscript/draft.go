package manuscript

import (
	"fmt"
	"slices"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/changeset"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/storage"
)

// Draft is a verified version of a manuscript that has not been saved.
type Draft struct {
	// Document is parsed from the draft's files, and has their revision.
	Document *document.Document
	// Unchanged is true if no file would differ in name or bytes.
	Unchanged bool
	// Notes reports side effects: reclassified lines, and changes to data outside the script's elements.
	Notes []string

	// base is the manuscript's document.
	base *document.Document
	// files is in the order of Document.Files.
	files []*file
	// changes includes files whose bytes are the same, because identical lines in them may have changed order.
	changes []fileChange
	// auxiliary describes the changes to data outside the elements.
	auxiliary []changeset.Change
	// undoneNumber is set for an undo.
	undoneNumber int
	// addresses is set if the elements of base do not record every change: see IsRewritten.
	addresses *changeset.AddressMap
	// isComposed is true if a [Stage] edited elements, which base does not record.
	isComposed bool
}

// fileChange is what a draft does to one file. before is nil for a created file, and after is nil for a removed one.
type fileChange struct {
	before, after *file
	// splice produces the text of after from that of before. It is nil unless both exist.
	splice *document.Splice
	notes  []string
}

// isUndo reports whether d comes from [Manuscript.BuildUndoDraft].
func (d *Draft) isUndo() bool { return d.undoneNumber != 0 }

// IsRewritten reports whether d changes bytes without editing their elements, as an undo or the resolution of a
// tracked change does.
func (d *Draft) IsRewritten() bool { return d.addresses != nil }

// buildAddressMap returns what d does to the addresses of the manuscript.
func (d *Draft) buildAddressMap() *changeset.AddressMap {
	if d.IsRewritten() {
		return d.addresses
	}
	return changeset.BuildAddressMap(d.base)
}

// BuildChangeSet returns the changes that d makes to the manuscript.
func (d *Draft) BuildChangeSet(options changeset.Options) (set changeset.ChangeSet) {
	// Without other edits, the resolved tracked changes describe every difference in the elements.
	if d.isUndo() || d.isComposed || d.IsRewritten() && d.base.GetRoot().GetState().IsDirty() {
		set = changeset.FromAddressMap(d.addresses, d.base, d.Document, options)
	} else {
		set = changeset.FromEdits(d.base, d.Document, options)
	}
	set.AddAuxiliary(d.auxiliary, options)
	return set
}

// listModifiedFiles returns the changes that alter a file's name or bytes.
func (d *Draft) listModifiedFiles() []fileChange {
	return slices.DeleteFunc(slices.Clone(d.changes), func(change fileChange) bool { return change.before == change.after })
}

// BuildDraft serializes the edited document in memory, parses the result, and verifies that it equals the document.
// It then applies the document's file edits.
func (m *Manuscript) BuildDraft(options document.WriteOptions) (*Draft, error) {
	draft, err := m.serializeElements(options)
	if err == nil {
		draft, err = m.applyFileEdits(draft, options)
	}
	if err == nil {
		draft.Notes = slices.Concat(draft.Notes, draft.describeLostData(), m.describeNotationChanges(draft))
	}
	return draft, err
}

// describeNotationChanges returns a note for each file of draft whose new content selects another notation than the
// one it was written in. One edit can reverse the evidence only in a short file.
func (m *Manuscript) describeNotationChanges(draft *Draft) (notes []string) {
	const maxTextSize = 4 << 10
	for _, change := range draft.listModifiedFiles() {
		f := change.after
		if f == nil || m.options.Notation != "" || len(f.source.GetText()) > maxTextSize {
			continue
		}
		if reopened, err := m.loadFile(f.name, f.data); err == nil && reopened.metadata.Notation != f.metadata.Notation {
			notes = append(notes, fmt.Sprintf("after this edit %s is detected as %s: give later calls %s %s", f.name, reopened.metadata.Notation, call.Input("notation"), f.metadata.Notation))
		}
	}
	return notes
}

// serializeElements is [Manuscript.BuildDraft] without the file edits.
func (m *Manuscript) serializeElements(options document.WriteOptions) (*Draft, error) {
	if !m.Document.GetRoot().GetState().IsDirty() {
		return &Draft{Document: m.Document, Unchanged: true, base: m.Document, files: m.files}, nil
	}
	m.Document.UpdateIndexes()
	if m.isDirectory {
		return m.buildDirectoryDraft(options)
	}
	original := m.files[0]
	splice, err := original.source.WriteEpisodes(m.Document.GetEpisodes(), options)
	if err != nil {
		return nil, err
	}
	change, err := m.editFile(original, original.name, codec.Edit{Splice: splice})
	if err != nil {
		return nil, err
	}
	return m.assembleVerifiedDraft([]fileChange{change})
}

// assembleVerifiedDraft is assembleDraft for changes that must parse to the edited m.Document.
func (m *Manuscript) assembleVerifiedDraft(changes []fileChange) (*Draft, error) {
	draft, err := m.assembleDraft(changes)
	if err != nil {
		return nil, err
	}
	reclassified, err := document.ReconcileRoundTrip(m.Document, draft.Document)
	if err != nil {
		return nil, err
	}
	draft.Notes = slices.Concat(draft.Notes, describeReclassifications(reclassified), m.Document.DescribeSideEffects())
	return draft, nil
}

// assembleDraft returns the draft that applies changes to the manuscript's files.
func (m *Manuscript) assembleDraft(changes []fileChange) (*Draft, error) {
	draft := &Draft{Unchanged: true, base: m.Document, changes: changes}
	isReplaced, hasNewNames := map[*file]bool{}, false
	for _, change := range changes {
		isReplaced[change.before] = true
		draft.Unchanged = draft.Unchanged && change.before == change.after
		draft.Notes = append(draft.Notes, change.notes...)
		hasNewNames = hasNewNames || change.before == nil || change.after == nil || change.before.name != change.after.name
		if change.after != nil {
			draft.files = append(draft.files, change.after)
		} else if err := change.before.container.CheckRemovable(); err != nil {
			return nil, m.addFileName(change.before.name, err)
		}
	}
	draft.files = append(draft.files, slices.DeleteFunc(slices.Clone(m.files), func(f *file) bool { return isReplaced[f] })...)
	totalSize := 0
	for _, f := range draft.files {
		totalSize += len(f.data)
	}
	if err := storage.CheckSize("the directory after the edit", int64(totalSize)); err != nil {
		return nil, err
	}
	if err := sortFiles(draft.files); err != nil {
		return nil, err
	}
	if m.isDirectory && hasNewNames {
		if err := m.checkMembership(draft.files); err != nil {
			return nil, err
		}
	}
	draft.Document = m.buildDocument(draft.files)
	return draft, nil
}
