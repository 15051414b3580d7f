package drama

import (
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/infra/format/formattest"
)

// parseEdit returns a function that sets the fields in spec, which has the form "field=value;field=value".
func parseEdit(spec string) func(f *document.Fields) {
	return func(f *document.Fields) {
		for pair := range strings.SplitSeq(spec, ";") {
			lists := f.GetLists()
			switch name, value, _ := strings.Cut(pair, "="); name {
			case "type":
				f.Type, _ = document.ParseType(value)
				f.Speaker, f.Voice, f.Delivery = "", "", ""
			case "cast":
				lists.Cast = heading.ParseMembers(value)
			case "props":
				lists.Props = heading.ParseMembers(value)
			case "number":
				f.Number = int32(len(value))
			default:
				*map[string]*string{"text": &f.Text, "speaker": &f.Speaker, "voice": &f.Voice, "delivery": &f.Delivery}[name] = value
			}
			*f = f.WithLists(lists)
		}
	}
}

// applyEdit returns the Markdown text after edit changes the element that find returns.
func applyEdit(t *testing.T, text string, find func(*document.Document) *document.Element, edit func(*document.Fields)) string {
	t.Helper()
	return markdownSuite.EditText(t, text, func(d *document.Document) {
		if err := formattest.EditFields(find(d), edit); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	})
}

func getLastLine(d *document.Document) *document.Element {
	lines := formattest.ListLines(d)
	return lines[len(lines)-1]
}

func getLastHeading(d *document.Document) *document.Element {
	if scenes := formattest.ListScenesWithHeading(d); len(scenes) > 0 {
		return scenes[len(scenes)-1]
	}
	return d.GetEpisodes()[0]
}

// assertReversibleEdits checks each case, which is a block, an edit spec and the expected block, after prefix. It
// also checks that the inverse edit restores the original bytes.
func assertReversibleEdits(t *testing.T, prefix string, find func(*document.Document) *document.Element, cases [][3]string) {
	t.Helper()
	for _, c := range cases {
		text := prefix + c[0] + "\n"
		original := find(markdownSuite.OpenDocument(t, text)).GetFields()
		actual := applyEdit(t, text, find, parseEdit(c[1]))
		if actual != prefix+c[2]+"\n" {
			t.Errorf("%q with %s: actual %q", c[0], c[1], strings.TrimPrefix(actual, prefix))
		} else if restored := applyEdit(t, actual, find, func(f *document.Fields) { *f = original }); restored != text {
			t.Errorf("%q with %s, then its inverse: actual %q", c[0], c[1], strings.TrimPrefix(restored, prefix))
		}
	}
}

func TestLineEditsReplaceOneSpan(t *testing.T) {
	assertReversibleEdits(t, "1-1\n老杜：坐。\n", getLastLine, [][3]string{
		{"  **阿禾** (笑）: 走。 ", "text=不走。", "  **阿禾** (笑）: 不走。 "},
		{"阿禾OS（慌）：走。", "speaker=小满", "小满OS（慌）：走。"},
		{"阿禾（慌）：走。", "voice=OS", "阿禾OS（慌）：走。"},
		{"阿禾：走。", "voice=画外音", "阿禾（画外音）：走。"},
		{"阿禾（OS）：走。", "delivery=慌", "阿禾（OS，慌）：走。"},
		{"阿禾（慌）（电话）：走。", "delivery=急，电话", "阿禾（急）（电话）：走。"},
		{"阿禾（慌）（电话OS）：走。", "text=3点走。", "阿禾（慌）（电话OS）：3点走。"},
		{"vo:走。", "speaker=小满", "小满vo:走。"},
		{"△ 【闪回结束】", "text=【闪回龘靐】", "△ 【闪回龘靐】"},
		{"阿禾：我的账本放在码头的仓库里面已经整整三年没有人翻开看过一眼\n了，你的呢？", "text=我那账本放在码头那仓库里面已经整整三年没人翻开看一眼了，你那呢？",
			"阿禾：我那账本放在码头那仓库里面已经整整三年没人翻开看一眼\n了，你那呢？"},
		{"VO（阿禾）：走。", "speaker=小满", "VO（小满）：走。"},
		{"阿禾：走。", "speaker=门牌上写着", "【门牌上写着】：走。"},
		{"阿禾：走。", "text=（笑）走。", "阿禾（笑）：走。"},
		{"阿禾：走。<!-- 改 -->", "text=不走了", "阿禾：不走了<!-- 改 -->"},
		{"阿禾：走。", "type=action", "△走。"},
		{"△门开了。", "type=caption", "【字幕：门开了。】"},
		{"△【字幕】当晚", "text=【字幕】次日", "△【字幕】次日"},
		{"△门开了。", "type=note", "> 门开了。"},
		{"△门开了。", "type=lyric", "♪门开了。"},
		{"△门开了。", "text=阿禾：走。\n快。", "△阿禾：走。快。"},
		{"风起。\n灯灭。\n门开了。", "text=第3集", "风起。\n灯灭。\n△第3集"},
		{"门开了。\n灯灭。", "text=阿禾：走。", "门开了。\n△阿禾：走。"},
		{"△风起。\n△灯灭。\n门开了。", "text=阿禾：走。", "△风起。\n△灯灭。\n▵阿禾：走。"},
		{"▲ 门开了。", "text=3-2 夜 外 码头", "▲ ▵3-2 夜 外 码头"},
		{"风起。\n门开了。", "text=3-2 夜 外 码头", "风起。\n▵3-2 夜 外 码头"},
		{"△风起。\n△门开了。", "text=字幕：夜", "△风起。\n△▵字幕：夜"},
		{"1-2\n△门开了。", "text=人物：某人", "1-2\n△▵人物：某人"},
		{"（冷笑）阿禾：走。", "speaker=小满;delivery=急", "（急）小满：走。"},
		{"阿禾：" + marginWidthText + "\n糊了。", "text=熬成浆糊了。", "阿禾：熬成浆" + continuationMark + "\n糊了。"},
		{"△风起。\n门开了。\n▲灯灭。", "text=灯亮。", "△风起。\n门开了。\n▲灯亮。"},
		{"阿禾：" + marginWidthText + "\n\n糊了。", "text=那" + marginWidthText + "糊啦。", "阿禾：那" + marginWidthText + "\n\n糊啦。"},
	})
}

func TestOnlyARewriteIsSeparatedFromTheNextLine(t *testing.T) {
	getSecondLine := func(d *document.Document) *document.Element { return formattest.ListLines(d)[1] }
	for _, test := range []struct{ oldText, newText, expectedMark string }{
		{"说明：", "附记：", ""},
		{"主要人物：", "主要伙计：", ""},
		{"主要人物：", "面馆几位伙计：", generatedHardBreak},
	} {
		text := "1-1\n△灯亮。\n" + test.oldText + "\n阿禾 面馆伙计\n"
		actual := applyEdit(t, text, getSecondLine, parseEdit("text="+test.newText))
		if expected := strings.Replace(text, test.oldText, test.newText+test.expectedMark, 1); actual != expected {
			t.Errorf("actual %q, expected %q", actual, expected)
		}
	}
}

func TestHeadingEditsReplaceOneSpan(t *testing.T) {
	assertReversibleEdits(t, "", getLastHeading, [][3]string{
		{"第 2 集\n**第二集：夜航**", "number=...", "第 3 集\n**第三集：夜航**"},
		{"# 第2集", "text=夜航", "# 第2集：夜航"},
		{"## 1-1 夜 外 码头 人物：阿禾", "text=1-1 日 内 面馆;cast=阿禾、老杜", "## 1-1 日 内 面馆 人物：阿禾、老杜"},
		{"1-1\r\n【人物：阿禾，老杜(醉)】\r", "cast=小满、老杜（醒）", "1-1\r\n【人物：小满，老杜(醒)】\r"},
		{"1-1\n**人：阿禾**\n1-2", "cast=老杜;props=碗", "1-1\n**人：阿禾**\n1-2\n**人：老杜**\n**道具：碗**"},
		{"1-1\n主要人物：阿禾\n次要人物：老杜", "cast=小满、老杜、食客", "1-1\n主要人物：小满\n次要人物：老杜、食客"},
		{"**1-1**\n\n△风起。\n\n**时：夜**\n\n**景：码头**", "text=1-2", "**1-1**\n\n△风起。\n\n**1-2**\n\n**时：夜**\n\n**景：码头**"},
		{"1-1\n△风起。\n时：夜\n景：码头", "cast=阿禾", "1-1\n△风起。\n时：夜\n景：码头\n人物：阿禾"},
		{"1-1\n【阿禾，老杜】\n阿禾：走。", "cast=阿禾、小满", "1-1\n【阿禾，小满】\n阿禾：走。"},
		{"1-1\n夜 外 码头", "text=1-2", "1-2\n夜 外 码头"},
		{"第1集\n第2集 黑船", "text=雾", "第1集 雾\n第2集 黑船"},
		{"夜 外 码头", "text=人物：甲;cast=阿禾", "【场景：人物：甲】\n\n人物：阿禾"},
		{"夜 外 码头", "text=别处", "【场景：别处】"},
	})
}

func TestNewLinesFollowFileStyle(t *testing.T) {
	const speech = "type=dialogue;speaker=小满;voice=OS;delivery=慌;text=不对。"
	for _, c := range [][3]string{
		{"▲ 风起。", "type=action;text=灯灭。", "▲ 灯灭。"},
		{"风起。", "type=action;text=灯灭。", "灯灭。"},
		{"阿禾：走。", speech, "小满OS（慌）：不对。"},
		{"**阿禾**:(笑，VO)走。\n**阿禾**:(笑)走。", speech, "**小满**:(OS，慌)不对。"},
		{"【阿禾】(笑)os：走。", speech, "【小满】(慌)OS：不对。"},
		{"字幕：当晚", "type=caption;text=两天后", "字幕：两天后"},
		{"△风起。", "type=caption;text=闪回", "【闪回】"},
		{"△风起。", "type=transition;text=码头", "转场：码头"},
		{"MARA. Go.", "type=dialogue;speaker=JONAS;text=No.", "JONAS. No."},
		{"Mara: Go.", "type=dialogue;speaker=Jonas;voice=V.O.;delivery=low;text=No.", "Jonas (V.O.) (low): No."},
	} {
		text := "1-1\n" + c[0] + "\n"
		actual := markdownSuite.EditText(t, text, func(d *document.Document) {
			var f document.Fields
			parseEdit(c[1])(&f)
			scene := getLastHeading(d)
			if _, err := formattest.InsertElement(scene, len(scene.GetSlots()), f); err != nil {
				t.Error(err)
			}
		})
		if actual != text+c[2]+"\n" {
			t.Errorf("after %q: actual %q, expected %q", c[0], strings.TrimPrefix(actual, text), c[2])
		}
	}
}

func TestNewHeadingsFollowFileStyle(t *testing.T) {
	const text = "## 第 1 集\n\n**第一集 开张**\n\n### 1-1 日 内 面馆\n\n△灯亮。\n"
	actual := markdownSuite.EditText(t, text, func(d *document.Document) {
		episode, _ := formattest.InsertElement(d.GetRoot(), 1, document.Fields{Type: document.Episode, Number: 2, Text: "查账"})
		_, _ = formattest.InsertElement(episode, 1, document.Fields{Type: document.Scene, Text: "2-1 夜 外 码头"})
	})
	if expected := text + "\n## 第 2 集\n\n**第二集 查账**\n\n### 2-1 夜 外 码头\n"; actual != expected {
		t.Errorf("actual %q", actual)
	}
}

func TestNewEpisodeCopiesHeadingWithSameTitlePresence(t *testing.T) {
	const text = "第一集：\n△灯亮。\n第二集 黑船\n△灯灭。\n"
	for title, expected := range map[string]string{"雾": "第三集 雾\n", "": "第三集：\n"} {
		actual := plainSuite.EditText(t, text, func(d *document.Document) {
			_, _ = formattest.InsertElement(d.GetRoot(), 2, document.Fields{Type: document.Episode, Number: 3, Text: title})
		})
		if actual != text+expected {
			t.Errorf("actual %q, expected %q", actual, expected)
		}
	}
}

func TestEpisodeKeepsLeadingSpacing(t *testing.T) {
	const text = "第1集\n1-1\n△一。\n\n第2集\n2-1\n△二。\n\n第3集\n3-1\n△三。\n第4集\n"
	inserted := plainSuite.EditText(t, text, func(d *document.Document) {
		_, _ = formattest.InsertElement(d.GetEpisodes()[2], 2, document.Fields{Type: document.Scene, Text: "3-2"})
	})
	if actual := plainSuite.EditText(t, inserted, func(d *document.Document) { getLastHeading(d).GetEditor().DeleteElement() }); actual != text {
		t.Errorf("actual %q", actual)
	}
}

func TestNumberOnlyHeadingUsesLanguageOfCast(t *testing.T) {
	actual := plainSuite.EditText(t, "", func(d *document.Document) {
		scene := document.Fields{Type: document.Scene, Text: "1-1"}.WithLists(document.Lists{Cast: heading.ParseMembers("阿禾")})
		_, _ = formattest.InsertElement(d.GetEpisodes()[0], 1, scene)
	})
	if actual != "1-1\n人物：阿禾\n" {
		t.Errorf("actual %q", actual)
	}
}

func TestNormalizeFieldsRejectsUnrepresentableValues(t *testing.T) {
	for _, spec := range []string{"speaker=字幕", "speaker=", "speaker=小满OS", "voice=电话", "delivery=a）b", "text=<!-- x"} {
		if err := formattest.EditFields(getLastLine(markdownSuite.OpenDocument(t, "1-1\n阿禾：走。")), parseEdit(spec)); !diagnostic.HasCode(err, diagnostic.CannotRepresent) {
			t.Errorf("%s: actual %v", spec, err)
		}
	}
}

func TestNewHeadingKeepsDetailWithAnyLabel(t *testing.T) {
	const raw = sceneHeading + "\n人物：阿禾、老杜 本集死亡：无"
	fields := getLastHeading(plainSuite.OpenDocument(t, raw)).GetFields()
	if actual, err := Parse("", false).SerializeFields(document.Block{}, fields); actual != raw {
		t.Errorf("actual %q, error %v", actual, err)
	}
}

func TestRetypedCaptionKeepsEmphasis(t *testing.T) {
	if actual := applyEdit(t, "1-1\n**灯灭了。**\n", getLastLine, parseEdit("type=caption;text=【闪回】")); actual != "1-1\n**【闪回】**\n" {
		t.Errorf("actual %q", actual)
	}
}

func TestShortenedUnlabeledCastGetsALabel(t *testing.T) {
	actual := applyEdit(t, sceneHeading+"\n阿禾 老杜 小满\n阿禾：走。\n", getLastHeading, func(fields *document.Fields) {
		*fields = fields.WithLists(document.Lists{Cast: fields.GetLists().Cast[1:]})
	})
	if expected := sceneHeading + "\n人物：老杜 小满\n阿禾：走。\n"; actual != expected {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}
