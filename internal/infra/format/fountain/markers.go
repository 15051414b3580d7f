package fountain

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// The methods in this file narrow a line's body to the value of its field. Their text
// parameter is the text that the line's spans refer to.

// newLineSpans returns the spans of a text that is the content of one line.
func newLineSpans(content string) lineSpans {
	span := document.NewSpan(0, len(content))
	return lineSpans{whole: span, content: span, body: span, hasComment: true}
}

// narrowBody removes prefixLength and suffixLength bytes from the ends of the body, and
// then the white space and boneyards at both ends.
func (l *lineSpans) narrowBody(text string, prefixLength, suffixLength int) {
	l.body = trimSpan(text, document.NewSpan(int(l.body.Start)+prefixLength, int(l.body.End)-suffixLength), l.hasComment)
}

// stripMarker removes marker from the start of the body, if it is there. '#' may repeat.
func (l *lineSpans) stripMarker(text string, marker byte) {
	switch body := l.body.GetText(text); {
	case body == "" || body[0] != marker:
	case marker == '#':
		l.narrowBody(text, len(body)-len(strings.TrimLeft(body, "#")), 0)
	default:
		l.narrowBody(text, 1, 0)
	}
}

// stripEmphasis removes emphasis that encloses the whole body, and reports whether there was any.
func (l *lineSpans) stripEmphasis(text string) bool {
	length := textutil.MeasureEnclosingMarks(l.body.GetText(text))
	if length > 0 {
		l.narrowBody(text, length, length)
	}
	return length > 0
}

// stripTypeMarkers removes the markers that each line of a block of blockType can have.
func (l *lineSpans) stripTypeMarkers(text string, blockType document.Type) {
	switch blockType {
	case document.Action:
		l.stripMarker(text, '!')
	case document.Lyric:
		l.stripMarker(text, '~')
	case document.Transition:
		l.stripMarker(text, '>')
	case document.Caption:
		l.narrowBody(text, 1, 1)
	case document.Episode:
		l.stripMarker(text, '#')
		l.stripEmphasis(text)
	}
}

// stripNoteMarkers removes the markers from the first line of a note.
func (l *lineSpans) stripNoteMarkers(text string) {
	if body := l.body.GetText(text); body[0] == '#' || body[0] == '=' {
		l.stripMarker(text, body[0])
	} else if strings.HasPrefix(body, noteOpen) && strings.HasSuffix(body, noteClose) && strings.Count(body, noteOpen) == 1 {
		l.narrowBody(text, len(noteOpen), len(noteClose))
	}
}

// stripHeadingMarkers removes the forcing marker and the emphasis from a scene heading.
// If the emphasis closes before the scene number, it removes that too and returns its span.
func (l *lineSpans) stripHeadingMarkers(text string) (detachedNumber document.Span) {
	l.stripMarker(text, '.')
	if l.body.Len() == 0 || !textutil.IsEmphasisMark(text[l.body.Start]) || l.stripEmphasis(text) {
		return document.Span{}
	}
	_, number := CutSceneNumber(l.body.GetText(text))
	detachedNumber = document.NewSpan(int(l.body.End)-len(number), int(l.body.End))
	if l.body.End = detachedNumber.Start; l.stripEmphasis(text) {
		return detachedNumber
	}
	l.body.End = detachedNumber.End
	return document.Span{}
}
