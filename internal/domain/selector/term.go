package selector

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/address"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
)

type termKind uint8

const (
	addressTerm termKind = iota
	rangeTerm
	wildcardTerm
	nameTerm
	malformedTerm
)

// term is one item of [Spec.Addresses].
type term struct {
	kind termKind
	text string
	// Range is set for a rangeTerm. An addressTerm has Start only.
	address.Range
	// omitsEpisode is true if text starts with its scene. The range then has a placeholder episode number.
	omitsEpisode bool
	// symbolicEnds has the address or the ends of the range, if one of them has a symbol.
	symbolicEnds []addressParts
	// searchWords has the words of a scene search, or is nil. searchEpisode is the address that limits it, or "".
	searchWords   []string
	searchEpisode string
}

func (s *Selector) parseTerms() error {
	texts := SplitLists(s.spec.Addresses)
	for _, text := range texts {
		t := parseTerm(text)
		if t.kind == malformedTerm && !isCorrectable(text) && joinSplitAddress(texts) == "" {
			return s.newUncorrectableError(text)
		}
		s.terms = append(s.terms, t)
	}
	return nil
}

func parseTerm(text string) term {
	if text == "*" {
		return term{kind: wildcardTerm, text: text}
	}
	if len(text) > 1 && text[0] == '@' {
		return term{kind: nameTerm, text: text}
	}
	if t, ok := parseSceneSearchTerm(text); ok {
		return t
	}
	if t := parsePositionalTerm(text); t.kind != malformedTerm {
		return t
	}
	return parseSymbolicTerm(text)
}

func parsePositionalTerm(text string) term {
	omitsEpisode, qualified := strings.HasPrefix(strings.ToLower(text), "sc_") && !strings.Contains(text, "@"), text
	if omitsEpisode {
		qualified = "ep_1/" + text
	}
	if start, ok := address.ParseAddress(qualified); ok {
		return term{kind: addressTerm, text: text, Start: start, omitsEpisode: omitsEpisode}
	}
	if bounds, ok := address.ParseRange(qualified); ok {
		return term{kind: rangeTerm, text: text, Range: bounds, omitsEpisode: omitsEpisode}
	}
	return term{kind: malformedTerm, text: text}
}

func (t term) hasMixedLevels() bool { return t.kind == rangeTerm && t.Start.Level != t.End.Level }

// String returns the canonical form of an address or range term.
func (t term) String() string {
	if t.kind == rangeTerm {
		return t.Range.String()
	}
	return t.Start.String()
}

// suggestTerm suggests the caller's call with replacement substituted for t.
func (s *Selector) suggestTerm(reason string, t term, replacement string) call.Suggestion {
	texts := SplitLists(s.spec.Addresses)
	texts[slices.Index(texts, t.text)] = replacement
	return call.SuggestRetry(reason, s.spec.InputName, strings.Join(texts, ","))
}

func newMalformedError(text string) *diagnostic.Error {
	return diagnostic.New(diagnostic.BadAddress, "%q is not an address", document.TruncateText(text, 60)).
		WithHint("addresses have the form ep_3, ep_3/sc_2, ep_3/sc_2#5 or no_12A; a range is A..B, and '*' is the whole document")
}

// newUncorrectableError rejects text, which resembles no address but may be an entity reference or a file name.
func (s *Selector) newUncorrectableError(text string) error {
	if text == "" {
		return diagnostic.New(diagnostic.BadAddress, "an address is empty").WithHint("the address of the whole document is '*'")
	}
	err := newMalformedError(text)
	if s.spec.InputName != "in" {
		return err
	}
	otherTerms := slices.DeleteFunc(SplitLists(s.spec.Addresses), func(other string) bool { return other == text })
	kind, name, _ := strings.Cut(text, ":")
	fieldName := map[string]string{"character": "speaker", "location": "location", "prop": "props"}[kind]
	switch {
	case fieldName != "" && name != "" && len(otherTerms) == 0:
		err.WithSuggestions(call.SuggestRetry("select by that name", "in", "*").WithValues("where", append(slices.Clip(s.spec.Where), fieldName+"="+name)...))
	case strings.Contains(text, "."):
		err.WithSuggestions(call.SuggestRetry("use it as the file", "file", text).DropInputs("in").WithValues("in", otherTerms...))
	}
	return err
}

// ExtractRevisions returns the revisions that the comma-separated terms are pinned to.
func ExtractRevisions(terms string) (revisions []string) {
	for text := range strings.SplitSeq(terms, ",") {
		for end := range strings.SplitSeq(text, "..") {
			if position, revision, isPinned := strings.CutLast(end, "@"); isPinned && position != "" {
				revisions = append(revisions, strings.ToLower(strings.TrimSpace(revision)))
			}
		}
	}
	return revisions
}
