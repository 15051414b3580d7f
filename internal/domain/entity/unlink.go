package entity

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/selector"
)

// Unlink is the operation that removes a character or prop from the lists of the selected scenes.
type Unlink struct {
	Selector *selector.Selector
	Ref
	// Delete makes the operation fail if a cue or heading in the selection would still name the entity.
	Delete bool
}

// RequiresPreview implements [op.Operation].
func (Unlink) RequiresPreview() bool { return true }

// ApplyTo implements [op.Operation].
func (operation Unlink) ApplyTo(tx *op.Transaction) (op.Effect, error) {
	selection, err := tx.ResolveSelector(operation.Selector, selector.AccessKeep)
	if err != nil {
		return op.Effect{}, err
	}
	entity, err := IndexDocument(tx.Document).resolveRef("name", operation.Ref)
	if err == nil && (operation.Delete || entity.Kind == Location) {
		err = checkUnused(selection, entity.Ref)
	}
	if err != nil {
		return op.Effect{}, err
	}
	return op.TransformElements(selection, document.SceneLevel, "", func(_ *document.Element, fields document.Fields) (document.Fields, error) {
		members := entity.Kind.getMembers(fields)
		if entity.Kind == Location || !slices.ContainsFunc(members, entity.matchesMember) {
			return fields, op.ErrNoMatch
		}
		return entity.Kind.withMembers(fields, slices.DeleteFunc(slices.Clone(members), entity.matchesMember)), nil
	})
}

// checkUnused returns an error if ref speaks in a scene of selection, or is the location of one.
func checkUnused(selection *selector.Selection, ref Ref) error {
	scenes, err := selection.GetElementsAt(document.SceneLevel)
	if err != nil {
		return err
	}
	index, err := BuildIndex(selector.NewSelection(scenes))
	switch entity := index.GetEntity(ref); {
	case entity == nil:
		return err
	case entity.Kind == Location:
		return diagnostic.New(diagnostic.Precondition, "%q is still the location of %s, first %s",
			entity.Name, document.FormatCount(entity.SceneCount, "scene"), entity.FirstElement.GetOrigin()).
			WithHint("first delete those scenes, or change their location with set location or entity merge").
			WithSuggestions(call.SuggestCommand("list those scenes", "list", "level", "scene", "match", entity.Name, "field", "location", "ignore_case", "true"))
	case entity.SpeechCount > 0:
		list := call.SuggestCommand("list the dialogue", "list", "speaker", entity.Name)
		if selection.HasAddress() {
			list = list.WithValues("in", selection.GetRawAddresses()...)
		}
		return diagnostic.New(diagnostic.Precondition, "%q is still the speaker of %s", entity.Name, document.FormatCount(entity.SpeechCount, "line")).
			WithHint("first delete those lines, or change their speaker with entity merge or set speaker").WithSuggestions(list)
	}
	return nil
}
