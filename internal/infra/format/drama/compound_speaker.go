package drama

import (
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/lexicon"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// compoundSpeaker is the text in a cue's speaker position when that is not one name:
//
//	顾川转头呵斥：   a name and an attached delivery
//	顾川，愤怒：     the same, with a separator
//	沈青顾川：       two names without a separator
//	VO：            a voice without a speaker
//	顾　川：         a name that is padded to the width of three characters
//
// The cue's spans do not change. [compoundSpeaker.splitFields] converts the cue's fields to the line's, and
// [compoundSpeaker.joinFields] converts them back.
type compoundSpeaker struct {
	// name is the first name. It is followed by conjunction, and then by delivery or secondName.
	name, conjunction    string
	delivery, secondName string
	// padding is the space inside name, which is then the whole speaker.
	padding string
	isVoice bool
}

const (
	// nameSeparator separates two joined names in a line's speaker field.
	nameSeparator = "、"
	conjunctions  = "和与跟及"
	// deliverySeparators may stand between a name and its attached delivery.
	deliverySeparators = " ，,"
	// speechVerbs are the deliveries of one character.
	speechVerbs = "说道喊问骂吼叫答笑哭怒"
	// deliveryCharacters occur in actions and moods, and seldom in a role or a title.
	deliveryCharacters = speechVerbs + "喝哼叹呼念呵斥吟嘀咕语惊慌急冷看望瞪盯瞥指走跑冲站坐跪转回抬低点摇皱眯挑扬拍抱拉推拿举递挥摆咬捂挠掏扶起" +
		"愣疑愤气喜悲羞恼嫌屑嘲讽激紧愕尴委严淡恭谄奋齐着了地无不得怕恐惧痛苦烦怀呆懵傻诧讶震崩溃犹豫坚认温柔凶狠担忧兴肃厉慨恨慈傲奇思沉开脸眼打护拦挡抓盘靠躺趴弯"
	// roleEndings are the last characters of words for people.
	roleEndings = "甲乙丙丁人员生师者士兵官长女男子儿妈爸亲母父哥姐弟妹爷奶叔婶友理书镖卫从鬟腹下音声众们年体影身魂领婆公监像主目"
	// relationPrefixes start a word that makes the name before it another person's: 阿禾的妈妈, 阿禾父亲.
	relationPrefixes = "号的家们等父母爸妈爹娘哥姐弟妹爷奶叔婶舅姑儿女妻"
)

// mayBeCompound reports whether speaker could be a [compoundSpeaker], without consulting the index.
func mayBeCompound(speaker string) bool {
	return isVoice(speaker) || findPadding(speaker) != "" || len(speaker) >= 9 && hasHanAt(speaker, len(speaker)-3) &&
		(len(speaker) > 9 || textutil.IsOneOf(speechVerbs, textutil.GetLastRune(speaker))) || len(speaker) > 12 && textutil.HasHan(speaker)
}

// findPadding returns the space in word if word is two Chinese characters with only space between them, and otherwise "".
func findPadding(word string) string {
	const size, maxPaddingLength = len("顾"), 2 * len("\u3000")
	if len(word) <= 2*size || len(word) > 2*size+maxPaddingLength || hasHanAt(word, size) || !hasHanAt(word, 0) || !hasHanAt(word, len(word)-size) ||
		textutil.SkipSpace(word, size) != len(word)-size {
		return ""
	}
	return word[size : len(word)-size]
}

// removePadding returns word without the result of [findPadding].
func removePadding(word string) string {
	if padding := findPadding(word); padding != "" {
		return strings.Replace(word, padding, "", 1)
	}
	return word
}

// parseCompoundSpeaker returns the parts of speaker, or the zero value if it is one name.
func (d dialect) parseCompoundSpeaker(speaker string) compoundSpeaker {
	const minNameLength, maxNameLength = 4, 24
	if !mayBeCompound(speaker) || speaker == narrator {
		return compoundSpeaker{}
	}
	if isVoice(speaker) {
		return compoundSpeaker{isVoice: true}
	}
	if padding := findPadding(speaker); padding != "" {
		return compoundSpeaker{name: removePadding(speaker), padding: padding}
	}
	use := d.getNameUse(speaker)
	if use.IsInCast {
		return compoundSpeaker{}
	}
	// The longest name is preferred, since one name can start with another.
	for end := min(len(speaker)-1, maxNameLength); end >= minNameLength; end-- {
		name, rest := strings.TrimRight(speaker[:end], deliverySeparators), speaker[end:]
		if name == "" || !utf8.RuneStart(rest[0]) || !textutil.IsHan(textutil.GetFirstRune(rest)) || !d.getNameUse(name).IsUsed() && !isExtra(name) ||
			classifySpeaker(name) != nameShape && !d.getNameUse(name).IsInCast || d.parseCompoundSpeaker(name) != (compoundSpeaker{}) {
			continue
		}
		first, size := utf8.DecodeRuneInString(rest)
		switch {
		case textutil.IsOneOf("甲乙丙丁", first) && len(rest) > size: // the end of the name in 将领甲担忧
		case len(name) < end:
			if !d.getNameUse(rest).IsUsed() && len(rest) > size && (isAttachedDelivery(rest) || !textutil.HasHan(name) && d.mayBeDelivery(rest)) {
				return compoundSpeaker{name: name, conjunction: speaker[len(name):end], delivery: rest}
			}
		case textutil.IsOneOf(conjunctions, first) && d.getNameUse(rest[size:]).IsUsed():
			return compoundSpeaker{name: name, conjunction: rest[:size], secondName: rest[size:]}
		case len(rest) > size && d.getNameUse(rest).IsUsed() && isPersonalName(name) && isPersonalName(rest):
			return compoundSpeaker{name: name, secondName: rest}
		case textutil.IsOneOf("对向朝", first) && d.getNameUse(rest[size:]).IsUsed(), // the addressee
			isAttachedDelivery(rest) && (len(rest) > size || !use.IsKnown()), // 林天笑 may be a name beside 林天
			// A role may be followed by a personal name, which is no word of the dictionary: 保安队长王强.
			d.mayBeDelivery(rest) && (isExtra(name) || d.isKnownName(name) && (isPersonalName(name) || name != "系统" && lexicon.ContainsWord(rest))):
			return compoundSpeaker{name: name, delivery: rest}
		}
	}
	if name, delivery, ok := cutObviousDelivery(speaker); ok {
		return compoundSpeaker{name: name, delivery: delivery}
	}
	if name, mood, ok := cutMood(speaker); ok && !use.IsKnown() {
		return compoundSpeaker{name: name, delivery: mood}
	}
	return compoundSpeaker{}
}

// cutObviousDelivery splits speaker if it is a name of two or three characters and words that no name has: a facial
// expression or a verb of speech.
func cutObviousDelivery(speaker string) (name, delivery string, ok bool) {
	for end := subjectLength; end <= maxShortSpeakerLength && end+subjectLength < len(speaker); end += len("顾") {
		if textutil.HasAnyPrefix(speaker[end:], "表情", "脸色", "神色", "神情", "眼神", "语气", "一脸", "满脸") {
			return speaker[:end], speaker[end:], isShortName(speaker[:end])
		}
	}
	for _, verb := range [...]string{"说道", "问道", "喊道", "笑道", "答道", "说"} {
		if name, found := strings.CutSuffix(speaker, verb); found {
			return name, verb, isShortName(name) && !textutil.IsOneOf("解小传", textutil.GetLastRune(name)) && !strings.ContainsAny(name[subjectLength:], deliveryCharacters)
		}
	}
	return "", "", false
}

// cutMood splits speaker if it is a name and a common mood of two characters. Such a name needs no other evidence, which
// it lacks if all its cues have an attached delivery.
func cutMood(speaker string) (name, mood string, ok bool) {
	end := max(0, len(speaker)-len("愤怒"))
	name, mood = speaker[:end], speaker[end:]
	return name, mood, isShortName(name) && isAttachedDelivery(mood) && lexicon.ContainsWord(mood) &&
		(len(name) > subjectLength || isMood(mood))
}

// isMood reports whether both characters of word occur in actions and moods.
func isMood(word string) bool {
	return textutil.IsOneOf(deliveryCharacters, textutil.GetFirstRune(word)) && textutil.IsOneOf(deliveryCharacters, textutil.GetLastRune(word))
}

// isShortName reports whether text is two or three Chinese characters that have the shape of a name.
func isShortName(text string) bool {
	return (len(text) == subjectLength || len(text) == maxShortSpeakerLength) && isSingleWord(text) && hasHanAt(text, 0) &&
		classifySpeaker(text) == nameShape && !strings.Contains(text, "的")
}

// isExtra reports whether name is a word and an ordinal, as 商人1 and 商人甲 are, or a group such as 众人 or 两人. It is a name without
// further evidence.
func isExtra(name string) bool {
	if count, ok := strings.CutSuffix(name, "人"); ok {
		return len(count) == len("众") && textutil.IsOneOf("众两二三四五几", textutil.GetFirstRune(count))
	}
	return (textutil.IsDigit(textutil.GetLastRune(name)) || len(name) > subjectLength && textutil.IsOneOf("甲乙丙丁", textutil.GetLastRune(name))) && (hasHanAt(name, 0) && hasHanAt(name, 3) || isSingleWord(name[:len(name)-1]) && !hasHanAt(name, 0))
}

// isPersonalName reports whether name is not a role, which could be the title of the name next to it: 秘书小王.
func isPersonalName(name string) bool {
	return len(name) <= 12 && !textutil.IsOneOf(roleEndings, textutil.GetLastRune(name)) && name != "系统" && name != "保安" && name != "管家"
}

// isAttachedDelivery reports whether suffix, which follows a name in a cue, is an action or a mood.
func isAttachedDelivery(suffix string) bool {
	first, last, runeCount := textutil.GetFirstRune(suffix), textutil.GetLastRune(suffix), utf8.RuneCountInString(suffix)
	switch {
	case runeCount == 1:
		return textutil.IsOneOf(speechVerbs, first)
	case textutil.IsOneOf(relationPrefixes, first), strings.HasPrefix(suffix, "手下"), strings.Contains(suffix, nameSeparator) && runeCount < 8:
		return false
	case last == '声' && !textutil.HasAnySuffix(suffix, "男声", "女声", "童声", "人声", "之声"), textutil.HasAnySuffix(suffix, "起身", "转身", "过来", "过去", "出头", "上前"),
		textutil.HasAnyPrefix(suffix, "连忙", "赶紧", "忽然", "突然"):
		return true
	case runeCount <= 4 && (textutil.IsOneOf(roleEndings, last) && (runeCount < 4 || !strings.ContainsAny(suffix[:len(suffix)/2], deliveryCharacters)) || !textutil.IsHan(last)):
		return false
	}
	return runeCount > 6 || strings.ContainsAny(suffix, deliveryCharacters)
}

// mayBeDelivery reports whether suffix, which follows a known name and fails [isAttachedDelivery], is no role or
// relation either, as those in 老杜手下甲 and 阿禾的妈妈 are.
func (d dialect) mayBeDelivery(suffix string) bool {
	first, last := textutil.GetFirstRune(suffix), textutil.GetLastRune(suffix)
	return utf8.RuneCountInString(suffix) > 1 && textutil.IsHan(first) && textutil.IsHan(last) && !d.isKnownName(suffix) &&
		!textutil.IsOneOf(relationPrefixes, first) && !strings.HasPrefix(suffix, "手下") && !textutil.IsOneOf(roleEndings, last) &&
		!strings.Contains(suffix, nameSeparator)
}

// splitFields returns the fields of a line whose cue has the fields cue.
func (c compoundSpeaker) splitFields(cue document.Fields) document.Fields {
	switch {
	case c.isVoice:
		cue.Speaker, cue.Voice = "", cue.Speaker
	case c.padding != "":
		cue.Speaker = c.name
	case c.secondName != "":
		cue.Speaker = c.name + nameSeparator + c.secondName
	case c.delivery != "" && cue.Delivery != "":
		cue.Speaker, cue.Delivery = c.name, c.delivery+"，"+cue.Delivery
	case c.delivery != "":
		cue.Speaker, cue.Delivery = c.name, c.delivery
	}
	return cue
}

// joinFields returns the fields of the cue that spells fields as c was spelled. parenthetical is the delivery that the
// original cue has in brackets. It returns fields unchanged if they no longer have the parts of c.
func (c compoundSpeaker) joinFields(fields document.Fields, parenthetical string) document.Fields {
	switch {
	case fields.Speaker == "":
		fields.Speaker, fields.Voice = fields.Voice, ""
	case c.padding != "" && (fields.Speaker == c.name || c.padding != " " && len(fields.Speaker) == len(c.name) && document.IsHanName(fields.Speaker)):
		// A single space may be a typing error, so only wider padding passes to another name.
		fields.Speaker = document.InsertText(fields.Speaker, int32(len(c.name)/2), c.padding)
	case c.secondName != "":
		fields.Speaker = strings.Replace(fields.Speaker, nameSeparator, c.conjunction, 1)
	case c.delivery == "" || fields.Delivery == "":
	case parenthetical == "":
		fields.Speaker, fields.Delivery = fields.Speaker+c.conjunction+fields.Delivery, ""
	case strings.HasSuffix(fields.Delivery, "，"+parenthetical):
		fields.Speaker, fields.Delivery = fields.Speaker+c.conjunction+strings.TrimSuffix(fields.Delivery, "，"+parenthetical), parenthetical
	case strings.HasPrefix(fields.Delivery, c.delivery+"，"):
		fields.Speaker, fields.Delivery = fields.Speaker+c.conjunction+c.delivery, strings.TrimPrefix(fields.Delivery, c.delivery+"，")
	}
	return fields
}

// isReadingOfCue reports whether some [compoundSpeaker] converts the fields cue to fields.
func isReadingOfCue(fields, cue document.Fields) bool {
	name, secondName, _ := strings.Cut(fields.Speaker, nameSeparator)
	cue.Speaker = removePadding(cue.Speaker)
	rest, hasName := strings.CutPrefix(cue.Speaker, name)
	conjunction, hasSecondName := strings.CutSuffix(rest, secondName)
	return cue.IsEquivalent(fields) || compoundSpeaker{isVoice: true}.splitFields(cue).IsEquivalent(fields) ||
		hasName && (compoundSpeaker{name: name, delivery: strings.TrimLeft(rest, deliverySeparators)}.splitFields(cue).IsEquivalent(fields) ||
			hasSecondName && strings.Contains(conjunctions, conjunction) && compoundSpeaker{name: name, secondName: secondName}.splitFields(cue).IsEquivalent(fields))
}
