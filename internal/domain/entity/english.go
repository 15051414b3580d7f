package entity

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/textutil"
)

// Letter case distinguishes most English names from the common words with the same letters. At the start of a sentence
// and in all-caps text, the adjacent words decide.
const (
	modalVerbs wordSet = " will may can "
	months     wordSet = " april may june august march "
	// commonEnglishWords has the other names that are also words.
	commonEnglishWords wordSet = " rose bill mark pat rob sue grant hope faith grace joy dawn chase chuck jack nick ray frank art bob buck bud carol " +
		"cliff crystal daisy dean don drew earl eve gene guy hazel heather holly hunter iris ivy jade lance lily max miles " +
		"olive pearl penny reed rich robin ruby rusty sandy skip sky summer autumn violet wade ward amber angel cash " +
		"harmony honey glen dale clay stone river rain storm red brick steel ping man woman boy girl "
	subjectPronouns wordSet = " i you he she it we they there anyone anybody someone somebody everyone everybody "
	// objectWords follow a verb, and never a subject.
	objectWords wordSet = " me him us them it you the a an my your his her our their this that these those not be "
	// directObjectWords are the objectWords that are not words of other languages, where they could follow a name.
	directObjectWords wordSet = " him us them the my your his her our their some "
	// compoundHeads show that the preceding word is a common noun: rose petals.
	compoundHeads wordSet = " petals petal bush bushes buds garden gardens water light power "
	// nounIdioms are the phrases in which a verb follows the common noun, and not the name.
	nounIdioms wordSet = " dawn-breaks storm-breaks hope-springs "
	// toponymSuffixes make the preceding name part of the name of a location or holiday.
	toponymSuffixes wordSet = " street avenue road lane boulevard park river county hospital hotel day "
	articles        wordSet = " a an the "
	// predicateWords follow a subject, and have no regular verb suffix.
	predicateWords wordSet = " and or can could will would should must might may did had said told took went came saw got gave made knew " +
		"left paid kept held met brought thought ran sat stood found just never almost already always again only also even very quite half somehow still now then too here in at on with who "
	// elidedWords lose their vowel before a name in French, Italian and Catalan: d'Anne, dell'Anna.
	elidedWords wordSet = " d l qu n s c m t j jusqu lorsqu puisqu quoiqu dell all dall nell sull coll quell un ch "
	// nameTitles precede a person's name without making it another name.
	nameTitles wordSet = " mr mrs ms miss mister madam madame monsieur herr frau señor señora sir lady lord dame dr doctor professor nurse " +
		"uncle aunt auntie cousin brother sister father mother grandpa grandma papa mama king queen prince princess master " +
		"captain commander colonel major general lieutenant lt sergeant corporal private admiral officer detective inspector agent " +
		"minister chief sheriff judge mayor senator president reverend rabbi coach dear poor little old young big oh hey hi hello "
	// toponymPrefixes make the following name part of the name of a location or a saint.
	toponymPrefixes wordSet = " saint san santa lake mount fort port cape "
	// shotWords adjoin the subject of a shot: ON MARA, MARA AND JONAS, MARA-POV.
	shotWords    wordSet = " on of to at with and across past behind toward resuming favoring emphasizing including follow following pov close closeup "
	datePrefixes wordSet = " in last next this until till since early late mid every by during "
)

// classifyEnglish classifies o, an occurrence of a name that has no Chinese characters.
func (f *mentionFinder) classifyEnglish(o occurrence) MentionKind {
	letters := detectCase(o.word)
	if letters == lowerCase && o.prose == headingProse {
		letters = upperCase
	}
	switch {
	case o.isInContraction():
		return OrdinaryWord
	case f.Kind != Character:
		return DefiniteMention
	case letters == lowerCase && f.isCommonWord:
		return OrdinaryWord
	case letters == lowerCase && startsWithPossessive(o.after) && !objectWords.containsWord(o.getPreviousWord()) && !f.isDictionaryWord:
		return DefiniteMention // Final Draft shows "walter's room" in capitals
	case letters == lowerCase, o.isInHyphenatedName():
		return AmbiguousMention
	case months.containsWord(o.word) && o.isInDate():
		return OrdinaryWord
	case !f.isCommonWord && o.mayBeCommonWord(f.isDictionaryWord):
		return AmbiguousMention
	case !f.isCommonWord:
		return f.classifyProperName(o)
	}
	if kind := o.classifyCommonWord(letters); kind != DefiniteMention {
		return kind
	}
	return f.classifyProperName(o)
}

// mayBeCommonWord reports whether the words around o, a capitalized name that is not in commonEnglishWords, suggest a verb
// or a noun: "Cook the rice", "a WOLF". isKnownWord is the result of [mentionFinder.isOftenInLowerCase].
func (o occurrence) mayBeCommonWord(isKnownWord bool) bool {
	switch {
	case strings.HasPrefix(o.after, "\n"):
		return false
	case o.startsSentence() && detectCase(o.word) == mixedCase:
		return directObjectWords.containsWord(o.getNextWord()) || isKnownWord && o.classifySentenceStart() != DefiniteMention
	}
	return isKnownWord && wordSet(" a an ").containsWord(o.getPreviousWord())
}

// classifyCommonWord classifies o, a capitalized word that is both a name and a common word.
func (o occurrence) classifyCommonWord(letters letterCase) MentionKind {
	switch {
	case startsWithPossessive(o.after):
		return DefiniteMention
	case letters == upperCase:
		return o.classifyAllCaps()
	case o.startsSentence():
		return o.classifySentenceStart()
	case articles.containsWord(o.getPreviousWord()):
		return AmbiguousMention
	}
	return DefiniteMention
}

func (o occurrence) getNextWord() string     { return getFirstWord(o.after) }
func (o occurrence) getPreviousWord() string { return getLastWord(o.before) }

func (o occurrence) getSecondPreviousWord() string {
	return o.extendToPreviousWord().getPreviousWord()
}

// isInContraction reports whether o is part of a word with an apostrophe: Don in "Don't", Neil in "O'Neil".
func (o occurrence) isInContraction() bool {
	if r, size := utf8.DecodeRuneInString(o.after); isApostrophe(r) && textutil.IsWordRune(textutil.GetFirstRune(o.after[size:])) {
		return !wordSet(" s ll d ve ").containsWord(getFirstWord(o.after[size:]))
	}
	r, size := utf8.DecodeLastRuneInString(o.before)
	prefix := o.before[:len(o.before)-size]
	return isApostrophe(r) && textutil.IsWordRune(textutil.GetLastRune(prefix)) && !elidedWords.containsWord(getLastWord(prefix))
}

// isInHyphenatedName reports whether o is one half of a name such as Mary-Jane.
func (o occurrence) isInHyphenatedName() bool {
	after, hasHyphenAfter := strings.CutPrefix(o.after, "-")
	before, hasHyphenBefore := strings.CutSuffix(o.before, "-")
	if hasHyphenAfter && shotWords.containsWord(getFirstWord(after)) {
		return false
	}
	return hasHyphenAfter && unicode.IsUpper(textutil.GetFirstRune(after)) ||
		hasHyphenBefore && unicode.IsUpper(textutil.GetFirstRune(getLastWord(before))) && textutil.IsWordRune(textutil.GetLastRune(before))
}

func (o occurrence) isInDate() bool {
	isNumber := func(word string) bool { return unicode.IsDigit(textutil.GetFirstRune(word)) }
	previous := o.getPreviousWord()
	return datePrefixes.containsWord(previous) || isNumber(o.getNextWord()) || isNumber(previous) ||
		strings.EqualFold(previous, "of") && isNumber(o.getSecondPreviousWord())
}

func (o occurrence) startsSentence() bool {
	last := textutil.GetLastRune(strings.TrimRight(o.before, " \t\u00a0*_"))
	return !textutil.IsWordRune(last) && last != ',' && last != ';'
}

func (o occurrence) isInQuestion() bool {
	const maxSentenceLength = 400
	rest := o.after[:min(len(o.after), maxSentenceLength)]
	end := strings.IndexAny(rest, ".!?")
	return end >= 0 && rest[end] == '?'
}

// classifySentenceStart classifies o, a capitalized common word at the start of a sentence.
func (o occurrence) classifySentenceStart() MentionKind {
	next, isModal := o.getNextWord(), modalVerbs.containsWord(o.word)
	followsVerb := subjectPronouns.containsWord(next) || objectWords.containsWord(next)
	switch {
	case next == "":
		return DefiniteMention
	case isModal && (followsVerb || wordSet(" do have ").containsWord(next)):
		return OrdinaryWord
	case followsVerb, compoundHeads.containsWord(next), nounIdioms.containsWord(o.word + "-" + next),
		isModal && o.isSpoken() && o.isInQuestion() && !wordSet(" is was has and said never just ").containsWord(next):
		return AmbiguousMention
	case !unicode.IsLower(textutil.GetFirstRune(next)), isModal && !o.isSpoken(), predicateWords.containsWord(next),
		textutil.HasAnySuffix(next, "s", "ed", "ly", "ing"),
		strings.HasSuffix(next, "n") && isApostrophe(textutil.GetFirstRune(strings.TrimLeft(o.after, wordSeparators)[len(next):])):
		return DefiniteMention
	}
	return AmbiguousMention
}

// classifyAllCaps classifies o, a common word in capitals.
func (o occurrence) classifyAllCaps() MentionKind {
	previous, next := o.getPreviousWord(), o.getNextWord()
	switch {
	case modalVerbs.containsWord(o.word) &&
		(subjectPronouns.containsWord(previous) || subjectPronouns.containsWord(next) || wordSet(" not be ").containsWord(next)):
		return OrdinaryWord
	case articles.containsWord(previous), compoundHeads.containsWord(next), nounIdioms.containsWord(o.word + "-" + next), objectWords.containsWord(next) && o.startsSentence(),
		wordSet(" a an ").containsWord(o.getSecondPreviousWord()) && previous != "", // a single ROSE
		o.isSpoken() && previous+next != "":
		return AmbiguousMention
	}
	return DefiniteMention
}

func startsWithPossessive(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return isApostrophe(r) && (strings.EqualFold(getFirstWord(text[size:]), "s") || strings.HasPrefix(text[size:], " "))
}
