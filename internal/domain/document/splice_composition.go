package document

import "slices"

// NewSplice returns the splice that applies patches to text, as [Splice.ApplyPatches] does.
func NewSplice(text string, patches ...Patch) *Splice {
	splice := &Splice{Original: text}
	splice.CopySpan(NewSpan(0, len(text)))
	return splice.ApplyPatches(patches)
}

// NewReplacementSplice returns the splice that turns original into text, and copies their common prefix and suffix.
func NewReplacementSplice(original, text string) *Splice {
	splice := &Splice{Original: original}
	splice.ReplaceSpan(NewSpan(0, len(original)), text)
	return splice
}

// ExtendTo returns s as a splice of text, which starts with s.Original. It copies the rest of text.
func (s *Splice) ExtendTo(text string) *Splice {
	if len(text) == len(s.Original) {
		return s
	}
	extended := &Splice{Original: text, Pieces: slices.Clone(s.Pieces)}
	extended.CopySpan(NewSpan(len(s.Original), len(text)))
	return extended
}

// ApplyPatches returns the splice of s.Original that produces the new text of s with patches applied. The spans of
// patches are in that new text, and must not overlap. Insertions at one offset keep their order.
func (s *Splice) ApplyPatches(patches []Patch) *Splice {
	patches = slices.Clone(patches)
	SortPatches(patches)
	result := &Splice{Original: s.Original, Pieces: make([]Piece, 0, len(s.Pieces)+len(patches))}
	var current Piece // the unread part of the piece at offset
	pieces, offset := s.Pieces, 0
	advanceTo := func(end int, isKept bool) {
		for offset < end {
			if current.Copied.Len() == 0 && current.Inserted == "" {
				current, pieces = pieces[0], pieces[1:]
			}
			copiedLength := min(current.Copied.Len(), end-offset)
			insertedLength := min(len(current.Inserted), end-offset-copiedLength)
			copiedEnd := current.Copied.Start + int32(copiedLength)
			if isKept {
				result.CopySpan(Span{current.Copied.Start, copiedEnd})
				result.InsertText(current.Inserted[:insertedLength])
			}
			current.Copied.Start, current.Inserted = copiedEnd, current.Inserted[insertedLength:]
			offset += copiedLength + insertedLength
		}
	}
	for _, patch := range patches {
		advanceTo(int(patch.Start), true)
		advanceTo(int(patch.End), false)
		result.InsertText(patch.Text)
	}
	advanceTo(s.Len(), true)
	return result
}

// ComposeSplice returns the splice of s.Original that produces the new text of next, which is a splice of the new text of s.
func (s *Splice) ComposeSplice(next *Splice) *Splice {
	starts := make([]int, len(s.Pieces)+1) // the offset of each piece in the new text of s
	for i, piece := range s.Pieces {
		starts[i+1] = starts[i] + piece.Copied.Len() + len(piece.Inserted)
	}
	result := &Splice{Original: s.Original}
	for _, piece := range next.Pieces {
		start, end := int(piece.Copied.Start), int(piece.Copied.End)
		afterIndex, _ := slices.BinarySearch(starts, start+1)
		for i := afterIndex - 1; start < end; i++ {
			source, from, to := s.Pieces[i], start-starts[i], min(end, starts[i+1])-starts[i]
			copiedStart, copiedLength := int(source.Copied.Start), source.Copied.Len()
			result.CopySpan(NewSpan(copiedStart+min(from, copiedLength), copiedStart+min(to, copiedLength)))
			result.InsertText(source.Inserted[max(from-copiedLength, 0):max(to-copiedLength, 0)])
			start = starts[i] + to
		}
		result.InsertText(piece.Inserted)
	}
	return result
}
