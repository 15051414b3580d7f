package drama

import (
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// translatedCuePart is the name of the auxiliary text that repeats a cue in another language.
const translatedCuePart = "translated cue"

// TranslatedCue locates the paragraph between a cue and its speech in a bilingual script.
type TranslatedCue struct {
	document.Span
	source  *Source
	cueText string
}

// isTranslatedCue reports whether the paragraph next repeats the cue row text in another script.
func (d dialect) isTranslatedCue(text, next string) bool {
	return textutil.HasHan(text) != textutil.HasHan(next) && d.isCueRow(next)
}

// FindTranslatedCues returns the translated cues within span.
func (s *Source) FindTranslatedCues(span document.Span) (cues []TranslatedCue) {
	if !s.hasTranslatedCueRows(span) {
		return nil
	}
	for i, section := range s.outline {
		if section.Type != document.Scene || section.Body.End <= span.Start || section.Body.Start >= span.End {
			continue
		}
		for _, block := range s.AppendLines(nil, i) {
			_, first, next := s.scanParagraph(int(block.Start), int(block.End))
			if line, _, _ := s.scanParagraph(next, int(block.End)); block.Type == document.Dialogue && line.End < block.End &&
				line.Start >= span.Start && line.End <= span.End && s.isTranslatedCue(first, line.GetText(s.text)) && s.isCueRow(first) {
				cues = append(cues, TranslatedCue{line, s, first})
			}
		}
	}
	return cues
}

// hasTranslatedCueRows reports whether span has a cue row above its translation. It classifies no line.
func (s *Source) hasTranslatedCueRows(span document.Span) bool {
	previous := ""
	for text := range s.iterateParagraphs(span) {
		if isColon(textutil.GetLastRune(textutil.TrimInvisible(previous))) && s.isTranslatedCue(previous, text) {
			return true
		}
		previous = text
	}
	return false
}

// BuildAuxiliaryText returns c as text that buildPatches edits. It refuses a new text that is no translated cue.
func (c TranslatedCue) BuildAuxiliaryText(buildPatches func(string, document.WriteOptions) ([]document.Patch, error)) document.AuxiliaryText {
	return document.AuxiliaryText{
		Part: translatedCuePart, Text: c.GetText(c.source.text), IsInScript: true,
		BuildPatches: func(newText string, options document.WriteOptions) ([]document.Patch, error) {
			if textutil.HasLineBreak(newText) || !c.source.isTranslatedCue(c.cueText, newText) {
				return nil, newUnwritableError(document.Fields{Type: document.Dialogue, Text: newText}, "it would not parse as a translated cue", "edit the speech with set source")
			}
			return buildPatches(newText, options)
		},
	}
}

// ListAuxiliaryText implements [document.TextSource]. It lists the translated cues.
func (s *Source) ListAuxiliaryText() (texts []document.AuxiliaryText) {
	for _, cue := range s.FindTranslatedCues(document.NewSpan(0, len(s.text))) {
		texts = append(texts, cue.BuildAuxiliaryText(func(newText string, _ document.WriteOptions) ([]document.Patch, error) {
			return []document.Patch{document.NewMinimalPatch(s.text, cue.Span, newText)}, nil
		}))
	}
	return texts
}
