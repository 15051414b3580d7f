package fdx

import (
	"cmp"
	"strings"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// The parts whose text is counted, but never edited.
const (
	commentPart   = "comment"
	omittedPart   = "omitted scene"
	concealedPart = "hidden text"
)

func isReadOnly(part string) bool {
	return part == commentPart || part == omittedPart || part == concealedPart
}

// DecodeScriptText implements [document.TextSource].
func (s *Source) DecodeScriptText() (string, bool) {
	var text strings.Builder
	text.Grow(len(s.text) / 3)
	for _, parsed := range s.paragraphs {
		text.WriteString(joinRuns(parsed.GetText(s.text), s.getRuns(parsed)))
		text.WriteString("\n\n")
	}
	return text.String(), true
}

// ListAuxiliaryText implements [document.TextSource].
func (s *Source) ListAuxiliaryText() []document.AuxiliaryText { return s.scanAuxiliaryText().texts }

func (s *Source) scanAuxiliaryText() *auxiliaryLister {
	lister := &auxiliaryLister{Source: s}
	for _, start := range s.auxiliaryStarts {
		lister.scanner = xmlscan.OpenElement(s.text, start)
		lister.visitElement("")
	}
	if strings.Contains(s.text, "Bookmark=") {
		for _, parsed := range s.paragraphs {
			lister.scanner = xmlscan.OpenElement(s.text, int(parsed.Start))
			lister.addAttributes("bookmark", "Bookmark")
		}
	}
	return lister
}

// classifyElement returns the part that the element called name starts, and the attributes in which it has text,
// separated by spaces. Either may be "".
func classifyElement(name string) (part, attributes string) {
	switch name {
	case "Header", "Footer", "Summary":
		return strings.ToLower(name), ""
	case "SmartType":
		return name, ""
	case "TitlePage":
		return "title page", ""
	case "Alts", "AltCollection":
		return "alternate line", ""
	case "ScriptNote":
		return commentPart, ""
	case "OmittedScene":
		return omittedPart, ""
	case "SceneProperties":
		return "scene title", "Title"
	case "CharacterArcBeat":
		return "beat", "Name"
	case "ListItem":
		return "beat", "Title"
	case "Cast", "CharacterHighlighting", "CharacterTraitData", "Column":
		return "character list", ""
	case "Macro":
		return "macro", "Name Text"
	case "Member", "Holder":
		return "", "Character"
	case "Character":
		return "", "Name"
	case "TagDefinition":
		return "tag", "Label"
	}
	return "", ""
}

// auxiliaryLister collects the auxiliary text of a source in one scan.
type auxiliaryLister struct {
	*Source
	scanner xmlscan.Scanner
	texts   []document.AuxiliaryText
	// paragraphs are those of the editable texts.
	paragraphs []locatedParagraph
	// setID is the active revision set, once a tracked edit has needed it.
	setID string
}

// locatedParagraph is a paragraph and its offset in the source's text.
type locatedParagraph struct {
	paragraph
	start int32
}

// visitElement adds the text of the element at the scanner. part is that of its parent, or "" in the script.
func (l *auxiliaryLister) visitElement(part string) {
	name := l.scanner.Name
	ownPart, attributes := classifyElement(name)
	if !isReadOnly(part) {
		part = cmp.Or(ownPart, part)
	}
	l.addAttributes(part, attributes)
	switch {
	case name == "Paragraph" && part != "":
		start := int32(l.scanner.Start)
		l.addParagraph(part, locatedParagraph{readParagraphAt(&l.scanner, l.text, func() { l.visitElement(part) }), start})
	case name == "Text" && isConcealed(&l.scanner):
		l.addValue(concealedPart, l.scanner.SkipElement(), nil)
	case l.hasDirectText(part):
		l.addValue(part, l.scanner.SkipElement(), xmlscan.EscapeText)
	default:
		for depth := l.scanner.GetDepth(); l.scanner.NextChild(depth); {
			l.visitElement(part)
		}
	}
}

// hasDirectText reports whether the element at the scanner, in part, has the writer's text directly, without a paragraph.
func (l *auxiliaryLister) hasDirectText(part string) bool {
	switch l.scanner.Name {
	case "Character", "Location", "TimeOfDay":
		return part == "SmartType"
	case "Column": // of the navigator
		span, ok := l.scanner.GetAttributeSpan("UserType")
		return ok && strings.HasPrefix(span.GetText(l.text), "Character")
	case "CharacterArcBeat":
		lookahead := l.scanner
		return !strings.Contains(lookahead.ReadContent(), "<")
	}
	return false
}

// addAttributes adds the values of the space-separated attributes of the element at the scanner, unless part is "".
func (l *auxiliaryLister) addAttributes(part, attributes string) {
	for attribute := range strings.FieldsSeq(attributes) {
		if span, ok := l.scanner.GetAttributeSpan(attribute); ok && part != "" {
			l.addValue(part, span, xmlscan.EscapeAttribute)
		}
	}
}

// addValue adds the attribute value or element content at span, which cannot have a revision mark.
func (l *auxiliaryLister) addValue(part string, span document.Span, escape func(string) (string, error)) {
	l.addText(part, xmlscan.UnescapeText(span.GetText(l.text)), func(text string, _ document.WriteOptions) ([]document.Patch, error) {
		xml, err := escape(text)
		return []document.Patch{document.NewMinimalPatch(l.text, span, xml)}, err
	})
}

// addParagraph adds original. A tracked edit puts the active revision set on its new words.
func (l *auxiliaryLister) addParagraph(part string, original locatedParagraph) {
	if !isReadOnly(part) {
		l.paragraphs = append(l.paragraphs, original)
	}
	l.addText(part, original.text, func(text string, options document.WriteOptions) (patches []document.Patch, _ error) {
		edited := original
		if edited.setText(text, l.getStyle()); options.TrackChanges {
			if l.setID == "" {
				l.setID, patches = l.activateRevisionSet("", false)
			}
			var spans []document.Span
			for _, hunk := range diff.CompareWords(joinRuns(original.xml, original.runs), joinRuns(edited.xml, edited.getRuns())) {
				spans = append(spans, document.NewSpan(hunk.NewStart, hunk.NewEnd))
			}
			edited.xml = document.PatchText(edited.xml, edited.buildMarkPatches(0, spans, l.setID, l.getStyle()))
		}
		span := document.NewSpan(int(original.start), int(original.start)+len(original.xml))
		return append(patches, document.NewMinimalPatch(l.text, span, edited.xml)), xmlscan.ValidateText(text)
	})
}

// addText adds text unless it is empty.
func (l *auxiliaryLister) addText(part, text string, buildPatches func(string, document.WriteOptions) ([]document.Patch, error)) {
	entry := document.AuxiliaryText{Part: part, Text: text}
	if buildPatches != nil && !isReadOnly(part) {
		entry.BuildPatches = func(newText string, options document.WriteOptions) ([]document.Patch, error) {
			if options.IsInverse { // a redline keeps this text, which has no revision marks
				return nil, nil
			}
			return buildPatches(newText, options)
		}
	}
	if text != "" {
		l.texts = append(l.texts, entry)
	}
}
