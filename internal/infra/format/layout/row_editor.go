package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// RowEdit is one row of an edited block.
type RowEdit struct {
	// Index is the index of the existing row, or -1 for a new one.
	Index int
	// Text is the whole row, with its indentation.
	Text string
	// NewRole is the role whose style the row takes. It is NoRole if an existing row keeps its format.
	NewRole Role
	// ContinuesParagraph is true if a new row follows a soft break in the paragraph of the previous row.
	ContinuesParagraph bool
	IsDeleted          bool
}

// rowEditor builds the edits of one block, in order.
type rowEditor struct {
	*Source
	edits []RowEdit
	// nextIndex is the first row of the block that has no edit yet.
	nextIndex int
	// isRestyled is true if the existing rows take the style of their new role.
	isRestyled bool
}

// getTrailing returns the white space and revision mark after the content of the row at index.
func (p *parser) getTrailing(index int) string {
	return p.text[p.rows[index].content.End:p.rows[index].span.End]
}

// replaceContent returns the whole row at index, with content instead of its own.
func (p *parser) replaceContent(index int, content string) string {
	return p.getIndentation(index) + content + p.getTrailing(index)
}

// keepRowsBefore appends an unchanged edit for each row before index that has none.
func (e *rowEditor) keepRowsBefore(index int) {
	for ; e.nextIndex < index; e.nextIndex++ {
		e.edits = append(e.edits, RowEdit{Index: e.nextIndex, Text: e.rows[e.nextIndex].span.GetText(e.text)})
	}
}

// appendEdit appends edit, after the unedited rows that precede it.
func (e *rowEditor) appendEdit(edit RowEdit) {
	if edit.Index >= 0 {
		e.keepRowsBefore(edit.Index)
		e.nextIndex = edit.Index + 1
	}
	e.edits = append(e.edits, edit)
}

func (e *rowEditor) deleteRows(indexes []int) {
	for _, index := range indexes {
		e.appendEdit(RowEdit{Index: index, IsDeleted: true})
	}
}

// setRow gives content to the row at index, or to a new row of role if index is -1.
func (e *rowEditor) setRow(index int, role Role, content string) {
	if index >= 0 && !e.isRestyled {
		e.appendEdit(RowEdit{Index: index, Text: e.replaceContent(index, content)})
		return
	}
	e.appendEdit(RowEdit{Index: index, Text: e.GetRowStyle(role).indentation + content, NewRole: role})
}

// setText distributes newText over the rows at indexes, which hold one field. Each row break that the change does not
// touch stays between the same words.
func (e *rowEditor) setText(indexes []int, role Role, newText string) {
	oldText := e.joinRows(indexes)
	if oldText == newText && len(indexes) > 0 && !e.isRestyled {
		e.keepRowsBefore(indexes[len(indexes)-1] + 1)
		return
	}
	hunks := diff.CompareWords(oldText, newText)
	isRewritten := e.isWrapped && (e.isRestyled || diff.IsMostlyReplaced(oldText, hunks))
	// The rows at indexes[first:] receive newText[start:].
	first, start, oldBreak, delta := 0, 0, -1, 0
	for i := 1; i < len(indexes) && !isRewritten; i++ {
		oldBreak += e.rows[indexes[i-1]].content.Len() + 1
		for ; len(hunks) > 0 && hunks[0].OldEnd <= oldBreak; hunks = hunks[1:] {
			delta = hunks[0].NewEnd - hunks[0].OldEnd
		}
		if newBreak := oldBreak + delta; (len(hunks) == 0 || hunks[0].OldStart > oldBreak) && isBreakable(newText, newBreak) {
			e.setLines(indexes[first:i], role, newText, start, newBreak, false)
			first, start = i, newBreak+1
		}
	}
	e.setLines(indexes[first:], role, newText, start, len(newText), isRewritten)
}

// isBreakable reports whether the separator at offset in text has no white space beside it, which a row would lose.
func isBreakable(text string, offset int) bool {
	return offset > 0 && offset+1 < len(text) && !unicode.IsSpace(textutil.GetLastRune(text[:offset])) && !unicode.IsSpace(textutil.GetFirstRune(text[offset+1:]))
}

// setLines replaces the rows at indexes with text[start:end]. Unless isRewritten is true, an existing row is wrapped
// only when it has grown by more than a long word.
func (e *rowEditor) setLines(indexes []int, role Role, text string, start, end int, isRewritten bool) {
	const maxGrowth = 24
	for line := range strings.SplitSeq(text[start:end], "\n") {
		lineRole := role
		if role == Dialogue && fountain.IsParenthetical(getLineAt(text, start)) {
			lineRole = Parenthetical
		}
		contents, length := []string{line}, utf8.RuneCountInString(line)
		if isNew := isRewritten || len(indexes) == 0; e.isWrapped && (isNew || length > e.rows[indexes[0]].content.Len()+maxGrowth) {
			if width := e.GetRowStyle(lineRole).width; isNew || length > width+maxGrowth {
				contents = wrapLine(line, width)
			}
		}
		for _, content := range contents {
			if i := slices.IndexFunc(indexes, func(index int) bool { return e.getContent(index) == content }); i > 0 && !e.isWrapped {
				e.deleteRows(indexes[:i])
				indexes = indexes[i:]
			}
			if len(indexes) > 0 && (role != Dialogue || e.canHold(indexes[0], lineRole)) {
				e.setRow(indexes[0], lineRole, content)
				indexes = indexes[1:]
				continue
			}
			e.setRow(-1, lineRole, content)
			e.edits[len(e.edits)-1].ContinuesParagraph = !e.isWrapped && start > 0 && e.getPreviousRole() == lineRole && lineRole != Parenthetical
		}
		start += len(line) + 1
	}
	e.deleteRows(indexes)
}

// canHold reports whether the row at index of a speech can hold a line of role. A row whose style makes it a
// parenthetical stays one without parentheses.
func (e *rowEditor) canHold(index int, role Role) bool {
	r := &e.rows[index]
	return e.isRestyled || r.role == role || r.Role == Parenthetical && !fountain.IsParenthetical(e.getContent(index))
}

// getPreviousRole returns the role of the row before the last edit, or NoRole if that row is deleted.
func (e *rowEditor) getPreviousRole() Role {
	previous := e.edits[len(e.edits)-2]
	if previous.NewRole != NoRole || previous.IsDeleted {
		return previous.NewRole
	}
	return e.rows[previous.Index].role
}

// finishEdits returns the edits of the block whose rows end at end. It deletes a (MORE) and its cue if no text follows.
func (e *rowEditor) finishEdits(end int) []RowEdit {
	e.keepRowsBefore(end)
	isAtEnd := true
	for i, edit := range slices.Backward(e.edits) {
		switch {
		case edit.IsDeleted:
		case edit.Index < 0 || e.rows[edit.Index].isContent() && e.rows[edit.Index].role != Cue:
			return e.edits
		case e.rows[edit.Index].role == Cue || e.getContent(edit.Index) == moreMark || isAtEnd && e.rows[edit.Index].role == blank:
			e.edits[i].IsDeleted = true
		default:
			isAtEnd = false
		}
	}
	return e.edits
}

// getLineAt returns the line of text that contains offset.
func getLineAt(text string, offset int) string {
	line, _, _ := strings.Cut(text[strings.LastIndexByte(text[:offset], '\n')+1:], "\n")
	return line
}

// wrapLine splits line at single spaces into rows of at most width characters, where its words allow that. No row
// consists of what would be parsed as a page number.
func wrapLine(line string, width int) (rows []string) {
	start, lastBreak, length := 0, -1, 0
	for offset, r := range line {
		if r == ' ' && isBreakable(line, offset) && !isPageNumber(line[offset+1:]) && line[offset+1] != '(' {
			lastBreak = offset
		}
		if length++; length > width && lastBreak > start {
			rows, start = append(rows, line[start:lastBreak]), lastBreak+1
			length = utf8.RuneCountInString(line[start : offset+1])
		}
	}
	return append(rows, line[start:])
}
