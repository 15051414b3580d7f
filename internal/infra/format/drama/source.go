package drama

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/blockwriter"
)

// dialect is the syntax that a container adds to the notation.
type dialect struct {
	isMarkdown bool
	// allowsWrapping is true if a paragraph may span several lines of the file.
	allowsWrapping bool
	// hasComments is true for Markdown that contains a comment opener.
	hasComments bool
	// hasBareNumbers is true if the scene headings start with a number that has no label or episode, such as "12.".
	hasBareNumbers bool
	// hasTitledScenes is true if the scene headings are Markdown headings with any wording (scene_title.go).
	hasTitledScenes bool
	// getSpeakerIndex returns the evidence for an ambiguous line. Only such a line calls it.
	getSpeakerIndex func() document.SpeakerIndex
}

// Source is a script in the drama notation. It implements [document.Source] and [blockwriter.Format].
type Source struct {
	blockwriter.Defaults
	scanner
	outline []document.Section
	// isPassage is true for a fragment of a script, which has no front matter.
	isPassage bool

	getStyles func() (chinese, english *style)
}

// Parse parses a text file, or a Markdown file if isMarkdown is true. Every text is a valid script.
func Parse(text string, isMarkdown bool) *Source {
	return newSource(text, dialect{isMarkdown: isMarkdown, allowsWrapping: true}, false)
}

// ParseParagraphs parses text in which every line is a complete paragraph.
func ParseParagraphs(text string) *Source { return newSource(text, dialect{}, false) }

func newSource(text string, d dialect, isPassage bool) *Source {
	d.hasComments, d.getSpeakerIndex = d.isMarkdown && strings.Contains(text, commentOpen), nil
	s := &Source{scanner: d.newScanner(text), isPassage: isPassage}
	headings := s.scanHeadings()
	if !s.hasBareNumbers && s.usesBareNumbers(headings) {
		s.hasBareNumbers = true
		headings = s.scanHeadings()
	} else if s.isMarkdown && !s.hasTitledScenes && s.usesSceneTitles(headings) {
		s.hasTitledScenes = true
		headings = s.scanHeadings()
	}
	s.outline = document.BuildOutline(s.dropSummaries(headings), document.NewSpan(0, len(text)))
	s.getStyles, s.getSpeakerIndex = sync.OnceValues(s.buildStyles), sync.OnceValue(s.buildSpeakerIndex)
	return s
}

// GetText implements [document.Source].
func (s *Source) GetText() string { return s.text }

// GetOutline implements [document.Source].
func (s *Source) GetOutline() []document.Section { return s.outline }

// RenderNotation implements [document.Source].
func (s *Source) RenderNotation(span document.Span) string { return span.GetText(s.text) }

// ParsePassage implements [document.Source].
func (s *Source) ParsePassage(text string) (document.Source, error) {
	passage := newSource(text, s.dialect, true)
	passage.inheritSpeakerIndex(s.dialect)
	return passage, nil
}

// WriteEpisodes implements [document.Source].
func (s *Source) WriteEpisodes(episodes []*document.Element, options document.WriteOptions) (*document.Splice, error) {
	return blockwriter.WriteEpisodes(s, episodes, options)
}

// ParseFields implements [document.Source].
func (s *Source) ParseFields(block document.Block) document.Fields {
	return s.parseFields(block.GetText(s.text), block.Type)
}

// parseFields returns the fields of raw, the source text of a block of blockType.
func (d dialect) parseFields(raw string, blockType document.Type) document.Fields {
	switch blockType {
	case document.Episode:
		return d.parseEpisodeHeading(raw)
	case document.Scene:
		return d.parseSceneHeading(raw)
	}
	var line parsedLine
	line.parseBlock(d, raw, blockType)
	return line.getFields()
}

// MayContainWord implements [document.Source].
func (s *Source) MayContainWord(span document.Span, word string) bool {
	text := span.GetText(s.text)
	if strings.Contains(text, word) || s.hasComments && strings.Contains(text, commentOpen) {
		return true
	}
	// A field may contain a separator that the source text does not: see cue.deliveryGap and compoundSpeaker.
	if strings.IndexByte(word, ',') >= 0 || strings.Contains(word, "，") || strings.Contains(word, nameSeparator) {
		return true
	}
	mayBePadded := len(word) == subjectLength && document.IsHanName(word)
	return (mayBePadded || textutil.HasLineBreak(text)) && utf8.RuneCountInString(word) < len(word) && containsWrappedWord(text, word)
}

// GetCommentSupport implements [document.Source]. A comment is a note that starts with a reference mark.
func (*Source) GetCommentSupport() document.CommentSupport {
	return document.CommentSupport{WritesComments: true, NoteOpen: "※"}
}
