package docx

import (
	"bytes"
	"strconv"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/layout"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

const paragraphEndTag = "</w:p>"

// serializeScreenplayElement is [Source.serializeElement] in screenplay layout.
func (s *Source) serializeScreenplayElement(element *document.Element) (string, error) {
	original := element.GetBlock()
	if element.GetMarkup().IsTitle { // it is centered directly, since the file may lack the style
		const properties = `<w:pPr><w:pStyle w:val="Title"/><w:spacing w:before="3840"/><w:jc w:val="center"/></w:pPr>`
		var builder runBuilder
		run := builder.buildRun("", element.GetFields().Text)
		return "<w:p>" + properties + run + `<w:r><w:br w:type="page"/></w:r></w:p>`, builder.err
	}
	if !element.GetState().IsEdited() {
		return original.GetText(s.xml), nil
	}
	edits, err := s.screenplay.EditElementRows(s.mapBlockToPlain(original), element)
	if err != nil {
		return "", err
	}
	return s.applyRowEdits(original, edits)
}

// applyRowEdits returns the XML of block, which is empty for a new element, after edits.
func (s *Source) applyRowEdits(block document.Block, edits []layout.RowEdit) (string, error) {
	editor := blockEditor{Source: s, blockType: block.Type}
	for offset, isLeading := block.Start, true; len(edits) > 0; {
		// An existing row is followed by the new rows up to the next existing one.
		count := 1
		if edit := edits[0]; edit.Index >= 0 {
			editor.editRow(edit, isLeading)
			offset = s.rows[edit.Index].span.End
		} else {
			for count < len(edits) && edits[count].Index < 0 {
				count++
			}
			editor.insertRows(offset, edits[:count], block.Len() > 0, offset > block.Start)
		}
		isLeading, edits = isLeading && edits[0].IsDeleted, edits[count:]
	}
	document.SortPatches(editor.patches)
	return document.PatchSpan(s.xml, block.Span, editor.patches), editor.err
}

// editRow deletes an existing row, or changes its text and formatting. isLeading is true if the earlier rows of its
// block are deleted.
func (e *blockEditor) editRow(edit layout.RowEdit, isLeading bool) {
	r := e.rows[edit.Index]
	if edit.IsDeleted {
		e.deleteRow(r, isLeading)
		return
	}
	if p := e.getParagraph(r); edit.NewRole != layout.NoRole && r.span.Start == p.span.Start {
		// The paragraph keeps its section break and tracked changes.
		properties, span := splitParagraphProperties(p.properties.GetText(e.xml)), p.properties
		properties.format = splitParagraphProperties(e.getRoleTemplate(edit.NewRole).paragraph).format
		if span.Len() == 0 {
			span = e.findLastContentStart(p)
		}
		e.replaceSpan(span, properties.String())
	}
	e.setRowText(r, edit.Text)
}

// findLastContentStart returns the empty span after the start tag of the last w:p of p, whose properties apply to all of p.
func (b *body) findLastContentStart(p *paragraph) (span document.Span) {
	for scanner := xmlscan.NewFragment(b.xml, p.span); scanner.NextChild(0); {
		span = document.NewSpan(scanner.End, scanner.End)
	}
	return span
}

// insertRows adds new rows at offset. isExisting is true if offset is at the edge of a row, and followsRow if at its end.
func (e *blockEditor) insertRows(offset int32, edits []layout.RowEdit, isExisting, followsRow bool) {
	isAtBreak := isExisting && e.findSoftBreak(offset) != nil
	if followsRow && (isAtBreak || edits[0].ContinuesParagraph) {
		if textEnd := e.findTextEnd(e.findRow(offset - 1)); textEnd < offset {
			offset, isAtBreak = textEnd, true // before the blank lines
		}
	}
	span := document.Span{Start: offset, End: offset}
	var xml []byte
	for i, edit := range edits {
		template := e.getRoleTemplate(edit.NewRole)
		switch {
		case isAtBreak && followsRow:
			xml = append(xml, "<w:br/>"+e.buildRunContent(edit.Text)...)
		case isAtBreak:
			xml = append(xml, e.buildRunContent(edit.Text)+"<w:br/>"...)
		case !edit.ContinuesParagraph:
			xml = append(xml, "<w:p>"+template.paragraph+e.buildRun(template.text, edit.Text)+paragraphEndTag...)
		default: // reopen the previous paragraph, which is an existing one for the first row
			if i == 0 {
				span.Start -= int32(len(paragraphEndTag))
			}
			xml = append(bytes.TrimSuffix(xml, []byte(paragraphEndTag)), "<w:r><w:br/></w:r>"+e.buildRun(template.text, edit.Text)+paragraphEndTag...)
		}
	}
	e.replaceSpan(span, string(xml))
}

// getRoleTemplate returns the formatting of a new paragraph of role: that of the file's typical one, else its style,
// else its standard position in the font of action.
func (s *Source) getRoleTemplate(role layout.Role) paragraphTemplate {
	return s.roleTemplates.GetOrCompute(role, func(layout.Role) paragraphTemplate {
		rowStyle := s.screenplay.GetRowStyle(role)
		if rowStyle.SampleIndex >= 0 {
			return s.buildTemplate(s.rows[rowStyle.SampleIndex], document.Fields{})
		}
		var template paragraphTemplate
		if index := s.screenplay.GetRowStyle(layout.Action).SampleIndex; index >= 0 && rowStyle.Role == layout.NoRole {
			template.text = s.buildTemplate(s.rows[index], document.Fields{}).text
		}
		properties := `<w:ind w:left="` + strconv.Itoa(rowStyle.Indent*twipsPerColumn) + `"/>`
		switch {
		case rowStyle.Role != layout.NoRole:
			properties = buildStyleReference("w:pStyle", s.pkg.findRoleStyle(role))
		case rowStyle.IsCentered:
			properties = `<w:jc w:val="center"/>`
		case rowStyle.IsRightAligned:
			properties = `<w:jc w:val="right"/>`
		}
		template.paragraph = "<w:pPr>" + properties + "</w:pPr>"
		return template
	})
}
