package command

import (
	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/domain/address"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/usecases"
)

var diffSpec = schema.CommandSpec{
	Name:          "diff",
	Intent:        "compare two drafts by structure, in any two formats",
	Keywords:      "difference between versions old new drafts changed since 比较 对比 两稿 两个版本 新旧 差异",
	Preconditions: "-f is the new draft. A moved scene, a renamed character or a run of renumbering is one row. No rows is exit 1.",
	Effect:        schema.EffectRead, Idempotent: true,
	Output:   "rows: addr old_addr change field before after",
	Errors:   []diagnostic.Code{diagnostic.NotFound, diagnostic.Precondition},
	Examples: []string{"diff -f low-water.fountain --since 1", "diff -f low-water.fountain --against first.fountain --level scene"},
	Input:    &schema.InputSchema{Struct: (*diffCommand)(nil)},
}

// OldDraftFlags name the draft that the manuscript is compared with.
type OldDraftFlags struct {
	Against *string `placeholder:"PATH" help:"the old draft"`
	Since   *int    `placeholder:"N" help:"or the document before change N"`
}

// parseOldDraft returns the draft that f names, or nil if it names none.
func (f OldDraftFlags) parseOldDraft() (*usecases.OldDraft, error) {
	switch {
	case f.Against != nil && f.Since != nil:
		return nil, diagnostic.New(diagnostic.Usage, "--against and --since are mutually exclusive")
	case f.Since != nil:
		return &usecases.OldDraft{ChangeNumber: *f.Since}, nil
	case f.Against == nil:
		return nil, nil
	case *f.Against == "":
		return nil, diagnostic.New(diagnostic.Usage, "--against is empty")
	}
	return &usecases.OldDraft{Path: *f.Against}, nil
}

type diffCommand struct {
	OldDraftFlags
	SelectorFlags
	Level  string   `enum:"line,scene,episode" default:"" help:"what a row is"`
	Diff   bool     `help:"show each text whole"`
	Fields []string `join:"," placeholder:"F,…" help:"columns; also any field: scene_number,old_heading"`
	PageFlags
}

func (c *diffCommand) executeCommand(s *session) (output.Result, error) {
	old, err := c.parseOldDraft()
	if err == nil && old == nil {
		err = diagnostic.New(diagnostic.Usage, "diff needs the old draft").WithHint("give --against PATH, or --since N with a number from history list")
	}
	if err != nil {
		return output.Result{}, err
	}
	service, query, err := s.prepareRead(c.SelectorFlags)
	if err != nil {
		return output.Result{}, err
	}
	request := usecases.DiffRequest{Old: *old, Selector: query}
	request.Level, _ = address.ParseLevel(c.Level)
	compared, err := service.DiffDrafts(request)
	if err != nil {
		return output.Result{}, err
	}
	table, err := c.newDifferenceTable(compared.Rows)
	return newCountedResult(compared.SelectionSummary, table, "change"), err
}
