package fdx

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/blockwriter"
	"github.com/doctool/doctool/internal/infra/format/fountain"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// WriteEpisodes implements [document.Source].
func (s *Source) WriteEpisodes(episodes []*document.Element, options document.WriteOptions) (*document.Splice, error) {
	splice, err := s.writeUnmarked(episodes, options)
	if fields := listNewTitleFields(episodes); err == nil && fields != nil {
		splice, err = insertTitlePage(splice, fields)
	}
	if err != nil || !options.TrackChanges {
		return splice, err
	}
	return s.markRevisions(splice, episodes, options.IsInverse)
}

// writeUnmarked is [Source.WriteEpisodes] without revision marks.
func (s *Source) writeUnmarked(episodes []*document.Element, options document.WriteOptions) (*document.Splice, error) {
	switch {
	case s.titlePageEnd > 0:
		return s.writeAfterTitlePage(episodes, options)
	case s.isContentSelfClosing:
		return s.writeIntoSelfClosing(episodes, options)
	}
	return blockwriter.WriteEpisodes(s, episodes, options)
}

// writeIntoSelfClosing expands <Content/> to two tags, unless episodes add nothing.
func (s *Source) writeIntoSelfClosing(episodes []*document.Element, options document.WriteOptions) (*document.Splice, error) {
	tagEnd := s.outline[0].Start
	expanded, err := Parse(strings.TrimSuffix(s.text[:tagEnd], "/>") + "></Content>" + s.text[tagEnd:])
	if err != nil {
		return nil, err
	}
	written, err := expanded.writeUnmarked(episodes, options)
	if err != nil {
		return nil, err
	}
	text := written.String()
	if text == expanded.text {
		text = s.text
	}
	return document.NewReplacementSplice(s.text, text), nil
}

// SerializeBlock implements [blockwriter.Format].
func (s *Source) SerializeBlock(element *document.Element, context blockwriter.BlockContext) (string, error) {
	block, fields := element.GetBlock(), element.GetFields()
	if getNewTitleKey(element) != "" {
		return "", nil // see insertTitlePage
	}
	if template, ok := s.findTitlePageTemplate(element); ok {
		return s.serializeFields(template.Type, s.appendParagraphs(nil, template), fields), nil
	}
	var buffer [typicalParagraphCount]paragraph
	paragraphs := s.appendParagraphs(buffer[:0], block)
	for i := range paragraphs {
		paragraphs[i].keepsTags = element.GetState().IsSubstituted()
	}
	if omitted := element.GetMarkup().Comments.Inside; omitted != "" {
		paragraphs = s.appendEditedParagraphs(nil, block.Type, paragraphs, fields)
		paragraphs[0].appendChild(omitted, s.getStyle())
		return paragraphs[0].xml, nil
	}
	if origin := element.GetMarkup().SplitFrom; origin != nil && origin.GetSource() == s {
		return s.addWrapperTags(element, s.serializeSplitLine(fields, origin.GetBlock())), nil
	}
	if cue := element.GetMarkup().Cue; cue != "" && len(paragraphs) == 0 {
		paragraphs = append(paragraphs, s.getStyle().newParagraph(typeCharacter, cue))
		block.Type = document.Dialogue
	} else if cue != "" && block.Type == document.Dialogue && fountain.Cue(cue).IsContinued() != fountain.Cue(paragraphs[0].text).IsContinued() {
		paragraphs[0].setText(string(fountain.Cue(paragraphs[0].text).WithContinued(fountain.Cue(cue).IsContinued())), s.getStyle())
	} else if len(paragraphs) > 0 && fields.Equal(readFields(block.Type, paragraphs)) {
		return s.SerializeUneditedLine(element, context)
	}
	if block.Type == document.Dialogue && document.EndsContinuation(element) {
		paragraphs[0].setText(string(fountain.Cue(paragraphs[0].text).WithContinued(false)), s.getStyle())
	}
	return s.addWrapperTags(element, detachFromSpeech(element, s.serializeFields(block.Type, paragraphs, fields))), nil
}

// SerializeUneditedLine implements [blockwriter.Format].
func (s *Source) SerializeUneditedLine(line *document.Element, _ blockwriter.BlockContext) (string, error) {
	block := line.GetBlock()
	startTags, endTags := s.getWrapperTags(block)
	return s.addWrapperTags(line, detachFromSpeech(line, s.text[int(block.Start)+len(startTags):int(block.End)-len(endTags)])), nil
}

// detachFromSpeech returns xml, the paragraph of line, retyped as Action if it is a Dialogue
// or Parenthetical without a cue that would now parse as part of the preceding speech.
func detachFromSpeech(line *document.Element, xml string) string {
	if line.GetType() != document.Action && line.GetType() != document.Caption || line.GetState().IsNew() {
		return xml
	}
	if previous := line.GetSibling(-1); previous == nil || previous.GetType() != document.Dialogue ||
		previous.GetBlock().Type == document.Dialogue && document.WereAdjacent(previous, line) {
		return xml
	}
	p := paragraph{xml: xml, typeName: getAttribute(xml, "Type"), isCentered: getAttribute(xml, "Alignment") == "Center"}
	if p.isSpeechBody() {
		p.setType(typeAction, p.isCentered)
	}
	return p.xml
}

// FindTrivia implements [blockwriter.Format]. Trivia is empty paragraphs, comments and unknown elements.
func (s *Source) FindTrivia(gap document.Span) document.Span {
	text := strings.TrimRight(gap.GetText(s.text), xmlscan.Whitespace)
	end := int(gap.Start) + len(text)
	return document.NewSpan(end-len(strings.TrimLeft(text, xmlscan.Whitespace)), end)
}

// SerializeDeletion implements [blockwriter.Format]. Nested elements are retained in an empty paragraph.
func (s *Source) SerializeDeletion(block document.Block, _ blockwriter.BlockContext) (string, error) {
	retained := extractNestedContent(block.GetText(s.text))
	if scanner := xmlscan.OpenElement(retained, 0); scanner.Kind != xmlscan.StartTag {
		return retained, nil // at most comments
	}
	emptyParagraph := s.getStyle().newParagraph(typeAction, "")
	emptyParagraph.appendChild(retained, s.getStyle())
	return emptyParagraph.xml, nil
}

// SerializeSpacing implements [blockwriter.Format].
func (s *Source) SerializeSpacing(boundary blockwriter.BlockBoundary) (string, error) {
	// Sampled spacing may come from the title page, which is indented more deeply than the script.
	if boundary.HasSpacing && (boundary.IsExactSpacing || s.titlePageEnd == 0) || boundary.Next.IsEdge() {
		return boundary.Spacing, nil
	}
	return s.getStyle().paragraphIndent, nil
}

// ImportText implements [blockwriter.Format]. A tag number is valid only in its own file.
func (s *Source) ImportText(_ blockwriter.Format, text string) (string, error) {
	return removeTagNumbers(text), nil
}
