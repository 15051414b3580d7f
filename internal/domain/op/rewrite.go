package op

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
)

// RewriteDocument edits the document so that it consists of entries, which are in text order and start with an episode.
// Their content comes from other drafts. It moves as few elements as it can, and deletes those that entries lacks.
func (tx *Transaction) RewriteDocument(entries []Entry) error {
	for i := range entries {
		entries[i].isFromDraft = true
	}
	root := tx.Document.GetRoot()
	return tx.rewriteScope(root, cursor{root, 0, nil}, entries)
}

// rewriteScope makes entries the descendants of scope or, if scope is a line, its replacement. start is the cursor at
// which they begin.
func (tx *Transaction) rewriteScope(scope *document.Element, start cursor, entries []Entry) error {
	for _, entry := range entries {
		if entry.Element != nil && entry.IsEdited {
			if err := applyEntry(entry); err != nil {
				return err
			}
		}
	}
	// Everything else is placed after a heading, so the first one must exist.
	if scope.GetLevel() == 0 && entries[0].Element == nil {
		if _, err := tx.insertEntry(start, scope.GetChildren()[0], &entries[0]); err != nil {
			return err
		}
	}
	r := treeRewriter{tx, scope, entries, make(map[*document.Element]int, len(entries))}
	for i, entry := range entries {
		r.entryIndexes[entry.Element] = i
	}
	for level := scope.GetLevel() + 1; level < document.LineLevel; level++ {
		r.moveSections(level, start)
		r.deleteUnlisted(level)
	}
	isMoved := r.findMoved(document.LineLevel)
	r.deleteUnlisted(document.LineLevel)
	if err := r.positionEntries(start, isMoved); err != nil {
		return err
	}
	if scope.GetLevel() == 0 && scope.GetChildren()[0] != entries[0].Element {
		scope.GetChildren()[0].GetEditor().DeleteElement()
	}
	for _, episode := range tx.Document.GetEpisodes() {
		if scope.GetLevel() == 0 || scope.GetAncestor(document.EpisodeLevel) == episode {
			tx.endMarkers[episode] = nil // entries decides the marker's position
		}
	}
	return nil
}

// applyEntry gives entry.Element the content of entry.
func applyEntry(entry Entry) error {
	fields, err := entry.normalizeFields(entry.Element, entry.Element.GetBlock())
	if err == nil {
		entry.Element.GetEditor().SetFieldsWithNotation(fields, entry.Notation)
		entry.Element.GetEditor().SetMarkup(entry.Markup)
	}
	return err
}

// insertEntry creates the element of entry at c, in the file of neighbor, and returns the cursor after its own text.
func (tx *Transaction) insertEntry(c cursor, neighbor *document.Element, entry *Entry) (end cursor, err error) {
	entry.Element, end, err = tx.insertElements(c, neighbor, *entry)
	return end, err
}

// treeRewriter is the state of a running [Transaction.rewriteScope].
type treeRewriter struct {
	tx           *Transaction
	scope        *document.Element
	entries      []Entry
	entryIndexes map[*document.Element]int
}

// listElements returns the elements of the scope down to level, in text order and without openings.
func (r treeRewriter) listElements(level document.Level) (elements []*document.Element) {
	if r.scope.GetLevel() == document.LineLevel {
		return []*document.Element{r.scope}
	}
	var appendChildren func(parent *document.Element)
	appendChildren = func(parent *document.Element) {
		for i, child := range parent.GetChildren() {
			if i > 0 || child.GetLevel() != document.SceneLevel {
				elements = append(elements, child)
			}
			if child.GetLevel() < level {
				appendChildren(child)
			}
		}
	}
	appendChildren(r.scope)
	return elements
}

// findMoved reports, for each entry of level, whether its element must move. An element stays if it follows the same
// listed heading as its entry, and is in a longest run of such elements in the order of entries.
func (r treeRewriter) findMoved(level document.Level) (isMoved []bool) {
	isMoved, headingIndexes := make([]bool, len(r.entries)), make([]int, len(r.entries))
	headingIndex := -1
	for i, entry := range r.entries {
		headingIndexes[i], isMoved[i] = headingIndex, true
		if entry.Element != nil && entry.Element.GetLevel() < level {
			headingIndex = i
		}
	}
	var candidates []int
	headingIndex = -1
	for _, element := range r.listElements(level) {
		switch i, isListed := r.entryIndexes[element]; {
		case !isListed:
		case element.GetLevel() < level:
			headingIndex = i
		case headingIndexes[i] == headingIndex && !r.entries[i].IsMoved:
			candidates = append(candidates, i)
		}
	}
	isInOrder, _ := diff.FindIncreasing(candidates)
	for i, entryIndex := range candidates {
		isMoved[entryIndex] = !isInOrder[i]
	}
	return isMoved
}

// moveSections moves the listed episodes or scenes, with their descendants, into the order of the entries.
func (r treeRewriter) moveSections(level document.Level, start cursor) {
	isMoved, previous := r.findMoved(level), start.parent
	for i, entry := range r.entries {
		section := entry.Element
		if section == nil || section.GetLevel() > level {
			continue
		}
		if previous.GetLevel() == document.EpisodeLevel && level == document.SceneLevel {
			previous = previous.GetSlots()[0]
		}
		if section.GetLevel() == level && isMoved[i] {
			destination := start
			if previous.GetLevel() == level {
				destination = r.findEndOfJoined(previous)
			}
			section.GetEditor().MoveTo(destination.parent, destination.slotIndex)
		}
		previous = section
	}
}

// findEndOfJoined returns the cursor after section and the unlisted siblings that follow it, whose text may join it.
func (r treeRewriter) findEndOfJoined(section *document.Element) cursor {
	for next := section.GetSibling(1); next != nil && !r.isListed(next); next = next.GetSibling(1) {
		section = next
	}
	return newCursorAfter(section)
}

func (r treeRewriter) isListed(element *document.Element) bool {
	_, isListed := r.entryIndexes[element]
	return isListed
}

func (r treeRewriter) hasListedDescendant(element *document.Element) bool {
	return slices.ContainsFunc(element.GetChildren(), func(child *document.Element) bool { return r.isListed(child) || r.hasListedDescendant(child) })
}

// deleteUnlisted deletes the elements of level that have no entry. One with a listed descendant loses only its heading.
// The first episode then has nothing to join, so it remains until its descendants have moved out.
func (r treeRewriter) deleteUnlisted(level document.Level) {
	for _, element := range slices.Backward(r.listElements(level)) {
		switch {
		case element.GetLevel() != level || r.isListed(element):
		case !r.hasListedDescendant(element):
			r.tx.deleteElement(element)
		case element.GetSibling(-1) != nil:
			element.GetEditor().MergeInto(element.GetSibling(-1))
		}
	}
}

// positionEntries walks the entries from c, inserting the new elements and moving the lines that isMoved selects.
func (r treeRewriter) positionEntries(c cursor, isMoved []bool) (err error) {
	for i := 0; i < len(r.entries) && err == nil; i++ {
		element := r.entries[i].Element
		if element == nil {
			// New text follows the text that it replaces, which may be a title page that is stored elsewhere.
			for r.scope.GetLevel() == 0 && !c.isAtEnd() && c.parent.GetSlots()[c.slotIndex].IsDeleted() {
				c.slotIndex++
			}
			c, err = r.tx.insertEntry(c, c.parent, &r.entries[i])
			continue
		}
		if isMoved[i] && element.GetLevel() == document.LineLevel {
			element.GetEditor().MoveTo(c.parent, c.slotIndex)
		}
		c = newCursorAfterOwnText(element)
	}
	return err
}
