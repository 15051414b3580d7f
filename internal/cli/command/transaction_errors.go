package command

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/cli/receipt"
	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/usecases"
)

// maxReportedStatements is the number of invalid statements that one error lists.
const maxReportedStatements = 20

// newCallLevelInputError returns the error for a global or write flag inside a statement.
func newCallLevelInputError(arg call.Arg) error {
	err := diagnostic.New(diagnostic.BadScript, "%s belongs to the call, not to a statement", schema.FormatFlag(arg.Name))
	// Without one of these, the corrected call would write what the caller meant to keep.
	if arg.Value == "false" || slices.Contains([]string{"dry_run", "if_plan", "save_as", "output"}, arg.Name) {
		return err
	}
	return err.WithSuggestions(call.SuggestRetry("leave it out").DropInputs(arg.Name))
}

// explainStatementError returns the error of failure in terms of the statement's flags.
func explainStatementError(failure *usecases.StatementError) error {
	effect := failure.Effect
	switch {
	case errors.Is(failure, usecases.ErrNoMatch):
		suggestions := effect.Suggestions
		if len(suggestions) == 0 { // each one repeats the whole transaction
			suggestions = append(suggestions, call.SuggestRetry("skip the statement", "optional", "true"))
		}
		return diagnostic.New(diagnostic.NoMatch, "%v", failure).
			WithHint("%s", strings.Join(append(receipt.FormatSkipNotes(effect.Skips), effect.Notes...), "\n")).
			WithSuggestions(suggestions...)
	case errors.Is(failure, usecases.ErrMultipleMatches):
		return diagnostic.New(diagnostic.AmbiguousMatch, "--one was given, and it applies to %d elements", effect.MatchedCount).
			WithCandidates(effect.Candidates...).WithHint("give one of their addresses, or narrow the selector")
	}
	return failure.Err
}

// explainFailures returns the error of first, whose hint also describes the statements that failed after it.
func (t transaction) explainFailures(first *usecases.StatementError) error {
	err := t.locateError(first.Index, explainStatementError(first))
	for _, later := range first.LaterFailures {
		failure := diagnostic.WithLocation(t.formatLocation(later.Index), explainStatementError(later))
		err.Hint += "\nalso " + failure.Message
		for _, candidate := range failure.Candidates {
			err.Hint += fmt.Sprintf("\n  %s %q", candidate.Address, document.TruncateText(candidate.Text, 80))
		}
		if failure.Hint != "" && len(failure.Candidates) == 0 {
			err.Hint += "\n" + failure.Hint
		}
	}
	err.Hint = strings.TrimSpace(err.Hint)
	return err
}

// newSyntaxError returns one error for the invalid statements at indexes.
func (t transaction) newSyntaxError(indexes []int) error {
	if len(indexes) == 1 {
		return t.locateError(indexes[0], t.statements[indexes[0]].Err)
	}
	var lines []string
	for _, index := range indexes[:min(len(indexes), maxReportedStatements)] {
		failure := diagnostic.FromError(t.statements[index].Err)
		line := t.formatLocation(index) + ": " + failure.Message
		if len(failure.Suggestions) > 0 && failure.Suggestions[0].Command == "" {
			line += "; write: " + t.formatCorrectedStatement(index, failure.Suggestions[0])
		} else if failure.Hint != "" {
			line += "; " + failure.Hint
		}
		lines = append(lines, line)
	}
	count := strconv.Itoa(len(indexes))
	if len(indexes) >= maxInvalidStatements {
		count += " or more"
	}
	return diagnostic.New(diagnostic.BadScript, "%s statements are invalid", count).WithHint("%s", strings.Join(lines, "\n"))
}

// locateError prefixes err with the location of the statement at index. A suggestion to
// retry that statement becomes the whole corrected transaction, or a hint if that is too long.
func (t transaction) locateError(index int, err error) *diagnostic.Error {
	failure := diagnostic.WithLocation(t.formatLocation(index), err)
	suggestions := failure.Suggestions
	failure.Suggestions = nil
	original := t.statements[index].Call
	for _, suggestion := range suggestions {
		if violatesRequest(original, suggestion.ApplyTo(original).Call, suggestion.IsRetry()) {
			continue
		}
		if suggestion.Command != "" {
			failure.WithSuggestions(suggestion)
		} else if script, ok := t.formatCorrectedScript(index, suggestion); ok {
			failure.WithSuggestions(suggestScript(suggestion.Reason, script...))
		} else {
			failure.Hint = strings.TrimSpace(fmt.Sprintf("%s\nto %s, write: %s", failure.Hint, suggestion.Reason, t.formatCorrectedStatement(index, suggestion)))
		}
	}
	return failure
}

// formatCorrectedScript returns every statement, with correction applied to the one at
// correctedIndex. ok is false if they exceed maxInlineBytes bytes.
func (t transaction) formatCorrectedScript(correctedIndex int, correction call.Suggestion) (script []string, ok bool) {
	byteCount := 0
	for index, statement := range t.statements {
		line := formatStatement(stripCallLevelInputs(statement.Call))
		if index == correctedIndex {
			line = t.formatCorrectedStatement(index, correction)
		}
		if byteCount += len(line); byteCount > maxInlineBytes {
			return nil, false
		}
		script = append(script, line)
	}
	return script, true
}

// formatCorrectedStatement returns the statement at index with correction applied.
func (t transaction) formatCorrectedStatement(index int, correction call.Suggestion) string {
	return formatStatement(stripCallLevelInputs(correction.ApplyTo(t.statements[index].Call).Call))
}
