package surfaces

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/cli/command"
	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/cli/service"
	"github.com/doctool/doctool/internal/infra/disktest"
)

func TestToolListSizeSchemasAndHints(t *testing.T) {
	enterWorkspace(t)
	listed, err := serveMCP(t).ListTools(t.Context(), nil)
	requireNoError(t, err)
	size := len(encodeJSON(t, listed))
	if t.Logf("%d tools in %d bytes", len(listed.Tools), size); len(listed.Tools) != 10 || size > 11_999 {
		t.Error(" expected 10 tools, in under 12,000 bytes")
	}
	for _, tool := range listed.Tools {
		if !regexp.MustCompile(`^[a-z_]{1,64}$`).MatchString(tool.Name) || tool.OutputSchema != nil {
			t.Errorf("%s has a name or an output schema that some host refuses", tool.Name)
		}
		effect, hints := command.FindCommand(strings.ReplaceAll(tool.Name, "_", " ")).Effect, tool.Annotations
		if hints.ReadOnlyHint == effect.IsWrite() || *hints.DestructiveHint != (effect == schema.EffectDestructive) || *hints.OpenWorldHint {
			t.Errorf("%s %s, and hints %s", tool.Name, effect, encodeJSON(t, hints))
		}
		assertFlatSchema(t, tool.Name, tool.InputSchema.(map[string]any))
	}
}

// assertFlatSchema requires one plain type at every depth, and no union or reference.
func assertFlatSchema(t *testing.T, path string, jsonSchema map[string]any) {
	if kind, _ := jsonSchema["type"].(string); kind == "" || kind == "array" && jsonSchema["items"] == nil {
		t.Errorf("%s has the type %v", path, jsonSchema["type"])
	}
	for key, value := range jsonSchema {
		switch key {
		case "type", "description", "required":
		case "enum":
			if strings.Contains(encodeJSON(t, value), `""`) {
				t.Errorf("%s has an empty choice", path)
			}
		case "items":
			assertFlatSchema(t, path+"[]", value.(map[string]any))
		case "properties":
			for name, property := range value.(map[string]any) {
				assertFlatSchema(t, path+"."+name, property.(map[string]any))
			}
		default:
			t.Errorf("%s has %s", path, key)
		}
	}
}

func TestToolTextAndEnvelopeComeFromOneRun(t *testing.T) {
	enterWorkspace(t)
	c := serveMCP(t, "-f", pilot, "--author", "agent")
	expected := runDoctool("list", "-f", pilot, "--speaker", "IVY")
	if text, _ := c.callTool(t, "list", `{"speaker":"IVY"}`); text != expected.stdout+expected.stderr {
		t.Errorf("got %s, expected %+v", text, expected)
	}
	text, structured := c.callTool(t, "insert", `{"into":"ep_1","text":"A bell."}`)
	assertContains(t, text, "status=written", "change=1")
	assertContains(t, structured, `"status":"written"`, `"change":1`)
	if n := strings.Count(disktest.ReadTestFile(t, pilot), "A bell."); n != 1 {
		t.Errorf("it ran %d times", n)
	}
	assertContains(t, runDoctool("history", "list", "-f", pilot).stdout, "agent")
}

func TestDefaultInputFormatAppliesOnlyToDefaultFile(t *testing.T) {
	enterWorkspace(t)
	requireNoError(t, os.Rename(pilot, "pilot.draft"))
	c := serveMCP(t, "-f", "pilot.draft", "--input-format", "fountain")
	own, _ := c.callTool(t, "list", `{}`)
	other, _ := c.callTool(t, "list", `{"file":"夜航.txt"}`)
	assertContains(t, own, "Spring Tide")
	assertContains(t, other, "黑船")
}

func TestReadOnlyToolCreatesNoFile(t *testing.T) {
	enterWorkspace(t)
	c := serveMCP(t)
	_, refusal := c.callTool(t, "list", `{"file":"low-water.fountain","output":"rows.json"}`)
	if _, err := os.Stat("rows.json"); err == nil {
		t.Fatal("it was created")
	}
	c.callTool(t, "invoke", string(decodeJSON[envelope](t, refusal).Next[0]))
	assertContains(t, disktest.ReadTestFile(t, "rows.json"), "Spring Tide")
}

func TestStringifiedJSONArgumentsAreDecoded(t *testing.T) {
	enterWorkspace(t)
	c := serveMCP(t, "-f", pilot)
	for _, call := range [][2]string{
		{"invoke", `{"command":"delete","input":"{\"in\":\"ep_1/sc_1\"}"}`},
		{"do", `{"statement":"[\"delete ep_1/sc_1\"]"}`},
		{"do", `{"statement":"delete ep_1/sc_1"}`},
		{"invoke", `{"command":"patch","input":{"ops":"[{\"command\":\"delete\",\"input\":{\"in\":\"ep_1/sc_1\"}}]"}}`},
	} {
		text, _ := c.callTool(t, call[0], call[1])
		assertContains(t, text, "status=dry-run", "LAMP ROOM")
	}
}

// writeSeries writes a Chinese script of one scene, with ten lines, in each episode.
func writeSeries(t *testing.T, episodes int) string {
	t.Helper()
	var b strings.Builder
	for ep := 1; ep <= episodes; ep++ {
		fmt.Fprintf(&b, "第%d集\n%[1]d-1 日 内 面馆\n", ep)
		for line := range 10 {
			fmt.Fprintf(&b, "阿禾：这是我的第%d碗面。\n", line)
		}
	}
	requireNoError(t, os.WriteFile("长剧.txt", []byte(b.String()), 0o644))
	return "长剧.txt"
}

func TestOneCallMakesManyEdits(t *testing.T) {
	enterWorkspace(t)
	file := writeSeries(t, 6)
	var statements []string
	for i := range 40 {
		statements = append(statements, fmt.Sprintf("set text ep_%d/sc_1#%d --to 改过了。", i%6+1, i/6+1))
	}
	text, _ := serveMCP(t, "-f", file).callTool(t, "do", `{"apply":true,"statement":`+encodeJSON(t, statements)+`}`)
	if assertContains(t, text, "changed=40", "change=1"); strings.Count(disktest.ReadTestFile(t, file), "改过了") != 40 {
		t.Error(disktest.ReadTestFile(t, file))
	}
}

func TestServersPageLongResultsByDefault(t *testing.T) {
	for _, s := range serverSurfaces {
		t.Run(s.name, func(t *testing.T) {
			enterWorkspace(t)
			send, limit := s.open(t), 16_000
			if s.name == "http" {
				limit = 64 << 10
			}
			next := `{"command":"list","input":{"match":"的"},"globals":{"file":"` + writeSeries(t, 100) + `"}}`
			seen, pages := map[string]bool{}, 0
			for ; next != ""; pages++ {
				responseBody := send(next)
				page := decodeJSON[envelope](t, responseBody)
				if len(responseBody) > limit || page.Page.Total != 1000 {
					t.Fatalf("a page of %d bytes, from %d rows", len(responseBody), page.Page.Total)
				}
				for _, row := range page.Rows {
					seen[string(row)] = true
				}
				if next = ""; len(page.Next) > 0 {
					next = string(page.Next[0])
				}
			}
			if len(seen) != 1000 || pages < 2 {
				t.Errorf("%d rows in %d pages", len(seen), pages)
			}
		})
	}
}

func TestStdioSurvivesMalformedLinesAndDrainsResponses(t *testing.T) {
	enterWorkspace(t)
	requireNoError(t, os.WriteFile("odd.fountain", []byte("INT. A - DAY\n\n/* never closed\n"), 0o644))
	out := runWithStdin(t.Context(), strings.Join([]string{
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`,
		`{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\r",
		`{"jsonrpc":"2.0","id":`, "", `[]`, `{"id":9,"method":"ping"}`, strings.Repeat("x", service.MaxRequestBytes+1),
		`{"jsonrpc":"2.0","id":2,"method":"tools/call"}`,
		`{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"list","arguments":[1]}}`,
		`{"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"list"}}`,
		`{"jsonrpc":"2.0","id":5,"method":"tools/call","params":{"name":"insert","arguments":{"file":"low-water.fountain","into":"ep_1","text":"A bell."}}}`,
	}, "\n"), "serve", "mcp", "--json", "-f", "odd.fountain")
	responses := map[int]string{}
	for line := range strings.Lines(out.stdout) {
		message := decodeJSON[struct {
			JSONRPC string
			ID      int
		}](t, line)
		if responses[message.ID] += line; message.JSONRPC != "2.0" {
			t.Errorf("stdout has %s", line)
		}
	}
	if out.exit != output.ExitDone || out.stderr != "" || strings.Count(responses[0], "\n") != 3 || strings.Contains(responses[0], `"id"`) {
		t.Errorf("got %+v", out)
	}
	assertContains(t, responses[0], "-32700", "-32600", "16 MiB")
	for id, expected := range map[int]string{1: "2025-06-18", 2: `"error"`, 3: "must be a JSON object", 4: "INT. A", 5: "status=written", 9: "-32600"} {
		assertContains(t, responses[id], expected)
	}
}

// runStdioSession sends messages after the handshake, and returns the lines that follow the handshake's response.
func runStdioSession(t *testing.T, messages ...string) []string {
	t.Helper()
	handshake := `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`
	out := runWithStdin(t.Context(), handshake+strings.Join(messages, "\n"), "serve", "mcp", "-f", pilot)
	return strings.Split(strings.TrimSpace(out.stdout), "\n")[1:]
}

func formatToolCall(name, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, name, arguments)
}

func TestModelReceivesTextWhoseNextStepIsAnInvokeCall(t *testing.T) {
	enterWorkspace(t)
	type response struct {
		Result struct {
			Content           []struct{ Text string }
			StructuredContent *envelope
		}
	}
	preview := decodeJSON[response](t, runStdioSession(t, formatToolCall("replace", `{"in":"*","from":"ledger","to":"logbook"}`))[0]).Result
	_, step, found := strings.Cut(preview.Content[0].Text, "next: invoke ")
	if !found || preview.StructuredContent != nil {
		t.Fatalf("result is %+v, expected only text with a next step", preview)
	}
	step, _, _ = strings.Cut(step, "\n")
	assertContains(t, runStdioSession(t, formatToolCall("invoke", step))[0], "status=written")

	listed := decodeJSON[response](t, runStdioSession(t, formatToolCall("list", `{"limit":2.0,"json":true}`))[0]).Result
	if listed.StructuredContent == nil || len(listed.StructuredContent.Rows) != 2 {
		t.Errorf("result is %+v, expected an envelope with two rows", listed)
	}
}

func TestCancelledRequestGetsNoResponse(t *testing.T) {
	enterWorkspace(t)
	responses := runStdioSession(t, formatToolCall("invoke", `{"command":"history watch"}`),
		`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`, `{"jsonrpc":"2.0","id":2,"method":"ping"}`)
	if len(responses) != 1 || !strings.Contains(responses[0], `"id":2`) {
		t.Errorf("responses are %q, expected only that of the ping", responses)
	}
}
