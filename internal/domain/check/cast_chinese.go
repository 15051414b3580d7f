package check

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// mayStandFor reports whether a Chinese cast member may be the speaker name, spelled another way, with a foreign
// surname (玛拉·沃斯), or within a group.
func mayStandFor(member document.Member, name string) bool {
	first, size := utf8.DecodeRuneInString(name)
	isCounted := textutil.IsOneOf("两二三四五", first) && len(name) > 2*size && strings.HasSuffix(member.Name, name[size:]) // 三贵妃
	return isCounted || strings.HasPrefix(name, member.Name+"·") || isSameParent(member.Name, name) || isAbbreviation(member.Name, name) || isAbbreviation(name, member.Name) ||
		strings.HasSuffix(member.Name, name) || strings.Contains(member.State, name) || isRole(name) && (isAnonymousGroup(member) || sharesWord(member.Name, name))
}

// mayDescribe reports whether member, if it has no speech of its own, may be the speaker name under a description or a
// title: 林母 or 老道士 for any name that is not itself a relation, and 张大千 for 张经理.
func mayDescribe(member document.Member, name string) bool {
	hasTitle := textutil.HasAnySuffix(name, "总", "董", "经理", "老师", "教授", "主任", "医生", "老板", "先生", "小姐", "师傅", "大师", "道长", "将军", "大人")
	if hasTitle && !isRole(member.Name) && textutil.GetFirstRune(member.Name) == textutil.GetFirstRune(name) {
		return true
	}
	isSameRole := textutil.GetLastRune(member.Name) == textutil.GetLastRune(name) // 张经理 and 王经理
	return member.Count == "" && !isSameRole && !isRelation(name) && (isRole(member.Name) || isRelation(member.Name))
}

// isRelation reports whether name ends in a word for a relative or a companion.
func isRelation(name string) bool {
	return textutil.IsOneOf("父母爸妈爹亲妻弟妹蜜婆", textutil.GetLastRune(name))
}

// isAtAnotherAge reports whether name is a character in a flashback, whom a list has under the plain name or omits.
func isAtAnotherAge(name string) bool {
	return textutil.HasAnyPrefix(name, "少年", "年少", "年幼", "幼年", "童年", "小时候", "青年", "年轻的", "年轻时") && len(name) > len("少年甲")
}

// isGroupName reports whether name stands for several named characters, as 三个孩子 and 阿禾一家 do.
func isGroupName(name string) bool {
	first, size := utf8.DecodeRuneInString(name)
	return textutil.IsOneOf("两二三四五六七八九几", first) && textutil.HasAnyPrefix(name[size:], "个", "位") || refersToOtherList(name) ||
		textutil.HasAnySuffix(name, "一家", "家人", "夫妇", "母女", "母子", "父女", "父子", "兄妹", "姐弟", "们", "众人", "等人", "两人", "二人", "三人", "四人", "几人") ||
		strings.Contains(name, "所有") || strings.HasPrefix(name, "其他")
}

// refersToOtherList reports whether name stands for the cast of another scene: 同上, 同2-1.
func refersToOtherList(name string) bool {
	rest, ok := strings.CutPrefix(name, "同")
	return ok && (textutil.HasAnyPrefix(rest, "上", "前", "场", "第") || textutil.IsDigit(textutil.GetFirstRune(rest)))
}

// sharesWord reports whether member has two adjacent characters of the role name, as 各位股东 has of 股东丁 and 徐雨薇
// of 雨薇姐. Names that differ in surname, 张经理 and 王经理, are two people. So are a member and that member's relative.
func sharesWord(member, name string) bool {
	if rest, ok := strings.CutPrefix(name, member); ok {
		return len(rest) == len("等人") && strings.HasSuffix(rest, "人") && !strings.HasPrefix(rest, "夫") // 阿禾三人
	}
	runes := []rune(name)
	isNamesake := len(member) == len(name) && textutil.GetLastRune(member) == textutil.GetLastRune(name)
	for i := 1; i < len(runes) && !isNamesake; i++ {
		if strings.Contains(member, string(runes[i-1:i+1])) {
			return true
		}
	}
	return false
}

// isSameParent reports whether member and name are one family's father or mother: 林母, 林妈, 林禾母亲, 林禾父母.
func isSameParent(member, name string) bool {
	const fatherWords, motherWords = "父爸爹", "母妈娘"
	return textutil.GetFirstRune(member) == textutil.GetFirstRune(name) &&
		(strings.ContainsAny(member, fatherWords) && strings.ContainsAny(name, fatherWords) ||
			strings.ContainsAny(member, motherWords) && strings.ContainsAny(name, motherWords))
}

// isAbbreviation reports whether short is full, a role or a title, without some inner characters, as 银行经理 is of 银行总经理.
func isAbbreviation(short, full string) bool {
	const minTitleLength = 12 // bytes
	if !isRole(full) && len(short) < minTitleLength || textutil.GetFirstRune(short) != textutil.GetFirstRune(full) || textutil.GetLastRune(short) != textutil.GetLastRune(full) {
		return false
	}
	for _, r := range short {
		var isFound bool
		if _, full, isFound = strings.Cut(full, string(r)); !isFound {
			return false
		}
	}
	return true
}

// isAnonymousGroup reports whether member stands for people whom the list does not name: 龙套, 长老们, 若干村民.
func isAnonymousGroup(member document.Member) bool {
	return member.Count != "" || textutil.HasAnySuffix(member.State, "人", "名", "若干") ||
		textutil.ContainsAnySubstring(member.Name, "龙套", "群演", "若干", "成员", "人员", "群众", "路人", "宾客", "大臣", "各", "众", "们")
}

// isCrowd reports whether member is an indefinite number of people: 学生若干, 众媒体.
func isCrowd(member document.Member) bool {
	return strings.Contains(member.Count+member.State, "若干") || textutil.HasAnyPrefix(member.Name, "若干", "众") || textutil.HasAnySuffix(member.Name, "群演", "龙套")
}

// isDescription reports whether member is too long for a personal name: 供销社主任, 出殡队伍.
func isDescription(member document.Member) bool {
	return member.Count == "" && len(member.Name) > len("三个字") && textutil.HasHan(member.Name)
}

// isRole reports whether name ends like an occupation or a description, and not like a personal name.
func isRole(name string) bool {
	return textutil.IsOneOf("员人者生师士兵官长老妇女男书售警察客理监仪板主领目民徒东卫镖帝娘婶爷妈叔工友姐哥层丁总鬟", textutil.GetLastRune(name))
}

// translatesPreviousSpeech reports whether line, whose fields are speech, directly follows a speech in Chinese, and has
// no Chinese except in a final remark. A bilingual cast list need not name the speaker in both languages.
func translatesPreviousSpeech(line *document.Element, speech document.Fields) bool {
	previous := line.GetSibling(-1)
	return previous != nil && previous.GetType() == document.Dialogue && !textutil.HasHan(speech.Speaker+speech.Text[:len(speech.Text)/2]) && textutil.HasHan(previous.GetFields().Text)
}

// listsTranslatedName reports whether c has name, the Chinese speaker of line, as it is in the translation below line.
func (c *castList) listsTranslatedName(line *document.Element, name string) bool {
	next := line.GetSibling(1)
	return textutil.HasHan(name) && next != nil && isSpeech(next) && translatesPreviousSpeech(next, next.GetFields()) && c.containsName(next.GetFields().Speaker)
}

// isTranslation reports whether speech has no Chinese although every one of members does. In a bilingual script, that
// is the translation of the speech above it.
func isTranslation(speech document.Fields, members []document.Member) bool {
	return !textutil.HasHan(speech.Speaker) && !textutil.HasHan(speech.Text) &&
		!slices.ContainsFunc(members, func(member document.Member) bool { return !textutil.HasHan(member.Name) })
}
