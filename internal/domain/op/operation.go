// Package op implements every edit of a document.
//
// An [Operation] changes the fields and positions of elements in memory, and never handles a file. A command is a
// [Transaction] of one operation, and a script is one of many. The caller then serializes the document once, or
// discards it.
package op

import (
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/pattern"
	"github.com/doctool/doctool/internal/domain/selector"
)

// Operation is one edit.
type Operation interface {
	// RequiresPreview reports whether the edit may reach beyond one explicit address, and so is a dry run by default.
	// It does not depend on the document.
	RequiresPreview() bool
	// ApplyTo edits the document of tx. After an error the document may be partly edited, and must be discarded.
	ApplyTo(tx *Transaction) (Effect, error)
}

// Effect is the outcome of an operation, apart from the changes that the document records.
type Effect struct {
	// SelectedCount is the number of selected elements. MatchedCount is the number that the operation applied to, of
	// which UnchangedCount already had the requested value.
	SelectedCount, MatchedCount, UnchangedCount int
	Skips                                       []Skip
	// HitCount is the number of occurrences that a replacement or a rename replaced.
	HitCount int
	// Pairs has the result of each pair of a [ReplaceTable].
	Pairs []PairResult
	// Sweeps are the searches whose remaining occurrences are counted once the document is serialized.
	Sweeps []Sweep
	// GroupsSamples is true if the changes are best summarized by one sample of each kind.
	GroupsSamples bool
	// StatementIndexes has the statement that made each change of a short batch, and is otherwise nil.
	StatementIndexes map[document.Change]int
	// Subject is the element that an operation on one address edited, created or deleted.
	Subject *document.Element
	// Candidates are the first few elements, if a structural operation applied to several.
	Candidates []diagnostic.Candidate
	// MissedPattern is the pattern of a selector or a replacement that matched nothing, or nil.
	MissedPattern *pattern.Pattern
	// AppliedByChange is the number of an earlier change that already made this edit, or 0.
	AppliedByChange int
	selector.Advice

	// rewrittenTexts has the previous value of each auxiliary text that changed.
	rewrittenTexts []string
}

// Skip is a selected element that an operation cannot apply to.
type Skip struct {
	Element *document.Element
	Reason  string
}

// AddEffect adds the counts, skips, sweeps and advice of other to e.
func (e *Effect) AddEffect(other Effect) {
	e.SelectedCount += other.SelectedCount
	e.MatchedCount += other.MatchedCount
	e.UnchangedCount += other.UnchangedCount
	e.HitCount += other.HitCount
	e.Skips, e.Sweeps = append(e.Skips, other.Skips...), append(e.Sweeps, other.Sweeps...)
	e.Pairs = append(e.Pairs, other.Pairs...)
	e.rewrittenTexts = append(e.rewrittenTexts, other.rewrittenTexts...)
	e.AddAdvice(other.Advice)
}

// maySelectSeveral reports whether s may select more than one element of level.
func maySelectSeveral(s *selector.Selector, level document.Level) bool {
	addressLevel, isSingle := s.GetSingleLevel()
	return !isSingle || addressLevel < level
}
