package docx

import (
	"cmp"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/blockwriter"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// ImportText implements [blockwriter.Format]. It maps the styles in xml to this file's by name and
// removes identifiers. It refuses a tracked move, and anything that refers to a part or a list of the origin file.
func (s *Source) ImportText(origin blockwriter.Format, xml string) (string, error) {
	originSource := origin.(*Source)
	xml = removeIdentifiers(xml)
	var patches []document.Patch
	for tag := range xmlscan.IterateStartTags(xml) {
		tagFeature := originSource.identifyNamedFeature(tag)
		isSelfContained := tagFeature.kind == noFeature || tagFeature.kind == equation || tagFeature.kind == hyperlink && tag.GetAttribute("r:id") == ""
		switch {
		case tagFeature.isAutomaticBookmark():
			patches = append(patches, document.Patch{Span: tag.ConsumeElement()})
		case tagFeature.kind == trackedChange && !strings.HasPrefix(tag.Name, "w:move"):
		case !isSelfContained:
			return "", newImportError(tagFeature.String())
		case tag.Name == "w:sectPr":
			return "", newImportError("a section break")
		case tag.Name == "w:numId" && tag.GetAttribute("w:val") != noListID:
			return "", newImportError("automatic numbering")
		case isStyleReference(tag):
			reference, err := s.importStyleReference(originSource, tag)
			if err != nil {
				return "", err
			}
			patches = append(patches, document.Patch{Span: tag.ConsumeElement(), Text: reference})
		}
	}
	xml = clearIDs(document.PatchText(xml, patches))
	return xml, checkNamespaces(xml, s.rootTag)
}

// importStyleReference returns the element that applies the style of s that has the name of the style of origin at tag.
func (s *Source) importStyleReference(origin *Source, tag *xmlscan.Scanner) (string, error) {
	originStyles, originErr := origin.pkg.getStyles()
	styles, err := s.pkg.getStyles()
	return buildStyleReference(tag.Name, styles.findStyleID(originStyles[tag.GetAttribute("w:val")].name)), cmp.Or(originErr, err)
}

// checkNamespaces refuses xml, which comes from another file, if it uses a prefix that rootTag does not declare.
func checkNamespaces(xml, rootTag string) error {
	if prefix := findUndeclaredPrefix(xml, rootTag); prefix != "" {
		return newImportError("formatting in a namespace that the destination does not declare (" + prefix + ")")
	}
	return nil
}

func newImportError(description string) error {
	return diagnostic.New(diagnostic.CannotRepresent, "the text contains %s, which cannot move to another Word file", description).
		WithHint("remove it first, or move the text in Word")
}

// findUndeclaredPrefix returns a namespace prefix that xml uses and that neither rootTag nor xml declares, or "".
func findUndeclaredPrefix(xml, rootTag string) string {
	isDeclared := func(prefix, tags string) bool { return strings.Contains(tags, "xmlns:"+prefix+"=") }
	for tag := range xmlscan.IterateStartTags(xml) {
		for token := range strings.FieldsSeq(xml[tag.Start+1 : tag.End]) {
			name, _, isAttribute := strings.Cut(token, "=")
			prefix, _, hasPrefix := strings.Cut(name, ":")
			isName := isAttribute || strings.HasPrefix(token, tag.Name)
			if hasPrefix && isName && prefix != "w" && prefix != "xml" && prefix != "xmlns" && !isDeclared(prefix, rootTag) && !isDeclared(prefix, xml[:tag.End]) {
				return prefix
			}
		}
	}
	return ""
}
