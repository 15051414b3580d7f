package document

import (
	"maps"
	"slices"
	"sync"

	"github.com/doctool/doctool/internal/domain/parallel"
)

// SpeakerIndex records, by [GetNameKey], who has a cue and who is in a cast list anywhere in a manuscript. A notation
// without explicit line types consults it to parse an ambiguous line.
type SpeakerIndex map[string]NameUse

// NameUse is the evidence that a name is a character's.
type NameUse struct {
	// CueCount stops at 2, so that one more speech by an established speaker leaves the index equal.
	CueCount uint8
	IsInCast bool
}

// IsKnown reports whether the name is in a cast list or has more than one cue.
func (u NameUse) IsKnown() bool { return u.IsInCast || u.CueCount > 1 }

// IsUsed reports whether the name is in a cast list or has any cue.
func (u NameUse) IsUsed() bool { return u != NameUse{} }

// GetUse returns the evidence for name.
func (x SpeakerIndex) GetUse(name string) NameUse { return x[GetNameKey(name)] }

// AddUse adds use to the evidence for name.
func (x SpeakerIndex) AddUse(name string, use NameUse) {
	key := GetNameKey(name)
	old := x[key]
	if sum := (NameUse{min(old.CueCount+use.CueCount, 2), old.IsInCast || use.IsInCast}); sum != old {
		x[key] = sum
	}
}

// TypeInference is the part of a [Source] by which one line's wording can decide the type, speaker or extent of a line.
// A format whose markup decides them embeds [NoTypeInference].
type TypeInference interface {
	// UsesSpeakerIndex reports whether the source consults an index.
	UsesSpeakerIndex() bool
	// UsesFileMetrics reports whether counts over the whole file, which any edit can change, decide how a scene is parsed.
	UsesFileMetrics() bool
	// IndexScene adds the cues and the cast of the scene at outlineIndex to index. They depend only on its text.
	IndexScene(index SpeakerIndex, outlineIndex int)

	// WithSpeakerIndex returns a copy of the source that consults getIndex instead of an index of its own text, or nil if
	// it consults none.
	WithSpeakerIndex(getIndex func() SpeakerIndex) Source

	// ParseCueName returns the name that the line at block adds to the index, or "".
	ParseCueName(block Block) string

	// CountRepeatedCues returns the number of cues that resume the speech at block on another page. They are part of no
	// field, and change with its speaker.
	CountRepeatedCues(block Block) int

	// IsAlternativeReading reports whether the line at block would have fields if its type, and the end of its speaker,
	// were inferred differently.
	IsAlternativeReading(block Block, fields Fields) bool

	// AllowsRegrouping reports whether line, an element of an edited document, was written without markup that would keep
	// it from joining a neighbor or splitting in two.
	AllowsRegrouping(line *Element) bool
}

// NoTypeInference implements [TypeInference] for a format with explicit line types.
type NoTypeInference struct{}

// UsesSpeakerIndex returns false.
func (NoTypeInference) UsesSpeakerIndex() bool { return false }

// UsesFileMetrics returns false.
func (NoTypeInference) UsesFileMetrics() bool { return false }

// IndexScene adds nothing.
func (NoTypeInference) IndexScene(SpeakerIndex, int) {}

// WithSpeakerIndex returns nil.
func (NoTypeInference) WithSpeakerIndex(func() SpeakerIndex) Source { return nil }

// ParseCueName returns "".
func (NoTypeInference) ParseCueName(Block) string { return "" }

// CountRepeatedCues returns 0.
func (NoTypeInference) CountRepeatedCues(Block) int { return 0 }

// IsAlternativeReading returns false.
func (NoTypeInference) IsAlternativeReading(Block, Fields) bool { return false }

// AllowsRegrouping returns false.
func (NoTypeInference) AllowsRegrouping(*Element) bool { return false }

// BuildSpeakerIndex returns the index of all scenes of sources.
func BuildSpeakerIndex(sources ...Source) SpeakerIndex {
	index := SpeakerIndex{}
	for _, source := range sources {
		for i, section := range source.GetOutline() {
			if section.Type == Scene {
				source.IndexScene(index, i)
			}
		}
	}
	return index
}

// ShareSpeakerIndex replaces the source of each of files with one that consults the index of all of them.
func ShareSpeakerIndex(files []File) {
	sources := make([]Source, len(files))
	getIndex := sync.OnceValue(func() SpeakerIndex { return BuildSpeakerIndex(sources...) })
	for i, file := range files {
		sources[i] = file.Source
		if shared := file.Source.WithSpeakerIndex(getIndex); shared != nil {
			files[i].Source = shared
		}
	}
}

// HasSameSpeakerIndex reports whether d and other were parsed with equal evidence, and so read equal text equally.
func (d *Document) HasSameSpeakerIndex(other *Document) bool {
	if !d.usesSpeakerIndex() && !other.usesSpeakerIndex() {
		return true
	}
	ownScenes, sharedScenes := PartitionScenes(d, other)
	otherScenes, _ := PartitionScenes(other, d)
	indexes, _ := parallel.MapItems([][]*Element{ownScenes, otherScenes}, 1, func(scenes []*Element) (SpeakerIndex, error) {
		return indexScenes(scenes), nil
	})
	// Equal evidence stays equal when both sides gain the same, so the shared scenes are read only until it is.
	for batchSize := 1; !maps.Equal(indexes[0], indexes[1]); batchSize *= 2 {
		if len(sharedScenes) == 0 {
			return false
		}
		batchSize = min(batchSize, len(sharedScenes))
		for name, use := range indexScenes(sharedScenes[:batchSize]) {
			indexes[0].AddUse(name, use)
			indexes[1].AddUse(name, use)
		}
		sharedScenes = sharedScenes[batchSize:]
	}
	return true
}

// indexScenes returns the index of scenes, as they were parsed.
func indexScenes(scenes []*Element) SpeakerIndex {
	index := SpeakerIndex{}
	for _, scene := range scenes {
		scene.GetSource().IndexScene(index, int(scene.container.outlineIndex))
	}
	return index
}

// usesSpeakerIndex reports whether any file of d consults an index.
func (d *Document) usesSpeakerIndex() bool {
	return slices.ContainsFunc(d.Files, func(file File) bool { return file.Source.UsesSpeakerIndex() })
}

// PartitionScenes divides the original scenes of d by whether other has an original scene with the same source text.
// Each scene of other is paired at most once.
func PartitionScenes(d, other *Document) (unique, shared []*Element) {
	scenes, otherScenes := d.GetOriginalScenes(), other.GetOriginalScenes()
	// Comparing the scenes at both ends costs less than hashing them, and after one edit they are nearly all.
	hasSameText := func(i, j int) bool {
		return scenes[i].GetOrigin().getSourceText() == otherScenes[j].GetOrigin().getSourceText()
	}
	start, end, otherEnd := 0, len(scenes), len(otherScenes)
	for start < min(end, otherEnd) && hasSameText(start, start) {
		start++
	}
	for start < min(end, otherEnd) && hasSameText(end-1, otherEnd-1) {
		end, otherEnd = end-1, otherEnd-1
	}
	shared = slices.Clip(scenes[:start])
	countByText := make(map[string]int, otherEnd-start)
	for _, scene := range otherScenes[start:otherEnd] {
		countByText[scene.GetOrigin().getSourceText()]++
	}
	for _, scene := range scenes[start:end] {
		if text := scene.GetOrigin().getSourceText(); countByText[text] > 0 {
			countByText[text]--
			shared = append(shared, scene)
		} else {
			unique = append(unique, scene)
		}
	}
	return unique, append(shared, scenes[end:]...)
}
