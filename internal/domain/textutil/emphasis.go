package textutil

import "strings"

// EmphasisMarks are the characters with which plain text delimits emphasis.
const EmphasisMarks = "*_"

// IsEmphasisMark reports whether c is one of [EmphasisMarks].
func IsEmphasisMark(c byte) bool { return c == '*' || c == '_' }

// MeasureEnclosingMarks returns the number of emphasis marks at each end of text that decorate all of it, as in "**DAY**". It
// returns 0 if there is another mark between them: only a format's parser can then pair the marks.
func MeasureEnclosingMarks(text string) (length int) {
	for 2*length+2 < len(text) && IsEmphasisMark(text[length]) && text[length] == text[len(text)-1-length] {
		length++
	}
	if length > 0 && strings.ContainsAny(text[length:len(text)-length], EmphasisMarks) {
		return 0
	}
	return length
}
