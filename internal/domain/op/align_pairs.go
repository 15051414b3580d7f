package op

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/selector"
)

// alignPairs returns, for each of pairs, the index of the one of lines whose text is its From, or -1. A pair whose text
// is unique may be in any order. Any other takes the line that is closest to those of its neighbors, and is an error if
// several are equally close.
func alignPairs(pairs []Pair, lines []*document.Element) ([]int, error) {
	getKey := func(text string) string { return strings.Join(strings.Fields(normalizeTypography(text)), " ") }
	pairKeys, lineKeys := make([]string, len(pairs)), make([]string, len(lines))
	pairCounts, linesByKey := map[string]int{}, map[string][]int{}
	for i, pair := range pairs {
		pairKeys[i] = getKey(pair.From)
		pairCounts[pairKeys[i]]++
	}
	for i, line := range lines {
		lineKeys[i] = getKey(line.GetFields().Text)
		linesByKey[lineKeys[i]] = append(linesByKey[lineKeys[i]], i)
	}
	newAmbiguityError := func(pairIndex int, lineIndexes ...int) error {
		var candidates []*document.Element
		for _, index := range lineIndexes {
			candidates = append(candidates, lines[index])
		}
		return diagnostic.New(diagnostic.AmbiguousMatch, "the order of the table does not determine the line of the row %q", document.TruncateText(pairs[pairIndex].From, 60)).
			WithCandidates(selector.NewCandidates(candidates)...).WithHint("select only the scenes, speaker or type that the table covers")
	}

	orderedPairs, latest := findCommonSubsequence(pairKeys, lineKeys)
	// Without a text whose lines all have a pair, the whole table could fit another passage.
	isAnchor := func(pairIndex int) bool {
		return len(linesByKey[pairKeys[pairIndex]]) == pairCounts[pairKeys[pairIndex]]
	}
	if len(orderedPairs) > 0 && !slices.ContainsFunc(orderedPairs, isAnchor) {
		return nil, newAmbiguityError(orderedPairs[0], linesByKey[pairKeys[orderedPairs[0]]]...)
	}
	// Moving every match up to its successor, and then back to its predecessor, closes the gaps at both ends. A match
	// that moves back has several lines between the same neighbors.
	for i := len(latest) - 2; i >= 0; i-- {
		candidates := linesByKey[pairKeys[orderedPairs[i]]]
		end, _ := slices.BinarySearch(candidates, latest[i+1])
		latest[i] = candidates[end-1]
	}
	lineIndexes, previous := slices.Repeat([]int{-1}, len(pairs)), -1
	for i, pairIndex := range orderedPairs {
		if i > 0 {
			candidates := linesByKey[pairKeys[pairIndex]]
			start, _ := slices.BinarySearch(candidates, previous+1)
			if i+1 < len(latest) && candidates[start] != latest[i] {
				return nil, newAmbiguityError(pairIndex, candidates[start], latest[i])
			}
			latest[i] = candidates[start]
		}
		lineIndexes[pairIndex], previous = latest[i], latest[i]
	}
	for i, key := range pairKeys {
		switch candidates := linesByKey[key]; {
		case lineIndexes[i] >= 0 || len(candidates) == 0:
		case len(candidates) == 1 && pairCounts[key] == 1:
			lineIndexes[i] = candidates[0]
		default:
			return nil, newAmbiguityError(i, candidates...)
		}
	}
	return lineIndexes, nil
}

// findCommonSubsequence returns the indexes in a and in b of a longest common subsequence.
func findCommonSubsequence(a, b []string) (aIndexes, bIndexes []int) {
	var previous diff.Hunk
	for _, hunk := range append(diff.CompareSequences(a, b), diff.Hunk{OldStart: len(a)}) {
		for offset := range hunk.OldStart - previous.OldEnd {
			aIndexes, bIndexes = append(aIndexes, previous.OldEnd+offset), append(bIndexes, previous.NewEnd+offset)
		}
		previous = hunk
	}
	return aIndexes, bIndexes
}
