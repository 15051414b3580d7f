package heading

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// A Chinese heading has its parts in any order, with any separator or none. The parser
// splits it into words and classifies each by its characters. The location is the run
// of words that are neither a time nor a setting.

const separators = "/／|｜,，、·•・.。:：;；○◯〇" + dashes

// isSeparator reports whether r separates two words of a Chinese heading.
func isSeparator(r rune) bool {
	if r >= 0x3400 && r <= 0x9FFF {
		return false
	}
	return textutil.IsSpace(r) || textutil.IsOneOf(separators+openers+closers, r)
}

// scanTimeAndSetting consumes an optional time and an optional setting, in either order.
func (s *scanner) scanTimeAndSetting() (time, setting document.Span) {
	time, setting = s.scanChineseTime(), s.scanChineseSetting()
	if lookahead := *s; time.Len() == 0 {
		if trailingTime := lookahead.scanChineseTime(); lookahead.isAtEnd() {
			*s, time = lookahead, trailingTime
		}
	}
	return time, setting
}

// parseChinese parses the rest of s as a Chinese heading.
func (p *partSpans) parseChinese(s scanner) {
	var location, extra, annotation document.Span
	isLocationComplete := false
	for s.scanWhile(isSeparator); !s.isAtEnd(); s.scanWhile(isSeparator) {
		word := s.scanWhile(func(r rune) bool { return !isSeparator(r) })
		inner := scanner{s.text[:word.End], int(word.Start)}
		switch time, setting := inner.scanTimeAndSetting(); {
		case inner.isAtEnd() && p.recordPart(s.text, Time, time) && p.recordPart(s.text, Setting, setting):
			isLocationComplete = location.Len() > 0
		case isAnnotationWord(word.GetText(s.text)):
			annotation, isLocationComplete = word, location.Len() > 0
		case location.Len() == 0:
			location = word
		case !isLocationComplete:
			location.End = word.End
		case extra.Len() == 0:
			extra = word
		default:
			extra.End = word.End
		}
	}
	if location.Len() == 0 && !textutil.IsOneOf(openers, textutil.GetLastRune(s.text[:annotation.Start])) {
		location = annotation // 夜 内 梦境
	}
	if p.parts[Setting].Len() == 0 && location.Len() > 0 {
		location = p.extractAttachedParts(s.text, location)
	} else if p.parts[Time].Len() == 0 {
		location = p.extractUncommonTime(s.text, location, extra)
	}
	p.parts[Location] = trimRemarks(s.text, balanceBrackets(s.text, location))
}

// extractUncommonTime looks for a time in location and extra, for a heading that has a setting but no common time word,
// and returns the remaining location. extra is the text on the other side of the setting, as in 面馆 内 三天后.
func (p *partSpans) extractUncommonTime(text string, location, extra document.Span) document.Span {
	first, last := location, extra
	if extra.Len() == 0 {
		// Only a space separates a time from a location: 面馆·前 is one location.
		words := location.GetText(text)
		firstSpace, splitOffset := strings.IndexFunc(words, textutil.IsSpace), strings.LastIndexFunc(words, textutil.IsSpace)
		if firstSpace < 0 {
			if name := strings.TrimRight(words, "日夜"); len(words)-len(name) == len("夜") && mayBeLocationWord(name) { // 陈家夜 内
				p.parts[Time] = document.Span{Start: location.End - int32(len("夜")), End: location.End}
				location.End = p.parts[Time].Start
			}
			return location
		} else if mayBeTimeWord(words[:firstSpace]) {
			splitOffset = firstSpace
		}
		first = trimSpan(text, document.NewSpan(int(location.Start), int(location.Start)+splitOffset), separators)
		last = trimSpan(text, document.NewSpan(int(location.Start)+splitOffset, int(location.End)), separators)
	}
	isTime := func(word, other document.Span) bool {
		wordText := word.GetText(text)
		return word.Len() <= 3*8 && !strings.ContainsFunc(wordText, isSeparator) && !textutil.IsOneOf(openers, textutil.GetLastRune(text[:word.Start])) &&
			(mayBeTimeWord(wordText) || extra.Len() > 0 && mayBeLocationWord(other.GetText(text)) && !mayBeLocationWord(wordText))
	}
	switch {
	case isTime(last, first):
		p.parts[Time] = last
		return first
	case isTime(first, last):
		p.parts[Time] = first
		return last
	}
	return location
}

// recordPart records word as the span of part. It returns false if part already has a span that word does not continue,
// as the second half of 内/外 does.
func (p *partSpans) recordPart(text string, part Part, word document.Span) bool {
	switch old := &p.parts[part]; {
	case word.Len() == 0:
	case old.Len() == 0:
		*old = word
	case old.End <= word.Start && equalsAnyWord(textutil.TrimInvisible(text[old.End:word.Start]), "/", "／", "、", "-"):
		old.End = word.End
	default:
		return false
	}
	return true
}

// extractAttachedParts records a time and a setting that are attached to location without a separator, as in 夜外码头, 外景码头,
// 夜/外码头 and 码头夜外, and returns the remaining location. A single 内 or 外 is part of the location, as in 门外.
func (p *partSpans) extractAttachedParts(text string, location document.Span) document.Span {
	s := scanner{text[:location.End], int(location.Start)}
	followsTime := p.parts[Time].Len() > 0 && p.parts[Time].End <= location.Start && equalsAnyWord(text[p.parts[Time].End:location.Start], "|", "｜", "/") &&
		!textutil.HasAnyPrefix(s.getRest(), "外婆", "外公", "内室", "内院")
	if time, setting := s.scanTimeAndSetting(); setting.Len() > 0 && (followsTime || time.Len() > 0 || textutil.GetLastRune(setting.GetText(text)) == '景') && p.recordPart(text, Time, time) {
		p.parts[Setting] = setting
		return trimSpan(text, document.NewSpan(s.offset, int(location.End)), "/")
	}
	if p.parts[Time].Len() > 0 || !isSettingRune(textutil.GetLastRune(location.GetText(text))) {
		return location
	}
	for _, length := range []int32{9, 6} {
		s.offset = int(max(location.End-length, location.Start))
		if length == 9 && !equalsAnyWord(strings.TrimRightFunc(s.getRest(), isSettingRune), "黄昏", "清晨", "傍晚", "深夜", "凌晨", "白天", "夜晚", "早晨") {
			continue
		}
		if time, setting := s.scanTimeAndSetting(); s.isAtEnd() && time.Len() > 0 {
			p.parts[Time], p.parts[Setting] = time, setting
			return document.Span{Start: location.Start, End: time.Start}
		}
	}
	return location
}

// balanceBrackets extends span over an adjacent bracket whose partner is inside it.
func balanceBrackets(text string, span document.Span) document.Span {
	inside := span.GetText(text)
	s := scanner{text, int(span.End)}
	if strings.LastIndexAny(inside, openers) > strings.LastIndexAny(inside, closers) && s.scanOneOf(closers) {
		span.End = int32(s.offset)
	}
	before := textutil.GetLastRune(text[:span.Start])
	if closer := strings.IndexAny(inside, closers); closer >= 0 && !strings.ContainsAny(inside[:closer], openers) && textutil.IsOneOf(openers, before) {
		span.Start -= int32(len(string(before)))
	}
	return span
}

// insertChinesePart returns text with value inserted as part, in the most common order: time, setting, location.
func (p partSpans) insertChinesePart(text string, part Part, value string) string {
	time, setting, location := p.parts[Time], p.parts[Setting], p.parts[Location]
	switch {
	case part == Time && setting.Len() > 0 && !textutil.IsOneOf(openers, textutil.GetLastRune(text[:setting.Start])) && textutil.GetLastRune(setting.GetText(text)) != '景':
		return document.InsertText(text, setting.Start, value+" ")
	case part == Setting && time.Len() > 0 && time.End < location.Start:
		return document.InsertText(text, location.Start, value+" ")
	}
	return document.InsertText(text, p.body.End, " "+value)
}
