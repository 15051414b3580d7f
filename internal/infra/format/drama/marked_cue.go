package drama

// A triangle marks action, even before a colon. Some writers also put one before their speeches. The speaker index
// counts the marked lines that are clearly speeches, and from the second on, a marked cue of a known speaker is dialogue.

// parseMarkedCue returns the speaker if body, which follows a triangle or a block quote's mark, has the syntax of a speech. isSpoken is true if
// it also has a modifier, or text that looks spoken.
func parseMarkedCue(body string) (speaker string, isSpoken bool) {
	var c cue
	if !hasCommonColon(body) || !c.parseDialogue(body) || c.form != colonForm || c.text.Len() == 0 || !isUnambiguousSpeaker(c.speaker.GetText(body)) {
		return "", false
	}
	return c.speaker.GetText(body), c.voice.Len()+c.delivery.Len() > 0 || looksSpoken(c.text.GetText(body))
}

func isMarkedSpeech(body string) bool {
	_, isSpoken := parseMarkedCue(body)
	return isSpoken
}

// hasSpeechPunctuation reports whether body has a cue with a parenthetical or a voice, or a spoken quotation. Its speaker
// then need not be known, which it is not if all its speeches are marked.
func hasSpeechPunctuation(body string) bool {
	var c cue
	return c.parseDialogue(body) && looksSpoken(c.text.GetText(body)) && (c.voice.Len()+c.delivery.Len() > 0 || isQuotation(c.text.GetText(body)))
}
