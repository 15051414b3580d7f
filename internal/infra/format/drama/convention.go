package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// The speaker index also counts a manuscript's conventions, under keys that no name has. A convention applies from its
// second occurrence, as a name is known from its second cue.
const (
	// markedCueName counts the speeches after a triangle (marked_cue.go).
	markedCueName = "△"
	// quotedCueKey counts the speeches in Markdown block quotes.
	quotedCueKey = "△quoted"
	// spacedCueKey counts the speeches with a space instead of a colon. Followed by a name, it counts those of that name.
	spacedCueKey = "△spaced"
	// bareCueKey counts the names that stand alone above a spoken paragraph (cue_row.go).
	bareCueKey = "△bare"
	// continuedSpeechKey counts the spoken paragraphs without a cue that follow a speech (continued_speech.go).
	continuedSpeechKey = "△continued"
	// markedOpeningKey and plainOpeningKey count the scenes that start with marked and with unmarked action.
	markedOpeningKey, plainOpeningKey = "△opening", "△plain-opening"
)

// [dialect.parseCueName] returns these for a paragraph without a cue.
const (
	// markedAction has a triangle or is in brackets.
	markedAction = "△action"
	// spokenProse is unmarked and addresses a listener. plainProse is any other unmarked paragraph.
	spokenProse, plainProse = "△spoken", "△prose"
)

// classifyProse returns one of the constants above for body, which has no cue and no mark.
func classifyProse(body string) string {
	if _, isEnclosed := stripBrackets(body); isEnclosed {
		return markedAction
	}
	if hasOpenParenthesisAt(body, 0) { // （转身）：你呢？
		brackets, _ := matchBracket(body, 0)
		if size := matchColon(body, int(brackets.End)); size > 0 && looksSpoken(body[brackets.End:]) && findVoiceSuffix(getBracketContent(body, brackets).GetText(body), true) < 0 {
			return spokenProse
		}
		body = body[brackets.End:]
	}
	if isQuotation(body) {
		body = strings.Trim(body, `“”"「」`)
	}
	if addressesListener(body) && !hasCommonColon(body) && !startsWithMarkup(body) && getMarkType(textutil.GetFirstRune(body)) == 0 {
		return spokenProse
	}
	return plainProse
}

// indexBody adds the cues and the conventions in the body of section to index.
func (s *Source) indexBody(index document.SpeakerIndex, section document.Section) {
	// above is the last paragraph that is no parenthetical, and aboveName its result of parseCueName.
	var above, aboveName string
	for text := range s.iterateParagraphs(section.Body) {
		name, isFirst := s.parseCueName(text), above == "" && section.Len() > 0
		switch {
		case strings.HasPrefix(name, spacedCueKey):
			addCue(index, name)
			addCue(index, spacedCueKey)
		case name == markedAction && isFirst:
			addCue(index, markedOpeningKey)
		case name == markedAction && aboveName == plainProse && hasOpenParenthesisAt(textutil.TrimInvisible(text), 0):
			continue
		case name == plainProse && isFirst && strings.HasSuffix(textutil.TrimInvisible(text), "。"):
			addCue(index, plainOpeningKey)
		case name == spokenProse && aboveName == plainProse:
			if speaker := s.parseBareCue(above); speaker != "" {
				addCue(index, speaker)
				addCue(index, bareCueKey)
			}
		case name == spokenProse && isSpeakerKey(aboveName):
			addCue(index, continuedSpeechKey)
		case name == markedCueName || name == quotedCueKey || isSpeakerKey(name):
			addCue(index, name)
		}
		above, aboveName = text, name
	}
}

// isSpeakerKey reports whether key, a result of [dialect.parseCueName], is a name.
func isSpeakerKey(key string) bool { return key != "" && !strings.HasPrefix(key, markedCueName) }

// marksOpeningAction reports whether the manuscript marks the action that starts its scenes, and so presumably all its action.
func (d dialect) marksOpeningAction() bool {
	return d.isKnownName(markedOpeningKey) && !d.isKnownName(plainOpeningKey)
}
