package document

import (
	"cmp"
	"slices"
	"strings"
)

// Patch replaces a span of a text with Text.
type Patch struct {
	Span
	Text string
}

// NewInsertion returns the patch that inserts text at offset.
func NewInsertion(offset int, text string) Patch { return Patch{NewSpan(offset, offset), text} }

// NewMinimalPatch returns the smallest patch of text that has the effect of replacing span with replacement.
func NewMinimalPatch(text string, span Span, replacement string) Patch {
	prefix, suffix := MeasureCommonAffixes(span.GetText(text), replacement)
	return Patch{NewSpan(int(span.Start)+prefix, int(span.End)-suffix), replacement[prefix : len(replacement)-suffix]}
}

// PatchText returns text with patches applied. They must be in order, and must not overlap.
func PatchText(text string, patches []Patch) string {
	return PatchSpan(text, NewSpan(0, len(text)), patches)
}

// PatchSpan is [PatchText] for patches that lie within span, and returns only that part of the result.
func PatchSpan(text string, span Span, patches []Patch) string {
	if len(patches) == 0 {
		return span.GetText(text)
	}
	var result strings.Builder
	length := span.Len()
	for _, patch := range patches {
		length += len(patch.Text) - patch.Len()
	}
	result.Grow(length)
	for _, patch := range patches {
		result.WriteString(text[span.Start:patch.Start])
		result.WriteString(patch.Text)
		span.Start = patch.End
	}
	result.WriteString(span.GetText(text))
	return result.String()
}

// SortPatches puts patches in text order. Insertions at one offset keep their order, and precede a replacement there.
func SortPatches(patches []Patch) {
	slices.SortStableFunc(patches, func(a, b Patch) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
}
