package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// normalizeColumn is [Source.NormalizeFields] for the speech in column of d.
func (s *Source) normalizeColumn(d twoColumns, column int, fields document.Fields) (document.Fields, error) {
	speech := d.parseColumn(column)
	fields, err := speech.NormalizeFields(speech.blocks[0], fields)
	if err != nil {
		return fields, err
	}
	if err = d.setFields(column, fields); err != nil {
		return fields, err
	}
	p := newParser(d.formatBlock(leftColumn)+d.rows[0].indents[rightColumn]+d.formatBlock(rightColumn), nil, s.metrics)
	if p.parseBlocks(); len(p.blocks) != len(d.blocks) || !p.rows[0].isTwoColumn || p.ParseFields(p.blocks[column]) != fields {
		return fields, diagnostic.New(diagnostic.CannotRepresent, "dialogue %q would be parsed differently in a column of dual dialogue", fields.FormatSummary()).
			WithHint("use a speaker in capitals and text without wide gaps, or replace the speech with insert and delete")
	}
	return fields, nil
}

// setFields gives fields to the speech in column. A cell stays on its row, and a new cell moves the later ones down. The right
// column is realigned unless only a few words change.
func (d *twoColumns) setFields(column int, fields document.Fields) error {
	speech, model, rowCount := d.parseColumn(column), d.rows[1], len(d.rows)
	edits, err := speech.EditRows(speech.blocks[0], fields)
	edits = slices.DeleteFunc(edits, func(edit RowEdit) bool { return edit.IsDeleted })
	oldText := speech.ParseFields(speech.blocks[0]).Text
	realigns := len(edits) != len(speech.rows) || diff.IsMostlyReplaced(oldText, diff.CompareWords(oldText, fields.Text))
	for i := 0; i < len(d.rows) || len(edits) > 0; i++ {
		if i == len(d.rows) {
			d.rows[i-1].ending += d.rows[0].ending[strings.IndexAny(d.rows[0].ending, "\r\n"):]
			d.rows = append(d.rows, splitRow{})
		}
		r, cell := &d.rows[i], ""
		if len(edits) > 0 && (r.cells[column] != "" || edits[0].Index < 0 || i >= rowCount) {
			cell, edits = textutil.TrimSpace(edits[0].Text), edits[1:]
		}
		if r.cells[column] != cell && realigns && i > 0 {
			r.setAlignedCell(column, cell, model)
		}
		r.cells[column] = cell
	}
	d.rows = slices.DeleteFunc(d.rows, func(r splitRow) bool { return r.cells == [2]string{} })
	last := &d.rows[len(d.rows)-1]
	last.ending = strings.TrimRight(last.ending, "\r\n")
	return err
}

// setAlignedCell sets the cell of r in column. A cell that r had keeps its position if there is room, and a new one takes
// that of the cell in model.
func (r *splitRow) setAlignedCell(column int, cell string, model splitRow) {
	measureOffset := func(r splitRow) int {
		return utf8.RuneCountInString(r.indents[leftColumn] + r.cells[leftColumn] + r.indents[rightColumn])
	}
	offset := measureOffset(model)
	if r.cells[rightColumn] != "" {
		offset = measureOffset(*r)
	}
	if r.cells[leftColumn] == "" {
		r.indents[leftColumn] = model.indents[leftColumn]
	}
	if r.cells[column], r.indents[rightColumn] = cell, ""; r.cells[rightColumn] != "" {
		r.indents[rightColumn] = strings.Repeat(" ", max(offset-measureOffset(*r), len(columnGap)))
	}
}

// formatBlock returns the text of the block of column.
func (d twoColumns) formatBlock(column int) string {
	cue := d.rows[0]
	if column == leftColumn {
		return cue.indents[leftColumn] + cue.cells[leftColumn]
	}
	text := cue.cells[rightColumn] + cue.ending
	for _, r := range d.rows[1:] {
		text += r.indents[leftColumn] + r.cells[leftColumn] + r.indents[rightColumn] + r.cells[rightColumn] + r.ending
	}
	return text
}

// serializeColumn returns the block of e, which was parsed from column of d. If the other speech is no longer beside it,
// it is written as a new block.
func (s *Source) serializeColumn(e *document.Element, d twoColumns, column int) (string, error) {
	pair := [2]*document.Element{e, e.GetSibling(1)}
	if column == rightColumn {
		pair = [2]*document.Element{e.GetSibling(-1), e}
	}
	for i, speech := range pair {
		if speech == nil || speech.GetSource() != document.Source(s) || speech.GetBlock() != d.blocks[i] || speech.GetType() != document.Dialogue {
			return s.serializeElement(e, document.Block{})
		}
	}
	for i, speech := range pair {
		if speech.GetState().IsEdited() {
			if err := d.setFields(i, speech.GetFields()); err != nil {
				return "", err
			}
		}
	}
	return d.formatBlock(column), nil
}
