package diff

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// IsRewording reports whether after differs from before, a line of the same type, only in a few words or in a minority
// of them. Swapping before and after gives the same result, so an edit and its inverse are written alike.
func IsRewording(before, after document.Fields) bool {
	if before.Type != after.Type || before.Type.GetLevel() != document.LineLevel || before.Voice != after.Voice ||
		(before.Delivery == "") != (after.Delivery == "") || (before.Text == "") != (after.Text == "") ||
		strings.Count(before.Text, "\n") != strings.Count(after.Text, "\n") {
		return false
	}
	oldText, newText := before.Delivery+" "+before.Text, after.Delivery+" "+after.Text
	oldCount, newCount, maxCount := 0, 0, 2
	if textutil.HasHan(oldText + newText) {
		maxCount = 5 // countWords counts each character of a Chinese word
	}
	for _, hunk := range CompareWords(oldText, newText) {
		oldCount += countWords(oldText[hunk.OldStart:hunk.OldEnd])
		newCount += countWords(newText[hunk.NewStart:hunk.NewEnd])
	}
	return oldCount <= max(maxCount, countWords(oldText)/2) && newCount <= max(maxCount, countWords(newText)/2)
}

// IsAtMostReworded reports whether line is at its original position, and is unedited or has had an edit for which
// [IsRewording] is true.
func IsAtMostReworded(line *document.Element) bool {
	state := line.GetState()
	return !state.IsNew() && !state.IsMoved() && line.GetMarkup() == document.Markup{} &&
		(!state.IsEdited() || IsRewording(line.GetOrigin().GetFields(), line.GetFields()))
}
