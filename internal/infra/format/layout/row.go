package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// Role is the function of a row in a screenplay.
type Role uint8

// The roles. NoRole is that of a row whose style declares none.
const (
	NoRole Role = iota
	Action
	Heading
	Episode
	Cue
	Parenthetical
	Dialogue
	Transition
	Caption
	Lyric
	Note
	// RoleCount is the length of an array that is indexed by the roles above.
	RoleCount
	blank
	pageMark
	// list is a cast or props list under a heading.
	list
)

// roleTraits is the constant data of a role.
type roleTraits struct {
	// blockType is the type of the block that a row of this role starts.
	blockType document.Type
	// indent, which is relative to action, and width are the standard measures in columns.
	indent, width int
	// opener and closer are the Fountain marker that forces the role.
	opener, closer string
}

var traits = [RoleCount]roleTraits{
	Action:        {document.Action, 0, 60, "!", ""},
	Heading:       {document.Scene, 0, 60, ".", ""},
	Episode:       {document.Episode, 0, 60, "", ""},
	Cue:           {document.Dialogue, 22, 38, "@", ""},
	Parenthetical: {0, 16, 25, "", ""},
	Dialogue:      {0, 10, 35, "", ""},
	Transition:    {document.Transition, 45, 60, ">", ""},
	Caption:       {document.Caption, 18, 42, ">", "<"},
	Lyric:         {document.Lyric, 10, 50, "~", ""},
	Note:          {document.Note, 0, 60, "[[", "]]"},
}

// findRole returns the role of the first row of a block of blockType.
func findRole(blockType document.Type) Role {
	return Role(slices.IndexFunc(traits[:], func(t roleTraits) bool { return t.blockType == blockType }))
}

// Format is what a container knows about a row besides its text. Plain text has the zero Format.
type Format struct {
	// Properties identifies the paragraph's formatting. Rows with equal values look alike.
	Properties string
	// Indent is the paragraph's indentation in columns, at ten to the inch.
	Indent int
	// Role is the role that the paragraph's style declares.
	Role Role
	// Variant is the kind of paragraph that the style declares, or 0 for the usual kind of Role.
	Variant                    richtext.Kind
	IsCentered, IsRightAligned bool
	// ContinuesParagraph is true if a soft break precedes the row.
	ContinuesParagraph bool
	// StartsCell is true if the edge of a table cell precedes the row, FollowsCell if that cell is to its left, and
	// IsInCell if the row is inside a cell.
	StartsCell, FollowsCell, IsInCell bool
}

// row is one line of the text.
type row struct {
	*Format
	// span excludes the line ending. content also excludes the indentation, and a revision mark in the right margin.
	span, content document.Span
	// column is the position at which content is displayed.
	column int
	// These describe content, whatever its position. An unambiguous heading is one even directly below other text.
	isName, hasHeadingPrefix, isUnambiguousHeading bool
	// role is the role that the parser assigned.
	role Role
	// isWrap is true if the row continues the previous row's line, and isMarked if it starts with a forcing marker.
	isWrap, isMarked bool
	// isTwoColumn is true for the rows of a dual dialogue in plain text.
	isTwoColumn bool
}

// parseContent sets the fields of r, a row of text, that follow from its span and its format. A tab advances to the next
// multiple of tabWidth.
func (r *row) parseContent(text string, tabWidth int) {
	line := r.span.GetText(text)
	spaceCount := 0
	for spaceCount < len(line) && line[spaceCount] == ' ' {
		spaceCount++
	}
	content := strings.TrimLeftFunc(line[spaceCount:], unicode.IsSpace)
	start := len(line) - len(content)
	r.column = measureColumn(r.Indent+spaceCount, line[spaceCount:start], tabWidth)
	content = trimRow(content)
	r.content = document.NewSpan(int(r.span.Start)+start, int(r.span.Start)+start+len(content))
	switch {
	case textutil.TrimInvisible(content) == "":
		r.role = blank
		return
	case r.IsCentered:
		r.column = traits[Cue].indent + traits[Dialogue].indent
	case r.IsRightAligned:
		r.column = traits[Action].width
	}
	h := parseHeadingRow(content)
	title := trimSceneLabel(h.title)
	r.isName, r.hasHeadingPrefix = isName(content), hasHeadingPrefix(title)
	r.isUnambiguousHeading = r.hasHeadingPrefix && startsWithUppercaseWord(title) || h.leftNumber != "" && h.rightNumber != ""
}

// trimRow returns row without its indentation, and without a revision mark in the right margin.
func trimRow(row string) string {
	content := textutil.TrimSpace(row)
	if rest := strings.TrimRight(content, "*"); len(rest) < len(content) && textutil.HasAnySuffix(rest, "  ", "\t") {
		return textutil.TrimSpace(rest)
	}
	return content
}

// measureColumn returns the column that follows text, which starts at column.
func measureColumn(column int, text string, tabWidth int) int {
	for _, r := range text {
		switch r {
		case '\t':
			column += tabWidth - (column%tabWidth+tabWidth)%tabWidth
		case '\u3000':
			column += 2
		case '\f':
		default:
			column++
		}
	}
	return column
}

// isContent reports whether r is neither blank nor a page mark.
func (r *row) isContent() bool { return r.role != blank && r.role != pageMark }

// hasContentAt reports whether the row at index exists, and is neither blank nor a page mark.
func (p *parser) hasContentAt(index int) bool {
	return index >= 0 && index < len(p.rows) && p.rows[index].isContent()
}

// findRow returns the index of the first row that starts at or after offset.
func (p *parser) findRow(offset int32) int {
	i := p.rowIndex.FindLowerBound(offset)
	for i < len(p.rows) && p.rows[i].span.Start < offset {
		i++
	}
	return i
}

// findRowRange returns the range of indexes of the rows that start within span.
func (p *parser) findRowRange(span document.Span) (start, end int) {
	return p.findRow(span.Start), p.findRow(span.End)
}

// getContent returns the content of the row at index.
func (p *parser) getContent(index int) string { return p.rows[index].content.GetText(p.text) }

// getIndentation returns the white space before the content of the row at index.
func (p *parser) getIndentation(index int) string {
	return p.text[p.rows[index].span.Start:p.rows[index].content.Start]
}

// findNonBlankRow returns the index of the nearest row that is not blank, after index if step is 1 and before it if
// step is -1. It returns -1 if there is none.
func (p *parser) findNonBlankRow(index, step int) int {
	for index += step; index >= 0 && index < len(p.rows); index += step {
		if p.rows[index].role != blank {
			return index
		}
	}
	return -1
}
