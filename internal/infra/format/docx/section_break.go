package docx

// The properties of a section, such as its page size, are stored in its last paragraph. Moving that
// paragraph, or adding one after it, must not change the section of any other.

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// buildSectionBreak returns an empty paragraph with the w:sectPr element section.
func buildSectionBreak(section string) string { return "<w:p><w:pPr>" + section + "</w:pPr></w:p>" }

// retainSectionBreaks returns splice with each section break in the moved elements kept at its original position. The
// breaks in a moved episode move with it if every section has the same page layout.
func (s *Source) retainSectionBreaks(splice *document.Splice, moved []*document.Element) (*document.Splice, error) {
	isEpisode := func(element *document.Element) bool { return element.GetLevel() == document.EpisodeLevel }
	if len(moved) == 0 || !s.hasSectionBreaks() {
		return splice, nil
	}
	layout, isUniform := buildEditLayout(splice, moved), s.hasUniformPageLayout()
	var patches []document.Patch
	for i := range s.paragraphs {
		p := &s.paragraphs[i]
		containsProperties := func(span document.Span) bool { return span.Start <= p.properties.Start && p.properties.End <= span.End }
		if !p.endsSection || isUniform && slices.ContainsFunc(moved, func(e *document.Element) bool { return isEpisode(e) && containsProperties(e.GetOrigin().GetExtent()) }) {
			continue
		}
		copyIndex := slices.IndexFunc(layout.displaced, func(pair spanPair) bool { return containsProperties(pair.before) })
		hunkIndex := slices.IndexFunc(layout.hunks, func(pair spanPair) bool { return containsProperties(pair.before) })
		if copyIndex < 0 || hunkIndex < 0 {
			continue
		}
		copied, hunk := layout.displaced[copyIndex], layout.hunks[hunkIndex]
		if _, isInParagraph := s.listEdges().findAround(hunk.before.Start); isInParagraph {
			return nil, diagnostic.New(diagnostic.CannotRepresent, "the move would separate a section break from a paragraph with line breaks").
				WithHint("in Word, replace those line breaks with paragraph breaks")
		}
		section := splitParagraphProperties(p.properties.GetText(s.xml)).section
		start := int(p.properties.Start) + strings.Index(p.properties.GetText(s.xml), section)
		removed := document.NewSpan(start, start+len(section))
		if p.span.Start >= copied.before.Start && p.span.End <= copied.before.End && !textutil.ContainsAnySubstring(p.span.GetText(s.xml), "</w:r>", "w:id=") {
			removed = p.span
		}
		shift := copied.after.Start - copied.before.Start
		patches = append(patches, document.NewInsertion(int(hunk.after.Start), buildSectionBreak(section)),
			document.Patch{Start: removed.Start + shift, End: removed.End + shift})
	}
	return splice.ApplyPatches(patches), nil
}

func (b *body) hasSectionBreaks() bool {
	return slices.ContainsFunc(b.paragraphs, func(p paragraph) bool { return p.endsSection })
}

// hasUniformPageLayout reports whether all sections have one page size, and one set of margins and columns.
func (b *body) hasUniformPageLayout() bool {
	layouts := map[string]bool{}
	for tag := range xmlscan.IterateStartTags(b.xml, "w:sectPr") {
		layouts[xmlscan.RemoveElements(tag.ReadContent(), "w:type", "w:headerReference", "w:footerReference")] = true
	}
	return len(layouts) == 1
}

// findExtendedSections returns the end offset of each section's last paragraph that doc puts a line or
// a scene after.
func (s *Source) findExtendedSections(doc *document.Document) (offsets map[int32]bool) {
	if doc.GetStructureVersion() == 0 || !s.hasSectionBreaks() {
		return nil
	}
	offsets = map[int32]bool{}
	isInPosition := func(element *document.Element) bool {
		return !element.GetState().IsNew() && !element.GetState().IsMoved()
	}
	for change := range doc.IterateChanges {
		isSplit := change.Kind == document.Inserted && slices.ContainsFunc(change.GetChildren(), isInPosition)
		if isInPosition(change.Element) || change.Kind == document.Deleted || isSplit || change.GetLevel() == document.EpisodeLevel || change.GetState().IsAnchoredToNext() {
			continue
		}
		previous := change.GetSibling(-1)
		for previous != nil && len(previous.GetChildren()) > 0 {
			previous = previous.GetChildren()[len(previous.GetChildren())-1]
		}
		if previous == nil {
			previous = change.GetParent()
		}
		if block := previous.GetBlock(); block.Len() > 0 && isInPosition(previous) && previous.GetSource() == document.Source(s) {
			if p := s.getParagraph(s.findRow(block.End - 1)); p.endsSection && p.span.End == block.End {
				offsets[block.End] = true
			}
		}
	}
	return offsets
}

// moveSectionBreakToEnd transfers the first section break in tokens to their last paragraph, unless that has its own.
func moveSectionBreakToEnd(tokens []token) {
	var source, target *token
	for i := range tokens {
		if tokens[i].kind == paragraphMarkToken && !tokens[i].isDeletedMark {
			if target = &tokens[i]; source == nil && strings.Contains(target.properties, "<w:sectPr") {
				source = target
			}
		}
	}
	if source == nil || strings.Contains(target.properties, "<w:sectPr") {
		return
	}
	from, to := splitParagraphProperties(source.properties), splitParagraphProperties(target.properties)
	from.section, to.section = "", from.section
	source.properties, target.properties = from.String(), to.String()
}
