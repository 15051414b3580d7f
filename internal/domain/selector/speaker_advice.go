package selector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/fuzzy"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// reportSpeakerMisses describes what a speaker comparison may have missed: ambiguous lines that could be that speaker's
// or, if the speaker has no dialogue, the closest name.
func (s *Selection) reportSpeakerMisses() (advice Advice) {
	for _, speaker := range s.listSpeakers() {
		advice.AddAdvice(s.reportMissesOf(speaker))
		advice.AddAdvice(s.reportLongerSpeakers(speaker))
	}
	return advice
}

// reportLongerSpeakers lists the excluded speakers under the roots of s whose names contain speaker, such as YOUNG MARA.
func (s *Selection) reportLongerSpeakers(speaker string) Advice {
	firstWord, _, _ := strings.Cut(speaker, " ")
	speakers := s.listSpeakers()
	names, _, _ := CollectElements(NewSelection(s.Roots), document.LineLevel, firstWord, func(names []string, line *document.Element) ([]string, error) {
		fields := line.GetFields()
		start := strings.Index(fields.Speaker, speaker)
		if start >= 0 && textutil.IsWholeWords(fields.Speaker, document.NewSpan(start, start+len(speaker))) && !slices.ContainsFunc(speakers, fields.IsSpokenBy) {
			names = append(names, fields.Speaker)
		}
		return names, nil
	})
	if slices.Sort(names); len(names) == 0 {
		return Advice{}
	}
	return newAdvice(fmt.Sprintf("other speakers whose names contain %s are not selected: %s", speaker, document.TruncateText(strings.Join(slices.Compact(names), ", "), 120)))
}

func (s *Selection) reportMissesOf(speaker string) Advice {
	if len(s.Roots) == 0 {
		return Advice{}
	}
	lines := s.findWarningLines(speaker)
	if len(lines) == 0 {
		return reportUnknownSpeaker(s.resolver.Document, speaker)
	}
	const maxListed = 8
	var addresses []string
	for _, line := range lines[:min(len(lines), maxListed)] {
		addresses = append(addresses, line.GetOrigin().String())
	}
	return newAdvice(fmt.Sprintf("the speaker filter may have missed %s that could be dialogue by %s; check lists them", document.FormatCount(len(lines), "ambiguous line"), speaker),
		call.SuggestCommand("list the first of those lines", "list", "in", strings.Join(addresses, ",")))
}

// findWarningLines returns the unedited lines under the roots of s with a parse warning that speaker may speak there.
func (s *Selection) findWarningLines(speaker string) []*document.Element {
	cache := &s.resolver.cache
	lines, isCached := cache.warningLines[speaker]
	if !isCached || !s.isWholeDocument {
		concernsSpeaker := func(w document.ParseWarning) bool {
			return w.Kind != document.PossibleAction && document.IsSameName(w.Name, speaker)
		}
		firstWord, _, _ := strings.Cut(speaker, " ")
		lines, _, _ = CollectElements(NewSelection(s.Roots), document.LineLevel, firstWord, func(lines []*document.Element, line *document.Element) ([]*document.Element, error) {
			if !line.GetState().IsEdited() && slices.ContainsFunc(line.GetSource().GetWarnings(line.GetBlock()), concernsSpeaker) {
				lines = append(lines, line)
			}
			return lines, nil
		})
	}
	lines = slices.DeleteFunc(lines, func(line *document.Element) bool { return line.GetState().IsEdited() || line.IsDeleted() })
	if s.isWholeDocument {
		cache.warningLines[speaker] = lines
	}
	return lines
}

// reportUnknownSpeaker returns advice if speaker has no dialogue in doc, and had none when it was parsed.
func reportUnknownSpeaker(doc *document.Document, speaker string) Advice {
	var speakers []string
	seen := map[string]bool{}
	for _, scene := range doc.GetScenes() {
		for _, line := range scene.GetChildren() {
			fields := line.GetFields()
			if fields.IsSpokenBy(speaker) || line.GetState().IsEdited() && line.GetOrigin().GetFields().IsSpokenBy(speaker) {
				return Advice{}
			}
			if !seen[fields.Speaker] {
				seen[fields.Speaker] = true
				speakers = append(speakers, fields.Speaker)
			}
		}
	}
	note := fmt.Sprintf("no dialogue in the document has the speaker %s", speaker)
	if closest, ok := fuzzy.FindClosest(speaker, speakers); ok {
		return newAdvice(note, call.SuggestRetry("use the speaker "+closest, "speaker", closest))
	}
	return newAdvice(note, call.SuggestCommand("list the characters", "entity list", "kind", "character"))
}
