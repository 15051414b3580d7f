package op

import (
	"errors"
	"sync/atomic"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/selector"
)

// ErrNoMatch is returned by a [FieldTransform] that does not apply to an element.
var ErrNoMatch = errors.New("the transform does not apply to the element")

// FieldTransform returns the new fields of element, given its current fields. It runs concurrently and must not edit the
// document. In a sweep, a [diagnostic.Precondition] or [diagnostic.CannotRepresent] error skips the element; any other
// error fails the operation.
type FieldTransform func(element *document.Element, fields document.Fields) (document.Fields, error)

// transformResult is the outcome of a [FieldTransform] that applied to element.
type transformResult struct {
	element *document.Element
	// pending is zero if the element is unchanged or skipped.
	pending    document.PendingFields
	skipReason *diagnostic.Error
}

// TransformElements applies transform to the selected elements of level. If word is not "", transform must return
// [ErrNoMatch] for an element that does not contain it, and may not be called for one.
func TransformElements(selection *selector.Selection, level document.Level, word string, transform FieldTransform) (Effect, error) {
	return transformElements(selection, level, word, transform, false)
}

// SubstituteInElements is [TransformElements] for a transform that only exchanges words: see [document.State.IsSubstituted].
func SubstituteInElements(selection *selector.Selection, level document.Level, word string, transform FieldTransform) (Effect, error) {
	return transformElements(selection, level, word, transform, true)
}

func transformElements(selection *selector.Selection, level document.Level, word string, transform FieldTransform, isSubstitution bool) (Effect, error) {
	var growth growthCounter
	results, selectedCount, err := selector.CollectElements(selection, level, word, func(results []transformResult, element *document.Element) ([]transformResult, error) {
		before := element.GetFields()
		after, err := transform(element, before)
		if err == nil {
			err = growth.addBytes(measureFields(after) - measureFields(before))
		}
		if err == nil && !after.Equal(before) {
			after, err = normalizeFields(element, element.GetBlock(), after)
		}
		switch {
		case err == nil && after.Equal(before):
			return append(results, transformResult{element: element}), nil
		case err == nil:
			pending := element.GetEditor().PrepareFields(before, after)
			pending.IsSubstitution = isSubstitution
			return append(results, transformResult{element: element, pending: pending}), nil
		case errors.Is(err, ErrNoMatch):
			return results, nil
		case diagnostic.HasCode(err, diagnostic.Precondition), diagnostic.HasCode(err, diagnostic.CannotRepresent):
			return append(results, transformResult{element: element, skipReason: diagnostic.FromError(err)}), nil
		}
		return nil, err
	})
	if err != nil {
		return Effect{}, err
	}
	_, isSingle := selection.GetSingleLevel()
	isSingle = isSingle && len(selection.Roots) == 1 && selection.Roots[0].GetLevel() >= level
	effect, err := commitResults(results, isSingle)
	effect.SelectedCount = selectedCount
	return effect, err
}

// commitResults sets the fields that results have prepared, and counts each outcome. If isSingle is true, the caller
// addressed the one element, so a reason to skip it is an error.
func commitResults(results []transformResult, isSingle bool) (effect Effect, _ error) {
	for _, result := range results {
		switch {
		case result.skipReason != nil && isSingle:
			return effect, diagnostic.WithLocation(result.element.GetOrigin().String(), result.skipReason)
		case result.skipReason != nil:
			effect.Skips = append(effect.Skips, Skip{result.element, result.skipReason.Message})
			continue
		case result.pending != document.PendingFields{}:
			result.pending.CommitFields()
		default:
			effect.UnchangedCount++
		}
		effect.MatchedCount++
		if isSingle {
			effect.Subject = result.element
		}
	}
	return effect, nil
}

// growthCounter sums the bytes that an operation adds. It is safe for concurrent use.
type growthCounter struct{ total atomic.Int64 }

// addBytes adds byteCount, and fails once the total exceeds the size limit of a document. It ignores small amounts,
// which the check at save time covers, since contention on the counter would slow a sweep.
func (g *growthCounter) addBytes(byteCount int) error {
	if byteCount < 256 {
		return nil
	}
	return document.CheckGrowth(g.total.Add(int64(byteCount)))
}

func measureFields(fields document.Fields) int {
	return len(fields.Speaker) + len(fields.Voice) + len(fields.Delivery) + len(fields.Text)
}
