package drama

import (
	"slices"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/formattest"
)

var paragraphSuite = formattest.Suite{Parse: func(text string) (document.Source, error) { return ParseParagraphs(text), nil }}

// evidenceScenes establishes the speakers of the lines that follow it, which are in another scene.
const evidenceScenes = "1-1 日 内 面馆\n人物：沈青、林天笑、警员猴子\n顾川：好。\n林天：好。\n老杜手下：别等了。\n警员：好。\n猴子：好。\n1-2 夜 外 码头\n△水声。\n"

// ambiguousLines maps a line to its fields, when it follows evidenceScenes.
var ambiguousLines = map[string]string{
	"老杜手下：[alt 2] 别等了。":              "老杜手下||: [alt 2] 别等了。",
	"顾川转头对着沈青呵斥：闭嘴！":                 "顾川||转头对着沈青呵斥: 闭嘴！",
	"顾川挂了电话：走。":                      "顾川||挂了电话: 走。",
	"顾川冷笑OS：（摇头）蠢。":                  "顾川|OS|冷笑，摇头: 蠢。",
	"沈青踌躇：好。":                        "沈青||踌躇: 好。",
	"沈青招手，诱惑：来。":                     "沈青||招手，诱惑: 来。",
	"顾川怒声：滚。":                        "顾川||怒声: 滚。",
	"顾川捂住鼻子：臭。":                      "顾川||捂住鼻子: 臭。",
	"顾川一拍桌子：分。":                      "顾川||一拍桌子: 分。",
	"顾川0S：怪。":                        "顾川|0S|: 怪。",
	"Npc1疑惑：谁？":                      "Npc1||疑惑: 谁？",
	"众人起身恭敬：刘老。":                     "众人||起身恭敬: 刘老。",
	"沈青影像：好。":                        "沈青影像||: 好。",
	"商人甲担忧：唉。":                       "商人甲||担忧: 唉。",
	"**[VO]：**有人吗？":                  "|VO|: 有人吗？",
	"老船工脸色一沉：不行！":                    "老船工||脸色一沉: 不行！",
	"中年评委：好。":                        "中年评委||: 好。",
	"小满说：好。":                         "小满||说: 好。",
	"游戏解说：好。":                        "游戏解说||: 好。",
	"商人1后悔：唉。":                       "商人1||后悔: 唉。",
	"选手1号：到。":                        "选手1号||: 到。",
	"任务要求：送一碗面。":                     "caption: 任务要求：送一碗面。",
	"顾川激动，OS：成了。":                    "顾川|OS|激动: 成了。",
	"顾川，OS：成了。":                      "顾川|OS|: 成了。",
	"顾川，愤怒：滚。":                       "顾川||愤怒: 滚。",
	"顾川 皱眉：好。":                       "顾川||皱眉: 好。",
	"顾川，林天笑：干杯！":                     "顾川，林天笑||: 干杯！",
	"两人连连点头：是。":                      "两人||连连点头: 是。",
	"病人１捂着肚子：疼。":                     "病人１||捂着肚子: 疼。",
	"【系统VO：绑定成功。】":                   "系统|VO|: 绑定成功。",
	"（顾川os：账不对。）":                    "顾川|os|: 账不对。",
	"（画外音）：有人吗？":                     "|画外音|: 有人吗？",
	"【沈青擦汗】":                         "action: 【沈青擦汗】",
	"人物动作：沈青擦汗。":                     "action: 人物动作：沈青擦汗。",
	"【动作】沈青擦汗。":                      "action: 【动作】沈青擦汗。",
	"【沈青办公室】":                        "caption: 【沈青办公室】",
	"[画面文字] 三天后":                     "caption: [画面文字] 三天后",
	"【钩子与悬念】门后是谁":                    "note: 【钩子与悬念】门后是谁",
	"叙事节奏：先松后紧":                      "note: 叙事节奏：先松后紧",
	"车灯扫过仓库：一排空货架。":                  "action: 车灯扫过仓库：一排空货架。",
	"沈青对顾川：来。":                       "沈青||对顾川: 来。",
	"太郎（小声で）「うん」":                    "太郎||小声で: うん",
	"沈青笑：好。":                         "沈青||笑: 好。",
	"林天笑：好。":                         "林天笑||: 好。",
	"林天笑皱眉：好。":                       "林天笑||皱眉: 好。",
	"顾川母亲：好。":                        "顾川母亲||: 好。",
	"顾川的助理：好。":                       "顾川的助理||: 好。",
	"警员猴子：好。":                        "警员猴子||: 好。",
	"沈青顾川：干杯！":                       "沈青、顾川||: 干杯！",
	"沈青和顾川（齐声）：干杯！":                  "沈青、顾川||齐声: 干杯！",
	"VO：有人吗？":                        "|VO|: 有人吗？",
	"画外音（远处）：有人吗？":                   "|画外音|远处: 有人吗？",
	"顾川ov：喂。":                        "顾川|ov|: 喂。",
	"路人Aos：怪。":                       "路人A|os|: 怪。",
	"顾川【OS】怪。":                       "顾川|OS|: 怪。",
	"顾川；账不对。":                        "顾川||: 账不对。",
	"顾川）：好。":                         "顾川||: 好。",
	"侍卫1、2：是。":                       "侍卫1、2||: 是。",
	"**春香**「おはよう」":                   "春香||: おはよう",
	"沈青「早。」":                         "沈青||: 早。",
	"沈青\n走吧。":                        "沈青||: 走吧。",
	"沈青（冷笑）\n走吧。":                    "沈青||冷笑: 走吧。",
	"沈青（冷笑）：\n走吧。":                   "沈青||冷笑: 走吧。",
	"沈青（冷笑）：\nMara (sneering):\n走吧。": "沈青||冷笑: 走吧。",
	"地板放两个罐子：一罐糖，一罐盐。":               "action: 地板放两个罐子：一罐糖，一罐盐。",
	"顾川拿起了纸条：三点见。":                   "action: 顾川拿起了纸条：三点见。",
	"彼は「おはよう」":                       "action: 彼は「おはよう」",
	"【顾川站起来】":                        "action: 【顾川站起来】",
	"【高档会所】":                         "caption: 【高档会所】",
	"任务奖励：一碗面":                       "caption: 任务奖励：一碗面",
	"【姓名：沈青】":                        "caption: 【姓名：沈青】",
	"第一章：":                           "note: 第一章：",
	"（根据原著第7章改编）":                    "note: （根据原著第7章改编）",
	"1-10集大纲：沈青查账。":                  "note: 1-10集大纲：沈青查账。",
}

func TestAmbiguousLines(t *testing.T) {
	for _, suite := range []formattest.Suite{plainSuite, markdownSuite, paragraphSuite} {
		prefixCount := len(formattest.DescribeElements(suite.OpenDocument(t, evidenceScenes)))
		for line, expected := range ambiguousLines {
			if actual := formattest.DescribeElements(suite.OpenDocument(t, evidenceScenes+line+"\n"))[prefixCount:]; !slices.Equal(actual, []string{expected}) {
				t.Errorf("%q: actual %q, expected %q", line, actual, expected)
			}
		}
	}
}

func TestAmbiguousLinesAcceptEveryFieldEdit(t *testing.T) {
	for line, fields := range ambiguousLines {
		if !strings.Contains(fields, "|") {
			continue
		}
		for _, spec := range []string{"text=好。", "speaker=小满", "speaker=Tom", "speaker=顾川", "voice=VO", "delivery=", "delivery=踌躇", "type=action"} {
			applyEdit(t, evidenceScenes+line+"\n", getLastLine, parseEdit(spec))
		}
	}
}

func TestCompoundCueEditsChangeOnlyTheField(t *testing.T) {
	assertReversibleEdits(t, evidenceScenes, getLastLine, [][3]string{
		{"顾川转头呵斥：闭嘴！", "speaker=沈青", "沈青转头呵斥：闭嘴！"},
		{"顾川转头呵斥：闭嘴！", "delivery=转头大喊", "顾川转头大喊：闭嘴！"},
		{"顾川探出头：谁？", "speaker=沈青", "沈青探出头：谁？"},
		{"顾川冷笑：（摇头）蠢。", "delivery=冷笑，叹气", "顾川冷笑：（叹气）蠢。"},
		{"沈青和顾川：干杯！", "speaker=林天、顾川", "林天和顾川：干杯！"},
		{"顾川，愤怒：滚。", "speaker=沈青;delivery=冷笑", "沈青，冷笑：滚。"},
		{"顾川激动，OS：成了。", "speaker=沈青", "沈青激动，OS：成了。"},
		{"【顾川VO：来了。】", "speaker=沈青;text=走了。", "【沈青VO：走了。】"},
		{"VO：有人吗？", "text=谁？", "VO：谁？"},
		{"**春香**「おはよう」", "text=またね", "**春香**「またね」"},
		{"沈青\n\n走吧。", "speaker=顾川;text=等等。", "顾川\n\n等等。"},
		{"沈青：\nMara:\n走吧。", "text=等等。", "沈青：\nMara:\n等等。"},
	})
}

func TestNameThatEndsAWrappedSentence(t *testing.T) {
	const speech = "My dear fellow, before I let you take the ledger away you must tell"
	assertElements(t, plainSuite, "Ivy.  Yes.\n\nMara.  "+speech+"\nIvy.  [Sits down.]\n", "Ivy||: Yes.", "Mara||: "+speech+" Ivy.  [Sits down.]")
}

func TestUnknownNameAboveAParagraphIsAction(t *testing.T) {
	assertElements(t, plainSuite, "1-1\n人物：沈青\n沉默\n风起。\n沈青\n沈青推门。", "scene: 1-1", "action: 沉默", "action: 风起。", "action: 沈青", "action: 沈青推门。")
}

func TestMarkdownHeadingEndsBiographies(t *testing.T) {
	assertElements(t, markdownSuite, "## 人物\n阿禾：你们的伙计\n### 老杜\n爱好：算账\n## 开场\n阿禾：有人吗？\n阿禾：走吧。",
		"note: 人物", "note: 阿禾：你们的伙计", "note: 老杜", "note: 爱好：算账", "note: 开场", "阿禾||: 有人吗？", "阿禾||: 走吧。")
}

func TestListedCostumesAndPropsAreNotes(t *testing.T) {
	const list = "1-1\n人物：阿禾\n服装：\n阿禾：围裙\n道具：\n"
	for _, suite := range []formattest.Suite{plainSuite, markdownSuite, paragraphSuite} {
		assertElements(t, suite, list+"空碗\n阿禾：走吧。\n阿禾：走", "scene: 1-1", "note: 阿禾：围裙", "note: 道具：", "note: 空碗", "阿禾||: 走吧。", "阿禾||: 走")
	}
	assertReversibleEdits(t, list, getLastLine, [][3]string{{"空碗", "text=账本", "账本"}})
	assertReversibleEdits(t, "1-1\n服装：\n", getLastLine, [][3]string{{"阿禾：围裙", "text=老杜：雨衣", "老杜：雨衣"}})
	if actual := applyEdit(t, list+"空碗\n", getLastLine, parseEdit("type=action")); actual != list+"△空碗\n" {
		t.Errorf("action below a list label has no triangle: %q", actual)
	}
}

func TestThematicBreakIsANoteInAContainer(t *testing.T) {
	assertElements(t, paragraphSuite, "1-1\n△风起。\n---", "scene: 1-1", "action: 风起。", "note: ---")
	assertElements(t, plainSuite, "1-1\n△风起。\n═══", "scene: 1-1", "action: 风起。")
}

func TestSpeechesAfterTriangles(t *testing.T) {
	const scene = "1-1\n人物：阿禾、老杜\n△阿禾（笑）：走吧。\n"
	assertElements(t, plainSuite, scene+"△老杜：坐。", "scene: 1-1", "action: 阿禾（笑）：走吧。", "action: 老杜：坐。")
	assertElements(t, plainSuite, scene+"△老杜：你坐！\n△老杜：坐。\n△▵老杜：坐。\n△系统界面：你好！",
		"scene: 1-1", "阿禾||笑: 走吧。", "老杜||: 你坐！", "老杜||: 坐。", "action: 老杜：坐。", "action: 系统界面：你好！")
	assertReversibleEdits(t, scene+"△老杜：你坐！\n", getLastLine, [][3]string{{"△老杜：坐。", "speaker=阿禾;text=好。", "△阿禾：好。"}})
	assertReversibleEdits(t, scene+"△老杜：你坐！\n", getLastLine, [][3]string{{"△小满：你好！", "text=小雨：你好！", "△小雨：你好！"}})
	for _, spec := range []string{"speaker=小满", "voice=VO", "delivery=笑", "type=action;text=老杜：坐。"} {
		applyEdit(t, scene+"△老杜：你坐！\n△老杜：坐。\n", getLastLine, parseEdit(spec))
	}
	if actual := applyEdit(t, scene+"△风起。\n", getLastLine, parseEdit("text=老杜：你坐！")); actual != scene+"△▵老杜：你坐！\n" {
		t.Errorf("a second action that looks spoken is not escaped: %q", actual)
	}
}

func TestLocationInLatinLettersStartsAHeading(t *testing.T) {
	assertElements(t, plainSuite, "1-1\n△风起。\nKTV 夜 内\n△灯亮。", "scene: 1-1", "action: 风起。", "scene: KTV 夜 内", "action: 灯亮。")
}

func TestNumberedLocationWithAPeriodIsAHeading(t *testing.T) {
	assertElements(t, plainSuite, "第3场 写字楼外。\n第4场 她输了。", "scene: 第3场 写字楼外。", "action: 第4场 她输了。")
}

func TestOutlinesAreNotes(t *testing.T) {
	for _, frontMatter := range []string{
		"夜航\n第0集\n人物小传\n阿禾：二十岁。",
		"夜航\n第 0 集\n第零集\n1-10：剧情概括\n阿禾查账。\n11-20\n阿禾出海。",
		"分集大纲\n第1集：阿禾回到面馆。\n第2集：阿禾追到码头",
		"夜航\n第0集\n第19集：阿禾查账。\n第20集：阿禾追到码头\n第21集：阿禾出海。",
		"夜航\n第 1 集\n人物小传\n阿禾：面馆伙计",
		"夜航\n第 1 集\n阿禾：女，20岁，面馆伙计",
		"1-10集大纲：\n阿禾查账。\n第一章：",
	} {
		var expected []string
		for line := range strings.SplitSeq(frontMatter, "\n") {
			expected = append(expected, "note: "+line)
		}
		assertElements(t, plainSuite, frontMatter+"\n第1集\n"+sceneHeading, append(expected, "episode 1: ", "scene: "+sceneHeading)...)
	}
}

func TestHeadingsContinueOnFollowingLines(t *testing.T) {
	for rows, expectedCast := range map[string]int{
		"日/外 码头 人物：阿禾、老杜": 2, "夜/内 书房 阿禾、老杜": 2, "【闪回】\n日 内 面馆": 0, "【面馆，内，日】\n【阿禾，老杜】": 2,
		"日 内 面馆\n阿禾 老杜 食客若干": 3, "角色（古装）：阿禾、老杜": 2, "夜 外 码头、仓库": 0, "【闪回】另行拍摄\n日 内 面馆": 0,
		"【闪回片段1】\n地点：路边，外，夜\n人物：阿禾": 1, "【面馆，内，日】\n【小满，老杜】": 2,
		"小满 老杜 沈青 顾川": 4, "人 阿禾": 1,
	} {
		scenes := formattest.ListScenesWithHeading(plainSuite.OpenDocument(t, "1-1\n"+rows+"\n阿禾：走。\n"))
		if len(scenes) != 1 || len(scenes[0].GetChildren()) != 1 || len(scenes[0].GetFields().GetLists().Cast) != expectedCast {
			t.Errorf("%q: actual %d scenes, the first with %v", rows, len(scenes), scenes[0].GetFields().GetLists())
		}
	}
}

func TestRetypedActionIsNotItsOwnEvidence(t *testing.T) {
	actual := applyEdit(t, evidenceScenes+"墙上的钟：当。\n", getLastLine, parseEdit("type=dialogue;speaker=墙上的钟;text=当。"))
	if expected := evidenceScenes + "【墙上的钟】：当。\n"; actual != expected {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}

func TestPaddedSpeakerKeepsItsPadding(t *testing.T) {
	const scene = "1-1\n"
	for edit, expected := range map[string]string{"text=坐。": "阿\u3000禾：坐。\n", "speaker=老杜": "老\u3000杜：走。\n", "speaker=顾长川": "顾长川：走。\n"} {
		if actual := applyEdit(t, scene+"阿\u3000禾：走。\n", getLastLine, parseEdit(edit)); actual != scene+expected {
			t.Errorf("%s: actual %q, expected %q", edit, actual, scene+expected)
		}
	}
	if s := ParseParagraphs("阿 禾：走。"); !s.MayContainWord(document.NewSpan(0, len(s.GetText())), "阿禾") {
		t.Error("MayContainWord does not match a padded name")
	}
}

func TestFrontMatterHeadingsSurviveDeletingEpisodeOne(t *testing.T) {
	const first, second = "第1集\n1-1 日 内 面馆\n△雨。\n", "第2集\n2-1 日 内 面馆\n△风。\n"
	for _, frontMatter := range []string{"夜航\n第 1 集\n人物小传\n阿禾：面馆伙计\n", "分集大纲\n第1集：回家\n第2集：出海\n第3集：返航\n", "第1集：回家\n第2集：阿禾出海。\n"} {
		actual := plainSuite.EditText(t, frontMatter+first+second, func(d *document.Document) { d.GetEpisodes()[1].GetEditor().DeleteElement() })
		if actual != frontMatter+second {
			t.Errorf("actual %q, expected %q", actual, frontMatter+second)
		}
	}
	assertElements(t, plainSuite, "夜航\n第1集\n梗概\n第2集\n2-1", "note: 夜航", "episode 1: ", "note: 梗概", "episode 2: ", "scene: 2-1")
}
