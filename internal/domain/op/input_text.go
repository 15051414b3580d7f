package op

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/address"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// SanitizeText returns the caller's text with LF line endings. It rejects a NUL, and a row or gutter copied from
// doctool's output, which would write an address into the manuscript.
func SanitizeText(text string) (string, error) {
	text = document.NormalizeNewlines(text)
	for line := range strings.SplitSeq(text, "\n") {
		firstColumn, _, hasTab := strings.Cut(line, "\t")
		if !hasTab {
			continue
		}
		if strings.HasPrefix(firstColumn, "#") {
			firstColumn = "ep_1/sc_1" + firstColumn
		}
		if _, isAddress := address.ParseAddress(firstColumn); isAddress {
			return "", diagnostic.New(diagnostic.Usage, "%q is a row of doctool's output, not manuscript text", document.TruncateText(line, 60)).
				WithHint("send the text alone, without the address and the columns before it")
		}
	}
	if strings.ContainsRune(text, 0) {
		return "", diagnostic.New(diagnostic.Usage, "the text contains a NUL character")
	}
	return text, nil
}

// trimTypeMarker returns fields without the marker of their own type, such as △ before action, if the caller typed it as
// part of the text. The serializer adds the marker where source needs it. An ASCII character, such as Fountain's "!", is
// also punctuation and stays text, and so does a repeated marker.
func trimTypeMarker(source document.Source, fields document.Fields) document.Fields {
	first := textutil.GetFirstRune(fields.Text)
	if fields.Type == document.Dialogue || fields.Type.GetLevel() != document.LineLevel || first < utf8.RuneSelf || unicode.IsLetter(first) {
		return fields
	}
	// Text that is no passage has no marker, so the error is irrelevant.
	if entries, _ := parsePassage(source, fields.Text, ""); len(entries) == 1 && entries[0].Fields.Type == fields.Type {
		if text := entries[0].Fields.Text; text != "" && strings.HasSuffix(fields.Text, text) && textutil.GetFirstRune(text) != first {
			fields.Text = text
		}
	}
	return fields
}

// TrimParentheses returns a voice or delivery without the parentheses that a caller may type around it.
func TrimParentheses(text string) string {
	if inner, rest := cutParenthetical(text); rest == "" && inner != "" {
		return inner
	}
	return text
}

// cutParenthetical returns the content of the parenthetical that text starts with, and the text after it. If there is
// none, it returns "" and text.
func cutParenthetical(text string) (inner, rest string) {
	for _, pair := range [...][2]string{{"(", ")"}, {"（", "）"}} {
		if afterOpening, ok := strings.CutPrefix(text, pair[0]); ok {
			if inner, rest, ok = strings.Cut(afterOpening, pair[1]); ok {
				return inner, strings.TrimSpace(rest)
			}
		}
	}
	return "", text
}

// trimDecoration returns an episode title without the hashes and asterisks that a caller may type around it, whatever
// the format of the file.
func trimDecoration(title string) string { return strings.Trim(title, "#* ") }
