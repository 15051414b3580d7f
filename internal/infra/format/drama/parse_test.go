package drama

import (
	"slices"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/formattest"
)

func newSuite(isMarkdown bool) formattest.Suite {
	return formattest.Suite{Parse: func(text string) (document.Source, error) { return Parse(text, isMarkdown), nil }}
}

var plainSuite, markdownSuite = newSuite(false), newSuite(true)

func assertElements(t *testing.T, suite formattest.Suite, text string, expected ...string) {
	t.Helper()
	if actual := formattest.DescribeElements(suite.OpenDocument(t, text)); !slices.Equal(actual, expected) {
		t.Errorf("%q\n  actual %q\nexpected %q", text, actual, expected)
	}
}

func TestNumberSignHeading(t *testing.T) {
	assertElements(t, plainSuite, "#1 内景，面馆，同上\n△灯亮。\n【人物】阿禾\n#2 号选手上台", "scene: #1 内景，面馆，同上", "action: 灯亮。", "note: 【人物】阿禾", "action: #2 号选手上台")
}

const sceneHeading = "1-1 日 内 面馆"

// lineForms maps each syntax of a line to its fields, as [formattest.DescribeElements] formats them.
var lineForms = map[string]string{
	"阿禾：走吧。":                       "阿禾||: 走吧。",
	"\u3000阿禾\u00a0: 走吧。\u200b":    "阿禾||: 走吧。",
	"阿禾（轻声）：走吧。":                   "阿禾||轻声: 走吧。",
	"阿禾：（轻声）走吧，（回头）别等了。":           "阿禾||轻声: 走吧，（回头）别等了。",
	"阿禾（轻声）：（回头）走吧。":               "阿禾||轻声: （回头）走吧。",
	"阿禾（轻声）（电话）：喂。":                "阿禾||轻声，电话: 喂。",
	"阿禾(笑）:记住：三点。":                 "阿禾||笑: 记住：三点。",
	"阿禾（念：第一条）：不赊账。":               "阿禾||念：第一条: 不赊账。",
	"阿禾（急）快走！":                     "阿禾||急: 快走！",
	"阿禾；快走！":                       "阿禾||: 快走！",
	"阿禾：“走吧。”":                     "阿禾||: “走吧。”",
	"阿禾：（点头）":                      "阿禾||点头: ",
	"阿禾：\n走吧。":                     "阿禾||: 走吧。",
	"**阿禾**：（轻声）走吧。":               "阿禾||轻声: 走吧。",
	"**阿禾**（轻声）：走吧。":               "阿禾||轻声: 走吧。",
	"**阿禾（轻声）：** 走吧。":              "阿禾||轻声: 走吧。",
	"【阿禾】(轻声)：走吧。":                 "阿禾||轻声: 走吧。",
	"阿禾、老杜：好。":                     "阿禾、老杜||: 好。",
	"阿禾/老杜：好。":                     "阿禾/老杜||: 好。",
	"保安2：站住。":                      "保安2||: 站住。",
	"老杜手下甲：是。":                     "老杜手下甲||: 是。",
	"旁白：那年大雪。":                     "旁白||: 那年大雪。",
	"系统：【新任务】送一碗面。":                "系统||: 【新任务】送一碗面。",
	"导演：你再来一条！":                    "导演||: 你再来一条！",
	"阿禾：走吧。（Let's go.）":            "阿禾||: 走吧。（Let's go.）",
	"阿禾OS：不对。":                     "阿禾|OS|: 不对。",
	"老杜 V.O.（低声）：开门。":              "老杜|V.O.|低声: 开门。",
	"阿禾（OS，慌）：不对。":                 "阿禾|OS|慌: 不对。",
	"阿禾（震惊OS）：不对。":                 "阿禾|OS|震惊: 不对。",
	"阿禾（慌，OS，回头）：不对。":              "阿禾|OS|慌，回头: 不对。",
	"阿禾：（内心OS）不对。":                 "阿禾|内心OS|: 不对。",
	"阿禾（慌）os：不对。":                  "阿禾|os|慌: 不对。",
	"阿禾（画外音）：来了。":                  "阿禾|画外音|: 来了。",
	"阿禾（内心挣扎）：好。":                  "阿禾||内心挣扎: 好。",
	"VO（老杜）：开门。":                   "老杜|VO|: 开门。",
	"VO老杜：开门。":                     "老杜|VO|: 开门。",
	"[VO] 老杜：开门。":                  "老杜|VO|: 开门。",
	"阿禾惊喜OS：成了。":                   "阿禾|OS|惊喜: 成了。",
	"阿禾推开了门，回头：你来吗？":               "阿禾推开了门，回头||: 你来吗？",
	"阿禾【冷笑】：走吧。":                   "阿禾||冷笑: 走吧。",
	"阿禾[OS]：不对。":                   "阿禾|OS|: 不对。",
	"（冷笑）阿禾：走吧。":                   "阿禾||冷笑: 走吧。",
	"（VO）老杜：开门。":                   "老杜|VO|: 开门。",
	"阿禾（VO・苦笑）：算了。":                "阿禾|VO|苦笑: 算了。",
	"（旁白：那年大雪。）":                   "旁白||: 那年大雪。",
	"（结局旁白）：那年大雪。":                 "结局旁白||: 那年大雪。",
	"（转场 码头）":                      "transition: （转场 码头）",
	"[转场] 码头的清晨。":                  "transition: [转场] 码头的清晨。",
	"▶ 下一集：账本去了哪里？":                "note: 下一集：账本去了哪里？",
	"【旁白】那年大雪。":                    "旁白||: 那年大雪。",
	"阿禾【特写】的手在抖。":                  "action: 阿禾【特写】的手在抖。",
	"（二）节奏安排：先抑后扬。":                "action: （二）节奏安排：先抑后扬。",
	"● 写法安排：先抑后扬。":                 "note: ● 写法安排：先抑后扬。",
	"△▵1-2 夜 外 码头":                 "action: 1-2 夜 外 码头",
	"【人物介绍：阿禾】":                    "caption: 【人物介绍：阿禾】",
	"电话里的男人：好。":                    "电话里的男人||: 好。",
	"在场众人：是。":                      "在场众人||: 是。",
	"了尘：善哉。":                       "了尘||: 善哉。",
	"屏幕上：三点见。":                     "action: 屏幕上：三点见。",
	"Cliffhanger: the door opens.": "note: Cliffhanger: the door opens.",
	"BGM起：鼓点":                      "caption: BGM起：鼓点",
	"——闪回——":                       "caption: ——闪回——",
	"分镜1：空碗。":                      "note: 分镜1：空碗。",
	"情节：她走了。":                      "note: 情节：她走了。",
	"Mara: (softly) Go.":           "Mara||softly: Go.",
	"CARLOS (V.O.): Go.":           "CARLOS|V.O.|: Go.",
	"Social worker：Sit.":           "Social worker||: Sit.",
	"MRS. VANE. Sit down.":         "MRS. VANE||: Sit down.",
	"MARA [aside] Fool.":           "MARA||aside: Fool.",
	"Mara.  Will you go?":          "Mara||: Will you go?",

	"阿\u3000禾：走吧。":                     "阿禾||: 走吧。",
	"[阿禾]：走吧。":                         "阿禾||: 走吧。",
	"**对白：** 阿禾（轻声）：走吧。":               "阿禾||轻声: 走吧。",
	"0152（蛮横）：起来。":                     "0152||蛮横: 起来。",
	"顾长川激动：成了。":                        "顾长川||激动: 成了。",
	"声音：谁在那儿？":                         "声音||: 谁在那儿？",
	"她妈妈：回家。":                          "她妈妈||: 回家。",
	"Mara: Go before the\ntide turns.": "Mara||: Go before the tide turns.",

	"她低声念：“还有三天。”":              "action: 她低声念：“还有三天。”",
	"墙上挂着横幅：欢迎光临！":              "action: 墙上挂着横幅：欢迎光临！",
	"远处：一条船靠岸。":                 "action: 远处：一条船靠岸。",
	"三天后：雨停了。":                  "action: 三天后：雨停了。",
	"画面：阿禾推门。":                  "action: 画面：阿禾推门。",
	"【特写：碗底】":                   "action: 【特写：碗底】",
	"Action: Mara waits.":       "action: Action: Mara waits.",
	"Angle on Mara: she waits.": "action: Angle on Mara: she waits.",
	"【门外传来脚步声】":                 "action: 【门外传来脚步声】",
	"【叮！恭喜宿主，获得一碗面。】":           "caption: 【叮！恭喜宿主，获得一碗面。】",
	"【体力：3】【饱腹：9】":              "caption: 【体力：3】【饱腹：9】",
	"（备用付费卡点）":                  "caption: （备用付费卡点）",
	"闪回2结束":                     "caption: 闪回2结束",
	"敲门声：咚咚！":                   "caption: 敲门声：咚咚！",
	"【切镜】":                      "transition: 【切镜】",
	"【转场：码头】":                   "transition: 【转场：码头】",
	"【转折（遭遇）：阿禾发现假账】":           "note: 【转折（遭遇）：阿禾发现假账】",
	"△门开了。":                     "action: 门开了。",
	"▲ 门开了。":                    "action: 门开了。",
	"∆墙上：一行字。":                  "action: 墙上：一行字。",
	"△【特写】碗底有字。":                "action: 【特写】碗底有字。",
	"▲【阿禾惊醒】":                   "action: 【阿禾惊醒】",
	"【门开了，风灌进来。】":               "action: 【门开了，风灌进来。】",
	"（门开了）":                     "action: （门开了）",
	"门开了。":                      "action: 门开了。",
	"[SFX] 犬吠":                  "caption: [SFX] 犬吠",
	"门牌上写着：三零二。":                "action: 门牌上写着：三零二。",
	"墙上的钟：十二点。":                 "action: 墙上的钟：十二点。",
	"阿禾（22岁）走进来。":               "action: 阿禾（22岁）走进来。",
	"第一场雪落下来":                   "action: 第一场雪落下来",
	"3-5秒后灯灭":                   "action: 3-5秒后灯灭",
	"The sign reads: SHUT.":     "action: The sign reads: SHUT.",
	"It is 10:30 now.":          "action: It is 10:30 now.",

	"【字幕：两天后】":   "caption: 【字幕：两天后】",
	"△字幕 两天后":    "caption: 字幕 两天后",
	"△字幕：两天后":    "caption: 字幕：两天后",
	"（字幕：两天后）":   "caption: （字幕：两天后）",
	"插入画面：空碗。":   "action: 插入画面：空碗。",
	"**【闪回结束】**": "caption: 【闪回结束】",
	"【音效：犬吠】":    "caption: 【音效：犬吠】",
	"字 幕：两天后":    "caption: 字 幕：两天后",
	"声音：犬吠。":     "caption: 声音：犬吠。",
	"特寫：空碗。":     "action: 特寫：空碗。",
	"画面渐黑。":      "transition: 画面渐黑。",
	"（二卡）":       "caption: （二卡）",
	"△【卡点】门开了。":  "caption: 【卡点】门开了。",
	"第一集完":       "caption: 第一集完",
	"（本集完）":      "caption: （本集完）",
	"切至：码头":      "transition: 切至：码头",
	"CUT TO:":    "transition: CUT TO:",
	"♪月亮弯弯":      "lyric: 月亮弯弯",
	"备注：此处可删":    "note: 备注：此处可删",
	"导演：王五":      "note: 导演：王五",
	"※待改":        "note: 待改",
}

func TestParseLineForms(t *testing.T) {
	for line, expected := range lineForms {
		for _, lineEnding := range []string{"\n", "\r\n", "\r"} {
			assertElements(t, plainSuite, strings.ReplaceAll(sceneHeading+"\n"+line+"\n", "\n", lineEnding), "scene: "+sceneHeading, expected)
		}
		assertElements(t, markdownSuite, sceneHeading+"\n\n"+line, "scene: "+sceneHeading, expected)
	}
}

func TestMixedLineEndings(t *testing.T) {
	assertElements(t, plainSuite, "1-1\r阿禾：走。\r\n老杜：坐。\r△灯灭。\n", "scene: 1-1", "阿禾||: 走。", "老杜||: 坐。", "action: 灯灭。")
}

func TestSceneEvidenceDecidesAmbiguousSpeakers(t *testing.T) {
	assertElements(t, plainSuite, "Scene 1\nMara: Go.\nMara (low) Now.\nMara (30) waits.\nJonas (low) No.",
		"scene: Scene 1", "Mara||: Go.", "Mara||low: Now.", "action: Mara (30) waits.", "action: Jonas (low) No.")
	assertElements(t, plainSuite, "1-1\n【背景】\n大雪封山。\n阿禾：有人吗？\n老杜：坐。", "scene: 1-1", "note: 【背景】", "note: 大雪封山。", "阿禾||: 有人吗？", "老杜||: 坐。")
	assertElements(t, plainSuite, "1-1\n人物：墙上的喇叭\n墙上的喇叭：好。", "scene: 1-1", "墙上的喇叭||: 好。")
	assertElements(t, plainSuite, "1-1\n墙上的喇叭：好。\n墙上的喇叭：你呢？", "scene: 1-1", "墙上的喇叭||: 好。", "墙上的喇叭||: 你呢？")
}

const marginWidthText = "这碗面从早上煮到现在也没有人来取，灶上的火添了三回，汤都快熬成浆"

func TestHardWrapping(t *testing.T) {
	assertElements(t, plainSuite, "1-1\n\n阿禾："+marginWidthText+"\n\n糊了。\n\n门开了。", "scene: 1-1", "阿禾||: "+marginWidthText+"糊了。", "action: 门开了。")
	assertElements(t, plainSuite, "1-1\n阿禾："+marginWidthText+"\n门开了", "scene: 1-1", "阿禾||: "+marginWidthText, "action: 门开了")
	const english = "I counted the boats twice this morning and there is one that"
	assertElements(t, plainSuite, "Scene 1\nMara: "+english+"\nJonas lost.\nShe goes.", "scene: Scene 1", "Mara||: "+english+" Jonas lost.", "action: She goes.")
	s := Parse("阿禾："+marginWidthText+"\n糊了。", false)
	if all := document.NewSpan(0, len(s.GetText())); !s.MayContainWord(all, "浆糊") || s.MayContainWord(all, "糊涂") {
		t.Error("MayContainWord does not match across a line break")
	}
}

func TestCommentsHaveNoAddress(t *testing.T) {
	assertElements(t, markdownSuite, "1-1\n<!--\n1-2\n老杜：坐。\n-->\n阿禾：走<!-- 改 -->吧。 <!-- a\nb -->\n△灯灭。", "scene: 1-1", "阿禾||: 走吧。", "action: 灯灭。")
}

func TestGetWarnings(t *testing.T) {
	for line, expected := range map[string][]document.ParseWarning{
		"保安搓搓手：滚！":       {{Kind: document.DeliveryInSpeaker, Name: "保安", Text: "搓搓手"}},
		"阿禾怒骂：滚！":        nil,
		"△门开了。 老杜：谁在那儿？": {{Kind: document.EmbeddedDialogue, Name: "老杜", Text: "老杜：谁"}},
		"门牌上写着：三零二。":     {{Kind: document.PossibleDialogue, Name: "门牌上写着"}},
		"△阿禾：（惊）谁？":      {{Kind: document.PossibleDialogue, Name: "阿禾"}},
		"阿禾（点头）好。":       {{Kind: document.PossibleDialogue, Name: "阿禾"}},
		"墙上的钟：当！":        {{Kind: document.PossibleAction, Name: "墙上的钟"}},
		"△灯灭。<!-- 待改":    {{Kind: document.UnclosedDelimiter, Text: "<!--", ClosingDelimiter: "-->"}},
		"老杜手下甲：是。":       nil,
		"阿禾的妈妈：回家。":      nil,
		"阿禾、老杜：好。":       nil,
		"△墙上：一行字。":       nil,
		"阿禾：听好。第一：别回头。":  nil,
	} {
		e := formattest.ListLines(markdownSuite.OpenDocument(t, "1-1\n人物：阿禾、老杜、保安\n"+line))[0]
		if actual := e.GetSource().GetWarnings(e.GetBlock()); !slices.Equal(actual, expected) {
			t.Errorf("%q: actual %v, expected %v", line, actual, expected)
		}
	}
}
