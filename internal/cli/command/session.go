package command

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/usecases"
	"github.com/doctool/doctool/internal/usecases/manuscript"
)

// Env is the environment that a front end provides to its calls.
type Env struct {
	// Stdin is nil on a server.
	Stdin io.Reader
	// Root, if set, is the base of relative paths, and confines all paths.
	Root string
	// Defaults has File (with its InputFormat and Encoding), Author, JSON and
	// MaxOutputBytes for a call that omits them.
	Defaults GlobalFlags
	// EmitEvent sends one event of a stream immediately. A nil event only starts
	// the stream. EmitEvent is nil if the front end cannot stream.
	EmitEvent func(output.Record) error
	// Console is nil except on the command line.
	Console Console
}

// executor is the kong struct of a command that is not an [EditCommand].
type executor interface {
	executeCommand(s *session) (output.Result, error)
}

// session is the state of one running call.
type session struct {
	Env
	*Response
	ctx context.Context
	// loadedCall is the call with each input file replaced by its content.
	loadedCall call.Call
	// inputNotes report what was omitted from the input files.
	inputNotes []string
	// needsStdinAgain is true if a retry of Call depends on text that was read from stdin.
	needsStdinAgain bool
	// manuscriptAlias is the name of the file that the manuscript is a temporary copy of, or "".
	manuscriptAlias string
	// invokeDepth is the number of invoke calls that enclose Call.
	invokeDepth int
}

// RunCall runs c and returns its outcome. A panic becomes an internal error.
//
// parseErr is the front end's error from parsing c, if any. It becomes the
// outcome, and the valid global inputs of c still control how it is printed.
func RunCall(ctx context.Context, env Env, c call.Call, parseErr error) *Response {
	verifier := &stepVerifier{ctx: ctx, env: Env{Root: env.Root, Defaults: env.Defaults}}
	return runSession(ctx, env, c, parseErr, verifier)
}

func runSession(ctx context.Context, env Env, c call.Call, parseErr error, verifier *stepVerifier) (response *Response) {
	s := &session{Env: env, Response: &Response{Call: c, root: env.Root, verifier: verifier}, ctx: ctx}
	defer func() {
		if value := recover(); value != nil {
			response = s.buildResponse(output.Result{}, fmt.Errorf("%v at %s", value, findPanicLocation()))
		}
	}()
	return s.buildResponse(s.dispatchCall(parseErr))
}

// findPanicLocation returns the file and line of the innermost doctool frame of the current panic.
func findPanicLocation() string {
	_, frames, _ := strings.Cut(string(debug.Stack()), "\npanic(")
	for line := range strings.SplitSeq(frames, "\n") {
		if _, location, ok := strings.Cut(line, "/internal/"); ok && strings.HasPrefix(line, "\t") && !strings.Contains(line, "runtime") {
			return strings.Fields(location)[0]
		}
	}
	return "an unknown location"
}

// dispatchCall binds s.Call to its command's kong struct and executes that.
// parseErr is as for [RunCall].
func (s *session) dispatchCall(parseErr error) (output.Result, error) {
	if err := cmp.Or(parseErr, s.bindGlobals()); err != nil {
		return output.Result{}, err
	}
	spec := FindCommand(s.Call.Command)
	if spec == nil { // only the name of a group, or none: a parser rejects any other
		_, err := guessCommand(s.Call.Command)
		return output.Result{}, err
	}
	err := s.checkEnvironment(spec)
	switch {
	case err != nil:
		return output.Result{}, err
	case s.Globals.Help:
		return output.Result{Text: buildCommandHelp(spec, false).String()}, nil
	case s.Globals.Version:
		return output.Result{Text: "doctool " + GetVersion() + "\n"}, nil
	}
	if s.loadedCall, err = s.loadInputFiles(spec.Input, s.Call); err != nil {
		return output.Result{}, err
	}
	unlabeledCall, columnLabels := extractColumnLabels(s.loadedCall)
	input, err := spec.Input.BindArgs[any](unlabeledCall.Args)
	if err != nil {
		return output.Result{}, err
	}
	switch input := input.(type) {
	case *invokeCommand:
		return s.invokeCall(input)
	case EditCommand:
		return s.executeEdit(input)
	case executor:
		result, err := input.executeCommand(s)
		if err == nil && result.Table != nil {
			applyColumnLabels(result.Table, columnLabels)
			err = s.selectPage(input, result)
		}
		return result, err
	}
	return output.Result{}, fmt.Errorf("the struct of %s is neither an EditCommand nor an executor", spec.Name)
}

// checkEnvironment rejects a local command on a server, and an --output that
// would overwrite the manuscript of a command that does not open it.
func (s *session) checkEnvironment(spec *schema.CommandSpec) error {
	switch {
	case spec.Effect == schema.EffectLocal && s.Console == nil:
		return diagnostic.New(diagnostic.Usage, "%s runs only from the command line", spec.Name)
	case spec.Effect.OpensDocument() || s.Globals.Output == "" || s.Globals.File == "":
		return nil
	}
	return s.protectManuscript()
}

// buildResponse stores result or err in the response, with its next steps.
func (s *session) buildResponse(result output.Result, err error) *Response {
	s.Result = result
	for index, note := range s.Notes {
		s.Notes[index] = expandFlags(note)
	}
	if err != nil {
		s.SetError(err)
		// A refusal may come with rows, such as the conflicts of a merge.
		if result.Table != nil && result.Exit == output.ExitRefused {
			s.Table, s.PageEnd = result.Table, result.Table.RowCount
		}
	} else {
		s.Next = s.BuildNextSteps(result.Next...)
	}
	if slices.ContainsFunc(s.Next, func(step call.Suggestion) bool {
		return step.Command == s.Call.Command && (s.needsStdinAgain || readsStream(step.Call))
	}) {
		s.Notes = append(s.Notes, "send the same input on stdin again")
	}
	return s.Response
}

// newService returns the use cases of the manuscript that the call's global flags name.
func (s *session) newService() (*usecases.Service, error) {
	flags := s.Globals
	if flags.File == "" {
		return nil, diagnostic.New(diagnostic.Usage, "no document is named").WithHint("give -f PATH, or set DOCTOOL_FILE")
	}
	options := manuscript.Options{
		Path: flags.File, Format: flags.InputFormat, Encoding: flags.Encoding, Notation: flags.Notation,
		Alias: s.manuscriptAlias, Root: s.Root, Force: flags.Force,
	}
	return &usecases.Service{Options: options, CheckManuscript: s.checkOutputPath}, nil
}
