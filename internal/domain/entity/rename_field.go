package entity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// hasOldName reports whether name is the entity's old name or one of its aliases.
func (r *renamer) hasOldName(name string) bool {
	return slices.ContainsFunc(r.allNames, func(pair op.Pair) bool { return document.IsSameName(pair.From, name) })
}

// renameInSpeaker returns speaker, the speaker field of line, with the new name, and reports whether it had the old one.
func (r *renamer) renameInSpeaker(line *document.Element, speaker string) (string, bool) {
	switch {
	case len(speaker) == len(r.From.Name) && document.IsSameName(speaker, r.From.Name):
		return r.newNames.matchCase(speaker), true
	case !ContainsWord(speaker, r.From.Name):
		return speaker, false
	}
	if renamed, ok := r.renameInSpans(speaker, document.AppendSpeakerSpans(nil, speaker)); ok {
		return renamed, true
	}
	name, hasDescription := parseDescriptiveCue(line)
	description, startsWithName := strings.CutPrefix(speaker, name)
	if !hasDescription || !startsWithName {
		return speaker, false
	}
	// The description is prose, and can mention another character: 阿禾瞪着老杜.
	description = r.renameInProse(line, description, descriptionProse)
	if name == r.From.Name {
		return r.To.Name + description, true
	}
	return name + description, false
}

// parseDescriptiveCue reports whether the format warns that the speaker of line is more than a name. name is the
// speaker's prefix if the rest is a delivery, as in 阿禾怒骂, and otherwise "".
func parseDescriptiveCue(line *document.Element) (name string, hasDescription bool) {
	if line.GetType() != document.Dialogue || !textutil.HasHan(line.GetOrigin().GetFields().Speaker) {
		return "", false
	}
	for _, warning := range line.GetSource().GetWarnings(line.GetBlock()) {
		switch warning.Kind {
		case document.DeliveryInSpeaker:
			return warning.Name, true
		case document.PossibleAction:
			return "", true
		}
	}
	return "", false
}

// renameInSpans replaces the old name in text, a list whose names are at spans, and reports whether it was there. If the
// list already has the new name, the old one is removed with its separator.
func (r *renamer) renameInSpans(text string, spans []document.Span) (renamed string, isFound bool) {
	hasNewName := !r.changesOnlyCase() &&
		slices.ContainsFunc(spans, func(span document.Span) bool { return document.IsSameName(span.GetText(text), r.To.Name) })
	var result strings.Builder
	copied := int32(0)
	for i, span := range spans {
		if renamed, isJoined := r.renameInJoinedEntry(span.GetText(text)); isJoined {
			result.WriteString(text[copied:span.Start] + renamed)
			copied, isFound = span.End, true
		}
		if !isNameVariant(span.GetText(text), r.From.Name) {
			continue
		}
		isFound = true
		switch {
		case !hasNewName:
			result.WriteString(text[copied:span.Start] + r.newNames.matchCase(span.GetText(text)))
			copied = span.End
		case i+1 < len(spans) && result.Len() == 0 && copied == span.Start:
			copied = spans[i+1].Start
		case i > 0:
			result.WriteString(text[copied:max(copied, spans[i-1].End)])
			copied = span.End
		}
	}
	return result.String() + text[copied:], isFound
}

// renameInJoinedEntry returns name with the new name, if it is one of the finder's joined entries or, with
// IncludeMentions, of its derived ones.
func (r *renamer) renameInJoinedEntry(name string) (renamed string, isJoined bool) {
	isEntry := func(entry longerName) bool { return document.IsSameName(entry.Name, name) }
	if !slices.ContainsFunc(r.finder.joinedEntries, isEntry) && (!r.IncludeMentions || !slices.ContainsFunc(r.finder.derivedEntries, isEntry)) {
		return name, false
	}
	span, isFound := findWord(name, r.From.Name, 0)
	if !isFound || r.isInNewName(name, span) {
		return name, false
	}
	return document.ReplaceSpan(name, span, r.newNames.matchCase(span.GetText(name))), true
}

func (r *renamer) renameInLocation(scene document.Fields) (_ document.Fields, isFound bool, err error) {
	location := heading.GetPart(scene, heading.Location)
	if location, isFound = r.renameInSpans(location, splitLocations(location)); isFound {
		scene, err = heading.SetPart(scene, heading.Location, location)
	}
	return scene, isFound, err
}

// renameInList renames the entry in the cast or props of fields, the fields of scene, and reports whether it did. If
// the old name still speaks in unselected lines, its entry stays and the new name is added after it.
func (r *renamer) renameInList(scene *document.Element, fields document.Fields) (document.Fields, bool) {
	members := slices.Clone(r.From.Kind.getMembers(fields))
	hasJoinedEntry := false
	for i := len(members) - 1; i >= 0; i-- {
		if renamed, isJoined := r.renameInJoinedEntry(members[i].Name); isJoined && !r.selectsLines {
			members[i].Name, hasJoinedEntry = renamed, true
			members = slices.Replace(members, i, i+1, splitMember(members[i])...)
		}
	}
	oldIndex, newIndex := slices.IndexFunc(members, r.From.matchesMember), slices.IndexFunc(members, r.To.matchesMember)
	if oldIndex < 0 && hasJoinedEntry {
		return r.From.Kind.withMembers(fields, members), true
	} else if oldIndex < 0 {
		return fields, false
	}
	switch stillSpeaks := r.selectsLines && r.From.Kind == Character && HasSpeech(scene, r.From.Name); {
	case stillSpeaks && (newIndex >= 0 || !HasSpeech(scene, r.To.Name)):
		return fields, false
	case stillSpeaks:
		members = slices.Insert(members, oldIndex+1, document.Member{Name: r.newNames.matchCase(members[oldIndex].Name)})
	case newIndex >= 0 && newIndex != oldIndex:
		members[newIndex] = mergeMembers(members[newIndex], members[oldIndex])
		members = slices.DeleteFunc(members, r.From.matchesMember)
	default:
		for i, member := range members {
			if r.From.matchesMember(member) {
				members[i].Name = r.newNames.matchCase(member.Name)
			}
		}
	}
	return r.From.Kind.withMembers(fields, members), true
}

// splitMember returns the members that the name of member parses as. The space in "Mara Jonas" becomes a separator when
// either name is changed to Chinese. The last one keeps the state and the count.
func splitMember(member document.Member) []document.Member {
	parts := heading.ParseMembers(member.Name)
	if len(parts) < 2 {
		return []document.Member{member}
	}
	member.Name = parts[len(parts)-1].Name
	return append(parts[:len(parts)-1], member)
}

// mergeMembers returns target with the state of source added, and with its count if target has none.
func mergeMembers(target, source document.Member) document.Member {
	target.Count = cmp.Or(target.Count, source.Count)
	switch {
	case target.State == "" || source.State == "" || target.State == source.State:
		target.State = cmp.Or(target.State, source.State)
	case textutil.HasHan(target.State):
		target.State += "，" + source.State
	default:
		target.State += ", " + source.State
	}
	return target
}

// HasSpeech reports whether the character name speaks in scene.
func HasSpeech(scene *document.Element, name string) bool {
	return slices.ContainsFunc(scene.GetChildren(), func(line *document.Element) bool {
		return line.GetType() == document.Dialogue && line.GetFields().IsSpokenBy(name)
	})
}
