package fountain

import (
	"cmp"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// NormalizeFields implements [document.Source]. Fields that may contain markup are
// escaped, serialized and reparsed, so the result cannot disagree with the parser. Other
// fields are only trimmed: the round-trip check of the whole write verifies them.
func (s *Source) NormalizeFields(original document.Block, fields document.Fields) (document.Fields, error) {
	if fields.Headingless {
		return fields, nil
	}
	fields = TrimFields(fields)
	// A period that forces a heading is syntax, which the serializer adds where it is required.
	if text, isForced := strings.CutPrefix(fields.Text, "."); isForced && fields.Type == document.Scene && !strings.HasPrefix(text, ".") {
		fields.Text = text
	}
	if (original.Type == 0 || original.Type == fields.Type) && !mayContainMarkup(original.GetText(s.text), fields) {
		return fields, nil
	}
	serializer := s.newSerializer(original, s.isFirstBlock(original))
	fields, err := s.escapeFields(serializer.original, fields)
	if err != nil {
		return fields, err
	}
	return serializer.verifyFields(fields)
}

// TrimFields returns fields without surrounding white space, and without the fields that
// a screenplay does not have for an element of its type.
func TrimFields(fields document.Fields) document.Fields {
	trimmed := document.Fields{Type: fields.Type, Text: textutil.TrimSpace(document.NormalizeNewlines(fields.Text))}
	switch fields.Type {
	case document.Dialogue:
		trimmed.Speaker, trimmed.Voice, trimmed.Delivery = textutil.TrimSpace(fields.Speaker), textutil.TrimSpace(fields.Voice), textutil.TrimSpace(fields.Delivery)
	case document.Scene:
		trimmed = trimmed.WithLists(document.Lists{Cast: fields.GetLists().Cast, Props: fields.GetLists().Props})
	case document.Episode:
		trimmed.Number = fields.Number
	}
	return trimmed
}

// mayContainMarkup reports whether part of fields could be parsed as markup once spliced
// into the block original. It is conservative: only action and dialogue can give false.
func mayContainMarkup(original string, fields document.Fields) bool {
	hasDelimiter := func(text string) bool {
		return strings.IndexByte(text, '*') >= 0 || textutil.ContainsBytePair(text, '[', '[')
	}
	if fields.Text == "" || strings.IndexByte(fields.Text, '\n') >= 0 || hasDelimiter(fields.Text) || hasDelimiter(original) {
		return true
	}
	if fields.Type != document.Dialogue {
		return fields.Type != document.Action
	}
	_, continued := cutContinued(fields.Voice)
	return fields.Speaker == "" || endsSpeech(fields.Text) || hasCueSyntax(fields.Speaker) || endsWithBareVoice(fields.Speaker) || hasCueSyntax(fields.Delivery) ||
		hasCueSyntax(fields.Voice) || continued != "" || strings.ContainsAny(fields.Voice, ",;/-")
}

// hasCueSyntax reports whether value has a character that is syntax in a cue or a parenthetical.
func hasCueSyntax(value string) bool {
	for _, r := range value {
		switch r {
		case '(', ')', '（', '）', '[', ']', '^', '*', '_', '\r', '\n':
			return true
		}
	}
	return false
}

// escapeFields returns fields without indentation, and with each new "/*" escaped so that
// it comments nothing out. original is the block that fields replaces.
func (s *Source) escapeFields(original string, fields document.Fields) (document.Fields, error) {
	// Indentation inside a bracketed note is part of its text.
	if fields.Type != document.Note || isTitlePage(original, fields.Type) || strings.HasPrefix(fields.Text, "Title:") {
		fields.Text = strings.Join(appendLineValues(make([]string, 0, 2), fields.Text), "\n")
	}
	original = stripBoneyards(original)
	for _, value := range [...]*string{&fields.Speaker, &fields.Voice, &fields.Delivery, &fields.Text} {
		if strings.IndexByte(*value, '*') < 0 {
			continue
		}
		if strings.Count(*value, boneyardOpen) > strings.Count(original, boneyardOpen) {
			*value = strings.ReplaceAll(*value, boneyardOpen, `/\*`)
		}
		if strings.Count(*value, boneyardClose) > strings.Count(original, boneyardClose) && s.getStyle().hasUnclosedBoneyard {
			return fields, newError("the */ in %q could close an unclosed /* elsewhere in the file", document.TruncateText(*value, 40)).
				WithHint("close or remove the unclosed /* first")
		}
	}
	return fields, nil
}

// verifyFields serializes and reparses fields. It returns them as the parser divides
// them, or an error if any text would be lost or changed.
func (s *serializer) verifyFields(fields document.Fields) (document.Fields, error) {
	parsed, isOneBlock := s.reparseBlock(s.serializeBlock(fields), fields.Type)
	if isOneBlock && fields.Type == document.Dialogue && fields.Delivery == "" && parsed.Delivery != "" {
		// A parenthetical on the first line of the text is the delivery.
		_, rest, _ := strings.Cut(fields.Text, "\n")
		fields.Delivery, fields.Text = parsed.Delivery, textutil.TrimSpace(rest)
		parsed, isOneBlock = s.reparseBlock(s.serializeBlock(fields), fields.Type)
	}
	// The list syntax decides which part of a member is its name, count and state.
	if expected, actual := fields.GetLists(), parsed.GetLists(); len(expected.Cast) == len(actual.Cast) && len(expected.Props) == len(actual.Props) {
		fields = fields.WithLists(actual)
	}
	// A template can have a note in place of a speaker's name: @[[lead]].
	losesSpeaker := fields.Type == document.Dialogue && fields.Speaker == "" && !strings.HasPrefix(s.original, "@[[")
	if !isOneBlock || !parsed.Equal(fields) || losesSpeaker {
		if lists := fields.GetLists(); len(lists.Cast)+len(lists.Props) > 0 {
			if _, err := s.verifyFields(fields.WithLists(document.Lists{})); err != nil {
				return fields, err
			}
			return fields, newError("a cast or props member of scene %q contains list syntax and would be parsed differently", fields.FormatSummary())
		}
		return fields, cmp.Or(ValidateFields(fields), newMismatchError(fields, parsed, isOneBlock))
	}
	return fields, nil
}

func newError(format string, args ...any) *diagnostic.Error {
	return diagnostic.New(diagnostic.CannotRepresent, format, args...)
}

// ValidateFields returns an error if fields lacks a value that a screenplay requires, or has a line break in a
// single-line value.
func ValidateFields(fields document.Fields) error {
	switch {
	case fields.Type == document.Dialogue && fields.Speaker == "":
		return newError("dialogue %q has no speaker", fields.FormatSummary())
	case fields.Text == "" && fields.Type != document.Episode:
		return newError("a screenplay cannot represent an element of type %s with empty text", fields.Type)
	case fields.Type.GetLevel() != document.LineLevel && strings.Contains(fields.Text, "\n"):
		return newError("heading %q contains a line break", fields.FormatSummary())
	case textutil.HasLineBreak(fields.Speaker + fields.Voice + fields.Delivery):
		return newError("speaker %q, voice %q and delivery %q must not contain a line break", fields.Speaker, fields.Voice, fields.Delivery)
	}
	return nil
}

// newMismatchError explains why fields does not survive a round trip. parsed is the result of
// reparsing their serialization, and is valid only if isOneBlock is true.
func newMismatchError(fields, parsed document.Fields, isOneBlock bool) error {
	switch {
	case isOneBlock && parsed.Speaker != fields.Speaker:
		return newError("speaker %q would be parsed as %q in Fountain", fields.Speaker, parsed.Speaker).WithHint("set the parenthesized part as the voice")
	case isOneBlock && parsed.Voice != fields.Voice:
		return newError("voice %q would be parsed as %q in Fountain", fields.Voice, parsed.Voice)
	case isOneBlock && parsed.Delivery != fields.Delivery:
		return newError("delivery %q has unbalanced parentheses", fields.Delivery)
	}
	for _, line := range appendLineValues(nil, fields.Text) {
		if fields.Type == document.Dialogue && line != "" && endsSpeech(line) {
			return newError("dialogue line %q would be parsed as a heading, and Fountain has no escape syntax in dialogue", document.TruncateText(line, 40)).
				WithHint("start the line with a word or a quotation mark")
		}
	}
	return newError("part of %s %q would be parsed as Fountain markup", fields.Type, fields.FormatSummary()).WithHint("remove or rephrase the markup characters")
}
