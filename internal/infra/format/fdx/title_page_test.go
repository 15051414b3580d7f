package fdx

import (
	"slices"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/formattest"
)

func getEditableText(content string) string { return openContainer(content).GetText() }

func buildTitledFile(page, script string) string {
	return strings.Replace(buildFile(script), "</FinalDraft>", "  <TitlePage><HeaderAndFooter/><Content>"+page+"\n  </Content></TitlePage>\n</FinalDraft>", 1)
}

func TestTitlePageParagraphsAreNotes(t *testing.T) {
	title, credit := buildParagraph(`General| Alignment="Center"`, "LOW WATER"), buildParagraph("General")+buildParagraph("Character", "by Mara")
	scene := buildParagraph("Scene Heading", "INT. HALL") + buildParagraph("Action", "Rain.")
	text := getEditableText(buildTitledFile(title+credit, scene))
	expected := []string{"note: LOW WATER", "note: by Mara", "scene: INT. HALL", "action: Rain."}
	if actual := formattest.DescribeElements(suite.OpenDocument(t, text)); !slices.Equal(actual, expected) {
		t.Fatalf("got %q", actual)
	}
	for expected, edit := range map[string]func(lines []*document.Element){
		buildTitledFile(title+credit, scene): func([]*document.Element) {},
		buildTitledFile(strings.Replace(title, "LOW", "HIGH", 1)+credit, scene): func(lines []*document.Element) {
			_ = formattest.EditFields(lines[0], func(f *document.Fields) { f.Text = "HIGH WATER" })
		},
		buildTitledFile(title+buildParagraph("General"), scene): func(lines []*document.Element) { lines[1].GetEditor().DeleteElement() },
		buildTitledFile(title+strings.Replace(title, "LOW WATER", "Part one", 1)+credit, scene): func(lines []*document.Element) {
			_, _ = formattest.InsertElement(lines[0].GetParent(), 1, document.Fields{Type: document.Note, Text: "Part one"})
		},
		buildTitledFile(title+credit, buildParagraph("Action", "Black.")+scene): func(lines []*document.Element) {
			_, _ = formattest.InsertElement(lines[0].GetParent(), 2, document.Fields{Type: document.Action, Text: "Black."})
		},
		buildTitledFile(title+credit, buildParagraph("Action", "Rain.")): func(lines []*document.Element) { lines[2].GetParent().GetEditor().MergeInto(lines[0].GetParent()) },
	} {
		edited := suite.EditText(t, text, func(d *document.Document) { edit(formattest.ListLines(d)) })
		if actual, err := restoreTitlePage(edited); actual != expected || getEditableText(actual) != edited {
			t.Errorf("got %v\n%s\nexpected\n%s", err, actual, expected)
		}
	}
	if err := formattest.EditFields(formattest.ListLines(suite.OpenDocument(t, text))[0], func(f *document.Fields) { f.Type = document.Action }); !diagnostic.HasCode(err, diagnostic.CannotRepresent) {
		t.Errorf("action on the title page: got %v", err)
	}
}

func TestNewFileHasEmptyTitlePage(t *testing.T) {
	scene := buildParagraph("New Act", "Episode 1") + buildParagraph("Scene Heading", "INT. HALL")
	d := suite.OpenDocument(t, getEditableText(buildTitledFile(buildParagraph("General")+buildParagraph("General", "LOW WATER"), scene)))
	splice, err := d.GetSource().WriteEpisodes(d.GetEpisodes()[1:], document.WriteOptions{IsNewFile: true})
	if err != nil {
		t.Fatal(err)
	}
	if actual, err := restoreTitlePage(splice.String()); actual != buildTitledFile("", scene) {
		t.Errorf("got %v\n%s", err, actual)
	}
}

func TestParseErrorUsesStoredLineNumber(t *testing.T) {
	broken := buildTitledFile(buildParagraph("General", "LOW WATER"), "<Paragraph></Text>")
	_, expected := Parse(broken)
	if _, actual := Parse(getEditableText(broken)); actual == nil || actual.Error() != expected.Error() {
		t.Errorf("got %v, expected %v", actual, expected)
	}
}

func TestCorpusTitlePagesRoundTrip(t *testing.T) {
	for _, script := range formattest.LoadCorpus(t, ".fdx") {
		text := getEditableText(script.Text)
		suite.OpenDocument(t, text)
		if actual, err := openContainer(script.Text).Encode(); actual != script.Text {
			t.Errorf("%s changed: %v", script.Path, err)
		}
	}
}
