package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// textPlaceholder replaces the text of dialogue while its cue is edited, since the real text could parse as a delivery.
const textPlaceholder = "x"

// speakerPlaceholder is a Chinese name for a cue whose speaker is replaced last.
const speakerPlaceholder = "某"

// cueEditor changes the fields of a dialogue paragraph. Adding or removing a modifier moves the other spans, so the
// cue is parsed again after each such change.
type cueEditor struct {
	cue
	body string
	// isValid becomes false, and stays so, when a change breaks the syntax of the cue.
	isValid bool
}

// newCueEditor returns an editor for the cue cueText, which includes its colon.
func newCueEditor(cueText string) cueEditor {
	editor := cueEditor{isValid: true}
	editor.setBody(cueText + textPlaceholder)
	return editor
}

func (e *cueEditor) setBody(body string) {
	e.cue, e.body = cue{}, body
	e.isValid = e.isValid && e.parseDialogue(body) && e.text.GetText(body) == textPlaceholder
}

func (e *cueEditor) replaceSpan(span document.Span, text string) {
	e.setBody(document.ReplaceSpan(e.body, span, text))
}

func (e *cueEditor) insertText(offset int32, text affixes, value string) {
	e.setBody(e.body[:offset] + text.prefix + value + text.suffix + e.body[offset:])
}

// setModifiers gives the cue the voice and delivery of fields. A modifier that the cue lacks is added in style st.
func (e *cueEditor) setModifiers(fields document.Fields, st *style) {
	if e.text.GetText(e.body) != textPlaceholder {
		e.replaceSpan(e.text, textPlaceholder)
	}
	if fields.Voice != "" && isVoice(e.speaker.GetText(e.body)) {
		e.replaceSpan(e.speaker, speakerPlaceholder) // VO（OS）： would parse as the speaker OS
	}
	if fields.Voice == "" && e.voice.Len() > 0 {
		e.removeVoice()
	}
	e.setDelivery(fields.Delivery, st)
	e.setVoice(fields, st)
}

func (e *cueEditor) removeVoice() {
	if e.voice.extent.Len() == 0 {
		e.replaceSpan(e.decoratedSpeaker, e.speaker.GetText(e.body)) // VO（老杜）：
	} else {
		e.replaceSpan(e.voice.extent, "")
	}
}

func (e *cueEditor) setDelivery(delivery string, st *style) {
	switch current, hiddenRuns := e.getDelivery(e.body); {
	case delivery == current:
	case delivery == "":
		if e.colon.Len() == 0 {
			e.replaceSpan(document.Span{Start: e.colon.Start, End: e.text.Start}, st.colon)
		}
		e.replaceSpan(e.delivery.extent, "")
	case current != "":
		e.replaceSpan(e.delivery.Span, restoreHiddenRuns(current, delivery, hiddenRuns))
	case e.voice.brackets.Len() > 0 && textutil.HasHan(delivery):
		e.insertText(e.voice.End, affixes{prefix: "，"}, delivery)
	case st.isDeliveryAfterColon:
		e.insertText(e.text.Start, st.afterColon, delivery)
	case e.voice.Start > e.speaker.Start && e.voice.brackets.Len() == 0 && st.voicePosition == voiceAfterDelivery && !e.isBracketed:
		e.insertText(e.voice.extent.Start, st.beforeColon, delivery)
	default:
		e.insertText(e.colon.Start, st.beforeColon, delivery)
	}
}

func (e *cueEditor) setVoice(fields document.Fields, st *style) {
	voice := fields.Voice
	omitsParentheses := st.voicePosition != voiceInParentheses && matchLatinVoice(voice) > 0 && textutil.IsHan(textutil.GetLastRune(fields.Speaker))
	switch {
	case voice == e.voice.GetText(e.body):
	case e.voice.Len() > 0:
		e.replaceSpan(e.voice.Span, voice)
	case omitsParentheses && st.voicePosition == voiceAfterDelivery:
		e.insertText(e.colon.Start, affixes{}, voice)
	case omitsParentheses:
		e.insertText(e.decoratedSpeaker.End, affixes{}, voice)
	case textutil.HasHan(fields.Delivery):
		e.insertText(e.delivery.Start, affixes{suffix: "，"}, voice)
	case st.isDeliveryAfterColon && textutil.HasHan(fields.Speaker) && e.delivery.Len() == 0:
		e.insertText(e.text.Start, st.afterColon, voice)
	default:
		e.insertText(e.decoratedSpeaker.End, st.beforeColon, voice)
	}
}

// serializeDialogue returns the paragraph, within decoration, with the speaker and text of fields in their spans, or ""
// if the cue is invalid. If escapes is true, it adds the colon if that is missing, and otherwise brackets the speaker.
func (e *cueEditor) serializeDialogue(decoration affixes, fields document.Fields, escapes bool) string {
	if !e.isValid {
		return ""
	}
	speaker, colon := fields.Speaker, e.colon.GetText(e.body)
	if escapes && e.form != colonForm && e.form != quotedForm {
		colon = selectColon(speaker + fields.Text)
	}
	if escapes && !e.isBracketed && (e.form == colonForm || e.form == quotedForm || classifySpeaker(speaker) != nameShape) {
		speaker = "【" + speaker + "】"
	}
	return decoration.prefix + e.body[:e.speaker.Start] + speaker + e.separateVoice(speaker) +
		colon + e.body[e.colon.End:e.text.Start] + fields.Text + e.body[e.text.End:] + decoration.suffix
}

// separateVoice returns the text between the speaker and the colon, for the new name speaker. A space separates a Latin
// voice from a Latin name, and not from a Chinese one: 阿禾OS, MARA OS.
func (e *cueEditor) separateVoice(speaker string) string {
	rest, wasChinese := e.body[e.speaker.End:e.colon.Start], textutil.HasHan(e.speaker.GetText(e.body))
	voice := strings.TrimPrefix(rest, " ")
	switch {
	case matchLatinVoice(voice) == 0 || wasChinese == textutil.HasHan(speaker):
		return rest
	case wasChinese && textutil.IsLatin(textutil.GetLastRune(speaker)):
		return " " + voice
	case wasChinese:
		return rest
	}
	return voice
}
