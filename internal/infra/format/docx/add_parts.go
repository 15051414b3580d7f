package docx

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
)

// partAddition is content for the end of the part of one kind.
type partAddition struct {
	kind, content string
	// rootName and rootAttributes describe the root element, in case the part must be created.
	rootName, rootAttributes string
}

// extendParts returns the patches that append additions to their parts, and create the parts that are missing.
func (s *Source) extendParts(additions ...partAddition) (patches []document.Patch, _ error) {
	var missing []editablePart
	for _, addition := range additions {
		part, exists := s.parts.findByKind(addition.kind)
		if !exists {
			startTag := "<" + addition.rootName + " " + wordNamespace + addition.rootAttributes + ">"
			missing = append(missing, editablePart{kind: addition.kind, xml: startTag + addition.content + "</" + addition.rootName + ">"})
			continue
		}
		patch, err := part.appendToRoot(addition.content)
		if err != nil {
			return nil, err
		}
		patches = append(patches, patch)
	}
	if len(missing) == 0 {
		return patches, nil
	}
	creations, err := s.createParts(missing)
	return append(patches, creations...), err
}

// createParts returns the patches that add parts, each with its content type and its relationship
// from the main part. It reads only their kind and xml, and adds the XML declaration.
func (s *Source) createParts(parts []editablePart) (patches []document.Patch, err error) {
	contentTypes, hasContentTypes := s.parts.findByKind(contentTypesKind)
	relationships, hasRelationships := s.parts.findByKind(relationshipsKind)
	directory, mainBase := path.Split(s.pkg.mainName)
	var overrides, links string
	for i := range parts {
		part := &parts[i]
		part.name, part.xml = directory+part.kind+".xml", xmlDeclaration+part.xml
		if !hasContentTypes || s.pkg.findPart(part.name) != nil {
			return nil, newCorruptFileError("%s cannot be added, because %s or the part itself is unreadable", part.name, contentTypesName)
		}
		if !strings.Contains(contentTypes.xml, `"/`+part.name+`"`) {
			overrides += buildOverride(part.name, wordContentType+part.kind+"+xml")
		}
		number := 1
		for strings.Contains(relationships.xml+links, "rId"+strconv.Itoa(number)) {
			number++
		}
		links += buildRelationship("rId"+strconv.Itoa(number), part.kind, part.kind+".xml")
	}
	patch, err := contentTypes.appendToRoot(overrides)
	patches = append(patches, patch)
	if hasRelationships && err == nil {
		patch, err = relationships.appendToRoot(links)
		patches = append(patches, patch)
	} else {
		xml := xmlDeclaration + buildRelationships(links)
		parts = append(parts, editablePart{name: directory + "_rels/" + mainBase + ".rels", kind: relationshipsKind, xml: xml})
	}
	slices.SortFunc(parts, compareNames)
	for _, part := range parts {
		offset := len(s.text)
		if index, _ := slices.BinarySearchFunc(s.parts, part, compareNames); index < len(s.parts) {
			next := s.parts[index]
			offset = next.offset - len(next.formatHeader())
		}
		patches = append(patches, document.NewInsertion(offset, part.formatHeader()+part.xml))
	}
	return patches, err
}
