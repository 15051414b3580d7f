package fountain

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// This file is the grammar of headings, transitions and parentheticals, which Final Draft and screenplay layout share.

// HasHeadingPrefix reports whether content starts with INT, EXT or an equivalent in another language.
func HasHeadingPrefix(content string) bool {
	return content != "" && mayStartHeading[content[0]] && (hasStandardPrefix(content) || hasLocalizedPrefix(content))
}

// IsTransition reports whether content is in capitals and ends with "TO:".
func IsTransition(content string) bool {
	return strings.HasSuffix(content, "TO:") && IsUppercase(content)
}

// FindParenthesized returns the trimmed span inside the parentheses that enclose text, or all of text if none do.
func FindParenthesized(text string) document.Span {
	if !IsParenthetical(text) {
		return document.NewSpan(0, len(text))
	}
	openLength, closeLength := measureParentheses(text)
	return trimSpace(text, document.NewSpan(openLength, len(text)-closeLength))
}

// measureParentheses returns the byte lengths of the two parentheses that enclose parenthetical.
func measureParentheses(parenthetical string) (openLength, closeLength int) {
	_, openLength = utf8.DecodeRuneInString(parenthetical)
	_, closeLength = utf8.DecodeLastRuneInString(parenthetical)
	return openLength, closeLength
}

// IsParenthetical reports whether one pair of parentheses encloses text.
func IsParenthetical(text string) bool { return textutil.FindParenthetical(text) == 0 }

// ReplaceParenthesized returns the text of a parenthetical, which is empty for a new one, with another delivery.
func ReplaceParenthesized(text, delivery string) string {
	if text == "" {
		return "(" + delivery + ")"
	}
	return document.ReplaceSpan(text, FindParenthesized(text), delivery)
}

// classifyScreenplayLine classifies the content of a line by screenplay convention
// alone, as kindHeading, kindTransition, kindCue or kindAction.
func classifyScreenplayLine(content string) lineKind {
	if HasHeadingPrefix(content) {
		return kindHeading
	}
	// Most lines are decided by their leading ASCII capitals and spaces.
	length := 0
	for length < len(content) && (content[length]-'A' <= 'Z'-'A' || content[length] == ' ') {
		length++
	}
	switch {
	case length == len(content) && content[0] != ' ':
		return kindCue
	case length < len(content) && content[length]-'a' <= 'z'-'a':
		return kindAction
	case IsTransition(content):
		return kindTransition
	case Cue(content).HasUppercaseName():
		return kindCue
	}
	return kindAction
}

// findHeadingPrefix returns the INT, EXT or similar prefix of content, or "". It skips
// leading emphasis.
func findHeadingPrefix(content string) string {
	for content != "" && textutil.IsEmphasisMark(content[0]) {
		content = content[1:]
	}
	if len(content) < 4 || content[0]|0x20 != 'i' && content[0]|0x20 != 'e' {
		return ""
	}
	for _, prefix := range [...]string{"INT", "EXT", "EST", "I/E", "I./E", "INT/EXT"} {
		if length := len(prefix); len(content) > length && content[1]|0x20 == prefix[1]|0x20 && strings.EqualFold(content[:length], prefix) {
			if next, _ := utf8.DecodeRuneInString(content[length:]); next == '.' || unicode.IsSpace(next) {
				return content[:length]
			}
		}
	}
	return ""
}

func hasStandardPrefix(content string) bool { return findHeadingPrefix(content) != "" }

// hasLocalizedPrefix reports whether content, which is not empty, starts with a heading
// prefix that the specification lacks, such as a Russian or Chinese one after a scene number.
func hasLocalizedPrefix(content string) bool {
	switch content[0] {
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		// "12 EXT. PIER" is action, as in the specification.
		rest := strings.TrimLeft(strings.TrimLeft(content, "0123456789"), ". ")
		return rest != "" && rest[0] >= utf8.RuneSelf && hasLocalizedPrefix(rest)
	case "И"[0], "内"[0], 'I', 'E':
		for _, prefix := range [...]string{"ИНТ.", "НАТ.", "ИНТ/НАТ", "НАТ/ИНТ", "内景 ", "外景 ", "内外景 ", "内景/外景 ", "INT。", "EXT。", "EXT/INT.", "EXT/INT ", "E/I.", "E/I "} {
			if content[0] == prefix[0] && strings.HasPrefix(content, prefix) {
				return true
			}
		}
		if strings.HasPrefix(content, "场景") {
			firstLine, _, _ := strings.Cut(document.NormalizeNewlines(content[:min(len(content), 256)]), "\n")
			return heading.IsSceneHeading(strings.TrimSpace(firstLine))
		}
	}
	return false
}

// CutSceneNumber splits a scene heading before its "#12#" and the spaces that precede it.
func CutSceneNumber(text string) (title, number string) {
	if rest, isClosed := strings.CutSuffix(text, "#"); isClosed {
		if i := strings.LastIndexByte(rest, '#'); i > 0 && !strings.ContainsAny(rest[i:], " *_") {
			title = strings.TrimRight(text[:i], " \t")
			return title, text[len(title):]
		}
	}
	return text, ""
}

// IsUppercase reports whether text has an upper-case letter and no lower-case one.
func IsUppercase(text string) bool {
	hasUpper := false
	for _, r := range text {
		switch {
		case 'A' <= r && r <= 'Z':
			hasUpper = true
		case r < 'a', 0x3000 <= r && r < 0xA000: // Chinese and Japanese have no case.
		case unicode.IsLower(r):
			return false
		case unicode.IsUpper(r):
			hasUpper = true
		}
	}
	return hasUpper
}
