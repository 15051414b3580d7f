package conformance

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/infra/format/docx"
)

// buildWordPackage returns a blank Word package with parts, a map from name to content, added or replaced.
func (m manuscript) buildWordPackage(parts map[string]string) []byte {
	return m.extendWordPackage(docx.Codec{}.BuildBlankFile(""), parts)
}

// extendWordPackage returns the Word file content with parts added or replaced.
func (m manuscript) extendWordPackage(content string, parts map[string]string) []byte {
	reader, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	m.requireNoError(err)
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, part := range reader.File {
		if _, isReplaced := parts[part.Name]; !isReplaced {
			m.requireNoError(writer.Copy(part))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		part, err := writer.Create(name)
		m.requireNoError(err)
		_, err = io.WriteString(part, parts[name])
		m.requireNoError(err)
	}
	m.requireNoError(writer.Close())
	return archive.Bytes()
}

// writeWordEpisode writes an episode's file, with the given settings and a comment, into the directory m.
func (m manuscript) writeWordEpisode(number int, settings string) string {
	const relationshipType = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
	path := filepath.Join(m.path, fmt.Sprintf("ep%02d.docx", number))
	m.requireNoError(os.WriteFile(path, m.buildWordPackage(map[string]string{
		"word/document.xml": fmt.Sprintf(`<w:document><w:body><w:p><w:r><w:t>第%d集</w:t></w:r></w:p><w:p><w:r><w:t>%[1]d-1 日 内 面馆</w:t></w:r></w:p>`+
			`<w:p><w:r><w:t>阿禾：走吧。</w:t></w:r><w:r><w:commentReference w:id="1"/></w:r></w:p></w:body></w:document>`, number),
		"word/_rels/document.xml.rels": `<Relationships><Relationship Id="rId1" Type="` + relationshipType + `settings" Target="settings.xml"/>` +
			`<Relationship Id="rId2" Type="` + relationshipType + `comments" Target="comments.xml"/></Relationships>`,
		"word/settings.xml": "<w:settings>" + settings + "</w:settings>",
		"word/comments.xml": `<w:comments><w:comment w:id="1"><w:p><w:r><w:t>recast her</w:t></w:r></w:p></w:comment></w:comments>`,
	}), 0o644))
	return path
}

func TestWordExportHasNoHiddenText(t *testing.T) {
	directory := t.TempDir()
	m, exported := manuscript{t, filepath.Join(directory, "a.docx")}, manuscript{t, filepath.Join(directory, "b.docx")}
	m.requireNoError(os.WriteFile(m.path, m.buildWordPackage(map[string]string{
		"word/document.xml": `<w:document><w:body><w:p><w:r><w:t>1-1 日 内 面馆</w:t></w:r></w:p>` +
			`<w:p><w:r><w:t>阿禾：走吧。</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>recast her</w:t></w:r></w:p></w:body></w:document>`,
	}), 0o644))
	m.runSuccessfully("export", "--output", exported.path)
	if content := exported.readStoredContent(); !strings.Contains(content, "走吧") || strings.Contains(content, "recast her") {
		t.Errorf("expected the speech and no hidden text in:\n%s", content)
	}
}

func TestNewWordFileHasNoOtherComments(t *testing.T) {
	m := manuscript{t, t.TempDir()}
	m.writeWordEpisode(1, "")
	m.runSuccessfully("insert", "--after", "ep_1", "--type", "episode", "--text", "Two")
	created := manuscript{t, filepath.Join(m.path, "ep02.docx")}.readStoredContent()
	if !strings.Contains(created, "Two") || strings.Contains(created, "recast her") {
		t.Errorf("expected the title and no comment in:\n%s", created)
	}
	m.runSuccessfully("history", "undo", "--apply")
	if rows := m.listRows("episode"); len(rows) != 1 {
		t.Errorf("%d episodes remain after the undo, expected 1", len(rows))
	}
}

func TestProtectedWordFileRefusesWrites(t *testing.T) {
	m := manuscript{t, t.TempDir()}
	m.writeWordEpisode(1, "")
	protected := manuscript{t, m.writeWordEpisode(2, `<w:documentProtection w:edit="readOnly" w:enforcement="1"/>`)}
	before := protected.readStoredContent()
	for _, args := range [][]string{
		{"set", "text", "ep_2/sc_1#1", "--to", "再见。"},
		{"set", "text", "ep_2/sc_1#1", "--to", "再见。", "--dry-run"},
		{"replace", "--in", "*", "--from", "走", "--to", "跑", "--apply", "--force"},
		{"delete", "ep_2", "--apply"},
	} {
		if result := m.runCommand(args...); result.Exit != output.ExitRefused || !strings.Contains(result.Error.Message, "document protection") {
			t.Errorf("%q exits %d with %q, expected a refusal", args, result.Exit, result.Error.Message)
		}
	}
	m.runSuccessfully("set", "text", "ep_1/sc_1#1", "--to", "再见。")
	m.runSuccessfully("insert", "--after", "ep_2", "--type", "episode", "--text", "Three")
	if protected.readStoredContent() != before {
		t.Error("the protected file changed")
	}
}
