package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// parseMode is the state that earlier paragraphs leave for the next one.
type parseMode uint8

const (
	scriptMode parseMode = iota
	// frontMatterMode lasts from the start of a file to its first unambiguous dialogue or action.
	frontMatterMode
	// notesMode lasts from a section title such as 人物小传 to the next action with a triangle. Before an
	// episode's first scene, another Markdown heading changes it to frontMatterMode.
	notesMode
	// itemListMode lasts from a label such as 服装： to the first paragraph that is not an item of its list.
	itemListMode
	// commentaryMode lasts from an end marker, or a title such as 拍摄建议, to the next dialogue or action. Prose is a note
	// there, and a cue needs evidence.
	commentaryMode
)

// parseState is what a paragraph's type depends on, besides its text and the manuscript's speakers.
type parseState struct {
	mode parseMode
	// isOpening is true before an episode's first scene heading, where biographies may occur.
	isOpening bool
}

// classification is the type of a paragraph.
type classification struct {
	lineType document.Type
	// speaker is the speaker of dialogue. With any other lineType, it makes the paragraph dialogue if there is
	// enough evidence for that name. For a caption it is the text, which is action if it starts with a known name.
	speaker string
	// isUnambiguous is true for dialogue if speaker alone makes it so, whatever it says. With a convention, it is true if
	// speaker need not be known.
	isUnambiguous bool
	// isUncounted is true if the paragraph is no cue in the speaker index, so that one other use of speaker is enough evidence.
	isUncounted bool
	// needsKnownName is true for a note that takes its evidence from the manuscript instead of its scene.
	needsKnownName bool
	// isPeriodForm is true for "Name.  Text", which may also be the end of a hard-wrapped sentence.
	isPeriodForm bool
	// allowsAttachedDelivery is true if a known name at the start of speaker is enough evidence.
	allowsAttachedDelivery bool
	// isUnmarked is true if no syntax selects the type, so that the paragraph may continue a hard-wrapped one.
	isUnmarked bool
	// convention is the key in the speaker index (convention.go) that must be known for this form of cue to be one.
	convention string
	nextMode   parseMode
}

func (c classification) needsEvidence() bool {
	return c.lineType != document.Dialogue && c.speaker != ""
}

// applyEvidence resolves c. What would be action is dialogue if the manuscript knows c.speaker. What would be a note
// needs evidence in its own scene, since a biography names a speaker too: countInScene returns the cast entries and
// speeches there, which outside scriptMode include the paragraph itself.
func (d dialect) applyEvidence(c classification, state parseState, countInScene func() int) classification {
	var isDialogue bool
	switch {
	case c.convention == spacedCueKey:
		isDialogue = d.isKnownName(spacedCueKey+c.speaker) || c.isUnambiguous && (d.isKnownName(spacedCueKey) || d.isKnownName(c.speaker))
	case c.convention != "":
		isDialogue = d.isKnownName(c.convention) && (c.isUnambiguous || d.isKnownName(c.speaker))
	case c.isUncounted:
		isDialogue = d.getNameUse(c.speaker).IsUsed() || c.allowsAttachedDelivery && d.parseCompoundSpeaker(c.speaker).name != ""
	case c.lineType == document.Caption:
		if name := d.findKnownPrefix(c.speaker); name != "" && name != "系统" {
			c.lineType = document.Action
		}
	case c.lineType == document.Action, c.needsKnownName:
		isDialogue = d.isKnownName(c.speaker) || c.allowsAttachedDelivery && d.parseCompoundSpeaker(c.speaker).name != ""
	default:
		count := countInScene()
		isDialogue = count > 1 || count == 1 && state.mode == scriptMode
	}
	if isDialogue {
		return classification{lineType: document.Dialogue, speaker: c.speaker, isPeriodForm: c.isPeriodForm}
	}
	return c
}

// classifyParagraph classifies text, the visible text of a paragraph that is not a heading.
func (d dialect) classifyParagraph(text string, state parseState) classification {
	m := d.parseMarkup(text)
	body := m.body.GetText(text)
	if state.mode == itemListMode {
		if m.markType == 0 && !m.isMarkdownHeading && isListedItem(body) {
			return classification{lineType: document.Note, nextMode: itemListMode}
		}
		state.mode = scriptMode
	}
	isCommentary := state.mode == commentaryMode
	if isCommentary {
		state.mode = scriptMode
	}
	var class classification
	switch {
	case m.markType == document.Action && m.escape.Len() == 0:
		if class.lineType = classifyAfterTriangle(body, state.mode); class.lineType == document.Action {
			class.speaker, _ = parseMarkedCue(body)
			class.convention, class.isUnambiguous = markedCueName, class.speaker != "" && hasSpeechPunctuation(body)
		}
	case m.isQuotation(text) && state.mode == scriptMode:
		class = classification{lineType: document.Note, convention: quotedCueKey, isUnambiguous: true}
		class.speaker, _ = parseMarkedCue(body)
	case m.markType != 0:
		class.lineType = m.markType
	case m.isMarkdownHeading && heading.IsEndMarker(body):
		class.lineType = document.Caption
	case m.isMarkdownHeading, isTitledActMarker(body):
		class.lineType = document.Note
	default:
		class = classifyUnmarked(body, state)
		if d.isMarkdown && (m.isListItem || isTableRowOrOrderedItem(body)) && (state != parseState{} || isCommentary || !m.isListItem || !isPerformedItem(body, class)) {
			class = classification{lineType: document.Note, speaker: class.speaker}
		}
	}
	if class.nextMode = state.mode; isCommentary {
		class = reclassifyInCommentary(class, body)
	}
	if mode, ok := findModeChange(class.lineType, m, body, state); ok {
		class.nextMode = mode
	}
	return class
}

// findModeChange returns the mode that starts after a paragraph of lineType with markup m and body, if it starts one.
func findModeChange(lineType document.Type, m markup, body string, state parseState) (parseMode, bool) {
	switch {
	case lineType == document.Caption:
		return commentaryMode, state.mode == scriptMode && heading.IsEndMarker(body)
	case lineType != document.Note:
		return scriptMode, lineType.IsDialogueOrAction()
	}
	if mode, ok := parseSectionStart(m, body); ok && (mode != commentaryMode || state.mode == scriptMode) {
		return mode, true
	}
	if m.isMarkdownHeading && state == (parseState{mode: notesMode, isOpening: true}) {
		return frontMatterMode, true // the heading of a biography, or of the script
	}
	return itemListMode, state.mode == scriptMode && opensItemList(body)
}

// isTitledActMarker reports whether body starts an act and has a colon, like a speech: 第二幕：出走, ACT TWO: The Flood.
func isTitledActMarker(body string) bool {
	if !textutil.HasAnyPrefix(body, "第", "序幕", "ACT ", "Act ") || !hasCommonColon(body) {
		return false
	}
	_, ok := heading.ParseActMarker(body)
	return ok
}

// isPerformedItem reports whether body, an item of a Markdown list in a scene, keeps class instead of being a note: it has
// the label of a caption or of action, or is a speech that looks spoken.
func isPerformedItem(body string, class classification) bool {
	if class.lineType != document.Dialogue {
		return class.lineType == document.Caption || class.lineType == document.Action && !class.isUnmarked
	}
	var c cue
	return c.parseDialogue(body) && c.isClearlySpoken(body)
}

func isTableRowOrOrderedItem(body string) bool {
	rest := strings.TrimLeft(body, "0123456789")
	return strings.HasPrefix(body, "|") || len(rest) < len(body) && strings.HasPrefix(rest, ". ")
}

// classifyAfterTriangle returns the type of body, which follows a triangle.
func classifyAfterTriangle(body string, mode parseMode) document.Type {
	const maxLabeledTagLength, maxEndMarkerLength = 48, 24
	text := body
	if first, size := textutil.DecodeRuneAt(body, 0); first == '【' || first == '（' {
		text = body[size:]
		tag, _, _ := strings.Cut(text[:min(len(text), maxLabeledTagLength)], "】")
		if content, isEnclosed := stripBrackets(body); isPaywallMarker(tag) || isEnclosed && isMarker(content.GetText(body)) {
			return document.Caption
		} else if isEnclosed && isTransition(content.GetText(body)) {
			return document.Transition
		}
	}
	if isSubtitle(text) || len(body) <= maxEndMarkerLength && textutil.GetLastRune(body) != '。' && heading.IsEndMarker(body) {
		return document.Caption
	}
	if textutil.HasAnyPrefix(body, "下集", "下一集") && classifyLeadingLabel(body) == noteLabel {
		return document.Note
	}
	if mode == notesMode {
		if c := (cue{}); c.parseDialogue(body) && c.form == colonForm && classifySpeaker(c.speaker.GetText(body)) == nameShape {
			return document.Note // the triangle is the bullet of a biography
		}
	}
	return document.Action
}

// classifyUnmarked classifies body, which has no type mark.
func classifyUnmarked(body string, state parseState) classification {
	if state.mode == scriptMode && isEnglishProse(body) {
		return classification{lineType: document.Action, isUnmarked: true}
	}
	if c := (cue{}); c.parseDialogue(body) {
		if class := c.classifyDialogue(body, state); class.lineType != 0 {
			class.isPeriodForm = c.form == periodForm
			return class
		}
	}
	contentSpan, isEnclosed := stripBrackets(body)
	content := contentSpan.GetText(body)
	_, isTitle := parseSectionTitle(body)
	tag, isScript := getLeadingTag(body), state.mode == scriptMode && !isTitle
	switch {
	case isTransition(content), isEnclosed && isLabeledTransition(content), classifyLabel(tag) == transitionLabel && body[0] == '[':
		return classification{lineType: document.Transition}
	case isMarker(content), isSubtitle(content), isEnclosed && classifyLeadingLabel(content) == captionLabel, isOnScreenTextLabel(tag),
		isScript && (isCentered(body) || classifyLabel(tag) == captionLabel && !isMarker(tag)): // action may follow 【闪回】
		return classification{lineType: document.Caption}
	case isScript && isEnclosed && classifyLeadingLabel(content) == actionLabel:
		return classification{lineType: document.Action}
	case isScript && !isNote(body, content) && isBracketedCaption(body):
		if isEnclosed && (mayBeShortAction(content) || len(content) > maxTagLength && !hasCommonColon(content) && !strings.Contains(content, "好感")) {
			return classification{lineType: document.Caption, speaker: content}
		}
		return classification{lineType: document.Caption}
	case isTitle || isNote(body, content) || classifyLabel(tag) == noteLabel || classifyLabel(tag) == castLabel:
		return classification{lineType: document.Note}
	case state.mode != scriptMode:
		return classification{lineType: document.Note, isUnmarked: true}
	}
	return classification{lineType: document.Action, isUnmarked: true}
}

// isEnglishProse reports whether body is one sentence of several words in ASCII letters and commas. It then has none of
// the punctuation of a cue, and is too long for a marker or a title.
func isEnglishProse(body string) bool {
	const minLength = len("End of episode twenty-seven.") + 1
	end := 0
	for end < len(body) && (textutil.IsLatin(rune(body[end])) || body[end] == ' ' || body[end] == ',' || body[end] == '\'') {
		end++
	}
	return end >= minLength && body[end:] == "." && isLowercase(rune(body[end-1]))
}

// getLeadingTag returns the word in the square brackets that start body if other text follows them, and otherwise "".
func getLeadingTag(body string) string {
	if startsWithSquareBracket(body) {
		if brackets, ok := matchBracket(body, 0); ok && brackets.Len() < len(body) {
			return getBracketContent(body, brackets).GetText(body)
		}
	}
	return ""
}

// isNote reports whether body is the title of a work or an act, or has a note's label. content is body without any
// enclosing brackets.
func isNote(body, content string) bool {
	if textutil.GetFirstRune(body) == '【' && (strings.Contains(content, "介绍：") || textutil.HasAnyPrefix(content, "姓名", "年龄", "性别", "身份", "职业")) {
		return false // an on-screen name card
	}
	label := classifyLeadingLabel(content)
	return label == noteLabel || len(content) < len(body) && isPlotSummary(content) || label.isHeadingRow() || isSourceReference(content) || isThematicBreak(body) ||
		textutil.GetFirstRune(body) == '《' && textutil.GetLastRune(body) == '》' ||
		len(body) < 20 && textutil.HasAnyPrefix(body, "ACT ", "Act ") && strings.Count(body, " ") == 1
}

// isPlotSummary reports whether text has a label that names a part of the plot: 转折（遭遇）：…, 男主处境：….
func isPlotSummary(text string) bool {
	_, value, hasColon := strings.Cut(text, "：")
	return hasColon && textutil.HasAnyPrefix(text, "转折", "男主", "女主", "卡点") && !looksSpoken(value)
}

// classifyLeadingLabel returns the kind of the label before the first colon of text.
func classifyLeadingLabel(text string) labelKind {
	if label, _, found := cutAtColon(text[:min(len(text), maxLabelLength+len("："))]); found {
		return classifyLabel(textutil.TrimInvisible(label))
	}
	return noLabel
}
