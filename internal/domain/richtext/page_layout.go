package richtext

import "fmt"

// PageLayout is the geometry of a script's pages, in points, and the conventions for breaking them.
type PageLayout struct {
	Paper                   Paper
	TopMargin, BottomMargin float64
	Formats                 [KindCount]Format
	// IsDrama is true for the layout of the drama notation, and false for that of a screenplay.
	IsDrama bool
	// IsChinese makes the punctuation that Chinese shares with Latin text, such as “ and …, as wide as a Chinese character.
	IsChinese bool
	// BreaksAtSentences splits a paragraph across pages only at the end of a sentence.
	BreaksAtSentences bool
	// MoreText ends a page inside a speech, and ContinuedText follows the repeated cue. Either may be empty.
	MoreText, ContinuedText string
	// SeparatesEpisodes starts each episode on a new page.
	SeparatesEpisodes bool
	// MarksContinuedSpeeches adds ContinuedText to the cue of a character who speaks again after action.
	MarksContinuedSpeeches bool
}

// Paper is a page size in points.
type Paper struct{ Width, Height float64 }

// String returns the name of p, or else its size.
func (p Paper) String() string {
	switch p {
	case Letter:
		return "letter"
	case A4:
		return "a4"
	}
	return fmt.Sprintf("%gx%gpt", p.Width, p.Height)
}

// The standard paper sizes.
var (
	Letter = Paper{612, 792}
	A4     = Paper{595, 842}
)

// Inch is one inch in points.
const Inch = 72

// NewScreenplayLayout returns the industry layout: Courier 12 point on Letter paper.
func NewScreenplayLayout() PageLayout {
	const lineHeight = 12
	newFormat := func(left, right float64, blankLineCount float64) Format {
		return Format{Left: left * Inch, Right: right * Inch, SpaceBefore: blankLineCount * lineHeight, LineHeight: lineHeight}
	}
	formats := [KindCount]Format{
		Action:         newFormat(1.5, 7.5, 1),
		SceneHeading:   newFormat(1.5, 7.5, 2),
		Character:      newFormat(3.5, 7.25, 1),
		Parenthetical:  newFormat(3, 5.5, 0),
		Dialogue:       newFormat(2.5, 6, 0),
		Lyric:          newFormat(2.5, 6, 0),
		Transition:     newFormat(1.5, 7.1, 1),
		Shot:           newFormat(1.5, 7.5, 2),
		CastList:       newFormat(1.5, 7.5, 0),
		ActHeading:     newFormat(1.5, 7.5, 2),
		EpisodeHeading: newFormat(1.5, 7.5, 2),
	}
	formats[Parenthetical].FirstLineIndent = -0.1 * Inch
	formats[Lyric].Style = Italic
	formats[Transition].Alignment = AlignRight
	formats[ActHeading].Alignment, formats[ActHeading].Style = AlignCenter, Underline
	formats[EpisodeHeading].Alignment, formats[EpisodeHeading].Style = AlignCenter, Bold
	return PageLayout{
		Paper: Letter, TopMargin: Inch, BottomMargin: Inch, Formats: formats,
		BreaksAtSentences: true, SeparatesEpisodes: true, MoreText: "(MORE)", ContinuedText: "(CONT'D)",
	}
}

// NewDramaLayout returns the short-drama layout: one column of 12 point type on 18 point lines, on A4 paper.
func NewDramaLayout() PageLayout {
	const lineHeight = 18
	layout := PageLayout{Paper: A4, TopMargin: Inch, BottomMargin: Inch, IsDrama: true, IsChinese: true}
	for kind := range layout.Formats {
		layout.Formats[kind] = Format{Left: 1.25 * Inch, Right: A4.Width - 1.25*Inch, LineHeight: lineHeight}
	}
	for _, kind := range []Kind{SceneHeading, ActHeading, EpisodeHeading} {
		layout.Formats[kind].SpaceBefore, layout.Formats[kind].Style = lineHeight, Bold
	}
	return layout
}
