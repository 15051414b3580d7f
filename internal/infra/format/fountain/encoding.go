package fountain

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// decodeValue returns the field value that body represents.
func decodeValue(body string) string { return decodeLineBreaks(stripBoneyards(body)) }

// encodeValue returns the replacement for oldBody that represents value. It keeps the
// boneyards of oldBody. lineEnding is used for added line breaks.
func encodeValue(oldBody, value, lineEnding string) string {
	if _, boneyard, _ := cutBoneyard(oldBody); boneyard == "" {
		return encodeLineBreaks(oldBody, value, lineEnding)
	}
	oldRuns, boneyards := splitBoneyards(oldBody)
	runs := make([]string, len(oldRuns))
	for i, oldRun := range oldRuns {
		runs[i] = decodeLineBreaks(oldRun)
	}
	runs = diff.DistributeText(runs, value)
	for i, oldRun := range oldRuns {
		runs[i] = encodeLineBreaks(oldRun, runs[i], lineEnding)
	}
	return joinBoneyards(runs, boneyards)
}

// decodeLineBreaks returns text, which spans lines if it contains a note, with "\n" for
// each line ending and an empty line for each continuation line.
func decodeLineBreaks(text string) string {
	if strings.IndexByte(text, '\r') >= 0 {
		text = strings.ReplaceAll(text, "\r\n", "\n")
		if !strings.Contains(text, "\n") {
			text = strings.ReplaceAll(text, "\r", "\n")
		}
	}
	for strings.Contains(text, "\n"+continuationLine+"\n") {
		text = strings.ReplaceAll(text, "\n"+continuationLine+"\n", "\n\n")
	}
	return text
}

// encodeLineBreaks is the inverse of decodeLineBreaks. The line breaks of text take the
// line endings of oldText in order, and then lineEnding.
func encodeLineBreaks(oldText, text, lineEnding string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	lines, oldLines := strings.Split(text, "\n"), strings.Split(oldText, "\n")
	for i := range len(lines) - 1 {
		if i > 0 && strings.TrimSpace(lines[i]) == "" {
			lines[i] = continuationLine
		}
		switch {
		case i >= len(oldLines)-1:
			lines[i] += lineEnding
		case strings.HasSuffix(oldLines[i], "\r"):
			lines[i] += "\r\n"
		default:
			lines[i] += "\n"
		}
	}
	return strings.Join(lines, "")
}

// appendLineValues appends the value of each logical line of a Text field. An empty text
// has one empty line.
func appendLineValues(values []string, text string) []string {
	if !textutil.HasLineBreak(text) {
		return append(values, strings.TrimSpace(text))
	}
	// An empty line inside a note is encoded first, or it would end the note.
	text = encodeLineBreaks("", text, "\n")
	var line lineSpans
	for x := (lexer{text: text, newline: '\n'}); x.hasMore(); {
		x.readLine(&line)
		values = append(values, decodeLineBreaks(strings.TrimSpace(line.whole.GetText(text))))
	}
	return values
}
