package textutil

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
)

// IsWordRune reports whether r is part of a word in a script that separates words with spaces.
func IsWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return IsLatin(r) || IsDigit(r)
	}
	return !IsHan(r) && (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) &&
		!unicode.In(r, unicode.Hiragana, unicode.Hangul, unicode.Thai)
}

// IsWholeWords reports whether neither end of span divides a word of text, as [IsWordRune] defines one.
func IsWholeWords(text string, span document.Span) bool {
	isBoundary := func(offset int32) bool {
		return !IsWordRune(GetLastRune(text[:offset])) || !IsWordRune(GetFirstRune(text[offset:]))
	}
	return isBoundary(span.Start) && isBoundary(span.End)
}

// IsAlphanumeric reports whether r is a letter or a digit of any script.
func IsAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// GetSearchKey returns the letters and digits of text in upper case, for a comparison that ignores spacing and punctuation.
func GetSearchKey(text string) string {
	return strings.Map(func(r rune) rune {
		if IsAlphanumeric(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, text)
}
