package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/blockwriter"
)

// FindTrivia implements [blockwriter.Format]. The span includes the indentation of a thematic break or comment.
func (s *Source) FindTrivia(gap document.Span) document.Span {
	trivia := textutil.TrimSpan(s.text, int(gap.Start), int(gap.End))
	if trivia.Len() > 0 {
		trivia.Start = gap.Start + int32(strings.LastIndexAny(s.text[gap.Start:trivia.Start], "\r\n")+1)
	}
	return trivia
}

// MayMergeWithNeighbor implements [blockwriter.Format]. A rewording gets no spacing to prevent a merge.
func (s *Source) MayMergeWithNeighbor(e *document.Element) bool {
	return s.adjoinsPossibleWrap(e) && !diff.IsAtMostReworded(e)
}

// adjoinsPossibleWrap reports whether the line break before or after e could become a hard wrap. Only unmarked action
// can continue the line before it.
func (s *Source) adjoinsPossibleWrap(e *document.Element) bool {
	block := e.GetBlock()
	if !s.allowsWrapping || block.Type.GetLevel() != document.LineLevel {
		return false
	}
	raw, before, after := block.GetText(s.text), strings.TrimRight(s.text[:block.Start], "\r\n"), s.text[block.End:]
	if block.Type == document.Action && getMarkType(textutil.GetFirstRune(raw)) == 0 && !endsParagraph(before, s.text[len(before):]) {
		return true
	}
	if endsParagraph(raw, after) && endsParagraph(e.GetFields().Text, after) {
		return false
	}
	_, next, _ := s.scanParagraph(int(block.End), len(s.text))
	return s.canBeContinuation(next)
}

// SerializeSpacing implements [blockwriter.Format].
func (s *Source) SerializeSpacing(boundary blockwriter.BlockBoundary) (string, error) {
	previous, next, spacing := boundary.Previous, boundary.Next, boundary.Spacing
	switch {
	case next.IsEdge() && !previous.IsEdge() && !boundary.HasSpacing:
		return "\n", nil
	case previous.IsEdge() || next.IsEdge():
		return spacing, nil
	case !strings.Contains(spacing, "\n"):
		spacing = "\n"
		if s.isMarkdown || next.Type >= document.Scene && previous.Type != document.Episode || !textutil.HasHan(previous.Text) && !textutil.HasHan(next.Text) {
			spacing = "\n\n"
		}
	}
	if next.Type == document.Action || next.Type == document.Note && s.isSectionTitle(boundary.PreviousOrigin) {
		previous.Type = s.inferRewordedType(previous, boundary.PreviousOrigin)
	}
	switch {
	case next.IsTrivia() || previous.IsTrivia():
		return spacing, nil
	case previous.Type.GetLevel() != document.LineLevel:
		return spacing, s.CheckAdjacentHeadings(previous, next)
	case previous.Type != document.Note && endsParagraph(previous.Text, spacing):
		return spacing, nil
	}
	switch first := s.getFirstParagraph(next.Text); {
	case !s.isContinuedBy(previous.Type, previous.Text, spacing, first) || !s.canBeContinuation(first):
		return spacing, nil
	case previous.Type == document.Note && s.wasSeparateBelowNote(boundary):
		return spacing, nil
	case previous.Type == document.Note:
		return spacing + "\n", nil
	case boundary.PreviousOrigin.Source != nil && previous.Text == boundary.PreviousOrigin.GetText(boundary.PreviousOrigin.Source.GetText()):
		return "\n\n\n", nil // a hard break would change the unedited line
	}
	return generatedHardBreak + spacing, nil
}

// isSectionTitle reports whether origin is the title of a section of notes, without which the lines below it are action.
func (s *Source) isSectionTitle(origin blockwriter.Origin) bool {
	if origin.Source == nil || origin.Type != document.Note {
		return false
	}
	mode, _ := parseSectionTitle(origin.Source.ParseFields(origin.Block).Text)
	return mode == notesMode
}

// inferRewordedType returns the type of side, or the performed type that it has because a rewording of origin removed its
// label. The next paragraph could then continue it.
func (s *Source) inferRewordedType(side blockwriter.BoundarySide, origin blockwriter.Origin) document.Type {
	if origin.Source == nil || side.IsTrivia() || side.Type.IsDialogueOrAction() || side.Type.GetLevel() != document.LineLevel {
		return side.Type
	}
	classify := func(raw string) document.Type {
		return s.classifyParagraph(s.getFirstParagraph(raw), parseState{}).lineType
	}
	if newType := classify(side.Text); newType.IsDialogueOrAction() && classify(origin.GetText(origin.Source.GetText())) == side.Type {
		return newType
	}
	return side.Type
}

// wasSeparateBelowNote reports whether the next side of boundary is unchanged, and followed a note with the same
// spacing. That spacing then separates them still, since a note's wording does not decide what continues it.
func (s *Source) wasSeparateBelowNote(boundary blockwriter.BlockBoundary) bool {
	previous, next := boundary.PreviousOrigin, boundary.NextOrigin
	if previous.Source == nil || previous.Source != next.Source || previous.Type != document.Note || previous.End > next.Start {
		return false
	}
	return next.Source.GetText()[previous.End:next.End] == boundary.Spacing+boundary.Next.Text
}

// getFirstParagraph returns the visible text of the first paragraph in raw, the source text of a block.
func (d dialect) getFirstParagraph(raw string) string {
	for row := range d.iterateRows(raw) {
		return row.text
	}
	return ""
}

// trimGeneratedHardBreak returns the text of block without the hard break that [Source.SerializeSpacing] once added.
// That method adds it again if the edited block still needs it.
func (s *Source) trimGeneratedHardBreak(block document.Block) string {
	raw := block.GetText(s.text)
	if trimmed, ok := strings.CutSuffix(raw, generatedHardBreak); ok {
		line, next, _ := s.scanParagraph(int(block.End), len(s.text))
		if s.canBeContinuation(next) && s.isHardWrapped(trimmed, s.text[block.End:line.Start], next) {
			return trimmed
		}
	}
	return raw
}

// CheckAdjacentHeadings returns an error if previous and next are headings that would parse as one block.
func (s *Source) CheckAdjacentHeadings(previous, next blockwriter.BoundarySide) error {
	switch {
	case previous.Type != next.Type:
	case previous.Type == document.Episode:
		if number := s.parseEpisodeHeading(next.Text).Number; number == s.parseEpisodeHeading(previous.Text).Number {
			return diagnostic.New(diagnostic.CannotRepresent, "two adjacent headings for episode %d would parse as one episode", number).
				WithHint("renumber the later episodes first, or insert a scene into the empty episode")
		}
	case previous.Type == document.Scene:
		rows, first := s.splitRows(previous.Text), s.getFirstParagraph(next.Text)
		if s.isLabeledRow(first) || len(rows) == 1 && s.completesHeading(rows[0].text, first) {
			return diagnostic.New(diagnostic.CannotRepresent, "the heading %q would parse as a detail of the preceding empty scene", document.TruncateText(next.Text, 40)).
				WithHint("start the heading with a scene number such as 1-2, or insert a line into the empty scene")
		}
	}
	return nil
}

// checkNeighborHeadings applies [Source.CheckAdjacentHeadings] to text, the new heading of scene, and to each heading
// that no line separates from it.
func (s *Source) checkNeighborHeadings(scene *document.Element, text string) error {
	getSide := func(e *document.Element) blockwriter.BoundarySide {
		side := blockwriter.BoundarySide{Type: document.Scene, Text: text}
		if e != scene {
			// A neighbor that cannot be serialized anew has no text here, and is left to the round-trip verification.
			fields := e.GetFields()
			side.Text, _ = s.serializeHeading("", fields, fields.Text, "\n")
		}
		return side
	}
	for _, pair := range [...][2]*document.Element{{scene.GetSibling(-1), scene}, {scene, scene.GetSibling(1)}} {
		if pair[1] == nil || pair[0].IsHeadingless() || len(pair[0].GetChildren()) > 0 {
			continue
		}
		if next := getSide(pair[1]); next.Text != "" {
			if err := s.CheckAdjacentHeadings(getSide(pair[0]), next); err != nil {
				return err
			}
		}
	}
	return nil
}
