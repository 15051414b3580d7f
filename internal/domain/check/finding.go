package check

import (
	"github.com/doctool/doctool/internal/domain/address"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/document"
)

// Rule is a kind of finding.
type Rule uint8

// The rules. Those up to Unclosed find errors, and the others find warnings.
const (
	NotInCast Rule = iota
	DuplicateNumber
	MergeConflict
	Unclosed
	MaybeNotInCast
	SimilarNames
	EmptyScene
	EmptyEpisode
	NumberGap
	NumberOrder
	WrongPrefix
	MaybeSpeech
	MaybeAction
	HiddenSpeech
	GluedMood
	MissedHeading
	DetachedCue
	NoScenes
	NoSpeeches
)

// RuleNames holds the name of each rule, indexed by [Rule].
var RuleNames = []string{
	"not-in-cast", "duplicate-number", "merge-conflict", "unclosed", "maybe-not-in-cast", "similar-names", "empty-scene",
	"empty-episode", "number-gap", "number-order", "wrong-prefix", "maybe-speech", "maybe-action", "hidden-speech", "glued-mood",
	"missed-heading", "detached-cue", "no-scenes", "no-speeches",
}

// String returns the name of r.
func (r Rule) String() string { return RuleNames[r] }

// IsError reports whether the findings of r are errors rather than warnings.
func (r Rule) IsError() bool { return r <= Unclosed }

// GetSeverity returns "error" or "warning".
func (r Rule) GetSeverity() string {
	if r.IsError() {
		return "error"
	}
	return "warning"
}

// Finding is one violation of a rule.
type Finding struct {
	Rule    Rule
	Element *document.Element
	Message string
	Fix     Fix
}

// Fix is the likeliest repair of a finding. It is a guess, so it is never an exact suggestion, and
// its calls never contain apply or force. The zero Fix means that there is no repair.
type Fix struct {
	// Calls have no address, because addresses depend on the revision for which they are printed.
	Calls []call.Call
	// NextLineCalls apply to the line after From, and precede Calls.
	NextLineCalls []call.Call
	// From and To are the ends of the range that Calls apply to. To is nil for a single element, and
	// both are nil for the whole document.
	From, To *document.Element
	// After is the destination of a move, or nil.
	After *document.Element
}

// newFix returns a fix of one call on target. pairs alternates input names and values.
func newFix(target *document.Element, command string, pairs ...string) Fix {
	return Fix{Calls: []call.Call{call.New(command, pairs...)}, From: target}
}

// BuildCalls returns the calls of f, with the addresses that getAddress gives for its range.
func (f Fix) BuildCalls(getAddress func(*document.Element) address.Address) []call.Call {
	if f.From == nil {
		return f.Calls
	}
	selection := getAddress(f.From).String()
	if f.To != nil && f.To != f.From {
		selection += ".." + getAddress(f.To).String()
	}
	var calls []call.Call
	for _, unaddressed := range f.NextLineCalls {
		calls = append(calls, unaddressed.WithInput("in", getAddress(f.From.GetSibling(1)).String()))
	}
	for _, unaddressed := range f.Calls {
		inputName := "in"
		if unaddressed.Command == "insert" {
			inputName = "before"
		}
		if f.After != nil {
			unaddressed = unaddressed.WithInput("after", getAddress(f.After).String())
		}
		calls = append(calls, unaddressed.WithInput(inputName, selection))
	}
	return calls
}
