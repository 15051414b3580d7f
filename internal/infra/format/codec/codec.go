// Package codec declares the interfaces that a format package implements. The
// registry in package format lists the implementations.
//
// Three forms of a file pass through a [Container]:
//
//	content   what is stored: decoded text, or the raw bytes of a binary format
//	text      what spans, splices and the history refer to, such as the XML of a Word file's parts
//	source    the episodes, scenes and lines that are parsed from the text, or from a prefix of it
package codec

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/inline"
)

// Codec opens the files of an editable format.
type Codec interface {
	// BuildBlankFile returns the content of a file with no script in it. notation
	// matters only to a format that allows more than one.
	BuildBlankFile(notation Notation) string

	// Open extracts the editable text from content.
	Open(content string, options OpenOptions) (Container, error)
}

// OpenOptions describes the file that [Codec.Open] receives.
type OpenOptions struct {
	// Extension is the file name's lower-case extension, with its dot.
	Extension string
	// FormatInferred is true if only Extension chose the format. The content may
	// then select another grammar than the format's default.
	FormatInferred bool
	// Notation overrides the grammar that the content would select.
	Notation Notation
}

// Container is one version of a file: its editable text, and everything else
// that is needed to store it. It is immutable and safe for concurrent use.
type Container interface {
	// GetText returns the editable text.
	GetText() string

	// Parse parses text, which is GetText or another version of it.
	Parse(text string) (document.Source, Metadata, error)

	// ApplyEdit returns the version of the file that edit produces. The notes
	// report side effects outside the script's elements, for the receipt.
	ApplyEdit(edit Edit) (edited Container, notes []string, err error)

	// Encode returns the file's content.
	Encode() (string, error)

	// IsReversible reports whether an edit followed by its reverse splice
	// reproduces the content exactly. If not, undo needs the previous bytes.
	IsReversible() bool

	// CheckRemovable returns an error if the file forbids its own deletion.
	CheckRemovable() error
}

// Edit is a change to a container's text.
type Edit struct {
	// Splice turns the text of the container, or of its source, into the new text. If the container
	// keeps some of what was inserted outside its text, ApplyEdit removes that from Splice.
	Splice *document.Splice
	// NewFile is true if the result is another file, for which the container is
	// only a template. The result omits the template's comments and other private
	// data, so its text can differ from the result of Splice.
	NewFile bool
	// IsExcerpt, with NewFile, is true if Splice has only what belongs in the new file: see [document.WriteOptions].
	IsExcerpt bool
	// TextOnly leaves the data outside the text as it is. It is for undoing a
	// change that is known to have altered only the text.
	TextOnly bool
}

// Metadata is what a parsed file has besides its episodes, scenes and lines.
type Metadata struct {
	// Title is the script's title, in a format that has a field for it. TitleSpan
	// is the span of the note that represents that field among the lines.
	Title     string
	TitleSpan document.Span
	// ExtraData lists the writer's data outside the script, which is lost if the
	// file is deleted. Equal items in two files are the same data.
	ExtraData []string
	// HasConcealedText is true if the file has text that the writer hid, which only an [Edit.IsExcerpt] copy omits.
	HasConcealedText bool
	// Notation is the grammar that the script is written in. It is empty for a format that stores fields.
	Notation Notation
	// InlineSyntax is the markup in the text of a field.
	InlineSyntax inline.Syntax
}

// Exporter renders a format that cannot be read back or edited.
type Exporter interface {
	// RenderScript returns the content of the exported file, and its number of pages if it is paginated.
	RenderScript(script Script) (content string, pageCount int, err error)
}

// Script is the input of an [Exporter].
type Script struct {
	Title string
	// Revision is the revision that printed addresses are pinned to.
	Revision string
	// IsChinese is true if most of the text is Chinese.
	IsChinese bool
	// Elements is the exported part of Document.
	Document *document.Document
	Elements document.Excerpt
	// InlineSyntax is the markup in the fields of Elements.
	InlineSyntax inline.Syntax
	Print        PrintOptions
	// Comparison is nil unless the export is a redline. Its new draft is Document.
	Comparison *compare.Comparison
	// OldInlineSyntax is the markup in the fields of its old draft.
	OldInlineSyntax inline.Syntax
}

// PrintOptions are the caller's choices for a paginated export.
type PrintOptions struct {
	// Paper replaces the document's paper size, unless it is zero.
	Paper richtext.Paper
	// FontName and FontData are a font file to prefer over the system's fonts, for characters that the built-in font lacks.
	FontName, FontData string
	// TitlePage replaces the text of the title page, unless it is "".
	TitlePage string
	// Footer is printed at the bottom of each page of the script.
	Footer string
	// OmitsSceneNumbers prints each scene heading without its typed number.
	OmitsSceneNumbers bool
}

// Notation is the grammar of a file whose format allows more than one. The zero Notation lets the content decide.
type Notation string

// The notations.
const (
	// Drama has a speaker and the speech on one line.
	Drama Notation = "drama"
	// Screenplay has a speaker on a line above the speech.
	Screenplay Notation = "screenplay"
)

// CutSample returns the first lines of text, from which its notation is decided.
func CutSample(text string) string {
	const sampleSize = 24 << 10
	if len(text) <= sampleSize {
		return text
	}
	return text[:strings.LastIndexAny(text[:sampleSize], "\r\n")+1]
}
