package diff

import (
	"strings"
	"unicode/utf8"
)

// ComparePhrases is [CompareWords] for display. It joins hunks that only a space or one character
// separates, since those are equal by coincidence.
func ComparePhrases(oldText, newText string) []Hunk {
	return JoinHunks(CompareWords(oldText, newText), oldText, func(gap string) bool { return utf8.RuneCountInString(gap) <= 1 })
}

// JoinHunks merges the neighbors among hunks, in place, if the part of oldText between them satisfies isJoined.
func JoinHunks(hunks []Hunk, oldText string, isJoined func(gap string) bool) []Hunk {
	joined := hunks[:0]
	for _, hunk := range hunks {
		if last := len(joined) - 1; last >= 0 && isJoined(oldText[joined[last].OldEnd:hunk.OldStart]) {
			joined[last].OldEnd, joined[last].NewEnd = hunk.OldEnd, hunk.NewEnd
		} else {
			joined = append(joined, hunk)
		}
	}
	return joined
}

// The bytes that [TrimAroundChanges] keeps of unchanged text on each side of a change, and of a changed phrase.
const contextSize, phraseSize = 20, 120

// TrimAroundChanges returns oldText and newText with an ellipsis in place of the text that is far
// from any change, and of the middle of a long change.
func TrimAroundChanges(oldText, newText string) (oldExcerpt, newExcerpt string) {
	var oldParts, newParts []string
	hunks, unchangedStart := ComparePhrases(oldText, newText), 0
	for i, hunk := range hunks {
		context := elideMiddle(oldText[unchangedStart:hunk.OldStart], min(i, 1)*contextSize, contextSize)
		oldParts = append(oldParts, context, elideMiddle(oldText[hunk.OldStart:hunk.OldEnd], phraseSize-contextSize, contextSize))
		newParts = append(newParts, context, elideMiddle(newText[hunk.NewStart:hunk.NewEnd], phraseSize-contextSize, contextSize))
		unchangedStart = hunk.OldEnd
	}
	tailSize := contextSize
	if len(hunks) == 0 {
		tailSize = phraseSize
	}
	tail := elideMiddle(oldText[unchangedStart:], tailSize, 0)
	return strings.Join(oldParts, "") + tail, strings.Join(newParts, "") + tail
}

// elideMiddle keeps about headSize and tailSize bytes at the ends of text, in whole words.
func elideMiddle(text string, headSize, tailSize int) string {
	if len(text) <= headSize+tailSize+contextSize {
		return text
	}
	headEnd, tailStart := headSize, len(text)-tailSize
	for headEnd > 0 && isInsideToken(text, headEnd) {
		headEnd--
	}
	for isInsideToken(text, tailStart) {
		tailStart++
	}
	return strings.TrimRight(text[:headEnd], " ") + "…" + strings.TrimLeft(text[tailStart:], " ")
}
