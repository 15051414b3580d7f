package cli_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// markupLikeTexts resemble the markup of some format.
var markupLikeTexts = []string{
	"Plain words.", "INT. is what she wrote", "CUT TO:", "ALL CAPS", "# not a section", "= no synopsis", "@home", "!bang", "~tilde", "> arrow",
	".dot", "-- Act I --", "$1 & $$", "门牌上写着：三零二。", "第9集", "3-2 夜 外 码头", "人物：某人", "△三角", "【特写】碗底", `say "hi" \ there`,
}

// TestEditsMatchListModel applies random edits to a file and to a slice of
// lines, and compares the listing of the file with the slice after each edit.
func TestEditsMatchListModel(t *testing.T) {
	english, chinese := readExample(t, "low-water.fountain"), readExample(t, "夜航.txt")
	for name, text := range map[string]string{
		"series.fountain": english,
		"crlf.fountain":   strings.TrimSpace(strings.ReplaceAll(english, "\n", "\r\n")),
		"film.fountain":   "Title: X\n\nFADE IN:\n\nINT. A - DAY #1#\n\nRain. /* old */\n\nBO\nHi.\n\n/* gone */\n\nEXT. B - DAY #2#\n\nAL\nHo.\n\nWind.\n",
		"series.txt":      chinese,
		"one.txt":         "1-1 日 内 面馆\n△灯亮。\n阿禾：走。\n【闪回】\n1-2 夜 外 码头\n△起雾。\n老杜：好。\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			written := 0
			for seed := range uint64(12) {
				w := editSequence{fixture: newFixture(t, name, text), Rand: rand.New(rand.NewPCG(seed, 7)), isDrama: strings.HasSuffix(name, ".txt")}
				for range 25 {
					written += w.applyRandomEdit()
				}
				w.undoAllChanges(text)
			}
			if written < 150 {
				t.Errorf("only %d of 300 commands were written", written)
			}
		})
	}
}

type editSequence struct {
	fixture
	*rand.Rand
	log         []string
	changeCount int
	isDrama     bool
}

// normalizeRows returns rows without addresses, and without end markers and
// lead-ins, which the model does not track.
func normalizeRows(rows []row) []row {
	rows = slices.DeleteFunc(slices.Clone(rows), isMarker)
	for i := range rows {
		rows[i].Addr = ""
	}
	return rows
}

func isMarker(r row) bool { return strings.HasSuffix(r.Text, "集完") || r.Text == "【闪回】" }

func (w *editSequence) applyRandomEdit() int {
	lines, scenes := slices.DeleteFunc(w.runJSON("list", "--in", "*").Rows, isMarker), w.runJSON("list", "--level", "scene").Rows
	if len(lines) < 3 || len(scenes) < 2 {
		return 0
	}
	i, k, text := w.IntN(len(lines)), w.IntN(len(lines)), markupLikeTexts[w.IntN(len(markupLikeTexts))]
	scene, other := scenes[w.IntN(len(scenes))].Addr, scenes[w.IntN(len(scenes))].Addr
	expected, ignoreOrder := normalizeRows(lines), false
	// In the drama notation, a triangle before action is its marker and not part of its text.
	actionText := text
	if w.isDrama {
		actionText = strings.TrimPrefix(text, "△")
	}
	var args []string
	switch w.IntN(12) {
	case 0:
		if args, expected[i].Text = []string{"set", "text", lines[i].Addr, "--to=" + text}, text; lines[i].Type == "action" {
			expected[i].Text = actionText
		}
	case 1:
		args, expected[i].Speaker = []string{"set", "speaker", lines[i].Addr, "--to", "林 McCoy"}, "林 McCoy"
	case 2:
		args, expected = []string{"insert", "--after", lines[i].Addr, "--text=" + text}, slices.Insert(expected, i+1, row{Type: "action", Text: actionText})
	case 3:
		args = []string{"insert", "--before", lines[i].Addr, "--speaker", "BO", "--text=" + text}
		expected = slices.Insert(expected, i, row{Type: "dialogue", Speaker: "BO", Text: text})
	case 4:
		args, expected = []string{"delete", lines[i].Addr}, slices.Delete(expected, i, i+1)
	case 5:
		args = []string{"move", lines[i].Addr, "--before", lines[k].Addr}
		moved := expected[i]
		if k > i {
			k--
		}
		expected = slices.Insert(slices.Delete(expected, i, i+1), k, moved)
	case 6:
		args, ignoreOrder = []string{"move", scene, []string{"--before", "--after"}[w.IntN(2)], other}, true
	case 7:
		args = []string{"split", lines[i].Addr, "--level", []string{"scene", "episode"}[w.IntN(2)]}
	case 8:
		args = []string{"join", scene}
	case 9:
		args = []string{"join", strings.Split(scene, "/")[0]}
	case 10:
		args = []string{"set", "number", "--in", "*", "--level", []string{"scene", "episode"}[w.IntN(2)], "--apply"}
	case 11:
		args = []string{"insert", "--after", scene, "--type", "scene", "--text", "EXT. ROOF - DAWN"}
	}
	before := w.readContent()
	w.log = append(w.log, fmt.Sprintf("%q", args))
	r := w.runJSON(args...)
	if r.Result.Status != "written" {
		if w.readContent() != before || r.Exit > 4 {
			w.t.Fatalf("%s\n%+v on\n%s", strings.Join(w.log, "\n"), r, before)
		}
		if r.Error.Code == "CANNOT_REPRESENT" {
			w.t.Logf("%q: %s", args, r.Error.Message)
		}
		return 0
	}
	actual := normalizeRows(w.runJSON("list", "--in", "*").Rows)
	if ignoreOrder {
		byText := func(a, b row) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) }
		slices.SortFunc(actual, byText)
		slices.SortFunc(expected, byText)
	}
	if !slices.Equal(actual, expected) || strings.Count(w.readContent(), "/*") != strings.Count(before, "/*") {
		w.t.Fatalf("%q turned\n%s\ninto\n%s", args, before, w.readContent())
	}
	w.changeCount++
	return 1
}

func (w *editSequence) undoAllChanges(original string) {
	for change := w.changeCount; change > 0; change-- {
		if r := w.runJSON("history", "undo", fmt.Sprint(change)); r.Result.Status != "written" {
			w.t.Fatalf("%s\nundo %d: %+v", strings.Join(w.log, "\n"), change, r)
		}
	}
	if actual := w.readContent(); actual != original {
		w.t.Fatalf("undoing\n%s\nleft\n%s", strings.Join(w.log, "\n"), actual)
	}
}
