package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
)

// parsedLine is a line's block with the span of each field.
type parsedLine struct {
	lineType document.Type
	// text is the visible text, to which the spans of markup refer.
	text       string
	hiddenRuns []hiddenRun
	markup     markup
	// body is text without its markup. The spans of cue refer to it.
	body string
	// cue is valid if hasCue is true, which it can be only for dialogue.
	cue    cue
	hasCue bool
	// compound is zero if the cue's speaker is one name.
	compound compoundSpeaker
	// cueGap has no raw text unless the cue is a paragraph of its own. It is not among hiddenRuns.
	cueGap hiddenRun
}

// parseBlock sets the zero line l from raw, the source text of a line of lineType.
func (l *parsedLine) parseBlock(d dialect, raw string, lineType document.Type) {
	l.lineType = lineType
	l.text, l.hiddenRuns = d.stripHiddenRuns(raw)
	if lineType == document.Dialogue && len(l.hiddenRuns) > 0 {
		l.cueGap = d.findCueGap(raw)
		gap := l.cueGap
		l.text, l.hiddenRuns = d.stripHiddenRuns(raw[:gap.offset] + gap.substitute + raw[gap.offset+len(gap.raw):])
	}
	l.markup = d.parseMarkup(l.text)
	l.body = l.markup.body.GetText(l.text)
	l.hasCue = lineType == document.Dialogue && l.cue.parseDialogue(l.body)
	if l.hasCue && (!l.cue.isBracketed || isVoice(l.cue.speaker.GetText(l.body)) && hasTextAt(l.body, int(l.cue.speaker.Start)-1, "[")) { // only 【】 is an escape
		if l.compound = d.parseCompoundSpeaker(l.cue.speaker.GetText(l.body)); l.compound.isVoice && l.cue.voice.Len() > 0 {
			l.compound.isVoice = false
		}
	}
}

func (l *parsedLine) getFields() document.Fields {
	if l.lineType == document.Dialogue {
		return l.compound.splitFields(l.cue.getFields(l.body))
	}
	return document.Fields{Type: l.lineType, Text: l.body}
}

// AppendLines implements [document.Source].
func (s *Source) AppendLines(blocks []document.Block, sceneIndex int) []document.Block {
	scene := s.outline[sceneIndex]
	state := parseState{isOpening: scene.Len() == 0 && !s.isPassage}
	// A file without headings has no front matter.
	if state.isOpening && sceneIndex == 1 && len(s.outline) > 2 {
		state.mode = frontMatterMode
	} else if opensItemList(scene.GetText(s.text)) {
		state.mode = itemListMode
	}
	return s.appendBodyLines(blocks, scene, state)
}

// appendBodyLines appends the lines in scene.Body to blocks, starting in state.
func (s *scanner) appendBodyLines(blocks []document.Block, scene document.Section, state parseState) []document.Block {
	var speakerCounts map[string]int
	var speakers recentSpeakers
	// canContinue is true while the next paragraph may be a continuation of the last block.
	canContinue := false
	for offset, limit := int(scene.Body.Start), int(scene.Body.End); offset < limit; {
		line, text, next := s.scanParagraph(offset, limit)
		offset = next
		if text == "" {
			canContinue = false
			continue
		}
		if state == (parseState{}) && speakers.matchSpeech(text) {
			blocks, canContinue = append(blocks, document.Block{Span: line, Type: document.Dialogue}), true
			continue
		}
		class := s.classifyParagraph(text, state)
		if class.isUnambiguous && class.lineType == document.Dialogue && strings.HasPrefix(text, class.speaker) {
			speakers.addName(class.speaker)
		}
		if class.needsEvidence() {
			class = s.applyEvidence(class, state, func() int {
				if speakerCounts == nil {
					speakerCounts = s.countSpeakers(scene)
				}
				return speakerCounts[document.GetNameKey(class.speaker)]
			})
		}
		if canContinue && (class.isUnmarked || class.isPeriodForm && endsInMidSentence(s.text[:blocks[len(blocks)-1].End])) {
			last := &blocks[len(blocks)-1]
			if s.isContinuedBy(last.Type, last.GetText(s.text), s.text[last.End:line.Start], line.GetText(s.text)) {
				last.End = line.End
				continue
			}
		}
		if end, next, ok := s.scanSpeechBelowCue(text, class, offset, limit); ok {
			line.End, offset, class.lineType = end, next, document.Dialogue
		}
		blocks = append(blocks, document.Block{Span: line, Type: class.lineType})
		state.mode, canContinue = class.nextMode, true
	}
	return blocks
}

// recentSpeakers holds the last few unambiguous speakers of a scene. A scene has few, so most of its speeches repeat one
// and need no classification.
type recentSpeakers struct {
	names [4]string
	count int
}

func (r *recentSpeakers) addName(name string) {
	if !isVoice(name) { // VO（老杜）： has its speaker in the parenthetical
		r.names[r.count%len(r.names)] = name
		r.count++
	}
}

// matchSpeech reports whether the paragraph text is a recorded name, at most one parenthetical, a colon and a word.
func (r *recentSpeakers) matchSpeech(text string) bool {
	for _, name := range r.names[:min(r.count, len(r.names))] {
		rest, ok := strings.CutPrefix(text, name)
		if !ok {
			continue
		}
		if rest = strings.TrimPrefix(rest, " "); hasOpenParenthesisAt(rest, 0) {
			if brackets, ok := matchBracket(rest, 0); ok && getBracketContent(rest, brackets).Len() > 0 {
				rest = rest[brackets.End:]
			}
		}
		if size := matchColon(rest, 0); size > 0 {
			return startsWithWord(strings.TrimPrefix(rest[size:], " "))
		}
	}
	return false
}

// countSpeakers counts, by name key, the entries of scene's cast and its unambiguous speeches outside notes.
func (s *scanner) countSpeakers(scene document.Section) map[string]int {
	counts := map[string]int{}
	for _, member := range s.parseSceneHeading(scene.GetText(s.text)).GetLists().Cast {
		counts[document.GetNameKey(member.Name)]++
	}
	state := parseState{isOpening: scene.Len() == 0}
	for text := range s.iterateParagraphs(scene.Body) {
		class := s.classifyParagraph(text, state)
		if class.lineType == document.Dialogue {
			counts[document.GetNameKey(class.speaker)]++
		}
		if state.mode = scriptMode; class.nextMode == notesMode {
			state.mode = notesMode
		}
	}
	return counts
}
