package fountain

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// ListKind identifies a list under a scene heading.
type ListKind int

// The kinds of list, and their number.
const (
	CastList ListKind = iota
	PropsList
	ListKindCount
)

func (k ListKind) getLabel() string { return [ListKindCount]string{"cast", "props"}[k] }

// FormatList returns a new list of kind with members.
func FormatList(kind ListKind, members []document.Member) string {
	return noteOpen + kind.getLabel() + ": " + printout.RewriteMembers("", members) + noteClose
}

// ReplaceMembers returns content with the members at span replaced by members, in the same punctuation.
func ReplaceMembers(content string, span document.Span, members []document.Member) string {
	return document.ReplaceSpan(content, span, printout.RewriteMembers(span.GetText(content), members))
}

// ParseList reports whether content is a cast or props list, and returns the span of its members.
func ParseList(content string) (kind ListKind, members document.Span, isList bool) {
	inner, isOpened := strings.CutPrefix(content, noteOpen)
	label, rest, hasLabel := strings.Cut(inner, ":")
	rest, isClosed := strings.CutSuffix(rest, noteClose)
	if !isOpened || !hasLabel || !isClosed || strings.Contains(rest, noteClose) || textutil.HasLineBreak(content) {
		return 0, members, false
	}
	end := len(content) - len(noteClose)
	members = trimSpace(content, document.NewSpan(end-len(rest), end))
	for kind := range ListKindCount {
		if members.Len() > 0 && strings.EqualFold(strings.TrimSpace(label), kind.getLabel()) {
			return kind, members, true
		}
	}
	return 0, members, false
}
