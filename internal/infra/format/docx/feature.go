package docx

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// feature is markup in a paragraph, other than text and formatting, that an edit must not damage.
type feature struct {
	kind featureKind
	id   string // pairs the two ends of a range
	name string // the name of a bookmark, or the author of a tracked change
}

type featureKind uint8

const (
	noFeature featureKind = iota
	trackedChange
	commentAnchor
	bookmark
	permission
	computedField
	hyperlink
	contentControl
	lockedControl
	image
	footnote
	equation
)

const unlockControlHint = "unlock the control in Word first, under Developer > Properties"

// identifyFeature returns the feature that the start tag at tag belongs to, or the zero feature.
func identifyFeature(tag *xmlscan.Scanner) feature {
	switch tag.Name {
	case "w:ins", "w:del", "w:moveFrom", "w:moveTo", "w:moveFromRangeStart", "w:moveFromRangeEnd", "w:moveToRangeStart", "w:moveToRangeEnd",
		"w:rPrChange", "w:pPrChange", "w:numberingChange", "w:tblPrChange", "w:trPrChange", "w:tcPrChange", "w:cellIns", "w:cellDel":
		return feature{kind: trackedChange, name: tag.GetAttribute("w:author")}
	case "w:commentRangeStart", "w:commentRangeEnd", "w:commentReference":
		return feature{kind: commentAnchor, id: tag.GetAttribute("w:id")}
	case "w:bookmarkStart", "w:bookmarkEnd":
		return feature{kind: bookmark, id: tag.GetAttribute("w:id"), name: tag.GetAttribute("w:name")}
	case "w:permStart", "w:permEnd":
		return feature{kind: permission, id: tag.GetAttribute("w:id")}
	case "w:fldChar", "w:instrText":
		return feature{kind: computedField}
	case "w:fldSimple":
		if parseFieldName(tag.GetAttribute("w:instr")) == "HYPERLINK" {
			return feature{kind: hyperlink}
		}
		return feature{kind: computedField}
	case "w:hyperlink":
		return feature{kind: hyperlink}
	case "w:sdt":
		return feature{kind: contentControl}
	case "w:drawing", "w:pict", "w:object", "w:contentPart", "w:altChunk":
		return feature{kind: image}
	case "w:footnoteReference", "w:endnoteReference":
		return feature{kind: footnote}
	case "m:oMath":
		return feature{kind: equation}
	}
	return feature{}
}

// identifyNamedFeature is [identifyFeature], but also gives the end marker of a bookmark its name.
func (s *Source) identifyNamedFeature(tag *xmlscan.Scanner) feature {
	tagFeature := identifyFeature(tag)
	if tagFeature.kind == bookmark && tagFeature.name == "" {
		tagFeature.name = s.getBookmarkNames()[tagFeature.id]
	}
	return tagFeature
}

// readBookmarkNames returns the name of each bookmark, by id.
func (b *body) readBookmarkNames() map[string]string {
	names := map[string]string{}
	for tag := range xmlscan.IterateStartTags(b.xml, "w:bookmarkStart") {
		names[tag.GetAttribute("w:id")] = tag.GetAttribute("w:name")
	}
	return names
}

// isAutomaticBookmark reports whether f is a bookmark that Word created, for copied text or the
// last cursor position, and that no cross-reference uses. A bookmark without a name counts as one.
func (f feature) isAutomaticBookmark() bool {
	return f.kind == bookmark && (f.name == "" || f.name[0] == '_' && !strings.HasPrefix(f.name, "_Ref") || strings.HasPrefix(f.name, "OLE_LINK"))
}

// needsText reports whether f is damaged if all the text in its range is removed.
func (f feature) needsText() bool {
	return f.kind != trackedChange && f.kind != commentAnchor && !f.isAutomaticBookmark()
}

// String returns a noun phrase for f, for error messages.
func (f feature) String() string {
	switch {
	case f.kind == bookmark:
		return "the bookmark " + f.name
	case f.kind == trackedChange && f.name != "":
		return "a tracked change by " + f.name
	}
	return [...]string{
		trackedChange: "a tracked change", commentAnchor: "a comment", permission: "an editable range", computedField: "a field", hyperlink: "a hyperlink",
		contentControl: "a content control", lockedControl: "a locked content control", image: "an image or text box",
		footnote: "a footnote", equation: "an equation",
	}[f.kind]
}

// newDamageError returns the error for an action on rowText, such as "deleting", that would damage f.
func (f feature) newDamageError(action, rowText string) error {
	err := diagnostic.New(diagnostic.CannotRepresent, "%s %q would damage %s", action, abbreviateText(rowText), f)
	switch f.kind {
	case trackedChange:
		return err.WithHint("accept or reject that change first")
	case lockedControl:
		return err.WithHint(unlockControlHint)
	}
	return err.WithHint("remove it in Word first, or keep the text that it is attached to")
}

// abbreviateText shortens text for quoting in an error message.
func abbreviateText(text string) string { return document.TruncateText(text, 40) }
