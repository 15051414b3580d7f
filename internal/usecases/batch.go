package usecases

import (
	"errors"
	"slices"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/selector"
)

const (
	// maxBatchNotes bounds the notes that a batch collects from its statements.
	maxBatchNotes = 3
	// maxBatchFailures bounds the failed statements that a batch reports.
	maxBatchFailures = 5
	// maxSampledStatements is the length of the longest batch whose changes are attributed to its statements.
	maxSampledStatements = 32
)

// The errors of a statement whose operation succeeded with the wrong number of matches.
var (
	ErrNoMatch         = errors.New("the statement matches no element")
	ErrMultipleMatches = errors.New("the statement matches more than one element")
)

// Batch is the [op.Operation] that applies several statements in order, all or none.
type Batch []Statement

// Statement is one operation of a [Batch].
type Statement struct {
	Operation op.Operation
	// Location identifies the statement in notes, such as "line 3".
	Location string
	// Name, if set, lets later statements address the element that this one acts on.
	Name string
	// AllowNoMatch continues the batch if the operation matches nothing.
	AllowNoMatch bool
	// RequireSingleMatch fails the batch if the operation matches several elements.
	RequireSingleMatch bool
}

// StatementError reports that the statement at Index of a [Batch] failed with Err.
type StatementError struct {
	Index  int
	Effect op.Effect
	Err    error
	// LaterFailures are the following statements that also select nothing or too much.
	LaterFailures []*StatementError
}

func (e *StatementError) Error() string { return e.Err.Error() }
func (e *StatementError) Unwrap() error { return e.Err }

// RequiresPreview is always true for a batch.
func (Batch) RequiresPreview() bool { return true }

// ApplyTo applies each statement to transaction, and returns the sum of their effects. It
// returns the first failure as a [StatementError].
func (b Batch) ApplyTo(transaction *op.Transaction) (op.Effect, error) {
	var total op.Effect
	attribution := changeAttribution{statementIndexes: map[document.Change]int{}}
	for index, statement := range b {
		effect, err := statement.applyTo(transaction)
		if err != nil {
			return total, &StatementError{index, effect, err, b.findLaterFailures(transaction, index, err)}
		}
		if len(b) > 1 && len(b) <= maxSampledStatements {
			attribution.addStatement(transaction.Document)
			total.StatementIndexes = attribution.statementIndexes
		}
		if effect.MatchedCount == 0 && statement.AllowNoMatch {
			effect.Notes = nil // the caller expected the miss
		}
		for _, note := range effect.Notes[:min(len(effect.Notes), maxBatchNotes-len(total.Notes))] {
			total.Notes = append(total.Notes, statement.Location+": "+note)
		}
		for i := range effect.Sweeps {
			effect.Sweeps[i].StatementIndex = index
		}
		effect.Advice = selector.Advice{}
		total.AddEffect(effect)
		if effect.AppliedByChange > 0 {
			total.MatchedCount++
		}
	}
	return total, nil
}

// findLaterFailures continues b after the statement at failedIndex returned err, so that one error can report every
// selector that needs a correction. It stops at any other failure, and at one that leaves a name undefined.
func (b Batch) findLaterFailures(transaction *op.Transaction, failedIndex int, err error) (failures []*StatementError) {
	if !isSelectionError(err) {
		return nil
	}
	for index := failedIndex + 1; index < len(b) && b[failedIndex].Name == "" && len(failures) < maxBatchFailures-1; index++ {
		effect, err := b[index].applyTo(transaction)
		if isSelectionError(err) {
			failedIndex, failures = index, append(failures, &StatementError{Index: index, Effect: effect, Err: err})
		} else if err != nil {
			break
		}
	}
	return failures
}

// isSelectionError reports whether err says that a statement selects nothing, or more than it may.
func isSelectionError(err error) bool {
	codes := []diagnostic.Code{diagnostic.NoMatch, diagnostic.NotFound, diagnostic.AmbiguousAddress, diagnostic.AmbiguousMatch}
	return errors.Is(err, ErrNoMatch) || errors.Is(err, ErrMultipleMatches) ||
		slices.ContainsFunc(codes, func(code diagnostic.Code) bool { return diagnostic.HasCode(err, code) })
}

// splitAfterReview returns the leading statements of b that start a review or resolve tracked changes, and b with those
// statements made empty, which keeps the indexes of the others. Both are nil unless b has statements of both kinds.
func (b Batch) splitAfterReview() (review, edits Batch) {
	count := slices.IndexFunc(b, func(statement Statement) bool {
		_, isResolution := statement.Operation.(op.ResolveTrackedChanges)
		_, isStart := statement.Operation.(op.StartReview)
		return !isResolution && !isStart
	})
	if count <= 0 {
		return nil, nil
	}
	return b[:count], append(slices.Repeat(Batch{{Operation: Batch{}, AllowNoMatch: true}}, count), b[count:]...)
}

// applyTo applies the operation, checks its number of matches and binds s.Name.
func (s Statement) applyTo(transaction *op.Transaction) (op.Effect, error) {
	editCount := len(transaction.Document.GetEditLog())
	effect, err := transaction.ApplyOperation(s.Operation)
	switch {
	case err != nil:
		return effect, err
	case effect.MatchedCount == 0 && effect.AppliedByChange == 0 && !s.AllowNoMatch:
		if element := transaction.FindOverwrittenMatch(effect.MissedPattern); element != nil {
			return effect, diagnostic.New(diagnostic.NoMatch, "%v: an earlier statement changed that text in %s", ErrNoMatch, element.GetOrigin()).
				WithHint("give that address, or the text as it is after the change: %q", element.GetFields().FormatSummary())
		}
		return effect, ErrNoMatch
	case effect.MatchedCount > 1 && s.RequireSingleMatch:
		if effect.Candidates == nil {
			effect.Candidates = selector.NewCandidates(transaction.Document.GetEditLog()[editCount:])
		}
		return effect, ErrMultipleMatches
	case s.Name == "":
		return effect, nil
	case transaction.Names[s.Name] != nil:
		return effect, diagnostic.New(diagnostic.BadScript, "@%s is already defined", s.Name)
	case effect.Subject == nil:
		return effect, diagnostic.New(diagnostic.BadScript, "cannot define @%s: the statement does not act on exactly one element", s.Name)
	}
	transaction.Names[s.Name] = effect.Subject
	return effect, nil
}
