package check

import (
	"fmt"
	"slices"

	"github.com/doctool/doctool/internal/domain/document"
)

func getEpisodeNumber(episode *document.Element) int { return episode.GetAddress().Episode }

// checkEpisodeNumbers returns the episodes of doc that are duplicated, out of order or after a gap.
func checkEpisodeNumbers(doc *document.Document) (findings []Finding) {
	episodes := doc.GetEpisodes()
	exists := map[int]bool{}
	for _, episode := range episodes {
		exists[getEpisodeNumber(episode)] = true
	}
	// A title, an outline entry or an appendix item has the number of an episode, but no scenes.
	type episodeKey struct {
		number    int
		hasScenes bool
	}
	seen := map[episodeKey]bool{}
	for i, episode := range episodes {
		if episode.IsPreamble() { // each file of a directory can have one
			continue
		}
		key := episodeKey{getEpisodeNumber(episode), len(episode.GetChildren()) > 1}
		if seen[key] && key.hasScenes && restartsEpisodes(episode) {
			findings = append(findings, Finding{NumberOrder, episode, "the episode numbers restart, as after an outline or in a collection of scripts", Fix{}})
			seen = map[episodeKey]bool{key: true}
			continue
		}
		if seen[key] && isDoubledByConvention(episode) {
			findings = append(findings, Finding{NumberOrder, episode, "consecutive episode numbers each occur twice, as with a cover page for each episode", Fix{}})
			continue
		}
		isRepeat := seen[key] || seen[episodeKey{key.number, !key.hasScenes}]
		isEmpty := !key.hasScenes && len(episode.GetChildren()[0].GetChildren()) == 0
		isDuplicate := seen[key] || isEmpty && isRepeat
		if seen[key] = true; isDuplicate && isOutlineEntry(episode) {
			continue
		} else if isDuplicate {
			findings = append(findings, buildDuplicateEpisodeFinding(episode))
			continue
		}
		if isRepeat {
			message := fmt.Sprintf("an earlier episode is numbered %d too, and one of the two has no scene heading", key.number)
			findings = append(findings, Finding{NumberOrder, episode, message, Fix{}})
			continue
		}
		if i == 0 || getEpisodeNumber(episodes[i-1]) == 0 || episodes[i-1].GetAddress().Occurrence > 1 {
			continue
		}
		rule := NumberOrder
		if number, previous := getEpisodeNumber(episode), getEpisodeNumber(episodes[i-1]); number > previous+1 && !exists[previous+1] && !endsWithNextEpisode(episodes[i-1]) {
			rule = NumberGap
		} else if number >= previous {
			continue
		}
		finding := Finding{rule, episode, describeEpisodeOrder(episode, episodes[i-1]), buildEpisodeRenumberFix(episode, episodes[len(episodes)-1])}
		if predecessor := findDistantPredecessor(episode); predecessor != nil {
			finding.Fix = newFix(episode, "move")
			finding.Fix.After = predecessor
		}
		findings = append(findings, finding)
	}
	return findings
}

// isDoubledByConvention reports whether episode repeats the number directly before it, and an adjacent number is doubled too.
func isDoubledByConvention(episode *document.Element) bool {
	hasNumber := func(offset, difference int) bool {
		other := episode.GetSibling(offset)
		return other != nil && getEpisodeNumber(other) == getEpisodeNumber(episode)+difference
	}
	return hasNumber(-1, 0) && (hasNumber(1, 1) && hasNumber(2, 1) || hasNumber(-2, -1) && hasNumber(-3, -1))
}

// restartsEpisodes reports whether episode, which repeats a number, starts another script: it is episode 1, and either
// notes such as a title and biographies precede it, or it follows a later episode and precedes episode 2.
func restartsEpisodes(episode *document.Element) bool {
	previous, next := episode.GetSibling(-1), episode.GetSibling(1)
	if getEpisodeNumber(episode) != 1 {
		return false
	}
	lines := previous.GetChildren()[len(previous.GetChildren())-1].GetChildren()
	return len(lines) > 0 && lines[len(lines)-1].GetType() == document.Note || getEpisodeNumber(previous) > 1 && next != nil && getEpisodeNumber(next) == 2
}

// findDistantPredecessor returns the episode after which episode is missing, if that is several episodes earlier, or nil.
// Such an episode is more probably misplaced than misnumbered.
func findDistantPredecessor(episode *document.Element) *document.Element {
	const minDistance = 4
	number := getEpisodeNumber(episode)
	for _, predecessor := range episode.GetDocument().FindEpisodes(number - 1) {
		if episode.GetIndex()-predecessor.GetIndex() >= minDistance && getEpisodeNumber(predecessor.GetSibling(1)) == number+1 {
			return predecessor
		}
	}
	return nil
}

// isOutlineEntry reports whether episode and a neighbor both repeat a number, and have neither a scene heading nor a speech.
func isOutlineEntry(episode *document.Element) bool {
	isBareRepeat := func(other *document.Element) bool {
		return other != nil && other.GetAddress().Occurrence > 1 && len(other.GetChildren()) == 1 && !slices.ContainsFunc(other.GetChildren()[0].GetChildren(), isSpeech)
	}
	return isBareRepeat(episode) && (isBareRepeat(episode.GetSibling(-1)) || isBareRepeat(episode.GetSibling(1)))
}

// endsWithNextEpisode reports whether the last scene of episode has the next episode's prefix. That episode's heading
// is then missing, which [findWrongPrefix] reports.
func endsWithNextEpisode(episode *document.Element) bool {
	last := parseNumberedScene(episode.GetChildren()[len(episode.GetChildren())-1])
	return last.hasPrefix() && last.Episode == getEpisodeNumber(episode)+1
}

func describeEpisodeOrder(episode, previous *document.Element) string {
	return fmt.Sprintf("episode %d follows %d", getEpisodeNumber(episode), getEpisodeNumber(previous))
}

// buildEpisodeRenumberFix returns the fix that renumbers the episodes from first to last.
func buildEpisodeRenumberFix(first, last *document.Element) Fix {
	fix := newFix(first, "set number", "level", "episode", "to", "auto")
	fix.To = last
	return fix
}

// buildDuplicateEpisodeFinding returns the finding for episode, whose number an earlier one has. Its
// fix renumbers up to the first unused number, or to the end if none is near.
func buildDuplicateEpisodeFinding(episode *document.Element) Finding {
	const maxSearchDistance = 200
	episodes, first := episode.GetParent().GetChildren(), episode.GetIndex()
	last, number := first, getEpisodeNumber(episodes[first-1])+1
	for ; last+1 < len(episodes) && getEpisodeNumber(episodes[last+1]) <= number; last, number = last+1, number+1 {
		if last-first > maxSearchDistance {
			last = len(episodes) - 1
			break
		}
	}
	message := fmt.Sprintf("an earlier episode is numbered %d too", getEpisodeNumber(episode))
	return Finding{DuplicateNumber, episode, message, buildEpisodeRenumberFix(episode, episodes[last])}
}
