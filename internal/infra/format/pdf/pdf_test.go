package pdf

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/codec"
)

func newTestScript(content string) richtext.Script {
	var builder richtext.Builder
	for style := range richtext.Style(styleCount) {
		builder.AppendRun(content, style)
	}
	text := builder.BuildText()
	return richtext.Script{
		TitlePage:  []richtext.Paragraph{{Key: "Title", Text: text}},
		Paragraphs: []richtext.Paragraph{{Kind: richtext.EpisodeHeading, Text: text}, {Kind: richtext.SceneHeading, Number: "12A", Text: text}},
		Layout:     richtext.NewScreenplayLayout(),
	}
}

func TestCrossReferenceTablePointsAtEveryObject(t *testing.T) {
	file, _, err := renderFile(newTestScript(`Olé (\) `), "a) endobj", codec.PrintOptions{})
	if err != nil {
		t.Fatal(err)
	}
	entries := regexp.MustCompile(`(?m)^(\d{10}) 00000 n $`).FindAllStringSubmatch(file, -1)
	for index, entry := range entries {
		if offset, _ := strconv.Atoi(entry[1]); !strings.HasPrefix(file[offset:], strconv.Itoa(index+1)+" 0 obj\n") {
			t.Errorf("object %d is not at offset %d", index+1, offset)
		}
	}
	if len(entries) != strings.Count(file, "endobj") || strings.Count(file, "/Subtype/Type0") != styleCount || strings.Count(file, "/Dest") != 2 {
		t.Errorf("%d table entries; expected one for each object, a font for each style and two bookmarks", len(entries))
	}
}

func TestRemoveSceneNumbers(t *testing.T) {
	paragraphs := []richtext.Paragraph{
		{Kind: richtext.SceneHeading, Number: "12A", Content: "12 HIGH STREET - DAY"},
		{Kind: richtext.SceneHeading, Content: "3-2 夜 外 码头"},
		{Kind: richtext.Action, Content: "3-2 is the score."},
	}
	removeSceneNumbers(paragraphs)
	for i, expected := range []string{"12 HIGH STREET - DAY", "夜 外 码头", "3-2 is the score."} {
		if actual := paragraphs[i].Number + paragraphs[i].Content; actual != expected {
			t.Errorf("paragraph %d is %q, expected %q", i, actual, expected)
		}
	}
}

func TestUnprintableCharacterIsNamed(t *testing.T) {
	for content, expected := range map[string]string{"a\U0010FFFD": "U+10FFFD", "שלום": "U+05E9"} {
		if _, _, err := renderFile(newTestScript(content), "", codec.PrintOptions{}); !diagnostic.HasCode(err, diagnostic.CannotRepresent) || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: error is %v, expected CANNOT_REPRESENT with %s", content, err, expected)
		}
	}
}

func TestOversizedFontTableIsRefused(t *testing.T) {
	data, _ := courierFiles.ReadFile("fonts/CourierPrime-Regular.ttf")
	data[24] = 0xF0 // the high byte of the first table's length
	_, err := newFontFinder(&richtext.Script{}, codec.PrintOptions{FontName: "a.ttf", FontData: string(data)})
	if !diagnostic.HasCode(err, diagnostic.ReadFailed) || !strings.Contains(err.Error(), "larger than the file") {
		t.Errorf("error is %v, expected READ_FAILED for the table sizes", err)
	}
}

func FuzzFont(f *testing.F) {
	data, _ := courierFiles.ReadFile("fonts/CourierPrime-Regular.ttf")
	f.Add(string(data))
	f.Add("ttcf\x00\x01\x00\x00\x00\x00\x00\x00")
	f.Fuzz(func(t *testing.T, data string) {
		finder, err := newFontFinder(&richtext.Script{}, codec.PrintOptions{FontName: "a.ttf", FontData: data})
		var glyphs []glyph
		for _, r := range "“Aé@" {
			if err != nil {
				break
			}
			// A wide character is taken from the caller's font before Courier Prime.
			var found glyph
			finder.getSystemFonts = func() (wide, narrow []systemFont) { return nil, nil }
			found, err = finder.findGlyph(r, richtext.Bold, unitsPerEm)
			glyphs = append(glyphs, found)
		}
		if buildCFF(buildFontName(glyphs, "Bold"), glyphs); err != nil && !diagnostic.HasCode(err, diagnostic.ReadFailed) {
			t.Errorf("error is %v, expected none or READ_FAILED", err)
		}
	})
}
