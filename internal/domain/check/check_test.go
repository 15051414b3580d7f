package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

func buildDocument(text string) *document.Document {
	source := fountain.Parse(text)
	return document.New([]document.File{{EpisodeNumber: document.Unnumbered, Source: source}}, "aaaaaa", false)
}

func TestSimilarNames(t *testing.T) {
	for _, test := range []struct {
		frequent, candidate string
		isTypo              bool
	}{
		{"JONAS", "JONSA", true}, {"JONAS", "JONNAS", true}, {"MARA", "MRAA", true}, {"DR. LEE", "DR LEE", true},
		{"沈清辞", "沈清词", true}, {"阿禾", "阿 禾", true},
		{"MARA", "SARA", false}, {"TIM", "TOM", false}, {"GUARD", "GUARDS", false}, {"COP 1", "COP 2", false},
		{"MR. LEE", "MRS. LEE", false}, {"WOMAN", "WOMEN", false}, {"沈家父", "沈家母", false}, {"小李", "小王", false},
	} {
		findings := InspectDocument(buildDocument("INT. A - DAY\n" + strings.Repeat("\n@"+test.frequent+"\nYes.\n", 6) + "\n@" + test.candidate + "\nNo.\n"))
		if isTypo := len(findings) == 1 && findings[0].Rule == SimilarNames; isTypo != test.isTypo || len(findings) > 1 {
			t.Errorf("%s with %s: got %v", test.candidate, test.frequent, findings)
		}
	}
}

func TestSceneNumbers(t *testing.T) {
	for numbers, expected := range map[string]string{
		"1 2 2A 3": "", "4 5": "", "1 2 | 3 4": "", "1 2 | 1 2": "", "1 - 3": "",
		"1 3": "number-gap", "1 2 | 5": "number-gap", "1 3 2": "number-order", "1 1 3": "duplicate-number",
		"1-1 | 2-2": "number-gap", "1-1 2-1": "wrong-prefix", "1-1 | 2 | 3-1": "", "1 2 3 1 2": "number-order",
		"1-1 1-2 1-1 1-2": "duplicate-number duplicate-number",
	} {
		var text strings.Builder
		for i, episode := range strings.Split(numbers, "|") {
			fmt.Fprintf(&text, "# Episode %d\n\n", i+1)
			for number := range strings.FieldsSeq(episode) {
				text.WriteString(strings.Replace("INT. A - DAY #"+number+"#\n\nMARA\nGo.\n\n", " #-#", "", 1))
			}
		}
		var rules []string
		for _, finding := range InspectDocument(buildDocument(text.String())) {
			rules = append(rules, finding.Rule.String())
		}
		if actual := strings.Join(rules, " "); actual != expected {
			t.Errorf("%s: got %q, expected %q", numbers, actual, expected)
		}
	}
}

// Comparing two names allocates, so allocations would show a comparison of every pair.
func TestManyNamesAreNotComparedInPairs(t *testing.T) {
	countAllocations := func(nameCount int) float64 {
		var text strings.Builder
		for i := range nameCount {
			fmt.Fprintf(&text, "INT. A - DAY\n\nNAME%c%c%c\nYes.\n\n", 'A'+i%26, 'A'+i/26%26, 'A'+i/676)
		}
		d := buildDocument(text.String())
		return testing.AllocsPerRun(1, func() { InspectDocument(d) })
	}
	if few, many := countAllocations(500), countAllocations(2000); many > 5*few {
		t.Errorf("%.0f allocations for 500 names, and %.0f for 2,000", few, many)
	}
}

// formatFixes returns the rule and the fix commands of each finding in text.
func formatFixes(t *testing.T, text string) string {
	t.Helper()
	var rows []string
	for _, finding := range InspectDocument(buildDocument(text)) {
		row := finding.Rule.String() + ":"
		for _, fix := range finding.Fix.Calls {
			row += " " + strings.Join(slices.Concat([]string{fix.Command}, fix.GetValues("name"), fix.GetValues("into")), " ")
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, "; ")
}

func TestMisspelledCastMemberIsMerged(t *testing.T) {
	const merge = "entity merge character:JONSA JONAS"
	actual := formatFixes(t, "INT. A - DAY\n\n[[cast: JONSA]]\n"+strings.Repeat("\nJONAS\nYes.\n", 6))
	if expected := "not-in-cast: " + merge + "; similar-names: " + merge; actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestShotOrResumedSceneMayRepeatItsNumber(t *testing.T) {
	for sceneHeading, isReported := range map[string]bool{
		".ON MARA #1#": false, "INT. YARD - DUSK #1#": true, ".THE YARD - DUSK #1#": true,
		"INT. A - DAY (CONT'D) #1#": false, ".码头 夜 外（续） #1#": false, ".A) INT. YARD - DUSK #1#": false, ".OMITTED #1#": true,
		"INT. B - DAY #2#\n\nSnow.\n\n.BACK TO SCENE #1#": false, ".1.a INT. YARD - DUSK": false, ".s1_st2 YARD": false, ".s1 YARD": true, ".1-闪1 码头 夜 外": false,
		"INT. B - DAY #2#\n\nEND FLASHBACK\n\nINT. A - DAY #1#": false, "INT. B - DAY #2#\n\nSnow.\n\nINT. A - DAY #1#": true,
	} {
		if actual := formatFixes(t, "INT. A - DAY #1#\n\nMARA\nGo.\n\n"+sceneHeading+"\n\nRain.\n"); strings.Contains(actual, "duplicate-number") != isReported {
			t.Errorf("%s: actual %q", sceneHeading, actual)
		}
	}
}

func TestEpisodeWithoutScenesMayRepeatANumber(t *testing.T) {
	const scene = "INT. A - DAY\n\nMARA\nGo.\n\n"
	for body, expectedRule := range map[string]string{scene: "duplicate-number", "Cut the second scene.\n": "number-order"} {
		if actual := formatFixes(t, "# Episode 1\n\n"+scene+"# Episode 1\n\n"+body); !strings.HasPrefix(actual, expectedRule) {
			t.Errorf("a second episode 1 with %q: actual %q, expected %s", body, actual, expectedRule)
		}
	}
}

func TestSpeakerOfResumedSceneNeedNotBeInCast(t *testing.T) {
	for lines, isReported := range map[string]bool{
		"【闪回结束】\n\n@老杜": false, "（切回1-1）\n\n@老杜": false, "【闪回结束】\n\n@小满": true, "【闪回】\n\n【闪回结束】\n\n@老杜": true, "@老杜": true,
	} {
		findings := formatFixes(t, "INT. A - DAY\n\n[[cast: 老杜]]\n\n@老杜\n好。\n\nINT. B - DAY\n\n[[cast: 阿禾]]\n\n@阿禾\n好。\n\n"+lines+"\n好。\n")
		if strings.Contains(findings, "not-in-cast") != isReported {
			t.Errorf("%q: actual %q", lines, findings)
		}
	}
}

func TestOmittedSceneOrEstablishingShotIsNotEmpty(t *testing.T) {
	for sceneHeading, expected := range map[string]string{
		".OMITTED": "", ".Omitted #2#": "", ".SCENE OMITTED": "", ".OMIT": "", "INT. YARD - DUSK (OMITTED)": "", ".此场删除": "",
		".DELETED": "", "EXT. YARD - ESTABLISHING": "", "EXT. YARD - DUSK\n\nINT. YARD OFFICE - DUSK\n\nRain.": "", "INT. YARD - DUSK\n\n.ON MARA\n\nRain.": "",
		"EXT. YARD - DUSK\n\nINT. BANK - DUSK\n\nRain.": "empty-scene: delete", "INT. STOCKROOM - DAY": "empty-scene: delete",
		"INT. YARD - DUSK": "empty-scene: delete", "INT. VOMITORIUM - DAY": "empty-scene: delete",
	} {
		if actual := formatFixes(t, "INT. A - DAY\n\nMARA\nGo.\n\n"+sceneHeading+"\n"); actual != expected {
			t.Errorf("%s: got %q, expected %q", sceneHeading, actual, expected)
		}
	}
}

func TestTranslatedSpeakerNeedNotBeInCast(t *testing.T) {
	for previousText, isReported := range map[string]bool{"走吧。": false, "Go.": true} {
		findings := formatFixes(t, "INT. A - DAY\n\n[[cast: MARA, 老杜]]\n\n@老杜\n"+previousText+"\n\nJONAS\nLet's go.\n")
		if strings.Contains(findings, "not-in-cast") != isReported {
			t.Errorf("a speech after %q: got %q", previousText, findings)
		}
	}
}

func TestNotInCast(t *testing.T) {
	for _, test := range []struct {
		cast, cue  string
		isReported bool
	}{
		{"阿禾", "顾长川三人", false},
		{"阿禾", "小满\n(隔着门)", false}, {"阿禾", "小满\n(字幕)", false}, {"阿禾", "小满\n(推门)", true},
		{"阿禾, 护法 (蒙面)", "蒙面护法", false},
		{"阿禾, 路人 (老杜做旁白)", "老杜", false},
		{"阿禾、老杜", "小满", true}, {"阿禾、食客*3", "小满", true}, {"林禾", "林母", true}, {"阿禾", "司机", true}, {"张经理", "王经理", true},
		{"玛拉", "玛拉·沃斯", false}, {"玛拉", "乔纳斯·沃斯", true},
		{"阿禾、林母", "张舒雅", false}, {"阿禾、阿禾闺蜜", "小满", false}, {"阿禾、老道士", "清风道长", false}, {"阿禾、所有大臣", "孙浩", false},
		{"阿禾、学生若干", "王飞", false}, {"侍卫*2（包含赵赞）", "赵赞", false}, {"阿禾", "B", false}, {"关贵妃、霍贵妃", "两贵妃", false}, {"阿禾、出殡队伍", "老杜", false}, {"张大千", "张经理", false}, {"阿禾", "少年老杜", false}, {"阿禾", "机械音", false}, {"阿禾", "林家人", false}, {"阿禾", "小满\n(消息)", false},
	} {
		findings := formatFixes(t, "INT. A - DAY\n\n[[cast: "+test.cast+"]]\n\n@"+test.cue+"\n好。\n")
		if strings.Contains(findings, "not-in-cast") != test.isReported {
			t.Errorf("%q with the cast %s: got %q", test.cue, test.cast, findings)
		}
	}
	for _, previous := range []string{"The phone rings.", "JONAS (V.O.)\nHello?"} {
		if findings := formatFixes(t, "INT. A - DAY\n\n[[cast: MARA]]\n\n"+previous+"\n\nJONAS\nMe again.\n"); findings != "" {
			t.Errorf("a speaker after %q: got %q", previous, findings)
		}
	}
	if findings := formatFixes(t, "INT. A - DAY\n\n[[cast: 林母]]\n\n@林母\n好。\n\n@小满\n好。\n"); !strings.Contains(findings, "not-in-cast") {
		t.Errorf("a member who speaks stands for another speaker: got %q", findings)
	}
}

func TestConflictMarkerIsFoundAtEveryOffset(t *testing.T) {
	for _, marker := range []string{"<<<<<<< ours", ">>>>>>> theirs"} {
		for offset := range 8 {
			if findings := findConflictMarkers(buildDocument(strings.Repeat("\n", offset) + marker)); len(findings) != 1 {
				t.Errorf("%q at offset %d has %d findings, expected 1", marker, offset, len(findings))
			}
		}
	}
}

func TestDetachedCueIsFollowedBySpokenLanguage(t *testing.T) {
	for text, isReported := range map[string]bool{
		"I left the lamp on.": true, "Not today.": true, "Where is the boat?": true, "Yes.": true,
		"Runs to the door.": false, "She lifts the lamp.": false, "Mara lifts it.": false, "Still waiting by the rail of the ferry.": false,
	} {
		if actual := formatFixes(t, "INT. A - DAY\n\nMARA\nGo.\n\nMARA\n\n"+text+"\n"); strings.Contains(actual, "detached-cue") != isReported {
			t.Errorf("%q: actual %q", text, actual)
		}
	}
}

func TestOutlineMayRepeatNumbers(t *testing.T) {
	const outline = "INT. A - DAY #1-1#\n\nThey meet.\n\nINT. B - DAY #1-2#\n\nThey part.\n\n"
	const script = "INT. A - DAY #1-1#\n\nMARA\nGo.\n\nINT. B - DAY #1-2#\n\nRain.\n\n"
	const episodes = "# Episode 1\n\nThey meet.\n\n# Episode 2\n\nThey part.\n\n"
	for _, text := range []string{outline + script, script + outline, script + episodes + episodes} {
		if actual := formatFixes(t, text); strings.Contains(actual, "duplicate-number") {
			t.Errorf("%q: actual %q", text, actual)
		}
	}
}

func TestGapIsExplainedByALineWithItsNumber(t *testing.T) {
	for line, expected := range map[string]string{"2 MONTAGE": "missed-heading: insert delete", "OMITTED 2": "", "7 boats leave.": "number-gap: set number"} {
		if actual := formatFixes(t, "INT. A - DAY #1#\n\nMARA\nGo.\n\n"+line+"\n\nINT. B - DAY #3#\n\nRain.\n"); actual != expected {
			t.Errorf("%q: actual %q, expected %q", line, actual, expected)
		}
	}
}

func TestNoteThatSpansABlankLineHasNoFix(t *testing.T) {
	if actual := formatFixes(t, "INT. A - DAY\n\nMARA\nGo.\n\nRain. [[Cut this,\n\nand this.]]\n"); actual != "unclosed:" {
		t.Errorf("actual %q", actual)
	}
}

func TestIntercutScenesOfAProductionDraftAreOneWarning(t *testing.T) {
	text := strings.Repeat("INT. A - DAY #1#\n\nMARA\nGo.\n\n", 5) + strings.Repeat("INT. B - DAY #1A#\n\nRain.\n\n", 5)
	if actual := formatFixes(t, text); actual != "number-order:" {
		t.Errorf("actual %q", actual)
	}
}

func TestHeadingAtTheEndOfAParagraphIsReported(t *testing.T) {
	for text, expected := range map[string]string{"她走了。1-2 日 外 码头": "missed-heading:", "她走了。1-2 天后回来": ""} {
		if actual := formatFixes(t, "INT. A - DAY\n\nMARA\nGo.\n\n"+text+"\n"); actual != expected {
			t.Errorf("%q: actual %q, expected %q", text, actual, expected)
		}
	}
}

func TestEpisodeNumbersMayRestart(t *testing.T) {
	for numbers, expected := range map[string]string{"1 2 3 1 2 3": "number-order:", "1 note 1": "number-order:", "1 2 1": "duplicate-number: set number",
		"1 1 2 2": "number-order:; number-order:", "1 1 2": "duplicate-number: set number"} {
		var text strings.Builder
		for number := range strings.FieldsSeq(numbers) {
			if number == "note" {
				text.WriteString("[[The second story]]\n\n")
			} else {
				text.WriteString("# Episode " + number + "\n\nINT. A - DAY\n\nMARA\nGo.\n\n")
			}
		}
		if actual := formatFixes(t, text.String()); actual != expected {
			t.Errorf("%s: actual %q, expected %q", numbers, actual, expected)
		}
	}
}

func TestCastMayListTheTranslatedName(t *testing.T) {
	if actual := formatFixes(t, "INT. A - DAY\n\n[[cast: MARA, JONAS]]\n\n@船长\n走吧。\n\nJONAS\nLet's go.\n"); actual != "" {
		t.Errorf("actual %q", actual)
	}
}
