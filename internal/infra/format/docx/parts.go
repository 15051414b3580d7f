package docx

// This file lets one splice edit several parts. The editable text of a package is its main part,
// followed by each editable part as partSeparator, name, NUL, kind, NUL and XML, sorted by name.
// XML cannot contain NUL. The history stores offsets in this text, so its layout must not change.

import (
	"archive/zip"
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

const (
	partSeparator = "\n\x00"

	// The kinds of the two parts that are not the target of a relationship.
	contentTypesKind  = "contentTypes"
	relationshipsKind = "relationships"
)

// getRelationshipType returns the type of the relationship from the main part to an editable part
// of the given kind. It returns "" for a kind that is not editable.
func getRelationshipType(kind string) string {
	switch kind {
	case "settings", "header", "footer", "footnotes", "endnotes", "comments":
		return officeRelationshipPrefix + kind
	case "commentsExtended":
		return "http://schemas.microsoft.com/office/2011/relationships/" + kind
	case "commentsIds":
		return "http://schemas.microsoft.com/office/2016/09/relationships/" + kind
	case "commentsExtensible":
		return "http://schemas.microsoft.com/office/2018/08/relationships/" + kind
	}
	return ""
}

// editablePart is an XML part in the editable text. The main part has the empty kind. Its XML has not been checked.
type editablePart struct {
	name, kind, xml string
	// offset is the start of xml in the editable text.
	offset int
}

// formatHeader returns the text that precedes p.xml in the editable text.
func (p editablePart) formatHeader() string {
	return partSeparator + p.name + "\x00" + p.kind + "\x00"
}

func (p editablePart) isCommentPart() bool { return strings.HasPrefix(p.kind, "comments") }

func (p editablePart) isNotePart() bool { return p.kind == "footnotes" || p.kind == "endnotes" }

// buildPatch returns the patch that replaces span, which is relative to p.xml, with text.
func (p editablePart) buildPatch(span document.Span, text string) document.Patch {
	return document.Patch{Span: p.toTextSpan(span), Text: text}
}

// appendToRoot returns the patch that makes xml the last content of the root element of p.
func (p editablePart) appendToRoot(xml string) (document.Patch, error) {
	root := xmlscan.New(p.xml)
	root.NextChild(0)
	end := int(root.SkipElement().End)
	if err := root.Err(); err != nil {
		return document.Patch{}, newCorruptFileError("%s has %v", p.name, err)
	}
	if root.SelfClosing {
		return p.buildPatch(document.NewSpan(end-len("/>"), end), ">"+xml+"</"+root.Name+">"), nil
	}
	return p.buildPatch(document.NewSpan(end, end), xml), nil
}

// visitChildren calls visit at the start tag of each child of the root element of p.
func (p editablePart) visitChildren(visit func(tag *xmlscan.Scanner)) error {
	if p.xml == "" {
		return nil
	}
	if err := xmlscan.VisitRootChildren(p.xml, visit); err != nil {
		return newCorruptFileError("%s has %v", p.name, err)
	}
	return nil
}

// toTextSpan converts span from offsets in p.xml to offsets in the editable text.
func (p editablePart) toTextSpan(span document.Span) document.Span {
	return document.NewSpan(p.offset+int(span.Start), p.offset+int(span.End))
}

// listAllParts returns the main part, followed by the other editable parts.
func (s *Source) listAllParts() []editablePart {
	return append([]editablePart{{name: s.pkg.mainName, xml: s.xml}}, s.parts...)
}

// partList is the editable parts of one version of a package, sorted by name.
type partList []editablePart

// splitText divides an editable text into the XML of the main part and the other parts.
func splitText(text string) (mainXML string, parts partList) {
	// A search for NUL is much faster than one for partSeparator, whose first byte can be common.
	end := strings.IndexByte(text, 0) - len("\n")
	if end < 0 {
		return text, nil
	}
	mainXML = text[:end]
	for section := range strings.SplitSeq(text[end+len(partSeparator):], partSeparator) {
		var part editablePart
		part.name, part.xml, _ = strings.Cut(section, "\x00")
		part.kind, part.xml, _ = strings.Cut(part.xml, "\x00")
		end += len(partSeparator) + len(section)
		part.offset = end - len(part.xml)
		parts = append(parts, part)
	}
	return mainXML, parts
}

// readEditableParts returns the text that follows the main part in the editable text. It omits a
// part that cannot be unpacked, which is then only copied.
func (p *Package) readEditableParts() string {
	var parts []editablePart
	addPart := func(file *zip.File, kind string) (xml string) {
		if file == nil || file == p.mainPart || slices.ContainsFunc(parts, func(part editablePart) bool { return part.name == getPartName(file) }) {
			return ""
		}
		xml, err := readPart(file)
		if err == nil && !strings.Contains(file.Name+xml, "\x00") && !strings.Contains(file.Name, "\n") {
			parts = append(parts, editablePart{name: getPartName(file), kind: kind, xml: xml})
		}
		return xml
	}
	addPart(p.findPart(contentTypesName), contentTypesKind)
	scanner := xmlscan.New(addPart(p.findRelationshipsPart(p.mainName), relationshipsKind))
	for scanner.NextToken(); scanner.NextChild(1); {
		if kind, target := p.resolveRelationship(p.mainName, &scanner); getRelationshipType(kind) != "" {
			addPart(target, kind)
		}
	}
	slices.SortFunc(parts, compareNames)
	var sections []string
	for _, part := range parts {
		sections = append(sections, part.formatHeader(), part.xml)
	}
	return strings.Join(sections, "")
}

func compareNames(a, b editablePart) int { return cmp.Compare(a.name, b.name) }

// findByKind returns the first part of the given kind.
func (l partList) findByKind(kind string) (part editablePart, ok bool) {
	if index := slices.IndexFunc(l, func(part editablePart) bool { return part.kind == kind }); index >= 0 {
		return l[index], true
	}
	return part, false
}

// listArchiveEntries returns the arguments of [writeArchive] for the text of p. The main part is always among the
// replacements, so that encoding the result's text again reproduces the result.
func (p *Package) listArchiveEntries() (files []*zip.File, replacements map[*zip.File]string) {
	_, stored := splitText(p.storedText)
	_, edited := splitText(p.text)
	files, replacements = slices.Clone(p.archive.File), map[*zip.File]string{p.mainPart: p.xml}
	for _, part := range stored {
		if _, isKept := slices.BinarySearchFunc(edited, part, compareNames); !isKept {
			files = slices.DeleteFunc(files, func(file *zip.File) bool { return getPartName(file) == part.name })
		}
	}
	for _, part := range edited {
		switch index, exists := slices.BinarySearchFunc(stored, part, compareNames); {
		case !exists:
			file := &zip.File{Name: part.name, ModifiedDate: p.mainPart.ModifiedDate, ModifiedTime: p.mainPart.ModifiedTime} //nolint:staticcheck // CreateRaw reads only these dates
			files, replacements[file] = append(files, file), part.xml
		case stored[index].xml != part.xml:
			replacements[p.findPart(part.name)] = part.xml
		}
	}
	return files, replacements
}
