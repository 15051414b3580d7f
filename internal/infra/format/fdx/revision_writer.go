package fdx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
)

// markRevisions returns splice, the serialization of episodes, with the active revision set on what it adds and a
// deletion mark where it removes text. If isInverse is true it marks the opposite edit instead, in the original text.
func (s *Source) markRevisions(splice *document.Splice, episodes []*document.Element, isInverse bool) (*document.Splice, error) {
	edited, err := Parse(splice.String())
	if err != nil {
		return nil, err
	}
	w := revisionWriter{Source: edited, edited: edited, remaining: edited.blocks, isInverse: isInverse}
	if isInverse {
		w.Source, splice = s, document.NewSplice(s.text)
	}
	var setPatches []document.Patch
	w.setID, setPatches = w.activateRevisionSet("", false)
	w.lastBlockEnd = w.titlePageEnd
	for _, episode := range episodes {
		w.visitElement(episode, false)
	}
	if len(w.patches)+len(w.deletions) == 0 {
		return splice, nil
	}
	return splice.ApplyPatches(slices.Concat(w.patches, setPatches, w.buildDeletionMarks())), nil
}

// revisionWriter collects the revision marks of one edit.
type revisionWriter struct {
	// Source is the text to mark. edited is the result of the edit, and remaining has its blocks that have not been visited.
	*Source
	edited    *Source
	remaining []document.Block
	isInverse bool
	setID     string
	// lastBlockEnd is the end of the last block that was visited in Source.
	lastBlockEnd int32
	patches      []document.Patch
	deletions    []deletionPoint
}

// deletionPoint is an offset in the text of the first paragraph that starts at or after xmlOffset.
type deletionPoint struct {
	xmlOffset  int32
	textOffset int
}

// visitElement marks e, which is a slot of its parent, and its descendants. isInMove is true inside a moved element.
func (w *revisionWriter) visitElement(e *document.Element, isInMove bool) {
	state := e.GetState()
	if e.IsDeleted() {
		span := e.GetOrigin().GetExtent()
		if e.GetMergeTarget() != nil && !state.IsMovePlaceholder() {
			span = e.GetBlock().Span
		}
		if wasInText := !state.IsNew() && !state.IsMoved() && span.Len() > 0; wasInText && !isInMove {
			w.markUnpairedParagraphs(span, w.isInverse)
		}
		return
	}
	isInMove = isInMove || state.IsMoved()
	if !e.IsHeadingless() && len(w.remaining) > 0 { // a missing block fails the round-trip verification
		block := w.remaining[0]
		switch w.remaining = w.remaining[1:]; {
		case isInMove || state.IsNew() || e.GetBlock().Len() == 0:
			w.markUnpairedParagraphs(block.Span, !w.isInverse)
		case w.isInverse:
			w.markDifferences(e, e.GetBlock(), w.edited, block)
		default:
			w.markDifferences(e, block, e.GetSource().(*Source), e.GetBlock())
		}
	}
	if e.GetLevel() != document.LineLevel {
		for _, child := range e.GetSlots() {
			w.visitElement(child, isInMove)
		}
	}
}

// markUnpairedParagraphs marks the paragraphs at span, which only one version has: as added if isInSource is true, and
// otherwise with a deletion mark.
func (w *revisionWriter) markUnpairedParagraphs(span document.Span, isInSource bool) {
	if !isInSource {
		w.deletions = append(w.deletions, deletionPoint{xmlOffset: w.lastBlockEnd})
		return
	}
	w.lastBlockEnd = span.End
	for _, parsed := range w.findParagraphs(span) {
		w.markParagraph(parsed, []document.Span{document.NewSpan(0, parsed.Len())})
	}
}

// markDifferences marks the words in block of Source that differ from otherBlock of other. Both are versions of e.
func (w *revisionWriter) markDifferences(e *document.Element, block document.Block, other *Source, otherBlock document.Block) {
	if w.lastBlockEnd = block.End; !e.GetState().IsEdited() {
		return
	}
	if block.Type != otherBlock.Type {
		w.markUnpairedParagraphs(block.Span, true)
		return
	}
	texts, otherTexts := w.listParagraphTexts(block), other.listParagraphTexts(otherBlock)
	hunks := diff.CompareWords(strings.Join(otherTexts, "\n"), strings.Join(texts, "\n"))
	start := 0
	for i, parsed := range w.findParagraphs(block.Span) {
		var spans []document.Span
		for _, hunk := range hunks {
			if hunk.NewStart < hunk.NewEnd {
				spans = append(spans, document.NewSpan(hunk.NewStart-start, hunk.NewEnd-start))
			} else if start <= hunk.NewStart && hunk.NewStart <= start+len(texts[i]) {
				w.deletions = append(w.deletions, deletionPoint{parsed.Start, w.toStoredOffset(parsed, hunk.NewStart-start)})
			}
		}
		w.markParagraph(parsed, spans)
		start += len(texts[i]) + len("\n")
	}
}

// listParagraphTexts returns the untrimmed text of each paragraph of block.
func (s *Source) listParagraphTexts(block document.Block) (texts []string) {
	for _, parsed := range s.findParagraphs(block.Span) {
		texts = append(texts, joinRuns(parsed.GetText(s.text), s.getRuns(parsed)))
	}
	return texts
}

// markParagraph puts the revision set on spans of the text of parsed.
func (w *revisionWriter) markParagraph(parsed parsedParagraph, spans []document.Span) {
	if !w.isOnTitlePage(parsed.Span) {
		p := w.loadParagraph(parsed)
		w.patches = append(w.patches, p.buildMarkPatches(parsed.Start, spans, w.setID, w.getStyle())...)
	}
}

// buildMarkPatches returns the patches that put a revision set on spans, which are in order and relative to the untrimmed
// text of p, and may exceed it. p.xml starts at xmlOffset in the patched text.
func (p *paragraph) buildMarkPatches(xmlOffset int32, spans []document.Span, setID string, style *xmlStyle) (patches []document.Patch) {
	runOffset := 0
	for _, run := range p.getRuns() {
		plainTag, text := run.getStartTag(p.xml), run.getText(p.xml)
		markedTag := setAttribute(plainTag, revisionAttribute, setID)
		var elements []string
		offset := 0
		appendElement := func(startTag string, end int) {
			if end > offset {
				elements, offset = append(elements, startTag+style.escapeText(text[offset:end])+"</Text>"), end
			}
		}
		for _, span := range spans {
			if start, end := max(int(span.Start)-runOffset, 0), min(int(span.End)-runOffset, len(text)); start < end && markedTag != plainTag {
				appendElement(plainTag, start)
				appendElement(markedTag, end)
			}
		}
		switch runStart := xmlOffset + run.start; {
		case len(elements) == 1 && offset == len(text):
			patches = append(patches, document.Patch{Start: runStart, End: xmlOffset + run.content.Start, Text: markedTag})
		case len(elements) > 0:
			appendElement(plainTag, len(text))
			patches = append(patches, document.Patch{Start: runStart, End: xmlOffset + run.end, Text: strings.Join(elements, style.runIndent)})
		}
		runOffset += len(text)
	}
	return patches
}

// buildDeletionMarks returns the patch that adds a mark for each distinct point of w.deletions.
func (w *revisionWriter) buildDeletionMarks() []document.Patch {
	var marks []string
	for _, point := range w.deletions {
		script := w.getScriptText()
		index := script.findParagraphAtXML(point.xmlOffset)
		if index > 0 && script.paragraphs[index-1].End > point.xmlOffset { // inside a dual dialogue
			index, point.textOffset = index-1, 0
		} else if point.textOffset > 0 && point.xmlOffset < w.titlePageEnd {
			continue
		}
		offset := script.toUnitOffset(max(0, min(script.paragraphs[index].byteOffset+point.textOffset, len(script.text)-1)))
		marks = append(marks, `<DeletedTextLocation Offset="`+strconv.Itoa(offset)+`" `+revisionAttribute+`="`+w.setID+`"/>`)
	}
	if marks = slices.Compact(marks); len(marks) == 0 {
		return nil
	}
	return []document.Patch{w.appendToSection("DeletedText", marks...)}
}
