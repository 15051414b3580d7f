package inline

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/richtext"
)

// describeText returns text with each styled run as <STYLES:run>, followed by each note as {offset:note}.
func describeText(text richtext.Text) string {
	var description strings.Builder
	for run := range text.IterateRuns {
		if run.Style == 0 {
			description.WriteString(run.Content)
		} else {
			fmt.Fprintf(&description, "<%s:%s>", [...]string{"", "B", "I", "BI", "U", "BU", "IU", "BIU"}[run.Style], run.Content)
		}
	}
	for _, note := range text.Notes {
		fmt.Fprintf(&description, "{%d:%s}", note.Offset, note.Content)
	}
	return description.String()
}

func TestParseText(t *testing.T) {
	for _, test := range []struct {
		syntax         Syntax
		text, expected string
	}{
		{Fountain, "*a* **b** ***c*** _d_", "<I:a> <B:b> <BI:c> <U:d>"},
		{Fountain, "_an *expanded* idea_", "<U:an ><IU:expanded><U: idea>"},
		{Fountain, "*a**b**c*", "<I:a><BI:b><I:c>"},
		{Fountain, `keys in **\*9765\***`, "keys in <B:*9765*>"},
		{Fountain, "He dialed *69 and then *23.", "He dialed *69 and then *23."},
		{Fountain, "*no\nspan*", "*no\nspan*"},
		{Fountain, "Sign ____ here ____", "Sign ____ here ____"},
		{Fountain, "Hi. [[recast *her*]]", "Hi.{3:recast *her*}"},
		{Fountain, "[[a]] One [[b]], two\n[[c]]\nthree [[open", "One, two\nthree [[open{0:a}{3:b}{8:c}"},
		{Markdown, "_a_ __b__ snake_case_name **阿禾**：好", "<I:a> <B:b> snake_case_name <B:阿禾>：好"},
		{Plain, "食客*3、路人*2[[换人]]", "食客*3、路人*2{19:换人}"},
	} {
		if actual := describeText(test.syntax.ParseText(test.text)); actual != test.expected {
			t.Errorf("ParseText(%q) = %q, expected %q", test.text, actual, test.expected)
		}
	}
}

func TestFormatTextRoundTrips(t *testing.T) {
	random, words := rand.New(rand.NewPCG(1, 2)), []string{"a", "b.", "2*3", "x_y", `c\`, "[[d]]", "/*e", "好"}
	for range 5000 {
		var builder richtext.Builder
		for range 1 + random.IntN(4) {
			builder.AppendRun(words[random.IntN(len(words))], richtext.Style(random.IntN(8)))
			builder.AppendRun([]string{" ", "\n"}[random.IntN(2)], 0)
		}
		expected := builder.BuildText()
		formatted := FormatText(expected)
		actual := Fountain.ParseText(formatted)
		for _, span := range expected.Spans {
			if actual.Content != expected.Content || describeText(actual.SliceText(span.Start, span.End)) != describeText(expected.SliceText(span.Start, span.End)) {
				t.Fatalf("%q was formatted as %q and parsed as %q", describeText(expected), formatted, describeText(actual))
			}
		}
	}
}

func FuzzFormatText(f *testing.F) {
	f.Add("_an *expanded* idea_ [[note]] \\*")
	f.Fuzz(func(t *testing.T, text string) {
		parsed := Fountain.ParseText(text)
		if formatted := FormatText(parsed); len(Fountain.ParseText(formatted).Notes) < len(parsed.Notes) {
			t.Errorf("%q lost a note as %q", text, formatted)
		}
	})
}

func TestSplitText(t *testing.T) {
	for _, c := range []struct{ text, expectedFirst, expectedSecond string }{
		{"a |b", "a", "b"},
		{"*a |b* c", "*a*", "*b* c"},
		{"a **|b** c", "a", "**b** c"},
		{"a |**b** c", "a", "**b** c"},
		{"*a|* b", "*a*", "b"},
		{"_**a |b**_", "_**a**_", "_**b**_"},
		{"***a** b |c*", "***a** b*", "*c*"},
		{`\*a |b*`, `\*a`, "b*"},
		{"2 *3 |4 * 5", "2 *3", "4 * 5"},
	} {
		first, second := Fountain.SplitText(strings.Replace(c.text, "|", "", 1), strings.Index(c.text, "|"))
		if first != c.expectedFirst || second != c.expectedSecond {
			t.Errorf("%q: actual %q and %q, expected %q and %q", c.text, first, second, c.expectedFirst, c.expectedSecond)
		}
	}
}

func TestRepairEmphasis(t *testing.T) {
	for _, test := range []struct{ oldText, deleted, expected string }{
		{"She is *very* tired.", "very", "She is  tired."},
		{"She is **_very_** tired.", "very", "She is  tired."},
		{"A *very big* and *very* old dog.", "very", "A  *big* and  old dog."},
		{"A **big dog** barks.", "dog", "A **big**  barks."},
		{"5 * 3 is *not* 16.", "not", "5 * 3 is  16."},
		{"你**真的**来了？", "真的", "你来了？"},
		{"A *big* dog.", "dog", "A *big* ."},
		{"A *big* dog.", "*big", "A * dog."},
		{`A \*big\* dog.`, "big", `A \*\* dog.`},
	} {
		if actual := Fountain.RepairEmphasis(test.oldText, strings.ReplaceAll(test.oldText, test.deleted, "")); actual != test.expected {
			t.Errorf("%q without %q: actual %q, expected %q", test.oldText, test.deleted, actual, test.expected)
		}
	}
}
