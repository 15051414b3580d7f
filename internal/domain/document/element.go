package document

import (
	"sync"
	"sync/atomic"
)

// Element is an episode, a scene or a line. Its pointer identifies it for the lifetime of its document.
//
// The methods of Element describe it as it is now. [Element.GetOrigin] describes it as it was parsed,
// [Element.GetState] says how the two differ, and [Element.GetEditor] changes it.
//
// An Element stores no text, so the lines of a scene cost one small allocation. Any number of goroutines may read a
// document after [Document.UpdateIndexes]; an edit needs exclusive access.
type Element struct {
	span   Span
	parent *Element
	// container is nil for a line.
	container *container
	// edit is nil until the element is edited, changes parent or is merged.
	edit *editRecord
	// originalIndex is the index in the original parent. index is the index among the undeleted siblings.
	originalIndex, index int32
	// slotHint is the slot index as of the last insertion of this element or reindex of its parent.
	slotHint     int32
	originalType Type
	state        State
}

// container is the part of an element that only the root, an episode or a scene has.
type container struct {
	document *Document
	// children excludes deleted elements. It is out of date while needsReindex is true.
	children []*Element
	// restructuring is nil until the first structural edit.
	*restructuring
	// body is the source text after the heading.
	body                    Span
	fileIndex, outlineIndex int32
	// heading caches the original fields, which are expensive to parse and which most passes read.
	heading atomic.Pointer[Fields]
	// originalNumber, label and originalLabel apply to an episode.
	originalNumber       int32
	label, originalLabel episodeLabel
	// needsParse is true until a scene's lines are parsed, which parseMutex serializes.
	needsParse   atomic.Bool
	parseMutex   sync.Mutex
	needsReindex bool
}

// restructuring has the children of a container before and after its structural edits. slots includes deleted elements.
type restructuring struct{ originalChildren, slots []*Element }

// editRecord is what edits have added to an element.
type editRecord struct {
	// fields is set if the element's state is edited, and originalFields if it is also not new.
	fields         Fields
	originalFields *Fields
	// markup is nil if it is empty.
	markup *Markup
	// originalParent is nil until the element changes parent.
	originalParent, mergeTarget *Element
}

// Markup is the text that a passage gave for a new or rewritten element, beyond its fields.
type Markup struct {
	// Notation is the element as the passage spelled it, with "\n" line breaks. If empty, the format chooses.
	Notation string
	// Cue, unless it is empty, is the cue of a speech as it is displayed, for a format whose notation omits "(CONT'D)".
	Cue string
	// TitleKey is the key of a line that is copied from a title page to a script that has none.
	TitleKey string
	// IsTitle is true for the result of [NewTitle].
	IsTitle  bool
	Comments Comments
	// IsReassigned is true if a speech was given to another character, rather than its character renamed.
	IsReassigned bool
	// SplitFrom is the line whose text a new line was split from. That text keeps its character formatting.
	SplitFrom *Element
}

// Comments is the text around an element that belongs to no element: a comment, a page break or a rule.
type Comments struct {
	Before, After string
	// Inside is for a format that nests such text in the element.
	Inside string
	// ReplacesExisting is true if After replaces the text that followed the element in its source.
	ReplacesExisting bool
}

// GetType returns the current type of e.
func (e *Element) GetType() Type {
	if e.state.IsEdited() {
		return e.edit.fields.Type
	}
	return e.originalType
}

// GetLevel returns the depth of e, which no edit changes.
func (e *Element) GetLevel() Level { return e.originalType.GetLevel() }

// GetFields returns the current fields of e. It parses an unedited line on every call.
func (e *Element) GetFields() Fields {
	if e.state.IsEdited() {
		return e.edit.fields
	}
	return e.GetOrigin().GetFields()
}

// GetMarkup returns the notation and comments to write for e. A deleted element has no comments.
func (e *Element) GetMarkup() Markup {
	if e.edit == nil || e.edit.markup == nil {
		return Markup{}
	}
	if e.IsDeleted() {
		return Markup{Notation: e.edit.markup.Notation}
	}
	return *e.edit.markup
}

// IsHeadingless reports whether e is an episode or scene without a heading.
func (e *Element) IsHeadingless() bool {
	if e.state.IsEdited() {
		return e.edit.fields.Headingless
	}
	return e.container != nil && e.span.Len() == 0
}

// IsPreamble reports whether e is ep_0, the text before the first episode heading of a file.
func (e *Element) IsPreamble() bool {
	return e.originalType == Episode && e.IsHeadingless() && e.GetFields().Number == 0
}

// IsEmptyOpening reports whether e is an sc_0 without lines, which no command lists.
func (e *Element) IsEmptyOpening() bool {
	return e.originalType == Scene && e.IsHeadingless() && len(e.GetChildren()) == 0
}

// MayContainWord reports whether a field of e or of a descendant may contain word, which has no white space.
// It parses nothing, and may return a false positive but never a false negative.
func (e *Element) MayContainWord(word string) bool {
	return e.state.IsDirty() || e.GetSource().MayContainWord(e.GetOrigin().GetExtent(), word)
}

// GetDocument returns the document that contains e.
func (e *Element) GetDocument() *Document { return e.getOwner().document }

// GetSource returns the source of the file at [Origin.GetFileIndex].
func (e *Element) GetSource() Source {
	owner := e.getOwner()
	return owner.document.Files[owner.fileIndex].Source
}

// GetBlock returns the span and type that e was parsed with, or the zero Block for a new element.
func (e *Element) GetBlock() Block {
	if e.state.IsNew() {
		return Block{}
	}
	return Block{e.span, e.originalType}
}

// getOwner returns the container that records the document and file of e.
func (e *Element) getOwner() *container {
	if e.container != nil {
		return e.container
	}
	return e.GetOrigin().GetParent().container
}
