package blockwriter

import (
	"cmp"
	"slices"

	"github.com/doctool/doctool/internal/domain/document"
)

// WriteEpisodes returns the text of a file that contains episodes, as a splice of
// format's text. episodes may include deleted elements and move placeholders.
func WriteEpisodes(format Format, episodes []*document.Element, options document.WriteOptions) (*document.Splice, error) {
	target := newLayout(format)
	w := &writer{
		options: options, target: target, output: &document.Splice{Original: target.text},
		layouts: map[document.Source]*layout{}, typicalSpacings: map[typePair]typicalSpacing{},
		last: target.newOutputSegment(target.startEdge), nearOffset: target.startEdge.End,
	}
	if len(episodes) > 0 {
		if doc := episodes[0].GetDocument(); !doc.IsDirectory && slices.Equal(episodes, doc.GetEpisodes()) {
			// The slots include the deleted episodes, whose trivia must be kept.
			episodes = doc.GetRoot().GetSlots()
			w.output.Pieces = make([]document.Piece, 0, 2*len(doc.GetEditLog())+1)
		}
	}
	w.output.CopySpan(document.Span{End: target.startEdge.End})
	w.omitsTrivia = options.IsExcerpt && w.omitsLeadingTrivia(episodes)
	if !options.IsNewFile {
		w.deferTriviaAfter(target, target.startEdge)
	}
	w.flushAll()
	w.scenes = serializeScenes(episodes, BlockContext{Options: options, NearOffset: w.nearOffset}, target)
	for _, episode := range episodes {
		w.writeElement(episode, false)
	}
	if !w.copyPendingSpanBefore(target, target.endEdge) {
		w.flushAll()
		w.writeSpacing(target.newOutputSegment(target.endEdge))
	}
	w.output.CopySpan(document.NewSpan(int(target.endEdge.Start), len(target.text)))
	if options.OmitsComments {
		w.omitComments()
	}
	return w.output, w.err
}

// writer builds the output in one pass over the element tree.
type writer struct {
	options document.WriteOptions
	output  *document.Splice
	// err is the first error that the format returned.
	err error
	// target is the file being written, and layouts the other files that supply text.
	target  *layout
	layouts map[document.Source]*layout
	// scenes holds the result of [serializeScenes], and serialized the unwritten blocks of the current scene in it.
	scenes     map[*document.Element]serializedScene
	serialized []serializedBlock

	// last is the most recently written segment.
	last outputSegment
	// nearOffset is the end of the last target segment written at its original position.
	nearOffset int32
	// pendingSpan is the unchanged rest of a section in pendingSource, not yet copied. It
	// is parsed only if the next block written is not the one that originally followed it.
	pendingSpan   document.Span
	pendingSource *layout
	// deferredTrivia is written after any lines that are inserted before it.
	deferredTrivia outputSegment
	// omitsTrivia is true while the section being written is only partly in an excerpt.
	omitsTrivia bool
	// lastReusedGap prevents one gap from being reused at two consecutive boundaries.
	lastReusedGap gap

	// The caches of getLineEnding and getTypicalSpacing, each valid at one offset.
	lineEnding                             string
	typicalSpacings                        map[typePair]typicalSpacing
	lineEndingOffset, typicalSpacingOffset int32
}

// checkResult records err if it is the first error, and returns text.
func (w *writer) checkResult(text string, err error) string {
	if err != nil {
		w.err = cmp.Or(w.err, err)
	}
	return text
}

func (w *writer) newContext() BlockContext {
	return BlockContext{Options: w.options, NearOffset: w.nearOffset, IsFirst: w.last.IsEdge()}
}

// getLayout returns the layout of the file that element was parsed from, or the
// target's for a new element.
func (w *writer) getLayout(element *document.Element) *layout {
	source := element.GetSource()
	if element.GetState().IsNew() || source == document.Source(w.target.format) {
		return w.target
	}
	if w.layouts[source] == nil {
		w.layouts[source] = newLayout(source.(Format))
	}
	return w.layouts[source]
}

// writeElement writes element and its descendants. isDeleted is true if an ancestor is deleted.
func (w *writer) writeElement(element *document.Element, isDeleted bool) {
	if w.err != nil {
		return
	}
	isDeleted = isDeleted || element.IsDeleted()
	if w.options.IsExcerpt && element.GetLevel() != document.LineLevel {
		w.omitsTrivia = isDeleted || isPartial(element)
	}
	source, block, isLine := w.getLayout(element), element.GetBlock(), element.GetLevel() == document.LineLevel
	if source != w.target && block.Type == document.Episode && !element.GetState().IsMovePlaceholder() && source.isFirstBlock(block) {
		// The trivia at the start of another file is imported with that file's first episode.
		w.flushAll()
		w.deferTriviaAfter(source, source.startEdge)
		w.flushAll()
	}
	if !isLine && !isDeleted {
		scene := w.scenes[element]
		if w.serialized = scene.blocks; scene.isPatchable || hasOriginalHeading(element) && !element.GetState().IsDirty() {
			w.patchSection(element, source)
			return
		}
	}
	if isLine {
		if pageBreak := source.findRetainedPageBreak(element); pageBreak.Len() > 0 {
			w.flushAll()
			w.deferredTrivia = source.newOutputSegment(pageBreak)
		}
	}
	// Only a moved line is separated from the trivia that followed it.
	keepsTrivia := block.Len() > 0 && (!element.GetState().IsMoved() || !isLine)
	if isDeleted || element.IsHeadingless() {
		if keepsTrivia {
			w.flushAll()
		}
		if block.Len() > 0 && !element.GetState().IsMovePlaceholder() && !w.options.IsExcerpt {
			w.writeTrivia(w.checkResult(source.format.SerializeDeletion(block, w.newContext())))
		}
	} else {
		w.writeTrivia(element.GetMarkup().Comments.Before)
		w.writeBlock(element, source, keepsTrivia || element.GetState().IsAnchoredToNext() || !isLine)
		w.writeTrivia(element.GetMarkup().Comments.After)
	}
	if element.GetState().IsMovePlaceholder() && !isLine {
		return
	}
	if keepsTrivia && !element.GetMarkup().Comments.ReplacesExisting && !source.precedesRetainedPageBreak(element) {
		w.deferTriviaAfter(source, block)
	}
	for _, child := range element.GetSlots() {
		w.writeElement(child, isDeleted)
	}
}

// writeBlock writes a line or a heading with the spacing before it. followsTrivia
// selects whether the block is written after or before any deferred trivia.
func (w *writer) writeBlock(element *document.Element, source *layout, followsTrivia bool) {
	block := element.GetBlock()
	segment := source.newOutputSegment(block)
	segment.Type, segment.isMoved, segment.mayMerge = element.GetType(), element.GetState().IsMoved(), mayMergeWithNeighbor(source.format, element)
	isSpacingCopied := block.Len() > 0 && segment.Type == block.Type && !segment.mayMerge && w.copyPendingSpanBefore(source, block)
	if !isSpacingCopied {
		w.flushPendingSpan()
		if followsTrivia {
			w.flushAll()
		}
	}
	format, context := source.format, w.newContext()
	if block.Len() == 0 {
		segment.source, format = nil, w.target.format
	}
	if element.GetState().IsEdited() {
		segment.Text = w.serializeBlock(format, element, context)
	} else if element.GetLevel() == document.LineLevel {
		segment.Text = w.checkResult(format.SerializeUneditedLine(element, context))
	}
	if w.err != nil {
		return
	}
	if !isSpacingCopied {
		w.writeSpacing(segment)
	}
	w.writeSegment(segment)
}
