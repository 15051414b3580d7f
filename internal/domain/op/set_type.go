package op

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/selector"
)

// SetType changes the type of each selected line.
type SetType struct {
	Selector *selector.Selector
	Type     document.Type
	// Speaker is the speaker of lines that become dialogue. If it is "", each line must start with a name and a colon.
	Speaker string
	// KeepCue keeps the speaker of former dialogue at the start of its text, for a line that was parsed as dialogue by
	// mistake.
	KeepCue bool
}

// RequiresPreview implements [Operation].
func (op SetType) RequiresPreview() bool { return maySelectSeveral(op.Selector, document.LineLevel) }

// ApplyTo implements [Operation].
func (op SetType) ApplyTo(tx *Transaction) (Effect, error) {
	selection, err := tx.ResolveSelector(op.Selector, selector.AccessKeep)
	if err != nil {
		return Effect{}, err
	}
	cueName := tx.matchSpeakerCase(op.Speaker)
	return TransformElements(selection, document.LineLevel, "", func(line *document.Element, fields document.Fields) (document.Fields, error) {
		switch {
		case fields.Type == op.Type:
			fields.Speaker = cmp.Or(cueName, fields.Speaker)
			return fields, nil
		case op.Type == document.Dialogue:
			speaker := cmp.Or(op.Speaker, extractSpeaker(fields.Text))
			if speaker == "" {
				return fields, diagnostic.New(diagnostic.Precondition, "dialogue needs a speaker").WithHint("give the name with %s", call.Input("spoken_by"))
			}
			fields = convertToDialogue(fields.Text, speaker)
			fields.Speaker = cmp.Or(cueName, speaker)
			return fields, nil
		case fields.Type == document.Dialogue && op.KeepCue && !line.GetState().IsEdited():
			fields.Text = line.GetOrigin().RenderNotation()
		}
		return document.Fields{Type: op.Type, Text: fields.Text}, nil
	})
}

// speakerSeparators are the colons that follow a speaker's name in prose, and the semicolons mistyped for them.
const speakerSeparators = ":：;；"

// extractSpeaker returns the name before the first colon or parenthetical of text, or "".
func extractSpeaker(text string) string {
	const maxNameLength = 20
	end := strings.IndexAny(text, speakerSeparators+"(（")
	if end <= 0 || utf8.RuneCountInString(text[:end]) > maxNameLength || !strings.ContainsAny(text, speakerSeparators) {
		return ""
	}
	return strings.TrimSpace(text[:end])
}

// convertToDialogue returns text as dialogue by speaker. If text starts with speaker and then a parenthetical or a
// colon, that prefix is removed. The parenthetical becomes the delivery, and an OS or VO beside it the voice.
func convertToDialogue(text, speaker string) document.Fields {
	fields := document.Fields{Type: document.Dialogue, Speaker: speaker, Text: text}
	rest, hasName := strings.CutPrefix(text, speaker)
	if !hasName {
		return fields
	}
	voice, rest := cutVoice(strings.TrimSpace(rest))
	delivery, rest := cutParenthetical(rest)
	if voice == "" {
		voice, rest = cutVoice(rest)
	}
	if delivery != "" || strings.IndexAny(rest, speakerSeparators) == 0 {
		fields.Voice, fields.Delivery, fields.Text = voice, delivery, strings.TrimSpace(strings.TrimLeft(rest, speakerSeparators+" "))
	}
	return fields
}

// cutVoice returns the OS, VO or OV that text starts with, if a colon or a parenthetical follows it, and the rest of text.
func cutVoice(text string) (voice, rest string) {
	end := max(strings.IndexAny(text, speakerSeparators+"(（"), 0)
	switch voice = strings.TrimSpace(text[:end]); strings.ToUpper(strings.ReplaceAll(voice, ".", "")) {
	case "OS", "VO", "OV":
		return voice, text[end:]
	}
	return "", text
}
