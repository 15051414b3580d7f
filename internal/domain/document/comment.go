package document

import "time"

// Comment is a reviewer's remark on the script. It is never part of the performed text.
type Comment struct {
	ID, Author string
	// Time is zero if the format does not record it.
	Time       time.Time
	IsResolved bool
	// Quote is the text that the comment is on. It is empty for a comment on a whole element.
	Quote, Text string
	// ReplyTo is the ID of the first comment of the thread, or "" for that comment.
	ReplyTo string
}

// CommentSupport describes how a format holds comments.
type CommentSupport struct {
	// NoteOpen and NoteClose delimit a [Note] that is a comment, in the source's notation. If there is a NoteClose, such a
	// note can also be inside the text of another element.
	NoteOpen, NoteClose string
	// IsInlineOnly is true if a note cannot be a line of its own.
	IsInlineOnly bool
	// WritesComments is true if the writer can store the [Comments] of an element.
	WritesComments bool
	// Store holds comments outside the elements, or is nil. A new comment goes there if it exists.
	Store CommentStore
	// CommentOut returns the markup that keeps the text of elements, a scene and its lines, in the file but out of the
	// script, when it is written with the scene's heading. It is nil if the format has no such markup.
	CommentOut func(elements []*Element) Comments
	// ListRetained returns the texts of the comments that deleting element leaves in its position. It may be nil.
	ListRetained func(element *Element) []string
}

// CommentStore is the comments of one [Source] that are stored outside its elements.
type CommentStore interface {
	// ListComments returns the comments, with each reply after the comment that it replies to.
	ListComments() ([]StoredComment, error)

	// EditComments returns the patches for a [FileEdit] that applies edits, and sets the ID of each inserted comment.
	EditComments(edits []CommentEdit, options WriteOptions) ([]Patch, error)
}

// StoredComment is a comment in a [CommentStore].
type StoredComment struct {
	Comment
	// Offset is where the commented text starts in the source's text, or [OutsideScript].
	Offset int32
}

// CommentEdit inserts a comment, or resolves ([Edited]) or deletes the one with its ID.
type CommentEdit struct {
	Kind ChangeKind
	Comment
	// Block is the element that an inserted comment is on. It contains the Quote. A store with threads ignores it for a reply.
	Block Block
}
