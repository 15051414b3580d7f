package export

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/richtext"
)

// displayedLine is what a reader can tell about one line of a paragraph, or about a note.
type displayedLine struct {
	kind                           richtext.Kind
	depth                          uint8
	isCentered, startsPage, isDual bool
	// label is a scene number, a title key or a speaker. styles has the style of each visible character, or is empty.
	label, text, styles string
}

// lineHashes has a hash of each line of a screenplay that is not blank, and the element of each.
type lineHashes struct {
	hashes   []uint64
	elements []*document.Element
}

var getHashSeed = sync.OnceValue(maphash.MakeSeed)

// compareLines records each element of expected that has a line or a note that actual lacks.
func compareLines(expected, actual lineHashes, losses *lossReport) {
	count := len(expected.elements)
	if slices.Equal(expected.hashes, actual.hashes) || count == 0 {
		return
	}
	for _, hunk := range diff.CompareSequences(expected.hashes, actual.hashes) {
		for _, e := range expected.elements[min(hunk.OldStart, count-1):min(max(hunk.OldEnd, hunk.OldStart+1), count)] {
			losses.recordLoss(readDifferently, e)
		}
	}
}

// hashLines returns the lines of s. An element's notes follow its lines. It records the line breaks that plain text
// cannot distinguish from wraps.
func (s *screenplay) hashLines() lineHashes {
	capacity := len(s.paragraphs) * 9 / 8
	result, seed := lineHashes{make([]uint64, 0, capacity), make([]*document.Element, 0, capacity)}, getHashSeed()
	var lines, notes []displayedLine
	for i := range s.paragraphs {
		p, e, isLast := &s.paragraphs[i], s.elements[i], i+1 == len(s.paragraphs)
		// An empty title field before one with its key is only layout.
		if p.Content != "" || p.Key == "" || isLast || s.paragraphs[i+1].Key != p.Key {
			lines = appendDisplayedLines(lines, p, e)
		}
		if s.isPlainText && p.Kind == richtext.TitleField {
			lines = slices.DeleteFunc(lines, func(line displayedLine) bool { return line.text == "" })
			for j := range lines {
				lines[j].label = ""
			}
		}
		for _, note := range p.Notes {
			notes = append(notes, newNoteLine(note.Content))
		}
		if !isLast && s.elements[i+1] == e {
			continue
		}
		if count := len(lines); s.isPlainText && p.Kind != richtext.TitleField {
			if lines = joinWrappedLines(lines); len(lines) < count {
				s.losses.recordLoss(lineBreakAsWrap, e)
			}
		}
		for _, line := range append(lines, notes...) {
			result.hashes, result.elements = append(result.hashes, maphash.Comparable(seed, line)), append(result.elements, e)
		}
		lines, notes = lines[:0], notes[:0]
	}
	return result
}

// joinWrappedLines joins, in place, the consecutive lines of a speech or of action, as plain text does when it is parsed.
func joinWrappedLines(lines []displayedLine) []displayedLine {
	joined := lines[:0]
	for _, line := range lines {
		if last := len(joined) - 1; last >= 0 && joined[last].kind == line.kind && (line.kind == richtext.Dialogue || line.kind == richtext.Action && !line.isCentered) {
			joined[last].text += " " + line.text
		} else {
			joined = append(joined, line)
		}
	}
	return joined
}

func newNoteLine(content string) displayedLine {
	return displayedLine{kind: richtext.Note, text: removeWhitespace(content)}
}

// appendDisplayedLines appends the lines of p, a paragraph of e. Two kinds that look alike give equal lines.
func appendDisplayedLines(lines []displayedLine, p *richtext.Paragraph, e *document.Element) []displayedLine {
	line := displayedLine{kind: p.Kind, isCentered: p.IsCentered, startsPage: p.StartsPage, isDual: p.IsDual, label: p.Number + p.Key}
	switch {
	case p.Kind == richtext.Note:
		return append(lines, newNoteLine(p.Content))
	case p.Kind == richtext.TitleField && p.Content == "":
		return append(lines, line)
	case p.Kind == richtext.Section:
		line.depth = p.Depth
	case p.Kind == richtext.Shot:
		line.kind = richtext.Action
	case p.Kind == richtext.ActHeading && !isActStart(p.Content):
		line.kind, line.isCentered = richtext.Action, true
	case p.Kind == richtext.Character && (strings.Contains(p.Content, "(") || strings.Contains(p.Content, "（")):
		line.label = document.GetNameKey(e.GetFields().Speaker)
	}
	offset := 0
	for text := range strings.Lines(p.Content) {
		if line.text, line.styles = strings.TrimSpace(text), ""; len(p.Spans) > 0 {
			line.styles = describeStyles(p.SliceText(offset, offset+len(text)))
		}
		if p.Kind == richtext.Parenthetical {
			line.text = removeWhitespace(line.text)
		}
		if offset += len(text); line.text != "" {
			lines, line.startsPage = append(lines, line), false
		}
	}
	return lines
}

// describeStyles returns a byte for the style of each visible character of text, without those of a plain ending.
func describeStyles(text richtext.Text) string {
	var styles []byte
	for run := range text.IterateRuns {
		for _, r := range run.Content {
			if !unicode.IsSpace(r) {
				styles = append(styles, byte(run.Style))
			}
		}
	}
	return strings.TrimRight(string(styles), "\x00")
}
