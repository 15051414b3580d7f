package document

import (
	"strings"
	"unicode"
)

// regrouping is adjacent lines whose text parses with other line boundaries after an edit, as when a shortened row stops
// reaching the margin. See [TypeInference.AllowsRegrouping].
type regrouping struct {
	lines []*Element
	// parsed has the fields of the lines that the same text parses as.
	parsed []Fields
}

// findRegrouping returns the shortest prefixes of lines and of blocks, which are in source, that have the same text. ok
// is false if there are none, if both have one item, or if one of those lines must keep its boundaries.
func findRegrouping(lines []*Element, source Source, blocks []Block) (group regrouping, ok bool) {
	expected, actual := "", ""
	for expected == "" || expected != actual {
		if count := len(group.lines); strings.HasPrefix(actual, expected) {
			if count == len(lines) || !source.AllowsRegrouping(lines[count]) || count > 0 && !WereAdjacent(lines[count-1], lines[count]) {
				return group, false
			}
			group.lines, expected = lines[:count+1], expected+JoinContent(lines[count].GetFields())
		} else if count := len(group.parsed); count < len(blocks) && strings.HasPrefix(expected, actual) {
			group.parsed = append(group.parsed, source.ParseFields(blocks[count]))
			actual += JoinContent(group.parsed[count])
		} else {
			return group, false
		}
	}
	return group, len(group.lines) > 1 || len(group.parsed) > 1
}

// JoinContent returns the values of lines without white space or the punctuation of a cue. The result is the same for
// every way to divide one text into lines and fields.
func JoinContent(lines ...Fields) string {
	var content strings.Builder
	for _, line := range lines {
		for _, r := range line.Speaker + line.Voice + line.Delivery + line.Text {
			if !unicode.IsSpace(r) && !strings.ContainsRune("()（）【】:：.,，、*>", r) {
				content.WriteRune(r)
			}
		}
	}
	return content.String()
}

// updateLines edits the document of g.lines so that it has the lines of g.parsed, and returns the differences. The first
// line keeps its address, and the addresses of the others are forwarded to it.
func (g regrouping) updateLines() (reclassified []Reclassification) {
	first := g.lines[0]
	before, after := first.GetFields(), g.parsed[0]
	if before.Type != after.Type || before.Speaker != after.Speaker {
		reclassified = append(reclassified, Reclassification{Retyped, first, before, after})
	}
	first.GetEditor().SetFields(after)
	for _, line := range g.lines[1:] {
		reclassified = append(reclassified, Reclassification{Joined, line, line.GetFields(), after})
		line.GetEditor().MergeInto(first)
	}
	for i, fields := range g.parsed[1:] {
		reclassified = append(reclassified, Reclassification{Split, first, before, fields})
		first.parent.GetEditor().InsertChildren(first.GetSlotIndex()+1+i, NewElement(first, fields, ""))
	}
	return reclassified
}
