package drama

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/textutil"
)

// looksSpoken reports whether text has a feature that is rare in narration: an exclamation, a question, a final
// ellipsis, or a first- or second-person pronoun.
func looksSpoken(text string) bool {
	return strings.ContainsAny(text, "！？!?我你您咱吗呢吧啊呀~～") || textutil.HasAnySuffix(text, "…", "...") ||
		containsAnyWord(text, "I", "you", "You", "we", "We", "me", "my", "My", "your", "Your", "Yes", "No", "Oh")
}

// addressesListener is the stricter [looksSpoken], for text that may be a narration or a commentary. It ignores
// exclamations and quoted words, and requires a pronoun or a final particle that only speech has.
func addressesListener(text string) bool {
	if !textutil.HasHan(text) {
		return !strings.ContainsAny(text, `"“`) && containsAnyWord(text, "I", "my", "My", "me", "you", "your", "Your")
	}
	var previous rune
	isQuoted := false
	for _, r := range text {
		switch r {
		case '“', '「', '【', '《', '（', '(':
			isQuoted = true
		case '”', '」', '】', '》', '）', ')':
			isQuoted = false
		case '"':
			isQuoted = !isQuoted
		case '我', '你', '您', '咱':
			if !isQuoted && !textutil.IsOneOf("自忘迷敌", previous) { // 自我, 迷你
				return true
			}
		case '？', '?', '！', '!':
			if !isQuoted && textutil.IsOneOf("吗呢吧啊呀啦嘛", previous) {
				return true
			}
		}
		previous = r
	}
	return false
}

// containsAnyWord reports whether one of words is a maximal run of Latin letters in text.
func containsAnyWord(text string, words ...string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !textutil.IsLatin(r) }) {
		if slices.Contains(words, word) {
			return true
		}
	}
	return false
}

// isClearlySpoken reports whether body, from which c was parsed, is a speech even if its speaker could be a label.
func (c *cue) isClearlySpoken(body string) bool {
	text := c.text.GetText(body)
	return c.voice.Len() > 0 || addressesListener(text) || looksSpoken(text) && (c.delivery.Len() > 0 || isQuotation(text) || len(text) <= maxTagLength)
}

// isQuotation reports whether text starts and ends with a quotation mark.
func isQuotation(text string) bool {
	return textutil.HasAnyPrefix(text, "“", `"`, "「") && textutil.HasAnySuffix(text, "”", `"`, "」")
}

// isSpokenAfterSpace reports whether text, which follows a name and a space, is evidence of a speech.
func isSpokenAfterSpace(text string) bool {
	return addressesListener(strings.TrimFunc(text, func(r rune) bool { return r == '"' || r == '“' || r == '”' }))
}
