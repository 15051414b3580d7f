package docx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// revisionResolver accepts and rejects tracked changes. Its patches are minimal, so that the splice copies the retained
// text.
type revisionResolver struct {
	xml       string
	decisions map[string]document.Decision
	// patches are in order.
	patches []document.Patch
	// transferredMarks holds the XML that replaces a marker of a paragraph mark: see [revisionResolver.transferMark].
	transferredMarks map[*xmlNode]string
	// removedNotes holds the footnotes and endnotes whose references have been removed.
	removedNotes map[annotationID]bool
}

// resolveChanges returns the patches of the editable text that apply decisions to parts, of which the main part is first.
func resolveChanges(parts []revisedPart, decisions map[string]document.Decision) (patches []document.Patch) {
	r := revisionResolver{decisions: decisions, transferredMarks: map[*xmlNode]string{}, removedNotes: map[annotationID]bool{}}
	for _, part := range parts {
		r.xml, r.patches = part.xml, r.patches[:0]
		r.resolveNode(part.root, false)
		for _, resolved := range r.patches {
			patches = append(patches, part.buildPatch(resolved.Span, resolved.Text))
		}
	}
	return patches
}

func (r *revisionResolver) getDecision(n *xmlNode) document.Decision {
	if n.change == nil || r.transferredMarks[n] != "" {
		return 0
	}
	return r.decisions[n.change.Key]
}

// removesContent reports whether n is an insertion that is rejected or a deletion that is accepted.
func (r *revisionResolver) removesContent(n *xmlNode) bool {
	role, decision := n.role, r.getDecision(n)
	return role == insertionRole && decision == document.Reject || role == deletionRole && decision == document.Accept
}

// isRemoved reports whether the mark of the paragraph n, or the row or cell n, is removed.
func (r *revisionResolver) isRemoved(n *xmlNode) bool {
	return slices.ContainsFunc(n.listMarkers(), r.removesContent)
}

// isTableRemoved reports whether n is a table whose rows are all removed.
func (r *revisionResolver) isTableRemoved(n *xmlNode) bool {
	return n.name == "w:tbl" && !slices.ContainsFunc(n.children, func(child *xmlNode) bool { return child.name == "w:tr" && !r.isRemoved(child) })
}

func (r *revisionResolver) removeSpan(start, end int32) {
	r.patches = append(r.patches, document.Patch{Start: start, End: end})
}

// renderNode returns the XML of n after resolution.
func (r *revisionResolver) renderNode(n *xmlNode) string {
	inner := *r
	inner.patches = nil
	inner.resolveNode(n, false)
	return document.PatchSpan(r.xml, n.span, inner.patches)
}

// resolveNode adds the patches for n, and reports whether anything in n other than anchors is retained. isRestored is
// true inside a rejected deletion.
func (r *revisionResolver) resolveNode(n *xmlNode, isRestored bool) (isRetained bool) {
	role, decision, patchCount := n.role, r.getDecision(n), len(r.patches)
	switch {
	case role != noRole && r.transferredMarks[n] != "":
		r.patches = append(r.patches, document.Patch{Span: n.span, Text: r.transferredMarks[n]})
		return true
	case isNote(n.name) && r.removedNotes[annotationID{n.name, n.id}]:
		r.removeSpan(n.span.Start, n.span.End)
		return false
	case r.removesContent(n), n.name != "w:p" && r.isRemoved(n), n.name == "w:numPr" && slices.ContainsFunc(n.children, r.removesContent):
		r.removeNode(n)
		return false
	case decision != 0 && (role == formatRole || len(n.children) == 0):
		r.removeSpan(n.span.Start, n.span.End)
		return false
	case decision != 0:
		r.removeSpan(n.span.Start, n.content.Start)
		isRetained = r.resolveChildren(n, isRestored || role == deletionRole)
		r.removeSpan(n.content.End, n.span.End)
		return isRetained
	case isRestored && (n.name == "w:delText" || n.name == "w:delInstrText"):
		xml := renameElement(renameElement(n.span.GetText(r.xml), "w:delText", "w:t"), "w:delInstrText", "w:instrText")
		r.patches = append(r.patches, document.Patch{Span: n.span, Text: xml})
		return true
	case role != noRole && len(n.children) == 0 && role != rangeRole, role == formatRole:
		return true
	}
	if index := slices.IndexFunc(n.children, r.restoresProperties); index >= 0 {
		r.patches = append(r.patches, document.Patch{Span: n.span, Text: r.restoreProperties(n, n.children[index])})
		return true
	}
	isRetained = r.resolveChildren(n, isRestored && role != deletionRole)
	isRemovable := role != noRole || isContainer(n.name) && n.name != "w:tc" || n.name == "w:rPr" || n.name == "w:pPr" || n.name == "w:trPr"
	if isRemovable && !isRetained && len(r.patches) > patchCount {
		r.patches = r.patches[:patchCount]
		r.removeNode(n)
		return false
	}
	return !isAnchor(n) && (!isContainer(n.name) || isRetained || len(n.children) == 0)
}

// isAnchor reports whether n is a range marker, or a run that refers to a comment.
func isAnchor(n *xmlNode) bool {
	return isRangeMarker(n.name) || n.name == "w:r" && n.findChild("w:commentReference") != nil && n.findChild("w:t") == nil && n.findChild("w:delText") == nil
}

// removeNode removes n, except for the anchors in it. Where a run is not valid, as between table rows, it also removes
// the references to comments.
func (r *revisionResolver) removeNode(n *xmlNode) {
	var collectAnchors func(parent *xmlNode) string
	collectAnchors = func(parent *xmlNode) (xml string) {
		for _, child := range parent.children {
			switch reference := child.findChild("w:commentReference"); {
			case isRangeMarker(child.name) && child.name != "w:proofErr" && r.getDecision(child) == 0:
				xml += child.span.GetText(r.xml)
			case child.revisionAttributes != nil && strings.HasSuffix(child.name, "Reference"):
				r.removedNotes[annotationID{strings.TrimSuffix(child.name, "Reference"), child.id}] = true
			case reference == nil:
				xml += collectAnchors(child)
			case !slices.Contains([]string{"w:tbl", "w:tr", "w:tc"}, n.name) && parent.name != "w:p":
				xml += "<w:r>" + reference.span.GetText(r.xml) + "</w:r>"
			}
		}
		return xml
	}
	r.patches = append(r.patches, document.Patch{Span: n.span, Text: collectAnchors(n)})
}

// resolveChildren adds the patches for the children of n, and reports whether any is retained other than anchors and
// the properties of a container.
func (r *revisionResolver) resolveChildren(n *xmlNode, isRestored bool) (hasRetainedChild bool) {
	for _, child := range n.children {
		r.transferMark(child)
	}
	followsParagraph := false
	for i := 0; i < len(n.children); i++ {
		child, isRetained := n.children[i], false
		if child.name == "w:p" && r.isRemoved(child) {
			count := countJoined(n.children[i:], r.isRemoved)
			next := slices.IndexFunc(n.children[i+count:], func(next *xmlNode) bool { return !isAnchor(next) && next.name != "w:sectPr" && !r.isTableRemoved(next) })
			// A cell must end with a paragraph, and two tables need one between them.
			isRequired := !followsParagraph && (next < 0 && n.name != "w:sdtContent" || next >= 0 && hasRetainedChild && n.children[i+count+next].name != "w:p")
			isRetained = r.joinParagraphs(n.children[i:i+count], isRequired)
			i += count - 1
		} else {
			isRetained = r.resolveNode(child, isRestored)
		}
		isProperties := isContainer(n.name) && (strings.HasSuffix(child.name, "Pr") || child.name == "w:tblGrid" || child.name == "w:tblPrEx")
		if isRetained && !isProperties {
			hasRetainedChild, followsParagraph = true, child.name == "w:p"
		}
	}
	return hasRetainedChild
}

// transferMark applies if the resolution removes the paragraph p, except for other changes in it that are still
// pending. It assigns the paragraph mark to the first of those, so that their text stays separate from the next line.
func (r *revisionResolver) transferMark(p *xmlNode) {
	markers := p.listMarkers()
	if p.name != "w:p" || len(markers) != 1 || !r.removesContent(markers[0]) {
		return
	}
	var pending *xmlNode
	losesContent := false
	for _, child := range p.children {
		switch role := child.role; {
		case child.name == "w:pPr" || isAnchor(child):
		case r.removesContent(child) || role == insertionRole && !slices.ContainsFunc(child.children, func(n *xmlNode) bool { return !r.removesContent(n) }):
			losesContent = true
		case (child.name == "w:ins" || child.name == "w:del") && r.getDecision(child) == 0:
			pending = cmp.Or(pending, child)
		default:
			return
		}
	}
	if pending != nil && losesContent {
		startTag := strings.TrimSuffix(r.xml[pending.span.Start:pending.content.Start], ">")
		r.transferredMarks[markers[0]] = strings.Replace(startTag, `w:id="`+pending.id+`"`, `w:id="`+markers[0].id+`"`, 1) + "/>"
	}
}

// countJoined returns the number of leading siblings that become one paragraph: those whose marks are
// removed, the paragraph that follows them if there is one, and the anchors in between.
func countJoined(siblings []*xmlNode, isRemoved func(*xmlNode) bool) (count int) {
	for i, sibling := range siblings {
		if sibling.name == "w:p" {
			count = i + 1
		}
		if !isAnchor(sibling) && (sibling.name != "w:p" || !isRemoved(sibling)) {
			break
		}
	}
	return count
}

// joinParagraphs makes nodes one paragraph with the properties of the last, and reports whether that paragraph is
// retained. If the last mark is removed too, it is retained only if it has runs or isRequired is true.
func (r *revisionResolver) joinParagraphs(nodes []*xmlNode, isRequired bool) bool {
	last, firstPatch := nodes[len(nodes)-1], len(r.patches)
	openingIndex, hasRuns := firstPatch, false
	for _, n := range nodes {
		if n.name != "w:p" {
			r.resolveNode(n, false)
			continue
		}
		content := &xmlNode{children: n.children}
		opening := document.Span{Start: n.span.Start, End: n.content.Start}
		if properties := n.findChild("w:pPr"); properties != nil {
			content.children, opening.End = n.children[slices.Index(n.children, properties)+1:], properties.span.End
		}
		// The opening goes before the first retained run, which removes the paragraphs before it.
		if !hasRuns {
			openingIndex = len(r.patches)
		}
		r.removeSpan(opening.Start, opening.End)
		contentPatch := len(r.patches)
		r.resolveChildren(content, false)
		hasRuns = hasRuns || textutil.ContainsAnySubstring(document.PatchSpan(r.xml, document.Span{Start: opening.End, End: n.content.End}, r.patches[contentPatch:]),
			"</w:r>", "</w:sdt>", "</w:hyperlink>", "</m:oMath>")
		r.removeSpan(n.content.End, n.span.End)
	}
	if !hasRuns && !isRequired && r.isRemoved(last) {
		return false
	}
	opening := strings.TrimRight(r.xml[last.span.Start:last.content.Start], "/>") + ">"
	if properties := last.findChild("w:pPr"); properties != nil {
		opening += r.renderNode(properties)
	}
	if first := &r.patches[openingIndex]; first.GetText(r.xml) == opening {
		first.End = first.Start
	} else {
		first.Text = opening
	}
	if endTag := &r.patches[len(r.patches)-1]; endTag.Len() > 0 {
		endTag.Start = endTag.End
	} else {
		endTag.Text = "</w:p>"
	}
	return true
}

// restoresProperties reports whether n holds old properties, and is rejected.
func (r *revisionResolver) restoresProperties(n *xmlNode) bool {
	return n.role == formatRole && len(n.children) > 0 && r.getDecision(n) == document.Reject
}

// restoreProperties returns the XML of properties with the values that change, one of its children, holds.
// It keeps the children that a change of properties does not record.
func (r *revisionResolver) restoreProperties(properties, change *xmlNode) string {
	var leading, restored, trailing string
	for _, old := range change.children[0].children {
		if old.role == noRole {
			restored += old.span.GetText(r.xml)
		}
	}
	for _, child := range properties.children {
		switch isMarker := child != change && child.role != noRole; {
		case isMarker && properties.name == "w:rPr", child.name == "w:headerReference", child.name == "w:footerReference":
			leading += r.renderNode(child)
		case isMarker, child.name == "w:rPr", child.name == "w:sectPr":
			trailing += r.renderNode(child)
		}
	}
	return r.xml[properties.span.Start:properties.content.Start] + leading + restored + trailing + "</" + properties.name + ">"
}
