package op

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/comment"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/selector"
)

// TrackedChangeIndex is the tracked changes of a document as it was parsed.
type TrackedChangeIndex struct {
	changes   []document.LocatedChange
	indexByID map[string]int
}

// NewTrackedChangeIndex lists the tracked changes of doc.
func NewTrackedChangeIndex(doc *document.Document) (*TrackedChangeIndex, error) {
	changes, err := doc.ListTrackedChanges()
	index := &TrackedChangeIndex{changes, make(map[string]int, len(changes))}
	for i, change := range changes {
		index.indexByID[change.ID] = i
	}
	return index, err
}

// SelectChanges returns the changes of index that are in selection and satisfy filter.
func (index *TrackedChangeIndex) SelectChanges(selection *selector.Selection, filter comment.Filter) (selected []document.LocatedChange, _ error) {
	candidates := index.changes
	if len(filter.IDs) > 0 {
		candidates = nil
	}
	for _, id := range filter.IDs {
		i, exists := index.indexByID[id]
		if !exists {
			return nil, diagnostic.New(diagnostic.NotFound, "no tracked change has the id %q", id).
				WithHint("it has been resolved or edited since it was listed").
				WithSuggestions(call.SuggestCommand("list the tracked changes", "review list"))
		}
		candidates = append(candidates, index.changes[i])
	}
	isInSelection, err := selection.BuildContainsFunc()
	isSeen := map[string]bool{} // filter.IDs may repeat an ID
	for _, change := range candidates {
		if isInSelection(change.Element) && (filter.Author == "" || strings.EqualFold(filter.Author, change.Author)) && !isSeen[change.ID] {
			selected = append(selected, change)
			isSeen[change.ID] = true
		}
	}
	return selected, err
}

// ResolveTrackedChanges accepts or rejects tracked changes. It only records its decision in [Transaction.Decisions],
// because the markup is resolved after the elements are serialized.
type ResolveTrackedChanges struct {
	// Selector selects the elements that the changes are in.
	Selector *selector.Selector
	Filter   comment.Filter
	Decision document.Decision
}

// RequiresPreview implements [Operation].
func (op ResolveTrackedChanges) RequiresPreview() bool {
	return maySelectSeveralReviewItems(op.Selector, op.Filter)
}

// ApplyTo implements [Operation].
func (op ResolveTrackedChanges) ApplyTo(tx *Transaction) (_ Effect, err error) {
	if tx.trackedChanges == nil {
		if tx.trackedChanges, err = NewTrackedChangeIndex(tx.Document); err != nil {
			return Effect{}, err
		}
	}
	selection, err := tx.ResolveSelector(op.Selector, selector.AccessKeep)
	if err != nil {
		return Effect{}, err
	}
	changes, err := tx.trackedChanges.SelectChanges(selection, op.Filter)
	for _, change := range changes {
		if earlier := tx.Decisions[change.ID]; earlier != 0 && earlier != op.Decision {
			return Effect{}, diagnostic.New(diagnostic.Precondition, "tracked change %s is both accepted and rejected", change.ID)
		}
		tx.Decisions[change.ID] = op.Decision
	}
	return Effect{SelectedCount: len(changes), MatchedCount: len(changes)}, err
}

// StartReview turns change tracking on in every file. It is also its own [document.FileEdit].
type StartReview struct {
	// Name is the revision set to activate, in a format that has sets.
	Name string
}

// RequiresPreview implements [Operation].
func (StartReview) RequiresPreview() bool { return false }

// ApplyTo implements [Operation].
func (op StartReview) ApplyTo(tx *Transaction) (Effect, error) {
	if tx.Document.GetSource().GetChangeTracker() == nil {
		return Effect{}, NewUntrackableError()
	}
	tx.Document.AddFileEdit(op)
	return Effect{SelectedCount: len(tx.Document.Files), MatchedCount: len(tx.Document.Files)}, nil
}

// BuildPatches implements [document.FileEdit].
func (op StartReview) BuildPatches(saved *document.Document, fileIndex int, _ document.WriteOptions) ([]document.Patch, []document.AuxiliaryChange, error) {
	patches, err := saved.Files[fileIndex].Source.GetChangeTracker().EnableTracking(op.Name)
	return patches, []document.AuxiliaryChange{{Kind: document.Edited, Part: "tracking", After: "on"}}, err
}

// NewUntrackableError returns the error for a request to track changes in a format that cannot store them.
func NewUntrackableError() *diagnostic.Error {
	return diagnostic.New(diagnostic.CannotRepresent, "the manuscript's format cannot store tracked changes").
		WithHint("edit without tracking, and export a redline of the changes")
}

// maySelectSeveralReviewItems is maySelectSeveral for comments and tracked changes, where one ID counts as one address.
func maySelectSeveralReviewItems(s *selector.Selector, filter comment.Filter) bool {
	return len(filter.IDs) != 1 && maySelectSeveral(s, document.LineLevel)
}
