// Package selector implements the one language in which reads and writes select elements.
//
// A selector is a comma-separated list of terms, narrowed by predicates on fields or content:
//
//	ep_3/sc_2#5@k3f9a2  an address, as defined by package address
//	ep_3..ep_7          a range whose ends are of one level
//	sc_2                an address or range without its episode, in a document that has only one
//	no_12A, ep_3/no_2   a scene by the number in its heading, optionally with a line
//	ep_end/sc_end#end   the last of a level
//	第3集               ep_3
//	*                   the whole document
//	@pier               an element that an earlier statement of the transaction named
//
// [ParseSelector] validates a selector without a document, and a [Resolver] applies it to one. Terms refer to the
// document as it was parsed, and predicates to the document as it is now.
package selector

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/pattern"
)

// Spec is an unparsed selector.
type Spec struct {
	// Addresses has comma-separated lists of terms. If it is empty, the selector covers the whole document.
	Addresses []string
	// InputName is the input that Addresses came from, which a suggestion corrects. The default is "in".
	InputName string
	// FileLine, unless it is 0, narrows Addresses to the line or heading at that line of a text file.
	FileLine int
	// Speakers, unless it is empty, selects the speeches of any of these characters.
	Speakers []string
	// Where has comparisons, such as "speaker=MARA" or "chars>40".
	Where []string
	// Match is the text of the content pattern, or nil. Mode and IgnoreCase control its compilation.
	Match      *string
	Mode       pattern.Mode
	IgnoreCase bool
	// Fields has comma-separated lists of the fields that Match searches. The default is "text".
	Fields []string
}

// Selector is a parsed [Spec].
type Selector struct {
	// Match is the content pattern, or nil.
	Match *pattern.Pattern
	// Fields are the fields that Match, or a replacement, searches.
	Fields []field.Field

	spec        Spec
	terms       []term
	comparisons []comparison
}

// ParseSelector parses spec. It accepts a malformed term whose correction depends on the document, and
// [Resolver.ResolveSelector] then rejects that term with the correction.
func ParseSelector(spec Spec) (*Selector, error) {
	if spec.InputName == "" {
		spec.InputName = "in"
	}
	s := &Selector{spec: spec}
	for _, parse := range []func() error{s.parseTerms, s.parseComparisons, s.parseFields, s.parseMatch} {
		if err := parse(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Selector) parseFields() error {
	names := SplitLists(s.spec.Fields)
	switch {
	case len(names) == 0:
		s.Fields = []field.Field{field.Text}
	case s.SelectsAllFields():
		s.Fields = field.StoredFields
		return nil
	}
	for _, name := range names {
		f, ok := field.ParseField(name)
		if !ok {
			return NewUnknownFieldError("field", name, s.spec.Fields)
		}
		if !slices.Contains(s.Fields, f) {
			s.Fields = append(s.Fields, f)
		}
	}
	return nil
}

func (s *Selector) parseMatch() (err error) {
	if s.spec.Match != nil {
		s.Match, err = pattern.CompilePattern(*s.spec.Match, s.spec.Mode, s.spec.IgnoreCase)
	}
	return err
}

// SplitLists returns the trimmed items of the comma-separated lists.
func SplitLists(lists []string) []string {
	var items []string
	for _, list := range lists {
		for item := range strings.SplitSeq(list, ",") {
			items = append(items, strings.TrimSpace(item))
		}
	}
	return items
}

// SelectsAllFields reports whether [Spec.Fields] includes "*".
func (s *Selector) SelectsAllFields() bool { return slices.Contains(SplitLists(s.spec.Fields), "*") }

// HasAddress reports whether s has a term or a file line.
func (s *Selector) HasAddress() bool { return len(s.terms) > 0 || s.HasFileLine() }

// HasFileLine reports whether s has a [Spec.FileLine].
func (s *Selector) HasFileLine() bool { return s.spec.FileLine > 0 }

// HasPredicate reports whether s has a comparison or a content pattern.
func (s *Selector) HasPredicate() bool { return len(s.comparisons) > 0 || s.Match != nil }

// WithoutTerms returns a selector that applies the predicates of s to the whole document.
func (s *Selector) WithoutTerms() *Selector {
	predicates := *s
	predicates.terms, predicates.spec.Addresses = nil, nil
	return &predicates
}

// GetRawAddresses returns [Spec.Addresses].
func (s *Selector) GetRawAddresses() []string { return s.spec.Addresses }

// GetSingleLevel reports whether s is one address or name without a predicate, and returns the level of the address.
// A name, a file line or a malformed address has level 0.
func (s *Selector) GetSingleLevel() (document.Level, bool) {
	if s.HasFileLine() {
		return 0, !s.HasPredicate()
	}
	if len(s.terms) != 1 || s.HasPredicate() || s.terms[0].kind == wildcardTerm || s.terms[0].kind == rangeTerm {
		return 0, false
	}
	return s.terms[0].Start.Level, true
}

// listSpeakers returns the names in the first "speaker=" comparison, or nil.
func (s *Selector) listSpeakers() []string {
	for _, c := range s.comparisons {
		if c.field == field.Speaker && c.operator == "=" && c.value != "" {
			return append([]string{c.value}, c.alternatives...)
		}
	}
	return nil
}

// RequireAddress returns an error if s has no term, so that a write never takes an omitted address for "*".
func (s *Selector) RequireAddress() error {
	if s.HasAddress() {
		return nil
	}
	return diagnostic.New(diagnostic.Usage, "a write needs an address, or '*' for the whole document").
		WithSuggestions(call.SuggestRetry("preview it on the whole document", "in", "*"))
}

// getPredicateLevel returns the deepest level that a predicate tests, or 0 without predicates.
func (s *Selector) getPredicateLevel() document.Level {
	var level document.Level
	for _, c := range s.comparisons {
		level = max(level, c.field.GetLevel(document.LineLevel))
	}
	if s.Match != nil {
		for _, f := range s.Fields {
			level = max(level, f.GetLevel(document.LineLevel))
		}
	}
	return level
}
