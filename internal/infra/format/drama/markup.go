package drama

import (
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// escapeMark makes any text an action. The usual triangles cannot, since writers also put them before headings, cast
// lists and captions. Writers do not use this one, so it can be removed when the text no longer needs it.
const escapeMark = "▵"

// markup locates the decoration around a paragraph's text: a type mark, emphasis and Markdown block syntax.
type markup struct {
	// body is the text without the decoration.
	body document.Span
	// mark is the leading type mark with the space after it, and markType the type that it selects, or 0.
	mark     document.Span
	markType document.Type
	// escape is the part of mark that is [escapeMark], alone or after the writer's triangle.
	escape document.Span

	isMarkdownHeading, isListItem bool
	// isEnclosed is true if the decoration is a pair of brackets around a voice-over: 【系统VO：…】.
	isEnclosed bool
}

// parseMarkup parses the decoration of text, the visible text of a paragraph.
func (d dialect) parseMarkup(text string) markup {
	m := markup{body: textutil.TrimSpan(text, 0, len(text))}
	if body := m.body.GetText(text); hasTextAt(body, 0, "【") || hasTextAt(body, 0, "（") {
		if content, isEnclosed := stripBrackets(body); isEnclosed && isVoiceOver(content.GetText(body)) {
			m.body, m.isEnclosed = shiftSpan(content, m.body.Start), true
		}
		return m
	}
	// No other decoration starts with an ASCII letter, or with a character from U+3000 on.
	if m.body.Len() == 0 || text[m.body.Start] > 0xE2 || textutil.IsLatin(rune(text[m.body.Start])) {
		return m
	}
	if text[m.body.Start] < utf8.RuneSelf {
		m.consumeBlockSyntax(text, d.isMarkdown)
		m.consumeEmphasis(text)
	}
	if m.markType == 0 {
		m.consumeMark(text)
		m.consumeEmphasis(text)
	}
	return m
}

// isVoiceOver reports whether text is a speech whose cue has a colon, and a voice or a narrator.
func isVoiceOver(text string) bool {
	var c cue
	if !c.parseDialogue(text) || c.form != colonForm || c.text.Len() == 0 {
		return false
	}
	speaker := c.speaker.GetText(text)
	return (c.voice.Len() > 0 || strings.HasSuffix(speaker, narrator) || speaker == "画外音") && isUnambiguousSpeaker(speaker)
}

// isQuotation reports whether text, from which m was parsed, is a Markdown block quote.
func (m *markup) isQuotation(text string) bool {
	return m.markType == document.Note && text[m.mark.Start] == '>'
}

// stripMarkup returns text without its decoration.
func (d dialect) stripMarkup(text string) string { return d.parseMarkup(text).body.GetText(text) }

// consumePrefix removes length bytes and the space after them from the body, and returns their span.
func (m *markup) consumePrefix(text string, length int) document.Span {
	start := m.body.Start
	m.body.Start = int32(textutil.SkipSpace(text[:m.body.End], int(start)+length))
	return document.Span{Start: start, End: m.body.Start}
}

// consumeBlockSyntax consumes a Markdown heading, quotation or list prefix. It accepts a heading even if isMarkdown is
// false, since Markdown is often saved as .txt.
func (m *markup) consumeBlockSyntax(text string, isMarkdown bool) {
	switch body := m.body.GetText(text); body[0] {
	case '#':
		rest := strings.TrimLeft(body, "#")
		if m.isMarkdownHeading = rest != "" && (rest[0] == ' ' || rest[0] >= 0x80); m.isMarkdownHeading {
			m.consumePrefix(text, len(body)-len(rest))
		}
	case '>':
		if isMarkdown && !strings.HasSuffix(body, "<") {
			m.markType, m.mark = document.Note, m.consumePrefix(text, 1)
		}
	case '-', '*', '+':
		if m.isListItem = isMarkdown && len(body) > 2 && body[1] == ' '; m.isListItem {
			m.consumePrefix(text, 1)
		}
	}
}

// consumeEmphasis consumes asterisks only if they enclose the whole body.
func (m *markup) consumeEmphasis(text string) {
	body := m.body.GetText(text)
	if body == "" || body[0] != '*' {
		return
	}
	delimiter := body[:len(body)-len(strings.TrimLeft(body, "*"))]
	content, ok := strings.CutSuffix(body[len(delimiter):], delimiter)
	if ok && textutil.TrimInvisible(content) != "" && !strings.Contains(content, delimiter) {
		m.body = textutil.TrimSpan(text, int(m.body.Start)+len(delimiter), int(m.body.End)-len(delimiter))
	}
}

// consumeMark consumes a type mark, which may be bold, and an [escapeMark] after it.
func (m *markup) consumeMark(text string) {
	body, bold := m.body.GetText(text), ""
	if strings.HasPrefix(body, "**") {
		bold = "**"
	}
	r, size := textutil.DecodeRuneAt(body, len(bold))
	markType := getMarkType(r)
	if markType == 0 || bold != "" && !hasTextAt(body, len(bold)+size, "**") {
		return
	}
	m.markType, m.mark = markType, m.consumePrefix(text, size+2*len(bold))
	if hasTextAt(body, len(bold), escapeMark) {
		m.escape = m.mark
	} else if markType == document.Action && hasTextAt(text[:m.body.End], int(m.body.Start), escapeMark) {
		m.escape = m.consumePrefix(text, len(escapeMark))
		m.mark.End = m.escape.End
	}
}

// getMarkType returns the type that r selects at the start of a paragraph, or 0.
func getMarkType(r rune) document.Type {
	switch r {
	case '△', '▲', '∆', 'Δ', '▵', '▴', '▷', '▶', '►', '▽', '▼':
		return document.Action
	case '※':
		return document.Note
	case '♪', '♫', '♬':
		return document.Lyric
	}
	return 0
}
