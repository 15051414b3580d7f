package fdx

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/formattest"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

var suite = formattest.Suite{
	Parse: func(text string) (document.Source, error) { return Parse(text) },
	Texts: []string{"The tide turns.", "a < b & \"c\" ]]> d", "One.\n\nTwo.", "(aside)\nWell.", "(nods)", "So.\n(beat)\nNo.",
		"Episode 4", "props: rope", " padded \n more ", "他走了。", "bell\a", "<Text>x</Text>", "\nx\n\n\ny"},
	Speakers:        []string{"IVO", "林夏", "O'Neil & Son", "BO (YOUNG)", "A ^"},
	Headings:        []string{"EXT. PIER - DAWN", "THE VOID #7#", "A#1#", "#2#", "A #\"#", "内景 茶馆"},
	ExtractComments: func(text string) []string { return retainedPattern.FindAllString(text, -1) },
	AllowsRewrite: func(before, after string) bool {
		return strings.Contains(before+after, "DualDialogue") || strings.HasPrefix(before, `<Paragraph Type="Dialogue"`)
	},
}

var retainedPattern = regexp.MustCompile(`kept\d`)

func buildFile(paragraphs string) string {
	return strings.Replace(Blank, "<Content>", "<Content>"+paragraphs, 1)
}

// buildParagraph returns a paragraph with plain runs. Its type may be followed by attributes.
func buildParagraph(typeName string, runs ...string) string {
	name, attributes, _ := strings.Cut(typeName, "|")
	xml := fmt.Sprintf("\n    <Paragraph Type=%q%s>", name, attributes)
	for _, run := range runs {
		if !strings.HasPrefix(run, "<") {
			run = "<Text>" + run + "</Text>"
		}
		xml += "\n      " + run
	}
	return xml + "\n    </Paragraph>"
}

func buildInlineNote(text string) string {
	return `<ScriptNote ID="1"><Paragraph><Text>` + text + `</Text></Paragraph></ScriptNote>`
}

func buildDualDialogue(speeches string) string {
	return "\n    <Paragraph>\n      <DualDialogue>" + speeches + "\n      </DualDialogue>\n    </Paragraph>"
}

var (
	twoSpeeches = buildParagraph("Character", "MARA") + buildParagraph("Dialogue", "Now!") + buildParagraph("Character", "JONAS") + buildParagraph("Dialogue", "Wait!")
	sample      = strings.Replace(buildFile(buildParagraph("New Act", "Episode 1: Ebb")+
		buildParagraph(`Scene Heading| Number="1"`, `<SceneProperties Page="1"><Summary><Paragraph><Text>kept1</Text></Paragraph></Summary></SceneProperties>`, "INT. OFFICE - NIGHT")+
		buildParagraph("Cast List", "(MARA (soaked), JONAS)")+buildParagraph("Note", "props: ledger")+
		buildParagraph("Action", "Rain on ", `<Text Style="Bold">the</Text>`, buildInlineNote("kept2"), " glass &amp; Mara&apos;s coat. ")+
		buildParagraph("Character", buildInlineNote("kept3"), "Mara (V.O.) (cont’d)")+buildParagraph("Parenthetical", "(counting)")+buildParagraph("Dialogue", "Eleven.")+
		buildParagraph("Dialogue")+buildParagraph("Parenthetical", "(beat)")+buildParagraph("Dialogue", buildInlineNote("kept4"), "Twelve.")+
		buildParagraph("Shot", "CLOSE ON THE LAMP")+buildParagraph("Dialogue", "No cue.")+"\n    <!-- kept5 -->"+buildParagraph("Action")+
		buildParagraph("Transition", "CUT TO:")+buildParagraph("Scene Heading", "EXT. QUAY - DAWN")+buildParagraph("Action", "Gulls.\nMore gulls.")+buildParagraph("Action", "Wind.")+
		buildParagraph("Act Break", "Episode 2")+buildParagraph("Scene Heading", "EXT. SEA - DAY")+buildParagraph(`General| Alignment="Center"`, "TWO DAYS LATER")+
		buildParagraph("Lyrics", "Row home")+buildParagraph("Outline 1", "The storm")+buildParagraph("Character", "NOBODY")+buildDualDialogue(twoSpeeches)),
		"</FinalDraft>", "  <TitlePage><Content><Paragraph><Text>kept6</Text></Paragraph></Content></TitlePage>\n</FinalDraft>", 1)
)

func TestParseClassifiesParagraphs(t *testing.T) {
	expected := []string{
		"episode 1: Ebb", "scene: INT. OFFICE - NIGHT #1#", "action: Rain on the glass & Mara's coat.",
		"Mara|V.O.|counting: Eleven.\n\n(beat)\nTwelve.", "action: CLOSE ON THE LAMP", "action: No cue.", "transition: CUT TO:",
		"scene: EXT. QUAY - DAWN", "action: Gulls.\nMore gulls.", "action: Wind.", "episode 2: ", "scene: EXT. SEA - DAY",
		"caption: TWO DAYS LATER", "lyric: Row home", "note: The storm", "NOBODY||: ", "MARA||: Now!", "JONAS||: Wait!",
	}
	for _, text := range []string{sample, strings.ReplaceAll(sample, "\n", "\r\n")} {
		if actual := formattest.DescribeElements(suite.OpenDocument(t, text)); !slices.Equal(actual, expected) {
			t.Errorf("got  %q\nexpected %q", actual, expected)
		}
	}
	scene := formattest.ListScenesWithHeading(suite.OpenDocument(t, sample))[0]
	if actual, expected := scene.GetSource().RenderNotation(scene.GetBlock().Span), "INT. OFFICE - NIGHT #1#\n\n[[cast: MARA (soaked), JONAS]]\n[[props: ledger]]"; actual != expected {
		t.Errorf("the heading shows as %q", actual)
	}
}

func TestParseErrorsNameTheCause(t *testing.T) {
	for text, expected := range map[string]string{
		sample[:len(sample)/2]:                          "XML",
		buildFile("<Paragraph></Text>"):                 "</Text>",
		buildFile(buildParagraph("Action", "a &nbsp;")): "&",
		"<html></html>":                                 "<html>",
		"<FinalDraft/>":                                 "no <Content>",
		"INT. HALL - DAY\n":                             "XML",
		"":                                              "XML",
	} {
		if _, err := Parse(text); !diagnostic.HasCode(err, diagnostic.BadFormat) || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q gives %v, expected it to contain %q", document.TruncateText(text, 30), err, expected)
		}
	}
}

func TestEditsProduceExpectedXML(t *testing.T) {
	type lineList = []*document.Element
	editLine := func(change func(f *document.Fields)) func(lineList) {
		return func(lines lineList) { _ = formattest.EditFields(lines[0], change) }
	}
	setHeading := func(text string) func(lineList) {
		return func(lines lineList) {
			_ = formattest.EditFields(lines[0].GetParent(), func(f *document.Fields) { f.Text = text })
		}
	}
	const taggedLedger = `<Text TagNumber="1">ledger</Text>`
	otherLine := buildParagraph("Action", "x")
	for name, c := range map[string]struct {
		before, after string
		edit          func(lineList)
	}{
		"styles and entities stay": {
			buildParagraph("Action", "It&#39;s ", `<Text Style="Bold">very red</Text>`, " now."),
			buildParagraph("Action", "It&#39;s ", `<Text Style="Bold">very blue</Text>`, " now &amp; then."),
			editLine(func(f *document.Fields) { f.Text = "It's very blue now & then." })},
		"concealed runs are not text, and new text is not concealed": {
			buildParagraph("Action", `<Text Style="Bold+Strikeout">Old </Text>`, "plan", `<Text Style="HiddenText"> secret</Text>`),
			buildParagraph("Action", `<Text Style="Bold+Strikeout">Old </Text>`, "New plan again", `<Text Style="HiddenText"> secret</Text>`),
			editLine(func(f *document.Fields) { f.Text = "New " + f.Text + " again" })},
		"the empty paragraphs of a speech stay": {
			buildParagraph("Character", "BO") + buildParagraph("Dialogue", "") + buildParagraph("Dialogue", "Go now.") + buildParagraph("Dialogue", ""),
			buildParagraph("Character", "BO") + buildParagraph("Dialogue", "") + buildParagraph("Dialogue", "Go later.") + buildParagraph("Dialogue", ""),
			editLine(func(f *document.Fields) { f.Text = "Go later." })},
		"a tag is not moved to another word": {
			buildParagraph("Action", "The ", taggedLedger, " falls."), buildParagraph("Action", "The ", "lamp", " falls."),
			editLine(func(f *document.Fields) { f.Text = "The lamp falls." })},
		"a tagged run is removed with its word": {
			buildParagraph("Action", "The ", taggedLedger, " falls."), buildParagraph("Action", "The ", "falls."),
			editLine(func(f *document.Fields) { f.Text = "The falls." })},
		"a tag survives a change of case": {
			buildParagraph("Action", "The ", taggedLedger), buildParagraph("Action", "The ", `<Text TagNumber="1">LEDGER</Text>`, " falls"),
			editLine(func(f *document.Fields) { f.Text = "The LEDGER falls" })},
		"a tag follows its word through a reordering": {
			buildParagraph("Action", "She picks up the old ", taggedLedger, "."), buildParagraph("Action", "A ", taggedLedger, ": She picks up the old thing."),
			editLine(func(f *document.Fields) { f.Text = "A ledger: She picks up the old thing." })},
		"an unknown child is retained when its line is deleted": {
			buildParagraph("Action", "Go.", "<Tabstops/>", "<Alts><AltId>4</AltId></Alts>") + otherLine, buildParagraph("Action", "<Alts><AltId>4</AltId></Alts>") + otherLine,
			func(lines lineList) { lines[0].GetEditor().DeleteElement() }},
		"a cue keeps its continuation": {
			buildParagraph("Character", "Mara (CONT'D)") + buildParagraph("Dialogue", "Hi."),
			buildParagraph("Character", "Ivo (O.S.) (CONT'D)") + buildParagraph("Parenthetical", "(low)") + buildParagraph("Dialogue", "Hi.") + buildParagraph("Parenthetical", "(beat)"),
			editLine(func(f *document.Fields) { f.Speaker, f.Voice, f.Delivery, f.Text = "Ivo", "O.S.", "low", "Hi.\n(beat)" })},
		"a speech becomes action with all its styles": {
			buildParagraph("Character", "A") + buildParagraph("Dialogue", "One.") + buildParagraph("Dialogue", `<Text Style="Italic">Two.</Text>`),
			buildParagraph("Action", "One.\n", `<Text Style="Italic">Two.</Text>`),
			editLine(func(f *document.Fields) { f.Type = document.Action })},
		"Dialogue without a cue keeps its type":              {buildParagraph("Dialogue", "a"), buildParagraph("Dialogue", "b"), editLine(func(f *document.Fields) { f.Text = "b" })},
		"a number is an attribute":                           {buildParagraph("Scene Heading", "INT. A") + otherLine, buildParagraph(`Scene Heading| Number="2B"`, "INT. B") + otherLine, setHeading("INT. B #2B#")},
		"a removed number removes the attribute":             {buildParagraph(`Scene Heading| Number="1"`, "INT. A") + otherLine, buildParagraph("Scene Heading", "INT. A") + otherLine, setHeading("INT. A")},
		"a script note is retained when its line is deleted": {buildParagraph("Action", buildInlineNote("n"), "Go.") + otherLine, buildParagraph("Action", buildInlineNote("n")) + otherLine, func(lines lineList) { lines[0].GetEditor().DeleteElement() }},
		"dual dialogue is edited in place": {buildDualDialogue(twoSpeeches), buildDualDialogue(strings.Replace(twoSpeeches, "Now", "Go", 1)),
			editLine(func(f *document.Fields) { f.Text = "Go!" })},
		"half a dual dialogue is a speech": {buildDualDialogue(twoSpeeches), buildParagraph("Character", "MARA") + buildParagraph("Dialogue", "Now!"), func(lines lineList) { lines[1].GetEditor().DeleteElement() }},
		"a line goes after both speeches":  {otherLine + buildDualDialogue(twoSpeeches), buildDualDialogue(twoSpeeches) + otherLine, func(lines lineList) { lines[0].GetEditor().MoveTo(lines[0].GetParent(), 3) }},
		"a caret in the notation pairs speeches": {twoSpeeches, buildDualDialogue(twoSpeeches), func(lines lineList) {
			lines[1].GetEditor().SetFieldsWithNotation(lines[1].GetFields(), "JONAS ^\nWait!")
		}},
		"notation without a caret separates them": {buildDualDialogue(twoSpeeches), twoSpeeches, func(lines lineList) { lines[1].GetEditor().SetFieldsWithNotation(lines[1].GetFields(), "JONAS\nWait!") }},
	} {
		if actual := suite.EditText(t, buildFile(c.before), func(d *document.Document) { c.edit(formattest.ListLines(d)) }); actual != buildFile(c.after) {
			t.Errorf("%s: got\n%s\nexpected\n%s", name, actual, buildFile(c.after))
		}
	}
}

func TestRandomEdits(t *testing.T) {
	compact := regexp.MustCompile(`>\n *<`).ReplaceAllString(sample, "><")
	for _, text := range []string{sample, strings.ReplaceAll(sample, "\n", "\r\n"), compact, Blank, "<FinalDraft><Content/></FinalDraft>"} {
		suite.CheckRandomEdits(t, text, 150)
	}
}

func TestInverseEditsRestoreBytes(t *testing.T) {
	// Separating a dual dialogue and retyping Dialogue without a cue have no inverse.
	text := strings.NewReplacer(buildDualDialogue(twoSpeeches), twoSpeeches, buildParagraph("Dialogue", "No cue."), "").Replace(sample)
	suite.CheckInverseEdits(t, text, 100)
	suite.CheckInverseEdits(t, strings.ReplaceAll(text, "\n", "\r\n"), 100)
}

func TestCorpus(t *testing.T) {
	for _, script := range formattest.LoadCorpus(t, ".fdx") {
		t.Run(script.Path, func(t *testing.T) {
			suite.AssertCounts(t, script)
			suite.CheckRandomEdits(t, script.Text, 2)
			if !strings.Contains(script.Text, "<DualDialogue") {
				suite.CheckInverseEdits(t, script.Text, 5)
			}
		})
	}
}

func TestSpeechesMatchFountainVersions(t *testing.T) {
	fountainSuite := formattest.Suite{Parse: func(text string) (document.Source, error) { return fountain.Parse(text), nil }}
	scripts := formattest.LoadCorpus(t, ".fdx", ".fountain")
	listSpeeches := func(f formattest.Suite, name string) (all []string) {
		i := slices.IndexFunc(scripts, func(s formattest.CorpusFile) bool {
			return strings.HasSuffix(strings.ReplaceAll(s.Path, " ", "-"), name)
		})
		if i < 0 {
			t.Skip(name + " is not in the corpus")
		}
		for _, e := range formattest.ListSpeeches(f.OpenDocument(t, scripts[i].Text)) {
			f := e.GetFields()
			// Fountain has emphasis in its text, and the two differ in their quotation marks.
			text := strings.NewReplacer("*", "", "_", "", `\`, "", "’", "'", "‘", "'", "“", `"`, "”", `"`).Replace(f.Speaker + "|" + f.Voice + "|" + f.Delivery + "|" + f.Text)
			all = append(all, strings.Join(strings.Fields(text), " "))
		}
		return all
	}
	for _, name := range []string{"FountainTests/Big-Fish", "examples/Brick-and-Steel", "examples/The-Last-Birthday-Card"} {
		actual, expected := listSpeeches(suite, path.Base(name)+".fdx"), listSpeeches(fountainSuite, name+".fountain")
		if len(actual) != len(expected) {
			t.Fatalf("%s has %d speeches, and %d in Fountain", name, len(actual), len(expected))
		}
		for i := range actual {
			if actual[i] != expected[i] {
				t.Errorf("%s: %q is %q in Fountain", name, actual[i], expected[i])
			}
		}
	}
}

// FuzzEdit checks that whatever parses can be edited, and reads back.
func FuzzEdit(f *testing.F) {
	for i, text := range suite.Texts {
		f.Add(sample, text, uint8(i), uint8(i))
	}
	f.Fuzz(func(t *testing.T, text, newText string, line, typeName uint8) {
		if _, err := Parse(text); err == nil {
			suite.CheckLineEdit(t, text, newText, line, typeName)
		}
	})
}

func TestTruncatedFileIsRefused(t *testing.T) {
	for length := range len(strings.TrimSpace(sample)) {
		if _, err := Parse(sample[:length]); err == nil {
			t.Errorf("the first %d bytes parsed", length)
		}
	}
}
