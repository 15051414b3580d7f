package fdx

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/parallel"
)

// copyIndex has the spans that a splice copies, sorted by their original offset.
type copyIndex []copiedSpan

type copiedSpan struct {
	document.Span
	newStart int
}

func indexCopies(splice *document.Splice) (copies copyIndex) {
	newOffset := 0
	for _, piece := range splice.Pieces {
		if piece.Copied.Len() > 0 {
			copies = append(copies, copiedSpan{piece.Copied, newOffset})
		}
		newOffset += piece.Copied.Len() + len(piece.Inserted)
	}
	slices.SortStableFunc(copies, func(a, b copiedSpan) int { return cmp.Compare(a.Start, b.Start) })
	return copies
}

// mapOffset returns the new offset of the byte at oldOffset, if it was copied.
func (c copyIndex) mapOffset(oldOffset int) (int, bool) {
	i := sort.Search(len(c), func(i int) bool { return int(c[i].Start) > oldOffset })
	if i == 0 || oldOffset >= int(c[i-1].End) {
		return 0, false
	}
	return c[i-1].newStart + oldOffset - int(c[i-1].Start), true
}

// offsetMap translates offsets in the script text across one edit.
//
// It first pairs old paragraphs with new ones. A region is a paired paragraph with the
// unpaired ones that follow it on each side: the deleted, rewritten and inserted ones.
// Within a region, a word diff locates each offset.
type offsetMap struct {
	oldScript, newScript *scriptText
	// regions is indexed by old paragraph.
	regions []*region
}

// region is a byte range of the old script text, and the range that replaces it.
type region struct {
	oldStart, oldEnd, newStart, newEnd int
	// hunks is nil until it is needed. Its offsets are relative to the region.
	hunks []diff.Hunk
}

func newOffsetMap(oldXML, newXML string, copies copyIndex) *offsetMap {
	m := &offsetMap{}
	parallel.RunAll(func() { m.oldScript = extractScriptText(oldXML) }, func() { m.newScript = extractScriptText(newXML) })
	counterparts, isPaired := m.pairParagraphs(copies)
	openRegion := func(oldStart, newIndex, searchIndex int) *region {
		newEndIndex := searchIndex + slices.Index(isPaired[searchIndex:], true)
		return &region{oldStart: oldStart, newStart: m.newScript.paragraphs[newIndex].byteOffset, newEnd: m.newScript.paragraphs[newEndIndex].byteOffset}
	}
	current := openRegion(0, 0, 0)
	for i, p := range m.oldScript.paragraphs[:len(counterparts)] {
		if newIndex := counterparts[i]; newIndex >= 0 {
			current = openRegion(p.byteOffset, newIndex, newIndex+1)
		}
		current.oldEnd = m.oldScript.paragraphs[i+1].byteOffset
		m.regions = append(m.regions, current)
	}
	return m
}

// pairParagraphs returns the index of each old paragraph's counterpart or -1, and whether each new paragraph is a
// counterpart. The sentinel counts as paired.
//
// Two paragraphs are paired if their XML is identical and unique, which finds the moves that an undo writes as new
// text. Otherwise they are paired if the splice copied their first byte.
func (m *offsetMap) pairParagraphs(copies copyIndex) (counterparts []int, isPaired []bool) {
	oldParagraphs, newParagraphs := m.oldScript.paragraphs, m.newScript.paragraphs
	counterparts, isPaired = make([]int, len(oldParagraphs)-1), make([]bool, len(newParagraphs))
	isPaired[len(newParagraphs)-1] = true
	// A paragraph that the splice copied whole has that copy as its counterpart by either rule.
	copiedStarts, uncopiedXML := make([]int, len(counterparts)), map[string]bool{}
	for i := range counterparts {
		xml := oldParagraphs[i].GetText(m.oldScript.xml)
		offset, isCopied := copies.mapOffset(int(oldParagraphs[i].Start))
		if counterparts[i], copiedStarts[i] = -1, offset; !isCopied {
			copiedStarts[i] = -1
		}
		if !isCopied || !strings.HasPrefix(m.newScript.xml[offset:], xml) {
			uncopiedXML[xml] = true
		}
	}
	newIndexes := m.newScript.indexUniqueParagraphs(uncopiedXML)
	for xml, i := range m.oldScript.indexUniqueParagraphs(uncopiedXML) {
		if j, exists := newIndexes[xml]; exists && i >= 0 && j >= 0 {
			counterparts[i], isPaired[j] = j, true
		}
	}
	for i, offset := range copiedStarts {
		if counterparts[i] >= 0 || offset < 0 {
			continue
		}
		if j := m.newScript.findParagraphAtXML(int32(offset)); int(newParagraphs[j].Start) == offset && !isPaired[j] {
			counterparts[i], isPaired[j] = j, true
		}
	}
	return counterparts, isPaired
}

// mapPoint returns the new offset of the character at unitOffset, or of the position where it was removed.
// The start of a paired paragraph stays its start.
func (m *offsetMap) mapPoint(unitOffset int) int {
	if excess := unitOffset - m.oldScript.getUnitCount(); excess >= 0 {
		return m.newScript.getUnitCount() + excess
	}
	offset := m.oldScript.toByteOffset(unitOffset)
	if r := m.findRegion(offset); offset == r.oldStart {
		return m.toNewUnitOffset(r.newStart)
	}
	start, _ := m.mapByte(offset)
	return m.toNewUnitOffset(start)
}

// mapRange returns the new range of the text in [unitStart, unitEnd), or of the text that replaced it.
func (m *offsetMap) mapRange(unitStart, unitEnd int) (int, int) {
	if unitEnd > m.oldScript.getUnitCount() {
		start := m.mapPoint(unitStart)
		return start, max(start, m.mapPoint(unitEnd))
	}
	oldStart, oldEnd := m.oldScript.toByteOffset(unitStart), m.oldScript.toByteOffset(unitEnd)
	start, _ := m.mapByte(oldStart)
	_, end := m.mapByte(oldEnd - 1)
	r, phrase := m.findRegion(oldStart), m.oldScript.text[oldStart:oldEnd]
	if end < start { // a move separated the two ends, so keep the first part
		end = max(start, r.newEnd-1)
	}
	// If the words of a sentence were reordered, the diff may not have matched the phrase.
	if m.newScript.text[start:end] != phrase {
		if offset := findUniquePhrase(m.newScript.text[r.newStart:r.newEnd], phrase); offset >= 0 && findUniquePhrase(m.oldScript.text[r.oldStart:r.oldEnd], phrase) >= 0 {
			start, end = r.newStart+offset, r.newStart+offset+len(phrase)
		}
	}
	if start == end {
		return m.toNewUnitOffset(start), m.toNewUnitOffset(start)
	}
	return m.newScript.toUnitOffset(start), m.newScript.toUnitOffset(end)
}

// toNewUnitOffset converts a point in the new text, which cannot lie after its final line break.
func (m *offsetMap) toNewUnitOffset(byteOffset int) int {
	return m.newScript.toUnitOffset(max(0, min(byteOffset, len(m.newScript.text)-1)))
}

func (m *offsetMap) findRegion(oldOffset int) *region {
	return m.regions[m.oldScript.findParagraph(oldOffset)]
}

// mapByte returns the range in the new text of the byte at oldOffset, or of the words that replaced its word.
func (m *offsetMap) mapByte(oldOffset int) (start, end int) {
	r := m.findRegion(oldOffset)
	if r.hunks == nil {
		r.hunks = diff.CompareWords(m.oldScript.text[r.oldStart:r.oldEnd], m.newScript.text[r.newStart:r.newEnd])
	}
	offset, shift := oldOffset-r.oldStart, 0
	for _, hunk := range r.hunks {
		if offset < hunk.OldStart {
			break
		} else if offset < hunk.OldEnd {
			return r.newStart + hunk.NewStart, r.newStart + hunk.NewEnd
		}
		shift = hunk.NewEnd - hunk.OldEnd
	}
	return r.newStart + offset + shift, r.newStart + offset + shift + 1
}
