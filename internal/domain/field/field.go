// Package field names the fields of lines, scenes and episodes, and reads and writes them by name.
package field

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
)

// Field is one field of a line, a scene or an episode.
type Field uint8

// The fields: those of a line, of a scene, of an episode, and then those of several levels.
const (
	Type Field = iota
	Speaker
	Voice
	Delivery
	Text
	Heading
	SceneNumber
	Setting
	Location
	Time
	TypedSetting
	TypedTime
	Slugline
	Cast
	Props
	State
	Details
	Act
	Episode
	Title
	Scenes
	Lines
	Chars
	FileLine
	Page
	Eighths
	Position
)

// trait is a set of properties of a field.
type trait uint8

const (
	numeric trait = 1 << iota
	list
	// verbatim values are text from the element's own source, as opposed to names or numbers derived from it.
	verbatim
	// computed values depend on more than the [document.Fields] of one element.
	computed
)

// definitions is indexed by [Field]. A field of level 0 is one that several levels have.
var definitions = [...]struct {
	name   string
	level  document.Level
	traits trait
}{
	Type:         {"type", document.LineLevel, 0},
	Speaker:      {"speaker", document.LineLevel, verbatim},
	Voice:        {"voice", document.LineLevel, verbatim},
	Delivery:     {"delivery", document.LineLevel, verbatim},
	Text:         {"text", document.LineLevel, verbatim},
	Heading:      {"heading", document.SceneLevel, verbatim},
	SceneNumber:  {"scene_number", document.SceneLevel, verbatim},
	Setting:      {"setting", document.SceneLevel, computed},
	Location:     {"location", document.SceneLevel, computed},
	Time:         {"time", document.SceneLevel, computed},
	TypedSetting: {"typed_setting", document.SceneLevel, computed},
	TypedTime:    {"typed_time", document.SceneLevel, computed},
	Slugline:     {"slugline", document.SceneLevel, computed},
	Cast:         {"cast", document.SceneLevel, list | verbatim},
	Props:        {"props", document.SceneLevel, list | verbatim},
	State:        {"state", document.SceneLevel, list | verbatim},
	Details:      {"details", document.SceneLevel, list | verbatim},
	Act:          {"act", document.SceneLevel, computed},
	Episode:      {"episode", document.EpisodeLevel, numeric},
	Title:        {"title", document.EpisodeLevel, verbatim},
	Scenes:       {"scenes", document.EpisodeLevel, numeric | computed},
	Lines:        {"lines", 0, numeric | computed},
	Chars:        {"chars", 0, numeric | computed},
	FileLine:     {"file_line", 0, numeric | computed},
	Page:         {"page", 0, numeric | computed},
	Eighths:      {"eighths", 0, numeric | computed},
	Position:     {"position", 0, numeric | computed},
}

// ListNames returns the name of each field, indexed by [Field].
func ListNames() []string {
	names := make([]string, len(definitions))
	for f, definition := range definitions {
		names[f] = definition.name
	}
	return names
}

// StoredFields are the fields that together contain all of a document's text. The others are derived from them.
var StoredFields = []Field{Text, Speaker, Voice, Delivery, Heading, Cast, Props, State, Details, Title}

// ListDefaultFields returns the fields that a listing of elements of level has after their address, unless it names others.
func ListDefaultFields(level document.Level) []Field {
	switch level {
	case document.EpisodeLevel:
		return []Field{Title, Scenes, Lines, Chars}
	case document.SceneLevel:
		return []Field{Heading, Cast, Lines, Chars}
	}
	return []Field{Type, Speaker, Voice, Delivery, Text}
}

// ParseField returns the field called name, and reports whether there is one. It ignores case, and accepts "-" for "_",
// "number" for a scene number, and the screenwriting terms for a delivery and a voice.
func ParseField(name string) (Field, bool) {
	switch name = strings.ReplaceAll(strings.ToLower(name), "-", "_"); name {
	case "parenthetical":
		return Delivery, true
	case "number":
		return SceneNumber, true
	case "extension":
		return Voice, true
	}
	index := slices.Index(ListNames(), name)
	return Field(index), index >= 0
}

func (f Field) String() string { return definitions[f].name }

// GetLevel returns the level of the elements that have f. queryLevel, the level that the caller is reading, matters only
// for a field that several levels have.
func (f Field) GetLevel(queryLevel document.Level) document.Level {
	if f == Lines || f == Eighths {
		return min(queryLevel, document.SceneLevel)
	}
	return cmp.Or(definitions[f].level, queryLevel)
}

// IsNumeric reports whether the value of f is an integer.
func (f Field) IsNumeric() bool { return definitions[f].traits&numeric != 0 }

// IsList reports whether f has a list of values.
func (f Field) IsList() bool { return definitions[f].traits&list != 0 }

// IsVerbatim reports whether every value of f occurs in the source text of its element.
func (f Field) IsVerbatim() bool { return definitions[f].traits&verbatim != 0 }

// IsComputed reports whether f depends on other elements, so that only [Field.FormatElement] has its value.
func (f Field) IsComputed() bool { return definitions[f].traits&computed != 0 }

// AreVerbatim reports whether [Field.IsVerbatim] is true of all fields.
func AreVerbatim(fields []Field) bool {
	return !slices.ContainsFunc(fields, func(f Field) bool { return !f.IsVerbatim() })
}

// JoinNames returns the names of fields as a comma-separated list.
func JoinNames(fields []Field) string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.String()
	}
	return strings.Join(names, ",")
}
