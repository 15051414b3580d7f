package drama

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// scanHeadings returns the block of every episode and scene heading. Every command runs it over the whole file.
func (s *scanner) scanHeadings() []document.Block {
	var headings []document.Block
	for offset := 0; offset < len(s.text); {
		line, next := s.scanLine(offset, len(s.text))
		if raw := line.GetText(s.text); mayBeHeading(raw) {
			text, _ := s.stripHiddenRuns(raw)
			headingType := s.classifyHeading(text)
			if headingType == 0 && s.startsRowOnlyHeading(text, next) {
				headingType = document.Scene
			} else if s.hasBareNumbers && s.isListItem(text, headings) {
				headingType = 0
			}
			if headingType != 0 {
				line.End, next = s.findHeadingEnd(headingType, text, line.End, next)
				headings = append(headings, document.Block{Span: line, Type: headingType})
			}
		}
		offset = next
	}
	return headings
}

func (d dialect) isHeading(text string) bool {
	return mayBeHeading(text) && d.classifyHeading(text) != 0
}

// mayBeHeading reports whether the first and last characters of line are possible for a heading.
func mayBeHeading(line string) bool {
	offset := textutil.SkipSpace(line, 0)
	first, size := textutil.DecodeRuneAt(line, offset)
	switch first {
	case '•', '●', '■', '◆':
		return mayBeHeading(line[offset+size:])
	case '=', '—', '-':
		return strings.Contains(line, "第") || strings.Contains(line, "场")
	case '[', '【':
		return !isSentence(line) || mayBeHeading(line[offset+size:])
	case '#', '*', '<', '《', '第', '场', '場', '内', '外', '內', '时', '時', '景', '地', '人', '出', '○', '◯', '〇', 'シ', '씬', '제', 'É', 'И', 'Н':
		return true
	case 'A':
		return textutil.HasAnyPrefix(line[offset:], "ACT ", "Act ", "AUSSEN")
	case 'E', 'e', 'I', 'i', 'S', 's':
		return len(line) > offset+1 && (strings.IndexByte("pPxXnNcCsS/#", line[offset+1]) >= 0 || textutil.IsDigit(rune(line[offset+1])))
	}
	switch {
	case textutil.IsDigit(first):
		return true
	case textutil.IsCJK(first):
		// A heading without a number, such as 码头 夜 外.
		return len(line) <= 90 && !strings.HasSuffix(line, "。") && !textutil.HasAnySuffix(line, "！", "？") && (strings.Contains(line, "内") || strings.Contains(line, "外") || hasTimeWord(line))
	case getMarkType(first) == document.Action:
		second, _ := textutil.DecodeRuneAt(line, textutil.SkipSpace(line, offset+size))
		return textutil.IsDigit(second) || second == '场' || second == '第' || second == '*'
	}
	return textutil.HasAnySuffix(line, " 内", " 外") // KTV 夜 内
}

// hasTimeWord reports whether line is two words, of which one is a time of day: 码头 清晨, 夜 码头.
func hasTimeWord(line string) bool {
	first, last, _ := strings.Cut(textutil.TrimInvisible(line), " ")
	for _, word := range [...]string{first, textutil.TrimInvisible(last)} {
		switch word {
		case "日", "夜", "白天", "早晨", "清晨", "上午", "中午", "下午", "傍晚", "黄昏", "晚上", "夜晚", "深夜", "凌晨":
			return last != "" && !strings.ContainsAny(line, "，,；（(")
		}
	}
	return false
}

// classifyHeading returns Episode, Scene or 0 for text, the visible text of a paragraph.
func (d dialect) classifyHeading(text string) document.Type {
	m := d.parseMarkup(text)
	body := m.body.GetText(text)
	if m.isListItem || m.escape.Len() > 0 || m.markType != 0 && m.markType != document.Action {
		return 0
	}
	if m.markType == 0 && !textutil.IsDigit(textutil.GetFirstRune(body)) {
		if episode, ok := heading.ParseEpisode(body); ok && (m.isMarkdownHeading || isEpisodeTitle(episode.TitleSpan.GetText(body)) && !isEpisodeMention(body, episode.TitleSpan)) {
			return document.Episode
		}
	}
	span, isEscaped := findSceneText(body)
	scene := document.Fields{Text: span.GetText(body)}
	// After a triangle, only a heading with both a number and a setting is accepted.
	if m.markType != 0 && (isEscaped || heading.GetPart(scene, heading.Number) == "" || heading.GetPart(scene, heading.Setting) == "") {
		return 0
	}
	if isEscaped || heading.IsSceneHeading(scene.Text) || d.hasBareNumbers && isNumberedPhrase(scene.Text) || isPartBeforeDetails(body, scene.Text) {
		return document.Scene
	}
	if _, isEnclosed := stripBrackets(body); (m.isMarkdownHeading || isEnclosed && strings.HasPrefix(body, "【") || hasTimeWord(body)) && heading.HasLocationAndTime(scene.Text) ||
		d.hasTitledScenes && isSceneTitle(m, body, text) {
		return document.Scene
	}
	return 0
}

// isPartBeforeDetails reports whether text, the heading in body, lacks only the location that a labeled item gives: it is a
// number, as in 12. 景：面馆 时：日, or has a time and a setting, as in 日，内，场景：面馆.
func isPartBeforeDetails(body, text string) bool {
	if len(text) == len(body) {
		return false
	}
	items := splitItems(nil, body, rowItem{kind: sceneText, value: document.NewSpan(0, len(body))})
	scene := document.Fields{Text: text}
	isNumber := textutil.IsDigit(textutil.GetFirstRune(text)) && strings.Trim(text, "0123456789.．、") == "" && len(items) > 2
	isSetting := heading.GetPart(scene, heading.Setting) != "" && heading.GetPart(scene, heading.Time) != "" && !hasCommonColon(text)
	return (isNumber || isSetting) && slices.ContainsFunc(items, func(item rowItem) bool {
		return item.label.Len() > 0 && heading.ClassifyDetailLabel(item.label.GetText(body)) == heading.Location
	})
}

// isEpisodeTitle reports whether title is too short to be a summary, such as the one in 第1集：阿禾发现账不对。
func isEpisodeTitle(title string) bool {
	if textutil.HasHan(title) {
		return utf8.RuneCountInString(title) <= 30 && !strings.Contains(title, "。")
	}
	return len(title) <= 40 || len(title) <= 100 && !strings.HasSuffix(title, ".")
}

// isEpisodeMention reports whether the episode number that body starts with is part of a sentence: title is attached to it,
// and has a comma or another number.
func isEpisodeMention(body string, title document.Span) bool {
	if !strings.HasSuffix(body[:title.Start], "集") || !textutil.IsHan(textutil.GetFirstRune(title.GetText(body))) {
		return false
	}
	_, afterOrdinal, _ := strings.Cut(title.GetText(body), "第")
	return strings.Contains(title.GetText(body), "，") || strings.Contains(afterOrdinal, "集")
}

// findHeadingEnd returns the end of a heading's last row, and the offset of the line after it. firstRow is the text of
// the heading's first paragraph, which ends at end and is followed by the line at next.
func (s *scanner) findHeadingEnd(headingType document.Type, firstRow string, end int32, next int) (int32, int) {
	allowsUnlabeledCast, hasBracketedSetting := true, false
	for isSecondRow := true; ; isSecondRow = false {
		line, text, after := s.scanParagraph(next, len(s.text))
		switch {
		case text == "":
			return end, next
		case headingType == document.Episode:
			if !mayBeHeading(text) || s.classifyHeading(text) != headingType || s.parseEpisodeRow(text).Number != s.parseEpisodeRow(firstRow).Number {
				return end, next
			}
		case s.isLabeledRow(text):
			allowsUnlabeledCast = s.isEmptyCastRow(text)
		case isSecondRow && s.completesHeading(firstRow, text):
			hasBracketedSetting = strings.HasPrefix(text, "【")
		case isSecondRow && s.isBracketedMarker(text):
			var setting string
			if line, setting, after = s.scanParagraph(after, len(s.text)); !s.completesHeading(firstRow, setting) && !s.startsRowOnlyHeading(setting, after) {
				return end, next
			}
		case allowsUnlabeledCast && (s.isUnlabeledCast(text, after) || hasBracketedSetting && strings.HasPrefix(text, "【") && s.parseNameList(text) != nil):
			allowsUnlabeledCast = false
		default:
			return end, next
		}
		end, next = line.End, after
	}
}
