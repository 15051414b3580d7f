package command

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/usecases"
	"github.com/doctool/doctool/internal/usecases/manuscript"
)

// unsupportedExtensions name file types that no result has.
const unsupportedExtensions = ".doc .epub .gif .gz .jpeg .jpg .odp .ods .odt .pages .png .ppt .pptx .rtf .svg .wps .xls .yaml .yml .zip"

// checkOutputPath refuses an --output that cannot be used with m, before anything is edited.
func (s *session) checkOutputPath(m *manuscript.Manuscript) error {
	outputPath := s.Globals.Output
	if outputPath == "" {
		return nil
	}
	if _, err := usecases.ResolvePath(s.Root, outputPath); err != nil {
		return err
	}
	if m.OwnsPath(outputPath) {
		return diagnostic.New(diagnostic.Precondition, "--output %s is the manuscript or a part of it", outputPath).WithHint("choose another file name or directory")
	}
	if FindCommand(s.Call.Command).IsWriteCall(s.Call) {
		if err := s.checkReceiptPath(m); err != nil {
			return err
		}
	}
	switch info, err := usecases.StatPath(s.Root, outputPath); {
	case err == nil && info.IsDir():
		return diagnostic.New(diagnostic.Usage, "--output %s is a directory", outputPath).WithHint("give the path of a file")
	case err == nil && !s.Globals.Force:
		return diagnostic.New(diagnostic.Precondition, "%s exists already", outputPath).WithSuggestions(call.SuggestRetry("overwrite it", "force", "true"))
	}
	return nil
}

// checkReceiptPath refuses an --output on a write to m if it has a manuscript's extension, or none for a
// directory: the caller then expects the edited manuscript there, and m to stay as it is.
func (s *session) checkReceiptPath(m *manuscript.Manuscript) error {
	outputPath := s.Globals.Output
	if saveAsPath, ok := s.Call.GetValue("save_as"); ok && filepath.Clean(saveAsPath) == filepath.Clean(outputPath) {
		return diagnostic.New(diagnostic.Usage, "--output and --save-as are both %s", outputPath).WithSuggestions(call.SuggestRetry("print the receipt").DropInputs("output"))
	}
	outputFormat := usecases.FindFormat(outputPath)
	isSameFormat := outputFormat == m.GetFormat()
	isJSONReceipt := s.Globals.JSON && usecases.GetExtension(outputPath) == ".json" && !isSameFormat
	isDirectoryName := m.Document.IsDirectory && usecases.GetExtension(outputPath) == ""
	if (outputFormat == nil || outputFormat.Codec == nil || isJSONReceipt) && !isDirectoryName {
		_, err := s.chooseOutputFlags(output.Result{})
		return err
	}
	err := diagnostic.New(diagnostic.Precondition, "--output %s is named like a manuscript, but on a write --output saves only the receipt", outputPath).
		WithHint("--save-as PATH saves the edited manuscript in its own format and leaves the original; for the receipt, use a .log file")
	if GetSchemas(s.Call.Command).FindParam("save_as") == nil || s.Call.HasInput("save_as") || m.CheckSaveAs(outputPath) != nil {
		return err
	}
	return err.WithSuggestions(call.SuggestRetry("save the edited manuscript there", "save_as", outputPath).DropInputs("output"))
}

// chooseOutputFlags returns the flags with which result must be rendered so that the
// --output file has the format of its extension, or an error if it cannot have that format.
func (r *Response) chooseOutputFlags(result output.Result) (GlobalFlags, error) {
	flags := r.Globals
	extension, extensionFormat := usecases.GetExtension(flags.Output), usecases.FindFormat(flags.Output)
	// Text is saved verbatim: --json then applies only to the receipt on stdout.
	flags.JSON = flags.JSON && result.Text == ""
	var isCompatible bool
	switch {
	case result.TextFormat != nil && result.TextFormat == extensionFormat:
		isCompatible, flags.JSON = true, false
	case extension == ".txt" || extension == ".md":
		isCompatible = (result.TextFormat == nil || result.TextFormat.PlainText) && flags.Format != "xlsx"
	case extension == ".json":
		isExport := result.TextFormat != nil && result.Table == nil
		isCompatible, flags.JSON = !isExport && (flags.Format == "" || flags.Format == "json"), true
	case extension == ".tsv" || extension == ".csv" || extension == ".xlsx":
		flags.Format, flags.JSON = cmp.Or(flags.Format, extension[1:]), false
		isCompatible = result.HasRows() && (strings.TrimPrefix(flags.Format, "plain-") == extension[1:] || flags.Format == "addr" && extension != ".xlsx")
	default:
		isCompatible = extensionFormat == nil && !slices.Contains(strings.Fields(unsupportedExtensions), extension)
	}
	if !isCompatible {
		return flags, r.newExtensionError(result)
	}
	return flags, nil
}

// newExtensionError returns the error for an --output whose extension contradicts result.
func (r *Response) newExtensionError(result output.Result) error {
	outputPath, expectedExtension := r.Globals.Output, r.GetFileExtension(result)
	extension := filepath.Ext(outputPath)
	err := diagnostic.New(diagnostic.Usage, "cannot save this result as %s: its format is %s, not %s", outputPath, expectedExtension, extension)
	if implied := usecases.FindFormat(outputPath); implied != nil && result.TextFormat != nil && result.Table == nil {
		err.WithSuggestions(call.SuggestRetry("export the extension's format", "to", implied.Name))
	}
	return err.WithSuggestions(call.SuggestRetry("use the extension of its format", "output", strings.TrimSuffix(outputPath, extension)+expectedExtension))
}

// GetFileExtension returns the usual extension for result, as the flags of r format it.
func (r *Response) GetFileExtension(result output.Result) string {
	switch {
	case result.TextFormat != nil:
		return result.TextFormat.Extensions[0]
	case result.HasRows() && r.Globals.JSON:
		return ".json"
	case result.HasRows() && r.Globals.IsSpreadsheetFormat():
		return "." + strings.TrimPrefix(r.Globals.Format, "plain-")
	case result.HasRows() && r.Globals.Format != "table":
		return ".tsv"
	case result.Table == nil && result.Text == "":
		return ".log"
	}
	return ".txt"
}

// SaveOutput writes the result to the --output file atomically, and returns its size in
// bytes. render formats a copy of r whose flags select the format of the file's extension.
func (r *Response) SaveOutput(render func(*Response) (string, error)) (int, error) {
	_, pathErr := usecases.ResolvePath(r.root, r.Globals.Output)
	flags, err := r.chooseOutputFlags(r.Result)
	if err = cmp.Or(pathErr, err); err != nil {
		return 0, err
	}
	saved := *r
	saved.Globals.JSON, saved.Globals.Format = flags.JSON, flags.Format
	content, err := render(&saved)
	if err != nil {
		return 0, err
	}
	return len(content), usecases.WriteOutput(r.root, r.Globals.Output, content, r.Globals.Force)
}

// protectManuscript refuses an --output that is part of the manuscript, for a command that
// would not otherwise open it.
func (s *session) protectManuscript() error {
	service, err := s.newService()
	if err == nil {
		_, err = service.GetRevision()
	}
	return err
}
