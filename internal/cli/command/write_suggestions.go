package command

import (
	"fmt"
	"slices"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/receipt"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/usecases"
)

// maxRepairs is the number of findings that one suggested call repairs.
const maxRepairs = 10

// maxReportedRemainders is the number of searches whose remainder a receipt describes. It counts them all.
const maxReportedRemainders = 10

// finishWriteResult completes result, the receipt of written, and adds its next steps. apply is the call that saves a
// dry run, to which the plan is added.
func (s *session) finishWriteResult(result output.Result, written usecases.WriteResult, apply call.Suggestion) output.Result {
	const maxWarnings = 3
	written.NumberingWarnings = written.NumberingWarnings[:min(len(written.NumberingWarnings), maxWarnings)]
	result = receipt.AddOutcome(result, written)
	isDryRun := written.Status == usecases.StatusDryRun
	if isDryRun {
		result.Next = append(result.Next, apply.WithValues("if_plan", written.Changes.Plan).DropInputs("dry_run", "diff").MarkExact())
	}
	// After a dry run with --save-as, a repair would edit the original.
	if !isDryRun || !s.Call.HasInput("save_as") {
		result.Next = append(result.Next, suggestRepairs(written.Findings, isDryRun)...)
	}
	result.Next = append(result.Next, written.Advice.Suggestions...)
	for _, warning := range written.NumberingWarnings {
		result.Next = append(result.Next, suggestEdits("renumber them", warning.Fix))
	}
	if written.SavedAsPath != "" {
		result.Next = s.redirectSuggestions(result.Next, written.SavedAsPath)
	}
	return result
}

// redirectSuggestions makes suggestions apply to the copy at savedPath. It omits a retry with
// pinned addresses, since the copy has no history through which to forward them.
func (s *session) redirectSuggestions(suggestions []call.Suggestion, savedPath string) []call.Suggestion {
	hasPinnedAddress := len(listPinnedRevisions([]call.Call{s.Call})) > 0
	var redirected []call.Suggestion
	for _, suggestion := range suggestions {
		if suggestion.Command != "" || !hasPinnedAddress {
			redirected = append(redirected, suggestion.WithValues("file", savedPath).DropInputs("save_as", "force", "if_plan"))
		}
	}
	return redirected
}

// suggestRepairs suggests one call that fixes the first findings, and one that lists the rest.
func suggestRepairs(findings []usecases.Finding, isDryRun bool) []call.Suggestion {
	var fixes []call.Call
	for _, finding := range findings[:min(len(findings), maxRepairs)] {
		for _, fix := range finding.Fix {
			if !slices.ContainsFunc(fixes, func(other call.Call) bool { return slices.Equal(other.Args, fix.Args) }) {
				fixes = append(fixes, fix)
			}
		}
	}
	var suggestions []call.Suggestion
	if len(fixes) > 0 {
		suggestions = append(suggestions, suggestEdits("repair it", fixes))
	}
	if len(findings) > maxRepairs && !isDryRun {
		suggestions = append(suggestions, call.SuggestCommand("see every error", "check", "severity", "error", "all", "true"))
	}
	return suggestions
}

// describeRemainders returns the notes and suggestions for what the sweeps of edit left. statements are the calls of a
// transaction, whose retries are combined into one, or nil for a single command.
func describeRemainders(edit usecases.EditSummary, statements []call.Call) (advice selector.Advice) {
	var retries []call.Call
	reportedCount := 0
	for _, remainder := range edit.Remainders {
		if len(remainder.Notes) > 0 {
			if reportedCount++; reportedCount > maxReportedRemainders {
				continue
			}
		}
		advice.Notes = append(advice.Notes, remainder.Notes...)
		for _, suggestion := range remainder.Suggestions {
			if statements == nil || !suggestion.IsRetry() {
				advice.Suggestions = append(advice.Suggestions, suggestion)
				continue
			}
			if statements[remainder.StatementIndex].IsEnabled("one") { // it asks for one change, and has made it
				continue
			}
			retry := suggestion.ApplyTo(statements[remainder.StatementIndex]).WithoutInputs("as").WithInput("optional", "true")
			retries = append(retries, retry)
		}
	}
	if reportedCount > maxReportedRemainders {
		advice.Notes = append(advice.Notes, fmt.Sprintf("left also counts %d more texts", reportedCount-maxReportedRemainders))
	}
	if len(retries) > 0 {
		advice.Suggestions = append(advice.Suggestions, call.SuggestTransaction("change what is left", retries...))
	}
	return advice
}
