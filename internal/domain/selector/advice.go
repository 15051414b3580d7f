package selector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/fuzzy"
	"github.com/doctool/doctool/internal/domain/pattern"
)

// maxSimilarTextSearches limits the scans for similar text in one transaction, whose optional statements may all miss.
const maxSimilarTextSearches = 16

// Advice describes what a search may have missed. It is best effort: a search for advice that times out finds none.
type Advice struct {
	Notes       []string
	Suggestions []call.Suggestion
}

// AddAdvice appends other to a.
func (a *Advice) AddAdvice(other Advice) {
	a.Notes, a.Suggestions = append(a.Notes, other.Notes...), append(a.Suggestions, other.Suggestions...)
}

// newAdvice returns one note with its suggestions, which start at the first page of their own results.
func newAdvice(note string, suggestions ...call.Suggestion) Advice {
	for i := range suggestions {
		suggestions[i] = suggestions[i].DropInputs("cursor")
	}
	return Advice{[]string{note}, suggestions}
}

// ReportNearMisses describes the text that the predicates of s exclude although the caller may mean it. If there is none,
// and isEmpty says that s selected nothing, it explains why a comparison or Match did not match.
func (s *Selection) ReportNearMisses(isEmpty bool) Advice {
	if isEmpty && len(s.comparisons) > 0 {
		if advice := s.reportUnknownValues(); len(advice.Notes) > 0 {
			return advice
		}
	}
	if s.Match == nil {
		return s.reportSpeakerMisses()
	}
	advice := s.ReportOtherFields(s.Match)
	advice.AddAdvice(s.ReportOtherSpellings(s.Match, "match"))
	if isEmpty && len(advice.Notes) == 0 {
		return s.SuggestNearestMatch(s.Match)
	}
	return advice
}

// getSearchScope returns the selection in which p is searched: s itself, but without Match if p is Match.
func (s *Selection) getSearchScope(p *pattern.Pattern) *Selection {
	if p != s.Match {
		return s
	}
	selector := *s.Selector
	selector.Match = nil
	return s.withSelector(selector)
}

// ReportOtherSpellings reports what a speaker comparison missed, and where the literal p, from the input inputName, occurs
// with other spacing, quotes or look-alike characters. Call it before an edit, whose new text it would otherwise report.
func (s *Selection) ReportOtherSpellings(p *pattern.Pattern, inputName string) Advice {
	advice := s.reportSpeakerMisses()
	if variants := s.findVariants(p, p.GetApproximatePattern()); len(variants) > 0 {
		advice.AddAdvice(newAdvice(describeVariants(p, variants, "with other spacing, quotes or look-alike characters"),
			call.SuggestRetry("use the manuscript's spelling", inputName, variants[0].text)))
	}
	return advice
}

func describeVariants(p *pattern.Pattern, variants []variant, difference string) string {
	return fmt.Sprintf("%q is in %s %s, first %s: %q", document.TruncateText(p.String(), 40), document.FormatCount(len(variants), "line"), difference, variants[0].line.GetOrigin(), variants[0].text)
}

// variant is text in a line that resembles a literal.
type variant struct {
	line *document.Element
	text string
}

// findVariants returns the first text in each line that relaxed matches and exact does not. relaxed may be nil.
func (s *Selection) findVariants(exact, relaxed *pattern.Pattern) []variant {
	if relaxed == nil || !slices.Contains(s.Fields, field.Text) {
		return nil
	}
	scope, deadline := s.getSearchScope(exact).NarrowToPattern(exact), s.resolver.Deadline
	variants, _, _ := CollectElements(scope, document.LineLevel, relaxed.GetRequiredWord(), func(variants []variant, line *document.Element) ([]variant, error) {
		text := line.GetFields().Text
		spans, err := relaxed.FindSpans(text, deadline)
		for _, span := range spans {
			if isExact, _ := exact.MatchString(span.GetText(text), deadline); !isExact {
				return append(variants, variant{line, span.GetText(text)}), nil
			}
		}
		return variants, err
	})
	return variants
}

// SuggestNearestMatch explains why the literal p has no match: it occurs in another case,
// it looks like a regular expression, or some line has similar text.
func (s *Selection) SuggestNearestMatch(p *pattern.Pattern) Advice {
	if !p.IsLiteral() {
		return Advice{}
	}
	if advice := s.reportOtherCase(p); len(advice.Notes) > 0 {
		return advice
	}
	if literal := p.String(); strings.Contains(literal, `\`) || strings.Contains(literal, ".*") || literal[0] == '^' {
		return newAdvice("the pattern was matched as literal text", call.SuggestRetry("match it as a regular expression", "regex", "true"))
	}
	return s.reportSimilarText(p)
}

// ExplainSweepMiss is [Selection.SuggestNearestMatch] for a sweep. It omits what the scan after a sweep of the whole
// document reports: p in another field, or in another case.
func (s *Selection) ExplainSweepMiss(p *pattern.Pattern) Advice {
	if caseless, err := p.WithIgnoreCase(); err == nil && s.IsWholeDocument() && len(s.findInOtherFields(p))+len(s.findVariants(p, caseless)) > 0 {
		return Advice{}
	}
	return s.SuggestNearestMatch(p)
}

func (s *Selection) reportOtherCase(p *pattern.Pattern) Advice {
	literal := p.String()
	caseless, err := p.WithIgnoreCase()
	if err != nil || strings.ToLower(literal) == strings.ToUpper(literal) {
		return Advice{}
	}
	if variants := s.findVariants(p, caseless); len(variants) > 0 {
		return newAdvice(describeVariants(p, variants, "in another case"), call.SuggestRetry("ignore case", "ignore_case", "true"))
	}
	advice := s.getSearchScope(p).ReportOtherFields(caseless)
	if len(advice.Notes) == 0 {
		return Advice{}
	}
	advice.Notes[0] += ", in another case"
	advice.Suggestions[0] = advice.Suggestions[0].WithValues("ignore_case", "true")
	return advice
}

// reportSimilarText quotes the line that has the longest prefix or suffix of the literal p.
func (s *Selection) reportSimilarText(p *pattern.Pattern) Advice {
	if s.resolver.cache.similarTextCount++; s.resolver.cache.similarTextCount > maxSimilarTextSearches {
		return Advice{}
	}
	type overlap struct {
		line           *document.Element
		length, offset int
	}
	literal := p.String()
	overlaps, _, _ := CollectElements(s.getSearchScope(p), document.LineLevel, "", func(longest []overlap, line *document.Element) ([]overlap, error) {
		minLength := max(len(literal)/3, 4)
		if len(longest) > 0 {
			minLength = longest[0].length + 1
		}
		if length, offset := fuzzy.FindOverlap(line.GetFields().Text, literal, minLength); length > 0 {
			longest = append(longest[:0], overlap{line, length, offset})
		}
		return longest, nil
	})
	if len(overlaps) == 0 {
		return Advice{}
	}
	best := slices.MaxFunc(overlaps, func(a, b overlap) int { return a.length - b.length })
	return newAdvice(fmt.Sprintf("the nearest text is in %s, where it differs: %q", best.line.GetOrigin(), document.ExtractContext(best.line.GetFields().Text, best.offset, best.offset, 120)))
}
