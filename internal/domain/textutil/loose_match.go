package textutil

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
)

// FindLooseMatch returns the first span of text[start:] that a reader would take for literal, which is not empty. It
// may differ in letter case, in the shape of quotes, in the white space between words, and by spaces between Chinese
// characters. Emphasis may interrupt it, and the span then includes the marks at its ends: "*red* ledger".
func FindLooseMatch(text, literal string, start int) (_ document.Span, ok bool) {
	// The search key is the last byte of the first character in either case, which is its most selective byte.
	first, size := utf8.DecodeRuneInString(literal)
	key, otherKey := literal[size-1], literal[size-1]
	if !IsHan(first) {
		var buffer [utf8.UTFMax]byte
		otherKey = buffer[utf8.EncodeRune(buffer[:], swapCase(first))-1]
	}
	for index := indexEitherByte(text, key, otherKey, start+size-1); index >= 0; index = indexEitherByte(text, key, otherKey, index+1) {
		offset := index - (size - 1)
		length, isInterrupted := measureLooseMatch(text[offset:], literal)
		switch end := offset + length; {
		case length > 0 && isInterrupted:
			return document.NewSpan(start+len(strings.TrimRight(text[start:offset], EmphasisMarks)), len(text)-len(strings.TrimLeft(text[end:], EmphasisMarks))), true
		case length > 0:
			return document.NewSpan(offset, end), true
		}
	}
	return document.Span{}, false
}

// measureLooseMatch returns the length of the loose match of literal at the start of text, or 0 if there is none, and
// whether it contains emphasis marks that literal does not.
func measureLooseMatch(text, literal string) (length int, isInterrupted bool) {
	var previous rune
	for _, expected := range literal {
		for {
			actual, size := DecodeRuneAt(text, length)
			if length += size; size == 0 {
				return 0, false
			}
			if actual == expected || !IsHan(expected) && isLooseEqual(expected, actual) {
				break
			}
			switch {
			case previous != 0 && strings.ContainsRune(EmphasisMarks, actual):
				isInterrupted = true
			case actual == '\n' || !IsSpace(actual) || previous != ' ' && (!IsHan(previous) || !IsHan(expected)):
				return 0, false
			}
		}
		previous = expected
	}
	return length, isInterrupted
}

func isLooseEqual(expected, actual rune) bool {
	isSpace := (expected == ' ' || expected == '\u00a0') && IsSpace(actual)
	return isSpace || swapCase(expected) == actual || StraightenQuote(expected) == StraightenQuote(actual)
}

// StraightenQuote returns the ASCII form of the typographic quote or apostrophe r, and any other r unchanged.
func StraightenQuote(r rune) rune {
	switch r {
	case '‘', '’':
		return '\''
	case '“', '”':
		return '"'
	}
	return r
}

func swapCase(r rune) rune {
	if lower := unicode.ToLower(r); lower != r {
		return lower
	}
	return unicode.ToUpper(r)
}

// indexEitherByte returns the offset of the first a or b in text[start:], or -1. It searches in windows, since repeated
// searches for a byte that a long text lacks would be quadratic.
func indexEitherByte(text string, a, b byte, start int) int {
	const windowSize = 256
	for ; start < len(text); start += windowSize {
		window := text[start:min(start+windowSize, len(text))]
		indexA := strings.IndexByte(window, a)
		if indexA >= 0 {
			window = window[:indexA]
		}
		if b != a {
			if indexB := strings.IndexByte(window, b); indexB >= 0 {
				return start + indexB
			}
		}
		if indexA >= 0 {
			return start + indexA
		}
	}
	return -1
}
