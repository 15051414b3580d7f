package docx

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/blockwriter"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// A join writes the paragraphs of several files into the first. An id of an image, a link or a footnote is valid only in
// its own file, so [Source.ImportExcerpt] replaces it with the encoded item, and [Package.storeImports] gives it a new id.

// relationshipAttributes are the attributes that refer to an image or a link.
var relationshipAttributes = [...]string{"r:id", "r:embed", "r:link"}

// ImportExcerpt implements [blockwriter.Format]. Unlike [Source.ImportText] it keeps tracked changes, fields, section
// breaks, images, links and footnotes, and removes any other reference to a part of the origin instead of refusing it.
func (s *Source) ImportExcerpt(origin blockwriter.Format, xml string) (string, error) {
	return s.importXML(origin.(*Source), xml, true)
}

// importXML is [Source.ImportExcerpt]. isInMainPart is false for the content of a note, from which every reference is
// removed.
func (s *Source) importXML(origin *Source, xml string, isInMainPart bool) (string, error) {
	sharesStyles, sharesLists := s.pkg.hasSamePart(origin.pkg, "styles"), s.pkg.hasSamePart(origin.pkg, "numbering")
	xml = removeIdentifiers(xml)
	var patches []document.Patch
	for tag := range xmlscan.IterateStartTags(xml) {
		switch kind := identifyFeature(tag).kind; {
		case kind == footnote && isInMainPart:
			note, err := s.importNote(origin, strings.TrimSuffix(tag.Name, "Reference"), tag.GetAttribute("w:id"))
			if err != nil {
				return "", err
			}
			id, _ := tag.GetAttributeSpan("w:id")
			patches = append(patches, document.Patch{Span: id, Text: note.encodeValue()})
		case kind == image && isInMainPart && s.canImportElement(origin, tag):
		case kind == commentAnchor, kind == footnote, kind == bookmark, kind == image, tag.Name == "w:headerReference", tag.Name == "w:footerReference",
			tag.Name == "w:printerSettings", tag.Name == "w:numPr" && !sharesLists:
			patches = append(patches, document.Patch{Span: tag.ConsumeElement()})
		case tag.Name == "w:hyperlink" && !tag.SelfClosing && (!isInMainPart || !s.canImportElement(origin, tag)):
			patches = append(patches, document.Patch{Span: tag.GetSpan(), Text: "<w:hyperlink>"})
		case tag.Name == "wp:docPr":
			if id, found := tag.GetAttributeSpan("id"); found {
				patches = append(patches, document.Patch{Span: id, Text: importedItem{kind: "drawing"}.encodeValue()})
			}
		case !sharesStyles && isStyleReference(tag):
			reference, err := s.importStyleReference(origin, tag)
			if err != nil {
				return "", err
			}
			patches = append(patches, document.Patch{Span: tag.ConsumeElement(), Text: reference})
		default:
			for _, name := range relationshipAttributes {
				if id, found := tag.GetAttributeSpan(name); found {
					patches = append(patches, document.Patch{Span: id, Text: origin.pkg.readRelatedItem(id.GetText(xml)).encodeValue()})
				}
			}
		}
	}
	document.SortPatches(patches)
	xml = document.PatchText(xml, patches)
	return xml, checkNamespaces(xml, s.rootTag)
}

// hasSamePart reports whether the part of the given kind has the same content in p and other.
func (p *Package) hasSamePart(other *Package, kind string) bool {
	part, _ := p.findRelatedPart(p.mainName, kind) // an unreadable part equals no other
	otherPart, _ := other.findRelatedPart(other.mainName, kind)
	return part != nil && otherPart != nil && part.CRC32 == otherPart.CRC32
}

// canImportElement reports whether the element of origin at tag refers only to images and links, and has only
// namespaces that s declares. A chart or an embedded object has other relationships.
func (s *Source) canImportElement(origin *Source, tag *xmlscan.Scanner) bool {
	lookahead := *tag
	xml := lookahead.ReadElement()
	unknownCount := strings.Count(xml, " r:") + strings.Count(xml, " o:relid")
	for tag := range xmlscan.IterateStartTags(xml) {
		for _, name := range relationshipAttributes {
			if id := tag.GetAttribute(name); id != "" && origin.pkg.readRelatedItem(id).kind != "" {
				unknownCount--
			}
		}
	}
	return unknownCount == 0 && findUndeclaredPrefix(xml, s.rootTag) == ""
}

// readRelatedItem returns the image or the link that the main part refers to by id. It returns the zero item for any
// other relationship, and for one that cannot be read.
func (p *Package) readRelatedItem(id string) (item importedItem) {
	_ = visitRootChildren(p.findRelationshipsPart(p.mainName), func(tag *xmlscan.Scanner) {
		if tag.GetAttribute("Id") != id {
			return
		}
		switch kind, target := p.resolveRelationship(p.mainName, tag); {
		case kind == "hyperlink":
			item = importedItem{kind: kind, target: tag.GetAttribute("Target")}
		case kind == "image" && target != nil:
			if data, err := fs.ReadFile(p.archive, getPartName(target)); err == nil {
				item = importedItem{kind, path.Ext(target.Name), string(data)}
			}
		}
	})
	return item
}

// importNote returns the footnote or endnote of origin that has the element name name and the given id.
func (s *Source) importNote(origin *Source, name, id string) (note importedItem, err error) {
	note.kind, note.content = strings.TrimPrefix(name, "w:"), emptyParagraph
	part, _ := origin.parts.findByKind(note.kind + "s")
	for tag := range xmlscan.IterateStartTags(part.xml, name) {
		if tag.GetAttribute("w:id") == id {
			note.content, err = s.importXML(origin, tag.ReadContent(), false)
			err = cmp.Or(err, checkNamespaces(note.content, "")) // a part of notes may declare only w
		}
	}
	return note, err
}
