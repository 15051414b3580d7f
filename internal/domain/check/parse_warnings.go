package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/entity"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// isReportable reports whether warning about line is likely enough to become a finding. No name has
// eight Chinese characters or only digits, and action is rarely a quotation or has a question mark or a personal pronoun.
func isReportable(line *document.Element, warning document.ParseWarning) bool {
	switch warning.Kind {
	case document.PossibleDialogue:
		return strings.ContainsFunc(warning.Name, unicode.IsLetter) && (!textutil.HasHan(warning.Name) || utf8.RuneCountInString(warning.Name) < 8)
	case document.PossibleAction:
		text := line.GetFields().Text
		return !strings.ContainsAny(text, "！？!?~～我你您") && !textutil.HasAnyPrefix(text, "“", "「")
	case document.EmbeddedDialogue: // a parenthetical before the name belongs to the first line, and has its own warning
		return strings.HasPrefix(warning.Text, warning.Name)
	case document.DeliveryInSpeaker:
		return !entity.IsExtra(line.GetFields().Speaker)
	}
	return true
}

// possibleSpeech is a line that the parser read as action, but that may be a speech.
type possibleSpeech struct {
	line    *document.Element
	warning document.ParseWarning
}

// isProbable reports whether s is more probably a speech than a label with a value, or action with a parenthetical.
func (s possibleSpeech) isProbable(entities *entity.Index) bool {
	const maxLength = 40 // characters, if the name is not that of a speaker
	text, name := s.line.GetFields().Text, s.warning.Name
	if _, rest, _ := strings.Cut(text, "）"); strings.HasPrefix(text, name+"（") && textutil.HasAnyPrefix(rest, "，", "。") {
		return false
	}
	return !textutil.HasHan(name) || entities.GetEntity(newCharacterRef(name)) != nil ||
		strings.ContainsAny(text, "！？!?我你您") && utf8.RuneCountInString(text) <= maxLength
}

// newParseFinding converts a parser's warning about line to a finding.
func newParseFinding(line *document.Element, warning document.ParseWarning) Finding {
	fields := line.GetFields()
	switch warning.Kind {
	case document.UnclosedDelimiter:
		start := max(strings.LastIndex(fields.Text, warning.Text), 0)
		excerpt := document.TruncateText(fields.Text[start:], 40)
		if isClosedInLaterLine(line, warning) {
			return Finding{Unclosed, line, fmt.Sprintf("a blank line precedes the %s that should close %s", warning.ClosingDelimiter, excerpt), Fix{}}
		}
		return Finding{Unclosed, line, fmt.Sprintf("%s is never closed: %s", warning.Text, excerpt), buildDelimiterFix(line, fields.Text, warning)}
	case document.PossibleDialogue:
		message := fmt.Sprintf("read as %s, but may be %s's speech: %s", fields.Type, warning.Name, fields.FormatSummary())
		return Finding{MaybeSpeech, line, message, buildDialogueFix(line, fields.Text, warning.Name)}
	case document.PossibleAction:
		message := "read as a speech, but may be action: " + fields.FormatSummary()
		return Finding{MaybeAction, line, message, newFix(line, "set type", "to", "action", "keep_cue", "true")}
	case document.EmbeddedDialogue:
		message := "a speech by " + warning.Name + " seems to start inside the line: " + warning.Text + "…"
		return Finding{HiddenSpeech, line, message, newFix(line, "split", "at", warning.Text)}
	}
	delivery := warning.Text
	if fields.Delivery != "" {
		delivery += "，" + fields.Delivery
	}
	calls := []call.Call{call.New("set speaker", "to", warning.Name), call.New("set delivery", "to", delivery)}
	return Finding{GluedMood, line, fmt.Sprintf("the speaker %s may be %s, with a delivery", fields.Speaker, warning.Name), Fix{Calls: calls, From: line}}
}

// buildDialogueFix returns the fix that makes line, whose text is text, a speech by speaker. set type
// removes a name before a colon or parenthetical, so any other cue (阿禾·, 阿禾VO：) is removed first.
func buildDialogueFix(line *document.Element, text, speaker string) Fix {
	fix := newFix(line, "set type", "to", "dialogue", "spoken_by", speaker)
	rest, startsWithSpeaker := strings.CutPrefix(text, speaker)
	if !startsWithSpeaker || strings.IndexAny(strings.TrimSpace(rest), ":：;；(（") == 0 {
		return fix
	}
	extension := ""
	if colon := strings.IndexAny(rest, ":："); colon > 0 && !strings.ContainsAny(rest[:colon], "·•。！？!?“\"") {
		extension, rest = strings.TrimSpace(rest[:colon]), rest[colon:]
	}
	cue := strings.TrimSuffix(text, strings.TrimLeft(rest, ":：·•‘'. "))
	fix.Calls = slices.Insert(fix.Calls, 0, call.New("replace", "regex", "true", "from", "^"+regexp.QuoteMeta(cue), "to", ""))
	switch {
	case textutil.HasHan(extension):
		fix.Calls = append(fix.Calls, call.New("set delivery", "to", extension))
	case extension != "":
		fix.Calls = append(fix.Calls, call.New("set voice", "to", extension))
	}
	return fix
}

// isClosedInLaterLine reports whether one of the few lines after line has the closing delimiter of warning, without an
// opening one. The text between them is then meant as a note, and removing a delimiter would not repair it.
func isClosedInLaterLine(line *document.Element, warning document.ParseWarning) bool {
	const maxDistance = 4
	lines := line.GetParent().GetChildren()[line.GetIndex()+1:]
	return slices.ContainsFunc(lines[:min(len(lines), maxDistance)], func(later *document.Element) bool {
		before, _, isFound := strings.Cut(later.GetFields().Text, warning.ClosingDelimiter)
		return isFound && !strings.Contains(before, warning.Text)
	})
}

// buildDelimiterFix returns the fix that removes an unclosed delimiter from line, whose text is text.
// Only the writer knows where it should close, and the text after it is already parsed as script.
func buildDelimiterFix(line *document.Element, text string, warning document.ParseWarning) Fix {
	switch opening := warning.Text; {
	case strings.TrimSpace(text) == opening:
		return newFix(line, "delete")
	case !strings.Contains(text, opening):
		return newFix(line, "replace", "from", opening, "to", "", "field", "*", "all", "true")
	case strings.Index(text, opening) != strings.LastIndex(text, opening):
		unclosedPattern := regexp.QuoteMeta(opening) + `(?![\s\S]*` + regexp.QuoteMeta(warning.ClosingDelimiter) + ")"
		return newFix(line, "replace", "from", unclosedPattern, "to", "", "regex", "true", "all", "true")
	}
	return newFix(line, "replace", "from", warning.Text, "to", "")
}

// mayContainDelimiter reports whether fields has two adjacent ASCII punctuation characters, as every
// delimiter in a [document.UnclosedDelimiter] warning does. It avoids parsing most edited lines again.
func mayContainDelimiter(fields document.Fields) bool {
	for _, text := range [...]string{fields.Text, fields.Delivery, fields.Voice, fields.Speaker} {
		for i := 1; i < len(text); i++ {
			if !isASCIIPunctuation(text[i]) {
				i++ // text[i] is in neither this pair nor the next
			} else if isASCIIPunctuation(text[i-1]) {
				return true
			}
		}
	}
	return false
}

func isASCIIPunctuation(c byte) bool {
	return c > ' ' && c < utf8.RuneSelf && (c|0x20 < 'a' || c|0x20 > 'z') && (c < '0' || c > '9')
}
