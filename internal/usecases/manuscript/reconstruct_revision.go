package manuscript

import (
	"cmp"
	"slices"

	"github.com/doctool/doctool/internal/domain/changeset"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/history"
)

// BuildEntryChangeSet returns all changes of entry. It reports false if the documents before and after entry can no
// longer be reconstructed, so that only its samples are known.
func (m *Manuscript) BuildEntryChangeSet(entry *HistoryEntry) (set changeset.ChangeSet, ok bool) {
	addresses, err := entry.decodeAddressMap()
	if err != nil || len(entry.files) < len(entry.Files) {
		return set, false
	}
	versions := m.reconstructDocuments(entry, getVersionBefore, getVersionAfter)
	if versions == nil {
		return set, false
	}
	before, after := versions[0], versions[1]
	before.Revision, after.Revision = entry.oldRevision, entry.newRevision
	set = changeset.FromAddressMap(addresses, before, after, changeset.Options{Limit: changeset.NoLimit})
	// An address map that was built for another view may number the episodes differently.
	isUnresolved := func(change changeset.Change) bool { return change.BeforeSource == "" && change.AfterSource == "" }
	return set, entry.isSameView || !slices.ContainsFunc(set.Changes, isUnresolved)
}

// BuildDocumentBefore returns the document as it was before the change of entry.
func (m *Manuscript) BuildDocumentBefore(entry *HistoryEntry) (*document.Document, error) {
	versions := m.reconstructDocuments(entry, getVersionBefore)
	if versions == nil {
		return nil, diagnostic.New(diagnostic.Precondition, "the document before change %d cannot be reconstructed", entry.Number).
			WithHint("another program has edited the manuscript since; compare it with a copy of the old draft")
	}
	versions[0].Revision = entry.oldRevision
	return versions[0], nil
}

// FindOldestReconstructibleChange returns the number of the oldest change that [Manuscript.BuildDocumentBefore] accepts.
func (m *Manuscript) FindOldestReconstructibleChange() (changeNumber int, exists bool) {
	for entry := range m.IterateHistory() {
		if entry.isLinked {
			changeNumber = entry.Number
		}
	}
	return changeNumber, changeNumber > 0
}

// reconstructDocuments returns the document at each of versions around entry, or nil if the history does not reach it.
func (m *Manuscript) reconstructDocuments(entry *HistoryEntry, versions ...versionFunc) (documents []*document.Document) {
	if !entry.isLinked {
		return nil
	}
	histories, err := m.traceFiles(m.listChainFrom(entry), entry.Number, history.InsertBeforeDeleted)
	for i := 0; i < len(versions) && err == nil; i++ {
		var files []*file
		if files, _, err = m.reconstructFiles(histories, versions[i], nil); err != nil {
			return nil
		}
		documents = append(documents, m.buildDocument(files))
	}
	return documents
}

// versionFunc returns the name of a file at one revision, or "" if it did not exist, and a function that builds its text.
type versionFunc func(*fileHistory) (name string, buildText func() string)

func getVersionBefore(h *fileHistory) (string, func() string) {
	return h.nameBefore, h.weave.BuildOldText
}
func getVersionAfter(h *fileHistory) (string, func() string) {
	return h.nameAfter, h.weave.BuildNewText
}

// reconstructFiles returns the sorted files of the revision that getVersion selects, and the file of each of histories.
// It reuses the file in reverted, or the current file, if that has the same name and text. Any other file has no bytes.
func (m *Manuscript) reconstructFiles(histories []*fileHistory, getVersion versionFunc, reverted map[*fileHistory]*file) ([]*file, map[*fileHistory]*file, error) {
	var files []*file
	filesByHistory := map[*fileHistory]*file{}
	for _, traced := range histories {
		name, buildText := getVersion(traced)
		if name == "" {
			continue
		}
		version, err := m.reconstructFile(traced, cmp.Or(reverted[traced], traced.current), name, buildText())
		if err != nil {
			return nil, nil, err
		}
		files = append(files, version)
		filesByHistory[traced] = version
	}
	if sortFiles(files) != nil {
		return nil, nil, history.ErrDamaged
	}
	return files, filesByHistory, nil
}

// reconstructFile returns the version of traced with name and text. known is another version of it, or nil.
func (m *Manuscript) reconstructFile(traced *fileHistory, known *file, name, text string) (version *file, err error) {
	if known == nil {
		if known, err = m.loadRemovedFile(traced); err != nil {
			return nil, err
		}
	}
	if known.name == name && known.text == text {
		return known, nil
	}
	version = &file{name: name, text: text, container: known.container}
	return version, m.parseFile(version)
}

// loadRemovedFile returns the file of traced as it was when it was removed.
func (m *Manuscript) loadRemovedFile(traced *fileHistory) (*file, error) {
	if traced.removal == nil {
		return nil, history.ErrDamaged
	}
	data, err := cmp.Or(traced.removal.ByteHunks, traced.removal.Hunks).BuildReverseSplice("")
	if err != nil {
		return nil, err
	}
	return m.loadFile(traced.removal.Before.Name, data.String())
}
