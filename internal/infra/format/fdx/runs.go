package fdx

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// textRun is a Text element. Its offsets are relative to its paragraph.
type textRun struct {
	start   int32
	content document.Span
	end     int32
	// isLiteral is true if content needs no decoding.
	isLiteral bool
}

func (r textRun) getStartTag(paragraphXML string) string {
	return paragraphXML[r.start:r.content.Start]
}

func (r textRun) getText(paragraphXML string) string {
	if r.isLiteral {
		return r.content.GetText(paragraphXML)
	}
	return xmlscan.UnescapeText(r.content.GetText(paragraphXML))
}

// joinRuns returns the unescaped text of runs, which are those of paragraphXML.
func joinRuns(paragraphXML string, runs []textRun) string {
	if len(runs) == 1 {
		return runs[0].getText(paragraphXML)
	}
	var text strings.Builder
	for _, run := range runs {
		text.WriteString(run.getText(paragraphXML))
	}
	return text.String()
}

// A hidden or struck-through run is concealed: commented out by the writer. It is in the text of no paragraph, so no
// edit changes it or takes its style. Final Draft's offsets still count it.

// The values in a run's Style that conceal it.
const strikeoutStyle, hiddenStyle = "Strikeout", "HiddenText"

// isConcealed reports whether the run whose start tag is at scanner is concealed.
func isConcealed(scanner *xmlscan.Scanner) bool {
	names := scanner.GetAttribute("Style")
	return names != "" && (strings.Contains(names, strikeoutStyle) || strings.Contains(names, hiddenStyle))
}
