package op

import (
	"errors"
	"slices"
	"sync"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/pattern"
	"github.com/doctool/doctool/internal/domain/selector"
)

// ErrNeedsBatch is returned by a structural operation whose selector is not one address, outside a batch.
var ErrNeedsBatch = errors.New("a structural operation takes one address")

// Transaction is a sequence of operations on one document.
type Transaction struct {
	*selector.Resolver
	// IsBatch is true for a script or a patch. Those are always previewed, so their structural operations accept any
	// selector.
	IsBatch bool
	// Author signs new comments.
	Author string
	// Emphasis keeps the inline markup of a line balanced. [Split] and the replacements need it.
	Emphasis EmphasisEditor
	// Decisions holds the resolution of each tracked change, by ID, that the caller applies after serializing.
	Decisions map[string]document.Decision

	// placedAfter maps an element to the anchor that it was inserted or moved after. It has no cycles.
	placedAfter map[*document.Element]*document.Element
	// endMarkers maps an episode to its end marker, or to nil, once that differs from what was parsed.
	endMarkers map[*document.Element]*document.Element
	// boundaries is the cache of [Transaction.findBoundaryLine].
	boundaries map[*document.Element]boundaryEntry
	// continuedScenes maps the sc_0 of an episode to the scene that it continued before a deletion or move.
	continuedScenes map[*document.Element]*document.Element
	// numberingStyle is detected on first use.
	numberingStyle numberingStyle
	// trackedChanges is nil until an operation resolves one.
	trackedChanges *TrackedChangeIndex
	// hasCapitalCues caches the function of that name.
	hasCapitalCues func() bool
	// comments is nil until an operation reads or edits comments.
	comments *commentEditor
	// auxiliary is nil until an operation edits auxiliary text.
	auxiliary      *auxiliaryRewrite
	replacementLog []replacementRecord
}

// NewTransaction starts a transaction on the document of resolver.
func NewTransaction(resolver *selector.Resolver, isBatch bool) *Transaction {
	return &Transaction{
		Resolver: resolver, IsBatch: isBatch, Decisions: map[string]document.Decision{},
		hasCapitalCues: sync.OnceValue(func() bool { return hasCapitalCues(resolver.Document) }),
		placedAfter:    map[*document.Element]*document.Element{}, endMarkers: map[*document.Element]*document.Element{},
		boundaries: map[*document.Element]boundaryEntry{}, continuedScenes: map[*document.Element]*document.Element{},
	}
}

// ApplyOperation applies operation. If its selector matches nothing, the effect says what the caller may have meant.
func (tx *Transaction) ApplyOperation(operation Operation) (Effect, error) {
	effect, err := operation.ApplyTo(tx)
	selection := tx.LastSelection
	tx.LastSelection = nil // an enclosing batch has no selector of its own
	if err == nil && effect.SelectedCount == 0 && selection != nil && selection.Match != nil {
		effect.MissedPattern = selection.Match
		if len(effect.Notes) == 0 {
			effect.Advice = selection.ReportNearMisses(true)
		}
	}
	return effect, err
}

// FindOverwrittenMatch returns the first element whose text matched p until the transaction edited it, or nil.
// p may be nil.
func (tx *Transaction) FindOverwrittenMatch(p *pattern.Pattern) *document.Element {
	if p == nil {
		return nil
	}
	for _, element := range tx.Document.GetEditLog() {
		hadMatch, _ := p.MatchString(element.GetOrigin().GetFields().Text, tx.Deadline) // a timeout only loses the advice
		if hasMatch, _ := p.MatchString(element.GetFields().Text, tx.Deadline); hadMatch && !hasMatch {
			return element
		}
	}
	return nil
}

// FinalizeDocument restores the invariants that operations may break temporarily. Call it after the last operation.
func (tx *Transaction) FinalizeDocument() error {
	defer tx.Document.UpdateIndexes()
	if !tx.Document.GetRoot().GetState().IsDirty() {
		return nil
	}
	episodes := slices.Clone(tx.Document.GetEpisodes())
	if len(episodes) == 0 {
		return diagnostic.New(diagnostic.Precondition, "cannot delete the last episode of a document").WithHint("delete its scenes instead")
	}
	for _, episode := range episodes {
		tx.keepEndMarkerLast(episode)
	}
	tx.normalizePreambles(episodes)
	return nil
}

// structuralEdit edits one element, and returns the subject of the edit and a note for the caller, or "".
type structuralEdit func(element *document.Element) (subject *document.Element, note string, err error)

// applyToEach calls edit for each element that s selects. Outside a batch, s must be one address.
func (tx *Transaction) applyToEach(s *selector.Selector, access selector.Access, edit structuralEdit) (Effect, error) {
	selection, err := tx.ResolveSelector(s, access)
	if _, isSingle := s.GetSingleLevel(); !isSingle && !tx.IsBatch && !diagnostic.HasCode(err, diagnostic.BadAddress) {
		err = ErrNeedsBatch
	}
	if err != nil {
		return Effect{}, err
	}
	elements, err := selection.GetElements()
	effect := Effect{SelectedCount: len(elements), MatchedCount: len(elements), AppliedByChange: selection.DeletedByChange}
	if len(elements) > 1 {
		effect.Candidates = selector.NewCandidates(elements)
	}
	for i := 0; i < len(elements) && err == nil; i++ {
		var note string
		if effect.Subject, note, err = edit(elements[i]); note != "" {
			effect.Notes = append(effect.Notes, note)
		}
	}
	return effect, err
}

// EmphasisEditor edits text that has emphasis delimiters.
type EmphasisEditor interface {
	// SplitText divides text at offset.
	SplitText(text string, offset int) (first, second string)
	// RepairEmphasis returns newText, an edited oldText, without the delimiters that no longer enclose any text.
	RepairEmphasis(oldText, newText string) string
}
