package diff

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// TransferEmphasis is [TransferMarkup] for the emphasis marks of oldText.
func TransferEmphasis(oldText, newText string) string {
	var marks []document.Span
	for start := 0; start < len(oldText); start++ {
		if end := len(oldText) - len(strings.TrimLeft(oldText[start:], textutil.EmphasisMarks)); end > start {
			marks, start = append(marks, document.NewSpan(start, end)), end
		}
	}
	return TransferMarkup(oldText, marks, newText)
}

// TransferMarkup returns newText with the spans of oldText between the corresponding words: "*red* ledger" and
// "blue book" give "*blue* book". A pair of marks that would enclose nothing is omitted.
func TransferMarkup(oldText string, spans []document.Span, newText string) string {
	runs, marks := SplitAtMarkup(oldText, spans)
	runs = DistributeText(runs, newText)
	var result strings.Builder
	for i, mark := range marks {
		if i+1 < len(marks) && runs[i+1] == "" && len(mark) == len(marks[i+1]) && strings.Trim(mark, textutil.EmphasisMarks) == "" {
			marks[i], marks[i+1] = "", ""
		}
		result.WriteString(runs[i] + marks[i])
	}
	return result.String() + runs[len(marks)]
}

// SplitAtMarkup returns the text around spans, and the text of each span or run of adjacent spans. marks[i] follows runs[i].
func SplitAtMarkup(text string, spans []document.Span) (runs, marks []string) {
	var offset int32
	for i, span := range spans {
		if i > 0 && span.Start == offset {
			marks[len(marks)-1] += span.GetText(text)
		} else {
			runs, marks = append(runs, text[offset:span.Start]), append(marks, span.GetText(text))
		}
		offset = span.End
	}
	return append(runs, text[offset:]), marks
}
