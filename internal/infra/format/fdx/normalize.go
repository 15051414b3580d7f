package fdx

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/fountain"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// NormalizeFields implements [document.Source]. XML holds almost any text, so only a
// cue, a delivery or a heading can parse differently from how it was written.
func (s *Source) NormalizeFields(block document.Block, fields document.Fields) (document.Fields, error) {
	if fields.Headingless {
		return fields, nil
	}
	fields = fountain.TrimFields(fields)
	if err := xmlscan.ValidateFields(&fields); err != nil {
		return fields, err
	}
	switch isLine := fields.Type.GetLevel() == document.LineLevel; {
	case s.isOnTitlePage(block.Span) && fields.Type != document.Note:
		return fields, diagnostic.New(diagnostic.CannotRepresent, "the title page holds only notes, not %s", fields.Type).WithHint("insert a new line in the script instead")
	case !isLine:
		return s.normalizeHeading(block, fields)
	case fields.Text == "" && (fields.Type != document.Dialogue || fields.Delivery != ""):
		return fields, diagnostic.New(diagnostic.CannotRepresent, "Final Draft cannot represent %s with empty text", fields.Type)
	case fields.Type == document.Dialogue:
		return fields, s.validateSpeech(block, fields)
	}
	return fields, nil
}

// validateSpeech checks that the cue and delivery of speech parse back unchanged when they replace those of block.
func (s *Source) validateSpeech(block document.Block, speech document.Fields) error {
	if speech.Speaker == "" {
		return diagnostic.New(diagnostic.CannotRepresent, "dialogue %q needs a speaker", speech.FormatSummary())
	}
	var cue, delivery paragraph
	if block.Type == document.Dialogue {
		var buffer [typicalParagraphCount]paragraph
		cue, delivery, _ = splitSpeech(s.appendParagraphs(buffer[:0], block))
	}
	if speaker, voice := fountain.Cue(cue.text).ReplaceFields(speech.Speaker, speech.Voice).ParseFields(); speaker != speech.Speaker || voice != speech.Voice {
		return diagnostic.New(diagnostic.CannotRepresent, "the cue for speaker %q would read back as speaker %q with voice %q", speech.Speaker, speaker, voice).
			WithHint("give the text in parentheses as the voice")
	}
	if speech.Delivery == "" {
		return nil
	}
	if text := fountain.ReplaceParenthesized(delivery.text, speech.Delivery); fountain.FindParenthesized(text).GetText(text) != speech.Delivery {
		return diagnostic.New(diagnostic.CannotRepresent, "delivery %q has unbalanced parentheses", speech.Delivery)
	}
	return nil
}

// normalizeHeading edits the paragraphs of block for fields, and returns the fields that they then have.
func (s *Source) normalizeHeading(block document.Block, fields document.Fields) (document.Fields, error) {
	if strings.Contains(fields.Text, "\n") {
		return fields, diagnostic.New(diagnostic.CannotRepresent, "heading %q must be a single line", fields.FormatSummary())
	}
	paragraphs := s.appendEditedParagraphs(nil, block.Type, s.appendParagraphs(nil, block), fields)
	for i := range paragraphs {
		paragraphs[i].text = strings.TrimSpace(paragraphs[i].text)
	}
	parsed := readFields(paragraphs[0].getElementType(), paragraphs)
	switch expected, actual := fields.GetLists(), parsed.GetLists(); {
	case len(expected.Cast) != len(actual.Cast) || len(expected.Props) != len(actual.Props):
		return fields, diagnostic.New(diagnostic.CannotRepresent, "a name or state in the cast or props of %q would not read back", fields.FormatSummary())
	case parsed.Type != fields.Type || parsed.Number != fields.Number:
		return fields, diagnostic.New(diagnostic.CannotRepresent, "Final Draft cannot represent the %s %q", fields.Type, fields.FormatSummary())
	}
	return parsed, nil
}
