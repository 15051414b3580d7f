package document

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/address"
)

// Type is the kind of an element: one of six kinds of line, a scene or an episode.
type Type uint8

// The types. The root has type 0.
const (
	Dialogue Type = iota + 1
	Action
	Transition
	Caption
	Lyric
	Note
	Scene
	Episode
)

var typeNames = []string{"", "dialogue", "action", "transition", "caption", "lyric", "note", "scene", "episode"}

// ParseType returns the type called name, and reports whether there is one.
func ParseType(name string) (Type, bool) {
	index := slices.Index(typeNames, name)
	return Type(max(index, 0)), index > 0
}

func (t Type) String() string { return typeNames[t] }

// IsDialogueOrAction reports whether t is one of the two types that make up the body of a scene.
func (t Type) IsDialogueOrAction() bool { return t == Dialogue || t == Action }

// Level is the depth of an element in the tree, which is also the level of its address.
type Level = address.Level

// The levels. The root has level 0.
const (
	EpisodeLevel = address.EpisodeLevel
	SceneLevel   = address.SceneLevel
	LineLevel    = address.LineLevel
)

// GetLevel returns the level of the elements of type t.
func (t Type) GetLevel() Level {
	switch t {
	case 0:
		return 0
	case Episode:
		return EpisodeLevel
	case Scene:
		return SceneLevel
	default:
		return LineLevel
	}
}
