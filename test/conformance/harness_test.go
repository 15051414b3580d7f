// Package conformance tests the same promises on every format and on a directory.
//
// testdata has one script in each storage variant. Each has format-specific content, marked "own-N", and an
// irregularly formatted last episode that no edit touches. A new format is one more file there and one more row in
// storageVariants; a new verb is
// one more row in editCases.
package conformance

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/cli"
	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/format/docx"
)

// storageVariant is one format, or a directory, in which the script is stored.
type storageVariant struct {
	name, path    string
	hasBOMAndCRLF bool
}

var storageVariants = []storageVariant{
	{name: "fountain", path: "script.fountain"},
	{name: "drama", path: "script.md"},
	{name: "docx", path: "script.docx"},
	{name: "fdx", path: "script.fdx"},
	{name: "json", path: "script.json"},
	{name: "screenplay layout", path: "screenplay.txt"},
	{name: "docx screenplay", path: "screenplay.docx"},
	{name: "directory", path: "series"},
	{name: "fountain from Windows", path: "script.fountain", hasBOMAndCRLF: true},
	{name: "drama from Windows", path: "script.md", hasBOMAndCRLF: true},
	{name: "fdx from Windows", path: "script.fdx", hasBOMAndCRLF: true},
	{name: "json from Windows", path: "script.json", hasBOMAndCRLF: true},
}

// manuscript is a temporary copy of the script in one storage variant.
type manuscript struct {
	*testing.T
	path string
}

// runInEachVariant runs test on a new copy of each storage variant.
func runInEachVariant(t *testing.T, test func(m manuscript)) {
	for _, f := range storageVariants {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			m := manuscript{t, filepath.Join(t.TempDir(), f.path)}
			switch f.name {
			case "directory":
				m.requireNoError(os.CopyFS(m.path, os.DirFS(filepath.Join("testdata", f.path))))
			case "docx":
				m.requireNoError(os.WriteFile(m.path, m.buildWordFile(codec.Drama, "document.xml"), 0o644))
			case "docx screenplay":
				m.requireNoError(os.WriteFile(m.path, m.buildWordFile(codec.Screenplay, "screenplay.xml"), 0o644))
			default:
				text := m.readFixture(f.path)
				if f.hasBOMAndCRLF {
					text = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
				}
				m.requireNoError(os.WriteFile(m.path, []byte(text), 0o644))
			}
			test(m)
		})
	}
}

func (m manuscript) requireNoError(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m manuscript) readFixture(name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	m.requireNoError(err)
	return string(data)
}

// buildWordFile packs a main part from testdata, without line breaks as Word writes it, into a blank package.
func (m manuscript) buildWordFile(notation codec.Notation, fixtureName string) []byte {
	return m.extendWordPackage(docx.Codec{}.BuildBlankFile(notation), map[string]string{"word/document.xml": strings.ReplaceAll(m.readFixture(fixtureName), "\n", "")})
}

// readStoredContent returns the content of the file, of each file of the directory, or of each part of the Word
// package.
func (m manuscript) readStoredContent() string {
	files := os.DirFS(m.path)
	if data, err := os.ReadFile(m.path); err == nil {
		if files, err = zip.NewReader(bytes.NewReader(data), int64(len(data))); err != nil {
			return string(data)
		}
	}
	var all strings.Builder
	m.requireNoError(fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, ".doctool/") {
			return err
		}
		data, err := fs.ReadFile(files, name)
		fmt.Fprintf(&all, "-- %s --\n%s", name, data)
		return err
	}))
	return all.String()
}

// envelope is the subset of the JSON envelope that the tests inspect.
type envelope struct {
	Exit   output.ExitCode `json:"-"`
	Rev    string
	Result struct {
		Status, Plan, Text string
		Change, Hits, Left int
	}
	Rows  []row
	Error struct{ Code, Message string }
}

type row struct {
	Addr, Title, Heading, Cast, Type, Speaker, Voice, Delivery, Text string
	ID, Author                                                       string
}

// runCommand runs args through the program's entry point.
func (m manuscript) runCommand(args ...string) envelope {
	m.Helper()
	var stdout bytes.Buffer
	var e envelope
	e.Exit = cli.Main(m.Context(), cli.Process{
		Args: append([]string{"--json", "-f", m.path}, args...), Stdout: &stdout, Stderr: io.Discard,
		Getenv: func(string) string { return "" },
	})
	m.requireNoError(json.Unmarshal(stdout.Bytes(), &e))
	return e
}

// runSuccessfully is runCommand for a command that must succeed.
func (m manuscript) runSuccessfully(args ...string) envelope {
	m.Helper()
	e := m.runCommand(args...)
	if e.Exit != output.ExitDone && e.Exit != output.ExitFindings {
		m.Fatalf("%q exits %d: %s", args, e.Exit, e.Error.Message)
	}
	return e
}

func (m manuscript) listRows(level string) []row {
	m.Helper()
	return m.runSuccessfully("list", "--in", "*", "--level", level).Rows
}

// renderOutline returns the rows of list in the notation of the script constant. It shows only the cast members who
// never speak, since only a cast list can name them.
func (m manuscript) renderOutline() string {
	m.Helper()
	isChildOf := func(r, parent row, mark string) bool {
		location, _, _ := strings.Cut(parent.Addr, "@")
		return strings.HasPrefix(r.Addr, location+mark)
	}
	b := bytes.NewBufferString("\n")
	scenes, lines := m.listRows("scene"), m.listRows("line")
	isSpeaker := map[string]bool{}
	for _, l := range lines {
		isSpeaker[l.Speaker] = true
	}
	for _, episode := range m.listRows("episode") {
		location, _, _ := strings.Cut(episode.Addr, "@")
		fmt.Fprintln(b, strings.TrimSpace(location+" "+episode.Title))
		for ; len(scenes) > 0 && isChildOf(scenes[0], episode, "/"); scenes = scenes[1:] {
			cast := slices.DeleteFunc(strings.Split(scenes[0].Cast, ", "), func(name string) bool { return isSpeaker[name] })
			fmt.Fprintln(b, strings.TrimSuffix("* "+scenes[0].Heading+" | "+strings.Join(cast, ", "), " | "))
			for ; len(lines) > 0 && isChildOf(lines[0], scenes[0], "#"); lines = lines[1:] {
				l := lines[0]
				fmt.Fprintf(b, "%s: %s\n", strings.TrimRight(strings.Join([]string{l.Type, l.Speaker, l.Voice, l.Delivery}, "/"), "/"), l.Text)
			}
		}
	}
	return b.String()
}
