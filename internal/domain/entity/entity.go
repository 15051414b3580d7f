// Package entity finds and edits the characters, locations and props of a script.
//
// An entity is only a name. It exists because a cue, a cast or props list or a scene heading contains it, and nothing
// about it is stored. [BuildIndex] finds the entities, [Rename], [Link] and [Unlink] edit them, and [FindMentions]
// finds their uses in prose.
package entity

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// Kind is the category of an entity.
type Kind uint8

// The kinds. The zero Kind is unspecified.
const (
	Character Kind = iota + 1
	Location
	Prop
)

var kindNames = [...]string{"", "character", "location", "prop"}

func (k Kind) String() string { return kindNames[k] }

// ParseKind returns the kind called name, in any case, or 0.
func ParseKind(name string) Kind {
	return Kind(max(slices.Index(kindNames[:], strings.ToLower(name)), 0))
}

// getMembers returns the list of scene that holds entities of kind k: its props, or else its cast.
func (k Kind) getMembers(scene document.Fields) []document.Member {
	if k == Prop {
		return scene.GetLists().Props
	}
	return scene.GetLists().Cast
}

// withMembers returns scene with members as the list that [Kind.getMembers] returns.
func (k Kind) withMembers(scene document.Fields, members []document.Member) document.Fields {
	lists := scene.GetLists()
	if k == Prop {
		lists.Props = members
	} else {
		lists.Cast = members
	}
	return scene.WithLists(lists)
}

// Ref identifies an entity, which need not exist.
type Ref struct {
	Kind Kind
	Name string
}

// ParseRef parses value, which is NAME or KIND:NAME, from the input called inputName. kind is the kind that another
// input specified, or 0.
func ParseRef(inputName, value string, kind Kind) (Ref, error) {
	ref := Ref{kind, textutil.TrimInvisible(value)}
	if prefix, name, ok := strings.Cut(ref.Name, ":"); ok && ParseKind(prefix) != 0 {
		ref = Ref{ParseKind(prefix), textutil.TrimInvisible(name)}
	}
	switch {
	case ref.Name == "":
		return ref, diagnostic.New(diagnostic.Usage, "the entity name %q is empty", value)
	case strings.ContainsAny(ref.Name, "\r\n\x00"):
		return ref, diagnostic.New(diagnostic.Usage, "the entity name %q contains a line break or NUL", document.TruncateText(ref.Name, 40))
	case kind != 0 && ref.Kind != kind:
		return ref, diagnostic.New(diagnostic.Usage, "the entity %q is not of kind %s", ref, kind).
			WithSuggestions(call.SuggestRetry("use the kind "+kind.String(), inputName, ref.Name))
	}
	return ref, nil
}

// String returns the entity's address.
func (r Ref) String() string {
	if r.Kind == 0 {
		return r.Name
	}
	return r.Kind.String() + ":" + r.Name
}

// matchesMember reports whether member has r's name.
func (r Ref) matchesMember(member document.Member) bool {
	return isNameVariant(member.Name, r.Name)
}

// validateName returns an error if r.Name would not parse as exactly that name in a list or a cue.
func (r Ref) validateName() error {
	members := heading.ParseMembers(r.Name)
	switch {
	case r.Kind == Location:
		return nil
	case len(members) != 1 || r.Kind == Character && len(document.AppendSpeakerSpans(nil, r.Name)) != 1:
		return diagnostic.New(diagnostic.CannotRepresent, "%q would not parse as one name", r.Name).
			WithHint("remove list separators, such as commas, from the name")
	case members[0].Name != r.Name:
		return diagnostic.New(diagnostic.CannotRepresent, "%q would parse as the name %q with a state or a count", r.Name, members[0].Name).
			WithHint("use entity link %s to set a state", call.Input("state"))
	}
	return nil
}

// splitLocations returns the span of each name in the location of a heading, which may list several: 码头/仓库.
func splitLocations(location string) []document.Span {
	var spans []document.Span
	offset := 0
	for name := range strings.FieldsFuncSeq(location, func(r rune) bool { return r == '/' || r == '／' || r == '、' }) {
		if name = textutil.TrimInvisible(name); name != "" {
			start := offset + strings.Index(location[offset:], name)
			offset = start + len(name)
			spans = append(spans, document.NewSpan(start, offset))
		}
	}
	return spans
}
