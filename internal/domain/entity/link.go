package entity

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/selector"
)

// Link is the operation that adds a character to the cast of the selected scenes, or a prop to their props.
type Link struct {
	Selector *selector.Selector
	Ref
	// State replaces the state of the list entry, unless it is nil.
	State *string
}

// RequiresPreview implements [op.Operation].
func (Link) RequiresPreview() bool { return true }

// ApplyTo implements [op.Operation].
func (operation Link) ApplyTo(tx *op.Transaction) (op.Effect, error) {
	selection, err := tx.ResolveSelector(operation.Selector, selector.AccessKeep)
	if err == nil {
		operation.Ref, err = operation.resolveEntity(IndexDocument(tx.Document))
	}
	if err != nil {
		return op.Effect{}, err
	}
	return op.TransformElements(selection, document.SceneLevel, "", operation.addMember)
}

// resolveEntity returns the entity as index has it. A new entity requires a kind, so that a typo cannot create one.
func (operation Link) resolveEntity(index *Index) (Ref, error) {
	entity, err := index.resolveRef("name", operation.Ref)
	switch {
	case operation.Kind == Location, err == nil && entity.Kind == Location:
		return operation.Ref, diagnostic.New(diagnostic.Usage, "cannot link the location %q: only characters and props are in lists", operation.Name).
			WithHint("use set location to change the location of a scene")
	case err == nil:
		return entity.Ref, nil
	case operation.Kind != 0:
		return operation.Ref, operation.validateName()
	case diagnostic.HasCode(err, diagnostic.NotFound):
		return operation.Ref, diagnostic.FromError(err).WithHint("a new entity requires %s", call.Input("kind")).
			WithSuggestions(call.SuggestRetry("add a new character", "kind", "character"), call.SuggestRetry("add a new prop", "kind", "prop"))
	}
	return operation.Ref, err
}

func (operation Link) addMember(scene *document.Element, fields document.Fields) (document.Fields, error) {
	if fields.Headingless {
		return fields, diagnostic.New(diagnostic.Precondition, "a scene without a heading cannot have a cast or props list")
	}
	members := slices.Clone(operation.Kind.getMembers(fields))
	if len(members) == 0 && operation.Kind == Character {
		// A new cast list includes the scene's speakers, or check would report each of them as missing.
		for _, name := range field.ListSpeakers(scene) {
			if !IsExtra(name) {
				members = append(members, document.Member{Name: name})
			}
		}
	}
	index := slices.IndexFunc(members, operation.matchesMember)
	if index < 0 {
		index = len(members)
		members = append(members, document.Member{Name: operation.Name})
	}
	if operation.State != nil {
		members[index].State = *operation.State
	}
	return operation.Kind.withMembers(fields, members), nil
}
