package command

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/receipt"
	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/check"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/fuzzy"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/usecases"
)

var checkSpec = schema.CommandSpec{
	Name:          "check",
	Intent:        "find mistakes in cast lists, names and numbers, each with its fix",
	Keywords:      "lint validate verify problems errors continuity consistency misspelled 检查 校验 错误 问题 穿帮 一致 审稿",
	Preconditions: "Shows the first 3 of each rule, and counts the rest. Exits 2 if any is an error.",
	Effect:        schema.EffectRead, Idempotent: true, WriteInput: "fix",
	Output: "rows: addr rule severity message fix",
	Errors: []diagnostic.Code{diagnostic.NotFound},
	Examples: []string{
		"check -f low-water.fountain",
		"check -f 夜航.txt --in ep_2..ep_3 --rule not-in-cast",
	},
	Input: &schema.InputSchema{Struct: (*checkCommand)(nil)},
}

type checkCommand struct {
	SelectorFlags
	Rule     []string `placeholder:"R" help:"every finding of these rules, and no other"`
	Severity string   `enum:"error,warning" default:"" help:"only these"`
	All      bool     `help:"every finding"`
	Fix      bool     `help:"preview the fixes of --rule as one transaction; --apply saves them"`
	PageFlags
	WriteFlags `embed:"" set:"hidden=true"`
}

func (c *checkCommand) executeCommand(s *session) (output.Result, error) {
	rules, err := c.parseRules()
	if err = cmp.Or(err, c.validateFixFlags()); err != nil {
		return output.Result{}, err
	}
	service, query, err := s.prepareRead(c.SelectorFlags)
	if err != nil {
		return output.Result{}, err
	}
	checked, err := service.CheckDocument(usecases.CheckRequest{Selector: query, Rules: rules})
	if err != nil {
		return output.Result{}, err
	}
	if c.Fix {
		return s.fixFindings(checked, c.WriteFlags)
	}
	return c.formatFindings(s, checked)
}

// parseRules returns the rules that --rule and --severity select.
func (c *checkCommand) parseRules() ([]check.Rule, error) {
	names := selector.SplitLists(c.Rule)
	for index, name := range names {
		if slices.Contains(check.RuleNames, name) {
			continue
		}
		err := diagnostic.New(diagnostic.Usage, "there is no rule %q", name).WithHint("the rules are %s", strings.Join(check.RuleNames, " "))
		if closest, ok := fuzzy.FindClosest(name, check.RuleNames); ok {
			names[index] = closest
			err.WithSuggestions(call.SuggestRetry("use "+closest, "rule", strings.Join(names, ",")))
		}
		return nil, err
	}
	var rules []check.Rule
	for index, name := range check.RuleNames {
		rule := check.Rule(index)
		if (len(names) == 0 || slices.Contains(names, name)) && (c.Severity == "" || c.Severity == rule.GetSeverity()) {
			rules = append(rules, rule)
		}
	}
	return rules, nil
}

// validateFixFlags rejects --fix without a rule, and a write flag without --fix.
func (c *checkCommand) validateFixFlags() error {
	switch {
	case c.Fix && len(c.Rule) == 0:
		return diagnostic.New(diagnostic.Usage, "--fix needs --rule: the fixes of two rules can conflict").
			WithSuggestions(call.SuggestCommand("see which rules have findings", "check"))
	case !c.Fix && c.WriteFlags != WriteFlags{}:
		return diagnostic.New(diagnostic.Usage, "check saves nothing without --fix").WithSuggestions(call.SuggestRetry("preview the fixes", "fix", "true"))
	}
	return nil
}

// fixFindings runs the fixes of checked as one transaction.
func (s *session) fixFindings(checked usecases.CheckResult, flags WriteFlags) (output.Result, error) {
	calls, unfixableCount := checked.ListFixes()
	result := output.Result{Revision: checked.Revision, Receipt: receipt.New(usecases.StatusUnchanged).AppendInt("changed", 0), Exit: output.ExitNoMatch}
	if len(calls) > 0 {
		fixes := transaction{locationUnit: "fix"}
		for index, fix := range calls {
			fixes.statements = append(fixes.statements, parsedStatement{Call: fix.WithInput("optional", "true"), Line: index + 1})
		}
		var err error
		if result, err = s.executeTransaction(fixes, flags); err != nil {
			return result, err
		}
	}
	note := document.FormatCount(len(checked.Findings), "finding")
	if unfixableCount > 0 {
		note += ", of which " + document.FormatCount(unfixableCount, "finding") + " without a fix"
	}
	result.Notes = slices.Insert(result.Notes, 0, note)
	return result, nil
}
