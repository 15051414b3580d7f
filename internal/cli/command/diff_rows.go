package command

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/receipt"
	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/changeset"
	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/selector"
)

// differenceColumns name the cells that formatDifference returns.
var differenceColumns = []string{"addr", "old_addr", "change", "field", "before", "after"}

// oldFieldPrefix makes a column show a field of the old draft: old_scene_number.
const oldFieldPrefix = "old_"

// newDifferenceTable returns a row for each of differences, with the columns of --fields.
func (c *diffCommand) newDifferenceTable(differences []compare.Difference) (*output.Table, error) {
	names := selector.SplitLists(c.Fields)
	if len(names) == 0 {
		names = differenceColumns
	}
	columns := make([]output.Column, len(names))
	for index, name := range names {
		f, isField := field.ParseField(strings.TrimPrefix(name, oldFieldPrefix))
		if !isField && !slices.Contains(differenceColumns, name) {
			return nil, selector.NewUnknownFieldError("fields", name, c.Fields)
		}
		columns[index] = output.Column{Name: name, IsNumeric: isField && f.IsNumeric(), IsNewVersion: name == "after" && index > 0 && names[index-1] == "before"}
	}
	return output.NewTable(columns, differences, func(d compare.Difference) []string {
		row, cells := c.formatDifference(d), make([]string, len(names))
		for i, name := range names {
			fieldName, isOld := strings.CutPrefix(name, oldFieldPrefix)
			f, _ := field.ParseField(fieldName)
			switch index := slices.Index(differenceColumns, name); {
			case index >= 0:
				cells[i] = row[index]
			case d.Kind == compare.Renamed, isOld && d.Old == nil:
			case isOld:
				cells[i] = f.FormatInherited(d.Old.Element)
			default:
				cells[i] = f.FormatInherited(d.GetNode().Element)
			}
		}
		return cells
	}), nil
}

// formatDifference returns the row of d.
func (c *diffCommand) formatDifference(d compare.Difference) []string {
	if d.Kind == compare.Renamed {
		return []string{"character:" + d.Rename.NewName, "character:" + d.Rename.OldName, d.Kind.String(), "name", d.Rename.OldName, d.Rename.NewName}
	}
	fieldNames, before, after := d.GetNode().Fields.Type.String(), formatNode(d.Old), formatNode(d.New)
	switch {
	case d.Kind == compare.Renumbered:
		fieldNames, before, after = formatRenumbering(d)
	case d.Kind == compare.Edited && d.New.IsEdited():
		oldFields := d.GetComparedOldFields()
		before, after, fieldNames = receipt.CompareFields(changeset.Change{Before: oldFields, After: d.New.Fields, BeforeSource: changeset.FormatFields(oldFields), AfterSource: after})
		fieldNames = cmp.Or(fieldNames, field.Text.String())
	case d.Kind == compare.Edited:
		fieldNames, before, after = "", "", d.New.Fields.Text
	case d.Kind == compare.Moved:
		before = ""
	case d.GetNode().IsBoundaryChange():
		fieldNames = field.Heading.String()
	}
	if d.Kind == compare.Edited && d.DescendantCount > 0 {
		fieldNames = strings.TrimPrefix(fieldNames+","+field.Lines.String(), ",")
	}
	if !c.Diff {
		before, after = diff.TrimAroundChanges(before, after)
	}
	return []string{formatNodeAddress(d.New), formatNodeAddress(d.Old), d.Kind.String(), fieldNames, before, after}
}

// formatRenumbering returns the field of a run of renumbering, and its first and last numbers in each draft.
func formatRenumbering(d compare.Difference) (fieldName, before, after string) {
	last := d.New
	for _, node := range d.Nodes {
		if node.GetLevel() == last.GetLevel() {
			last = node
		}
	}
	before, after = compare.FormatNumber(d.Old), compare.FormatNumber(d.New)
	if last != d.New {
		before, after = strings.Trim(before+".."+compare.FormatNumber(last.Match), "."), strings.Trim(after+".."+compare.FormatNumber(last), ".")
	}
	return compare.GetNumberField(d.New).String(), before, after
}

func formatNode(node *align.Node) string {
	if node == nil {
		return ""
	}
	return changeset.FormatFields(node.Fields)
}

func formatNodeAddress(node *align.Node) string {
	if node == nil {
		return ""
	}
	return formatOrigin(node.Element)
}
