package cli_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/cli"
	"github.com/doctool/doctool/internal/cli/output"
)

// TestNextStepsRunAsPrinted follows the first next: line of each kind of error
// and preview through a shell, with a file name and a text that need quoting.
func TestNextStepsRunAsPrinted(t *testing.T) {
	sh := startShell(t)
	const (
		name    = "-it's a \"draft\" $(x) `y` #1 剧本!.fountain"
		special = "it's \"$HOME\" `id` \\n 100% *; 好! ${x}"
		text    = "# Episode 1\n\nINT. A - DAY\n\nThe cat and the dog. the end\n\nBO\nIt’s --format time.\n\n# Episode 2\n\nEXT. B - DAY\n\nRain.\n\n# Episode 2\n\nEXT. C - DAY\n\nSun.\n"
		line1   = "ep_1/sc_1#1"
		speech  = "ep_1/sc_1#2"
	)
	for _, test := range []struct {
		args        []string
		stdin, code string
		// After stepCount next: lines, expected is in the file or on stdout. A guess
		// takes two steps to write, since the first is a dry run.
		stepCount int
		expected  string
	}{
		{[]string{"replace", "--in", "*", "--from", "cat", "--to", special}, "", "", 1, "The " + special + " and"},
		{[]string{"set", "text", speech, "--to", "-x\t" + special + "\n" + special, "--dry-run"}, "", "", 1, "BO\n-x\t" + special + "\n" + special + "\n"},
		{[]string{"replace", "ep_1", "--from", "cat ", "--to", "cat\n"}, "", "", 1, "The cat\nand"},
		{[]string{"set", "source", "ep_1/sc_1", "--to-file", "-"}, special + "\n\nAL\nHo.\n", "", 1, "DAY\n\n" + special + "\n\nAL\nHo.\n\n#"},
		{[]string{"do", "-"}, "# two\nset text " + speech + " --to <<E\n" + special + "\nE\ndelete " + line1 + "\n", "", 1, "DAY\n\nBO\n" + special + "\n"},
		{[]string{"patch", "-"}, `[{"command":"delete",` + "\n" + `"input":{"in":"` + line1 + `"}}]`, "", 1, "DAY\n\nBO\n"},
		{[]string{"replace", line1, "--from", "the", "--to", special}, "", "AMBIGUOUS_MATCH", 2, special + " dog. " + special + " end"},
		{[]string{"replace", speech, "--from", "--format", "--to", "tea"}, "", "USAGE", 1, "It’s tea time"},
		{[]string{"replace", speech, "--from", "time", "--to", "--dry-run"}, "", "USAGE", 2, "--format --dry-run."},
		{[]string{"replace", "--from", "cat", "--to", "cow", "--apply"}, "", "USAGE", 2, "The cow"},
		{[]string{"replace", line1, "cat", special}, "", "USAGE", 2, "The " + special + " and"},
		{[]string{"sed", line1, "--old", "cat", "--new", "cow", "-i"}, "", "USAGE", 2, "The cow"},
		{[]string{"set", "txt", line1, "--to", "a", "--to", special}, "", "USAGE", 2, "\n" + special + "\n"},
		{[]string{"set", "type", line1, "--to", "captoin"}, "", "USAGE", 2, "end <"},
		{[]string{"list", "--match", "RAIN", "-i"}, "", "USAGE", 1, "Rain."},
		{[]string{"list", "character:BO"}, "", "BAD_ADDRESS", 1, speech + "@"},
		{[]string{"delete", "--match", "It’s --format"}, "", "USAGE", 2, "end\n\n# Episode 2"},
		{[]string{"list", "--where", "locaton=b"}, "", "USAGE", 1, "Rain."},
		{[]string{"list", "--max-output-bytes", "9"}, "", "USAGE", 1, "ep_2.2"},
		{[]string{"set", "text", "ep1/sc1#1", "--to", special}, "", "BAD_ADDRESS", 2, "\n" + special + "\n"},
		{[]string{"get", "1"}, "", "BAD_ADDRESS", 1, "The cat"},
		{[]string{"replace", line1, "--regex", "--from", "(c)at", "--to", `\1ow`}, "", "BAD_PATTERN", 2, "The cow"},
		{[]string{"replace", line1, "--regex", "--from", "cat", "--to", "US$1.50"}, "", "BAD_PATTERN", 2, "The US$1.50 and"},
		{[]string{"list", "--regex", "--match", "dog. the end)"}, "", "BAD_PATTERN", 1, ""},
		{[]string{"get", "ep_1/sc_1#7"}, "", "NOT_FOUND", 1, speech + "@"},
		{[]string{"set", "text", "ep_2/sc_1#1", "--to", special}, "", "AMBIGUOUS_ADDRESS", 2, "B - DAY\n\n" + special},
		{[]string{"delete", speech + "@aaaaaa"}, "", "STALE_ADDRESS", 1, speech + "@"},
		{[]string{"list", "--in", "*", "--cursor", "1.aaaaaa"}, "", "STALE_CURSOR", 1, "The cat"},
		{[]string{"replace", "ep_1", "--from", "cat", "--to", "cow", "--apply", "--if-plan", "p00000"}, "", "PLAN_CHANGED", 2, "The cow"},
		{[]string{"set", "speaker", line1, "--to", "AL"}, "", "PRECONDITION", 2, "AL\nThe cat"},
		{[]string{"delete", "--in", "*", "--match", "It’s --format"}, "", "PRECONDITION", 2, "end\n\n# Episode 2"},
		{[]string{"insert", "--in", speech, "--text", special}, "", "USAGE", 2, "time.\n\n" + special},
		{[]string{"do", "-e", "delete " + speech, "-e", `replace ep_1 --from "it's \"x\"" --to y`}, "", "NO_MATCH", 2, "end\n\n# Episode 2"},
		{[]string{"do", "-e", "delete " + speech + " --apply"}, "", "BAD_SCRIPT", 2, "end\n\n# Episode 2"},
		{[]string{"replace", speech, "--from", "It's", "--to", "Tis"}, "", "", 2, "Tis --format"},
		{[]string{"replace", speech, "--from", "BO", "--to", "AL"}, "", "", 2, "AL\nIt"},
		{[]string{"list", "--match", "RAIN"}, "", "", 1, "Rain."},
		{[]string{"list", "--in", "*", "--limit", "3"}, "", "", 1, "Sun."},
		{[]string{"set", "text", line1, "--to", "Hello", "there."}, "", "USAGE", 1, "\nHello there.\n"},
		{[]string{"set", "text", line1, "--to", "Room", "12"}, "", "USAGE", 2, "\nRoom 12\n"},
		{[]string{"set", "time", "ep_1", "--to", "DUSK", "--apply", "true"}, "", "USAGE", 1, "A - DUSK"},
		{[]string{"delete", "--episode", "1", "--scene", "1", "--line", "1"}, "", "USAGE", 2, "DAY\n\nBO\n"},
		{[]string{"list", "--match", "the", "dog"}, "", "USAGE", 1, "The cat"},
		{[]string{"get", "--in", "ep_1..ep_2.1/sc_1"}, "", "BAD_ADDRESS", 1, "Rain."},
		{[]string{"set", "text", line1, "--to", ""}, "", "PRECONDITION", 2, "DAY\n\nBO\n"},
		{[]string{"get", "--scene", "1", "ep_1"}, "", "USAGE", 1, "The cat"},
	} {
		f := newFixture(t, name, text)
		out := f.runProcess(cli.Process{Args: test.args, Stdin: strings.NewReader(test.stdin)})
		if strings.HasPrefix(out.stderr, "error["+test.code+"]") != (test.code != "") {
			t.Errorf("%q: expected code %q, got\n%s", test.args, test.code, out.stderr)
			continue
		}
		transcript := out.stderr
		for range test.stepCount {
			steps := sh.parseNextSteps(out)
			if len(steps) == 0 || f.readContent() != text {
				t.Errorf("%q: expected a next: line and an unchanged file, got\n%s", test.args, transcript)
				break
			}
			out = runMain(t, cli.Process{Args: steps[0]})
			transcript += out.stderr
		}
		result := out.stdout
		if f.readContent() != text {
			result = f.readContent()
		}
		if !out.exit.IsSuccess() || !strings.Contains(result, test.expected) {
			t.Errorf("%q did not lead to %q:\n%s\n%s", test.args, test.expected, transcript, result)
		}
	}
}

const pilot = `# Episode 1

INT. HALL - DAY

A lamp burns.

MARA
A lamp again.

EXT. PIER - NIGHT

A lamp sways.

# Episode 2

INT. SHED - DAY

A lamp cracks.

JONAS
A lamp broke.

MARA
A lamp mends.

EXT. ROAD - DUSK

A lamp fades.
`

// TestFirstNextStep compares the first next step of each mistake, without its
// -f, to the expected one. No call may change the file.
func TestFirstNextStep(t *testing.T) {
	sh := startShell(t)
	const none, listScenes = "", "list --level scene"
	for commandLine, expected := range map[string]string{
		// A guess is a dry run, and never widens the selection.
		"delete --scene 2 --apply":                                   listScenes,
		"delete ep_1/sc_1 --episode 2 --apply":                       listScenes,
		"delete ep_1 --scene 2 --apply":                              "delete ep_1/sc_2 --dry-run",
		"delete 'sc_1#2'":                                            "delete 'ep_1/sc_1#2' --dry-run",
		"delete 'ep_1/sc_1#2' --yes --force":                         "delete 'ep_1/sc_1#2' --dry-run",
		"replace --in '*' --episode ep_2 --from lamp --to x --apply": "replace ep_2 --from lamp --to x --dry-run",
		"replace ep_1 --addr ep_2 --from lamp --to x --apply":        listScenes,
		"replace ep_1 --old lamp --to x --speker MARA --apply":       "replace ep_1 --from lamp --to x --speaker MARA --dry-run",
		"set text 'ep_1/sc_1#1' --to --dry-run":                      "set text 'ep_1/sc_1#1' --to=--dry-run --dry-run",
		"set text 'ep_1/sc_1#1' --to Fog. dry-run":                   "set text 'ep_1/sc_1#1' --to 'Fog. dry-run' --dry-run",
		"set text 'ep1/sc1#1' --too Fog.":                            "set text 'ep_1/sc_1#1' --to Fog. --dry-run",
		// A negation is kept, or there is no step.
		"replace --in '*' --from lamp --to x --no-apply":               none,
		"delete 'ep_1/sc_1#2' --no-apply":                              none,
		"delete 'ep_1/sc_1#2' --apply=false":                           none,
		"delete 'ep_1/sc_1#2' --apply=No":                              none,
		"delete 'ep_1/sc_1#2' --no-apply --apply":                      none,
		"delete 'ep_1/sc_1#2' --no-apply=false":                        none,
		"delete 'ep_1/sc_1#2' --apply no":                              "delete 'ep_1/sc_1#2' --apply=false",
		"replace --from lamp --to x --no-apply":                        "replace --from lamp --to x --apply=false --in '*' --dry-run",
		"delete 'ep_1/sc_1#2' --noapply":                               "delete 'ep_1/sc_1#2' --apply=false --dry-run",
		"delete 'ep_1/sc_1#2' --dont-write":                            "delete 'ep_1/sc_1#2' --apply=false --dry-run",
		"set text 'ep_1/sc_1#1' --to --no-apply":                       none,
		"set text 'ep_1/sc_1#1' --to --apply=false":                    none,
		"replace 'ep_1/sc_1#2' --from a --to x --no-all":               none,
		"do -e 'replace ep_1/sc_1#2 --from a --to x --no-all' --apply": none,
		"replace ep_1 --from lamp --to x --not-speaker MARA --apply":   none,
		"replace ep_1 --from lamp --to x --nospeaker MARA --apply":     none,
		// A step that would fail, or mean something else, is omitted.
		"entity list --fields addr,speeches":   none,
		"list --fields line":                   none,
		"export --too html --output x.rtf":     "export --to html --output x.html",
		"export --from-file t":                 none,
		"replace ep_1 --from-file t --to x":    none,
		"replace ep_1 --from a --old b --to x": none,
		"export --to rtf":                      none,
		"list --limt many":                     none,
		"invoke --jsno '{}'":                   none,
	} {
		f := newFixture(t, "a.fountain", pilot)
		out := f.runArgs(sh.splitWords("doctool " + commandLine)...)
		var actual, expectedArgs []string
		if steps := sh.parseNextSteps(out); len(steps) > 0 {
			actual = slices.DeleteFunc(steps[0], func(arg string) bool { return arg == "-f" || arg == f.path })
		}
		if expected != none {
			expectedArgs = sh.splitWords("doctool " + expected)
		}
		if !slices.Equal(actual, expectedArgs) || f.readContent() != pilot {
			t.Errorf("%s: expected the step %q and an unchanged file, got\n%s%s", commandLine, expected, out.stdout, out.stderr)
		}
	}
}

func TestBareSceneNumberLeadsToPreviewOfThatScene(t *testing.T) {
	const content = "第3集\n3-2 日 内 客厅\n甲：一。\n3-3 夜 外 码头\n乙：二。\n"
	f := newFixture(t, "a.txt", content)
	step := startShell(t).parseNextSteps(f.runArgs("delete", "3-2", "--apply"))[0]
	preview := runMain(t, cli.Process{Args: step}).stdout
	if !strings.HasPrefix(preview, "status=dry-run ") || !strings.Contains(preview, `"3-2 日 内 客厅"`) || !strings.Contains(preview, "ep_3/sc_1") || f.readContent() != content {
		t.Errorf("%q printed\n%s", step, preview)
	}
}

func TestJSONMistakesAreCorrectedAsDryRuns(t *testing.T) {
	for callJSON, expected := range map[string]string{
		`{"command":"delete","input":{"in":"ep_1/sc_1#2","apply":false}}`:              "",
		`{"command":"delete","input":{"in":"ep_1/sc_1#2","no_apply":false}}`:           "",
		`{"command":"delete","input":{"in":"ep_1/sc_1#2","no_apply":true}}`:            `"delete","input":{"in":"ep_1/sc_1#2","apply":false,"dry_run":true}`,
		`{"command":"delete","input":{"scene":2,"apply":true}}`:                        `"list"`,
		`{"command":"rm","addr":"ep_1/sc_1#2"}`:                                        `"delete","input":{"in":"ep_1/sc_1#2","dry_run":true}`,
		`{"command":"delete","input":{"in":"*","episode":2,"scene":2,"apply":true}}`:   `"delete","input":{"in":"ep_2/sc_2","dry_run":true}`,
		`{"command":"replace","input":{"in":"ep_1","from":"a","old":"lamp","to":"x"}}`: "",
	} {
		f := newFixture(t, "a.fountain", pilot)
		steps := f.runJSON("invoke", callJSON).Next
		if f.readContent() != pilot || (len(steps) == 0) != (expected == "") || len(steps) > 0 && !strings.HasPrefix(string(steps[0]), `{"command":`+expected) {
			t.Errorf("%s: expected the step %s and an unchanged file, got %s", callJSON, expected, steps)
		}
	}
}

func TestOmittedStepExplainsItsFailure(t *testing.T) {
	out := newFixture(t, "a.fountain", pilot).runArgs("list", "--limt", "many")
	if expected := `the correction (use --limit) also fails: --limit takes a whole number, not "many"`; !strings.Contains(out.stderr, expected) {
		t.Errorf("expected %s, got\n%s", expected, out.stderr)
	}
}

func TestUnsupportedIntentHasNoRows(t *testing.T) {
	for _, query := range []string{
		"translate the script to French", "add a watermark",
		"summarize episode 3", "make the scene funnier and sell it", "cast actors by email", "outsource a scene", "把剧本翻译成英文", "给角色画头像",
	} {
		out := runMain(t, cli.Process{Args: []string{"capabilities", "--intent", query}})
		if out.exit != output.ExitNoMatch || out.stdout != "command\tintent\n" {
			t.Errorf("%q: exit %d with\n%s", query, out.exit, out.stdout)
		}
	}
	// The text to search for may be anything.
	if out := runMain(t, cli.Process{Args: []string{"capabilities", "--intent", "replace email with letter"}}); !strings.Contains(out.stdout, "\nreplace\t") {
		t.Errorf("replace is not found:\n%s", out.stdout)
	}
}
