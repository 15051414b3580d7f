package heading

import (
	"iter"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// EpisodeHeading is a parsed episode heading.
type EpisodeHeading struct {
	Number int
	// TitleSpan is an empty span at the end if the heading has no title.
	NumberSpan, TitleSpan document.Span
	// labelEnd is the end of the episode word and number, including their closing bracket.
	labelEnd int32
}

// ParseEpisode parses an episode heading that has no "#" or "**" markup: "Episode 3", "EP03: Title", "第二十三集：夜航", "【第 １
// 集】". It returns false for any other text, including an end marker.
func ParseEpisode(text string) (EpisodeHeading, bool) {
	s := scanner{text: trimClosingRule(strings.TrimRightFunc(text, textutil.IsSpace))}
	s.skipSpaces()
	s.skipOrnament()
	if seriesTitleEnd := strings.Index(s.getRest(), "》"); seriesTitleEnd > 0 && textutil.HasAnyPrefix(s.getRest(), "《", "短剧《", "剧本《") {
		s.offset += seriesTitleEnd + len("》")
		s.scanWhile(isTitleSeparator)
	}
	isBracketed := s.scanOneOf("【[")
	s.skipSpaces()
	number, ok := s.scanEpisodeNumber()
	if !ok || !s.isAtEnd() && (IsEndMarker(text) || hasSceneNumber(text) || textutil.IsOneOf("的中里和与到至", s.peekRune())) {
		return EpisodeHeading{}, false
	}
	episode := EpisodeHeading{Number: number.value, NumberSpan: number.Span, labelEnd: int32(s.offset)}
	end := len(s.text)
	s.skipSpaces()
	if isBracketed && s.scanOneOf("】]") {
		episode.labelEnd = int32(s.offset)
	} else if last := textutil.GetLastRune(s.text); isBracketed && textutil.IsOneOf("】]", last) {
		end -= len(string(last))
	}
	if s.scanOneOf(":：.．、·|｜,，_") || s.scanWhile(func(r rune) bool { return textutil.IsOneOf(dashes, r) }).Len() > 0 {
		s.skipSpaces()
	}
	s.skipSpaces()
	episode.TitleSpan = document.NewSpan(min(s.offset, end), end)
	return episode, true
}

// hasSceneNumber reports whether text starts with an episode number and a scene number, as in 第7集第2场.
func hasSceneNumber(text string) bool {
	number, ok := parseLeadingNumber(text)
	return ok && number.isLabeled && number.episode.Len() > 0
}

func isTitleSeparator(r rune) bool {
	return textutil.IsSpace(r) || textutil.IsOneOf(":：·"+dashes, r)
}

// scanEpisodeNumber consumes 第7集, Episode 7, EP07 or S01E07.
func (s *scanner) scanEpisodeNumber() (number numeral, ok bool) {
	if s.scanWord("第") {
		s.scanWhile(func(r rune) bool { return textutil.IsSpace(r) || r == '【' })
		number, ok = s.scanNumeral()
		s.scanWhile(func(r rune) bool { return textutil.IsSpace(r) || r == '】' })
		return number, ok && s.scanOneOf("集话話")
	}
	if lookahead := *s; lookahead.scanWord("s") && lookahead.scanWhile(textutil.IsDigit).Len() > 0 {
		*s = lookahead
	}
	switch {
	case s.scanWord("제"):
		number, ok = s.scanDigits()
		return number, ok && s.scanOneOf("화회")
	case s.scanWord("episode ", "episodio ", "episódio ", "épisode "):
		s.skipSpaces()
		s.scanOneOf("#")
		number, ok = s.scanNumeral()
	case s.scanWord("episode", "ep"):
		s.scanOneOf(".-_")
		s.skipSpaces()
		number, ok = s.scanDigits()
	case s.scanWord("e"):
		number, ok = s.scanDigits()
		ok = ok && number.Len() > 1
	}
	// EP001-SC003 is a scene, and Episode 1-3 a range.
	lookahead := *s
	if lookahead.scanOneOf(".-") {
		lookahead.scanWord("sc", "s")
		if textutil.IsDigit(lookahead.peekRune()) {
			return number, false
		}
	}
	return number, ok && !textutil.IsLatin(s.peekRune()) && s.peekRune() != '\''
}

// RewriteEpisode returns the episode heading text with number and title, in the same style. If text is not an episode
// heading, it uses the default style for the language of text. When a title is added or removed, the separator is the
// most common one in otherHeadings, which may be nil.
func RewriteEpisode(text string, number int, title string, otherHeadings iter.Seq[string]) string {
	episode, ok := ParseEpisode(text)
	if !ok && textutil.HasHan(text) {
		return RewriteEpisode("第1集", number, title, otherHeadings)
	} else if !ok {
		return RewriteEpisode("Episode 1", number, title, otherHeadings)
	}
	if title != episode.TitleSpan.GetText(text) {
		text = episode.replaceTitle(text, title, otherHeadings)
	}
	if number == episode.Number {
		return text
	}
	return document.ReplaceSpan(text, episode.NumberSpan, FormatNumeral(episode.NumberSpan.GetText(text), number))
}

// titleStyle describes how a title is joined to its episode number.
type titleStyle struct {
	separator string
	// isEnclosed is true if the title is inside the number's brackets, as in 【第7集：夜航】.
	isEnclosed bool
}

func (h EpisodeHeading) getTitleStyle(text string) titleStyle {
	return titleStyle{text[h.labelEnd:max(h.labelEnd, h.TitleSpan.Start)], int(h.TitleSpan.End) < len(strings.TrimRightFunc(text, textutil.IsSpace))}
}

// replaceTitle returns text, which h was parsed from, with its title replaced by title.
func (h EpisodeHeading) replaceTitle(text, title string, otherHeadings iter.Seq[string]) string {
	currentStyle, replaced := h.getTitleStyle(text), document.Span{Start: h.labelEnd, End: h.TitleSpan.End}
	if title == "" {
		commonStyle, _ := findCommonTitleStyle(otherHeadings, false)
		return document.ReplaceSpan(text, replaced, textutil.TrimInvisible(commonStyle.separator))
	}
	// 第7集《夜航》 has no separator only because its title is bracketed.
	if currentStyle.separator != "" || h.TitleSpan.Len() > 0 && textutil.IsOneOf("（(《", []rune(title)[0]) {
		return document.ReplaceSpan(text, h.TitleSpan, title)
	}
	if commonStyle, found := findCommonTitleStyle(otherHeadings, true); found {
		if last := textutil.GetLastRune(text[:h.labelEnd]); commonStyle.isEnclosed && textutil.IsOneOf("】]", last) && h.TitleSpan.Len() == 0 {
			replaced.Start -= int32(len(string(last)))
			replaced.End = replaced.Start
		}
		result := document.ReplaceSpan(text, replaced, commonStyle.separator+title)
		if reparsed, ok := ParseEpisode(result); ok && reparsed.TitleSpan.GetText(result) == title {
			return result
		}
	}
	if textutil.HasHan(text) {
		return document.ReplaceSpan(text, h.TitleSpan, "："+title)
	}
	return document.ReplaceSpan(text, h.TitleSpan, ": "+title)
}

// findCommonTitleStyle returns the most common style among the first headings that have a title or, if hasTitle is
// false, that have none.
func findCommonTitleStyle(headings iter.Seq[string], hasTitle bool) (commonStyle titleStyle, found bool) {
	if headings == nil {
		return commonStyle, false
	}
	counts, headingCount := map[titleStyle]int{}, 0
	const sampleSize = 200
	for text := range headings {
		headingCount++
		if headingCount > sampleSize {
			break
		}
		episode, ok := ParseEpisode(text)
		style := episode.getTitleStyle(text)
		if !ok || hasTitle != (episode.TitleSpan.Len() > 0) || hasTitle && style.separator == "" && !textutil.IsHan([]rune(episode.TitleSpan.GetText(text))[0]) {
			continue
		}
		counts[style]++
		if counts[style] > counts[commonStyle] {
			commonStyle = style
		}
	}
	return commonStyle, len(counts) > 0
}
