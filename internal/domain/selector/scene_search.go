package selector

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/address"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// sceneSearchPrefix starts an address that names a scene by words in it, such as "sc~science fair".
const sceneSearchPrefix = "sc~"

// parseSceneSearchTerm parses text, and reports whether it is a scene search with at least one letter or digit. An
// episode may precede the search: "ep_3/sc~pier".
func parseSceneSearchTerm(text string) (term, bool) {
	scope, phrase, isSearch := strings.Cut(text, sceneSearchPrefix)
	episode, hasEpisode := strings.CutSuffix(scope, "/")
	if parsed, ok := address.ParseAddress(episode); !isSearch || scope != "" && (!hasEpisode || !ok || parsed.Level != address.EpisodeLevel || parsed.Revision != "") {
		return term{}, false
	}
	t := parsePositionalTerm("ep_1/sc_1") // only its level is meaningful until the search is resolved
	t.text, t.searchEpisode = text, episode
	for word := range strings.FieldsSeq(phrase) {
		if key := textutil.GetSearchKey(word); key != "" {
			t.searchWords = append(t.searchWords, key)
		}
	}
	return t, t.searchWords != nil
}

// resolveSceneSearch returns t with the position of the one scene whose heading has its words, as a phrase or in any
// order. Unless a heading has the phrase, a scene that has it in a line matches too.
func (r *Resolver) resolveSceneSearch(t term) (term, error) {
	phrase := strings.Join(t.searchWords, "")
	hasPhrase := func(element *document.Element) bool {
		return containsSearchKey(element.GetOrigin().GetFields().Text, phrase)
	}
	findScenes := func(isMatch func(scene *document.Element) bool) []*document.Element {
		return slices.DeleteFunc(slices.Clone(r.Document.GetOriginalScenes()), func(scene *document.Element) bool {
			return !t.includesScene(scene) || !isMatch(scene)
		})
	}
	searchesLines := len(findScenes(hasPhrase)) == 0
	matches := findScenes(func(scene *document.Element) bool {
		return hasPhrase(scene) || t.matchesWords(scene.GetOrigin().GetFields().Text) || searchesLines && slices.ContainsFunc(scene.GetOrigin().GetChildren(), hasPhrase)
	})
	if len(matches) == 1 {
		t.Start = matches[0].GetOrigin().GetAddress().WithRevision("")
		return t, nil
	}
	err := diagnostic.FromError(newSymbolError(t.text, matches))
	if len(matches) > 1 {
		return t, appendFirstLines(err, matches)
	}
	// Words that are spread over a scene are too weak to select it, but they identify candidates.
	if similar := findScenes(func(scene *document.Element) bool {
		texts := []string{scene.GetOrigin().GetFields().Text}
		for _, line := range scene.GetOrigin().GetChildren() {
			texts = append(texts, line.GetOrigin().GetFields().Text)
		}
		return t.matchesWords(strings.Join(texts, " "))
	}); len(similar) > 0 {
		err.WithCandidates(NewCandidates(similar)...).WithHint("the words occur separately in %s", document.FormatCount(len(similar), "scene"))
	}
	return t, err
}

// appendFirstLines adds the start of each of scenes to its candidate in err, since similar headings do not tell them apart.
func appendFirstLines(err *diagnostic.Error, scenes []*document.Element) error {
	for i := range err.Candidates {
		if lines := scenes[i].GetOrigin().GetChildren(); len(lines) > 0 {
			err.Candidates[i].Text += " / " + document.TruncateText(NewCandidate(lines[0]).Text, 60)
		}
	}
	return err
}

// matchesWords reports whether text has every word of the scene search t.
func (t term) matchesWords(text string) bool {
	return !slices.ContainsFunc(t.searchWords, func(word string) bool { return !containsSearchKey(text, word) })
}

// containsSearchKey reports whether the search key of text contains key, starting anywhere but between two Latin letters:
// "int" is not in "point".
func containsSearchKey(text, key string) bool {
	textKey, keyOffset, previous := textutil.GetSearchKey(text), 0, ' '
	if !strings.Contains(textKey, key) {
		return false
	}
	for _, r := range text {
		if isInsideWord := textutil.IsLatin(previous) && textutil.IsLatin(r); !isInsideWord && strings.HasPrefix(textKey[keyOffset:], key) {
			return true
		}
		keyOffset, previous = keyOffset+len(textutil.GetSearchKey(string(r))), r
	}
	return false
}

// includesScene reports whether scene is in the episode to which the scene search t is limited, if any.
func (t term) includesScene(scene *document.Element) bool {
	episode, isLimited := address.ParseAddress(t.searchEpisode)
	return !isLimited || episode.NamesEpisode(scene.GetOrigin().GetAddress())
}
