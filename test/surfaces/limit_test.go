package surfaces

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/infra/disktest"
)

// runWithOutputLimit runs args with --max-output-bytes limit, and checks that stdout is within it.
func runWithOutputLimit(t *testing.T, limit int, args ...string) processResult {
	t.Helper()
	out := runDoctool(append(slices.Clip(args), "--max-output-bytes", strconv.Itoa(limit))...)
	if len(out.stdout) > limit || !utf8.ValidString(out.stdout) || out.exit == output.ExitBug {
		t.Fatalf("%.200q gives %d bytes for a limit of %d: %+v", args, len(out.stdout), limit, out)
	}
	if slices.Contains(args, "--json") {
		decodeJSON[envelope](t, out.stdout)
	}
	return out
}

func TestOutputLimitNearBoundary(t *testing.T) {
	enterWorkspace(t)
	for _, file := range []string{pilot, "夜航.txt"} {
		for _, line := range []string{"list --in '*'", "get", "get --addr", "list --in '*' --format table", "list --in '*' --json", "get --json",
			"replace --in '*' --regex --from '^' --to 啊 --diff", "replace --in '*' --regex --from '^' --to 啊 --diff --json"} {
			args := append(splitShellWords(t, line), "-f", file)
			fullOutput := runWithOutputLimit(t, 9999, args...).stdout
			// A next step repeats the limit, which may be a digit shorter.
			size := len(runWithOutputLimit(t, len(fullOutput), args...).stdout)
			for limit := 512; limit <= size+8; limit++ {
				if limit == 560 {
					limit = max(limit, size-24)
				}
				out := runWithOutputLimit(t, limit, args...)
				isTruncationReported := strings.Contains(out.stdout+out.stderr, "cursor") || strings.Contains(out.stdout+out.stderr, "left out")
				if out.exit != output.ExitDone || isTruncationReported != (limit < size) {
					t.Fatalf("%s at %d of %d bytes: %+v", args, limit, size, out)
				}
			}
		}
	}
}

func TestPagesConcatenateToFullOutput(t *testing.T) {
	enterWorkspace(t)
	for _, file := range []string{pilot, "夜航.txt"} {
		for header, args := range map[string][]string{"": {"get", "-f", file}, "addr\ttype\tspeaker\tvoice\tdelivery\ttext\n": {"list", "-f", file, "--in", "*"}} {
			actual, expected := header, runDoctool(args...).stdout
			if header == "" && expected != disktest.ReadTestFile(t, file) {
				t.Errorf("get gives\n%s", expected)
			}
			for more := true; more; {
				out := runWithOutputLimit(t, 512, args...)
				actual += strings.TrimPrefix(out.stdout, header)
				var next string
				if _, next, more = strings.Cut(out.stderr, "next: doctool "); more {
					args = splitShellWords(t, strings.Replace(next, "--max-output-bytes 512", "", 1))
				}
			}
			if actual != expected {
				t.Errorf("got\n%s\nexpected\n%s", actual, expected)
			}
		}
	}
}

func TestUnpageableOutputSuggestsFile(t *testing.T) {
	enterWorkspace(t)
	file := writeSeries(t, 10)
	for _, args := range [][]string{{"list", "--in", "*", "--format", "addr"}, {"list", "--in", "*", "-0"}, {"export", "--to", "html"}, {"capabilities", "globals"}} {
		args = append(args, "-f", file)
		out := runWithOutputLimit(t, 512, args...)
		_, next, _ := strings.Cut(out.stderr, "next: doctool ")
		if out.exit != output.ExitRefused || out.stdout != "" || next == "" {
			t.Fatalf("%s gives %+v", args, out)
		}
		again := splitShellWords(t, next)
		saved := again[len(again)-1]
		assertContains(t, runDoctool(again...).stdout, saved)
		if disktest.ReadTestFile(t, saved) != runDoctool(args...).stdout {
			t.Errorf("%s saves %s", args, disktest.ReadTestFile(t, saved))
		}
		requireNoError(t, os.Remove(saved))
	}
	assertContains(t, runDoctool("list", "-f", file, "--max-output-bytes", "511").stderr, "at least 512")
}

func TestOutputOverwritesOnlyByForceAndNeverTheManuscript(t *testing.T) {
	enterWorkspace(t)
	original := disktest.ReadTestFile(t, pilot)
	requireNoError(t, os.WriteFile("kept.txt", []byte("kept"), 0o644))
	requireNoError(t, os.Symlink(pilot, "link.txt"))
	for _, verb := range [][]string{{"list"}, {"capabilities"}, {"skill"}, {"delete", "ep_1/sc_1#1"}} {
		for _, outputArgs := range [][]string{{"kept.txt"}, {pilot, "--force"}, {"link.txt", "--force"}} {
			if out := runDoctool(slices.Concat(verb, []string{"-f", pilot, "--output"}, outputArgs)...); out.exit != output.ExitRefused {
				t.Errorf("%s --output %s gives %+v", verb, outputArgs, out)
			}
		}
	}
	if disktest.ReadTestFile(t, pilot) != original || disktest.ReadTestFile(t, "kept.txt") != "kept" {
		t.Fatal("a file was overwritten")
	}
	runDoctool("list", "-f", pilot, "--output", "kept.txt", "--force")
	assertContains(t, disktest.ReadTestFile(t, "kept.txt"), "Spring Tide")
}

func TestReceiptsAndErrorsAreTruncatedToLimit(t *testing.T) {
	enterWorkspace(t)
	for _, letter := range []string{"x", "夜", `"`, "\u2028", "\x01"} {
		long := "A" + strings.Repeat(letter, 900) + "z"
		for _, args := range [][]string{
			{"set", "text", "ep_1/sc_1#1", "--to", long, "--diff"},
			{"insert", "--after", "ep_1/sc_1#1", "--text", long},
			{"replace", "--in", "*", "--from", "ledger", "--to", long, "--apply", "--diff"},
			{"entity", "rename", "IVY", "--to", long, "--apply"},
			{"history", "undo", "--apply"},
			{"list", long}, {"list", "--" + long}, {long}, {"list", "--where", long},
		} {
			for _, tier := range []string{"--json", "--format=tsv"} {
				before := disktest.ReadTestFile(t, pilot)
				out := runWithOutputLimit(t, 512, append(args, "-f", pilot, tier)...)
				if changed := disktest.ReadTestFile(t, pilot) != before; changed != strings.Contains(strings.ReplaceAll(out.stdout, `":"`, "="), "status=written") || changed && !out.exit.IsSuccess() {
					t.Errorf("%.60q changed=%t: %+v", args, changed, out)
				}
			}
		}
	}
}

func TestTruncatedPreviewKeepsSamplesAndPlan(t *testing.T) {
	enterWorkspace(t)
	out := runWithOutputLimit(t, 1024, "do", "-f", pilot, "--json", "-e", "set text ep_1/sc_1#1 --to "+strings.Repeat("x", 2000))
	preview := decodeJSON[envelope](t, out.stdout)
	if assertContains(t, out.stdout, "--if-plan "+preview.Result.Plan); len(preview.Rows) != 1 || strings.Contains(out.stdout, "left out") {
		t.Error(out.stdout)
	}
}
