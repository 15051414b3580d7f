package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/textutil"
)

// A speech can continue in a new paragraph without a cue. The paragraphs are then one line, like those of a hard wrap:
//
//	阿禾：第一，把账还了。
//	第二，你别再来。
//
// Most unmarked paragraphs below a speech are action, so a continuation needs evidence: its own wording, or the
// conventions of its manuscript (convention.go).

// isContinuedSpeech reports whether the unmarked paragraph next, after gap, is part of block, a speech.
func (d dialect) isContinuedSpeech(block, gap, next string) bool {
	if d.allowsWrapping && (strings.HasSuffix(block, generatedHardBreak) || countLineBreaks(gap) > 2) {
		return false
	}
	return d.mayContinueSpeech(block, next) || endsOpenQuotation(block, next) ||
		d.allowsWrapping && !startsWithMarkup(next) && len(block) <= maxSpeakerLength && d.isCueRow(block)
}

// mayContinueSpeech reports whether the unmarked paragraph text continues speech, the line directly above it. A
// paragraph in another script is a translation, which stays a line of its own so that each can be edited alone.
func (d dialect) mayContinueSpeech(speech, text string) bool {
	text = textutil.TrimInvisible(text)
	if strings.Trim(text, "！？。”") == "" {
		return true
	}
	if textutil.HasHan(text) != textutil.HasHan(speech) {
		return false
	}
	switch d.parseCueName(text) {
	case spokenProse:
		// In a script that is told in the first person, action has pronouns too.
		return !d.isKnownName("我") && (d.marksOpeningAction() || !d.startsWithSubject(text))
	case plainProse:
		return hasHanAt(text, 0) && !hasCommonColon(text) && textutil.IsOneOf(sentenceTerminators, textutil.GetLastRune(text)) &&
			d.isKnownName(continuedSpeechKey) && d.marksOpeningAction() && !d.startsWithSubject(text)
	}
	return false
}

// startsWithSubject reports whether text starts with a third-person pronoun or a known name that it does not address.
func (d dialect) startsWithSubject(text string) bool {
	name := d.findKnownPrefix(text)
	return name != "" && !hasTextAt(text, len(name), "，") || textutil.HasAnyPrefix(text, "他", "她", "众人", "两人", "He ", "She ", "They ")
}

// endsOpenQuotation reports whether next ends with the closing quotation mark that block lacks.
func endsOpenQuotation(block, next string) bool {
	return strings.HasSuffix(textutil.TrimInvisible(next), "”") && !strings.Contains(next, "“") && strings.LastIndex(block, "“") > strings.LastIndex(block, "”")
}
