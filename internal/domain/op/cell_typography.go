package op

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/textutil"
)

const noBreakSpace = '\u00a0'

// normalizeTypography returns text with composed accents, straight quotes and ordinary spaces. Programs that save a
// table change those without being asked.
func normalizeTypography(text string) string {
	return strings.ReplaceAll(strings.Map(textutil.StraightenQuote, norm.NFC.String(text)), string(noBreakSpace), " ")
}

// normalizeCell returns cell with composed accents, and with ordinary spaces between letters. A no-break space beside
// punctuation or a digit is deliberate, as in French, and stays.
func normalizeCell(cell string) string {
	runes := []rune(norm.NFC.String(cell))
	for i := 1; i+1 < len(runes); i++ {
		if runes[i] == noBreakSpace && unicode.IsLetter(runes[i-1]) && unicode.IsLetter(runes[i+1]) {
			runes[i] = ' '
		}
	}
	return string(runes)
}

// NewCellPair returns the pair of two cells of a table. It normalizes to, unless the pair corrects only typography.
func NewCellPair(from, to string) Pair {
	if normalizeTypography(from) != normalizeTypography(to) {
		to = normalizeCell(to)
	}
	return Pair{from, to}
}

// isSameCell reports whether the values a and b of f differ only in their typography, in the spaces around them or, for a
// speaker, in letter case.
func isSameCell(f field.Field, a, b string) bool {
	a, b = normalizeTypography(strings.TrimSpace(a)), normalizeTypography(strings.TrimSpace(b))
	return a == b || f == field.Speaker && strings.EqualFold(a, b)
}

// restoreTypography returns cell, an edited copy of original, with the quotes and spaces of original in the text that
// the edit did not change. A cell that replaces most of original, such as a translation, keeps its own.
func restoreTypography(cell, original string) string {
	cellRunes, originalRunes := []rune(normalizeCell(strings.TrimSpace(cell))), []rune(norm.NFC.String(original))
	oldText, newText := normalizeTypography(string(originalRunes)), normalizeTypography(string(cellRunes))
	hunks := diff.CompareWords(oldText, newText)
	if diff.IsMostlyReplaced(oldText, hunks) || textutil.HasHan(oldText) != textutil.HasHan(newText) {
		return string(cellRunes)
	}
	// Normalizing maps each rune to one rune, so rune indexes apply to both forms of a text.
	var previous diff.Hunk
	var oldIndex, newIndex int
	for _, hunk := range append(hunks, diff.Hunk{OldStart: len(oldText), OldEnd: len(oldText), NewStart: len(newText), NewEnd: len(newText)}) {
		unchangedCount := utf8.RuneCountInString(oldText[previous.OldEnd:hunk.OldStart])
		copy(cellRunes[newIndex:], originalRunes[oldIndex:oldIndex+unchangedCount])
		oldIndex += utf8.RuneCountInString(oldText[previous.OldEnd:hunk.OldEnd])
		newIndex += utf8.RuneCountInString(newText[previous.NewEnd:hunk.NewEnd])
		previous = hunk
	}
	return string(cellRunes)
}
