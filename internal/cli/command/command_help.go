package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/schema"
)

// Help is the compact help of one command, as capabilities prints it.
type Help []HelpSection

// HelpSection is one named section of a [Help].
type HelpSection struct {
	Name  string
	Lines []string
}

func (help Help) String() string {
	var b strings.Builder
	for _, section := range help {
		separator := "\n "
		if len(section.Lines) == 1 {
			separator = " "
		}
		b.WriteString(section.Name + ":" + separator + strings.Join(section.Lines, separator) + "\n")
	}
	return b.String()
}

// buildCommandHelp describes spec. Unless isVerbose is true it only names the
// selector inputs, which [BuildGlobalsHelp] describes.
func buildCommandHelp(spec *schema.CommandSpec, isVerbose bool) Help {
	effect := spec.Effect.String()
	if spec.Idempotent && spec.Effect.IsWrite() {
		effect += "; safe to repeat"
	} else if spec.Effect.IsWrite() {
		effect += "; safe to repeat with pinned addresses"
	}
	var errorLines, examples []string
	for _, code := range spec.Errors {
		errorLines = append(errorLines, fmt.Sprintf("%s: %s", code, output.GetCodeInfo(code).Action))
	}
	for _, example := range spec.Examples {
		examples = append(examples, "doctool "+example)
	}
	return slices.DeleteFunc(Help{
		{"intent", []string{spec.Name + ": " + spec.Intent}},
		{"needs", []string{spec.Preconditions}},
		{"input", formatInputLines(spec.Input.GetParams(), isVerbose)},
		{"effect", []string{effect}},
		{"output", []string{spec.Output}},
		{"errors", errorLines},
		{"examples", examples},
	}, func(section HelpSection) bool { return len(section.Lines) == 0 || section.Lines[0] == "" })
}

func formatInputLines(params []schema.Param, isVerbose bool) []string {
	var lines, selectors []string
	for _, param := range params {
		switch {
		case param.Hidden:
		case param.Group == schema.SelectorGroup && !isVerbose:
			selectors = append(selectors, param.FormatUsage())
		case param.Positional:
			lines = append(lines, param.Placeholder+" ("+param.GetFlag()+"): "+param.FormatHelp())
		default:
			lines = append(lines, param.FormatUsage()+": "+param.FormatHelp())
		}
	}
	if len(selectors) > 0 {
		lines = append(lines, "narrow with "+strings.Join(selectors, " "))
	}
	return lines
}

// BuildGlobalsHelp describes the inputs, addresses and codes that all commands share.
func BuildGlobalsHelp() Help {
	var errorLines []string
	for _, info := range output.AllCodes {
		errorLines = append(errorLines, fmt.Sprintf("%s (%d): %s; %s", info.Code, info.ExitCode, info.Meaning, info.Action))
	}
	selectors := (&schema.InputSchema{Struct: (*SelectorFlags)(nil)}).GetParams()
	guards := writeFlagsSchema.GetParams()
	return Help{
		{"flags", formatInputLines(GlobalSchema.GetParams(), true)},
		{"addresses", []string{
			"ep_3: an episode, by its typed number; ep_0 is the text before the first, and two typed 19 are ep_19.1 and ep_19.2",
			"ep_3/sc_2: its second scene, by position; sc_0 is the text before its first heading",
			"ep_3/sc_2#5: that scene's fifth line, whatever is there now",
			"no_12A: a scene, by its typed number; sc~WORDS: by words of its heading, or else of its lines; ep_end, sc_end, #end: the last",
			"ep_3/sc_2#5@k3f9a2: the line that was shown at that revision; it follows doctool's edits, or is refused",
		}},
		{"selectors", append(formatInputLines(selectors, true), "Flags narrow one another. A write needs an address or --in.")},
		{"guards", append(formatInputLines(guards, true), "One address writes at once. --no-apply makes it a dry run. status alone says whether the file changed.")},
		{"calls", []string{
			`In JSON a call is {"command", "input", "globals"}: keys are flags in snake_case, and addresses go in "in".`,
			"Every entry of next is one, and invoke runs it. A guessed correction is a read or a dry run.",
		}},
		{"exits", []string{
			"0: done, or already so", "1: nothing matched, and nothing was written", "2: done, but the script has errors that check reports",
			"3: the call is wrong", "4: refused", "5: a file could not be read, decoded or saved", "70: a bug",
		}},
		{"errors", errorLines},
	}
}
