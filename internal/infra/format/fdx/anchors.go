package fdx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// Script notes, locked pages and deletion marks are stored after the script, and refer
// to it by character offsets, which every edit shifts.
//
// Their values are kept outside the editable text and recomputed from each splice.
// In the text, they would make any two edits overlap, and so block the undo of the earlier one.

type anchorKind uint8

const (
	scriptNoteAnchor anchorKind = iota
	lockedPageAnchor
	deletionAnchor
)

// anchorSyntax has, for each kind, the start tag of its section and the attribute that its children have.
var anchorSyntax = [...]struct{ sectionTag, attribute string }{
	scriptNoteAnchor: {"<ScriptNotes", "Range"},
	lockedPageAnchor: {"<LockedPages", "Position"},
	deletionAnchor:   {"<DeletedText", "Offset"},
}

// anchor is an attribute value that refers to the script.
type anchor struct {
	kind anchorKind
	// textOffset is where prefix, value and suffix were cut out of the editable text.
	textOffset int
	// value is as stored. prefix and suffix are empty except for a deletion mark, where they
	// hold the other attributes, so that the marks can be reordered.
	prefix, value, suffix string
	// start and end are in script units (see scriptText). They are equal for a point.
	start, end int
}

// findAnchors returns the anchors of text in order, and the patches that remove their values. Their offsets are in the
// patched text. A value that is not an offset or a range stays.
func findAnchors(text string) (anchors []anchor, removals []document.Patch) {
	scriptEnd := findScriptEnd(text)
	for kind, syntax := range anchorSyntax {
		sectionStart := findSectionStart(text, scriptEnd, syntax.sectionTag)
		if sectionStart < 0 {
			continue
		}
		for scanner := xmlscan.OpenElement(text, sectionStart); scanner.NextChild(1); {
			span, _ := scanner.GetAttributeSpan(syntax.attribute)
			a := anchor{kind: anchorKind(kind), textOffset: int(span.Start), value: span.GetText(text)}
			if !a.parseValue() {
				continue
			}
			if a.kind == deletionAnchor {
				a.textOffset = scanner.Start + len("<") + len(scanner.Name)
				a.prefix, a.suffix = text[a.textOffset:span.Start], strings.TrimRight(text[span.End:scanner.End], "/>")
			}
			anchors = append(anchors, a)
		}
	}
	slices.SortFunc(anchors, compareTextOffsets)
	removedLength := 0
	for i, a := range anchors {
		length := len(a.prefix) + len(a.value) + len(a.suffix)
		removals = append(removals, document.Patch{Span: document.NewSpan(a.textOffset, a.textOffset+length)})
		anchors[i].textOffset, removedLength = a.textOffset-removedLength, removedLength+length
	}
	return anchors, removals
}

// extractAddedAnchors returns text, the result of splice, without the values of the anchors that splice inserts, and
// those anchors. It removes the values from splice too.
//
// It refuses to insert an anchor without a value, which only the undo of an older change can attempt.
func extractAddedAnchors(splice *document.Splice, text string) (string, []anchor, error) {
	for _, piece := range splice.Pieces {
		if strings.Contains(piece.Inserted, `Range=""`) || strings.Contains(piece.Inserted, "<DeletedTextLocation/>") {
			return "", nil, diagnostic.New(diagnostic.CannotRepresent, "the position of a script note or deletion mark cannot be restored")
		}
	}
	added, removals := findAnchors(text)
	if len(added) > 0 {
		*splice = *splice.ApplyPatches(removals)
	}
	return document.PatchText(text, removals), added, nil
}

// parseValue sets a.start and a.end from a.value, and reports whether that is "N" or "N,M" with 0 <= N <= M.
func (a *anchor) parseValue() bool {
	first, second, isRange := strings.Cut(a.value, ",")
	if !isRange {
		second = first
	}
	start, startErr := strconv.ParseUint(strings.TrimSpace(first), 10, 31)
	end, endErr := strconv.ParseUint(strings.TrimSpace(second), 10, 31)
	a.start, a.end = int(start), int(end)
	return startErr == nil && endErr == nil && start <= end
}

// setRange changes a to refer to [start, end).
func (a *anchor) setRange(start, end int) {
	if start == a.start && end == a.end {
		return
	}
	value := strconv.Itoa(start)
	if strings.Contains(a.value, ",") {
		value += "," + strconv.Itoa(end)
	}
	a.value, a.start, a.end = value, start, end
}

// insertAnchors returns text with the values of anchors.
func insertAnchors(text string, anchors []anchor) string {
	var patches []document.Patch
	for _, a := range anchors {
		patches = append(patches, document.NewInsertion(a.textOffset, a.prefix+a.value+a.suffix))
	}
	return document.PatchText(text, patches)
}

// relocateAnchors returns anchors with their textOffset in the edited text, without any whose element was removed.
func relocateAnchors(anchors []anchor, copies copyIndex) []anchor {
	var relocated []anchor
	for _, a := range anchors {
		if offset, ok := copies.mapOffset(a.textOffset); ok {
			a.textOffset = offset
			relocated = append(relocated, a)
		}
	}
	slices.SortStableFunc(relocated, compareTextOffsets)
	return relocated
}

// shiftAnchors updates the values of anchors for an edit, and returns notes for the receipt.
func shiftAnchors(anchors []anchor, offsets *offsetMap) (notes []string) {
	hadOrderedPages, collapsedCount := isOrdered(anchors, lockedPageAnchor), 0
	for i := range anchors {
		switch a := &anchors[i]; {
		case a.start < a.end:
			if a.setRange(offsets.mapRange(a.start, a.end)); a.start == a.end {
				collapsedCount++
			}
		case a.kind != lockedPageAnchor || a.start > 0: // the first page always starts at 0
			offset := offsets.mapPoint(a.start)
			a.setRange(offset, offset)
		}
	}
	sortDeletionMarks(anchors)
	if collapsedCount > 0 {
		notes = append(notes, "the text of "+document.FormatCount(collapsedCount, "script note")+" was removed; each stays at the position of its text")
	}
	if hadOrderedPages && !isOrdered(anchors, lockedPageAnchor) {
		notes = append(notes, "locked pages moved with their text and are now out of order; relock the pages in Final Draft")
	}
	return notes
}

func selectAnchors(anchors []anchor, kind anchorKind) []anchor {
	return slices.DeleteFunc(slices.Clone(anchors), func(a anchor) bool { return a.kind != kind })
}

func compareTextOffsets(a, b anchor) int { return cmp.Compare(a.textOffset, b.textOffset) }

func compareStarts(a, b anchor) int { return cmp.Compare(a.start, b.start) }

func isOrdered(anchors []anchor, kind anchorKind) bool {
	return slices.IsSortedFunc(selectAnchors(anchors, kind), compareStarts)
}

// sortDeletionMarks puts the deletion marks in offset order, as Final Draft stores them.
func sortDeletionMarks(anchors []anchor) {
	sorted := selectAnchors(anchors, deletionAnchor)
	slices.SortStableFunc(sorted, compareStarts)
	for i, a := range anchors {
		if a.kind == deletionAnchor {
			anchors[i], sorted = sorted[0], sorted[1:]
			anchors[i].textOffset = a.textOffset
		}
	}
}

// readLockedPages returns the locked pages by the XML offset of the paragraph in which they start.
func (s *Source) readLockedPages() map[int32][]richtext.LockedPage {
	pages, anchors := map[int32][]richtext.LockedPage{}, selectAnchors(s.anchors, lockedPageAnchor)
	slices.SortStableFunc(anchors, compareStarts)
	for _, a := range anchors {
		script, tag := s.getScriptText(), xmlscan.OpenElement(s.text, strings.LastIndexByte(s.text[:a.textOffset], '<'))
		if a.start >= script.getUnitCount() || tag.GetAttribute("Deleted") == "1" {
			continue
		}
		byteOffset := script.toByteOffset(a.start)
		stored := script.paragraphs[script.findParagraph(byteOffset)]
		offset := byteOffset - stored.byteOffset
		candidates := s.paragraphs[s.paragraphIndex.FindLowerBound(stored.Start):]
		// A page cannot start inside a dual dialogue, or after the last character of a paragraph.
		index := slices.IndexFunc(candidates, func(p parsedParagraph) bool {
			return p.Start > stored.Start || p.Start == stored.Start && offset < max(1, len(s.readStyledParagraph(p).Content))
		})
		if index < 0 {
			continue
		}
		start := candidates[index].Start
		if start != stored.Start {
			offset = 0
		}
		pages[start] = append(pages[start], richtext.LockedPage{Offset: offset, Label: tag.GetAttribute("PageNumber")})
	}
	return pages
}
