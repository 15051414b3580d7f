package drama

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
)

// dropSummaries removes from headings those that belong to a synopsis or an episode outline, and are therefore notes.
func (s *Source) dropSummaries(headings []document.Block) []document.Block {
	if headings = s.dropActMarkers(headings); !s.isPassage {
		headings = s.dropSettingSummaries(headings)
	}
	headings = headings[s.countPrefaceHeadings(headings):]
	headings = headings[s.countOutlineEntries(headings):]
	return headings[s.countSceneListEntries(headings):]
}

// countSceneListEntries returns how many of the first headings form a list of scenes in the front matter: several that have
// no setting, speech or marked action, after which the numbering restarts.
func (s *Source) countSceneListEntries(headings []document.Block) int {
	const minCount = 3
	count := 0
	for ; count < len(headings)-1 && headings[count].Type == document.Scene; count++ {
		if heading.GetPart(s.ParseFields(headings[count]), heading.Setting) != "" || slices.ContainsFunc(s.parseLinesBelow(headings, count), s.isDialogueOrMarkedAction) {
			break
		}
	}
	isFirstScene := func(block document.Block) bool {
		number, ok := heading.ParseSceneNumber(s.ParseFields(block))
		return ok && number.Scene == 1 && number.Episode <= 1
	}
	// The text below the last entry may end in the script's credits, which have the form of speeches.
	for end := minCount; end <= min(count+1, len(headings)-1); end++ {
		if isFirstScene(headings[0]) && (isFirstScene(headings[end]) || headings[end].Type == document.Episode && s.ParseFields(headings[end]).Number == 1) {
			return end
		}
	}
	return 0
}

// dropActMarkers removes the headings of the form 第二幕 if they group scenes. They are the scenes themselves in a
// script that has no others, or if most of them have speeches of their own.
func (s *Source) dropActMarkers(headings []document.Block) []document.Block {
	isActMarker := func(block document.Block) bool {
		if block.Type != document.Scene || !strings.Contains(block.GetText(s.text), "幕") {
			return false
		}
		fields := s.ParseFields(block)
		_, ok := heading.ParseActMarker(fields.Text)
		return ok && heading.GetPart(fields, heading.Setting) == ""
	}
	markerCount, spokenCount, hasOtherScene := 0, 0, false
	for i, block := range headings {
		if !isActMarker(block) {
			hasOtherScene = hasOtherScene || block.Type == document.Scene
			continue
		}
		markerCount++
		if slices.ContainsFunc(s.parseLinesBelow(headings, i), func(line document.Block) bool { return line.Type == document.Dialogue }) {
			spokenCount++
		}
	}
	if markerCount == 0 || !hasOtherScene || 2*spokenCount > markerCount {
		return headings
	}
	return slices.DeleteFunc(headings, isActMarker)
}

// parseLinesBelow returns the lines between the heading at index and the next one.
func (s *Source) parseLinesBelow(headings []document.Block, index int) []document.Block {
	body := document.NewSpan(int(headings[index].End), len(s.text))
	if index+1 < len(headings) {
		body.End = headings[index+1].Start
	}
	return s.appendBodyLines(nil, document.Section{Body: body}, parseState{isOpening: true})
}

// dropSettingSummaries removes the row-only headings that state where a story or an episode is set: one before the
// first episode, and one that opens an episode and has no performed line.
func (s *Source) dropSettingSummaries(headings []document.Block) []document.Block {
	firstEpisode := slices.IndexFunc(headings, func(block document.Block) bool { return block.Type == document.Episode })
	kept := headings[:0]
	for i, block := range headings {
		if block.Type == document.Scene && (len(kept) == 0 || kept[len(kept)-1].Type == document.Episode) {
			_, firstRow, _ := s.scanParagraph(int(block.Start), int(block.End))
			if s.isRowOnlyHeading(firstRow) && (i < firstEpisode || !slices.ContainsFunc(s.parseLinesBelow(headings, i), s.isDialogueOrMarkedAction)) {
				continue
			}
		}
		kept = append(kept, block)
	}
	return kept
}

func (s *Source) isDialogueOrMarkedAction(line document.Block) bool {
	return line.Type == document.Dialogue || line.Type == document.Action && s.parseMarkup(line.GetText(s.text)).markType != 0
}

// countPrefaceHeadings returns how many of the first headings belong to an episode 0 below a title, which makes the text
// ep_0 already. They include its scene headings if those are the ranges of an outline, such as 1-10.
func (s *Source) countPrefaceHeadings(headings []document.Block) int {
	if len(headings) < 2 || headings[0].Type != document.Episode || s.ParseFields(headings[0]).Number != 0 {
		return 0
	}
	count := 1 + slices.IndexFunc(headings[1:], func(block document.Block) bool { return block.Type == document.Episode })
	if title, _, _ := s.scanParagraph(0, int(headings[0].Start)); count == 0 || title.Len() == 0 {
		return 0
	}
	hasSetting := func(scene document.Block) bool { return heading.GetPart(s.ParseFields(scene), heading.Setting) != "" }
	if !slices.ContainsFunc(headings[1:count], hasSetting) && !s.hasPerformedLine(headings[0], headings[count]) {
		return count
	}
	return 1
}

// hasPerformedLine reports whether the text between two headings, parsed as front matter, has dialogue or action.
func (s *Source) hasPerformedLine(first, second document.Block) bool {
	lines := s.appendBodyLines(nil, document.Section{Body: document.Span{Start: first.End, End: second.Start}}, parseState{mode: frontMatterMode, isOpening: true})
	return slices.ContainsFunc(lines, func(line document.Block) bool { return line.Type.IsDialogueOrAction() })
}

// countOutlineEntries returns how many of the first headings form an outline in the front matter: episodes without a
// performed line, after which the numbering restarts. A single one may also be a [Source.isCoverHeading].
func (s *Source) countOutlineEntries(headings []document.Block) int {
	for i := 1; i < len(headings) && headings[i-1].Type == document.Episode && headings[i].Type == document.Episode; i++ {
		if s.hasPerformedLine(headings[i-1], headings[i]) {
			return 0
		}
		number := s.ParseFields(headings[i]).Number
		if number <= s.ParseFields(headings[0]).Number && (i > 1 || s.hasEpisodeSummary(int(headings[i].Start))) {
			return i
		}
		// The script need not start with the outline's first episode, which may have been deleted or renumbered.
		hasScenes := i+1 < len(headings) && headings[i+1].Type == document.Scene
		if hasScenes && (i > 2 && number <= s.ParseFields(headings[i-1]).Number || i == 1 && s.isCoverHeading(headings[0], headings[1]) ||
			s.hasParagraph(document.Span{Start: headings[0].End, End: headings[i].Start}, s.isEpisodeSummary)) {
			return i
		}
	}
	return 0
}

// isCoverHeading reports whether first, an episode heading, is between the title and the biographies that precede second.
// Those belong to no episode.
func (s *Source) isCoverHeading(first, second document.Block) bool {
	title, _, _ := s.scanParagraph(0, int(first.Start))
	return title.Len() > 0 && s.hasParagraph(document.Span{Start: first.End, End: second.Start}, func(text string) bool {
		var c cue
		body := s.stripMarkup(text)
		mode, _ := parseSectionTitle(body)
		return mode == notesMode && strings.ContainsAny(body, "人角") || c.parseDialogue(body) && isBiography(c.delivery.GetText(body), c.text.GetText(body))
	})
}

// hasParagraph reports whether matches returns true for the text of a paragraph in span.
func (s *Source) hasParagraph(span document.Span, matches func(text string) bool) bool {
	for text := range s.iterateParagraphs(span) {
		if matches(text) {
			return true
		}
	}
	return false
}

// isEpisodeSummary reports whether the paragraph text is an episode number with a sentence instead of a title.
func (s *Source) isEpisodeSummary(text string) bool {
	_, ok := heading.ParseEpisode(s.stripMarkup(text))
	return ok && !s.isHeading(text)
}

// hasEpisodeSummary reports whether a paragraph before limit is a [Source.isEpisodeSummary], is the title of a section of
// notes, or states a character's age.
func (s *Source) hasEpisodeSummary(limit int) bool {
	return s.hasParagraph(document.NewSpan(0, limit), func(text string) bool {
		mode, _ := parseSectionTitle(s.stripMarkup(text))
		return s.isEpisodeSummary(text) || mode == notesMode || containsAge(text)
	})
}
