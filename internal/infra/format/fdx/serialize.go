package fdx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// blockEditor edits the paragraphs of one block. Its methods may modify the slices that they receive.
type blockEditor struct {
	*xmlStyle
	originalType document.Type
	// retained is the nested content of the paragraphs that were removed.
	retained string
}

// serializeFields returns the XML for fields, made by editing paragraphs: those of
// a block of originalType, or none for a new element.
func (s *Source) serializeFields(originalType document.Type, paragraphs []paragraph, fields document.Fields) string {
	var buffer [typicalParagraphCount]paragraph
	return s.joinParagraphs(s.appendEditedParagraphs(buffer[:0], originalType, paragraphs, fields))
}

// joinParagraphs returns the XML of edited, the paragraphs of one block.
func (s *Source) joinParagraphs(edited []paragraph) string {
	parts := append(make([]string, 0, 2*typicalParagraphCount), edited[0].xml)
	for _, p := range edited[1:] {
		parts = append(parts, cmp.Or(p.gap, s.getStyle().paragraphIndent), p.xml)
	}
	return strings.Join(parts, "")
}

// appendEditedParagraphs appends the paragraphs that serializeFields writes to the empty slice edited.
func (s *Source) appendEditedParagraphs(edited []paragraph, originalType document.Type, paragraphs []paragraph, fields document.Fields) []paragraph {
	e := blockEditor{xmlStyle: s.getStyle(), originalType: originalType}
	switch fields.Type {
	case document.Scene:
		edited = e.editScene(paragraphs, fields)
	case document.Episode:
		text := heading.RewriteEpisode(s.getEpisodeTemplate(paragraphs, fields), int(fields.Number), fields.Text, s.iterateEpisodeHeadings)
		edited = append(edited, e.editSingleParagraph(paragraphs, document.Episode, text))
	case document.Dialogue:
		edited = e.appendSpeech(edited, paragraphs, fields)
	default:
		if originalType == document.Dialogue {
			cue, delivery, body := splitSpeech(paragraphs)
			e.removeParagraphs(cue, delivery)
			paragraphs = body
		}
		edited = append(edited, e.editSingleParagraph(paragraphs, fields.Type, fields.Text))
	}
	edited[0].appendChild(e.retained, e.xmlStyle)
	return edited
}

// getEpisodeTemplate returns the heading whose wording episode follows: its own, else the file's first.
func (s *Source) getEpisodeTemplate(paragraphs []paragraph, episode document.Fields) string {
	if len(paragraphs) > 0 {
		return paragraphs[0].text
	}
	for text := range s.iterateEpisodeHeadings {
		return text
	}
	return episode.Text
}

func (s *Source) iterateEpisodeHeadings(yield func(string) bool) {
	for _, section := range s.outline {
		if section.Type == document.Episode && section.Len() > 0 && !yield(s.appendParagraphs(nil, section.Block)[0].text) {
			return
		}
	}
}

// removeParagraphs retains the nested content of paragraphs, which are not written.
func (e *blockEditor) removeParagraphs(paragraphs ...paragraph) {
	for _, p := range paragraphs {
		e.retained += extractNestedContent(p.gap + p.xml)
	}
}

// withText returns p with text, or a new paragraph of typeName if p does not exist.
func (e *blockEditor) withText(p paragraph, typeName, text string) paragraph {
	if p.xml == "" {
		return e.newParagraph(typeName, text)
	}
	p.setText(text, e.xmlStyle)
	return p
}

// editSingleParagraph merges paragraphs, if any, into one that has text and parses as elementType.
func (e *blockEditor) editSingleParagraph(paragraphs []paragraph, elementType document.Type, text string) paragraph {
	var p paragraph
	for i, other := range paragraphs {
		e.retained += extractNestedContent(other.gap)
		if i == 0 {
			p = other
			continue
		}
		for _, run := range other.getRuns() {
			p.appendChild(other.xml[run.start:run.end], e.xmlStyle)
		}
		p.appendChild(extractNestedContent(other.xml), e.xmlStyle)
		p.text = "" // out of date, so setText must not skip the edit
	}
	typeName, isCentered := typeNames[printout.NewParagraph(elementType, richtext.Text{}).Kind], elementType == document.Caption || elementType == document.Episode
	p = e.withText(p, typeName, text)
	if p.getElementType() != elementType || p.isSpeechBody() && e.originalType == document.Dialogue || len(paragraphs) == 0 && isCentered {
		p.setType(typeName, isCentered)
	}
	if p.isPropsList() && !p.isOnTitlePage && (len(paragraphs) != 1 || !paragraphs[0].isPropsList()) {
		p.setType("Summary", false) // as a Note, it would parse as the props of a preceding heading
	}
	return p
}

// editScene returns the heading paragraph of scene, followed by its lists.
func (e *blockEditor) editScene(paragraphs []paragraph, scene document.Fields) []paragraph {
	text, number := cutSceneNumber(scene.Text)
	number = strings.Trim(number, " \t#")
	headingCount := min(1, len(paragraphs))
	if headingCount > 0 {
		oldNumber := getAttribute(paragraphs[0].xml, "Number")
		if _, inlineNumber := cutSceneNumber(paragraphs[0].text); oldNumber == "" && inlineNumber != "" {
			text, number = scene.Text, "" // this heading keeps its number in its text
		} else if rest, isUnchanged := strings.CutSuffix(scene.Text, "#"+oldNumber+"#"); isUnchanged && oldNumber != "" {
			text, number = strings.TrimSpace(rest), oldNumber
		}
	}
	p := e.editSingleParagraph(paragraphs[:headingCount], document.Scene, text)
	if headingCount > 0 || number != "" {
		p.xml, p.runs = setAttribute(p.xml, "Number", number), nil
	}
	lists := e.editList(paragraphs[headingCount:], typeCastList, scene.GetLists().Cast)
	return append([]paragraph{p}, e.editList(lists, typeNote, scene.GetLists().Props)...)
}

// cutSceneNumber is [fountain.CutSceneNumber] for a heading that may have only its number, which Fountain cannot write.
func cutSceneNumber(text string) (title, number string) {
	if title, number = fountain.CutSceneNumber(" " + text); title == "" {
		return "", number
	}
	return fountain.CutSceneNumber(text)
}

// editList edits, adds or removes the paragraph of typeName among lists, so that it holds members.
func (e *blockEditor) editList(lists []paragraph, typeName string, members []document.Member) []paragraph {
	i := slices.IndexFunc(lists, func(p paragraph) bool { return p.typeName == typeName })
	switch {
	case i < 0 && len(members) == 0:
		return lists
	case i < 0 && typeName == typeCastList:
		return slices.Insert(lists, 0, e.newParagraph(typeName, printout.RewriteMembers("", members)))
	case i < 0:
		return append(lists, e.newParagraph(typeName, propsLabel+" "+printout.RewriteMembers("", members)))
	}
	text, span := lists[i].text, lists[i].findMemberList()
	switch {
	case slices.Equal(heading.ParseMembers(span.GetText(text)), members):
	case len(members) == 0:
		e.removeParagraphs(lists[i])
		return slices.Delete(lists, i, i+1)
	default:
		lists[i].setText(fountain.ReplaceMembers(text, span, members), e.xmlStyle)
	}
	return lists
}

// appendSpeech appends the cue, delivery and body of speech to edited.
func (e *blockEditor) appendSpeech(edited, paragraphs []paragraph, speech document.Fields) []paragraph {
	var cue, delivery paragraph
	var body []paragraph
	if e.originalType == document.Dialogue {
		cue, delivery, body = splitSpeech(paragraphs)
	} else if len(paragraphs) > 0 {
		body = paragraphs[:1]
		body[0].setType(typeDialogue, false)
	}
	edited = append(edited, e.withText(cue, typeCharacter, string(fountain.Cue(cue.text).ReplaceFields(speech.Speaker, speech.Voice))))
	if speech.Delivery != "" {
		edited = append(edited, e.withText(delivery, typeParenthetical, fountain.ReplaceParenthesized(delivery.text, speech.Delivery)))
	}
	switch speech.Text {
	case "":
		e.removeParagraphs(body...)
	case joinParagraphs(body):
		edited = append(edited, body...)
	default:
		edited = e.appendSpeechBody(edited, body, speech.Text)
	}
	if speech.Delivery == "" {
		e.removeParagraphs(delivery)
		if len(edited) > 2 && edited[1].typeName == typeParenthetical && edited[1].text != "" {
			edited[1].setType(typeDialogue, false) // as a Parenthetical, it would parse as the delivery
		}
	}
	return edited
}

// appendSpeechBody appends the paragraphs for text to edited. Each of body is reused for as
// many lines as it had, and each further line is a new paragraph.
func (e *blockEditor) appendSpeechBody(edited, body []paragraph, text string) []paragraph {
	hasSameLineCount := strings.Count(text, "\n") == strings.Count(joinParagraphs(body), "\n")
	// The empty paragraphs at both ends are no part of the text. They are kept unless lines are added or removed.
	for hasSameLineCount && len(body) > 1 && body[0].text == "" {
		edited, body = append(edited, body[0]), body[1:]
	}
	suffixStart := len(body)
	for hasSameLineCount && suffixStart > 1 && body[suffixStart-1].text == "" {
		suffixStart--
	}
	// Paragraphs that still end the text are kept, so that an inserted line does not displace them.
	for ; suffixStart > 1; suffixStart-- {
		rest, isUnchanged := strings.CutSuffix(text, "\n"+body[suffixStart-1].text)
		if !isUnchanged {
			break
		}
		text = rest
	}
	reusable := body[:suffixStart]
	for hasMore := true; hasMore; {
		var p paragraph
		if len(reusable) > 0 {
			p, reusable = reusable[0], reusable[1:]
		}
		lines := getFirstLines(text, strings.Count(p.text, "\n")+1)
		if lines != strings.TrimSpace(lines) {
			lines = getFirstLines(text, 1) // an empty line needs a paragraph of its own
		}
		text, hasMore = strings.CutPrefix(text[len(lines):], "\n")
		if lines = strings.TrimSpace(lines); p.xml == "" || lines != p.text {
			typeName := typeDialogue
			if fountain.IsParenthetical(lines) {
				typeName = typeParenthetical
			}
			// A reworded paragraph keeps its type, unless it gains or loses its parentheses.
			if hasSameLineCount && p.xml != "" && fountain.IsParenthetical(p.text) == fountain.IsParenthetical(lines) {
				typeName = p.typeName
			}
			if p = e.withText(p, typeName, lines); p.typeName != typeName {
				p.setType(typeName, false)
			}
		}
		edited = append(edited, p)
	}
	e.removeParagraphs(reusable...)
	return append(edited, body[suffixStart:]...)
}

// getFirstLines returns the first lineCount lines of text, without the final line break.
func getFirstLines(text string, lineCount int) string {
	end := -1
	for line := range strings.SplitSeq(text, "\n") {
		if end, lineCount = end+len(line)+1, lineCount-1; lineCount == 0 {
			break
		}
	}
	return text[:end]
}
