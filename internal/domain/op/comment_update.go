package op

import (
	"cmp"
	"strings"

	"github.com/doctool/doctool/internal/domain/comment"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/selector"
)

// UpdateComments resolves or deletes the selected comments. Resolving any comment of a thread resolves the thread, and
// deleting its first comment deletes it.
type UpdateComments struct {
	Selector *selector.Selector
	Filter   comment.Filter
	IsDelete bool
}

// RequiresPreview implements [Operation].
func (op UpdateComments) RequiresPreview() bool {
	return maySelectSeveralReviewItems(op.Selector, op.Filter)
}

// ApplyTo implements [Operation].
func (op UpdateComments) ApplyTo(tx *Transaction) (effect Effect, err error) {
	entries, err := tx.listComments(op.Filter.IDs...)
	if err != nil {
		return effect, err
	}
	selection, err := tx.ResolveSelector(op.Selector, selector.AccessKeep)
	if err != nil {
		return effect, err
	}
	selected, err := op.Filter.SelectEntries(entries, selection)
	isAffected := map[string]bool{}
	for _, entry := range selected {
		isAffected[entry.ID] = true
		if !op.IsDelete {
			isAffected[cmp.Or(entry.ReplyTo, entry.ID)] = true
		}
	}
	for i := 0; i < len(entries) && err == nil; i++ {
		entry := &entries[i]
		if !isAffected[entry.ID] && !isAffected[entry.ReplyTo] {
			continue
		}
		effect.SelectedCount, effect.MatchedCount = effect.SelectedCount+1, effect.MatchedCount+1
		switch {
		case tx.comments.deletedIDs[entry.ID] || (entry.IsResolved || tx.comments.resolvedIDs[entry.ID]) && !op.IsDelete:
			effect.UnchangedCount++
		case op.IsDelete:
			tx.comments.deletedIDs[entry.ID], err = true, tx.updateComment(*entry, document.Deleted)
		default:
			tx.comments.resolvedIDs[entry.ID], err = true, tx.updateComment(*entry, document.Edited)
		}
	}
	return effect, err
}

// updateComment resolves (Edited) or deletes the comment of entry.
func (tx *Transaction) updateComment(entry comment.Entry, kind document.ChangeKind) error {
	holder := entry.Holder
	switch {
	case holder == nil:
		tx.comments.addEdit(commentEdit{kind, entry})
		return nil
	case holder.IsDeleted():
		return nil
	case entry.InlineNote == "" && kind == document.Deleted:
		tx.deleteElement(holder)
		return nil
	}
	if entry.InlineNote == "" {
		fields := holder.GetFields()
		fields.Text = comment.ResolvedPrefix + fields.Text
		return updateFields(holder, fields)
	}
	return tx.updateInlineNote(holder, entry.InlineNote, kind)
}

// updateInlineNote resolves (Edited) or deletes note, which was parsed inside holder.
func (tx *Transaction) updateInlineNote(holder *document.Element, note string, kind document.ChangeKind) error {
	support := holder.GetSource().GetCommentSupport()
	resolved := support.NoteOpen + comment.ResolvedPrefix + strings.TrimSpace(note[len(support.NoteOpen):])
	updateText := func(text string) string {
		if kind == document.Edited {
			return strings.Replace(text, note, resolved, 1)
		} else if !strings.Contains(text, note) {
			return removeInlineNote(text, resolved) // resolved by an earlier statement
		}
		return removeInlineNote(text, note)
	}
	fields, cue := holder.GetFields(), comment.GetCue(holder)
	// A line of only notes has their delimiters in its text, unless there is just one.
	isOnlyNotes := comment.IsCommentNote(holder)
	if isOnlyNotes && !strings.Contains(fields.Text, support.NoteOpen) {
		fields.Text = support.NoteOpen + fields.Text + support.NoteClose
	}
	switch delivery := updateText(fields.Delivery); {
	case strings.Contains(cue, note):
	case delivery != fields.Delivery:
		fields.Delivery = delivery
	default:
		fields.Text = updateText(fields.Text)
	}
	if isOnlyNotes && strings.Count(fields.Text, support.NoteOpen) == 1 {
		fields.Text = strings.TrimSuffix(strings.TrimPrefix(fields.Text, support.NoteOpen), support.NoteClose)
	}
	switch notation := holder.GetMarkup().Notation; {
	case fields.Text == "" && holder.GetType() == document.Note:
		tx.deleteElement(holder)
	case strings.Contains(cue, support.NoteOpen) && (notation != "" || !holder.GetState().IsEdited()):
		holder.GetEditor().SetFieldsWithNotation(fields, updateText(cmp.Or(notation, holder.GetOrigin().RenderNotation())))
	case strings.Contains(cue, note):
		return diagnostic.New(diagnostic.Precondition, "the note on the cue of %s must be updated in a call that does not edit that line", holder.GetOrigin())
	default:
		return updateFields(holder, fields)
	}
	return nil
}

// removeInlineNote returns text without the first occurrence of note, and without the white space that only separated it.
func removeInlineNote(text, note string) string {
	before, after, found := strings.Cut(text, note)
	switch {
	case !found:
		return text
	case after == "" || after[0] == '\n':
		before = strings.TrimSuffix(strings.TrimRight(before, " "), "\n")
	case before == "" || strings.HasSuffix(before, " ") || strings.HasSuffix(before, "\n"):
		after = strings.TrimPrefix(after, " ")
	}
	return strings.TrimSpace(before + after)
}
