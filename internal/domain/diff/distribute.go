package diff

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// DistributeText splits newText, the edited text of a paragraph, among the runs that held its old
// text, so that each run boundary stays between the same words. It returns the new text of each
// run; their concatenation is newText. runs must not be empty.
//
// Unchanged text stays in its run. A replacement goes to the run of the first character that it
// replaces or, if it has as many characters, to the run of each. A word that replaces one in
// several runs leaves a letter in each, so that no run is removed. An insertion between two runs
// extends the earlier one, unless that one ends a label such as "MARA:".
func DistributeText(runs []string, newText string) []string {
	if len(runs) == 1 {
		return []string{newText}
	}
	old := runLayout{text: strings.Join(runs, ""), runEnds: make([]int, len(runs))}
	newLengths := make([]int, len(runs))
	offset := 0
	for i, run := range runs {
		offset += len(run)
		old.runEnds[i], newLengths[i] = offset, len(run)
	}

	previousEnd, targetRun := 0, 0
	for _, hunk := range CompareWords(old.text, newText) {
		change, run := old.assignRun(replacement{hunk.OldStart, hunk.OldEnd, newText[hunk.NewStart:hunk.NewEnd]}, previousEnd)
		unassigned := change.text
		sameRuneCount := utf8.RuneCountInString(change.text) == utf8.RuneCountInString(old.text[change.start:change.end])
		isWordPair := isAlphabeticWord(old.text[change.start:change.end]) && isAlphabeticWord(change.text)
		for i, start := old.findRun(change.start), change.start; start < change.end; i++ {
			end := min(old.runEnds[i], change.end)
			newLengths[i] -= end - start
			if runeCount := utf8.RuneCountInString(old.text[start:end]); sameRuneCount || isWordPair {
				if laterRunCount := old.findRun(change.end-1) - i; isWordPair {
					runeCount = min(runeCount, max(utf8.RuneCountInString(unassigned)-laterRunCount, 1))
				}
				length := measureRunes(unassigned, runeCount)
				newLengths[i], unassigned, targetRun = newLengths[i]+length, unassigned[length:], i
			}
			start = end
		}
		targetRun = max(targetRun, run)
		newLengths[targetRun] += len(unassigned)
		previousEnd = change.end
	}

	newRuns := make([]string, len(runs))
	for i, length := range newLengths {
		newRuns[i], newText = newText[:length], newText[length:]
	}
	return newRuns
}

// isAlphabeticWord reports whether text consists of letters that are not CJK.
func isAlphabeticWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !isWordRune(r) || unicode.IsDigit(r) })
}

// measureRunes returns the length in bytes of the first runeCount runes of text.
func measureRunes(text string, runeCount int) (length int) {
	for range runeCount {
		_, size := utf8.DecodeRuneInString(text[length:])
		length += size
	}
	return length
}

// replacement substitutes text for the bytes [start, end) of the old text.
type replacement struct {
	start, end int
	text       string
}

// runLayout is the old text of a paragraph, with the end offset of each run.
type runLayout struct {
	text    string
	runEnds []int
}

// findRun returns the index of the run that contains offset, or of the last run.
func (l runLayout) findRun(offset int) int {
	i, _ := slices.BinarySearch(l.runEnds, offset+1)
	return min(i, len(l.runEnds)-1)
}

// assignRun narrows change to the characters that differ, and returns it with the index of the run
// that receives its text. The result starts at or after minStart.
func (l runLayout) assignRun(change replacement, minStart int) (replacement, int) {
	if change.start == change.end {
		if change.start == 0 || change.start < len(l.text) && endsWithLabel(l.text[:change.start]) {
			return change, l.findRun(change.start)
		}
		return change, l.findRun(change.start - 1)
	}
	if change.text == "" {
		return l.alignDeletion(change, minStart), 0
	}
	// The diff compares whole words, but a run boundary can be inside one.
	prefix, suffix := document.MeasureCommonAffixes(l.text[change.start:change.end], change.text)
	change = replacement{change.start + prefix, change.end - suffix, change.text[prefix : len(change.text)-suffix]}
	if change.start == change.end && prefix > 0 {
		return change, l.findRun(change.start - 1)
	}
	return change, l.findRun(change.start)
}

// alignDeletion shifts deletion back to the start of its run, but not before minStart, if the
// resulting text is the same. Deleting "[a]" from "[a][b]" would otherwise delete "a][".
func (l runLayout) alignDeletion(deletion replacement, minStart int) replacement {
	runStart := 0
	if run := l.findRun(deletion.start); run > 0 {
		runStart = l.runEnds[run-1]
	}
	shift := deletion.start - runStart
	if runStart >= minStart && l.text[runStart:deletion.start] == l.text[deletion.end-shift:deletion.end] {
		return replacement{start: runStart, end: deletion.end - shift}
	}
	return deletion
}

// endsWithLabel reports whether text ends with a colon, a delivery or an action marker. The text
// that follows one is content, and must not take the label's formatting.
func endsWithLabel(text string) bool {
	return textutil.HasAnySuffix(strings.TrimSuffix(text, " "), ":", "：", "）", "△", "▲", "∆")
}

// LocateText returns the part of each of texts that the last occurrence of phrase in their concatenation covers. It
// returns nil if phrase is empty or does not occur.
func LocateText(texts []string, phrase string) (parts []string) {
	start := strings.LastIndex(strings.Join(texts, ""), phrase)
	if start < 0 || phrase == "" {
		return nil
	}
	for _, text := range texts {
		parts = append(parts, text[min(max(start, 0), len(text)):min(max(start+len(phrase), 0), len(text))])
		start -= len(text)
	}
	return parts
}
