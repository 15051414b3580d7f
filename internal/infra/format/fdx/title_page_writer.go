package fdx

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/blockwriter"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// findTitlePageTemplate returns the adjacent block whose layout line copies, if line is a new note on the title page.
func (s *Source) findTitlePageTemplate(line *document.Element) (document.Block, bool) {
	if s.titlePageEnd == 0 || !line.GetState().IsNew() || line.GetType() != document.Note {
		return document.Block{}, false
	}
	for _, distance := range [...]int{-1, 1} {
		sibling := line.GetSibling(distance)
		if sibling != nil && sibling.GetSource() == document.Source(s) && s.isOnTitlePage(sibling.GetBlock().Span) &&
			(distance > 0 || !line.GetState().IsAnchoredToNext()) {
			return sibling.GetBlock(), extractNestedContent(sibling.GetBlock().GetText(s.text)) == ""
		}
	}
	return document.Block{}, false
}

// writeAfterTitlePage is [Source.WriteEpisodes] for a file with a title page.
func (s *Source) writeAfterTitlePage(episodes []*document.Element, options document.WriteOptions) (*document.Splice, error) {
	// A line other than a note that is placed directly after the title page goes after titleEndMarker.
	if len(episodes) > 0 && len(episodes[0].GetChildren()) > 0 {
		for _, line := range episodes[0].GetChildren()[0].GetChildren() {
			if state := line.GetState(); line.GetType() != document.Note && (state.IsNew() || state.IsMoved()) {
				line.GetEditor().AnchorToNext()
			}
		}
	}
	splice, err := blockwriter.WriteEpisodes(s, episodes, options)
	if err != nil || !options.IsNewFile && !options.IsExcerpt || findTitleEnd(splice.String()) >= 0 {
		return splice, err
	}
	// The output is a new file for which s is the template, so its title page is empty.
	return splice.ApplyPatches([]document.Patch{document.NewInsertion(int(s.outline[0].Start), titleEndMarker)}), nil
}

// getNewTitleKey returns the key of line if it belongs on a new title page, and otherwise "".
func getNewTitleKey(line *document.Element) string {
	if line.GetMarkup().IsTitle {
		return richtext.TitleKey
	}
	return line.GetMarkup().TitleKey
}

// listNewTitleFields returns the lines of the first scene of episodes that belong on a new title page.
func listNewTitleFields(episodes []*document.Element) (fields []richtext.Paragraph) {
	if len(episodes) == 0 || len(episodes[0].GetChildren()) == 0 {
		return nil
	}
	for _, line := range episodes[0].GetChildren()[0].GetChildren() {
		if key := getNewTitleKey(line); key != "" {
			fields = append(fields, richtext.Paragraph{Kind: richtext.TitleField, Key: key, Content: line.GetFields().Text})
		}
	}
	return fields
}

// insertTitlePage returns splice, which omits fields, with a title page that has them. A title page without text keeps
// its empty paragraphs below them.
func insertTitlePage(splice *document.Splice, fields []richtext.Paragraph) (*document.Splice, error) {
	var w screenplayWriter
	w.writeTitlePage(fields)
	page := w.output.String()
	paragraphs := page[strings.Index(page, "<Content>")+len("<Content>") : strings.LastIndex(page, "</Paragraph>")+len("</Paragraph>")]
	text := splice.String()
	scriptStart, _ := findScriptStart(text)
	if findTitleEnd(text) >= 0 {
		return splice.ApplyPatches([]document.Patch{document.NewInsertion(scriptStart, paragraphs)}), w.err
	}
	origin := document.NewInsertion(strings.LastIndex(text, "</FinalDraft"), "  "+strings.Replace(page, paragraphs, titleOriginMarker, 1)+"\n")
	if start := findSectionStart(text, findScriptEnd(text), "<TitlePage"); start >= 0 {
		scanner := xmlscan.OpenElement(text, start)
		origin = document.Patch{Span: scanner.ConsumeElement(), Text: strings.TrimSpace(origin.Text)}
	}
	return splice.ApplyPatches([]document.Patch{document.NewInsertion(scriptStart, paragraphs+titleEndMarker), origin}), w.err
}
