package docx

import (
	"cmp"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/drama"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

const (
	textBoxElement = "w:txbxContent"
	// pageNumberPlaceholder stands for the numeric result of a field in auxiliary text, which changes whenever Word saves.
	pageNumberPlaceholder = "\uFFFC"
)

// DecodeScriptText implements [document.TextSource]. It includes hidden text and a table of contents, but not tracked
// deletions.
func (s *Source) DecodeScriptText() (string, bool) {
	var text strings.Builder
	text.Grow(len(s.plainText) + len(s.paragraphs))
	var paragraphCache, runCache propertyCache // to skip repeated properties
	scanner := xmlscan.New(s.xml)              // a loop variable would be copied for each token
	for scanner.NextDescendant(0) {
		switch scanner.Name {
		case "w:t":
			text.WriteString(scanner.ReadSingleLine())
		case "w:p":
			text.WriteString("\n\n")
		case "w:pPr":
			paragraphCache.readProperties(&scanner, s.xml)
		case "w:rPr":
			runCache.readProperties(&scanner, s.xml)
		case "w:br", "w:cr", "w:tab":
			text.WriteByte('\n')
		case "w:noBreakHyphen":
			text.WriteRune('\u2011')
		case textBoxElement, "w:moveFrom", "mc:Fallback":
			scanner.SkipElement()
		}
	}
	return text.String(), true
}

// ListAuxiliaryText implements [document.TextSource].
func (s *Source) ListAuxiliaryText() []document.AuxiliaryText {
	lister := &auxiliaryLister{source: s}
	if strings.Contains(s.xml, "Content") && strings.Contains(s.xml, textBoxElement) { // a rare first byte makes the first search fast
		lister.addPart(editablePart{xml: s.xml}, "")
	}
	if s.drama != nil {
		for _, cue := range s.drama.FindTranslatedCues(document.NewSpan(0, len(s.plainText))) {
			lister.addTranslatedCue(cue)
		}
	}
	for _, part := range s.parts {
		switch part.kind {
		case "header", "footer", "footnotes", "endnotes", "comments":
			lister.addPart(part, strings.TrimSuffix(part.kind, "s"))
		}
	}
	for _, file := range s.pkg.archive.File {
		if name := getPartName(file); name == "docProps/core.xml" {
			xml, _ := readPart(file) // Word does not display a part that cannot be unpacked
			lister.addReadOnlyText(xml, "document property", "dc:title", "dc:subject", "dc:description", "cp:keywords")
		} else if strings.Contains(name, "/diagrams/data") || strings.Contains(name, "/charts/chart") {
			xml, _ := readPart(file)
			lister.addReadOnlyText(xml, "diagram", "a:p", "c:v")
		}
	}
	return lister.texts
}

// auxiliaryLister collects the auxiliary text of source.
type auxiliaryLister struct {
	source *Source
	texts  []document.AuxiliaryText
	// writer is created for the first tracked change, so that all have distinct ids.
	writer *revisionWriter
}

// addReadOnlyText adds the text of each element in xml whose name is in elementNames.
func (l *auxiliaryLister) addReadOnlyText(xml, partName string, elementNames ...string) {
	for tag := range xmlscan.IterateStartTags(xml, elementNames...) {
		l.texts = append(l.texts, document.AuxiliaryText{Part: partName, Text: tag.ReadText()})
	}
}

// addPart adds the paragraphs of part as partName. If that is "", it adds only those in text boxes.
func (l *auxiliaryLister) addPart(part editablePart, partName string) {
	scanner := xmlscan.New(part.xml)
	var visitChildren func(partName string, isCopy bool)
	visitChildren = func(partName string, isCopy bool) {
		for depth := scanner.GetDepth(); scanner.NextChild(depth); {
			switch {
			case scanner.Name == textBoxElement && partName == "":
				visitChildren("text box", isCopy)
				continue
			case scanner.Name == "w:del", scanner.Name == "w:moveFrom":
				continue
			case scanner.Name == "w:p" && partName != "":
				l.addParagraph(part, scanner.Start, document.AuxiliaryText{Part: partName, IsCopy: isCopy})
			}
			visitChildren(partName, isCopy || scanner.Name == "mc:Fallback")
		}
	}
	visitChildren(partName, false)
}

// addParagraph completes entry from the w:p at offset in part, and adds it unless it has no text.
func (l *auxiliaryLister) addParagraph(part editablePart, offset int, entry document.AuxiliaryText) {
	scanner, parser := xmlscan.OpenElement(part.xml, offset), &contentParser{xml: part.xml}
	parser.parseParagraph(&scanner)
	texts, pageNumbers := listSegmentTexts(parser.segments), []string{}
	for i, s := range parser.segments {
		if s.lock == computedField && s.text != "" && strings.TrimFunc(s.text, textutil.IsDigit) == "" {
			texts[i], pageNumbers = pageNumberPlaceholder, append(pageNumbers, s.text)
		}
	}
	if entry.Text = strings.Join(texts, ""); strings.Trim(entry.Text, pageNumberPlaceholder) == "" || scanner.Err() != nil {
		return
	}
	if span := document.NewSpan(offset, scanner.End); part.kind != "comments" {
		entry.BuildPatches = func(newText string, options document.WriteOptions) ([]document.Patch, error) {
			for _, number := range pageNumbers {
				newText = strings.Replace(newText, pageNumberPlaceholder, number, 1)
			}
			// The paragraph is edited as the only row of a body.
			single := &body{xml: part.xml, pkg: l.source.pkg, plainText: joinSegmentTexts(parser.segments), paragraphs: []paragraph{{span: span, content: &parser.paragraphContent}}}
			editor := &blockEditor{Source: &Source{body: single}}
			editor.setRowText(row{span: span, plainSpan: document.NewSpan(0, len(single.plainText)), segmentRange: document.NewSpan(0, len(parser.segments))}, newText)
			return l.buildPatches(part, span, editor, options)
		}
	}
	l.texts = append(l.texts, entry)
}

// addTranslatedCue adds cue, which is a row of the body.
func (l *auxiliaryLister) addTranslatedCue(cue drama.TranslatedCue) {
	l.texts = append(l.texts, cue.BuildAuxiliaryText(func(newText string, options document.WriteOptions) ([]document.Patch, error) {
		s, blocks := l.source, []document.Block{{Span: cue.Span}}
		s.mapBlocksToXML(blocks)
		editor, r := &blockEditor{Source: s}, s.findRow(blocks[0].Start)
		editor.setRowText(r, newText)
		return l.buildPatches(editablePart{xml: s.xml}, s.getParagraph(r).span, editor, options)
	}))
}

// buildPatches returns the patches of part for the edits that editor made to the paragraph at span.
func (l *auxiliaryLister) buildPatches(part editablePart, span document.Span, editor *blockEditor, options document.WriteOptions) ([]document.Patch, error) {
	xml, err := l.recordEdit(span.GetText(part.xml), document.PatchSpan(part.xml, span, editor.patches), options)
	patch := document.NewMinimalPatch(part.xml, span, xml)
	return []document.Patch{part.buildPatch(patch.Span, patch.Text)}, cmp.Or(editor.err, err)
}

// recordEdit returns the XML to store for an edit of the paragraph before into after, as options ask.
func (l *auxiliaryLister) recordEdit(before, after string, options document.WriteOptions) (string, error) {
	if !options.TrackChanges && !strings.Contains(before, "<w:ins ") {
		return after, nil
	}
	if l.writer == nil {
		l.writer = l.source.newRevisionWriter(options)
	}
	return l.writer.rewriteParagraphs(before, after)
}
