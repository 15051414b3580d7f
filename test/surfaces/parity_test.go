package surfaces

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/infra/disktest"
)

// parityCalls is a sequence of calls, each as a command line and as JSON. A step without a call runs the first
// suggestion of the previous step.
var parityCalls = []struct{ line, command, input, expected string }{
	{"list", "list", `{}`, `"total":4`},
	{"list --where time=DAWN --fields addr --fields text --limit 2", "list", `{"where":["time=DAWN"],"fields":"addr,text","limit":2}`, `"has_more":true`},
	{expected: "A hull shows"},
	{"get ep_1/sc_2 ep_2/sc_2 --addr", "get", `{"in":["ep_1/sc_2","ep_2/sc_2"],"addr":true}`, "MUDFLATS"},
	{"list --match nowhere", "list", `{"match":"nowhere"}`, `"exit":1`},
	{"list ep_9", "list", `{"in":"ep_9"}`, "NOT_FOUND"},
	{"list --level scenes", "list", `{"level":"scenes"}`, "USAGE"},
	{expected: "HARBOUR OFFICE"},
	{"replace --in '*' --from the --to a", "replace", `{"in":"*","from":"the","to":"a"}`, "AMBIGUOUS_MATCH"},
	{expected: "dry-run"},
	{"replace ep_1 ep_2 --from ledger --to 账本", "replace", `{"in":"ep_1,ep_2","from":"ledger","to":"账本"}`, "dry-run"},
	{expected: `"status":"written"`},
	{"set text 'ep_1/sc_1#2' --to=--help", "set text", `{"in":"ep_1/sc_1#2","to":"--help"}`, `"after":"--help"`},
	{"replace 'ep_1/sc_1#2' --from=--help --to=--apply", "replace", `{"in":"ep_1/sc_1#2","from":"--help","to":"--apply"}`, `"after":"--apply"`},
	{"replace --in '*' --regex --from '(' --to x", "replace", `{"in":"*","regex":true,"from":"(","to":"x"}`, "BAD_PATTERN"},
	{"set speaker --to IVY", "set speaker", `{"to":"IVY"}`, "USAGE"},
	{"delete 'ep_1/sc_1#1@000000'", "delete", `{"in":"ep_1/sc_1#1@000000"}`, "STALE_ADDRESS"},
	{"delete ep_2 --speaker IVY", "delete", `{"in":"ep_2","speaker":"IVY"}`, "PRECONDITION"},
	{expected: "dry-run"},
	{expected: `"status":"written"`},
	{"do -e 'delete ep_3/sc_1#1' -e 'delete ep_7' --apply", "do", `{"statement":["delete ep_3/sc_1#1","delete ep_7"],"apply":true}`, "line 2"},
	{`patch --ops '[{"command":"join","input":{"in":"ep_3/sc_2"}}]'`, "patch", `{"ops":[{"command":"join","input":{"in":"ep_3/sc_2"}}]}`, "dry-run"},
	{expected: `"status":"written"`},
	{"insert --into ep_3 --text '-- Act I --'", "insert", `{"into":"ep_3","text":"-- Act I --"}`, `"op":"`},
	{"history undo --dry-run", "history undo", `{"dry_run":true}`, "dry-run"},
	{`replace --pairs '[["ledger","diary"]]' --keep-case`, "replace", `{"pairs":[["ledger","diary"]],"keep_case":true}`, `"from":"ledger"`},
	{"entity rename MARA --to Nora --alias Ivy=Edith --doubtful '*'", "entity rename", `{"name":"MARA","to":"Nora","alias":["Ivy=Edith"],"doubtful":["*"]}`, `"left":`},
	{"entity rename MARA --to Nora --mentions", "entity rename", `{"name":"MARA","to":"Nora","mentions":true}`, "dry-run"},
	{expected: `"status":"written"`},
	{"set speaker 'ep_1/sc_1#2' --to IVY", "set speaker", `{"in":"ep_1/sc_1#2","to":"IVY"}`, `"exit":2`},
	{"check --rule not-in-cast", "check", `{"rule":["not-in-cast"]}`, "IVY speaks"},
	{"check --fix --rule not-in-cast", "check", `{"fix":true,"rule":["not-in-cast"]}`, "dry-run"},
	{"comment add 'ep_1/sc_2#1' --text Why?", "comment add", `{"in":"ep_1/sc_2#1","text":"Why?"}`, `"status":"written"`},
	{"comment resolve 'ep_1/sc_2#1'", "comment resolve", `{"in":"ep_1/sc_2#1"}`, "RESOLVED"},
	{"comment list", "comment list", `{}`, `"status":"resolved"`},
	{"comment delete --id n0", "comment delete", `{"id":"n0"}`, "NOT_FOUND"},
	{"comment delete ep_1 --apply", "comment delete", `{"in":"ep_1","apply":true}`, `"status":"written"`},
	{"review list", "review list", `{}`, `"exit":1`},
	{"review reject --id r0", "review reject", `{"id":"r0"}`, "NOT_FOUND"},
	{"review accept --by Ann", "review accept", `{"by":"Ann"}`, `"status":"unchanged"`},
	{"review start", "review start", `{}`, "CANNOT_REPRESENT"},
	{"diff --since 1 --level episode", "diff", `{"since":1,"level":"episode"}`, `"change":"renamed"`},
	{"merge --base 夜航.txt --theirs 夜航.txt", "merge", `{"base":"夜航.txt","theirs":"夜航.txt"}`, `"conflicts":0`},
	{"stats --by character", "stats", `{"by":"character"}`, "NORA"},
	{"export --to json ep_1/sc_2", "export", `{"to":"json","in":"ep_1/sc_2"}`, "PIER"},
	{"info", "info", `{}`, `"notation":"screenplay"`},
	{"list --match tide --snippet", "list", `{"match":"tide","snippet":true}`, `"snippet":`},
	{"list sc~mudflats --count", "list", `{"in":"sc~mudflats","count":true}`, `"lines":2`},
	{"stats --by location --fields addr,pages", "stats", `{"by":"location","fields":"addr,pages"}`, "location:PIER"},
	{"export --to html --since 1 ep_1/sc_2", "export", `{"to":"html","since":1,"in":"ep_1/sc_2"}`, "NORA"},
	{"export --to pdf", "export", `{"to":"pdf"}`, "needs a file"},
	{expected: `"pages":`},
	{"patch --table rows.tsv --apply", "patch", `{"table":"rows.tsv","apply":true}`, `"after":"Gulls."`},
	{"delete sc~mudflats --save-as omitted.fountain --apply", "delete", `{"in":"sc~mudflats","save_as":"omitted.fountain","apply":true}`, `"saved_as":`},
	{"history clear", "history clear", `{}`, `"would_clear":`},
	{"new neap.fdx --title Neap --dry-run", "new", `{"path":"neap.fdx","title":"Neap","dry_run":true}`, `"format":"fdx"`},
	{"capabilities set speaker --section input", "capabilities", `{"name":"set speaker","section":"input"}`, "the new value"},
	{"capabilities set speker", "capabilities", `{"name":"set speker"}`, "NOT_FOUND"},
	{expected: "give speeches"},
}

func TestEverySurfaceGivesIdenticalResponses(t *testing.T) {
	enterWorkspace := func(t *testing.T) {
		enterWorkspace(t)
		requireNoError(t, os.WriteFile("rows.tsv", []byte("addr\ttext\nep_1/sc_2#1\tGulls.\n"), 0o644))
	}
	enterWorkspace(t)
	assertConforms := newOpenAPIChecker(t)
	var expected, calls []string
	for _, step := range parityCalls {
		call := fmt.Sprintf(`{"command":%q,"input":%s,"globals":{"file":%q}}`, step.command, step.input, pilot)
		var out processResult
		if step.line == "" {
			call = string(decodeJSON[envelope](t, expected[len(expected)-1]).Next[0])
			out = runWithStdin(t.Context(), call, "invoke", "-")
		} else {
			out = runDoctool(append(splitShellWords(t, step.line), "-f", pilot, "--json")...)
		}
		assertContains(t, out.stdout, step.expected)
		assertConforms(out.stdout)
		expected, calls = append(expected, out.stdout), append(calls, call)
	}
	manuscript := disktest.ReadTestFile(t, pilot)
	for _, s := range jsonSurfaces {
		t.Run(s.name, func(t *testing.T) {
			enterWorkspace(t)
			send := s.open(t)
			for i, call := range calls {
				if actual := send(call); encodeJSON(t, decodeJSON[any](t, actual)) != encodeJSON(t, decodeJSON[any](t, expected[i])) {
					t.Errorf("%s\n got %s\nexpected %s", call, actual, expected[i])
				}
			}
			if disktest.ReadTestFile(t, pilot) != manuscript {
				t.Error("the manuscript differs from the command line's")
			}
		})
	}
}

// newOpenAPIChecker returns a function that validates an envelope, and each of its suggestions, against the OpenAPI
// document.
func newOpenAPIChecker(t *testing.T) func(responseBody string) {
	_, text := serveHTTP(t, getEmptyEnv).sendRequest(t, "GET", "/openapi.json", "")
	document := decodeJSON[struct {
		Paths map[string]struct {
			Post struct {
				RequestBody struct {
					Content map[string]struct{ Schema *jsonschema.Schema }
				}
			}
		}
		Components struct{ Schemas map[string]*jsonschema.Schema }
	}](t, strings.ReplaceAll(text, "#/components/schemas/", "#/$defs/"))
	validate := func(jsonSchema *jsonschema.Schema, value string) {
		resolved, err := (&jsonschema.Schema{AllOf: []*jsonschema.Schema{jsonSchema}, Defs: document.Components.Schemas}).Resolve(nil)
		requireNoError(t, err)
		if err := resolved.Validate(decodeJSON[any](t, value)); err != nil {
			t.Errorf("%v in %s", err, value)
		}
	}
	return func(responseBody string) {
		validate(&jsonschema.Schema{Ref: "#/$defs/Envelope"}, responseBody)
		for _, step := range decodeJSON[envelope](t, responseBody).Next {
			path := "/v1/" + strings.ReplaceAll(decodeJSON[jsonCall](t, string(step)).Command, " ", "/")
			validate(document.Paths[path].Post.RequestBody.Content["application/json"].Schema, string(step))
		}
	}
}

// runOnEachSurface runs test through each of surfaces, in a new workspace.
func runOnEachSurface(t *testing.T, surfaces []surface, test func(t *testing.T, send sender)) {
	for _, s := range surfaces {
		t.Run(s.name, func(t *testing.T) {
			enterWorkspace(t)
			send := s.open(t)
			test(t, func(verb, input string, globals ...string) envelope {
				if len(globals) == 0 {
					globals = []string{`"file":"` + pilot + `"`}
				}
				return decodeJSON[envelope](t, send(fmt.Sprintf(`{"command":%q,"input":%s,"globals":{%s}}`, verb, input, strings.Join(globals, ","))))
			})
		})
	}
}

type sender = func(verb, input string, globals ...string) envelope

func TestRetriedInsertIsAppliedOnceAndKeepsMode(t *testing.T) {
	runOnEachSurface(t, jsonSurfaces, func(t *testing.T, send sender) {
		requireNoError(t, os.Chmod(pilot, 0o640))
		addr := decodeJSON[struct{ Addr string }](t, string(send("list", `{"in":"ep_1/sc_1#2"}`).Rows[0])).Addr
		for _, expected := range []string{"written", "unchanged"} {
			if actual := send("insert", `{"after":"`+addr+`","text":"A gull lands."}`); actual.Result.Status != expected {
				t.Errorf("got %+v, expected %s", actual, expected)
			}
		}
		info, err := os.Stat(pilot)
		requireNoError(t, err)
		if n := strings.Count(disktest.ReadTestFile(t, pilot), "A gull lands."); n != 1 || info.Mode() != 0o640 {
			t.Errorf("inserted %d times, with mode %v", n, info.Mode())
		}
	})
}

func TestFailedCallLeavesNoState(t *testing.T) {
	runOnEachSurface(t, serverSurfaces, func(t *testing.T, send sender) {
		before := send("get", `{}`).Result.Text
		if actual := send("do", `{"statement":["delete ep_1/sc_1#1","set text ep_1/sc_1#99 --to x"],"apply":true}`); actual.OK {
			t.Errorf("got %+v", actual)
		}
		if after := send("get", `{}`).Result.Text; after != before || after != disktest.ReadTestFile(t, pilot) {
			t.Errorf("the document is now:\n%s", after)
		}
		// Neither its lock nor its apply is left either.
		if actual := send("do", `{"statement":["delete ep_1/sc_1#1"]}`); actual.Result.Status != "dry-run" {
			t.Errorf("got %+v", actual)
		}
		if actual := send("delete", `{"in":"ep_1/sc_1#1"}`); actual.Result.Status != "written" {
			t.Errorf("got %+v", actual)
		}
	})
}

func TestConcurrentWritesAreAllApplied(t *testing.T) {
	const writers = 64
	runOnEachSurface(t, serverSurfaces, func(t *testing.T, send sender) {
		script := func(length func(i int) int) (text string) {
			for i := range writers {
				text += fmt.Sprintf("\nWave %d%s.\n", i, strings.Repeat(" rolls", length(i)))
			}
			return "EXT. SEA - DAY\n" + text
		}
		requireNoError(t, os.WriteFile(pilot, []byte(script(func(int) int { return 3 })), 0o644))
		var wg sync.WaitGroup
		for i := range writers {
			wg.Go(func() { // some shorten the file, and some lengthen it
				input := fmt.Sprintf(`{"in":"ep_1/sc_1#%d","from":" rolls rolls rolls","to":%q}`, i+1, strings.Repeat(" rolls", i%2*9))
				if actual := send("replace", input); actual.Result.Status != "written" {
					t.Errorf("writer %d got %+v", i, actual)
				}
			})
		}
		wg.Wait()
		if actual := disktest.ReadTestFile(t, pilot); actual != script(func(i int) int { return i % 2 * 9 }) {
			t.Errorf("the file is:\n%s", actual)
		}
	})
}

func TestEveryPathStaysUnderTheRoot(t *testing.T) {
	runOnEachSurface(t, serverSurfaces, func(t *testing.T, send sender) {
		outside, original := t.TempDir(), disktest.ReadTestFile(t, pilot)
		requireNoError(t, os.WriteFile(outside+"/other.fountain", []byte(original), 0o644))
		requireNoError(t, os.Symlink(outside, "away"))
		requireNoError(t, os.Symlink(outside+"/other.fountain", "link.fountain"))
		requireNoError(t, os.Symlink(outside+"/new.txt", "dangling.txt"))
		own := `"file":"` + pilot + `"`
		for _, path := range []string{outside + "/other.fountain", "../other.fountain", "away/other.fountain", "link.fountain", "dangling.txt"} {
			quoted := encodeJSON(t, path)
			for what, actual := range map[string]envelope{
				"read":        send("list", `{}`, `"file":`+quoted),
				"write":       send("delete", `{"in":"ep_1/sc_1#1"}`, `"file":`+quoted),
				"text":        send("set text", `{"in":"ep_1/sc_1#1","to_file":`+quoted+`}`),
				"script":      send("do", `{"script_file":`+quoted+`}`),
				"statement":   send("do", `{"statement":[`+encodeJSON(t, "set text ep_1/sc_1#1 --to-file '"+path+"'")+`]}`),
				"output":      send("export", `{"to":"html"}`, own, `"force":true,"output":`+quoted),
				"bare output": send("capabilities", `{}`, `"force":true,"output":`+quoted),
			} {
				if actual.Error.Code != diagnostic.Forbidden {
					t.Errorf("%s %s: got %+v", what, path, actual)
				}
			}
		}
		if files, _ := os.ReadDir(outside); len(files) != 1 || disktest.ReadTestFile(t, outside+"/other.fountain") != original || disktest.ReadTestFile(t, pilot) != original {
			t.Errorf("something was written: %v", files)
		}
	})
}

func TestJSONCallsCannotRunLocalCommands(t *testing.T) {
	runOnEachSurface(t, jsonSurfaces, func(t *testing.T, send sender) {
		original := disktest.ReadTestFile(t, pilot)
		for _, actual := range []envelope{
			send("skill", `{"install":"skills"}`), send("serve http", `{}`), send("serve mcp", `{}`),
			send("set text", `{"in":"ep_1/sc_1#1","to_file":"-"}`),
			send("do", `{"statement":["skill --install skills"],"apply":true}`),
		} {
			if actual.Exit != output.ExitUsage {
				t.Errorf("got %+v", actual)
			}
		}
		assertContains(t, send("delete", `{"in":"ep_1/sc_1#1","help":true}`).Result.Text, "intent: delete")
		if _, err := os.Stat("skills"); err == nil || disktest.ReadTestFile(t, pilot) != original {
			t.Error("something was written")
		}
	})
}
