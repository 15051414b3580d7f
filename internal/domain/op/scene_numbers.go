package op

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/structure"
)

// numberingStyle is how a document numbers its scenes.
type numberingStyle struct {
	// template is the first numbered heading. Its Text is "" if there is none.
	template document.Fields
	// restartsPerEpisode is true if scene numbers start at 1 in each episode.
	restartsPerEpisode bool
}

func detectNumberingStyle(doc *document.Document) (style numberingStyle) {
	var firstNumbered *document.Element
	for _, scene := range doc.GetScenes() {
		number, isNumbered := heading.ParseSceneNumber(scene.GetFields())
		if !isNumbered {
			continue
		}
		if firstNumbered == nil {
			firstNumbered, style.template = scene, scene.GetFields()
		}
		if number.Episode >= 0 || number.Scene == 1 && scene.GetIndex() == 1 && scene.GetParent() != firstNumbered.GetParent() {
			style.restartsPerEpisode = true
			break
		}
	}
	return style
}

// renumberScenes numbers scenes consecutively from first, which may be [AutoNumber], in the document's style. Among
// several scenes, a subdivision such as 5-6-1 keeps its suffix, and stays a part of a preceding scene 5-6.
func (tx *Transaction) renumberScenes(scenes []*document.Element, first int) error {
	if tx.numberingStyle.template.Text == "" {
		tx.numberingStyle = detectNumberingStyle(tx.Document)
	}
	style, next, isRestart := tx.numberingStyle, first, findActRestarts(scenes)
	// previous is the old number of the preceding scene.
	var previous heading.SceneNumber
	if next == AutoNumber {
		if sibling := scenes[0].GetSibling(-1); sibling != nil {
			previous, _ = heading.ParseSceneNumber(sibling.GetFields())
		}
		next = findPrecedingNumber(scenes[0], style, isRestart) + 1
	}
	for i, scene := range scenes {
		if i > 0 && (isRestart[scene] || style.restartsPerEpisode && scene.GetParent() != scenes[i-1].GetParent()) {
			next, previous = 1, heading.SceneNumber{}
		}
		fields := scene.GetFields()
		oldNumber, isNumbered := heading.ParseSceneNumber(fields)
		if isNumbered {
			style.template = fields
		}
		number := heading.SceneNumber{Episode: -1, Scene: next}
		if len(scenes) > 1 && isNumbered && heading.IsSubdivision(fields.Text) {
			if number.Suffix = oldNumber.Suffix; oldNumber.Episode == previous.Episode && oldNumber.Scene == previous.Scene && next > 1 {
				number.Scene--
			}
		}
		if example, ok := heading.ParseSceneNumber(style.template); ok && example.Episode >= 0 {
			number.Episode = getEpisodeNumber(scene.GetParent())
		}
		if err := renumberScene(scene, number, style.template); err != nil {
			return err
		}
		next, previous = number.Scene+1, oldNumber
	}
	return nil
}

// findActRestarts returns the set of scenes, in the episodes of scenes, that start an act with numbers of its own.
func findActRestarts(scenes []*document.Element) map[*document.Element]bool {
	isRestart := map[*document.Element]bool{}
	for i, scene := range scenes {
		if i == 0 || scene.GetParent() != scenes[i-1].GetParent() {
			for _, run := range structure.SplitAtRestarts(scene.GetParent())[1:] {
				isRestart[run[0]] = true
			}
		}
	}
	return isRestart
}

// findPrecedingNumber returns the last scene number before scene in its numbering sequence, or 0.
func findPrecedingNumber(scene *document.Element, style numberingStyle, isRestart map[*document.Element]bool) int {
	episode := scene.GetParent()
	for preceding := episode.GetChildren()[:scene.GetIndex()]; ; preceding = episode.GetChildren() {
		for _, other := range slices.Backward(preceding) {
			if isRestart[scene] {
				return 0
			}
			if number, ok := heading.ParseSceneNumber(other.GetFields()); ok {
				return number.Scene
			}
			scene = other
		}
		if episode = episode.GetSibling(-1); style.restartsPerEpisode || episode == nil {
			return 0
		}
	}
}

// setSceneNumber replaces the number in the heading of scene, in that heading's own style.
func setSceneNumber(scene *document.Element, number heading.SceneNumber) error {
	return renumberScene(scene, number, scene.GetFields())
}

// renumberScene sets the number of scene. If it has none, the style is that of template.
func renumberScene(scene *document.Element, number heading.SceneNumber, template document.Fields) error {
	fields, err := heading.RenumberScene(scene.GetFields(), number, template)
	if err != nil {
		if fields, err = heading.RenumberScene(separateNumber(scene, fields), number, template); err != nil {
			return err
		}
	}
	return updateFields(scene, fields)
}

// separateNumber returns fields, a version of the fields of scene, with a space after an ambiguous number that continues
// from the scene that originally preceded it.
func separateNumber(scene *document.Element, fields document.Fields) document.Fields {
	origin := scene.GetOrigin()
	if scene.GetState().IsNew() || !heading.HasAmbiguousNumber(fields.Text) {
		return fields
	}
	var previous heading.SceneNumber
	if index := origin.GetIndex(); index > 0 {
		previous, _ = heading.ParseSceneNumber(origin.GetParent().GetOrigin().GetChildren()[index-1].GetOrigin().GetFields())
	}
	return heading.SeparateNumber(fields, previous.Scene+1)
}
