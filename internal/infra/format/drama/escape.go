package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// selectCandidate returns the least escaped serialization of fields that parses correctly in context. line is the
// original line, and has no text for a new one.
func (s *Source) selectCandidate(line *parsedLine, fields document.Fields, context lineContext) (string, error) {
	result := ""
	accept := func(candidate string) bool {
		if candidate == "" {
			return false
		}
		for wrapped := range iterateWrappings(line.text, candidate, line.hiddenRuns) {
			if wrapped = s.restoreCueGap(wrapped, line.cueGap); s.parsesAsLine(wrapped, fields, context) {
				result = wrapped
				return true
			}
		}
		return false
	}
	if line.lineType == fields.Type && line.text != "" {
		if text, ok := s.spliceWrappedRewording(line, fields, context); ok {
			return text, nil
		}
		if accept(s.removeEscape(line, fields, context)) {
			return result, nil
		}
		isMoved := context.element != nil && context.element.GetState().IsMoved()
		context.acceptsAnyType = !isMoved && (context.mode == scriptMode || fields.Type != document.Dialogue) && line.isRewordedBy(fields)
		isSpliced := accept(s.spliceFields(line, fields))
		if !isSpliced && !isMoved && s.isRenamedBy(line, fields) {
			context.acceptsAnyReading, context.acceptsAnyType = true, line.cue.form == colonForm && !line.hasPlainSpeaker() || context.mode != scriptMode
			isSpliced = accept(s.spliceFields(line, fields))
		}
		if context.acceptsAnyType, context.acceptsAnyReading = false, false; isSpliced || s.tryEscapes(line, fields, accept) {
			return result, nil
		}
	} else if m := line.markup; needsTypeLabel(fields.Type) && line.text != "" && (m.markType == 0 || startsWithSquareBracket(line.body)) &&
		!m.isListItem && accept(s.spliceFields(line, fields)) {
		return result, nil // the line keeps its emphasis, and a triangle before its brackets
	}
	if s.tryFileStyle(line.text, fields, accept) {
		return result, nil
	}
	if gap := textutil.TrimInvisible(line.cueGap.raw); fields.Type == document.Dialogue && s.isCueRow(textutil.TrimInvisible(strings.TrimLeft(gap, "：:"))) {
		return "", newUnwritableError(fields, "the translated cue below its cue would be lost", "use a speaker name in another script than the translated cue")
	}
	if line.cueGap.raw != "" && s.tryFileStyle(line.text, fields, func(candidate string) bool {
		result = candidate // the cue and the speech cannot stay separate paragraphs
		return s.parsesAsLine(candidate, fields, context)
	}) {
		return result, nil
	}
	return "", newLineError(fields, context)
}

// spliceWrappedRewording returns line with fields and with its hard wraps as they are, if fields only rewords it and no
// row becomes markup. A row that no longer reaches the margin then ends its line.
func (s *Source) spliceWrappedRewording(line *parsedLine, fields document.Fields, context lineContext) (text string, ok bool) {
	if len(line.hiddenRuns) == 0 || !diff.IsRewording(line.getFields(), fields) ||
		context.element != nil && !diff.IsAtMostReworded(context.element) {
		return "", false
	}
	text, context.acceptsSplit, context.acceptsAnyReading = s.spliceFields(line, fields), true, s.isRenamedBy(line, fields)
	if text == "" {
		return "", false
	}
	text = s.restoreCueGap(restoreHiddenRuns(line.text, text, line.hiddenRuns), line.cueGap)
	return text, textutil.HasLineBreak(text) && s.parsesAsLine(text, fields, context)
}

// isRewordedBy reports whether fields has the syntax of l, and differs only in wording. Whatever type the new wording
// suggests is then as valid as the one that the old wording did, so no escape is added to keep that one.
func (l *parsedLine) isRewordedBy(fields document.Fields) bool {
	old := l.getFields()
	oldLabel, oldValue, hadColon := cutAtColon(old.Text)
	label, value, hasColon := cutAtColon(fields.Text)
	hadBracket, hasBracket := textutil.IsOneOf("【[（(《>", textutil.GetFirstRune(old.Text)), textutil.IsOneOf("【[（(《>", textutil.GetFirstRune(fields.Text))
	switch fields.Type {
	case document.Dialogue:
		return fields.Speaker == old.Speaker && fields.Voice == old.Voice && (fields.Delivery == "") == (old.Delivery == "") && fields.Text != ""
	case document.Action:
		markedSpeaker, _ := parseMarkedCue(old.Text)
		dependsOnWording := markedSpeaker != "" || hadBracket // even after a triangle
		return (l.markup.markType == 0 || dependsOnWording && l.markup.escape.Len() == 0) && (hadBracket && hasBracket || hadColon && hasColon && (label == oldLabel || value == oldValue))
	}
	return hasColon || hasBracket || !hadColon && !hadBracket
}

// isRenamedBy reports whether fields only exchanges a name in the cue of line: the speaker for a known one, or a part of
// the delivery or of a speaker that is more than a name. The end of the new name is then inferred, as that of the old
// one was, so no escape is added to mark it.
func (d dialect) isRenamedBy(line *parsedLine, fields document.Fields) bool {
	old := line.getFields()
	if !line.hasCue || fields.Voice != old.Voice || !diff.IsRewording(old, fields) {
		return false
	}
	keepsHalf := func(oldValue, value string) bool {
		prefixLength, suffixLength := document.MeasureCommonAffixes(oldValue, value)
		return 2*(prefixLength+suffixLength) >= len(oldValue)
	}
	return keepsHalf(old.Delivery, fields.Delivery) &&
		(fields.Speaker == old.Speaker || d.isKnownName(fields.Speaker) || !line.hasPlainSpeaker() && keepsHalf(old.Speaker, fields.Speaker))
}

// hasPlainSpeaker reports whether the speaker's position in the cue of dialogue l holds one name and nothing else.
func (l *parsedLine) hasPlainSpeaker() bool {
	return l.compound == compoundSpeaker{} && classifySpeaker(l.cue.speaker.GetText(l.body)) == nameShape
}

// tryEscapes passes to accept each serialization of fields that keeps the markup of line and adds to it, from the least
// escaped to the most, until accept returns true. It reports whether that happened.
func (s *Source) tryEscapes(line *parsedLine, fields document.Fields, accept func(string) bool) bool {
	spliced, m := s.spliceFields(line, fields), line.markup
	switch {
	case fields.Type == document.Dialogue:
		return accept(s.spliceDialogue(line, fields, false)) || accept(s.spliceDialogue(line, fields, true))
	case m.isMarkdownHeading || m.isListItem:
		return false
	case fields.Type == document.Action:
		// In a file that marks its action, another ordinary triangle could never be identified as an escape.
		return m.markType == 0 && !s.marksAction(fields.Text) && accept(document.InsertText(spliced, m.body.Start, s.getTypeMark(fields))) ||
			accept(document.InsertText(spliced, m.body.Start, escapeMark))
	case m.markType != 0:
		return false
	case fields.Type == document.Note && s.isMarkdown:
		// A block quote's mark precedes any emphasis.
		return accept(document.InsertText(spliced, int32(textutil.SkipSpace(line.text, 0)), s.getTypeMark(fields)))
	}
	return accept(document.InsertText(spliced, m.body.Start, s.getTypeMark(fields)))
}

// tryFileStyle is [Source.tryEscapes] for serializations in the file's style. They keep the indentation and trailing
// space of oldText, the visible text of the original line.
func (s *Source) tryFileStyle(oldText string, fields document.Fields, accept func(string) bool) bool {
	st := s.getStyle(fields.Speaker, fields.Text)
	margins := affixes{prefix: st.dialogue.prefix[:textutil.SkipSpace(st.dialogue.prefix, 0)]}
	if oldText != "" {
		margins = extractAffixes(oldText, textutil.TrimSpan(oldText, 0, len(oldText)))
	}
	try := func(text string) bool { return text != "" && accept(margins.wrapText(textutil.TrimInvisible(text))) }
	switch fields.Type {
	case document.Dialogue:
		return try(st.serializeDialogue(fields, false)) || try(st.serializeDialogue(fields, true)) || try(serializeCanonicalDialogue(fields))
	case document.Action:
		return try(st.action.wrapText(fields.Text)) || try(s.getTypeMark(fields)+fields.Text) || try(st.action.wrapText(escapeMark+fields.Text))
	}
	return try(fields.Text) || try(s.getTypeMark(fields)+fields.Text) || fields.Type == document.Note && try("※"+fields.Text)
}

// removeEscape returns line with fields and without its escape, or "" if it has none. A mark or bracket is an escape only
// if the line would parse differently in context without it. Removing it lets an edit's inverse restore the same bytes.
func (s *Source) removeEscape(line *parsedLine, fields document.Fields, context lineContext) string {
	context.originalText = ""
	if text := s.cutEscape(line); text == "" || s.parsesAsLine(text, line.getFields(), context) {
		return ""
	}
	var edited parsedLine
	if fields.Type == document.Dialogue {
		edited.parseBlock(s.dialect, s.spliceFields(line, fields), fields.Type)
		return s.cutEscape(&edited)
	}
	edited.parseBlock(s.dialect, s.cutEscape(line), fields.Type)
	return s.spliceFields(&edited, fields)
}

// cutEscape returns the text of line without the mark or brackets that may be an escape, or "" if it has none.
func (s *Source) cutEscape(line *parsedLine) string {
	switch m, body := line.markup, line.body; {
	case line.lineType == document.Dialogue:
		start := strings.Index(body[:min(len(body), len("**【"))], "【")
		if start < 0 || !line.hasCue || !line.cue.isBracketed || strings.Contains(s.getStyle(body).speaker.prefix, "【") {
			return ""
		}
		brackets, _ := matchBracket(body, start)
		return document.ReplaceSpan(line.text, shiftSpan(brackets, m.body.Start), getBracketContent(body, brackets).GetText(body))
	case m.markType != line.lineType || line.lineType == document.Lyric:
		return ""
	case m.escape.Len() > 0 && !strings.Contains(s.getStyle(body).action.prefix, escapeMark):
		return document.ReplaceSpan(line.text, m.escape, "")
	case line.lineType == document.Action && s.marksAction(body):
		return ""
	default:
		return document.ReplaceSpan(line.text, m.mark, "")
	}
}

// getTypeMark returns the mark that selects the type of fields, or "" if that type has none.
func (s *Source) getTypeMark(fields document.Fields) string {
	space := " "
	if textutil.HasHan(fields.Text) {
		space = ""
	}
	switch fields.Type {
	case document.Action:
		example := s.getStyle(fields.Text).action.wrapText(textPlaceholder)
		if m := s.parseMarkup(example); m.markType == document.Action {
			return m.mark.GetText(example)
		}
		return "△"
	case document.Note:
		if s.isMarkdown {
			return "> "
		}
		return "※" + space
	case document.Lyric:
		return "♪" + space
	}
	return ""
}
