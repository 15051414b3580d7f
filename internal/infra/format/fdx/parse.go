package fdx

import (
	"cmp"
	"strings"
	"sync"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// Parse parses text and checks that all of it is well-formed XML. The title page
// is part of the script only if text comes from [Codec.Open].
func Parse(text string) (*Source, error) {
	source, err := parseDocument(text)
	if err == nil {
		return source, nil
	}
	// Report the line number in the stored file, where the title page comes later.
	if stored, _ := restoreTitlePage(text); stored != "" && stored != text {
		_, storedErr := parseDocument(stored)
		err = cmp.Or(storedErr, err)
	}
	return nil, err
}

// parser groups paragraphs into blocks.
type parser struct {
	*Source
	scanner xmlscan.Scanner
	// openBlockType is Dialogue or Scene while the last block can take more paragraphs, and otherwise 0.
	openBlockType document.Type
	// hasCast and hasProps describe the open scene heading.
	hasCast, hasProps bool
}

// Typical lower bounds in bytes, to size slices.
const minParagraphSize, minBlockSize = 80, 120

func parseDocument(text string) (*Source, error) {
	s := &Source{
		text:       text,
		paragraphs: make([]parsedParagraph, 0, len(text)/minParagraphSize),
		runs:       make([]textRun, 0, len(text)/minParagraphSize),
		blocks:     make([]document.Block, 0, len(text)/minBlockSize),
	}
	s.getStyle, s.getPageSettings = sync.OnceValue(s.detectStyle), sync.OnceValue(s.readPageSettings)
	s.getLockedPages, s.getRevisionMarks = sync.OnceValue(s.readLockedPages), sync.OnceValue(revisionTracker{s}.readRevisionMarks)
	s.getScriptText = sync.OnceValue(func() *scriptText { return extractScriptText(text) })
	p := parser{Source: s, scanner: xmlscan.New(text)}
	scanner := &p.scanner
	if scanner.NextChild(0) && scanner.Name != "FinalDraft" {
		return nil, diagnostic.New(diagnostic.BadFormat, "not a Final Draft file: the XML root element is <%s>, not <FinalDraft>", document.TruncateText(scanner.Name, 40))
	}
	var script document.Span
	for scanner.NextChild(1) {
		if scanner.Name == "Content" && script.End == 0 {
			s.isContentSelfClosing, script.Start = scanner.SelfClosing, int32(scanner.End)
			s.titlePageEnd = int32(max(0, findTitleEnd(text)))
			p.parseParagraphs()
			script.End = int32(scanner.Start)
		} else {
			s.auxiliaryStarts = append(s.auxiliaryStarts, scanner.Start)
		}
	}
	if err := scanner.ScanToEnd(); err != nil {
		return nil, err
	}
	if script.End == 0 {
		return nil, diagnostic.New(diagnostic.BadFormat, "the Final Draft file has no <Content> element")
	}
	var headings []document.Block
	for _, block := range s.blocks {
		if block.Type.GetLevel() != document.LineLevel {
			headings = append(headings, block)
		}
	}
	s.paragraphIndex = xmlscan.NewOffsetIndex(len(s.paragraphs), len(text), func(i int) int32 { return s.paragraphs[i].Start })
	s.outline = document.BuildOutline(headings, script)
	return s, nil
}

// parseParagraphs parses the children of the current Content or DualDialogue element.
func (p *parser) parseParagraphs() {
	for depth := p.scanner.GetDepth(); p.scanner.NextChild(depth); {
		if p.scanner.Name != "Paragraph" {
			p.auxiliaryStarts = append(p.auxiliaryStarts, p.scanner.Start)
			continue
		}
		blockCount, isWrapper := len(p.blocks), false
		parsed := scanParagraph(&p.scanner, &p.runs, func() {
			if p.scanner.Name == "DualDialogue" {
				isWrapper, p.hasDualDialogue, p.openBlockType = true, true, 0
				p.parseParagraphs()
				p.openBlockType = 0
			} else {
				p.auxiliaryStarts = append(p.auxiliaryStarts, p.scanner.Start)
			}
		})
		if p.scanner.Err() != nil { // the spans of parsed are incomplete
			return
		}
		if !isWrapper {
			p.addParagraph(parsed)
		} else if pair := p.blocks[blockCount:]; len(pair) == 2 && pair[0].Type == document.Dialogue && pair[1].Type == document.Dialogue && depth == 2 {
			pair[0].Start, pair[1].End = parsed.Start, parsed.End
		}
	}
}

// addParagraph extends the open block with parsed, or starts a new block.
func (p *parser) addParagraph(parsed parsedParagraph) {
	var current paragraph
	current.loadFrom(p.Source, &parsed)
	if parsed.hasConcealedRun && current.text == "" { // like an XML comment, it is only a gap between paragraphs
		if !current.isSpeechBody() {
			p.openBlockType = 0
		}
		return
	}
	p.paragraphs = append(p.paragraphs, parsed)
	if runs := current.runs; len(runs) > 1 || len(runs) == 1 && !runs[0].isLiteral && strings.IndexByte(runs[0].content.GetText(current.xml), '<') >= 0 {
		p.fragmentedStarts = append(p.fragmentedStarts, parsed.Start)
	}
	lastIndex := len(p.blocks) - 1
	switch {
	case p.openBlockType == document.Dialogue && current.isSpeechBody():
		if current.text != "" {
			p.blocks[lastIndex].End = parsed.End
		}
	case current.text == "" && current.getElementType() != document.Scene:
		p.openBlockType = 0
	case p.openBlockType == document.Scene && current.typeName == typeCastList && !p.hasCast:
		p.blocks[lastIndex].End, p.hasCast = parsed.End, true
	case p.openBlockType == document.Scene && current.isPropsList() && !p.hasProps:
		p.blocks[lastIndex].End, p.hasProps = parsed.End, true
	default:
		p.openBlockType, p.hasCast, p.hasProps = current.getElementType(), false, false
		p.blocks = append(p.blocks, document.Block{Span: parsed.Span, Type: p.openBlockType})
	}
}

// parsedParagraph has the spans of a Paragraph element.
type parsedParagraph struct {
	document.Span
	typeName document.Span
	// firstRun and endRun delimit its runs in the slice that scanParagraph appended to.
	firstRun, endRun            int32
	isCentered, hasConcealedRun bool
}

// scanParagraph advances scanner from a paragraph's start tag to its end tag. It appends
// the paragraph's runs to runs, except self-closing and concealed ones, and calls
// visitChild at the start tag of each concealed run and each child that is not a run.
func scanParagraph(scanner *xmlscan.Scanner, runs *[]textRun, visitChild func()) parsedParagraph {
	parsed := parsedParagraph{Span: scanner.GetSpan(), firstRun: int32(len(*runs)), isCentered: scanner.GetAttribute("Alignment") == "Center"}
	parsed.typeName, _ = scanner.GetAttributeSpan("Type")
	for depth, base := scanner.GetDepth(), parsed.Start; scanner.NextChild(depth); {
		if scanner.Name != "Text" || isConcealed(scanner) {
			parsed.hasConcealedRun = parsed.hasConcealedRun || scanner.Name == "Text"
			visitChild()
		} else if !scanner.SelfClosing {
			start := int32(scanner.Start)
			content, isLiteral := scanner.SkipText()
			*runs = append(*runs, textRun{start - base, document.Span{Start: content.Start - base, End: content.End - base}, int32(scanner.End) - base, isLiteral})
		}
	}
	parsed.End, parsed.endRun = int32(scanner.End), int32(len(*runs))
	return parsed
}
