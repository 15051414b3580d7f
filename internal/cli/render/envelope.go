package render

import (
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/cli/command"
	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
)

// envelopeVersion is the schema version of the envelope. Adding a key does not change it.
const envelopeVersion = 1

// envelope is the JSON form of a response.
type envelope struct {
	Schema   int              `json:"schema"`
	OK       bool             `json:"ok"`
	Command  string           `json:"command,omitzero"`
	Revision string           `json:"rev,omitzero"`
	Exit     output.ExitCode  `json:"exit,omitzero"`
	Result   recordJSON       `json:"result,omitzero"`
	Rows     *rowsJSON        `json:"rows,omitzero"`
	Page     *pageJSON        `json:"page,omitzero"`
	Notes    []string         `json:"notes,omitempty"`
	Error    *errorJSON       `json:"error,omitzero"`
	Next     []suggestionJSON `json:"next,omitempty"`
}

type pageJSON struct {
	Total      int    `json:"total"`
	HasMore    bool   `json:"has_more"`
	NextCursor string `json:"next_cursor,omitzero"`
}

type errorJSON struct {
	Code       diagnostic.Code `json:"code"`
	Message    string          `json:"message,omitzero"`
	Hint       string          `json:"hint,omitzero"`
	Retryable  bool            `json:"retryable"`
	Candidates []candidateJSON `json:"candidates,omitempty"`
}

type candidateJSON struct {
	Address string `json:"addr,omitzero"`
	Text    string `json:"text,omitzero"`
}

type suggestionJSON struct {
	Command string         `json:"command,omitzero"`
	Input   jsontext.Value `json:"input,omitzero"`
	Globals jsontext.Value `json:"globals,omitempty"`
	Reason  string         `json:"reason,omitzero"`
}

// writeJSON writes value to w as one line, without the final newline. Invalid UTF-8 becomes
// U+FFFD, and a name may repeat because --fields may repeat a column.
func writeJSON(w io.Writer, value any) error {
	return json.MarshalWrite(w, value, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), jsontext.EscapeForJS(true))
}

// WriteEnvelope writes all of response to w as one line of JSON.
func WriteEnvelope(w io.Writer, response *command.Response) error {
	encoded := envelope{
		Schema: envelopeVersion, OK: response.Exit.IsSuccess(), Command: response.Call.Command, Revision: response.Revision,
		Exit: response.Exit, Result: recordJSON(response.Receipt), Notes: response.Notes,
	}
	table, text, cursor := response.Table, response.Text, response.GetNextCursor()
	if table != nil && table.IsProse {
		var segments []string
		for cells := range iterateRows(response) {
			segments = append(segments, cells[0])
		}
		text = strings.Join(segments, "")
	} else if table != nil || len(response.Samples) > 0 {
		encoded.Rows = &rowsJSON{response}
	}
	if text != "" {
		encoded.Result = recordJSON(slices.Clip(response.Receipt).AppendText("text", text))
	}
	if table != nil && (!table.IsProse || cursor != "") {
		encoded.Page = &pageJSON{table.RowCount, cursor != "", cursor}
	}
	if failure := response.Err; failure != nil {
		encoded.Error = &errorJSON{Code: failure.Code, Message: failure.Message, Hint: failure.Hint, Retryable: output.GetCodeInfo(failure.Code).Retryable}
		for _, candidate := range failure.Candidates {
			encoded.Error.Candidates = append(encoded.Error.Candidates, candidateJSON(candidate))
		}
	}
	for _, suggestion := range listSuggestions(response) {
		encoded.Next = append(encoded.Next, newSuggestionJSON(suggestion))
	}
	if err := writeJSON(w, encoded); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// newSuggestionJSON converts suggestion to a call that invoke accepts. It omits --json, which
// invoke implies.
func newSuggestionJSON(suggestion call.Suggestion) suggestionJSON {
	encoded := suggestionJSON{Command: suggestion.Command, Globals: command.GlobalSchema.EncodeArgs(suggestion.WithoutInputs("json")), Reason: suggestion.Reason}
	if spec := command.FindCommand(suggestion.Command); spec != nil {
		encoded.Input = spec.Input.EncodeArgs(suggestion.Call)
	}
	return encoded
}

// FormatJSONRecord returns record as a JSON object.
func FormatJSONRecord(record output.Record) string {
	var encoded strings.Builder
	_ = writeJSON(&encoded, recordJSON(record)) // neither a record nor a Builder can fail
	return encoded.String()
}

// recordJSON is a record that marshals as an object with its keys in order.
type recordJSON output.Record

func (r recordJSON) MarshalJSONTo(encoder *jsontext.Encoder) error {
	err := encoder.WriteToken(jsontext.BeginObject)
	for _, entry := range r {
		err = cmp.Or(err, encoder.WriteToken(jsontext.String(entry.Key)))
		if entry.IsJSONLiteral {
			err = cmp.Or(err, encoder.WriteValue(jsontext.Value(entry.Value)))
		} else {
			err = cmp.Or(err, encoder.WriteToken(jsontext.String(entry.Value)))
		}
	}
	return cmp.Or(err, encoder.WriteToken(jsontext.EndObject))
}

// rowsJSON marshals the samples or the table rows of a response, one row at a time.
type rowsJSON struct {
	response *command.Response
}

func (r *rowsJSON) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if err := encoder.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	for record := range r.iterateRecords {
		if err := recordJSON(record).MarshalJSONTo(encoder); err != nil {
			return err
		}
	}
	return encoder.WriteToken(jsontext.EndArray)
}

// iterateRecords yields each row as a record, omitting empty numeric cells.
func (r *rowsJSON) iterateRecords(yield func(output.Record) bool) {
	if r.response.Table == nil {
		slices.Values(r.response.Samples)(yield)
		return
	}
	var record output.Record
	for cells := range iterateRows(r.response) {
		record = record[:0]
		for index, column := range r.response.Table.Columns {
			if !column.IsNumeric || cells[index] != "" {
				record = append(record, output.RecordField{Key: column.Name, Value: cells[index], IsJSONLiteral: column.IsNumeric})
			}
		}
		if !yield(record) {
			return
		}
	}
}
