package docx

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// changeTracker implements [document.ChangeTracker] for the main part, headers, footers and notes.
type changeTracker struct{ *Source }

// GetChangeTracker implements [document.Source].
func (s *Source) GetChangeTracker() document.ChangeTracker { return changeTracker{s} }

// settingsBeforeTracking are the settings that the schema orders before w:trackRevisions.
const settingsBeforeTracking = " writeProtection view zoom removePersonalInformation removeDateAndTime doNotDisplayPageBoundaries " +
	"displayBackgroundShape printPostScriptOverText printFractionalCharacterWidth printFormsData embedTrueTypeFonts embedSystemFonts " +
	"saveSubsetFonts saveFormsData mirrorMargins alignBordersAndEdges bordersDoNotSurroundHeader bordersDoNotSurroundFooter gutterAtTop " +
	"hideSpellingErrors hideGrammaticalErrors activeWritingStyle proofState formsDesign attachedTemplate linkStyles " +
	"stylePaneFormatFilter stylePaneSortMethod documentType mailMerge revisionView "

// IsTrackingEnabled is also true if the document's protection permits only tracked changes.
func (t changeTracker) IsTrackingEnabled() bool {
	settings, _ := t.parts.findByKind("settings")
	if !textutil.ContainsAnySubstring(settings.xml, "trackRevisions", trackingRestriction) {
		return false
	}
	for tag := range xmlscan.IterateStartTags(settings.xml, "w:trackRevisions") {
		if isPropertyOn(tag) {
			return true
		}
	}
	restriction, _ := t.pkg.readRestriction() // the write reports a damaged part
	return restriction == trackingRestriction
}

// EnableTracking ignores the name, because Word has no revision sets.
func (t changeTracker) EnableTracking(string) ([]document.Patch, error) {
	const setting = "<w:trackRevisions/>"
	if t.IsTrackingEnabled() {
		return nil, nil
	}
	settings, _ := t.parts.findByKind("settings")
	scanner := xmlscan.New(settings.xml)
	for scanner.NextToken(); scanner.NextChild(1); {
		if scanner.Name == "w:trackRevisions" {
			return []document.Patch{settings.buildPatch(scanner.ConsumeElement(), setting)}, nil
		}
		if !strings.Contains(settingsBeforeTracking, " "+strings.TrimPrefix(scanner.Name, "w:")+" ") {
			return []document.Patch{settings.buildPatch(document.NewSpan(scanner.Start, scanner.Start), setting)}, nil
		}
	}
	return t.extendParts(partAddition{kind: "settings", content: setting, rootName: "w:settings"})
}

// parseRevisedParts parses the main part, headers and footers that may have tracked changes, and with them any notes,
// which a resolution removes with their references.
func (s *Source) parseRevisedParts() (parts []revisedPart, err error) {
	for _, part := range s.listAllParts() {
		hasText := part.kind == "" || part.kind == "header" || part.kind == "footer" || part.isNotePart()
		if !hasText || !textutil.ContainsAnySubstring(part.xml, ":author=", "Change ") && (!part.isNotePart() || len(parts) == 0) {
			continue
		}
		revised, err := collectChanges(part)
		if err != nil {
			return nil, newCorruptFileError("%s has %v", part.name, err)
		}
		parts = append(parts, revised)
	}
	return parts, nil
}

func (t changeTracker) ListTrackedChanges() (listed []document.TrackedChange, err error) {
	parts, err := t.getRevisedParts()
	for _, part := range parts {
		for _, change := range part.changes {
			if listed = append(listed, change.TrackedChange); part.kind != "" {
				listed[len(listed)-1].Offset = document.OutsideScript
			}
		}
	}
	return listed, err
}

func (t changeTracker) ResolveChanges(decisions map[string]document.Decision) ([]document.Patch, error) {
	if restriction, _ := t.pkg.readRestriction(); restriction == trackingRestriction {
		return nil, newProtectionError(restriction, "accepting or rejecting changes")
	}
	parts, err := t.getRevisedParts()
	return resolveChanges(parts, decisions), err
}

// resolveAllChanges returns xml, a well-formed part, with decision applied to all its tracked changes.
func resolveAllChanges(xml string, decision document.Decision) string {
	part, _ := collectChanges(editablePart{xml: xml})
	decisions := make(map[string]document.Decision, len(part.changes))
	for _, change := range part.changes {
		decisions[change.Key] = decision
	}
	return document.PatchText(xml, resolveChanges([]revisedPart{part}, decisions))
}
