package drama

import (
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/lexicon"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// speakerShape is how much the text before a colon resembles a speaker. A greater value is less like one.
type speakerShape uint8

const (
	nameShape speakerShape = iota
	// labelShape ends in an abstract noun, and so may be a label of the writer's own: 场景目的.
	labelShape
	// ambiguousShape may be a name, a name with an action, or narration: 墙上的钟.
	ambiguousShape
	// narrationShape introduces the text after the colon: 门牌上写着.
	narrationShape
)

// classifySpeaker returns the shape of speaker, which may list several names.
func classifySpeaker(speaker string) speakerShape {
	switch {
	case hasHanAt(speaker, 0) && (len(speaker) <= 9 || isSingleWord(speaker)):
		return classifyChineseName(speaker) // one name, or too short for a list with narration in it
	case isUppercase(textutil.GetFirstRune(speaker)) && isSingleWord(speaker):
		return nameShape
	case len(speaker) > maxSpeakerLength:
		return narrationShape
	case hasListMarker(speaker) && textutil.HasHan(speaker):
		return ambiguousShape
	}
	var buffer [8]document.Span
	spans := document.AppendSpeakerSpans(buffer[:0], speaker)
	if len(spans) == 0 {
		return narrationShape
	}
	shape := nameShape
	for i, span := range spans {
		name := span.GetText(speaker)
		if i > 0 && strings.TrimFunc(name, textutil.IsDigit) == "" && textutil.HasHan(speaker) {
			continue // 侍卫1、2
		}
		if i < len(spans)-1 && textutil.HasHan(name) {
			shape = max(shape, min(classifyName(name), ambiguousShape))
		} else {
			shape = max(shape, classifyName(name))
		}
	}
	// Chinese lists use 、, so a comma more likely separates clauses.
	if first, _, ok := strings.Cut(speaker, "，"); ok {
		if len(first) <= 3 {
			return narrationShape
		}
		return max(shape, ambiguousShape)
	}
	return shape
}

// isSingleWord reports whether text is a short run of Chinese characters or of ASCII letters.
func isSingleWord(text string) bool {
	const maxHanLength, maxLatinLength = 15, 24
	end := 0
	for end < maxHanLength && hasHanAt(text, end) {
		end += 3
	}
	if end == 0 {
		for end < min(len(text), maxLatinLength) && textutil.IsLatin(rune(text[end])) {
			end++
		}
	}
	return end > 0 && end == len(text)
}

// hasListMarker reports whether text starts with a bullet, an emoji or an item number such as "1.".
func hasListMarker(text string) bool {
	if rest := strings.TrimLeftFunc(text, textutil.IsDigit); len(rest) < len(text) {
		return textutil.HasAnyPrefix(rest, ".", "．", ")", "）")
	}
	first := textutil.GetFirstRune(text)
	return !textutil.IsHan(first) && !unicode.IsLetter(first)
}

func classifyName(name string) speakerShape {
	if textutil.HasHan(name) {
		return classifyChineseName(name)
	}
	return classifyEnglishName(name)
}

func classifyChineseName(name string) speakerShape {
	runeCount, hasParticle, hasLocative := 0, false, false
	for rest := strings.TrimPrefix(name, "在场"); rest != ""; {
		r, size := textutil.DecodeRuneAt(rest, 0)
		rest, runeCount = rest[size:], runeCount+1
		switch r {
		case '了', '着', '在', '把', '被', '从', '是':
			hasParticle = hasParticle || runeCount > 1 || len(name) > 6 // 了尘 and 把总 are names
		case '过', '来', '到':
			hasParticle = hasParticle || runeCount > 3 && len(name) > 15 && !textutil.IsOneOf(roleEndings, textutil.GetLastRune(name)) // 光柱扫过主墙, but not 李来福
		case '上', '里', '中', '下', '前', '后', '内', '外':
			// 皇上, 手下甲, 太后 and 电话里的男人 are people, but 墙上的钟 is an object.
			_, after, _ := strings.Cut(name, string(r))
			hasLocative = hasLocative || runeCount > 1 &&
				(strings.HasPrefix(after, "的") || len(after) > 6 || after == "" && (runeCount > 3 || runeCount == 3 && r == '上'))
		}
	}
	switch {
	case runeCount > 2 && (introducesQuotation(name) || startsWithPronoun(name)):
		return narrationShape
	case hasParticle || isAdverbial(name) || runeCount > 8 || runeCount > 4 && hasCountedObject(name) || hasLocative && !textutil.IsOneOf("人员者客兵女嬷鬟卫监", textutil.GetLastRune(name)):
		return ambiguousShape
	case endsInAbstractNoun(name):
		return labelShape
	}
	return nameShape
}

// endsInAbstractNoun reports whether the last two characters of text are a word of the dictionary, and end as no word for
// a person does. Three characters are a surname and a given name.
func endsInAbstractNoun(text string) bool {
	const endings = "的格示容况分觉置议案析求索点线感度法果息题景式能绪突折转系述注录标图效间数量价值型色调围奏构义力因词段节篇画面局程序略化稿件项别级称源用态位由评结接排造伏笔"
	return len(text) >= subjectLength && len(text) != maxShortSpeakerLength && hasHanAt(text, len(text)-subjectLength) && textutil.IsOneOf(endings, textutil.GetLastRune(text)) &&
		lexicon.ContainsWord(text[len(text)-subjectLength:])
}

// startsWithPronoun reports whether text is narration whose subject is a pronoun: 她低声念, but not 她妈妈.
func startsWithPronoun(text string) bool {
	return textutil.HasAnyPrefix(text, "他", "她", "它") && !textutil.IsOneOf(relationPrefixes, textutil.GetFirstRune(text[len("他"):]))
}

// isAdverbial reports whether text ends like a place or a time: 远处, 屋内, 此时, 三天后.
func isAdverbial(text string) bool {
	switch text[max(0, len(text)-len("处")):] {
	case "处", "边", "旁", "内", "外", "时":
		return len(text) > len("处") && !strings.HasSuffix(text, "员外")
	case "后":
		return textutil.HasAnySuffix(text, "天后", "日后", "月后", "年后", "时后", "钟后", "刻后", "随后", "然后")
	}
	return false
}

// isClause reports whether speaker has a verb and its object, as 墙上挂着横幅 does. It is then no description of a person.
func isClause(speaker string) bool {
	return !strings.Contains(speaker, "的") && !textutil.IsOneOf(roleEndings, textutil.GetLastRune(speaker)) &&
		(strings.Contains(speaker, "着") || strings.Contains(speaker, "是")) || strings.Contains(speaker, "传来")
}

// hasCountedObject reports whether text has a numeral and a measure word after its first word, as 地板放两个罐子 does.
func hasCountedObject(text string) bool {
	var previous rune
	for offset, r := range text {
		if offset > 6 && textutil.IsOneOf("一两二三四五六七八九十几数", previous) && textutil.IsOneOf("个只张把条件本块份行排封", r) {
			return true
		}
		previous = r
	}
	return false
}

// introducesQuotation reports whether text has a verb of writing, displaying or being, whose object follows the colon.
func introducesQuotation(text string) bool {
	switch text[max(0, len(text)-6):] {
	case "写着", "印着", "刻着", "标着", "贴着", "绣着", "写有", "刻有", "写道", "写下", "显示", "浮现", "出现", "弹出", "跳出", "传来", "响起",
		"亮起", "如下", "大字", "小字", "个字", "行字", "文字", "内容", "只见", "看到", "展示", "摆放", "摆着", "放着", "装着":
		return true
	}
	return strings.HasSuffix(text, "是") || len(text) > 9 && strings.HasSuffix(text, "为") ||
		len(text) > 12 && (strings.Contains(text, "浮现") || strings.Contains(text, "显示") || strings.Contains(text, "写着"))
}

func classifyEnglishName(name string) speakerShape {
	const minIdentifierLength = 3
	if len(name) >= minIdentifierLength && strings.TrimFunc(name, textutil.IsDigit) == "" { // a prisoner's or an agent's number
		return ambiguousShape
	}
	if first := textutil.GetFirstRune(name); !unicode.IsLetter(first) && (!textutil.IsDigit(first) || !strings.ContainsFunc(name, unicode.IsLetter)) {
		return narrationShape
	}
	wordCount, lowercaseCount := 0, 0
	for word := range strings.FieldsSeq(name) {
		switch wordCount++; word {
		case "reads", "read", "says", "shows", "is", "are", "was", "follows", "displays", "sees":
			return narrationShape
		case "of", "the", "on", "in", "at", "with", "de", "van", "von", "and":
		default:
			if unicode.IsLower(textutil.GetFirstRune(word)) {
				lowercaseCount++
			}
		}
	}
	switch {
	case wordCount > 6 || lowercaseCount > 2:
		return narrationShape
	case wordCount > 4 || lowercaseCount > 1,
		lowercaseCount == 1 && textutil.HasAnyPrefix(name, "The ", "A ", "On ", "In ", "He ", "She ", "They "):
		return ambiguousShape
	}
	return nameShape
}
