package docx

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/diff"
)

// tokenPair is a token before and after an edit. before is nil if it was inserted, and after if it was deleted.
type tokenPair struct{ before, after *token }

// tokenAligner pairs the tokens of two versions of some paragraphs: first whole lines, then markup, then words.
type tokenAligner struct {
	// comparesText is false if the two versions are different lines, whose shared words are coincidental.
	comparesText bool
	pairs        []tokenPair
	// insertions are held back until the next kept token, so that they follow the deletions.
	insertions []tokenPair
	// runeByKey assigns a private-use rune to each distinct token that is not text.
	runeByKey map[string]rune
}

// alignTokens returns every token of before and after in order. The result is valid until the next call.
func (a *tokenAligner) alignTokens(before, after []token, comparesText bool) []tokenPair {
	a.comparesText, a.pairs, a.insertions = comparesText, a.pairs[:0], a.insertions[:0]
	clear(a.runeByKey)
	oldLines, newLines := splitLines(before), splitLines(after)
	if !comparesText || len(oldLines) <= 2 && len(newLines) <= 2 {
		a.alignMarkup(before, after)
		return append(a.pairs, a.insertions...)
	}
	listKeys := func(tokens []token, lineStarts []int, side byte) (keys []string) {
		for i, end := range lineStarts[1:] {
			keys = append(keys, a.encodeTokens(tokens[lineStarts[i]:end], side))
		}
		return keys
	}
	oldStart, newStart := 0, 0
	for _, hunk := range diff.CompareSequences(listKeys(before, oldLines, '-'), listKeys(after, newLines, '+')) {
		a.alignMarkup(before[oldStart:oldLines[hunk.OldStart]], after[newStart:newLines[hunk.NewStart]])
		oldStart, newStart = oldLines[hunk.OldEnd], newLines[hunk.NewEnd]
		a.alignMarkup(before[oldLines[hunk.OldStart]:oldStart], after[newLines[hunk.NewStart]:newStart])
	}
	a.alignMarkup(before[oldStart:], after[newStart:])
	return append(a.pairs, a.insertions...)
}

// splitLines returns the index at which each line of tokens starts, followed by len(tokens).
func splitLines(tokens []token) []int {
	starts := make([]int, 1, 2)
	for i := range tokens {
		if tokens[i].endsLine() || i == len(tokens)-1 {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// getKey returns a string that is equal for two interchangeable tokens. side differs between the two versions, so that a
// moved token matches no token of the other version.
func (t *token) getKey(side byte) string {
	switch {
	case t.moveNumber != 0:
		return string(side)
	case t.kind != paragraphMarkToken:
		return t.xml
	case t.isDeletedMark:
		return t.properties
	case t.properties == "":
		return "¶"
	}
	properties := splitParagraphProperties(t.properties)
	if properties.section != "" {
		return properties.section
	}
	return "¶" + properties.format
}

// alignMarkup pairs the tokens that are not text or ordinary marks, and aligns the words between them.
func (a *tokenAligner) alignMarkup(before, after []token) {
	listMarkup := func(tokens []token, side byte) (keys []string, indexes []int) {
		for i := range tokens {
			if current := &tokens[i]; !current.isContent() && (current.kind != paragraphMarkToken || current.isDeletedMark || strings.Contains(current.properties, "<w:sectPr")) {
				keys, indexes = append(keys, current.getKey(side)), append(indexes, i)
			}
		}
		return keys, indexes
	}
	oldKeys, oldIndexes := listMarkup(before, '-')
	newKeys, newIndexes := listMarkup(after, '+')
	var hunks []diff.Hunk
	if !slices.Equal(oldKeys, newKeys) {
		hunks = diff.CompareSequences(oldKeys, newKeys)
	}
	oldStart, newStart, i, j := 0, 0, 0, 0
	for _, hunk := range append(hunks, diff.Hunk{OldStart: len(oldKeys)}) {
		for ; i < hunk.OldStart; i, j = i+1, j+1 {
			oldIndex, newIndex := oldIndexes[i], newIndexes[j]
			a.alignWords(before[oldStart:oldIndex], after[newStart:newIndex])
			a.keepToken(&before[oldIndex], &after[newIndex])
			oldStart, newStart = oldIndex+1, newIndex+1
		}
		i, j = hunk.OldEnd, hunk.NewEnd
	}
	a.alignWords(before[oldStart:], after[newStart:])
}

// alignWords pairs the words that before and after share.
func (a *tokenAligner) alignWords(before, after []token) {
	if !a.comparesText || len(before) == 0 || len(after) == 0 {
		a.replaceTokens(before, after, len(after) == 1) // a lone mark is the paragraph that a table cell must keep
		return
	}
	oldText, newText := a.encodeTokens(before, '-'), a.encodeTokens(after, '+')
	offset := 0
	// A phrase is one change.
	for _, hunk := range diff.JoinHunks(diff.CompareWords(oldText, newText), oldText, func(gap string) bool { return gap == " " }) {
		a.keepTokens(splitRuns(&before, hunk.OldStart-offset), splitRuns(&after, hunk.OldStart-offset))
		a.replaceTokens(splitRuns(&before, hunk.OldEnd-hunk.OldStart), splitRuns(&after, hunk.NewEnd-hunk.NewStart), true)
		offset = hunk.OldEnd
	}
	a.keepTokens(before, after)
}

// encodeTokens returns the text of tokens, with one rune for each token that is not compared as text.
func (a *tokenAligner) encodeTokens(tokens []token, side byte) string {
	const firstPrivateRune, privateRuneCount = 0xF0000, 0x20000
	encoded := make([]byte, 0, 512)
	for i := range tokens {
		if tokens[i].isDivisible() {
			encoded = append(encoded, tokens[i].text...)
			continue
		}
		if a.runeByKey == nil {
			a.runeByKey = map[string]rune{}
		}
		key := tokens[i].getKey(side)
		if a.runeByKey[key] == 0 {
			a.runeByKey[key] = rune(firstPrivateRune + len(a.runeByKey)%privateRuneCount)
		}
		encoded = utf8.AppendRune(encoded, a.runeByKey[key])
	}
	return string(encoded)
}

func (t *token) isDivisible() bool { return t.kind == textToken && t.moveNumber == 0 }

// measureEncoding returns the length of t in the result of [tokenAligner.encodeTokens].
func (t *token) measureEncoding() int {
	if t.isDivisible() {
		return len(t.text)
	}
	return utf8.UTFMax
}

// keepTokens pairs before and after, whose encodings are equal. Content that changed its formatting is replaced.
func (a *tokenAligner) keepTokens(before, after []token) {
	for len(before) > 0 && len(after) > 0 {
		length := min(before[0].measureEncoding(), after[0].measureEncoding())
		x, y := splitRuns(&before, length), splitRuns(&after, length)
		if len(x) == 1 && len(y) == 1 && x[0].kind == y[0].kind && (!x[0].isContent() || hasEqualFormat(x[0].properties, y[0].properties)) {
			a.keepToken(&x[0], &y[0])
		} else {
			a.replaceTokens(x, y, false)
		}
	}
	a.replaceTokens(before, after, false)
}

func hasEqualFormat(a, b string) bool {
	return a == b || removeRevisionMarks(a) == removeRevisionMarks(b)
}

func (a *tokenAligner) keepToken(before, after *token) {
	a.pairs, a.insertions = append(append(a.pairs, a.insertions...), tokenPair{before, after}), a.insertions[:0]
}

// replaceTokens deletes before and inserts after. If both end with a mark and mayKeepMark is true, it pairs the marks.
func (a *tokenAligner) replaceTokens(before, after []token, mayKeepMark bool) {
	endsWithMark := func(tokens []token) bool {
		last := len(tokens) - 1
		return last >= 0 && tokens[last].kind == paragraphMarkToken && !tokens[last].isDeletedMark && tokens[last].moveNumber == 0 &&
			!strings.Contains(tokens[last].properties, "<w:sectPr")
	}
	if mayKeepMark && endsWithMark(before) && endsWithMark(after) {
		defer a.keepToken(&before[len(before)-1], &after[len(after)-1])
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	for i := range before {
		a.pairs = append(a.pairs, tokenPair{before: &before[i]})
	}
	for i := range after {
		a.insertions = append(a.insertions, tokenPair{after: &after[i]})
	}
}
