package layout

import (
	"slices"
	"unicode"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// minCueCount is the number of evident speeches from which a name is known to be a speaker.
const minCueCount = 3

// measureSpeeches sets the metrics of a file whose indents do not identify its speeches. It samples the rows that are below a
// name and are not worded like action.
func (p *parser) measureSpeeches() {
	const minSpeechCount, minNarrationCount, maxSpeechesPerNarration, maxSpeechesPerShot, minNarrationScore = 20, 8, 40, 25, 3
	var lengths, spokenLengths []int
	wrapCount, narrationCount, continuationCount, shotCount := 0, 0, 0, 0
	p.speechCounts = map[string]int{}
	for cueIndex := range p.rows {
		if r := &p.rows[cueIndex]; !r.isName || r.Role != NoRole || classifyMarker(p.getContent(cueIndex)) != NoRole {
			continue
		}
		name, index := fountain.Cue(p.getContent(cueIndex)).GetName(), cueIndex+1
		if p.isCueSpaced {
			index = p.findNonBlankRow(cueIndex, 1)
		}
		if !p.hasContentAt(index) || !isInCapitals(name) && !isTitleCase(name) {
			continue
		}
		first := p.getContent(index)
		score := scoreShot(first, scoreWording(first))
		if first[0] == '(' || score <= maxSpokenScore {
			p.speechCounts[name]++
			p.hasSpeakers = p.hasSpeakers || p.isSpeaker(name)
		}
		if first[0] == '(' || !isInCapitals(name) && score > maxSpokenScore {
			continue
		}
		if score > 0 {
			if score > minShotScore {
				shotCount++
			}
			continue
		}
		if score <= maxSpokenScore {
			spokenLengths = append(spokenLengths, len(first))
		}
		if lengths = append(lengths, len(first)); !p.hasContentAt(index+1) || p.rows[index+1].column < p.rows[index].column {
			continue
		}
		if second := p.getContent(index + 1); (p.isWrapped || p.hasBrokenParagraphs) && unicode.IsLower(textutil.GetFirstRune(second)) {
			wrapCount++
		} else if score = scoreWording(second); score >= minNarrationScore && endsSentence(first) {
			narrationCount++
		} else if score <= maxSpokenScore {
			continuationCount++
		}
	}
	p.hasShots = shotCount >= max(minNarrationCount, len(lengths)/maxSpeechesPerShot)
	if !p.lacksDialogueIndent() && !p.hasBrokenParagraphs {
		// A paragraph ends a speech, unless many speeches have a second one.
		p.hasActionBelowSpeeches = !p.isWrapped && p.isFlush && continuationCount >= max(minCueCount, len(lengths)/10)
		return
	}
	p.hasActionBelowSpeeches = narrationCount >= max(minNarrationCount, len(lengths)/maxSpeechesPerNarration)
	p.hasUnwrappedSpeeches = p.hasActionBelowSpeeches && wrapCount < len(lengths)/maxSpeechesPerNarration
	if len(spokenLengths) >= minSpeechCount {
		lengths = spokenLengths
	}
	if slices.Sort(lengths); len(lengths) >= minSpeechCount && p.isWrapped && !p.hasUnwrappedSpeeches {
		// There are only two widths, so that an edit seldom changes that of the file.
		for _, length := range [...]int{51, 43} {
			if length > lengths[len(lengths)*11/12] {
				p.wideLength = length
			}
		}
	}
}

// isSpeaker reports whether name is above enough rows of dialogue to be a character of the script.
func (m *metrics) isSpeaker(name string) bool {
	return m.speechCounts[name] >= minCueCount || name == m.newSpeaker && name != ""
}

// replacesSpeaker reports whether edit changes a name that satisfies [metrics.isSpeaker] to one that does not.
func (s *Source) replacesSpeaker(edit blockEdit) bool {
	return s.hasSpeakers && edit.original.Type == document.Dialogue && edit.fields.Type == document.Dialogue &&
		!s.isSpeaker(edit.fields.Speaker) && s.isSpeaker(s.ParseFields(edit.original).Speaker)
}

// isFrequentSpeaker reports whether the speaker of speech will satisfy [metrics.isSpeaker] when its document is saved.
func isFrequentSpeaker(speech *document.Element) bool {
	count, speaker := 0, speech.GetFields().Speaker
	for _, scene := range speech.GetDocument().GetScenes() {
		for _, line := range scene.GetChildren() {
			if fields := line.GetFields(); fields.Speaker == speaker && (fields.Delivery != "" || looksSpoken(fields.Text[:min(len(fields.Text), traits[Dialogue].width)])) {
				if count++; count == minCueCount {
					return true
				}
			}
		}
	}
	return false
}

// isSpeakerRow reports whether the row at index has only the name of a character, with any extensions.
func (p *parser) isSpeakerRow(index int) bool {
	return p.rows[index].isName && len(p.speechCounts) > 0 && p.isSpeaker(fountain.Cue(p.getContent(index)).GetName())
}
