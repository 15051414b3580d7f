// Package diagnostic defines the error type of every expected failure, with its
// error codes.
//
// A message states the cause, in lower case and without a final period. It omits
// "nothing was written", which the CLI layer appends for every failed write. The
// remedy is separate from the message: a hint is prose, and a suggestion is a call.
package diagnostic

import (
	"errors"
	"fmt"

	"github.com/doctool/doctool/internal/domain/call"
)

// Error is an expected failure. An error of any other type is reported as a bug.
type Error struct {
	Code    Code
	Message string
	// Hint is a remedy that no call expresses, or context for the Suggestions.
	Hint string
	// Candidates are the possible meanings of an ambiguous or unknown input.
	Candidates  []Candidate
	Suggestions []call.Suggestion
}

// Candidate is one possible meaning of an ambiguous or unknown input.
type Candidate struct {
	Address, Text string
}

// New returns an error with code and a message formatted as by [fmt.Sprintf].
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Message }

// WithHint sets e.Hint, formatted as by [fmt.Sprintf], and returns e.
func (e *Error) WithHint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// WithSuggestions appends suggestions to e.Suggestions and returns e.
func (e *Error) WithSuggestions(suggestions ...call.Suggestion) *Error {
	e.Suggestions = append(e.Suggestions, suggestions...)
	return e
}

// WithCandidates appends candidates to e.Candidates and returns e.
func (e *Error) WithCandidates(candidates ...Candidate) *Error {
	e.Candidates = append(e.Candidates, candidates...)
	return e
}

// FromError returns the *Error in err's chain, or else an [Internal] error with err's text.
func FromError(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return New(Internal, "%v", err).WithHint("this is a bug in doctool; please report it")
}

// WithLocation returns a copy of err whose message is prefixed with location, such as "line 3".
func WithLocation(location string, err error) *Error {
	located := *FromError(err)
	located.Message = location + ": " + located.Message
	return &located
}

// HasCode reports whether err's chain has an *Error with code.
func HasCode(err error, code Code) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Code == code
}
