package drama

import (
	"slices"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// A number and a phrase, such as "12. 面馆门口", may be a scene heading or an item of a list. It is a heading in a manuscript
// whose other headings are numbered in that way.

// cutBareNumber returns the number that text starts with, if it has no label or episode, and the text after its delimiter.
func cutBareNumber(text string) (number int, rest string, ok bool) {
	const maxDigitCount = 3
	afterDigits := strings.TrimLeft(text, "0123456789")
	number, err := strconv.Atoi(text[:min(len(text)-len(afterDigits), maxDigitCount+1)])
	rest = strings.TrimLeftFunc(afterDigits, func(r rune) bool { return textutil.IsSpace(r) || textutil.IsOneOf(".．、", r) })
	return number, rest, err == nil && len(text)-len(afterDigits) <= maxDigitCount && len(rest) < len(afterDigits) && !textutil.IsDigit(textutil.GetFirstRune(rest))
}

// usesBareNumbers reports whether several of headings, and at least half, start with a bare number.
func (s *scanner) usesBareNumbers(headings []document.Block) bool {
	const minCount, sampleSize = 4, 32
	headings = headings[:min(len(headings), sampleSize)]
	others := slices.DeleteFunc(slices.Clone(headings), func(block document.Block) bool {
		text := s.stripMarkup(block.GetText(s.text))
		if !textutil.IsDigit(textutil.GetFirstRune(text)) {
			return false
		}
		_, _, ok := cutBareNumber(text)
		return ok
	})
	return len(headings)-len(others) >= max(minCount, len(others))
}

// isNumberedPhrase reports whether text is a bare number and a Chinese phrase that is neither a sentence nor a speech.
func isNumberedPhrase(text string) bool {
	const maxPhraseLength = 3 * 24
	_, phrase, ok := cutBareNumber(text)
	return ok && len(phrase) <= maxPhraseLength && textutil.HasHan(phrase) && !strings.ContainsAny(phrase, "。！？：:；“…")
}

// isListItem reports whether the paragraph text is a numbered phrase, with no other feature of a heading, that restarts the
// numbering of the headings in previous. A short list inside a scene does that.
func (s *scanner) isListItem(text string, previous []document.Block) bool {
	const maxItemCount = 9
	body := s.stripMarkup(text)
	if !isNumberedPhrase(body) || heading.IsSceneHeading(body) {
		return false
	}
	number, _, _ := cutBareNumber(body)
	if len(previous) == 0 { // front matter, or a heading that is parsed alone
		return number <= maxItemCount && len(text) < len(strings.TrimSpace(s.text))
	}
	previousNumber, _, _ := cutBareNumber(s.stripMarkup(previous[len(previous)-1].GetText(s.text)))
	return number <= min(previousNumber, maxItemCount)
}
