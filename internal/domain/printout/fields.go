package printout

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// lineKinds has the kind of the paragraph of each type of element that is a single paragraph.
var lineKinds = [...]richtext.Kind{
	document.Transition: richtext.Transition, document.Lyric: richtext.Lyric, document.Note: richtext.Note,
	document.Scene: richtext.SceneHeading, document.Episode: richtext.EpisodeHeading,
}

// NewParagraph returns a screenplay paragraph with text, for an element of elementType other than dialogue.
func NewParagraph(elementType document.Type, text richtext.Text) richtext.Paragraph {
	return richtext.Paragraph{Text: text, Kind: lineKinds[elementType], IsCentered: elementType == document.Caption}
}

// AppendFieldParagraphs appends the screenplay paragraphs for fields. parseText parses the inline markup of a value.
func AppendFieldParagraphs(paragraphs []richtext.Paragraph, fields document.Fields, parseText func(string) richtext.Text) []richtext.Paragraph {
	switch fields.Type {
	case document.Episode:
		fields.Text = formatEpisodeHeading(fields, textutil.HasHan(fields.Text))
	case document.Scene:
		return AppendListParagraphs(append(paragraphs, NewSceneHeading(parseText(fields.Text))), fields.GetLists())
	case document.Dialogue:
		if fields.Voice != "" {
			fields.Speaker += " (" + fields.Voice + ")"
		}
		paragraphs = append(paragraphs, richtext.Paragraph{Kind: richtext.Character, Text: parseText(fields.Speaker)})
		if fields.Delivery != "" {
			paragraphs = append(paragraphs, richtext.Paragraph{Kind: richtext.Parenthetical, Text: parseText("(" + fields.Delivery + ")")})
		}
		return AppendSpeechBody(paragraphs, parseText(fields.Text))
	}
	return append(paragraphs, NewParagraph(fields.Type, parseText(fields.Text)))
}

// NewSceneHeading returns the paragraph for a heading with text, whose final "#12A#" becomes its number.
func NewSceneHeading(text richtext.Text) richtext.Paragraph {
	paragraph := richtext.Paragraph{Kind: richtext.SceneHeading, Text: text}
	if rest, isClosed := strings.CutSuffix(text.Content, "#"); isClosed {
		if title, number, isOpened := strings.CutLast(rest, "#"); isOpened && number != "" && !strings.Contains(number, " ") {
			paragraph.Text, paragraph.Number = text.CropText(0, len(title)).TrimSpace(), number
		}
	}
	return paragraph
}

// AppendListParagraphs appends the lists of a scene as paragraphs that are not printed.
func AppendListParagraphs(paragraphs []richtext.Paragraph, lists document.Lists) []richtext.Paragraph {
	appendList := func(kind richtext.Kind, content string) {
		paragraphs = append(paragraphs, richtext.Paragraph{Kind: kind, IsHidden: true, Content: content})
	}
	if len(lists.Cast) > 0 {
		appendList(richtext.CastList, RewriteMembers("", lists.Cast))
	}
	if len(lists.Props) > 0 {
		appendList(richtext.Note, "props: "+RewriteMembers("", lists.Props))
	}
	for _, detail := range lists.Details {
		appendList(richtext.Note, strings.TrimPrefix(detail.Label+": "+detail.Value, ": "))
	}
	return paragraphs
}

// AppendSpeechBody appends a Parenthetical for each line of body that is in parentheses, and a Dialogue for each
// sequence of other lines.
func AppendSpeechBody(paragraphs []richtext.Paragraph, body richtext.Text) []richtext.Paragraph {
	if !strings.Contains(body.Content, "\n") && textutil.FindParenthetical(body.Content) != 0 {
		return append(paragraphs, richtext.Paragraph{Kind: richtext.Dialogue, Text: body})
	}
	start, offset, notes := 0, 0, body.Notes
	appendUntil := func(end int, kind richtext.Kind) {
		if end < start {
			return
		}
		text := body.SliceText(start, end)
		for ; len(notes) > 0 && notes[0].Offset <= end; notes = notes[1:] {
			text.Notes = append(text.Notes, richtext.InlineNote{Offset: notes[0].Offset - start, Content: notes[0].Content})
		}
		paragraphs, start = append(paragraphs, richtext.Paragraph{Kind: kind, Text: text}), end+1
	}
	for line := range strings.SplitSeq(body.Content, "\n") {
		if textutil.FindParenthetical(line) == 0 {
			appendUntil(offset-1, richtext.Dialogue)
			appendUntil(offset+len(line), richtext.Parenthetical)
		}
		offset += len(line) + 1
	}
	appendUntil(len(body.Content), richtext.Dialogue)
	return paragraphs
}

// RewriteMembers is [heading.RewriteMembers] with the punctuation of a screenplay. list is "" for a new list.
func RewriteMembers(list string, members []document.Member) string {
	return heading.RewriteMembers(list, members, "A (a), B")
}
