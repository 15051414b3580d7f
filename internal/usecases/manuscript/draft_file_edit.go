package manuscript

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/changeset"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/codec"
)

// applyFileEdits returns draft with the file edits of the manuscript's document applied in order.
func (m *Manuscript) applyFileEdits(draft *Draft, options document.WriteOptions) (*Draft, error) {
	var auxiliary []document.AuxiliaryChange
	for _, edit := range m.Document.GetFileEdits() {
		changes, previousCount := slices.Clone(draft.changes), len(auxiliary)
		for fileIndex, f := range draft.files {
			patches, described, err := edit.BuildPatches(draft.Document, fileIndex, options)
			if err != nil {
				return nil, m.addFileName(f.name, err)
			}
			if len(patches) > 0 {
				if changes, err = m.patchFile(changes, f, patches); err != nil {
					return nil, err
				}
				auxiliary = append(auxiliary, described...)
			}
		}
		if len(auxiliary) == previousCount {
			continue
		}
		patched, err := m.assembleDraft(changes)
		if err == nil {
			err = document.VerifySameScript(draft.Document, patched.Document)
		}
		if err != nil {
			return nil, err
		}
		draft = patched
	}
	draft.auxiliary = changeset.DescribeAuxiliary(auxiliary, m.Document, draft.Document)
	return draft, nil
}

// patchFile returns changes, which it may modify, with patches applied to f: a file that they produce or leave as it is.
func (m *Manuscript) patchFile(changes []fileChange, f *file, patches []document.Patch) ([]fileChange, error) {
	step, err := m.editFile(f, f.name, codec.Edit{Splice: document.NewSplice(f.text, patches...)})
	return appendFileChange(changes, step), err
}

// appendFileChange returns changes, which it may modify, followed by step. Two changes of one file become one.
func appendFileChange(changes []fileChange, step fileChange) []fileChange {
	index := slices.IndexFunc(changes, func(change fileChange) bool { return change.after == step.before })
	if step.before == nil || index < 0 {
		return append(changes, step)
	}
	change := &changes[index]
	change.after, change.notes = step.after, slices.Concat(change.notes, step.notes)
	if change.before == nil || change.after == nil {
		change.splice = nil
		return changes
	}
	change.splice = change.splice.ComposeSplice(step.splice)
	if change.before.name == change.after.name && change.before.data == change.after.data {
		change.after = change.before
	}
	return changes
}
