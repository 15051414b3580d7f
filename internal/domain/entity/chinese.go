package entity

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/lexicon"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// Chinese has neither capitals nor spaces. The dictionary decides whether an occurrence of a name is a word of its own.
// If the name is also a word, the adjacent words decide which is meant.
const (
	// commonChineseWords are the names that are usually words, as are single characters.
	commonChineseWords wordSet = " 小雨 小雪 大雪 白雪 黎明 明月 阳光 光明 夏天 高兴 平安 安静 安宁 安心 安全 文静 温暖 温柔 如意 吉祥 希望 " +
		"未来 胜利 建国 国庆 玫瑰 百合 牡丹 桃花 珍珠 石头 方圆 高峰 江山 长江 长安 青青 微微 冰冷 明天 高明 英俊 美丽 富贵 平凡 文明 大海 " +
		"柱子 叶子 燕子 李子 金子 包子 馒头 糖果 苹果 橙子 元宝 铃铛 方向 周末 陈述 成功 高原 高山 田野 江南 白云 彩虹 月亮 星星 " +
		"春天 秋天 冬天 杨柳 白杨 梧桐 蔷薇 丁香 水仙 荷花 莲花 菊花 梅花 "
	// degreeAdverbs precede an adjective, and never a name.
	degreeAdverbs wordSet = " 真 很 太 更 最 挺 够 不 极 颇 好 多 多么 如此 这么 那么 非常 十分 特别 相当 更加 真是 不够 果然 确实 "
	// classifiers end a phrase that counts things, as opposed to people.
	classifiers = "根场朵块颗座条片只把张道份阵棵枝束丝缕层间件种碗盘袋斤杯盆筐箱篮瓶串锅粒"
	// commodityVerbs take a food or a commodity as their object, and commoditySuffixes name what is made of one.
	commodityVerbs    wordSet = " 吃 喝 买 卖 种 炒 煮 炖 切 削 摘 采 啃 "
	commoditySuffixes wordSet = " 粥 汤 汁 酱 丝 泥 饼 糕 味 色 树 "
	// locatives follow a thing, as opposed to a person.
	locatives wordSet = " 上 里 中 内 上面 里面 下面 底下 "
	// givenNameCharacters are rarely a word of their own, so one that follows a name probably extends it.
	givenNameCharacters = "梅兰芳婷娟玲莉娜丽萍燕霞凤莲琴慧敏秀芬芝瑶萱涵琪轩宇杰伟峰鹏辉斌浩俊凯磊涛翔阳龙雪月云雨妍琳璇薇颖茹珊怡"
)

const (
	// nameCost is the [lexicon.Word.Cost] of a character's name in its own script.
	nameCost = 11
	// minDecisiveMargin is the difference in cost at which a division of the text is certain.
	minDecisiveMargin = 4
	// minNameMargin is the difference in cost by which a division with the name must win.
	minNameMargin = 7
	// contextLength is the number of characters that are segmented on each side of a name.
	contextLength = 5
	// hanSize is the length of a Chinese character in bytes.
	hanSize = 3
)

// classifyChinese classifies o, an occurrence of a name that has Chinese characters.
func (f *mentionFinder) classifyChinese(o occurrence) MentionKind {
	before, after := getHanSuffix(o.before), getHanPrefix(o.after)
	if before+after == "" {
		return DefiniteMention
	} else if f.Kind == Character && endsWithPluralCount(before) {
		return AmbiguousMention
	}
	kind := DefiniteMention
	if f.isOverlappedByWord(before, after) {
		kind = f.classifyOverlap(before, after)
	}
	mayBeLongerName := len(f.Name) <= 2*hanSize && after != "" && strings.Contains(givenNameCharacters, after[:hanSize])
	mayBeCommonNoun := f.isDictionaryWord && (strings.ContainsRune(string(degreeAdverbs+commodityVerbs)+classifiers+"的", textutil.GetLastRune(before)) ||
		strings.ContainsRune(string(locatives+commoditySuffixes), textutil.GetFirstRune(after)))
	// Most occurrences need no segmentation of their context.
	if kind != DefiniteMention || f.Kind != Character || !f.isCommonWord && !mayBeCommonNoun && !mayBeLongerName && len(o.word) == len(f.Name) {
		return kind
	}
	var previous, next lexicon.Word
	if words, _ := lexicon.SegmentText(before, 0, 0); len(words) > 0 {
		previous = words[len(words)-1]
	}
	if words, _ := lexicon.SegmentText(after, 0, 0); len(words) > 0 {
		next = words[0]
	}
	switch {
	case strings.ContainsFunc(o.word, textutil.IsSpace) && before != "",
		mayBeLongerName && len(next.Text) == hanSize && !f.index.startsWithCharacter(after),
		(f.isDictionaryWord || f.isCommonWord) && isCommonNounContext(previous, next),
		o.isSpoken() && previous.Text == "的" && next.Class != lexicon.Verb && next.Class != lexicon.Adverb && isFrequentWord(f.Name),
		f.isCommonWord && !startsWithBodyPart(after) && !isPersonContext(previous, next, o.isSpoken()):
		return AmbiguousMention
	}
	return DefiniteMention
}

// endsWithPluralCount reports whether text ends by counting several people, so that a name after it is a role: 三位女帝.
func endsWithPluralCount(text string) bool {
	counted := strings.TrimSuffix(strings.TrimSuffix(text, "个"), "位")
	return len(counted) == len(text)-hanSize && strings.ContainsRune("两三四五六七八九十几各", textutil.GetLastRune(counted))
}

// classifyOverlap classifies the name between before and after, which a word overlaps, by the likelier division.
func (f *mentionFinder) classifyOverlap(before, after string) MentionKind {
	_, costBefore := lexicon.SegmentText(before, 0, 0)
	_, costAfter := lexicon.SegmentText(after, 0, 0)
	_, costWithoutName := lexicon.SegmentText(before+f.Name+after, len(before), len(before+f.Name))
	switch margin := costBefore + nameCost + costAfter - costWithoutName; {
	case margin <= -minNameMargin, len(f.Name) == hanSize && margin <= minDecisiveMargin:
		return DefiniteMention
	case margin < minDecisiveMargin || isInLongerWord(before, f.Name, after):
		return AmbiguousMention
	}
	return OrdinaryWord
}

// isOverlappedByWord reports whether a word of the dictionary crosses an end of the name between before and after.
func (f *mentionFinder) isOverlappedByWord(before, after string) bool {
	text, start, end := before+f.Name+after, len(before), len(before+f.Name)
	for offset := range text[:end] {
		if offset < start-(lexicon.MaxWordLength-1)*hanSize || offset >= start && after == "" {
			continue
		}
		for word := range lexicon.IteratePrefixes(text[offset:]) {
			if wordEnd := offset + len(word.Text); offset < start && wordEnd > start || wordEnd > end {
				return true
			}
		}
	}
	return false
}

// startsWithCharacter reports whether text starts with the name of a character.
func (x *Index) startsWithCharacter(text string) bool {
	for end := range text + " " {
		if end > hanSize && x.GetEntity(Ref{Character, text[:end]}) != nil {
			return true
		}
	}
	return false
}

// isJoinedEntry reports whether longer, a cue or cast entry, only joins the shorter name to other names or to a label,
// without the separator that would have divided them: 阿禾和老杜, 阿禾 4个侍卫, 阿禾vo1.
func (x *Index) isJoinedEntry(longer longerName) bool {
	prefix, suffix := longer.prefix, strings.ToLower(longer.suffix)
	isSeparator := func(r rune) bool {
		return r == 0 || textutil.IsSpace(r) || strings.ContainsRune("和与：:；;。", r)
	}
	isCharacter := func(name string) bool {
		return len(name) > hanSize && x.GetEntity(Ref{Character, name}) != nil && !isKinshipTerm(name)
	}
	return (isSeparator(textutil.GetLastRune(prefix)) || isCharacter(prefix)) &&
		(isSeparator(textutil.GetFirstRune(suffix)) || isCharacter(suffix) || textutil.HasAnyPrefix(suffix, "vo", "v0", "os", "0s", "一行", "等人") ||
			len(suffix) == 2*hanSize && strings.HasSuffix(suffix, "人") && strings.ContainsRune("二两三四五六七八九十几众", textutil.GetFirstRune(suffix)))
}

// isKinshipTerm reports whether text, after a name, starts with the word for a relative or companion: 阿禾母亲.
func isKinshipTerm(text string) bool {
	return strings.ContainsRune("父母爸妈爹娘爷奶哥姐弟妹叔婶舅姨妻夫儿女", textutil.GetFirstRune(strings.TrimLeft(text, "的老")))
}

// isInLongerWord reports whether one word of the dictionary contains name, which is between before and after.
func isInLongerWord(before, name, after string) bool {
	text := before + name + after
	for offset := range before + " " {
		for word := range lexicon.IteratePrefixes(text[offset:]) {
			if offset+len(word.Text) >= len(before+name) && len(word.Text) > len(name) {
				return true
			}
		}
	}
	return false
}

// isCommonNounContext reports whether the words around a name show that it is an adjective or a common noun: 真高明, 一根柱子.
func isCommonNounContext(previous, next lexicon.Word) bool {
	last := textutil.GetLastRune(previous.Text)
	return degreeAdverbs.containsWord(previous.Text) || commodityVerbs.containsWord(previous.Text) || locatives.containsWord(next.Text) || commoditySuffixes.containsWord(next.Text) ||
		len(previous.Text) > hanSize && (previous.Class == lexicon.Quantity || previous.Class == lexicon.Pronoun) && strings.ContainsRune(classifiers, last)
}

// startsWithBodyPart reports whether text, which follows a name, makes it the owner of a body: 小雨的手, 小雨面前.
func startsWithBodyPart(text string) bool {
	return textutil.HasAnyPrefix(strings.TrimPrefix(text, "的"), "双手", "双臂", "双眼", "手里", "手中", "手上", "手腕", "脸上", "脸色", "脸颊", "嘴里", "嘴角",
		"眼神", "眼里", "眼中", "额头", "肩膀", "怀里", "怀中", "身边", "身后", "面前") || text == "的手" || text == "的头" || text == "的脸"
}

// isPersonContext reports whether the words on both sides of a name are likely only around a person's name: "雪，过来"
// and "对雪说", but not "下着小雨". A word is empty at the edge of a clause.
func isPersonContext(previous, next lexicon.Word, isSpoken bool) bool {
	followsPersonVerb := wordSet(" 对 向 跟 和 与 给 把 将 被 让 叫 替 朝 问 找 看着 望着 盯着 拉着 对着 看向 走向 抱住 拦住 告诉 ").containsWord(previous.Text)
	precedesPersonVerb := next.Text != "" && strings.ContainsRune("说问喊笑哭看望走跑站坐转抬拿愣皱叹摇点低把你您", textutil.GetFirstRune(next.Text))
	switch {
	case previous.Text != "" && !followsPersonVerb:
		return false
	case next.Text == "" || precedesPersonVerb:
		return true
	}
	// A clause of action that starts with a character's name describes that character.
	return (followsPersonVerb || !isSpoken) && (next.Class != lexicon.Other || followsPersonVerb) && !textutil.HasAnyPrefix(next.Text, "下", "停", "落", "飘", "照", "洒", "开")
}

// getHanSuffix returns the Chinese characters that text ends with, up to contextLength.
func getHanSuffix(text string) string {
	start := len(text)
	for start > len(text)-contextLength*hanSize && textutil.IsHan(textutil.GetLastRune(text[:start])) {
		start -= hanSize
	}
	return text[start:]
}

// getHanPrefix returns the Chinese characters that text starts with, up to contextLength.
func getHanPrefix(text string) string {
	end := 0
	for end < contextLength*hanSize && textutil.IsHan(textutil.GetFirstRune(text[end:])) {
		end += hanSize
	}
	return text[:end]
}

// isToponymSuffix reports whether suffix, which follows a character's name in a location, makes it a place name: 高明路.
func isToponymSuffix(suffix string) bool {
	return suffix != "" && strings.ContainsRune("路街巷村镇乡县市区城山河湖岛桥", textutil.GetFirstRune(suffix))
}
