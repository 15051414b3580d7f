package op

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// partialWordCounter counts the matches that are part of a longer word, which the caller may not have meant.
type partialWordCounter struct {
	count int
	// example is the first of those words in alphabetical order.
	example string
}

func (c *partialWordCounter) addMatch(text string, span document.Span) {
	if textutil.IsWholeWords(text, span) {
		return
	}
	start, end := len(strings.TrimRightFunc(text[:span.Start], textutil.IsWordRune)), len(text)-len(strings.TrimLeftFunc(text[span.End:], textutil.IsWordRune))
	c.count, c.example = c.count+1, min(cmp.Or(c.example, text[start:end]), text[start:end])
}

func (c *partialWordCounter) formatNotes() []string {
	if c.count == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s inside longer words, such as %q; %s matches only whole words",
		document.FormatCount(c.count, "hit"), document.TruncateText(c.example, 40), call.Input("word"))}
}
