package entity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/selector"
)

// Rename is the operation that gives an entity a new name.
type Rename struct {
	Selector *selector.Selector
	From, To Ref
	// Merge requires To to exist. Without it, To must not.
	Merge bool
	// IncludeMentions also replaces the definite mentions in prose.
	IncludeMentions bool
	// AmbiguousScope, if not nil, selects the elements in which ambiguous mentions are replaced too.
	AmbiguousScope *selector.Selector
	// Aliases are other names of the entity, each with its replacement. They are renamed like the name.
	Aliases []op.Pair
}

// RequiresPreview implements [op.Operation].
func (Rename) RequiresPreview() bool { return true }

// ApplyTo implements [op.Operation].
func (operation Rename) ApplyTo(tx *op.Transaction) (op.Effect, error) {
	selection, err := tx.ResolveSelector(operation.Selector, selector.AccessKeep)
	if err != nil {
		return op.Effect{}, err
	}
	index := IndexDocument(tx.Document)
	operation = operation.promoteAlias(index)
	from, to, err := operation.resolveEntities(index)
	if err != nil {
		return op.Effect{}, operation.explainMissingName(err, tx.Document, index)
	}
	operation.From, operation.To = from, to
	renamers, err := operation.newRenamers(tx, selection, index)
	if err != nil {
		return op.Effect{}, err
	}
	scopes, err := resolveScopes(selection)
	if err != nil {
		return op.Effect{}, err
	}
	total := op.Effect{GroupsSamples: true}
	var hitCounts []string
	for _, r := range renamers {
		effect, err := r.renameInScopes(tx, scopes)
		if err != nil {
			return total, err
		}
		if target := index.GetEntity(r.To); !r.isAlias && !r.Merge && target != nil && index.GetEntity(r.From) != nil && r.renamedCount.Load() > 0 && !r.changesOnlyCase() {
			return total, diagnostic.New(diagnostic.Precondition, "a %s named %q already exists", target.Kind, target.Name).
				WithHint("use a different name, or merge the two entities").
				WithSuggestions(call.SuggestRetry("merge the two", "into", r.To.Name).DropInputs("to").WithCommand("entity merge"))
		}
		effect.Advice = r.buildAdvice(index)
		total.AddEffect(effect)
		total.SelectedCount = effect.SelectedCount
		hitCounts = append(hitCounts, fmt.Sprintf("%s %d", r.From.Name, effect.HitCount))
	}
	if len(hitCounts) > 1 {
		total.Notes = append(total.Notes, "hits by name: "+strings.Join(hitCounts, ", "))
	}
	return total, nil
}

// promoteAlias returns operation with its name and an alias exchanged, if only that alias is the name of an entity.
func (operation Rename) promoteAlias(index *Index) Rename {
	i := slices.IndexFunc(operation.Aliases, func(alias op.Pair) bool { return len(index.findMatches(Ref{operation.From.Kind, alias.From})) > 0 })
	if i < 0 || len(index.findMatches(operation.From))+len(index.findMatches(operation.To)) > 0 {
		return operation
	}
	operation.Aliases = slices.Clone(operation.Aliases)
	alias := &operation.Aliases[i]
	operation.From.Name, operation.To.Name, alias.From, alias.To = alias.From, alias.To, operation.From.Name, operation.To.Name
	return operation
}

// newRenamers returns a renamer for the name and one for each alias, longest first.
func (operation Rename) newRenamers(tx *op.Transaction, selection *selector.Selection, index *Index) (renamers []*renamer, _ error) {
	includesAmbiguous, err := operation.resolveAmbiguousScope(tx)
	if err != nil {
		return nil, err
	}
	pairs := append([]op.Pair{{From: operation.From.Name, To: operation.To.Name}}, operation.Aliases...)
	for i, pair := range pairs {
		for _, other := range pairs[:i] {
			if document.IsSameName(pair.From, other.From) || document.IsSameName(pair.From, other.To) || document.IsSameName(pair.To, other.From) {
				return nil, diagnostic.New(diagnostic.Usage, "%s=%s conflicts with %s=%s", pair.From, pair.To, other.From, other.To).
					WithHint("give each old name once, and do not use it as a new name")
			}
		}
		r := &renamer{
			Rename: operation, allNames: pairs, includesAmbiguous: includesAmbiguous, isAlias: i > 0,
			selectsLines: selection.GetLevel() == document.LineLevel, isWholeDocument: selection.IsWholeDocument(),
		}
		r.From.Name, r.To.Name = pair.From, pair.To
		r.finder, r.newNames, r.isNameUnused = index.newDocumentFinder(tx.Document, r.From), buildCaseVariants(r.To), index.GetEntity(r.To) == nil
		renamers = append(renamers, r)
	}
	// A surname of the character under one name is also that under the others.
	neighborCounts := map[string]int{}
	for _, r := range renamers {
		for word, count := range r.finder.neighborCounts {
			neighborCounts[word] += count
		}
		r.finder.neighborCounts = neighborCounts
	}
	slices.SortStableFunc(renamers, func(a, b *renamer) int { return len(b.From.Name) - len(a.From.Name) })
	return renamers, nil
}

// resolveAmbiguousScope returns a function that reports whether AmbiguousScope includes an element, or auxiliary text
// if the element is nil.
func (operation Rename) resolveAmbiguousScope(tx *op.Transaction) (func(*document.Element) bool, error) {
	if operation.AmbiguousScope == nil {
		return func(*document.Element) bool { return false }, nil
	}
	scope, err := tx.ResolveSelector(operation.AmbiguousScope, selector.AccessKeep)
	if err != nil {
		return nil, err
	}
	return scope.BuildContainsFunc()
}

func (operation Rename) changesOnlyCase() bool {
	return document.IsSameName(operation.From.Name, operation.To.Name)
}

// resolveEntities returns From and To with their kind. It accepts a missing From if To exists, since the rename has then
// been applied and only mentions can remain.
func (operation Rename) resolveEntities(index *Index) (from, to Ref, err error) {
	from, to = operation.From, operation.To
	from.Kind = cmp.Or(from.Kind, to.Kind)
	to.Kind = cmp.Or(to.Kind, from.Kind)
	if from.Kind != to.Kind {
		return from, to, diagnostic.New(diagnostic.Usage, "cannot rename the %s %q to a %s", from.Kind, from.Name, to.Kind)
	}
	entity, err := index.resolveRef("name", from)
	if targets := index.findMatches(to); diagnostic.HasCode(err, diagnostic.NotFound) && len(targets) == 1 {
		if closest := index.findClosest(from); closest == nil || closest == targets[0] || ContainsWord(closest.Name, from.Name) {
			return Ref{targets[0].Kind, from.Name}, Ref{targets[0].Kind, to.Name}, nil
		}
	}
	if err != nil {
		return from, to, err
	}
	to.Kind = entity.Kind
	switch target := index.GetEntity(to); {
	case target != nil && operation.Merge && detectCase(to.Name) != mixedCase:
		to = target.Ref
	case target == nil && operation.Merge:
		err = index.newNotFoundError("into", to).WithSuggestions(call.SuggestRetry("rename it instead", "to", to.Name).DropInputs("into").WithCommand("entity rename"))
	case target == nil:
		err = to.validateName()
	}
	return entity.Ref, to, err
}
