package drama

import (
	"fmt"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/infra/format/formattest"
)

func TestEpisodeHeadings(t *testing.T) {
	for text, title := range map[string]string{
		"第7集": "", "第 7 集\n\n第七集：夜航": "夜航", "第7集.夜航": "夜航", "第七集（1）": "（1）", "第七集：": "",
		"### 第7集 夜航": "夜航", "**第七集**": "", "【第 ７ 集】": "", "# EP007 夜航": "夜航", "EPISODE 7": "",
		"## 📺 第7集：夜航": "夜航", "—— 第7集 ——": "", "# 短剧《面馆》第七集": "", "# Episodio 7 — Niebla": "Niebla", "제7화": "", "第【7】集": "",
	} {
		assertElements(t, markdownSuite, text+"\n△灯亮。\n第七集完\n第8集\n", "episode 7: "+title, "action: 灯亮。", "caption: 第七集完", "episode 8: ")
	}
}

func TestEpisodeMentionIsNoHeading(t *testing.T) {
	for _, text := range []string{"第7集账本没写清，改到码头", "第7集账本与第2集矛盾"} {
		assertElements(t, plainSuite, "第7集夜航\n△灯亮。\n"+text+"\n", "episode 7: 夜航", "action: 灯亮。", "action: "+text)
	}
}

func TestSceneHeadings(t *testing.T) {
	for _, text := range []string{
		"7-2 夜 外 码头", "场7-2 码头", "场：7-2", "场景7-2", "7-2场 码头 夜 外", "第 7 -2 场 码头", "7-2", "7-2码头 夜外", "7—2\t码头\t夜/外",
		"7.2 码头 夜 外", "012 夜 外 码头", "3、码头 夜 外", "7-2-1", "【7-2】", "【场景 2：码头 - 外（夜）】", "第二场 码头", "第2幕", "7-2天台 ⽇ 外",
		"## S02 · 码头", "**7-2 [夜] [外] 码头**", "**夜 外 码头**", "码头 夜 外", "外景 码头 - 夜", "▲7-2 码头 夜 外", "## 场次一",
		"## EP001-SC003 内 · 码头 · 夜", "SCENE 1", "Scene IV", "•\t夜 外 码头", "【第二场】码头", "3．码头。夜。外。", "EXT: the pier.", "INT. PIER - DAY #3#",
		"12—码头/ 夜", "12A– 码头 / 夜", "12A码头 / 夜", "## 🎬 场景2：码头", "=== 第2场 码头 ===", "## ESC. 2 — EXT. MUELLE — NOCHE",
		"外景：码头 - 夜", "## 码头 - 黄昏", "【码头 · 黄昏】", "〇港（夜）", "码头 清晨", "12•码头 白天",
	} {
		assertElements(t, markdownSuite, "第7集\n"+text+"\n△灯亮。", "episode 7: ", "scene: "+strings.Trim(strings.TrimPrefix(text, "## "), "*▲"), "action: 灯亮。")
	}
	assertElements(t, plainSuite, "[Scene: Two doors.]\nMara: Go.", "scene: Two doors.", "Mara||: Go.")
}

func TestSceneListBeforeTheScriptIsNotes(t *testing.T) {
	const list = "第一场\n太慢\n第二场\n太长\n第三场\n可删\n"
	assertElements(t, plainSuite, list+"1. 码头 夜 外\n△灯亮。",
		"note: 第一场", "note: 太慢", "note: 第二场", "note: 太长", "note: 第三场", "note: 可删", "scene: 1. 码头 夜 外", "action: 灯亮。")
	assertElements(t, plainSuite, list+"第四场",
		"scene: 第一场", "action: 太慢", "scene: 第二场", "action: 太长", "scene: 第三场", "action: 可删", "scene: 第四场")
}

func TestLocationLabelCompletesHeading(t *testing.T) {
	assertElements(t, plainSuite, "1-1\n△灯亮。\n夜，外，场景：码头\n人物，阿禾，老杜\n△水声。\n场景：仓库（深夜）\n△灯灭。\n【三年后 夜】",
		"scene: 1-1", "action: 灯亮。", "scene: 夜，外", "action: 水声。", "scene: ", "action: 灯灭。", "caption: 【三年后 夜】")
}

func TestNumberedPhraseIsHeadingAmongBareNumbers(t *testing.T) {
	var text string
	var expected []string
	for number := 1; number <= 4; number++ {
		text += fmt.Sprintf("%d. 码头 夜 外\n", number)
		expected = append(expected, fmt.Sprintf("scene: %d. 码头 夜 外", number))
	}
	assertElements(t, plainSuite, text+"1. 空碗\n2. 账本\n5、面馆门口\n6. 阿禾推开门。", append(expected, "action: 1. 空碗", "action: 2. 账本", "scene: 5、面馆门口", "action: 6. 阿禾推开门。")...)
}

func TestNumberBeforeDetailsIsHeading(t *testing.T) {
	scenes := formattest.ListScenesWithHeading(plainSuite.OpenDocument(t, "12. 景：麵館 時：日\n阿禾：走。\n"))
	if len(scenes) != 1 || len(scenes[0].GetFields().GetLists().Details) != 2 {
		t.Errorf("actual %d scenes, expected one with two details", len(scenes))
	}
}

func TestListsBelongToTheScene(t *testing.T) {
	const twoMemberCast = "{[{阿禾  } {老杜  }] [] []}"
	for rows, expected := range map[string]string{
		"\n人物：阿禾、老杜": twoMemberCast, "\n\n**人：阿禾，老杜**": twoMemberCast, "\n人物 阿禾 老杜": twoMemberCast, "\n【人物：阿禾、老杜】": twoMemberCast,
		"\n**出场人物：** 阿禾、老杜": twoMemberCast, "\n- **角色**：阿禾、老杜": twoMemberCast, " 人物：阿禾 老杜": twoMemberCast, "\n阿禾、老杜": twoMemberCast, "\n【阿禾，老杜】": twoMemberCast,
		"\n人物：\n阿禾、老杜": twoMemberCast, "\n夜 外 码头\n阿禾、老杜": "{[{阿禾  } {老杜  }] [] [{ 夜 外 码头}]}",
		"\n场景氛围：冷清": "{[] [] [{场景氛围 冷清}]}",
		"\n夜 外":     "{[] [] [{ 夜 外}]}", "\nINT. PIER - DAY": "{[] [] [{ INT. PIER - DAY}]}",
		"\n主要人物：阿禾\n次要人物：老杜":                 twoMemberCast,
		"\n道具：空碗\n人物：阿禾（少年，9岁）、保安\\*2":       `{[{阿禾  少年，9岁} {保安 \*2 }] [{空碗  }] []}`,
		"\n时：夜 景：码头\n服装：阿禾（围裙）":              "{[] [] [{时 夜} {景 码头} {服装 阿禾（围裙）}]}",
		"\nLocation: Pier\nCharacters: Mara": "{[{Mara  }] [] [{Location Pier}]}",
	} {
		scene := formattest.ListScenesWithHeading(markdownSuite.OpenDocument(t, "7-2"+rows+"\n阿禾：走。\n"))[0]
		if actual := fmt.Sprint(scene.GetFields().GetLists()); actual != expected || scene.GetFields().Text != "7-2" || len(scene.GetChildren()) != 1 {
			t.Errorf("%q: actual %q with %s and %d lines", rows, scene.GetFields().Text, actual, len(scene.GetChildren()))
		}
	}
}

func TestFrontMatter(t *testing.T) {
	assertElements(t, plainSuite, "第1集：开张\n第2集：阿禾查账。\n第1集\n1-1", "note: 第1集：开张", "note: 第2集：阿禾查账。", "episode 1: ", "scene: 1-1")
	assertElements(t, plainSuite, "《面馆》\n阿禾：面馆伙计\n第1集：开张\n阿禾来了。\n第2集：查账\n账不对。\n第1集\n人物表\n老杜：掌柜\n1-1\n老杜：坐。",
		"note: 《面馆》", "note: 阿禾：面馆伙计", "note: 第1集：开张", "note: 阿禾来了。", "note: 第2集：查账", "note: 账不对。",
		"episode 1: ", "note: 人物表", "note: 老杜：掌柜", "scene: 1-1", "老杜||: 坐。")
	assertElements(t, plainSuite, "第2集\n阿禾（22岁）：面馆伙计\n老杜：坐。", "episode 2: ", "note: 阿禾（22岁）：面馆伙计", "老杜||: 坐。")
	assertElements(t, plainSuite, "楔子\n△雪夜。\n老杜：坐。\n第1集", "note: 楔子", "action: 雪夜。", "老杜||: 坐。", "episode 1: ")
	assertElements(t, plainSuite, "Mara: Go.\nJonas: No.", "Mara||: Go.", "Jonas||: No.")
	assertElements(t, markdownSuite, "1-1\n阿禾：走。\n\n---\n\n## 人物小传\n老杜：掌柜", "scene: 1-1", "阿禾||: 走。", "note: 人物小传", "note: 老杜：掌柜")
}

func TestRowOnlyHeadings(t *testing.T) {
	assertElements(t, markdownSuite, "1-1\n阿禾：走。\n\n**时：夜**\n\n**景：码头**\n\n老杜：坐。\n地点：仓库 人物：老杜\n△灯灭。\n时间：次日",
		"scene: 1-1", "阿禾||: 走。", "scene: ", "老杜||: 坐。", "scene: ", "action: 灯灭。", "note: 时间：次日")
	assertElements(t, plainSuite, "时间：民国\n地点：海边\n第1集\n场景：码头、仓库\n人物：阿禾\n1-1\n第2集\n场景：码头\n人物：阿禾\n阿禾：走。",
		"note: 时间：民国", "note: 地点：海边", "episode 1: ", "note: 场景：码头、仓库", "note: 人物：阿禾", "scene: 1-1",
		"episode 2: ", "scene: ", "阿禾||: 走。")
}

func TestActMarkersWithSpeechesAreScenes(t *testing.T) {
	assertElements(t, plainSuite, "第一幕\n阿禾：走。\n1-2 夜 外 码头\n第二幕\n老杜：坐。", "scene: 第一幕", "阿禾||: 走。", "scene: 1-2 夜 外 码头", "scene: 第二幕", "老杜||: 坐。")
	assertElements(t, plainSuite, "第一场\n阿禾：走。\n第二幕\n第一场\n老杜：坐。", "scene: 第一场", "阿禾||: 走。", "action: 第二幕", "scene: 第一场", "老杜||: 坐。")
}

func TestHeadingBelowAnEmptySceneIsNoCastList(t *testing.T) {
	assertElements(t, plainSuite, "1-1 夜 外 码头\n第 1 - 2 场 花园 日 外\n△风起。", "scene: 1-1 夜 外 码头", "scene: 第 1 - 2 场 花园 日 外", "action: 风起。")
}
