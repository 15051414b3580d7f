package drama

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// hiddenRun is source text that is part of no field: a comment, the line break inside a line, or the
// asterisks between two bold runs. The grammar sees only the visible text, and an edit restores the hidden runs.
type hiddenRun struct {
	// offset is the run's position in the visible text, where substitute replaces raw.
	offset          int
	raw, substitute string
}

func (r hiddenRun) isComment() bool { return strings.HasPrefix(r.raw, commentOpen) }

const boldGap = "** **"

// stripHiddenRuns returns the visible text of raw, and the runs that were removed from it.
func (d dialect) stripHiddenRuns(raw string) (string, []hiddenRun) {
	hasBoldGap := strings.HasPrefix(raw, "**") && strings.Contains(raw, boldGap)
	hasComment := d.hasComments && strings.Contains(raw, commentOpen)
	if !hasBoldGap && !hasComment && !textutil.HasLineBreak(raw) {
		return raw, nil
	}
	var visible strings.Builder
	var runs []hiddenRun
	copied := 0
	for i := 0; i < len(raw); i++ {
		hidden, substitute := document.Span{}, ""
		switch c := raw[i]; {
		case c == '<' && hasComment && strings.HasPrefix(raw[i:], commentOpen):
			hidden = shiftSpan(findComment(raw[i:], len(commentOpen)), int32(i))
			hasComment = hidden.Len() > 0
		case c == '*' && hasBoldGap && strings.HasPrefix(raw[i:], boldGap):
			hidden, substitute = document.NewSpan(i, i+len(boldGap)), " "
		case c == '\n' || c == '\r':
			lineEnd := copied + len(strings.TrimRight(raw[copied:i], " \t"))
			hidden = document.NewSpan(lineEnd, textutil.SkipSpace(raw, i))
			// Chinese has no spaces between words.
			if !isFullWidth(textutil.GetLastRune(raw[:lineEnd])) && !isFullWidth(textutil.GetFirstRune(raw[hidden.End:])) {
				substitute = " "
			}
		}
		if hidden.Len() > 0 {
			visible.WriteString(raw[copied:hidden.Start])
			runs = append(runs, hiddenRun{visible.Len(), hidden.GetText(raw), substitute})
			visible.WriteString(substitute)
			copied, i = int(hidden.End), int(hidden.End)-1
		}
	}
	visible.WriteString(raw[copied:])
	return visible.String(), runs
}

// restoreHiddenRuns inserts runs, which were stripped from oldText, at the corresponding offsets of newText. It drops
// a run whose substitute was deleted, and a line break before a row that lost all its words.
func restoreHiddenRuns(oldText, newText string, runs []hiddenRun) string {
	if len(runs) == 0 {
		return newText
	}
	segments, start := make([]string, 0, len(runs)+1), 0
	for _, run := range runs {
		segments, start = append(segments, oldText[start:run.offset]), run.offset
	}
	segments = append(segments, oldText[start:])
	oldSegments := slices.Clone(segments)
	segments = diff.DistributeText(segments, newText)
	for i, run := range runs {
		if !run.isComment() && textutil.HasLineBreak(run.raw) && segments[i+1] != oldSegments[i+1] && !strings.ContainsFunc(segments[i+1], textutil.IsAlphanumeric) {
			continue
		}
		if rest, ok := strings.CutPrefix(segments[i+1], run.substitute); ok {
			segments[i+1] = run.raw + rest
		}
	}
	return strings.Join(segments, "")
}

// extractComments returns the concatenated comments of raw.
func (d dialect) extractComments(raw string) string {
	if !d.hasComments {
		return ""
	}
	_, runs := d.stripHiddenRuns(raw)
	var comments strings.Builder
	for _, run := range runs {
		if run.isComment() {
			comments.WriteString(run.raw)
		}
	}
	return comments.String()
}
