package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// parseSpeaker parses the speaker, with any modifier before it or voice attached to it, and returns where they end.
func (c *cue) parseSpeaker(text string) (end int, ok bool) {
	start := 0
	// leading is a parenthetical before the speaker: （冷笑）阿禾：.
	var leading document.Span
	switch {
	case textutil.HasAnyPrefix(text, "对白", "台词", "**对白", "**台词"):
		start = skipDialogueLabel(text)
	case skipBullet(text) > 0:
		start = skipBullet(text)
	case startsWithSquareBracket(text):
		start = c.parseLeadingVoice(text)
	case hasOpenParenthesisAt(text, 0):
		leading, ok = matchBracket(text, 0)
		// （一）人物： starts with an item number.
		if !ok || strings.Trim(getBracketContent(text, leading).GetText(text), numeralCharacters) == "" {
			return 0, false
		}
		start = textutil.SkipSpace(text, int(leading.End))
		if content := getBracketContent(text, leading); matchColon(text, start) > 0 && (isVoice(content.GetText(text)) || strings.HasSuffix(content.GetText(text), narrator)) {
			c.speaker, c.decoratedSpeaker = content, leading // （画外音）：
			return start, true
		}
	}
	c.decoratedSpeaker.Start = int32(start)
	if hasTextAt(text, start, "**") {
		start += len("**")
	}
	if hasTextAt(text, start, "【") || hasTextAt(text, start, "[") && (hasHanAt(text, start+1) || matchLatinVoice(text[start+1:]) > 0) && strings.Contains(text, "]：") {
		brackets, ok := matchBracket(text, start)
		if !ok || brackets.Len() > maxSpeakerLength {
			return 0, false
		}
		c.speaker, c.isBracketed, end = getBracketContent(text, brackets), true, int(brackets.End)
	} else {
		if end = findSpeakerEnd(text, start); end < 0 {
			return 0, false
		}
		c.speaker = textutil.TrimSpan(text, start, end)
		end = int(c.speaker.End)
		if name := c.speaker.GetText(text); strings.HasSuffix(name, "）") && len(name) > len("）") {
			c.speaker.End -= int32(len("）")) // left over from a deleted delivery
		}
	}
	if c.voice.Len() == 0 {
		c.splitAttachedVoice(text)
	}
	if hasTextAt(text, end, "**") {
		end += len("**")
	}
	c.decoratedSpeaker.End = int32(end)
	return end, c.speaker.Len() > 0 && (leading.Len() == 0 || isCueEnd(text[end:]) && c.parseLeadingParenthetical(text, leading))
}

// skipBullet returns the offset after the bullet or quotation mark that text starts with, or 0. Markdown is often saved as .txt or pasted into Word.
func skipBullet(text string) int {
	if hasHanAt(text, 0) || !textutil.HasAnyPrefix(text, "* ", "- ", "> ", "•", "●") {
		return 0
	}
	_, size := textutil.DecodeRuneAt(text, 0)
	return textutil.SkipSpace(text, size)
}

// skipDialogueLabel returns the offset of the speaker in "对白：老杜：", or 0 if no speaker follows the label.
func skipDialogueLabel(text string) int {
	label, rest, _ := cutAtColon(text)
	if len(strings.Trim(label, "*")) != len("对白") {
		return 0
	}
	rest = strings.TrimLeftFunc(rest, func(r rune) bool { return isColon(r) || r == '*' || textutil.IsSpace(r) })
	if c := (cue{}); !hasHanAt(rest, 0) || textutil.HasAnyPrefix(rest, "对白", "台词") || !c.parseDialogue(rest) || c.form != colonForm || !isUnambiguousSpeaker(c.speaker.GetText(rest)) {
		return 0
	}
	return len(text) - len(rest)
}

// parseLeadingVoice parses the voice in "[VO] 老杜：", and returns the offset of the speaker, or 0 if there is no voice.
func (c *cue) parseLeadingVoice(text string) int {
	brackets, ok := matchBracket(text, 0)
	if !ok {
		return 0
	}
	voice, start := getBracketContent(text, brackets), textutil.SkipSpace(text, int(brackets.End))
	if !isVoice(voice.GetText(text)) || findSpeakerEnd(text, int(brackets.End)) <= start {
		return 0
	}
	c.voice = cueModifier{Span: voice, extent: document.NewSpan(0, start)}
	return start
}

// splitAttachedVoice moves a voice from either end of c.speaker to c.voice: 阿禾OS, 阿禾，OS, VO系统.
func (c *cue) splitAttachedVoice(text string) {
	speaker := c.speaker.GetText(text)
	if offset := findVoiceSuffix(speaker, true); offset > 0 {
		voice := document.Span{Start: c.speaker.Start + int32(offset), End: c.speaker.End}
		c.speaker.End = c.speaker.Start + int32(len(strings.TrimRightFunc(speaker[:offset], isVoiceSeparator)))
		c.voice = cueModifier{Span: voice, extent: document.Span{Start: c.speaker.End, End: voice.End}}
	} else if length := matchLatinVoice(speaker); length > 0 && textutil.IsHan(textutil.GetFirstRune(speaker[length:])) {
		voice := document.Span{Start: c.speaker.Start, End: c.speaker.Start + int32(length)}
		c.voice, c.speaker.Start = cueModifier{Span: voice, extent: voice}, voice.End
	}
}

// findSpeakerEnd returns the offset of the delimiter after a speaker that begins at start, or -1 if the text there is
// a sentence.
func findSpeakerEnd(text string, start int) int {
	for offset, limit := start, min(len(text), start+maxSpeakerLength+1); offset < limit; {
		if b := text[offset]; (b|0x20)-'a' <= 'z'-'a' || b == ' ' { // an ASCII letter or space
			offset++
			continue
		} else if b >= 0xE4 && b <= 0xE9 { // a Chinese character
			offset += 3
			continue
		}
		if size := matchColon(text, offset); size > 0 && !isTimeOrURLColon(text, offset, size) || hasTextAt(text, offset, "**") {
			return offset
		}
		r, size := textutil.DecodeRuneAt(text, offset)
		switch r {
		case '。', '！', '？', '!', '?', '“', '"', '《', '…', '|':
			return -1
		case '（', '(', '[', '【', '「', '；', ';':
			return offset
		}
		offset += size
	}
	return -1
}

// isTimeOrURLColon reports whether the colon of size bytes at offset is part of a URL, or of a time such as 10:30.
func isTimeOrURLColon(text string, offset, size int) bool {
	rest := text[offset+size:]
	return strings.HasPrefix(rest, "//") || size == 1 && len(rest) > 1 &&
		textutil.IsDigit(rune(rest[0])) && textutil.IsDigit(rune(rest[1])) && textutil.IsDigit(textutil.GetLastRune(text[:offset]))
}
