package layout

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/blockwriter"
)

// WriteEpisodes implements [document.Source].
func (s *Source) WriteEpisodes(episodes []*document.Element, options document.WriteOptions) (*document.Splice, error) {
	return blockwriter.WriteEpisodes(s, episodes, options)
}

// SerializeBlock implements [blockwriter.Format].
func (s *Source) SerializeBlock(element *document.Element, _ blockwriter.BlockContext) (string, error) {
	if title := element.GetFields().Text; element.GetMarkup().IsTitle {
		return strings.Repeat(" ", s.actionColumn) + centerRow(title) + "\n\f", nil
	}
	if columns, column, ok := s.findColumn(element.GetBlock().Span); ok {
		return s.serializeColumn(element, columns, column)
	}
	return s.serializeElement(element, element.GetBlock())
}

// serializeElement returns the text of the block original, which may be empty, with the fields of element.
func (s *Source) serializeElement(element *document.Element, original document.Block) (string, error) {
	edits, err := s.EditElementRows(original, element)
	defaultEnding := "\n"
	if original.Len() > 0 {
		defaultEnding = blockwriter.DetectLineEnding(s.text, int(original.Start))
	}
	var text strings.Builder
	ending := ""
	for _, edit := range edits {
		if edit.IsDeleted {
			continue
		}
		text.WriteString(ending + edit.Text)
		if ending = defaultEnding; edit.Index >= 0 && edit.Index+1 < len(s.rows) {
			ending = s.text[s.rows[edit.Index].span.End:s.rows[edit.Index+1].span.Start]
		}
	}
	return text.String(), err
}

// SerializeUneditedLine implements [blockwriter.Format].
func (s *Source) SerializeUneditedLine(line *document.Element, _ blockwriter.BlockContext) (string, error) {
	if columns, column, ok := s.findColumn(line.GetBlock().Span); ok {
		return s.serializeColumn(line, columns, column)
	}
	return line.GetBlock().GetText(s.text), nil
}

// SerializeDeletion implements [blockwriter.Format]. The page break inside a deleted speech stays, without its (MORE).
func (s *Source) SerializeDeletion(block document.Block, _ blockwriter.BlockContext) (string, error) {
	var marks []string
	for i, end := s.findRowRange(block.Span); i < end; i++ {
		if s.rows[i].role == pageMark && s.getContent(i) != moreMark {
			marks = append(marks, s.rows[i].span.GetText(s.text))
		}
	}
	return strings.Join(marks, "\n"), nil
}

// FindTrivia implements [blockwriter.Format]. Trivia is page marks and form feeds.
func (s *Source) FindTrivia(gap document.Span) (trivia document.Span) {
	for i, end := s.findRowRange(gap); i < end; i++ {
		if r := &s.rows[i]; r.role != blank || strings.Contains(r.span.GetText(s.text), "\f") {
			if trivia.Len() == 0 {
				trivia.Start = r.span.Start
			}
			trivia.End = r.span.End
		}
	}
	return trivia
}

// SerializeSpacing implements [blockwriter.Format]. A new boundary has a blank line.
func (s *Source) SerializeSpacing(boundary blockwriter.BlockBoundary) (string, error) {
	previous, next := boundary.PreviousOrigin, boundary.NextOrigin
	switch {
	case s.isColumnBoundary(boundary):
		return s.text[previous.End:next.Start], nil
	case boundary.Previous.IsEdge() || boundary.Next.IsEdge() && boundary.HasSpacing:
		return boundary.Spacing, nil
	case boundary.Next.IsEdge():
		return "\n", nil
	case s.isUnchangedBoundary(boundary):
		return boundary.Spacing, nil
	}
	spacing := boundary.Spacing
	if strings.Count(spacing, "\n") < 2 {
		spacing = "\n\n"
	}
	if boundary.Previous.Type == document.Dialogue && boundary.Next.Type != document.Dialogue && s.swallowsBlock(boundary.Previous.Text, spacing, boundary.Next.Text) {
		return "\n" + speechEndMark + "\n", nil
	}
	return spacing, nil
}

// isUnchangedBoundary reports whether the blocks on both sides of boundary were adjacent, and still separate as they did.
// The text of the previous one matters only where it can end a speech.
func (s *Source) isUnchangedBoundary(boundary blockwriter.BlockBoundary) bool {
	previous, next := boundary.PreviousOrigin, boundary.NextOrigin
	return previous.Source == blockwriter.Format(s) && next.Source == previous.Source && previous.End < next.Start &&
		s.findRow(previous.End) == s.findRow(next.Start) && boundary.Next.Text == next.GetText(s.text) &&
		(boundary.Previous.Text == previous.GetText(s.text) || boundary.Previous.Type == previous.Type && !s.separatesActionByText())
}

// isColumnBoundary reports whether boundary is between the two speeches of a dual dialogue.
func (s *Source) isColumnBoundary(boundary blockwriter.BlockBoundary) bool {
	previous, next := boundary.PreviousOrigin, boundary.NextOrigin
	if previous.Source != blockwriter.Format(s) || next.Source != previous.Source || boundary.Previous.Type != document.Dialogue || boundary.Next.Type != document.Dialogue {
		return false
	}
	columns, _, ok := s.findColumn(previous.Span)
	return ok && columns.blocks == [2]document.Block{previous.Block, next.Block}
}
