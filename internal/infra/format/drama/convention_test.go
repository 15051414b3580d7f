package drama

import (
	"slices"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/formattest"
)

// assertLastElements checks, in every container, the elements that follow those of prefix in prefix+text.
func assertLastElements(t *testing.T, prefix, text string, expected ...string) {
	t.Helper()
	for _, suite := range []formattest.Suite{plainSuite, markdownSuite, paragraphSuite} {
		prefixCount := len(formattest.DescribeElements(suite.OpenDocument(t, prefix)))
		if actual := formattest.DescribeElements(suite.OpenDocument(t, prefix+text))[prefixCount:]; !slices.Equal(actual, expected) {
			t.Errorf("%q\n  actual %q\nexpected %q", text, actual, expected)
		}
	}
}

// continuedScenes marks its action, and continues two speeches in a new paragraph.
const continuedScenes = "1-1\n△灯亮。\n阿禾：第一，还钱。\n第二，你别再来。\n老杜：好。\n1-2\n△水声。\n老杜：船到了。\n你先别声张。\n1-3\n△风起。\n"

func TestSpokenParagraphContinuesSpeech(t *testing.T) {
	for text, expected := range map[string][]string{
		"阿禾：还钱。\n你别再来。":                {"阿禾||: 还钱。你别再来。"},
		"阿禾：还钱。\n\n听见了吗？":              {"阿禾||: 还钱。听见了吗？"},
		"阿禾：还钱。\n（转身）：快点！":             {"阿禾||: 还钱。（转身）：快点！"},
		"阿禾：“还钱。\n明天就还。”":              {"阿禾||: “还钱。明天就还。”"},
		"阿禾：还钱\n！":                     {"阿禾||: 还钱！"},
		"Mara: Pay.\n\nI will wait.":   {"Mara||: Pay. I will wait."},
		"Mara: Pay.\n\nWe see a boat.": {"Mara||: Pay.", "action: We see a boat."},
		"阿禾：还钱。\n门开了。":                 {"阿禾||: 还钱。", "action: 门开了。"},
		"阿禾：还钱。\n砰！":                   {"阿禾||: 还钱。", "action: 砰！"},
		"阿禾：还钱。\n纸上只有“等我”两个字。":         {"阿禾||: 还钱。", "action: 纸上只有“等我”两个字。"},
		"阿禾：还钱。\n他的眼神像在问你是谁。":          {"阿禾||: 还钱。", "action: 他的眼神像在问你是谁。"},
		"我：还钱。\n我转身出门。\n我：快点。":         {"我||: 还钱。", "action: 我转身出门。", "我||: 快点。"},
		"△门开了。\n你别再来。":                 {"action: 门开了。", "action: 你别再来。"},
	} {
		assertLastElements(t, "1-1\n", text, expected...)
	}
}

func TestConventionContinuesPlainParagraph(t *testing.T) {
	const text = "阿禾：船明天到。\n货在底舱。\n老杜点头。"
	assertLastElements(t, continuedScenes, text, "阿禾||: 船明天到。货在底舱。", "action: 老杜点头。")
	assertLastElements(t, continuedScenes+"1-4\n雨停了。\n1-5\n天亮了。\n", text, "阿禾||: 船明天到。", "action: 货在底舱。", "action: 老杜点头。")
}

func TestEditsKeepTheParagraphsOfASpeech(t *testing.T) {
	assertReversibleEdits(t, continuedScenes, getLastLine, [][3]string{
		{"阿禾：船明天到。\n\n货在底舱。", "speaker=老杜;delivery=低声", "老杜（低声）：船明天到。\n\n货在底舱。"},
		{"阿禾：船明天到。\n\n货在底舱。", "text=船后天到。货在前舱。", "阿禾：船后天到。\n\n货在前舱。"},
		{"阿禾\n（点头）\n好。", "speaker=老杜;delivery=摇头", "老杜\n（摇头）\n好。"},
		{"**阿禾**：\n> 走吧。", "speaker=老杜;text=等等。", "**老杜**：\n> 等等。"},
	})
	for _, c := range [][3]string{
		{"阿禾：船明天到。\n你别声张。\n货在底舱。", "text=走。", "阿禾：走。"},
		{"阿禾\n（点头）\n好。", "delivery=", "阿禾\n好。"},
		{"阿禾：走。\n老杜点头。", "text=你别声张。", "阿禾：走。\n▵你别声张。"},
	} {
		actual := paragraphSuite.EditText(t, continuedScenes+c[0], func(d *document.Document) {
			if err := formattest.EditFields(getLastLine(d), parseEdit(c[1])); err != nil {
				t.Error(err)
			}
		})
		if actual = strings.TrimPrefix(actual, continuedScenes); actual != c[2] {
			t.Errorf("%q with %s: actual %q, expected %q", c[0], c[1], actual, c[2])
		}
	}
}

func TestNamesAboveSpeechesNeedNoColonAnywhere(t *testing.T) {
	assertLastElements(t, "1-1\n", "阿禾\n你来了。\n门开了。\n阿禾\n（低声）\n坐。\n沉默\n风起。",
		"阿禾||: 你来了。", "action: 门开了。", "阿禾||低声: 坐。", "action: 沉默", "action: 风起。")
	assertLastElements(t, "1-1\n**阿禾**\n你来了。\n**老杜**\n我来了。\n", "**船工**\n开船。", "船工||: 开船。")
	assertElements(t, markdownSuite, "1-1\n**阿禾**（低声）\n> 你来了。\n\n**老杜：**\n\n来了。\n\n**阿禾**：  \n坐。",
		"scene: 1-1", "阿禾||低声: 你来了。", "老杜||: 来了。", "阿禾||: 坐。")
	if cueCount, _ := CountCues("阿禾\n你来了。\n沉默\n风起。\nMARA\nI came."); cueCount != 1 {
		t.Errorf("CountCues counted %d Chinese names above a speech, expected 1", cueCount)
	}
}

func TestMarkedSpeechesNeedNoUnmarkedCue(t *testing.T) {
	assertLastElements(t, "1-1\n", "△阿禾（笑）：你来了。\n△老杜：“我来了。”\n△墙上：一行字。", "阿禾||笑: 你来了。", "老杜||: “我来了。”", "action: 墙上：一行字。")
}

func TestOwnLabelIsNoSpeaker(t *testing.T) {
	assertLastElements(t, "1-1\n", "叙事目的：埋下账本。\n叙事目的：引出老杜。\n手机提示：船已到港。",
		"note: 叙事目的：埋下账本。", "note: 叙事目的：引出老杜。", "caption: 手机提示：船已到港。")
	assertLastElements(t, "1-1\n", "高度：好。\n高度：你呢？", "高度||: 好。", "高度||: 你呢？")
	assertLastElements(t, "1-1\n人物：高度\n", "高度：好。", "高度||: 好。")
	assertReversibleEdits(t, "1-1\n", getLastLine, [][3]string{{"阿禾：好。", "speaker=高度", "【高度】：好。"}})
}

func TestListedSpeeches(t *testing.T) {
	assertLastElements(t, "1-1\n", "* 阿禾：（笑）你来了。\n* 阿禾：坐。", "阿禾||笑: 你来了。", "阿禾||: 坐。")
	assertElements(t, markdownSuite, "1-1\n- 灯笼：红色", "scene: 1-1", "note: 灯笼：红色")
}

func TestCommentaryIsNotes(t *testing.T) {
	const script = "1-1\n阿禾：走吧。\n"
	assertLastElements(t, script, "三、拍摄建议\n全片用冷色。\n开头：手持拍摄。\n老杜：你等等！\n门开了。",
		"note: 三、拍摄建议", "note: 全片用冷色。", "note: 开头：手持拍摄。", "老杜||: 你等等！", "action: 门开了。")
	assertLastElements(t, script, "## 修改说明\n删了一场。", "note: 修改说明", "note: 删了一场。")
	assertLastElements(t, script, "## 结尾\n门开了。", "note: 结尾", "action: 门开了。")
	assertLastElements(t, script, "（全剧终）\n写于深夜。\n（灯灭）", "caption: （全剧终）", "note: 写于深夜。", "action: （灯灭）")
}

func TestConversationEndsBiographies(t *testing.T) {
	assertElements(t, plainSuite, "人物介绍\n阿禾：面馆伙计\n阿禾：你来了？\n老杜：来了。",
		"note: 人物介绍", "note: 阿禾：面馆伙计", "阿禾||: 你来了？", "老杜||: 来了。")
}

// quotedScene has its speeches in block quotes, and spacedScene has a space instead of each colon.
const (
	quotedScene = "1-1\n> 阿禾：你来了。\n> 老杜：我来了。\n"
	spacedScene = "1-1\n阿禾 你来了。\n阿禾 我等你很久了。\n"
)

func TestQuotedSpeeches(t *testing.T) {
	assertLastElements(t, quotedScene, "> 船工（擦汗）：开船。", "船工||擦汗: 开船。")
	assertElements(t, markdownSuite, quotedScene+"> 备注：可删", "scene: 1-1", "阿禾||: 你来了。", "老杜||: 我来了。", "note: 备注：可删")
	assertElements(t, markdownSuite, "1-1\n> 阿禾：你来了。", "scene: 1-1", "note: 阿禾：你来了。")
	assertReversibleEdits(t, quotedScene, getLastLine, [][3]string{{"> 船工：开船。", "speaker=小满;text=好。", "> 小满：好。"}})
	if actual := applyEdit(t, quotedScene+"△灯亮。", getLastLine, parseEdit("type=note;text=阿禾：走。")); actual != quotedScene+"※阿禾：走。" {
		t.Errorf("a note that resembles a speech: actual %q", actual)
	}
}

func TestSpacedSpeeches(t *testing.T) {
	assertLastElements(t, spacedScene, "阿禾\u3000（点头）好。\n老杜 你先坐。\n门外 一片漆黑。", "阿禾||点头: 好。", "老杜||: 你先坐。", "action: 门外 一片漆黑。")
	assertLastElements(t, "Scene 1\nMara “I came.”\nMara “Did you wait?”\n", "Mara “Fine.”\n\nThe “Heron” docks.", "Mara||: “Fine.”", "action: The “Heron” docks.")
	assertLastElements(t, "1-1\n阿禾：走。\n阿禾：快。\n", "阿禾 推开门。\n阿禾 你等等。", "action: 阿禾 推开门。", "阿禾||: 你等等。")
	assertReversibleEdits(t, spacedScene, getLastLine, [][3]string{{"阿禾 好。", "text=走。", "阿禾 走。"}, {"阿禾 你先坐。", "speaker=老杜", "老杜 你先坐。"}})
}

func TestTranslationIsALineOfItsOwn(t *testing.T) {
	assertLastElements(t, "1-1\n", "阿禾：\nMara:\n好。\nFine.\n门开了。", "阿禾||: 好。", "action: Fine.", "action: 门开了。")
	assertLastElements(t, "1-1\n", "阿禾：好。\nI agree.", "阿禾||: 好。", "action: I agree.")
}

func TestTitlesAreScenesInAFileWithoutOtherHeadings(t *testing.T) {
	var text string
	var expected []string
	for _, title := range []string{"重逢", "对账", "摊牌", "启航"} {
		text += "## " + title + "\n阿禾：你来了。\n"
		expected = append(expected, "scene: "+title, "阿禾||: 你来了。")
	}
	assertElements(t, markdownSuite, "# 面馆\n"+text+"## 拍摄建议\n用冷色。", slices.Concat([]string{"note: 面馆"}, expected, []string{"note: 拍摄建议", "note: 用冷色。"})...)
	assertElements(t, markdownSuite, "## 重逢\n阿禾：你来了。", "note: 重逢", "阿禾||: 你来了。")
}
