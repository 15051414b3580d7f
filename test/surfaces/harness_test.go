// Package surfaces tests what is derived from the command specs: discovery, invoke,
// MCP, HTTP, the output limit and the reference page.
package surfaces

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/doctool/doctool/internal/cli"
	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/domain/diagnostic"
)

// repositoryPath is resolved before any test changes the working directory.
var repositoryPath, _ = filepath.Abs("../..")

const pilot = "low-water.fountain"

// enterWorkspace changes the working directory to a new copy of examples/.
func enterWorkspace(t *testing.T) {
	t.Helper()
	directory := t.TempDir()
	requireNoError(t, os.CopyFS(directory, os.DirFS(filepath.Join(repositoryPath, "examples"))))
	t.Chdir(directory)
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func assertContains(t *testing.T, actual string, expectedParts ...string) {
	t.Helper()
	for _, expected := range expectedParts {
		if !strings.Contains(actual, expected) {
			t.Errorf("no %q in:\n%.1000s", expected, actual)
		}
	}
}

// splitShellWords returns the arguments into which sh splits line.
func splitShellWords(t *testing.T, line string) []string {
	t.Helper()
	out, err := exec.Command("sh", "-c", `printf '%s\0' `+line).Output()
	requireNoError(t, err)
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
}

type processResult struct {
	stdout, stderr string
	exit           output.ExitCode
}

func runDoctool(args ...string) processResult { return runWithStdin(context.Background(), "", args...) }

func runWithStdin(ctx context.Context, stdin string, args ...string) processResult {
	var stdout, stderr strings.Builder
	exit := cli.Main(ctx, cli.Process{Args: args, Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr, Getenv: getEmptyEnv})
	return processResult{stdout.String(), stderr.String(), exit}
}

func getEmptyEnv(string) string { return "" }

// envelope is the subset of the JSON envelope that the tests inspect.
type envelope struct {
	OK     bool
	Exit   output.ExitCode
	Result struct{ Status, Text, Plan string }
	Rows   []json.RawMessage
	Page   struct{ Total int }
	Notes  []string
	Error  struct{ Code diagnostic.Code }
	Next   []json.RawMessage
}

func decodeJSON[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%.1000s", err, text)
	}
	return value
}

func encodeJSON(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	requireNoError(t, err)
	return string(data)
}

// startInBackground starts the command args, and returns its streams and a function that stops it. The command must
// exit with code 0.
func startInBackground(t *testing.T, getenv func(string) string, args ...string) (stdin io.WriteCloser, stdout io.ReadCloser, stop func()) {
	t.Helper()
	inRead, inWrite := io.Pipe()
	outRead, outWrite := io.Pipe()
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer outWrite.Close()
		var stderr strings.Builder
		if exit := cli.Main(ctx, cli.Process{Args: args, Stdin: inRead, Stdout: outWrite, Stderr: &stderr, Getenv: getenv}); exit != 0 {
			t.Errorf("%q exits %d: %s", args, exit, &stderr)
		}
	}()
	stop = func() {
		cancel()
		go func() { _, _ = io.Copy(io.Discard, outRead) }()
		<-done
		inWrite.Close()
	}
	t.Cleanup(stop)
	return inWrite, outRead, stop
}

type mcpClient struct{ *mcp.ClientSession }

func connectMCP(t *testing.T, transport mcp.Transport) mcpClient {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	requireNoError(t, err)
	t.Cleanup(func() { session.Close() })
	return mcpClient{session}
}

func serveMCP(t *testing.T, flags ...string) mcpClient {
	t.Helper()
	stdin, stdout, _ := startInBackground(t, getEmptyEnv, append([]string{"serve", "mcp", "--json"}, flags...)...)
	return connectMCP(t, &mcp.IOTransport{Reader: stdout, Writer: stdin})
}

// callTool calls the tool called name, and returns its text and its envelope.
func (c mcpClient) callTool(t *testing.T, name, arguments string) (text, structured string) {
	t.Helper()
	result, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	requireNoError(t, err)
	structured = encodeJSON(t, result.StructuredContent)
	if failed := decodeJSON[envelope](t, structured).Error.Code != ""; result.IsError != failed {
		t.Errorf("isError is %t for %s", result.IsError, structured)
	}
	return result.Content[0].(*mcp.TextContent).Text, structured
}

type httpClient struct {
	URL, Token, Socket string
	transport          *http.Transport
	stop               func()
}

func serveHTTP(t *testing.T, getenv func(string) string, flags ...string) httpClient {
	t.Helper()
	_, stdout, stop := startInBackground(t, getenv, append([]string{"serve", "http", "--json"}, flags...)...)
	line, err := bufio.NewReader(stdout).ReadString('\n')
	requireNoError(t, err)
	w := decodeJSON[httpClient](t, line)
	w.transport, w.stop = &http.Transport{DisableKeepAlives: true}, stop
	return w
}

// RoundTrip adds the bearer token to a request that has no Authorization header.
func (w httpClient) RoundTrip(r *http.Request) (*http.Response, error) {
	if r = r.Clone(r.Context()); r.Header["Authorization"] == nil {
		r.Header.Set("Authorization", "Bearer "+w.Token)
	}
	return w.transport.RoundTrip(r)
}

func (w httpClient) connectMCP(t *testing.T) mcpClient {
	t.Helper()
	return connectMCP(t, &mcp.StreamableClientTransport{Endpoint: w.URL + "/mcp", HTTPClient: &http.Client{Transport: w}})
}

// openRequest sends a request. headers alternates names and values.
func (w httpClient) openRequest(t *testing.T, method, path, body string, headers ...string) *http.Response {
	t.Helper()
	r, err := http.NewRequest(method, w.URL+path, strings.NewReader(body))
	requireNoError(t, err)
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	response, err := w.RoundTrip(r)
	requireNoError(t, err)
	t.Cleanup(func() { response.Body.Close() })
	return response
}

func (w httpClient) sendRequest(t *testing.T, method, path, body string, headers ...string) (status int, responseBody string) {
	t.Helper()
	response := w.openRequest(t, method, path, body, headers...)
	data, err := io.ReadAll(response.Body)
	requireNoError(t, err)
	return response.StatusCode, string(data)
}

// postCall sends call to the path of its command.
func (w httpClient) postCall(t *testing.T, call string) (status int, responseBody string) {
	t.Helper()
	return w.sendRequest(t, "POST", "/v1/"+strings.ReplaceAll(decodeJSON[jsonCall](t, call).Command, " ", "/"), call)
}

type jsonCall struct {
	Command        string
	Input, Globals map[string]json.RawMessage
}

// surface is an interface to doctool. Its open function returns a function that sends a JSON call and returns the
// envelope.
type surface struct {
	name string
	open func(t *testing.T) func(call string) string
}

// serverSurfaces are the surfaces that are confined to the test's working directory.
var serverSurfaces = []surface{
	{"http", func(t *testing.T) func(string) string {
		w := serveHTTP(t, getEmptyEnv)
		return func(call string) string {
			status, responseBody := w.postCall(t, call)
			if (status == http.StatusOK) != decodeJSON[envelope](t, responseBody).OK {
				t.Errorf("status %d for %s", status, responseBody)
			}
			return responseBody
		}
	}},
	{"mcp", func(t *testing.T) func(string) string { return newToolSender(t, serveMCP(t)) }},
	{"mcp invoke over http", func(t *testing.T) func(string) string {
		c := serveHTTP(t, getEmptyEnv).connectMCP(t)
		return func(call string) string {
			_, responseBody := c.callTool(t, "invoke", call)
			return responseBody
		}
	}},
}

var jsonSurfaces = append([]surface{{"invoke", func(t *testing.T) func(string) string {
	return func(call string) string {
		out := runWithStdin(t.Context(), call, "invoke", "-")
		if out.exit != decodeJSON[envelope](t, out.stdout).Exit || out.stderr != "" {
			t.Errorf("invoke gives %+v", out)
		}
		return out.stdout
	}
}}}, serverSurfaces...)

// newToolSender returns a function that sends each call to the tool of its command, or to invoke if there is none.
func newToolSender(t *testing.T, c mcpClient) func(string) string {
	toolNames := map[string]bool{}
	for tool, err := range c.Tools(t.Context(), nil) {
		requireNoError(t, err)
		toolNames[tool.Name] = true
	}
	return func(text string) string {
		call := decodeJSON[jsonCall](t, text)
		name, flat := strings.ReplaceAll(call.Command, " ", "_"), map[string]json.RawMessage{}
		if !toolNames[name] || call.Globals["output"] != nil {
			_, responseBody := c.callTool(t, "invoke", text)
			return responseBody
		}
		for _, part := range []map[string]json.RawMessage{call.Input, call.Globals} {
			maps.Copy(flat, part)
		}
		_, responseBody := c.callTool(t, name, encodeJSON(t, flat))
		return responseBody
	}
}
