package document

// Editor has the primitive mutations of one element, from which every operation is built. They keep the tree
// consistent and validate nothing else.
type Editor struct{ element *Element }

// GetEditor returns the editor of e.
func (e *Element) GetEditor() Editor { return Editor{e} }

// NewElement returns an element with fields that is not yet in the tree. It takes its document and file from neighbor,
// which must be in the tree. notation is its [Markup.Notation]. NewElement is safe for concurrent use.
func NewElement(neighbor *Element, fields Fields, notation string) *Element {
	e := &Element{originalType: fields.Type, state: stateNew | stateEdited | stateDirty, edit: &editRecord{fields: fields, originalParent: neighbor}}
	e.setNotation(notation)
	if neighbor.container == nil {
		e.edit.originalParent = neighbor.parent
	}
	if fields.Type.GetLevel() != LineLevel {
		owner := neighbor.getOwner()
		e.container = &container{document: owner.document, fileIndex: owner.fileIndex}
	}
	if fields.Type == Episode {
		opening := NewElement(e, Fields{Type: Scene, Headingless: true}, "")
		opening.parent = e
		e.container.children, e.container.restructuring = []*Element{opening}, &restructuring{slots: []*Element{opening}}
		e.state |= stateRestructured
	}
	return e
}

// NewTitle returns a note with fields that is the script's title, and is not yet in the tree. A format with a title page
// of its own writes the note there. neighbor is as for [NewElement].
func NewTitle(neighbor *Element, fields Fields) *Element {
	e := NewElement(neighbor, fields, "")
	e.ensureMarkup().IsTitle = true
	return e
}

// SetFields replaces the element's fields, which must be of the same level, and lets the format choose the notation.
func (ed Editor) SetFields(fields Fields) {
	ed.PrepareFields(ed.element.GetFields(), fields).CommitFields()
}

// SetFieldsWithNotation replaces the element's fields and its [Markup.Notation].
func (ed Editor) SetFieldsWithNotation(fields Fields, notation string) {
	ed.SetFields(fields)
	ed.element.setNotation(notation)
}

// PendingFields is a call of [Editor.SetFields] that has not been made yet.
type PendingFields struct {
	element *Element
	record  *editRecord
	// IsSubstitution is as for [State.IsSubstituted].
	IsSubstitution bool
}

// PrepareFields returns the replacement of current, the element's fields, with fields. It changes nothing, so a sweep can
// prepare its edits concurrently.
func (ed Editor) PrepareFields(current, fields Fields) PendingFields {
	return PendingFields{element: ed.element, record: &editRecord{fields: fields, originalFields: &current}}
}

// CommitFields sets the fields that p has prepared.
func (p PendingFields) CommitFields() {
	e, d := p.element, p.element.GetDocument()
	switch {
	case e.edit == nil:
		e.edit = p.record
	case e.state.IsEdited():
		e.edit.fields = p.record.fields
	default:
		e.edit.fields, e.edit.originalFields = p.record.fields, p.record.originalFields
	}
	if !p.IsSubstitution {
		e.state &^= stateSubstituted
	} else if !e.state.IsEdited() {
		e.state |= stateSubstituted
	}
	e.state |= stateEdited
	e.setNotation("")
	e.markDirty()
	d.editLog = append(d.editLog, e)
	d.needsRelabel = d.needsRelabel || e.originalType == Episode
}

// SetMarkup replaces the markup of an edited or new element. The zero Markup changes nothing.
func (ed Editor) SetMarkup(markup Markup) {
	if markup != (Markup{}) {
		*ed.element.ensureMarkup() = markup
	}
}

func (e *Element) ensureEditRecord() *editRecord {
	if e.edit == nil {
		e.edit = &editRecord{}
	}
	return e.edit
}

func (e *Element) ensureMarkup() *Markup {
	if e.ensureEditRecord().markup == nil {
		e.edit.markup = &Markup{}
	}
	return e.edit.markup
}

// setNotation sets the [Markup.Notation] of e, which is edited.
func (e *Element) setNotation(notation string) {
	if notation != "" || e.edit.markup != nil {
		e.ensureMarkup().Notation = notation
	}
}

func (e *Element) markDirty() {
	for ; e != nil; e = e.parent {
		e.state |= stateDirty
	}
}
