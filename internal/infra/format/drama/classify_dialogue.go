package drama

import (
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// classifyDialogue classifies body, from which c was parsed. It returns the zero classification if body is to be
// classified as if it had no cue.
func (c *cue) classifyDialogue(body string, state parseState) classification {
	const maxOpeningSpeechLength = 120 // a biography is usually longer
	speaker, text := c.speaker.GetText(body), c.text.GetText(body)
	label := classifyLabel(speaker)
	if c.isSpaced && (c.voice.Len()+c.delivery.Len() == 0 || !looksSpoken(text)) {
		return classifySpacedCue(speaker, text, body, state)
	}
	if label != noLabel && (speaker == "群演" || speaker == "声音") && looksSpoken(text) {
		label = creditLabel // the extras speak, or an unidentified voice
	}
	switch {
	case c.form != colonForm && (label != noLabel || isTransition(body) || isMarker(body)):
		return classification{}
	case label == transitionLabel:
		return classification{lineType: document.Transition}
	case label == captionLabel && (state.mode == scriptMode || strings.Contains(speaker, "字幕")):
		return classification{lineType: document.Caption}
	case label == actionLabel && state.mode == scriptMode:
		return classification{lineType: document.Action}
	case label != noLabel && label != creditLabel:
		return classification{lineType: document.Note}
	case state.mode == notesMode && c.form == missingColonForm && !looksSpoken(text):
		return classification{}
	case state.mode == notesMode && (state.isOpening || !looksSpoken(text)):
		// A scene may resume after its notes, so there text that looks spoken is still dialogue. Before the first scene, a
		// script without headings may follow its biographies.
		if len(text) <= maxOpeningSpeechLength && addressesListener(text) && (c.delivery.Len() > 0 || textutil.HasAnySuffix(text, "！", "？", "!", "?")) &&
			!containsAge(c.delivery.GetText(body)+text) && isUnambiguousSpeaker(speaker) {
			return classification{lineType: document.Note, speaker: speaker, needsKnownName: true}
		}
		return classification{lineType: document.Note}
	case text == "":
		if _, isTitle := parseSectionTitle(body); isTitle || isTransition(body) || isMarker(speaker) {
			return classification{}
		}
	case state.isOpening && isBiography(c.delivery.GetText(body), text):
		return classification{lineType: document.Note}
	}
	dialogue := classification{lineType: document.Dialogue, speaker: speaker}
	isOpeningLabel := state.isOpening && len(speaker) > maxShortSpeakerLength && classifySpeaker(speaker) == labelShape // 【所属阶段】：
	if c.isBracketed && !isOpeningLabel && (state.mode != frontMatterMode || c.voice.Len() > 0 || speaker == narrator) {
		return dialogue
	}
	possibleDialogue := classification{lineType: document.Action, speaker: speaker, isUnmarked: true}
	switch shape := classifySpeaker(speaker); {
	case shape == narrationShape:
		return classification{}
	case state.mode == frontMatterMode:
		return c.classifyInFrontMatter(body, shape)
	case c.form == missingColonForm:
		if shape <= labelShape && textutil.HasHan(speaker) && (c.voice.Len() > 0 || len(speaker) <= 15 && looksSpoken(text)) {
			return dialogue
		}
		// Mara (low) Go.   阿禾；账不对。   阿禾（低声）“账不对。”
		first := textutil.GetFirstRune(text)
		if shape == nameShape && (c.colon.Len() == 0 && isUppercase(first) || textutil.HasHan(speaker) && (c.colon.Len() > 0 || first == '“' || strings.HasSuffix(text, "——"))) {
			possibleDialogue.isUncounted = true
			return possibleDialogue
		}
		return classification{}
	case c.form == quotedForm:
		if shape != nameShape || textutil.IsOneOf("はがともをに", textutil.GetLastRune(speaker)) {
			return classification{}
		} else if strings.HasPrefix(body, "**") || c.delivery.brackets.Len() > 0 && c.delivery.Start < c.colon.Start && len(speaker) <= maxShortSpeakerLength {
			return dialogue
		}
		return possibleDialogue
	case c.form == periodForm && strings.ContainsFunc(speaker, isLowercase):
		if shape != nameShape || strings.Count(speaker, " ") > 1 {
			return classification{}
		}
	case shape == labelShape && !c.isClearlySpoken(body):
		return classification{lineType: classifyOwnLabel(speaker), speaker: speaker, isUncounted: true, allowsAttachedDelivery: true}
	case shape == nameShape && label == noLabel && (skipBullet(body) == 0 || body[0] == '>'):
		dialogue.isUnambiguous = true
		return dialogue
	}
	isSpoken := looksSpoken(text)
	if isSpoken && !isClause(speaker) || c.voice.Len()+c.delivery.Len() > 0 && c.form == colonForm || endsInSpeechVerb(speaker) {
		return dialogue
	}
	if label == creditLabel {
		return classification{lineType: document.Note, speaker: speaker}
	}
	possibleDialogue.allowsAttachedDelivery = isSpoken || text != "" && !textutil.IsOneOf("条信息幕字件容题单行页栏", textutil.GetLastRune(speaker)) // 阿禾拿起纸条：
	return possibleDialogue
}

// classifySpacedCue classifies body, which is speaker, a space and text. It is dialogue only by convention.
func classifySpacedCue(speaker, text, body string, state parseState) classification {
	if state.mode != scriptMode && state.mode != frontMatterMode || classifyLabel(speaker) != noLabel || isMarker(body) || isSubtitle(body) ||
		hasHanAt(speaker, 0) && classifyChineseName(speaker) != nameShape {
		return classification{}
	}
	class := classification{lineType: document.Action, speaker: speaker, convention: spacedCueKey, isUnambiguous: isSpokenAfterSpace(text), isUnmarked: true}
	if state.mode == frontMatterMode {
		if class.lineType = document.Note; !class.isUnambiguous {
			return classification{}
		}
	}
	return class
}

// classifyOwnLabel returns the type of a paragraph whose label has [labelShape]. What a device displays is a caption.
func classifyOwnLabel(label string) document.Type {
	if textutil.HasAnyPrefix(label, "系统", "手机", "电话", "短信", "微信", "消息", "新闻", "广播", "屏幕", "当前") {
		return document.Caption
	}
	return document.Note
}

// classifyInFrontMatter classifies body as a biography or credit, unless it has a voice or is part of a conversation.
func (c *cue) classifyInFrontMatter(body string, shape speakerShape) classification {
	switch speaker := c.speaker.GetText(body); {
	case shape != nameShape:
	case c.voice.Len() > 0 || isVoice(speaker):
		return classification{lineType: document.Dialogue, speaker: speaker}
	case looksSpoken(c.text.GetText(body)):
		return classification{lineType: document.Note, speaker: speaker}
	}
	return classification{lineType: document.Note}
}

// endsInSpeechVerb reports whether speaker ends in a verb that introduces speech, as 转身喊 does.
func endsInSpeechVerb(speaker string) bool {
	return textutil.IsOneOf("说道喊问骂吼叫答", textutil.GetLastRune(speaker))
}

// isBiography reports whether a cue's delivery and text describe the speaker by role or age.
func isBiography(delivery, text string) bool {
	hasRole := textutil.HasAnyPrefix(text, "男主", "女主", "男配", "女配", "男二", "女二", "男，", "女，", "反派", "主角", "配角")
	return (hasRole || containsAge(delivery) || containsAge(text[:min(len(text), 30)])) &&
		!looksSpoken(text) && utf8.RuneCountInString(text) > 1
}

func containsAge(text string) bool {
	before, _, ok := strings.Cut(text, "岁")
	last := textutil.GetLastRune(before)
	return ok && (textutil.IsDigit(last) || textutil.IsOneOf("一二三四五六七八九十多余来", last))
}
