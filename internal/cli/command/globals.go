package command

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/usecases"
)

// GlobalFlags are the inputs that every command takes.
type GlobalFlags struct {
	File           string `short:"f" placeholder:"PATH" help:"the manuscript, or a directory of episodes (or $$DOCTOOL_FILE)"`
	InputFormat    string `enum:"${input_formats}" default:"" placeholder:"F" help:"its format, if not the extension's"`
	Notation       string `enum:"drama,screenplay" default:"" placeholder:"N" help:"the grammar of a text or Word file, if not what its content shows"`
	Encoding       string `placeholder:"NAME" help:"its encoding, if not UTF-8 or UTF-16 with a BOM, such as gb18030"`
	JSON           bool   `name:"json" help:"print one JSON envelope, whatever the outcome"`
	Format         string `enum:"tsv,table,csv,plain-csv,xlsx,json,addr,vimgrep" default:"" placeholder:"F" help:"how to print rows; plain-csv has no spreadsheet escapes, addr prints addresses alone, vimgrep path:line:column:text"`
	Null           bool   `short:"0" help:"print addresses alone, each ended by NUL"`
	MaxOutputBytes int    `placeholder:"N" help:"page or shrink the result to fit; at least 512"`
	Output         string `placeholder:"PATH" help:"save the result to a file instead"`
	Force          bool   `help:"overwrite --output or --save-as, or save a file that Word has open"`
	Author         string `placeholder:"NAME" help:"who the history and tracked changes name (or $$DOCTOOL_AUTHOR)"`
	Track          *bool  `help:"write edits as tracked changes; the default follows the file"`
	Help           bool   `short:"h" help:"describe the command"`
	Version        bool   `help:"print the build"`
}

// GlobalSchema describes [GlobalFlags].
var GlobalSchema = schema.InputSchema{
	Struct:       (*GlobalFlags)(nil),
	GetVariables: func() kong.Vars { return kong.Vars{"input_formats": strings.Join(usecases.GetInputFormatNames(), ",")} },
}

// minOutputBytes is the smallest --max-output-bytes in which every response fits.
const minOutputBytes = 512

// bindGlobals sets s.Globals from s.Call and s.Defaults, even if it returns an error.
func (s *session) bindGlobals() error {
	flags, err := s.bindValidGlobals()
	flags.File, flags.Author = cmp.Or(flags.File, s.Defaults.File), cmp.Or(flags.Author, s.Defaults.Author)
	if flags.File == s.Defaults.File {
		flags.InputFormat, flags.Encoding = cmp.Or(flags.InputFormat, s.Defaults.InputFormat), cmp.Or(flags.Encoding, s.Defaults.Encoding)
		flags.Notation = cmp.Or(flags.Notation, s.Defaults.Notation)
	}
	if s.Call.HasInput("max_output_bytes") && flags.MaxOutputBytes < minOutputBytes {
		flags.MaxOutputBytes = 0
		err = cmp.Or[error](err, diagnostic.New(diagnostic.Usage, "--max-output-bytes must be at least %d", minOutputBytes).
			WithSuggestions(call.SuggestRetry("use the minimum", "max_output_bytes", strconv.Itoa(minOutputBytes))))
	}
	flags.MaxOutputBytes = cmp.Or(flags.MaxOutputBytes, s.Defaults.MaxOutputBytes)
	flags.JSON = flags.JSON || flags.Format == "json" || s.Defaults.JSON || s.Call.Command == "invoke"
	if flags.Null && flags.Format == "" {
		flags.Format = "addr"
	}
	if flags.JSON && flags.Format != "" && flags.Format != "json" {
		err = cmp.Or[error](err, diagnostic.New(diagnostic.Usage, "--json and --format %s are mutually exclusive", flags.Format).
			WithSuggestions(call.SuggestRetry("print JSON").DropInputs("format", "null")))
	}
	s.Globals = *flags
	return err
}

// bindValidGlobals returns the global inputs of s.Call and the first error in
// them. The valid ones are always bound, since they control how that error is printed.
func (s *session) bindValidGlobals() (*GlobalFlags, error) {
	flags, firstErr := GlobalSchema.BindArgs[*GlobalFlags](s.Call.Args)
	if firstErr == nil {
		return flags, nil
	}
	flags = &GlobalFlags{}
	var validArgs []call.Arg
	for _, arg := range s.Call.Args {
		if GlobalSchema.FindParam(arg.Name) == nil {
			continue
		}
		if bound, err := GlobalSchema.BindArgs[*GlobalFlags](append(validArgs, arg)); err == nil {
			flags = bound
			validArgs = append(validArgs, arg)
		}
	}
	return flags, firstErr
}

// IsSpreadsheetFormat reports whether f.Format is CSV or XLSX.
func (f GlobalFlags) IsSpreadsheetFormat() bool {
	return f.Format == "csv" || f.Format == "plain-csv" || f.Format == "xlsx"
}
