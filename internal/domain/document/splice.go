package document

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/parallel"
)

// Splice describes a new text as a sequence of spans copied from an original text and strings inserted between them.
// The history stores only the difference, and undo treats a copied span as the same text, so a format should copy
// whatever it can.
type Splice struct {
	Original string
	Pieces   []Piece
}

// Piece is a span copied from [Splice.Original] followed by inserted text. Either may be empty.
type Piece struct {
	Copied   Span
	Inserted string
}

// CopySpan appends span of the original text.
func (s *Splice) CopySpan(span Span) {
	switch last := len(s.Pieces) - 1; {
	case span.Len() == 0:
	case last >= 0 && s.Pieces[last].Inserted == "" && s.Pieces[last].Copied.End == span.Start:
		s.Pieces[last].Copied.End = span.End
	default:
		s.Pieces = append(s.Pieces, Piece{Copied: span})
	}
}

// InsertText appends text that is not from the original.
func (s *Splice) InsertText(text string) {
	switch last := len(s.Pieces) - 1; {
	case text == "":
	case last >= 0 && s.Pieces[last].Inserted == "":
		s.Pieces[last].Inserted = text
	default:
		s.Pieces = append(s.Pieces, Piece{Inserted: text})
	}
}

// ReplaceSpan appends text as the replacement of span, copying the prefix and suffix that the two share.
func (s *Splice) ReplaceSpan(span Span, text string) {
	prefixLength, suffixLength := MeasureCommonAffixes(span.GetText(s.Original), text)
	s.CopySpan(Span{span.Start, span.Start + int32(prefixLength)})
	s.InsertText(text[prefixLength : len(text)-suffixLength])
	s.CopySpan(Span{span.End - int32(suffixLength), span.End})
}

// Len returns the length of the new text in bytes.
func (s *Splice) Len() int {
	length := 0
	for _, piece := range s.Pieces {
		length += piece.Copied.Len() + len(piece.Inserted)
	}
	return length
}

// iterateParts yields the strings whose concatenation is the new text.
func (s *Splice) iterateParts(yield func(string) bool) {
	for _, piece := range s.Pieces {
		if !yield(piece.Copied.GetText(s.Original)) || !yield(piece.Inserted) {
			return
		}
	}
}

// ProducesText reports whether the new text equals text, without building it.
func (s *Splice) ProducesText(text string) (isEqual bool) {
	for part := range s.iterateParts {
		if text, isEqual = strings.CutPrefix(text, part); !isEqual {
			return false
		}
	}
	return text == ""
}

// String returns the new text.
func (s *Splice) String() string {
	var text strings.Builder
	text.Grow(s.Len())
	for part := range s.iterateParts {
		text.WriteString(part)
	}
	return text.String()
}

// AppendTo appends the new text to buffer. A long text is copied concurrently, since the first write to each page of new
// memory takes longer than the copy.
func (s *Splice) AppendTo(buffer []byte) []byte {
	const minBytesPerWorker = 1 << 20
	length := s.Len()
	if cap(buffer)-len(buffer) < length { // slices.Grow would write every page
		buffer = append(make([]byte, 0, len(buffer)+length), buffer...)
	}
	text := buffer[len(buffer):][:length]
	parallel.MapRanges(length, minBytesPerWorker, func(start, end int) (offset int) {
		for part := range s.iterateParts {
			if from := max(start, offset); from < min(end, offset+len(part)) {
				copy(text[from:end], part[from-offset:])
			}
			offset += len(part)
		}
		return offset
	})
	return buffer[:len(buffer)+length]
}
