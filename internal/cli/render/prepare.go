package render

import (
	"strings"

	"github.com/doctool/doctool/internal/cli/command"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
)

// PrepareResponse makes response ready to print. It checks that the requested output format
// can represent the result, saves the result if there is an --output, and reduces the rest to
// --max-output-bytes. A response whose change was saved never becomes an error.
func PrepareResponse(response *command.Response, style Style) {
	err := checkPrintable(response, style)
	if err == nil && response.Err == nil && response.Globals.Output != "" {
		err = redirectToFile(response)
	}
	if err != nil && response.IsWritten {
		response.Notes = append(response.Notes, "the change was saved, but: "+err.Error())
	} else if err != nil {
		response.SetError(err)
	}
	if response.Globals.MaxOutputBytes > 0 {
		outputLimiter{response, style}.fitResponse()
	}
}

// checkPrintable returns an error if the result of response cannot be printed as requested.
func checkPrintable(response *command.Response, style Style) error {
	flags := response.Globals
	isBinary := response.Text != "" && response.TextFormat != nil && response.TextFormat.Binary
	switch {
	case flags.IsSpreadsheetFormat() && !response.HasRows() && (response.Table != nil || response.Text != ""):
		return diagnostic.New(diagnostic.Usage, "this result has no rows to write as %s", flags.Format).WithSuggestions(call.SuggestRetry("print it as it is").DropInputs("format"))
	case flags.Format == "xlsx" && response.HasRows() && flags.Output == "" && style.IsTerminal,
		isBinary && flags.Output == "" && (flags.JSON || style.IsTerminal):
		return diagnostic.New(diagnostic.Usage, "the result is not text, and needs a file").WithSuggestions(suggestOutputFile(response))
	case flags.Format == command.VimgrepFormat && (response.Table != nil && response.Table.Columns[0].Name != "path" || response.Text != ""):
		return diagnostic.New(diagnostic.Usage, "only list and check have file positions to print").WithSuggestions(call.SuggestRetry("print it as it is").DropInputs("format"))
	case flags.Format == "addr" && (response.Table != nil && findAddressColumn(response.Table) < 0 || response.Text != ""):
		return diagnostic.New(diagnostic.Usage, "this result has no addr column to print").WithSuggestions(call.SuggestRetry("print every column").DropInputs("format", "null"))
	}
	return nil
}

// suggestOutputFile suggests repeating the call of response with an --output.
func suggestOutputFile(response *command.Response) call.Suggestion {
	return call.SuggestRetry("save it to a file", "output", "doctool-output"+response.GetFileExtension(response.Result))
}

// redirectToFile saves the result of response to --output, and replaces it with a receipt.
func redirectToFile(response *command.Response) error {
	byteCount, err := response.SaveOutput(func(saved *command.Response) (string, error) {
		if saved.Text != "" && !saved.Globals.JSON {
			return saved.Text, nil
		}
		var content strings.Builder
		err := writeUnbuffered(&content, saved, Style{})
		return content.String(), err
	})
	if err != nil {
		return err
	}
	response.Next = listSuggestions(response)
	response.Receipt = response.Receipt.AppendText("output", response.Globals.Output).AppendInt("bytes", byteCount)
	response.Samples, response.Table, response.Text, response.Globals.Format = nil, nil, "", ""
	return nil
}
