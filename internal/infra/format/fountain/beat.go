package fountain

import (
	"encoding/json/jsontext"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/codec"
)

// The Beat editor ends a file with a boneyard of JSON settings. They attach review notes,
// tags and revision marks to the script by ranges of UTF-16 code units.

// findBeatSettings returns the offset of Beat's boneyard, or len(text) if there is none.
// The script ends at that offset.
func findBeatSettings(text string) int {
	rest, isClosed := strings.CutSuffix(strings.TrimRight(text, " \r\n"), boneyardClose)
	if isClosed && strings.HasSuffix(strings.TrimRight(rest, " "), "END_BEAT") {
		start := strings.LastIndex(rest, "\n"+boneyardOpen)
		if start > 0 && !strings.Contains(rest[start:], boneyardClose) &&
			strings.LastIndex(rest[:start], boneyardOpen) <= strings.LastIndex(rest[:start], boneyardClose) {
			return start + 1
		}
	}
	return len(text)
}

// beatNumber is an integer in Beat's settings that depends on the script's text.
type beatNumber struct {
	document.Span
	value int
	role  beatRole
}

type beatRole uint8

const (
	rangeStart beatRole = iota + 1
	rangeLength
	scriptLength
)

// parseBeatNumbers returns the numbers in settings that an edit must update, in order. Each
// rangeLength directly follows its rangeStart. It returns nil if the JSON is invalid.
func parseBeatNumbers(settings string) []beatNumber {
	jsonStart, jsonEnd := strings.IndexByte(settings, '{'), strings.LastIndexByte(settings, '}')+1
	if jsonStart < 0 || jsonEnd < jsonStart {
		return nil
	}
	var numbers []beatNumber
	for decoder, previousRole := jsontext.NewDecoder(strings.NewReader(settings[jsonStart:jsonEnd])), beatRole(0); ; {
		token, err := decoder.ReadToken()
		if errors.Is(err, io.EOF) {
			return numbers
		} else if err != nil {
			return nil
		}
		var role beatRole
		if value, err := strconv.Atoi(token.String()); token.Kind() == '0' && err == nil && value >= 0 {
			role = classifyBeatPath(slices.Collect(decoder.StackPointer().Tokens()))
			if end := jsonStart + int(decoder.InputOffset()); role != 0 && (role != rangeLength || previousRole == rangeStart) {
				numbers = append(numbers, beatNumber{document.NewSpan(end-len(token.String()), end), value, role})
			}
		}
		previousRole = role
	}
}

// classifyBeatPath returns the role of the number at a JSON path, or 0. The ranges are
// "Review Ranges"[i].range, Tags[i].range and Revision[kind][i].
func classifyBeatPath(path []string) beatRole {
	switch {
	case len(path) == 1 && path[0] == "Text Length":
		return scriptLength
	case len(path) != 4 || path[0] != "Revision" && (path[0] != "Review Ranges" && path[0] != "Tags" || path[2] != "range"):
		return 0
	case path[3] == "0":
		return rangeStart
	case path[3] == "1":
		return rangeLength
	}
	return 0
}

// beatContainer is a file whose Beat settings have ranges. The settings are outside the
// editable text, so that undoing one edit does not conflict with the ranges that later
// edits wrote.
type beatContainer struct {
	// Container has the script.
	codec.Container
	settings string
}

// ApplyEdit moves each range to the new position of its text.
func (c beatContainer) ApplyEdit(edit codec.Edit) (codec.Container, []string, error) {
	script := codec.NewTextContainer(edit.Splice.String(), parseFile)
	if edit.NewFile {
		return script, nil, nil
	} else if edit.TextOnly {
		return beatContainer{script, c.settings}, nil, nil
	}
	ranges, numbers, emptiedCount := newRangeMap(edit.Splice), parseBeatNumbers(c.settings), 0
	for i, number := range numbers {
		switch number.role {
		case rangeLength:
			numbers[i-1].value, numbers[i].value = ranges.mapRange(numbers[i-1].value, number.value)
			if number.value > 0 && numbers[i].value == 0 {
				emptiedCount++
			}
		case scriptLength:
			numbers[i].value = max(0, number.value+textutil.CountCodeUnits(script.GetText())-textutil.CountCodeUnits(c.GetText()))
		}
	}
	patches := make([]document.Patch, len(numbers))
	for i, number := range numbers {
		patches[i] = document.Patch{Span: number.Span, Text: strconv.Itoa(number.value)}
	}
	var notes []string
	if emptiedCount > 0 {
		notes = append(notes, "deleted the text of "+document.FormatCount(emptiedCount, "Beat range")+" (review notes, tags or revision marks)")
	}
	return beatContainer{script, document.PatchText(c.settings, patches)}, notes, nil
}

// Encode keeps the settings at the start of a line, even if the script is empty.
func (c beatContainer) Encode() (string, error) {
	return strings.TrimSuffix(c.GetText(), "\n") + "\n" + c.settings, nil
}

// IsReversible is false because a range whose text was deleted cannot be recomputed.
func (beatContainer) IsReversible() bool { return false }
