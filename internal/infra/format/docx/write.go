package docx

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/blockwriter"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// WriteEpisodes implements [document.Source].
func (s *Source) WriteEpisodes(episodes []*document.Element, options document.WriteOptions) (*document.Splice, error) {
	if len(episodes) == 0 && options.TrackChanges {
		return s.trackRemoval(options)
	}
	splice, err := blockwriter.WriteEpisodes(s, episodes, options)
	if err == nil {
		splice, err = s.preserveLabels(splice)
	}
	switch {
	case err != nil || len(episodes) == 0:
		return splice, err
	case options.IsNewFile && options.TrackChanges:
		return s.trackNewFile(splice, options)
	}
	doc := episodes[0].GetDocument()
	if splice, err = s.reviseSplice(splice, doc, options); err == nil && containsMove(doc.GetRoot()) {
		err = s.checkMovedRanges(splice)
	}
	return splice, err
}

// SerializeBlock implements [blockwriter.Format].
func (s *Source) SerializeBlock(element *document.Element, context blockwriter.BlockContext) (string, error) {
	xml, err := s.serializeElement(element, context)
	if origin := element.GetMarkup().SplitFrom; err == nil && origin != nil && origin.GetSource() == s {
		return s.copySplitFormatting(xml, element.GetFields().Text, origin.GetBlock())
	}
	// reviseSplice compares only the paragraphs that stay in position.
	block, isUntrackedEdit := element.GetBlock(), element.GetState().IsEdited() && !context.Options.TrackChanges
	if err == nil && isUntrackedEdit && isWithinMove(element) && strings.Contains(xml, "</w:ins>") && s.isWholeParagraphs(block.Span) {
		return s.newRevisionWriter(context.Options).rewriteParagraphs(block.GetText(s.xml), xml)
	}
	return xml, err
}

// isWholeParagraphs reports whether span, that of a block, has no soft break at either end.
func (s *Source) isWholeParagraphs(span document.Span) bool {
	return s.findSoftBreak(span.Start) == nil && s.findSoftBreak(span.End) == nil
}

// serializeElement returns the XML of element without regard to tracked changes.
func (s *Source) serializeElement(element *document.Element, context blockwriter.BlockContext) (string, error) {
	original := element.GetBlock()
	if s.screenplay != nil {
		return s.serializeScreenplayElement(element)
	}
	// The old side of a redline is the old draft's own text, even where it would parse differently in this file.
	text, err := element.GetMarkup().Notation, error(nil)
	if context.Options.IsInverse && text == "" && !element.GetState().IsEdited() {
		return original.GetText(s.xml), nil
	} else if !context.Options.IsInverse || text == "" {
		if text, err = s.drama.SerializeElement(element, s.mapBlockToPlain(original)); err != nil {
			return "", err
		}
	}
	if original.Len() == 0 {
		return s.serializeNewBlock(element.GetFields(), text, context.NearOffset)
	}
	if text, err = s.rewriteBlock(original, text); err != nil {
		return "", diagnostic.WithLocation(element.GetOrigin().String(), err)
	}
	return text, nil
}

// SerializeUneditedLine implements [blockwriter.Format].
func (s *Source) SerializeUneditedLine(element *document.Element, context blockwriter.BlockContext) (string, error) {
	return s.SerializeBlock(element, context)
}

// serializeNewBlock returns one paragraph for each line of text, the serialized form of fields.
func (s *Source) serializeNewBlock(fields document.Fields, text string, nearOffset int32) (string, error) {
	var builder runBuilder
	xml, rowType := make([]byte, 0, 512), fields.Type
	for line := range strings.SplitSeq(text, "\n") {
		template, err := s.getTemplate(rowType, nearOffset)
		if err != nil {
			return "", err
		}
		xml, rowType = builder.appendParagraph(xml, template, line, fields), listRowType
	}
	return string(xml), builder.err
}

// checkEdit returns the error that writing fields into original would give, so that a sweep can skip
// that block. WriteEpisodes checks again, because the adjacent lines can change the serialization.
func (s *Source) checkEdit(original document.Block, fields document.Fields) error {
	if fields.Headingless || !slices.ContainsFunc(s.findRows(original.Span), func(r row) bool { return s.getParagraph(r).mayRefuseEdit }) {
		return nil
	}
	if s.screenplay != nil {
		edits, err := s.screenplay.EditRows(s.mapBlockToPlain(original), fields)
		if err == nil {
			_, err = s.applyRowEdits(original, edits)
		}
		return err
	}
	text, err := s.drama.SerializeFields(s.mapBlockToPlain(original), fields)
	if err == nil {
		_, err = s.rewriteBlock(original, text)
	}
	return err
}

// SerializeDeletion implements [blockwriter.Format]. It also retains the trivia between the rows of
// block, because a heading and its cast list are often two cells of a table.
func (s *Source) SerializeDeletion(block document.Block, context blockwriter.BlockContext) (string, error) {
	var retained strings.Builder
	for i := s.findRowIndex(block.Start); ; i++ {
		xml, err := s.serializeRowDeletion(s.rows[i].span, context.Options)
		retained.WriteString(xml)
		if err != nil || s.rows[i].span.End >= block.End {
			return retained.String(), err
		}
		trivia := s.FindTrivia(document.Span{Start: s.rows[i].span.End, End: s.rows[i+1].span.Start}).GetText(s.xml)
		if retained.Len() > 0 && needsSeparatingParagraph(retained.String(), trivia) {
			retained.WriteString(emptyParagraph)
		}
		retained.WriteString(trivia)
	}
}

// serializeRowDeletion returns the XML that replaces the deleted row at span: its section break, its
// anchors and, unless it is tracked, its tracked deletions. It refuses a row with a feature that would be lost, except a
// hyperlink or another tracked change. An inverse deletion loses nothing, since it marks the row as inserted. The result may have a run outside any
// paragraph, which [Source.reviseSplice] puts into the next.
func (s *Source) serializeRowDeletion(span document.Span, options document.WriteOptions) (string, error) {
	var retained, sectionBreak, deletedMark string
	xml := span.GetText(s.xml)
	for tag := range xmlscan.IterateStartTags(xml) {
		switch tagFeature := s.identifyNamedFeature(tag); {
		case tag.Name == "w:sectPr":
			sectionBreak += buildSectionBreak(tag.ReadElement())
		case tag.Name == "w:commentReference":
			retained += "<w:r>" + tag.ReadElement() + "</w:r>"
		case getRevisionRole(tag.Name) == deletionRole && !tag.SelfClosing:
			author, _ := tag.GetAttributeSpan("w:author")
			date, _ := tag.GetAttributeSpan("w:date")
			if deletion := tag.ReadElement(); !options.TrackChanges {
				retained, deletedMark = retained+deletion, buildDeletedMark(author.GetText(xml), date.GetText(xml))
			}
		case isRangeMarker(tag.Name) && tag.Name != "w:proofErr" && (tagFeature.kind != bookmark || tagFeature.isAutomaticBookmark()):
			retained += tag.ReadElement()
		case options.IsInverse:
		case tagFeature.kind != noFeature && tagFeature.kind != hyperlink && tagFeature.kind != trackedChange:
			return "", tagFeature.newDamageError("deleting", s.getRowText(s.findRow(span.Start)))
		}
	}
	if deletedMark != "" {
		retained = "<w:p>" + paragraphProperties{mark: deletedMark}.String() + retained + "</w:p>"
	}
	return s.extractConcealedRuns(span) + retained + sectionBreak, nil
}

// buildDeletedMark returns the w:del of a paragraph mark with the escaped author and date, which may be empty. It keeps
// a pending deletion in its own paragraph after the rest of that paragraph is deleted.
func buildDeletedMark(author, date string) string {
	attributes := unassignedID + ` w:author="` + strings.ReplaceAll(author, `"`, "&quot;") + `"`
	if date != "" {
		attributes += ` w:date="` + date + `"`
	}
	return "<w:del" + attributes + "/>"
}
