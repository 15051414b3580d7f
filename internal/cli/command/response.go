package command

import (
	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
)

// Response is the outcome of a call.
type Response struct {
	// Call is the call in a repeatable form: short input from stdin is inline.
	Call    call.Call
	Globals GlobalFlags
	output.Result
	// Err is nil unless the call failed. Its next steps are in Next.
	Err *diagnostic.Error
	// PageStart and PageEnd are the half-open range of the rows of Table to print.
	PageStart, PageEnd int

	// root is [Env.Root].
	root string
	// verifier is nil if the next steps of an error cannot be tried.
	verifier *stepVerifier
}

// NothingWrittenSuffix ends the error message of every failed write.
const NothingWrittenSuffix = "; nothing was written"

// SetError replaces r's result with err. The document must not have been written.
func (r *Response) SetError(err error) {
	failure := *diagnostic.FromError(err)
	failure.Message, failure.Hint = expandFlags(failure.Message), expandFlags(failure.Hint)
	if spec := FindCommand(r.Call.Command); spec != nil && spec.IsWriteCall(r.Call) && failure.Code != diagnostic.Internal {
		failure.Message += NothingWrittenSuffix
	}
	r.Err, r.Result = &failure, output.Result{Revision: r.Revision, Exit: output.GetCodeInfo(failure.Code).ExitCode}
	r.Next = r.BuildNextSteps(failure.Suggestions...)
}

// expandFlags returns text, which comes from a lower layer, with each [call.Input] in it written as a flag.
func expandFlags(text string) string { return call.ExpandInputs(text, schema.FormatFlag) }
