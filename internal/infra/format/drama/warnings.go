package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// maxShortSpeakerLength is in bytes, which are too few for a Chinese name and a delivery.
const maxShortSpeakerLength = 9

// findKnownPrefix returns the shortest known name, of over three bytes, that is a proper prefix of text, or "".
func (d dialect) findKnownPrefix(text string) string {
	for end := range text[:min(len(text), 25)] {
		if end > 3 && d.isKnownName(text[:end]) {
			return text[:end]
		}
	}
	return ""
}

// GetWarnings implements [document.Source].
func (s *Source) GetWarnings(block document.Block) []document.ParseWarning {
	raw := block.GetText(s.text)
	if !s.hasComments && isPlainLine(raw, block.Type) {
		return nil
	}
	var warnings []document.ParseWarning
	var line parsedLine
	// Action is parsed as dialogue too, to find the speaker that it may have.
	line.parseBlock(s.dialect, raw, document.Dialogue)
	if s.hasComments && strings.Contains(line.text, commentOpen) {
		warnings = append(warnings, document.ParseWarning{Kind: document.UnclosedDelimiter, Text: commentOpen, ClosingDelimiter: commentClose})
	}
	text, warning := line.body, document.ParseWarning{}
	switch block.Type {
	case document.Dialogue:
		text, warning = line.cue.text.GetText(line.body), s.checkSpeaker(&line)
	case document.Action:
		if name := s.findPossibleSpeaker(&line); name != "" {
			warning = document.ParseWarning{Kind: document.PossibleDialogue, Name: name}
		}
	default:
		return warnings
	}
	if warning.Kind != 0 {
		warnings = append(warnings, warning)
	}
	return s.appendEmbeddedDialogue(warnings, text)
}

// isPlainLine reports whether raw, a line of lineType, has none of the syntax that a warning needs: it is a speech
// with a short cue and no other colon, or an action without a colon that is marked or not Chinese.
func isPlainLine(raw string, lineType document.Type) bool {
	if lineType != document.Dialogue {
		return !hasCommonColon(raw) && (getMarkType(textutil.GetFirstRune(raw)) != 0 || !textutil.HasHan(raw))
	}
	end := findSpeakerEnd(raw, 0)
	return end > 0 && end <= maxShortSpeakerLength && matchColon(raw, end) > 0 && !hasCommonColon(raw[end+1:])
}

// checkSpeaker returns a warning if the speaker of line may include a delivery or be narration.
func (s *Source) checkSpeaker(line *parsedLine) document.ParseWarning {
	c := &line.cue
	speaker := c.speaker.GetText(line.body)
	if c.isBracketed || c.isSpaced || line.compound != (compoundSpeaker{}) || len(speaker) <= maxShortSpeakerLength && c.form == colonForm || s.getNameUse(speaker).IsInCast {
		return document.ParseWarning{}
	}
	if name := s.findKnownPrefix(speaker); textutil.HasHan(name) && s.mayBeDelivery(speaker[len(name):]) {
		return document.ParseWarning{Kind: document.DeliveryInSpeaker, Name: name, Text: speaker[len(name):]}
	}
	if !s.isKnownName(speaker) && (c.form == missingColonForm || classifySpeaker(speaker) == ambiguousShape && !strings.ContainsAny(speaker, "、/&")) {
		return document.ParseWarning{Kind: document.PossibleAction, Name: speaker}
	}
	return document.ParseWarning{}
}

// findPossibleSpeaker returns the name that may be speaking line, an action, or "".
func (s *Source) findPossibleSpeaker(line *parsedLine) string {
	c, isMarked := &line.cue, line.markup.markType != 0
	if !line.hasCue {
		if isMarked {
			return ""
		}
		return s.findSpeakerBeforeTypo(line.body)
	}
	speaker, text := c.speaker.GetText(line.body), c.text.GetText(line.body)
	var isPossible bool
	switch {
	case text == "" || classifyLabel(speaker) != noLabel || c.isSpaced && !looksSpoken(text):
	case isMarked:
		isPossible = isMarkedSpeech(line.body) && s.isKnownName(speaker)
	case c.form != colonForm:
		isPossible = textutil.HasHan(speaker) && s.isKnownName(speaker)
	default:
		if textutil.HasHan(speaker) && classifySpeaker(speaker) != narrationShape {
			if name := s.findKnownPrefix(speaker); name != "" {
				return name
			}
		}
		isPossible = len(speaker) <= 30 && !strings.ContainsAny(speaker, "，,")
	}
	if isPossible {
		return speaker
	}
	return ""
}

// findSpeakerBeforeTypo returns the known name that starts body if other punctuation replaces its colon, or "".
func (s *Source) findSpeakerBeforeTypo(body string) string {
	end := strings.IndexAny(body[:min(len(body), 24)], "·•‘'\"“. ")
	if end > 0 && textutil.HasHan(body[:end]) && looksSpoken(body) && s.isKnownName(body[:end]) {
		return body[:end]
	}
	return ""
}

// appendEmbeddedDialogue appends a warning for each cue of a known speaker that follows a sentence in text.
func (s *Source) appendEmbeddedDialogue(warnings []document.ParseWarning, text string) []document.ParseWarning {
	const maxWarningCount = 8
	if !hasCommonColon(text) {
		return warnings
	}
	var previous rune
	for i, r := range text {
		followsSentence := textutil.IsSpace(previous) && textutil.IsHan(r) || textutil.IsOneOf("。！？!?…”.", previous)
		previous = r
		if !followsSentence || textutil.IsSpace(r) && textutil.HasHan(text[i:min(len(text), textutil.SkipSpace(text, i)+3)]) {
			continue
		}
		rest := text[textutil.SkipSpace(text[:min(len(text), i+4)], i):]
		rest = rest[:min(len(rest), 2*maxSpeakerLength)]
		var c cue
		if len(warnings) < maxWarningCount && c.parseDialogue(rest) && c.form == colonForm && c.text.Len() > 0 && classifyLabel(c.speaker.GetText(rest)) == noLabel &&
			s.isKnownName(c.speaker.GetText(rest)) {
			_, size := textutil.DecodeRuneAt(rest, int(c.text.Start))
			warnings = append(warnings, document.ParseWarning{Kind: document.EmbeddedDialogue, Name: c.speaker.GetText(rest), Text: rest[:int(c.text.Start)+size]})
		}
	}
	return warnings
}
