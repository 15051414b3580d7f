package usecases

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// The words that the name of a column of approvals contains.
const (
	statusColumnWords = "status decision 状态 狀態 是否"
	// ambiguousStatusColumnWords are also values of such a column, so they count only in a known header.
	ambiguousStatusColumnWords = "approv 审核 审批"
)

// RowFilter selects the rows of a table by the values of their cells, in any case. Its zero value selects every row.
type RowFilter struct {
	// Included, unless it is empty, has the values of which a selected row must have one.
	Included []string
	// Excluded has the values that no selected row has.
	Excluded []string
}

func (f RowFilter) selectsRow(table pairTable, row TableRow) bool {
	hasValue := func(value string) bool { return table.hasValue(row, value) }
	return !slices.ContainsFunc(f.Excluded, hasValue) && (len(f.Included) == 0 || slices.ContainsFunc(f.Included, hasValue))
}

// validateValues returns an error if no row of table has one of the values of f, which may be misspelled, or if f is
// zero and the status column suggests that only some rows should apply.
func (f RowFilter) validateValues(table pairTable) error {
	values, statuses := slices.Concat(f.Included, f.Excluded), table.describeStatuses()
	summary := document.TruncateText(strings.Join(statuses, ", "), 200)
	if len(values) == 0 && len(statuses) > 1 {
		return diagnostic.New(diagnostic.Usage, "the rows of the table differ in status: %s", summary).
			WithHint("name each status to apply with %s, or each to omit with %s", call.Input("only_rows"), call.Input("skip_rows"))
	}
	for _, value := range values {
		if !slices.ContainsFunc(table.rows, func(row TableRow) bool { return table.hasValue(row, value) }) {
			err := diagnostic.New(diagnostic.Usage, "no row of the table has the cell %q", value)
			if summary != "" {
				err = err.WithHint("the statuses are %s", summary)
			}
			return err
		}
	}
	return nil
}

// hasValue reports whether a cell of row equals value. Only a status can be "".
func (t pairTable) hasValue(row TableRow, value string) bool {
	if value == "" {
		return t.statusColumn >= 0 && t.getStatus(row) == ""
	}
	key := getCellKey(value)
	return slices.ContainsFunc(row.Cells, func(cell string) bool { return getCellKey(cell) == key })
}

// getCellKey returns cell without differences in case or width, or a final period.
func getCellKey(cell string) string {
	return strings.TrimRight(strings.ToLower(norm.NFKC.String(textutil.TrimInvisible(cell))), ".。")
}

// findStatusColumn returns the index of the cell of header that is short and contains one of words, or -1. It skips the
// first two cells, which may be a pair.
func findStatusColumn(header TableRow, words string) int {
	const maxNameBytes = 24
	for index, cell := range header.Cells {
		if index >= 2 && len(cell) <= maxNameBytes && slices.ContainsFunc(strings.Fields(words), func(word string) bool { return strings.Contains(strings.ToLower(cell), word) }) {
			return index
		}
	}
	return -1
}

// getStatus returns the cell of row in the status column, or "" if there is none.
func (t pairTable) getStatus(row TableRow) string {
	if t.statusColumn < 0 {
		return ""
	}
	return textutil.TrimInvisible(row.GetCell(t.statusColumn))
}

// describeStatuses returns each distinct status of the rows that have a replacement, with its row count.
func (t pairTable) describeStatuses() (descriptions []string) {
	var statuses []string
	rowCounts := map[string]int{}
	for _, row := range t.rows {
		if t.statusColumn < 0 || strings.TrimSpace(row.GetCell(t.toColumn)) == "" {
			continue
		}
		key := getCellKey(t.getStatus(row))
		if rowCounts[key]++; rowCounts[key] == 1 {
			statuses = append(statuses, t.getStatus(row))
		}
	}
	for _, status := range statuses {
		descriptions = append(descriptions, fmt.Sprintf("%q (%s)", status, document.FormatCount(rowCounts[getCellKey(status)], "row")))
	}
	return descriptions
}
