package docx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// The restrictions that a document can enforce. All but the last are values of w:edit.
const (
	readOnlyRestriction = "readOnly"
	commentsRestriction = "comments"
	formsRestriction    = "forms"
	trackingRestriction = "trackedChanges"
	passwordRestriction = "password to modify"
)

func newProtectionError(restriction, action string) error {
	return diagnostic.New(diagnostic.CannotRepresent, "the Word file's document protection (%s) forbids %s", restriction, action).
		WithHint("ask the file's owner to stop the protection in Word, under Review > Restrict Editing")
}

// checkProtection returns an error if replacing the main part with newXML changes protected
// content. It compares the two versions, so it covers every kind of edit, and undo.
func (p *Package) checkProtection(newXML string) error {
	if newXML == p.xml {
		return nil
	}
	restriction, err := p.readRestriction()
	if err != nil {
		return err
	}
	if restriction != "" && !slices.Equal(listProtectedRegions(p.xml, restriction), listProtectedRegions(newXML, restriction)) {
		return newProtectionError(restriction, "this edit")
	}
	if !slices.Equal(listLockedControls(p.xml), listLockedControls(newXML)) {
		return diagnostic.New(diagnostic.CannotRepresent, "the edit would change the contents of %s", feature{kind: lockedControl}).WithHint(unlockControlHint)
	}
	return nil
}

// readRestriction returns the editing restriction that the settings part enforces, or "".
func (p *Package) readRestriction() (restriction string, err error) {
	err = p.visitRelatedPart("settings", func(tag *xmlscan.Scanner) {
		switch {
		case tag.Name == "w:writeProtection" && tag.GetAttribute("w:hash")+tag.GetAttribute("w:hashValue") != "":
			restriction = passwordRestriction
		case tag.Name == "w:documentProtection" && isOn(tag.GetAttribute("w:enforcement")):
			edit := tag.GetAttribute("w:edit")
			if restrictsOnlyFormatting := edit == "none" || edit == "" && isOn(tag.GetAttribute("w:formatting")); !restrictsOnlyFormatting {
				restriction = cmp.Or(restriction, edit, readOnlyRestriction)
			}
		}
	})
	return restriction, err
}

// listProtectedRegions returns the parts of xml between the spans that restriction leaves editable.
func listProtectedRegions(xml, restriction string) []string {
	var editable []document.Span
	switch restriction {
	case passwordRestriction:
	case trackingRestriction:
		return []string{extractUntrackedText(xml)}
	case formsRestriction:
		editable = findFormSpans(xml)
	default:
		editable = findPermissionRanges(xml)
	}
	slices.SortFunc(editable, func(a, b document.Span) int { return cmp.Compare(a.Start, b.Start) })
	var regions []string
	offset := int32(0)
	for _, span := range editable {
		if span.Start > offset {
			regions = append(regions, xml[offset:span.Start])
		}
		offset = max(offset, span.End)
	}
	return append(regions, xml[offset:])
}

// findPermissionRanges returns the ranges of xml that everyone may edit in a read-only document.
func findPermissionRanges(xml string) (spans []document.Span) {
	starts := map[string]int{}
	for tag := range xmlscan.IterateStartTags(xml) {
		switch id := tag.GetAttribute("w:id"); {
		case tag.Name == "w:permStart" && tag.GetAttribute("w:edGrp") == "everyone":
			starts[id] = tag.End
		case tag.Name == "w:permEnd" && starts[id] > 0:
			spans = append(spans, document.NewSpan(starts[id], tag.Start))
		}
	}
	return spans
}

// findFormSpans returns the spans of xml that are editable in a form: the contents of content
// controls, and the sections that are exempt from the protection.
func findFormSpans(xml string) (spans []document.Span) {
	sectionStart := 0
	for tag := range xmlscan.IterateStartTags(xml) {
		switch tag.Name {
		case "w:sdtContent":
			spans = append(spans, tag.SkipElement())
		case "w:sectPr":
			properties := tag.ConsumeElement()
			for property := range xmlscan.IterateStartTags(properties.GetText(xml), "w:formProt") {
				if !isPropertyOn(property) {
					spans = append(spans, document.NewSpan(sectionStart, int(properties.Start)))
				}
			}
			sectionStart = int(properties.End)
		}
	}
	return spans
}

// listLockedControls returns, sorted, the content controls in xml whose contents cannot be edited.
func listLockedControls(xml string) (controls []string) {
	if !strings.Contains(xml, "Locked") {
		return nil
	}
	for tag := range xmlscan.IterateStartTags(xml, "w:sdt") {
		start, depth, lock := tag.Start, tag.GetDepth(), noFeature
		for tag.NextChild(depth) {
			if tag.Name == "w:sdtPr" {
				lock = readControlLock(tag)
			}
		}
		if lock == lockedControl {
			controls = append(controls, xml[start:tag.End])
		}
	}
	slices.Sort(controls)
	return controls
}

// readControlLock consumes the w:sdtPr at scanner, and returns what prevents editing the control's
// text: lockedControl, computedField for a control that Word fills from data, or noFeature.
func readControlLock(scanner *xmlscan.Scanner) (lock featureKind) {
	for depth := scanner.GetDepth(); scanner.NextChild(depth); {
		switch value := scanner.GetAttribute("w:val"); {
		case scanner.Name == "w:lock" && (value == "contentLocked" || value == "sdtContentLocked"):
			lock = lockedControl
		case strings.HasSuffix(scanner.Name, ":dataBinding"):
			lock = cmp.Or(lock, computedField)
		}
	}
	return lock
}

// checkParts returns an error if edited differs from p in protected content, or has comments that
// contradict each other.
func (p *Package) checkParts(edited *Package) error {
	if p.text[len(p.xml):] == edited.text[len(edited.xml):] {
		return p.checkProtection(edited.xml)
	}
	_, oldParts := splitText(p.text)
	_, newParts := splitText(edited.text)
	changesComments := !slices.Equal(oldParts.listCommentParts(), newParts.listCommentParts())
	if changesComments && countInvalidComments(newParts) > countInvalidComments(oldParts) {
		return diagnostic.New(diagnostic.Conflict, "the edit would leave two comments with one id, or a reply without its thread")
	}
	restriction, err := p.readRestriction()
	if restriction == "" {
		return cmp.Or(err, p.checkProtection(edited.xml))
	}
	if !slices.Equal(oldParts.listProtectedContents(restriction), newParts.listProtectedContents(restriction)) {
		return newProtectionError(restriction, "this edit")
	}
	if changesComments {
		oldBody, oldErr := p.parseBody(p.xml)
		newBody, newErr := p.parseBody(edited.xml)
		if err := cmp.Or(oldErr, newErr); err != nil || oldBody.plainText == newBody.plainText {
			return err // only the anchors of comments changed
		}
	}
	return p.checkProtection(edited.xml)
}

// listCommentParts returns the XML of the parts that hold comments.
func (l partList) listCommentParts() (contents []string) {
	for _, part := range l {
		if part.isCommentPart() {
			contents = append(contents, part.xml)
		}
	}
	return contents
}

// listProtectedContents returns what restriction keeps unchanged in each part.
func (l partList) listProtectedContents(restriction string) (contents []string) {
	for _, part := range l {
		switch {
		case restriction != passwordRestriction && (part.kind == contentTypesKind || part.kind == relationshipsKind || part.kind == "settings"):
		case part.isCommentPart() && (restriction == commentsRestriction || restriction == trackingRestriction):
		case restriction == trackingRestriction:
			contents = append(contents, extractUntrackedText(part.xml))
		default:
			contents = append(contents, part.xml)
		}
	}
	return contents
}

// extractUntrackedText returns the text and paragraph breaks that xml, a part, has when all its tracked
// changes are rejected. A tracked edit leaves it as it is.
func extractUntrackedText(xml string) string {
	var text strings.Builder
	xml = resolveAllChanges(xml, document.Reject)
	for tag := range xmlscan.IterateStartTags(xml) {
		switch tag.Name {
		case "w:t":
			text.WriteString(tag.ReadSingleLine())
		case "w:p", "w:br":
			text.WriteString("\n")
		}
	}
	return text.String()
}
