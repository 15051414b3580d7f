package command

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/domain/address"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/usecases"
	"github.com/doctool/doctool/internal/usecases/export"
)

var exportSpec = schema.CommandSpec{
	Name:          "export",
	Intent:        "write a selection as a PDF, an HTML reading copy or another format",
	Keywords:      "convert split join save as word final fdx pdf send print reading copy cover footer 封面 sides redline blackline 导出 分集 转换 另存 打印 阅读版",
	Preconditions: "Selected lines come under their headings. --against marks the changes. docx and pdf need --output or a pipe; an existing --output needs --force.",
	Effect:        schema.EffectRead, Idempotent: true,
	Output: "the file, or with --output a receipt; notes count what the format could not hold",
	Errors: []diagnostic.Code{diagnostic.NoMatch, diagnostic.Precondition, diagnostic.CannotRepresent},
	Examples: []string{
		"export -f low-water.fountain ep_1..ep_2 --output two.fdx",
		"export -f low-water.fountain --speaker MARA --level scene --to fountain",
	},
	Input: &schema.InputSchema{Struct: (*exportCommand)(nil), GetVariables: func() kong.Vars {
		return kong.Vars{"export_formats": strings.Join(usecases.GetExportFormatNames(), ",")}
	}},
}

type exportCommand struct {
	SelectorFlags
	OldDraftFlags
	To           string   `enum:"${export_formats}" default:"" placeholder:"FORMAT" help:"default: the extension of --output"`
	Level        string   `enum:"scene,episode" default:"" help:"the whole scene or episode of each match"`
	Split        string   `enum:"episode" default:"" help:"a file each: --output DIR or DIR/EP01.txt"`
	Paper        string   `enum:"letter,a4" default:"" help:"for pdf; default: the script's own"`
	Font         string   `placeholder:"PATH" help:"for pdf: a font for what Courier lacks"`
	Title        []string `placeholder:"TEXT" help:"for pdf: a line of a new title page"`
	Footer       string   `placeholder:"TEXT" help:"for pdf"`
	SceneNumbers *bool    `help:"for pdf; false omits them"`
	// Apply is accepted because callers pass it to every command that creates a file. Only false has an effect.
	Apply *bool `hidden:"" help:"not needed: an export has no preview"`
}

func (c *exportCommand) executeCommand(s *session) (output.Result, error) {
	if c.Apply != nil && !*c.Apply {
		return output.Result{}, diagnostic.New(diagnostic.Usage, "export has no dry run, and never changes the manuscript")
	}
	service, query, err := s.prepareRead(c.SelectorFlags)
	if err != nil {
		return output.Result{}, err
	}
	request, err := c.buildRequest(s)
	if err != nil {
		return output.Result{}, err
	}
	request.Query = query
	var exported usecases.ExportResult
	oldDraft, err := c.parseOldDraft()
	switch {
	case err != nil:
	case c.Split != "" && oldDraft != nil:
		err = diagnostic.New(diagnostic.Usage, "a redline is one file, and cannot be split")
	case c.Split != "":
		return exportEpisodes(s, service, request)
	case oldDraft != nil:
		exported, err = service.ExportRedline(request, *oldDraft, document.WriteOptions{Author: s.Globals.Author, Time: time.Now()})
	default:
		exported, err = service.ExportSelection(request)
	}
	if err != nil {
		return output.Result{}, err
	}
	file, result := exported.File, newSelectionResult(exported.SelectionSummary, nil)
	if file.Content == "" {
		return output.Result{}, newEmptyExportError(result)
	}
	result.Text = file.Content
	result.TextFormat = request.Target
	result.Notes = append(result.Notes, file.Notes...)
	if s.Globals.Output != "" {
		result.Text, result.Receipt = cmp.Or(file.Data, file.Content), formatExportCounts(file)
	}
	return result, nil
}

// buildRequest returns the request for the format that --to or the extension of --output names. A split defaults to the
// manuscript's own format.
func (c *exportCommand) buildRequest(s *session) (request usecases.ExportRequest, err error) {
	request.Print = usecases.PrintOptions{
		Paper: map[string]richtext.Paper{"letter": richtext.Letter, "a4": richtext.A4}[c.Paper], FontName: c.Font,
		TitlePage: strings.Join(c.Title, "\n"), Footer: c.Footer, OmitsSceneNumbers: c.SceneNumbers != nil && !*c.SceneNumbers,
	}
	request.Level, _ = address.ParseLevel(c.Level)
	outputPath := s.Globals.Output
	implied := usecases.FindFormat(outputPath)
	switch {
	case c.To == usecases.TextFormatName:
		request.Extension = "." + c.To
		request.Target = usecases.FindFormat(request.Extension)
	case c.To != "":
		request.Target, err = usecases.GetFormat(c.To)
	case implied == nil && c.Split == "":
		err = diagnostic.New(diagnostic.Usage, "export needs --to FORMAT, or an --output with the extension of a format").
			WithHint("the formats are %s", strings.Join(usecases.GetExportFormatNames(), ", "))
	default:
		request.Target = implied
	}
	if c.Split != "" && implied != nil && implied != request.Target {
		err = diagnostic.New(diagnostic.Usage, "--to %s contradicts the extension of --output %s", c.To, outputPath)
	}
	if implied != nil && implied == request.Target {
		request.Extension = usecases.GetExtension(outputPath)
	}
	request.KeepsNotation = c.To != string(usecases.DramaNotation)
	if err == nil && request.Print != (usecases.PrintOptions{}) && (request.Target == nil || !request.Target.Paginated) {
		err = diagnostic.New(diagnostic.Usage, "--paper, --font, --title, --footer and --no-scene-numbers apply only to pdf")
	}
	return request, err
}

// exportEpisodes writes the directory that --output names, so the receipt is printed and not saved there.
func exportEpisodes(s *session, service *usecases.Service, request usecases.ExportRequest) (output.Result, error) {
	outputPath, sampleName := s.Globals.Output, ""
	if usecases.FindFormat(outputPath) != nil {
		outputPath, sampleName = filepath.Split(outputPath)
	}
	if _, _, isNumbered := heading.ParseFileNumber(sampleName); outputPath == "" || sampleName != "" && !isNumbered {
		return output.Result{}, diagnostic.New(diagnostic.Usage, "--split needs the name of a new directory as --output").
			WithHint("to name the files too, give the first one: episodes/EP01.txt").
			WithSuggestions(call.SuggestRetry("write a new directory", "output", "episodes"))
	}
	s.Globals.Output, outputPath = "", filepath.Clean(outputPath)
	split, err := service.ExportEpisodes(request, outputPath, sampleName, s.isTrialRun())
	if err != nil {
		return output.Result{}, err
	}
	result := newSelectionResult(split.SelectionSummary, nil)
	if len(split.FileNames) == 0 {
		return output.Result{}, newEmptyExportError(result)
	}
	result.Receipt = formatExportCounts(split.Total).AppendText("output", outputPath).AppendInt("files", len(split.FileNames)).
		AppendText("first", split.FileNames[0]).AppendText("last", split.FileNames[len(split.FileNames)-1])
	result.Notes = append(result.Notes, split.Total.Notes...)
	return result, nil
}

// isTrialRun reports whether s only verifies a suggestion, and so must create no file.
func (s *session) isTrialRun() bool { return s.verifier != nil && s.verifier.runCount > 0 }

func formatExportCounts(file export.Result) output.Record {
	return output.Record{}.AppendInt("episodes", file.EpisodeCount).AppendInt("scenes", file.SceneCount).AppendInt("lines", file.LineCount).
		AppendNonZero("pages", file.PageCount).AppendNonEmpty("paper", file.Paper).AppendNonEmpty("title_page", document.TruncateText(file.TitlePage, 200))
}

// newEmptyExportError returns an error rather than selection, so that an empty file never replaces an existing one.
func newEmptyExportError(selection output.Result) error {
	return diagnostic.New(diagnostic.NoMatch, "the selection is empty, so nothing was exported").
		WithHint("%s", strings.Join(selection.Notes, "\n")).WithSuggestions(selection.Next...)
}
