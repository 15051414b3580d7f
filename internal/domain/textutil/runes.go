// Package textutil classifies and scans the characters of English and Chinese text. Its functions run on every line of
// a script, so they compare bytes where possible and do not allocate.
package textutil

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
)

// IsSpace reports whether r is white space or an invisible zero-width character.
func IsSpace(r rune) bool {
	if r > 0x2060 && r != 0x3000 || r > ' ' && r < 0x7F {
		return r == 0xFEFF
	}
	return unicode.IsSpace(r) || r >= 0x200B && r <= 0x200D || r == 0x2060
}

// IsHan reports whether r is a Chinese character, or a Kangxi radical, which PDF converters substitute for one.
func IsHan(r rune) bool { return r >= 0x2E80 && r <= 0x2FDF || r >= 0x3400 && r <= 0x9FFF }

// HasHan reports whether text contains a Chinese character.
func HasHan(text string) bool {
	for offset := 0; offset < len(text); offset++ {
		// The final load may overlap bytes that were already checked.
		for last := len(text) - 8; last >= 0 && LoadUint64(text[min(offset, last):])&(ByteMultiplier*0x80) == 0; offset += 8 {
			if offset >= last {
				return false
			}
		}
		if text[offset] >= 0xE2 && IsHan(GetFirstRune(text[offset:])) {
			return true
		}
	}
	return false
}

// IsLatin reports whether r is an ASCII letter.
func IsLatin(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }

// IsDigit reports whether r is an ASCII or full-width digit.
func IsDigit(r rune) bool { return r >= '0' && r <= '9' || r >= '０' && r <= '９' }

// IsCJK reports whether r is at or after the CJK blocks of Unicode, which includes their punctuation.
func IsCJK(r rune) bool { return r >= 0x2E80 }

// IsOneOf reports whether set contains r.
func IsOneOf(set string, r rune) bool { return strings.ContainsRune(set, r) }

// DecodeRuneAt returns the rune at offset in text and its byte length, or 0, 0 at the end of text. It decodes ASCII and
// three-byte runes inline, since nearly all text is one of those.
func DecodeRuneAt(text string, offset int) (rune, int) {
	switch {
	case offset >= len(text):
		return 0, 0
	case text[offset] < utf8.RuneSelf:
		return rune(text[offset]), 1
	case isThreeByteLead(text[offset]) && offset+2 < len(text):
		// After the XOR, only a continuation byte is below 0x40.
		if mid, low := text[offset+1]^0x80, text[offset+2]^0x80; mid|low < 0x40 {
			return rune(text[offset]&0x0F)<<12 | rune(mid)<<6 | rune(low), 3
		}
	}
	return utf8.DecodeRuneInString(text[offset:])
}

// isThreeByteLead reports whether b and any two continuation bytes form a valid rune. 0xE0 and 0xED do not, since they
// also start overlong forms and surrogates.
func isThreeByteLead(b byte) bool { return b-0xE1 <= 0xEC-0xE1 || b == 0xEF }

// GetFirstRune returns the first rune of text, or 0 if text is empty.
func GetFirstRune(text string) rune {
	r, _ := DecodeRuneAt(text, 0)
	return r
}

// GetLastRune returns the last rune of text, or 0 if text is empty.
func GetLastRune(text string) rune {
	if n := len(text) - 3; n >= 0 && text[n]&0xF0 == 0xE0 {
		if r, size := DecodeRuneAt(text, n); size == 3 {
			return r
		}
	}
	if text == "" {
		return 0
	}
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// mayBeSpace reports whether a rune whose first byte is b can satisfy [IsSpace].
func mayBeSpace(b byte) bool { return b <= ' ' || b == 0xC2 || b >= 0xE1 && b <= 0xE3 || b == 0xEF }

// HasNoOuterSpace reports whether text certainly has no space at either end, judging by a few bytes. It recognizes
// ASCII, Chinese characters and the Chinese full stop, and returns false otherwise.
func HasNoOuterSpace(text string) bool {
	n := len(text)
	if n == 0 || mayBeSpace(text[0]) {
		return false
	}
	return text[n-1]-'!' <= '~'-'!' || n > 2 && (text[n-3]-0xE4 <= 0xE9-0xE4 && text[n-2]&0xC0 == 0x80 && text[n-1] >= 0x80 || text[n-3:] == "。")
}

// TrimSpace is [strings.TrimSpace], which is slow on text that is not ASCII.
func TrimSpace(text string) string {
	if HasNoOuterSpace(text) {
		return text
	}
	return strings.TrimSpace(text)
}

// SkipSpace returns the offset of the first visible rune in text at or after offset.
func SkipSpace(text string, offset int) int {
	for offset < len(text) && mayBeSpace(text[offset]) {
		r, n := DecodeRuneAt(text, offset)
		if !IsSpace(r) {
			break
		}
		offset += n
	}
	return offset
}

// TrimSpan returns the span [start, end) of text without the invisible runes at its ends.
func TrimSpan(text string, start, end int) document.Span {
	if start < end && HasNoOuterSpace(text[start:end]) {
		return document.NewSpan(start, end)
	}
	start = SkipSpace(text[:end], start)
	for end > start {
		r := GetLastRune(text[start:end])
		if !IsSpace(r) {
			break
		}
		end = max(start, end-utf8.RuneLen(r))
	}
	return document.NewSpan(start, end)
}

// TrimInvisible returns text without the invisible runes at its ends.
func TrimInvisible(text string) string { return TrimSpan(text, 0, len(text)).GetText(text) }

// ContainsBytePair reports whether text contains a followed by b. On short text it is faster than [strings.Contains].
func ContainsBytePair(text string, a, b byte) bool {
	for {
		i := strings.IndexByte(text, a)
		if i < 0 || i+1 == len(text) {
			return false
		}
		if text = text[i+1:]; text[0] == b {
			return true
		}
	}
}

// HasAnyPrefix reports whether text starts with any of the prefixes.
func HasAnyPrefix(text string, prefixes ...string) bool {
	for _, p := range prefixes {
		if len(p) <= len(text) && (p == "" || p[0] == text[0] && p == text[:len(p)]) { // most prefixes fail without a call
			return true
		}
	}
	return false
}

// HasAnySuffix reports whether text ends with any of the suffixes.
func HasAnySuffix(text string, suffixes ...string) bool {
	for _, s := range suffixes {
		if len(s) <= len(text) && (s == "" || s[len(s)-1] == text[len(text)-1] && s == text[len(text)-len(s):]) {
			return true
		}
	}
	return false
}

// HasLineBreak reports whether text contains a line feed or a carriage return.
func HasLineBreak(text string) bool {
	return strings.IndexByte(text, '\n') >= 0 || strings.IndexByte(text, '\r') >= 0
}

// CountCodeUnits returns the length of text in UTF-16 code units.
func CountCodeUnits(text string) (count int) {
	for _, r := range text {
		count += utf16.RuneLen(r)
	}
	return count
}

// ContainsAnySubstring reports whether text contains one of substrings.
func ContainsAnySubstring(text string, substrings ...string) bool {
	return slices.ContainsFunc(substrings, func(substring string) bool { return strings.Contains(text, substring) })
}
