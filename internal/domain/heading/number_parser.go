package heading

import (
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// numberSpans locates the scene number in a heading.
type numberSpans struct {
	// whole includes the label or delimiters, and value excludes them. rest is the remainder
	// of the heading, which is all of it if there is no number.
	whole, value, rest document.Span
	episode, scene     numeral
	suffix             document.Span
	// isLabeled is true if a word such as 场 or Scene introduces the number.
	isLabeled bool
	// isTrailing is true for a number at the end of the heading, as in "#3#".
	isTrailing bool
	// ambiguousDigits is the run of digits in which the number ends and the location starts, as in 1-208号病房, or empty.
	ambiguousDigits document.Span
}

func (n numberSpans) isPresent() bool { return n.value.Len() > 0 }

// parseNumber locates the scene number of the heading text, if it has one.
func parseNumber(text string) numberSpans {
	if number, ok := parseTrailingNumber(text); ok {
		return number
	}
	if number, ok := parseLeadingNumber(text); ok {
		return number
	}
	return numberSpans{rest: document.NewSpan(0, len(text))}
}

func parseTrailingNumber(text string) (numberSpans, bool) {
	text = trimTrailingNotes(text)
	inner, ok := strings.CutSuffix(text, "#")
	if !ok {
		return numberSpans{}, false
	}
	start := strings.LastIndexByte(inner, '#')
	isInvalid := func(r rune) bool { return !unicode.IsLetter(r) && !textutil.IsDigit(r) && r != '-' && r != '.' }
	if start < 0 || start+1 == len(inner) || strings.ContainsFunc(inner[start+1:], isInvalid) {
		return numberSpans{}, false
	}
	var number numberSpans
	if s := (scanner{inner, start + 1}); textutil.IsDigit(s.peekRune()) && number.scanValue(&s) {
		number.suffix.End = int32(len(inner))
	}
	number.whole, number.value, number.isTrailing = document.NewSpan(start, len(text)), document.NewSpan(start+1, len(inner)), true
	number.rest = trimSpan(text, document.NewSpan(0, start), "")
	return number, true
}

func parseLeadingNumber(text string) (number numberSpans, ok bool) {
	s := scanner{text: text}
	if !textutil.IsDigit(s.peekRune()) {
		s.skipOrnament()
		s.skipLeadIn()
		s.skipActPrefix()
	}
	start, opener := s.offset, s.peekRune()
	s.scanOneOf(openers)
	s.skipSpaces()
	isOrdinal := s.scanWord("第")
	hasEpisodeCode := !isOrdinal && s.scanWord("EP")
	number.isLabeled = !isOrdinal && !hasEpisodeCode && !textutil.IsDigit(s.peekRune()) && s.scanSceneLabel()
	s.skipSpaces()
	if first := s.peekRune(); !textutil.IsDigit(first) && !isOrdinal && !number.isLabeled && !isHanNumeral(first) || !number.scanValue(&s) {
		return number, false
	}
	number.releaseLocationDigits(&s)
	if lookahead := s; isOrdinal || !number.isLabeled {
		lookahead.skipSpaces()
		// 场 may also be the start of a location: 7-2 场馆.
		if (lookahead.scanWord("场景") || lookahead.scanOneOf("场場幕")) && (isOrdinal || !textutil.IsHan(lookahead.peekRune())) {
			s, number.isLabeled = lookahead, true
		}
	}
	if isOrdinal && !number.isLabeled || hasEpisodeCode && !strings.ContainsAny(number.value.GetText(text), "Ss") {
		return number, false
	}
	number.isLabeled = number.isLabeled || hasEpisodeCode
	number.whole = document.NewSpan(start, s.offset)
	next := s.peekRune()
	s.skipSpaces()
	end := len(trimClosingRule(text))
	switch {
	case !textutil.IsOneOf(openers, opener):
	case s.scanOneOf(closers):
		number.whole.End = int32(s.offset)
	case !textutil.IsOneOf("【[", opener):
		return number, false // a stage direction: （3-5人围上来）
	case textutil.IsOneOf("】]", textutil.GetLastRune(text)):
		end -= len(string(textutil.GetLastRune(text)))
	}
	s.scanWhile(func(r rune) bool {
		return textutil.IsSpace(r) || textutil.IsOneOf("：:、.．，,·•|｜*"+dashes, r)
	})
	number.rest = document.NewSpan(min(s.offset, end), end)
	return number, number.isLabeled || number.episode.Len() > 0 || number.isSceneNumber(text, next)
}

// releaseLocationDigits moves s, which is at the end of the number, back to the digits that start the location, if the
// text after them needs some. In 2.7号车厢 the period ends the number. In 1-208号病房 nothing does, so the scene is
// assumed to have one digit.
func (n *numberSpans) releaseLocationDigits(s *scanner) {
	rest, digits := s.getRest(), n.scene.GetText(s.text)
	needsDigits := textutil.HasAnyPrefix(rest, "号", "號", "栋", "层") || len(digits) > 2 && textutil.HasAnyPrefix(rest, "病房", "房间", "包厢", "包间", "宿舍", "教室") ||
		textutil.HasAnyPrefix(rest, "楼", "室") && len(digits) > 1 && !textutil.IsOneOf("道梯顶上下内外前后房层", textutil.GetFirstRune(rest[len("楼"):]))
	if !needsDigits || n.episode.Len() == 0 || n.suffix.Len() > 0 || digits[0] > '9' {
		return
	}
	if strings.ContainsAny(s.text[n.episode.End:n.scene.Start], ".．") {
		n.scene, n.episode = n.episode, numeral{}
	} else {
		n.ambiguousDigits = n.scene.Span
		n.scene.End, n.scene.value = n.scene.Start+1, int(digits[0]-'0')
	}
	s.offset, n.value.End, n.suffix = int(n.scene.End), n.scene.End, document.Span{}
}

// isSceneNumber reports whether an unlabeled number in text, followed by the character next, is a scene number and not
// part of a location such as 3号仓库 or 221B BAKER STREET.
func (n numberSpans) isSceneNumber(text string, next rune) bool {
	switch {
	case next == '、':
		return true
	case !textutil.IsDigit([]rune(n.scene.GetText(text))[0]):
		return false
	case next == 0 || textutil.IsOneOf(".．•】]", next):
		return true
	}
	spans := parseParts(text, n.rest)
	if (textutil.IsOneOf(dashes, next) || n.suffix.Len() == 1 && textutil.IsHan(next)) && spans.isChinese && spans.parts[Time].Len() > 0 && strings.Contains(text, "/") {
		return true // 12—面馆 / 夜, 12A面馆 / 夜
	}
	if textutil.IsSpace(next) {
		return spans.isChinese || spans.hasSettingPrefix
	} else if textutil.IsOneOf(closers, next) {
		return spans.parts[Setting].Len() > 0
	}
	// The number of 1李家 日 内 is attached to the location, but 3号仓库 and 24小时便利店 start with a quantity.
	isShort := n.value.Len() <= 2 && n.suffix.Len() == 0 && textutil.IsHan(next) && !textutil.IsOneOf("号號栋层楼室班路线区巷年月岁元人小个米星级", next)
	return spans.parts[Setting].Len() > 0 && (min(spans.parts[Setting].Start, spans.parts[Time].Start) == n.value.End || isShort && spans.parts[Time].Len() > 0)
}

// scanSceneLabel consumes a word that introduces a scene number.
func (s *scanner) scanSceneLabel() bool {
	lookahead := *s
	if lookahead.scanWord("场景", "场次", "场号", "場景", "場次", "场", "場", "シーン", "씬", "s#", "scene ", "scene:", "scène ", "szene ", "escena ", "esc. ", "scena ", "cena ", "сцена ") {
		lookahead.skipSpaces()
		lookahead.scanOneOf("：:#")
		lookahead.skipSpaces()
		if !textutil.IsDigit(lookahead.peekRune()) && !lookahead.isAtNumeralWord(s.text[s.offset:lookahead.offset]) {
			return false
		}
	} else if !lookahead.scanWord("scene", "sc.", "sc", "s") && !lookahead.scanNumberSign() || !textutil.IsDigit(lookahead.peekRune()) {
		return false
	}
	*s = lookahead
	return true
}

// scanNumberSign consumes the # of "#12 内景 码头". Without a setting, it is more likely a rank or a tag.
func (s *scanner) scanNumberSign() bool {
	rest := s.getRest()
	return strings.HasPrefix(rest, "#") && (strings.Contains(rest, "内景") || strings.Contains(rest, "外景") || strings.Contains(rest, " / ")) && s.scanWord("#")
}

// isAtNumeralWord reports whether the text after label is a number in words, and not a phrase that only starts with
// one, as in 场景：三楼 or "Scene: Two men".
func (s scanner) isAtNumeralWord(label string) bool {
	_, ok := s.scanNumeral()
	return ok && !textutil.IsHan(s.peekRune()) && (s.isAtEnd() || !strings.ContainsAny(label, "：:"))
}

// scanValue consumes a scene number with its episode prefix and its suffix from s.
func (n *numberSpans) scanValue(s *scanner) (ok bool) {
	if n.scene, ok = s.scanNumeral(); !ok {
		return false
	}
	n.value.Start = n.scene.Start
	if lookahead := *s; lookahead.scanNumberSeparator() {
		if scene, ok := lookahead.scanDigits(); ok {
			*s, n.episode, n.scene = lookahead, n.scene, scene
		}
	} else if lookahead = *s; lookahead.scanWord("集第", "集 第") {
		if scene, ok := lookahead.scanNumeral(); ok && textutil.IsOneOf("场場", lookahead.peekRune()) {
			*s, n.episode, n.scene = lookahead, n.scene, scene
		}
	}
	if lookahead := *s; lookahead.scanOneOf(dashes+".") && lookahead.scanWhile(textutil.IsDigit).Len() > 0 {
		*s = lookahead
	}
	if lookahead := *s; lookahead.scanWhile(textutil.IsLatin).Len() == 1 {
		*s = lookahead
	} else if lookahead = *s; n.episode.Len() > 0 && lookahead.scanWord("-") && lookahead.scanWhile(textutil.IsLatin).Len() == 1 &&
		(lookahead.isAtEnd() || textutil.IsSpace(lookahead.peekRune())) {
		*s = lookahead // 12-1-A
	}
	n.suffix = document.NewSpan(int(n.scene.End), s.offset)
	n.value.End = n.suffix.End
	return true
}

// scanNumberSeparator consumes the separator between an episode number and a scene number.
func (s *scanner) scanNumberSeparator() bool {
	if s.scanOneOf(".．_") {
		return true
	}
	s.skipSpaces()
	if s.scanWhile(func(r rune) bool { return textutil.IsOneOf(dashes, r) }).Len() == 0 {
		return false
	}
	s.skipSpaces()
	s.scanWord("sc", "s")
	return true
}
