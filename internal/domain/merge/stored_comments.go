package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/comment"
	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/selector"
)

// commentKey identifies a comment in any draft. Word renumbers its own IDs on saving.
type commentKey struct {
	author, text string
	// entryIndex is the entry of the commented element.
	entryIndex int
}

// listComments returns the comments of d, whose nodes are tree, with their keys. getEntryIndex locates a node.
func (m *merger) listComments(d compare.Draft, tree align.Tree, getEntryIndex func(*align.Node) int) (entries []comment.Entry, keys []commentKey, err error) {
	if entries, err = comment.ListComments(d.Document); len(entries) == 0 {
		return nil, nil, err
	}
	nodes := tree.IndexByElement()
	for _, entry := range entries {
		key := commentKey{text: strings.Join(strings.Fields(entry.Text), " ")}
		if m.hasOneNotation() { // a conversion may change the author, and the anchor of a note
			key.author, key.entryIndex = entry.Author, getEntryIndex(nodes[entry.Target])
		} else {
			key.text = comment.ParseNote(key.text).Text
		}
		keys = append(keys, key)
	}
	return entries, keys, err
}

// findEntryIndexIn returns the entry of node, a node of s.New. For a deleted node, it is the same on both sides.
func (m *merger) findEntryIndexIn(s *side, node *align.Node) int {
	if node.Match != nil {
		return m.entryIndexes[node.Match.Index]
	}
	return s.findEntryIndex(node)
}

// mergeStoredComments adds, resolves and deletes the comments that their draft stores outside its text, as Word does. A
// comment that is a note in the text is merged like any other line.
func (m *merger) mergeStoredComments(tx *op.Transaction) error {
	if m.Theirs.GetSource().GetCommentSupport().Store == nil {
		return nil
	}
	base, baseKeys, baseErr := m.listComments(m.Base, m.base, func(node *align.Node) int { return m.entryIndexes[node.Index] })
	ours, ourKeys, ourErr := m.listComments(m.Ours, m.ours.New, func(node *align.Node) int { return m.findEntryIndexIn(m.ours, node) })
	theirs, theirKeys, theirErr := m.listComments(m.Theirs, m.theirs.New, func(node *align.Node) int { return m.findEntryIndexIn(m.theirs, node) })
	if err := cmp.Or(baseErr, ourErr, theirErr); err != nil {
		return err
	}
	restoreBaseKeys(base, ours, baseKeys, ourKeys)
	restoreBaseKeys(base, theirs, baseKeys, theirKeys)
	baseIndexes, ourIndexes, theirIndexes := indexKeys(baseKeys), indexKeys(ourKeys), indexKeys(theirKeys)
	// ourIDs maps the ID of a comment of theirs to that of ours. hasKeptReply is keyed by our IDs.
	ourIDs, hasKeptReply := map[string]string{}, map[string]bool{}
	isRetained := m.findRetainedComments()
	var resolvedIDs, deletedIDs []string
	for i, entry := range theirs {
		baseIndex, isInBase := baseIndexes[theirKeys[i]]
		ourIndex, isInOurs := ourIndexes[theirKeys[i]]
		switch {
		case entry.Holder != nil:
		case isInOurs:
			if ourIDs[entry.ID] = ours[ourIndex].ID; entry.IsResolved && (!isInBase || !base[baseIndex].IsResolved) {
				resolvedIDs = append(resolvedIDs, ours[ourIndex].ID)
			}
		case !isInBase && !isRetained[entry.Text]:
			if err := m.copyComment(tx, entry, ourIDs[entry.ReplyTo]); err != nil {
				return err
			}
		}
	}
	for i, entry := range slices.Backward(ours) {
		baseIndex, isInBase := baseIndexes[ourKeys[i]]
		_, isInTheirs := theirIndexes[ourKeys[i]]
		isUnconverted := !m.hasOneNotation() && entry.Target.IsHeadingless() // a conversion omits an unanchored comment
		if isInBase && base[baseIndex].Holder == nil && !isInTheirs && !isUnconverted && !hasKeptReply[entry.ID] {
			deletedIDs = append(deletedIDs, entry.ID)
		} else {
			hasKeptReply[entry.ReplyTo] = true
		}
	}
	for _, update := range []op.UpdateComments{{Filter: comment.Filter{IDs: resolvedIDs}}, {Filter: comment.Filter{IDs: deletedIDs}, IsDelete: true}} {
		if update.Selector = new(selector.Selector); len(update.Filter.IDs) > 0 {
			if _, err := update.ApplyTo(tx); err != nil {
				return err
			}
		}
	}
	return nil
}

// findRetainedComments returns the texts of the comments that our format makes of the elements that their side deleted.
// Their draft has the same comments, for the same reason.
func (m *merger) findRetainedComments() map[string]bool {
	isRetained, listRetained := map[string]bool{}, m.ours.GetSource().GetCommentSupport().ListRetained
	for _, node := range m.base {
		if listRetained != nil && node.Match != nil && m.theirs.hasDeleted(node) {
			for _, text := range listRetained(node.Match.Element) {
				isRetained[text] = true
			}
		}
	}
	return isRetained
}

// restoreBaseKeys sets each of keys, which are those of entries, to its key in the base if only the comment's element
// changed. That happens when the commented text is deleted, split or joined.
func restoreBaseKeys(base, entries []comment.Entry, baseKeys, keys []commentKey) {
	baseIndexes, indexes := indexKeys(baseKeys), indexKeys(keys)
	for baseIndex, baseKey := range baseKeys {
		_, isFound := indexes[baseKey]
		for i := 0; i < len(keys) && !isFound; i++ {
			_, isInBase := baseIndexes[keys[i]]
			isSameComment := entries[i].ID == base[baseIndex].ID && entries[i].Time.Equal(base[baseIndex].Time) && keys[i].text == baseKey.text
			if isFound = isSameComment && !isInBase; isFound {
				keys[i] = baseKey
			}
		}
	}
}

func indexKeys(keys []commentKey) map[commentKey]int {
	indexes := make(map[commentKey]int, len(keys))
	for i, key := range keys {
		indexes[key] = i
	}
	return indexes
}

// copyComment adds entry, a comment of theirs, to our thread with threadID or, if that is "", to the element that it is
// on. If the merge deleted that element, it goes on the one before.
func (m *merger) copyComment(tx *op.Transaction, entry comment.Entry, threadID string) error {
	target := m.findCommentTarget(m.theirs.findEntryIndex(m.theirs.FindNode(entry.Target)))
	added := document.Comment{Author: entry.Author, Text: m.escapeNoteText(entry.Text)}
	if threadID != "" && m.ours.GetSource().GetCommentSupport().Store != nil {
		return tx.AddReply(threadID, added)
	}
	if strings.Contains(target.GetFields().Text, entry.Quote) {
		added.Quote = entry.Quote
	}
	return tx.AddComment(target, added)
}

// findCommentTarget returns the element of the entry at index, or of the nearest one that has text of its own.
func (m *merger) findCommentTarget(index int) *document.Element {
	for index+1 < len(m.entries) && m.entries[index].Fields.Headingless {
		index++
	}
	return m.entries[index].Element
}

// escapeNoteText returns text with spaces in whatever would end a note in our format.
func (m *merger) escapeNoteText(text string) string {
	support := m.ours.GetSource().GetCommentSupport()
	if support.NoteClose == "" {
		return text
	}
	insertSpaces := func(delimiter string) string { return strings.Join(strings.Split(delimiter, ""), " ") + " " }
	text = strings.NewReplacer(support.NoteOpen, insertSpaces(support.NoteOpen), support.NoteClose, insertSpaces(support.NoteClose)).Replace(text)
	if strings.HasSuffix(text, support.NoteClose[:1]) {
		text += "."
	}
	return text
}
