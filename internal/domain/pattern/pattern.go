// Package pattern finds text: a literal, a glob or a regular expression.
//
// Every pattern uses one regex engine, regexp2, because engines disagree about word boundaries in Chinese text.
// dialect.go translates the accepted syntax into that engine's.
package pattern

import (
	"errors"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/dlclark/regexp2/v2/syntax"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
)

// Mode is the syntax of a pattern.
type Mode uint8

// The modes. A glob must match the whole text; the others match anywhere in it.
const (
	Literal Mode = iota
	Regex
	Glob
)

// maxBacktrackWords limits the engine's backtracking stack to 128 MiB.
const maxBacktrackWords = 1 << 24

// Pattern is a compiled pattern. It is safe for concurrent use.
type Pattern struct {
	text                     string
	mode                     Mode
	ignoresCase, isWholeWord bool
	// regex is nil for a literal that matches exactly its own bytes.
	regex *regexp2.Regexp
	// requiredText occurs in every match, and requiredWord is its longest part without white space.
	requiredText, requiredWord string
}

// CompilePattern compiles text in the syntax of mode.
func CompilePattern(text string, mode Mode, ignoreCase bool) (*Pattern, error) {
	return compilePattern(&Pattern{text: text, mode: mode, ignoresCase: ignoreCase})
}

// RestrictToWords returns p without the matches that start or end inside a word, as [textutil.IsWholeWords] defines that.
func (p *Pattern) RestrictToWords() (*Pattern, error) {
	return compilePattern(&Pattern{text: p.text, mode: p.mode, ignoresCase: p.ignoresCase, isWholeWord: true})
}

// WithIgnoreCase returns p with the matches that differ only in letter case.
func (p *Pattern) WithIgnoreCase() (*Pattern, error) {
	return compilePattern(&Pattern{text: p.text, mode: p.mode, ignoresCase: true, isWholeWord: p.isWholeWord})
}

// compilePattern sets the fields of p that derive from its text and options.
func compilePattern(p *Pattern) (*Pattern, error) {
	text := p.text
	if text == "" {
		return nil, diagnostic.New(diagnostic.Usage, "the pattern is empty").WithHint("to add text at the start or end, use %s with ^ or $", call.Input("regex"))
	}
	if p.mode == Literal && !p.ignoresCase && !p.isWholeWord {
		p.requiredText, p.requiredWord = text, findLongestWord(text)
		return p, nil
	}
	options := regexp2.None
	if p.ignoresCase {
		options = regexp2.IgnoreCase
	}
	expr := translatePattern(text, p.mode)
	if p.isWholeWord {
		expr = outsideWord + "(?:" + expr + ")" + outsideWord
	}
	tree, err := syntax.Parse(expr, syntax.ParseOptions{RegexOptions: syntax.RegexOptions(options), MaintainCaptureOrder: true})
	if err == nil {
		p.regex, err = regexp2.Compile(expr, options, regexp2.OptionMaintainCaptureOrder(), regexp2.OptionMaxBacktrackingStackSize(maxBacktrackWords))
	}
	if err != nil {
		cause, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "error parsing regexp: "), " in `")
		return nil, diagnostic.New(diagnostic.BadPattern, "bad pattern %s: %s", text, cause).
			WithSuggestions(call.SuggestRetry("take the pattern literally").DropInputs("regex", "glob"))
	}
	p.requiredText, p.regex.MatchTimeout = findRequiredText(tree.Root), matchTimeout
	p.requiredWord = findLongestWord(p.requiredText)
	return p, nil
}

func (p *Pattern) String() string { return p.text }

// IsLiteral reports whether the pattern is plain text.
func (p *Pattern) IsLiteral() bool { return p.mode == Literal }

// IgnoresCase reports whether p was compiled to match in any letter case.
func (p *Pattern) IgnoresCase() bool { return p.ignoresCase }

// IsWholeWord reports whether p is a result of [Pattern.RestrictToWords].
func (p *Pattern) IsWholeWord() bool { return p.isWholeWord }

// GetRequiredWord returns a word without white space that every match contains, or "".
func (p *Pattern) GetRequiredWord() string { return p.requiredWord }

// GetIndexKey returns the text by which an [Index] finds the candidates for p.
func (p *Pattern) GetIndexKey() string {
	if p.mode == Literal {
		return p.text
	}
	return p.requiredText
}

// DescribesPosition reports whether p matches a position in a text rather than any particular words, as "^" does.
func (p *Pattern) DescribesPosition(deadline *Deadline) bool {
	if p.requiredWord != "" || p.mode == Literal {
		return false
	}
	matchesEmpty, _ := p.MatchString("", deadline)
	return matchesEmpty || strings.ContainsAny(p.text, "^$")
}

// MatchString reports whether text contains a match of p.
func (p *Pattern) MatchString(text string, deadline *Deadline) (bool, error) {
	if mayMatch := strings.Contains(text, p.requiredText); !mayMatch || p.regex == nil {
		return mayMatch, nil
	}
	found, err := p.regex.MatchString(text)
	return found, p.convertMatchError(err, deadline)
}

// FindSpans returns the non-overlapping matches of p in text.
func (p *Pattern) FindSpans(text string, deadline *Deadline) (spans []document.Span, err error) {
	if !strings.Contains(text, p.requiredText) {
		return nil, nil
	}
	if p.regex != nil {
		ranges, err := p.regex.FindAllStringIndex(text, -1)
		for _, match := range ranges {
			spans = append(spans, document.NewSpan(match[0], match[1]))
		}
		return spans, p.convertMatchError(err, deadline)
	}
	for offset := 0; ; offset += len(p.text) {
		index := strings.Index(text[offset:], p.text)
		if index < 0 {
			return spans, nil
		}
		offset += index
		spans = append(spans, document.NewSpan(offset, offset+len(p.text)))
	}
}

// convertMatchError returns a LIMIT error if the engine failed with err or deadline has expired.
func (p *Pattern) convertMatchError(err error, deadline *Deadline) error {
	switch {
	case errors.Is(err, regexp2.ErrBacktrackingStackLimit):
		return diagnostic.New(diagnostic.Limit, "the pattern %s needs too much memory on one line", p.text).WithHint("repeat a character class instead of a group")
	case err != nil || deadline.isExpired():
		return diagnostic.New(diagnostic.Limit, "the pattern %s takes too long", p.text).WithHint("avoid nested repeats such as (a+)+, or narrow %s", call.Input("in"))
	}
	return nil
}

// matchTimeout limits one search of one line, and is the minimum duration of a [Deadline].
const matchTimeout = 3 * time.Second

// Deadline limits the total matching time of one call. The engine's timeout applies to each line separately.
type Deadline struct {
	start time.Time
	limit time.Duration
}

// NewDeadline starts a deadline for a document of size bytes: matchTimeout, and one second for each 2 MB.
func NewDeadline(size int) *Deadline {
	return &Deadline{time.Now(), matchTimeout + time.Duration(size)*time.Second/2e6}
}

func (d *Deadline) isExpired() bool { return time.Since(d.start) > d.limit }
