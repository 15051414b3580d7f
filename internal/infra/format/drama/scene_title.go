package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
)

// A Markdown heading such as "## 码头重逢" has no feature of a scene heading. It is one in a file that divides its speeches
// with such titles instead.

// isSceneTitle reports whether the paragraph text, with markup m and body, is a Markdown heading below the top level that
// starts no act and no section of notes.
func isSceneTitle(m markup, body, text string) bool {
	if !m.isMarkdownHeading || measureHeadingDepth(text) < 2 || strings.Contains(body, "《") || heading.IsEndMarker(body) {
		return false
	}
	_, isSection := parseSectionStart(m, body)
	_, isAct := heading.ParseActMarker(body)
	return !isSection && !isAct && classifyLabel(trimTitle(body)) == noLabel
}

// usesSceneTitles reports whether several results of [isSceneTitle] have a speech below them, and outnumber both those
// that have only other text and twice the scene headings among headings.
func (s *scanner) usesSceneTitles(headings []document.Block) bool {
	const minCount = 4
	sceneCount := 0
	for _, block := range headings {
		if block.Type == document.Scene {
			sceneCount++
		}
	}
	if strings.Count(s.text, "\n##") < max(minCount-1, 2*sceneCount) {
		return false
	}
	titleCount, spokenCount, followsTitle, awaitsSpeech := 0, 0, false, false
	for text := range s.iterateParagraphs(document.NewSpan(0, len(s.text))) {
		m := s.parseMarkup(text)
		body := m.body.GetText(text)
		if m.isMarkdownHeading {
			followsTitle, awaitsSpeech = !s.isHeading(text) && isSceneTitle(m, body, text), false
			continue
		}
		if followsTitle {
			titleCount, followsTitle, awaitsSpeech = titleCount+1, false, true
		}
		if c := (cue{}); awaitsSpeech && !m.isListItem && c.parseDialogue(body) && isUnambiguousSpeaker(c.speaker.GetText(body)) && c.isClearlySpoken(body) {
			spokenCount, awaitsSpeech = spokenCount+1, false
		}
	}
	return spokenCount >= max(minCount, titleCount-spokenCount+1, 2*sceneCount+1)
}
