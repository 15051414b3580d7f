package usecases

import (
	"slices"
	"strconv"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/comment"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/usecases/manuscript"
)

// ListTrackedChanges returns the tracked changes in the elements of query that satisfy filter, in document order.
func (s *Service) ListTrackedChanges(query *selector.Selector, filter comment.Filter) (Listing[document.LocatedChange], error) {
	return listRows(s, query, func(doc *document.Document, selection *selector.Selection) ([]document.LocatedChange, error) {
		index, err := op.NewTrackedChangeIndex(doc)
		if err != nil {
			return nil, err
		}
		return index.SelectChanges(selection, filter)
	})
}

// decideTracking reports whether the edits made to the document of m are written as tracked changes. If requested is
// nil they are when a file that they reach has tracking on.
func decideTracking(m *manuscript.Manuscript, requested *bool) (bool, error) {
	doc := m.Document
	switch isSupported := doc.GetSource().GetChangeTracker() != nil; {
	case !isSupported && requested != nil && *requested:
		return false, newRedlineError(m)
	case !isSupported:
		return false, nil
	case requested != nil:
		return *requested, nil
	}
	return slices.ContainsFunc(doc.GetRoot().GetSlots(), func(episode *document.Element) bool {
		// An edit of no element, such as one of a page header, can reach any file.
		isReached := episode.GetState().IsDirty() || !doc.GetRoot().GetState().IsDirty()
		return isReached && episode.GetSource().GetChangeTracker().IsTrackingEnabled()
	}), nil
}

// newRedlineError refuses to track an edit of m. It suggests the Word file that shows the recorded edits as tracked
// changes or, before the first edit, a Word copy in which edits can be tracked.
func newRedlineError(m *manuscript.Manuscript) error {
	redlinePath := m.GetName() + "-redline.docx"
	exportStep := call.SuggestCommand("export a Word copy, and track the edit there", "export", "output", redlinePath)
	if number, exists := m.FindOldestReconstructibleChange(); exists {
		exportStep = call.SuggestCommand("export a redline of the edits so far", "export", "since", strconv.Itoa(number), "output", redlinePath)
	}
	return op.NewUntrackableError().
		WithHint("edit without tracking; export %s N to a .docx file then shows change N and all later ones as tracked changes", call.Input("since")).
		WithSuggestions(exportStep, call.SuggestRetry("preview it without tracking").DropInputs("track"))
}
