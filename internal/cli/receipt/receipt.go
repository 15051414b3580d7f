// Package receipt describes a write to its caller, in enough detail that no read is needed to verify it.
//
// A receipt is one record that starts with the status, followed by samples of the changes. [FormatEdit] or [FormatUndo]
// builds it, and [AddOutcome] completes it. Every text in it is bounded, unless the caller asks for all.
package receipt

import (
	"fmt"
	"slices"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/usecases"
)

const (
	// MaxSamples is the number of changes that a receipt lists without --diff.
	MaxSamples = 5
	// maxSampleBytes bounds each text of a sample.
	maxSampleBytes = 48
	// MaxTargetBytes bounds each text of the receipt for a single target.
	MaxTargetBytes = 240
	// maxSkipReasons is the number of distinct skip reasons that a receipt reports.
	maxSkipReasons = 3
	// maxFindings is the number of introduced errors that a receipt describes.
	maxFindings = 3
)

// New returns a receipt that has only its status.
func New(status usecases.WriteStatus) output.Record {
	names := [...]string{usecases.StatusUnchanged: "unchanged", usecases.StatusDryRun: "dry-run", usecases.StatusWritten: "written"}
	return output.Record{}.AppendText("status", names[status])
}

// FormatEdit returns the receipt of an edit or transaction. If showAll is true, texts
// are not truncated.
func FormatEdit(written usecases.WriteResult, showAll bool) output.Result {
	if written.Status == usecases.StatusUnchanged {
		return formatUnchangedReceipt(written)
	}
	edit, changes := written.Edit, written.Changes
	samples := changeFormatter{isDryRun: written.Status == usecases.StatusDryRun, isSingleTarget: edit.Target != nil, maxBytes: maxSampleBytes}
	target := samples
	target.maxBytes = MaxTargetBytes
	if showAll {
		samples.maxBytes, target.maxBytes = 0, 0
	}
	changedKey, skippedKey := "changed", "skipped"
	if samples.isDryRun {
		changedKey, skippedKey = "would_change", "would_skip"
	}

	result := output.Result{Receipt: New(written.Status)}
	if edit.Target != nil {
		result.Receipt = append(result.Receipt.AppendInt(changedKey, changes.ElementCount), target.formatTarget(*edit.Target)...)
	} else {
		result.Receipt = result.Receipt.AppendInt("matched", edit.SelectedCount).AppendInt(changedKey, changes.ElementCount).
			AppendInt(skippedKey, len(edit.Skips)).AppendNonZero("already", edit.UnchangedCount)
		result.Receipt = appendSweepCounts(result.Receipt, edit)
	}
	result.Receipt = result.Receipt.AppendNonEmpty("heading", truncateText(edit.Heading, target.maxBytes))
	if !samples.isDryRun && (edit.Target == nil || edit.Target.Kind == document.Deleted) {
		result.Receipt = result.Receipt.AppendText("rev", written.Revision)
	}
	// The count of each pair describes a table that was saved on its own.
	needsSamples := edit.Target == nil && (len(edit.Pairs) == 0 || edit.StatementIndexes != nil || samples.isDryRun || showAll)
	if needsSamples || showAll && changes.ChangeCount > 1 {
		for _, change := range changes.Changes {
			sample := samples.formatChange(change)
			if change.GroupSize > 1 {
				sample = sample.AppendInt("count", change.GroupSize)
			}
			result.Samples = append(result.Samples, sample)
		}
	}
	if count := len(result.Samples); count > 0 && count < changes.ChangeCount && changes.Changes[0].GroupSize == 0 {
		result.Notes = append(result.Notes, fmt.Sprintf("the first %d are shown", count))
	}
	pairRecords, pairNotes := formatPairResults(edit, showAll)
	result.Samples = append(pairRecords, result.Samples...)
	result.Notes = slices.Concat(pairNotes, result.Notes, FormatSkipNotes(edit.Skips))
	return result
}

// formatUnchangedReceipt returns the receipt of an edit that changes nothing.
func formatUnchangedReceipt(written usecases.WriteResult) output.Result {
	edit := written.Edit
	result := output.Result{Receipt: New(written.Status), Notes: FormatSkipNotes(edit.Skips)}
	switch {
	case written.AppliedByChange > 0:
		result.Receipt = result.Receipt.AppendInt("changed", 0).AppendInt("change", written.AppliedByChange)
		result.Notes = append(result.Notes, fmt.Sprintf("change %d did this already", written.AppliedByChange))
	case edit.Target != nil:
		result.Receipt = result.Receipt.AppendInt("changed", 0).AppendText("addr", edit.Target.From.String())
	default:
		result.Receipt = appendSweepCounts(result.Receipt.AppendInt("matched", edit.SelectedCount).AppendInt("changed", 0).AppendInt("skipped", len(edit.Skips)), edit)
	}
	if edit.IsNoMatch {
		result.Exit = output.ExitNoMatch
	}
	return result
}

// FormatSkipNotes returns one note for each distinct reason in skips.
func FormatSkipNotes(skips []op.Skip) []string {
	var firstSkips []op.Skip
	countByReason := map[string]int{}
	for _, skip := range skips {
		countByReason[skip.Reason]++
		if countByReason[skip.Reason] == 1 && len(firstSkips) < maxSkipReasons {
			firstSkips = append(firstSkips, skip)
		}
	}
	var notes []string
	for _, skip := range firstSkips {
		notes = append(notes, fmt.Sprintf("skipped %d, first %s: %s", countByReason[skip.Reason], skip.Element.GetOrigin(), skip.Reason))
	}
	return notes
}
