package docx

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/format/formattest"
)

// screenplayRows has the style, the indent in half inches and the text of each paragraph of a screenplay.
var screenplayRows = []struct {
	styleID string
	indent  int
	text    string
}{
	{"TitlePage", 0, "555-010-0199"}, {"SceneHeading", 0, "INT. PIER - DAY"}, {"Action", 0, "Mara waits by the boats."},
	{"Character", 4, "MARA (V.O.)"}, {"Parenthetical", 3, "(quietly)"}, {"Dialogue", 2, "Go now."},
	{"Character", 4, "JON"}, {"Dialogue", 2, "No."}, {"Parenthetical", 3, "(beat)"}, {"Dialogue", 2, "Not yet."},
	{"Transition", 9, "CUT TO:"}, {"SceneHeading", 0, "EXT. QUAY - NIGHT"}, {"Action", 0, "Gulls circle the mast."},
	{"Character", 4, "MARA"}, {"Dialogue", 2, "Eleven."}, {"Action", 0, "She turns away."},
}

// buildScreenplaySamples returns the same screenplay in each way that a writer lays it out.
func buildScreenplaySamples() map[string]string {
	bodies, pastedRuns := map[string]string{}, ""
	for _, r := range screenplayRows {
		bodies["styles"] += buildParagraph("<w:pPr>"+buildStyleReference("w:pStyle", r.styleID)+"</w:pPr>", r.text[:2], buildRun(bold, r.text[2:]))
		bodies["indents"] += buildParagraph(fmt.Sprintf(`<w:pPr><w:ind w:left="%d"/></w:pPr>`, 720*r.indent), r.text)
		if r.styleID != "Dialogue" && r.styleID != "Parenthetical" {
			bodies["tabs"] += emptyParagraph
		}
		bodies["tabs"] += buildParagraph("<w:r>"+strings.Repeat("<w:tab/>", r.indent)+"</w:r>", r.text)
		bodies["spaces"] += buildParagraph(`<w:r><w:t xml:space="preserve">` + strings.Repeat("     ", r.indent) + r.text + "</w:t></w:r>")
		bodies["no indents"] += buildParagraph(r.text)
		if pastedRuns != "" && r.styleID != "Dialogue" && r.styleID != "Parenthetical" {
			pastedRuns += "<w:br/>"
		}
		pastedRuns += "<w:br/><w:t>" + r.text + "</w:t>"
	}
	bodies["soft breaks"] = buildParagraph("<w:r>" + strings.TrimPrefix(pastedRuns, "<w:br/>") + "</w:r>")
	for name, body := range bodies {
		bodies[name] = buildDocumentXML(body)
	}
	return bodies
}

// newScreenplaySuite returns a suite for versions of a blank screenplay. Its other styles are for the sample "styles".
func newScreenplaySuite(t *testing.T, xml string) formattest.Suite {
	t.Helper()
	content := buildPackage(t, xml)
	if strings.Contains(xml, "w:pStyle") {
		content = Codec{}.BuildBlankFile(codec.Screenplay)
	}
	suite, _ := openSuite(t, content)
	suite.OpenDocument(t, xml) // the first parse decides the notation
	suite.Texts = []string{"The tide turns.", "a < b & c", "BANG", "INT. HALL - DAY", "CUT TO:", "One.\nTwo.", "(aside)\nWell.", "12."}
	suite.Speakers, suite.Headings = []string{"IVO", "林夏", "McCoy"}, []string{"EXT. PIER - DAWN", "THE VOID #7#", "LATER"}
	suite.AllowsRewrite = nil
	if strings.Contains(xml, "<w:br/>") {
		suite.AllowsRewrite = isAllowedRewrite
		// Without indents, these are a cue and a part of the speech above.
		suite.Texts = slices.DeleteFunc(suite.Texts, func(text string) bool { return text == "BANG" || text[0] == '(' })
	}
	return suite
}

func summarizeLines(doc *document.Document) (summaries []string) {
	for _, line := range formattest.ListLines(doc) {
		fields := line.GetFields()
		summaries = append(summaries, strings.Join([]string{fields.Type.String(), fields.Speaker, fields.Voice, fields.Delivery, fields.Text}, "|"))
	}
	return summaries
}

func TestScreenplayLayoutsParseAlike(t *testing.T) {
	expected := []string{
		"note||||555-010-0199", "action||||Mara waits by the boats.", "dialogue|MARA|V.O.|quietly|Go now.", "dialogue|JON|||No.\n(beat)\nNot yet.",
		"transition||||CUT TO:", "action||||Gulls circle the mast.", "dialogue|MARA|||Eleven.", "action||||She turns away.",
	}
	for name, xml := range buildScreenplaySamples() {
		if actual := summarizeLines(newScreenplaySuite(t, xml).OpenDocument(t, xml)); !slices.Equal(actual, expected) {
			t.Errorf("%s: actual %q, expected %q", name, actual, expected)
		}
	}
}

func TestScreenplayRandomEdits(t *testing.T) {
	for name, xml := range buildScreenplaySamples() {
		// An undeclared title page depends on its position, so most edits before it are refused.
		xml = strings.Replace(xml, "555-010-0199", "", 1)
		if name != "no indents" { // position cannot separate action in capitals from a cue there
			t.Run(name, func(t *testing.T) { newScreenplaySuite(t, xml).CheckRandomEdits(t, xml, 60) })
		}
	}
}

func TestHardWrappedScreenplayIsJoined(t *testing.T) {
	const speech = "                    MARA\n               (counting the\n               boats)\n          Go now, before the\n          tide turns.\n\n"
	var body string
	for line := range strings.Lines("INT. PIER - DAY\n\n" + strings.Repeat("Mara waits with her bag and her coat at the end\nof the pier.\n\n"+speech, 3)) {
		body += buildParagraph(`<w:r><w:t xml:space="preserve">` + strings.TrimSuffix(line, "\n") + "</w:t></w:r>")
	}
	xml := buildDocumentXML(body)
	suite := newScreenplaySuite(t, xml)
	expected := slices.Repeat([]string{"action||||Mara waits with her bag and her coat at the end of the pier.", "dialogue|MARA||counting the boats|Go now, before the tide turns."}, 3)
	if actual := summarizeLines(suite.OpenDocument(t, xml)); !slices.Equal(actual, expected) {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
	suite.CheckRandomEdits(t, xml, 60)
}

func TestRowAlignedToWideRightIndentIsNoTransition(t *testing.T) {
	align := func(rightIndent int, text string) string {
		return buildParagraph(fmt.Sprintf(`<w:pPr><w:ind w:right="%d"/><w:jc w:val="right"/></w:pPr>`, rightIndent), text)
	}
	speech := align(2600, "MARA") + align(3100, "Are you still") + buildParagraph(`<w:pPr><w:ind w:left="3600"/></w:pPr>`, "out there?")
	xml := buildDocumentXML(buildParagraph("INT. PIER - DAY") + strings.Repeat(speech+align(700, "BLACK"), 8))
	expected := slices.Repeat([]string{"dialogue|MARA|||Are you still\nout there?", "transition||||BLACK"}, 8)
	if actual := summarizeLines(newScreenplaySuite(t, xml).OpenDocument(t, xml)); !slices.Equal(actual, expected) {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}

func TestScreenplayEditChangesOnlyTheWord(t *testing.T) {
	for name, xml := range buildScreenplaySamples() {
		actual := newScreenplaySuite(t, xml).EditText(t, xml, func(doc *document.Document) {
			requireNoError(t, formattest.EditFields(formattest.ListSpeeches(doc)[1], func(fields *document.Fields) {
				fields.Text = strings.Replace(fields.Text, "yet", "today", 1)
			}))
		})
		if expected := strings.Replace(xml, "yet", "today", 1); actual != expected {
			t.Errorf("%s: actual %s", name, actual)
		}
	}
}

func TestRetypingByRewordingKeepsSpacing(t *testing.T) {
	xml := strings.ReplaceAll(buildScreenplaySamples()["tabs"], "<w:p/>", `<w:p w14:paraId="1"/>`)
	xml = strings.Replace(xml, "She turns away.", "Cut to.", 1)
	actual := newScreenplaySuite(t, xml).EditText(t, xml, func(doc *document.Document) {
		lines := formattest.ListLines(doc)
		requireNoError(t, formattest.EditFields(lines[len(lines)-1], func(fields *document.Fields) { fields.Text = "Heave to." }))
	})
	if actual != strings.Replace(xml, "Cut to.", "Heave to.", 1) {
		t.Errorf("actual %s", actual)
	}
}

func TestNewSpeechCopiesScreenplayFormatting(t *testing.T) {
	speech := document.Fields{Type: document.Dialogue, Speaker: "IVO", Delivery: "late", Text: "Here."}
	for name, pattern := range map[string]string{
		"styles":  `"Character"/></w:pPr>[^P]*(Pr>)*.{0,40}IVO.{0,60}"Parenthetical".{0,60}\(late\).{0,60}"Dialogue".{0,60}Here`,
		"indents": `"2880"/></w:pPr><w:r><w:t>IVO.{0,60}"2160".{0,30}\(late\).{0,60}"1440".{0,30}Here`,
		"tabs":    `<w:p/><w:p><w:r>(<w:tab/>){4}<w:t>IVO.{0,40}<w:r>(<w:tab/>){3}<w:t>\(late\).{0,40}<w:r>(<w:tab/>){2}<w:t>Here`,
		"spaces":  `> {20}IVO.*> {15}\(late\).*> {10}Here`,
	} {
		xml := buildScreenplaySamples()[name]
		actual := newScreenplaySuite(t, xml).EditText(t, xml, func(doc *document.Document) {
			_, err := formattest.InsertElement(formattest.ListScenesWithHeading(doc)[1], 1, speech)
			requireNoError(t, err)
		})
		if !regexp.MustCompile(pattern).MatchString(actual) {
			t.Errorf("%s: actual %s", name, actual)
		}
	}
}

func TestTwoCellTableIsDualDialogue(t *testing.T) {
	table := buildTable(buildCell(buildParagraph("IDA")+buildParagraph("Left.")), buildCell(buildParagraph("OTTO")+buildParagraph("Right.")))
	xml := strings.Replace(buildScreenplaySamples()["indents"], documentEnd, table+buildParagraph("They stop.")+documentEnd, 1)
	suite := newScreenplaySuite(t, xml)
	doc := suite.OpenDocument(t, xml)
	if actual := summarizeLines(doc); !slices.Equal(actual[len(actual)-3:], []string{"dialogue|IDA|||Left.", "dialogue|OTTO|||Right.", "action||||They stop."}) {
		t.Fatalf("actual %q", actual)
	}
	for _, speech := range formattest.ListSpeeches(doc) {
		if isDual := doc.GetSource().AppendParagraphs(nil, speech.GetBlock())[0].IsDual; isDual != (speech.GetFields().Speaker == "OTTO") {
			t.Errorf("%s: IsDual is %t", speech.GetFields().FormatSummary(), isDual)
		}
	}
	edited := suite.EditText(t, xml, func(doc *document.Document) { formattest.ListSpeeches(doc)[4].GetEditor().DeleteElement() })
	if !strings.Contains(edited, "<w:tc><w:p/></w:tc>") {
		t.Errorf("the emptied cell has no paragraph: %s", edited)
	}
}

func TestStyleIDsDeclareRolesWithoutDefinitions(t *testing.T) {
	buildStyled := func(styleID, text string) string {
		return buildParagraph("<w:pPr>"+buildStyleReference("w:pStyle", styleID)+"</w:pPr>", text)
	}
	xml := buildDocumentXML(buildParagraph("555-010-0199"), buildStyled("SceneHeading", "The pier"), buildStyled("Character", "Mara"), buildStyled("Dialogue", "Go now."))
	suite, _ := openSuite(t, buildPackage(t, xml))
	if actual := summarizeLines(suite.OpenDocument(t, xml)); !slices.Equal(actual, []string{"note||||555-010-0199", "dialogue|Mara|||Go now."}) {
		t.Errorf("actual %q", actual)
	}
}
