package blockwriter

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/parallel"
)

// serializedScene is the edited blocks of a scene, in order.
type serializedScene struct {
	blocks []serializedBlock
	// isPatchable is true if every block keeps its position, its type and its spacing. The scene is then written without
	// parsing the text between its lines.
	isPatchable bool
}

// serializedBlock is the result of [Format.SerializeBlock] for element.
type serializedBlock struct {
	element *document.Element
	text    string
	err     error
}

// serializeScenes concurrently serializes the scenes of episodes for which context is valid wherever the writer is: each
// patchable scene, and each new scene if target is blank, as in a conversion.
func serializeScenes(episodes []*document.Element, context BlockContext, target *layout) map[*document.Element]serializedScene {
	const minScenesPerWorker = 32
	var scenes []*document.Element
	isBlank := document.IsBlank(target.format)
	for _, episode := range episodes {
		if !episode.GetState().IsDirty() || episode.IsDeleted() {
			continue
		}
		for _, scene := range episode.GetSlots() {
			if scene.GetState().IsDirty() && !scene.IsDeleted() && (hasOriginalHeading(scene) || isBlank && scene.GetState().IsNew()) {
				scenes = append(scenes, scene)
			}
		}
	}
	results, _ := parallel.MapItems(scenes, minScenesPerWorker, func(scene *document.Element) (serializedScene, error) {
		if scene.GetState().IsNew() {
			return serializedScene{blocks: serializeEdits(target.format, scene, context)}, nil
		} else if format := scene.GetSource().(Format); isPatchable(format, scene) {
			return serializedScene{serializeEdits(format, scene, context), true}, nil
		}
		return serializedScene{}, nil
	})
	resultsByScene := make(map[*document.Element]serializedScene, len(scenes))
	for i, scene := range scenes {
		resultsByScene[scene] = results[i]
	}
	return resultsByScene
}

func hasOriginalHeading(section *document.Element) bool {
	return section.GetBlock().Len() > 0 && !section.IsHeadingless()
}

// isPatchable returns [serializedScene.isPatchable] for scene, which has its original heading.
func isPatchable(format Format, scene *document.Element) bool {
	mayAffectSpacing := func(element *document.Element) bool {
		return mayMergeWithNeighbor(format, element) || element.GetMarkup().Comments != document.Comments{}
	}
	return !scene.GetState().IsRestructured() && !mayAffectSpacing(scene) && !slices.ContainsFunc(scene.GetSlots(), func(line *document.Element) bool {
		return line.GetState().IsEdited() && (line.GetType() != line.GetBlock().Type || line.GetMarkup().Notation != "" || mayAffectSpacing(line))
	})
}

// serializeEdits serializes the heading and the lines of scene that are edited and in a block of format, or new.
func serializeEdits(format Format, scene *document.Element, context BlockContext) []serializedBlock {
	var buffer [32]*document.Element
	elements := slices.DeleteFunc(append(append(buffer[:0], scene), scene.GetChildren()...), func(e *document.Element) bool {
		return !e.GetState().IsEdited() || e.GetState().IsNew() != scene.GetState().IsNew() || e.IsHeadingless()
	})
	blocks := make([]serializedBlock, len(elements))
	for i, element := range elements {
		block := &blocks[i]
		block.element = element
		block.text, block.err = format.SerializeBlock(element, context)
	}
	return blocks
}

// serializeBlock returns the block of element, which is edited. It takes the next of w.serialized if that is element's.
func (w *writer) serializeBlock(format Format, element *document.Element, context BlockContext) string {
	if len(w.serialized) > 0 && w.serialized[0].element == element {
		block := w.serialized[0]
		if w.serialized = w.serialized[1:]; !context.IsFirst {
			return w.checkResult(block.text, block.err)
		}
	}
	return w.checkResult(format.SerializeBlock(element, context))
}

func mayMergeWithNeighbor(format Format, element *document.Element) bool {
	return element.GetState().IsEdited() && element.GetBlock().Len() > 0 && format.MayMergeWithNeighbor(element)
}

// patchSection writes a section that has no other edits than those of its heading and lines.
func (w *writer) patchSection(section *document.Element, source *layout) {
	w.writeBlock(section, source, true)
	offset := section.GetBlock().End
	for _, line := range w.serialized {
		segment := source.newOutputSegment(line.element.GetBlock())
		segment.Text = w.checkResult(line.text, line.err)
		w.copySpan(source, document.Span{Start: offset, End: segment.original.Start})
		w.writeSegment(segment)
		offset = segment.original.End
	}
	w.pendingSpan, w.pendingSource = document.Span{Start: offset, End: section.GetOrigin().GetExtent().End}, source
	if source == w.target && !section.GetState().IsMoved() {
		w.nearOffset = w.pendingSpan.End
	}
}
