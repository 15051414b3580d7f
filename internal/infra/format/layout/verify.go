package layout

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
)

// verifyEdits parses edits, and reports whether the result has the fields of edit.
func (s *Source) verifyEdits(edit blockEdit, edits []RowEdit) (parsed document.Fields, isValid bool) {
	p, expected := s.parseEdits(edits, edit.newSpeaker), edit.fields
	index := s.findRow(edit.original.Start)
	isReworded := edit.original.Type == expected.Type && !s.rows[index].isMarked
	if isReworded && s.isOnTitlePage(index) && len(p.blocks) > 0 && !p.rows[0].isMarked {
		// Its position keeps it a note, unless its new text starts the script.
		if s.isWrapped {
			expected.Text = strings.ReplaceAll(expected.Text, "\n", " ")
		}
		return expected, index < s.titlePageEnd || !slices.ContainsFunc(p.blocks, p.startsScript)
	}
	if len(p.blocks) != 1 || (!isReworded || !s.isWrapped && s.hasActionBelowSpeeches && !s.isRewording(edit)) && s.mergesWithSpeech(edits) || edit.followsTitlePage && expected.Type != document.Note && !p.startsScript(p.blocks[0]) {
		return parsed, false
	}
	parsed = p.ParseFields(p.blocks[0])
	isNewFade := edit.original.Len() == 0 && expected.Type == document.Action && strings.HasPrefix(expected.Text, "FADE ") && parsed.Type == document.Transition
	mayRetype := edit.allowsRetyping && (isNewFade || isReworded && parsed.Type.GetLevel() == document.LineLevel && expected.Type.GetLevel() == document.LineLevel)
	return parsed, (parsed.Type == expected.Type || mayRetype) && hasSameWords(parsed, expected)
}

// hasSameWords reports whether a and b are equal, apart from their type, white space, where the delivery ends and how
// each list member divides into a name and a state.
func hasSameWords(a, b document.Fields) bool {
	listWords := func(fields document.Fields) []string {
		if fields.Delivery != "" {
			return strings.Fields("(" + fields.Delivery + ") " + fields.Text)
		}
		return strings.Fields(fields.Text)
	}
	if x, y := a.GetLists(), b.GetLists(); len(x.Cast) != len(y.Cast) || len(x.Props) != len(y.Props) {
		return false
	}
	return a.Speaker == b.Speaker && a.Voice == b.Voice && a.Number == b.Number && (a.Delivery == b.Delivery && a.Text == b.Text || slices.Equal(listWords(a), listWords(b)))
}

// mergesWithSpeech reports whether the block that edits produce would become part of a speech above or below it.
func (s *Source) mergesWithSpeech(edits []RowEdit) bool {
	newRow := func(role Role, content string) RowEdit {
		return RowEdit{Index: -1, Text: s.GetRowStyle(role).indentation + content, NewRole: role}
	}
	speech := []RowEdit{newRow(Action, ""), newRow(Cue, "NAME"), newRow(Dialogue, "Text."), newRow(Action, "")}
	if !s.isWrapped {
		speech = speech[1:3] // paragraphs need no blank row between them
	}
	return len(s.parseEdits(slices.Concat(speech, edits, speech), "").blocks) != 3
}

// parseEdits parses the rows that edits produce, as if they were in the middle of the file, in which newSpeaker is frequent.
func (s *Source) parseEdits(edits []RowEdit, newSpeaker string) *parser {
	var text strings.Builder
	text.Grow(len(edits) * traits[Action].width)
	formats := make([]Format, 0, len(edits))
	for _, edit := range edits {
		var format Format
		switch {
		case edit.IsDeleted:
			continue
		case edit.NewRole == NoRole:
			format = *s.rows[edit.Index].Format
		default:
			format = s.GetRowStyle(edit.NewRole).Format
			format.ContinuesParagraph = edit.ContinuesParagraph || edit.Index >= 0 && s.rows[edit.Index].ContinuesParagraph
		}
		formats = append(formats, format)
		text.WriteString(edit.Text)
		text.WriteByte('\n')
	}
	p := newParser(text.String(), formats, s.metrics)
	p.newSpeaker = newSpeaker
	p.parseBlocks()
	return p
}

// isRewording reports whether edit changes only a few words of a speech or of action, and no speaker.
func (s *Source) isRewording(edit blockEdit) bool {
	if edit.original.Type != edit.fields.Type || !edit.fields.Type.IsDialogueOrAction() {
		return false
	}
	original := s.ParseFields(edit.original)
	return original.Speaker == edit.fields.Speaker && diff.IsRewording(original, edit.fields)
}

// differsOnlyInGrouping reports whether edits parse as speeches, action and captions that have the content of fields, and so contain
// no new markup.
func (s *Source) differsOnlyInGrouping(edits []RowEdit, fields document.Fields) bool {
	p := s.parseEdits(edits, "")
	var parsed []document.Fields
	for _, block := range p.blocks {
		if parsed = append(parsed, p.ParseFields(block)); !block.Type.IsDialogueOrAction() && block.Type != document.Caption {
			return false
		}
	}
	isRetyped := len(parsed) == 1 && parsed[0].Type != fields.Type && parsed[0].Type != document.Caption && s.separatesActionByText()
	return (len(parsed) > 1 || isRetyped) && document.JoinContent(parsed...) == document.JoinContent(fields)
}

// dependsOnNeighbors reports whether the unmarked block has its fields only among the rows around it, as one that starts with
// a number below a heading does. An edit of it cannot be verified alone.
func (s *Source) dependsOnNeighbors(block document.Block) bool {
	return !s.rows[s.findRow(block.Start)].isMarked && !s.parsesWithoutMarker(block)
}

// parsesWithoutMarker reports whether block, alone and without a marker, has the fields that it has in the file.
func (s *Source) parsesWithoutMarker(block document.Block) bool {
	edit := blockEdit{original: block, fields: s.ParseFields(block)}
	_, isValid := s.verifyEdits(edit, s.buildEdits(edit, strategy{}))
	return isValid
}
