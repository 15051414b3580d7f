package changeset

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
)

// FromEdits returns the changes that were made to edited. saved is the document that its serialization parses to.
func FromEdits(edited, saved *document.Document, options Options) ChangeSet {
	var set ChangeSet
	var previous *document.Element
	plan, groupIndexes := newPlanDigest(), map[groupKey]int{}
	for edit := range edited.IterateChanges {
		set.ChangeCount++
		if edit.Element != previous {
			set.ElementCount, previous = set.ElementCount+1, edit.Element
		}
		if options.GroupByKind {
			key := newGroupKey(edit, options.StatementIndexes)
			if _, exists := groupIndexes[key]; !exists {
				groupIndexes[key] = len(set.Changes)
				set.Changes = append(set.Changes, describeEdit(edit, saved))
			}
			set.Changes[groupIndexes[key]].GroupSize++
		} else if len(set.Changes) < options.Limit {
			set.Changes = append(set.Changes, describeEdit(edit, saved))
		}
		if options.ComputePlan {
			plan.addEdit(edit, options.PlanIncludesScene)
		}
	}
	if options.ComputePlan {
		set.Plan = plan.String()
	}
	return set
}

// groupKey identifies the changes that one sample represents under [Options.GroupByKind].
type groupKey struct {
	kind     document.ChangeKind
	level    document.Level
	isJoined bool
	// fieldCount is the number of edited fields, up to 2. editedField is set if that is 1.
	fieldCount     int
	editedField    field.Field
	statementIndex int
}

func newGroupKey(edit document.Change, statementIndexes map[document.Change]int) groupKey {
	key := groupKey{kind: edit.Kind, level: edit.GetLevel(), isJoined: edit.GetMergeTarget() != nil}
	if index, isAttributed := statementIndexes[edit]; isAttributed {
		key.statementIndex = index
	} else if edit.Kind == document.Edited {
		fields := field.ListChangedFields(edit.GetOrigin().GetFields(), edit.GetFields())
		if key.fieldCount = min(len(fields), 2); key.fieldCount == 1 {
			key.editedField = fields[0]
		}
	}
	return key
}

// describeEdit copies edit out of the element tree. A zero edit.Kind describes an element that has no change of its own.
func describeEdit(edit document.Change, saved *document.Document) Change {
	element := edit.Element
	change := locateElement(element, saved)
	change.Kind, change.Before = edit.Kind, element.GetOrigin().GetFields()
	if edit.Kind != document.Deleted {
		change.After = element.GetFields()
	}
	if edit.Kind != document.Edited {
		change.LineCount = field.Lines.MeasureSize(element)
		// A moved scene takes over the boundary lines at its destination, which have not moved.
		for _, line := range element.GetChildren() {
			if line.GetState().IsAdopted() && line.GetLevel() == document.LineLevel {
				change.LineCount--
			}
		}
	}
	switch {
	case edit.Kind == document.Edited:
		comments := element.GetMarkup().Comments
		change.BeforeSource = renderNotation(element)
		change.AfterSource = strings.TrimSpace(comments.Before + "\n" + renderNotation(saved.FindCounterpart(element)) + "\n" + comments.After)
	case edit.Kind == document.Inserted, edit.Kind == document.Moved && element.GetType() == document.Episode:
		change.AfterSource = renderNotation(saved.FindCounterpart(element))
	case edit.Kind == document.Deleted && element.GetMergeTarget() != nil && !element.GetMergeTarget().IsDeleted():
		change.MergeTarget = new(locateElement(element.GetMergeTarget(), saved))
	}
	return change
}

// renderNotation returns the text that element was parsed from, without the indentation of its lines.
func renderNotation(element *document.Element) string {
	if element.GetBlock().Len() == 0 {
		return ""
	}
	return document.TrimLines(element.GetOrigin().RenderNotation())
}

// locateElement returns a Change that has only the old and new addresses of element.
func locateElement(element *document.Element, saved *document.Document) (change Change) {
	if !element.GetState().IsNew() {
		change.From = element.GetOrigin().GetAddress()
	}
	if !element.IsDeleted() {
		change.To = element.GetAddress().WithRevision(saved.Revision)
	}
	return change
}

// Target is the single element that a request addressed, with its context after the edit.
type Target struct {
	// Change is the element's first change. Its Kind is zero if only the element's children changed.
	Change
	// Above and Below are the adjacent siblings, or nil. Below skips siblings that the same request inserted.
	Above, Below *document.Fields
	// FirstLine is the first line of an inserted scene or episode, or nil.
	FirstLine *document.Fields
}

// DescribeTarget returns the change to element and its context. saved is as for [FromEdits].
func DescribeTarget(element *document.Element, saved *document.Document) Target {
	edit := document.Change{Element: element}
	for candidate := range element.GetDocument().IterateChanges {
		if candidate.Element == element {
			edit = candidate
			break
		}
	}
	target := Target{Change: describeEdit(edit, saved)}
	if edit.Kind == 0 || edit.Kind == document.Edited {
		return target
	}
	if edit.Kind == document.Inserted {
		target.FirstLine = findFirstLine(element)
	}
	siblings, index := element.GetParent().GetChildren(), element.GetIndex()
	if index > 0 && !siblings[index-1].IsHeadingless() {
		target.Above = new(siblings[index-1].GetFields())
	}
	for index < len(siblings) && (siblings[index] == element || siblings[index].GetState().IsNew()) {
		index++
	}
	if index < len(siblings) {
		target.Below = new(siblings[index].GetFields())
	}
	return target
}

// findFirstLine returns the fields of the first line under parent, or nil.
func findFirstLine(parent *document.Element) *document.Fields {
	for _, child := range parent.GetChildren() {
		if child.GetLevel() == document.LineLevel {
			return new(child.GetFields())
		}
		if line := findFirstLine(child); line != nil {
			return line
		}
	}
	return nil
}
