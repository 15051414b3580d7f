package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// cue locates the fields of a dialogue paragraph.
type cue struct {
	speaker, text   document.Span
	voice, delivery cueModifier
	// decoratedSpeaker is the speaker with its brackets and asterisks.
	decoratedSpeaker document.Span
	// colon is the punctuation that ends the cue. It is empty if the writer omitted it.
	colon document.Span
	// deliveryGap splits a delivery in two. It is "）（", or a voice between two commas.
	deliveryGap document.Span
	form        cueForm
	// isSpaced is true for a missingColonForm that has a space instead of the colon, as printed Chinese plays do.
	isSpaced bool
	// isBracketed is true for a speaker in 【】, which is a speaker whatever its shape.
	isBracketed bool
}

// cueModifier locates a voice or a delivery.
type cueModifier struct {
	document.Span
	// extent is the text to delete in order to remove the modifier.
	extent document.Span
	// brackets is the parenthetical that contains it, if there is one.
	brackets document.Span
}

// cueForm is how a cue is separated from its text.
type cueForm uint8

const (
	colonForm cueForm = iota
	// missingColonForm has a semicolon, or only a parenthetical, instead of the colon.
	missingColonForm
	// periodForm is the "NAME. line" of printed plays.
	periodForm
	// quotedForm is NAME「line」. The opening quotation mark is the cue's colon, and the closing one follows its text.
	quotedForm
)

const (
	// maxSpeakerLength, in bytes, allows for a name with an action appended to it.
	maxSpeakerLength = 150
	narrator         = "旁白"
)

// parseDialogue sets the zero cue c from text, and reports whether text has the syntax of dialogue. Whether it is
// dialogue also depends on the speaker: see [cue.classifyDialogue].
func (c *cue) parseDialogue(text string) bool {
	ok := c.parsePunctuatedForm(text)
	if !ok || c.form == missingColonForm && c.colon.Len() == 0 && c.voice.Len() == 0 {
		return c.parseSpacedForm(text) || ok
	}
	return true
}

// parseSpacedForm parses a short name, a space and a speech, which must be in quotation marks after a Latin name. It leaves c unchanged if it returns false.
func (c *cue) parseSpacedForm(text string) bool {
	const maxNameLength = 12
	end := 0
	for end < maxNameLength && (hasHanAt(text, end) || hasTextAt(text, end, "？")) {
		end += len("？")
	}
	isLatin := end == 0 && isUppercase(textutil.GetFirstRune(text))
	if isLatin {
		end = skipWhile(text[:min(len(text), maxNameLength)], 0, textutil.IsLatin)
	}
	if end < len(text) && textutil.IsDigit(rune(text[end])) {
		end++
	}
	textStart := textutil.SkipSpace(text, end)
	if textStart == end || textStart == len(text) || !isLatin && end < subjectLength || isLatin && !textutil.HasAnyPrefix(text[textStart:], "“", `"`) {
		return false
	}
	speaker := document.NewSpan(0, end)
	*c = cue{speaker: speaker, decoratedSpeaker: speaker, colon: document.NewSpan(end, textStart), form: missingColonForm, isSpaced: true}
	c.parseSpeech(text, textStart)
	return true
}

// parsePunctuatedForm is [cue.parseDialogue] for a cue that ends in punctuation or a parenthetical.
func (c *cue) parsePunctuatedForm(text string) bool {
	offset, ok := c.parseSpeaker(text)
	if !ok {
		return c.parsePeriodForm(text)
	}
	offset = c.parseModifiers(text, offset)
	switch size := matchColon(text, offset); {
	case size > 0:
		c.colon = document.NewSpan(offset, offset+size)
	case hasTextAt(text, offset, "「"):
		c.colon, c.form = document.NewSpan(offset, offset+len("「")), quotedForm
		quoted, isClosed := strings.CutSuffix(text, "」")
		c.parseSpeech(quoted, min(int(c.colon.End), len(quoted)))
		return isClosed
	case hasTextAt(text, offset, "；"), hasTextAt(text, offset, ";"):
		_, size = textutil.DecodeRuneAt(text, offset)
		c.colon, c.form = document.NewSpan(offset, offset+size), missingColonForm
	case offset < len(text) && (!c.isBracketed && c.delivery.Len()+c.voice.brackets.Len() > 0 || c.isBracketed && (c.voice.Len() > 0 || c.speaker.GetText(text) == narrator)):
		c.colon, c.form = document.NewSpan(offset, offset), missingColonForm
	default:
		return c.parsePeriodForm(text)
	}
	if c.form == missingColonForm && !textutil.HasHan(c.speaker.GetText(text)) && c.parsePeriodForm(text) {
		return true
	}
	offset = int(c.colon.End)
	if hasTextAt(text, offset, "**") && strings.Count(text[:offset], "**")%2 == 1 {
		offset += len("**")
	}
	c.parseSpeech(text, offset)
	return true
}

// parsePeriodForm parses "NORA. Yes.", "NORA [aside] Yes." and "Nora.  Yes.". It leaves c unchanged if it returns false.
func (c *cue) parsePeriodForm(text string) bool {
	const maxNameLength = 32
	if text == "" || !isUppercase(rune(text[0])) || len(text) > 1 && isLowercase(rune(text[1])) && !strings.Contains(text, ".  ") {
		return false
	}
	end := 0
	for _, honorific := range [...]string{"MR. ", "MRS. ", "DR. ", "MS. ", "Mr. ", "Mrs. ", "Dr. "} {
		if strings.HasPrefix(text, honorific) {
			end = len(honorific)
		}
	}
	for end < min(len(text), maxNameLength) && (textutil.IsLatin(rune(text[end])) || strings.IndexByte(" '-", text[end]) >= 0) {
		end++
	}
	span := textutil.TrimSpan(text, 0, end)
	parsed, speaker := cue{speaker: span, decoratedSpeaker: span, form: periodForm}, span.GetText(text)
	offset := parsed.parseModifiers(text, len(speaker))
	parsed.colon = document.NewSpan(offset, offset)
	isAllCaps := !strings.ContainsFunc(speaker, isLowercase)
	switch rest := text[offset:]; {
	case len(speaker) < 2:
		return false
	case strings.HasPrefix(rest, ".  "), isAllCaps && (rest == "." || strings.HasPrefix(rest, ". ")):
		parsed.colon.End++
	case !isAllCaps || parsed.delivery.Len() == 0 || text[parsed.delivery.brackets.Start] != '[':
		return false
	}
	parsed.parseSpeech(text, int(parsed.colon.End))
	*c = parsed
	return true
}

// getFields returns the fields of text, from which c was parsed.
func (c *cue) getFields(text string) document.Fields {
	delivery, _ := c.getDelivery(text)
	return document.Fields{
		Type: document.Dialogue, Speaker: c.speaker.GetText(text), Voice: c.voice.GetText(text), Delivery: delivery, Text: c.text.GetText(text),
	}
}

// getDelivery returns the delivery in text, with a comma for c.deliveryGap, and that gap as a hidden run.
func (c *cue) getDelivery(text string) (string, []hiddenRun) {
	if c.deliveryGap.Len() == 0 {
		return c.delivery.GetText(text), nil
	}
	head, tail := text[c.delivery.Start:c.deliveryGap.Start], text[c.deliveryGap.End:c.delivery.End]
	comma := selectComma(head)
	return head + comma + tail, []hiddenRun{{len(head), c.deliveryGap.GetText(text), comma}}
}
