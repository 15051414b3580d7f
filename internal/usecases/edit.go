package usecases

import (
	"cmp"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/changeset"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/infra/format/inline"
	"github.com/doctool/doctool/internal/usecases/manuscript"
)

// Edit is the [Mutation] that applies one operation, which may be a [Batch].
type Edit struct {
	Operation op.Operation
	// PinnedRevisions are the revisions of the operation's pinned addresses. They bound the
	// search of the history for the request's IdempotencyKey.
	PinnedRevisions []string
}

// EditSummary reports what an [Edit] selected and replaced.
type EditSummary struct {
	op.Effect
	// IsNoMatch is true if the operation found nothing to apply to.
	IsNoMatch bool
	// Target describes the element that a single-target operation acted on. It is nil for any other operation.
	Target *changeset.Target
	// Heading is that of the addressed scene, if its typed number is not its position.
	Heading string
	// Remainders report what each sweep or rename left anywhere in the files.
	Remainders []op.Remainder
}

// EpisodeNumberError reports an edit that cannot be serialized because a new episode has
// the number of the one after it.
type EpisodeNumberError struct {
	Err error
	// Renumbering is the edit that frees the number, if run in the same batch.
	Renumbering call.Call
}

func (e *EpisodeNumberError) Error() string { return e.Err.Error() }
func (e *EpisodeNumberError) Unwrap() error { return e.Err }

func (e Edit) requiresPreview() bool { return e.Operation.RequiresPreview() }

func (e Edit) isBatch() bool {
	_, isBatch := e.Operation.(Batch)
	return isBatch
}

func (e Edit) buildDraft(w *write) (*manuscript.Draft, error) {
	m := w.manuscript
	if number, isRetry := m.FindRepeatedChange(w.request.IdempotencyKey, e.PinnedRevisions...); isRetry {
		w.result.AppliedByChange = number
		return m.BuildDraft(w.request.Options)
	}
	batch, _ := e.Operation.(Batch)
	review, edits := batch.splitAfterReview()
	if review == nil {
		return e.applyOperation(w, m, newResolver(m))
	}
	// The edits apply to the text and the tracking mode that those statements leave.
	reviewed, err := Edit{Operation: review}.applyOperation(w, m, newResolver(m))
	if err != nil {
		return nil, err
	}
	if reviewed.Unchanged {
		return Edit{Operation: edits}.applyOperation(w, m, newResolver(m))
	}
	stage, reviewEffect := m.NewStage(reviewed), w.result.Edit.Effect
	resolver := selector.NewResolver(stage.Document, stage)
	resolver.UnpinnedRevision = m.Document.Revision
	edited, err := Edit{Operation: edits}.applyOperation(w, stage.Manuscript, resolver)
	if err != nil {
		return nil, err
	}
	w.result.Edit.AddEffect(reviewEffect)
	w.planIncludesScene, w.result.Edit.IsNoMatch = true, false
	return stage.ComposeDraft(edited)
}

// applyOperation applies e.Operation to m, whose selectors resolver resolves, and returns the draft.
func (e Edit) applyOperation(w *write, m *manuscript.Manuscript, resolver *selector.Resolver) (*manuscript.Draft, error) {
	options := w.request.Options
	transaction := op.NewTransaction(resolver, e.isBatch())
	transaction.Author = options.Author
	// Writers also type Markdown emphasis in formats that do not display it.
	transaction.Emphasis = cmp.Or(m.GetMetadata().InlineSyntax, inline.Markdown)
	effect, err := transaction.ApplyOperation(e.Operation)
	if err != nil {
		return nil, err
	}
	if err := transaction.FinalizeDocument(); err != nil {
		return nil, err
	}
	if options.TrackChanges, err = decideTracking(m, w.request.Tracking); err != nil {
		return nil, err
	}
	draft, err := m.BuildDraft(options)
	if err != nil {
		return nil, wrapEpisodeNumberError(err, m.Document)
	}
	if draft, err = m.ResolveTrackedChanges(draft, transaction.Decisions); err != nil {
		return nil, err
	}

	// An unpinned address can come to mean an identical line in another scene.
	w.planIncludesScene = transaction.UsedUnpinnedAddress
	w.result.IsTracked = options.TrackChanges && m.Document.GetRoot().GetState().IsDirty()
	w.result.Advice, w.result.AppliedByChange = effect.Advice, effect.AppliedByChange
	w.result.Advice.Notes = append(w.result.Advice.Notes, transaction.DescribeLostSettings()...)
	w.result.Edit = summarizeEdit(transaction, effect, draft)
	return draft, nil
}

// summarizeEdit describes the effect of transaction, which draft serializes.
func summarizeEdit(transaction *op.Transaction, effect op.Effect, draft *manuscript.Draft) EditSummary {
	summary := EditSummary{Effect: effect, Heading: transaction.FindMisleadingHeading(), Remainders: transaction.CountRemainders(effect.Sweeps, draft.Document)}
	if effect.Subject != nil && (!draft.Unchanged || !effect.Subject.IsDeleted()) {
		summary.Target = new(changeset.DescribeTarget(effect.Subject, draft.Document))
	}
	summary.IsNoMatch = draft.Unchanged && effect.MatchedCount == 0 && effect.AppliedByChange == 0 && summary.Target == nil
	return summary
}

func (Edit) validateDraft(w *write, draft *manuscript.Draft) { w.validateEdit(draft) }

// wrapEpisodeNumberError returns err as an [EpisodeNumberError] if renumbering the later
// episodes of edited would resolve it.
func wrapEpisodeNumberError(err error, edited *document.Document) error {
	renumbering := op.BuildRenumberRequest(edited)
	if !diagnostic.HasCode(err, diagnostic.CannotRepresent) || renumbering.Command == "" {
		return err
	}
	return &EpisodeNumberError{err, renumbering}
}
