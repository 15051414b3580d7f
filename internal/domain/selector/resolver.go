package selector

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/address"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/changeset"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/pattern"
)

// Resolver resolves selectors in one document, for the duration of one call.
type Resolver struct {
	Document *document.Document
	// Deadline limits the total time for pattern matching.
	Deadline *pattern.Deadline
	// Names maps the lower-case names that earlier statements of a transaction defined to their elements.
	Names map[string]*document.Element
	// UnpinnedRevision, if set, is the revision that an address without one refers to, instead of that of Document.
	UnpinnedRevision string
	// UsedUnpinnedAddress is set once an address of a scene or line without a revision has been resolved.
	UsedUnpinnedAddress bool
	// LastSelection is the most recent result of [Resolver.ResolveSelector].
	LastSelection *Selection

	history History
	cache   searchCache
	// scenesByNumber caches [indexSceneNumbers].
	scenesByNumber map[*document.Document]map[numberKey][]*document.Element
	// addressedScenes has the first two scenes that were addressed by position.
	addressedScenes []*document.Element
}

// History resolves the addresses that are pinned to an earlier revision of a document.
type History interface {
	// ForwardAddress returns the current state of the element at pinned.
	ForwardAddress(pinned address.Address) changeset.ForwardResult
	// ReconstructRevision returns the document as it was at revision, or nil if that is unknown.
	ReconstructRevision(revision string) *document.Document
}

// NewResolver returns a resolver for doc, whose earlier revisions are in history.
func NewResolver(doc *document.Document, history History) *Resolver {
	size := 0
	for _, file := range doc.Files {
		size += len(file.Source.GetText())
	}
	return &Resolver{
		Document: doc, Deadline: pattern.NewDeadline(size), Names: map[string]*document.Element{}, history: history,
		scenesByNumber: map[*document.Document]map[numberKey][]*document.Element{},
		cache:          searchCache{warningLines: map[string][]*document.Element{}},
	}
}

// Access is what a command does with the selected elements. It decides which changes make a pinned address stale.
type Access uint8

// The kinds of access.
const (
	// AccessKeep reads an element, or edits it without discarding its text.
	AccessKeep Access = iota
	// AccessOverwrite discards the text, so the text must be unchanged since the pinned revision.
	AccessOverwrite
	// AccessOverwriteFields may discard any field, so the element must be unedited since the pinned revision.
	AccessOverwriteFields
	// AccessRemove is AccessOverwrite, except that an element that an earlier change deleted is no error.
	AccessRemove
	// AccessAnchor uses only the position, which survives a deletion in the same transaction.
	AccessAnchor
)

// ResolveSelector returns the selection of s. It fails if any term refers to no element.
func (r *Resolver) ResolveSelector(s *Selector, access Access) (*Selection, error) {
	if err := r.validateTerms(s); err != nil {
		return nil, err
	}
	selection := &Selection{Selector: s, resolver: r}
	r.LastSelection = selection
	if len(s.terms) == 0 || len(s.terms) == 1 && s.terms[0].kind == wildcardTerm {
		if s.HasFileLine() {
			return selection, r.narrowToFileLine(selection, r.Document.GetEpisodes())
		}
		selection.Roots, selection.isWholeDocument = slices.Clone(r.Document.GetEpisodes()), true
		r.cache.wholeDocumentCount++
		return selection, nil
	}
	for _, t := range s.terms {
		elements, err := r.resolveTerm(selection, t, access)
		if err != nil {
			return nil, err
		}
		selection.Roots = append(selection.Roots, elements...)
	}
	if access != AccessAnchor {
		selection.Roots = normalizeRoots(selection.Roots)
	}
	if s.HasFileLine() {
		return selection, r.narrowToFileLine(selection, selection.Roots)
	}
	return selection, nil
}

// getScriptEpisodes returns the episodes as parsed, without an ep_0 that precedes others.
func (r *Resolver) getScriptEpisodes() []*document.Element {
	episodes := r.Document.GetOriginalEpisodes()
	if len(episodes) > 1 && episodes[0].GetOrigin().GetAddress().Episode == 0 {
		return episodes[1:]
	}
	return episodes
}

func (r *Resolver) resolveTerm(selection *Selection, t term, access Access) (_ []*document.Element, err error) {
	isPositional := t.searchWords == nil && (t.symbolicEnds == nil || t.symbolicEnds[0].getTypedNumber() == "")
	t.Start.Revision, t.End.Revision = cmp.Or(t.Start.Revision, r.UnpinnedRevision), cmp.Or(t.End.Revision, r.UnpinnedRevision)
	if t.searchWords != nil {
		t, err = r.resolveSceneSearch(t)
	} else if t.symbolicEnds != nil {
		t, err = r.resolveSymbols(t)
	}
	if err != nil {
		return nil, err
	}
	if t.omitsEpisode {
		number := r.getScriptEpisodes()[0].GetOrigin().GetAddress().Episode
		t.Start.Episode, t.End.Episode = number, number
	}
	var element *document.Element
	switch t.kind {
	case wildcardTerm:
		return r.Document.GetEpisodes(), nil
	case rangeTerm:
		return r.resolveRange(selection.Selector, t, access)
	case nameTerm:
		if element = r.Names[strings.ToLower(t.text[1:])]; element == nil {
			return nil, diagnostic.New(diagnostic.NotFound, "name %s is not defined", t.text).WithHint("an earlier statement of the same transaction must define it, with %s", call.Input("as"))
		}
	default:
		var deletedByChange int
		if element, deletedByChange, err = r.resolveAddress(selection.Selector, t, t.Start, access); element == nil {
			selection.DeletedByChange = deletedByChange
			return nil, err
		}
		if isPositional {
			r.recordAddressedScene(element)
		}
	}
	if element.IsDeleted() && access != AccessAnchor {
		return nil, newDeletedByStatementError(t)
	}
	return []*document.Element{element}, nil
}

func newDeletedByStatementError(t term) error {
	return diagnostic.New(diagnostic.Precondition, "%s was deleted or joined by an earlier statement", t.text).WithHint("remove one of the two statements")
}

// resolveAddress returns the element at target, an address in t. For AccessRemove of an element that is already
// deleted, it returns nil and the number of the change that deleted it.
func (r *Resolver) resolveAddress(s *Selector, t term, target address.Address, access Access) (element *document.Element, deletedByChange int, err error) {
	if target.Revision == "" && target.Level > address.EpisodeLevel {
		r.UsedUnpinnedAddress = true
	}
	if r.isFromOtherRevision(target) {
		forwarded := r.history.ForwardAddress(target)
		switch {
		case forwarded.Status == changeset.StatusDeleted && forwarded.ChangeNumber == 0:
			return nil, 0, newDeletedByStatementError(t)
		case forwarded.Status == changeset.StatusDeleted && access == AccessRemove:
			return nil, forwarded.ChangeNumber, nil
		case forwarded.Status != changeset.StatusExists, forwarded.Rewritten && (access == AccessOverwrite || access == AccessRemove),
			forwarded.Touched && access == AccessOverwriteFields:
			return nil, 0, r.newStaleAddressError(s, t, target, forwarded)
		}
		target = forwarded.Address
	}
	element, exists := r.Document.FindElement(target)
	if !exists {
		return nil, 0, r.newNotFoundError(s, t, target, element)
	}
	return element, 0, nil
}

func (r *Resolver) isFromOtherRevision(a address.Address) bool {
	return a.Revision != "" && a.Revision != r.Document.Revision
}

// normalizeRoots sorts elements into document order, and removes duplicates and descendants of other elements.
func normalizeRoots(elements []*document.Element) []*document.Element {
	slices.SortFunc(elements, document.CompareOrder)
	roots := elements[:0]
	for _, element := range elements {
		if last := len(roots) - 1; last < 0 || element.GetAncestor(roots[last].GetLevel()) != roots[last] {
			roots = append(roots, element)
		}
	}
	return roots
}
