package entity

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/lexicon"
	"github.com/doctool/doctool/internal/domain/textutil"
)

const (
	compoundSurnames wordSet = " 欧阳 上官 司马 慕容 诸葛 南宫 东方 西门 皇甫 令狐 司徒 宇文 长孙 独孤 夏侯 公孙 端木 轩辕 百里 纳兰 尉迟 "
	// surnameSuffixes form an address with a surname, and givenNameSuffixes a nickname with one character of a given name.
	surnameSuffixes   = "小姐 先生 女士 夫人 太太 姑娘 公子 少爷 少 总 董 老板 老师 教授 医生 大夫 律师 经理 队长 警官 大人 将军 师傅 大哥 哥 姐 兄 叔 姨 爷 某"
	givenNameSuffixes = "儿 哥 姐 宝 妹 爷"
)

// nickname is a likely other name for a character.
type nickname struct {
	text string
	// newText is the same form of the character's new name, or "" if that form may refer to someone else.
	newText string
	count   int
}

// findNicknames returns the likely nicknames of f's character in text, the most frequent first.
func (f *mentionFinder) findNicknames(text, newName string) (found []nickname) {
	candidates := f.listEnglishNicknames()
	if f.isChinese {
		candidates, text = listChineseNicknames(f.Name, newName), selectLines(text, textutil.GetFirstRune(f.Name), textutil.GetLastRune(f.Name))
	}
	for _, candidate := range candidates {
		isListed := slices.ContainsFunc(found, func(other nickname) bool { return other.text == candidate.text })
		if isListed || candidate.text == candidate.newText || ContainsWord(newName, candidate.text) || ContainsWord(candidate.text, f.Name) || !strings.Contains(text, candidate.text) {
			continue
		}
		if candidate.count = f.countNickname(text, candidate.text); candidate.count > 0 {
			found = append(found, candidate)
		}
	}
	slices.SortStableFunc(found, func(a, b nickname) int { return b.count - a.count })
	return found
}

// selectLines returns the lines of text that contain a or b. Every Chinese nickname has the first or last character of the
// name, and searching the whole text for each would take longer.
func selectLines(text string, a, b rune) string {
	var selected strings.Builder
	for line := range strings.Lines(text) {
		if strings.ContainsRune(line, a) || strings.ContainsRune(line, b) {
			selected.WriteString(line)
		}
	}
	return selected.String()
}

// countNickname returns the number of uses of name in text, or 0 if none is certainly a name.
func (f *mentionFinder) countNickname(text, name string) (count int) {
	finder, hasDefiniteUse := f.index.newMentionFinder(Ref{Character, name}), false
	finder.neighborCounts, finder.manuscript = f.neighborCounts, f.manuscript
	for span, kind := range finder.iterateOccurrences(text, spokenProse) {
		if kind < AmbiguousMention || span.GetText(text) != name || isWithinName(text, span, f.Name) {
			continue
		}
		count++
		// Any word has a capital at the start of a sentence.
		hasDefiniteUse = hasDefiniteUse || kind == DefiniteMention && (f.isChinese || strings.Contains(name, " ") || !(occurrence{before: text[:span.Start]}).startsSentence())
	}
	if !hasDefiniteUse {
		return 0
	}
	return count
}

// isWithinName reports whether span, a match in text, is part of an occurrence of the longer name.
func isWithinName(text string, span document.Span, name string) bool {
	if len(name) <= span.Len() {
		return false
	}
	start := max(int(span.End)-len(name), 0)
	outer, ok := findWord(text[:min(int(span.Start)+len(name)+utf8.UTFMax, len(text))], name, start)
	return ok && outer.Start <= span.Start && span.End <= outer.End
}

// listChineseNicknames returns the usual nicknames and forms of address for name.
func listChineseNicknames(name, newName string) (candidates []nickname) {
	surname, givenName := splitChineseName(name)
	_, newGivenName := splitChineseName(newName)
	if givenName == "" {
		return nil
	}
	addCandidate := func(buildForm func(givenName, lastCharacter string) string) {
		candidate := nickname{text: buildForm(givenName, givenName[len(givenName)-hanSize:])}
		if newGivenName != "" {
			candidate.newText = buildForm(newGivenName, newGivenName[len(newGivenName)-hanSize:])
		}
		if len(candidate.text) > hanSize && !isFrequentWord(candidate.text) {
			if len(candidate.newText) == hanSize {
				candidate.newText = newName
			}
			candidates = append(candidates, candidate)
		}
	}
	addCandidate(func(givenName, _ string) string { return givenName })
	addCandidate(func(_, last string) string { return last + last })
	for _, prefix := range [...]string{"小", "阿"} {
		addCandidate(func(_, last string) string { return prefix + last })
	}
	for suffix := range strings.FieldsSeq(givenNameSuffixes) {
		addCandidate(func(_, last string) string { return last + suffix })
	}
	if wordSet(" 小 老 阿 大 ").containsWord(surname) || strings.HasPrefix(newName, surname) {
		return candidates
	}
	for suffix := range strings.FieldsSeq(surnameSuffixes) {
		candidates = append(candidates, nickname{text: surname + suffix})
	}
	for _, text := range [...]string{"小" + surname, "老" + surname} {
		if !isFrequentWord(text) {
			candidates = append(candidates, nickname{text: text})
		}
	}
	return candidates
}

// isFrequentWord reports whether text is too common a word to be only a name: 小子, 妹妹.
func isFrequentWord(text string) bool {
	const maxCost = 16
	words, cost := lexicon.SegmentText(text, 0, 0)
	return len(words) == 1 && cost <= maxCost
}

// splitChineseName divides a name of two to four Chinese characters. It returns empty strings for any other name.
func splitChineseName(name string) (surname, givenName string) {
	switch {
	case !document.IsHanName(name) || len(name) < 2*hanSize || len(name) > 4*hanSize:
		return "", ""
	case len(name) > 2*hanSize && compoundSurnames.containsWord(name[:2*hanSize]):
		return name[:2*hanSize], name[2*hanSize:]
	}
	return name[:hanSize], name[hanSize:]
}

// listEnglishNicknames returns each word of the character's full name, alone and with a title, and the short forms of
// its first word: Ed and Eddie for Edward.
func (f *mentionFinder) listEnglishNicknames() (candidates []nickname) {
	words := strings.Fields(f.Name)
	otherWords := slices.DeleteFunc(slices.Sorted(maps.Keys(f.neighborCounts)), func(word string) bool { return !f.isFullNameWord(word) })
	for _, word := range append(otherWords, words...) {
		if word = toTitleCase(word); nameTitles.containsWord(strings.TrimSuffix(word, ".")) {
			continue
		}
		for _, title := range [...]string{"Mr. ", "Mrs. ", "Ms. ", "Miss ", "Dr. "} {
			candidates = append(candidates, nickname{text: title + word})
		}
		if len(words) > 1 {
			candidates = append(candidates, nickname{text: word})
		}
	}
	first := toTitleCase(words[0])
	for length := 2; length < len(first) && textutil.IsLatin(rune(first[length])); length++ {
		stem, last := first[:length], first[length-1:length]
		for _, suffix := range [...]string{"", "y", "ie", last + "y", last + "ie"} {
			candidates = append(candidates, nickname{text: stem + suffix})
		}
	}
	return candidates
}
