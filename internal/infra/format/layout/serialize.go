package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// blockEdit is the input of the serializer.
type blockEdit struct {
	// original is the block to modify, and is empty for a new element.
	original document.Block
	fields   document.Fields
	// editCue, if set, changes a cue beyond its speaker and voice.
	editCue func(fountain.Cue) fountain.Cue
	// followsTitlePage is true if only notes precede the block.
	followsTitlePage bool
	// allowsRetyping is true if a reworded line, or a new FADE IN, may take the type that it parses as.
	allowsRetyping bool
	// newSpeaker is the speaker of fields if it is frequent only in the edited document.
	newSpeaker string
}

// strategy is one way to write a block. The serializer uses the first whose result parses correctly.
type strategy struct{ isRestyled, isMarked, marksDialogue bool }

// NormalizeFields implements [document.Source].
func (s *Source) NormalizeFields(original document.Block, fields document.Fields) (document.Fields, error) {
	if fields.Headingless {
		return fields, nil
	}
	fields = trimFields(fields)
	if err := fountain.ValidateFields(fields); err != nil {
		return fields, err
	}
	if columns, column, ok := s.findColumn(original.Span); ok {
		if fields.Type == document.Dialogue {
			return s.normalizeColumn(columns, column, fields)
		}
		original = document.Block{}
	}
	edit := blockEdit{original: original, fields: fields, allowsRetyping: true}
	if s.replacesSpeaker(edit) {
		edit.newSpeaker = fields.Speaker // the other edits are not known yet
	}
	_, parsed, err := s.serializeBlock(edit)
	return parsed, err
}

// trimFields is [fountain.TrimFields], and also removes the blank lines of the text and the indentation of the others.
func trimFields(fields document.Fields) document.Fields {
	if fields = fountain.TrimFields(fields); !strings.Contains(fields.Text, "\n") {
		return fields
	}
	var lines []string
	for line := range strings.Lines(fields.Text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	fields.Text = strings.Join(lines, "\n")
	return fields
}

// EditRows returns the rows of a block with fields. original is the block to modify, and is empty for a new one.
func (s *Source) EditRows(original document.Block, fields document.Fields) ([]RowEdit, error) {
	edits, _, err := s.serializeBlock(blockEdit{original: original, fields: fields})
	return edits, err
}

// EditElementRows is [Source.EditRows] for element at its current position, which may be in a document of another format.
func (s *Source) EditElementRows(original document.Block, element *document.Element) ([]RowEdit, error) {
	edit := blockEdit{original: original, fields: element.GetFields(), followsTitlePage: followsTitlePage(element)}
	if edit.fields.Type == document.Episode && edit.fields.Number == document.Unnumbered {
		edit.fields.Number = int32(element.GetAddress().Episode)
	}
	if s.replacesSpeaker(edit) && isFrequentSpeaker(element) {
		edit.newSpeaker = edit.fields.Speaker
	}
	if markup := element.GetMarkup(); markup.Cue != "" {
		edit.editCue = func(fountain.Cue) fountain.Cue { return fountain.Cue(markup.Cue) }
	} else if cue, _, hasCue := strings.Cut(markup.Notation, "\n"); hasCue && edit.fields.Type == document.Dialogue {
		// A passage states whether its cue has CONT'D, except that the Fountain shown for a container never does.
		isContinued := fountain.Cue(strings.TrimSpace(cue)).IsContinued()
		edit.editCue = func(old fountain.Cue) fountain.Cue {
			return old.WithContinued(isContinued || !s.isWrapped && old.IsContinued())
		}
	} else if document.EndsContinuation(element) {
		edit.editCue = func(old fountain.Cue) fountain.Cue { return old.WithContinued(false) }
	}
	edits, _, err := s.serializeBlock(edit)
	return edits, err
}

// followsTitlePage reports whether element is a line that only notes precede in its document.
func followsTitlePage(element *document.Element) bool {
	if element.GetLevel() != document.LineLevel || !element.GetParent().IsHeadingless() || !element.GetParent().GetParent().IsHeadingless() {
		return false
	}
	previous := element.GetSibling(-1)
	for previous != nil && previous.GetType() == document.Note {
		previous = previous.GetSibling(-1)
	}
	return previous == nil
}

// serializeBlock returns the rows for edit, and the fields that they parse as. Those differ from edit.fields only in
// white space, in the division of a speech into delivery and text, or as edit.allowsRetyping permits. A rewording gets
// no mark to preserve what was inferred from its old words: [document.ReconcileRoundTrip] reports the difference.
func (s *Source) serializeBlock(edit blockEdit) ([]RowEdit, document.Fields, error) {
	for _, candidate := range s.listStrategies(edit) {
		edits := s.buildEdits(edit, candidate)
		if parsed, isValid := s.verifyEdits(edit, edits); isValid {
			return edits, parsed, nil
		}
		if candidate == (strategy{}) && s.isRewording(edit) && (s.differsOnlyInGrouping(edits, edit.fields) || s.dependsOnNeighbors(edit.original)) {
			return edits, edit.fields, nil
		}
	}
	return nil, edit.fields, diagnostic.New(diagnostic.CannotRepresent, "%s %q would be parsed differently in screenplay layout", edit.fields.Type, edit.fields.FormatSummary()).
		WithHint("reword the part that looks like a heading, a cue, an extension or a page number")
}

// listStrategies returns the strategies for edit, least intrusive first.
func (s *Source) listStrategies(edit blockEdit) []strategy {
	original, newType := edit.original, edit.fields.Type
	switch {
	case original.Type == newType && s.hasRedundantMarker(original):
		return []strategy{{isMarked: true}}
	case original.Type == newType && newType == document.Dialogue && s.separatesActionByText():
		return []strategy{{}, {marksDialogue: true}, {isMarked: true}}
	case original.Type == newType:
		return []strategy{{}, {isMarked: true}}
	case original.Len() > 0 && original.Type != document.Dialogue && newType != document.Dialogue && s.ParseFields(original).Text != edit.fields.Text:
		// The line stays in position if its new text gives it its new type.
		return []strategy{{}, {isRestyled: true}, {isRestyled: true, isMarked: true}}
	case newType == document.Dialogue && s.separatesActionByText():
		return []strategy{{isRestyled: true, marksDialogue: true}, {isRestyled: true, marksDialogue: true, isMarked: true}}
	}
	return []strategy{{isRestyled: true}, {isRestyled: true, isMarked: true}}
}

// hasRedundantMarker reports whether block has a marker that its text does not require. Such a marker is the writer's,
// and stays.
func (s *Source) hasRedundantMarker(block document.Block) bool {
	return s.rows[s.findRow(block.Start)].isMarked && s.parsesWithoutMarker(block)
}

// buildEdits returns the rows for edit, written with one strategy.
func (s *Source) buildEdits(edit blockEdit, chosen strategy) []RowEdit {
	start, end := s.findRowRange(edit.original.Span)
	rows, fields, role := s.splitBlock(edit.original, new(indexBuffer)), edit.fields, findRole(edit.fields.Type)
	e := rowEditor{Source: s, edits: make([]RowEdit, 0, end-start), nextIndex: start, isRestyled: chosen.isRestyled}
	var marker roleTraits
	if chosen.isMarked {
		marker = traits[role]
	}
	firstIndex := -1
	if len(rows.text) > 0 {
		firstIndex = rows.text[0]
	}
	switch role {
	case Heading:
		row := RowEdit{Index: firstIndex, Text: s.editHeading(firstIndex, fields.Text, marker.opener)}
		if firstIndex < 0 {
			row.NewRole = Heading
		}
		e.appendEdit(row)
		e.setLists(rows.lists, fields.GetLists())
	case Episode:
		otherHeadings := s.getStyle().episodeHeadings
		template := cmp.Or(s.joinRows(rows.text), cmp.Or(otherHeadings...), fields.Text)
		e.isRestyled = false
		e.setRow(firstIndex, Episode, heading.RewriteEpisode(template, int(fields.Number), fields.Text, slices.Values(otherHeadings)))
	case Cue:
		e.setSpeech(rows, edit, marker.opener)
	default:
		if len(rows.cues) > 0 {
			e.deleteRows(slices.Concat(rows.cues[:1], rows.delivery))
		}
		if chosen.isMarked && edit.original.Type == fields.Type && s.rows[start].isMarked {
			// The writer's white space inside the marker stays.
			before, after, _ := strings.Cut(strings.TrimPrefix(s.joinRows(rows.text), marker.opener), s.ParseFields(edit.original).Text)
			marker.opener, marker.closer = marker.opener+before, cmp.Or(after, marker.closer)
		}
		e.setText(rows.text, role, marker.opener+fields.Text+marker.closer)
	}
	// A cue that resumes the speech on another page is among the rows of the text.
	edits := e.finishEdits(end)
	for i, row := range edits {
		if len(rows.cues) > 1 && slices.Contains(rows.cues[1:], row.Index) {
			cue := editCue(s.getContent(row.Index), s.ParseFields(edit.original), fields)
			edits[i].Text, edits[i].IsDeleted = s.replaceContent(row.Index, string(cue)), row.IsDeleted || role != Cue
		}
	}
	if s.separatesActionByText() && (chosen != strategy{} || !s.isRewording(edit)) {
		s.updateDialogueMarks(edits, chosen.marksDialogue)
	}
	return edits
}

// CountRepeatedCues implements [document.TypeInference].
func (s *Source) CountRepeatedCues(block document.Block) int {
	if _, _, isColumn := s.findColumn(block.Span); isColumn {
		return 0
	}
	return max(len(s.splitBlock(block, new(indexBuffer)).cues)-1, 0)
}

// editCue returns cue, a cue of the speech old, with the changes to the speaker and voice that edited has.
func editCue(cue string, old, edited document.Fields) fountain.Cue {
	_, voice := fountain.Cue(cue).ParseFields()
	if edited.Voice != old.Voice {
		voice = edited.Voice
	}
	return fountain.Cue(cue).ReplaceFields(edited.Speaker, voice)
}

// setSpeech edits the first cue, the delivery and the text of rows.
func (e *rowEditor) setSpeech(rows blockRows, edit blockEdit, opener string) {
	cueIndex, cue, speech := -1, fountain.Cue(""), edit.fields
	if len(rows.cues) > 0 {
		cueIndex = rows.cues[0]
		cue = fountain.Cue(e.stripMarker(cueIndex, e.getContent(cueIndex)))
	}
	if cue = cue.ReplaceFields(speech.Speaker, speech.Voice); edit.editCue != nil {
		cue = edit.editCue(cue)
	}
	e.setRow(cueIndex, Cue, opener+string(cue))
	if speech.Delivery == "" {
		e.deleteRows(rows.delivery)
	} else {
		e.setText(rows.delivery, Parenthetical, fountain.ReplaceParenthesized(e.joinRows(rows.delivery), speech.Delivery))
	}
	e.setText(rows.text, Dialogue, speech.Text)
}
