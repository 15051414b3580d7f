package command

import (
	"context"
	"math"
	"strings"
	"time"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/domain/address"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/usecases"
)

// serverWatchTimeout is the default timeout where events cannot be streamed.
const serverWatchTimeout = 30 * time.Second

var historyWatchSpec = schema.CommandSpec{
	Name:          "history watch",
	Intent:        "wait for changes by anyone, editors included",
	Keywords:      "follow tail monitor stream poll wait notify 监视 监听 等待 跟踪",
	Preconditions: "Exits 1 if it ends with no change. A server answers at the first change, and waits 30 seconds unless told.",
	Effect:        schema.EffectRead, Idempotent: true,
	IsStream: true,
	Output:   "by change time author changed rev call for each change (by=other and rev for an editor's), and changes rev",
	Examples: []string{
		"history watch -f low-water.fountain --once --timeout 0.2",
		"history watch -f low-water.fountain --since k3f9a2 --once --timeout 60",
	},
	Input: &schema.InputSchema{Struct: (*historyWatchCommand)(nil)},
}

type historyWatchCommand struct {
	Once    bool    `help:"end at the first change"`
	Timeout *string `placeholder:"SECONDS" help:"end after this long: 30, 0.5, 2m"`
	Since   string  `placeholder:"REV" help:"answer at once if the document is no longer at this revision"`
}

func (c *historyWatchCommand) executeCommand(s *session) (output.Result, error) {
	timeout, err := c.parseTimeout(s)
	if err != nil {
		return output.Result{}, err
	}
	revision := strings.ToLower(strings.TrimPrefix(c.Since, "@"))
	if _, ok := address.ParseAddress("ep_1@" + revision); revision != "" && !ok {
		return output.Result{}, diagnostic.New(diagnostic.Usage, "%q is not a revision", c.Since).
			WithHint("a revision is the %d characters after the @ of an address", address.RevisionLength)
	}
	service, err := s.newService()
	if err != nil {
		return output.Result{}, err
	}
	ctx, cancel := context.WithTimeout(s.ctx, timeout)
	defer cancel()

	var result output.Result
	isStreaming := false
	emitEvent := func(event output.Record) {
		if !isStreaming {
			result.Samples = append(result.Samples, event)
		} else if s.EmitEvent(event) != nil {
			cancel() // the reader has closed the stream
		}
	}
	request := usecases.WatchRequest{SinceRevision: revision, StopAtFirst: c.Once || s.EmitEvent == nil}
	request.OnEvent = func(event usecases.WatchEvent) { emitEvent(formatWatchEvent(event)) }
	request.OnStart = func() {
		// Output that is size-limited or saved to a file is rendered at the end.
		if isStreaming = !request.StopAtFirst && s.Globals.Output == "" && s.Globals.MaxOutputBytes == 0; isStreaming {
			emitEvent(nil)
		}
	}
	watched, err := service.WatchChanges(ctx, request)
	result.Revision, result.Receipt = watched.Revision, output.Record{}.AppendInt("changes", watched.EventCount).AppendText("rev", watched.Revision)
	if watched.EventCount == 0 {
		result.Exit = output.ExitNoMatch
	}
	return result, err
}

// parseTimeout returns --timeout, or its default for the front end of s.
func (c *historyWatchCommand) parseTimeout(s *session) (time.Duration, error) {
	if c.Timeout == nil {
		if s.EmitEvent == nil {
			return serverWatchTimeout, nil
		}
		return math.MaxInt64, nil
	}
	for _, unit := range []string{"", "s"} {
		if timeout, err := time.ParseDuration(*c.Timeout + unit); err == nil && timeout >= 0 {
			return timeout, nil
		}
	}
	return 0, diagnostic.New(diagnostic.Usage, "--timeout takes seconds, such as 30, 0.5 or 2m, not %q", *c.Timeout)
}

func formatWatchEvent(event usecases.WatchEvent) output.Record {
	if event.Entry == nil {
		return output.Record{}.AppendText("by", "other").AppendText("rev", event.Revision)
	}
	return append(output.Record{}.AppendText("by", "doctool"), formatHistoryEntry(event.Entry)...)
}
