package op

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/pattern"
	"github.com/doctool/doctool/internal/domain/selector"
)

// TextRewriter returns the edited form of text, and the number of replacements in it. text is a value of element, or
// auxiliary text if element is nil. It runs concurrently.
type TextRewriter func(element *document.Element, text string) (rewritten string, hitCount int, err error)

// rewriteSelection applies rewrite to the searched fields of selection and, if those are all fields of the whole document,
// to its auxiliary text. from, unless it is nil, matches every text that rewrite changes.
func (tx *Transaction) rewriteSelection(selection *selector.Selection, from *pattern.Pattern, rewrite TextRewriter) (total Effect, _ error) {
	var hitCount atomic.Int64
	for level := document.LineLevel; level >= document.EpisodeLevel; level-- {
		targets, scope, word := listTargetFields(selection, level), selection, ""
		if len(targets) == 0 {
			continue
		}
		if from != nil && field.AreVerbatim(targets) {
			word = from.GetRequiredWord()
			if !selection.HasPredicate() {
				scope = selection.NarrowToPattern(from)
			}
		}
		effect, err := SubstituteInElements(scope, level, word, func(element *document.Element, fields document.Fields) (document.Fields, error) {
			fields, count, err := tx.rewriteFields(element, fields, targets, rewrite)
			if count > 0 {
				hitCount.Add(int64(count))
			}
			return fields, err
		})
		if err != nil {
			return total, err
		}
		for _, skip := range effect.Skips {
			_, count, _ := tx.rewriteFields(skip.Element, skip.Element.GetFields(), targets, rewrite)
			hitCount.Add(-int64(count))
		}
		if scope != selection {
			effect.SelectedCount = selection.CountElements(level)
		}
		total.AddEffect(effect)
		total.Subject = cmp.Or(effect.Subject, total.Subject)
	}
	total.HitCount = int(hitCount.Load())
	if !selection.IsWholeDocument() || !selection.SelectsAllFields() {
		return total, nil
	}
	effect, err := tx.RewriteAuxiliaryText(rewrite)
	total.AddEffect(effect)
	return total, err
}

// listTargetFields returns the fields to edit at level. A named field is always edited, whereas "*" excludes the fields
// of the selected elements' ancestors.
func listTargetFields(selection *selector.Selection, level document.Level) []field.Field {
	if selection.SelectsAllFields() && level < selection.GetLevel() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(selection.Fields), func(f field.Field) bool { return f.GetLevel(document.LineLevel) != level })
}

// rewriteFields applies rewrite to targets in the fields of element, and returns the sum of its hit counts. The error is [ErrNoMatch]
// if that is 0.
func (tx *Transaction) rewriteFields(element *document.Element, fields document.Fields, targets []field.Field, rewrite TextRewriter) (_ document.Fields, hitCount int, err error) {
	rewriteValue := func(value string) (string, error) {
		rewritten, count, err := rewrite(element, value)
		if hitCount += count; count > 0 && err == nil {
			rewritten = tx.Emphasis.RepairEmphasis(value, rewritten)
		}
		return rewritten, err
	}
	for _, target := range targets {
		previousCount := hitCount
		if fields, err = target.RewriteValues(fields, rewriteValue); err != nil {
			return fields, hitCount, err
		}
		if target == field.Speaker && hitCount > previousCount {
			hitCount += (hitCount - previousCount) * element.GetSource().CountRepeatedCues(element.GetBlock())
		}
	}
	if hitCount == 0 {
		return fields, 0, ErrNoMatch
	}
	return fields, hitCount, nil
}
