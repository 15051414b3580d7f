package receipt

import (
	"fmt"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/usecases"
)

// appendSweepCounts appends to r the number of occurrences that edit replaced, and the number that it left in the file.
func appendSweepCounts(r output.Record, edit usecases.EditSummary) output.Record {
	r = r.AppendNonZero("hits", edit.HitCount)
	if len(edit.Remainders) == 0 {
		return r
	}
	leftCount := 0
	for _, remainder := range edit.Remainders {
		leftCount += remainder.Count
	}
	return r.AppendInt("left", leftCount)
}

// formatPairResults returns one record for each pair of a table. Unless showAll is true, texts are truncated, and of
// many pairs that matched exactly once, as in a translation, all but the first few are counted in a note.
func formatPairResults(edit usecases.EditSummary, showAll bool) (records []output.Record, notes []string) {
	const maxSingleHitPairs = 2
	maxBytes, singleHitCount := 24, 0
	if showAll {
		maxBytes = 0
	}
	for _, pair := range edit.Pairs {
		if pair.HitCount == 1 && !showAll && len(edit.Pairs) > 2*MaxSamples {
			if singleHitCount++; singleHitCount > maxSingleHitPairs {
				continue
			}
		}
		records = append(records, output.Record{}.AppendText("from", truncateText(pair.From, maxBytes)).AppendText("to", truncateText(pair.To, maxBytes)).AppendInt("hits", pair.HitCount))
	}
	if omittedCount := len(edit.Pairs) - len(records); omittedCount > 0 {
		notes = append(notes, fmt.Sprintf("%d of the %d pairs are not shown: each has hits=1", omittedCount, len(edit.Pairs)))
	}
	return records, notes
}
