package fdx

// A revision is a RevisionID on the runs that it added, and a deletion mark at each point where it
// removed text. The removed text is not stored, so a revision can be accepted but not rejected.

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

const revisionAttribute = "RevisionID"

// getRevisionID returns the revision set of the run whose start tag is at tag, or "".
func getRevisionID(tag *xmlscan.Scanner) string {
	if id := tag.GetAttribute(revisionAttribute); id != "0" {
		return id
	}
	return ""
}

// revisionTracker implements [document.ChangeTracker].
type revisionTracker struct{ *Source }

// GetChangeTracker implements [document.Source].
func (s *Source) GetChangeTracker() document.ChangeTracker { return revisionTracker{s} }

// revisionSettings is the Revisions section.
type revisionSettings struct {
	// startTag excludes the closing ">" or "/>", and is empty if there is no section.
	startTag document.Span
	activeID string
	sets     []revisionSet
	isOn     bool
}

type revisionSet struct{ id, name string }

func (s *Source) readRevisionSettings() (settings revisionSettings) {
	start := s.findSection("Revisions")
	if start < 0 {
		return settings
	}
	scanner := xmlscan.OpenElement(s.text, start)
	settings.startTag = document.NewSpan(start, len(strings.TrimRight(s.text[:scanner.End], "/>")))
	settings.isOn = scanner.GetAttribute("RevisionMode") == "Yes"
	if id, err := strconv.Atoi(scanner.GetAttribute("ActiveSet")); err == nil && id > 0 {
		settings.activeID = strconv.Itoa(id)
	}
	for scanner.NextChild(1) {
		settings.sets = append(settings.sets, revisionSet{scanner.GetAttribute("ID"), scanner.GetAttribute("Name")})
	}
	return settings
}

// IsTrackingEnabled implements [document.ChangeTracker].
func (t revisionTracker) IsTrackingEnabled() bool { return t.readRevisionSettings().isOn }

// EnableTracking implements [document.ChangeTracker].
func (t revisionTracker) EnableTracking(name string) ([]document.Patch, error) {
	_, patches := t.activateRevisionSet(name, true)
	return patches, xmlscan.ValidateText(name)
}

// activateRevisionSet returns the id of the set called name, and the patches that create it and make it active. A set's
// first word also names it, as in "Pink Rev. (mm/dd/yy)". The empty name is the active set, or else the first stock one.
func (s *Source) activateRevisionSet(name string, turnsModeOn bool) (id string, patches []document.Patch) {
	settings := s.readRevisionSettings()
	if name == "" {
		id, name = settings.activeID, "Blue"
	}
	lastID, matchByFirstWord := 0, ""
	for _, set := range settings.sets {
		number, err := strconv.Atoi(set.id)
		if firstWord, _, _ := strings.Cut(set.name, " "); err == nil && strings.EqualFold(set.name, name) {
			id = cmp.Or(id, set.id)
		} else if err == nil && strings.EqualFold(firstWord, name) {
			matchByFirstWord = cmp.Or(matchByFirstWord, set.id)
		}
		lastID = max(lastID, number)
	}
	newSet := ""
	if id = cmp.Or(id, matchByFirstWord); id == "" {
		activeNumber, _ := strconv.Atoi(settings.activeID)
		id = strconv.Itoa(max(lastID, activeNumber) + 1)
		newSet = setAttribute(`<Revision Color="#000000000000" FullRevision="No" ID="`+id+`" Mark="*" Style=""/>`, "Name", name)
	}
	oldTag := settings.startTag.GetText(s.text) + ">"
	startTag := oldTag
	if settings.startTag.Len() == 0 {
		startTag = `<Revisions Location="7.75" RevisionMode="No" RevisionsShown="Active">`
	}
	if startTag = setAttribute(startTag, "ActiveSet", id); turnsModeOn {
		startTag = setAttribute(startTag, "RevisionMode", "Yes")
	}
	if style := s.getStyle(); settings.startTag.Len() == 0 {
		return id, []document.Patch{s.appendSection(startTag + style.paragraphIndent + newSet + style.getSectionIndent() + "</Revisions>")}
	}
	if startTag != oldTag {
		patches = append(patches, document.Patch{Span: settings.startTag, Text: strings.TrimSuffix(startTag, ">")})
	}
	if newSet != "" {
		patches = append(patches, s.appendToSection("Revisions", newSet))
	}
	return id, patches
}
