package layout

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/formattest"
)

var suite = formattest.Suite{
	Parse: func(text string) (document.Source, error) { return Parse(text), nil },
	Texts: []string{
		"The tide turns.", "BANG", "BANG\nShe ducks.", "INT. HALL - DAY", "CUT TO:", "One.\n\nTwo.", "(aside)\nWell.", "(nods)", "!", "@you",
		"12.", "(MORE)", "Episode 4", "> x <", "[[note]]", " padded ", "他走了。", "THE END",
		"A long sentence that no row can hold, since it goes on  and on (as some do) until it has passed the margin by 12.",
	},
	Speakers: []string{"IVO", "林夏", "McCoy", "INT. MAN", "BACK TO:", "23", "A: B", "BO (YOUNG)"},
	Headings: []string{"EXT. PIER - DAWN", "THE VOID #7#", "int. hall", "内景 茶馆", "LATER", "EXT. A #I-1-A#"},
	ExtractComments: func(text string) (pageNumbers []string) {
		for word := range strings.FieldsSeq(text) {
			if strings.HasPrefix(word, "90") {
				pageNumbers = append(pageNumbers, word)
			}
		}
		return pageNumbers
	},
}

const sample = `          FADE IN:

     12   INT. PIER - DAY                              12

          Mara waits at the end of the pier, counting
          the boats as they come in.                       *

                              MARA (V.O.)
                         (quietly, to the
                          nearest gull)
                    Go now, before the tide
                    turns.
                         (beat)
                    I mean it.
                              (MORE)

                                                       901.

                              MARA (V.O.) (CONT'D)
                    Go on.

                              JONAS
                    No.

                                                  CUT TO:

                                               (CONTINUED)

                                                       902.

     12A  EXT. QUAY - NIGHT                            12A

          Gulls circle.

                              MARA
                    Eleven.

          Jonas counts again.

                              JONAS
                    Twelve.
`

func TestRandomEdits(t *testing.T) {
	suite.CheckRandomEdits(t, sample, 400)
	suite.CheckRandomEdits(t, strings.ReplaceAll(sample, "\n", "\r\n"), 50)
}

func TestInverseEdits(t *testing.T) { suite.CheckInverseEdits(t, sample, 20) }

func TestWordReplacementChangesOnlyTheWord(t *testing.T) { checkWordReplacements(t, sample, 200) }

func TestActionDirectlyBelowSpeech(t *testing.T) {
	const speech, action = "Go now. Nobody can see how far out that is.", "She puts it in a bag and goes to the far end."
	text := "INT. PIER - DAY\n\n" + strings.Repeat("                    MARA\nGo now.\nNobody can see how far out that is.\n"+action+"\n\n", 20)
	if lines := formattest.ListLines(suite.OpenDocument(t, text)); len(lines) != 40 || lines[1].GetFields().Text != action {
		t.Fatalf("%d lines, expected 20 speeches and 20 actions", len(lines))
	}
	replaceWords := func(text string, index int, from, to string) string {
		return suite.EditText(t, text, func(doc *document.Document) {
			if err := formattest.EditFields(formattest.ListLines(doc)[index], func(fields *document.Fields) { fields.Text = strings.Replace(fields.Text, from, to, 1) }); err != nil {
				t.Fatal(err)
			}
		})
	}
	for _, test := range []struct {
		index              int
		from, to, expected string
		speech             string
	}{
		// A rewording changes no other byte, although it splits the speech or joins the action to it.
		{0, "see", "altogether-understand", "altogether-understand", "Go now."},
		{1, "and goes to the far", "and goes to", "and goes to", speech + " She puts it in a bag and goes to end."},
		// A rewrite is separated by a mark or a blank row.
		{1, action, "I know you did.", "\nI know you did.", speech},
	} {
		edited := replaceWords(text, test.index, test.from, test.to)
		if actual := formattest.ListLines(suite.OpenDocument(t, edited))[0].GetFields().Text; edited != strings.Replace(text, test.from, test.expected, 1) || actual != test.speech {
			t.Errorf("replacing %q with %q gave the speech %q, expected %q, in %q", test.from, test.to, actual, test.speech, edited[:200])
		}
	}
	suite.CheckRandomEdits(t, strings.Repeat(text, 8), 40)
	suite.CheckRandomEdits(t, strings.Repeat(extractedScene, 60), 40)
}

func TestRenameOfSpeakerWithoutCapitalsAddsNoMarker(t *testing.T) {
	text := "INT. PIER - DAY\n\n" + strings.Repeat("Mara\nAre you there?\n\nRain falls.\n\n", 4)
	for count, expected := range map[int]string{4: strings.ReplaceAll(text, "Mara", "Nora"), 1: strings.Replace(text, "Mara", "@Nora", 1)} {
		actual := suite.EditText(t, text, func(doc *document.Document) {
			for _, speech := range formattest.ListSpeeches(doc)[:count] {
				if err := formattest.EditFields(speech, func(fields *document.Fields) { fields.Speaker = "Nora" }); err != nil {
					t.Fatal(err)
				}
			}
		})
		if actual != expected {
			t.Errorf("renaming %d speeches gave %q, expected %q", count, actual, expected)
		}
	}
}

func TestDeletionKeepsActionOutOfSpeech(t *testing.T) {
	const speech, action = "INT. PIER - DAY\n\nMARA\nGo before the\n", "drifting out to sea.\n"
	actual := suite.EditText(t, speech+"\nThe boat is\n\n"+action, func(doc *document.Document) {
		formattest.ListLines(doc)[1].GetEditor().DeleteElement()
	})
	if expected := speech + speechEndMark + "\n" + action; actual != expected {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}

func TestWordReplacementKeepsShortActionBelowSpeech(t *testing.T) {
	checkWordReplacements(t, strings.Repeat(extractedScene, 20), 100)
}

func TestWordReplacementKeepsMarkersAsTyped(t *testing.T) {
	checkWordReplacements(t, sample+"\n          ~     the tide is in\n\n          EXT. QUAY - DAY\n     132\n          Over the sound of the gulls we hear a bell.\n", 200)
}

func TestTwoColumnParentheticalKeepsItsIndent(t *testing.T) {
	const text = "INT. PIER - DAY\n\n     MARA              JONAS\n  Go to the pier.    No.\n                       (low)\n  Now.               Later.\n"
	actual := suite.EditText(t, text, func(doc *document.Document) {
		_ = formattest.EditFields(formattest.ListLines(doc)[0], func(fields *document.Fields) { fields.Text = strings.Replace(fields.Text, "pier", "quay", 1) })
	})
	if actual != strings.Replace(text, "the pier", "the quay", 1) {
		t.Errorf("actual %q", actual)
	}
}

func TestTwoColumnEdits(t *testing.T) {
	const dual = `                    MARA                 JONAS (V.O.)
             Go to the pier, and           (low)
             count the boats.         No, not in this
                                      weather.

`
	text := strings.Repeat("     INT. PIER - DAY\n\n     Gulls circle.\n\n"+dual+"                         MARA\n               Eleven.\n\n", 6)
	checkWordReplacements(t, text, 200)
	checkWordReplacements(t, strings.ReplaceAll(text, "circle.\n\n", "circle.\n"), 50)
	// An edit of one speech rewrites the rows that it shares with the other.
	columnSuite := suite
	columnSuite.AllowsRewrite = func(oldBlock, _ string) bool {
		isLeftCue := oldBlock == strings.Repeat(" ", 20)+strings.TrimSpace(oldBlock) && !strings.Contains(oldBlock, "\n")
		return isLeftCue || oldBlock[0] != ' ' && strings.Contains(oldBlock, "\n")
	}
	columnSuite.CheckRandomEdits(t, text, 400)
	columnSuite.CheckRandomEdits(t, strings.ReplaceAll(text, "\n", "\r\n"), 100)
}

func TestCorpusWordReplacements(t *testing.T) {
	for _, file := range formattest.LoadCorpus(t, ".txt") {
		if Parse(file.Text).CountEvidence().PositionedCount > 0 {
			checkWordReplacements(t, file.Text, 200)
		}
	}
}

// checkWordReplacements replaces a random lower-case word of a random line count times, and checks each result.
func checkWordReplacements(t *testing.T, text string, count int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for range count {
		var oldWord, newWord string
		edited := suite.EditText(t, text, func(doc *document.Document) {
			lines := formattest.ListLines(doc)
			line := lines[random.IntN(len(lines))]
			words := strings.Split(line.GetFields().Text, " ")
			index := random.IntN(len(words))
			if words[index] == "" || strings.Trim(words[index], "abcdefghijklmnopqrstuvwxyz") != "" {
				return
			}
			oldWord, newWord = words[index], strings.Repeat("zq", 1+random.IntN(8))
			words[index] = newWord
			if err := formattest.EditFields(line, func(fields *document.Fields) { fields.Text = strings.Join(words, " ") }); err != nil {
				t.Fatal(err)
			}
		})
		if strings.Replace(edited, newWord, oldWord, 1) != text {
			t.Fatalf("replacing %q with %q changed other bytes", oldWord, newWord)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample, "Wait.", uint8(3), uint8(0))
	f.Add("\t\tMARA\r\n\t(a\r\n\tb)\r\n\tGo.\r\n1 INT. A 1", "(MORE)", uint8(0), uint8(1))
	f.Add("     TIDE\n\f\nINT. A\n\n     MARA      JONAS\n   Go.       (low)\n           No.\n", "A    B", uint8(2), uint8(0))
	f.Fuzz(func(t *testing.T, text, value string, lineIndex, typeIndex uint8) {
		source := Parse(text)
		var paragraphs []richtext.Paragraph
		for _, block := range source.blocks {
			paragraphs = source.AppendParagraphs(paragraphs, block)
		}
		if written, _ := WriteScreenplay(paragraphs); len(source.blocks) > 0 && written == "" {
			t.Error("the export is empty")
		}
		if len(source.blocks) > 0 {
			block := source.blocks[int(lineIndex)%len(source.blocks)]
			fields := source.ParseFields(block)
			if fields.Text = value; block.Type.GetLevel() == document.LineLevel {
				fields.Type = document.Dialogue + document.Type(typeIndex)%document.Note
			}
			_, _ = source.NormalizeFields(block, fields) // a refusal is valid; a panic is not
		}
	})
}
