package manuscript

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/changeset"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
)

// ResolveTrackedChanges returns draft, which comes from [Manuscript.BuildDraft], with decisions applied to the tracked
// changes whose IDs are its keys. A rejection changes what the files parse to, so the result has its own address map.
func (m *Manuscript) ResolveTrackedChanges(draft *Draft, decisions map[string]document.Decision) (*Draft, error) {
	if len(decisions) == 0 {
		return draft, nil
	}
	decisionsByFile, described, err := m.groupDecisions(draft, decisions)
	if err != nil {
		return nil, err
	}
	changes, rewrite := slices.Clone(draft.changes), changeset.Rewrite{Edited: m.Document, Saved: draft.Document}
	remainingCount := len(draft.files)
	for fileIndex, f := range draft.files {
		var patches []document.Patch
		if len(decisionsByFile[fileIndex]) > 0 {
			if patches, err = f.source.GetChangeTracker().ResolveChanges(decisionsByFile[fileIndex]); err != nil {
				return nil, m.addFileName(f.name, err)
			}
			if changes, err = m.patchFile(changes, f, patches); err != nil {
				return nil, err
			}
			index := slices.IndexFunc(changes, func(change fileChange) bool { return change.after != nil && change.after.name == f.name })
			if before := changes[index].before; before != nil && remainingCount > 1 && changes[index].after.isEmptiedByResolution() {
				changes[index] = fileChange{before: before, notes: []string{f.name + " is removed, because no text is left in it"}}
				remainingCount--
				continue
			}
		}
		spans := changeset.MapCopiedSpans(document.NewSplice(f.text, patches...))
		rewrite.Files = append(rewrite.Files, changeset.RewrittenFile{SavedIndex: fileIndex, Spans: spans})
	}
	resolved, err := m.assembleDraft(changes)
	if err != nil {
		return nil, err
	}
	rewrite.Result = resolved.Document
	resolved.auxiliary = slices.Concat(draft.auxiliary, changeset.DescribeAuxiliary(described, m.Document, draft.Document))
	resolved.addresses = rewrite.BuildAddressMap(resolved.auxiliary)
	resolved.Notes = append(resolved.Notes, resolved.describeLostData()...)
	pending, err := resolved.Document.ListTrackedChanges()
	resolved.Notes = append(resolved.Notes, describePendingChanges(pending))
	return resolved, err
}

// describePendingChanges returns a note that counts changes by author.
func describePendingChanges(changes []document.LocatedChange) string {
	if len(changes) == 0 {
		return "no tracked change is left"
	}
	countByAuthor := map[string]int{}
	for _, change := range changes {
		countByAuthor[change.Author]++
	}
	var counts []string
	for _, author := range slices.Sorted(maps.Keys(countByAuthor)) {
		counts = append(counts, fmt.Sprintf("%d by %q", countByAuthor[author], author))
	}
	return "tracked changes left: " + document.TruncateText(strings.Join(counts, ", "), 200)
}

// groupDecisions returns decisions by the index of a file in draft and the key of a change, and describes each. It
// refuses a decision that depends on another edit in draft, which was made without seeing its result.
func (m *Manuscript) groupDecisions(draft *Draft, decisions map[string]document.Decision) (byFile map[int]map[string]document.Decision, described []document.AuxiliaryChange, err error) {
	changes, err := draft.Document.ListTrackedChanges()
	byFile, hasConflict := map[int]map[string]document.Decision{}, false
	for _, change := range changes {
		decision := decisions[change.ID]
		if decision == 0 {
			continue
		}
		if byFile[change.FileIndex] == nil {
			byFile[change.FileIndex] = map[string]document.Decision{}
		}
		byFile[change.FileIndex][change.Key] = decision
		description := document.AuxiliaryChange{Kind: document.Accepted, Part: string(change.Kind), ID: change.ID, Element: change.Element, Before: change.Before, After: change.After}
		if decision == document.Reject {
			description.Kind, description.Before, description.After = document.Rejected, change.After, change.Before
			hasConflict = hasConflict || change.Element != nil && m.Document.FindCounterpart(change.Element).GetState().IsEdited()
		}
		described = append(described, description)
	}
	if err == nil && (hasConflict || len(described) < len(decisions)) {
		err = diagnostic.New(diagnostic.Precondition, "the transaction both resolves a tracked change and edits its line").
			WithHint("put the statements that accept or reject before all others")
	}
	return byFile, described, err
}
