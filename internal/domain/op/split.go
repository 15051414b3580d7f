package op

import (
	"cmp"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/selector"
)

// Split starts a new scene or episode at an element, or splits a line in two.
type Split struct {
	Selector *selector.Selector
	// Level is the level to start, or 0 for the level above the element.
	Level document.Level
	// Heading is the heading of a new scene, which by default copies the old one. Title is the title of a new episode,
	// and defaults to Heading if no scene is created.
	Heading, Title string
	// SecondLinePrefix, unless it is "", is the text at which to split a line.
	SecondLinePrefix string
}

// RequiresPreview implements [Operation].
func (Split) RequiresPreview() bool { return false }

// ApplyTo implements [Operation].
func (op Split) ApplyTo(tx *Transaction) (Effect, error) {
	return tx.applyToEach(op.Selector, selector.AccessKeep, func(element *document.Element) (created *document.Element, _ string, err error) {
		switch level := cmp.Or(op.Level, element.GetLevel()-1); {
		case op.SecondLinePrefix != "" && element.GetLevel() != document.LineLevel:
			err = diagnostic.New(diagnostic.Usage, "only a line can be split at a text, and %s is %s", element.GetOrigin(), element.GetLevel().FormatWithArticle())
		case op.SecondLinePrefix != "":
			created, err = op.splitLine(tx, element)
		case level == 0 || level >= element.GetLevel():
			err = diagnostic.New(diagnostic.Usage, "%s is already the start of %s", element.GetOrigin(), element.GetLevel().FormatWithArticle()).WithHint("give the line or scene at which the new part starts")
		case level == document.SceneLevel:
			created, err = op.splitScene(tx, element)
		default:
			created, err = op.splitEpisode(tx, element)
		}
		return created, "", err
	})
}

// splitScene starts a new scene at line, and returns it.
func (op Split) splitScene(tx *Transaction, line *document.Element) (*document.Element, error) {
	oldScene := line.GetParent()
	switch {
	case op.Heading == "" && oldScene.IsHeadingless():
		return nil, diagnostic.New(diagnostic.Usage, "%s has no heading to copy", oldScene.GetOrigin()).WithHint("give a heading for the new scene")
	case op.Heading == "" && line.GetSibling(-1) == nil:
		return nil, diagnostic.New(diagnostic.Precondition, "%s is already the first line of its scene", line.GetOrigin())
	}
	fields, err := buildContinuedHeading(oldScene.GetFields())
	if err != nil {
		return nil, err
	}
	withoutDetails := document.Lists{Cast: fields.GetLists().Cast, Props: fields.GetLists().Props}
	if op.Heading != "" { // the details describe the old location and time
		fields = heading.ReplaceText(fields.WithLists(withoutDetails), op.Heading)
	}
	fields.Headingless = false
	if _, err := normalizeFields(line, document.Block{}, fields); err != nil {
		fields = fields.WithLists(withoutDetails) // a detail that shared a row with others may not be valid on its own
	}
	scene, _, err := tx.insertElements(newCursorBefore(line), line, Entry{Fields: fields})
	return scene, err
}

// buildContinuedHeading returns the heading for the second part of a scene with fields. It has no number if the number
// is a production number, which must not shift, and otherwise the next number.
func buildContinuedHeading(fields document.Fields) (document.Fields, error) {
	number, isNumbered := heading.ParseSceneNumber(fields)
	switch {
	case !isNumbered:
		return fields, nil
	case number.Episode < 0 && heading.HasTrailingNumber(fields.Text):
		return heading.SetPart(fields, heading.Number, "")
	}
	return heading.RenumberScene(fields, heading.SceneNumber{Episode: number.Episode, Scene: number.Scene + 1}, fields)
}

// splitEpisode starts a new episode at start, a scene or a line, and returns it.
func (op Split) splitEpisode(tx *Transaction, start *document.Element) (_ *document.Element, err error) {
	oldEpisode, title := start.GetAncestor(document.EpisodeLevel), cmp.Or(op.Title, op.Heading)
	switch {
	case start.GetLevel() != document.LineLevel || start.GetParent().IsHeadingless():
	case start.GetSibling(-1) == nil:
		start = start.GetParent()
	default:
		if start, err = op.splitScene(tx, start); err != nil {
			return nil, err
		}
		title = op.Title
	}
	c := newCursorBefore(start)
	if start.GetLevel() == document.SceneLevel {
		if start.IsHeadingless() || start.GetSibling(-1).IsEmptyOpening() {
			return nil, diagnostic.New(diagnostic.Precondition, "%s is already the start of its episode", start.GetOrigin())
		}
		if leadIn := findLeadIn(start.GetSibling(-1)); leadIn != nil {
			c = newCursorBefore(leadIn)
		}
	}
	episode, _, err := tx.insertElements(c, start, Entry{Fields: parseEpisodeFields(title)})
	if err != nil {
		return nil, err
	}
	number := getEpisodeNumber(episode)
	if typed, ok := heading.ParseSceneNumber(start.GetFields()); ok && typed.Episode >= 0 && start.GetState().IsNew() && start.GetLevel() == document.SceneLevel {
		err = setSceneNumber(start, heading.SceneNumber{Episode: number, Scene: 1})
	}
	// The end marker now ends the new episode, so the old one needs a copy.
	marker := tx.findEndMarker(episode)
	if marker != nil && !heading.IsStoryEndMarker(marker.GetFields().Text) {
		lastScene := findLastChild(oldEpisode)
		tx.endMarkers[oldEpisode] = document.NewElement(lastScene, marker.GetFields(), getNotation(marker))
		lastScene.GetEditor().InsertChildren(len(lastScene.GetSlots()), tx.endMarkers[oldEpisode])
	}
	return episode, cmp.Or(err, renumberEndMarker(marker, number))
}

// splitLine splits line at SecondLinePrefix, and returns the second part.
func (op Split) splitLine(tx *Transaction, line *document.Element) (*document.Element, error) {
	first := line.GetFields()
	offset := strings.Index(first.Text, op.SecondLinePrefix)
	switch {
	case offset < 0:
		return nil, diagnostic.New(diagnostic.NotFound, "%q is not in %s", op.SecondLinePrefix, line.GetOrigin()).WithCandidates(selector.NewCandidate(line))
	case strings.Contains(first.Text[offset+1:], op.SecondLinePrefix):
		return nil, diagnostic.New(diagnostic.AmbiguousMatch, "%q occurs more than once in %s", op.SecondLinePrefix, line.GetOrigin()).WithCandidates(selector.NewCandidate(line)).WithHint("give a longer text to split at")
	case strings.TrimSpace(first.Text[:offset]) == "":
		return nil, diagnostic.New(diagnostic.Precondition, "%s already starts with %q", line.GetOrigin(), op.SecondLinePrefix).
			WithHint("give the text with which the second line starts").WithSuggestions(call.SuggestCommand("read the line", "get", "in", line.GetOrigin().String()))
	case isInsideNote(line.GetSource().GetCommentSupport(), first.Text, offset):
		return nil, diagnostic.New(diagnostic.Precondition, "%q is inside a note of %s", op.SecondLinePrefix, line.GetOrigin()).WithHint("split before or after the note")
	}
	second := first
	first.Text, second.Text = tx.Emphasis.SplitText(first.Text, offset)
	if second.Type == document.Dialogue {
		second.Delivery, second.Text = cutParenthetical(second.Text)
	}
	if speaker := findEmbeddedSpeaker(line, second.Text); speaker != "" {
		second = convertToDialogue(second.Text, speaker)
	}
	if err := updateFields(line, first); err != nil {
		return nil, err
	}
	created, _, err := tx.insertElements(newCursorAfter(line), line, Entry{Fields: second, SplitFrom: cmp.Or(line.GetMarkup().SplitFrom, line)})
	return created, err
}

// isInsideNote reports whether offset in text is between the delimiters of an inline note.
func isInsideNote(support document.CommentSupport, text string, offset int) bool {
	return support.NoteClose != "" && strings.Contains(text[offset:], support.NoteClose) &&
		strings.LastIndex(text[:offset], support.NoteOpen) > strings.LastIndex(text[:offset], support.NoteClose)
}

// findEmbeddedSpeaker returns the speaker of the dialogue embedded in line that suffix starts with, or "".
func findEmbeddedSpeaker(line *document.Element, suffix string) string {
	if line.GetState().IsNew() {
		return ""
	}
	for _, warning := range line.GetSource().GetWarnings(line.GetBlock()) {
		if warning.Kind == document.EmbeddedDialogue && strings.HasPrefix(suffix, warning.Name) {
			return warning.Name
		}
	}
	return ""
}
