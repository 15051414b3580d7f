// Package pdf writes a paginated script as a PDF file.
//
// Package pagination gives every character a fixed cell. This package builds one new font for each style from the
// outlines of the characters that the script uses, each fitted to its cell. So any TrueType, CFF or collection file can
// supply a character, nothing needs subsetting, and the choice of font never moves a line.
package pdf

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/pagination"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/codec"
)

// Exporter implements [codec.Exporter].
type Exporter struct{}

// RenderScript returns the PDF of script, without its notes.
func (Exporter) RenderScript(script codec.Script) (content string, pageCount int, err error) {
	printed, elements := printout.BuildScript(script.Document, script.Elements)
	if script.Comparison != nil {
		markRevisions(printed.Paragraphs, elements, script.Comparison)
	} else if err := markTrackedChanges(printed.Paragraphs, elements, script.Document); err != nil {
		return "", 0, err
	}
	if script.Print.OmitsSceneNumbers {
		removeSceneNumbers(printed.Paragraphs)
	}
	if script.Print.TitlePage != "" {
		printed.TitlePage = nil
		for line := range strings.SplitSeq(script.Print.TitlePage, "\n") {
			printed.TitlePage = append(printed.TitlePage, richtext.Paragraph{Kind: richtext.TitleField, Key: richtext.TitleKey, Content: line})
		}
	}
	printed.Layout.Paper = cmp.Or(script.Print.Paper, printed.Layout.Paper)
	return renderFile(printed, script.Title, script.Print)
}

// removeSceneNumbers removes the number of each scene heading in paragraphs, from its margins or from one end of its text.
func removeSceneNumbers(paragraphs []richtext.Paragraph) {
	for i := range paragraphs {
		switch p := &paragraphs[i]; {
		case p.Number != "":
			p.Number = ""
		case p.Kind == richtext.SceneHeading:
			slugline := heading.GetSlugline(p.Content)
			if start := strings.LastIndex(p.Content, slugline); start >= 0 {
				p.Text = p.CropText(start, start+len(slugline))
			}
		}
	}
}

// renderFile returns the PDF file of script, with title in its metadata. It returns a CANNOT_REPRESENT error for a character that no font has.
func renderFile(script richtext.Script, title string, options codec.PrintOptions) (content string, pageCount int, err error) {
	finder, err := newFontFinder(&script, options)
	if err != nil {
		return "", 0, err
	}
	fonts := &fontSet{finder: finder, ids: map[cell]uint16{}}
	titlePages := pagination.PaginateTitlePage(script.TitlePage, script.Layout)
	pages := pagination.PaginateParagraphs(script.Paragraphs, script.Layout)
	if len(titlePages)+len(script.Paragraphs) == 0 {
		pages = maps.All(map[pagination.PageNumber]pagination.Page{{}: nil})
	}

	file := newFileWriter()
	pageTree, resources := file.reserveObject(), file.reserveObject()
	canvas := canvas{fonts: fonts, layout: &script.Layout}
	var pageReferences []string
	addPage := func() reference {
		stream := file.addStream("", canvas.content)
		canvas.content = canvas.content[:0]
		page := file.addObject("<</Type/Page/Parent %s/Resources %s/Contents %s>>", pageTree, resources, stream)
		pageReferences = append(pageReferences, page.String())
		return page
	}
	for _, page := range titlePages {
		canvas.drawLines(page)
		addPage()
	}
	var outline outline
	for number, page := range pages {
		canvas.drawLines(page)
		canvas.drawMargins(page, number, script.Paragraphs)
		if err := canvas.drawFooter(options.Footer); err != nil {
			return "", 0, err
		}
		outline.addHeadings(page, addPage(), &script)
	}
	if fonts.err != nil {
		return "", 0, fonts.err
	}

	paper := script.Layout.Paper
	file.setObject(pageTree, "<</Type/Pages/Count %d/MediaBox[0 0 %g %g]/Kids[%s]>>", len(pageReferences), paper.Width, paper.Height, strings.Join(pageReferences, " "))
	file.setObject(resources, "<</Font<<%s>>>>", fonts.writeFonts(file))
	catalog := file.addObject("<</Type/Catalog/Pages %s/Outlines %s/PageLabels<</Nums[%s]>>>>", pageTree, outline.writeItems(file), formatPageLabels(len(titlePages), len(pageReferences)-len(titlePages)))
	return file.finishFile(catalog, file.addObject("<</Title %s/Producer(doctool)>>", encodeTextString(title))), len(pageReferences), nil
}

// formatPageLabels numbers the title pages in Roman numerals, so that a viewer's page 1 is the script's.
func formatPageLabels(titlePageCount, scriptPageCount int) (labels string) {
	if titlePageCount > 0 {
		labels = "0<</S/r>>"
	}
	if scriptPageCount > 0 {
		labels += fmt.Sprintf("%d<</S/D>>", titlePageCount)
	}
	return labels
}
