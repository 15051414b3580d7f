package merge

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
)

// mergedEpisode is the merged number of an episode, and its nodes in our and their draft, of which one may be nil.
type mergedEpisode struct {
	number   int32
	versions [2]*align.Node
}

// updatePrefix returns fields, the merged fields of a scene of e, with e.number as the prefix of a number such as "4-2".
// It applies if one side renumbered e, and the other side gave the scene a number with the old prefix. scenes is the
// scene's nodes in the two drafts.
func (e mergedEpisode) updatePrefix(fields document.Fields, scenes [2]*align.Node) document.Fields {
	hasOldPrefix := func(scene *align.Node) bool {
		if scene == nil || scene.Parent.Fields.Number == e.number || !slices.Contains(e.versions[:], scene.Parent) {
			return false
		}
		number, ok := heading.ParseSceneNumber(fields)
		isNewNumber := scene.Match == nil || heading.GetPart(scene.Match.Fields, heading.Number) != heading.GetPart(scene.Fields, heading.Number)
		return ok && isNewNumber && number.Episode == int(scene.Parent.Fields.Number)
	}
	if !slices.ContainsFunc(scenes[:], hasOldPrefix) {
		return fields
	}
	number, _ := heading.ParseSceneNumber(fields)
	number.Episode = int(e.number)
	if renumbered, err := heading.RenumberScene(fields, number, fields); err == nil {
		return renumbered
	}
	return fields
}
