package drama

import (
	"fmt"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// NormalizeFields implements [document.Source].
func (s *Source) NormalizeFields(original document.Block, fields document.Fields) (document.Fields, error) {
	if fields.Headingless || (original.Type == 0 || original.Type == fields.Type) && isLiteralLine(fields) ||
		s.isLiteralRename(original.GetText(s.text), fields) {
		return fields, nil
	}
	fields, _, err := s.normalizeAndSerialize(original, fields)
	return fields, err
}

// SerializeFields returns the text that the block original would have with fields, a result of
// [Source.NormalizeFields]. It ignores the block's neighbors, which may make [Source.SerializeElement] add an escape.
func (s *Source) SerializeFields(original document.Block, fields document.Fields) (string, error) {
	_, text, err := s.normalizeAndSerialize(original, fields)
	return text, err
}

// normalizeAndSerialize returns fields as the notation can represent them, and the block original with those fields.
func (s *Source) normalizeAndSerialize(original document.Block, fields document.Fields) (_ document.Fields, text string, err error) {
	raw := original.GetText(s.text)
	fields.Text = joinLines(fields.Text)
	if err = s.checkCommentDelimiters(raw, fields); err != nil {
		return fields, "", err
	}
	if fields.Type.GetLevel() != document.LineLevel {
		numbered := fields
		numbered.Number = max(fields.Number, 0)
		text, err = s.serializeHeading(raw, numbered, fields.Text, "\n")
		return fields, text, err
	}
	var line parsedLine
	line.parseBlock(s.dialect, raw, original.Type)
	keepsType := original.Type == fields.Type
	if !keepsType && needsTypeLabel(original.Type) && fields.Text == line.body {
		fields.Text = removeTypeLabel(fields.Text)
	}
	if fields.Type == document.Dialogue {
		if fields, err = normalizeDialogue(fields, &line); err != nil {
			return fields, "", err
		}
	} else if fields.Text == "" && !keepsType {
		return fields, "", newUnwritableError(fields, "the text is empty, and a blank paragraph parses as spacing", "specify non-empty text")
	}
	if !s.mayNeedEscape(&line, fields) {
		return fields, s.spliceFields(&line, fields), nil
	}
	context := lineContext{originalText: raw}
	if keepsType {
		// Text that is already in 【】 gets no label.
		if text, err = s.selectCandidate(&line, fields, context); err == nil || strings.HasPrefix(fields.Text, "【") {
			return fields, text, err
		}
	}
	if needsTypeLabel(fields.Type) {
		fields.Text = s.addTypeLabel(fields.Text, fields.Type)
	}
	text, err = s.selectCandidate(&line, fields, context)
	return fields, text, err
}

// joinLines returns text trimmed and without line breaks, which would end its paragraph.
func joinLines(text string) string {
	if textutil.HasLineBreak(text) {
		text, _ = dialect{allowsWrapping: true}.stripHiddenRuns(" " + text)
	}
	return textutil.TrimInvisible(text)
}

// checkCommentDelimiters returns an error if a value of fields would open or close a Markdown comment. raw is the text
// of the original block.
func (s *Source) checkCommentDelimiters(raw string, fields document.Fields) error {
	if !s.isMarkdown {
		return nil
	}
	values, lists := []string{fields.Text, fields.Speaker, fields.Delivery}, fields.GetLists()
	for _, member := range slices.Concat(lists.Cast, lists.Props) {
		values = append(values, member.Name, member.State)
	}
	for _, value := range values {
		opensComment := strings.Contains(value, commentOpen) && !strings.Contains(raw, commentOpen)
		if opensComment || s.hasComments && strings.Contains(value, commentClose) && strings.Contains(s.text[max(s.lastCommentClose, 0):], commentOpen) {
			return newUnwritableError(fields, fmt.Sprintf("%q would open or close a Markdown comment", document.TruncateText(value, 40)), "remove <!-- and --> from the value")
		}
	}
	return nil
}

// normalizeDialogue moves each value that would parse as another field into that field: a parenthetical at the start of
// the text, or a voice in the delivery. An unknown voice is an error if original is dialogue, and else a delivery.
func normalizeDialogue(fields document.Fields, original *parsedLine) (document.Fields, error) {
	fields.Speaker, fields.Voice, fields.Delivery = joinLines(fields.Speaker), joinLines(fields.Voice), joinLines(fields.Delivery)
	if fields.Speaker == "" && !isVoice(fields.Voice) {
		return fields, newUnwritableError(fields, "the speaker is empty", "specify a speaker, or set the type to action")
	}
	if fields.Voice != "" && !isVoice(fields.Voice) {
		if original.hasCue {
			return fields, newUnwritableError(fields, fmt.Sprintf("the voice %q is not one of OS, VO, 内心, 独白, 旁白 and 画外音", fields.Voice), "set the delivery to that value instead")
		}
		if fields.Delivery != "" {
			fields.Voice += selectComma(fields.Voice + fields.Delivery)
		}
		fields.Voice, fields.Delivery = "", fields.Voice+fields.Delivery
	}
	voice, _ := splitVoice(fields.Delivery)
	hasVoiceInDelivery := fields.Voice == "" && voice.Len() > 0 && !original.hasSameModifiers(fields)
	if hasVoiceInDelivery || fields.Delivery == "" && hasOpenParenthesisAt(fields.Text, 0) {
		text := serializeCanonicalDialogue(fields)
		if c := (cue{}); c.parseDialogue(text) && c.speaker.GetText(text) == fields.Speaker {
			fields = c.getFields(text)
		}
	}
	return fields, nil
}

func newUnwritableError(fields document.Fields, reason, hint string) error {
	return diagnostic.New(diagnostic.CannotRepresent, "cannot write the %s %q: %s", fields.Type, fields.FormatSummary(), reason).WithHint("%s", hint)
}

// newLineError explains why no serialization of fields parses correctly in context.
func newLineError(fields document.Fields, context lineContext) error {
	switch {
	case context.mode != scriptMode || context.isOpening && isBiography(fields.Delivery, fields.Text):
		return newUnwritableError(fields, "in a section of biographies or outlines it would parse as a note", "insert the line after a scene heading or an action line")
	case fields.Type == document.Dialogue && classifyLabel(fields.Speaker) != noLabel:
		return newUnwritableError(fields, fmt.Sprintf("the speaker %q would parse as a label", fields.Speaker), "use a different speaker name")
	case fields.Type == document.Dialogue && findVoiceSuffix(fields.Speaker, true) > 0:
		return newUnwritableError(fields, fmt.Sprintf("the end of the speaker %q would parse as a voice", fields.Speaker), "set the speaker and the voice separately")
	}
	return newUnwritableError(fields, "it would parse as another type or with other fields", "change the text or the type")
}
