package usecases

import (
	"cmp"
	"fmt"

	"github.com/doctool/doctool/internal/domain/check"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/merge"
	"github.com/doctool/doctool/internal/domain/parallel"
	"github.com/doctool/doctool/internal/usecases/manuscript"
)

// Merge is the [Mutation] that applies the changes between two other drafts to the manuscript.
type Merge struct {
	BasePath, TheirsPath string
	OnConflict           merge.ConflictMode
	// TheirTypes and HasAtomicLines are as in [merge.Operation].
	TheirTypes     []document.Type
	HasAtomicLines bool
}

// MergeSummary reports what a [Merge] could not combine. If the request's file is temporary, so is their draft, and each
// omission is then a conflict too.
type MergeSummary struct {
	Conflicts []merge.Conflict
	Omissions []merge.Omission
}

func (Merge) requiresPreview() bool { return true }

func (mutation Merge) buildDraft(w *write) (*manuscript.Draft, error) {
	operation, err := mutation.buildOperation(w.service, w.manuscript)
	if err != nil {
		return nil, err
	}
	summary := &w.result.Merge
	draft, err := Edit{Operation: operation}.buildDraft(w)
	summary.Conflicts = operation.Conflicts
	if err != nil || w.result.AppliedByChange != 0 {
		return draft, err
	}
	if draft.Unchanged { // the pipeline does not validate it, but the comments of an earlier run still mark the conflicts
		mutation.validateDraft(w, draft)
	}
	summary.Omissions = operation.FindOmissions(draft.Document, w.result.IsTracked)
	if !w.request.IsTemporaryFile || len(summary.Omissions) == 0 {
		return draft, nil
	}
	for _, omission := range summary.Omissions {
		element := cmp.Or(omission.Element, w.manuscript.Document.GetEpisodes()[0])
		summary.Conflicts = append(summary.Conflicts, merge.Conflict{Reason: fmt.Sprintf("their %s cannot be merged", omission.Part), Theirs: omission.Text, Element: element})
	}
	switch mutation.OnConflict {
	case merge.KeepOurs:
		return draft, nil
	case merge.AddComment:
		return Edit{Operation: merge.OmissionComments{Merge: operation, Omissions: summary.Omissions}}.buildDraft(w)
	}
	return nil, merge.NewConflictError(len(summary.Conflicts))
}

// buildOperation opens the base and their draft, and returns the operation that merges them into ours.
func (mutation Merge) buildOperation(s *Service, ours *manuscript.Manuscript) (*merge.Operation, error) {
	drafts, err := parallel.MapItems([]string{mutation.BasePath, mutation.TheirsPath}, 1, func(path string) (*manuscript.Manuscript, error) {
		return manuscript.Open(s.Options.GetDraftOptions(path))
	})
	if err != nil {
		return nil, err
	}
	base, theirs := drafts[0], drafts[1]
	if err := s.checkDrafts(ours, base, theirs); err != nil {
		return nil, err
	}
	return &merge.Operation{
		Base: base.NewComparedDraft(base.Document), Theirs: theirs.NewComparedDraft(theirs.Document),
		Ours: ours.NewComparedDraft(ours.Document), OnConflict: mutation.OnConflict, TheirTypes: mutation.TheirTypes, HasAtomicLines: mutation.HasAtomicLines,
	}, nil
}

func (mutation Merge) validateDraft(w *write, draft *manuscript.Draft) {
	w.validateEdit(draft)
	if len(w.result.Merge.Conflicts) > 0 && mutation.OnConflict == merge.AddComment {
		w.addDraftFindings(check.FindMergeConflicts(draft.Document))
	}
}
