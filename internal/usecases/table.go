package usecases

import (
	"io"
	"iter"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/infra/charset"
	"github.com/doctool/doctool/internal/infra/spreadsheet"
	"github.com/doctool/doctool/internal/infra/storage"
)

// TableRow is a non-empty row of a table that was read.
type TableRow = spreadsheet.Row

// TableCell is a value of a table to write.
type TableCell = spreadsheet.Cell

// ReadTable returns the rows of the TSV, CSV or XLSX file at path, whose extension gives its format. encodingName is the
// encoding of a text table without a byte order mark; "" is UTF-8. root is as for [ResolvePath].
func ReadTable(root, path, encodingName string) ([]TableRow, error) {
	encoding, err := charset.LookupCharset(encodingName)
	if err != nil {
		return nil, err
	}
	if info, err := storage.StatPath(root, path); err == nil && info.Size() > spreadsheet.MaxSize {
		return nil, diagnostic.New(diagnostic.Limit, "%s has %d bytes, and the limit for a table is %d MiB", path, info.Size(), spreadsheet.MaxSize>>20)
	}
	file, err := storage.ReadInputFile(root, path)
	if err != nil {
		return nil, err
	}
	extension := GetExtension(path)
	switch extension {
	case ".xlsx":
		return spreadsheet.ParseXLSX(path, file.Data)
	case ".xls", ".ods", ".numbers", ".et":
		return nil, diagnostic.New(diagnostic.Usage, "cannot read the %s table %s", extension, path).WithHint("save it as XLSX or CSV")
	}
	encoding = encoding.ApplyByteOrderMark(file.Data)
	text := encoding.DecodeText(file.Data)
	if err := encoding.ValidateText(path, file.Data, text); err != nil {
		return nil, convertEncodingError(diagnostic.FromError(err))
	}
	return spreadsheet.ParseDelimited(path, text, extension == ".tsv")
}

// convertEncodingError returns err, which suggests encodings for a manuscript, with those as encodings for the table.
func convertEncodingError(err *diagnostic.Error) error {
	for i, suggestion := range err.Suggestions {
		err.Suggestions[i] = call.SuggestRetry(suggestion.Reason).DropInputs("table_encoding")
		if name, ok := suggestion.GetValue("encoding"); ok {
			err.Suggestions[i] = call.SuggestRetry(suggestion.Reason, "table_encoding", name)
		}
	}
	return err.WithHint("save it as XLSX or UTF-8, or name its encoding with %s", call.Input("table_encoding"))
}

// WriteCSV writes rows to w as CSV for a spreadsheet program.
func WriteCSV(w io.Writer, rows iter.Seq[[]TableCell]) error { return spreadsheet.WriteCSV(w, rows) }

// WriteXLSX writes rows to w as a workbook. It writes nothing if they exceed the limits of the format.
func WriteXLSX(w io.Writer, rows iter.Seq[[]TableCell]) error { return spreadsheet.WriteXLSX(w, rows) }
