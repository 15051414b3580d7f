package httpserver

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/doctool/doctool/internal/cli/command"
	"github.com/doctool/doctool/internal/cli/mcpserver"
	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/render"
	"github.com/doctool/doctool/internal/cli/service"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
)

const (
	// pageBytes is the default size limit of a response.
	pageBytes = 64 << 10

	jsonType   = "application/json"
	streamType = "application/x-ndjson"
)

type handler struct {
	accessPolicy
	service service.Service
	mcp     http.Handler
	openAPI func() []byte
}

func newHandler(shutdown context.Context, env command.Env, policy accessPolicy) *handler {
	tools := mcpserver.New(shutdown, env)
	return &handler{
		accessPolicy: policy, service: service.New(shutdown, env, pageBytes), openAPI: sync.OnceValue(buildOpenAPIDocument),
		mcp: mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, &mcp.StreamableHTTPOptions{
			Stateless: true, JSONResponse: true, PropagateRequestCancellation: true, MaxRequestBodyBytes: service.MaxRequestBytes,
		}),
	}
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	if status, err := h.authorizeRequest(r); err != nil {
		if status == http.StatusUnauthorized {
			w.Header().Set("WWW-Authenticate", "Bearer")
		}
		h.sendError(w, r, status, err)
		return
	}
	verb, isCommand := strings.CutPrefix(r.URL.Path, "/v1/")
	switch {
	case r.URL.Path == "/mcp":
		h.mcp.ServeHTTP(w, r)
	case r.URL.Path == "/openapi.json":
		if h.requireMethod(w, r, http.MethodGet) {
			sendJSON(w, http.StatusOK, h.openAPI())
		}
	case isCommand && verb != "":
		if h.requireMethod(w, r, http.MethodPost) {
			h.serveCommand(w, r, strings.ReplaceAll(verb, "/", " "))
		}
	default:
		h.sendError(w, r, http.StatusNotFound, diagnostic.New(diagnostic.NotFound, "there is no path %s", document.TruncateText(r.URL.Path, 60)).
			WithHint("the paths are /v1/COMMAND, /openapi.json and /mcp"))
	}
}

// requireMethod reports whether r uses method, and sends status 405 if it does not.
func (h *handler) requireMethod(w http.ResponseWriter, r *http.Request, method string) bool {
	if r.Method != method {
		w.Header().Set("Allow", method)
		h.sendError(w, r, http.StatusMethodNotAllowed, diagnostic.New(diagnostic.Usage, "this path takes %s", method))
	}
	return r.Method == method
}

func (h *handler) sendError(w http.ResponseWriter, r *http.Request, status int, err error) {
	sendJSON(w, status, h.service.RunCall(r.Context(), call.Call{}, err).Envelope)
}

func (h *handler) serveCommand(w http.ResponseWriter, r *http.Request, verb string) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, service.MaxRequestBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		h.sendError(w, r, http.StatusRequestEntityTooLarge, diagnostic.New(diagnostic.Limit, "the body is over the limit of %d MiB", service.MaxRequestBytes>>20).
			WithHint("put long text in a file under the root, and name that"))
		return
	}
	if err != nil {
		h.sendError(w, r, http.StatusBadRequest, diagnostic.New(diagnostic.Usage, "cannot read the body: %v", err))
		return
	}
	if verb == "invoke" {
		verb = ""
	}
	c, parseErr := command.ParseJSONCall(verb, body)
	s, spec, events := h.service, command.FindCommand(verb), &eventStream{w: w}
	if spec != nil && spec.IsStream {
		s.Env.EmitEvent, s.Env.Defaults.MaxOutputBytes = events.sendEvent, 0 // a stream has no size limit
	}
	reply := s.RunCall(r.Context(), c, parseErr)
	switch {
	case events.isStarted:
		_, _ = w.Write(reply.Envelope) // a write fails only if the client has disconnected
	case verb != "" && spec == nil && parseErr != nil:
		sendJSON(w, http.StatusNotFound, reply.Envelope)
	default:
		sendJSON(w, getHTTPStatus(reply.Response), reply.Envelope)
	}
}

func getHTTPStatus(response *command.Response) int {
	switch {
	case response.Exit.IsSuccess():
		return http.StatusOK
	case response.Err != nil && response.Err.Code == diagnostic.Forbidden:
		return http.StatusForbidden
	case response.Err != nil && response.Err.Code == diagnostic.SaveFailed, response.Exit == output.ExitBug:
		return http.StatusInternalServerError
	case response.Exit == output.ExitUsage:
		return http.StatusBadRequest
	case response.Exit == output.ExitRefused:
		return http.StatusConflict
	}
	return http.StatusUnprocessableEntity
}

func sendJSON(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(status)
	_, _ = w.Write(body) // a write fails only if the client has disconnected
}

// eventStream writes each event to a response as one line, when it occurs. The envelope is the last line.
type eventStream struct {
	w         http.ResponseWriter
	isStarted bool
}

func (s *eventStream) sendEvent(event output.Record) error {
	s.isStarted = true
	s.w.Header().Set("Content-Type", streamType)
	if event != nil {
		_, _ = io.WriteString(s.w, render.FormatJSONRecord(event)+"\n") // Flush reports a failure
	}
	return http.NewResponseController(s.w).Flush()
}
