package entity

import (
	"cmp"
	"slices"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/selector"
)

// Entity is a name, as it is first written, with its usage counts.
type Entity struct {
	Ref
	// SceneCount is the number of scenes in which it speaks, is listed or is the location.
	SceneCount int
	// SpeechCount is the number of its cues, and ListingCount the number of its list entries.
	SpeechCount, ListingCount int
	// FirstElement is the scene or line in which it first occurs.
	FirstElement *document.Element
	lastScene    *document.Element
	// listingScenes has the scenes that list it, in document order.
	listingScenes []*document.Element
	// listedWith caches the results of IsListedWith.
	listedWith map[*Entity]bool
}

// countScene increments SceneCount unless scene was the last one counted.
func (e *Entity) countScene(scene *document.Element) {
	if e.lastScene != scene {
		e.lastScene = scene
		e.SceneCount++
	}
}

// IsListedWith reports whether the lists of one scene have both e and other. It is not safe for concurrent use.
func (e *Entity) IsListedWith(other *Entity) bool {
	if e.listedWith == nil {
		e.listedWith = map[*Entity]bool{}
	}
	if _, isCached := e.listedWith[other]; !isCached {
		e.listedWith[other] = slices.ContainsFunc(e.listingScenes, func(scene *document.Element) bool {
			_, isFound := slices.BinarySearchFunc(other.listingScenes, scene, document.CompareOrder)
			return isFound
		})
	}
	return e.listedWith[other]
}

// Index is the entities of part of a document. The zero Index is empty and ready for use.
type Index struct {
	// Entities is in order of first occurrence.
	Entities []*Entity
	byKey    map[Ref]*Entity
	// bySpeaker has the characters of each speaker field, which may list several.
	bySpeaker map[string][]*Entity
}

// BuildIndex returns the entities of selection.
func BuildIndex(selection *selector.Selection) (*Index, error) {
	indexes, err := selector.FoldScenes(selection, (*Index).addScene)
	return MergeIndexes(indexes), err
}

// IndexDocument returns the entities of all of d, including its unsaved edits.
func IndexDocument(d *document.Document) *Index {
	index, _ := BuildIndex(selector.SelectDocument(d))
	return index
}

// MergeIndexes returns the sum of indexes, which cover different scenes and are in document order.
func MergeIndexes(indexes []*Index) *Index {
	merged := &Index{}
	for _, index := range indexes {
		for _, entity := range index.Entities {
			total := merged.getOrAddEntity(entity.Ref, entity.FirstElement)
			total.SceneCount += entity.SceneCount
			total.SpeechCount += entity.SpeechCount
			total.ListingCount += entity.ListingCount
			total.listingScenes = append(total.listingScenes, entity.listingScenes...)
		}
	}
	return merged
}

// addScene counts the heading and lists of scene, and the dialogue among lines.
func (x *Index) addScene(scene *document.Element, lines []*document.Element) {
	fields := scene.GetFields()
	x.AddLists(scene, fields)
	location := heading.GetPart(fields, heading.Location)
	for _, span := range splitLocations(location) {
		x.getOrAddEntity(Ref{Location, span.GetText(location)}, scene).countScene(scene)
	}
	for _, line := range lines {
		if line.GetType() == document.Dialogue {
			x.AddSpeech(line, line.GetFields().Speaker)
		}
	}
}

// AddLists counts the cast and props in fields, the fields of scene.
func (x *Index) AddLists(scene *document.Element, fields document.Fields) {
	for _, kind := range [...]Kind{Character, Prop} {
		for _, member := range kind.getMembers(fields) {
			entity := x.getOrAddEntity(Ref{kind, member.Name}, scene)
			entity.ListingCount++
			entity.listingScenes = append(entity.listingScenes, scene)
			entity.countScene(scene)
		}
	}
}

// AddSpeech counts line, whose speaker field is speaker, and returns the characters that the field names.
func (x *Index) AddSpeech(line *document.Element, speaker string) []*Entity {
	characters, ok := x.bySpeaker[speaker]
	if !ok {
		for _, span := range document.AppendSpeakerSpans(nil, speaker) {
			characters = append(characters, x.getOrAddEntity(Ref{Character, span.GetText(speaker)}, line))
		}
		if x.bySpeaker == nil {
			x.bySpeaker = map[string][]*Entity{}
		}
		x.bySpeaker[speaker] = characters
	}
	for _, character := range characters {
		character.SpeechCount++
		character.countScene(line.GetParent())
	}
	return characters
}

// getOrAddEntity returns the entity ref. If it is new, element is its first occurrence.
func (x *Index) getOrAddEntity(ref Ref, element *document.Element) *Entity {
	entity := x.GetEntity(ref)
	if entity == nil {
		if x.byKey == nil {
			x.byKey = map[Ref]*Entity{}
		}
		entity = &Entity{Ref: ref, FirstElement: element}
		x.byKey[ref.getKey()] = entity
		x.Entities = append(x.Entities, entity)
	}
	return entity
}

func (r Ref) getKey() Ref { return Ref{r.Kind, document.GetNameKey(r.Name)} }

// GetEntity returns the entity with the kind and name of ref, in any case, or nil.
func (x *Index) GetEntity(ref Ref) *Entity { return x.byKey[ref.getKey()] }

// ListByUsage returns the entities of kind, or of every kind if it is 0, with the most used of each kind first.
func (x *Index) ListByUsage(kind Kind) []*Entity {
	entities := slices.DeleteFunc(slices.Clone(x.Entities), func(e *Entity) bool { return kind != 0 && e.Kind != kind })
	slices.SortStableFunc(entities, func(a, b *Entity) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), b.SpeechCount-a.SpeechCount, b.SceneCount-a.SceneCount)
	})
	return entities
}
