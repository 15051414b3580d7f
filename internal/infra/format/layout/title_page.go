package layout

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// findTitlePageEnd returns the index of the first row with a form feed if the page that it ends is short, and has no
// heading, transition or speech. Otherwise it returns 0.
func (p *parser) findTitlePageEnd() int {
	const maxRowCount = 24
	for index, count := 0, 0; index < len(p.rows) && count <= maxRowCount; index++ {
		switch content := p.getContent(index); {
		case strings.Contains(p.getIndentation(index), "\f"):
			return index
		case !p.rows[index].isContent():
		case isHeading(content) || isTransition(content) || isBoundaryMarker(content) || p.isNameAboveOutdent(index) && fountain.IsUppercase(content),
			p.rows[index].column <= p.actionColumn && (count == 0 || len(content) > maxNameLength):
			return 0
		default:
			count++
		}
	}
	return 0
}

// convertTitlePage changes the blocks before the start of the script to notes. A credit can look like a speech, so in
// plain text a blank row divides a block.
func (p *parser) convertTitlePage() {
	var notes []document.Block
	count := 0
	for p.titlePageEnd == 0 && count < len(p.blocks) && !p.startsScript(p.blocks[count]) {
		count++
	}
	for _, block := range p.blocks[:count] {
		start, end := p.findRowRange(block.Span)
		for i := start; i < end; i++ {
			r := &p.rows[i]
			if !r.isContent() {
				continue
			}
			continuesNote := i > start && (!p.isWrapped || p.rows[i-1].isContent())
			if r.role, r.isWrap, r.isTwoColumn = Note, p.isWrapped && continuesNote, false; !continuesNote {
				notes = append(notes, document.Block{Span: r.span, Type: document.Note})
			}
			notes[len(notes)-1].End = r.span.End
		}
	}
	p.blocks = slices.Replace(p.blocks, 0, count, notes...)
}

// startsScript reports whether block cannot be part of a title page.
func (p *parser) startsScript(block document.Block) bool {
	start, end := p.findRowRange(p.GetSharedSpan(block.Span))
	switch first := &p.rows[start]; {
	case block.Type == document.Note:
		return false
	case block.Type.GetLevel() != document.LineLevel || first.isMarked || first.Role != NoRole, first.role == Cue && hasVoiceExtension(p.getContent(start)):
		return true
	case block.Type.IsDialogueOrAction():
		// A direction such as OVER BLACK: starts the script, and a credit does not.
		last := p.getContent(end - 1)
		return endsSentence(last) || strings.HasSuffix(last, ":") && fountain.IsUppercase(last) && !strings.HasSuffix(last, "BY:")
	}
	return isTransition(p.getContent(start)) || isBoundaryMarker(p.getContent(start))
}

// isOnTitlePage reports whether only its position makes the row at index a note.
func (p *parser) isOnTitlePage(index int) bool {
	r := &p.rows[index]
	return r.role == Note && r.Role != Note && !r.isMarked
}
