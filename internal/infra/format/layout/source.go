package layout

import (
	"slices"
	"strings"
	"sync"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/blockwriter"
	"github.com/doctool/doctool/internal/infra/format/codec"
)

// Source is a screenplay in layout notation. It implements [document.Source] and [blockwriter.Format].
type Source struct {
	document.NoTypeInference
	blockwriter.Defaults
	*parser
	outline []document.Section
	// hasStyle reports whether the container has a paragraph style that declares a role.
	hasStyle func(Role) bool
	getStyle func() *style
	// getRowStyles samples the style of each role on first use.
	getRowStyles [RoleCount]func() RowStyle
}

// Parse parses indented plain text. Every text is valid.
func Parse(text string) *Source {
	return parseFile(newParser(text, nil, metrics{isWrapped: true}), nil)
}

// ParseParagraphs parses the rows of a container, each of which ends with a newline in text and has its entry in formats.
// hasStyle reports whether the container has a paragraph style that declares a role. If isWrapped is true, the rows are
// joined as in plain text.
func ParseParagraphs(text string, formats []Format, isWrapped bool, hasStyle func(Role) bool) *Source {
	return parseFile(newParser(text, formats, metrics{isWrapped: isWrapped}), hasStyle)
}

// parseFile measures and parses the rows of p, which are a whole file.
func parseFile(p *parser, hasStyle func(Role) bool) *Source {
	p.findRunningHeaders()
	p.measureRows()
	p.titlePageEnd = p.findTitlePageEnd()
	p.parseBlocks()
	p.convertTitlePage()
	return newSource(p, hasStyle)
}

func newSource(p *parser, hasStyle func(Role) bool) *Source {
	headings := slices.DeleteFunc(slices.Clone(p.blocks), func(block document.Block) bool { return block.Type.GetLevel() == document.LineLevel })
	s := &Source{parser: p, hasStyle: hasStyle, outline: document.BuildOutline(headings, document.NewSpan(0, len(p.text)))}
	s.getStyle = sync.OnceValue(s.sampleStyle)
	s.getRowStyles[NoRole] = func() RowStyle { return RowStyle{} }
	for role := Action; role < RoleCount; role++ {
		s.getRowStyles[role] = sync.OnceValue(func() RowStyle { return s.sampleRole(role) })
	}
	return s
}

// GetText implements [document.Source].
func (s *Source) GetText() string { return s.text }

// GetOutline implements [document.Source].
func (s *Source) GetOutline() []document.Section { return s.outline }

// AppendLines implements [document.Source].
func (s *Source) AppendLines(blocks []document.Block, sceneIndex int) []document.Block {
	return append(blocks, s.FindBlocks(s.outline[sceneIndex].Body)...)
}

// FindBlocks returns the lines and headings that start within span.
func (s *Source) FindBlocks(span document.Span) []document.Block {
	return document.FindBlocks(s.blocks, span)
}

// MayContainWord implements [document.Source]. Parsing adds "#" around a margin number and "," between extensions.
func (s *Source) MayContainWord(span document.Span, word string) bool {
	return strings.Contains(s.RenderNotation(span), word) || strings.ContainsAny(word, "#,")
}

// GetWarnings implements [document.Source]. There are none.
func (*Source) GetWarnings(document.Block) []document.ParseWarning { return nil }

// UsesFileMetrics implements [document.TypeInference]. The indents, the width and the speakers are those of the file.
func (*Source) UsesFileMetrics() bool { return true }

// IsAlternativeReading implements [document.TypeInference]. A line can join or leave the title page when the lines before
// it change. Where no indent decides it, a name is a cue or the subject of action, depending on the words below it.
func (s *Source) IsAlternativeReading(block document.Block, fields document.Fields) bool {
	actual := s.ParseFields(block)
	if s.separatesActionByText() && actual.Type != fields.Type && actual.Type.IsDialogueOrAction() && fields.Type.IsDialogueOrAction() {
		return document.JoinContent(actual) == document.JoinContent(fields)
	}
	return block.Start < s.outline[1].Body.End && (actual.Type == document.Note || fields.Type == document.Note) &&
		actual.Speaker == fields.Speaker && actual.Text == fields.Text
}

// AllowsRegrouping implements [document.TypeInference]. A cue with a new name must remain a cue.
func (*Source) AllowsRegrouping(line *document.Element) bool {
	return diff.IsAtMostReworded(line) && line.GetFields().Speaker == line.GetOrigin().GetFields().Speaker
}

// RenderNotation implements [document.Source]. A speech of a dual dialogue is rendered without the other column.
func (s *Source) RenderNotation(span document.Span) string {
	if columns, column, ok := s.findColumn(span); ok {
		return strings.TrimSuffix(columns.parseColumn(column).text, "\n")
	}
	return span.GetText(s.text)
}

// ParsePassage implements [document.Source]. A passage has the indentation of the file, or else its own.
func (s *Source) ParsePassage(text string) (document.Source, error) {
	p := newParser(text, nil, s.metrics)
	isOutdented := func(r row) bool {
		return r.isContent() && r.column < s.actionColumn && !isHeading(r.content.GetText(text))
	}
	if !slices.ContainsFunc(p.rows, func(r row) bool { return r.isContent() && r.column > 0 }) {
		p.actionColumn, p.dialogueColumn, p.isFlush = 0, 0, true
	} else if slices.ContainsFunc(p.rows, isOutdented) {
		p.measureRows()
	}
	p.parseBlocks()
	return newSource(p, nil), nil
}

// GetCommentSupport implements [document.Source]. A comment is a note in double brackets inside a line.
func (*Source) GetCommentSupport() document.CommentSupport {
	return document.CommentSupport{NoteOpen: "[[", NoteClose: "]]", IsInlineOnly: true}
}

// Codec implements [codec.Codec] for screenplay layout in plain text.
type Codec struct{}

// BuildBlankFile implements [codec.Codec].
func (Codec) BuildBlankFile(codec.Notation) string { return "" }

// Open implements [codec.Codec].
func (Codec) Open(content string, _ codec.OpenOptions) (codec.Container, error) {
	return codec.NewTextContainer(content, func(text string) (document.Source, codec.Metadata, error) {
		return Parse(text), codec.Metadata{Notation: codec.Screenplay}, nil
	}), nil
}
