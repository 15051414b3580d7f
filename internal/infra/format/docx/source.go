package docx

import (
	"cmp"
	"strings"
	"sync"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/parallel"
	"github.com/doctool/doctool/internal/infra/format/blockwriter"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/format/drama"
	"github.com/doctool/doctool/internal/infra/format/fountain"
	"github.com/doctool/doctool/internal/infra/format/layout"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// Source is the parsed main part of a Word file. It implements [document.Source] and
// [blockwriter.Format], and its spans refer to the XML.
type Source struct {
	blockwriter.Defaults
	*body
	// text is the editable text, and parts are its parts other than the main one.
	text  string
	parts partList
	// grammar is the parse of body.plainText. It is drama or screenplay, and the other of the two is nil.
	grammar    document.Source
	drama      *drama.Source
	screenplay *layout.Source
	outline    []document.Section

	hasPageBreak     func() bool
	getBookmarkNames func() map[string]string
	getRevisedParts  func() ([]revisedPart, error)
	*templateCaches
}

// templateCaches holds the results of searching a [Source] for the templates of new paragraphs.
type templateCaches struct {
	// sceneLines caches the lines of the scenes that were searched for a template, by outline index.
	sceneLines    parallel.Cache[int, []document.Block]
	templates     parallel.Cache[templateKey, templateResult]
	roleTemplates parallel.Cache[layout.Role, paragraphTemplate]
}

// parseSource parses text as a version of the editable text, or of only the main part.
func (p *Package) parseSource(text string) (*Source, error) {
	xml, parts := splitText(text)
	b, err := p.parseBody(xml)
	if err != nil {
		return nil, err
	}
	s := &Source{body: b, text: text, parts: parts, getBookmarkNames: sync.OnceValue(b.readBookmarkNames), templateCaches: new(templateCaches)}
	s.getRevisedParts, s.hasPageBreak = sync.OnceValues(s.parseRevisedParts), sync.OnceValue(func() bool { return containsPageBreak(xml) })
	if p.chooseNotation(b) == codec.Screenplay {
		s.screenplay = p.parseScreenplay(b, b.plainText)
		s.grammar = s.screenplay
	} else {
		s.drama = drama.ParseParagraphs(b.plainText)
		s.grammar = s.drama
	}
	var headings []document.Block
	for _, section := range s.grammar.GetOutline() {
		if section.Len() > 0 {
			headings = append(headings, section.Block)
		}
	}
	b.mapBlocksToXML(headings)
	s.outline = document.BuildOutline(headings, b.scriptSpan)
	return s, nil
}

// GetText implements [document.Source].
func (s *Source) GetText() string { return s.xml }

// GetOutline implements [document.Source].
func (s *Source) GetOutline() []document.Section { return s.outline }

// AppendLines implements [document.Source].
func (s *Source) AppendLines(blocks []document.Block, sceneIndex int) []document.Block {
	extended := s.grammar.AppendLines(blocks, sceneIndex)
	s.mapBlocksToXML(extended[len(blocks):])
	return extended
}

// ParseFields implements [document.Source].
func (s *Source) ParseFields(block document.Block) document.Fields {
	return s.grammar.ParseFields(s.mapBlockToPlain(block))
}

// MayContainWord implements [document.Source].
func (s *Source) MayContainWord(span document.Span, word string) bool {
	return s.grammar.MayContainWord(s.mapSpanToPlain(span), word)
}

// GetWarnings implements [document.Source].
func (s *Source) GetWarnings(block document.Block) []document.ParseWarning {
	return s.grammar.GetWarnings(s.mapBlockToPlain(block))
}

// GetLineRole implements [document.Source].
func (s *Source) GetLineRole(block document.Block) document.LineRole {
	return s.grammar.GetLineRole(s.mapBlockToPlain(block))
}

// RenderNotation implements [document.Source]. Every row of drama ends with a newline, because in
// the XML the end of one paragraph is the start of the next.
func (s *Source) RenderNotation(span document.Span) string {
	if s.screenplay != nil {
		return s.renderScreenplay(span)
	}
	rows := s.findRows(span)
	if len(rows) == 0 {
		return ""
	}
	return s.plainText[rows[0].plainSpan.Start : rows[len(rows)-1].plainSpan.End+1]
}

// ParsePassage implements [document.Source].
func (s *Source) ParsePassage(text string) (document.Source, error) {
	if s.screenplay != nil {
		return fountain.ParseFragment(text)
	}
	return s.grammar.ParsePassage(text)
}

// NormalizeFields implements [document.Source].
func (s *Source) NormalizeFields(original document.Block, fields document.Fields) (document.Fields, error) {
	fields, err := s.grammar.NormalizeFields(s.mapBlockToPlain(original), fields)
	if err = cmp.Or(err, xmlscan.ValidateFields(&fields)); err != nil {
		return fields, err
	}
	return fields, s.checkEdit(original, fields)
}

// FormatTitle implements [document.Source].
func (s *Source) FormatTitle(original document.Block, title string) string {
	return s.grammar.FormatTitle(s.mapBlockToPlain(original), title)
}

// renderScreenplay returns the blocks that start within span as Fountain, which needs no styles or indents.
func (s *Source) renderScreenplay(span document.Span) string {
	var passages []string
	for _, block := range s.screenplay.FindBlocks(s.mapSpanToPlain(span)) {
		passages = append(passages, strings.TrimSpace(fountain.SerializeFields(s.screenplay.ParseFields(block))))
	}
	return strings.Join(passages, "\n\n")
}

// UsesSpeakerIndex implements [document.TypeInference].
func (s *Source) UsesSpeakerIndex() bool { return s.grammar.UsesSpeakerIndex() }

// UsesFileMetrics implements [document.TypeInference].
func (s *Source) UsesFileMetrics() bool { return s.grammar.UsesFileMetrics() }

// IndexScene implements [document.TypeInference].
func (s *Source) IndexScene(index document.SpeakerIndex, outlineIndex int) {
	s.grammar.IndexScene(index, outlineIndex)
}

// WithSpeakerIndex implements [document.TypeInference].
func (s *Source) WithSpeakerIndex(getIndex func() document.SpeakerIndex) document.Source {
	if s.drama == nil {
		return nil
	}
	shared := *s
	shared.grammar, shared.templateCaches = s.drama.WithSpeakerIndex(getIndex), new(templateCaches)
	shared.drama = shared.grammar.(*drama.Source)
	return &shared
}

// ParseCueName implements [document.TypeInference].
func (s *Source) ParseCueName(block document.Block) string {
	return s.grammar.ParseCueName(s.mapBlockToPlain(block))
}

// CountRepeatedCues implements [document.TypeInference].
func (s *Source) CountRepeatedCues(block document.Block) int {
	if s.screenplay == nil {
		return 0
	}
	return s.screenplay.CountRepeatedCues(s.mapBlockToPlain(block))
}

// IsAlternativeReading implements [document.TypeInference].
func (s *Source) IsAlternativeReading(block document.Block, fields document.Fields) bool {
	return s.grammar.IsAlternativeReading(s.mapBlockToPlain(block), fields)
}

// AllowsRegrouping implements [document.TypeInference].
func (s *Source) AllowsRegrouping(line *document.Element) bool {
	return s.grammar.AllowsRegrouping(line)
}
