package document

import (
	"strings"
	"unicode/utf8"
)

// IsSameName reports whether a and b are equal, ignoring case.
func IsSameName(a, b string) bool { return a == b || !IsHanName(a) && strings.EqualFold(a, b) }

// GetNameKey returns a map key that is equal for the names that [IsSameName] accepts.
func GetNameKey(name string) string {
	if IsHanName(name) {
		return name
	}
	return strings.ToUpper(name)
}

// IsHanName reports whether name is non-empty and consists of U+4000 to U+9FFF, the common Chinese characters. Such a
// name has no case, which the unicode tables are slow to establish.
func IsHanName(name string) bool {
	offset := 0
	for offset+2 < len(name) && 0xE4 <= name[offset] && name[offset] <= 0xE9 {
		offset += 3
	}
	return offset > 0 && offset == len(name)
}

// AppendSpeakerSpans appends the span of each name in speaker to spans. A speaker has several names when they share a
// line: "阿禾、老杜", "MARA & JONAS".
func AppendSpeakerSpans(spans []Span, speaker string) []Span {
	start := 0
	appendName := func(end int) {
		part := speaker[start:end]
		if name := strings.TrimSpace(part); name != "" {
			offset := start + strings.Index(part, name)
			spans = append(spans, NewSpan(offset, offset+len(name)))
		}
	}
	for i := 0; i < len(speaker); {
		length := measureNameSeparator(speaker[i:])
		if length == 0 {
			i++
			continue
		}
		appendName(i)
		i += length
		start = i
	}
	appendName(len(speaker))
	return spans
}

// measureNameSeparator returns the length in bytes of the name separator at the start of text, or 0.
func measureNameSeparator(text string) int {
	switch text[0] {
	case '/', '&', '+':
		return 1
	case ',':
		if rest := strings.ToUpper(strings.Trim(text[1:], " .")); rest != "JR" && rest != "SR" { // "SMITH, JR." is one name
			return 1
		}
	case ' ':
		if len(text) > len(" and ") && strings.EqualFold(text[:len(" and ")], " and ") {
			return len(" and ")
		}
	case 0xE3, 0xEF:
		if r, length := utf8.DecodeRuneInString(text); strings.ContainsRune("、，／＆", r) {
			return length
		}
	}
	return 0
}

// IsSpokenBy reports whether name is the speaker of f, or one of its names.
func (f Fields) IsSpokenBy(name string) bool {
	if IsSameName(f.Speaker, name) {
		return true
	}
	if len(f.Speaker) <= len(name) {
		return false
	}
	var buffer [4]Span
	for _, span := range AppendSpeakerSpans(buffer[:0], f.Speaker) {
		if IsSameName(span.GetText(f.Speaker), name) {
			return true
		}
	}
	return false
}

// MatchMembersByName pairs the entries of two versions of a list by exact name. oldIndexes has, for each of newMembers,
// its index in oldMembers or -1. isMatched reports which of oldMembers are paired, each at most once.
func MatchMembersByName(oldMembers, newMembers []Member) (oldIndexes []int, isMatched []bool) {
	unmatched := map[string][]int{}
	for i, member := range oldMembers {
		unmatched[member.Name] = append(unmatched[member.Name], i)
	}
	oldIndexes, isMatched = make([]int, len(newMembers)), make([]bool, len(oldMembers))
	for i, member := range newMembers {
		oldIndexes[i] = -1
		if indexes := unmatched[member.Name]; len(indexes) > 0 {
			oldIndexes[i], isMatched[indexes[0]], unmatched[member.Name] = indexes[0], true, indexes[1:]
		}
	}
	return oldIndexes, isMatched
}
