package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// serializeLine is [Source.SerializeElement] for a line. notation is the text that the caller typed for it, or "".
func (s *Source) serializeLine(e *document.Element, original document.Block, notation string) (string, error) {
	raw, scene, isEdited := original.GetText(s.text), e.GetParent(), e.GetState().IsEdited()
	if !isEdited && !e.GetState().IsMoved() {
		return raw, s.checkUneditedLine(e, original)
	}
	if isEdited && strings.HasSuffix(raw, generatedHardBreak) && !diff.IsAtMostReworded(e) {
		raw = s.trimGeneratedHardBreak(original)
	}
	var line parsedLine
	line.parseBlock(s.dialect, raw, original.Type)
	fields := e.GetFields()
	if notation == "" && !scene.IsHeadingless() && !scene.GetState().IsRestructured() && !s.mayNeedEscape(&line, fields) {
		return s.spliceFields(&line, fields), nil
	}
	edited := *s
	edited.dialect = s.getEditedDialect(e.GetDocument())
	context := edited.newLineContext(e, raw)
	if err := s.checkNotesBelow(e, context); err != nil {
		return "", err
	}
	switch {
	case edited.parsesAsLine(notation, fields, context):
		return notation, nil
	case !isEdited && edited.parsesAsLine(raw, fields, context):
		return raw, nil
	}
	return edited.selectCandidate(&line, fields, context)
}

// checkUneditedLine returns an error if e, whose block is original, would become a row of its scene's heading, or is a
// speech or a wrapped line that would become notes. An escape would prevent that,
// but would change a line that the edit did not address.
func (s *Source) checkUneditedLine(e *document.Element, original document.Block) error {
	scene, origin, raw := e.GetParent(), e.GetOrigin(), original.GetText(s.text)
	wasFrontMatter := len(s.outline) > 2 && original.Start < s.outline[1].Body.End
	mayChangeMode := scene.GetState().IsRestructured() || scene.IsHeadingless() && isFrontMatter(scene) != wasFrontMatter
	if mayChangeMode && (e.GetType() == document.Dialogue || e.GetType() == document.Action && textutil.HasLineBreak(raw)) {
		if context := s.newLineContext(e, raw); context.mode != scriptMode && !s.parsesAsLine(raw, e.GetFields(), context) {
			return newLineError(e.GetFields(), context)
		}
	}
	if e.GetIndex() > 0 || scene.IsHeadingless() || origin.GetIndex() == 0 && origin.GetParent() == scene {
		return nil
	}
	if text := s.getFirstParagraph(raw); s.isLabeledRow(text) || s.parseNameList(text) != nil {
		return newUnwritableError(e.GetFields(), "directly below the heading it would parse as the scene's cast or details", "delete or move that line in the same batch")
	}
	return nil
}

// checkNotesBelow returns an error if e is a performed line that is placed within a section of notes. It would end the
// section, so the biographies below it would parse as speeches.
func (s *Source) checkNotesBelow(e *document.Element, context lineContext) error {
	if context.mode != notesMode && context.mode != itemListMode || context.originalText != "" || !e.GetType().IsDialogueOrAction() {
		return nil
	}
	next := e.GetSibling(1)
	if next == nil || next.GetState().IsEdited() || next.GetType() != document.Note ||
		s.classifyParagraph(s.getFirstParagraph(next.GetOrigin().RenderNotation()), parseState{}).lineType == document.Note {
		return nil
	}
	return newUnwritableError(e.GetFields(), "it would end the section of notes that it is in", "put the line after the last note of the section")
}

// spliceFields returns the visible text of line with the values of fields, which has the same type, in their spans. It
// returns "" if the line's cue cannot hold them.
func (s *Source) spliceFields(line *parsedLine, fields document.Fields) string {
	if fields.Type == document.Dialogue {
		parenthetical, _ := line.cue.getDelivery(line.body)
		return s.spliceDialogue(line, line.compound.joinFields(fields, parenthetical), false)
	}
	return document.ReplaceSpan(line.text, line.markup.body, fields.Text)
}

// spliceDialogue writes fields into the spans of the cue of line, even if its speaker is compound. If escapes is true, it also escapes the cue.
func (s *Source) spliceDialogue(line *parsedLine, fields document.Fields, escapes bool) string {
	editor := cueEditor{cue: line.cue, body: line.body, isValid: line.hasCue}
	if !line.hasSameModifiers(fields) {
		editor.setModifiers(fields, s.getStyle(fields.Speaker, fields.Text))
	}
	return editor.serializeDialogue(extractAffixes(line.text, line.markup.body), fields, escapes)
}

// hasSameModifiers reports whether dialogue l has the voice and delivery of fields.
func (l *parsedLine) hasSameModifiers(fields document.Fields) bool {
	delivery, _ := l.cue.getDelivery(l.body)
	return fields.Delivery == delivery && fields.Voice == l.cue.voice.GetText(l.body)
}

// serializeDialogue returns new dialogue in style st, or "" if the style's cue cannot hold fields. If escapes is true,
// it escapes the cue.
func (st *style) serializeDialogue(fields document.Fields, escapes bool) string {
	fields = compoundSpeaker{}.joinFields(fields, "")
	// The speaker is a placeholder until the end, since the real one may not parse without an escape.
	editor := st.latinCue
	if textutil.IsHan(textutil.GetLastRune(fields.Speaker)) {
		editor = st.chineseCue
	}
	editor.setModifiers(fields, st)
	return editor.serializeDialogue(st.dialogue, fields, escapes)
}

// serializeCanonicalDialogue returns dialogue in the form that can represent the most values, whatever the file's style.
func serializeCanonicalDialogue(fields document.Fields) string {
	cueText, parentheses, colon := "【"+fields.Speaker+"】", affixes{"(", ")"}, ": "
	if textutil.HasHan(fields.Speaker + fields.Text) {
		parentheses, colon = affixes{"（", "）"}, "："
	}
	if fields.Speaker == "" && fields.Delivery != "" {
		return fields.Voice + colon + parentheses.wrapText(fields.Delivery) + fields.Text // VO（笑）： would name a speaker
	}
	for _, modifier := range [...]string{fields.Voice, fields.Delivery} {
		if modifier != "" {
			cueText += parentheses.wrapText(modifier)
		}
	}
	return cueText + colon + fields.Text
}
