package heading

import (
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// maxHeadingLength is in bytes. It admits a list of locations and excludes a paragraph.
const maxHeadingLength = 240

// IsSceneHeading reports whether text, a line in a file without heading markup, is a scene heading. The weaker its
// number, the more other evidence it requires: 7-2 or 场2 is almost sufficient, and a line without a number must have a
// setting.
func IsSceneHeading(text string) bool {
	if len(text) > maxHeadingLength {
		return false
	}
	if textutil.HasAnyPrefix(text, "INT. ", "EXT. ") {
		return true
	}
	number, isNumbered := parseLeadingNumber(text)
	if !isNumbered {
		return isUnnumberedHeading(text)
	}
	afterNumber := scanner{text, int(number.whole.End)}
	isAttached := (textutil.IsHan(afterNumber.peekRune()) || textutil.IsLatin(afterNumber.peekRune())) && !strings.HasSuffix(number.whole.GetText(text), "】")
	rest := number.rest.GetText(text)
	// 3-5秒 is a range, 2024-05-01 a date and 555-010-0199 a phone number.
	isQuantity := textutil.IsOneOf("集秒天个岁分年月章点号%", afterNumber.peekRune()) && !number.isLabeled
	if (max(number.episode.value, number.scene.value) > 999 && number.episode.Len() > 0 || number.suffix.Len() > len("-999") || isQuantity) && parseParts(text, number.rest).parts[Setting].Len() == 0 {
		return false
	}
	isProse := strings.ContainsFunc(rest, isSentenceTerminator) || !textutil.HasHan(rest) && strings.HasSuffix(rest, ".") && !number.isLabeled
	hasEpisodeDash := number.episode.Len() > 0 && !strings.ContainsAny(number.value.GetText(text), ".．")
	switch phrase := strings.TrimSuffix(rest, "。"); {
	case rest == "OMITTED":
		return true
	case number.isLabeled && !isAttached && isShortPhrase(phrase) && (hasEpisodeDash || isSettingRune(textutil.GetLastRune(phrase))):
		return true // 1-2场 某写字楼。 第3场 写字楼外。
	case isProse:
	case number.isLabeled && !isAttached && (rest == "" || rest[0] < 'a' || rest[0] > 'z'):
		return true
	case hasEpisodeDash && !textutil.IsLatin(afterNumber.peekRune()):
		return true
	}
	spans := parseParts(text, number.rest)
	if spans.parts[Setting].Len() > 0 {
		return !isProse || spans.hasSettingPrefix || (hasEpisodeDash || number.isLabeled || isShortPhrase(strings.ReplaceAll(rest, "。", ""))) && spans.parts[Time].Len() > 0
	}
	return !isProse && (spans.isChinese || textutil.IsCJK(textutil.GetFirstRune(rest))) && spans.parts[Time].Len() > 0 && spans.parts[Location].Len() > 0 && !strings.ContainsAny(rest, "，：")
}

// ResemblesSceneHeading reports whether text, which a format did not parse as a scene heading, may be meant as one. It
// accepts more than [IsSceneHeading]: "12 PIER - NIGHT", "ITN. PIER - DAY", "1-2 码头 夜 外。".
func ResemblesSceneHeading(text string) bool {
	const minLength, maxLength = len("1-1 码"), 120
	isNumbered := textutil.IsDigit(textutil.GetFirstRune(text))
	if len(text) < minLength || len(text) > maxLength || !isNumbered && isSentence(text) || !strings.ContainsFunc(strings.TrimRight(text, ".。"), isWordBreak) {
		return false
	}
	if IsSceneHeading(text) {
		return true
	}
	number := parseNumber(text)
	if textutil.HasHan(text) {
		spans := parseParts(text, number.rest)
		return number.isPresent() && spans.parts[Time].Len() > 0 && spans.parts[Setting].Len() > 0
	}
	if !strings.Contains(text, "- ") || text != strings.ToUpper(text) {
		return false
	}
	// Capitals and a time alone are also a shot or a caption.
	spans, firstWord := parseParts(text, number.rest), strings.Fields(text)[0]
	return isTimeOfDay(spans.parts[Time].GetText(text)) && (isNumbered || len(firstWord) <= len("INTT.") && strings.HasSuffix(firstWord, "."))
}

// isSentence reports whether text ends like a sentence. A final period needs a first word in lower case that is no
// abbreviation, since "INT. PIER - DAY." and "Int. Pier." are headings.
func isSentence(text string) bool {
	if !strings.HasSuffix(text, ".") {
		return isSentenceTerminator(textutil.GetLastRune(text))
	}
	firstWord, _, _ := strings.Cut(text, " ")
	return !strings.Contains(firstWord, ".") && unicode.IsLower(textutil.GetLastRune(firstWord))
}

func isWordBreak(r rune) bool { return r == ' ' || r == '，' || r == '/' || r == '\u3000' || r == '.' }

// isShortPhrase reports whether text is at most a few Chinese words, without punctuation.
func isShortPhrase(text string) bool {
	return len(text) <= 3*12 && textutil.HasHan(text) && !strings.ContainsAny(text, "，：。！？")
}

func isSentenceTerminator(r rune) bool {
	return r == '。' || r == '！' || r == '？' || r == '!' || r == '?'
}

// HasLocationAndTime reports whether text is a short Chinese location and a time of day, with a separator: 码头 · 黄昏. That
// is a scene heading only with markup that sets it apart.
func HasLocationAndTime(text string) bool {
	const maxLength = 60
	if len(text) > maxLength || !textutil.HasHan(text) || strings.ContainsAny(text, "：:。！？“…") {
		return false
	}
	spans := parseParts(text, document.NewSpan(0, len(text)))
	time, location := spans.parts[Time].GetText(text), spans.parts[Location].GetText(text)
	return strings.ContainsFunc(time, isTimeRoot) && len(location) > len("家") && !mayBeTimeWord(location) && !strings.Contains(location, "，")
}

func isUnnumberedHeading(text string) bool {
	hasSettingLabel := textutil.HasAnyPrefix(text, "内景：", "外景：") && !strings.Contains(text, "，")
	if textutil.IsHan(textutil.GetFirstRune(text)) && (strings.Contains(text, "：") && !hasSettingLabel || strings.Contains(text, "。")) {
		return false // Dialogue and action, which are most Chinese lines.
	}
	body := parseNumber(text).rest
	if textutil.HasAnyPrefix(text, "○", "◯", "〇") { // Japanese marks a heading with a circle: ○教室（朝）
		spans := parseParts(text, body)
		return spans.parts[Time].Len() > 0 && spans.parts[Location].Len() > 0 && !strings.ContainsAny(text, "，：。")
	}
	if s := (scanner{text[:body.End], int(body.Start)}); !s.scanSettingPrefix() && !strings.ContainsFunc(text, isSettingRune) {
		return false // There can be no setting.
	}
	spans := parseParts(text, body)
	setting, time, location := spans.parts[Setting], spans.parts[Time], spans.parts[Location]
	if word := setting.GetText(text); spans.hasSettingPrefix {
		return word == strings.ToUpper(word) && location.Len() > 0 || strings.HasSuffix(word, ".") && !equalsAnyWord(word, "est.")
	}
	if setting.Len() == 0 || location.Len() == 0 || strings.ContainsAny(text, "。！？“…") || strings.ContainsAny(text, "：:") && !hasSettingLabel || strings.Contains(location.GetText(text), "，") {
		return false
	}
	// Without a separator, 夜外出寻人 would be a heading.
	return strings.ContainsFunc(text, isSeparator) && (time.Len() > 0 || setting.Start < location.Start && strings.HasSuffix(setting.GetText(text), "景"))
}
