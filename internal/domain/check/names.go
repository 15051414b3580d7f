package check

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/entity"
	"github.com/doctool/doctool/internal/domain/fuzzy"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// maxNameBytes bounds the number of index keys for one name.
const maxNameBytes = 40

// checkNames returns the findings for misspelled character names and for the speakers in unlisted.
func checkNames(entities *entity.Index, unlisted []unlistedSpeaker) (findings []Finding) {
	corrections := map[*entity.Entity]*entity.Entity{}
	for typo, intended := range iterateTypos(entities.ListByUsage(entity.Character)) {
		message := fmt.Sprintf("%s (uses: %d) may be a typo for %s (%d)", typo.Name, countUses(typo), intended.Name, countUses(intended))
		finding := Finding{SimilarNames, typo.FirstElement, message, buildMergeFix(typo, intended)}
		scene := typo.FirstElement.GetAncestor(document.SceneLevel)
		similar := newCastList(scene, scene.GetFields()).findSimilarMembers(entities, typo)
		if other := slices.IndexFunc(similar, func(member *entity.Entity) bool { return member != intended }); other >= 0 && typo.SpeechCount > 0 && !isSameSpelling(typo, intended) {
			finding.Message, finding.Fix = message+" or "+similar[other].Name, Fix{}
		} else {
			corrections[typo] = intended
		}
		findings = append(findings, finding)
	}
	return append(findings, checkUnlistedSpeakers(entities, corrections, unlisted)...)
}

// findSimilarMembers returns the members of c whose names are at most one edit from that of character, and that no
// list has together with it.
func (c *castList) findSimilarMembers(entities *entity.Index, character *entity.Entity) (similar []*entity.Entity) {
	letters := textutil.GetSearchKey(character.Name)
	for _, member := range c.members[:min(len(c.members), maxLinearSearchMembers)] {
		listed := entities.GetEntity(newCharacterRef(member.Name))
		if listed != character && member.Count == "" && !slices.Contains(similar, listed) && fuzzy.ComputeDistance(letters, textutil.GetSearchKey(member.Name)) <= 1 && !character.IsListedWith(listed) {
			similar = append(similar, listed)
		}
	}
	return similar
}

// isAnsweredBy reports whether line is a speech that directly precedes or follows a speech by name, which makes
// the two speakers different characters.
func isAnsweredBy(line *document.Element, name string) bool {
	return line.GetType() == document.Dialogue && slices.ContainsFunc([]*document.Element{line.GetSibling(-1), line.GetSibling(1)}, func(other *document.Element) bool {
		return other != nil && other.GetType() == document.Dialogue && other.GetFields().Voice+line.GetFields().Voice == "" && other.GetFields().IsSpokenBy(name)
	})
}

// isSameSpelling reports whether the names of a and b differ only in spacing and punctuation.
func isSameSpelling(a, b *entity.Entity) bool {
	return textutil.GetSearchKey(a.Name) == textutil.GetSearchKey(b.Name)
}

func buildMergeFix(typo, intended *entity.Entity) Fix {
	return newFix(nil, "entity merge", "name", typo.String(), "into", intended.Name)
}

func countUses(character *entity.Entity) int { return character.SpeechCount + character.ListingCount }

// isFarMoreFrequent reports whether frequent has at least 20 times the uses of candidate.
func isFarMoreFrequent(frequent, candidate *entity.Entity) bool {
	return countUses(frequent) >= 20*countUses(candidate)
}

// iterateTypos yields each probably misspelled name in characters, with the intended one. characters
// must be sorted by descending use.
//
// Two names at edit distance 1 are equal after deleting at most one letter from each, so an index
// of those deletions finds them without comparing every pair. A key keeps only its most used name.
func iterateTypos(characters []*entity.Entity) iter.Seq2[*entity.Entity, *entity.Entity] {
	return func(yield func(typo, intended *entity.Entity) bool) {
		index := map[string]*entity.Entity{}
		for _, candidate := range characters {
			if entity.IsExtra(candidate.Name) || len(candidate.Name) > maxNameBytes {
				continue
			}
			var intended *entity.Entity
			for _, key := range listDeletionKeys(candidate.Name) {
				switch other := index[key]; {
				case other == nil:
					index[key] = candidate
				case other != candidate && (intended == nil || countUses(other) > countUses(intended)) && isTypo(candidate, other):
					intended = other
				}
			}
			if intended != nil && !yield(candidate, intended) {
				return
			}
		}
	}
}

// listDeletionKeys returns the letters of name, followed by each variant with one letter deleted.
func listDeletionKeys(name string) []string {
	letters := textutil.GetSearchKey(name)
	keys := []string{letters}
	for i, r := range letters {
		keys = append(keys, letters[:i]+letters[i+len(string(r)):])
	}
	return keys
}

// isTypo reports whether the name of candidate is probably a misspelling of the name of frequent.
func isTypo(candidate, frequent *entity.Entity) bool {
	a, b := textutil.GetSearchKey(candidate.Name), textutil.GetSearchKey(frequent.Name)
	// Two uses suffice to establish a spelling against one use of the same letters in another order.
	isTransposed := countUses(candidate) == 1 && countUses(frequent) > 1 && !textutil.HasHan(a) && slices.Equal(slices.Sorted(strings.SplitSeq(a, "")), slices.Sorted(strings.SplitSeq(b, "")))
	isEstablished := countUses(candidate)*3 > countUses(frequent) && !isTransposed || candidate.SceneCount > 3 && !isFarMoreFrequent(frequent, candidate)
	switch {
	case a == b:
		return a != ""
	case isEstablished || fuzzy.ComputeDistance(a, b) != 1 || candidate.IsListedWith(frequent):
		return false
	case textutil.HasHan(a):
		return isChineseTypo(candidate, frequent, a, b)
	}
	prefix, suffix := document.MeasureCommonAffixes(a, b)
	differing := a[prefix:len(a)-suffix] + b[prefix:len(b)-suffix]
	isPlural := suffix == 0 && differing == "S" || strings.HasSuffix(a, "MEN") != strings.HasSuffix(b, "MEN")
	isOtherTitle := prefix == 2 && strings.HasPrefix(a, "MR")
	// MARA and SARA are two characters, but MRAA and MARRA are typos for MARA.
	isOtherName := len(a) == len(b) && len(differing) == 2 && (prefix == 0 || len(a) < 5)
	return max(len(a), len(b)) >= 4 && !isPlural && !isOtherTitle && !isOtherName
}

// isChineseTypo is [isTypo] for names whose letters are a and b. Relatives' names also differ by one
// character, so candidate must occur in a scene in which frequent is expected.
func isChineseTypo(candidate, frequent *entity.Entity, a, b string) bool {
	if candidate.ListingCount > 0 && candidate.SpeechCount > 0 || strings.ContainsAny(a, "父母爸妈爷奶男女") || isCommonNoun(a) && isCommonNoun(b) && isRole(a) {
		return false
	}
	scene := candidate.FirstElement.GetAncestor(document.SceneLevel)
	isListed, hasSpeech := newCastList(scene, scene.GetFields()).containsName(frequent.Name), entity.HasSpeech(scene, frequent.Name)
	if candidate.SpeechCount == 0 {
		return hasSpeech && !isListed
	}
	prefix, _ := document.MeasureCommonAffixes(a, b)
	hasSameSurname, isShort := prefix > 0, min(len(a), len(b)) < len("三个字")
	if isShort && isAnsweredBy(candidate.FirstElement, frequent.Name) {
		return false
	}
	return isListed && len(a) == len(b) && (!hasSpeech || isFarMoreFrequent(frequent, candidate) && hasSameSurname) ||
		!isShort && (isListed || hasSpeech) && candidate.SpeechCount <= 2
}
