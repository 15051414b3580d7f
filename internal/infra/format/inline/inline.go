// Package inline parses and serializes the markup inside a line of a plain-text format: emphasis, backslash escapes and
// [[notes]]. Start at [Syntax.ParseText] and [FormatText].
//
// An emphasis delimiter opens before a character other than white space, and closes after one. A delimiter without a
// counterpart on the same line is text, and so is an unclosed note.
package inline

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// Syntax is a set of inline markup rules.
type Syntax uint8

// The syntaxes.
const (
	// Plain has only notes.
	Plain Syntax = iota
	// Fountain adds *italic*, **bold** and _underline_.
	Fountain
	// Markdown adds *italic* or _italic_, and **bold** or __bold__.
	Markdown
)

// markup is a part of a text that is not displayed: a note with its brackets, an emphasis delimiter, or the backslash
// before a literal character.
type markup struct {
	document.Span
	isNote bool
	// style is the style that a delimiter turns on, if isOpener is true, or off.
	style    richtext.Style
	isOpener bool
}

const (
	noteOpen, noteClose = "[[", "]]"
	escapedCharacters   = `*_[\`
)

// appendMarkup appends the markup of text to markups, in order.
func (s Syntax) appendMarkup(markups []markup, text string) []markup {
	first, lastNoteClose := len(markups), strings.LastIndex(text, noteClose)
	var openers []document.Span
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '[' && i < lastNoteClose && text[i+1] == '[':
			end := i + strings.Index(text[i:], noteClose) + len(noteClose)
			markups, i = append(markups, markup{Span: document.NewSpan(i, end), isNote: true}), end-1
		case s == Plain:
		case c == '\n':
			openers = openers[:0]
		case c == '\\' && i+1 < len(text) && strings.IndexByte(escapedCharacters, text[i+1]) >= 0:
			markups, i = append(markups, markup{Span: document.NewSpan(i, i+1)}), i+1
		case c == '*' || c == '_':
			end := len(text) - len(strings.TrimLeft(text[i:], text[i:i+1]))
			markups, openers = s.matchDelimiters(markups, openers, text, document.NewSpan(i, end))
			i = end - 1
		}
	}
	slices.SortFunc(markups[first:], func(a, b markup) int { return int(a.Start - b.Start) })
	return markups
}

func (s Syntax) mayContainMarkup(text string) bool {
	return strings.IndexByte(text, '[') >= 0 ||
		s != Plain && (strings.IndexByte(text, '*') >= 0 || strings.IndexByte(text, '_') >= 0 || strings.IndexByte(text, '\\') >= 0)
}

// matchDelimiters handles run, a sequence of one delimiter character in text. It appends the pairs that run closes to
// markups, and the rest of run to openers, which holds the unmatched runs of the current line.
func (s Syntax) matchDelimiters(markups []markup, openers []document.Span, text string, run document.Span) ([]markup, []document.Span) {
	const maxOpenerCount = 16 // keeps parsing linear
	delimiter := text[run.Start]
	before, _ := utf8.DecodeLastRuneInString(text[:run.Start])
	after, _ := utf8.DecodeRuneInString(text[run.End:])
	canOpen := int(run.End) < len(text) && !unicode.IsSpace(after)
	maxLength := 5 // "**a***b*" and "***a*****b**" close and open in one run
	if delimiter == '_' && s == Fountain {
		maxLength = 1 // a longer run is a blank to fill in
	} else if delimiter == '_' {
		maxLength = 2
	}
	// An underscore inside a word is part of an identifier, such as a file name.
	if run.Len() > maxLength || delimiter == '_' && s == Markdown && textutil.IsAlphanumeric(before) && textutil.IsAlphanumeric(after) {
		return markups, openers
	}
	for i := len(openers) - 1; i >= 0 && run.Len() > 0 && !unicode.IsSpace(before); i-- {
		opener := &openers[i]
		// In "*a **b** c*" or "*a**b**c*", the run before b opens bold instead of closing the italic.
		if text[opener.Start] != delimiter || opener.Len()+run.Len() == 3 && canOpen {
			continue
		}
		for opener.Len() > 0 && run.Len() > 0 {
			length, style := int32(min(opener.Len(), run.Len(), 2)), richtext.Italic
			if length == 2 {
				style = richtext.Bold
			} else if delimiter == '_' && s == Fountain {
				style = richtext.Underline
			}
			opener.End, run.Start = opener.End-length, run.Start+length
			markups = append(markups, markup{Start: opener.End, End: opener.End + length, style: style, isOpener: true},
				markup{Start: run.Start - length, End: run.Start, style: style})
		}
		if opener.Len() == 0 {
			openers = slices.Delete(openers, i, i+1)
		}
	}
	if run.Len() > 0 && canOpen && len(openers) < maxOpenerCount {
		openers = append(openers, run)
	}
	return markups, openers
}

// ParseText returns text as it is displayed. The white space on one side of a note is removed with it.
func (s Syntax) ParseText(text string) richtext.Text {
	if !s.mayContainMarkup(text) {
		return richtext.Text{Content: text}
	}
	return applyMarkup(text, s.appendMarkup(make([]markup, 0, 8), text))
}

// applyMarkup returns text without markups, and with their styles and notes.
func applyMarkup(text string, markups []markup) richtext.Text {
	var builder richtext.Builder
	var style richtext.Style
	offset := 0
	for _, markup := range markups {
		before := text[offset:markup.Start]
		offset = int(markup.End)
		if !markup.isNote {
			builder.AppendRun(before, style)
			style ^= markup.style
			continue
		}
		switch rest := text[offset:]; {
		case builder.Len() == 0 && before == "":
			offset = textutil.SkipSpace(text, offset)
		case rest == "" || rest[0] == '\n':
			before = strings.TrimRight(before, " \t\n")
		case !textutil.IsAlphanumeric(textutil.GetFirstRune(rest)):
			before = strings.TrimRight(before, " \t")
		}
		builder.AppendRun(before, style)
		builder.AppendNote(strings.TrimSpace(text[int(markup.Start)+len(noteOpen) : int(markup.End)-len(noteClose)]))
	}
	builder.AppendRun(text[offset:], style)
	return builder.BuildText()
}

// ListMarkupSpans returns the parts of text that are not displayed, in order. A note includes the space before it, or else
// the one after it.
func (s Syntax) ListMarkupSpans(text string) (spans []document.Span) {
	if !s.mayContainMarkup(text) {
		return nil
	}
	var previousEnd int32
	for _, markup := range s.appendMarkup(nil, text) {
		switch markup.Start = max(markup.Start, previousEnd); {
		case !markup.isNote:
		case markup.Start > previousEnd && text[markup.Start-1] == ' ':
			markup.Start--
		case markup.Start == 0 && int(markup.End) < len(text) && text[markup.End] == ' ':
			markup.End++
		}
		spans, previousEnd = append(spans, markup.Span), markup.End
	}
	return spans
}

// SplitText returns the text before and after offset, without the white space around either. Emphasis that spans offset is
// closed at the end of first, and reopened in second.
func (s Syntax) SplitText(text string, offset int) (first, second string) {
	var openers []markup
	for _, m := range s.appendMarkup(nil, text) {
		if m.style == 0 || int(m.Start) > offset || int(m.Start) == offset && m.isOpener {
			continue
		}
		if offset = max(offset, int(m.End)); m.isOpener {
			openers = append(openers, m)
		} else {
			openers = slices.DeleteFunc(openers, func(opener markup) bool { return opener.style == m.style })
		}
	}
	// Emphasis that starts at offset belongs to second.
	for len(openers) > 0 && int(openers[len(openers)-1].End) == offset {
		offset, openers = int(openers[len(openers)-1].Start), openers[:len(openers)-1]
	}
	first, second = strings.TrimSpace(text[:offset]), strings.TrimSpace(text[offset:])
	for _, opener := range slices.Backward(openers) {
		// Inside a word, as in "5*3", a delimiter is more likely meant as text.
		if !textutil.IsWordRune(textutil.GetLastRune(text[:opener.Start])) {
			first, second = first+opener.GetText(text), opener.GetText(text)+second
		}
	}
	return first, second
}

// RepairEmphasis returns newText, an edited oldText, without the emphasis that the edit emptied, and with any white space that
// it left inside a delimiter moved outside. If the edit added or removed a delimiter character, newText is unchanged.
func (s Syntax) RepairEmphasis(oldText, newText string) string {
	const delimiters = textutil.EmphasisMarks
	keepDelimiter := func(r rune) rune {
		if strings.ContainsRune(delimiters, r) {
			return r
		}
		return -1
	}
	if strings.IndexByte(oldText, '*') < 0 && strings.IndexByte(oldText, '_') < 0 || strings.Map(keepDelimiter, oldText) != strings.Map(keepDelimiter, newText) {
		return newText
	}
	// An opener is pending until text follows it, and so is the white space that a closer must precede.
	var result, pendingSpace, pendingOpeners string
	appendText := func(text string) {
		content := strings.TrimSpace(text)
		if content == "" {
			pendingSpace += text
			return
		}
		leadingSpace, trailingSpace, _ := strings.Cut(text, content)
		result += pendingSpace + leadingSpace + pendingOpeners + content
		pendingSpace, pendingOpeners = trailingSpace, ""
	}
	oldOffset, newOffset := 0, 0
	for _, m := range s.appendMarkup(nil, oldText) {
		if m.style == 0 {
			continue
		}
		// The delimiter has as many delimiter characters before it in both texts.
		start := newOffset + strings.IndexAny(newText[newOffset:], delimiters)
		for range len(strings.Map(keepDelimiter, oldText[oldOffset:m.Start])) {
			start += 1 + strings.IndexAny(newText[start+1:], delimiters)
		}
		delimiter := m.GetText(oldText)
		if !strings.HasPrefix(newText[start:], delimiter) {
			return newText
		}
		appendText(newText[newOffset:start])
		if m.isOpener {
			pendingOpeners += delimiter
		} else if rest, isEmpty := strings.CutSuffix(pendingOpeners, delimiter); isEmpty {
			pendingOpeners = rest
		} else {
			result += delimiter
		}
		oldOffset, newOffset = int(m.End), start+len(delimiter)
	}
	appendText(newText[newOffset:])
	return result + pendingSpace + pendingOpeners
}

// CutNote returns the text before and after the first note in text. If text has no closed note, before is text and
// after is "".
func CutNote(text string) (before, after string) {
	before, note, _ := strings.Cut(text, noteOpen)
	if _, after, isClosed := strings.Cut(note, noteClose); isClosed {
		return before, after
	}
	return text, ""
}
