package document

import (
	"fmt"

	"github.com/doctool/doctool/internal/domain/diagnostic"
)

// ElementError is the failure to write one element at its position.
type ElementError struct {
	Element *Element
	Err     error
}

func (e *ElementError) Error() string { return e.Err.Error() }
func (e *ElementError) Unwrap() error { return e.Err }

// rejectReclassified returns the error for the first of reclassified, or nil if there is none.
func rejectReclassified(reclassified []Reclassification) error {
	if len(reclassified) == 0 {
		return nil
	}
	return newReadBackError(reclassified[0].Line, reclassified[0].Before, reclassified[0].After)
}

func newReadBackError(element *Element, expected, actual Fields) error {
	outcome := fmt.Sprintf("would read back as %s %q", actual.Type, actual.FormatSummary())
	switch {
	case actual.Type == Episode && expected.Type == Episode && actual.Number != expected.Number:
		return diagnostic.New(diagnostic.CannotRepresent, "episode %d at %s would read back as episode %d", expected.Number, element.GetOrigin(), actual.Number).
			WithHint("a line before it, such as a repeated heading in the front matter, would become an episode heading; delete that line in the same do script")
	case actual.Type == Scene && expected.Type == Scene && actual.Text == expected.Text:
		outcome = "would read back with another cast list, props list or detail"
	case actual.Text != expected.Text && actual.FormatSummary() == expected.FormatSummary():
		offset, _ := MeasureCommonAffixes(expected.Text, actual.Text)
		outcome = fmt.Sprintf("would read back with the text %q", ExtractContext(actual.Text, offset, offset, 40))
	}
	return newMismatchError(element, expected, outcome)
}

func newMismatchError(element *Element, expected Fields, outcome string) error {
	return &ElementError{element, diagnostic.New(diagnostic.CannotRepresent, "%s %q at %s %s", expected.Type, expected.FormatSummary(), element.GetOrigin(), outcome).
		WithHint("the file's format would parse it as another element; change its text, type or position")}
}

func newExtraElementError(actual Fields) error {
	summary := actual.FormatSummary()
	if details := actual.GetLists().Details; summary == "" && len(details) > 0 {
		summary = details[0].Label + ": " + details[0].Value
	}
	return diagnostic.New(diagnostic.CannotRepresent, "%q would read back as a new %s", summary, actual.Type).
		WithHint("the file's format would parse the text as markup; change the text")
}
