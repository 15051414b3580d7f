package document

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// TruncateText returns the first maxRunes characters of text, followed by an ellipsis if there were more.
func TruncateText(text string, maxRunes int) string {
	for offset := range text {
		if maxRunes <= 0 {
			return strings.TrimRight(text[:offset], " ") + "…"
		}
		maxRunes--
	}
	return text
}

// ExtractContext returns at most size bytes of text around the range [focusStart, focusEnd), with an ellipsis at each
// end where text continues.
func ExtractContext(text string, focusStart, focusEnd, size int) string {
	if len(text) <= size {
		return text
	}
	start := max(0, min(focusStart-max((size-(focusEnd-focusStart))/2, size/5), len(text)-size))
	end := min(start+size, len(text))
	for start > 0 && !utf8.RuneStart(text[start]) {
		start++
	}
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end--
	}
	context := text[start:end]
	if start > 0 {
		context = "…" + context
	}
	if end < len(text) {
		context += "…"
	}
	return context
}

// FormatCount returns count with the singular or regular plural of noun: "1 line", "3 lines".
func FormatCount(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}

// FormatShortHash returns the last digitCount base-36 digits of hash, which is the form of a revision, a plan and an ID.
func FormatShortHash(hash uint64, digitCount int) string {
	digits := strings.Repeat("0", digitCount) + strconv.FormatUint(hash, 36)
	return digits[len(digits)-digitCount:]
}
