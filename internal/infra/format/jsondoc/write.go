package jsondoc

import (
	"slices"
	"sync"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
)

// WriteEpisodes implements [document.Source].
func (s *Source) WriteEpisodes(slots []*document.Element, options document.WriteOptions) (*document.Splice, error) {
	episodes := slices.DeleteFunc(slices.Clone(slots), (*document.Element).IsDeleted)
	title := s.findLeadingTitle(episodes)
	if title != nil && findOriginal(episodes[0]).Len() == 0 && isEmptySection(episodes[0]) {
		episodes = episodes[1:] // it holds only the title
	}
	w := writer{
		source: s, splice: &document.Splice{Original: s.text}, episodes: episodes, title: title, templates: s.templates,
		layouts: map[value]*layout{}, mergedObjects: map[*document.Element][]value{},
		isExcerpt: options.IsExcerpt, isASCIIOnly: sync.OnceValue(func() bool { return escapesNonASCII(s.text) }),
	}
	w.collectMergedObjects(slots)
	updates := []memberUpdate{{key: keyEpisodes, writeValue: func(original value, root *container) {
		w.writeElements(episodes, newArray(original, episodeKind, root))
	}}}
	if title != nil {
		updates = append(updates, memberUpdate{key: keyTitle, text: title.GetFields().Text})
	} else if s.title != "" {
		updates = append(updates, memberUpdate{key: keyTitle})
	}
	w.copyText(s, 0, s.root.object.Start)
	root := newObject(value{s, s.root.object}, rootKind, nil)
	root.omitsCustomKeys = w.isExcerpt && !s.isCoveredBy(episodes)
	w.writeObject(root, updates, w.mergedRoots)
	w.copyText(s, s.root.object.End, int32(len(s.text)))
	w.flushPending()
	return w.splice, w.err
}

type writer struct {
	source *Source
	splice *document.Splice
	// pending is new text that is not yet in splice.
	pending  []byte
	episodes []*document.Element
	// title is the source's title, or nil if the output has none.
	title *document.Element
	err   error
	// templates has the last original object and array of each kind that was written in place.
	templates        [kindCount]template
	layouts          map[value]*layout
	rootParentLayout layout
	// mergedObjects has, for each element, the objects that were joined to it.
	mergedObjects map[*document.Element][]value
	// mergedRoots has the root objects of the other files whose episodes were joined to this file's.
	mergedRoots []value
	isExcerpt   bool
	isASCIIOnly func() bool
	// lineUpdates is a buffer that every line reuses.
	lineUpdates []memberUpdate
}

func (w *writer) collectMergedObjects(slots []*document.Element) {
	for _, e := range slots {
		if !e.GetState().IsDirty() || e.GetState().IsMovePlaceholder() {
			continue
		}
		target := e.GetMergeTarget()
		if target == nil {
			if e.GetLevel() == document.EpisodeLevel || e.GetState().IsRestructured() {
				w.collectMergedObjects(e.GetSlots())
			}
			continue
		}
		for target.GetMergeTarget() != nil {
			target = target.GetMergeTarget()
		}
		if original := findOriginal(e); original.Len() > 0 {
			w.mergedObjects[target] = append(w.mergedObjects[target], original)
			if e.GetLevel() == document.EpisodeLevel && original.source != w.source && slices.Contains(w.episodes, target) {
				w.mergedRoots = append(w.mergedRoots, original.withNode(original.source.root.object))
			}
		}
	}
}

// findOriginal returns the object that e was parsed from. It is absent for a new element, the title and an absent section.
func findOriginal(e *document.Element) value {
	if e.GetState().IsNew() || isTitle(e) {
		return value{}
	}
	source := e.GetSource().(*Source)
	if e.GetLevel() == document.LineLevel {
		return value{source, source.lineNodes[source.findLine(e.GetBlock().Start)]}
	}
	return value{source, source.sections[source.findSection(e.GetBlock())].object}
}

// writeElements writes elements as the items of array.
func (w *writer) writeElements(elements []*document.Element, array *container) {
	if array.original.source == w.source && len(array.original.getItems()) > 0 {
		w.templates[array.kind].array = array.original.node
	}
	keepsPosition := func(e *document.Element, original value) bool {
		return !e.GetState().IsMoved() && original.source == array.original.source &&
			array.original.Start < original.Start && original.Start < array.original.End
	}
	// New items at the start of the array copy the layout of the first one that stays.
	for _, e := range elements {
		if original := findOriginal(e); keepsPosition(e, original) {
			w.useAsTemplate(original, array.kind)
			break
		}
	}
	for _, e := range elements {
		original := findOriginal(e)
		switch {
		case keepsPosition(e, original) && !isRedundantSection(e, original):
			w.useAsTemplate(original, array.kind)
			w.beginItem(array, original.Start)
		case isTitle(e):
			if e != w.title {
				w.err = diagnostic.New(diagnostic.CannotRepresent, "the title at %s must stay at the start of its file", e.GetOrigin())
			}
			continue
		case isRedundantSection(e, original):
			continue
		default:
			w.beginItem(array, 0)
		}
		w.writeElement(e, original, array)
	}
	w.endContainer(array)
}

// useAsTemplate makes object the template of kind. A scene also provides the template for lines.
func (w *writer) useAsTemplate(object value, kind objectKind) {
	if object.source != w.source {
		return
	}
	w.templates[kind].object = object.node
	if kind == sceneKind {
		lineArray := w.source.findMember(object.node, keyLines)
		if lines := w.source.getItems(lineArray); len(lines) > 0 {
			w.templates[lineKind] = template{object: lines[len(lines)-1].value, array: lineArray}
		}
	}
}

// isRedundantSection reports whether e is an empty, headingless section that needs no object:
// it had none, or an edit emptied a scene whose only key is "lines".
func isRedundantSection(e *document.Element, original value) bool {
	if !e.IsHeadingless() || original.Len() > 0 && !e.GetState().IsDirty() || !isEmptySection(e) {
		return false
	}
	return original.Len() == 0 || e.GetLevel() == document.SceneLevel && len(original.getItems()) == 1
}

// isEmptySection reports whether the array of e's children would be empty.
func isEmptySection(e *document.Element) bool {
	children := e.GetChildren()
	return len(children) == 0 || len(children) == 1 && (children[0].IsHeadingless() && isEmptySection(children[0]) || isTitle(children[0]))
}

// writeElement writes e, the latest item of array, in place of original.
func (w *writer) writeElement(e *document.Element, original value, array *container) {
	var updates []memberUpdate
	switch array.kind {
	case episodeKind:
		updates = w.listEpisodeUpdates(e, original, array.itemCount-1)
	case sceneKind:
		updates = w.listSceneUpdates(e, array.itemCount == 1)
	default:
		if e.GetState().IsEdited() {
			w.lineUpdates = appendLineUpdates(w.lineUpdates[:0], e)
			updates = w.lineUpdates
		}
	}
	if len(updates) == 0 && !e.GetState().IsDirty() {
		w.copyValue(original)
		return
	}
	if array.kind != lineKind && e.GetState().IsDirty() {
		childrenKey, childKind := keyLines, lineKind
		if array.kind == episodeKind {
			childrenKey, childKind = keyScenes, sceneKind
		}
		updates = append(updates, memberUpdate{key: childrenKey, writeValue: func(children value, object *container) {
			w.writeElements(e.GetChildren(), newArray(children, childKind, object))
		}})
	}
	object := newObject(original, array.kind, array)
	object.omitsCustomKeys = w.isExcerpt && hasDeletedDescendant(e)
	w.writeObject(object, updates, w.mergedObjects[e])
}
