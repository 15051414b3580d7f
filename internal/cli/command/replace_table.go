package command

import (
	"encoding/json/v2"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/usecases"
)

// pairsInput is the input that receives the content of replace --table.
const pairsInput = "pairs"

// readPairs returns the pairs of the table in the file or stream at path, as the JSON of the pairs input. c is
// the call that names the table.
func (s *session) readPairs(path string, c call.Call) (_ string, err error) {
	var rows []usecases.TableRow
	if s.isStream(path) {
		var text string
		if text, err = s.readInput(path); err == nil {
			rows, err = usecases.ParseTable("stdin", text)
		}
	} else {
		encoding, _ := c.GetValue("table_encoding")
		rows, err = usecases.ReadTable(s.Root, path, encoding)
	}
	if err != nil {
		return "", err
	}
	extracted, omitted, err := usecases.ExtractPairs(rows, usecases.RowFilter{Included: c.GetValues("only_rows"), Excluded: c.GetValues("skip_rows")})
	if err != nil {
		return "", err
	}
	if len(omitted) > 0 {
		s.inputNotes = append(s.inputNotes, fmt.Sprintf("omitted %s of the table: %s", document.FormatCount(len(omitted), "row"), document.TruncateText(strings.Join(omitted, ", "), 160)))
	}
	var pairs [][2]string
	for _, pair := range extracted {
		pairs = append(pairs, [2]string{pair.From, pair.To})
	}
	encoded, err := json.Marshal(pairs)
	return string(encoded), err
}

// buildTableOperation returns the replacement of c.Pairs, by default in every field of the whole document.
func (c *replaceCommand) buildTableOperation() (op.Operation, error) {
	var rows [][2]*string
	switch err := json.Unmarshal([]byte(*c.Pairs), &rows); {
	case c.From != nil || c.To != nil || c.Regex && c.Match == nil:
		return nil, diagnostic.New(diagnostic.Usage, "--table holds literal pairs, and cannot be combined with --from, --to or --regex")
	case err != nil || slices.ContainsFunc(rows, func(row [2]*string) bool { return row[0] == nil || row[1] == nil }):
		return nil, diagnostic.New(diagnostic.Usage, `pairs must be a JSON array of arrays of two strings, such as [["ledger", "logbook"]]`)
	case len(rows) == 0:
		return nil, diagnostic.New(diagnostic.Usage, "the table has no pair").WithHint("give two columns, the text to find and its replacement, separated by a tab or a comma")
	}
	operation := op.ReplaceTable{IsWholeWord: c.Word, IgnoreCase: c.ignoresCase(), KeepCase: c.ignoresCase() && (c.KeepCase == nil || *c.KeepCase)}
	var skippedTexts []string
	for _, row := range rows {
		to, err := op.SanitizeText(*row[1])
		if err != nil {
			return nil, err
		}
		// A label row or an untranslated line has an empty cell too.
		if isDeletion := to == "" || strings.TrimSpace(to) == "" && strings.ContainsFunc(*row[0], unicode.IsLetter); isDeletion && !c.AllowEmpty {
			skippedTexts = append(skippedTexts, *row[0])
		} else {
			operation.Pairs = append(operation.Pairs, op.Pair{From: *row[0], To: to})
		}
	}
	if operation.Notes = describeSkippedPairs(skippedTexts); len(operation.Pairs) == 0 {
		return nil, diagnostic.New(diagnostic.Usage, "the table has no replacement").WithHint("%s", operation.Notes[0])
	}
	flags := c.SelectorFlags
	if len(flags.Field) == 0 {
		flags.Field = []string{"*"}
	}
	var err error
	if operation.Selector, err = flags.parseSelector(); err != nil || c.WholeLines || c.Bilingual {
		return op.TranslateLines{Selector: operation.Selector, Pairs: operation.Pairs, KeepsOriginal: c.Bilingual, Notes: operation.Notes}, err
	}
	operation.Pairs, err = op.ValidatePairs(operation.Pairs)
	return operation, err
}

// describeSkippedPairs returns the note for the texts whose replacement is empty, or nil if there are none.
func describeSkippedPairs(texts []string) []string {
	if len(texts) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("skipped %s with an empty replacement (%q); --allow-empty deletes such text",
		document.FormatCount(len(texts), "row"), document.TruncateText(strings.Join(texts, ", "), 80))}
}
