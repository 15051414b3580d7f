package command

import (
	"strings"

	"github.com/doctool/doctool/internal/cli/intent"
	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
)

var capabilitiesSpec = schema.CommandSpec{
	Name:          "capabilities",
	Intent:        "find a command, or read its help",
	Keywords:      "manual usage discover flags options 帮助 用法 命令 参数",
	Preconditions: "With no input, lists the commands. The name globals describes what they all share.",
	Effect:        schema.EffectNone, Idempotent: true,
	Output: "rows: command intent; or a command's help",
	Errors: []diagnostic.Code{diagnostic.NotFound},
	Examples: []string{
		`capabilities --intent "fix a typo everywhere"`,
		"capabilities set speaker --section examples",
		"capabilities globals",
	},
	Input: &schema.InputSchema{Struct: (*capabilitiesCommand)(nil)},
}

type capabilitiesCommand struct {
	Name    []string `positional:"" join:" " placeholder:"NAME" help:"a command, a group, or globals"`
	Intent  string   `placeholder:"TEXT" help:"what you want to do, in English or Chinese"`
	Section string   `placeholder:"S" help:"one section of the help, such as input, errors or examples"`
	PageFlags
}

func (c *capabilitiesCommand) executeCommand(*session) (output.Result, error) {
	// An MCP tool name or an HTTP path is accepted as a command name.
	name := strings.Join(strings.Fields(strings.NewReplacer("_", " ", "/", " ").Replace(strings.Join(c.Name, " "))), " ")
	spec, groupCommands := FindCommand(name), ListGroupCommands(name)
	switch {
	case name != "" && c.Intent != "":
		return output.Result{}, diagnostic.New(diagnostic.Usage, "give a name or --intent, not both").WithSuggestions(call.SuggestRetry("search by intent").DropInputs("name", "section"))
	case spec != nil:
		return c.selectSection(buildCommandHelp(spec, c.Section != ""))
	case name == "globals":
		return c.selectSection(BuildGlobalsHelp())
	case name != "" && len(groupCommands) == 0:
		return output.Result{}, newUnknownNameError(name)
	case c.Section != "":
		return output.Result{}, diagnostic.New(diagnostic.Usage, "--section needs the name of a command, or globals").WithSuggestions(call.SuggestRetry("omit the section").DropInputs("section"))
	case c.Intent != "":
		return searchByIntent(c.Intent), nil
	case name != "":
		return output.Result{Table: buildCommandTable(groupCommands)}, nil
	}
	return output.Result{Table: buildCommandTable(collapseGroups()), Notes: []string{"capabilities NAME describes a command, or globals"}}, nil
}

// selectSection returns c.Section of help, or all of help if c.Section is empty.
func (c *capabilitiesCommand) selectSection(help Help) (output.Result, error) {
	if c.Section == "" {
		return output.Result{Text: help.String()}, nil
	}
	var names []string
	for _, section := range help {
		names = append(names, section.Name)
		if section.Name == c.Section {
			return output.Result{Text: strings.Join(section.Lines, "\n") + "\n"}, nil
		}
	}
	return output.Result{}, diagnostic.New(diagnostic.NotFound, "the help has no section %q", c.Section).
		WithHint("its sections are %s", strings.Join(names, ", ")).WithSuggestions(call.SuggestRetry("print every section").DropInputs("section"))
}

func newUnknownNameError(name string) error {
	retry := call.SuggestRetry("search by intent", "intent", name).DropInputs("name", "section")
	if guess, _ := guessCommand(name); guess != "" {
		retry = call.SuggestRetry("use "+guess, "name", guess)
	}
	return diagnostic.New(diagnostic.NotFound, "there is no command %q", name).WithSuggestions(retry)
}

// searchByIntent lists the commands most relevant to query. The help of a clear
// best match goes in the notes, so that stdout has only rows.
func searchByIntent(query string) output.Result {
	const (
		maxRows = 4
		// minScoreRatio is the best score over the second at which a match is clear.
		minScoreRatio = 1.4
	)
	ranked := intent.RankCommands(ListCommands(), query)
	var specs []*schema.CommandSpec
	for _, candidate := range ranked[:min(len(ranked), maxRows)] {
		if candidate.Score >= ranked[0].Score/3 {
			specs = append(specs, candidate.Spec)
		}
	}
	result := output.Result{Table: buildCommandTable(specs)}
	switch {
	case len(ranked) == 0:
		result.Exit, result.Notes = output.ExitNoMatch, []string{"doctool has no command for that"}
		result.Next = []call.Suggestion{call.SuggestCommand("list the commands", "capabilities")}
	case len(ranked) == 1 || ranked[0].Score >= minScoreRatio*ranked[1].Score:
		result.Notes = strings.Split(strings.TrimSpace(buildCommandHelp(specs[0], false).String()), "\n")
	default:
		result.Next = []call.Suggestion{call.SuggestCommand("read the help of the first", "capabilities", "name", specs[0].Name)}
	}
	return result
}

func buildCommandTable(specs []*schema.CommandSpec) *output.Table {
	return output.NewTable(output.NewTextColumns("command", "intent"), specs, func(spec *schema.CommandSpec) []string { return []string{spec.Name, spec.Intent} })
}

// collapseGroups returns every command, with each group as one entry whose Intent names its commands.
func collapseGroups() []*schema.CommandSpec {
	var entries []*schema.CommandSpec
	for _, spec := range ListCommands() {
		if group := spec.GetGroup(); group == "" {
			entries = append(entries, spec)
		} else if groupCommands := ListGroupCommands(group); spec == groupCommands[0] {
			entries = append(entries, &schema.CommandSpec{Name: group, Intent: FormatCommandNames(groupCommands)})
		}
	}
	return entries
}

// FormatCommandNames joins the names of specs and abbreviates groups: "replace, set text|type, insert".
func FormatCommandNames(specs []*schema.CommandSpec) string {
	var names []string
	for i, spec := range specs {
		if group := spec.GetGroup(); i > 0 && isInGroup(specs[i-1], group) {
			names[len(names)-1] += "|" + strings.TrimPrefix(spec.Name, group+" ")
		} else {
			names = append(names, spec.Name)
		}
	}
	return strings.Join(names, ", ")
}
