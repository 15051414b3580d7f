package heading

import (
	"slices"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// A heading without Chinese characters is a sequence of segments between punctuation. A segment is the time only if it
// is a known time expression, so that setting the time of "HOUSE - HALL" does not replace the hall.

// segmentSeparators end a segment. So does an opening bracket.
const segmentSeparators = ",.;/|" + dashes

// segment is a run of words, or a group in brackets.
type segment struct {
	// outer includes the brackets of a group, and words excludes them.
	outer, words document.Span
	isSetting    bool
}

func (g segment) isGroup() bool { return g.outer != g.words }

// scanSegments consumes the rest of s, and appends its segments. If allowsSetting is true, an upper-case setting word
// at the start of a segment is a segment of its own, as in "BAR - INT. JOUR".
func (s *scanner) scanSegments(segments []segment, allowsSetting bool) []segment {
	isPadding := func(r rune) bool { return textutil.IsSpace(r) || textutil.IsOneOf(segmentSeparators+":", r) }
	for s.scanWhile(isPadding); !s.isAtEnd(); s.scanWhile(isPadding) {
		start, lookahead := s.offset, *s
		if allowsSetting && lookahead.scanSettingPrefix() && !strings.ContainsFunc(s.text[start:lookahead.offset], unicode.IsLower) {
			*s, allowsSetting = lookahead, false
			segments = append(segments, segment{document.NewSpan(start, s.offset), document.NewSpan(start, s.offset), true})
			continue
		}
		if s.scanOneOf("([") {
			words := s.scanWhile(func(r rune) bool { return r != ')' && r != ']' })
			s.scanWhile(func(r rune) bool { return r == ')' || r == ']' })
			segments = append(segments, segment{outer: document.NewSpan(start, s.offset), words: trimSpan(s.text, words, "")})
			continue
		}
		for !s.isAtEnd() && !textutil.IsOneOf(segmentSeparators+"([", s.peekRune()) {
			if !s.scanWord("a.m.", "p.m.", "pre-", "mid-", "après-", "apres-") {
				s.scanWhile(func(r rune) bool { return !textutil.IsSpace(r) && !textutil.IsOneOf(segmentSeparators+"([", r) })
			}
			wordsEnd := s.offset
			if s.skipSpaces(); s.offset > wordsEnd && isAnnotationWord(s.getRest()) && isTimeOfDay(s.text[start:wordsEnd]) {
				break // NIGHT 1985
			}
		}
		words := trimSpan(s.text, document.NewSpan(start, s.offset), "")
		markLength := int32(textutil.MeasureEnclosingMarks(words.GetText(s.text)))
		words.Start, words.End = words.Start+markLength, words.End-markLength
		segments = append(segments, segment{outer: words, words: words})
	}
	return segments
}

// parseAlphabetic parses the rest of s, as in "HOUSE - HALL - (PRESENT) DAY / DRIVING".
func (p *partSpans) parseAlphabetic(s scanner) {
	var buffer [8]segment
	segments := s.scanSegments(buffer[:0], !p.hasSettingPrefix)
	if len(segments) == 0 {
		return
	}
	text, start := s.text, segments[0].outer.Start
	descriptionStart := p.findDescription(text[start:])
	isTime := func(g segment) bool {
		words := g.words.GetText(text)
		return isTimeExpression(words) && (descriptionStart < 0 || strings.Count(words, " ") < 3)
	}
	location := segments
	if index := p.findTimeSegment(text, segments, isTime); index >= 0 {
		end := index + 1
		for end < len(segments) && isTime(segments[end]) && strings.TrimSpace(text[segments[end-1].outer.End:segments[end].outer.Start]) == "/" {
			end++
		}
		p.parts[Time] = document.Span{Start: segments[index].words.Start, End: segments[end-1].words.End}
		if location = segments[:index]; index == 0 {
			location = segments[end:]
		}
	}
	if index := slices.IndexFunc(segments, func(g segment) bool { return g.isSetting }); index >= 0 {
		p.parts[Setting] = segments[index].outer
		location = location[:min(index, len(location))]
	}
	p.parts[Location] = findLocationSpan(text, location)
	if descriptionStart >= 0 {
		p.parts[Location].End = max(p.parts[Location].Start, min(p.parts[Location].End, start+int32(descriptionStart)))
	} else if p.parts[Time].Len() == 0 && p.hasSettingPrefix && len(segments) == 1 {
		p.extractFinalTime(text)
	}
}

// findTimeSegment returns the index of the time in segments, or -1. It prefers a segment that is neither a group nor
// the first.
func (p *partSpans) findTimeSegment(text string, segments []segment, isTime func(segment) bool) int {
	for _, isGroup := range [...]bool{false, true} {
		if index := slices.IndexFunc(segments[1:], func(g segment) bool { return g.isGroup() == isGroup && isTime(g) }); index >= 0 {
			return index + 1
		}
	}
	if p.hasSettingPrefix && isTimeOfDay(segments[0].words.GetText(text)) {
		return 0
	}
	return -1
}

// extractFinalTime moves the last word of the location to the time if it is a time of day, as in "INT HOUSE DAY".
func (p *partSpans) extractFinalTime(text string) {
	location := p.parts[Location]
	if space := strings.LastIndexByte(location.GetText(text), ' '); space > 0 {
		boundary := location.Start + int32(space)
		if time := (document.Span{Start: boundary + 1, End: location.End}); equalsAnyWord(time.GetText(text), "day", "night") {
			p.parts[Location], p.parts[Time] = trimSpan(text, document.Span{Start: location.Start, End: boundary}, ""), time
		}
	}
}

// findLocationSpan returns the span of segments without the annotations at either end and the groups at its end, and up to the first note.
func findLocationSpan(text string, segments []segment) document.Span {
	isNote := func(g segment) bool { return strings.HasPrefix(g.outer.GetText(text), "[[") }
	startsCompound := func(g segment) bool {
		return strings.HasPrefix(text[g.outer.End:], "-") && strings.Contains(text, " - ")
	} // RAIN-SOAKED
	for len(segments) > 1 && (isNote(segments[0]) || isAnnotationWord(segments[0].words.GetText(text)) && !startsCompound(segments[0])) {
		segments = segments[1:]
	}
	if index := slices.IndexFunc(segments, isNote); index >= 0 {
		segments = segments[:index]
	}
	for last := len(segments) - 1; last > 0 && (segments[last].isGroup() || isAnnotationWord(segments[last].words.GetText(text))); last-- {
		segments = segments[:last]
	}
	if len(segments) == 0 {
		return document.Span{}
	}
	span := document.Span{Start: segments[0].outer.Start, End: segments[len(segments)-1].outer.End}
	if strings.HasPrefix(text[span.End:], ".") && endsWithAbbreviation(span.GetText(text)) {
		span.End++
	}
	return span
}

// endsWithAbbreviation reports whether a period after text is part of its last word, and so ends no sentence.
func endsWithAbbreviation(text string) bool {
	word := text[strings.LastIndexAny(text, " .")+1:]
	return len(word) == 1 && textutil.IsLatin(rune(word[0])) || containsWord(" mr mrs ms dr jr sr st mt ave blvd rd hwy apt dept bldg co inc ", word)
}

// findDescription returns the offset at which the location ends if text continues as a sentence, as in "The pier, Mara
// waits.", or else -1.
func (p *partSpans) findDescription(text string) int {
	if p.hasSettingPrefix || len(text) > 4*maxHeadingLength || text == strings.ToUpper(text) {
		return -1
	}
	for i := range len(text) {
		if text[i] != ',' && text[i] != ';' && text[i] != '.' {
			continue
		}
		if text[i] == '.' && (endsWithAbbreviation(text[:i]) || i+1 < len(text) && text[i+1] != ' ') {
			continue
		}
		// "Paris, France" is one location.
		startsLowercase := func(word string) bool { return unicode.IsLower([]rune(word)[0]) }
		if strings.HasSuffix(text, ".") || slices.ContainsFunc(strings.Fields(text[i+1:]), startsLowercase) {
			return i
		}
		break
	}
	return -1
}

// insertAlphabeticPart returns text with value inserted as part.
func (p partSpans) insertAlphabeticPart(text string, part Part, value string) string {
	switch {
	case part == Setting:
		return document.InsertText(text, p.body.Start, value+" ")
	case part == Location && p.parts[Time].Len() > 0:
		return document.InsertText(text, p.parts[Time].Start, value+" - ")
	case part == Location && p.hasSettingPrefix:
		return document.InsertText(text, p.parts[Setting].End, " "+value)
	case part == Location:
		return document.InsertText(text, p.body.Start, value+" - ")
	case p.findDescription(p.body.GetText(text)) >= 0:
		return document.InsertText(text, p.parts[Location].End, ", "+value)
	case strings.Contains(text, " -- "):
		return document.InsertText(text, p.body.End, " -- "+value)
	}
	return document.InsertText(text, p.body.End, " - "+value)
}
