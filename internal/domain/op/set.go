package op

import (
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/selector"
)

// predicateInputs names the inputs that narrow a selection.
var predicateInputs = []string{"type", "speaker", "where", "line", "match", "regex", "glob", "ignore_case", "field"}

// Set sets Field to Value in every selected element that has the field.
type Set struct {
	Selector *selector.Selector
	Field    field.Field
	Value    string
}

// RequiresPreview implements [Operation].
func (op Set) RequiresPreview() bool { return maySelectSeveral(op.Selector, op.Field.GetLevel(0)) }

// ApplyTo implements [Operation].
func (op Set) ApplyTo(tx *Transaction) (Effect, error) {
	access := selector.AccessKeep
	if op.Field == field.Text {
		access = selector.AccessOverwrite
	}
	selection, err := tx.ResolveSelector(op.Selector, access)
	switch {
	case err != nil:
	case op.Field == field.Text:
		err = requireSingleLine(selection)
	case op.Field == field.Title:
		var episodes []*document.Element
		if episodes, err = selection.GetElementsAt(document.EpisodeLevel); hasNoEpisodes(episodes) {
			return SetScriptTitle(tx.Document, op.Value)
		}
		for _, episode := range episodes {
			if op.Value != "" {
				ensureEpisodeHeading(episode)
			}
		}
	}
	if err != nil {
		return Effect{}, err
	}
	nearMisses := selection.ReportNearMisses(false)
	var effect Effect
	if op.Field == field.Speaker {
		effect, err = op.reassignSpeeches(tx, selection)
	} else {
		effect, err = TransformElements(selection, op.Field.GetLevel(0), "", op.setField)
	}
	effect.Advice = nearMisses
	return effect, err
}

// requireSingleLine fails if selection has several lines, which would all be overwritten with the same text.
func requireSingleLine(selection *selector.Selection) error {
	lines, err := selection.GetElementsAt(document.LineLevel)
	if len(lines) < 2 {
		return err
	}
	return diagnostic.New(diagnostic.AmbiguousMatch, "set text takes one line, and %d are selected", len(lines)).
		WithHint("give one address; replace edits many lines, and set source a whole scene").
		WithCandidates(selector.NewCandidates(lines)...).
		WithSuggestions(call.SuggestRetry("set the first selected line", "in", lines[0].GetOrigin().String()).DropInputs(predicateInputs...))
}

// setField is the [FieldTransform] of op.
func (op Set) setField(element *document.Element, fields document.Fields) (document.Fields, error) {
	switch {
	case fields.Headingless && op.Value != "":
		err := diagnostic.New(diagnostic.Precondition, "the text before the first heading has no %s", op.Field)
		if lines := element.GetChildren(); op.Field == field.Heading && len(lines) > 0 {
			err.WithSuggestions(call.SuggestCommand("start a scene there", "split", "in", lines[0].GetOrigin().String(), "heading", op.Value))
		}
		return fields, err
	case op.Field == field.Heading:
		return heading.ReplaceText(fields, op.Value), nil
	case op.Field <= field.Delivery && fields.Type != document.Dialogue && op.Value != "":
		err := diagnostic.New(diagnostic.Precondition, "%s has no %s", formatLineType(fields.Type), op.Field)
		if op.Field == field.Speaker {
			err.WithSuggestions(call.SuggestCommand("change its type to dialogue", "set type", "in", element.GetOrigin().String(), "to", "dialogue", "spoken_by", op.Value))
		}
		return fields, err
	case (op.Field == field.Location || op.Field == field.SceneNumber) && op.Value != op.Field.FormatValue(fields):
		fields = separateNumber(element, fields)
	case op.Field == field.Text && op.Value != fields.Text:
		return op.Field.SetValue(fields, trimTypeMarker(element.GetSource(), document.Fields{Type: fields.Type, Text: op.Value}).Text)
	case op.Field == field.Voice, op.Field == field.Delivery:
		return op.Field.SetValue(fields, TrimParentheses(op.Value))
	}
	return op.Field.SetValue(fields, op.Value)
}

// formatLineType returns lineType as a noun with its article.
func formatLineType(lineType document.Type) string {
	if lineType == document.Action {
		return "an action line"
	}
	return "a " + lineType.String()
}
