package conformance

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// newWordDraft returns a Word file with body, and with a footer of label and a page field whose result is pageNumber.
func newWordDraft(t *testing.T, body, label string, pageNumber int) manuscript {
	m := manuscript{t, filepath.Join(t.TempDir(), "script.docx")}
	m.requireNoError(os.WriteFile(m.path, m.buildWordPackage(map[string]string{
		"word/document.xml": "<w:document><w:body><w:p><w:r><w:t>1-1 日 内 面馆</w:t></w:r></w:p>" + body + "</w:body></w:document>",
		"word/footer.xml":   fmt.Sprintf(`<w:ftr><w:p><w:r><w:t>%s</w:t></w:r><w:fldSimple w:instr="PAGE"><w:r><w:t>%d</w:t></w:r></w:fldSimple></w:p></w:ftr>`, label, pageNumber),
		"word/_rels/document.xml.rels": `<Relationships><Relationship Id="footer" Target="footer.xml"` +
			` Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/footer"/></Relationships>`,
	}), 0o644))
	return m
}

func TestMergeIgnoresCachedPageNumbers(t *testing.T) {
	const body = "<w:p><w:r><w:t>阿禾：走吧。</w:t></w:r></w:p>"
	base, ours, theirs := newWordDraft(t, body, "初稿：", 1), newWordDraft(t, body, "初稿：", 12), newWordDraft(t, body, "定稿：", 7)
	ours.runSuccessfully("merge", "--base", base.path, "--theirs", theirs.path, "--git-path", "script.docx", "--apply")
	ours.assertFileContent(newWordDraft(t, body, "定稿：", 12).readStoredContent(), "the merge")
}

func TestMergeKeepsOurFormattingAfterTheirResave(t *testing.T) {
	var baseBody, resavedBody strings.Builder
	for i := range 90 {
		// The word processor rewrites every run, and writes an inherited size in a third of them.
		properties := [...]string{`<w:sz w:val="21"/>`, `<w:lang w:val="zh-CN"/>`, `<w:lang w:val="zh-CN"/>`}[i%3]
		fmt.Fprintf(&baseBody, "<w:p><w:r><w:t>阿禾：第%d碗面。</w:t></w:r></w:p>", i)
		fmt.Fprintf(&resavedBody, "<w:p><w:r><w:rPr>%s</w:rPr><w:t>阿禾：第%d碗面。</w:t></w:r></w:p>", properties, i)
	}
	base, ours, theirs := newWordDraft(t, baseBody.String(), "", 1), newWordDraft(t, baseBody.String(), "", 1), newWordDraft(t, resavedBody.String(), "", 1)
	ours.runSuccessfully("merge", "--base", base.path, "--theirs", theirs.path, "--apply")
	ours.assertFileContent(base.readStoredContent(), "the merge")
}
