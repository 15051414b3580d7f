package command

import (
	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/usecases"
)

// prepareRead returns the service and the parsed selector for a read with flags.
func (s *session) prepareRead(flags SelectorFlags) (*usecases.Service, *selector.Selector, error) {
	query, err := flags.parseSelector()
	if err != nil {
		return nil, nil, err
	}
	service, err := s.newService()
	return service, query, err
}

// newSelectionResult returns the result of a read that produced table. notes precede the
// selector's advice. The exit code is 1 if nothing matched.
func newSelectionResult(summary usecases.SelectionSummary, table *output.Table, notes ...string) output.Result {
	result := output.Result{Revision: summary.Revision, Table: table, Notes: append(notes, summary.Advice.Notes...), Next: summary.Advice.Suggestions}
	if summary.MatchCount == 0 {
		result.Exit = output.ExitNoMatch
	}
	return result
}

// formatOrigin returns the address of element in the revision that it was read from, or "" if element is nil.
func formatOrigin(element *document.Element) string {
	if element == nil {
		return ""
	}
	return element.GetOrigin().String()
}

// newCountedResult is newSelectionResult with a note that counts the matches, each of which is a noun.
func newCountedResult(summary usecases.SelectionSummary, table *output.Table, noun string) output.Result {
	return newSelectionResult(summary, table, document.FormatCount(summary.MatchCount, noun))
}
