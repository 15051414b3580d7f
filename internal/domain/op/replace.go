package op

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/pattern"
	"github.com/doctool/doctool/internal/domain/selector"
)

// Replace replaces the matches of From with To, in the fields that the selector names.
type Replace struct {
	Selector *selector.Selector
	From     *pattern.Pattern
	To       pattern.Template
	// All allows more than one match in a field value.
	All bool
	// KeepCase is true if To gives each replacement the capitals of its match.
	KeepCase bool
}

// RequiresPreview implements [Operation].
func (op Replace) RequiresPreview() bool {
	level, isSingle := op.Selector.GetSingleLevel()
	return !isSingle || slices.ContainsFunc(op.Selector.Fields, func(f field.Field) bool { return f.GetLevel(level) > level })
}

// ApplyTo implements [Operation].
func (op Replace) ApplyTo(tx *Transaction) (Effect, error) {
	selection, err := tx.ResolveSelector(op.Selector, selector.AccessKeep)
	if err != nil {
		return Effect{}, err
	}
	var advice selector.Advice
	if !selection.IsWholeDocument() { // the remainder of a whole sweep has the other fields
		advice = selection.ReportOtherFields(op.From)
	}
	advice.AddAdvice(selection.ReportOtherSpellings(op.From, "from"))
	rewrite, log := op.newRewriter(tx.Deadline), &rewriteLog{}
	if op.From.IsLiteral() && !op.From.IsWholeWord() && op.RequiresPreview() && !document.IsHanName(op.From.String()) {
		rewrite = log.recordTexts(rewrite)
	}
	effect, err := tx.rewriteSelection(selection, op.From, rewrite)
	if err != nil {
		return effect, err
	}
	var partialWords partialWordCounter
	for _, text := range log.listOldTexts(effect) {
		spans, _ := op.From.FindSpans(text, tx.Deadline) // the sweep has matched it already
		for _, span := range spans {
			partialWords.addMatch(text, span)
		}
	}
	advice.Notes = append(partialWords.formatNotes(), advice.Notes...)
	if effect.MatchedCount+len(effect.Skips) == 0 {
		effect.MissedPattern = op.From
		if len(advice.Notes) == 0 {
			advice = selection.ExplainSweepMiss(op.From)
		}
	}
	effect.Advice, effect.Sweeps = advice, op.listSweeps(tx, selection, effect)
	return effect, nil
}

// listSweeps returns the sweep of op, which had effect, unless op has a single target.
func (op Replace) listSweeps(tx *Transaction, selection *selector.Selection, effect Effect) []Sweep {
	switch {
	case !op.RequiresPreview():
		return nil
	case !op.From.IsLiteral():
		return newRegexSweep(op.From, selection, tx.Deadline)
	}
	pair := Pair{op.From.String(), op.To.GetLiteralText()}
	logIndex := tx.RecordReplacement(effect.HitCount, listReplacementForms(pair, op.KeepCase)...)
	return []Sweep{literalSearch{from: pair.From, to: pair.To, ignoresCase: op.From.IgnoresCase(), isWholeWord: op.From.IsWholeWord(), selection: selection, logIndex: logIndex, hasSkips: len(effect.Skips) > 0}.newSweep()}
}

// listReplacementForms returns pair.To and, if keepsCase is true, its usual other capitalizations.
func listReplacementForms(pair Pair, keepsCase bool) []string {
	if !keepsCase {
		return []string{pair.To}
	}
	return []string{pair.To, strings.ToLower(pair.To), strings.ToUpper(pair.To), pattern.MatchCase(pair.To, "", "Aa"), pattern.MatchCase(pair.To, "", "Aa Aa")}
}

func (op Replace) newRewriter(deadline *pattern.Deadline) TextRewriter {
	return func(element *document.Element, value string) (string, int, error) {
		replaced, matchCount, err := op.From.ReplaceAll(value, op.To, deadline)
		switch {
		case matchCount < 2 || err != nil:
		case !op.All:
			err = op.newAmbiguousMatchError(element, matchCount)
		case op.From.IsLiteral():
			spans, _ := op.From.FindSpans(value, deadline) // without overlapping matches
			matchCount = len(spans)
		}
		return replaced, matchCount, err
	}
}

func (op Replace) newAmbiguousMatchError(element *document.Element, matchCount int) error {
	all := "all of them"
	if matchCount == 2 {
		all = "both"
	}
	quoted := `"` + strings.ReplaceAll(op.From.String(), "\n", `\n`) + `"`
	location, candidates := "a text outside the script", []diagnostic.Candidate(nil)
	if element != nil {
		location = element.GetOrigin().String()
		candidates = append(candidates, selector.NewCandidate(element))
	}
	return diagnostic.New(diagnostic.AmbiguousMatch, "%s occurs %d times in %s", document.TruncateText(quoted, 80), matchCount, location).
		WithCandidates(candidates...).
		WithHint("give a longer search text, or replace %s", all).
		WithSuggestions(call.SuggestRetry("replace every match", "all", "true"))
}
