package manuscript

// A tracked edit cannot remove a file of a directory, because rejecting the change needs the file's text. The file stays
// with all its text as a tracked deletion, and has no episode. Resolving its last change removes it if it is then empty.

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/codec"
)

// isRemovalPending reports whether f has no script, but has deleted text that a rejection would restore.
func (f *file) isRemovalPending() bool {
	tracker := f.source.GetChangeTracker()
	if tracker == nil || !document.IsBlank(f.source) {
		return false
	}
	changes, _ := tracker.ListTrackedChanges() // the review commands report a damaged part
	return slices.ContainsFunc(changes, func(change document.TrackedChange) bool {
		return change.Before != "" && change.Offset != document.OutsideScript
	})
}

// markPendingRemovals sets IsRemoved in each of documentFiles, which describe files, unless that leaves no episode.
func markPendingRemovals(documentFiles []document.File, files []*file) {
	keptCount := len(files)
	for i, f := range files {
		if keptCount > 1 && f.isRemovalPending() {
			documentFiles[i].IsRemoved = true
			keptCount--
		}
	}
}

// removeFile returns the change that removes f. If options track changes and the format of f stores deleted text, the
// change makes all of f a tracked deletion instead.
func (m *Manuscript) removeFile(f *file, options document.WriteOptions) (fileChange, error) {
	if !options.TrackChanges {
		return fileChange{before: f}, nil
	}
	splice, err := f.source.WriteEpisodes(nil, options)
	if err != nil {
		return fileChange{}, m.addFileName(f.name, err)
	}
	change, err := m.editFile(f, f.name, codec.Edit{Splice: splice})
	if err == nil && !change.after.isRemovalPending() {
		change = fileChange{before: f}
	}
	return change, err
}

// isEmptiedByResolution reports whether f, in which tracked changes were resolved, has nothing left to read or review.
func (f *file) isEmptiedByResolution() bool {
	if !document.IsBlank(f.source) {
		return false
	}
	changes, err := f.source.GetChangeTracker().ListTrackedChanges()
	return err == nil && len(changes) == 0 && len(f.source.ListExtraContent(document.NewSpan(0, len(f.source.GetText())))) == 0
}
