package op

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/selector"
)

// SetLockedNumber numbers scenes as in a script whose numbers are locked: a scene after 12 becomes 12A, and no other
// scene changes. It applies to the selected scenes without a number, and to an addressed one whose number is out of order.
type SetLockedNumber struct {
	Selector *selector.Selector
}

// RequiresPreview implements [Operation].
func (op SetLockedNumber) RequiresPreview() bool {
	return maySelectSeveral(op.Selector, document.SceneLevel)
}

// ApplyTo implements [Operation].
func (op SetLockedNumber) ApplyTo(tx *Transaction) (Effect, error) {
	selection, err := tx.ResolveSelector(op.Selector, selector.AccessKeep)
	if err != nil {
		return Effect{}, err
	}
	scenes, effect, err := listSectionsToNumber(op, selection, document.SceneLevel)
	if len(scenes) == 0 {
		return effect, err
	}
	sequence := newSceneSequence(tx.Document, selection.Roots)
	if sequence.style.template.Text == "" {
		return effect, diagnostic.New(diagnostic.Precondition, "no scene has a number, so there is none to lock").WithHint("number the scenes first, with %s 1", call.Input("to"))
	}
	for _, scene := range scenes {
		if !sequence.needsNumber(scene) {
			effect.UnchangedCount++
		} else if err := sequence.assignNumber(scene); err != nil {
			return effect, err
		}
		delete(sequence.isPending, scene)
	}
	return effect, nil
}

// SuggestLockedNumbers suggests a locked number for each scene that an edit inserted or moved and that needs one, if edited
// numbers its scenes as a production script does: #12#. revision is that of the saved edit.
func SuggestLockedNumbers(edited *document.Document, revision string) []call.Suggestion {
	var scenes []*document.Element
	for _, episode := range edited.GetEpisodes() {
		if !episode.GetState().IsRestructured() {
			continue
		}
		for _, scene := range episode.GetChildren()[1:] {
			if scene.GetState().IsNew() || scene.GetState().IsMoved() {
				scenes = append(scenes, scene)
			}
		}
	}
	if len(scenes) == 0 {
		return nil
	}
	sequence := newSceneSequence(edited, scenes)
	var addresses []string
	for _, scene := range scenes {
		if heading.HasTrailingNumber(sequence.style.template.Text) && sequence.needsNumber(scene) {
			addresses = append(addresses, scene.GetAddress().WithRevision(revision).String())
		}
	}
	if len(addresses) == 0 {
		return nil
	}
	return []call.Suggestion{call.SuggestCommand("number it, and keep every other number", "set number", "in", strings.Join(addresses, ","), "to", "locked")}
}

// sceneSequence is the scenes of a document, for finding the numbers around one.
type sceneSequence struct {
	style  numberingStyle
	scenes []*document.Element
	// isPending holds the scenes whose numbers are in question, and so do not constrain the others.
	isPending map[*document.Element]bool
}

func newSceneSequence(doc *document.Document, pending []*document.Element) sceneSequence {
	s := sceneSequence{detectNumberingStyle(doc), doc.GetScenes(), map[*document.Element]bool{}}
	for _, scene := range pending {
		s.isPending[scene] = true
	}
	return s
}

// findNeighbor returns the nearest numbered scene in the numbering sequence of scene, searching by step, or nil.
func (s sceneSequence) findNeighbor(scene *document.Element, step int) (*document.Element, heading.SceneNumber) {
	for i := slices.Index(s.scenes, scene) + step; i >= 0 && i < len(s.scenes) && s.isInSameSequence(scene, s.scenes[i]); i += step {
		if number, ok := heading.ParseSceneNumber(s.scenes[i].GetFields()); ok && !s.isPending[s.scenes[i]] {
			return s.scenes[i], number
		}
	}
	return nil, heading.SceneNumber{}
}

func (s sceneSequence) isInSameSequence(a, b *document.Element) bool {
	return !s.style.restartsPerEpisode || a.GetParent() == b.GetParent()
}

func compareSceneNumbers(a, b heading.SceneNumber) int {
	return cmp.Or(cmp.Compare(a.Scene, b.Scene), cmp.Compare(strings.ToUpper(a.Suffix), strings.ToUpper(b.Suffix)))
}

// needsNumber reports whether scene has no number, or is pending and has one that is not between its neighbors'.
func (s sceneSequence) needsNumber(scene *document.Element) bool {
	number, isNumeric := heading.ParseSceneNumber(scene.GetFields())
	if !isNumeric || !s.isPending[scene] {
		return field.SceneNumber.FormatValue(scene.GetFields()) == ""
	}
	previous, previousNumber := s.findNeighbor(scene, -1)
	next, nextNumber := s.findNeighbor(scene, 1)
	return previous != nil && compareSceneNumbers(number, previousNumber) <= 0 || next != nil && compareSceneNumbers(number, nextNumber) >= 0
}

// assignNumber gives scene the first unused number that sorts between its neighbors': 12A after 12, 12B after 12A, and 12AA
// between 12A and 12B. If there is none, a letter precedes the next number: A1 before 1, and A12A between 12 and 12A.
func (s sceneSequence) assignNumber(scene *document.Element) error {
	previous, number := s.findNeighbor(scene, -1)
	next, nextNumber := s.findNeighbor(scene, 1)
	if previous == nil {
		number = heading.SceneNumber{Episode: -1, Scene: max(nextNumber.Scene-1, 0)}
		if example, _ := heading.ParseSceneNumber(s.style.template); example.Episode >= 0 {
			number.Episode = getEpisodeNumber(scene.GetParent())
		}
	}
	isUsed := map[string]bool{}
	for _, other := range s.scenes {
		if other != scene && s.isInSameSequence(scene, other) {
			isUsed[strings.ToUpper(field.SceneNumber.FormatValue(other.GetFields()))] = true
		}
	}
	template := cmp.Or(previous, next, scene).GetFields()
	allowsPrefix := next != nil && heading.HasTrailingNumber(template.Text)
	suffix := strings.ToUpper(number.Suffix)
	for _, stem := range [...]string{suffix[:max(len(suffix)-1, 0)], suffix} {
		for letter := 'A'; letter <= 'Z'; letter++ {
			number.Suffix = stem + string(letter)
			isInOrder := previous != nil && (next == nil || nextNumber.Scene != number.Scene || compareSceneNumbers(number, nextNumber) < 0)
			if number.Suffix <= suffix || allowsPrefix && !isInOrder {
				continue
			}
			fields, err := heading.RenumberScene(scene.GetFields(), number, template)
			if err != nil || !isUsed[strings.ToUpper(field.SceneNumber.FormatValue(fields))] {
				return cmp.Or(err, updateFields(scene, fields))
			}
		}
	}
	for letter := 'A'; letter <= 'Z' && allowsPrefix; letter++ {
		if value := string(letter) + field.SceneNumber.FormatValue(next.GetFields()); !isUsed[strings.ToUpper(value)] {
			fields, err := field.SceneNumber.SetValue(scene.GetFields(), value)
			return cmp.Or(err, updateFields(scene, fields))
		}
	}
	return diagnostic.New(diagnostic.Precondition, "every locked number for %s is in use", scene.GetOrigin()).WithHint("give the number with %s", call.Input("to"))
}
