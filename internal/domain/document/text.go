package document

import (
	"strings"
	"unicode/utf8"
)

// MeasureCommonAffixes returns the byte lengths of the longest common prefix of a and b, and of the longest common
// suffix of what remains. Both end at a character boundary.
func MeasureCommonAffixes(a, b string) (prefixLength, suffixLength int) {
	shorter := min(len(a), len(b))
	for prefixLength < shorter && a[prefixLength] == b[prefixLength] {
		prefixLength++
	}
	for prefixLength > 0 && prefixLength < len(a) && !utf8.RuneStart(a[prefixLength]) {
		prefixLength--
	}
	// Most of a line follows a typical edit, so the suffix is compared a word at a time first.
	const wordSize = 8
	for end := wordSize; end <= shorter-prefixLength && a[len(a)-end:][:wordSize] == b[len(b)-end:][:wordSize]; end += wordSize {
		suffixLength = end
	}
	for suffixLength < shorter-prefixLength && a[len(a)-1-suffixLength] == b[len(b)-1-suffixLength] {
		suffixLength++
	}
	for suffixLength > 0 && !utf8.RuneStart(a[len(a)-suffixLength]) {
		suffixLength--
	}
	return prefixLength, suffixLength
}

// ReplaceSpan returns text with span replaced by replacement.
func ReplaceSpan(text string, span Span, replacement string) string {
	return text[:span.Start] + replacement + text[span.End:]
}

// InsertText returns text with insertion inserted at the byte offset.
func InsertText(text string, offset int32, insertion string) string {
	return text[:offset] + insertion + text[offset:]
}

// NormalizeNewlines returns text with each CRLF or CR replaced by LF.
func NormalizeNewlines(text string) string {
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
