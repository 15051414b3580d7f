package drama

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/formattest"
)

const (
	chineseSample = `《面馆》
人物小传
阿禾（22岁）：面馆伙计

第 1 集
第一集：开张
1-1 日 内 面馆
人物：阿禾、老杜（醉）、食客*3
△阿禾把空碗推开。
阿禾（压低声音）：账不对。
老杜OS：她怎么知道的。
门开了。

1-2 夜 外 码头
人物：老杜
道具：账本
【字幕：两天后】
老杜：（回头）谁？
你别过来。
△水声。

1-3 夜 内 仓库
阿禾：是我。
第一集完

第 2 集
第二集
2-1 日 内 面馆
阿禾、老杜：早。
△灯亮。
`
	markdownSample = `# 第1集

## 场1-1 内景 面馆-日

**人物：** 阿禾，老杜

<!-- 待改
1-9 夜 外 别处 -->

**阿禾**：（轻声）走吧。<!-- 语气 -->

**老杜**：` + marginWidthText + `

糊了。

风起。

---

## 场1-2 外景 码头-夜

> 备用

△ 水声。

**阿禾**：到了。

# 第2集

## 场2-1 内景 面馆-日

△ 灯亮。
`
	englishSample = `Tide

[Scene: The pier, Mara waits.]

Mara: (softly) You came.

(Jonas ties up.)

Jonas: I counted the boats twice this morning and there is one that
nobody owns.

[Scene: The shed.]

Mara and Jonas: Lift.

The door falls in.
`
)

var commentPattern = regexp.MustCompile(`(?s)<!--.*?-->`)

// withMarkupValues returns f with edit values that look like markup.
func withMarkupValues(f formattest.Suite) formattest.Suite {
	f.Texts = []string{"灯灭了。", "Go.", "阿禾：走。", "第3集", "1-4 夜 外 码头", "人物：小满", "△", "（笑）好。", "【闪回】", "两行\n文字", marginWidthText,
		"---", "# 标题", "**粗**", "阿禾、老杜", "FADE OUT.", "<!-- x -->", "> 引", "- 项", "门牌上写着：三。", "字幕：夜", "男主，22岁", "好", "Mara:"}
	f.Speakers = []string{"小满", "MARA", "墙上的喇叭", "导演", "人物", "第1集", "CARLOS", "a:b", "1-1", "△", "VO"}
	f.Headings = []string{"9-9 夜 内 别处", "INT. SHED - DAY", "别处", "第9集", "9-9 人物：甲", "Scene 9"}
	// A neighboring line may gain an escape or a hard break.
	escapeRemover := strings.NewReplacer("△", "", escapeMark, "", "※", "", "> ", "", "【", "", "】", "", " ", "")
	f.AllowsRewrite = func(before, after string) bool { return escapeRemover.Replace(before) == escapeRemover.Replace(after) }
	return f
}

func TestRandomEdits(t *testing.T) {
	suite := withMarkupValues(markdownSuite)
	suite.ExtractComments = func(text string) []string { return commentPattern.FindAllString(text, -1) }
	suite.CheckRandomEdits(t, markdownSample, 300)
	withMarkupValues(plainSuite).CheckRandomEdits(t, chineseSample, 300)
	withMarkupValues(plainSuite).CheckRandomEdits(t, strings.ReplaceAll(strings.TrimSpace(chineseSample), "\n", "\r\n"), 200)
	withMarkupValues(plainSuite).CheckRandomEdits(t, englishSample, 300)
}

func TestInverseEdits(t *testing.T) {
	withMarkupValues(markdownSuite).CheckInverseEdits(t, markdownSample, 100)
	_, script, _ := strings.Cut(chineseSample, "\n\n")
	withMarkupValues(plainSuite).CheckInverseEdits(t, script, 100)
}

func TestEveryLineFormAcceptsEveryFieldEdit(t *testing.T) {
	for _, line := range slices.Sorted(maps.Keys(lineForms)) {
		specs := []string{"text=好。", "type=action;text=好。", "type=note;text=好。"}
		if strings.Contains(lineForms[line], "|") {
			specs = append(specs, "speaker=小满", "speaker=Tom", "voice=", "voice=VO", "voice=独白", "delivery=", "delivery=笑")
		}
		for _, spec := range specs {
			applyEdit(t, sceneHeading+"\n\n"+line+"\n", getLastLine, parseEdit(spec))
		}
	}
}

func TestCorpus(t *testing.T) {
	for _, s := range formattest.LoadCorpus(t, ".txt", ".md") {
		// A screenplay in plain text is in another notation.
		if _, isDrama := CountCues(s.Text); !isDrama || !utf8.ValidString(s.Text) {
			continue
		}
		f := withMarkupValues(newSuite(strings.HasSuffix(s.Path, ".md")))
		f.HasIrregularSpacing, f.MayRejectNearNotes = true, true
		f.AssertCounts(t, s)
		// Dialogue cannot be written among biographies, so the edits exclude the front and back matter.
		d := f.OpenDocument(t, s.Text)
		speeches, scenes := formattest.ListSpeeches(d), formattest.ListScenesWithHeading(d)
		if len(speeches) == 0 || len(scenes) == 0 {
			continue
		}
		// After an unknown name, an attached delivery needs parentheses, which the inverse edit would keep.
		if cast := scenes[0].GetFields().GetLists().Cast; len(cast) > 0 {
			f.Speakers = []string{cast[0].Name}
		}
		f.CheckInverseEdits(t, s.Text[scenes[0].GetBlock().Start:speeches[len(speeches)-1].GetBlock().End], 15)
	}
}

// FuzzParse checks that the blocks cover the text, and that a line which is spliced without verification parses correctly.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{chineseSample, markdownSample, englishSample} {
		f.Add(seed, "阿禾：（笑）", seed == markdownSample, uint8(3))
	}
	for line := range lineForms {
		f.Add(sceneHeading+"\n"+line, line, true, uint8(1))
		for _, name := range []string{"ZED", "老杜", "OS", "旁白", "Note", "a"} {
			f.Add(sceneHeading+"\n"+line, name, false, uint8(64))
		}
	}
	f.Fuzz(func(t *testing.T, text, value string, isMarkdown bool, choice uint8) {
		if !utf8.ValidString(text) || !utf8.ValidString(value) {
			return
		}
		format := newSuite(isMarkdown)
		d := format.OpenDocument(t, text)
		s := d.GetSource().(*Source)
		assertBlocksCoverText(t, d)
		if saved, err := format.SaveDocument(d); err != nil || saved.GetSource().GetText() != text {
			t.Fatalf("saving with no edit: %v", err)
		}
		elements := slices.Concat(formattest.ListLines(d), formattest.ListScenesWithHeading(d))
		if len(elements) == 0 {
			return
		}
		e := elements[int(choice)%len(elements)]
		field := "text="
		if e.GetType() == document.Dialogue {
			field = []string{"text=", "speaker=", "delivery=", "voice="}[choice/64]
		}
		if formattest.EditFields(e, parseEdit(field+strings.ReplaceAll(value, ";", ""))) == nil {
			if e.GetLevel() == document.LineLevel {
				assertUnverifiedResultsParse(t, s, e.GetBlock(), e.GetFields())
			}
			// The save may reject an edit that changes a neighbor, but must not panic.
			_, _ = format.SaveDocument(d)
		}
	})
}

// assertBlocksCoverText checks that only spacing and trivia lie outside the blocks of d.
func assertBlocksCoverText(t *testing.T, d *document.Document) {
	s, offset := d.GetSource().(*Source), 0
	assertNoParagraph := func(end int) {
		for next := offset; next < end; {
			var text string
			if _, text, next = s.scanParagraph(next, end); text != "" {
				t.Fatalf("%q belongs to no block", text)
			}
		}
	}
	var walk func(e *document.Element)
	walk = func(e *document.Element) {
		for _, c := range e.GetChildren() {
			if b := c.GetBlock(); b.Len() > 0 {
				if int(b.Start) < offset {
					t.Fatalf("%q overlaps the previous block", b.GetText(s.text))
				}
				assertNoParagraph(int(b.Start))
				offset = int(b.End)
				c.GetFields()
				s.GetWarnings(b)
			}
			walk(c)
		}
	}
	walk(d.GetRoot())
	assertNoParagraph(len(s.text))
}
