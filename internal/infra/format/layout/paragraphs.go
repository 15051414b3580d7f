package layout

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/inline"
)

// GetPageLayout implements [document.Source]. The screenplay styles of a word processor display capitals, however their
// text was typed.
func (s *Source) GetPageLayout() richtext.PageLayout {
	layout := richtext.NewScreenplayLayout()
	for role, kind := range map[Role]richtext.Kind{Heading: richtext.SceneHeading, Cue: richtext.Character, Transition: richtext.Transition} {
		if slices.ContainsFunc(s.rows, func(r row) bool { return r.Role == role }) {
			layout.Formats[kind].Style |= richtext.AllCaps
		}
	}
	return layout
}

// AppendParagraphs implements [document.Source]. A cue and an episode heading are displayed as typed.
func (s *Source) AppendParagraphs(paragraphs []richtext.Paragraph, block document.Block) []richtext.Paragraph {
	index, count := s.findRow(block.Start), len(paragraphs)
	if columns, column, ok := s.findColumn(block.Span); ok {
		speech := columns.parseColumn(column)
		paragraphs = speech.AppendParagraphs(paragraphs, speech.blocks[0])
		paragraphs[count].IsDual = column == rightColumn
		return paragraphs
	}
	paragraphs = printout.AppendFieldParagraphs(paragraphs, s.ParseFields(block), inline.Plain.ParseText)
	switch r, first := &s.rows[index], &paragraphs[count]; {
	case r.role == Cue || r.role == Episode:
		first.Text, first.IsDual = inline.Plain.ParseText(s.stripMarker(index, s.getContent(index))), r.role == Cue && s.isInSecondCell(index)
	case r.Variant == richtext.TitleField || s.isOnTitlePage(index):
		isCentered := r.IsCentered || r.column >= s.actionColumn+minDialogueIndent
		first.Kind, first.IsKeyInferred, first.Key = richtext.TitleField, true, printout.InferTitleKey(first.Content, block == s.blocks[0], isCentered)
	case r.Variant != 0:
		first.Kind = r.Variant
	}
	return paragraphs
}

// isInSecondCell reports whether the row at index starts the second cell of a table row, and follows a speech.
func (s *Source) isInSecondCell(index int) bool {
	previous := s.findNonBlankRow(index, -1)
	return s.rows[index].FollowsCell && previous >= 0 && s.rows[previous].role == Dialogue
}

// GetLineRole implements [document.Source].
func (s *Source) GetLineRole(block document.Block) document.LineRole {
	switch s.rows[s.findRow(block.Start)].Variant {
	case richtext.Section:
		return document.SectionRole
	case richtext.ActHeading:
		return document.ActStartRole
	}
	return 0
}
