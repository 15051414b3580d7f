package usecases

import (
	"context"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/changeset"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/usecases/manuscript"
)

// Mutation is a change to a manuscript: an [Edit], a [Merge] or an [Undo].
type Mutation interface {
	// requiresPreview reports whether the mutation is a dry run in [ModeDefault].
	requiresPreview() bool
	// buildDraft mutates w.manuscript in memory, serializes it and verifies that it parses back. It also sets the
	// fields of w.result that are specific to the mutation.
	buildDraft(w *write) (*manuscript.Draft, error)
	// validateDraft sets the findings of w.result for the draft that buildDraft returned.
	validateDraft(w *write, draft *manuscript.Draft)
}

// write is the state of one run of [Service.ApplyMutation].
type write struct {
	service    *Service
	manuscript *manuscript.Manuscript
	request    WriteRequest
	isDryRun   bool
	result     WriteResult
	// planIncludesScene is as in [changeset.Options].
	planIncludesScene bool
}

// ApplyMutation is the write pipeline: lock, mutate, serialize, verify, validate, save and
// record. A dry run takes the same path without the lock, and returns before the save.
//
// An error means that nothing was written. If the manuscript was read, the result then
// still has its Revision.
func (s *Service) ApplyMutation(ctx context.Context, request WriteRequest) (WriteResult, error) {
	isDryRun := request.Mode.IsDryRun(request.Mutation.requiresPreview())
	needsLock := !isDryRun && request.SaveAsPath == "" && !request.IsTemporaryFile
	m, err := s.openForWrite(ctx, needsLock)
	if err != nil {
		return WriteResult{}, err
	}
	defer m.Close()
	w := &write{service: s, manuscript: m, request: request, isDryRun: isDryRun, result: WriteResult{Revision: m.Document.Revision}}
	draft, err := w.buildValidatedDraft()
	if err != nil || isDryRun {
		return w.result, err
	}
	// A copy is saved even if it equals the manuscript, unless the operation matched nothing.
	if !draft.Unchanged || request.SaveAsPath != "" && !w.result.Edit.IsNoMatch {
		err = w.saveDraft(ctx, draft)
	}
	return w.result, err
}

// buildValidatedDraft runs every step that precedes the save, and describes the draft in w.result.
func (w *write) buildValidatedDraft() (*manuscript.Draft, error) {
	request, result := w.request, &w.result
	if request.SaveAsPath != "" {
		if err := w.manuscript.CheckSaveAs(request.SaveAsPath); err != nil {
			return nil, err
		}
	}
	draft, err := request.Mutation.buildDraft(w)
	if err != nil {
		return nil, err
	}
	if !draft.Unchanged {
		result.Status, result.Changes = StatusWritten, w.buildChangeSet(draft)
		if w.isDryRun {
			result.Status = StatusDryRun
		}
		if request.ExpectedPlan != "" && !strings.EqualFold(request.ExpectedPlan, result.Changes.Plan) {
			return nil, diagnostic.New(diagnostic.PlanChanged, "the changes no longer match plan %s", request.ExpectedPlan)
		}
		request.Mutation.validateDraft(w, draft)
	}
	result.Advice.Notes = slices.Concat(result.Advice.Notes, draft.Notes, w.manuscript.DescribeExcludedFiles())
	return draft, nil
}

// buildChangeSet returns the changes of draft. If those of a [Batch] exceed the request's limit and form several
// groups, it has one of each group.
func (w *write) buildChangeSet(draft *manuscript.Draft) changeset.ChangeSet {
	limit := w.request.ChangeLimit
	set := draft.BuildChangeSet(changeset.Options{
		Limit: limit, GroupByKind: w.result.Edit.GroupsSamples && limit != changeset.NoLimit,
		ComputePlan: w.isDryRun || w.request.ExpectedPlan != "", PlanIncludesScene: w.planIncludesScene,
	})
	if edit, _ := w.request.Mutation.(Edit); edit.isBatch() && set.ChangeCount > limit {
		if grouped := draft.BuildChangeSet(changeset.Options{Limit: limit, GroupByKind: true, StatementIndexes: w.result.Edit.StatementIndexes}); len(grouped.Changes) > 1 {
			set.Changes = grouped.Changes
		}
	}
	return set
}

// saveDraft writes draft where the request says, and records it in the history if that is over the manuscript.
func (w *write) saveDraft(ctx context.Context, draft *manuscript.Draft) (err error) {
	m, request := w.manuscript, w.request
	var saved manuscript.SaveResult
	switch {
	case request.SaveAsPath != "":
		err = m.SaveDraftAs(draft, request.SaveAsPath)
	case request.IsTemporaryFile:
		err = m.OverwriteFile(draft)
	default:
		saved, err = m.SaveDraft(ctx, draft, manuscript.SaveMetadata{Author: request.Options.Author, Call: request.Call, IdempotencyKey: request.IdempotencyKey})
	}
	if err != nil {
		return err
	}
	w.result.Revision, w.result.ChangeNumber, w.result.SavedAsPath = draft.Document.Revision, saved.ChangeNumber, request.SaveAsPath
	w.result.Advice.Notes = append(w.result.Advice.Notes, saved.Notes...)
	return nil
}
