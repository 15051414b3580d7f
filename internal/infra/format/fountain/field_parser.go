package fountain

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
)

// blockSpans locates the fields of a block. Its methods take source, the block's text,
// which every span refers to.
type blockSpans struct {
	// cue and delivery are zero in a block that has none.
	cue, delivery lineSpans
	// text is the lines of the Text field. For a scene it is the heading, followed by the
	// list lines and the blank lines between them.
	text []lineSpans
	// detachedNumber is a scene number that follows the heading's closing emphasis.
	detachedNumber document.Span
}

// parseBlockSpans parses source, which is one block of blockType or "". It appends the
// lines to buffer.
func parseBlockSpans(buffer []lineSpans, source string, blockType document.Type, newline byte) (b blockSpans) {
	x := lexer{text: source, newline: newline, isCommentFree: !containsComment(source)}
	for x.hasMore() {
		buffer = append(buffer, lineSpans{})
		x.readBlockLine(&buffer[len(buffer)-1])
	}
	if len(buffer) > 0 {
		// A block excludes its line ending, so a final carriage return is trailing space.
		buffer[len(buffer)-1].whole.End = int32(len(source))
	}
	b.text = buffer
	switch blockType {
	case document.Dialogue:
		buffer[0].stripMarker(source, '@')
		b.cue, b.text = buffer[0], buffer[1:]
		if len(b.text) > 1 && IsParenthetical(b.text[0].body.GetText(source)) {
			delivery := b.text[0]
			openLength, closeLength := measureParentheses(delivery.body.GetText(source))
			if delivery.narrowBody(source, openLength, closeLength); delivery.body.Len() > 0 {
				b.delivery, b.text = delivery, b.text[1:]
			}
		}
	case document.Note:
		buffer[0].stripNoteMarkers(source)
	case document.Scene:
		b.detachedNumber = buffer[0].stripHeadingMarkers(source)
	default:
		for i := range buffer {
			buffer[i].stripTypeMarkers(source, blockType)
		}
	}
	return b
}

// parseFields returns the fields of source, which is one block of blockType.
func parseFields(source string, blockType document.Type, newline byte) document.Fields {
	b := parseBlockSpans(make([]lineSpans, 0, 4), source, blockType, newline)
	switch blockType {
	case document.Scene:
		var members [ListKindCount][]document.Member
		for _, line := range b.text[1:] {
			value := line.getValue(source)
			if kind, span, isList := ParseList(value); isList {
				members[kind] = heading.ParseMembers(span.GetText(value))
			}
		}
		return document.Fields{Type: blockType, Text: b.getHeading(source)}.WithLists(document.Lists{Cast: members[CastList], Props: members[PropsList]})
	case document.Episode:
		text := b.getText(source)
		episode, _ := heading.ParseEpisode(text)
		return document.Fields{Type: blockType, Number: int32(episode.Number), Text: episode.TitleSpan.GetText(text)}
	case document.Dialogue:
		speaker, voice := b.getCue(source).ParseFields()
		return document.Fields{Type: blockType, Speaker: speaker, Voice: voice, Delivery: b.delivery.getValue(source), Text: b.getText(source)}
	}
	return document.Fields{Type: blockType, Text: b.getText(source)}
}

func (b *blockSpans) getCue(source string) Cue { return Cue(b.cue.body.GetText(source)) }

// getHeading returns the Text field of a scene.
func (b *blockSpans) getHeading(source string) string {
	return b.text[0].getValue(source) + b.detachedNumber.GetText(source)
}

// getText returns the Text field of a line, or the whole heading of an episode.
func (b *blockSpans) getText(source string) string {
	if len(b.text) == 1 {
		return b.text[0].getValue(source)
	}
	values := make([]string, len(b.text))
	for i, line := range b.text {
		values[i] = line.getValue(source)
	}
	return strings.Trim(strings.Join(values, "\n"), "\n")
}

// getValue returns the decoded body of l.
func (l *lineSpans) getValue(source string) string {
	body := l.body.GetText(source)
	if l.hasComment || strings.IndexByte(body, '\r') >= 0 {
		return decodeValue(body)
	}
	return body
}
