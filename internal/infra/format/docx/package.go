package docx

import (
	"archive/zip"
	"strings"
	"sync"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/parallel"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/mem"
)

// Codec implements [codec.Codec] for Word files.
type Codec struct{}

// BuildBlankFile implements [codec.Codec].
func (Codec) BuildBlankFile(notation codec.Notation) string {
	if notation == codec.Screenplay {
		return buildPackageContent([]byte(mainPartStart), screenplaySection, buildScreenplayStyles(), "")
	}
	return buildPackageContent([]byte(mainPartStart), dramaSection, buildDramaStyles(), "")
}

// Open implements [codec.Codec].
func (Codec) Open(content string, options codec.OpenOptions) (codec.Container, error) {
	pkg, err := openPackage(content)
	if err != nil {
		return nil, err
	}
	pkg.notation.notation = options.Notation
	return pkg, nil
}

const saveAsDocxHint = "open the file in Word, WPS or LibreOffice and save it as .docx"

// Package is one version of a Word file: a zip archive of parts, of which the main part holds the
// text. It implements [codec.Container].
type Package struct {
	content  string // the archive as it was opened
	archive  *zip.Reader
	mainPart *zip.File
	mainName string // see getPartName
	// storedText is the editable text of content, and text is that of this version (see parts.go).
	storedText, text string
	// xml is the main part, with which text starts.
	xml string
	// notation is shared by all versions.
	notation *notationChoice

	// The other parts are parsed on first use, because most calls need none of them.
	getLists           func() (map[string]*list, error)
	getStyles          func() (styleSheet, error)
	hasConcealingStyle func() bool
	// emphases caches [Package.resolveEmphasis].
	emphases *parallel.Cache[string, richtext.Style]
}

// openPackage unpacks the main part of the Word file whose bytes are content.
func openPackage(content string) (*Package, error) {
	archive, err := openArchive(content)
	if err != nil {
		return nil, err
	}
	p := &Package{content: content, archive: archive, notation: new(notationChoice)}
	p.getLists, p.getStyles = sync.OnceValues(p.readLists), sync.OnceValues(p.readStyles)
	p.hasConcealingStyle, p.emphases = sync.OnceValue(p.findConcealingStyle), new(parallel.Cache[string, richtext.Style])
	if p.mainPart, err = p.findRelatedPart("", "officeDocument"); err != nil {
		return nil, err
	}
	if p.mainPart == nil {
		return nil, diagnostic.New(diagnostic.BadFormat, "the file is a zip archive, but holds no Word document").WithHint(saveAsDocxHint)
	}
	p.mainName = getPartName(p.mainPart)
	otherParts := p.readEditableParts()
	if p.storedText, err = readPartWithSuffix(p.mainPart, otherParts); err != nil {
		return nil, err
	}
	p.text, p.xml = p.storedText, p.storedText[:len(p.storedText)-len(otherParts)]
	if strings.Contains(p.xml, "\x00") {
		return nil, newCorruptFileError("%s contains a NUL character", p.mainPart.Name)
	}
	return p, nil
}

func newCorruptFileError(format string, args ...any) error {
	return diagnostic.New(diagnostic.BadFormat, "the Word file is damaged: "+format, args...).
		WithHint("get another copy, or let Word repair it")
}

// GetText implements [codec.Container]. It returns the XML of the main part and of the other editable parts.
func (p *Package) GetText() string { return p.text }

// Parse implements [codec.Container].
func (p *Package) Parse(text string) (document.Source, codec.Metadata, error) {
	source, err := p.parseSource(text)
	if err != nil {
		return nil, codec.Metadata{}, err
	}
	return source, codec.Metadata{Notation: p.chooseNotation(source.body), HasConcealedText: source.hasConcealedText()}, nil
}

// ApplyEdit implements [codec.Container]. It refuses a change to protected content.
func (p *Package) ApplyEdit(edit codec.Edit) (codec.Container, []string, error) {
	edited, err := p.withText(mem.ViewAsString(edit.Splice.ExtendTo(p.text).AppendTo(nil))), error(nil)
	if edit.NewFile {
		edited, err = p.buildNewPackage(edited.xml, edit.IsExcerpt)
	} else {
		err = p.checkParts(edited)
	}
	if err != nil {
		return nil, nil, err
	}
	return edited, nil, nil
}

// withText returns the version of p whose editable text is text.
func (p *Package) withText(text string) *Package {
	edited := *p
	edited.text = text
	if edited.xml, _ = splitText(text); len(edited.xml) == len(text) {
		edited.text += p.text[len(p.xml):] // a history record may hold only the main part
	}
	return &edited
}

// Encode implements [codec.Container]. Every unchanged part but the main one keeps its position,
// date and compressed bytes, and equal text always gives equal content.
func (p *Package) Encode() (string, error) {
	if p.text == p.storedText {
		return p.content, nil
	}
	files, replacements := p.listArchiveEntries()
	return writeArchive(files, replacements, p.archive.Comment)
}

// IsReversible implements [codec.Container]. Another program's compression cannot be reproduced.
func (*Package) IsReversible() bool { return false }

// CheckRemovable implements [codec.Container]. A file with protected content cannot be removed.
func (p *Package) CheckRemovable() error { return p.checkProtection("") }
