package docx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/comment"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/layout"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// screenplayStyleIDs has the style of each kind of paragraph in a blank screenplay.
var screenplayStyleIDs = [...]string{
	richtext.Action: "Action", richtext.SceneHeading: "SceneHeading", richtext.Character: "Character", richtext.Parenthetical: "Parenthetical",
	richtext.Dialogue: "Dialogue", richtext.Lyric: "Lyrics", richtext.Transition: "Transition", richtext.Shot: "Shot", richtext.CastList: "CastList",
	richtext.ActHeading: "NewAct", richtext.EpisodeHeading: "Heading1", richtext.Note: "Note", richtext.Section: "Section",
	richtext.Synopsis: "Synopsis", richtext.TitleField: "TitlePage",
}

func getScreenplayStyleID(p *richtext.Paragraph) string {
	switch {
	case p.Kind == richtext.Section:
		return screenplayStyleIDs[p.Kind] + strconv.Itoa(int(p.Depth))
	case p.Kind == richtext.Action && p.IsCentered:
		return "Centered"
	}
	return screenplayStyleIDs[p.Kind]
}

// titleBookmarkPrefix starts the name of the hidden bookmark that records the key of a title field.
const titleBookmarkPrefix = "_TitlePage"

// WriteScreenplay returns a new file that displays paragraphs in screenplay styles. Title fields come first, and no
// other paragraph is empty. Dual dialogue is a table of two cells, and an inline note is a comment.
func WriteScreenplay(paragraphs []richtext.Paragraph) (string, error) {
	w := screenplayWriter{xml: append(make([]byte, 0, 160*len(paragraphs)), mainPartStart...)}
	titlePage, script := printout.CutTitlePage(paragraphs)
	w.writeTitlePage(titlePage)
	if len(w.xml) > len(mainPartStart) && len(script) > 0 {
		script[0].StartsPage = true
	}
	for first, second := range printout.IterateColumns(script) {
		if second != nil {
			w.writeDualDialogue(first, second)
			continue
		}
		for i := range first {
			w.writeParagraph(&first[i], "", "")
		}
	}
	return buildPackageContent(w.xml, screenplaySection, buildScreenplayStyles(), string(w.comments)), w.err
}

// screenplayWriter writes the body and the comments of a new screenplay.
type screenplayWriter struct {
	xml, comments []byte
	// annotationCount is the number of comments and bookmarks, whose ids are consecutive.
	annotationCount int
	runBuilder
}

func (w *screenplayWriter) writeMarkup(parts ...string) {
	for _, part := range parts {
		w.xml = append(w.xml, part...)
	}
}

func (w *screenplayWriter) allocateID() string {
	w.annotationCount++
	return `w:id="` + strconv.Itoa(w.annotationCount) + `"`
}

// writeTitlePage writes a paragraph for each of fields that has text. The bookmark of an empty field is in the next such
// paragraph, or at the end of the last.
func (w *screenplayWriter) writeTitlePage(fields []richtext.Paragraph) {
	const twipsPerLine = 240
	bookmarks := ""
	for field, blankLineCount := range printout.IterateTitleLayout(fields) {
		if bookmarks += w.buildKeyBookmark(field.Key); field.Content == "" {
			continue
		}
		properties := `<w:spacing w:before="` + strconv.Itoa(blankLineCount*twipsPerLine) + `"/>`
		if !field.IsCentered {
			properties += `<w:jc w:val="left"/>`
		}
		w.writeParagraph(&field, properties, bookmarks)
		bookmarks = ""
	}
	if len(w.xml) > len(mainPartStart) {
		w.xml = slices.Insert(w.xml, len(w.xml)-len("</w:p>"), []byte(bookmarks)...)
	}
}

func (w *screenplayWriter) buildKeyBookmark(key string) string {
	const maxBookmarkLength = 40
	id := w.allocateID()
	name := []rune(titleBookmarkPrefix + strconv.Itoa(w.annotationCount) + "_" + strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, key))
	return `<w:bookmarkStart ` + id + ` w:name="` + string(name[:min(len(name), maxBookmarkLength)]) + `"/><w:bookmarkEnd ` + id + `/>`
}

// writeDualDialogue writes a borderless table, followed by the paragraph that keeps it apart from another table.
func (w *screenplayWriter) writeDualDialogue(columns ...[]richtext.Paragraph) {
	const columnWidth = `w:w="4320"`
	indents := [...]string{richtext.Character: "1080", richtext.Parenthetical: "480", richtext.Dialogue: "120"}
	w.writeMarkup(`<w:tbl><w:tblPr><w:tblW w:w="8640" w:type="dxa"/><w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid><w:gridCol `, columnWidth,
		`/><w:gridCol `, columnWidth, `/></w:tblGrid><w:tr><w:trPr><w:cantSplit/></w:trPr>`)
	for _, speech := range columns {
		w.writeMarkup(`<w:tc><w:tcPr><w:tcW `, columnWidth, ` w:type="dxa"/></w:tcPr>`)
		for i := range speech {
			w.writeParagraph(&speech[i], `<w:ind w:left="`+indents[speech[i].Kind]+`" w:right="120"/>`, "")
		}
		w.writeMarkup("</w:tc>")
	}
	w.writeMarkup(`</w:tr></w:tbl><w:p><w:pPr><w:spacing w:line="20" w:lineRule="exact"/></w:pPr></w:p>`)
}

// writeParagraph writes p with additional paragraph properties, and with marker before its runs.
func (w *screenplayWriter) writeParagraph(p *richtext.Paragraph, properties, marker string) {
	hasMarginNumber := layout.IsSceneNumber(p.Number)
	if hasMarginNumber {
		properties = `<w:ind w:left="0" w:hanging="1080"/>`
	}
	if p.StartsPage {
		properties = "<w:pageBreakBefore/>" + properties
	}
	w.writeMarkup(`<w:p><w:pPr><w:pStyle w:val="`, getScreenplayStyleID(p), `"/>`, properties, "</w:pPr>", marker)
	if hasMarginNumber {
		w.writeRuns(richtext.Text{Content: p.Number + "\t"})
	}
	for segment, note := range p.IterateSegments {
		if note == nil {
			w.writeRuns(segment)
			break
		}
		id := w.allocateID()
		w.writeMarkup("<w:commentRangeStart ", id, "/>")
		w.writeRuns(segment)
		w.writeMarkup("<w:commentRangeEnd ", id, "/><w:r><w:commentReference ", id, "/></w:r>")
		part, author := screenplayWriter{xml: w.comments}, comment.ParseNote(note.Content).Author
		escapedAuthor, err := xmlscan.EscapeAttribute(author)
		part.writeMarkup("<w:comment ", id, ` w:author="`, escapedAuthor, `"><w:p>`)
		part.writeRuns(richtext.Text{Content: strings.TrimSuffix(note.Content, comment.FormatNote(document.Comment{Author: author}))})
		part.writeMarkup("</w:p></w:comment>")
		w.comments, w.err = part.xml, cmp.Or(w.err, part.err, err)
	}
	if p.Number != "" && !hasMarginNumber {
		w.writeRuns(richtext.Text{Content: " #" + p.Number + "#"})
	}
	w.writeMarkup("</w:p>")
}

func (w *screenplayWriter) writeRuns(text richtext.Text) {
	for run := range text.IterateRuns {
		if w.writeMarkup("<w:r>"); run.Style != 0 {
			if w.writeMarkup("<w:rPr>"); run.Style&richtext.Sung != 0 {
				w.writeMarkup(`<w:rStyle w:val="Sung"/>`)
			}
			for i, property := range [...]string{"<w:b/>", "<w:i/>", `<w:u w:val="single"/>`} {
				if run.Style&(richtext.Bold<<i) != 0 {
					w.writeMarkup(property)
				}
			}
			w.writeMarkup("</w:rPr>")
		}
		for line := range strings.Lines(run.Content) {
			content, hasBreak := strings.CutSuffix(line, "\n")
			if w.xml = w.appendRunContent(w.xml, content); hasBreak {
				w.writeMarkup("<w:br/>")
			}
		}
		w.writeMarkup("</w:r>")
	}
}
