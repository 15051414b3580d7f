package command

import (
	"maps"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/pattern"
	"github.com/doctool/doctool/internal/domain/selector"
)

// SelectorFlags are the addresses and predicates that select a command's elements.
type SelectorFlags struct {
	In []string `positional:"" placeholder:"ADDR" help:"addresses: ep_3, ep_3/sc_2, ep_3/sc_2#5, no_12A; A..B; A,B; * for all"`
	FilterFlags
}

// FilterFlags are the predicates of a selector.
type FilterFlags struct {
	Type       string   `enum:"dialogue,action,transition,caption,lyric,note" default:"" placeholder:"T" help:"only this type" group:"selector"`
	Speaker    []string `placeholder:"NAME" help:"only this speaker; repeatable" group:"selector"`
	Where      []string `placeholder:"F=V" help:"FIELD=VALUE, or != < >: location=pier, cast=MARA, chars>80" group:"selector"`
	Line       *int     `placeholder:"N" help:"only what is at this line of a text file" group:"selector"`
	Match      *string  `placeholder:"TEXT" help:"only text that contains this" group:"selector"`
	Regex      bool     `help:"patterns are regexes" group:"selector"`
	Glob       bool     `help:"--match is a glob" group:"selector"`
	IgnoreCase bool     `help:"patterns ignore case" group:"selector"`
	Field      []string `placeholder:"F" help:"fields to search instead of text; * for all" group:"selector"`
}

// parseSelector returns the selector of a read. Without an address it covers the document.
func (f SelectorFlags) parseSelector() (*selector.Selector, error) {
	spec := selector.Spec{Addresses: f.In, Where: f.Where, Match: f.Match, IgnoreCase: f.IgnoreCase, Fields: f.Field}
	switch {
	case f.Regex && f.Glob:
		return nil, diagnostic.New(diagnostic.Usage, "--regex and --glob are mutually exclusive").WithSuggestions(call.SuggestRetry("use a regex").DropInputs("glob"))
	case f.Regex:
		spec.Mode = pattern.Regex
	case f.Glob:
		spec.Mode = pattern.Glob
	}
	if f.Line != nil {
		if spec.FileLine = *f.Line; spec.FileLine < 1 {
			return nil, diagnostic.New(diagnostic.Usage, "--line is %d, and must be at least 1", spec.FileLine)
		}
	}
	if f.Type != "" {
		spec.Where = append([]string{"type=" + f.Type}, spec.Where...)
	}
	for _, name := range f.Speaker {
		if name = strings.TrimSpace(name); name == "" {
			return nil, diagnostic.New(diagnostic.Usage, "--speaker is empty")
		}
		spec.Speakers = append(spec.Speakers, name)
	}
	return selector.ParseSelector(spec)
}

// parseTarget returns the selector of a write, which must have an address.
func (f SelectorFlags) parseTarget() (*selector.Selector, error) {
	target, err := f.parseSelector()
	if err != nil {
		return nil, err
	}
	return target, target.RequireAddress()
}

// SingleAddressFlags are the selector of a structural command. The predicates are valid only
// in a transaction; they are accepted elsewhere so that the error can suggest one.
type SingleAddressFlags struct {
	In          []string `positional:"" placeholder:"ADDR" help:"one address, or --line N; in do or patch, any selector"`
	FilterFlags `embed:"" set:"hidden=true"`
}

func (f SingleAddressFlags) parseTarget() (*selector.Selector, error) {
	target, err := SelectorFlags(f).parseTarget()
	if err != nil && target != nil && !target.HasPredicate() { // the whole document is no correction of a missing address
		return nil, diagnostic.New(diagnostic.Usage, "--in is required: one address; in do or patch, any selector")
	}
	return target, err
}

// DestinationFlags give the position at which an element is inserted or moved.
type DestinationFlags struct {
	Before string `placeholder:"ADDR" help:"put it before this"`
	After  string `placeholder:"ADDR" help:"put it after this"`
	Into   string `placeholder:"ADDR" help:"put it at the end of this scene or episode"`
}

// parseDestination returns the one destination that f gives. If match is not nil, the anchor
// is restricted to the lines that contain it.
func (f DestinationFlags) parseDestination(match *string) (op.Destination, error) {
	anchors := map[op.Side]string{op.Before: f.Before, op.After: f.After, op.Into: f.Into}
	maps.DeleteFunc(anchors, func(_ op.Side, anchor string) bool { return anchor == "" })
	if len(anchors) != 1 {
		return op.Destination{}, diagnostic.New(diagnostic.Usage, "give exactly one of --before, --after and --into")
	}
	side := slices.Collect(maps.Keys(anchors))[0]
	anchor, err := selector.ParseSelector(selector.Spec{Addresses: []string{anchors[side]}, InputName: string(side), Match: match})
	return op.Destination{Side: side, Anchor: anchor}, err
}
