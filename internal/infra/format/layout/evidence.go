package layout

import (
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// Evidence counts the features of a text that identify it as a screenplay.
type Evidence struct {
	SceneCount, SpeechCount int
	// PositionedCount is the number of headings and speeches that have an indent, a margin number, or other spacing than
	// Fountain's, plus the number of blocks whose style declares their role.
	PositionedCount  int
	HasMarginNumbers bool
	// hasSettingPrefix is true if a heading starts with INT., EXT. or a similar prefix.
	hasSettingPrefix bool
}

// CountEvidence returns the evidence in s.
func (s *Source) CountEvidence() (evidence Evidence) {
	for _, block := range s.blocks {
		index := s.findRow(block.Start)
		first := &s.rows[index]
		isPositioned := first.Role != NoRole
		switch block.Type {
		case document.Scene:
			evidence.SceneCount++
			h := parseHeadingRow(s.getContent(index))
			isOmitted := h.title == "OMITTED"
			hasMarginNumber := (hasHeadingPrefix(h.title) || isOmitted) && h.hasNumber() && h.title[0] < utf8.RuneSelf
			evidence.HasMarginNumbers = evidence.HasMarginNumbers || hasMarginNumber
			evidence.hasSettingPrefix = evidence.hasSettingPrefix || hasHeadingPrefix(h.title)
			isPositioned = isPositioned || isOmitted || hasHeadingPrefix(h.title) && first.column >= minDialogueIndent || hasMarginNumber && len(h.leftGap) > len(". ")
		case document.Dialogue:
			if strings.HasPrefix(s.getContent(index), "【") {
				continue // a label, which one Latin letter puts in capitals: 【分支 A】
			}
			evidence.SpeechCount++
			isPositioned = isPositioned || first.column >= minDialogueIndent || s.isDoubleSpaced() || s.isWrapped && s.hasContentAt(index-1) ||
				!first.isMarked && !isInCapitals(fountain.Cue(s.getContent(index)).GetName())
		}
		if isPositioned {
			evidence.PositionedCount++
		}
	}
	return evidence
}

// IsScreenplay reports whether the evidence outweighs inlineCueCount, the number of "NAME: text" lines in the same text.
func (e Evidence) IsScreenplay(inlineCueCount int) bool {
	const minSpeechCount = 4
	if e.SceneCount == 0 && e.SpeechCount > 0 {
		return e.SpeechCount > inlineCueCount && (e.SpeechCount >= minSpeechCount || e.PositionedCount > 0 && inlineCueCount == 0)
	}
	winsTie := e.SpeechCount > 0 && e.SpeechCount == inlineCueCount && e.hasSettingPrefix
	return e.SpeechCount > inlineCueCount || winsTie || e.PositionedCount > 2*inlineCueCount
}
