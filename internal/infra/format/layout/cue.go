package layout

import (
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// isName reports whether content, without its extensions, has the shape of a speaker's name.
func isName(content string) bool {
	const maxWordCount, maxMixedCaseWordCount = 6, 3
	if len(content) > 3*maxNameLength {
		return false
	}
	name := fountain.Cue(content).GetName()
	spaceCount := strings.Count(name, " ")
	if len(name) > maxNameLength || spaceCount >= maxWordCount {
		return false
	}
	if first := textutil.GetFirstRune(name); isInCapitals(name) {
		if textutil.HasAnySuffix(name, "!", "?", ",", "--", "...", ")") || first == '-' || first == '(' {
			return false
		}
		name = strings.TrimSuffix(name, ":")
	} else if spaceCount >= maxMixedCaseWordCount || !unicode.IsLetter(first) || endsSentence(name) || strings.HasSuffix(name, ")") || strings.ContainsAny(name, ",，") {
		return false
	}
	return !strings.Contains(name, ":") && !strings.Contains(name, "：") && !strings.Contains(name, columnGap)
}

// isInCapitals reports whether name is in capitals, apart from the lower case in McCOY, Dr. REED or MARA and JONAS.
func isInCapitals(name string) bool {
	if fountain.IsUppercase(name) {
		return true
	}
	hasCapitals := false
	for word := range strings.FieldsSeq(name) {
		switch {
		case len(word) > 2 && fountain.IsUppercase(word[len(word)-2:]) && textutil.IsLatin(rune(word[len(word)-1])) && textutil.IsLatin(rune(word[len(word)-2])):
			hasCapitals = true
		case word != "and" && strings.ContainsFunc(word, unicode.IsLower) && (len(word) > len("Mrs.") || !strings.HasSuffix(word, ".") || hasCapitals && word != "No." && word != "Jr."):
			return false
		}
	}
	return hasCapitals && !strings.HasPrefix(name, "and ") && !strings.HasSuffix(name, " and")
}

// isTitleCase reports whether each word of name starts with a capital.
func isTitleCase(name string) bool {
	for word := range strings.FieldsSeq(name) {
		if !unicode.IsUpper(textutil.GetFirstRune(word)) {
			return false
		}
	}
	return true
}

// endsWithPunctuation reports whether name ends like a sentence or a label. An initial or JR. does not count.
func endsWithPunctuation(name string) bool {
	stem := strings.TrimSuffix(name, ".")
	lastWord := stem[strings.LastIndexAny(stem, " .")+1:]
	isAbbreviation := stem != name && stem != lastWord && (lastWord == "JR" || lastWord == "SR" || len(lastWord) == 1)
	return textutil.HasAnySuffix(name, ".", ":", "-") && !isAbbreviation
}

// isShot reports whether name is a camera direction, such as ON MARA or MARA'S POV.
func isShot(name string) bool {
	return hasCameraTerm(name) || textutil.HasAnyPrefix(name, "ON ", "IN ", "AT ") || strings.Contains(name, " - ")
}

// hasCameraTerm reports whether name is a shot even in the position of a cue.
func hasCameraTerm(name string) bool {
	return textutil.HasAnyPrefix(name, "ANGLE ", "CLOSE ", "BACK TO ", "INSERT", "INTERCUT") || textutil.HasAnySuffix(name, " POV", " SHOT", " ANGLE")
}

// isCue reports whether the row at index is a name in the position of a cue. The less its position differs from that of
// the text below it, the more other evidence is required.
func (p *parser) isCue(index int) bool {
	nextIndex, content := p.findNonBlankRow(index, 1), p.getContent(index)
	for nextIndex >= 0 && p.rows[nextIndex].role == pageMark && (p.isIndented(p.rows[index].column) && !p.lacksDialogueIndent() || p.isSpeakerRow(index)) {
		nextIndex = p.findNonBlankRow(nextIndex, 1)
	}
	if nextIndex < 0 || !p.rows[index].isName {
		return false
	}
	r, next, nextContent := &p.rows[index], &p.rows[nextIndex], p.getContent(nextIndex)
	switch {
	case next.StartsCell || !next.isContent():
		return false
	case next.Role != NoRole:
		return next.Role == Dialogue || next.Role == Parenthetical
	case next.isUnambiguousHeading, r.column > next.column && p.isIndentedCue(nextIndex):
		return false
	case p.isWrapped && r.column <= next.column+1 && (fountain.IsTransition(nextContent) || p.isSpeakerRow(nextIndex) && isInCapitals(fountain.Cue(nextContent).GetName())):
		return false
	}
	name := fountain.Cue(content).GetName()
	isIndented, isNextIndented := p.isIndented(r.column), p.isIndented(next.column)
	isNextOutdented := r.column > next.column+1 || isIndented && nextContent[0] == '('
	isCapitalized := isInCapitals(name) || !p.isWrapped && r.column == p.cueColumn && isIndented && !r.IsCentered
	isSpaced, hasSpeechColumns := nextIndex > index+1, r.column == p.cueColumn && next.column == p.dialogueColumn
	switch {
	case !isNextIndented && hasCameraTerm(name), !isSpaced && name == content && p.isSubjectOfAction(name, nextIndex):
		return false
	case p.hasBrokenParagraphs && !isInCapitals(name): // any short row has the shape of a name
		return isNextOutdented && p.isSpeaker(name)
	case p.hasBrokenParagraphs && !isSpaced && (p.isSpeaker(name) || isIndented && isNextIndented && !fountain.IsUppercase(nextContent) && !endsWithPunctuation(name)):
		return true // the alignment of a row is unreliable
	case isCapitalized && isSpaced:
		return p.isSpacedCue(index, nextIndex, isNextOutdented)
	case p.isWrapped && unicode.IsLower(textutil.GetFirstRune(name)) && !isCapitalized && !hasSpeechColumns, isSpaced && !p.mayBeSpacedDialogue(index, nextIndex):
		return false
	case !isCapitalized && (!isSpaced || p.isCueSpaced) && p.isSpeaker(name) && !isTransition(name) && !p.isSpeakerRow(nextIndex):
		return true
	case !isCapitalized:
		return isNextOutdented && (isNextIndented || isIndented && hasSpeechColumns && !isSpaced) && !isTransition(nextContent)
	case r.IsCentered && r.column != p.cueColumn && !isNextIndented:
		return false
	case isNextOutdented:
		return !r.IsRightAligned && (isNextIndented || r.column < p.actionColumn+minTransitionIndent)
	case endsWithPunctuation(name) || isShot(name) || next.column > r.column+1 && next.isName:
		return false
	case p.isUnindentedCue(index), p.isSpeaker(name) && p.scoreRow(nextContent) < 0:
		return true
	case p.isFlush, r.IsInCell, hasVoiceExtension(content), p.isWrapped && hasHonorific(name), name != content && next.column == p.dialogueColumn,
		p.isWrapped && next.column >= r.column+minDialogueIndent && (next.column == p.dialogueColumn || p.cueColumn == 0):
		return true
	}
	hasDelivery := p.isWrapped && p.isCueSpaced && fountain.IsParenthetical(nextContent)
	isShouted := r.column == p.cueColumn && endsSentence(nextContent)
	return hasDelivery || isIndented && next.column <= r.column+1 && (!fountain.IsUppercase(nextContent) || isShouted)
}

// isUnindentedCue reports whether the name at index starts a paragraph, above a row that has the width and the wording of
// dialogue. A conversion from PDF often does not indent a long cue.
func (p *parser) isUnindentedCue(index int) bool {
	if !p.hasNarrowSpeeches() || p.hasContentAt(index-1) {
		return false
	}
	name, below := fountain.Cue(p.getContent(index)).GetName(), p.getContent(index+1)
	if fountain.IsUppercase(below) || unicode.IsLower(textutil.GetFirstRune(below)) || strings.Contains(name, " SHOT ") {
		return false
	}
	score := p.scoreRow(below)
	return below[0] == '(' || score < 0 || score <= minShotScore && (p.isSpeaker(name) || strings.HasSuffix(name, " VOICE"))
}

// minShotScore is the least score of action below a name that is in the position of a cue.
const minShotScore = 3

// isSubjectOfAction reports whether name is a shot whose action starts with the row at index, although a speech would have
// the same position.
func (p *parser) isSubjectOfAction(name string, index int) bool {
	below, column := p.getContent(index), p.rows[index].column
	mayBeAction := p.lacksDialogueIndent() && column <= p.actionColumn+1 && p.separatesActionByText() || p.hasBrokenParagraphs && p.hasActionBelowSpeeches
	if !mayBeAction || below[0] == '(' || below[0] == '[' || strings.HasSuffix(name, " VOICE") {
		return false
	}
	score := scoreShot(below, p.scoreRow(below))
	if p.dialogueColumn == p.actionColumn+1 && column == p.dialogueColumn { // a conversion can keep that much of the indent
		score -= 6
	}
	if !p.hasShots {
		score -= 2
	}
	if p.isSpeaker(name) {
		score -= 3
	} else if textutil.HasAnyPrefix(name, "THE ", "A ", "AN ") || isShot(name) || endsWithPunctuation(name) {
		score += 3
	}
	return score >= minShotScore
}

// scoreShot adjusts score, which is that of content, for a row directly below a name. Action often continues the sentence
// that a shot starts.
func scoreShot(content string, score int) int {
	if unicode.IsLower(textutil.GetFirstRune(content)) {
		return score + 4
	}
	return score
}

// isIndentedCue reports whether the row at index is a cue by its position alone, so that the name above it is not.
func (p *parser) isIndentedCue(index int) bool {
	column := p.rows[index].column
	return column >= p.actionColumn+minCaptionIndent && p.isNameAboveOutdent(index) && (column == p.cueColumn || fountain.Cue(p.getContent(index)).HasUppercaseName())
}

// isSpacedCue is isCue for a name in capitals that blank rows separate from the row at nextIndex. isNextOutdented is true if
// that row is indented less.
func (p *parser) isSpacedCue(index, nextIndex int, isNextOutdented bool) bool {
	r, next, content, nextContent := &p.rows[index], &p.rows[nextIndex], p.getContent(index), p.getContent(nextIndex)
	isLabel, isNextIndented := endsWithPunctuation(fountain.Cue(content).GetName()), p.isIndented(next.column)
	switch {
	case p.isDoubleSpaced():
		isNextCue := next.isName && isInCapitals(fountain.Cue(nextContent).GetName()) && (!endsSentence(nextContent) || p.isSpeakerRow(nextIndex))
		return !isLabel && !isShot(content) && !isNextCue
	case !p.mayBeSpacedDialogue(index, nextIndex) || isTransition(nextContent):
		return false
	case isNextOutdented && isNextIndented:
		return true
	case isLabel || !p.isWrapped:
		return false
	case hasVoiceExtension(content) && next.column == p.dialogueColumn, p.startsWithDelivery(nextIndex) || p.isCueSpaced && isNextIndented && r.column == p.cueColumn:
		return true
	case p.isSpeakerRow(index) && p.startsSpacedSpeech(nextIndex):
		return true
	case isNextOutdented && p.isCueSpaced:
		return r.column >= p.actionColumn+2*minDialogueIndent
	}
	// A conversion from PDF often takes a row of dialogue in capitals for another cue, and puts a blank row above it.
	isUppercaseDialogue := fountain.IsUppercase(nextContent) && (endsSentence(nextContent) || nextContent[0] == '(')
	return isUppercaseDialogue && r.column == p.cueColumn && p.cueColumn > 0 || isNextIndented && hasVoiceExtension(content)
}

// startsSpacedSpeech reports whether the row at index is dialogue, if it is below a speaker's name and a blank row.
func (p *parser) startsSpacedSpeech(index int) bool {
	const maxReplyLength = 24
	content := p.getContent(index)
	switch score := scoreShot(content, p.scoreRow(content)); {
	case p.isSpeakerRow(index) || isHeading(content):
		return false
	case score <= maxSpokenScore, score <= 0 && len(content) <= maxReplyLength && endsSentence(content) && !p.hasShots:
		return true
	}
	return p.isCueSpaced && p.isIndented(p.rows[index].column) || fountain.IsParenthetical(content) || p.isDisplaced(index) && !hasCameraTerm(content) && !p.isCue(index)
}

// startsWithDelivery reports whether the row at index is a parenthetical directly above text at the dialogue column.
func (p *parser) startsWithDelivery(index int) bool {
	next := index + 1
	return p.hasContentAt(next) && max(p.rows[next].column-p.dialogueColumn, p.dialogueColumn-p.rows[next].column) <= 1 &&
		fountain.IsParenthetical(p.getContent(index))
}

// mayBeSpacedDialogue reports whether the row at nextIndex can be the dialogue of the row at index.
func (p *parser) mayBeSpacedDialogue(index, nextIndex int) bool {
	return p.rows[index].column < max(p.actionColumn+minTransitionIndent, p.cueColumn+minDialogueIndent) &&
		classifyMarker(p.getContent(nextIndex)) == NoRole && !p.isNameAboveOutdent(nextIndex) && !p.isTwoColumnCue(nextIndex)
}

// isNameAboveOutdent reports whether the row at index is a name directly above a row that is indented less.
func (p *parser) isNameAboveOutdent(index int) bool {
	return p.hasContentAt(index+1) && p.rows[index].column > p.rows[index+1].column+1 && p.rows[index].isName
}

// hasHonorific reports whether name has an abbreviated title. A conversion from PDF often does not indent such a cue.
func hasHonorific(name string) bool {
	return textutil.HasAnyPrefix(name, "MR. ", "MRS. ", "MS. ", "DR. ") || textutil.HasAnySuffix(name, " JR.", " SR.")
}

// hasVoiceExtension reports whether cue has an extension that only a cue can have. Scanned text often has 0 for O.
func hasVoiceExtension(cue string) bool {
	_, voice := fountain.Cue(cue).ParseFields()
	return textutil.HasAnyPrefix(strings.ReplaceAll(voice, ".", ""), "VO", "V0", "V/O", "OS", "0S", "OC") || fountain.Cue(cue).IsContinued()
}
