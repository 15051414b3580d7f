package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/cli"
	"github.com/doctool/doctool/internal/cli/output"
)

// fixture is a manuscript in its own temporary directory.
type fixture struct {
	t    *testing.T
	path string
}

func newFixture(t *testing.T, fileName, content string) fixture {
	t.Helper()
	f := fixture{t, filepath.Join(t.TempDir(), fileName)}
	f.writeContent(content)
	return f
}

func readExample(t *testing.T, fileName string) string {
	t.Helper()
	return fixture{t, filepath.Join("../../examples", fileName)}.readContent()
}

func (f fixture) writeContent(content string) {
	f.t.Helper()
	if err := os.WriteFile(f.path, []byte(content), 0o644); err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) readContent() string {
	f.t.Helper()
	data, err := os.ReadFile(f.path)
	if err != nil {
		f.t.Fatal(err)
	}
	return string(data)
}

// processOutput is what one run of doctool printed, and its exit code.
type processOutput struct {
	stdout, stderr string
	exit           output.ExitCode
}

// runMain runs p in this process, with an empty environment unless p has one.
func runMain(t *testing.T, p cli.Process) processOutput {
	var stdout, stderr strings.Builder
	p.Stdout, p.Stderr = &stdout, &stderr
	if p.Getenv == nil {
		p.Getenv = func(string) string { return "" }
	}
	exit := cli.Main(t.Context(), p)
	return processOutput{stdout.String(), stderr.String(), exit}
}

// runProcess runs p on the manuscript.
func (f fixture) runProcess(p cli.Process) processOutput {
	p.Args = append([]string{"-f", f.path}, p.Args...)
	return runMain(f.t, p)
}

func (f fixture) runArgs(args ...string) processOutput { return f.runProcess(cli.Process{Args: args}) }

type row struct {
	Addr, Type, Speaker, Voice, Delivery, Text, Heading string
}

type envelope struct {
	Exit   output.ExitCode
	Result struct{ Status, Addr string }
	Rows   []row
	Error  struct{ Code, Message string }
	Next   []json.RawMessage
}

// runJSON runs args with --json, and requires the only output to be one envelope.
func (f fixture) runJSON(args ...string) envelope {
	f.t.Helper()
	out := f.runArgs(append([]string{"--json"}, args...)...)
	var decoded envelope
	if err := json.Unmarshal([]byte(out.stdout), &decoded); err != nil || out.stderr != "" || decoded.Exit != out.exit {
		f.t.Fatalf("%q: the output is not one envelope: %v\n%s%s", args, err, out.stdout, out.stderr)
	}
	return decoded
}
