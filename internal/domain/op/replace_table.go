package op

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/pattern"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// Pair is a literal and its replacement.
type Pair struct{ From, To string }

// PairResult is the number of occurrences of one [Pair] that were replaced.
type PairResult struct {
	Pair
	HitCount int
}

// ReplaceTable replaces several literals simultaneously, so that no replacement is replaced again. Of two overlapping
// occurrences it replaces the longer, or else the earlier.
type ReplaceTable struct {
	Selector *selector.Selector
	// Pairs have distinct, non-empty values of From.
	Pairs []Pair
	// IgnoreCase matches From in any case. KeepCase also gives To the capitals of each match.
	IgnoreCase, KeepCase bool
	// IsWholeWord excludes the matches that start or end inside a word.
	IsWholeWord bool
	// Notes describe the rows of the table that Pairs omits. The effect repeats them.
	Notes []string
}

// RequiresPreview implements [Operation].
func (ReplaceTable) RequiresPreview() bool { return true }

// ApplyTo implements [Operation].
func (op ReplaceTable) ApplyTo(tx *Transaction) (Effect, error) {
	selection, err := tx.ResolveSelector(op.Selector, selector.AccessKeep)
	if err != nil {
		return Effect{}, err
	}
	matcher, log := newPairMatcher(op), &rewriteLog{}
	effect, err := tx.rewriteSelection(selection, nil, log.recordTexts(matcher.rewriteText))
	hitCounts, partialWords := make([]int, len(op.Pairs)), partialWordCounter{}
	for _, text := range log.listOldTexts(effect) {
		for _, match := range matcher.findMatches(text) {
			hitCounts[match.pairIndex]++
			partialWords.addMatch(text, match.Span)
		}
	}
	effect.Subject, effect.Notes = nil, slices.Concat(op.Notes, partialWords.formatNotes())
	logIndex := len(tx.replacementLog)
	for i, hitCount := range hitCounts {
		pair := op.Pairs[i]
		tx.RecordReplacement(hitCount, listReplacementForms(pair, op.KeepCase)...)
		search := literalSearch{from: pair.From, to: pair.To, ignoresCase: op.IgnoreCase, isWholeWord: op.IsWholeWord, selection: selection, logIndex: logIndex, hasSkips: len(effect.Skips) > 0, isTableRow: true}
		effect.Pairs = append(effect.Pairs, PairResult{pair, hitCount})
		effect.Sweeps = append(effect.Sweeps, search.newSweep())
	}
	return effect, err
}

// ValidatePairs returns pairs without repeated ones, or an error if a From is empty or has two different replacements.
func ValidatePairs(pairs []Pair) (distinct []Pair, _ error) {
	replacements := map[string]string{}
	for _, pair := range pairs {
		switch to, exists := replacements[pair.From]; {
		case pair.From == "":
			return nil, diagnostic.New(diagnostic.Usage, "the text to replace with %q is empty", pair.To)
		case !exists:
			replacements[pair.From] = pair.To
			distinct = append(distinct, pair)
		case to != pair.To:
			return nil, diagnostic.New(diagnostic.Usage, "the table replaces %q with both %q and %q", pair.From, to, pair.To).
				WithSuggestions(call.SuggestRetry("apply each row to one line, in order", "whole_lines", "true"))
		}
	}
	return distinct, nil
}

// pairMatcher finds the pairs of a table in text. It is safe for concurrent use.
type pairMatcher struct {
	ReplaceTable
	// spellingsByFirstRune has the spellings that start with each lowercase rune.
	spellingsByFirstRune map[rune][]pairSpelling
}

// pairSpelling is a text that matches the pair at pairIndex.
type pairSpelling struct {
	text      string
	pairIndex int
}

// pairMatch is an occurrence of the pair at pairIndex.
type pairMatch struct {
	document.Span
	pairIndex int
}

func newPairMatcher(table ReplaceTable) *pairMatcher {
	m := &pairMatcher{table, map[rune][]pairSpelling{}}
	for i, pair := range table.Pairs {
		for _, spelling := range listSpellings(pair) {
			first := unicode.ToLower(textutil.GetFirstRune(spelling))
			m.spellingsByFirstRune[first] = append(m.spellingsByFirstRune[first], pairSpelling{spelling, i})
		}
	}
	return m
}

// listSpellings returns pair.From and the forms that another program may have saved the same words in: with either
// apostrophe, plain spaces, and composed or decomposed accents. A pair that corrects such a form has only its own.
func listSpellings(pair Pair) []string {
	plain := normalizeTypography(pair.From)
	if plain == normalizeTypography(pair.To) || !strings.ContainsFunc(plain, unicode.IsLetter) {
		return []string{pair.From}
	}
	return slices.Compact(slices.Sorted(slices.Values([]string{pair.From, plain, strings.ReplaceAll(plain, "'", "’"), norm.NFD.String(plain)})))
}

// findMatches returns the occurrences to replace in text, in order.
func (m *pairMatcher) findMatches(text string) (matches []pairMatch) {
	for offset, r := range text {
		for _, spelling := range m.spellingsByFirstRune[unicode.ToLower(r)] {
			from := spelling.text
			span := document.NewSpan(offset, min(offset+len(from), len(text)))
			isEqual := span.GetText(text) == from || m.IgnoreCase && strings.EqualFold(span.GetText(text), from)
			if isEqual && (!m.IsWholeWord || textutil.IsWholeWords(text, span)) {
				matches = append(matches, pairMatch{span, spelling.pairIndex})
			}
		}
	}
	if len(matches) < 2 {
		return matches
	}
	// Among matches of one span, a pair with the exact spelling comes first.
	rankMatch := func(match pairMatch) int {
		if match.GetText(text) == m.Pairs[match.pairIndex].From {
			return 2*match.Len() + 1
		}
		return 2 * match.Len()
	}
	slices.SortStableFunc(matches, func(a, b pairMatch) int { return rankMatch(b) - rankMatch(a) })
	isTaken := make([]bool, len(text))
	matches = slices.DeleteFunc(matches, func(match pairMatch) bool {
		if slices.Contains(isTaken[match.Start:match.End], true) {
			return true
		}
		for offset := match.Start; offset < match.End; offset++ {
			isTaken[offset] = true
		}
		return false
	})
	slices.SortFunc(matches, func(a, b pairMatch) int { return cmp.Compare(a.Start, b.Start) })
	return matches
}

// rewriteText is a [TextRewriter].
func (m *pairMatcher) rewriteText(_ *document.Element, text string) (string, int, error) {
	var patches []document.Patch
	var size int64
	for _, match := range m.findMatches(text) {
		pair := m.Pairs[match.pairIndex]
		if m.KeepCase {
			pair.To = pattern.MatchCase(pair.To, pair.From, match.GetText(text))
		}
		size += int64(len(pair.To))
		if err := document.CheckGrowth(size); err != nil {
			return text, 0, err
		}
		patches = append(patches, document.Patch{Span: match.Span, Text: pair.To})
	}
	return document.PatchText(text, patches), len(patches), nil
}
