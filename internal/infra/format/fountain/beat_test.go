package fountain

import (
	"fmt"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/format/formattest"
)

// buildBeatFile returns a file with a review note, a tag and a revision mark on the part
// of script that is between braces.
func buildBeatFile(script string) string {
	before, rest, _ := strings.Cut(script, "{")
	marked, after, _ := strings.Cut(rest, "}")
	script = before + marked + after
	return script + fmt.Sprintf(`/* BEAT: {"Review Ranges":[{"range":[%[1]d, %[2]d],"string":"7"}],"Tags":[{"range":[%[1]d,%[2]d]}],`+
		`"Revision":{"Addition":[[%[1]d,%[2]d,1]]},"Window Width":900,"Text Length":%[3]d} END_BEAT */`, textutil.CountCodeUnits(before), textutil.CountCodeUnits(marked), textutil.CountCodeUnits(script))
}

func TestBeatRangesFollowTheirText(t *testing.T) {
	const script = "INT. A\n\n雨 🌧.\n\nThe {tide} turns.\n\nINT. B\n\nFog.\n\n"
	editLine := func(index int, text string) func(*document.Document) {
		return func(doc *document.Document) {
			_ = formattest.EditFields(formattest.ListLines(doc)[index], setText(text))
		}
	}
	for _, test := range []struct {
		name      string
		edit      func(*document.Document)
		expected  string
		noteCount int
	}{
		{"edit above", editLine(0, "Sun."), "INT. A\n\nSun.\n\nThe {tide} turns.\n\nINT. B\n\nFog.\n\n", 0},
		{"edit below", editLine(2, "Mist."), "INT. A\n\n雨 🌧.\n\nThe {tide} turns.\n\nINT. B\n\nMist.\n\n", 0},
		{"edit inside", editLine(1, "The tirade turns."), "INT. A\n\n雨 🌧.\n\nThe {tirade} turns.\n\nINT. B\n\nFog.\n\n", 0},
		{"replacement", editLine(1, "The flood turns."), "INT. A\n\n雨 🌧.\n\nThe {flood} turns.\n\nINT. B\n\nFog.\n\n", 0},
		{"edits on both sides", editLine(1, "A low tide rises."), "INT. A\n\n雨 🌧.\n\nA low {tide} rises.\n\nINT. B\n\nFog.\n\n", 0},
		{"deletion", func(doc *document.Document) { formattest.ListLines(doc)[1].GetEditor().DeleteElement() },
			"INT. A\n\n雨 🌧.{}\n\nINT. B\n\nFog.\n\n", 1},
		{"move", func(doc *document.Document) {
			formattest.ListScenesWithHeading(doc)[0].GetEditor().MoveTo(doc.GetEpisodes()[0], 3)
		}, "INT. B\n\nFog.\n\nINT. A\n\n雨 🌧.\n\nThe {tide} turns.\n\n", 0},
	} {
		container, _ := Codec{}.Open(buildBeatFile(script), codec.OpenOptions{})
		doc := suite.OpenDocument(t, container.GetText())
		test.edit(doc)
		splice, err := doc.GetSource().WriteEpisodes(doc.GetEpisodes(), document.WriteOptions{})
		if err != nil {
			t.Fatal(err)
		}
		edited, notes, _ := container.ApplyEdit(codec.Edit{Splice: splice})
		if actual, _ := edited.Encode(); actual != buildBeatFile(test.expected) || len(notes) != test.noteCount {
			t.Errorf("%s: got %q with notes %q, expected %q", test.name, actual, notes, buildBeatFile(test.expected))
		}
	}
}
