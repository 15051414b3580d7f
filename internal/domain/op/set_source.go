package op

import (
	"fmt"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/domain/structure"
)

// SetSource rewrites a line, scene or episode from a passage, which is usually an edited copy of its own text. Only the
// elements that differ change. An element that the passage has at another position is moved, and so keeps its address,
// its formatting and any data that the notation does not show.
type SetSource struct {
	Selector *selector.Selector
	Passage  string
}

// RequiresPreview implements [Operation].
func (op SetSource) RequiresPreview() bool { return maySelectSeveral(op.Selector, document.LineLevel) }

// ApplyTo implements [Operation].
func (op SetSource) ApplyTo(tx *Transaction) (Effect, error) {
	if _, isSingle := op.Selector.GetSingleLevel(); !isSingle {
		return Effect{}, diagnostic.New(diagnostic.Usage, "set source takes one address").WithHint("rewrite one scene or episode at a time; do runs several")
	}
	effect, err := tx.applyToEach(op.Selector, selector.AccessOverwrite, func(target *document.Element) (*document.Element, string, error) {
		existingText := ""
		if !target.GetState().IsNew() {
			existingText = document.NormalizeNewlines(target.GetSource().RenderNotation(target.GetOrigin().GetExtent()))
		}
		entries, err := parsePassage(target.GetSource(), op.Passage, existingText)
		if err != nil {
			return nil, "", err
		}
		r := passageRewriter{tx, target, findOmittedComments(target, op.Passage)}
		if err := r.rewriteTarget(restoreParsedFields(entries, target)); err != nil {
			return nil, "", err
		}
		return target, r.describeKeptComment(), nil
	})
	if op.RequiresPreview() {
		effect.Subject = nil
	}
	return effect, err
}

// findOmittedComments maps each element of target to the comment after it, if passage lacks that comment.
func findOmittedComments(target *document.Element, passage string) map[*document.Element]string {
	if target.GetState().IsDirty() {
		return nil // the gaps between its elements no longer correspond to spans
	}
	omitted, isInPassage := map[*document.Element]string{}, newSubstringSearch(passage)
	elements := flattenElements(nil, target)
	for i, element := range elements {
		gap := document.Span{Start: element.GetBlock().End, End: target.GetOrigin().GetExtent().End}
		if i+1 < len(elements) {
			gap.End = elements[i+1].GetBlock().Start
		}
		if comment := document.NormalizeNewlines(strings.TrimSpace(element.GetSource().RenderNotation(gap))); !isInPassage(comment) {
			omitted[element] = comment
		}
	}
	return omitted
}

// passageRewriter edits target to match a passage.
type passageRewriter struct {
	tx     *Transaction
	target *document.Element
	// omittedComments stay in the manuscript, except where the passage has another comment at the same position.
	omittedComments map[*document.Element]string
}

func (r passageRewriter) rewriteTarget(entries []Entry) error {
	target := r.target
	// A passage that does not start with the heading leaves the heading unchanged.
	if target.GetLevel() != document.LineLevel && entries[0].Fields.Type == target.GetType() && !target.IsHeadingless() {
		if entry := r.buildEntry(target, entries[0]); entry.IsEdited {
			if err := applyEntry(entry); err != nil {
				return err
			}
		}
		entries = entries[1:]
	}
	entries = appendBoundaryLines(entries, target)
	for i, node := range alignPassage(target, entries) {
		if node.Match != nil {
			entries[i] = r.buildEntry(node.Match.Element, entries[i])
			entries[i].IsMoved = node.IsMoved
		}
	}
	return r.tx.rewriteScope(target, newCursorAfterOwnText(target), entries)
}

// appendBoundaryLines returns entries with the boundary lines of the scene target that it lacks. They are not part of the
// scene, so a passage does not replace them.
func appendBoundaryLines(entries []Entry, target *document.Element) []Entry {
	if target.GetLevel() != document.SceneLevel {
		return entries
	}
	passage := entries
	for _, line := range structure.ListBoundaryLines(target) {
		if !slices.ContainsFunc(passage, func(entry Entry) bool { return entry.Fields.IsEquivalent(line.GetFields()) }) {
			entries = append(entries, Entry{Fields: line.GetFields(), Notation: getNotation(line)})
		}
	}
	return entries
}

// alignPassage returns the node of each of entries, matched with the descendants of target or with the line target.
func alignPassage(target *document.Element, entries []Entry) (nodes []*align.Node) {
	appendNode := func(tree align.Tree, fields document.Fields) align.Tree {
		tree = tree.AppendNode(&align.Node{Fields: fields})
		if fields.Type == document.Episode {
			return tree.AppendNode(&align.Node{Fields: document.Fields{Type: document.Scene, Headingless: true}})
		}
		return tree
	}
	root := document.Fields{Type: document.Episode, Headingless: true}
	oldTree, newTree := appendNode(nil, root), appendNode(nil, root)
	for _, element := range flattenElements(nil, target) {
		if element != target || target.GetLevel() == document.LineLevel {
			oldTree = oldTree.AppendNode(&align.Node{Element: element, Fields: element.GetFields()})
		}
	}
	for _, entry := range entries {
		index := len(newTree)
		newTree = appendNode(newTree, entry.Fields)
		nodes = append(nodes, newTree[index])
	}
	oldTree[0].SetMatch(newTree[0])
	align.MatchTrees(oldTree, newTree)
	return nodes
}

// buildEntry returns the entry that gives element the content of entry. It is not edited if element has that content.
func (r passageRewriter) buildEntry(element *document.Element, entry Entry) Entry {
	notation := getNotation(element)
	isUnchanged := notation == entry.Notation || trimTrailingSpaces(notation) == trimTrailingSpaces(entry.Notation) && entry.Fields.IsEquivalent(element.GetFields())
	if entry.Fields.Type == document.Episode && entry.Fields.Number == document.Unnumbered {
		entry.Fields.Number = element.GetFields().Number
	}
	entry.Comments.ReplacesExisting = entry.Comments.After != "" && r.omittedComments[element] != ""
	entry.Element, entry.IsEdited = element, !isUnchanged || entry.Comments != document.Comments{}
	return entry
}

// describeKeptComment returns a note about the first omitted comment that stays in the manuscript, or "".
func (r passageRewriter) describeKeptComment() string {
	for _, element := range flattenElements(nil, r.target) {
		if comment := r.omittedComments[element]; comment != "" && !element.GetMarkup().Comments.ReplacesExisting {
			return fmt.Sprintf("the comment %q is not in the passage, but was kept", document.TruncateText(comment, 40))
		}
	}
	return ""
}

// getNotation returns the text of element in its file's notation, or "" if it was edited without one.
func getNotation(element *document.Element) string {
	if element.GetState().IsEdited() {
		return element.GetMarkup().Notation
	}
	return element.GetOrigin().RenderNotation()
}

// trimTrailingSpaces removes the spaces and tabs at the end of each line of text, which editors add and strip unasked.
func trimTrailingSpaces(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	return strings.Join(lines, "\n")
}
