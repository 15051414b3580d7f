package command

import (
	"cmp"
	"strings"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/selector"
)

// extractColumnLabels returns c with each LABEL=FIELD in --fields reduced to its field, and the label of every column,
// which is "" for a plain field.
func extractColumnLabels(c call.Call) (_ call.Call, labels []string) {
	names := selector.SplitLists(c.GetValues("fields"))
	labels = make([]string, len(names))
	for index, name := range names {
		if label, fieldName, hasLabel := strings.CutLast(name, "="); hasLabel {
			labels[index], names[index] = label, fieldName
		}
	}
	if cmp.Or(labels...) == "" {
		return c, nil
	}
	return c.WithoutInputs("fields").WithInput("fields", strings.Join(names, ",")), labels
}

// applyColumnLabels renames the columns of table, unless it is not the one that labels describe.
func applyColumnLabels(table *output.Table, labels []string) {
	if len(labels) != len(table.Columns) {
		return
	}
	for index, label := range labels {
		table.Columns[index].Name = cmp.Or(label, table.Columns[index].Name)
	}
}
