package conformance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// newAuxiliaryManuscript returns a Word file that names 阿禾 in its script, a text box with its fallback copy, a header,
// a footer, a footnote, an endnote, a comment and the result of a field.
func newAuxiliaryManuscript(t *testing.T) manuscript {
	buildParagraph := func(text string) string {
		return "<w:p><w:r><w:t>" + strings.ReplaceAll(text, "|", "</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>") + "</w:t></w:r></w:p>"
	}
	textBox := "<w:txbxContent>" + buildParagraph("阿禾的照片") + "</w:txbxContent>"
	parts := map[string]string{
		"word/document.xml": "<w:document><w:body>" + buildParagraph("1-1 日 内 面馆") + buildParagraph("阿禾：走吧。") +
			"<w:p><w:r><w:t>△阿禾出门。</w:t></w:r><w:r><mc:AlternateContent><mc:Choice><w:drawing>" + textBox + "</w:drawing></mc:Choice>" +
			"<mc:Fallback><w:pict>" + textBox + "</w:pict></mc:Fallback></mc:AlternateContent></w:r></w:p></w:body></w:document>",
		"word/settings.xml":  "<w:settings/>",
		"word/header.xml":    "<w:hdr>" + buildParagraph("阿|禾的故事") + "</w:hdr>",
		"word/footer.xml":    "<w:ftr>" + buildParagraph("献给阿禾") + `<w:p><w:fldSimple w:instr="TITLE"><w:r><w:t>阿禾</w:t></w:r></w:fldSimple></w:p></w:ftr>`,
		"word/footnotes.xml": `<w:footnotes><w:footnote w:id="1">` + buildParagraph("阿禾，十九岁。") + "</w:footnote></w:footnotes>",
		"word/endnotes.xml":  `<w:endnotes><w:endnote w:id="1">` + buildParagraph("见阿禾。") + "</w:endnote></w:endnotes>",
		"word/comments.xml":  `<w:comments><w:comment w:id="1">` + buildParagraph("阿禾太弱") + "</w:comment></w:comments>",
	}
	relationships := ""
	for kind := range strings.FieldsSeq("settings header footer footnotes endnotes comments") {
		relationships += `<Relationship Id="` + kind + `" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/` + kind + `" Target="` + kind + `.xml"/>`
	}
	parts["word/_rels/document.xml.rels"] = "<Relationships>" + relationships + "</Relationships>"
	m := manuscript{t, filepath.Join(t.TempDir(), "script.docx")}
	m.requireNoError(os.WriteFile(m.path, m.buildWordPackage(parts), 0o644))
	return m
}

func TestWordAuxiliaryTextIsEdited(t *testing.T) {
	for name, args := range map[string][]string{
		"rename":     {"entity", "rename", "阿禾", "--to", "小满", "--mentions", "--apply"},
		"all fields": {"replace", "--in", "*", "--field", "*", "--from", "阿禾", "--to", "小满", "--apply"},
		"table":      {"replace", "--pairs", `[["阿禾","小满"]]`, "--apply"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newAuxiliaryManuscript(t)
			original := m.readStoredContent()
			result := m.runSuccessfully(args...).Result
			expected := strings.NewReplacer("阿禾太弱", "阿禾太弱", "<w:t>阿禾</w:t>", "<w:t>阿禾</w:t>", "阿", "小", "禾", "满").Replace(original)
			m.assertFileContent(expected, "the edit")
			if result.Hits != 7 || result.Left != 2 {
				t.Errorf("hits=%d left=%d, expected 7 hits, and the comment and the field to be left", result.Hits, result.Left)
			}
			m.runSuccessfully("history", "undo", "--apply")
			m.assertFileContent(original, "the undo")
		})
	}
}

func TestWordAuxiliaryTextIsCountedByOtherSweeps(t *testing.T) {
	m := newAuxiliaryManuscript(t)
	result := m.runSuccessfully("replace", "--in", "*", "--from", "阿禾", "--to", "小满", "--apply").Result
	if count := strings.Count(m.readStoredContent(), "小"); result.Hits != 1 || result.Left != 8 || count != 1 {
		t.Errorf("hits=%d left=%d with %d replacements in the file, expected 1, 8 and 1", result.Hits, result.Left, count)
	}
}

func TestWordAuxiliaryTextIsTracked(t *testing.T) {
	m := newAuxiliaryManuscript(t)
	m.runSuccessfully("entity", "rename", "阿禾", "--to", "小满", "--mentions", "--track", "--apply")
	if content := m.readStoredContent(); strings.Count(content, "<w:ins ") < 8 || strings.Count(content, "禾") != 10 {
		t.Errorf("expected an insertion for each occurrence, and all old text, in:\n%s", content)
	}
	m.runSuccessfully("review", "reject", "--in", "*", "--apply")
	if content := m.readStoredContent(); strings.Contains(content, "满") || strings.Contains(content, "<w:del ") {
		t.Errorf("a tracked change remains after the rejection in:\n%s", content)
	}
}

func TestWordRedlineMarksAuxiliaryText(t *testing.T) {
	old, m := newAuxiliaryManuscript(t), newAuxiliaryManuscript(t)
	m.runSuccessfully("entity", "rename", "阿禾", "--to", "小满", "--mentions", "--apply")
	for verb, expected := range map[string]manuscript{"accept": m, "reject": old} {
		redline := manuscript{t, filepath.Join(t.TempDir(), "redline.docx")}
		m.runSuccessfully("export", "--against", old.path, "--output", redline.path)
		redline.runSuccessfully("review", verb, "--in", "*", "--apply")
		for _, word := range []string{"阿", "禾", "小", "满"} {
			if actualCount, expectedCount := strings.Count(redline.readStoredContent(), word), strings.Count(expected.readStoredContent(), word); actualCount != expectedCount {
				t.Errorf("after %s, %q occurs %d times, expected %d", verb, word, actualCount, expectedCount)
			}
		}
	}
}
