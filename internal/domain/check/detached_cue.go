package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/entity"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// detachedCue is an action line that consists of a name in capitals, and that another action line follows.
type detachedCue struct {
	line        *document.Element
	name, voice string
	// hasExtension is true if the name is followed by (CONT'D), (V.O.) or a similar extension.
	hasExtension bool
}

// parseDetachedCue reports whether line, an action with text, has the form of a [detachedCue].
func parseDetachedCue(line *document.Element, text string) (detachedCue, bool) {
	isCapital := func(r rune) bool { return !textutil.IsHan(r) && unicode.IsUpper(r) } // the Unicode tables are slow for Chinese
	if len(text) > maxNameBytes || !strings.ContainsFunc(text, isCapital) || strings.ContainsFunc(text, unicode.IsLower) || strings.Contains(text, "\n") {
		return detachedCue{}, false
	}
	name, extensions, _ := strings.Cut(text, "(")
	cue := detachedCue{line: line, name: strings.TrimSpace(name)}
	for extension := range strings.SplitSeq(extensions, "(") {
		switch extension = strings.Trim(extension, ") "); strings.ReplaceAll(extension, ".", "") {
		case "VO", "OS", "OC":
			cue.voice, cue.hasExtension = extension, true
		case "CONT'D", "CONT’D", "CONT":
			cue.hasExtension = true
		}
	}
	next := line.GetSibling(1)
	return cue, len(cue.name) > 1 && (cue.hasExtension || extensions == "") && next != nil && next.GetType() == document.Action
}

// checkDetachedCues reports each of cues that has an extension, or that names a speaker and precedes spoken language.
func checkDetachedCues(entities *entity.Index, cues []detachedCue) (findings []Finding) {
	for _, cue := range cues {
		speech := cue.line.GetSibling(1)
		text, speaker := speech.GetFields().Text, entities.GetEntity(newCharacterRef(cue.name))
		if !cue.hasExtension && (speaker == nil || speaker.SpeechCount == 0 || !resemblesSpeech(text) || strings.HasPrefix(strings.ToUpper(text), cue.name+" ")) {
			continue
		}
		fix := newFix(cue.line, "delete")
		fix.NextLineCalls = []call.Call{call.New("set type", "to", "dialogue", "spoken_by", cue.name)}
		if cue.voice != "" {
			fix.NextLineCalls = append(fix.NextLineCalls, call.New("set voice", "to", cue.voice))
		}
		message := fmt.Sprintf("read as action, but may be %s's cue, separated from its speech: %s", cue.name, speech.GetFields().FormatSummary())
		findings = append(findings, Finding{DetachedCue, cue.line, message, fix})
	}
	return findings
}

// resemblesSpeech reports whether text is more probably spoken than the action under a shot, which has the name above it
// as its subject: "Runs to the door."
func resemblesSpeech(text string) bool {
	const maxShortReplyWords = 4
	if text == "" || text[0] < 'A' || text[0] > 'Z' || text == strings.ToUpper(text) {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	if slices.Contains([]string{"he", "she", "his", "her", "the", "a", "as"}, words[0]) && !strings.Contains(text, "?") {
		return false
	}
	isPersonal := slices.ContainsFunc(words, func(word string) bool { return slices.Contains([]string{"i", "me", "my", "you", "your"}, word) })
	isVerb := textutil.HasAnySuffix(words[0], "s", "ing", "ed") && words[0] != "yes" && words[0] != "thanks"
	return isPersonal || !isVerb && (len(words) <= maxShortReplyWords || strings.ContainsAny(text, "?!"))
}
