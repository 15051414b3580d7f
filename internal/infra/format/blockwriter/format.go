// Package blockwriter writes an edited document back into a format that is a flat
// sequence of blocks. Such a format builds its outline with [document.BuildOutline],
// implements [Format], and calls [WriteEpisodes].
//
// The format serializes blocks. This package decides which bytes are copied, and
// what separates one block from the next.
//
// # Gaps
//
// The gap between two blocks is spacing around at most one run of trivia: a comment,
// a page break, the edge of a table. [Format.FindTrivia] tells the two apart.
// Spacing may be dropped or duplicated. Trivia is written exactly once:
//
//   - It keeps its position when an adjacent line is deleted or moved, and when its
//     scene is deleted.
//   - It moves with its scene or episode, which extends to the next heading. Trivia
//     before a file's first block stays first, and is omitted from a new file for which
//     that file is the template. A page break stays before an act marker.
//   - A new or moved line is written before it, unless the line is anchored to the
//     next element. A new or moved heading is written after it.
//
// Text outside the span given to [document.BuildOutline] is copied unchanged.
//
// # Spacing
//
// Blocks that were adjacent keep the spacing between them. At any other boundary
// the spacing has an owner: the edge of the file, else trivia, else the higher-level
// heading, else the later block. The owner keeps its original spacing if the types on
// both sides are unchanged, or if that spacing is atypical of the file. Otherwise the
// most frequent nearby spacing for the pair of types is used, and
// [Format.SerializeSpacing] may override the result. An edit followed by its inverse
// therefore restores the bytes, and a missing final newline stays missing.
//
// # Line endings
//
// A format serializes new blocks and spacing with "\n", which the writer converts to
// the surrounding line ending. An existing block is written as the format returns it,
// so a format that adds a line to one calls [DetectLineEnding].
package blockwriter

import "github.com/doctool/doctool/internal/domain/document"

// Format is a source that can serialize its blocks. Values are compared with ==, so
// an implementation is a pointer. An error from any method aborts the write.
// Embed [Defaults] to inherit the methods that only some formats need.
type Format interface {
	document.Source

	// FindTrivia returns gap without the spacing at both ends, or an empty span if
	// gap is only spacing.
	FindTrivia(gap document.Span) document.Span

	// IsPageBreak reports whether trivia is a page break and nothing else.
	IsPageBreak(trivia string) bool

	// SerializeBlock returns the whole block of an edited or new element, whose fields
	// may be unchanged. For an existing block the receiver is the source that contains
	// it; for a new one it is the file being written. A headingless scene or episode is
	// never serialized.
	SerializeBlock(element *document.Element, context BlockContext) (string, error)

	// SerializeUneditedLine returns the block of an unedited line whose neighbors may
	// have changed: a line of any sc_0, or of a scene in which a line was inserted,
	// deleted, moved, retyped or given as source text. The result is the original block,
	// unless that would be parsed differently in its new context.
	SerializeUneditedLine(line *document.Element, context BlockContext) (string, error)

	// SerializeDeletion returns the trivia that replaces a deleted block, such as the
	// comments inside the block, or "".
	SerializeDeletion(block document.Block, context BlockContext) (string, error)

	// SerializeSpacing returns boundary.Spacing, or other spacing if there is none or
	// if the two sides would be parsed incorrectly with it.
	SerializeSpacing(boundary BlockBoundary) (string, error)

	// MayMergeWithNeighbor reports whether an edited element's original block is so close
	// to another that new text could merge the two. If so, SerializeSpacing is called for
	// both of its boundaries.
	MayMergeWithNeighbor(element *document.Element) bool

	// StripIdentifiers returns spacing without the identifiers that must be unique in a
	// file, so that the spacing can be compared and duplicated.
	StripIdentifiers(spacing string) string

	// ImportText returns text, which was read from origin, in a form that is valid in the
	// receiver.
	ImportText(origin Format, text string) (string, error)

	// ImportExcerpt is ImportText for an excerpt, which omits what the receiver cannot hold instead of refusing it.
	ImportExcerpt(origin Format, text string) (string, error)

	// ExtractStructure returns the part of trivia, which was read from origin, that an excerpt needs even if it omits
	// the lines around it, such as the edge of a table.
	ExtractStructure(origin Format, trivia string) string

	// FindCommentedPassage returns the span of the first commented-out passage in text, or an empty span.
	FindCommentedPassage(text string) document.Span
}

// Defaults implements the methods of [Format] that only some formats need.
type Defaults struct{}

// GetChangeTracker returns nil.
func (Defaults) GetChangeTracker() document.ChangeTracker { return nil }

// DecodeScriptText reports that the source is plain text.
func (Defaults) DecodeScriptText() (string, bool) { return "", false }

// ListAuxiliaryText returns nothing.
func (Defaults) ListAuxiliaryText() []document.AuxiliaryText { return nil }

// IsPageBreak returns false.
func (Defaults) IsPageBreak(string) bool { return false }

// MayMergeWithNeighbor returns false.
func (Defaults) MayMergeWithNeighbor(*document.Element) bool { return false }

// StripIdentifiers returns spacing unchanged.
func (Defaults) StripIdentifiers(spacing string) string { return spacing }

// ImportText returns text unchanged.
func (Defaults) ImportText(_ Format, text string) (string, error) { return text, nil }

// ImportExcerpt returns text unchanged.
func (Defaults) ImportExcerpt(_ Format, text string) (string, error) { return text, nil }

// ExtractStructure returns "".
func (Defaults) ExtractStructure(Format, string) string { return "" }

// FindCommentedPassage returns an empty span.
func (Defaults) FindCommentedPassage(string) document.Span { return document.Span{} }

// FormatTitle returns title.
func (Defaults) FormatTitle(_ document.Block, title string) string { return title }

// ListExtraContent returns nil.
func (Defaults) ListExtraContent(document.Span) []string { return nil }

// BlockContext describes where and how a block is written.
type BlockContext struct {
	// Options are the options that were passed to [WriteEpisodes].
	Options document.WriteOptions
	// NearOffset is the insertion point of a new block in the receiver's text, at which to sample a style.
	NearOffset int32
	// IsFirst is true if no block or trivia precedes the block in the output.
	IsFirst bool
}

// BlockBoundary is a boundary that is new, or at which a side has changed its type.
type BlockBoundary struct {
	Previous, Next BoundarySide
	// PreviousOrigin and NextOrigin are the original positions of the two sides.
	PreviousOrigin, NextOrigin Origin
	// Spacing is the proposed spacing, with "\n" for each line ending.
	Spacing string
	// HasSpacing is false if the file has no spacing to sample. Spacing is then "".
	HasSpacing bool
	// IsExactSpacing is true if Spacing adjoined one of the two sides, or was sampled
	// between blocks of exactly their types.
	IsExactSpacing bool
}

// Origin is a block's original position. Source is nil for a new block.
type Origin struct {
	Source Format
	document.Block
}

// BoundarySide is a serialized block, trivia, or an edge of the script.
type BoundarySide struct {
	// Type is zero for trivia and for an edge.
	Type document.Type
	Text string
}

// IsEdge reports whether s is the start or the end of the script.
func (s BoundarySide) IsEdge() bool { return s.Type == 0 && s.Text == "" }

// IsTrivia reports whether s is trivia.
func (s BoundarySide) IsTrivia() bool { return s.Type == 0 && s.Text != "" }
