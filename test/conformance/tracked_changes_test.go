package conformance

import (
	"path/filepath"
	"testing"

	"github.com/doctool/doctool/internal/cli/output"
)

func TestTrackingProtectionPermitsOnlyTrackedEdits(t *testing.T) {
	directory := manuscript{t, t.TempDir()}
	m := manuscript{t, directory.writeWordEpisode(1, `<w:documentProtection w:edit="trackedChanges" w:enforcement="1"/>`)}
	m.runSuccessfully("set", "text", "ep_1/sc_1#1", "--to", "来吧。")
	m.runSuccessfully("review", "list")
	content := m.readStoredContent()
	for _, args := range [][]string{
		{"set", "text", "ep_1/sc_1#1", "--to", "好。", "--no-track"}, {"review", "accept", "*", "--apply"}, {"review", "reject", "*", "--apply"},
	} {
		if actual := m.runCommand(args...); actual.Exit != output.ExitRefused || m.readStoredContent() != content {
			t.Errorf("%q: got %+v, expected a refusal", args, actual)
		}
	}
}

// Word restores the script on rejection and Final Draft refuses it. The other formats refuse tracking itself.
func TestReviewVerbs(t *testing.T) {
	runInEachVariant(t, func(m manuscript) {
		extension, original := filepath.Ext(m.path), m.renderOutline()
		edit := []string{"replace", m.listRows("line")[1].Addr, "--from", "paid", "--to", "begged"}
		if extension != ".docx" && extension != ".fdx" {
			content := m.readStoredContent()
			for _, args := range [][]string{{"review", "start"}, append(edit, "--track")} {
				if actual := m.runCommand(args...); actual.Exit != output.ExitRefused || m.readStoredContent() != content {
					m.Errorf("%q: got %+v, expected a refusal", args, actual)
				}
			}
			return
		}
		m.runSuccessfully("review", "start")
		m.runSuccessfully(edit...)
		edited := m.renderOutline()
		rejection := m.runCommand("review", "reject", "*", "--apply")
		if extension == ".docx" {
			if actual := m.renderOutline(); actual != original {
				m.Errorf("the rejection gave\n%s", actual)
			}
			m.runSuccessfully("history", "undo", "--apply")
		} else if rejection.Exit != output.ExitRefused {
			m.Errorf("got %+v, expected a refusal", rejection)
		}
		m.runSuccessfully("review", "accept", "*", "--apply")
		if listed := m.runCommand("review", "list"); listed.Exit != output.ExitNoMatch || m.renderOutline() != edited {
			m.Errorf("the acceptance left %+v in\n%s", listed, m.renderOutline())
		}
	})
}
