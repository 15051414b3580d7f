package layout

import (
	"fmt"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/document"
)

// describeBlocks returns "type:speaker:text" for each block of text, separated by "|".
func describeBlocks(text string) string { return describeSource(Parse(text)) }

func describeSource(source *Source) string {
	var descriptions []string
	for _, block := range source.blocks {
		fields := source.ParseFields(block)
		descriptions = append(descriptions, fields.Type.String()+":"+fields.Speaker+":"+fields.Text)
	}
	return strings.Join(descriptions, "|")
}

func TestParse(t *testing.T) {
	const heading, scene = "INT. PIER - DAY\n\n", "scene::INT. PIER - DAY|"
	for _, test := range []struct{ name, text, expected string }{
		{
			"margin numbers", "     12   INT. PIER - DAY     12\n\n          Mara waits.\n\n                    MARA\n               Go now.",
			"scene::INT. PIER - DAY #12#|action::Mara waits.|dialogue:MARA:Go now.",
		},
		{"shot at the cue column", "INT. PIER - DAY\n\n                    MARA\nGo now.\n\n                    ANOTHER ANGLE\nShe turns.\n",
			"scene::INT. PIER - DAY|dialogue:MARA:Go now.|action::ANOTHER ANGLE|action::She turns."},
		{"numbers beside one space", "4 THE PIER 4\nRain.\n\n5 5\n\n6 INT. HALL 6\n\nDark.\n" + strings.Repeat(" ", 60) + "LW 7.\n",
			"scene::THE PIER #4#|action::Rain.|scene::INT. HALL #6#|action::Dark."},
		{"a shout at the cue column", heading + "                    MARA\n          Go.\n\n                    JON\n                    NO--\n", scene + "dialogue:MARA:Go.|dialogue:JON:NO--"},
		{"a numbered heading with periods", "1\tPIER. OUTSIDE. DAY.\n\nRain.\n", "scene::PIER. OUTSIDE. DAY. #1#|action::Rain."},
		{"tabs and no blank rows", "7\tTHE VOID\t\t7\n\tShe falls.\n\t\t\tMARA\n\t\tOh.\n\tShe lands.\n", "scene::THE VOID #7#|action::She falls.|dialogue:MARA:Oh.|action::She lands."},
		{"a mixed-case cue", heading + "            Mr. Brook\n      How much?\n", scene + "dialogue:Mr. Brook:How much?"},
		{"a shot is no cue", heading + "THE DOOR\nopens.\n\n            MARA\n      Hi.\n", scene + "action::THE DOOR opens.|dialogue:MARA:Hi."},
		{"a spoken number", heading + "            MARA\n      14.\n\n                    15.\n", scene + "dialogue:MARA:14."},
		{"a page break without a cue", heading + "            MARA\n      Go\n\nBlue 8/1/07 9.\n\n      now.\n", scene + "dialogue:MARA:Go now."},
		{"a time without a prefix", "THE PIER - NIGHT\n\nRain.\n", "scene::THE PIER - NIGHT|action::Rain."},
		{"a title page", "        LOW WATER\n\n555-010-0199\n\n" + heading + "Rain.\n", "note::LOW WATER|note::555-010-0199|" + scene + "action::Rain."},
		{"credits that look like a speech", "                         Ann Reed\n\n                    Third Draft\n\n" + heading + "Rain.\n", "note::Ann Reed|note::Third Draft|" + scene + "action::Rain."},
		{"an opening direction", "WRITTEN BY:\n\nOVER BLACK:\n\nRain.\n", "note::WRITTEN BY:|action::OVER BLACK:|action::Rain."},
		{"a form feed ends a title page", "          LOW WATER\n\n     From the novel by A. Reed.\n\f\nBLACK\n", "note::LOW WATER|note::From the novel by A. Reed.|action::BLACK"},
		{"a setting after the location", "4. THE PIER. EXT. DAY.\n\nRain.\n", "scene::THE PIER. EXT. DAY. #4#|action::Rain."},
		{"other numbered headings", "2b   EXT. PIER   2b\n\n3 OMITTED\n", "scene::EXT. PIER #2b#|scene::OMITTED #3#"},
		{"a jump in time", heading + "MOMENTS LATER\n\nSUPER: A YEAR LATER\n", scene + "scene::MOMENTS LATER|action::SUPER: A YEAR LATER"},
		{
			"dialogue at the indent of action", heading + "               MARA\nGo.\n\nJONAS (ON RADIO)\nNo.\nMARA (V.0.)\nYes.\n",
			scene + "dialogue:MARA:Go.|dialogue:JONAS:No.|dialogue:MARA:Yes.",
		},
		{
			"capitals below a blank row", heading + "               MARA\nGo.\n\n               JONAS\n\n               (TO\n\n               MARA)\nNo.\n\n               MARA\n\nGO!\n",
			scene + "dialogue:MARA:Go.|dialogue:JONAS:No.|dialogue:MARA:GO!",
		},
		{"a blank row below each cue", heading + strings.Repeat("                    ED\n\nNo.\n\n", 8) + "He goes.\n", scene + strings.Repeat("dialogue:ED:No.|", 8) + "action::He goes."},
		{"a shot in a file without indents", heading + "MARA\n\n(LOW)\nGo.\n\nED\nNo.\n\nON MARA\nShe goes.\n", scene + "dialogue:MARA:Go.|dialogue:ED:No.|action::ON MARA She goes."},
		{"a prefix in lower case", heading + "McCOY\nGo.\n\nED\nNo.\n", scene + "dialogue:McCOY:Go.|dialogue:ED:No."},
		{"centered, double-spaced dialogue", heading + strings.Repeat("                    ED\n\n          Go now, before the tide\n\n                  turns.\n\nRain.\n\n", 8) + "Wind.", scene + strings.Repeat("dialogue:ED:Go now, before the tide\nturns.|action::Rain.|", 8) + "action::Wind."},
		{"an initial ends a name", heading + "MARA J.\nGo.\n\nED\nNo.\n", scene + "dialogue:MARA J.:Go.|dialogue:ED:No."},
		{"a running header", heading + strings.Repeat("Rain.\n\nLOW WATER\n\n          pg. 7\n\n", 10) + "Wind.\n", scene + strings.Repeat("action::Rain.|", 10) + "action::Wind."},
		{
			"a cue above a page break is no running header", heading + strings.Repeat("ED\nNo.\n\nED\n\n7.\n\n", 10),
			scene + strings.Repeat("dialogue:ED:No.|action::ED|", 9) + "dialogue:ED:No.|action::ED",
		},
		{"a watermark", heading + strings.Repeat("   D\n\n  R\n\n A\n\n  F\n\n   T\n\n", 10) + "Rain.\n", scene + "action::Rain."},
		{"a one-letter name", heading + strings.Repeat("                    K\n\n          No.\n\n", 10) + "Rain.\n", scene + strings.Repeat("dialogue:K:No.|", 10) + "action::Rain."},
		{"a revision mark after a scene number", "17a*.  INT. PIER\n\n6aA   EXT. PIER\n", "scene::INT. PIER #17a#|scene::EXT. PIER #6aA#"},
		{"transitions without a colon", heading + "MATCH CUT TO\n\nDISSOLVE\n\nA deep CUT\n", scene + "transition::MATCH CUT TO|transition::DISSOLVE|action::A deep CUT"},
		{"a cue with a title has lost its indent", heading + "               MARA\nGo.\n\nDR. REED\nNo.\n", scene + "dialogue:MARA:Go.|dialogue:DR. REED:No."},
		{"a blank row inside a sentence", heading + "MARA\nGo before the\n\ntide turns.\n\nRain.\n", scene + "dialogue:MARA:Go before the\ntide turns.|action::Rain."},
		{"two columns", heading + "        MARA            JONAS\n   Go now, and      No.\n   hurry.\n", scene + "dialogue:MARA:Go now, and hurry.|dialogue:JONAS:No."},
		{"a parenthetical in a double-spaced speech", heading + strings.Repeat("ED\n\nNo.\n\n(low)\n\nGo.\n\n", 10), scene + strings.Repeat("dialogue:ED:No.\n(low)\nGo.|", 9) + "dialogue:ED:No.\n(low)\nGo."},
		{"a cue at the action column", heading + "            MARA\n      Go.\n\nJONAS\n      No, I will\nstay.\n", scene + "dialogue:MARA:Go.|dialogue:JONAS:No, I will stay."},
		{
			"unusual headings", "(15) EXT. 1st AVENUE\n\n22Aa   INT. HALL\n\n6:PIER.EXT.DAY\n\nHALL - CONTINUOUS\n\nTHE STREET--NIGHT\n\nEXT: 56th STREET\n",
			"scene::(15) EXT. 1st AVENUE|scene::INT. HALL #22Aa#|scene::6:PIER.EXT.DAY|scene::HALL - CONTINUOUS|scene::THE STREET--NIGHT|scene::EXT: 56th STREET",
		},
		{"scanned continuation marks", "7   INT. PIER   7\n\n(C ONT IN UED )\n\n7   CON TINUE D:   7\n\n7   (2)   7\n\nRain.\n", "scene::INT. PIER #7#|action::Rain."},
		{"initials as a name", heading + "MARA\nGo.\n\nJ.R.\nNo.\n", scene + "dialogue:MARA:Go.|dialogue:J.R.:No."},
		{
			"lower case inside a name", heading + "Dr. REED\nGo.\n\nMARA and JON\nNo.\n\nMISS DeLANE\nYes.\n\nThe DOOR\nopens.\n",
			scene + "dialogue:Dr. REED:Go.|dialogue:MARA and JON:No.|dialogue:MISS DeLANE:Yes.|action::The DOOR opens.",
		},
		{
			"a repeated name in title case", heading + strings.Repeat("Mrs. Reed\nAre you there?\n\n", 3) + "Low Tide\nGulls walk on the sand.\n",
			scene + strings.Repeat("dialogue:Mrs. Reed:Are you there?|", 3) + "action::Low Tide Gulls walk on the sand.",
		},
		{"no blank rows", "INT. PIER - DAY\nMARA\nGo.\nCUT TO:\nEXT. QUAY\nHe whispers:\nJON\nNo.\n", scene + "dialogue:MARA:Go.|transition::CUT TO:|scene::EXT. QUAY|action::He whispers:|dialogue:JON:No."},
		{"a page mark below a cue", heading + "                    MARA\n" + strings.Repeat(" ", 60) + "*\n          Go.\n", scene + "dialogue:MARA:Go."},
		{"a sentence resumes at another column", heading + "                    MARA\n          Go before the\n\n9.\n\n             tide turns.\n", scene + "dialogue:MARA:Go before the tide turns."},
		{"an indented row inside a speech", heading + "Rain.\n\n                    MARA\n          Go\n              now.\n\n          Hurry.\n", scene + "action::Rain.|dialogue:MARA:Go now.\nHurry."},
		{"action below a caption", heading + "                              The bay, 1962\nRain falls.\n", scene + "caption::The bay, 1962|action::Rain falls."},
		{"other continuation marks", heading + "(MORE)     (CONTINUED)\n\n7 Cont.\n\n7 CONTINUED(2)\n\nRain.\n", scene + "action::Rain."},
		{"a title with a time", heading + "TITLE - TWO YEARS LATER\n\n\"PIER 4. MONDAY, 6:00 PM\"\n", scene + "action::TITLE - TWO YEARS LATER|action::\"PIER 4. MONDAY, 6:00 PM\""},
		{"a time in lower case", "4   THE PIER - Night\n", "scene::THE PIER - Night #4#"},
		{
			"a number and one space", strings.Repeat("7 INT. PIER\n\n", 8) + "8 THE BOAT\n\n2 GULLS\n",
			strings.Repeat("scene::INT. PIER #7#|", 8) + "scene::8 THE BOAT|action::2 GULLS",
		},
		{"margin numbers on their own rows", "A12\nINT. PIER - DAY\n12\n\nCONTINUED:\n\n(2)\n\nT80\nGo.\n", scene + "dialogue:T80:Go."},
		{"a heading between its numbers is no running header", strings.Repeat("7\n\n"+heading+"7\n\nRain.\n\n", 11) + "Wind.", strings.Repeat(scene+"action::Rain.|", 11) + "action::Wind."},
		{"double spacing", heading + strings.Repeat("ED\n\nNo.\n\n", 9) + "He goes.\n", scene + strings.Repeat("dialogue:ED:No.|", 9) + "action::He goes."},
	} {
		if actual := describeBlocks(test.text); actual != test.expected {
			t.Errorf("%s: actual %q, expected %q", test.name, actual, test.expected)
		}
	}
}

// extractedScene has the layout that a conversion from PDF gives: only cues are indented, and no blank row precedes action.
const extractedScene = `INT. PIER - DAY

                    MARA
Go now.
Jonas nods.

                    JONAS
I counted the boats this morning and
one is missing.

`

func TestParseExtractedText(t *testing.T) {
	const cue = "                    MARA\n"
	prefix := strings.Repeat(extractedScene, 20)
	for text, expected := range map[string]string{
		cue + "The tide is turning, and so is the wind.\nThe door slowly opens.\n":                        "dialogue:MARA:The tide is turning, and so is the wind.|action::The door slowly opens.",
		cue + "No.\nAnd then, nothing.\n":                                                                 "dialogue:MARA:No.|action::And then, nothing.",
		cue + "No.\nJonas takes my boat.\n":                                                               "dialogue:MARA:No. Jonas takes my boat.",
		cue + "The tide is turning, and the wind.\nJonas knows that.\n":                                   "dialogue:MARA:The tide is turning, and the wind. Jonas knows that.",
		cue + "Row out as far as the\n\n                    BUOY\nAnd wait there.\n":                      "dialogue:MARA:Row out as far as the BUOY And wait there.",
		cue + "Row out as far as the\n\n                    JONAS\nNo.\n":                                 "dialogue:MARA:Row out as far as the|dialogue:JONAS:No.",
		"HARBOR MASTER'S VOICE\nAll boats in.\n":                                                          "dialogue:HARBOR MASTER'S VOICE:All boats in.",
		"OLD NET MENDER\nAre you lost?\n":                                                                 "dialogue:OLD NET MENDER:Are you lost?",
		"JONAS\nTorn in half.\n":                                                                          "dialogue:JONAS:Torn in half.",
		cue + "Row out to the buoy, and wait there.\nA long silence.\n":                                   "dialogue:MARA:Row out to the buoy, and wait there.|action::A long silence.",
		cue + "Row out to the buoy, and wait there.\nThe storm comes from the north and\nends by noon.\n": "dialogue:MARA:Row out to the buoy, and wait there. The storm comes from the north and ends by noon.",
		cue + "Go now.\n\nI WILL NOT ASK YOU AGAIN!\n\nBANG! BANG!\n":                                     "dialogue:MARA:Go now. I WILL NOT ASK YOU AGAIN!|action::BANG! BANG!",
		"                    JONAS\n\nAre you there?\n":                                                   "dialogue:JONAS:Are you there?",
		"                    OUTSIDE\nJonas climbs into the boat and pushes it away from the pier.\n":     "action::OUTSIDE|action::Jonas climbs into the boat and pushes it away from the pier.",
		"JONAS\n\n9.\n\nThanks.\n":                                                                        "dialogue:JONAS:Thanks.",
		"THE SHED\nJONAS\nAre you there?\n":                                                               "action::THE SHED|dialogue:JONAS:Are you there?",
		"OLD NET\nTorn in half.\n":                                                                        "action::OLD NET Torn in half.",
		"                    THE BOAT\n\ndrifts.\n":                                                       "action::THE BOAT|action::drifts.",
		cue + "runs to the end of the pier.\n":                                                            "action::MARA|action::runs to the end of the pier.",
		cue + "Go.\nINT. Jonas's SHED\nRain falls.\nTHE QUAY - NIGHT\nWind.\n":                            "dialogue:MARA:Go.|scene::INT. Jonas's SHED|action::Rain falls.|scene::THE QUAY - NIGHT|action::Wind.",
	} {
		if actual := strings.TrimPrefix(describeBlocks(prefix+text), describeBlocks(prefix)+"|"); actual != expected {
			t.Errorf("%q: actual %q, expected %q", text, actual, expected)
		}
	}
}

func TestDoubleSpacedSpeechContinuesAfterComma(t *testing.T) {
	text := "INT. PIER - DAY\n\n" + strings.Repeat("                    MARA\n\nGo now, and do not turn,\n\nJonas. Never.\n\nRain falls on the pier.\n\n", 12)
	if actual := describeBlocks(text); strings.Contains(actual, "action::Jonas") || strings.Count(actual, "action::Rain") != 12 {
		t.Errorf("actual %q, expected one action after each speech", actual)
	}
}

func TestDoubleSpacedSpeechContinuesAtItsColumn(t *testing.T) {
	text := "INT. PIER - DAY\n\n" + strings.Repeat("                    MARA\n\n Go now.\n\n Never turn.\n\nRain falls on the pier.\n\n", 12)
	if actual := describeBlocks(text); strings.Contains(actual, "action::Never") || strings.Count(actual, "action::Rain") != 12 {
		t.Errorf("actual %q, expected one action after each speech", actual)
	}
}

func TestUnindentedCueAboveNarrowlyWrappedText(t *testing.T) {
	for rows, expected := range map[string]string{
		"RADIO HOST\nBut the harbor was never the same\nafter that winter.\n":                           "dialogue:RADIO HOST:But",
		"THE HARBOR\nBoats of every size and color, and nets all over the\nquay, as far as the wall.\n": "action::THE HARBOR",
	} {
		if actual := describeBlocks(strings.Repeat(extractedScene, 20) + rows); !strings.Contains(actual, expected) {
			t.Errorf("%q: actual %q, expected %q", rows, actual[len(actual)-200:], expected)
		}
	}
}

func TestUnwrappedSpeechEndsAtItsRow(t *testing.T) {
	const speech = "The tide is turning, and the wind with it, and the boats are all still out."
	text := "                    LOW WATER\nDraft\n\n" + strings.Repeat("INT. PIER - DAY\nMARA\nGo.\nJonas nods.\n", 40) + "JONAS\n" + speech + "\nRain everywhere.\n"
	if actual := describeBlocks(text); !strings.HasSuffix(actual, "dialogue:JONAS:"+speech+"|action::Rain everywhere.") {
		t.Errorf("actual %q", actual[len(actual)-200:])
	}
}

func TestNumberedRunningHeaderIsPageMark(t *testing.T) {
	var text strings.Builder
	for page := range 12 {
		fmt.Fprintf(&text, "%sLOW WATER - %d.\n\nROUND %d\n\n", strings.Repeat("Rain.\n\n", 20), page+1, page%2)
	}
	if actual := describeBlocks(text.String()); strings.Contains(actual, "LOW WATER") || strings.Count(actual, "ROUND") != 12 {
		t.Errorf("actual %q, expected no running header and 12 rounds", actual)
	}
}

func TestTransitionPhraseAboveSoftBreakIsAction(t *testing.T) {
	source := ParseParagraphs("INT. PIER - DAY\nCut to.\nA shot of Mara.\nCut to.\n", []Format{{}, {}, {ContinuesParagraph: true}, {}}, false, nil)
	if blocks := source.blocks; len(blocks) != 3 || blocks[1].Type != document.Action || blocks[2].Type != document.Transition {
		t.Errorf("blocks are %v, expected a heading, one action and a transition", blocks)
	}
}

func TestPageNumberAtEitherEndOfRunningHeader(t *testing.T) {
	for _, header := range []string{"%d | P a g e", "~ %d ~", "Low Water, third draft, p. %d"} {
		var text strings.Builder
		for page := range 12 {
			fmt.Fprintf(&text, "%sRain.\n"+header+"\n\n", strings.Repeat("Rain.\n\n", 20), page+1)
		}
		if actual, expected := describeBlocks(text.String())+"|", strings.Repeat("action::Rain.|", 12*21); actual != expected {
			t.Errorf("%q: actual %q, expected only the action", header, actual)
		}
	}
}

func TestParseUnstyledParagraphs(t *testing.T) {
	formatsByPrefix := map[byte]Format{' ': {}, '>': {Indent: 10}, '^': {IsCentered: true}}
	for _, test := range []struct{ name, paragraphs, expected string }{
		{"a centered speech", "^MARA|^Go now.| |^(low)|^Hurry.| Rain falls.", "dialogue:MARA:Go now.\n(low)\nHurry.|action::Rain falls."},
		{"a centered name in title case", "^Mara|^Are you there?| Rain falls.", "dialogue:Mara:Are you there?|action::Rain falls."},
		{"two paragraphs without indents", " MARA| Are you there?| I can wait.| She turns away.", "dialogue:MARA:Are you there?\nI can wait.|action::She turns away."},
		{"a paragraph for each row", "^MARA|>Are you still|^out in the|>boat?| Rain falls.| MARA| Hello?", "dialogue:MARA:Are you still\nout in the\nboat?|action::Rain falls.|dialogue:MARA:Hello?"},
	} {
		const repeatCount = 8
		text, formats := "INT. PIER - DAY\n", []Format{{}}
		for range repeatCount {
			for paragraph := range strings.SplitSeq(test.paragraphs, "|") {
				text, formats = text+paragraph[1:]+"\n", append(formats, formatsByPrefix[paragraph[0]])
			}
		}
		expected := "scene::INT. PIER - DAY" + strings.Repeat("|"+test.expected, repeatCount)
		if actual := describeSource(ParseParagraphs(text, formats, false, nil)); actual != expected {
			t.Errorf("%s: actual %q, expected %q", test.name, actual, expected)
		}
	}
}
