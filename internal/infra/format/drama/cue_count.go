package drama

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// CountCues returns the number of lines of sample that have the form "NAME: text" or an action marker. isDrama is true
// if they are too frequent for a screenplay, and the count is then incomplete. Otherwise it includes the Chinese names
// above a spoken line, which a screenplay has too, but there all its speeches outnumber them.
func CountCues(sample string) (cueCount int, isDrama bool) {
	// A screenplay's title page and cast list can have several dozen "Key: value" lines.
	const minCueCount, maxLinesPerCue = 48, 6
	lineCount, bareCueCount, previous := 0, 0, ""
	for line := range strings.Lines(sample) {
		if line = textutil.TrimInvisible(line); line == "" {
			continue
		}
		if hasHanAt(previous, 0) && addressesListener(line) && (dialect{}).parseBareCue(previous) != "" {
			bareCueCount++
		}
		lineCount, previous = lineCount+1, line
		// Two sentences of action in capitals have the form "NAME. TEXT".
		isCue := !strings.HasSuffix(line, ":") && (hasCommonColon(line) || strings.ContainsFunc(line, isLowercase) || textutil.HasHan(line)) &&
			hasCue(line) && !heading.IsSceneHeading(line)
		if isCue || textutil.HasAnyPrefix(line, "△", "▲", "※") {
			if cueCount++; cueCount >= minCueCount && cueCount*maxLinesPerCue > lineCount {
				return cueCount, true
			}
		}
	}
	return cueCount + bareCueCount, false
}

// hasCue reports whether line has a speaker that needs no convention of its manuscript.
func hasCue(line string) bool {
	class := dialect{}.classifyParagraph(line, parseState{})
	return class.speaker != "" && class.convention != spacedCueKey
}
