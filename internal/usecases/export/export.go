// Package export writes part or all of a script in another format. Start at [BuildFile].
//
// No format knows about another. An export takes one of three paths, and each parses its result again:
//
//   - Into the manuscript's own format, it copies the source text (copy.go).
//   - A screenplay goes to another screenplay format as its displayed paragraphs (screenplay.go).
//   - Anything else is an edit of a blank file, which appends the fields of each element in the
//     closest form that the target can represent (convert.go).
package export

import (
	"cmp"
	"strings"

	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/format/inline"
	"github.com/doctool/doctool/internal/usecases/manuscript"
)

// TextFormatName is the name of an export to plain text in the script's own notation.
const TextFormatName = "txt"

// Request describes one export.
type Request struct {
	Target *format.Format
	// Extension is the extension of the exported file, with its dot.
	Extension string
	// KeepsNotation is true if a screenplay stays one in a Target whose default notation is drama.
	KeepsNotation bool
	// Document may be edited by the export.
	Document *document.Document
	// CopyEpisodes is [manuscript.Manuscript.CopyEpisodes]. It is nil unless the export is into the manuscript's own format.
	CopyEpisodes func(episodes []*document.Element, omitsComments bool) (manuscript.Copy, error)
	// Name is the manuscript's name, which serves as the title if it has none.
	Name string
	// Metadata is that of the document's first file.
	Metadata codec.Metadata
	// HasStyledRuns is true if the format of Document has emphasis besides the markup in its fields.
	HasStyledRuns bool
	// Elements is the part of Document to export.
	Elements document.Excerpt
	Print    codec.PrintOptions
	// Comparison, if not nil, makes an export-only format mark the differences from an old draft.
	Comparison *compare.Comparison
	// OldInlineSyntax is the markup in the fields of that draft.
	OldInlineSyntax inline.Syntax
}

// Result is an exported file.
type Result struct {
	Content string
	// Data is Content in the encoding of the manuscript that it was copied from, or else empty.
	Data string
	document.Counts
	// PageCount includes the title page. It is 0 unless the format is paginated.
	PageCount int
	// TitlePage has the text of the title page on one line. It is "" unless the format is paginated.
	TitlePage string
	// Paper names the page size. It is "" unless the format is paginated.
	Paper string
	// Notes report what the target could not represent exactly.
	Notes []string
}

// BuildFile converts request.Elements to request.Target.
func BuildFile(request Request) (result Result, err error) {
	if len(request.Elements) == 0 {
		return Result{}, nil
	}
	if request.Target.IsEditable() {
		result, err = writeManuscript(request)
	} else {
		result.Content, result.PageCount, err = renderElements(request)
	}
	if request.Target.Paginated {
		result.TitlePage = cmp.Or(strings.ReplaceAll(request.Print.TitlePage, "\n", " / "), summarizeTitlePage(request.Document))
		result.Paper = cmp.Or(request.Print.Paper, request.Document.GetSource().GetPageLayout().Paper).String()
		result.Notes = new(lossReport).formatNotes(request.Target.Name, listUnprintedContent(request.Elements), nil)
	}
	result.Counts = request.Elements.CountElements()
	return result, err
}

// getNotation returns the notation of the exported file, if its format has several.
func (r Request) getNotation() codec.Notation {
	switch {
	case !r.KeepsNotation:
		return codec.Drama
	case r.Metadata.Notation != "":
		return r.Metadata.Notation
	case isMostlyChinese(document.NewExcerpt(r.Document.GetEpisodes())):
		return codec.Drama
	}
	return codec.Screenplay
}

// GetTargetName returns the name by which a request selects the format and the notation of the exported file.
func (r Request) GetTargetName() string {
	if r.Target.Name == string(codec.Drama) && r.getNotation() == codec.Screenplay {
		return TextFormatName
	}
	return r.Target.Name
}

// writeManuscript exports request.Elements to an editable format. If their source text cannot be copied, it converts them.
func writeManuscript(request Request) (result Result, err error) {
	comments, err := readStoredComments(request.Elements)
	if err != nil {
		return Result{}, err
	}
	var notes []string
	if request.CopyEpisodes != nil {
		if result, err = copyElements(request, comments); !diagnostic.HasCode(err, diagnostic.CannotRepresent) && !diagnostic.HasCode(err, diagnostic.BadFormat) {
			return result, err
		}
		notes = append(notes, "the export has the default formatting, because the original cannot be copied: "+err.Error())
	}
	request.Elements = mergeInnerPreambles(request.Elements)
	// Fields with Fountain's markup need no paragraphs to become Fountain.
	keepsFields := request.Metadata.Notation == "" && request.Target.PlainText
	if request.Target.WriteScreenplay != nil && !keepsFields && request.getNotation() == codec.Screenplay {
		result, err = convertScreenplay(request, comments)
	} else {
		result, err = convertFields(request, comments)
	}
	result.Notes = append(notes, result.Notes...)
	return result, err
}

// renderElements exports request.Elements to a format that cannot be edited.
func renderElements(request Request) (content string, pageCount int, err error) {
	customTitle, _, _ := strings.Cut(request.Print.TitlePage, "\n")
	return request.Target.Exporter.RenderScript(codec.Script{
		InlineSyntax: request.Metadata.InlineSyntax,
		Title:        cmp.Or(customTitle, request.Metadata.Title, findOpeningTitle(request.Document), request.Name),
		Revision:     request.Document.Revision, IsChinese: isMostlyChinese(request.Elements), Elements: request.Elements,
		Document: request.Document, Print: request.Print, Comparison: request.Comparison, OldInlineSyntax: request.OldInlineSyntax,
	})
}

// findOpeningTitle returns the first line of the title on the title page of script, or "".
func findOpeningTitle(script *document.Document) string {
	for _, entry := range printout.ReadTitlePage(script) {
		if strings.EqualFold(entry.Key, richtext.TitleKey) {
			title, _, _ := strings.Cut(entry.Content, "\n")
			return title
		}
	}
	return ""
}

// summarizeTitlePage returns the entries on the title page of script, with a slash between them.
func summarizeTitlePage(script *document.Document) string {
	var entries []string
	for _, entry := range printout.ReadTitlePage(script) {
		if words := strings.Fields(entry.Content); len(words) > 0 {
			entries = append(entries, strings.Join(words, " "))
		}
	}
	return strings.Join(entries, " / ")
}
