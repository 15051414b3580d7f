package render

import (
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/cli/command"
	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/usecases"
)

// iterateRows yields the cells of each row on the page of response. The slice is reused.
func iterateRows(response *command.Response) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		cells := make([]string, len(response.Table.Columns))
		for index := response.PageStart; index < response.PageEnd; index++ {
			response.Table.FillRow(index, cells)
			if !yield(cells) {
				return
			}
		}
	}
}

// writeTable writes the rows on the page of response, in the format that its flags select.
func writeTable(w io.Writer, response *command.Response, style Style) error {
	switch outputFormat := response.Globals.Format; {
	case response.Table.IsProse:
		return writeColumn(w, response, 0, "", style)
	case outputFormat == "addr":
		return writeColumn(w, response, findAddressColumn(response.Table), getAddressTerminator(response), Style{})
	case outputFormat == command.VimgrepFormat:
		return writeVimgrep(w, response, style)
	case outputFormat == "csv":
		return usecases.WriteCSV(w, iterateSpreadsheetRows(response))
	case outputFormat == "plain-csv":
		return writeDelimited(w, response, ',')
	case outputFormat == "xlsx":
		return usecases.WriteXLSX(w, iterateSpreadsheetRows(response))
	case outputFormat == "table", outputFormat == "" && style.IsTerminal:
		return writeAlignedTable(w, response, style)
	}
	return writeDelimited(w, response, '\t')
}

// iterateSpreadsheetRows yields the header and then each row on the page of response. The slice is reused.
func iterateSpreadsheetRows(response *command.Response) iter.Seq[[]usecases.TableCell] {
	return func(yield func([]usecases.TableCell) bool) {
		row := make([]usecases.TableCell, len(response.Table.Columns))
		for index, column := range response.Table.Columns {
			row[index].Text = column.Name
		}
		if !yield(row) {
			return
		}
		for cells := range iterateRows(response) {
			for index, column := range response.Table.Columns {
				row[index] = usecases.TableCell{Text: cells[index], IsNumber: column.IsNumeric && cells[index] != ""}
			}
			if !yield(row) {
				return
			}
		}
	}
}

// writeColumn writes each non-empty cell of the column at columnIndex, followed by terminator.
func writeColumn(w io.Writer, response *command.Response, columnIndex int, terminator string, style Style) error {
	for cells := range iterateRows(response) {
		if cell := cells[columnIndex]; cell != "" {
			if err := writeText(w, cell+terminator, style); err != nil {
				return err
			}
		}
	}
	return nil
}

func writeVimgrep(w io.Writer, response *command.Response, style Style) error {
	for cells := range iterateRows(response) {
		if err := writeText(w, strings.ReplaceAll(strings.Join(cells, ":"), "\n", " ")+"\n", style); err != nil {
			return err
		}
	}
	return nil
}

// writeDelimited writes the header and the rows with their cells unaltered, quoted as in RFC 4180.
func writeDelimited(w io.Writer, response *command.Response, separator rune) error {
	writer := csv.NewWriter(w)
	writer.Comma = separator
	if err := writer.Write(response.Table.ListColumnNames()); err != nil {
		return err
	}
	for cells := range iterateRows(response) {
		if err := writer.Write(cells); err != nil {
			return err
		}
	}
	writer.Flush()
	return writer.Error()
}

// findAddressColumn returns the index of the addr column of table, or -1.
func findAddressColumn(table *output.Table) int { return slices.Index(table.ListColumnNames(), "addr") }

// getAddressTerminator returns the text that follows each address in the addr format.
func getAddressTerminator(response *command.Response) string {
	if response.Globals.Null {
		return "\x00"
	}
	return "\n"
}
