package pagination

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/richtext"
)

// parseParagraphs reads one paragraph from each "K text" string, where K is a letter of kindLetters, or ^ for a dual cue.
func parseParagraphs(specs ...string) (paragraphs []richtext.Paragraph) {
	const kindLetters = "AHCPDLT"
	for _, spec := range specs {
		kind := richtext.Kind(strings.Index(kindLetters, strings.Replace(spec[:1], "^", "C", 1)))
		paragraphs = append(paragraphs, richtext.Paragraph{Kind: kind, IsDual: spec[0] == '^', Text: richtext.Text{Content: spec[2:]}})
	}
	return paragraphs
}

func newShortLayout(rowCount int) richtext.PageLayout {
	layout := richtext.NewScreenplayLayout()
	layout.Paper.Height = layout.TopMargin + layout.BottomMargin + float64(rowCount*FontSize)
	return layout
}

// formatPages separates lines with | and pages with //.
func formatPages(pages iter.Seq2[PageNumber, Page]) string {
	var formatted []string
	for _, page := range pages {
		var lines []string
		for _, line := range page {
			lines = append(lines, strings.TrimSpace(line.Content))
		}
		formatted = append(formatted, strings.Join(lines, "|"))
	}
	return strings.Join(formatted, " // ")
}

func TestPageBreakConventions(t *testing.T) {
	const speech = "D The tide is out again and the boats lie on their sides. Nobody has come to look at them since the morning."
	for _, c := range []struct {
		name     string
		rowCount int
		specs    []string
		expected string
	}{
		{"a heading stays with its first line", 4, []string{"A One.", "H INT. HALL", "A Two."}, "One. // INT. HALL|Two."},
		{"a cue stays with its speech", 3, []string{"A One.", "C IDA", "D Two."}, "One. // IDA|Two."},
		{"a transition does not open a page", 3, []string{"A One.", "A Two.", "T CUT TO:"}, "One. // Two.|CUT TO:"},
		{"a speech splits at a sentence", 3, []string{"C IDA (V.O.)", speech},
			"IDA (V.O.)|The tide is out again and the boats|lie on their sides.|(MORE) // IDA (V.O.) (CONT'D)|Nobody has come to look at them|since the morning."},
		{"one line of a speech is not left behind", 4, []string{"A One.", "C IDA", "D Yes.\nNo.\nYes."}, "One. // IDA|Yes.|No.|Yes."},
		{"dual dialogue stays whole", 4, []string{"A One.", "C IDA", "D Yes.", "^ OTTO", "D No.\nNo."}, "One. // IDA|Yes.|OTTO|No.|No."},
		{"a hyphen may hang", 9, []string{"D " + strings.Repeat("a", 30) + " half-empty"}, strings.Repeat("a", 30) + " half-|empty"},
		{"Chinese punctuation does not start a line", 9, []string{"D " + strings.Repeat("海", 20) + "。好"}, strings.Repeat("海", 19) + "|海。好"},
	} {
		if actual := formatPages(PaginateParagraphs(parseParagraphs(c.specs...), newShortLayout(c.rowCount))); actual != c.expected {
			t.Errorf("%s: pages are %q, expected %q", c.name, actual, c.expected)
		}
	}
}

func TestLockedPagesKeepTheirStartAndLabel(t *testing.T) {
	paragraphs := parseParagraphs("A 1", "A 2", "A 3", "A Four. Five.", "A 6")
	paragraphs[0].LockedPages = []richtext.LockedPage{{Label: "7"}}
	paragraphs[3].LockedPages = []richtext.LockedPage{{Offset: len("Four. "), Label: "8"}}
	paragraphs[4].LockedPages = []richtext.LockedPage{{Label: "9"}, {Label: "10"}}
	pages := PaginateParagraphs(paragraphs, newShortLayout(3))
	if actual, expected := formatPages(pages), "1|2 // 3|Four. // Five. // 6"; actual != expected {
		t.Errorf("pages are %q, expected %q", actual, expected)
	}
	var actual []PageNumber
	for number := range pages {
		actual = append(actual, number)
	}
	if expected := []PageNumber{{7, "7"}, {7, "7A"}, {8, "8"}, {9, "9-10"}}; !slices.Equal(actual, expected) {
		t.Errorf("page numbers are %v, expected %v", actual, expected)
	}
}

func TestRepeatedSpeakerIsMarkedContinued(t *testing.T) {
	layout := richtext.NewScreenplayLayout()
	layout.MarksContinuedSpeeches = true
	pages := PaginateParagraphs(parseParagraphs("C IDA", "D One.", "A Rain.", "C Ida (O.S.)", "D Two.", "H INT. HALL", "C IDA", "D Three."), layout)
	if actual, expected := formatPages(pages), "IDA|One.|Rain.|Ida (O.S.) (CONT'D)|Two.|INT. HALL|IDA|Three."; actual != expected {
		t.Errorf("pages are %q, expected %q", actual, expected)
	}
}

func TestExtentsGivePageNumbersAndEighths(t *testing.T) {
	paragraphs, layout := parseParagraphs("A 1\n2\n3", "A 4", "A 5"), newShortLayout(8)
	paragraphs[2].StartsPage = true
	var actual []string
	extents := make([]Extent, len(paragraphs))
	MeasureParagraphs(iteratePointers(paragraphs), layout, func(index int) *Extent { return &extents[index] })
	for _, extent := range extents {
		actual = append(actual, fmt.Sprint(extent.PageNumber, ":", extent.CountEighths()))
	}
	if expected := []string{"1:3", "1:2", "2:1"}; !slices.Equal(actual, expected) {
		t.Errorf("page:eighths are %q, expected %q", actual, expected)
	}
}

func TestPunctuationIsWideOnlyInChineseParagraphs(t *testing.T) {
	var widths []float64
	for _, page := range PaginateParagraphs(parseParagraphs("A “好’”", "A “a’”"), richtext.NewDramaLayout()) {
		for _, line := range page {
			widths = append(widths, MeasureText(line.Content, line.IsChinese))
		}
	}
	if expected := []float64{3*FontSize + narrowAdvance, 4 * narrowAdvance}; !slices.Equal(widths, expected) {
		t.Errorf("widths are %v, expected %v", widths, expected)
	}
}

func TestBatchesDoNotChangePages(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var specs []string
	for range 5000 {
		specs = append(specs, string("AHCPDDDT^"[random.IntN(9)])+" "+strings.Repeat("The tide is out. ", 1+random.IntN(9)))
	}
	paragraphs, layout := parseParagraphs(specs...), newShortLayout(20)
	whole := paginator{layout: &layout, paragraphs: slices.Clone(paragraphs)}
	if formatPages(PaginateParagraphs(paragraphs, layout)) != formatPages(func(yield func(PageNumber, Page) bool) { whole.yieldPages(yield, true) }) {
		t.Error("the pages differ from those of a single batch")
	}
}

func TestEveryCharacterIsPrintedOnceInsideTheMargins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"tide ", "out. ", "half-", "  ", "\n", "海水", "。", "“", strings.Repeat("x", 70)}
	for range 500 {
		var specs []string
		var expected, actual strings.Builder
		for range 1 + random.IntN(30) {
			text := ""
			for range random.IntN(1 + random.IntN(40)) {
				text += words[random.IntN(len(words))]
			}
			specs = append(specs, string("AHCPDLT^"[random.IntN(8)])+" "+text)
			expected.WriteString(text)
		}
		layout := newShortLayout(3 + random.IntN(20))
		layout.MoreText, layout.ContinuedText, layout.BreaksAtSentences = "", "", random.IntN(2) == 0
		for _, page := range PaginateParagraphs(parseParagraphs(specs...), layout) {
			for _, line := range page {
				if actual.WriteString(line.Content); line.Y+FontSize > layout.Paper.Height-layout.BottomMargin {
					t.Fatalf("line %q is below the margin in %q", line.Content, specs)
				}
			}
		}
		if removeSpace := strings.NewReplacer(" ", "", "\n", "").Replace; removeSpace(actual.String()) != removeSpace(expected.String()) {
			t.Fatalf("printed text is %q, expected %q", actual.String(), specs)
		}
	}
}
