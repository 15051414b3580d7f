package drama

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// This file recognizes the paragraphs that belong to a scene heading besides its first line: labeled rows, an
// unlabeled cast list, and a setting below a number. Labeled rows can also be a heading by themselves.
//
//	7-2             7-2             时：夜
//	阿禾、老杜       夜 外 码头       景：码头

// isLabeledRow reports whether the paragraph text is a list or detail, and so belongs to a heading above it.
func (d dialect) isLabeledRow(text string) bool {
	m := d.parseMarkup(text)
	item, ok := parseLabeledItem(text, m.body)
	if !ok || m.isMarkdownHeading || m.escape.Len() > 0 || m.markType != 0 && (m.markType != document.Action || item.kind != castLabel) {
		return false
	}
	// [Scene: …] below a heading is the next heading.
	return !textutil.HasAnyPrefix(m.body.GetText(text), "[Scene", "[SCENE")
}

// isEmptyCastRow reports whether the paragraph text is a cast label without names.
func (d dialect) isEmptyCastRow(text string) bool {
	if textutil.IsHan(textutil.GetLastRune(text)) {
		return false
	}
	item, _ := parseLabeledItem(text, d.parseMarkup(text).body)
	return item.kind == castLabel && item.value.Len() == 0
}

// isUnlabeledCast reports whether the paragraph text, below a heading, is a cast list. A short list without 、 could be
// action, so one of its names must start a cue in the paragraphs from the offset next.
func (s *scanner) isUnlabeledCast(text string, next int) bool {
	const maxLookahead = 16
	members := s.parseNameList(text)
	if len(members) == 0 || s.isHeading(text) {
		return false
	}
	// Nothing follows a heading that is parsed alone, to verify its serialization.
	if isUnambiguousList(text, len(members)) || next == len(s.text) {
		return true
	}
	for range maxLookahead {
		var line string
		if _, line, next = s.scanParagraph(next, len(s.text)); s.isHeading(line) {
			break
		}
		for _, member := range members {
			if strings.HasPrefix(s.stripMarkup(line), member.Name) && hasCommonColon(line) {
				return true
			}
		}
	}
	return false
}

// isListOfUnknownNames reports whether text has the form of a cast list, but lacks the evidence of
// [scanner.isUnlabeledCast], because nobody in it speaks.
func (d dialect) isListOfUnknownNames(text string) bool {
	members := d.parseNameList(text)
	isSpeaker := func(member document.Member) bool { return d.getNameUse(member.Name).IsUsed() }
	return members != nil && !isUnambiguousList(text, len(members)) && !slices.ContainsFunc(members, isSpeaker)
}

// isUnambiguousList reports whether list, which has memberCount names and no label, could not be action.
func isUnambiguousList(list string, memberCount int) bool {
	return memberCount >= 4 || memberCount >= 2 && strings.Contains(list, nameSeparator)
}

// parseNameList returns the members of the paragraph text if it is only two or more Chinese names, and otherwise nil.
func (d dialect) parseNameList(text string) []document.Member {
	const maxListLength, maxNameLength = 240, 24
	if len(text) > maxListLength || textutil.GetLastRune(text) == '。' {
		return nil
	}
	m := d.parseMarkup(text)
	body := m.body.GetText(text)
	content, isEnclosed := stripBrackets(body)
	list := content.GetText(body)
	if m.markType != 0 || m.isMarkdownHeading || !isEnclosed && !strings.ContainsAny(list, "、 ") ||
		!textutil.HasHan(list) || strings.ContainsAny(list, "：:。！？!?…") || !isEnclosed && !strings.Contains(list, "、") && strings.Contains(list, "，") {
		return nil
	}
	members := heading.ParseMembers(list)
	for _, member := range members {
		label := classifyLabel(member.Name)
		if len(members) < 2 || len(member.Name) > maxNameLength || classifySpeaker(member.Name) != nameShape || label == transitionLabel || isEnclosed && (label == captionLabel || label == actionLabel) {
			return nil
		}
	}
	return members
}

// startsRowOnlyHeading reports whether the paragraph text, and the labeled rows from the offset next, give a location
// and its time or another item. They then form a heading whose text is empty.
func (s *scanner) startsRowOnlyHeading(text string, next int) bool {
	const maxRowCount = 4
	itemCount, hasLocation := 0, false
	for range maxRowCount {
		if !s.isLabeledRow(text) {
			break
		}
		for _, item := range s.appendItems(nil, text, false) {
			itemCount++
			if item.value.Len() > 0 && heading.ClassifyDetailLabel(item.label.GetText(text)) == heading.Location {
				if hasLocation = true; heading.HasLocationAndTime(item.value.GetText(text)) {
					return true
				}
			}
		}
		_, text, next = s.scanParagraph(next, len(s.text))
	}
	return hasLocation && itemCount > 1
}

// isRowOnlyHeading reports whether the heading that starts with firstRow consists of labeled rows alone.
func (d dialect) isRowOnlyHeading(firstRow string) bool {
	return d.isLabeledRow(firstRow) && !d.isHeading(firstRow)
}

// completesHeading reports whether the paragraph text gives the setting that firstRow, a numbered heading, lacks.
func (d dialect) completesHeading(firstRow, text string) bool {
	if !d.isUnnumberedSetting(text) {
		return false
	}
	body := d.stripMarkup(firstRow)
	span, isEscaped := findSceneText(body)
	scene := document.Fields{Text: span.GetText(body)}
	return !isEscaped && heading.GetPart(scene, heading.Number) != "" &&
		heading.GetPart(scene, heading.Setting) == "" && heading.GetPart(scene, heading.Time) == ""
}

// isBracketedMarker reports whether the paragraph text is a marker such as 【闪回】, which may separate a scene's number
// from its setting.
func (d dialect) isBracketedMarker(text string) bool {
	body := d.stripMarkup(text)
	if tag, remark, ok := strings.Cut(body, "】"); ok && isSingleWord(remark) {
		body = tag + "】" // 【闪回】另行拍摄
	}
	content, isEnclosed := stripBrackets(body)
	return isEnclosed && isMarker(content.GetText(body))
}

// isUnnumberedSetting reports whether the paragraph text has the form of 夜 外 码头 or 夜 外, before any cast list.
func (d dialect) isUnnumberedSetting(text string) bool {
	if !mayBeHeading(text) || isSentence(text) {
		return false
	}
	m := d.parseMarkup(text)
	scene := document.Fields{Text: trimLabeledItems(m.body.GetText(text))}
	if m.markType != 0 || m.isListItem || strings.ContainsFunc(scene.Text, isColon) ||
		heading.GetPart(scene, heading.Number) != "" || heading.GetPart(scene, heading.Setting) == "" {
		return false
	}
	return heading.IsSceneHeading(scene.Text) || heading.GetPart(scene, heading.Location) == "" && heading.GetPart(scene, heading.Time) != ""
}

// isSentence reports whether text is too long for a setting, and ends as a Chinese sentence does.
func isSentence(text string) bool {
	const maxSettingLength = 30
	return len(text) > maxSettingLength && textutil.HasAnySuffix(text, "。", "！", "？")
}

// mayParseAsHeading reports whether the paragraph text is a heading or, if followsHeading is true, could be a row of
// the heading above it.
func (d dialect) mayParseAsHeading(text string, followsHeading bool) bool {
	return d.isHeading(text) || followsHeading && (d.isLabeledRow(text) || d.parseNameList(text) != nil || d.isUnnumberedSetting(text))
}
