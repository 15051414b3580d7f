package service

import (
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/cli/command"
	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/domain/call"
)

type panicReader struct{}

func (panicReader) Read([]byte) (int, error) { panic("in the work") }

func TestPanicBecomesInternalError(t *testing.T) {
	s := New(t.Context(), command.Env{Stdin: panicReader{}}, 4096)
	broken := &command.Response{PageEnd: 1, Table: &output.Table{
		Columns: []output.Column{{Name: "text"}}, RowCount: 1, FillRow: func(int, []string) { panic("in a row") },
	}}
	for expected, reply := range map[string]Reply{
		"in the work": s.RunCall(t.Context(), call.New("do", "script_file", "-"), nil),
		"in a row":    buildReply(broken),
	} {
		if reply.Exit != output.ExitBug || !strings.Contains(string(reply.Envelope), expected) || !strings.Contains(reply.RenderText(), expected) {
			t.Errorf("got %s", reply.Envelope)
		}
	}
	if reply := s.RunCall(t.Context(), call.New("capabilities"), nil); reply.Err != nil {
		t.Errorf("a later call gives %s", reply.Envelope)
	}
}
