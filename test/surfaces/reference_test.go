package surfaces

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/cli/command"
	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/infra/disktest"
)

var update = flag.Bool("update", false, "rewrite docs/reference.md")

const regenerateCommand = "go test ./test/surfaces -run TestReference -update"

func TestReferenceIsCurrent(t *testing.T) {
	path := filepath.Join(repositoryPath, "docs", "reference.md")
	if *update {
		requireNoError(t, os.WriteFile(path, []byte(renderReference()), 0o644))
	}
	if disktest.ReadTestFile(t, path) != renderReference() {
		t.Errorf("docs/reference.md is out of date; run: %s", regenerateCommand)
	}
}

func renderReference() string {
	var b strings.Builder
	fmt.Fprintf(&b, "# Command reference\n\nGenerated from the command specs by `%s`.\n", regenerateCommand)
	b.WriteString("The examples run on a copy of `examples/`.\n\n| Command | Does |\n|---|---|\n")
	for _, c := range command.ListCommands() {
		fmt.Fprintf(&b, "| [`%s`](#%s) | %s |\n", c.Name, strings.ReplaceAll(c.Name, " ", "-"), escapeMarkdown(c.Intent))
	}
	b.WriteString("\n## What all commands share\n")
	for _, part := range command.BuildGlobalsHelp() {
		fmt.Fprintf(&b, "\n### %s\n\n", capitalizeFirst(part.Name))
		for _, line := range part.Lines {
			if term, meaning, ok := strings.Cut(line, ": "); ok && len(term) < 30 {
				fmt.Fprintf(&b, "- `%s`: %s\n", term, escapeMarkdown(meaning))
			} else {
				fmt.Fprintf(&b, "- %s\n", escapeMarkdown(line))
			}
		}
	}
	for _, section := range command.ListSections() {
		fmt.Fprintf(&b, "\n## %s\n", section.Name)
		for _, c := range section.Commands {
			writeCommandSection(&b, c)
		}
	}
	return b.String()
}

func writeCommandSection(b *strings.Builder, c *schema.CommandSpec) {
	fmt.Fprintf(b, "\n### %s\n\n%s\n\n| Input | Meaning |\n|---|---|\n", c.Name, escapeMarkdown(strings.TrimSpace(capitalizeFirst(c.Intent)+". "+c.Preconditions)))
	shared := map[string][]string{}
	for _, p := range c.Input.GetParams() {
		switch {
		case p.Hidden:
		case p.Group != "":
			shared[p.Group] = append(shared[p.Group], "`"+p.GetFlag()+"`")
		case p.Positional:
			fmt.Fprintf(b, "| `%s`, `%s` | %s |\n", p.Placeholder, p.FormatUsage(), escapeMarkdown(p.FormatHelp()))
		default:
			fmt.Fprintf(b, "| `%s` | %s |\n", p.FormatUsage(), escapeMarkdown(p.FormatHelp()))
		}
	}
	for _, kind := range []string{"selector", "guard"} {
		if flags := shared[kind]; flags != nil {
			fmt.Fprintf(b, "| %s | see [%ss](#%[2]ss) |\n", strings.Join(flags, " "), kind)
		}
	}
	fmt.Fprintf(b, "\n- Effect: %s\n- Output: %s\n", c.Effect, escapeMarkdown(c.Output))
	for _, code := range c.Errors {
		fmt.Fprintf(b, "- `%s`: %s\n", code, escapeMarkdown(output.GetCodeInfo(code).Action))
	}
	fmt.Fprintf(b, "\n```sh\ndoctool %s\n```\n", strings.Join(c.Examples, "\ndoctool "))
}

func capitalizeFirst(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func escapeMarkdown(text string) string {
	return strings.NewReplacer("|", `\|`, "*", `\*`, "<", `\<`, "$", `\$`, "[", `\[`).Replace(text)
}
