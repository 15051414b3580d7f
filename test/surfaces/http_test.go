package surfaces

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/service"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/infra/disktest"
)

func TestHTTPRefusesWithAnEnvelope(t *testing.T) {
	enterWorkspace(t)
	w := serveHTTP(t, getEmptyEnv, "-f", pilot)
	for _, c := range []struct {
		method, path, body string
		status             int
		expected           string
	}{
		{"POST", "/v1/list", "", 200, "Spring Tide"},
		{"POST", "/v1/invoke", `{"command":"list"}`, 200, "Spring Tide"},
		{"POST", "/v1/invoke", `{}`, 400, "needs a"},
		{"POST", "/v1/list", `{"input":`, 400, "not valid JSON"},
		{"POST", "/v1/list", `{"speaker":"IVY"}`, 400, "no key"},
		{"POST", "/v1/list", `{"command":"delete","input":{"in":"ep_1/sc_1#1"}}`, 400, "was sent to list"},
		{"POST", "/v1/list", strings.Repeat(" ", service.MaxRequestBytes+1), 413, "LIMIT"},
		{"POST", "/v1/list", `{"globals":{"file":"../x.txt"}}`, 403, "FORBIDDEN"},
		{"POST", "/v1/list", `{"globals":{"file":"x.txt"}}`, 422, "READ_FAILED"},
		{"POST", "/v1/delete", `{"input":{"in":"ep_1/sc_1#1@000000"}}`, 409, "STALE_ADDRESS"},
		{"POST", "/v1/set/speker", `{}`, 404, `"command":"set speaker"`},
		{"POST", "/v1/set/parenthetical", `{"input":{"in":"ep_1/sc_1#2","to":"low","dry_run":true}}`, 200, `"command":"set delivery"`},
		{"POST", "/v1/replace", `{"input":{"pairs":[["ledger",null]]}}`, 400, "arrays of two strings"},
		{"POST", "/v1/", `{"command":"list"}`, 404, "NOT_FOUND"},
		{"GET", "/", "", 404, "/openapi.json"},
		{"GET", "/v1/list", "", 405, "POST"},
		{"POST", "/openapi.json", "", 405, "GET"},
	} {
		status, responseBody := w.sendRequest(t, c.method, c.path, c.body)
		if assertContains(t, responseBody, c.expected); status != c.status || decodeJSON[envelope](t, responseBody).OK != (status == 200) {
			t.Errorf("%s %s: status %d, expected %d: %s", c.method, c.path, status, c.status, responseBody)
		}
	}
}

func TestHTTPChecksTokenHostAndOrigin(t *testing.T) {
	enterWorkspace(t)
	w := serveHTTP(t, getEmptyEnv, "-f", pilot)
	for _, c := range []struct {
		headers []string
		status  int
	}{
		{[]string{"Authorization", ""}, 401},
		{[]string{"Authorization", "Bearer " + w.Token[1:]}, 401},
		{[]string{"Authorization", "Basic " + w.Token}, 401},
		{[]string{"Host", "site.example"}, 403},
		{[]string{"Host", "127.0.0.1.site.example"}, 403},
		{[]string{"Host", "site.example", "Origin", "http://site.example"}, 403},
		{[]string{"Origin", "http://site.example"}, 403},
		{[]string{"Origin", "http://127.0.0.1:1"}, 403},
		{[]string{"Origin", "null"}, 403},
	} {
		for _, path := range []string{"/v1/list", "/mcp", "/openapi.json"} {
			if status, responseBody := w.sendRequest(t, "POST", path, "{}", c.headers...); status != c.status || decodeJSON[envelope](t, responseBody).Error.Code != diagnostic.Forbidden {
				t.Errorf("%s with %q: status %d: %s", path, c.headers, status, responseBody)
			}
		}
	}
	for _, headers := range [][]string{{"Origin", w.URL}, {"Host", "localhost:80"}, {"Host", "[::1]:80"}} {
		if status, responseBody := w.sendRequest(t, "POST", "/v1/list", "", headers...); status != 200 {
			t.Errorf("with %q: status %d: %s", headers, status, responseBody)
		}
	}
}

func TestTokenCanBeSetOrDisabled(t *testing.T) {
	enterWorkspace(t)
	chosen := serveHTTP(t, func(name string) string { return map[string]string{"DOCTOOL_TOKEN": "tide"}[name] })
	without, _ := chosen.sendRequest(t, "GET", "/openapi.json", "")
	with, _ := chosen.sendRequest(t, "GET", "/openapi.json", "", "Authorization", "Bearer tide")
	disabled, _ := serveHTTP(t, getEmptyEnv, "--no-token").sendRequest(t, "GET", "/openapi.json", "")
	if chosen.Token != "" || without != 401 || with != 200 || disabled != 200 {
		t.Errorf("printed %q; statuses %d, %d and %d", chosen.Token, without, with, disabled)
	}
}

func TestServeRejectsInvalidListenerOrRoot(t *testing.T) {
	enterWorkspace(t)
	original := disktest.ReadTestFile(t, pilot)
	for _, c := range []struct {
		flag, value string
		exit        output.ExitCode
	}{
		{"--listen", ":0", 3}, {"--listen", "0.0.0.0:0", 3}, {"--listen", "8080", 3}, {"--listen", "unix:", 3}, {"--listen", "unix:@doctool-test", 3},
		{"--listen", "unix:" + pilot, 4}, {"--root", pilot, 5}, {"--root", "missing", 5}, {"--root", "", 5},
	} {
		if out := runWithStdin(newCancelledContext(t), "", "serve", "http", c.flag, c.value); out.exit != c.exit || out.stdout != "" {
			t.Errorf("%s %s: got %+v", c.flag, c.value, out)
		}
	}
	if disktest.ReadTestFile(t, pilot) != original {
		t.Error("the file was taken for an old socket")
	}
}

// newCancelledContext returns a context with which a server stops as soon as it has started.
func newCancelledContext(t *testing.T) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	return ctx
}

func TestSocketIsOwnerOnly(t *testing.T) {
	enterWorkspace(t)
	killed, err := net.ListenUnix("unix", &net.UnixAddr{Name: "s.sock"})
	requireNoError(t, err)
	killed.SetUnlinkOnClose(false)
	killed.Close()

	w := serveHTTP(t, getEmptyEnv, "--listen", "unix:s.sock", "-f", pilot)
	w.URL, w.transport.DialContext = "http://doctool", func(context.Context, string, string) (net.Conn, error) { return net.Dial("unix", w.Socket) }
	info, err := os.Stat("s.sock")
	requireNoError(t, err)
	if info.Mode().Perm() != 0o600 || w.Token != "" {
		t.Errorf("mode %v, token %q", info.Mode(), w.Token)
	}
	if second := runWithStdin(newCancelledContext(t), "", "serve", "http", "--listen", "unix:s.sock"); second.exit != output.ExitRefused {
		t.Errorf("a second server gives %+v", second)
	}
	_, responseBody := w.postCall(t, `{"command":"list"}`)
	text, _ := w.connectMCP(t).callTool(t, "list", `{}`)
	assertContains(t, responseBody, "Spring Tide")
	assertContains(t, text, "Spring Tide")
	w.stop()
	if _, err := os.Lstat("s.sock"); err == nil {
		t.Error("the socket is left behind")
	}
}

func TestWatchStreamsUntilTheServerStops(t *testing.T) {
	enterWorkspace(t)
	w := serveHTTP(t, getEmptyEnv, "-f", pilot)
	response := w.openRequest(t, http.MethodPost, "/v1/history/watch", "{}")
	assertContains(t, response.Header.Get("Content-Type"), "ndjson")
	events := bufio.NewReader(response.Body)
	for _, change := range []string{`"change":1`, `"change":2`} {
		runDoctool("delete", "-f", pilot, "ep_1/sc_1#1")
		event, err := events.ReadString('\n')
		requireNoError(t, err)
		assertContains(t, event, change)
	}
	w.stop()
	last, err := io.ReadAll(events)
	requireNoError(t, err)
	assertContains(t, string(last), `"ok":true`, `"changes":2`)
}
