package surfaces

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/cli/command"
	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/infra/disktest"
)

func TestEveryCommandSpecIsComplete(t *testing.T) {
	for _, c := range command.ListCommands() {
		if c.Intent == "" || c.Keywords == "" || c.Output == "" || len(c.Examples) < 2 {
			t.Errorf("%s lacks an intent, keywords, an output or two examples", c.Name)
		}
		for _, p := range c.Input.GetParams() {
			if p.Help == "" || command.GlobalSchema.FindParam(p.Name) != nil {
				t.Errorf("%s %s has no help, or is a global flag too", c.Name, p.GetFlag())
			}
		}
	}
}

func TestEveryExampleRuns(t *testing.T) {
	for _, c := range command.ListCommands() {
		for _, example := range c.Examples {
			t.Run(c.Name, func(t *testing.T) {
				enterWorkspace(t)
				ctx := context.Background()
				if c.GetGroup() == "serve" {
					ctx = newCancelledContext(t)
				}
				if c.GetGroup() == "history" {
					runDoctool("set", "text", "-f", pilot, "ep_1/sc_1#1", "--to", "The lamp is out.")
				}
				if c.Name == "diff" || c.Name == "merge" {
					runDoctool("delete", "-f", pilot, "ep_1/sc_1#2", "--apply", "--save-as", "theirs.fountain")
					runDoctool("export", "-f", pilot, "--output", "first.fountain")
					runDoctool("set", "text", "-f", pilot, "ep_1/sc_1#1", "--to", "The lamp is out.")
				}
				if c.GetGroup() == "comment" {
					runDoctool("comment", "add", "-f", pilot, "ep_1/sc_1#1", "--text", "Which lamp?", "--author", "Ann")
				}
				if c.GetGroup() == "review" {
					runDoctool("export", "-f", pilot, "--to", "fdx", "--output", "low-water.fdx")
					runDoctool("export", "-f", pilot, "--to", "docx", "--output", "low-water.docx")
					runDoctool("set", "text", "-f", "low-water.docx", "ep_1/sc_1#1", "--to", "The lamp is out.", "--track", "--author", "Editor")
				}
				out := runWithStdin(ctx, "", splitShellWords(t, example)...)
				// These two report by their exit code what they found.
				found := c.Name == "history watch" && out.exit == output.ExitNoMatch || c.Name == "check" && out.exit.IsSuccess()
				if !strings.HasPrefix(example+" ", c.Name+" ") || out.exit != output.ExitDone && !found || strings.Contains(out.stdout, "status=unchanged") {
					t.Errorf("%s gives %+v", example, out)
				}
			})
		}
	}
}

func TestCapabilitiesStaySmall(t *testing.T) {
	for _, tier := range []string{"--format=tsv", "--json"} {
		size := func(limit int, name ...string) string {
			out := runDoctool(append([]string{"capabilities", tier}, name...)...)
			if n := len(out.stdout + out.stderr); out.exit != output.ExitDone || n > limit {
				t.Errorf("capabilities %s %s exits %d with %d bytes, for a limit of %d", name, tier, out.exit, n, limit)
			}
			return out.stdout
		}
		catalogue := size(2199)
		for _, c := range command.ListCommands() {
			assertContains(t, catalogue, strings.Fields(c.Name)...)
			card := size(1500, c.Name)
			for _, p := range c.Input.GetParams() {
				if !p.Hidden {
					assertContains(t, card, p.GetFlag())
				}
			}
			if strings.Contains(card, "--input-format F") || c.Name == "delete" && strings.Contains(card, "--glob") {
				t.Errorf("the card of %s has the globals, or hidden inputs", c.Name)
			}
		}
	}
}

func TestGlobalsHelpListsSharedFlags(t *testing.T) {
	assertContains(t, runDoctool("capabilities", "globals").stdout, "-f, --file PATH", "ep_3/sc_2#5@", "--where F=V", "--if-plan", "70: a bug", "STALE_ADDRESS (4)")
	if exits := runDoctool("capabilities", "globals", "--section", "exits").stdout; !strings.HasPrefix(exits, "0: done") || strings.Contains(exits, "--") {
		t.Error(exits)
	}
}

func TestIntentFindsTheCommand(t *testing.T) {
	for expected, queries := range map[string][]string{
		"entity rename":   {"rename a character", "change a character's name everywhere", "rename a location", "给角色改名", "把人物重命名"},
		"entity merge":    {"merge two characters", "合并两个角色"},
		"entity list":     {"list the characters", "有哪些角色"},
		"replace":         {"fix a typo everywhere", "strip tags from every line", "find and replace", "批量替换错别字", "apply a word list", "change a word in the header and footer", "页眉"},
		"list":            {"find lines that mention the ledger", "search for a word", "查找台词", "dialogue in a spreadsheet"},
		"get":             {"read a scene", "看第三集的原文"},
		"insert":          {"add a line of dialogue", "add a new scene", "插入一句台词"},
		"delete":          {"remove a scene", "删除一场戏", "omit a scene"},
		"move":            {"reorder scenes", "把这场戏移到第二集"},
		"split":           {"split an episode in two", "拆分一集"},
		"join":            {"merge two scenes", "合并两场戏"},
		"set speaker":     {"change who says a line", "修改说话人"},
		"set number":      {"renumber the scenes", "重新编号"},
		"set source":      {"rewrite a whole scene", "重写整场戏"},
		"set time":        {"change a scene from day to night"},
		"do":              {"make several edits in one transaction"},
		"history undo":    {"undo my last change", "撤销"},
		"export":          {"convert to Word", "导出为 Word", "export a PDF", "导出 PDF", "make a redline", "sides for an actor"},
		"check":           {"check the script for problems", "检查问题"},
		"stats":           {"word count", "统计字数", "how many pages", "scenes by location report", "剧本有多少页"},
		"info":            {"what kind of file is this", "剧本概况"},
		"diff":            {"compare two drafts", "what changed between versions", "对比两个版本"},
		"merge":           {"merge two drafts", "合并两稿"},
		"review list":     {"list the tracked changes", "查看修订"},
		"review accept":   {"accept all tracked changes", "接受修订"},
		"review reject":   {"reject a tracked change", "拒绝修订"},
		"review start":    {"turn on track changes", "开启修订"},
		"comment list":    {"read the producer's comments", "查看批注"},
		"comment add":     {"add a comment for the director", "reply to a comment", "添加批注"},
		"comment resolve": {"resolve a comment", "解决批注"},
		"patch":           {"put a translation back", "import an edited spreadsheet", "把译文回填"},
		"new":             {"start a new script", "新建剧本"},
	} {
		for _, query := range queries {
			out := runDoctool("capabilities", "--intent", query)
			if !strings.HasPrefix(out.stdout, "command\tintent\n"+expected+"\t") {
				t.Errorf("%q: expected %s, got\n%s", query, expected, out.stdout)
			}
		}
	}
	assertContains(t, runDoctool("capabilities", "--intent", "rename a character").stderr, "intent: entity rename", "--mentions")
	if out := runDoctool("capabilities", "--intent", "xyzzy"); out.exit != output.ExitNoMatch || out.stdout != "command\tintent\n" {
		t.Errorf("got %+v", out)
	}
}

func TestEveryCommandOfTheSkillRuns(t *testing.T) {
	skill := runDoctool("skill").stdout
	if len(skill) > 4500 || strings.Contains(skill, "$1") || !strings.HasPrefix(skill, "---\nname: doctool\ndescription: ") {
		t.Errorf("the skill has %d bytes, a $1 that Claude Code would substitute, or no front matter", len(skill))
	}
	var lines []string
	for i, block := range strings.Split(skill, "```\n") {
		if i%2 == 1 && !strings.Contains(block, "<<") {
			for line := range strings.Lines(block) {
				line, _, _ = strings.Cut(strings.TrimSpace(line), "  #")
				lines = append(lines, strings.Split(line, "; ")...)
			}
		}
	}
	for _, line := range lines {
		t.Run(strings.Fields(line)[0], func(t *testing.T) {
			enterWorkspace(t)
			requireNoError(t, os.WriteFile("pairs.csv", []byte("ledger,logbook\n"), 0o644))
			for _, setup := range []string{
				"export --output first.fountain", "export --output low-water.docx", "delete 'ep_1/sc_1#4' --save-as theirs.fountain",
				"comment add 'ep_1/sc_1#5' --text Later?", "list --in '*' --fields addr,text --output rows.xlsx",
			} {
				runDoctool(append(splitShellWords(t, setup), "-f", pilot)...)
			}
			runDoctool("set", "text", "low-water.docx", "ep_1/sc_1#1", "--to", "Dark.", "--track", "--author", "Editor")
			runDoctool("set", "time", pilot, "ep_3/sc_1", "--to", "DUSK")
			args := splitShellWords(t, line)
			if !slices.Contains(args, "low-water.docx") {
				args = append(args, "-f", pilot, "--force")
			}
			out := runDoctool(args...)
			if out.exit != output.ExitDone || strings.Contains(out.stdout, "dry-run") != strings.HasPrefix(line, "entity rename") {
				t.Errorf("%s gives %+v", line, out)
			}
		})
	}
	if !slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "do ") }) {
		t.Errorf("the commands found are %q", lines)
	}
}

func TestSkillInstallKeepsEditedFile(t *testing.T) {
	enterWorkspace(t)
	const path = "skills/doctool/SKILL.md"
	assertContains(t, runDoctool("skill", "--install", "skills").stdout, "status=written")
	assertContains(t, runDoctool("skill", "--install", "skills").stdout, "status=unchanged")
	requireNoError(t, os.WriteFile(path, []byte("mine"), 0o644))
	if assertContains(t, runDoctool("skill", "--install", "skills").stderr, "--force"); disktest.ReadTestFile(t, path) != "mine" {
		t.Error("it was replaced")
	}
	if runDoctool("skill", "--install", "skills", "--force"); disktest.ReadTestFile(t, path) != runDoctool("skill").stdout {
		t.Error("it was not replaced")
	}
}

func TestInvokeTakesItsOwnFlagsAsDefaults(t *testing.T) {
	enterWorkspace(t)
	requireNoError(t, os.WriteFile("call.json", []byte("\uFEFF"+`{"command":"list"}`+"\r\n"), 0o644))
	for _, c := range []struct{ stdin, word, expected string }{
		{`{"command":"list"}`, "-", "Spring Tide"},
		{`{"command":"list","globals":{"file":"夜航.txt"}}`, "-", "黑船"},
		{"", "call.json", "Spring Tide"},
		{"Gulls.", `{"command":"insert","input":{"into":"ep_1","text_file":"-"}}`, `"text":"Gulls."`},
		{`{"command":"invoke","input":{"call":{"command":"skill"}}}`, "-", "only from the command line"},
		{"", "-", "stdin is empty"},
		{`{"command":"list"} {}`, "-", "more than one"},
		{`[]`, "-", "must be a JSON object"},
	} {
		out := runWithStdin(t.Context(), c.stdin, "invoke", "-f", pilot, c.word)
		decodeJSON[envelope](t, out.stdout)
		assertContains(t, out.stdout, c.expected)
	}
}

func TestOpenAPIOmitsOnlyLocalCommands(t *testing.T) {
	enterWorkspace(t)
	_, document := serveHTTP(t, getEmptyEnv).sendRequest(t, "GET", "/openapi.json", "")
	for _, c := range command.ListCommands() {
		if strings.Contains(document, `"/v1/`+strings.ReplaceAll(c.Name, " ", "/")+`"`) == (c.Effect == schema.EffectLocal) {
			t.Errorf("%s %s", c.Name, c.Effect)
		}
	}
}
