package op

import (
	"fmt"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/selector"
)

// TranslateLines applies each pair to one selected line, whose whole text is its From. Pairs with the same From are
// told apart by their order.
type TranslateLines struct {
	Selector *selector.Selector
	Pairs    []Pair
	// KeepsOriginal adds each To below its line, instead of replacing the text.
	KeepsOriginal bool
	// Notes are as in [ReplaceTable].
	Notes []string
}

// RequiresPreview implements [Operation].
func (TranslateLines) RequiresPreview() bool { return true }

// ApplyTo implements [Operation].
func (op TranslateLines) ApplyTo(tx *Transaction) (effect Effect, err error) {
	selection, err := tx.ResolveSelector(op.Selector, selector.AccessKeep)
	if err != nil {
		return effect, err
	}
	lines, err := selection.GetElementsAt(document.LineLevel)
	if err != nil {
		return effect, err
	}
	lineIndexes, err := alignPairs(op.Pairs, lines)
	if err != nil {
		return effect, err
	}
	effect.SelectedCount, effect.Notes = len(lines), op.Notes
	isMatched := make([]bool, len(lines))
	for i, pair := range op.Pairs {
		effect.Pairs = append(effect.Pairs, PairResult{Pair: pair})
		if lineIndexes[i] < 0 {
			continue
		}
		line := lines[lineIndexes[i]]
		isMatched[lineIndexes[i]], effect.Pairs[i].HitCount = true, 1
		effect.MatchedCount++
		if err := op.translateLine(tx, line, pair.To); err != nil {
			return effect, diagnostic.WithLocation(line.GetOrigin().String(), err)
		}
	}
	if effect.MatchedCount == 0 && slices.ContainsFunc(lines, op.isTranslation) {
		effect.Notes = append(effect.Notes, "the lines have the texts of the second column: the table is applied already, or its columns are in the opposite order")
	}
	effect.HitCount, effect.Notes = effect.MatchedCount, append(effect.Notes, describeUntranslatedSpeeches(lines, isMatched)...)
	return effect, nil
}

func (op TranslateLines) isTranslation(line *document.Element) bool {
	text := line.GetFields().Text
	return slices.ContainsFunc(op.Pairs, func(pair Pair) bool { return pair.To == text })
}

// translateLine sets the text of line, or adds text after a line break or, if the format has none, as an unmarked paragraph.
func (op TranslateLines) translateLine(tx *Transaction, line *document.Element, text string) error {
	fields := line.GetFields()
	if !op.KeepsOriginal {
		fields.Text = text
		return updateFields(line, fields)
	}
	fields.Text += "\n" + text
	if normalized, err := normalizeFields(line, line.GetBlock(), fields); err == nil && normalized.Text == fields.Text {
		line.GetEditor().SetFields(normalized)
		return nil
	}
	if next := line.GetSibling(1); next != nil && strings.TrimSpace(getNotation(next)) == text {
		return nil // an earlier call added it
	}
	entries, err := parsePassage(line.GetSource(), text, "")
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Fields.Type.GetLevel() != document.LineLevel {
			return diagnostic.New(diagnostic.CannotRepresent, "the translation %q would be read as a heading", document.TruncateText(text, 40))
		}
	}
	start, err := tx.findCursor(After, line, document.LineLevel)
	if err == nil {
		_, _, err = tx.insertElements(start, line, entries...)
	}
	return err
}

// describeUntranslatedSpeeches returns the note for the speeches among lines that are not matched, or nil.
func describeUntranslatedSpeeches(lines []*document.Element, isMatched []bool) []string {
	var speeches []*document.Element
	for i, line := range lines {
		if !isMatched[i] && line.GetType() == document.Dialogue {
			speeches = append(speeches, line)
		}
	}
	if len(speeches) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("the table has no row for %s, first %s", document.FormatCount(len(speeches), "spoken line"), speeches[0].GetOrigin())}
}
