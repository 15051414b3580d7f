package op

import (
	"slices"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// The ways in which an occurrence of a literal can differ from it.
const (
	otherCase    = "in another case"
	otherSpacing = "with other spacing"
	otherQuotes  = "with other quotes"
	withEmphasis = "split by emphasis"
)

// literalSearch describes the replacement of a literal, for counting what it left.
type literalSearch struct {
	from, to                 string
	ignoresCase, isWholeWord bool
	selection                *selector.Selection
	// logIndex is the result of [Transaction.RecordReplacement].
	logIndex int
	// hasSkips is true if the replacement could not edit some selected element.
	hasSkips bool
	// isTableRow is true for a pair of a table, which gets no suggestion, since repeating a table can undo a swap.
	isTableRow bool
}

func (s literalSearch) newSweep() Sweep { return Sweep{Text: s.from, CountRemainder: s.countRemainder} }

func (s literalSearch) findSpans(text string) (spans []document.Span) {
	// A replacement that only corrects the case or the spacing is not left over.
	for span, ok := textutil.FindLooseMatch(text, s.from, 0); ok; span, ok = textutil.FindLooseMatch(text, s.from, int(span.End)) {
		if span.GetText(text) != s.to && (!s.isWholeWord || textutil.IsWholeWords(text, span)) {
			spans = append(spans, span)
		}
	}
	return spans
}

// classifyMatch returns how match differs from s.from, or "" if the search matches it.
func (s literalSearch) classifyMatch(match string) string {
	switch {
	case match == s.from, s.ignoresCase && strings.EqualFold(match, s.from):
		return ""
	case strings.EqualFold(match, s.from):
		return otherCase
	case strings.ContainsAny(match, textutil.EmphasisMarks):
		return withEmphasis
	case strings.EqualFold(strings.Map(textutil.StraightenQuote, match), strings.Map(textutil.StraightenQuote, s.from)):
		return otherQuotes
	}
	return otherSpacing
}

func (s literalSearch) countRemainder(scan *TextScan) Remainder {
	occurrences, outsideCount := scan.FindLiteral(s.from, s.findSpans)
	var tally Tally
	var exact []Occurrence
	var suggestions []call.Suggestion
	foundCount := len(occurrences)
	occurrences = scan.RemoveReplacements(occurrences, s.logIndex, s.findSpans)
	// Searching the same fields again would replace the text that was just written.
	isRepeatable := len(occurrences) == foundCount && !strings.Contains(strings.ToLower(s.to), strings.ToLower(s.from)) || strings.EqualFold(s.from, s.to)
	for _, o := range occurrences {
		difference := s.classifyMatch(o.Span.GetText(o.Text))
		if difference == "" {
			exact = append(exact, o)
			tally.AddCount(s.formatLocation(o), 1)
			continue
		}
		tally.AddCount(o.FormatLocation()+" "+difference, 1)
		retry, canRetry := s.suggestRetry(o, difference, isRepeatable)
		if canRetry && !slices.ContainsFunc(suggestions, func(other call.Suggestion) bool { return other.Reason == retry.Reason }) {
			suggestions = append(suggestions, retry)
		}
	}
	tally.AddCount(OutsideFields, outsideCount)
	if s.isTableRow {
		return newRemainder(s.from, &tally, nil)
	}
	return newRemainder(s.from, &tally, append(suggestOtherFields(s.selection, exact, isRepeatable), suggestions...))
}

// formatLocation returns the location of o, an exact occurrence. In a searched field, only the selection can have left it.
func (s literalSearch) formatLocation(o Occurrence) string {
	if o.Element != nil && !o.isEdited && !s.hasSkips && !s.selection.IsWholeDocument() && slices.Contains(s.selection.Fields, o.Field) {
		return o.FormatLocation() + " outside the selection"
	}
	return o.FormatLocation()
}

// suggestRetry returns the call that would replace o, which has difference from s.from, and whether there is one.
func (s literalSearch) suggestRetry(o Occurrence, difference string, isRepeatable bool) (_ call.Suggestion, canRetry bool) {
	switch match := o.Span.GetText(o.Text); {
	case o.Element == nil || !slices.Contains(s.selection.Fields, o.Field):
	case difference == otherCase && strings.EqualFold(s.from, s.to): // a correction of the case is written as it is
		return call.SuggestRetry("replace it in any case", "ignore_case", "true", "all", "true"), true
	case difference == otherCase && isRepeatable:
		return call.SuggestRetry("replace it in any case", "keep_case", "true", "all", "true"), true
	case difference == withEmphasis:
		return call.SuggestRetry("replace it across the emphasis", "from", match, "to", diff.TransferEmphasis(match, s.to), "all", "true").DropInputs("to_file"), true
	}
	return call.Suggestion{}, false
}

func newRemainder(from string, tally *Tally, suggestions []call.Suggestion) Remainder {
	remainder := Remainder{Count: tally.Total, Suggestions: suggestions}
	if tally.Total > 0 {
		remainder.Notes = []string{tally.FormatNote(strconv.Quote(document.TruncateText(from, 40)))}
	}
	return remainder
}

// suggestOtherFields suggests repeating a sweep of the whole document in the unsearched fields that have occurrences.
// Auxiliary text is reached only with all fields, which requires isRepeatable.
func suggestOtherFields(selection *selector.Selection, occurrences []Occurrence, isRepeatable bool) []call.Suggestion {
	names := field.JoinNames(slices.DeleteFunc(slices.Clone(field.StoredFields), func(f field.Field) bool {
		return slices.Contains(selection.Fields, f) || !slices.ContainsFunc(occurrences, func(o Occurrence) bool { return o.Element != nil && o.Field == f })
	}))
	if isRepeatable && slices.ContainsFunc(occurrences, func(o Occurrence) bool { return o.Element == nil && o.IsEditable }) {
		names = "*"
	}
	if names == "" || !selection.IsWholeDocument() || selection.SelectsAllFields() {
		return nil
	}
	return []call.Suggestion{call.SuggestRetry("search those fields", "field", names)}
}
