package entity

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/lexicon"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// longerName is an entity whose name has a shorter name between prefix and suffix.
type longerName struct {
	Ref
	prefix, suffix string
}

// newLongerName divides the name of entity around name, which it contains.
func newLongerName(entity *Entity, name string) longerName {
	span, _ := findWord(entity.Name, name, 0)
	return longerName{entity.Ref, entity.Name[:span.Start], entity.Name[span.End:]}
}

// findLongerNames returns the entities whose names contain name and more, except cues that include a description.
func (x *Index) findLongerNames(name string) []*Entity {
	var entities []*Entity
	for _, entity := range x.Entities {
		if len(entity.Name) <= len(name) || !ContainsWord(entity.Name, name) || isNameVariant(entity.Name, name) {
			continue
		}
		if _, hasDescription := parseDescriptiveCue(entity.FirstElement); !hasDescription {
			entities = append(entities, entity)
		}
	}
	return entities
}

// isDecoratedName reports whether longer only adds punctuation to the shorter name: *LARA.
func (longer longerName) isDecoratedName() bool {
	return !strings.ContainsFunc(longer.prefix+longer.suffix, func(r rune) bool { return !unicode.IsPunct(r) })
}

// isVoiceOfName reports whether longer is the cue of a character who is heard and not seen: MARA'S VOICE, 阿禾的声音.
func (longer longerName) isVoiceOfName() bool {
	suffix := strings.Replace(strings.ToLower(longer.suffix), "’", "'", 1)
	return longer.prefix == "" && (suffix == "'s voice" || suffix == "' voice" || suffix == "的声音")
}

// isShotOfName reports whether longer, a location, has the shorter name as the subject of a shot, and not within a
// proper name: ROOF - ON MARA, unlike MARA STREET and MARA - HARBOR.
func (longer longerName) isShotOfName() bool {
	previous, next := getLastWord(longer.prefix), getFirstWord(longer.suffix)
	return (previous+next != "" || strings.ContainsAny(longer.prefix, "-–—")) && (previous == "" || shotWords.containsWord(previous)) && (next == "" || shotWords.containsWord(next))
}

// isFormOfName reports whether longer is character with a prefix or a number, by the evidence that one of the two speaks in
// a scene that lists only the other: 少年阿禾 or 阿禾2 where the cast has 阿禾, and 阿禾 where it has 村长阿禾.
func isFormOfName(longer *Entity, character Ref) bool {
	isCharacterListed := func(scene *document.Element) bool {
		return scene != nil && slices.ContainsFunc(scene.GetFields().GetLists().Cast, character.matchesMember)
	}
	switch {
	case strings.TrimFunc(newLongerName(longer, character.Name).suffix, unicode.IsDigit) != "" || utf8.RuneCountInString(character.Name) < 2:
		return false
	case longer.ListingCount == 0:
		return isCharacterListed(longer.FirstElement.GetAncestor(document.SceneLevel))
	}
	return longer.SpeechCount == 0 && !slices.ContainsFunc(longer.listingScenes, isCharacterListed) &&
		slices.ContainsFunc(longer.listingScenes, func(scene *document.Element) bool { return HasSpeech(scene, character.Name) })
}

// isNamedAfter reports whether longer is a relative of the character called name, or that character at another age:
// MARA'S AUNT, 阿禾母亲, YOUNG MARA. An age before a role, as in OLD MAN, makes it another person.
func (longer longerName) isNamedAfter(name string) bool {
	switch {
	case utf8.RuneCountInString(name) < 2 || longer.suffix == "儿":
		return false
	case longer.suffix == "":
		isRole := IsExtra(name) || lexicon.ContainsWord(name) || wordSet(" man woman boy girl lady guy kid child ").containsWord(name)
		return !isRole && wordSet(" young younger old older adult teen teenage little 小 少年 幼年 童年 青年 中年 老年 成年 年幼 年轻 ").containsWord(strings.TrimRight(longer.prefix, " 的"))
	}
	return longer.prefix == "" && (isKinshipTerm(longer.suffix) || startsWithPossessive(longer.suffix))
}

// isDerivedFrom reports whether the name of base within longer still refers to base: MARA'S ROOM,
// 阿禾的妈妈, 老杜家, PIER - NORTH END.
func (longer longerName) isDerivedFrom(base Ref) bool {
	before, after := longer.prefix, longer.suffix
	switch {
	case base.Kind == Character:
		if longer.Kind == Location && !textutil.HasHan(base.Name) && longer.isShotOfName() {
			return true
		} else if strings.EqualFold(getFirstWord(after), "and") || strings.HasPrefix(after, " & ") {
			return strings.ContainsAny(after, "'’")
		}
		return startsWithPossessive(after) || textutil.HasAnyPrefix(after, "的", " POV") || longer.Kind != Character && textutil.HasHan(base.Name) && !isToponymSuffix(after)
	case base.Kind == Location && longer.Kind == Location:
		isBoundary := func(r rune) bool { return r == 0 || strings.ContainsRune("-–—·•,，(（", r) }
		return isBoundary(textutil.GetLastRune(strings.TrimSpace(before))) && isBoundary(textutil.GetFirstRune(strings.TrimSpace(after)))
	}
	return false
}

// findEnclosingKind returns the kind of an entry of f.longerNames that o is part of, or 0.
func (f *mentionFinder) findEnclosingKind(o occurrence) Kind {
	for _, longer := range f.longerNames {
		prefix, suffix := o.before[max(len(o.before)-len(longer.prefix), 0):], o.after[:min(len(longer.suffix), len(o.after))]
		if !strings.EqualFold(prefix, longer.prefix) || !strings.EqualFold(suffix, longer.suffix) {
			continue
		}
		// "young Edward" is Edward, even if YOUNG EDWARD is another character.
		if f.Kind != Character || detectCase(prefix+suffix) != lowerCase {
			return longer.Kind
		}
	}
	return 0
}
