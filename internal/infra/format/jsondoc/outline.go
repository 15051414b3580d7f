package jsondoc

import (
	"github.com/doctool/doctool/internal/domain/document"
)

// buildOutline lists the episodes and scenes of a valid file.
func (s *Source) buildOutline() {
	s.root.children = s.findMember(s.root.object, keyEpisodes)
	episodes, lines := s.getItems(s.root.children), s.lines
	sectionCount := 2 * (len(episodes) + 1) // each episode with its sc_0, and those of a title
	for _, episode := range episodes {
		sectionCount += len(s.getItems(s.findMember(episode.value, keyScenes)))
	}
	s.outline, s.sections = make([]document.Section, 0, sectionCount), make([]section, 0, sectionCount)
	if len(episodes) == 0 {
		s.addAbsentSection(document.Episode, s.root.children.Start+1)
		s.addAbsentSection(document.Scene, s.root.children.Start+1)
	}
	var firstNumber int32
	for i, episode := range episodes {
		if i == 0 {
			firstNumber = s.readEpisode(episode.value).Number
		}
		sceneArray := s.findMember(episode.value, keyScenes)
		s.addSection(document.Episode, section{object: episode.value, children: sceneArray, defaultNumber: computeDefaultNumber(i, firstNumber)})
		scenes := s.getItems(sceneArray)
		hasOpening := len(scenes) > 0 && !s.hasHeading(scenes[0].value)
		if !hasOpening {
			s.addAbsentSection(document.Scene, sceneArray.Start+1)
		}
		for j, scene := range scenes {
			lineArray := s.findMember(scene.value, keyLines)
			lineCount := len(s.getItems(lineArray))
			s.addSection(document.Scene, section{object: scene.value, children: lineArray, lines: lines[:lineCount]})
			if lines = lines[lineCount:]; j == 0 && hasOpening {
				s.removeHeading(len(s.outline) - 1)
			}
		}
	}
	titleNode := s.findMember(s.root.object, keyTitle)
	s.title = s.readString(titleNode)
	if len(episodes) > 0 && s.findMember(episodes[0].value, keyTitle).Len() == 0 {
		isEmpty := s.title == "" && len(s.sections[1].lines) == 0 && (len(s.outline) == 2 || s.outline[2].Type == document.Episode)
		if isHeadinglessWithoutTitle(firstNumber, len(episodes) == 1, isEmpty) {
			s.removeHeading(0)
		}
	}
	s.insertTitle(titleNode.Span)
}

func (s *Source) addSection(sectionType document.Type, added section) {
	heading := document.Span{Start: added.object.Start, End: added.children.Start + 1}
	s.outline = append(s.outline, document.Section{Span: heading, Type: sectionType, Body: document.Span{Start: heading.End, End: added.object.End}})
	s.sections = append(s.sections, added)
}

// addAbsentSection adds an empty, headingless section at offset that has no object in the file.
func (s *Source) addAbsentSection(sectionType document.Type, offset int32) {
	span := document.Span{Start: offset, End: offset}
	s.outline, s.sections = append(s.outline, document.Section{Span: span, Type: sectionType, Body: span}), append(s.sections, section{})
}

// removeHeading makes the section at index headingless.
func (s *Source) removeHeading(index int) {
	entry := &s.outline[index]
	entry.End, entry.Body.Start = entry.Start, entry.Start
}

// hasHeading reports whether scene has a heading, or a list entry, which only a scene with a heading can show.
func (s *Source) hasHeading(scene node) bool {
	for _, k := range [...]key{keyDetails, keyCast, keyProps} {
		if len(s.getItems(s.findMember(scene, k))) > 0 {
			return true
		}
	}
	return s.findMember(scene, keyHeading).Len() > 0
}

// computeDefaultNumber returns the number of the episode at index if it has no "number". firstNumber is the first episode's.
func computeDefaultNumber(index int, firstNumber int32) int32 {
	if firstNumber == 0 && index > 0 {
		return int32(index)
	}
	return int32(index) + 1
}

// isHeadinglessWithoutTitle reports whether a first episode with number and no title is parsed as
// headingless. An empty episode 0 keeps its heading, since the document would otherwise drop it.
func isHeadinglessWithoutTitle(number int32, isOnlyEpisode, isEmpty bool) bool {
	return isOnlyEpisode && number == document.Unnumbered || !isOnlyEpisode && number == 0 && !isEmpty
}
