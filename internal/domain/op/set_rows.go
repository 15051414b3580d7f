package op

import (
	"fmt"
	"slices"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/selector"
)

// RowFields are the fields that [SetRows] can set, in the order in which it sets them.
var RowFields = []field.Field{
	field.Type, field.Speaker, field.Voice, field.Delivery, field.Text,
	field.Heading, field.Setting, field.Location, field.Time, field.SceneNumber, field.Title,
}

// Row is one row of a listing that was edited outside doctool.
type Row struct {
	// Location identifies the row in messages, such as "row 3".
	Location string
	// Selector is one address.
	Selector *selector.Selector
	// Values has some of [RowFields]. Each belongs to the addressed element or to an ancestor.
	Values map[field.Field]string
}

// SetRows sets each value of Rows that differs from the document's. A row is stale if it differs and its element was
// edited or deleted after the revision that its address is pinned to.
type SetRows struct {
	Rows []Row
	// SkipStale applies the other rows when some are stale, instead of failing.
	SkipStale bool
}

// RequiresPreview implements [Operation].
func (SetRows) RequiresPreview() bool { return true }

// cellKey identifies one field of one element.
type cellKey struct {
	element *document.Element
	field   field.Field
}

// ApplyTo implements [Operation].
func (op SetRows) ApplyTo(tx *Transaction) (Effect, error) {
	var effect Effect
	var staleRows []diagnostic.Candidate
	assigned := map[cellKey]Row{}
	for _, row := range op.Rows {
		isChanged, err := row.applyRow(tx, assigned)
		switch {
		case diagnostic.HasCode(err, diagnostic.StaleAddress):
			staleRows = append(staleRows, diagnostic.Candidate{Address: row.Location, Text: err.Error()})
			continue
		case err != nil:
			located := diagnostic.WithLocation(row.Location, err)
			located.Suggestions = slices.DeleteFunc(slices.Clone(located.Suggestions), call.Suggestion.IsRetry)
			return effect, located
		case !isChanged:
			effect.UnchangedCount++
		}
		effect.MatchedCount++
	}
	effect.SelectedCount = len(op.Rows)
	if len(staleRows) == 0 {
		return effect, nil
	}
	const maxListedRows = 20
	summary := fmt.Sprintf("%d of %d rows are stale: the manuscript changed there after they were listed", len(staleRows), len(op.Rows))
	staleRows = staleRows[:min(len(staleRows), maxListedRows)]
	if !op.SkipStale {
		err := diagnostic.New(diagnostic.StaleAddress, "%s", summary).WithCandidates(staleRows...)
		if effect.MatchedCount == effect.UnchangedCount {
			return effect, err.WithHint("no other row changes anything; list the rows again")
		}
		return effect, err.WithSuggestions(call.SuggestRetry("apply only the other rows", "skip_stale", "true"))
	}
	effect.Notes = append(effect.Notes, summary+"; they are skipped")
	for _, row := range staleRows {
		effect.Notes = append(effect.Notes, row.Address+": "+row.Text)
	}
	return effect, nil
}

// applyRow sets the values of r that differ from the parsed document, and records them in assigned.
func (r Row) applyRow(tx *Transaction, assigned map[cellKey]Row) (isChanged bool, err error) {
	selection, err := tx.ResolveSelector(r.Selector, selector.AccessKeep)
	if err != nil {
		return false, err
	}
	if len(selection.Roots) != 1 {
		return false, diagnostic.New(diagnostic.Usage, "the address selects %d elements, and a row is one", len(selection.Roots))
	}
	changedFields := map[*document.Element][]field.Field{}
	for _, f := range RowFields {
		value, isGiven := r.Values[f]
		owner := selection.Roots[0].GetAncestor(f.GetLevel(0))
		if owner == nil && value != "" {
			return false, diagnostic.New(diagnostic.Usage, "%s is a field of a %s, but the address is of a %s", f, f.GetLevel(0), selection.Roots[0].GetLevel())
		}
		if owner == nil || !isGiven || isSameCell(f, value, f.FormatValue(owner.GetOrigin().GetFields())) {
			continue
		}
		if earlier, ok := assigned[cellKey{owner, f}]; ok && earlier.Values[f] != value {
			return false, diagnostic.New(diagnostic.Precondition, "%s of %s is %q here, but %q in %s", f, owner.GetOrigin(), value, earlier.Values[f], earlier.Location)
		}
		assigned[cellKey{owner, f}] = r
		changedFields[owner] = append(changedFields[owner], f)
	}
	if len(changedFields) == 0 {
		return false, nil
	}
	if _, err := tx.ResolveSelector(r.Selector, selector.AccessOverwriteFields); err != nil {
		return false, err
	}
	for owner := selection.Roots[0]; owner != nil; owner = owner.GetParent() {
		if len(changedFields[owner]) > 0 {
			if err := r.setFields(owner, changedFields[owner]); err != nil {
				return false, err
			}
		}
	}
	return true, nil
}

// setFields gives element the values that r has for targets, in one edit.
func (r Row) setFields(element *document.Element, targets []field.Field) (err error) {
	if element.GetLevel() == document.EpisodeLevel {
		ensureEpisodeHeading(element)
	}
	fields := element.GetFields()
	for _, f := range targets {
		value := restoreTypography(r.Values[f], f.FormatValue(element.GetOrigin().GetFields()))
		if f == field.Type {
			fields, err = changeLineType(fields, value)
		} else {
			fields, err = Set{Field: f, Value: value}.setField(element, fields)
		}
		if err != nil {
			return err
		}
	}
	return updateFields(element, fields)
}

// changeLineType returns fields with the line type called typeName, and without the cue if that is not dialogue.
func changeLineType(fields document.Fields, typeName string) (document.Fields, error) {
	lineType, ok := document.ParseType(typeName)
	if !ok || lineType.GetLevel() != document.LineLevel {
		return fields, diagnostic.New(diagnostic.Usage, "%q is not a line type", typeName)
	}
	return document.Fields{Type: lineType, Text: fields.Text}, nil
}
