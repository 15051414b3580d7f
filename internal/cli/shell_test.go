package cli_test

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"
)

// shell is one running sh that splits command lines into words. Its doctool
// function only prints its arguments, so a test runs them in its own process.
type shell struct {
	t      *testing.T
	stdin  io.Writer
	stdout *bufio.Reader
}

func startShell(t *testing.T) shell {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no POSIX shell")
	}
	cmd := exec.CommandContext(t.Context(), "sh")
	stdin, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	fmt.Fprintf(stdin, "%s\n", `doctool() { printf '%s\0' "$@"; }`)
	return shell{t, stdin, bufio.NewReader(stdout)}
}

// splitWords returns the arguments that the shell passes to doctool for commandLine.
func (s shell) splitWords(commandLine string) []string {
	s.t.Helper()
	const terminator = 0xff // never valid in UTF-8
	fmt.Fprintf(s.stdin, "eval '%s'; printf '\\%o'\n", strings.ReplaceAll(commandLine, "'", `'\''`), terminator)
	words, err := s.stdout.ReadString(terminator)
	if err != nil {
		s.t.Fatalf("sh cannot parse %s: %v", commandLine, err)
	}
	return strings.Split(strings.TrimSuffix(words, "\x00\xff"), "\x00")
}

// parseNextSteps returns the arguments of each next: line in out.
func (s shell) parseNextSteps(out processOutput) [][]string {
	s.t.Helper()
	var steps [][]string
	for line := range strings.Lines(out.stderr) {
		if commandLine, ok := strings.CutPrefix(line, "next: "); ok {
			steps = append(steps, s.splitWords(strings.TrimSuffix(commandLine, "\n")))
		}
	}
	return steps
}
