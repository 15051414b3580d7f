package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/parallel"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// metrics is what the classification of a row needs to know about the whole file.
type metrics struct {
	// isWrapped is true for plain text, in which a paragraph spans several rows.
	isWrapped bool
	// hasBrokenParagraphs is true if many sentences continue in a new paragraph, as after a conversion from PDF to Word.
	hasBrokenParagraphs bool
	// isFlush is true if cues are not indented relative to their dialogue.
	isFlush bool
	// isCueSpaced is true if a blank row follows most cues.
	isCueSpaced bool
	// hasNarrowNumberGaps is true if many headings have a single space after their margin number.
	hasNarrowNumberGaps bool
	// These are set only if dialogue is at the action column (speech_end.go). wideLength is a length that few of
	// its rows have, or 0 if it is as wide as action. hasUnwrappedSpeeches is true if it was not wrapped.
	wideLength                                   int
	hasUnwrappedSpeeches, hasActionBelowSpeeches bool
	// cueColumn is 0 unless it is far from actionColumn.
	actionColumn, dialogueColumn, cueColumn int
	// runningHeaders has the content of the rows that repeat at page breaks.
	runningHeaders map[string]bool
	// speechCounts has the number of evident speeches below each name in capitals, if lacksDialogueIndent is true.
	speechCounts map[string]int
	// newSpeaker is a name that an edit makes frequent, as a rename does. It is set only while that edit is verified.
	newSpeaker string
	// hasSpeakers is true if a name satisfies [metrics.isSpeaker], and hasShots if many names are directly above action.
	hasSpeakers, hasShots bool
	// nameRoles caches [classifyText] for names, since most cues repeat one.
	nameRoles *parallel.Cache[string, Role]
}

// IsHardWrapped reports whether text is laid out as plain text is: few rows exceed a page's width, blank rows are
// frequent, and many sentences continue on the next row.
func IsHardWrapped(text string) bool {
	const maxRowLength, minWrapCount = 100, 8
	rowCount, blankCount, longCount, wrapCount, previous := 0, 0, 0, 0, ""
	for line := range strings.Lines(text) {
		switch line = textutil.TrimSpace(line); {
		case len(line) > maxRowLength:
			longCount++
		case line == "":
			blankCount++
		case continuesSentence(previous, line):
			wrapCount++
		}
		rowCount, previous = rowCount+1, line
	}
	return wrapCount >= minWrapCount && 20*wrapCount >= rowCount && 10*blankCount >= rowCount && 100*longCount < rowCount
}

// continuesSentence reports whether the break between the rows previous and content has lower case on both sides.
func continuesSentence(previous, content string) bool {
	return unicode.IsLower(textutil.GetFirstRune(content)) && unicode.IsLower(textutil.GetLastRune(previous))
}

// isDoubleSpaced reports whether only a blank row, and no indent, separates a cue from its dialogue.
func (m *metrics) isDoubleSpaced() bool { return m.isFlush && m.isCueSpaced }

// lacksDialogueIndent reports whether plain text has its dialogue at the action column, as after a conversion from PDF.
func (m *metrics) lacksDialogueIndent() bool {
	return m.isWrapped && m.dialogueColumn <= m.actionColumn+1
}

// isIndented reports whether column is to the right of action. Where dialogue has a wide indent, one column is a scanning error.
func (m *metrics) isIndented(column int) bool {
	return column > m.actionColumn+1 || column > m.actionColumn && m.dialogueColumn < m.actionColumn+minDialogueIndent
}

// getTabWidth returns the default distance between the tab stops of a terminal or a word processor.
func (m *metrics) getTabWidth() int {
	if m.isWrapped {
		return 8
	}
	return 5
}

// measureRows sets the metrics that follow from the rows. Each heading, and each sentence that starts a paragraph and
// cannot be dialogue, is a vote for the action column.
func (p *parser) measureRows() {
	const minRepeatCount, maxActionColumn = 8, 25
	actionVotes, dialogueVotes, cueVotes, spacedNames := map[int]int{}, map[int]int{}, map[int]int{}, map[string]bool{}
	outdentedCount, spacedCount, flushCount, repeatCount, narrowGapCount, brokenCount := 0, 0, 0, 0, 0, 0
	previous, followsName := -1, false
	for i := range p.rows {
		r, content := &p.rows[i], p.getContent(i)
		if !r.isContent() {
			continue
		}
		isAdjacent := previous >= 0 && previous == i-1
		isBroken := isAdjacent && !p.isWrapped && r.Role == NoRole && !r.ContinuesParagraph && continuesSentence(p.getContent(previous), content)
		if isBroken {
			brokenCount++
		}
		switch {
		case !followsName:
		case p.rows[previous].Role == Cue || p.rows[previous].column > r.column+1:
			outdentedCount++
			if cueVotes[p.rows[previous].column]++; content[0] != '(' {
				dialogueVotes[r.column]++
			}
			if !isAdjacent {
				spacedCount++
			}
		case r.column < p.rows[previous].column || r.column > p.rows[previous].column+1 || !isInCapitals(fountain.Cue(p.getContent(previous)).GetName()):
		case isAdjacent:
			flushCount++
		case spacedNames[p.getContent(previous)]:
			repeatCount++
		case !isTransition(p.getContent(previous)):
			spacedNames[p.getContent(previous)] = true
		}
		mayBeDialogue := followsName || isBroken || isAdjacent && !p.rows[previous].hasHeadingPrefix && (p.isWrapped || strings.HasSuffix(p.getContent(previous), ")"))
		previous, followsName = i, false
		switch {
		case r.IsCentered || r.IsRightAligned || r.IsInCell || r.Role == Dialogue:
		case r.Role == Heading || r.hasHeadingPrefix:
			h := parseHeadingRow(content)
			if h.leftGap == " " {
				narrowGapCount++
			}
			actionVotes[measureColumn(r.column, h.leftNumber+h.leftGap, p.getTabWidth())]++
		case r.Role == Cue || r.isName && p.classifyContent(i) != Transition && (content[0] == '@' || classifyMarker(content) == NoRole):
			followsName = true
		case !mayBeDialogue && isProse(content) && r.column <= maxActionColumn && classifyMarker(content) == NoRole:
			actionVotes[r.column] += 2
		}
	}
	p.actionColumn, p.hasNarrowNumberGaps = findMostFrequent(actionVotes), narrowGapCount >= minRepeatCount
	if column := findMostFrequent(cueVotes); column >= p.actionColumn+minCaptionIndent {
		p.cueColumn = column
	}
	isDoubleSpaced := repeatCount >= minRepeatCount && repeatCount > 2*(outdentedCount+flushCount)
	p.isCueSpaced = isDoubleSpaced || spacedCount >= minRepeatCount && 4*spacedCount > 3*(outdentedCount+flushCount)
	switch p.isFlush = isDoubleSpaced || flushCount > 2*outdentedCount; {
	case p.isFlush:
		p.dialogueColumn = p.actionColumn
	case len(dialogueVotes) > 0:
		p.dialogueColumn = findMostFrequent(dialogueVotes)
	default:
		p.dialogueColumn = p.actionColumn + traits[Dialogue].indent
	}
	p.hasBrokenParagraphs = brokenCount >= max(minRepeatCount, len(p.rows)/40)
	if p.lacksDialogueIndent() || p.hasBrokenParagraphs || p.isCueSpaced || p.isFlush || outdentedCount < minRepeatCount {
		p.measureSpeeches()
	}
}

// findMostFrequent returns the key of counts that has the greatest count or, of several, the least.
func findMostFrequent(counts map[int]int) (best int) {
	bestCount := 0
	for key, count := range counts {
		if count > bestCount || count == bestCount && key < best {
			best, bestCount = key, count
		}
	}
	return best
}

// isProse reports whether content is a sentence, or is long enough to be the start of one.
func isProse(content string) bool {
	return content[0] != '(' && !fountain.IsUppercase(content) && (endsSentence(content) || len(content) > maxNameLength)
}

func endsSentence(text string) bool {
	for {
		switch last, size := utf8.DecodeLastRuneInString(text); last {
		case '"', '\'', '”', '’':
			text = text[:len(text)-size]
		case '.', '!', '?', '…', '。', '！', '？', '-', '—':
			return true
		default:
			return false
		}
	}
}
