package merge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/comment"
	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
)

// ConflictMode is what a merge does with a conflict.
type ConflictMode string

// The modes.
const (
	// Refuse fails the merge.
	Refuse     ConflictMode = "refuse"
	KeepOurs   ConflictMode = "ours"
	KeepTheirs ConflictMode = "theirs"
	// AddComment keeps ours, and adds theirs as a comment.
	AddComment ConflictMode = "comment"
)

// Operation merges the changes from Base to Theirs into Ours, which is the document of the transaction.
type Operation struct {
	Base, Ours, Theirs compare.Draft
	OnConflict         ConflictMode
	// TheirTypes are the types of the elements that take their text, and not ours, if both sides edited them.
	TheirTypes []document.Type
	// HasAtomicLines makes any two different edits of one line a conflict.
	HasAtomicLines bool

	// Conflicts is set by ApplyTo, in the order of Base.
	Conflicts []Conflict
	merger    *merger
}

// RequiresPreview implements [op.Operation].
func (*Operation) RequiresPreview() bool { return true }

// ApplyTo implements [op.Operation].
func (o *Operation) ApplyTo(tx *op.Transaction) (effect op.Effect, err error) {
	m := mergeDocuments(o)
	if o.merger, o.Conflicts = m, m.conflicts; o.OnConflict == Refuse && len(m.conflicts) > 0 {
		return effect, NewConflictError(len(m.conflicts))
	}
	if o.OnConflict == AddComment {
		if m.ourComments, err = comment.ListComments(tx.Document); err != nil {
			return effect, err
		}
	}
	if err := tx.RewriteDocument(m.entries); err != nil {
		return effect, err
	}
	// The formatting is copied first, since a block with a comment cannot be replaced.
	if m.findRestylings(); len(m.restylings) > 0 {
		tx.Document.AddFileEdit(formattingCopy{m})
	}
	if err := rewriteAuxiliaryText(tx, m.auxiliaryTexts); err != nil {
		return effect, err
	}
	if err := m.mergeStoredComments(tx); err != nil {
		return effect, err
	}
	for i := 0; i < len(m.conflicts) && err == nil && o.OnConflict == AddComment; i++ {
		conflict := m.conflicts[i]
		err = m.addConflictComment(tx, m.findCommentTarget(conflict.entryIndex), conflict.Reason+". Theirs: "+cmp.Or(conflict.Theirs, "(deleted)"))
	}
	effect.MatchedCount, effect.Notes = len(m.entries), m.notes
	if len(m.combinedLines) > 0 {
		effect.Notes = append(effect.Notes, fmt.Sprintf("both drafts edited %s without a conflict, first %s; the edits are combined, which %s prevents",
			document.FormatCount(len(m.combinedLines), "line"), m.combinedLines[0].GetOrigin(), call.Input("whole_lines")))
	}
	return effect, err
}

// NewConflictError returns the error of a merge that is refused for conflictCount conflicts.
func NewConflictError(conflictCount int) error {
	return diagnostic.New(diagnostic.Conflict, "the drafts have %s", document.FormatCount(conflictCount, "conflict")).
		WithSuggestions(call.SuggestRetry("keep ours, with theirs in comments", "on_conflict", string(AddComment)))
}

func (m *merger) addConflictComment(tx *op.Transaction, target *document.Element, text string) error {
	text = comment.ConflictPrefix + m.escapeNoteText(text)
	isSame := func(entry comment.Entry) bool {
		return entry.Target == target && entry.IsOpenConflict() && slices.Equal(strings.Fields(entry.Text), strings.Fields(text))
	}
	if slices.ContainsFunc(m.ourComments, isSame) { // an earlier run of this merge added it
		return nil
	}
	return tx.AddComment(target, document.Comment{Text: text})
}

// OmissionComments is the operation that follows Merge, and marks each of its Omissions as a conflict.
type OmissionComments struct {
	Merge     *Operation
	Omissions []Omission
}

// RequiresPreview implements [op.Operation].
func (OmissionComments) RequiresPreview() bool { return true }

// ApplyTo implements [op.Operation].
func (o OmissionComments) ApplyTo(tx *op.Transaction) (effect op.Effect, err error) {
	m := o.Merge.merger
	for _, item := range o.Omissions {
		if err := m.addConflictComment(tx, cmp.Or(item.Element, m.findCommentTarget(0)), "not merged from theirs: "+item.String()); err != nil {
			return effect, err
		}
	}
	effect.MatchedCount, effect.Notes = len(m.entries), m.notes
	return effect, nil
}
