package fountain

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// serializeScene returns a scene heading with its lists.
func (s *serializer) serializeScene(old *blockSpans, fields document.Fields) string {
	lines, oldText := old.appendTextParts(make([]lineParts, 0, 4), s.original), ""
	if len(lines) == 0 {
		lines = append(lines, s.getStyle().scene)
	} else {
		oldText = old.getHeading(s.original)
	}
	if fields.Text != oldText {
		s.replaceHeading(&lines[0], oldText, old.detachedNumber.GetText(s.original), fields.Text)
	}
	lists := fields.GetLists()
	lines = s.replaceList(lines, CastList, lists.Cast)
	lines = s.replaceList(lines, PropsList, lists.Props)
	return finishBlock(make([]byte, 0, 256), lines, s.lineEnding)
}

// replaceHeading changes the heading in line from oldText to text. detachedNumber is
// the end of oldText that is in line.suffix.
func (s *serializer) replaceHeading(line *lineParts, oldText, detachedNumber, text string) {
	// Other programs recognize a localized prefix only when it is forced, so a heading
	// stays unforced only if it already was.
	wasLocalized := oldText != "" && hasLocalizedPrefix(oldText) && !line.hasMarker(".")
	isRequired := func(text string) bool {
		return !hasStandardPrefix(text) && (!wasLocalized || classifyLine(text) != kindHeading)
	}
	line.suffix = strings.TrimSuffix(line.suffix, detachedNumber)
	value, number := text, ""
	if detachedNumber != "" || line.suffix != "" && s.getStyle().detachesSceneNumbers && !strings.HasSuffix(oldText, "#") {
		value, number = CutSceneNumber(text)
	}
	line.setValue(value, s.lineEnding)
	line.suffix += number
	s.updateMarker(line, ".", document.Scene, oldText != "" && isRequired(oldText), isRequired(text))
}

// replaceList returns the lines of a scene heading with the list of kind set to members.
// It adds or removes the list's line as needed.
func (s *serializer) replaceList(lines []lineParts, kind ListKind, members []document.Member) []lineParts {
	for i := 1; i < len(lines); i++ {
		value := lines[i].value
		foundKind, span, isList := ParseList(value)
		if !isList || foundKind != kind {
			continue
		}
		if len(members) == 0 {
			return deleteListLine(lines, i)
		}
		lines[i].setValue(ReplaceMembers(value, span, members), "")
		return lines
	}
	if len(members) == 0 {
		return lines
	}
	style := s.getStyle()
	list := style.lists[kind]
	list.body = printout.RewriteMembers("", members)
	blankLines := make([]lineParts, style.listBlankLines[min(len(lines)-1, 1)], 2)
	if kind == CastList && len(lines) > 1 {
		return slices.Insert(lines, len(lines)-1, slices.Insert(blankLines, 0, list)...)
	}
	return append(append(lines, blankLines...), list)
}

// deleteListLine deletes lines[index] with the blank lines below it or, if it is last,
// above it. Their boneyards move to the preceding line.
func deleteListLine(lines []lineParts, index int) []lineParts {
	start, end := index, index+1
	for end == len(lines) && start > 1 && lines[start-1].body == "" {
		start--
	}
	for end < len(lines) && lines[end].body == "" {
		end++
	}
	for _, line := range lines[start:end] {
		lines[start-1].trailing += extractBoneyards(line.String())
	}
	return slices.Delete(lines, start, end)
}

// serializeEpisode returns an episode heading.
func (s *serializer) serializeEpisode(old *blockSpans, fields document.Fields) string {
	style := s.getStyle()
	line := style.episode
	if len(old.text) > 0 {
		line = old.text[0].getParts(s.original)
	} else if line.value == "" {
		line = lineParts{prefix: "# ", body: "Episode 1"}
		if style.isChinese || textutil.HasHan(fields.Text) {
			line.body = "第1集"
		}
		line.value = line.body
	}
	line.setValue(heading.RewriteEpisode(line.value, int(fields.Number), fields.Text, slices.Values(style.episodeHeadings)), s.lineEnding)
	return line.String()
}
