package receipt

import (
	"fmt"
	"slices"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/usecases"
)

// AddOutcome returns result with what the receipts of all mutations share: where written was saved, its notes, its plan
// and the errors that it introduces.
func AddOutcome(result output.Result, written usecases.WriteResult) output.Result {
	isDryRun := written.Status == usecases.StatusDryRun
	result.Revision, result.IsWritten = written.Revision, written.Status == usecases.StatusWritten || written.SavedAsPath != ""
	if written.IsTracked && written.Status != usecases.StatusUnchanged {
		result.Receipt = result.Receipt.AppendBool("tracked", true)
	}
	result.Receipt = result.Receipt.AppendNonZero("change", written.ChangeNumber).AppendNonEmpty("saved_as", written.SavedAsPath)
	result.Notes = slices.Concat(formatFindingNotes(written.Findings, isDryRun), result.Notes, written.Advice.Notes)
	for _, warning := range written.NumberingWarnings {
		result.Notes = append(result.Notes, warning.Message)
	}
	if isDryRun {
		result.Receipt = result.Receipt.AppendText("plan", written.Changes.Plan)
		result.Notes = append(result.Notes, "nothing is written yet")
	}
	if len(written.Findings) > 0 {
		result.Exit, result.Receipt = output.ExitFindings, result.Receipt.AppendInt("errors", len(written.Findings))
	}
	return result
}

// formatFindingNotes describes the first few of the errors that a write introduces.
func formatFindingNotes(findings []usecases.Finding, isDryRun bool) []string {
	verb, condition := "introduced", ""
	if isDryRun {
		verb, condition = "would introduce", " once this is saved"
	}
	var notes []string
	for _, finding := range findings[:min(len(findings), maxFindings)] {
		notes = append(notes, fmt.Sprintf("%s %s at %s: %s", verb, finding.Rule, finding.Address, finding.Message))
	}
	if omittedCount := len(findings) - len(notes); omittedCount > 0 {
		notes = append(notes, fmt.Sprintf("and %d more, which check lists%s", omittedCount, condition))
	}
	return notes
}
