package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// A cue can be a paragraph of its own, above its speech. The paragraphs are then one line:
//
//	阿禾            阿禾（冷笑）：          阿禾（冷笑）：
//	（冷笑）         走吧。                 Mara (sneering):
//	走吧。                                走吧。
//
// The parenthetical is optional, and in Markdown the speech may be a block quote. A cue without a colon needs evidence: the
// name is used elsewhere, or stands above a spoken paragraph, or is bold like other such names. In the third form, the translated cue is auxiliary text (translated_cue.go).

// scanSpeechBelowCue returns the end of the speech whose cue is the paragraph text, and the offset after it. class is
// the classification of text, and offset that of the next line. ok is false if text is no such cue.
func (s *scanner) scanSpeechBelowCue(text string, class classification, offset, limit int) (end int32, next int, ok bool) {
	name := "" // of a cue without a colon
	if class.lineType == document.Action && class.isUnmarked {
		name = s.parseBareCue(text)
	}
	if name == "" && (class.lineType != document.Dialogue || !isColon(textutil.GetLastRune(textutil.TrimInvisible(text))) || !s.isCueRow(text)) {
		return 0, 0, false
	}
	line, speech, next := s.scanParagraph(offset, limit)
	if name == "" && s.isTranslatedCue(text, speech) || isParenthetical(speech) && !strings.ContainsAny(text, "（(") {
		line, speech, next = s.scanParagraph(next, limit)
	} else if m := s.parseMarkup(speech); m.isQuotation(speech) {
		speech = speech[m.mark.End:]
	} else if name == "" && s.allowsWrapping {
		return 0, 0, false // a hard wrap, which the writer can prevent
	}
	below := s.classifyParagraph(speech, parseState{})
	speech = textutil.TrimInvisible(speech)
	if _, isEnclosed := stripBrackets(speech); speech == "" || isEnclosed || !below.isUnmarked || below.needsEvidence() && below.convention == "" {
		return 0, 0, false
	}
	return line.End, next, name == "" || s.isCueOfSpeech(text, name, speech)
}

// isCueOfSpeech reports whether the paragraph text, a bare cue of name, is the cue of the unmarked paragraph speech.
func (d dialect) isCueOfSpeech(text, name, speech string) bool {
	isConvention := d.isKnownName(bareCueKey)
	switch {
	case strings.HasPrefix(speech, name) && !isConvention, d.isKnownBareCue(speech) && !looksSpoken(speech):
		return false // a cast list
	case strings.ContainsAny(text, "（(") && !isConvention && !looksSpoken(speech):
		return false // a name with a parenthetical may be a whole action
	}
	return d.getNameUse(name).IsUsed() || isConvention && strings.HasPrefix(text, "**")
}

func isParenthetical(text string) bool {
	text = textutil.TrimInvisible(text)
	_, isEnclosed := stripBrackets(text)
	return isEnclosed && hasOpenParenthesisAt(text, 0)
}

// parseBareCue returns the speaker of the paragraph text if it is a cue without a colon or a speech, and otherwise "".
func (d dialect) parseBareCue(text string) string {
	const maxCueLength = 60
	body := d.stripMarkup(text)
	last := textutil.GetLastRune(body)
	if len(body) > maxCueLength || !textutil.IsHan(last) && !textutil.IsLatin(last) && !textutil.IsOneOf("）)", last) && last > 0x30FF || textutil.IsOneOf("。.!?", last) {
		return ""
	}
	var c cue
	if body += ":"; !c.parseDialogue(body) || c.form != colonForm || int(c.colon.End) != len(body) || classifySpeaker(c.speaker.GetText(body)) != nameShape {
		return ""
	}
	return c.speaker.GetText(body)
}

// isKnownBareCue reports whether the paragraph text is a result of [dialect.parseBareCue] that the manuscript uses.
func (d dialect) isKnownBareCue(text string) bool {
	name := d.parseBareCue(text)
	return name != "" && d.getNameUse(name).IsUsed()
}

// isCueRow reports whether the paragraph text is a cue that ends in its colon.
func (d dialect) isCueRow(text string) bool {
	var c cue
	body := d.stripMarkup(text)
	return c.parseDialogue(body) && c.form == colonForm && int(c.colon.End) == len(body)
}

// findCueGap returns the text between the cue and the speech of raw, a dialogue block, if they are separate paragraphs
// and not a hard wrap. Its offset is in raw, and its substitute is the colon that a bare cue lacks.
func (d dialect) findCueGap(raw string) hiddenRun {
	rows := d.splitRows(raw)
	if len(rows) < 2 {
		return hiddenRun{}
	}
	gap, speech := hiddenRun{offset: rows[0].end}, rows[1]
	quotation := ""
	if m := d.parseMarkup(speech.text); m.isQuotation(speech.text) {
		quotation = speech.text[:m.mark.End]
	}
	switch first := rows[0].text; {
	case d.parseBareCue(first) != "":
		gap.substitute = selectColon(first)
	case !d.isCueRow(first):
		return hiddenRun{}
	case len(rows) > 2 && d.isTranslatedCue(first, speech.text):
		return hiddenRun{offset: gap.offset, raw: raw[gap.offset : speech.end+len(rows[2].gap)]}
	case d.allowsWrapping && quotation == "" && !isParenthetical(speech.text):
		return hiddenRun{}
	}
	gap.raw = speech.gap + quotation
	return gap
}

// restoreCueGap returns the dialogue paragraph text with gap, a result of [dialect.findCueGap], after its cue.
func (d dialect) restoreCueGap(text string, gap hiddenRun) string {
	body := d.parseMarkup(text).body
	var c cue
	if gap.raw == "" || !c.parseDialogue(body.GetText(text)) {
		return text
	}
	colon := shiftSpan(c.colon, body.Start)
	if gap.substitute == "" {
		colon.Start = colon.End
	}
	if end := textutil.SkipSpace(text, int(colon.End)); textutil.HasLineBreak(text[colon.End:end]) {
		colon.End = int32(end) // the break after a parenthetical that was removed
	}
	return document.ReplaceSpan(text, colon, gap.raw)
}
