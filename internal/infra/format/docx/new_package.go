package docx

import (
	"archive/zip"
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

const contentTypesName = "[Content_Types].xml"

// buildNewPackage returns a separate Word file whose main part is xml, with p as its template.
//
// The new file gets the parts that define formatting, and the headers, images, comments and notes
// that xml refers to. It gets nothing else from p: no document properties, thumbnail, custom XML,
// reviewer names, document variables or protection.
func (p *Package) buildNewPackage(xml string, isExcerpt bool) (*Package, error) {
	if isExcerpt {
		xml = p.removeIdentifyingHeaders(removeOrphanedMarkup(p.removeConcealedText(xml)))
	}
	filter := partFilter{template: p, mainXML: xml, references: map[annotationID]bool{}, kept: map[*zip.File]bool{}, replacements: map[*zip.File]string{}}
	for tag := range xmlscan.IterateStartTags(xml) {
		if name, found := strings.CutSuffix(tag.Name, "Reference"); found {
			filter.references[annotationID{name, tag.GetAttribute("w:id")}] = true
		}
	}
	if err := filter.keepRelatedParts("", ""); err != nil {
		return nil, err
	}
	if err := filter.keepContentTypes(); err != nil {
		return nil, err
	}
	parts := slices.DeleteFunc(slices.Clone(p.archive.File), func(part *zip.File) bool { return !filter.kept[part] })
	content, err := writeArchive(parts, filter.replacements, "")
	if err != nil {
		return nil, err
	}
	created, err := openPackage(content)
	if err == nil && strings.Contains(xml, importPrefix) {
		if content, err = created.storeImports(); err == nil {
			created, err = openPackage(content)
		}
	}
	if err == nil {
		created.notation = p.notation
	}
	return created, err
}

// partFilter selects the parts of a template that a new file needs, by following relationships.
type partFilter struct {
	template *Package
	mainXML  string
	// references holds the comments and notes that mainXML refers to.
	references map[annotationID]bool

	kept map[*zip.File]bool
	// replacements holds the new content of the kept parts that were filtered.
	replacements map[*zip.File]string
}

// keepRelatedParts keeps, recursively, the parts that the part called sourceName needs.
// sourceXML is the content of that part in the new file.
func (f *partFilter) keepRelatedParts(sourceName, sourceXML string) error {
	targetKinds := map[*zip.File]string{}
	err := f.keepChildren(f.template.findRelationshipsPart(sourceName), func(tag *xmlscan.Scanner) bool {
		kind, target := f.template.resolveRelationship(sourceName, tag)
		id := tag.GetAttribute("Id")
		isNeeded := f.isImplicitlyNeeded(kind) || strings.Contains(sourceXML, `="`+id+`"`) || strings.Contains(sourceXML, "='"+id+"'")
		if isNeeded && target != nil {
			targetKinds[target] = kind
		}
		return isNeeded
	})
	for target, kind := range targetKinds {
		if err == nil && !f.kept[target] {
			err = f.keepPart(target, kind)
		}
	}
	return err
}

// isImplicitlyNeeded reports whether a relationship of the given kind is needed even if no
// attribute refers to its id.
func (f *partFilter) isImplicitlyNeeded(kind string) bool {
	switch kind {
	case "officeDocument", "styles", "stylesWithEffects", "numbering", "settings", "webSettings", "fontTable", "theme",
		"footnotes", "endnotes", "themeOverride", "chartStyle", "chartColorStyle":
		return true
	case "comments", "commentsExtended":
		return strings.Contains(f.mainXML, "<w:commentReference")
	}
	return false
}

// keepPart keeps part, the target of a relationship of the given kind, without its private content.
func (f *partFilter) keepPart(part *zip.File, kind string) (err error) {
	f.kept[part] = true
	switch kind {
	case "officeDocument":
		f.replacements[part] = f.mainXML
	case "comments", "footnotes", "endnotes":
		err = f.keepChildren(part, f.isAnnotationNeeded)
	case "commentsExtended":
		err = f.keepCommentThreads(part)
	case "settings":
		err = f.keepChildren(part, isSharedSetting)
	}
	name := getPartName(part)
	if err != nil || f.template.findRelationshipsPart(name) == nil {
		return err
	}
	xml, isReplaced := f.replacements[part]
	if !isReplaced {
		if xml, err = readPart(part); err != nil {
			return err
		}
	}
	return f.keepRelatedParts(name, xml)
}

// isAnnotationNeeded reports whether the comment or note at tag is referenced, or is a separator.
func (f *partFilter) isAnnotationNeeded(tag *xmlscan.Scanner) bool {
	noteType := tag.GetAttribute("w:type")
	return f.references[annotationID{tag.Name, tag.GetAttribute("w:id")}] || noteType != "" && noteType != "normal"
}

// keepCommentThreads keeps the entries of a commentsExtended part that describe a needed comment.
func (f *partFilter) keepCommentThreads(part *zip.File) error {
	paragraphIDs := map[string]bool{}
	err := f.template.visitRelatedPart("comments", func(comment *xmlscan.Scanner) {
		if f.isAnnotationNeeded(comment) {
			for tag := range xmlscan.IterateStartTags(comment.ReadContent()) {
				paragraphIDs[tag.GetAttribute("w14:paraId")] = true
			}
		}
	})
	if err != nil {
		return err
	}
	return f.keepChildren(part, func(tag *xmlscan.Scanner) bool { return paragraphIDs[tag.GetAttribute("w15:paraId")] })
}

// isSharedSetting reports whether the setting at tag may be copied to another file.
func isSharedSetting(tag *xmlscan.Scanner) bool {
	switch tag.Name {
	case "w:docVars", "w:rsids", "w:attachedTemplate", "w:mailMerge", "w:documentProtection", "w:writeProtection", "w14:docId", "w15:docId":
		return false
	}
	return true
}

// keepContentTypes keeps the content types part, without the entries of the omitted parts.
func (f *partFilter) keepContentTypes() error {
	return f.keepChildren(f.template.findPart(contentTypesName), func(tag *xmlscan.Scanner) bool {
		return tag.Name != "Override" || f.kept[f.template.findPart(strings.TrimPrefix(tag.GetAttribute("PartName"), "/"))]
	})
}

// keepChildren keeps part, which may be nil, with the root's children for which isNeeded is true.
func (f *partFilter) keepChildren(part *zip.File, isNeeded func(tag *xmlscan.Scanner) bool) error {
	if part == nil {
		return nil
	}
	xml, readErr := readPart(part)
	var removals []document.Patch
	err := xmlscan.VisitRootChildren(xml, func(tag *xmlscan.Scanner) {
		if !isNeeded(tag) {
			removals = append(removals, document.Patch{Span: tag.ConsumeElement()})
		}
	})
	if f.kept[part] = true; len(removals) > 0 {
		f.replacements[part] = document.PatchText(xml, removals)
	}
	return cmp.Or(readErr, addPartName(part, err))
}
