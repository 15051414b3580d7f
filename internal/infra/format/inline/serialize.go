package inline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/richtext"
)

// FormatText returns text in the [Fountain] syntax. It is the inverse of [Syntax.ParseText], except that white space at
// the edge of a style is not styled.
func FormatText(text richtext.Text) string {
	hasDelimiter := Fountain.mayContainMarkup(text.Content)
	if len(text.Spans) == 0 && len(text.Notes) == 0 && !hasDelimiter {
		return text.Content
	}
	verbatim := writeMarkup(text, false)
	if !hasDelimiter {
		return verbatim
	}
	// A literal delimiter is escaped only if the text would otherwise be parsed differently.
	escaped := writeMarkup(text, true)
	if a, b := Fountain.ParseText(verbatim), Fountain.ParseText(escaped); a.Content == b.Content && slices.Equal(a.Spans, b.Spans) && !strings.Contains(text.Content, "/*") {
		return verbatim
	}
	return escaped
}

func writeMarkup(text richtext.Text, escapes bool) string {
	w := writer{escapes: escapes}
	for segment, note := range text.IterateSegments {
		if w.writeText(segment); note != nil {
			w.writeNote(note.Content)
		}
	}
	w.closeStyles(0)
	output := w.output.String() + w.pendingSpace
	// A slash before a delimiter would open a boneyard, so it moves to the other side.
	for len(text.Spans) > 0 && strings.Contains(output, "/*") {
		output = strings.ReplaceAll(output, "/*", "*/")
	}
	return output
}

// FormatNote returns a note with content, in which nothing ends the note or hides its end.
func FormatNote(content string) string {
	if strings.ContainsAny(content, "]*\n") {
		content = strings.NewReplacer("]]]", "] ] ] ", "]]", "] ] ", "/*", "/ *", "\n\n\n", "\n  \n  \n", "\n\n", "\n  \n").Replace(content)
	}
	if strings.HasSuffix(content, "]") {
		content += " "
	}
	return noteOpen + content + noteClose
}

// writer writes runs with properly nested delimiters.
type writer struct {
	output  strings.Builder
	escapes bool
	// openStyles has the open styles, outermost first.
	openStyles []richtext.Style
	// pendingSpace is white space that is written after any delimiters that close before the next character.
	pendingSpace string
}

func getDelimiter(style richtext.Style) string {
	return [...]string{richtext.Bold: "**", richtext.Italic: "*", richtext.Underline: "_"}[style]
}

func (w *writer) writeText(text richtext.Text) {
	for run := range text.IterateRuns {
		for line := range strings.Lines(run.Content) {
			start := len(line) - len(strings.TrimLeftFunc(line, unicode.IsSpace))
			end := max(start, len(strings.TrimRightFunc(line, unicode.IsSpace)))
			if w.pendingSpace += line[:start]; start < end {
				w.writeRun(line[start:end], run.Style)
			}
			if w.pendingSpace += line[end:]; strings.HasSuffix(line, "\n") {
				w.closeStyles(0)
			}
		}
	}
}

// writeRun writes content, which has no white space at its ends, in style.
func (w *writer) writeRun(content string, style richtext.Style) {
	if i := slices.IndexFunc(w.openStyles, func(open richtext.Style) bool { return style&open == 0 }); i >= 0 {
		w.closeStyles(i)
	}
	w.output.WriteString(w.pendingSpace)
	w.pendingSpace = ""
	for _, single := range [...]richtext.Style{richtext.Underline, richtext.Bold, richtext.Italic} {
		if style&single != 0 && !slices.Contains(w.openStyles, single) {
			w.openStyles = append(w.openStyles, single)
			w.output.WriteString(getDelimiter(single))
		}
	}
	start := 0
	for i := 0; i < len(content) && w.escapes; i++ {
		if c := content[i]; strings.IndexByte(escapedCharacters, c) >= 0 && (c != '[' || i > 0 && content[i-1] == '[') {
			w.output.WriteString(content[start:i])
			w.output.WriteByte('\\')
			start = i
		}
	}
	w.output.WriteString(content[start:])
}

// closeStyles closes all but the outermost keptCount styles.
func (w *writer) closeStyles(keptCount int) {
	for _, style := range slices.Backward(w.openStyles[keptCount:]) {
		w.output.WriteString(getDelimiter(style))
	}
	w.openStyles = w.openStyles[:keptCount]
}

func (w *writer) writeNote(content string) {
	w.closeStyles(0)
	if w.pendingSpace == "" && w.output.Len() > 0 {
		w.pendingSpace = " "
	}
	w.output.WriteString(w.pendingSpace + FormatNote(content))
	w.pendingSpace = ""
}
