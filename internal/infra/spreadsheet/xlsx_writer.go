package spreadsheet

import (
	"archive/zip"
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

const (
	sheetNamespace        = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	relationshipNamespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	relationshipsStart    = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	contentTypePrefix     = "application/vnd.openxmlformats-officedocument.spreadsheetml."
)

// The indexes of the cell formats in styles.xml. The text formats use number format 49, so that a cell stays text when
// a user edits it.
const numberStyle, textStyle, headerStyle = 0, 1, 2

// fixedParts is the name and content of every part but the worksheet.
var fixedParts = [...][2]string{
	{"[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Override PartName="/xl/workbook.xml" ContentType="` + contentTypePrefix + `sheet.main+xml"/>` +
		`<Override PartName="/xl/styles.xml" ContentType="` + contentTypePrefix + `styles+xml"/>` +
		`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + contentTypePrefix + `worksheet+xml"/></Types>`},
	{"_rels/.rels", relationshipsStart + `<Relationship Id="rId1" Type="` + relationshipNamespace + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`},
	{"xl/workbook.xml", `<workbook xmlns="` + sheetNamespace + `" xmlns:r="` + relationshipNamespace + `">` +
		`<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`},
	{"xl/_rels/workbook.xml.rels", relationshipsStart +
		`<Relationship Id="rId1" Type="` + relationshipNamespace + `/worksheet" Target="worksheets/sheet1.xml"/>` +
		`<Relationship Id="rId2" Type="` + relationshipNamespace + `/styles" Target="styles.xml"/></Relationships>`},
	{"xl/styles.xml", `<styleSheet xmlns="` + sheetNamespace + `">` +
		`<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="3"><xf/>` +
		`<xf numFmtId="49" applyNumberFormat="1"/><xf numFmtId="49" fontId="1" applyNumberFormat="1" applyFont="1"/></cellXfs></styleSheet>`},
}

// WriteXLSX writes rows to w as a workbook of one sheet, with the first row as a frozen header. It writes nothing if
// rows exceed the limits of the format.
func WriteXLSX(w io.Writer, rows iter.Seq[[]Cell]) error {
	sheet, err := buildWorksheet(rows)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	for _, part := range fixedParts {
		err = cmp.Or(err, writePart(archive, part[0], part[1]))
	}
	return cmp.Or(err, writePart(archive, "xl/worksheets/sheet1.xml", sheet...), archive.Close())
}

// writePart adds the part called name to archive. Its root element is the concatenation of fragments.
func writePart(archive *zip.Writer, name string, fragments ...string) error {
	entry, err := archive.Create(name)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(entry) // Flush returns the first error
	_, _ = buffered.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	for _, fragment := range fragments {
		_, _ = buffered.WriteString(fragment)
	}
	return buffered.Flush()
}

// buildWorksheet returns the XML of a sheet of rows, in fragments.
func buildWorksheet(rows iter.Seq[[]Cell]) ([]string, error) {
	const minColumnWidth, maxColumnWidth = 8, 60
	var rowElements []string
	var rowXML []byte
	var widths []int
	for row := range rows {
		rowNumber := len(rowElements) + 1
		if rowNumber > maxRowCount {
			return nil, diagnostic.New(diagnostic.Limit, "an XLSX sheet has at most %d rows", maxRowCount).WithHint("narrow the selection, or write CSV")
		}
		rowXML = fmt.Appendf(rowXML[:0], `<row r="%d">`, rowNumber)
		for index, cell := range row {
			if len(cell.Text) > maxCellLength && textutil.CountCodeUnits(cell.Text) > maxCellLength {
				return nil, diagnostic.New(diagnostic.Limit, "row %d has a cell of more than %d characters, the limit of XLSX", rowNumber, maxCellLength).WithHint("write CSV")
			}
			if index == len(widths) {
				widths = append(widths, minColumnWidth)
			}
			widths[index] = max(widths[index], min(len(cell.Text)+2, maxColumnWidth))
			rowXML = appendCell(rowXML, cell, rowNumber == 1)
		}
		rowElements = append(rowElements, string(rowXML)+"</row>")
	}
	fragments := []string{`<worksheet xmlns="` + sheetNamespace + `"><sheetViews><sheetView workbookViewId="0">` +
		`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>`}
	for index, width := range widths {
		fragments = append(fragments, fmt.Sprintf(`<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, index+1, width))
	}
	return slices.Concat(fragments, []string{"</cols><sheetData>"}, rowElements, []string{"</sheetData></worksheet>"}), nil
}

func appendCell(xml []byte, cell Cell, isHeader bool) []byte {
	if cell.IsNumber {
		return fmt.Appendf(xml, `<c s="%d"><v>%s</v></c>`, numberStyle, cell.Text)
	}
	style := textStyle
	if isHeader {
		style = headerStyle
	}
	text, _ := xmlscan.EscapeText(escapeCellText(cell.Text)) // no character that XML forbids remains
	return fmt.Appendf(xml, `<c s="%d" t="inlineStr"><is><t xml:space="preserve">%s</t></is></c>`, style, text)
}

// escapeCellText applies the _xHHHH_ notation of XLSX to the characters that XML forbids, and to "_x" itself.
func escapeCellText(text string) string {
	isForbidden := func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' || r == 0xFFFE || r == 0xFFFF }
	if !strings.ContainsFunc(text, isForbidden) && !strings.Contains(text, "_x") {
		return text
	}
	var escaped strings.Builder
	for offset, r := range text {
		if isForbidden(r) || strings.HasPrefix(text[offset:], "_x") {
			fmt.Fprintf(&escaped, "_x%04X_", r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
