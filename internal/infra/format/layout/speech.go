package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// readSpeech assigns the roles of the rows below the cue at cueIndex, and returns the index after the last of them.
func (p *parser) readSpeech(cueIndex int) (end int) {
	// previous is the last row that was read, and column the least of the dialogue rows in its paragraph.
	previous, column, hasText := cueIndex, p.actionColumn, false
	for end = cueIndex + 1; ; {
		next, followsPageBreak := previous+1, false
		for ; next < len(p.rows) && !p.rows[next].isContent() && !p.rows[next].StartsCell; next++ {
			if p.rows[next].span.GetText(p.text) == speechEndMark {
				return end
			}
			followsPageBreak = followsPageBreak || p.rows[next].role == pageMark
		}
		if next == len(p.rows) || p.rows[next].StartsCell {
			return end
		}
		r := &p.rows[next]
		if p.repeatsCue(next, previous, cueIndex) {
			r.role, previous = Cue, next
			continue
		}
		parentheticalEnd := p.findParentheticalEnd(next)
		if !p.continuesSpeech(next, previous, column, parentheticalEnd > next) {
			return end
		}
		if parentheticalEnd == next {
			isDisplaced := previous != cueIndex && p.isDisplaced(next)
			isAdjacent := next == previous+1 || followsPageBreak || isDisplaced
			if r.role, r.isWrap = Dialogue, p.isWrapped && isAdjacent && p.rows[end-1].role == Dialogue; !isDisplaced && (!hasText || !isAdjacent || r.column < column || r.column == p.dialogueColumn) {
				column = r.column
			}
			hasText = true
		}
		for i := next; i < parentheticalEnd; i++ {
			if p.rows[i].isContent() {
				p.rows[i].role, p.rows[i].isWrap = Parenthetical, i > next
			}
		}
		end = max(next+1, parentheticalEnd)
		previous = end - 1
	}
}

// repeatsCue reports whether the row at index resumes, after a (MORE) below the row at previous, the speech whose cue is
// at cueIndex.
func (p *parser) repeatsCue(index, previous, cueIndex int) bool {
	isMore := func(r row) bool { return strings.HasPrefix(r.content.GetText(p.text), moreMark) }
	if !slices.ContainsFunc(p.rows[previous+1:index], isMore) {
		return false
	}
	speaker, _ := fountain.Cue(p.getContent(cueIndex)).ParseFields()
	return fountain.Cue(p.getContent(index)).GetName() == speaker && p.isCue(index)
}

// findParentheticalEnd returns the index after the parenthetical that starts at index, or index if none does. Text that
// was extracted from a PDF can have a blank row inside one.
func (p *parser) findParentheticalEnd(index int) int {
	const maxRowCount = 6
	text := p.getContent(index)
	if role := p.rows[index].Role; role == Parenthetical || fountain.IsParenthetical(text) {
		return index + 1
	}
	for end := index + 1; p.isWrapped && text[0] == '(' && end < min(len(p.rows), index+maxRowCount) && p.rows[end].role != pageMark; end++ {
		if text += " " + p.getContent(end); fountain.IsParenthetical(text) {
			return end + 1
		}
	}
	return index
}

// resumesSentence reports whether the row at index continues a sentence that is unfinished in the dialogue row at previous,
// whose speech is at column, or is a displaced row of that speech.
func (p *parser) resumesSentence(index, previous, column int) bool {
	r, above, content := &p.rows[index], p.getContent(previous), p.getContent(index)
	if unicode.IsLower(textutil.GetFirstRune(content)) {
		return !endsSentence(above) && (index == previous+1 || r.column == column || p.isIndented(r.column)) && !p.isSpeakerRow(index)
	}
	last := textutil.GetLastRune(above)
	isUnfinished := unicode.IsLower(last) || last == ',' || unicode.IsUpper(last) && (!r.isName || fountain.IsUppercase(above) && strings.Contains(above, " "))
	switch {
	case index != previous+2 && r.column <= p.actionColumn+1:
		return false
	case p.isDisplaced(index):
		if !isUnfinished && !looksSpoken(content) || p.scoreRow(content) > minShotScore+1 || r.column <= p.actionColumn+1 && r.isName && !endsSentence(content) && p.isCue(index) {
			return false
		}
	case !isUnfinished || unicode.IsUpper(last) || !p.isCueSpaced || index != previous+2 || r.column != column || r.isName:
		return false
	}
	return !isHeading(content) && !r.hasHeadingPrefix && p.classifyContent(index) == NoRole && !p.isSpeakerRow(index) && !hasCameraTerm(content) &&
		!hasVoiceExtension(content) && classifyMarker(content) == NoRole
}

// continuesSpeech reports whether the row at index belongs to the speech that has reached the row at previous, and whose
// dialogue is at column.
func (p *parser) continuesSpeech(index, previous, column int, isParenthetical bool) bool {
	r, previousRole := &p.rows[index], p.rows[previous].role
	isIndented := p.isIndented(r.column)
	switch {
	case r.ContinuesParagraph && r.Role != NoRole:
		return true
	case r.Role != NoRole:
		return r.Role == Dialogue || r.Role == Parenthetical
	case previousRole == Cue:
		return !r.isUnambiguousHeading
	case p.isWrapped && previousRole == Dialogue && p.resumesSentence(index, previous, column):
		return true
	case index > previous+1:
		isBelowParenthetical := previousRole == Parenthetical && r.column <= p.rows[previous].column && (isIndented || p.isCueSpaced || p.isDisplaced(index) && endsSentence(p.getContent(index)) || r.column == p.dialogueColumn && p.rows[previous-1].role == Cue && looksSpoken(p.getContent(index)))
		isAligned := (r.column == column || p.isCueSpaced || r.column == p.dialogueColumn && p.adjoinsPageMark(index, -1)) && r.column >= p.actionColumn+minDialogueIndent ||
			p.isCueSpaced && index == previous+2 && r.column == column && isIndented && !r.isName
		isDelivery := isParenthetical && p.isWrapped && (isIndented || p.isCueSpaced || p.startsWithDelivery(index))
		if !isBelowParenthetical && !isAligned && !isDelivery {
			return false
		}
		role, isMarked := p.classifyRow(index)
		return !isMarked && (role == Action || role == Caption && (!r.IsCentered || p.rows[previous].IsCentered && !r.isName) && !isBoundaryMarker(p.getContent(index)))
	case p.interruptsSpeech(index):
		return false
	case p.hasBrokenParagraphs && isIndented && p.isIndented(p.rows[previous].column):
		role, isMarked := p.classifyRow(index)
		return !isMarked && (role == Action || (role == Caption || role == Transition) && !fountain.IsUppercase(p.getContent(index)))
	case isParenthetical:
		return isIndented || column <= p.actionColumn
	case previousRole == Parenthetical && (p.isWrapped || isIndented && r.column < p.rows[previous].column):
		return !p.isWrapped || !p.startsBlock(index, p.rows[previous].column)
	case p.startsBlock(index, column):
		return false
	case p.isWrapped || r.ContinuesParagraph:
		return r.column >= column || p.isFlush && r.column == column-1 || isIndented && (r.column >= column-minDialogueIndent || r.column == p.dialogueColumn)
	}
	return previousRole == Parenthetical || (isIndented || p.hasActionBelowSpeeches && !p.isCue(index) && classifyMarker(p.getContent(index)) == NoRole) && r.column == column
}
