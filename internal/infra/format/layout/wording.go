package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// Where dialogue and action have the same indent, the text of a row decides between them. Each feature of the row adds
// to a score, which is positive for action and negative for dialogue. The weights are rounded log-odds, from a logistic
// regression on screenplays whose indents give the answer. No score depends on another scene.

// maxSpokenScore is the greatest score of a row that is clearly dialogue.
const maxSpokenScore = -3

// looksSpoken reports whether the words of content are clearly those of a speech.
func looksSpoken(content string) bool { return scoreWording(content) <= maxSpokenScore }

// hasSpokenWord reports whether content has a word or a question that would make it look spoken if it had no other.
func hasSpokenWord(content string) bool {
	content, _, _ = strings.Cut(content, `"`)
	return slices.ContainsFunc(strings.Fields(content), looksSpoken)
}

// scoreWording scores the words and punctuation of content, apart from a quotation that follows its first word.
func scoreWording(content string) (score int) {
	if strings.HasSuffix(content, ":") {
		score += 2
	}
	content, _, _ = strings.Cut(strings.TrimPrefix(content, `"`), `"`)
	isUppercase := fountain.IsUppercase(content)
	if strings.Contains(content, "?") || strings.Contains(content, "!") && !isUppercase { // BANG! is a sound effect
		score -= 4
	}
	const maxSubjectWordCount = 3
	wordCount, hasVerb, hasCapitals := 0, false, false
	for word := range strings.FieldsFuncSeq(content, func(r rune) bool { return !textutil.IsLatin(r) && r != '\'' }) {
		stem, ending, _ := strings.Cut(word, "'")
		score += scoreWord(stem, wordCount == 0)
		if ending != "" && ending != "s" && ending != "S" {
			score--
		}
		hasCapitals = hasCapitals || len(stem) > 2 && fountain.IsUppercase(stem)
		if !hasVerb && wordCount <= maxSubjectWordCount && unicode.IsLower(rune(word[0])) && !strings.HasSuffix(word, "ly") {
			hasVerb, score = true, score+scoreTense(word)
		}
		wordCount++
	}
	if hasCapitals && !isUppercase {
		score += 3
	}
	return score
}

// scoreWord scores one word in any letter case. isFirst is true if it starts its row.
func scoreWord(word string, isFirst bool) int {
	var lowercase [len("laughter")]byte
	if len(word) > len(lowercase) {
		return 0
	}
	for i := range len(word) {
		lowercase[i] = word[i] | 0x20
	}
	switch string(lowercase[:len(word)]) {
	case "i", "me", "my", "you", "your", "us", "our", "let", "please", "yes", "yeah", "oh", "okay":
		return -3
	case "we", "was", "were", "had", "have", "been", "be", "will", "here", "always", "that", "like", "get", "got", "just", "it", "not", "come":
		return -1
	case "his", "her", "him", "their", "into", "at", "off", "up", "down", "away", "from", "again", "then", "door", "face", "head":
		return 1
	case "beat", "pause", "silence", "laughter", "laugh", "smile", "smiles", "nods", "looks", "eyes", "turns", "stares", "answer", "doesn", "hear":
		return 3
	case "the", "a", "an", "as", "he", "she", "they", "suddenly", "another", "everyone", "on":
		if isFirst {
			return 1
		}
	}
	return 0
}

// scoreTense scores the word after a subject. Action is in the present tense and the third person.
func scoreTense(verb string) int {
	switch {
	case strings.HasSuffix(verb, "ed"):
		return -1
	case len(verb) > len("was") && strings.HasSuffix(verb, "s") && !textutil.HasAnySuffix(verb, "ss", "us", "'s", "this", "does", "knows", "wants", "thinks", "needs", "loves", "means"):
		return 3
	}
	return 0
}

// scoreRow scores the wording of content, and its length if dialogue is narrower than action.
func (m *metrics) scoreRow(content string) int {
	score := scoreWording(content)
	switch length := utf8.RuneCountInString(content); {
	case !m.hasNarrowSpeeches():
		return score
	case length >= m.wideLength+5:
		return score + 9
	case length >= m.wideLength:
		return score + 4
	case !endsSentence(content) && !strings.HasSuffix(content, ":"): // wrapped at the margin of dialogue
		return score - 4
	case length >= m.wideLength-3:
		return score + 1
	}
	return score
}

// scoreRowBreak scores the break between the dialogue row previous and the row content. A row of the same speech would
// have started in previous if its first word had fitted there.
func (m *metrics) scoreRowBreak(previous, content string) int {
	firstWord, _, _ := strings.Cut(content, " ")
	score := -1
	switch joinedLength := len(previous) + len(" ") + len(firstWord); {
	case !m.isWrapped && !m.hasBrokenParagraphs:
		return 1
	case m.hasUnwrappedSpeeches || joinedLength < 24:
		score = 5
	case joinedLength < 30:
		score = 3
	case joinedLength < 34:
		score = 2
	}
	if !endsSentence(previous) || textutil.HasAnySuffix(previous, "Mr.", "Mrs.", "Dr.") {
		score -= 5
	}
	return score
}
