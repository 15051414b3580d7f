package layout

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// headingMark ends a heading that nothing else identifies. Unlike Fountain's leading period, it does not print.
const headingMark = "\t \t"

// headingRow is the content of a heading row, cut at its margin numbers. Concatenating the parts gives the content.
type headingRow struct {
	// leftGap and rightGap separate the numbers from the title, and rightSuffix is the period after rightNumber.
	leftNumber, leftGap, title, rightGap, rightNumber, rightSuffix string
}

// IsSceneNumber reports whether word is digits with a few letters around them: 12, 12A, 12b, A12, 3-2.
func IsSceneNumber(word string) bool {
	const maxLetterCount = 2
	isUppercase := func(r rune) bool { return r >= 'A' && r <= 'Z' }
	digits := strings.TrimRightFunc(strings.TrimLeftFunc(word, isUppercase), func(r rune) bool { return isUppercase(r) || r >= 'a' && r <= 'g' })
	return digits != "" && len(word)-len(digits) <= maxLetterCount && strings.Count(digits, "-") <= 1 &&
		strings.Trim(digits, "-") == digits && strings.Trim(digits, "0123456789-") == ""
}

func parseHeadingRow(content string) headingRow {
	const maxSuffixLength = len("1AB.")
	h := headingRow{title: content}
	if !hasDigit(content[:min(len(content), maxSuffixLength)]) && !hasDigit(content[max(0, len(content)-maxSuffixLength):]) {
		return h // most rows have no digit at either end
	}
	if end := strings.IndexAny(content, " \t.)*"); end > 0 && IsSceneNumber(content[:end]) {
		title := strings.TrimPrefix(content[end:], "*") // a revision mark
		title = strings.TrimLeftFunc(strings.TrimPrefix(strings.TrimPrefix(title, "."), ")"), unicode.IsSpace)
		gap := content[end : len(content)-len(title)]
		inner, isRepeated := strings.CutSuffix(title, " "+content[:end]) // a conversion from PDF can shrink both gaps
		if title != "" && (len(gap) > 1 || isRepeated && fountain.IsUppercase(inner) || gap == "\t" || hasHeadingPrefix(title) || strings.HasPrefix(title, "OMIT")) {
			h.leftNumber, h.leftGap, h.title = content[:end], gap, title
		}
	}
	if start := strings.LastIndexAny(h.title, " \t") + 1; start > 0 {
		number, title := strings.TrimSuffix(h.title[start:], "."), textutil.TrimSpace(h.title[:start])
		if gap := h.title[len(title):start]; IsSceneNumber(number) && (gap != " " && h.leftNumber == "" || number == h.leftNumber) {
			h.title, h.rightGap, h.rightNumber, h.rightSuffix = title, gap, number, h.title[start+len(number):]
		}
	}
	return h
}

func hasDigit(text string) bool {
	for i := range len(text) {
		if text[i] >= '0' && text[i] <= '9' {
			return true
		}
	}
	return false
}

func (h headingRow) String() string {
	return h.leftNumber + h.leftGap + h.title + h.rightGap + h.rightNumber + h.rightSuffix
}

// getText returns the heading as the text of a scene, in which a margin number has the form #12#.
func (h headingRow) getText() string {
	if h.hasNumber() {
		return h.title + " #" + cmp.Or(h.leftNumber, h.rightNumber) + "#"
	}
	return h.title
}

func (h headingRow) hasNumber() bool { return h.leftNumber != "" || h.rightNumber != "" }

// withNumber returns h with number in each margin that has one. A gap of spaces absorbs the change in length.
func (h headingRow) withNumber(number string) headingRow {
	if h.leftNumber != "" {
		h.leftNumber, h.leftGap = number, resizeGap(h.leftGap, len(h.leftNumber)-len(number))
	}
	if h.rightNumber != "" {
		h.rightNumber = number
	}
	return h
}

// resizeGap returns gap with delta more spaces, if it is alignment and remains wider than one space.
func resizeGap(gap string, delta int) string {
	const minWidth = 2
	prefix := strings.TrimRight(gap, " ")
	if width := len(gap) - len(prefix); width >= minWidth {
		return prefix + strings.Repeat(" ", max(minWidth, width+delta))
	}
	return gap
}

// hasHeadingPrefix reports whether title starts with INT., EXT. or an equivalent. A prefix in lower case needs its period.
func hasHeadingPrefix(title string) bool {
	if fountain.HasHeadingPrefix(title) {
		word, _, _ := strings.Cut(title, " ")
		return strings.Contains(word, ".") || !strings.ContainsFunc(word, unicode.IsLower)
	}
	return textutil.HasAnyPrefix(title, "EXT/INT", "INT-", "EXT-", "INT:", "EXT:", "INTERIOR.", "EXTERIOR.") ||
		textutil.HasAnyPrefix(title, "INTERIOR", "EXTERIOR") && fountain.IsUppercase(title)
}

// trimSceneLabel returns title without a first word that is a scene number of an unusual form, such as (12), 12-A or B).
func trimSceneLabel(title string) string {
	const maxLength = len("(120AB)")
	end := strings.IndexByte(title[:min(len(title), maxLength+1)], ' ')
	if end < 0 || !hasDigit(title[:end]) && !strings.HasSuffix(title[:end], ")") {
		return title
	}
	if rest := strings.TrimLeft(title[end:], " "); startsWithUppercaseWord(rest) {
		return rest
	}
	return title
}

func startsWithUppercaseWord(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	return fountain.IsUppercase(word)
}

// hasInnerSetting reports whether title has INT. or EXT. after its first word.
func hasInnerSetting(title string) bool {
	for _, setting := range [...]string{"INT.", "EXT."} {
		if before, _, ok := strings.Cut(title, setting); ok && !unicode.IsLetter(textutil.GetLastRune(before)) {
			return true
		}
	}
	return false
}

// isHeading reports whether content, a row without a declared role, is a scene heading.
func isHeading(content string) bool {
	h := parseHeadingRow(content)
	switch {
	case hasHeadingPrefix(h.title) || h.leftNumber != "" && h.rightNumber != "":
		return true
	case strings.ContainsFunc(h.title, unicode.IsLower):
		location, _, hasTime := strings.CutLast(h.title, " - ")
		return hasTime && len(h.leftGap) > len(". ") && fountain.IsUppercase(location) && hasTimeOfDay(h.title)
	case !strings.ContainsFunc(h.title, unicode.IsLetter), h.leftNumber == "" && textutil.HasAnyPrefix(h.title, `"`, "“", "TITLE -", "TITLE:", "SUPER:", "SUPER -", "SUPERIMPOSE"):
		return false
	case hasInnerSetting(h.title) || textutil.HasAnySuffix(h.title, "- CONTINUOUS", "-CONTINUOUS", "--DAY", "--NIGHT") || isTimeJump(h.title):
		return true
	case h.leftNumber != "":
		isSentence := endsSentence(h.title) && (len(h.leftGap) <= len(".  ") || !strings.HasSuffix(h.title, "."))
		if fountain.IsUppercase(h.title) && !strings.Contains(h.leftGap, ")") && !isSentence {
			return true
		}
	}
	hasSeparator := strings.Contains(h.title, "- ") || strings.Contains(h.title, ". ")
	return heading.IsSceneHeading(content) || hasSeparator && hasTimeOfDay(h.title)
}

func hasTimeOfDay(title string) bool {
	return heading.GetPart(document.Fields{Type: document.Scene, Text: title}, heading.Time) != ""
}

// isNumberedShot reports whether content is a scene number, one space and a title in capitals. A count precedes a plural, and
// an ordinal or a telephone number can start a cue.
func isNumberedShot(content string) bool {
	const maxSceneNumber = 800
	label, title, _ := strings.Cut(content, " ")
	digits := strings.TrimRight(label, "ABCEFG")
	if len(digits) > len("100") || !hasDigit(digits) {
		return false
	}
	number, err := strconv.Atoi(digits)
	firstWord, _, _ := strings.Cut(title, " ")
	return err == nil && number <= maxSceneNumber && len(firstWord) > 1 && unicode.IsUpper(rune(title[0])) && fountain.IsUppercase(title) &&
		(!strings.HasSuffix(firstWord, "S") || strings.HasSuffix(firstWord, "'S")) && !endsSentence(title) && !hasVoiceExtension(title)
}

// isTimeJump reports whether title, which is in capitals, is a heading such as MOMENTS LATER.
func isTimeJump(title string) bool {
	const maxSpaceCount = 3
	return (title == "LATER" || title == "CONTINUOUS" || strings.HasSuffix(title, " LATER")) && strings.Count(title, " ") <= maxSpaceCount && !strings.Contains(title, ":")
}

// editHeading returns the whole row of a scene heading with text. index is the existing row, or -1. If opener is not
// empty, the row gets [headingMark], or opener if it has a marker or a revision mark already.
func (s *Source) editHeading(index int, text, opener string) string {
	indentation, h, trailing := s.GetRowStyle(Heading).indentation, headingRow{}, ""
	if index >= 0 {
		indentation, h, trailing = s.getIndentation(index), parseHeadingRow(s.getContent(index)), s.getTrailing(index)
	}
	if trailing == headingMark {
		trailing = ""
	}
	if opener != "" && (index < 0 || !s.rows[index].isMarked) && !strings.Contains(trailing, "*") {
		opener, trailing = "", headingMark
	}
	title, number := fountain.CutSceneNumber(text)
	_, inlineNumber := fountain.CutSceneNumber(h.title)
	if number = strings.Trim(number, " \t#"); inlineNumber != "" && !h.hasNumber() || !IsSceneNumber(number) {
		title, number = text, ""
	}
	title = opener + title
	switch {
	case number == "" && h.hasNumber():
		indentation, h = s.GetRowStyle(Heading).indentation, headingRow{}
	case number != "" && !h.hasNumber():
		indentation, h = s.getStyle().numberedIndentation, s.getStyle().numberedHeading
		h.rightGap = resizeGap(h.rightGap, utf8.RuneCountInString(h.title)-utf8.RuneCountInString(title))
	}
	h.title = title
	return indentation + h.withNumber(number).String() + trailing
}
