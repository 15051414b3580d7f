package richtext

import "strings"

// Kind is the role of a paragraph, which selects its default format.
type Kind uint8

// The kinds. A screenplay's speech is a Character followed by Parenthetical, Dialogue and Lyric paragraphs. A drama's
// speech is one Action paragraph that starts with its cue.
const (
	Action Kind = iota
	SceneHeading
	Character
	Parenthetical
	Dialogue
	Lyric
	Transition
	Shot
	CastList
	ActHeading
	EpisodeHeading

	// KindCount is the number of kinds that are printed in the script.
	KindCount
)

// The kinds that only a conversion carries.
const (
	Note Kind = KindCount + iota
	Section
	Synopsis
	// TitleField is an entry of the title page. An empty one with the same key precedes it if its value starts
	// below its key.
	TitleField
)

// TitleKey is the [Paragraph.Key] of the title.
const TitleKey = "Title"

// MaxSectionDepth is the greatest [Paragraph.Depth].
const MaxSectionDepth = 6

// Alignment is the horizontal position of a paragraph's lines between its indents.
type Alignment uint8

// The alignments.
const (
	AlignLeft Alignment = iota
	AlignCenter
	AlignRight
)

// Format is the geometry of a paragraph, in points. Left and Right are both measured from the paper's left edge.
type Format struct {
	Left, Right float64
	// FirstLineIndent is added to Left on the first line.
	FirstLineIndent float64
	SpaceBefore     float64
	LineHeight      float64
	Alignment       Alignment
	// Style applies to all of the paragraph's text.
	Style Style
}

// Paragraph is one printed paragraph. A line break inside it is "\n".
type Paragraph struct {
	Text
	Kind Kind
	// IsCentered centers the paragraph between the indents of its format.
	IsCentered bool
	// StartsPage is true if a page break precedes the paragraph.
	StartsPage bool
	// IsDual is true for the Character of a speech that is printed beside the previous speech.
	IsDual bool
	// IsKeyInferred is true if the file does not state Key, so that several paragraphs may be one entry.
	IsKeyInferred bool
	// Depth is the nesting level of a Section, from 1.
	Depth uint8
	// IsHidden is true for a paragraph of a printed kind that its format does not print, such as Fountain's cast list.
	IsHidden bool
	// Number is the scene number of a SceneHeading, which is printed in the margins.
	Number string
	// Format replaces the format of Kind, unless it is nil.
	Format *Format
	// Key is the key of a TitleField, as on a Fountain title page: "Title", "Author", "Contact".
	Key string
	// LockedPages are the locked pages that start in the paragraph, sorted by offset.
	LockedPages []LockedPage
}

// LockedPage is a page that starts at a fixed position in the script, and keeps its label when other pages change.
type LockedPage struct {
	// Offset is the byte offset in the paragraph at which the page starts.
	Offset int
	// Label is the page number as it is printed: "12", "12A" or "23-24".
	Label string
}

// IsSpeechBody reports whether p continues the speech that a Character starts.
func (p *Paragraph) IsSpeechBody() bool { return p.Kind == Parenthetical || p.Kind == Dialogue }

// IsPrinted reports whether p appears on the pages of the script.
func (p *Paragraph) IsPrinted() bool { return p.Kind < KindCount && !p.IsHidden }

// HasCenteredKey reports whether p, a TitleField, belongs in the middle of the title page. The other fields go in the
// lower left corner.
func (p *Paragraph) HasCenteredKey() bool {
	switch strings.ToLower(p.Key) {
	case "title", "credit", "author", "authors", "source":
		return true
	}
	return false
}

// Script is everything that is printed.
type Script struct {
	TitlePage  []Paragraph
	Paragraphs []Paragraph
	Layout     PageLayout
}
