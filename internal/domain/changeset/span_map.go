package changeset

import (
	"sort"

	"github.com/doctool/doctool/internal/domain/document"
)

// SpanMap maps the bytes that one text shares with another. Its entries are in ascending order in both texts.
type SpanMap []sharedSpan

// sharedSpan is a span of the first text, and its start offset in the second.
type sharedSpan struct {
	document.Span
	otherStart int32
}

func (s sharedSpan) getOtherSpan() document.Span {
	return document.Span{Start: s.otherStart, End: s.otherStart + s.End - s.Start}
}

// MapCopiedSpans maps the result of splice to its original text. splice must copy spans in ascending order.
func MapCopiedSpans(splice *document.Splice) SpanMap {
	spans := make(SpanMap, 0, len(splice.Pieces))
	offset := 0
	for _, piece := range splice.Pieces {
		if piece.Copied.Len() > 0 {
			spans.AddSpan(document.NewSpan(offset, offset+piece.Copied.Len()), piece.Copied.Start)
		}
		offset += piece.Copied.Len() + len(piece.Inserted)
	}
	return spans
}

// AddSpan records that span starts at otherStart in the second text. It extends the last entry if possible.
func (m *SpanMap) AddSpan(span document.Span, otherStart int32) {
	if last := len(*m) - 1; last >= 0 && (*m)[last].End == span.Start && (*m)[last].getOtherSpan().End == otherStart {
		(*m)[last].End = span.End
		return
	}
	*m = append(*m, sharedSpan{span, otherStart})
}

// mapOverlap returns the first shared part of span as a span of the second text, and reports whether there is one.
func (m SpanMap) mapOverlap(span document.Span) (document.Span, bool) {
	index := sort.Search(len(m), func(i int) bool { return m[i].End > span.Start })
	if index == len(m) || m[index].Start >= span.End {
		return document.Span{}, false
	}
	shared := m[index]
	shift := shared.otherStart - shared.Start
	return document.Span{Start: max(span.Start, shared.Start) + shift, End: min(span.End, shared.End) + shift}, true
}

// mapSpan returns span as a span of the second text, and reports whether all of it is shared.
func (m SpanMap) mapSpan(span document.Span) (document.Span, bool) {
	other, ok := m.mapOverlap(span)
	return other, ok && other.Len() == span.Len()
}

// coversWithMargin reports whether span and one byte on each side of it are all shared.
func (m SpanMap) coversWithMargin(span document.Span) bool {
	_, ok := m.mapSpan(document.Span{Start: span.Start - 1, End: span.End + 1})
	return ok
}

// buildInverse returns the map from the second text to the first.
func (m SpanMap) buildInverse() SpanMap {
	inverse := make(SpanMap, len(m))
	for i, shared := range m {
		inverse[i] = sharedSpan{shared.getOtherSpan(), shared.Start}
	}
	return inverse
}
