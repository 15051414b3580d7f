package docx

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// GetPageLayout implements [document.Source].
func (s *Source) GetPageLayout() richtext.PageLayout { return s.grammar.GetPageLayout() }

// AppendParagraphs implements [document.Source]. The grammar divides the plain text, and the runs supply its emphasis.
func (s *Source) AppendParagraphs(paragraphs []richtext.Paragraph, block document.Block) []richtext.Paragraph {
	first := len(paragraphs)
	paragraphs = s.grammar.AppendParagraphs(paragraphs, s.mapBlockToPlain(block))
	if len(paragraphs) == first {
		return paragraphs
	}
	if s.screenplay != nil {
		s.restoreWhitespace(paragraphs[first:], block)
	}
	if styled := s.readStyledText(block); len(styled.Spans) > 0 {
		for i := range paragraphs[first:] {
			styled = copyStyles(&paragraphs[first+i].Text, styled)
		}
	}
	paragraphs[first].StartsPage = paragraphs[first].StartsPage || s.followsPageBreak(block)
	switch p := &paragraphs[first]; {
	case s.screenplay == nil && p.Kind == richtext.Note && block.Start == s.rows[0].span.Start:
		if title, ok := s.drama.FindTitle(s.mapBlockToPlain(block), s.isHeadingParagraph(s.getParagraph(s.rows[0]))); ok {
			p.Kind, p.Key, p.Content = richtext.TitleField, richtext.TitleKey, title
		}
	case s.screenplay == nil:
	case p.Kind == richtext.Section:
		p.Depth = s.readSectionDepth(block)
	case p.Kind == richtext.TitleField:
		return slices.Replace(paragraphs, first, first+1, s.readTitleFields(*p, block)...)
	}
	return paragraphs
}

// isHeadingParagraph reports whether p is centered, or has the style Title or Heading 1.
func (s *Source) isHeadingParagraph(p *paragraph) bool {
	properties := p.properties.GetText(s.xml)
	for tag := range xmlscan.IterateStartTags(properties, "w:pStyle") {
		if name := strings.ToLower(s.pkg.getStyleName(tag.GetAttribute("w:val"))); name == "title" || name == "heading 1" {
			return true
		}
	}
	return s.pkg.resolveFormat(properties).IsCentered
}

// readStyledText returns the text of the rows of block, with the emphasis of their runs and character styles.
func (s *Source) readStyledText(block document.Block) richtext.Text {
	rows := s.findRows(block.Span)
	if !slices.ContainsFunc(rows, func(r row) bool { return s.getParagraph(r).hasRunProperties }) {
		return richtext.Text{}
	}
	var builder richtext.Builder
	var parser contentParser
	for _, r := range rows {
		for _, seg := range s.getContent(s.getParagraph(r), &parser).getRowSegments(r) {
			builder.AppendRun(seg.text, s.pkg.emphases.GetOrCompute(seg.runProperties.GetText(s.xml), s.pkg.resolveEmphasis))
		}
	}
	return builder.BuildText()
}

// resolveEmphasis returns the emphasis of a run whose w:rPr is runProperties.
func (p *Package) resolveEmphasis(runProperties string) (emphasis richtext.Style) {
	for tag := range xmlscan.IterateStartTags(removeRevisionMarks(runProperties)) {
		styleName := ""
		if tag.Name == "w:rStyle" {
			styleName = strings.ToLower(p.getStyleName(tag.GetAttribute("w:val")))
		}
		switch {
		case tag.Name == "w:b" && isPropertyOn(tag), styleName == "strong":
			emphasis |= richtext.Bold
		case tag.Name == "w:i" && isPropertyOn(tag), styleName == "emphasis":
			emphasis |= richtext.Italic
		case tag.Name == "w:u" && tag.GetAttribute("w:val") != "none":
			emphasis |= richtext.Underline
		case styleName == "sung":
			emphasis |= richtext.Sung
		}
	}
	return emphasis
}

// copyStyles gives each character of text the style of its next occurrence in styled, and returns the rest of styled.
func copyStyles(text *richtext.Text, styled richtext.Text) richtext.Text {
	if offset := strings.Index(styled.Content, text.Content); offset >= 0 && len(text.Spans) == 0 {
		end := offset + len(text.Content)
		text.Spans = styled.SliceText(offset, end).Spans
		return styled.SliceText(end, len(styled.Content))
	}
	var builder richtext.Builder
	offset, spans := 0, styled.Spans
	for run := range text.IterateRuns {
		for _, r := range run.Content {
			distance := strings.IndexRune(styled.Content[offset:], r)
			if distance < 0 || distance > 0 && unicode.IsSpace(r) {
				builder.AppendRun(string(r), run.Style)
				continue
			}
			for offset += distance; len(spans) > 0 && spans[0].End <= offset; {
				spans = spans[1:]
			}
			style := run.Style
			if len(spans) > 0 && spans[0].Start <= offset {
				style |= spans[0].Style
			}
			builder.AppendRun(string(r), style)
			offset += len(string(r))
		}
	}
	text.Spans = builder.BuildText().Spans
	return styled.SliceText(offset, len(styled.Content))
}

// followsPageBreak reports whether a page break lies between the text above block and its own.
func (s *Source) followsPageBreak(block document.Block) bool {
	const textEndTag = "</w:t>"
	if !s.hasPageBreak() {
		return false
	}
	start := max(0, strings.LastIndex(s.xml[:block.Start], textEndTag))
	return containsPageBreak(s.xml[start : int(block.Start)+max(0, strings.Index(block.GetText(s.xml), textEndTag))])
}

func containsPageBreak(xml string) bool {
	return xmlscan.IndexPattern(xml, "pa", "ge") >= 0 &&
		(strings.Contains(xml, `w:type="page"`) || strings.Contains(xml, "<w:pageBreakBefore/>") || strings.Contains(xml, `<w:pageBreakBefore w:val="1"`))
}

// restoreWhitespace restores the blank lines and the indentation of paragraphs, those of block, from their Word
// paragraphs. It applies only to the styles of a blank screenplay: in other styles, white space is page layout.
func (s *Source) restoreWhitespace(paragraphs []richtext.Paragraph, block document.Block) {
	for _, r := range s.findRows(block.Span) {
		owner, rawText := s.getParagraph(r), s.getRowText(r)
		if r.span.Start != owner.span.Start || owner.content == nil && !strings.HasPrefix(rawText, " ") {
			continue
		}
		if owner.content != nil {
			rawText = joinSegmentTexts(owner.content.segments)
		}
		for i, p := range paragraphs {
			if len(p.Notes) == 0 && strings.Contains(owner.properties.GetText(s.xml), `"`+getScreenplayStyleID(&p)+`"`) &&
				slices.Equal(strings.Fields(rawText), strings.Fields(p.Content)) {
				paragraphs[i].Content = strings.TrimRight(rawText, " \n")
			}
		}
	}
}

// readSectionDepth returns the number that ends the style name of the section at block, or 1.
func (s *Source) readSectionDepth(block document.Block) uint8 {
	depth := 1
	for tag := range xmlscan.IterateStartTags(block.GetText(s.xml), "w:pStyle") {
		depth, _ = strconv.Atoi(strings.TrimLeftFunc(s.pkg.getStyleName(tag.GetAttribute("w:val")), func(r rune) bool { return !unicode.IsDigit(r) }))
	}
	return uint8(min(max(depth, 1), richtext.MaxSectionDepth))
}

// readTitleFields returns the title fields of block: field, which has its text, and an empty field for each other key
// bookmark. The key of field is that of the last bookmark before the text, or is inferred.
func (s *Source) readTitleFields(field richtext.Paragraph, block document.Block) (fields []richtext.Paragraph) {
	row := s.findRow(block.Start)
	format := s.pkg.resolveFormat(s.getParagraph(row).properties.GetText(s.xml))
	field.IsKeyInferred, field.Key = true, printout.InferTitleKey(field.Content, isBlank(s.plainText[:row.plainSpan.Start]), format.IsCentered)
	precedingCount := -1 // the number of bookmarks before the text
	for tag := range xmlscan.IterateStartTags(block.GetText(s.xml)) {
		if tag.Name == "w:r" && precedingCount < 0 {
			precedingCount = len(fields)
		} else if name, found := strings.CutPrefix(tag.GetAttribute("w:name"), titleBookmarkPrefix); found {
			_, key, _ := strings.Cut(name, "_")
			fields = append(fields, richtext.Paragraph{Kind: richtext.TitleField, Key: strings.ReplaceAll(key, "_", " ")})
		}
	}
	if precedingCount <= 0 {
		return slices.Insert(fields, 0, field)
	}
	field.Key, field.IsKeyInferred = fields[precedingCount-1].Key, false
	fields[precedingCount-1] = field
	return fields
}
