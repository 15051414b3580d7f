package fountain

import (
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/formattest"
)

type fieldEdit = func(f *document.Fields)

func setText(s string) fieldEdit        { return func(f *document.Fields) { f.Text = s } }
func setSpeaker(s string) fieldEdit     { return func(f *document.Fields) { f.Speaker = s } }
func setVoice(s string) fieldEdit       { return func(f *document.Fields) { f.Voice = s } }
func setDelivery(s string) fieldEdit    { return func(f *document.Fields) { f.Delivery = s } }
func setType(t document.Type) fieldEdit { return func(f *document.Fields) { f.Type = t } }
func setCast(m ...document.Member) fieldEdit {
	return func(f *document.Fields) { *f = f.WithLists(document.Lists{Cast: m, Props: f.GetLists().Props}) }
}

// findFirstElement returns the first descendant of e that has a block.
func findFirstElement(e *document.Element) *document.Element {
	for _, child := range e.GetChildren() {
		if !child.IsHeadingless() {
			return child
		} else if found := findFirstElement(child); found != nil {
			return found
		}
	}
	return nil
}

func editFirstElement(t *testing.T, before string, edit fieldEdit) string {
	t.Helper()
	return suite.EditText(t, before, func(d *document.Document) {
		if err := formattest.EditFields(findFirstElement(d.GetRoot()), edit); err != nil {
			t.Fatalf("%q: %v", before, err)
		}
	})
}

func TestEditAndInverseRestoreBytes(t *testing.T) {
	for _, test := range []struct {
		before string
		change fieldEdit
		after  string
	}{
		{"Rain.\n", setText("INT. is what she wrote"), "!INT. is what she wrote\n"},
		{"    Rain.  \n", setText("BANG\nShe ducks."), "!    BANG  \n    She ducks.\n"},
		{"Rain.\n", setText("One.\n\n# two"), "One.\n!\n!# two\n"},
		{"Rain.\n", setText("Title: Tide"), "!Title: Tide\n"},
		{"A [[b\n  \nc]] d\n", setText("A [[b\n\nc]] e"), "A [[b\n  \nc]] e\n"},
		{"!Rain.\n", setText("Snow."), "!Snow.\n"},
		{"Cold /* wet */ rain.\r\nMore.\n", setText("Warm rain.\nMore."), "Warm /* wet */ rain.\r\nMore.\n"},
		{"MAYA (CONT’D) ^\nHi.\n", setSpeaker("林夏"), "@林夏 (CONT’D) ^\nHi.\n"},
		{"@林夏\nHi.\n\n@BO\nHo.\n", setSpeaker("MAYA"), "@MAYA\nHi.\n\n@BO\nHo.\n"},
		{"**MAYA** [[who?]]\nHi.\n", setSpeaker("IVO"), "**IVO** [[who?]]\nHi.\n"},
		{"MAYA (cont'd)\nHi.\n", setVoice("V.O."), "MAYA (V.O.) (cont'd)\nHi.\n"},
		{"MAYA (O.S. CONT'D)\nHi.\n", setVoice("V.O."), "MAYA (V.O. CONT'D)\nHi.\n"},
		{"\tMAYA\r\nHi.\r\n\r\nBO\r\n  (x)\r\nHo.", setDelivery("low"), "\tMAYA\r\n  (low)\r\nHi.\r\n\r\nBO\r\n  (x)\r\nHo."},
		{"MAYA\n  One.\n", setText("One.\n\nTwo."), "MAYA\n  One.\n  \n  Two.\n"},
		{"MAYA\nHi.\n", setText("(low)\nHi."), "MAYA\n(low)\nHi.\n"},
		{"MAYA\r\r\nHi.\r\r\n", setVoice("V.O."), "MAYA (V.O.)\r\r\nHi.\r\r\n"},
		{"CUT TO:\n", setText("Fade out."), "> Fade out.\n"},
		{"Rain. \n", setType(document.Note), "[[Rain.]] \n"},
		{"Rain.\nSnow.\n", setType(document.Caption), "> Rain. <\n> Snow. <\n"},
		{"Rain.\n", setType(document.Lyric), "~Rain.\n"},
		{"## Act 1\n", setText("Act 2"), "## Act 2\n"},
		{"Title:\n\tOne\nAuthor: A\n", setText("Title:\nOne\nTwo\nAuthor: A"), "Title:\n\tOne\n    Two\nAuthor: A\n"},
		{"  **INT. A** #1#\n", setText("THE VOID #2#"), "  .**THE VOID** #2#\n"},
		{"INT. A\n[[props: x]]\n", setCast(document.Member{Name: "BO", State: "wet"}), "INT. A\n[[cast: BO (wet)]]\n[[props: x]]\n"},
		{"INT. A\n", setCast(document.Member{Name: "BO"}), "INT. A\n\n[[cast: BO]]\n"},
		{"ИНТ. КУХНЯ\n", setText("НАТ. ДВОР"), "НАТ. ДВОР\n"},
		{"INT. A\n", setText("内景 茶馆"), ".内景 茶馆\n"},
		{"## EP03: Ebb\n", func(f *document.Fields) { f.Number, f.Text = 4, "Flood" }, "## EP04: Flood\n"},
	} {
		if actual := editFirstElement(t, test.before, test.change); actual != test.after {
			t.Errorf("%q became %q, expected %q", test.before, actual, test.after)
		}
		original := findFirstElement(suite.OpenDocument(t, test.before).GetRoot()).GetFields()
		if actual := editFirstElement(t, test.after, func(f *document.Fields) { *f = original }); actual != test.before {
			t.Errorf("%q was restored as %q", test.before, actual)
		}
	}
}

func TestEditsThatChangeSyntax(t *testing.T) {
	for _, test := range []struct {
		before string
		change fieldEdit
		after  string
	}{
		{"Rain.\n", setText("See /* this."), "See /\\* this.\n"},
		{"# Act 1\n", setText("Episode 2"), "[[Episode 2]]\n"},
		{"[[a]]\n", setText("a]] b"), "= a]] b\n"},
		{"One.\nTwo /* old */ too.\n", setText("One."), "One. /* old */\n"},
		{"BO [[who?]]\n(low /* x */)\nHi.\n", setType(document.Action), "Hi. /* x */ /* [[who?]] */\n"},
		{"\rOne.\nTwo.", setText("!"), "!\r!\n"},
		{"Rain.\n= Then snow.\n", setText("BANG"), "BANG\n\n= Then snow.\n"},
		{"CUT TO:  (V.O.)\nHi.\n", setVoice(""), "@CUT TO: \nHi.\n"},
	} {
		if actual := editFirstElement(t, test.before, test.change); actual != test.after {
			t.Errorf("%q became %q, expected %q", test.before, actual, test.after)
		}
	}
}

func TestAddedLineUsesFileNewline(t *testing.T) {
	long := strings.Repeat("Rain. ", 2000) + "Snow."
	if actual, expected := editFirstElement(t, "BO\r"+long, setDelivery("low")), "BO\r(low)\r"+long; actual != expected {
		t.Errorf("got %.20q, expected %.20q", actual, expected)
	}
	actual := suite.EditText(t, "One.\r\r"+long, func(d *document.Document) {
		if _, err := formattest.InsertElement(d.GetScenes()[0], 2, document.Fields{Type: document.Action, Text: "Hail."}); err != nil {
			t.Fatal(err)
		}
	})
	if expected := "One.\r\r" + long + "\r\rHail."; actual != expected {
		t.Errorf("it ends %q, expected %q", actual[len(actual)-12:], expected[len(expected)-12:])
	}
}

func TestConvertBetweenAllLineTypes(t *testing.T) {
	for _, before := range []string{"BO\nOne.\nTwo.", "One.\nTwo.", "CUT TO:", ">One<", "~One", "[[One.\nTwo.]]", "= One", "# One", "Title: One"} {
		for to := document.Dialogue; to <= document.Note; to++ {
			after := editFirstElement(t, before, func(f *document.Fields) { f.Type, f.Speaker = to, "BO" })
			if actual := findFirstElement(suite.OpenDocument(t, after).GetRoot()).GetType(); actual != to {
				t.Errorf("%q became %s, not %s", before, actual, to)
			}
		}
	}
}

func TestUnrepresentableFields(t *testing.T) {
	for _, test := range []struct {
		before   string
		change   fieldEdit
		expected string
	}{
		{"BO\nHi.", setText("INT. HALL - DAY"), "as a heading"},
		{"BO\nHi.", setSpeaker("BO (YOUNG)"), `speaker "BO (YOUNG)" would be parsed as "BO"`},
		{"BO\nHi.", setSpeaker(""), `dialogue "Hi." has no speaker`},
		{"INT. A", setText("INT. A\nB"), `heading "INT. A\nB" contains a line break`},
		{"Rain.\n\nSnow /* open", setText("a */ b"), `the */ in "a */ b" could close an unclosed /*`},
		{"INT. A", setText(" "), "type scene with empty text"},
		{"BO\nHi.", setVoice("a\nb"), `voice "a\nb" and delivery "" must not contain a line break`},
		{"BO\nHi.", setVoice("CONT'D"), `voice "CONT'D" would be parsed as ""`},
		{"BO\nHi.", setDelivery("a) b"), `delivery "a) b" has unbalanced parentheses`},
		{"INT. A", setCast(document.Member{Name: "A, B"}), `member of scene "INT. A" contains list syntax`},
		{"INT. A", setText("...later"), `part of scene "...later" would be parsed as Fountain markup`},
	} {
		err := formattest.EditFields(findFirstElement(suite.OpenDocument(t, test.before).GetRoot()), test.change)
		if !diagnostic.HasCode(err, diagnostic.CannotRepresent) || !strings.Contains(err.Error(), test.expected) {
			t.Errorf("%q: got %v, expected %q", test.before, err, test.expected)
		}
	}
}

func TestSpeechWithNoteAsSpeakerIsEditable(t *testing.T) {
	if actual := editFirstElement(t, "@[[lead]]\n[[A short line.]]", setText("[[A long line.]]")); !strings.Contains(actual, "@[[lead]]\n[[A long line.]]") {
		t.Errorf("actual %q", actual)
	}
}

func TestTitlePageStaysFirst(t *testing.T) {
	d := suite.OpenDocument(t, "Title: Tide\n\nRain.\n")
	page := findFirstElement(d.GetRoot())
	page.GetEditor().MoveTo(page.GetParent(), 2)
	if _, err := suite.SaveDocument(d); !diagnostic.HasCode(err, diagnostic.CannotRepresent) {
		t.Errorf("got %v", err)
	}
	if actual := suite.EditText(t, "Rain.\n\nNote: it stops.\n", func(d *document.Document) { findFirstElement(d.GetRoot()).GetEditor().DeleteElement() }); actual != "!Note: it stops.\n" {
		t.Errorf("got %q", actual)
	}
}

func TestNewLinesUseFileStyle(t *testing.T) {
	const before = "**INT. A**\n\n\t\t@BO\n\tHi.\n\n>END<\n"
	actual := suite.EditText(t, before, func(d *document.Document) {
		scene, _ := formattest.InsertElement(d.GetEpisodes()[0], 2, document.Fields{Type: document.Scene, Text: "EXT. B"})
		_, _ = formattest.InsertElement(scene, 0, document.Fields{Type: document.Dialogue, Speaker: "ANN", Text: "Ho."})
		_, _ = formattest.InsertElement(scene, 1, document.Fields{Type: document.Caption, Text: "MORE"})
	})
	if expected := before + "\n**EXT. B**\n\n\t\t@ANN\n\tHo.\n\n>MORE<\n"; actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestBeatSettingsStayLast(t *testing.T) {
	const settings = "/* If you see this, BEAT: {} END_BEAT */"
	actual := suite.EditText(t, "INT. A\n\nINT. B\n\n"+settings, func(d *document.Document) {
		formattest.ListScenesWithHeading(d)[0].GetEditor().MoveTo(d.GetEpisodes()[0], 3)
	})
	if expected := "INT. B\n\nINT. A\n\n" + settings; actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestNewHeadingsUseFileStyle(t *testing.T) {
	lists := document.Lists{Cast: []document.Member{{Name: "IVO"}}, Props: []document.Member{{Name: "rope"}}}
	for _, form := range []string{"\n\n[[cast: IVO]]\n\n[[props: rope]]", "\n[[ Cast: IVO ]]\n[[ Props: rope ]]", "\n\n[[cast: IVO]]\n[[props: rope]]"} {
		text := "# Episode 1\n\n# Episode 2 - Ebb\n\nINT. HALL" + form + "\n\nRain.\n"
		actual := suite.EditText(t, text, func(d *document.Document) {
			episode, _ := formattest.InsertElement(d.GetRoot(), 2, document.Fields{Type: document.Episode, Number: 3, Text: "Fog"})
			_, _ = formattest.InsertElement(episode, 1, document.Fields{Type: document.Scene, Text: "EXT. PIER"}.WithLists(lists))
		})
		if expected := text + "\n# Episode 3 - Fog\n\nEXT. PIER" + form + "\n"; actual != expected {
			t.Errorf("got %q, expected %q", actual, expected)
		}
	}
}
