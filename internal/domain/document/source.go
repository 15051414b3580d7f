package document

import (
	"time"

	"github.com/doctool/doctool/internal/domain/richtext"
)

// Source is one parsed file. It is the interface between a format and the rest of doctool.
//
// Parsing has three stages, so that a command pays only for what it reads: the outline when the file is opened, the
// blocks of a scene when its lines are requested, and the fields of a block when those are requested. A Source is
// immutable and safe for concurrent use. Its errors are of type *diagnostic.Error.
type Source interface {
	TextSource
	TypeInference

	// GetText returns the decoded text, XML or JSON that spans refer to.
	GetText() string

	// GetOutline returns every episode in order, each followed by its headingless scene and then its other scenes.
	// There is at least one episode.
	GetOutline() []Section

	// AppendLines appends the lines of the scene at outlineIndex to blocks. They depend on another scene only through the
	// [SpeakerIndex].
	AppendLines(blocks []Block, outlineIndex int) []Block

	// ParseFields parses a line or a heading. The result depends only on the bytes and type of block, and on the
	// [SpeakerIndex].
	ParseFields(block Block) Fields

	// AppendParagraphs appends a line or a heading as the format displays it, without markup or hidden text.
	AppendParagraphs(paragraphs []richtext.Paragraph, block Block) []richtext.Paragraph

	// GetPageLayout returns the file's own page layout, or the default of its notation.
	GetPageLayout() richtext.PageLayout

	// ListExtraContent returns a singular noun for each item in span that is neither text nor formatting of an element,
	// and that a conversion therefore omits: an image, a commented-out passage.
	ListExtraContent(span Span) []string

	// MayContainWord reports whether a field of an element within span may contain word, which has no white space. It
	// lets a search skip a scene or line without parsing it, so it must be cheap and have no false negatives.
	MayContainWord(span Span, word string) bool

	// GetWarnings returns the ambiguities in the line at block.
	GetWarnings(block Block) []ParseWarning

	// GetLineRole returns the role that the format's markup gives the line at block, or 0.
	GetLineRole(block Block) LineRole

	// FormatTitle returns the text of the note that holds the script's title, or "" if no note remains without one.
	// original is the block of the existing note, or the zero Block.
	FormatTitle(original Block, title string) string

	// NormalizeFields returns fields as they would be parsed after being written, or a [diagnostic.CannotRepresent]
	// error. original is the block that they replace, or the zero Block for a new element. White space around the text
	// may remain, since [Fields.IsEquivalent] ignores it.
	NormalizeFields(original Block, fields Fields) (Fields, error)

	// WriteEpisodes serializes a file of episodes as a splice of GetText, copying everything that did not change. Their
	// elements may be edited, new, or from another source of the same format. [Element.GetSlots] has the deleted
	// elements and the origins of moves.
	WriteEpisodes(episodes []*Element, options WriteOptions) (*Splice, error)

	// RenderNotation returns span, which runs from the start of a block to the end of the same or a later one, in the
	// plain-text notation that ParsePassage accepts.
	RenderNotation(span Span) string

	// ParsePassage parses text in that notation as if it were in the middle of this file, without a title page or front
	// matter.
	ParsePassage(text string) (Source, error)

	// GetCommentSupport returns how the file holds comments.
	GetCommentSupport() CommentSupport

	// GetChangeTracker returns the file's tracked changes, or nil if the format cannot store any.
	GetChangeTracker() ChangeTracker
}

// IsBlank reports whether source has no heading and no line.
func IsBlank(source Source) bool {
	for index, section := range source.GetOutline() {
		if section.Len() > 0 || section.Type == Scene && len(source.AppendLines(nil, index)) > 0 {
			return false
		}
	}
	return true
}

// WriteOptions controls how [Source.WriteEpisodes] records an edit. The zero value writes it without tracking.
type WriteOptions struct {
	// TrackChanges asks for the edit to be written as the format's tracked changes.
	TrackChanges bool
	// IsInverse, with TrackChanges, swaps insertions and deletions: accepting them gives the file as it was, and
	// rejecting them gives the edit. The result therefore does not parse to the edited elements.
	IsInverse bool
	// IsExcerpt is true if the result is a new file, in which nothing may remain of a deleted element or of the comments
	// around it.
	IsExcerpt bool
	// OmitsComments, with IsExcerpt, also omits the commented-out passages within the elements that are written.
	OmitsComments bool
	// IsNewFile is true if the source is only the template of the file that is written.
	IsNewFile bool
	// Author and Time identify a tracked change.
	Author string
	Time   time.Time
}

// ParseWarning is an ambiguity in a line, where the parser's reading may not be what the writer intended.
type ParseWarning struct {
	Kind WarningKind
	// Name is the speaker that the warning concerns.
	Name string
	// Text is the unclosed delimiter, the attached delivery, or the first words of the embedded dialogue.
	Text string
	// ClosingDelimiter is the delimiter that an UnclosedDelimiter lacks. An opening
	// delimiter has two adjacent ASCII punctuation characters.
	ClosingDelimiter string
}

// WarningKind is the cause of a [ParseWarning].
type WarningKind uint8

// The kinds of warning.
const (
	// UnclosedDelimiter is a note or comment that is opened and never closed.
	UnclosedDelimiter WarningKind = iota + 1
	// PossibleDialogue is a line parsed as action that could be dialogue by Name.
	PossibleDialogue
	// PossibleAction is a line parsed as dialogue that could be action.
	PossibleAction
	// EmbeddedDialogue is a second line of dialogue, by Name, within the paragraph.
	EmbeddedDialogue
	// DeliveryInSpeaker is a speaker that looks like Name followed by a delivery without parentheses.
	DeliveryInSpeaker
)
