// Package fountain parses and edits Fountain 1.1 (fountain.io/syntax).
//
// [Parse] is the entry point. Parsing runs from lexer.go (lines) through
// block_parser.go (blocks) to field_parser.go (the span of each field). Writing runs
// from writer.go to serializer.go. grammar.go and cue.go are the screenplay grammar
// that is not specific to Fountain: functions of one line's text, with no file state.
//
// # Lines
//
// A boneyard, /* … */, comments out everything inside it. A note, [[ … ]], may span
// lines but not a blank line. Either is plain text if it is unclosed, and otherwise
// belongs to the line in which it starts. White space around a line is ignored, except
// that a line of exactly two spaces does not end a speech or a note.
//
// # Blocks
//
// A block's first line determines its type:
//
//	===                    a page break, which like a standalone boneyard is no element
//	!text                  action
//	@Name                  a cue, if text follows
//	~text                  lyric
//	# Episode 3: Title     an episode; any other section is a note
//	= text, [[text]]       a note
//	>text<                 caption
//	>text, CUT TO:         transition
//	.text, INT. A - DAY    a scene heading, in any case and optionally emphasized
//	ИНТ. …, 内景 …         a scene heading with a Russian or Chinese prefix
//	1. НАТ. …, 场景1 …      the same, starting with its number
//	NAME (ext) ^           a cue, if text follows: an upper-case letter and no lower-case one
//	Key: value             the title page, as one note, if it starts the file
//	anything else          action
//
// Consecutive lines with the same lyric, caption or transition marker are one block.
// Action ends at a blank line, a line with a marker, or an upper-case heading prefix. A
// speech ends at a blank line, an episode heading, or a fully upper-case scene heading.
// [[cast: …]] and [[props: …]] directly after a scene heading are part of its block.
//
// # Fields
//
// Text excludes indentation, forcing markers, boneyards, and emphasis around a whole
// heading or name. It includes other emphasis and inline notes. A cue's extensions,
// except CONT'D, are its voice. A parenthetical is the delivery if it is the first of
// several lines in a speech.
//
// # Writing
//
// An edit replaces the span of each changed field and copies all other bytes. A forcing
// marker is added if the text would otherwise be parsed as another type, and is removed
// when it is no longer required, unless the file forces that type by convention. "/*" in
// new text is escaped as "/\*".
package fountain

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/blockwriter"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/format/inline"
)

// Codec implements [codec.Codec] for Fountain.
type Codec struct{}

// BuildBlankFile implements [codec.Codec].
func (Codec) BuildBlankFile(codec.Notation) string { return "" }

// Open implements [codec.Codec].
func (Codec) Open(content string, _ codec.OpenOptions) (codec.Container, error) {
	scriptEnd := findBeatSettings(content)
	if slices.ContainsFunc(parseBeatNumbers(content[scriptEnd:]), func(number beatNumber) bool { return number.role == rangeLength }) {
		return beatContainer{codec.NewTextContainer(content[:scriptEnd], parseFile), content[scriptEnd:]}, nil
	}
	return codec.NewTextContainer(content, parseFile), nil
}

func parseFile(text string) (document.Source, codec.Metadata, error) {
	return Parse(text), codec.Metadata{Notation: codec.Screenplay, InlineSyntax: inline.Fountain}, nil
}

// Source is a parsed Fountain text.
type Source struct {
	document.NoTypeInference
	blockwriter.Defaults
	text    string
	outline []document.Section
	// newline is the byte that ends a line: '\r' only if text has no '\n'.
	newline byte
	// contentStart is the offset of the first character that is not white space.
	contentStart int
	// allowsTitlePage is false for a fragment.
	allowsTitlePage bool
	// hasBoneyard is true if the script contains "/*".
	hasBoneyard bool
	hasDualMark func() bool
	getStyle    func() *style
}

// Parse parses a whole file. Every text is valid Fountain.
func Parse(text string) *Source { return newSource(text, true) }

// ParseFragment parses text as if it were in the middle of a file, without a title page.
func ParseFragment(text string) (document.Source, error) { return newSource(text, false), nil }

func newSource(text string, allowsTitlePage bool) *Source {
	s := &Source{text: text, newline: '\n', allowsTitlePage: allowsTitlePage}
	if strings.IndexByte(text, '\n') < 0 && strings.IndexByte(text, '\r') >= 0 {
		s.newline = '\r'
	}
	s.contentStart = len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
	s.getStyle = sync.OnceValue(s.sampleStyle)
	s.hasDualMark = sync.OnceValue(func() bool { return strings.Contains(text, dualMark) })
	s.parseOutline()
	return s
}

// GetText implements [document.Source].
func (s *Source) GetText() string { return s.text }

// GetOutline implements [document.Source].
func (s *Source) GetOutline() []document.Section { return s.outline }

// AppendLines implements [document.Source].
func (s *Source) AppendLines(lines []document.Block, sceneIndex int) []document.Block {
	body := s.outline[sceneIndex].Body
	x := lexer{text: s.text[:body.End], newline: s.newline, offset: int(body.Start), allowsTitlePage: s.allowsTitlePage && body.Start == 0}
	x.isCommentFree = !s.containsBoneyard(body) && !textutil.ContainsBytePair(body.GetText(s.text), '[', '[')
	for block := x.readBlock(); block.Type != 0; block = x.readBlock() {
		lines = append(lines, block)
	}
	return lines
}

// ParseFields implements [document.Source].
func (s *Source) ParseFields(block document.Block) document.Fields {
	return parseFields(block.GetText(s.text), block.Type, s.newline)
}

// MayContainWord implements [document.Source]. A field differs from its source text
// where a boneyard interrupts it, where extensions are joined by commas, and where
// emphasis closes before a scene number.
func (s *Source) MayContainWord(span document.Span, word string) bool {
	return strings.Contains(span.GetText(s.text), word) || s.containsBoneyard(span) || strings.HasSuffix(word, ",") || strings.IndexByte(word, '#') >= 0
}

func (s *Source) containsBoneyard(span document.Span) bool {
	return s.hasBoneyard && strings.Contains(span.GetText(s.text), boneyardOpen)
}

// GetWarnings implements [document.Source]. It reports unclosed boneyards and notes.
func (s *Source) GetWarnings(block document.Block) []document.ParseWarning {
	if !containsComment(block.GetText(s.text)) {
		return nil
	}
	x := lexer{text: block.GetText(s.text), newline: s.newline}
	for x.hasMore() {
		x.readLine(new(lineSpans))
	}
	var warnings []document.ParseWarning
	if x.hasUnclosedBoneyard {
		warnings = append(warnings, document.ParseWarning{Kind: document.UnclosedDelimiter, Text: boneyardOpen, ClosingDelimiter: boneyardClose})
	}
	if x.unclosedNotesEnd > 0 {
		warnings = append(warnings, document.ParseWarning{Kind: document.UnclosedDelimiter, Text: noteOpen, ClosingDelimiter: noteClose})
	}
	return warnings
}

// GetCommentSupport implements [document.Source]. A comment is a note in double brackets.
func (*Source) GetCommentSupport() document.CommentSupport {
	return document.CommentSupport{NoteOpen: noteOpen, NoteClose: noteClose, WritesComments: true, CommentOut: buildBoneyard}
}

// RenderNotation implements [document.Source].
func (s *Source) RenderNotation(span document.Span) string { return span.GetText(s.text) }

// ParsePassage implements [document.Source]. A passage that starts with the first key
// of the file's title page is parsed as a new version of that page.
func (s *Source) ParsePassage(text string) (document.Source, error) {
	x := lexer{text: s.text, newline: s.newline, allowsTitlePage: s.allowsTitlePage}
	first := x.readBlock()
	key, _, _ := strings.Cut(strings.TrimSpace(first.GetText(s.text)), ":")
	return newSource(text, isTitlePage(first.GetText(s.text), first.Type) && strings.HasPrefix(strings.TrimSpace(text), key+":")), nil
}

// GetLineRole implements [document.Source].
func (s *Source) GetLineRole(block document.Block) document.LineRole {
	if block.Type == document.Note && strings.HasPrefix(strings.TrimSpace(stripBoneyards(block.GetText(s.text))), "#") {
		return document.SectionRole
	}
	return 0
}
