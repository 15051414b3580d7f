package check

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// shotMarker is a line that moves the action to another time or location within a scene.
type shotMarker uint8

const (
	noMarker shotMarker = iota
	flashbackStart
	flashbackEnd
	cutMarker
)

// classifyMarker returns the marker that line starts with. A second cast list starts a flashback.
func classifyMarker(line *document.Element) shotMarker {
	const maxMarkerLength = 8 // characters
	fields := line.GetFields()
	text := fields.Text
	if fields.Type == document.Dialogue {
		text = fields.Speaker // 闪回1：
	}
	isCastList := startsWithCastLabel(text)
	text, _, _ = strings.Cut(strings.TrimLeft(text, "【（(["), "：")
	if clause, _, _ := strings.Cut(text, "，"); utf8.RuneCountInString(clause) <= 2*maxMarkerLength {
		text = clause
	} else {
		text = string([]rune(text)[:maxMarkerLength])
	}
	isFlashback := textutil.ContainsAnySubstring(text, "闪回", "回忆", "闪入", "闪切", "互切", "梦境", "幻想", "淡入", "蒙太奇", "FLASHBACK")
	switch {
	case textutil.ContainsAnySubstring(text, "闪出", "切回", "淡出", "回到现实", "BACK TO") || isFlashback && textutil.ContainsAnySubstring(text, "结束", "完", "END"):
		return flashbackEnd
	case isFlashback || isCastList:
		return flashbackStart
	case fields.Type == document.Transition || textutil.HasAnyPrefix(text, "切", "画面", "转景", "另一"):
		return cutMarker
	}
	return noMarker
}

func startsWithCastLabel(text string) bool {
	label, _, hasColon := strings.Cut(text, "：")
	return hasColon && (label == "人" || label != "" && heading.MeasureCastLabel(label) == len(label))
}

// shotState is the effect of the markers in the first lines of a scene.
type shotState struct {
	// isResumed is true after the end of a flashback that did not start in the scene, which returns to an earlier scene.
	isFlashback, isResumed bool
	// cutIndex is the index of the cut that starts the current shot, or -1.
	cutIndex int
}

func scanMarkers(lines []*document.Element) shotState {
	state := shotState{cutIndex: -1}
	for i, line := range lines {
		switch classifyMarker(line) {
		case flashbackStart:
			state.isFlashback = true
		case flashbackEnd:
			state = shotState{isResumed: state.isResumed || !state.isFlashback && state.cutIndex < 0, cutIndex: -1}
		case cutMarker:
			state.cutIndex = i
		}
	}
	return state
}

// isInCutaway reports whether the first of after, which follows before, is outside the scene that c describes: in a
// flashback, in a resumed scene, or in a shot in which no member of c speaks.
func (c *castList) isInCutaway(before, after []*document.Element) bool {
	state := scanMarkers(before)
	if state.isFlashback || state.isResumed || state.cutIndex < 0 {
		return state.isFlashback || state.isResumed
	}
	for _, line := range slices.Concat(before[state.cutIndex+1:], after) {
		if classifyMarker(line) != noMarker {
			break
		}
		if fields := line.GetFields(); fields.Type == document.Dialogue && fields.Voice == "" && c.containsName(fields.Speaker) {
			return false
		}
	}
	return true
}

// resumesEarlierScene reports whether line, a speech by name, belongs to one of the few scenes before its own, which lists
// name and which a flashback or a cutaway interrupted.
func resumesEarlierScene(line *document.Element, name string) bool {
	const maxDistance = 4
	scene := line.GetParent()
	return slices.ContainsFunc(scene.GetParent().GetChildren()[max(0, scene.GetIndex()-maxDistance):scene.GetIndex()], func(earlier *document.Element) bool {
		return newCastList(earlier, earlier.GetFields()).containsName(name)
	}) && scanMarkers(scene.GetChildren()[max(0, line.GetIndex()-maxContextDistance):line.GetIndex()]).isResumed
}
