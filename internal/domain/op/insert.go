package op

import (
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/selector"
)

// Insert inserts one element, or the elements of a passage in the manuscript's notation.
type Insert struct {
	Destination Destination
	// Fields is the element to insert if Passage is "". The Text of an episode is a whole heading or only a title.
	Fields  document.Fields
	Passage string
}

// RequiresPreview implements [Operation].
func (Insert) RequiresPreview() bool { return false }

// ApplyTo implements [Operation].
func (op Insert) ApplyTo(tx *Transaction) (Effect, error) {
	var growth growthCounter
	return tx.applyToEach(op.Destination.Anchor, selector.AccessAnchor, func(anchor *document.Element) (*document.Element, string, error) {
		if err := growth.addBytes(len(op.Passage) + measureFields(op.Fields)); err != nil {
			return nil, "", err
		}
		entries, err := op.buildEntries(tx, anchor)
		if err != nil {
			return nil, "", err
		}
		start, err := tx.findCursor(op.Destination.Side, anchor, entries[0].Fields.Type.GetLevel())
		if err != nil {
			return nil, "", err
		}
		if episode := anchor.GetAncestor(document.EpisodeLevel); entries[0].Fields.Type == document.Scene && !episode.IsDeleted() {
			tx.recordContinuation(findLastChild(episode))
		}
		first, end, err := tx.insertElements(tx.findAppendCursor(start, op.Destination.Side, anchor, entries...), anchor, entries...)
		if err != nil {
			return nil, "", err
		}
		adoptedCount := len(end.parent.GetSlots()) - end.slotIndex
		if end.parent.GetState().IsNew() && anchor.GetLevel() == document.LineLevel && !anchor.GetState().IsNew() && adoptedCount > 0 {
			return first, "the new heading takes over " + document.FormatCount(adoptedCount, "line") + " that followed", nil
		}
		return first, "", nil
	})
}

func (op Insert) buildEntries(tx *Transaction, anchor *document.Element) ([]Entry, error) {
	if op.Passage != "" {
		return parsePassage(anchor.GetSource(), op.Passage, "")
	}
	if op.Fields.Type != document.Episode {
		op.Fields.Speaker = tx.matchSpeakerCase(op.Fields.Speaker)
		return []Entry{{Fields: trimTypeMarker(anchor.GetSource(), op.Fields)}}, nil
	}
	// If the file has no episode heading to take the style from, a whole heading in Text is written as given.
	if original := anchor.GetDocument().GetOriginalEpisodes(); len(original) == 1 && original[0].GetBlock().Len() == 0 {
		if entries, err := parsePassage(anchor.GetSource(), op.Fields.Text, ""); err == nil && len(entries) == 1 && entries[0].Fields.Type == document.Episode {
			return entries, nil
		}
	}
	return []Entry{{Fields: parseEpisodeFields(op.Fields.Text)}}, nil
}

// parseEpisodeFields parses text as a heading, such as "Episode 4: Ebb", or else as a title.
func parseEpisodeFields(text string) document.Fields {
	text = trimDecoration(text)
	if parsed, ok := heading.ParseEpisode(text); ok {
		return document.Fields{Type: document.Episode, Number: int32(parsed.Number), Text: parsed.TitleSpan.GetText(text)}
	}
	return document.Fields{Type: document.Episode, Number: document.Unnumbered, Text: text}
}

// insertElements creates entries consecutively at c, in the file of neighbor. It returns the first new element and the
// cursor after the last.
func (tx *Transaction) insertElements(c cursor, neighbor *document.Element, entries ...Entry) (first *document.Element, end cursor, err error) {
	for _, entry := range entries {
		if entry.Fields.Type == document.Episode {
			if !tx.Document.IsDirectory {
				convertToPreamble(c)
			}
			if entry.Fields.Number == document.Unnumbered {
				entry.Fields.Number = getNextEpisodeNumber(c)
			}
		}
		if entry.Fields, err = entry.normalizeFields(neighbor, document.Block{}); err != nil {
			return nil, c, err
		}
		element := document.NewElement(neighbor, entry.Fields, entry.Notation)
		element.GetEditor().SetMarkup(entry.Markup)
		if c, err = tx.positionElement(c, element); err != nil {
			return nil, c, err
		}
		if first == nil {
			first = element
		}
	}
	return first, c, nil
}

// getNextEpisodeNumber returns one more than the number of the episode that contains or precedes c.
func getNextEpisodeNumber(c cursor) int32 {
	episode := c.parent.GetAncestor(document.EpisodeLevel)
	if episode == nil {
		episode = c.findPrevious()
	}
	if episode == nil {
		return 1
	}
	return episode.GetFields().Number + 1
}

// Entry is an episode, a scene with a heading, or a line of the text that an insertion or a rewrite produces.
type Entry struct {
	// Element is the existing element. If it is nil, the rewrite inserts one and stores it here.
	Element *document.Element
	// Fields and Markup are the content of an inserted element, and of an existing one if IsEdited is true.
	Fields document.Fields
	document.Markup
	IsEdited bool
	// IsMoved selects Element as the one to move, if moving others would give the same order.
	IsMoved bool
	// isFromDraft is true if the content was parsed from another draft, and not given by the caller.
	isFromDraft bool
}

// normalizeFields is the function of that name for e.Fields. A draft may have what is not valid input, such as a speech
// without text, and its notation is already in the form that the format parses.
func (e Entry) normalizeFields(element *document.Element, original document.Block) (document.Fields, error) {
	switch {
	case !e.isFromDraft:
		return normalizeFields(element, original, e.Fields)
	case e.Notation != "":
		return e.Fields, nil
	}
	return element.GetSource().NormalizeFields(original, e.Fields)
}
