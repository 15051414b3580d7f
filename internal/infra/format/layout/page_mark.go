package layout

import (
	"maps"
	"strconv"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

// A page mark is a row that pagination added: a page number, a running header, (MORE), (CONTINUED), CONTINUED: or a
// revision asterisk.

const (
	moreMark      = "(MORE)"
	continuedMark = "CONTINUED"
)

// assignPageMarks sets the role of each page mark.
func (p *parser) assignPageMarks() {
	for i := range p.rows {
		if p.rows[i].role == blank || !p.isPageMark(i) {
			continue
		}
		p.rows[i].role = pageMark
		// A single row between another page mark and CONTINUED: is a running header.
		if header := p.findNonBlankRow(i, -1); header > 0 && strings.Contains(p.getContent(i), continuedMark+":") && p.adjoinsPageMark(header, -1) && !p.rows[header].hasHeadingPrefix {
			p.rows[header].role = pageMark
		}
	}
}

// adjoinsPageMark reports whether the row that [parser.findNonBlankRow] returns is a page mark.
func (p *parser) adjoinsPageMark(index, step int) bool {
	neighbor := p.findNonBlankRow(index, step)
	return neighbor >= 0 && p.rows[neighbor].role == pageMark
}

func (p *parser) isPageMark(index int) bool {
	content := p.getContent(index)
	switch {
	case content == moreMark:
		return true
	case p.runningHeaders[content]:
		return !isPageNumber(content) || !p.hasContentAt(index-1) || !p.rows[index-1].isName || !fountain.Cue(p.getContent(index-1)).HasUppercaseName()
	case p.rows[index].Role != NoRole:
		return false
	case content == "*" || isContinuedMark(content):
		return true
	case isPageNumber(content):
		return !p.continuesText(index)
	case p.isWrapped && len(content) >= len("A10") && len(content) <= len("AA100") && !textutil.IsDigit(rune(content[0])) && IsSceneNumber(content) && !isEpisode(content) && !isHeading(content):
		// A margin number on a row of its own, unless it is a name above its speech.
		return !p.continuesText(index) && (!p.hasContentAt(index+1) || p.rows[index+1].hasHeadingPrefix || fountain.Cue(p.getContent(index+1)).HasUppercaseName() && !endsSentence(p.getContent(index+1)))
	case content[0] == '(' && isPageNumber(strings.Trim(content, "()")):
		return p.adjoinsPageMark(index, -1)
	}
	return isLabelledPageNumber(content) || isRunningHeader(content, p.rows[index].column) || isNumberPair(content)
}

// isNumberPair reports whether content is the two margin numbers of a scene, without its heading.
func isNumberPair(content string) bool {
	left, right, _ := strings.Cut(content, " ")
	return len(left) <= len("100A") && left == strings.TrimLeft(right, " ") && IsSceneNumber(left)
}

// findWatermarkLetters returns the letters of a watermark, which a conversion from PDF scatters one to a row. Many
// different letters are then alone on their rows. One-letter cues differ in having one column, and text below them.
func (p *parser) findWatermarkLetters() map[string]bool {
	const minRowCount, minLetterCount = 10, 5
	counts, letters := map[string]int{}, map[string]bool{}
	previousColumn := 0
	for index := range p.rows {
		if content := p.getContent(index); len(content) == 1 && fountain.IsUppercase(content) {
			if column := p.rows[index].column; column != previousColumn || !p.hasContentAt(index+1) {
				if counts[content]++; counts[content] == minRowCount {
					letters[content] = true
				}
			}
			previousColumn = p.rows[index].column
		}
	}
	if len(letters) < minLetterCount {
		clear(letters)
	}
	return letters
}

// findNumberedHeaders returns the indexes of the running headers that contain the page number. They differ only in their
// digits, and the last number of most follows that of the previous one, which is a page above.
func (p *parser) findNumberedHeaders() (indexes []int) {
	const minPageCount, minPageHeight, maxPageHeight, maxStep = 8, 25, 150, 3
	type series struct {
		indexes               []int
		lastNumber, pageCount int
	}
	allSeries := map[string]series{}
	for index := 1; p.isWrapped && index < len(p.rows); index++ {
		if !p.hasContentAt(index) || p.hasContentAt(index-1) && p.hasContentAt(index+1) {
			continue
		}
		content := p.getContent(index)
		end := len(content)
		for end > 0 && content[end-1]-'0' > 9 {
			end--
		}
		if end == 0 || end < len(content)-len("A ?") && content[0]-'0' > 9 || p.rows[index].hasHeadingPrefix || isHeading(content) || isEpisode(content) {
			continue
		}
		number, _ := strconv.Atoi(content[len(strings.TrimRightFunc(content[:end], textutil.IsDigit)):end]) // a number that overflows is in no series
		key := strings.Join(strings.FieldsFunc(content, func(r rune) bool { return r == ' ' || r == '.' || textutil.IsDigit(r) }), "")
		s := allSeries[key]
		if last := len(s.indexes) - 1; last >= 0 {
			if step, height := number-s.lastNumber, index-s.indexes[last]; step > 0 && step <= maxStep && height >= step*minPageHeight && height <= step*maxPageHeight {
				s.pageCount++
			}
		}
		allSeries[key] = series{append(s.indexes, index), number, s.pageCount}
	}
	for _, s := range allSeries {
		if s.pageCount >= max(minPageCount, len(s.indexes)/2) {
			indexes = append(indexes, s.indexes...)
		}
	}
	return indexes
}

// findRunningHeaders sets p.runningHeaders, and makes their rows page marks. Such a row stands alone, and nearly all of
// its many occurrences are beside a page mark. The letters of a watermark count as running headers.
func (p *parser) findRunningHeaders() {
	const minCount = 10
	startsParagraph := func(index int) bool { return p.hasContentAt(index) && !p.hasContentAt(index-1) }
	counts, adjacentCounts := map[string]int{}, map[string]int{}
	for index := 1; p.isWrapped && index+1 < len(p.rows); index++ {
		if startsParagraph(index) && !p.hasContentAt(index+1) && (p.adjoinsPageMark(index, -1) || p.adjoinsPageMark(index, 1)) {
			adjacentCounts[p.getContent(index)]++
		}
	}
	maps.DeleteFunc(adjacentCounts, func(content string, count int) bool {
		return count < minCount || isTransition(content) || isProse(content) || isHeading(content)
	})
	for index := 1; len(adjacentCounts) > 0 && index+1 < len(p.rows); index++ {
		if startsParagraph(index) {
			counts[p.getContent(index)]++
		}
	}
	p.runningHeaders = p.findWatermarkLetters()
	for _, index := range p.findNumberedHeaders() {
		p.runningHeaders[p.getContent(index)] = true
	}
	for content, count := range adjacentCounts {
		if 4*count >= 3*counts[content] {
			p.runningHeaders[content] = true
		}
	}
	if len(p.runningHeaders) > 0 {
		p.assignPageMarks()
	}
}

// isLabelledPageNumber reports whether content is like "p. 12", "pg. 12", "Page 12" or "PAGE 12.".
func isLabelledPageNumber(content string) bool {
	if content[0]|0x20 != 'p' {
		return false
	}
	label, number, _ := strings.Cut(content, " ")
	return isPageNumber(number) && (strings.EqualFold(label, "p.") || strings.EqualFold(label, "pg.") || label == "PAGE" || label == "Page" && !strings.HasSuffix(number, "."))
}

// isRunningHeader reports whether content ends with a page number, and has a wide gap or a revision date before it or
// starts at a column in the right margin.
func isRunningHeader(content string, column int) bool {
	const minMarginColumn = 50
	if rest, ok := strings.CutSuffix(content, "."); !ok || textutil.GetLastRune(rest) > 'D' { // as in most sentences
		return false
	}
	gap := strings.LastIndexAny(content, " \t")
	if gap <= 0 || !isPageNumber(content[gap+1:]) {
		return false
	}
	previousWord := content[strings.LastIndexByte(content[:gap], ' ')+1 : gap]
	isDate := len(strings.FieldsFunc(previousWord, func(r rune) bool { return !textutil.IsDigit(r) })) == 3 && strings.Trim(previousWord, "0123456789/-.()") == ""
	return (isDate || column >= minMarginColumn && !strings.Contains(content[:gap], " ") || textutil.HasAnySuffix(content[:gap+1], "   ", "\t")) && !isHeading(content)
}

// isContinuedMark reports whether content is CONTINUED with only punctuation, (MORE), scene numbers and a page count. Scanned
// text can have spaces inside that word. After a scene number it can be abbreviated, and between two it can be missing.
func isContinuedMark(content string) bool {
	isNumbered := textutil.IsDigit(rune(content[0]))
	if !isNumbered && !strings.Contains(content, "CON") && !strings.HasPrefix(content, "(C") {
		return false
	}
	letters := ""
	for word := range strings.FieldsFuncSeq(strings.TrimPrefix(content, moreMark), func(r rune) bool { return !unicode.IsLetter(r) && !textutil.IsDigit(r) }) {
		if !IsSceneNumber(word) && letters+word != continuedMark+continuedMark {
			if letters += word; len(letters) > len(continuedMark) {
				return false
			}
		}
	}
	h := parseHeadingRow(content)
	return letters == continuedMark || isNumbered && strings.EqualFold(letters, "cont") ||
		letters == "" && h.leftNumber != "" && h.rightNumber != "" && strings.HasPrefix(h.title, "(")
}

func isPageNumber(text string) bool {
	const maxLength = len("100A.")
	if len(text) > maxLength {
		return false
	}
	digits := strings.TrimRight(strings.TrimRight(strings.TrimSuffix(text, "."), " "), "ABCD")
	return digits != "" && len(digits) <= 3 && strings.Trim(digits, "0123456789") == ""
}

// continuesText reports whether the row at index is directly below a cue, a parenthetical or an unfinished sentence,
// where a number is text.
func (p *parser) continuesText(index int) bool {
	if !p.hasContentAt(index-1) || p.rows[index-1].hasHeadingPrefix || isTransition(p.getContent(index-1)) {
		return false
	}
	previous, offset := p.getContent(index-1), p.rows[index].column-p.rows[index-1].column
	return offset <= 0 && !endsSentence(previous) && (offset == 0 || fountain.IsUppercase(previous) || strings.HasSuffix(previous, ")"))
}
