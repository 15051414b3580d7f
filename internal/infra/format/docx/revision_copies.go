package docx

// A tracked move leaves its text at the source and writes a copy at the destination. This file copies the parts of that
// text that have ids, which must stay unique.

import (
	"cmp"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// copyObject returns a copy of xml, a child of a run. A reference to a note gets a new id, under which
// [revisionWriter.buildSplice] copies the note.
func (w *revisionWriter) copyObject(xml string) string {
	tag := xmlscan.OpenElement(xml, 0)
	if identifyFeature(&tag).kind != footnote {
		return w.copyContent(xml)
	}
	id, newID := tag.GetAttribute("w:id"), w.allocateID()
	w.noteCopies[annotationID{strings.TrimSuffix(tag.Name, "Reference"), id}] = newID
	return strings.Replace(clearIDs(xml), unassignedID, ` w:id="`+newID+`"`, 1)
}

// copyContent returns a copy of xml, a text box or the content of a note, without automatic bookmarks. It fails if xml
// has a comment or another bookmark, since only one of the two copies could have it.
func (w *revisionWriter) copyContent(xml string) string {
	xml = xmlscan.RemoveElementsFunc(xml, func(tag *xmlscan.Scanner) bool {
		tagFeature := identifyFeature(tag)
		if tagFeature.kind == commentAnchor || tagFeature.kind == bookmark && !tagFeature.isAutomaticBookmark() || tagFeature.kind == permission || strings.HasPrefix(tag.Name, "w:move") {
			w.err = cmp.Or(w.err, newUntrackableError("a note or text box with "+tagFeature.String()))
		}
		return tagFeature.isAutomaticBookmark()
	})
	return w.assignIDs(clearIDs(removeIdentifiers(xml)))
}

// copyDeletion returns a copy of xml, a w:del. Its anchors stay at the source.
func (w *revisionWriter) copyDeletion(xml string) string {
	var patches []document.Patch
	for tag := range xmlscan.IterateStartTags(xml) {
		if isRangeMarker(tag.Name) || tag.Name == "w:commentReference" {
			patches = append(patches, document.Patch{Span: tag.ConsumeElement()})
		} else if id, hasID := tag.GetAttributeSpan("w:id"); identifyFeature(tag).kind == footnote {
			span := tag.ConsumeElement()
			patches = append(patches, document.Patch{Span: span, Text: w.copyObject(span.GetText(xml))})
		} else if hasID {
			patches = append(patches, document.Patch{Span: id, Text: w.allocateID()})
		}
	}
	return removeIdentifiers(document.PatchText(xml, patches))
}

// buildSplice returns the splice of the source that applies patches, and adds a note for each copied reference.
func (w *revisionWriter) buildSplice(patches []document.Patch) (*document.Splice, error) {
	if len(w.noteCopies) == 0 {
		return document.NewSplice(w.source.xml, patches...), nil
	}
	for _, part := range w.source.parts {
		if !part.isNotePart() {
			continue
		}
		err := part.visitChildren(func(tag *xmlscan.Scanner) {
			if name, id := tag.Name, w.noteCopies[annotationID{tag.Name, tag.GetAttribute("w:id")}]; id != "" {
				startTag := "<" + name + ` w:id="` + id + `">`
				content := w.copyContent(tag.ReadContent())
				patches = append(patches, document.NewInsertion(part.offset+tag.End, startTag+content+"</"+name+">"))
			}
		})
		w.err = cmp.Or(w.err, err)
	}
	return document.NewSplice(w.source.text, patches...), w.err
}
