package call

import (
	"cmp"
	"slices"
)

// Suggestion is a call that doctool proposes as the caller's next step.
//
// A Suggestion is a guess unless [Suggestion.MarkExact] was called, and a guess
// is offered only as a read or a dry run. The CLI layer enforces that rule, so
// code that builds a Suggestion states the correction and nothing else.
type Suggestion struct {
	// Call has an empty Command in a retry, where Args override the caller's inputs.
	Call
	// DroppedInputs names the caller's inputs that a retry omits.
	DroppedInputs []string
	// RetryCommand, unless it is "", replaces the caller's command in a retry.
	RetryCommand string
	// Statements are the edits of a suggested transaction. The CLI layer formats them as a script.
	Statements []Call
	// Reason is a short imperative phrase that describes the step.
	Reason string
	// IsExact is true if the step cannot change the meaning of the caller's request.
	IsExact bool
}

// SuggestCommand suggests a call of command. pairs alternates input names and
// values. The caller's global inputs are added when the suggestion is offered.
func SuggestCommand(reason, command string, pairs ...string) Suggestion {
	return Suggestion{Call: New(command, pairs...), Reason: reason}
}

// SuggestRetry suggests the caller's own call with the inputs in pairs overridden.
func SuggestRetry(reason string, pairs ...string) Suggestion {
	return SuggestCommand(reason, "", pairs...)
}

// SuggestTransaction suggests running statements as one transaction.
func SuggestTransaction(reason string, statements ...Call) Suggestion {
	return Suggestion{Call: New("do"), Statements: statements, Reason: reason}
}

// IsRetry reports whether s was built by [SuggestRetry].
func (s Suggestion) IsRetry() bool { return s.Command == "" }

// WithValues returns a copy of s in which the input name has exactly values.
func (s Suggestion) WithValues(name string, values ...string) Suggestion {
	s.Call = s.WithInput(name, values...)
	return s
}

// DropInputs returns a copy of the retry s that omits the caller's inputs in names.
func (s Suggestion) DropInputs(names ...string) Suggestion {
	s.DroppedInputs = append(slices.Clip(s.DroppedInputs), names...)
	return s
}

// WithCommand returns a copy of the retry s that gives the caller's inputs to command.
func (s Suggestion) WithCommand(command string) Suggestion {
	s.RetryCommand = command
	return s
}

// MarkExact returns a copy of s that may write. It is for corrections of syntax,
// such as quoting, and for applying a previewed plan. A suggestion that chooses
// an address, file, input, value or encoding for the caller is never exact.
func (s Suggestion) MarkExact() Suggestion {
	s.IsExact = true
	return s
}

// ApplyTo expands the retry s into a complete call, based on original. It
// returns any other suggestion unchanged.
func (s Suggestion) ApplyTo(original Call) Suggestion {
	if !s.IsRetry() {
		return s
	}
	retry := original.WithoutInputs(s.DroppedInputs...)
	retry.Command = cmp.Or(s.RetryCommand, retry.Command)
	for _, arg := range s.Args {
		retry = retry.WithInput(arg.Name, s.GetValues(arg.Name)...)
	}
	return Suggestion{Call: retry, Reason: s.Reason, IsExact: s.IsExact}
}
