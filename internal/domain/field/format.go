package field

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/structure"
)

// FormatElement returns the value of f in element, which is at the level of f, as text.
func (f Field) FormatElement(element *document.Element) string {
	switch f {
	case Setting, Location, Time, TypedSetting, TypedTime:
		element = structure.FindHeadingScene(element)
	case Act:
		return structure.GetAct(element)
	case Scenes, Lines, Chars:
		return strconv.Itoa(f.MeasureSize(element))
	case Page:
		return strconv.Itoa(printout.GetExtent(element).PageNumber)
	case Eighths:
		return strconv.Itoa(printout.GetExtent(element).CountEighths())
	case Position:
		// The first position is 0 for an sc_0 or an ep_0, and otherwise 1.
		if element.GetLevel() == document.SceneLevel || element.GetParent().GetChildren()[0].IsPreamble() {
			return strconv.Itoa(element.GetIndex())
		}
		return strconv.Itoa(element.GetIndex() + 1)
	case FileLine:
		if index := document.GetLineIndex(element); index != nil && !element.GetState().IsNew() {
			return strconv.Itoa(index.FindLine(document.GetStartOffset(element)))
		}
		return ""
	}
	return f.FormatValue(element.GetFields())
}

// FormatInherited is [Field.FormatElement] for element or for its ancestor that has f. It returns "" if f belongs to a
// deeper level.
func (f Field) FormatInherited(element *document.Element) string {
	if owner := element.GetAncestor(f.GetLevel(element.GetLevel())); owner != nil {
		return f.FormatElement(owner)
	}
	return ""
}

// FormatValue returns the value of f in fields as text, or "" if fields do not have it.
func (f Field) FormatValue(fields document.Fields) string {
	switch f {
	case Type:
		return fields.Type.String()
	case Speaker:
		return fields.Speaker
	case Voice:
		return fields.Voice
	case Delivery:
		return fields.Delivery
	case Text, Heading, Title:
		return fields.Text
	case SceneNumber, Setting, Location, Time:
		return heading.GetPart(fields, f.getHeadingPart())
	case TypedSetting:
		return heading.GetTypedPart(fields, heading.Setting)
	case TypedTime:
		return heading.GetTypedPart(fields, heading.Time)
	case Slugline:
		return heading.GetSlugline(fields.Text)
	case Cast:
		return formatMembers(fields.GetLists().Cast)
	case Props:
		return formatMembers(fields.GetLists().Props)
	case Episode:
		return strconv.Itoa(int(fields.Number))
	default:
		return strings.Join(f.GetValues(fields), ", ")
	}
}

func (f Field) getHeadingPart() heading.Part {
	return [...]heading.Part{heading.Number, heading.Setting, heading.Location, heading.Time}[f-SceneNumber]
}

func formatMembers(members []document.Member) string {
	items := make([]string, len(members))
	for i, member := range members {
		items[i] = member.Name + member.Count
		if member.State != "" {
			items[i] += " (" + member.State + ")"
		}
	}
	return strings.Join(items, ", ")
}

// MeasureSize returns the size f of element: its scenes with a heading, its lines, or the characters of their text.
func (f Field) MeasureSize(element *document.Element) int {
	switch level := element.GetLevel(); {
	case f == Scenes:
		return len(element.GetChildren()) - 1
	case f == Lines && level == document.LineLevel:
		return 1
	case f == Lines && level == document.SceneLevel:
		return len(element.GetChildren())
	case level == document.LineLevel:
		return utf8.RuneCountInString(element.GetFields().Text)
	}
	size := 0
	for _, child := range element.GetChildren() {
		size += f.MeasureSize(child)
	}
	return size
}

// ListSpeakers returns the names that have dialogue in scene, in order of their first line.
func ListSpeakers(scene *document.Element) []string {
	var names []string
	var spans []document.Span
	seen := map[string]bool{}
	for _, line := range scene.GetChildren() {
		if line.GetType() != document.Dialogue {
			continue
		}
		speaker := line.GetFields().Speaker
		spans = document.AppendSpeakerSpans(spans[:0], speaker)
		for _, span := range spans {
			name := span.GetText(speaker)
			if key := document.GetNameKey(name); !seen[key] {
				seen[key], names = true, append(names, name)
			}
		}
	}
	return names
}

// ListChangedFields returns the fields that differ between before and after, two versions of one element. A changed
// State is reported as its list.
func ListChangedFields(before, after document.Fields) (changed []Field) {
	for _, f := range [...]Field{Type, Episode, Text, Speaker, Voice, Delivery, Heading, Cast, Props, Details, Title} {
		if f.GetLevel(0) == after.Type.GetLevel() && !f.isEqual(before, after) {
			changed = append(changed, f)
		}
	}
	return changed
}

func (f Field) isEqual(a, b document.Fields) bool {
	switch f {
	case Cast:
		return slices.Equal(a.GetLists().Cast, b.GetLists().Cast)
	case Props:
		return slices.Equal(a.GetLists().Props, b.GetLists().Props)
	}
	return f.FormatValue(a) == f.FormatValue(b)
}
