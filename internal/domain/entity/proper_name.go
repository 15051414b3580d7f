package entity

import (
	"slices"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// minFullNameCount is the number of times that a word must adjoin a name to be taken for part of it without other evidence.
const minFullNameCount = 5

// countNeighbors returns f.neighborCounts for d. A script introduces a character in capitals or in words, so EDWARD BLOOM
// in a line of action shows that Edward Bloom is EDWARD, whereas nothing shows that Mark Twain is MARK.
func (f *mentionFinder) countNeighbors(d *document.Document) map[string]int {
	firstWord, _, _ := strings.Cut(f.Name, " ")
	spellings := [...]string{firstWord, strings.ToUpper(firstWord), toTitleCase(strings.ToLower(firstWord)), toTitleCase(firstWord)}
	neighbors, _, _ := selector.CollectElements(selector.SelectDocument(d), document.LineLevel, "", func(neighbors []string, line *document.Element) ([]string, error) {
		if !slices.ContainsFunc(spellings[:], line.MayContainWord) {
			return neighbors, nil
		}
		return f.appendNeighborWords(neighbors, line.GetFields()), nil
	})
	counts := map[string]int{}
	for _, word := range neighbors {
		counts[word]++
	}
	return counts
}

// appendNeighborWords appends each capitalized word that adjoins the name in line, in upper case. It appends the word
// minFullNameCount times if line introduces the character.
func (f *mentionFinder) appendNeighborWords(neighbors []string, line document.Fields) []string {
	for _, span := range findWords(line.Text, f.Name) {
		o := occurrence{before: line.Text[:span.Start], word: span.GetText(line.Text), after: line.Text[span.End:]}
		for i, word := range [...]string{o.getPreviousWord(), o.getNextWord()} {
			// fullName starts at the first of the two words.
			fullName := o
			if i == 0 {
				fullName = o.extendToPreviousWord()
			}
			lead := strings.ToLower(fullName.before[max(len(fullName.before)-len("name is "), 0):])
			switch {
			case len(word) < 2 || toponymSuffixes.containsWord(word):
			case detectCase(o.word) == upperCase:
				if line.Type != document.Dialogue && detectCase(word) == upperCase {
					neighbors = append(neighbors, slices.Repeat([]string{strings.ToUpper(word)}, minFullNameCount)...)
				}
			case !isCapitalized(word):
			case textutil.HasAnySuffix(lead, "name is ", "name's ") || line.IsSpokenBy(f.Name) && textutil.HasAnySuffix(lead, "i'm ", "i’m ", "i am ", "this is ", "it's ", "it’s "):
				neighbors = append(neighbors, slices.Repeat([]string{strings.ToUpper(word)}, minFullNameCount)...)
			case i > 0 || !fullName.startsSentence():
				neighbors = append(neighbors, strings.ToUpper(word))
			}
		}
	}
	return neighbors
}

// extendToPreviousWord returns an occurrence that starts one word before o. Only its preceding text is valid.
func (o occurrence) extendToPreviousWord() occurrence {
	return occurrence{before: strings.TrimRightFunc(strings.TrimRight(o.before, wordSeparators), textutil.IsWordRune)}
}

func isCapitalized(word string) bool {
	return unicode.IsUpper(textutil.GetFirstRune(word)) && detectCase(word) == mixedCase
}

// isCapitalizedVerb reports whether word has a verb's suffix, and is in lower case elsewhere in the script: "Evan Looks".
func (f *mentionFinder) isCapitalizedVerb(word string) bool {
	return textutil.HasAnySuffix(word, "s", "ed", "ing") && len(word) > len("King") && f.occursInLowerCase(word)
}

// isNameAtSentenceStart reports whether word, whose capital starts a sentence, has it elsewhere too, and is a name.
func (f *mentionFinder) isNameAtSentenceStart(word string) bool {
	return toponymPrefixes.containsWord(word) || f.neighborCounts[strings.ToUpper(word)] > 0 && !f.occursInLowerCase(word)
}

func (f *mentionFinder) occursInLowerCase(word string) bool {
	return f.manuscript != nil && slices.ContainsFunc(f.manuscript.Files, func(file document.File) bool {
		return strings.Contains(file.Source.GetText(), " "+strings.ToLower(word)+" ")
	})
}

// isOftenInLowerCase reports whether the script uses the name as a common word. A few occurrences in lower case among
// many with a capital are typing errors, or text that Final Draft displays in capitals.
func (f *mentionFinder) isOftenInLowerCase() bool {
	const maxNamesPerWord = 20
	wordCount, nameCount := 0, 0
	for _, file := range f.manuscript.Files {
		wordCount += strings.Count(file.Source.GetText(), " "+strings.ToLower(f.Name)+" ")
		nameCount += strings.Count(file.Source.GetText(), toTitleCase(strings.ToLower(f.Name)))
	}
	return wordCount > 0 && wordCount*maxNamesPerWord >= nameCount
}

// isFullNameWord reports whether the script shows that word is part of the character's full name.
func (f *mentionFinder) isFullNameWord(word string) bool {
	return f.neighborCounts[strings.ToUpper(word)] >= minFullNameCount
}

// classifyProperName classifies o, which is a name, by whether an adjacent capitalized word makes it part of another.
func (f *mentionFinder) classifyProperName(o occurrence) MentionKind {
	isOtherName := func(word string) bool {
		return isCapitalized(word) && !f.isFullNameWord(word) && f.index.GetEntity(Ref{Character, word}) == nil
	}
	previous, next := o.getPreviousWord(), o.getNextWord()
	afterNext := strings.TrimPrefix(strings.TrimLeft(o.after, wordSeparators), next)
	isMiddleName := f.isFullNameWord(getFirstWord(afterNext)) && isCapitalized(getFirstWord(afterNext))
	switch {
	case detectCase(o.word) == upperCase:
	case isOtherName(next) && !isMiddleName && !strings.HasPrefix(o.after, "\n") && !f.isCapitalizedVerb(next),
		isOtherName(previous) && !nameTitles.containsWord(previous) && (!o.extendToPreviousWord().startsSentence() || f.isNameAtSentenceStart(previous)),
		textutil.HasAnySuffix(o.before, "St. ", "Mt. "),
		textutil.HasAnySuffix(o.before, "D'", "D’") && !(occurrence{before: o.before[:strings.LastIndexByte(o.before, 'D')]}).startsSentence():
		return AmbiguousMention
	}
	return DefiniteMention
}
