package heading

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// decorations are the characters that can surround a marker.
const decorations = openers + closers + dashes + "△▲∆*_=~～<>·.。…!！"

// maxMarkerLength is in bytes. It bounds the work on a line of prose.
const maxMarkerLength = 96

// IsEndMarker reports whether text marks the end of an episode: 第七集完, （本集完）, 未完待续, END OF EPISODE 7, THE END.
func IsEndMarker(text string) bool {
	_, ok := parseEndMarker(text)
	return ok
}

// IsStoryEndMarker reports whether the end marker marker ends the whole story, as 全剧终 and THE END do. Such a marker is
// not a template for the end of another episode.
func IsStoryEndMarker(marker string) bool {
	return strings.ContainsAny(marker, "全剧劇") || strings.Contains(strings.ToLower(marker), "the end")
}

// RenumberEndMarker returns the end marker text with its episode number replaced by number. It returns text unchanged
// if it has no episode number.
func RenumberEndMarker(text string, number int) string {
	old, ok := parseEndMarker(text)
	if !ok || old.Len() == 0 || old.value == number {
		return text
	}
	return document.ReplaceSpan(text, old.Span, FormatNumeral(old.GetText(text), number))
}

// parseEndMarker reports whether text is an end marker, and returns its episode number, which may have an empty span.
func parseEndMarker(text string) (number numeral, ok bool) {
	if len(text) > maxMarkerLength {
		return number, false
	}
	content := trimSpan(text, document.NewSpan(0, len(text)), decorations)
	s := scanner{text[:content.End], int(content.Start)}
	if equalsAnyWord(s.getRest(), "完", "终", "剧终", "完结", "待续", "未完待续", "未完，待续", "the end", "end", "to be continued",
		"end of episode", "end episode", "end of pilot", "end of show") {
		return number, true
	}
	if s.scanWord("end of ", "end ") {
		number, ok = s.scanEpisodeNumber()
		return number, ok && s.isAtEnd()
	}
	if !s.scanWord("本集", "全集", "全剧", "全劇", "本剧", "全文", "全片", "剧本") {
		if number, ok = s.scanEpisodeNumber(); !ok {
			return number, false
		}
	}
	s.scanWhile(func(r rune) bool { return textutil.IsSpace(r) || textutil.IsOneOf(decorations, r) })
	return number, equalsAnyWord(s.getRest(), "完", "终", "終", "完结", "结束", "完毕", "剧终", "end", "ends")
}

// IsLeadIn reports whether text, on the line above a scene heading, introduces that scene and belongs to it: 【闪回】,
// BEGIN FLASHBACK.
func IsLeadIn(text string) bool {
	if len(text) > maxMarkerLength {
		return false
	}
	content := trimSpan(text, document.NewSpan(0, len(text)), decorations+":：").GetText(text)
	return equalsAnyWord(strings.TrimSuffix(content, "开始"), "闪回", "闪入", "閃回", "回忆", "进入回忆", "插入闪回", "插入回忆", "梦境",
		"flashback", "flashback to", "begin flashback", "start flashback")
}

// skipLeadIn consumes a lead-in on the same line as the heading, as in 【闪回】7-2.
func (s *scanner) skipLeadIn() {
	if lookahead := *s; lookahead.scanOneOf(openers) {
		if content := lookahead.scanWhile(textutil.IsHan); lookahead.scanOneOf(closers) && IsLeadIn(content.GetText(s.text)) {
			lookahead.skipSpaces()
			*s = lookahead
		}
	}
}

// skipOrnament consumes the emoji, bullet or rule before a labeled number, as in "🎬 场景1" and "=== 第1集 ===".
func (s *scanner) skipOrnament() {
	lookahead := *s
	ornament := lookahead.scanWhile(func(r rune) bool {
		return r >= 0x2600 && r <= 0x27BF || r >= 0x1F300 && r <= 0x1FAFF || r == 0xFE0F || textutil.IsOneOf("■◆●=—-", r)
	})
	lookahead.skipSpaces()
	if ornament.Len() > 1 && textutil.HasAnyPrefix(lookahead.getRest(), "第", "场", "場", "シーン", "Scene ", "SCENE ", "Episode ", "EPISODE ") {
		*s = lookahead
	}
}

// trimClosingRule returns text without the rule that ends it, if the same rule starts it.
func trimClosingRule(text string) string {
	if first := textutil.GetFirstRune(text); first == '=' || first == '—' || first == '-' {
		return strings.TrimRight(text, string(first)+" ")
	}
	return text
}
