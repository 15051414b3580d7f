package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/blockwriter"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// Text that was extracted from a PDF often has dialogue at the action column, and no blank row between a speech and the
// action below it. The action is then recognized by its score (wording.go).

const (
	// dialogueMark ends a dialogue row that an edit made look like action.
	dialogueMark = "\t  \t"
	// speechEndMark is a blank row that ends a speech, above a block that would otherwise continue it.
	speechEndMark = "\t   \t"
)

// separatesActionByText reports whether the text of a row, and not only its position, decides between speech and action.
func (m *metrics) separatesActionByText() bool { return m.hasSpeakers || m.isSpeechEndInferred() }

// isSpeechEndInferred reports whether the text of a row can end the speech directly above it.
func (m *metrics) isSpeechEndInferred() bool {
	return m.hasNarrowSpeeches() && !m.isCueSpaced || m.hasActionBelowSpeeches
}

// hasNarrowSpeeches reports whether dialogue is at the action column, and was wrapped at a narrower margin than action.
func (m *metrics) hasNarrowSpeeches() bool { return m.wideLength > 0 }

// interruptsSpeech reports whether the text of the row at index makes it action, although it is directly below dialogue.
func (p *parser) interruptsSpeech(index int) bool {
	return p.isSpeechEndInferred() && index > 0 && p.rows[index-1].role == Dialogue &&
		p.startsAction(p.getContent(index-1), p.getContent(index)) && !strings.HasSuffix(p.getTrailing(index), dialogueMark)
}

// startsAction reports whether content is the first row of action when it is directly below the dialogue row previous.
func (m *metrics) startsAction(previous, content string) bool {
	minScore := 1
	if !m.hasActionBelowSpeeches {
		minScore = 6
	}
	switch first := textutil.GetFirstRune(content); {
	case !m.isSpeechEndInferred() || unicode.IsLower(first) || first == '(':
		return false
	case !unicode.IsUpper(first):
		minScore += 2
	}
	// A rewording can shorten any row, so an early break is no evidence against a question or a pronoun.
	score := m.scoreRow(content)
	if fountain.IsUppercase(content) && !fountain.IsUppercase(previous) && !endsSentence(content) { // a shot
		score += 3
	}
	return score+m.scoreRowBreak(previous, content) >= minScore && (score >= minScore || !hasSpokenWord(content))
}

// updateDialogueMarks removes each [dialogueMark] from edits. If marksDialogue is true, it adds one to each row that
// would otherwise start action.
func (s *Source) updateDialogueMarks(edits []RowEdit, marksDialogue bool) {
	previous := "" // the row above, unless it is the cue or a parenthetical
	for i := range edits {
		if edit := &edits[i]; !edit.IsDeleted {
			edit.Text = strings.TrimSuffix(edit.Text, dialogueMark)
			content := trimRow(edit.Text)
			if marksDialogue && previous != "" && s.startsAction(previous, content) {
				edit.Text += dialogueMark
			}
			if previous = content; i == 0 || fountain.IsParenthetical(content) {
				previous = ""
			}
		}
	}
}

// MayMergeWithNeighbor implements [blockwriter.Format]. It is true if only their text separated e from the speech above
// it or from the block below it, and no longer does, unless a rewording merely joins two lines. It is also true for a left
// column, whose text is in the next block.
func (s *Source) MayMergeWithNeighbor(e *document.Element) bool {
	if _, column, ok := s.findColumn(e.GetBlock().Span); ok || !s.separatesActionByText() {
		return ok && column == leftColumn
	}
	start, end := s.findRowRange(e.GetBlock().Span)
	interruptsAbove, isInterruptedBelow := s.interruptsSpeech(start), s.hasContentAt(end) && s.interruptsSpeech(end)
	if !interruptsAbove && !isInterruptedBelow {
		return false
	}
	text, err := s.SerializeBlock(e, blockwriter.BlockContext{})
	first, last := trimRow(getLineAt(text, 0)), trimRow(getLineAt(text, len(text)))
	if err != nil || first == "" {
		return true
	}
	mayJoin := s.AllowsRegrouping(e) && classifyMarker(first) == NoRole && !isHeading(first)
	if interruptsAbove && !mayJoin {
		if above := s.serializeNeighbor(e.GetSibling(-1), start-1); !s.staysSeparate(trimRow(getLineAt(above, len(above))), first) {
			return true
		}
	}
	return isInterruptedBelow && (!mayJoin || s.rows[end].role == Heading) && !s.rows[end].isUnambiguousHeading &&
		!s.staysSeparate(last, trimRow(getLineAt(s.serializeNeighbor(e.GetSibling(1), end), 0)))
}

// serializeNeighbor returns the text of neighbor, or "" if it cannot be serialized here. If neighbor is nil or unedited, it
// returns the adjacent row, which is at index.
func (s *Source) serializeNeighbor(neighbor *document.Element, index int) string {
	if neighbor == nil || !neighbor.GetState().IsEdited() {
		return s.getContent(index)
	}
	if neighbor.GetSource() == document.Source(s) {
		if text, err := s.SerializeBlock(neighbor, blockwriter.BlockContext{}); err == nil {
			return text
		}
	}
	return ""
}

// staysSeparate reports whether the row content interrupts the speech whose last row is previous.
func (s *Source) staysSeparate(previous, content string) bool {
	return !fountain.IsParenthetical(previous) && s.startsAction(previous, content)
}

// swallowsBlock reports whether the speech previous would continue, across spacing, into the block next.
func (s *Source) swallowsBlock(previous, spacing, next string) bool {
	p := newParser(previous+spacing+next, nil, s.metrics)
	p.parseBlocks()
	return slices.ContainsFunc(p.blocks, func(block document.Block) bool {
		return int(block.Start) < len(previous) && int(block.End) > len(previous)+len(spacing)
	})
}
