package pagination

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/doctool/doctool/internal/domain/textutil"
)

// FontSize is the size of all type, in points, and the advance of a Chinese character.
const FontSize = 12

// narrowAdvance is the advance of other characters. Final Draft sets Courier at 7.0 points, not at its natural 7.2.
const narrowAdvance = 7

// MeasureRune returns the advance of r in points. Every character has a fixed cell, so page numbers do not depend on
// which fonts are installed. isChinese is [Line.IsChinese]. Single quotation marks stay narrow, since they are also apostrophes.
func MeasureRune(r rune, isChinese bool) float64 {
	switch {
	case r < 0x300 && (r != '·' || !isChinese):
		return narrowAdvance
	case isIdeograph(r), r >= '、' && r <= '】', r >= '！' && r <= '～':
		return FontSize
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 0
	case isChinese && r != '’' && r != '‘' && (unicode.IsPunct(r) || unicode.IsSymbol(r)), uniseg.StringWidth(string(r)) > 1:
		return FontSize
	}
	return narrowAdvance
}

func isIdeograph(r rune) bool { return r >= 0x4E00 && r <= 0x9FFF }

// MeasureText returns the width of text in points.
func MeasureText(text string, isChinese bool) (width float64) {
	for _, r := range text {
		width += MeasureRune(r, isChinese)
	}
	return width
}

// wrapLine returns the length of the first line of text when it is wrapped strictly inside width, and the offset of the
// second line. The first line has at least one character, unless text starts with a line break.
func wrapLine(text string, width float64, isChinese bool) (length, nextOffset int) {
	// No byte is wider than narrowAdvance, and no character than FontSize, so most paragraphs fit without being measured.
	if len(text) < int(width) && strings.IndexByte(text, '\n') < 0 &&
		(float64(len(text)*narrowAdvance) < width || float64(utf8.RuneCountInString(text)*FontSize) < width) {
		return len(text), len(text)
	}
	// The leading ASCII characters that fit are counted, not measured.
	start := 0
	for limit := min(len(text), int(width/narrowAdvance)-1); start < limit && text[start] >= ' ' && text[start] < utf8.RuneSelf; {
		start++
	}
	usedWidth := float64(start * narrowAdvance)
	for offset, r := range text[start:] {
		if offset += start; r == '\n' {
			return offset, offset + 1
		}
		// Spaces, and one hyphen, may extend past the right indent.
		isHanging := r == ' ' || r == '-' && usedWidth < width
		if usedWidth += MeasureRune(r, isChinese); usedWidth < width || isHanging || offset == 0 {
			continue
		}
		if nextOffset = findLastBreak(text, offset); nextOffset == 0 {
			nextOffset = offset
		}
		return len(strings.TrimRight(text[:nextOffset], " ")), nextOffset
	}
	return len(text), len(text)
}

// findLastBreak returns the last offset, at most limit, at which a new line of text may start, or 0 if there is none.
// A screenplay breaks only after a space or a hyphen. East Asian text follows the Unicode rules.
func findLastBreak(text string, limit int) int {
	next, size := utf8.DecodeRuneInString(text[limit:])
	if isIdeograph(next) && isIdeograph(textutil.GetLastRune(text[:limit])) {
		return limit
	}
	if !strings.ContainsFunc(text[:limit+size], textutil.IsCJK) {
		return strings.LastIndexAny(text[:limit], " -") + 1
	}
	// A break depends only on the characters near it, so the search starts a few characters before limit.
	const lookbehindBytes = 60
	start := max(limit-lookbehindBytes, 0)
	for !utf8.RuneStart(text[start]) {
		start--
	}
	lastBreak, state := 0, -1
	for rest := text[start : limit+size]; ; {
		if _, rest, _, state = uniseg.FirstLineSegmentInString(rest, state); rest == "" {
			return lastBreak
		}
		lastBreak = limit + size - len(rest)
	}
}
