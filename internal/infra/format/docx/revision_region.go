package docx

// Tracking is a pass over the splice of the untracked edit, so it covers every verb and notation. This
// file extends the changes of a splice to whole paragraphs, and has each rewritten.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// edgeList holds in order the start of the script, both ends of each paragraph, and the end of the script.
type edgeList []int32

func (b *body) listEdges() edgeList {
	edges := append(make(edgeList, 0, 2*len(b.paragraphs)+2), b.scriptSpan.Start)
	for i := range b.paragraphs {
		edges = append(edges, b.paragraphs[i].span.Start, b.paragraphs[i].span.End)
	}
	return append(edges, b.scriptSpan.End)
}

// findAround returns the nearest edges at or before and at or after offset, and whether they are the two
// ends of a paragraph.
func (edges edgeList) findAround(offset int32) (span document.Span, isInParagraph bool) {
	i, isEdge := slices.BinarySearch(edges, offset)
	if isEdge || i == 0 || i == len(edges) {
		return document.Span{Start: offset, End: offset}, false
	}
	return document.Span{Start: edges[i-1], End: edges[i]}, i%2 == 0
}

// editRegion is one or more hunks, extended to whole paragraphs.
type editRegion struct {
	spanPair
	// isSameText is true if the edit changes a paragraph rather than only adding and removing some.
	isSameText bool
	// extendsSection is true if the region starts with a section's last paragraph, and adds more after it.
	extendsSection bool
}

// regionFinder extends the hunks of one splice to regions.
type regionFinder struct {
	*Source
	edges   edgeList
	newXML  string
	options document.WriteOptions
	// sectionEnds holds the ends of the paragraphs whose sections the edit appends to.
	sectionEnds map[int32]bool
}

// listRegions returns the regions that cover hunks, in order.
func (f regionFinder) listRegions(hunks []spanPair) (regions []editRegion) {
	for _, hunk := range hunks {
		first, startsInParagraph := f.edges.findAround(hunk.before.Start)
		last, endsInParagraph := f.edges.findAround(hunk.before.End)
		oldText, newText := hunk.before.GetText(f.xml), hunk.after.GetText(f.newXML)
		region := editRegion{isSameText: startsInParagraph || endsInParagraph, extendsSection: f.sectionEnds[hunk.before.Start] && newText != ""}
		previous, followsParagraph := f.edges.findAround(first.Start - 1)
		// A row is tracked in its properties, which precede its first paragraph.
		if region.extendsSection || !followsParagraph && previous.Len() > 0 && strings.Contains(oldText+newText, "</w:tr>") {
			first, region.isSameText = previous, region.isSameText || region.extendsSection
		}
		// The comment on a deleted line needs a paragraph to hold its reference.
		if next, isParagraph := f.edges.findAround(last.End + 1); isParagraph && !f.options.TrackChanges && !endsInParagraph && strings.Contains(newText, "<w:commentReference") {
			last = next
		}
		region.before = document.Span{Start: first.Start, End: last.End}
		region.after = document.Span{Start: hunk.after.Start - (hunk.before.Start - first.Start), End: hunk.after.End + last.End - hunk.before.End}
		if i := len(regions) - 1; i >= 0 && region.before.Start < regions[i].before.End {
			merged := &regions[i]
			merged.after.End = region.after.End + max(0, merged.before.End-region.before.End)
			merged.before.End = max(merged.before.End, region.before.End)
			merged.isSameText, merged.extendsSection = merged.isSameText || region.isSameText, merged.extendsSection || region.extendsSection
		} else {
			regions = append(regions, region)
		}
	}
	return regions
}

// listMoves returns the whole paragraphs of each displaced copy. If changes are tracked, it omits those
// that Word's move markup cannot hold, which become a deletion and an insertion.
func (f regionFinder) listMoves(displaced []spanPair, writer *revisionWriter) (moves []spanPair) {
	for _, copied := range displaced {
		first, _ := f.edges.findAround(copied.before.Start)
		last, _ := f.edges.findAround(copied.before.End)
		if first.End >= last.Start {
			continue
		}
		before, shift := document.Span{Start: first.End, End: last.Start}, copied.after.Start-copied.before.Start
		xml := before.GetText(f.xml)
		opening, _, _ := strings.Cut(xml, "</w:pPr>")
		isBlankOrNew := isBlank(f.mapSpanToPlain(before).GetText(f.plainText)) || writer.isOwnInsertion(opening)
		if !f.options.TrackChanges || !isBlankOrNew && !strings.Contains(xml, "<w:move") && !f.hasBlockContainer(before) {
			moves = append(moves, spanPair{before, document.Span{Start: before.Start + shift, End: before.End + shift}})
		}
	}
	return moves
}

// hasBlockContainer reports whether span has a tag of a table, or of another element around paragraphs.
func (b *body) hasBlockContainer(span document.Span) bool {
	return b.hasContainers && slices.ContainsFunc(appendTokens(nil, b.xml, span), func(t token) bool { return t.kind == tagToken && !t.isInline })
}

// parseRegion returns the tokens of a span of xml, each with the number of the move that it is in. It overwrites buffer.
func parseRegion(buffer []token, xml string, span document.Span, moves moveSides) []token {
	tokens := appendTokens(buffer[:0], xml, span)
	i := len(tokens) - 1
	for _, move := range slices.Backward(moves.findOverlapping(span)) {
		// A move ends with a paragraph that is not already deleted, which holds the end of its range.
		for isInside := false; i >= 0 && tokens[i].offset >= move.Start; i-- {
			if isInside = isInside || tokens[i].offset < move.End && tokens[i].kind == paragraphMarkToken && !tokens[i].isDeletedMark; isInside {
				tokens[i].moveNumber = move.number
			}
		}
	}
	return tokens
}

// reviseSplice returns splice, the untracked edit of doc, with sections kept in position and with every
// change attributed as options require.
func (s *Source) reviseSplice(splice *document.Splice, doc *document.Document, options document.WriteOptions) (*document.Splice, error) {
	moved, sectionEnds := s.listMovedElements(doc.GetRoot()), s.findExtendedSections(doc)
	splice, err := s.retainSectionBreaks(splice, moved)
	if err != nil {
		return nil, err
	}
	isUnderReview := s.hasInsertions ||
		slices.ContainsFunc(splice.Pieces, func(piece document.Piece) bool {
			return strings.Contains(piece.Inserted, unassignedID) || xmlscan.IndexPattern(piece.Inserted, "<w:comment", "Reference") >= 0
		})
	if !options.TrackChanges && len(sectionEnds) == 0 && !isUnderReview {
		return splice, nil
	}
	finder, layout := regionFinder{s, s.listEdges(), splice.String(), options, sectionEnds}, buildEditLayout(splice, moved)
	writer := s.newRevisionWriter(options)
	var sources, destinations moveSides
	for i, move := range finder.listMoves(layout.displaced, writer) {
		sources, destinations = append(sources, moveSide{move.before, i + 1}), append(destinations, moveSide{move.after, i + 1})
	}
	slices.SortFunc(sources, func(a, b moveSide) int { return cmp.Compare(a.Start, b.Start) })
	for _, hunk := range layout.hunks {
		writer.reserveIDs(hunk.after.GetText(finder.newXML))
	}
	var patches []document.Patch
	var before, after []token
	for _, region := range finder.listRegions(layout.hunks) {
		newXML := region.after.GetText(finder.newXML)
		if !options.TrackChanges && !region.extendsSection {
			moves := destinations.findOverlapping(region.after)
			if !textutil.ContainsAnySubstring(newXML, "w:ins", "w:moveTo", "<w:commentReference", unassignedID) || len(moves) > 0 && moves[0].Span == region.after {
				continue
			}
		}
		before, after = parseRegion(before, s.xml, region.before, sources), parseRegion(after, finder.newXML, region.after, destinations)
		if region.extendsSection {
			moveSectionBreakToEnd(after)
		}
		xml, err := writer.rewriteTokens(before, after, region.isSameText)
		if err != nil {
			return nil, err
		}
		// A tracked edit leaves all the old text in position, so it patches that text and not the edited one.
		if options.TrackChanges {
			patches = append(patches, document.NewMinimalPatch(s.xml, region.before, xml))
		} else {
			patches = append(patches, document.NewMinimalPatch(finder.newXML, region.after, xml))
		}
	}
	if options.TrackChanges {
		return writer.buildSplice(patches)
	}
	return splice.ApplyPatches(patches), nil
}

// trackNewFile returns splice, which writes a new file with s as its template, with all its script as a
// tracked insertion. None of the template's own text may appear in it as a deletion.
func (s *Source) trackNewFile(splice *document.Splice, options document.WriteOptions) (*document.Splice, error) {
	xml := splice.String()
	script := document.NewSpan(int(s.scriptSpan.Start), len(xml)-(len(s.xml)-int(s.scriptSpan.End)))
	tracked, err := s.newRevisionWriter(options).rewriteTokens(nil, appendTokens(nil, xml, script), false)
	return document.NewSplice(s.xml, document.Patch{Span: s.scriptSpan, Text: tracked}), err
}

// trackRemoval returns the splice that makes everything in s a tracked deletion. Its anchors stay.
func (s *Source) trackRemoval(options document.WriteOptions) (*document.Splice, error) {
	tokens := appendTokens(nil, s.xml, s.scriptSpan)
	kept := slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.kind != anchorToken })
	tracked, err := s.newRevisionWriter(options).rewriteTokens(tokens, kept, false)
	return document.NewSplice(s.xml, document.NewMinimalPatch(s.xml, s.scriptSpan, tracked)), err
}
