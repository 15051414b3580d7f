package conformance

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/cli/output"
)

// copyAside returns a copy of m in another directory.
func (m manuscript) copyAside() manuscript {
	directory := filepath.Join(m.TempDir(), "copy")
	m.requireNoError(os.CopyFS(directory, os.DirFS(filepath.Dir(m.path))))
	return manuscript{m.T, filepath.Join(directory, filepath.Base(m.path))}
}

// TestDrafts makes each edit in a copy, and brings it back by a merge, which can be undone. In Word it also accepts
// and rejects the redline.
func TestDrafts(t *testing.T) {
	for _, e := range editCases {
		t.Run(e.name, func(t *testing.T) {
			t.Parallel()
			runInEachVariant(t, func(m manuscript) {
				if e.name == "move an episode" && filepath.Ext(m.path) == "" {
					return // a directory's order is that of its names
				}
				original, base, theirs := m.readStoredContent(), m.copyAside(), m.copyAside()
				theirs.runSuccessfully(slices.Concat(pinAddresses(e.args, m.runSuccessfully("list").Rev), listStrings("--apply"))...)
				expected := strings.NewReplacer(e.replacements...).Replace(script)
				m.runSuccessfully("merge", "--base", base.path, "--theirs", theirs.path, "--apply")
				m.assertOutline(expected)
				if compared := m.runCommand("diff", "--against", theirs.path); compared.Exit != output.ExitNoMatch {
					m.Errorf("diff against theirs exits %d with %v, expected no rows", compared.Exit, compared.Rows)
				}
				if expected == script {
					return
				}
				m.runSuccessfully("diff", "--since", "1")
				m.runSuccessfully("history", "undo", "--apply")
				m.assertFileContent(original, "undo")
				if filepath.Ext(m.path) == ".docx" {
					for decision, outline := range map[string]string{"accept": expected, "reject": script} {
						redline := manuscript{m.T, filepath.Join(m.TempDir(), "redline.docx")}
						theirs.runSuccessfully("export", "--against", base.path, "--output", redline.path)
						redline.runSuccessfully("review", decision, "--in", "*", "--apply")
						redline.assertOutline(outline)
					}
				}
			})
		})
	}
}
