package merge

import (
	"cmp"
	"slices"

	"github.com/doctool/doctool/internal/domain/comment"
	"github.com/doctool/doctool/internal/domain/document"
)

// Omission is the changes of their side to one kind of data that the merged script lacks.
type Omission struct {
	// Part names the data, such as "formatting" or "header".
	Part  string
	Count int
	// Element is the first element of the merged document that is affected, or nil. Text is the first text, or "".
	Element *document.Element
	Text    string

	// entryIndex locates Element, which may not exist yet, or is -1.
	entryIndex int
}

// String returns a phrase that describes o.
func (o Omission) String() string {
	description := o.Part + " (" + document.FormatCount(o.Count, "change") + ")"
	if o.Text != "" {
		description += ": " + document.TruncateText(o.Text, 200)
	}
	return description
}

// addOmission counts a change to part. entryIndex locates it, or is -1.
func (m *merger) addOmission(part string, entryIndex int, text string) {
	index := slices.IndexFunc(m.omissions, func(o Omission) bool { return o.Part == part })
	if index < 0 {
		index, m.omissions = len(m.omissions), append(m.omissions, Omission{Part: part, Text: text, entryIndex: entryIndex})
	}
	m.omissions[index].Count++
}

// FindOmissions returns the changes of their side that are not in saved, which is parsed from the result of
// [Operation.ApplyTo]. isTracked is true if that was written as tracked changes. It does not count a conflict.
// Call it once.
func (o *Operation) FindOmissions(saved *document.Document, isTracked bool) []Omission {
	m := o.merger
	if edit := m.theirs.TitlePageEdit; edit != nil {
		m.addOmission("title page", -1, edit.New.Fields.Text)
	}
	for _, change := range m.restylings {
		if change.isDeliberate && m.listRuns.isRestyled(change.theirNode.Element, saved.FindCounterpart(change.element)) {
			m.addOmission("formatting", m.theirs.entryIndexes[change.theirNode.Index], change.theirNode.Fields.FormatSummary())
		}
	}
	m.findOmittedProperties(saved, isTracked)
	for i, omission := range m.omissions {
		if omission.entryIndex >= 0 {
			m.omissions[i].Element = m.findCommentTarget(omission.entryIndex)
		}
	}
	return m.omissions
}

// findOmittedProperties compares how often each draft has each property, comment and tracked change.
func (m *merger) findOmittedProperties(saved *document.Document, isTracked bool) {
	const base, ours, theirs, result = 0, 1, 2, 3
	lists := [result + 1][]document.Property{
		base:   slices.Concat(m.baseProperties, listReviewProperties(m.Base.Document)),
		theirs: slices.Concat(m.theirs.properties, listReviewProperties(m.Theirs.Document)),
	}
	if slices.Equal(lists[base], lists[theirs]) {
		return
	}
	lists[ours], lists[result] = slices.Concat(m.ours.properties, listReviewProperties(m.ours.Document)), slices.Concat(listProperties(saved), listReviewProperties(saved))
	counts := map[document.Property][len(lists)]int{}
	for version, list := range lists {
		for _, property := range list {
			if version == result {
				property.Value = cmp.Or(m.mergedTexts[property], property.Value)
			}
			count := counts[property]
			count[version]++
			counts[property] = count
		}
	}
	// An edit is an addition and a removal, so a removal counts only beyond the additions to its part.
	additionCounts, isRemarked := map[string]int{}, map[string]bool{}
	if isTracked {
		isRemarked = m.findRemarkedTexts(saved)
	}
	for _, property := range slices.Concat(lists[theirs], lists[base]) {
		count, text := counts[property], ""
		if delete(counts, property); property.IsText {
			text = property.Value
		}
		if m.Base.Notation != m.Theirs.Notation && !property.IsText || property.Part == commentPart && m.ours.GetSource().GetCommentSupport().Store == nil {
			continue // a conversion writes its own styles and settings, and a comment in a note has no status
		}
		if property.Part == revisionPart && isRemarked[property.Value] {
			continue
		}
		ourChange := count[ours] - count[base]
		for range min(count[theirs]-count[base], count[theirs]+min(ourChange, 0)-count[result]) {
			additionCounts[property.Part]++
			m.addOmission(property.Part, -1, text)
		}
		if m.Base.Notation == m.Theirs.Notation && count[theirs] < count[base] && count[result] > count[theirs]+max(ourChange, 0) {
			if additionCounts[property.Part]--; additionCounts[property.Part] < 0 {
				m.addOmission(property.Part, -1, text)
			}
		}
	}
}

// findRemarkedTexts returns the text of each tracked change of theirs whose element has a tracked change in saved too.
// Tracking the merge marks the same edits again, though not always the same characters.
func (m *merger) findRemarkedTexts(saved *document.Document) map[string]bool {
	isMarked, isRemarked := map[*document.Element]bool{}, map[string]bool{}
	savedChanges, _ := saved.ListTrackedChanges() // as in listReviewProperties
	theirChanges, _ := m.Theirs.ListTrackedChanges()
	for _, change := range savedChanges {
		isMarked[change.Element] = true
	}
	for _, change := range theirChanges {
		if node := m.theirs.FindNode(change.Element); node != nil {
			isRemarked[cmp.Or(change.After, change.Before)] = isMarked[saved.FindCounterpart(m.entries[m.theirs.findEntryIndex(node)].Element)]
		}
	}
	return isRemarked
}

const commentPart, revisionPart = "comment status", "revision mark"

// listReviewProperties returns a property for each resolved comment and each tracked change of d.
func listReviewProperties(d *document.Document) (properties []document.Property) {
	if d.GetSource().GetCommentSupport().Store != nil {
		entries, _ := comment.ListComments(d) // mergeStoredComments has reported any error
		for _, entry := range entries {
			if entry.IsResolved && entry.Holder == nil {
				properties = append(properties, document.Property{Part: commentPart, Value: entry.Text, IsText: true})
			}
		}
	}
	changes, _ := d.ListTrackedChanges() // their text is merged even if the marks cannot be listed
	for _, change := range changes {
		properties = append(properties, document.Property{Part: revisionPart, Value: cmp.Or(change.After, change.Before), IsText: true})
	}
	return properties
}
