//go:build outside

package outside

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// convertWithLibreOffice converts a file with a filter such as "docx", and returns the result's path.
func convertWithLibreOffice(t *testing.T, path, filter string, options ...string) string {
	t.Helper()
	directory := t.TempDir()
	runProgram(t, "soffice", append(options, "-env:UserInstallation=file://"+filepath.Join(sharedDirectory, "office"), "--headless", "--convert-to", filter, "--outdir", directory, path)...)
	extension, _, _ := strings.Cut(filter, ":")
	return filepath.Join(directory, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))+"."+extension)
}

// readWithLibreOffice returns the lines of a Word file, automatic numbers included.
func readWithLibreOffice(t *testing.T, path string) []string {
	t.Helper()
	return splitNonBlankLines(readFile(t, convertWithLibreOffice(t, path, "txt:Text (encoded):UTF8")))
}

// readWithPythonDocx returns a Word file's paragraphs, each after its style and a tab.
// It names the system's Python, which is the one that has python3-docx.
func readWithPythonDocx(t *testing.T, path string) string {
	t.Helper()
	return runProgram(t, "/usr/bin/python3", "testdata/paragraphs.py", path)
}

// splitNonBlankLines returns the non-blank lines of text, trimmed.
func splitNonBlankLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if line = strings.Trim(line, "\ufeff \t\r\n"); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func assertLinesEqual(t *testing.T, reader string, actual, expected []string) {
	t.Helper()
	if !slices.Equal(actual, expected) {
		t.Errorf("%s reads\n%s\nexpected\n%s", reader, strings.Join(actual, "\n"), strings.Join(expected, "\n"))
	}
}

func assertContainsAll(t *testing.T, reader, text string, expectedParts ...string) {
	t.Helper()
	for _, expected := range expectedParts {
		if !strings.Contains(text, expected) {
			t.Errorf("%s does not find %q in\n%.3000s", reader, expected, text)
		}
	}
}

func TestEditedWordFile(t *testing.T) {
	path := convertWithLibreOffice(t, "testdata/reviewed.fodt", "docx")
	runDoctool(t, "do", "-f", path, "--apply", "--no-track",
		"-e", "replace --in * --from 阿禾 --to 小满",
		"-e", "insert --after ep_1/sc_1#2 --speaker 小满 --text 在<柜里>&。",
		"-e", "insert --after ep_3/sc_1#1 --text 水很凉。",
		"-e", "delete ep_3/sc_1#5",
		"-e", "move ep_3/sc_1#3 --before ep_1/sc_1#1",
		"-e", "delete ep_2")

	expected := []string{
		"第1集", "1-1 日 内 面馆", "△船开了。", "△小满猛地推开门。", "老杜：小满，账呢？", "小满：在<柜里>&。", "△小满翻开账本。",
		"第3集", "3-1 夜 外 码头", "△起雾了。", "△水很凉。", "△小满跳上船。", "△小满回头。", "△小满的账本落进水里。",
	}
	assertLinesEqual(t, "doctool", splitNonBlankLines(runDoctool(t, "get", "-f", path)), expected)
	expected[3] = "△小满慢慢猛地推开门。" // it shows a tracked deletion too
	assertLinesEqual(t, "LibreOffice", readWithLibreOffice(t, path), expected)

	assertContainsAll(t, "LibreOffice", readFile(t, convertWithLibreOffice(t, path, "fodt")),
		"<text:insertion>", "<text:deletion>", "太直白", "<office:annotation-end", `<text:bookmark-start text:name="伏笔"/>账本<text:bookmark-end`,
		"<draw:image", "小满的账本</text:", "<table:table ")
	assertContainsAll(t, "python-docx", readWithPythonDocx(t, path), "\t**老杜：**小满，账呢？\n", "\t**小满：**在<柜里>&。\n", "\t第3集", "\t△小满回头。\n")
}

func TestExportedWordFile(t *testing.T) {
	for name, styledParagraphs := range map[string][]string{
		"夜航.txt":             {"Heading 1\t第1集 对账\n", "Heading 2\t1-2 夜 外 码头\n", "Normal\t船工：谁在那儿？\n"},
		"low-water.fountain": {"Heading 1\tEpisode 2: Neap\n", "Scene Heading\tINT. WRECK - NIGHT\n", "Character\tMARA\nParenthetical\t(to herself)\nDialogue\tForty"},
	} {
		path := filepath.Join(t.TempDir(), "script.docx")
		runDoctool(t, "export", "-f", getExamplePath(name), "--to", "docx", "--output", path)
		python := readWithPythonDocx(t, path)
		assertContainsAll(t, "python-docx", python, styledParagraphs...)
		for _, line := range listRows(t, getExamplePath(name), "line") {
			if line.Type != "note" {
				assertContainsAll(t, "python-docx", python, line.Speaker, line.Delivery, line.Text)
			}
		}

		var paragraphs strings.Builder
		for line := range strings.Lines(python) {
			_, text, _ := strings.Cut(line, "\t")
			paragraphs.WriteString(text)
		}
		assertLinesEqual(t, "LibreOffice", readWithLibreOffice(t, path), splitNonBlankLines(paragraphs.String()))
	}
}
