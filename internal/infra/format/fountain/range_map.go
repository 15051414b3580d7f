package fountain

import (
	"unicode/utf16"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// rangeMap maps ranges of UTF-16 code units through a splice. Its segments are in output order.
type rangeMap []mappedSegment

// mappedSegment is a run of the output and the run of the original that it copies or replaces.
type mappedSegment struct {
	oldStart, oldEnd, newStart, newEnd int
	isCopy                             bool
}

func newRangeMap(splice *document.Splice) rangeMap {
	// unitOffsets converts a byte offset in the original to code units.
	unitOffsets, unitCount := make([]int32, len(splice.Original)+1), 0
	for offset, r := range splice.Original {
		unitOffsets[offset], unitCount = int32(unitCount), unitCount+utf16.RuneLen(r)
	}
	unitOffsets[len(splice.Original)] = int32(unitCount)
	var segments rangeMap
	newOffset := 0
	appendSegment := func(oldStart, oldEnd, newLength int, isCopy bool) {
		segments = append(segments, mappedSegment{oldStart, oldEnd, newOffset, newOffset + newLength, isCopy})
		newOffset += newLength
	}
	appendCopy := func(start, end int32) {
		appendSegment(int(unitOffsets[start]), int(unitOffsets[end]), int(unitOffsets[end]-unitOffsets[start]), true)
	}
	// appendReplacement maps the original in [start, end) to text word by word, because one
	// replacement can span words that did not change.
	appendReplacement := func(start, end int32, text string) {
		offset := start
		for _, hunk := range diff.CompareWords(splice.Original[start:end], text) {
			appendCopy(offset, start+int32(hunk.OldStart))
			offset = start + int32(hunk.OldEnd)
			appendSegment(int(unitOffsets[start+int32(hunk.OldStart)]), int(unitOffsets[offset]), textutil.CountCodeUnits(text[hunk.NewStart:hunk.NewEnd]), false)
		}
		appendCopy(offset, end)
	}
	copiedEnd, inserted := int32(0), ""
	for _, piece := range splice.Pieces {
		if piece.Copied.Len() > 0 {
			appendReplacement(copiedEnd, max(copiedEnd, piece.Copied.Start), inserted)
			appendCopy(piece.Copied.Start, piece.Copied.End)
			copiedEnd, inserted = piece.Copied.End, ""
		}
		inserted += piece.Inserted
	}
	appendReplacement(copiedEnd, int32(len(splice.Original)), inserted)
	return segments
}

// mapRange returns the new position of a range. The result includes the replacement of any
// text in the range, and is empty if all of that text was deleted. If a move splits the
// range, the result is the part with the most copied text. A range that starts beyond the
// original is returned unchanged.
func (m rangeMap) mapRange(start, length int) (newStart, newLength int) {
	newStart, newLength = start, length
	end := start + max(length, 1)
	partStart, copiedCount, maxCopiedCount := -1, 0, -1
	for _, segment := range m {
		overlapStart, overlapEnd := max(start, segment.oldStart), min(end, segment.oldEnd)
		if overlapStart >= overlapEnd {
			if segment.isCopy && segment.oldEnd > segment.oldStart {
				partStart, copiedCount = -1, 0
			}
			continue
		}
		if segment.isCopy {
			shift := segment.newStart - segment.oldStart
			segment.newStart, segment.newEnd, copiedCount = overlapStart+shift, overlapEnd+shift, copiedCount+overlapEnd-overlapStart
		}
		if partStart < 0 {
			partStart = segment.newStart
		}
		if copiedCount > maxCopiedCount || partStart == newStart {
			newStart, maxCopiedCount = partStart, max(maxCopiedCount, copiedCount)
			newLength = min(length, 1) * (segment.newEnd - partStart)
		}
	}
	return newStart, newLength
}
