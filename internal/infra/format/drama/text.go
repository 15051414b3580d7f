package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

func shiftSpan(span document.Span, delta int32) document.Span {
	return document.Span{Start: span.Start + delta, End: span.End + delta}
}

func hasTextAt(text string, offset int, expected string) bool {
	return offset+len(expected) <= len(text) && text[offset:offset+len(expected)] == expected
}

// hasHanAt reports whether a character in U+4000–U+9FFF, which has three bytes, starts at offset.
func hasHanAt(text string, offset int) bool {
	return offset+2 < len(text) && text[offset]-0xE4 <= 0xE9-0xE4
}

// startsWithWord reports whether text starts with a letter, or with punctuation that has no meaning after a cue.
func startsWithWord(text string) bool {
	return hasHanAt(text, 0) || text != "" && textutil.IsLatin(rune(text[0])) || textutil.HasAnyPrefix(text, "[", "“", `"`, "…")
}

// hasCommonColon reports whether text contains an ASCII or a full-width colon.
func hasCommonColon(text string) bool {
	return strings.IndexByte(text, ':') >= 0 || strings.Contains(text, "：")
}

func isLowercase(r rune) bool { return r >= 'a' && r <= 'z' }

func isUppercase(r rune) bool { return r >= 'A' && r <= 'Z' }

func isFullWidth(r rune) bool { return textutil.IsCJK(r) && r <= 0xFF60 }

func isColon(r rune) bool { return r == '：' || r == ':' || r == '︰' || r == '﹕' || r == '∶' }

// matchColon returns the length of the colon at offset, or 0. It compares bytes, which is faster than decoding.
func matchColon(text string, offset int) int {
	switch {
	case hasTextAt(text, offset, ":"):
		return 1
	case hasTextAt(text, offset, "："), hasTextAt(text, offset, "︰"), hasTextAt(text, offset, "﹕"), hasTextAt(text, offset, "∶"):
		return 3
	}
	return 0
}

// selectColon returns the colon of text's language.
func selectColon(text string) string {
	if textutil.HasHan(text) {
		return "："
	}
	return ":"
}

// selectComma returns the comma of text's language.
func selectComma(text string) string {
	if textutil.HasHan(text) {
		return "，"
	}
	return ", "
}

func cutAtColon(text string) (before, after string, found bool) {
	if index := strings.IndexFunc(text, isColon); index >= 0 {
		return text[:index], text[index:], true
	}
	return text, "", false
}

// skipWhile returns the offset of the first character from offset on that does not satisfy matches.
func skipWhile(text string, offset int, matches func(rune) bool) int {
	for {
		r, size := textutil.DecodeRuneAt(text, offset)
		if size == 0 || !matches(r) {
			return offset
		}
		offset += size
	}
}
