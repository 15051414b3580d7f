package document

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/address"
)

// Origin is an element as it was parsed: its content and position before any edit.
type Origin struct{ element *Element }

// GetOrigin returns e as it was parsed.
func (e *Element) GetOrigin() Origin { return Origin{e} }

// GetFields returns the original fields. A new element has none.
func (o Origin) GetFields() Fields {
	switch e := o.element; {
	case e.state.IsNew():
		return Fields{}
	case e.state.IsEdited():
		return *e.edit.originalFields
	case e.container == nil:
		return e.GetSource().ParseFields(Block{e.span, e.originalType})
	case e.container.heading.Load() == nil:
		e.container.heading.Store(new(e.parseHeading()))
	}
	return *o.element.container.heading.Load()
}

func (e *Element) parseHeading() Fields {
	fields := Fields{Type: e.originalType, Headingless: true}
	if e.span.Len() > 0 {
		fields = e.GetSource().ParseFields(e.GetBlock())
	}
	if e.originalType == Episode {
		fields.Number = e.container.originalNumber
	}
	return fields
}

// GetAddress returns the original address, pinned to the revision that was parsed. For a new element it returns the
// current address, unpinned.
func (o Origin) GetAddress() address.Address {
	switch e := o.element; {
	case e.state.IsNew():
		return e.GetAddress()
	case e.originalType == Episode:
		return e.container.originalLabel.getAddress().WithRevision(e.container.document.Revision)
	default:
		return o.GetParent().GetOrigin().GetAddress().GetChild(o.GetIndex())
	}
}

// String formats [Origin.GetAddress], which is how a message names an element.
func (o Origin) String() string { return o.GetAddress().String() }

// GetParent returns the original parent.
func (o Origin) GetParent() *Element {
	if edit := o.element.edit; edit != nil && edit.originalParent != nil {
		return edit.originalParent
	}
	return o.element.parent
}

// GetIndex returns the index in the original children of the original parent.
func (o Origin) GetIndex() int { return int(o.element.originalIndex) }

// GetChildren returns the original children, in a slice that the caller must not modify.
func (o Origin) GetChildren() []*Element {
	if o.element.state.IsRestructured() {
		return o.element.container.originalChildren
	}
	return o.element.GetChildren()
}

// GetFileIndex returns the index in [Document.Files] of the original file. A new element belongs to the file of the
// neighbor that [NewElement] was given.
func (o Origin) GetFileIndex() int { return int(o.element.getOwner().fileIndex) }

// GetExtent returns the source span of the element and all its descendants.
func (o Origin) GetExtent() Span {
	if e := o.element; e.container != nil {
		return Span{e.span.Start, e.container.body.End}
	}
	return o.element.span
}

// RenderNotation returns the element's own original text in its file's notation, with "\n" line breaks.
func (o Origin) RenderNotation() string {
	notation := o.element.GetSource().RenderNotation(o.element.GetBlock().Span)
	return strings.TrimRight(strings.ReplaceAll(notation, "\r\n", "\n"), "\n")
}

// HasSameNotation reports whether the two elements have the same [Origin.RenderNotation].
func (o Origin) HasSameNotation(other Origin) bool {
	return o.element.GetBlockText() == other.element.GetBlockText() || o.RenderNotation() == other.RenderNotation()
}

// RowSharer is implemented by a [Source] in which two lines can be side by side, so that neither is one span of the text.
type RowSharer interface {
	// GetSharedSpan returns the span of both lines if block is one of them, and otherwise block.
	GetSharedSpan(block Span) Span
}

// GetBlockText returns the source text that the fields of e were parsed from, which includes [Element.GetBlock].
func (e *Element) GetBlockText() string {
	source, span := e.GetSource(), e.GetBlock().Span
	if sharer, ok := source.(RowSharer); ok {
		span = sharer.GetSharedSpan(span)
	}
	return span.GetText(source.GetText())
}

// getSourceText returns the text of [Origin.GetExtent].
func (o Origin) getSourceText() string { return o.GetExtent().GetText(o.element.GetSource().GetText()) }

// GetOriginalEpisodes returns the episodes of d as it was parsed, in a slice that the caller must not modify.
func (d *Document) GetOriginalEpisodes() []*Element { return d.root.GetOrigin().GetChildren() }

// GetOriginalScenes returns the scenes of d as it was parsed, including the sc_0 of each episode, in a new slice.
func (d *Document) GetOriginalScenes() (scenes []*Element) {
	for _, episode := range d.GetOriginalEpisodes() {
		scenes = append(scenes, episode.GetOrigin().GetChildren()...)
	}
	return scenes
}

// WereAdjacent reports whether second directly followed first when they were parsed.
func WereAdjacent(first, second *Element) bool {
	a, b := first.GetOrigin(), second.GetOrigin()
	return !first.GetState().IsNew() && !second.GetState().IsNew() && a.GetParent() == b.GetParent() && a.GetIndex()+1 == b.GetIndex()
}
