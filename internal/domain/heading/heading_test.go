package heading

import (
	"slices"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// newScene returns the fields of a scene from a heading and the "label=value" lines under it.
func newScene(text string) document.Fields {
	lines := strings.Split(text, "\n")
	var lists document.Lists
	for _, line := range lines[1:] {
		label, value, _ := strings.Cut(line, "=")
		lists.Details = append(lists.Details, document.Detail{Label: label, Value: value})
	}
	return document.Fields{Type: document.Scene, Text: lines[0]}.WithLists(lists)
}

func TestGetPart(t *testing.T) {
	for text, expected := range map[string]string{
		"INT. PIER - NIGHT #3A#":                      "3A|interior|PIER|NIGHT",
		"ext. house - hall":                           "|exterior|house - hall|",
		"INT./EXT. CAR -- LATER (1985)":               "|interior/exterior|CAR|LATER",
		"INT.CABIN.DAY":                               "|interior|CABIN|DAY",
		"INT. MR. LI'S - NIGHT CLUB - PRE-DAWN":       "|interior|MR. LI'S - NIGHT CLUB|PRE-DAWN",
		"12. EXT. PIER - DAY - FLASHBACK":             "12|exterior|PIER|DAY",
		"221B BAKER STREET":                           "||221B BAKER STREET|",
		"INTERVIEW ROOM":                              "||INTERVIEW ROOM|",
		"SCENE 1\nLocation=Pier\nTime=Night":          "1||Pier|Night",
		"7-2 夜 外 码头":                                  "7-2|exterior|码头|夜",
		"场：7—2 码头/仓库 夜雨 内/外":                          "7—2|interior/exterior|码头/仓库|夜雨",
		"第 7 -2 场 码头，夜，外":                             "7 -2|exterior|码头|夜",
		"7-2场\t面馆·后厨\t⽇\t内":                           "7-2|interior|面馆·后厨|⽇",
		"7-2黄昏外镇外山道":                                  "7-2|exterior|镇外山道|黄昏",
		"7-2码头夜外":                                     "7-2|exterior|码头|夜",
		"7-2 日内外婆家":                                   "7-2|interior|外婆家|日",
		"7-2 仓库内·夜":                                   "7-2||仓库内|夜",
		"7.2 天台 外 夜":                                  "7.2|exterior|天台|夜",
		"7-2-1 [夜] [外] 码头（东）":                         "7-2-1|exterior|码头（东）|夜",
		"【场景 2：码头 - 外（夜）】":                            "2|exterior|码头|夜",
		"场7-2 内景 冷库-后半夜":                              "7-2|interior|冷库|后半夜",
		"012 夜 外 码头":                                  "012|exterior|码头|夜",
		"3、码头 夜 外":                                    "3|exterior|码头|夜",
		"3号仓库 夜 内":                                    "|interior|3号仓库|夜",
		"第一医院 日 内":                                    "|interior|第一医院|日",
		"第七集第2场 码头":                                   "七集第2||码头|",
		"7—2场景：暗，内，地窖":                                "7—2|interior|地窖|暗",
		"第二场 码头":                                      "二||码头|",
		"S01 | 内景 · 面馆 | 清晨":                          "01|interior|面馆|清晨",
		"EP001-SC003 内 · 面馆 · 夜":                      "001-SC003|interior|面馆|夜",
		"外景 码头 - 夜":                                   "|exterior|码头|夜",
		"INT. 面馆 - 夜":                                 "|interior|面馆|夜",
		"7-2 面馆 内 三天后":                                "7-2|interior|面馆|三天后",
		"7-2 除夕夜 外 码头":                                "7-2|exterior|码头|除夕夜",
		"7-2 内 老宅 后厨 深秋":                              "7-2|interior|老宅 后厨|深秋",
		"7-2 天地初开 外 后山":                               "7-2|exterior|后山|天地初开",
		"7-2 内 面馆 门前":                                 "7-2|interior|面馆 门前|",
		"7-2 面馆 内 闪回":                                 "7-2|interior|面馆|",
		"（7-2）夜 外 码头":                                 "7-2|exterior|码头|夜",
		"【闪回】7-2 夜 外 码头":                              "7-2|exterior|码头|夜",
		"7-2\n=夜 外 码头":                                "7-2|exterior|码头|夜",
		"EXT. HOT SPRING - LATE AUTUMN":               "|exterior|HOT SPRING|LATE AUTUMN",
		"EXT. HILLS - HOT SPRING":                     "|exterior|HILLS - HOT SPRING|",
		"The pier, Mara waits all night.":             "||The pier|",
		"Dr. Vane's shed; Mara and Jonas":             "||Dr. Vane's shed|",
		"The pier, later, Mara waits.":                "||The pier|later",
		"Paris, France":                               "||Paris, France|",
		"INT. BAR - JOUR":                             "|interior|BAR|JOUR",
		"EXT. RUE - BOÎTE DE NUIT - FIN DE JOURNÉE":   "|exterior|RUE - BOÎTE DE NUIT|FIN DE JOURNÉE",
		"INT. BAR - NOCHE":                            "|interior|BAR|NOCHE",
		"INT. BAR - MÁS TARDE":                        "|interior|BAR|MÁS TARDE",
		"INT. BAR - CONTINUES":                        "|interior|BAR|CONTINUES",
		"INT. ARENA - LASER TAG":                      "|interior|ARENA - LASER TAG|",
		"AUSSEN. HAFEN - FRÜHER MORGEN":               "|exterior|HAFEN|FRÜHER MORGEN",
		"1. CUCINA - INTERNO GIORNO":                  "1|interior|CUCINA|GIORNO",
		"S#12. 학교 교실 (낮)":                             "12||학교 교실|낮",
		"INT. 整備通路 - 連続":                              "|interior|整備通路|連続",
		"○教室（朝）":                                      "||教室|朝",
		"Ext. Night- The saloon":                      "|exterior|The saloon|Night",
		"INT HOUSE DAY":                               "|interior|HOUSE|DAY",
		"INT. BAR - 3 A.M.":                           "|interior|BAR|3 A.M.",
		"EXT. OCEAN BLVD. - DAY/NIGHT":                "|exterior|OCEAN BLVD.|DAY/NIGHT",
		"INT. NEWSROOM (PARIS) - [THE NEXT] MORNING":  "|interior|NEWSROOM|MORNING",
		"FLASHBACK - EXT/INT. PORCH - DAY":            "|interior/exterior|PORCH|DAY",
		"INT. PIER - DAY #104# [[COLOR BLUE]] #storm": "104|interior|PIER|DAY",
		"INT. MOTEL - ROOM #5":                        "|interior|MOTEL - ROOM #5|",
		"Act 2, Scene 3: The pier":                    "3||The pier|",
		"第二幕 第一场 码头 夜 外":                              "一|exterior|码头|夜",
		"2.7号车厢 白天":                                   "2||7号车厢|白天",
		"1-2场  某写字楼内。":                                "1-2||某写字楼内|",
		"12-1-A 车库 日 内":                               "12-1-A|interior|车库|日",
		"20-1 傍晚|外江家。":                                "20-1|exterior|江家|傍晚",
		"20-1 日/外婆家":                                  "20-1||外婆家|日",
		"1李家 日 内":                                     "1|interior|李家|日",
		"24小时便利店 日 内":                                 "|interior|24小时便利店|日",
		"1-3 陈家夜 内":                                   "1-3|interior|陈家|夜",
		"1-12楼道 夜 内":                                  "1-12|interior|楼道|夜",
		"【闪回】日，内，军帐":                                  "|interior|军帐|日",
		"【寝宫，内，白】":                                    "|interior|寝宫|白",
		"1-1 夜 内 梦境":                                  "1-1|interior|梦境|夜",
		"1-1 夜 内 客厅 厨房、卧室":                            "1-1|interior|客厅 厨房、卧室|夜",
		"1-1郊区公路（路边）日 外人物：阿禾":                         "1-1|exterior|郊区公路（路边）|日",
		"7-2\n地点=码头，外，夜":                              "7-2|exterior|码头|夜",
		"7-2\n时=开饭前\n景=面馆 内":                          "7-2|interior|面馆|开饭前",
	} {
		fields := newScene(text)
		if actual := GetPart(fields, Number) + "|" + GetPart(fields, Setting) + "|" + GetPart(fields, Location) + "|" + GetPart(fields, Time); actual != expected {
			t.Errorf("%q: got %s, expected %s", text, actual, expected)
		}
	}
}

func TestSetPart(t *testing.T) {
	for _, test := range []struct {
		text            string
		part            Part
		value, expected string
	}{
		{"INT. PIER - DAY #3#", Setting, "exterior", "EXT. PIER - DAY #3#"},
		{"INT. HALL - (PRESENT) DAY", Time, "NIGHT", "INT. HALL - (PRESENT) NIGHT"},
		{"INT. HALL - (PRESENT) DAY", Location, "PIER", "INT. PIER - (PRESENT) DAY"},
		{"INT. CAR - DAY / DRIVING", Location, "TRUCK", "INT. TRUCK - DAY / DRIVING"},
		{"INT. CAR - DAY / DRIVING", Time, "NIGHT", "INT. CAR - NIGHT / DRIVING"},
		{"INT. CAR - MOVING (1985)", Location, "TRUCK", "INT. TRUCK - MOVING (1985)"},
		{"EXT. RAIN-SOAKED LANE - DAY", Location, "PIER", "EXT. PIER - DAY"},
		{"INT. HALL (B&W) - RAINING - DAY", Location, "PIER", "INT. PIER (B&W) - RAINING - DAY"},
		{"INT. PIER - DAY", Location, "NEWSROOM (PARIS)", "INT. NEWSROOM (PARIS) - DAY"},
		{"7-2 码头 大雨 夜 外", Location, "仓库", "7-2 仓库 大雨 夜 外"},
		{"7-2 （古时）码头【改编第10章】 夜 外", Location, "仓库", "7-2 （古时）仓库【改编第10章】 夜 外"},
		{"7-2 日 内 医馆 演员 阿禾 老杜", Location, "仓库", "7-2 日 内 仓库 演员 阿禾 老杜"},
		{"INT. PIER - NIGHT FLASHBACK", Location, "SHED", "INT. SHED - NIGHT FLASHBACK"},
		{"INT. PIER - DAY", Location, "CAR - MOVING", "INT. CAR - MOVING - DAY"},
		{"INT. PIER - DAY #104# [[COLOR BLUE]]", Location, "SHED", "INT. SHED - DAY #104# [[COLOR BLUE]]"},
		{"INT. PIER - DAY #104# [[COLOR BLUE]]", Time, "DUSK", "INT. PIER - DUSK #104# [[COLOR BLUE]]"},
		{"INT. PIER - DAY #104# [[COLOR BLUE]]", Number, "7", "INT. PIER - DAY #7# [[COLOR BLUE]]"},
		{"INT. PIER - DAY #104# [[COLOR BLUE]]", Number, "", "INT. PIER - DAY [[COLOR BLUE]]"},
		{"INT. PIER [[at night]]", Time, "DAY", "INT. PIER - DAY [[at night]]"},
		{"INT. PIER [[wet]] - DAY", Location, "SHED", "INT. SHED [[wet]] - DAY"},
		{"INT HOUSE DAY", Time, "DUSK", "INT HOUSE - DUSK"},
		{"INNEN. BAR - TAG", Setting, "exterior", "AUSSEN. BAR - TAG"},
		{"ИНТ. БАР - ДЕНЬ", Setting, "exterior", "НАТ. БАР - ДЕНЬ"},
		{"7-2 夜/内 书房（闪回） 阿禾、老杜", Location, "码头", "7-2 夜/内 码头（闪回） 阿禾、老杜"},
		{"7-2 夜/内 书房主要人物：阿禾", Location, "码头", "7-2 夜/内 码头主要人物：阿禾"},
		{"【闪回】7-2 夜 外 码头", Number, "", "【闪回】夜 外 码头"},
		{"2.7号车厢 白天", Number, "3", "3.7号车厢 白天"},
		{"int pier", Setting, "外", "ext pier"},
		{"PIER", Setting, "interior/exterior", "INT./EXT. PIER"},
		{"INT. HOUSE - HALL #3#", Time, "DUSK", "INT. HOUSE - HALL - DUSK #3#"},
		{"INT. PIER - DAY", Time, "", "INT. PIER"},
		{"INT. PIER - DAY", Number, "4A", "INT. PIER - DAY #4A#"},
		{"INT. PIER - DAY #4#", Number, "", "INT. PIER - DAY"},
		{"7-2 [夜] [外] 码头", Time, "黄昏", "7-2 [黄昏] [外] 码头"},
		{"7-2夜外码头", Location, "仓库", "7-2夜外仓库"},
		{"场7-2 外景 码头-夜", Setting, "interior", "场7-2 内景 码头-夜"},
		{"7-2 夜 码头", Setting, "exterior", "7-2 夜 外 码头"},
		{"7-2 夜 外 码头", Time, "五年前", "7-2 五年前 外 码头"},
		{"7-2 码头 夜 外", Time, "卯时", "7-2 码头 卯时 外"},
		{"INT. PIER - DAY", Time, "TEATIME", "INT. PIER - TEATIME"},
		{"The pier, Mara waits.", Location, "The shed", "The shed, Mara waits."},
		{"The pier, Mara waits.", Time, "night", "The pier, night, Mara waits."},
		{"7-2夜外码头", Time, "五年前", "7-2 五年前 外 码头"},
		{"7-2夜外码头", Setting, "interior/exterior", "7-2 夜 内/外 码头"},
		{"7-2", Location, "码头", "7-2 码头"},
		{"7-2\n地点=码头，外，夜", Time, "日", "7-2\n地点=码头，外，日"},
		{"SCENE 1\nLocation=Pier", Setting, "exterior", "SCENE 1\nLocation=EXT. Pier"},
	} {
		if actual, err := SetPart(newScene(test.text), test.part, test.value); err != nil || !actual.Equal(newScene(test.expected)) {
			t.Errorf("%q with %s %q: got %q %v, %v", test.text, test.part, test.value, actual.Text, actual.GetLists(), err)
		}
	}
	for part, value := range map[Part]string{Setting: "indoors", Time: "HALL", Location: "A - NIGHT", Number: "a b"} {
		if actual, err := SetPart(newScene("INT. PIER - DAY"), part, value); err == nil {
			t.Errorf("%s %q gave %q", part, value, actual.Text)
		}
	}
}

func TestRewriteHeadings(t *testing.T) {
	renumberScene := func(fields document.Fields, number SceneNumber, sample document.Fields) string {
		fields, err := RenumberScene(fields, number, sample)
		if err != nil {
			t.Error(err)
		}
		return fields.Text
	}
	for _, test := range [][2]string{
		{ReplaceText(newScene("INT. A #3#"), "EXT. B").Text, "EXT. B #3#"},
		{ReplaceText(newScene("场7-2 夜 外 码头"), "日 内 面馆").Text, "场7-2 日 内 面馆"},
		{ReplaceText(newScene("【场景 2：码头】"), "面馆").Text, "【场景 2：面馆】"},
		{ReplaceText(newScene("7-2 码头"), "8-1 面馆").Text, "8-1 面馆"},
		{renumberScene(newScene("EP001-SC003 面馆"), SceneNumber{2, 14, ""}, document.Fields{}), "EP002-SC014 面馆"},
		{renumberScene(newScene("第二场 码头"), SceneNumber{-1, 11, ""}, document.Fields{}), "第十一场 码头"},
		{renumberScene(newScene("夜 外 码头"), SceneNumber{7, 3, ""}, newScene("场7—2 面馆")), "场7—3 夜 外 码头"},
		{renumberScene(newScene("夜 外 码头"), SceneNumber{7, 3, ""}, document.Fields{}), "7-3 夜 外 码头"},
		{renumberScene(newScene("INT. A"), SceneNumber{-1, 3, "A"}, document.Fields{}), "INT. A #3A#"},
		{RewriteEpisode("第二十三集：夜航", 110, "夜航", nil), "第一百一十集：夜航"},
		{RewriteEpisode("【第 １ 集】", 12, "夜航", nil), "【第 １２ 集】：夜航"},
		{RewriteEpisode("EP03: Tide", 4, "", nil), "EP04"},
		{RewriteEpisode("EPISODE TWENTY-ONE", 7, "Tide", nil), "EPISODE SEVEN: Tide"},
		{RewriteEpisode("Episode IV - Tide", 9, "Ebb", nil), "Episode IX - Ebb"},
		{RenumberEndMarker("（第七集 完）", 8), "（第八集 完）"},
		{RenumberEndMarker("END OF EPISODE 7", 8), "END OF EPISODE 8"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %q, expected %q", test[0], test[1])
		}
	}
	if n, ok := ParseSceneNumber(newScene("7-2-1 码头")); !ok || n != (SceneNumber{7, 2, "-1"}) {
		t.Errorf("got %v", n)
	}
}

func TestNumeralsRoundTrip(t *testing.T) {
	for _, sample := range []string{"7", "007", "７", "七", "VII", "Seven"} {
		for n := range 1200 {
			s := scanner{text: FormatNumeral(sample, n)}
			if actual, ok := s.scanNumeral(); !ok || actual.value != n || !s.isAtEnd() {
				t.Fatalf("%d like %s is %q, parsed as %d", n, sample, s.text, actual.value)
			}
		}
	}
}

func TestParseEpisode(t *testing.T) {
	for text, title := range map[string]string{
		"第7集": "", "第 7 集": "", "第七集：": "", "第7集.夜航\u200b": "夜航", "第七集（1）": "（1）", "【第７集：夜航】": "夜航",
		"EP007 夜航": "夜航", "Episode 7: The End": "The End", "《面馆》第7集": "", "S01E07 - Tide": "Tide",
	} {
		if h, ok := ParseEpisode(text); !ok || h.Number != 7 || h.TitleSpan.GetText(text) != title {
			t.Errorf("%q: got %v, %v", text, h, ok)
		}
	}
	for _, text := range []string{"第七集完", "第7集（完）", "第七集的钩子", "第七集第2场", "EP001-SC003", "Episode 1-3", "Episodes", "Epilogue", "Act 1", ""} {
		if _, ok := ParseEpisode(text); ok {
			t.Errorf("%q parsed as an episode", text)
		}
	}
}

func TestMarkers(t *testing.T) {
	for text, expected := range map[string][2]bool{
		"（本集完）": {true}, "【全剧终】": {true}, "未完待续……": {true}, "THE END": {true},
		"【闪回】": {false, true}, "【闪回结束】": {}, "他吃完": {},
	} {
		if actual := [2]bool{IsEndMarker(text), IsLeadIn(text)}; actual != expected {
			t.Errorf("%q: got %v", text, actual)
		}
	}
}

func TestParseActMarker(t *testing.T) {
	for text, expected := range map[string]ActMarker{
		"ACT TWO": {"ACT TWO", false}, "**Act II: A New Day**": {"Act II", false}, "SECOND ACT": {"SECOND ACT", false}, "TEASER": {"TEASER", false},
		"【第二幕】": {"第二幕", false}, "第二幕：对抗": {"第二幕", false}, "ACTE IV.": {"ACTE IV", false},
		"END OF ACT ONE": {"ACT ONE", true}, "End of Teaser": {"Teaser", true}, "END OF ACT": {"", true}, "（第一幕完）": {"第一幕", true},
	} {
		if actual, ok := ParseActMarker(text); !ok || actual != expected {
			t.Errorf("%q: got %v, %v", text, actual, ok)
		}
	}
	for _, text := range []string{"Act badly.", "Act one is over", "ACT DROP", "Tag.", "Teasers fly", "第二幕的灯亮了", "Act 2. Scene 1", "END OF EPISODE 2", ""} {
		if _, ok := ParseActMarker(text); ok {
			t.Errorf("%q parsed as an act marker", text)
		}
	}
}

func TestParseFileNumber(t *testing.T) {
	for name, expected := range map[string]string{
		"EP-01.md": "01", "E01-第一集.txt": "01", "第二十一集.md": "二十一", "scene-1.txt": "1", "tide-3x04-ebb.fountain": "04",
		"tide_S02E05_v3.fountain": "05", "Season 01/tide-102.fountain": "102", "7 tides ep2.fountain": "2",
		"notes.txt": "", "tide_v2.txt": "", "一碗面.txt": "", "tide 2024.txt": "",
	} {
		if _, span, ok := ParseFileNumber(name); span.GetText(name) != expected || ok != (expected != "") {
			t.Errorf("%s: got %q", name, span.GetText(name))
		}
	}
}

func TestSpaceInMemberList(t *testing.T) {
	for list, expected := range map[string][]document.Member{
		"阿禾、船工 30 人、食客若干":   {{Name: "阿禾"}, {Name: "船工", Count: "30 人"}, {Name: "食客", Count: "若干"}},
		"船工 30 人 阿禾":        {{Name: "船工", Count: "30 人"}, {Name: "阿禾"}},
		"船工2 人贩子":           {{Name: "船工2"}, {Name: "人贩子"}},
		"Mara 的保镖、电话中的 Jon": {{Name: "Mara 的保镖"}, {Name: "电话中的 Jon"}},
		"阿禾 老杜、小满":          {{Name: "阿禾"}, {Name: "老杜"}, {Name: "小满"}},
		"Mara 老杜（醉，困）":      {{Name: "Mara"}, {Name: "老杜", State: "醉，困"}},
		"Mara Voss  Jon":    {{Name: "Mara Voss"}, {Name: "Jon"}},
	} {
		if actual := ParseMembers(list); !slices.Equal(actual, expected) {
			t.Errorf("%s: actual %v, expected %v", list, actual, expected)
		}
	}
}

func TestParseAndRewriteMembers(t *testing.T) {
	actual := ParseMembers("阿禾（少年，9岁） 保安*2、食客若干，打手（持棍）×3, OLD MAX (hurt), 路人 A。")
	expected := []document.Member{{Name: "阿禾", State: "少年，9岁"}, {Name: "保安", Count: "*2"}, {Name: "食客", Count: "若干"},
		{Name: "打手", Count: "×3", State: "持棍"}, {Name: "OLD MAX", State: "hurt"}, {Name: "路人 A"}}
	if !slices.Equal(actual, expected) {
		t.Errorf("got %v", actual)
	}
	for _, test := range [][4]string{
		{"阿禾 老杜(醉)  保安*2", "小满、老杜、保安*2（困）", "", "小满 老杜  保安*2(困)"},
		{"阿禾（少年）老杜", "阿禾（少年）、小满", "", "阿禾（少年）小满"},
		{"阿禾 老杜，小满", "Mara、老杜、小满", "", "Mara、老杜、小满"},
		{"阿禾（少年）老杜", "阿禾、老杜", "", "阿禾、老杜"},
		{"阿禾，老杜。", "老杜、小满", "", "老杜，小满。"},
		{"阿禾(醉)  老杜", "老杜（醉）、老杜", "", "老杜(醉)  老杜"},
		{"阿禾", "阿禾、老杜", "甲，乙", "阿禾，老杜"},
		{"", "MARA (wet), JONAS", "", "MARA (wet), JONAS"},
	} {
		if actual := RewriteMembers(test[0], ParseMembers(test[1]), test[2]); actual != test[3] {
			t.Errorf("%q: got %q, expected %q", test[0], actual, test[3])
		}
	}
}

func FuzzHeading(f *testing.F) {
	for _, seed := range []string{"INT. A - DAY #3#", "【场景 2：码头 - 外（夜）】", "7-2码头夜外", "【第7集：夜航】", "阿禾（少年）*2、老杜",
		"FLASHBACK - INT. A - (B) DAY / C #3# [[d]] #tag", "1-208号 夜/内 书房 阿禾、老杜", "Act 2, Scene 1: The pier, later."} {
		f.Add(seed, "夜")
	}
	f.Fuzz(func(t *testing.T, text, value string) {
		// A longer input reaches no other code, and slows each of the dozens of parses below.
		if len(text) > maxHeadingLength+len("。") || len(value) > maxMarkerLength {
			return
		}
		for p := Number; p <= Time; p++ {
			if updated, err := SetPart(newScene(text), p, value); err == nil && p != Setting && !strings.Contains(textutil.TrimInvisible(value), GetPart(updated, p)) {
				t.Errorf("%s of %q is not %q", p, updated.Text, value)
			}
		}
		_, _ = RenumberScene(ReplaceText(newScene(text), value), SceneNumber{1, 2, ""}, newScene(text))
		RewriteEpisode(text, 3, value, slices.Values([]string{text, value}))
		ParseFileNumber(text)
		ParseActMarker(text)
		IsSameAct(text, value)
		ResemblesSceneHeading(text)
		MatchNumber(text, 1, value)
		RewriteMembers(text, ParseMembers(value), text)
		if members := ParseMembers(text); members != nil && RewriteMembers(text, members, "") != text {
			t.Errorf("rewriting %q with its own members changed it", text)
		}
	})
}
