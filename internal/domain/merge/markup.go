package merge

import (
	"slices"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/richtext"
)

// Markup is what a file has beyond the fields: the notation of an element, such as a forced type or dual dialogue, and
// the text between elements, such as a boneyard or a page break, which is called a comment here.

// commentIndex has the comments of the three drafts, if our format can write them.
type commentIndex struct {
	// byNode maps a node of our, their or the base's tree to the comment after it.
	byNode map[*align.Node]string
	// countChanges has the number of times that their side added each comment and ours did not. It is negative for
	// removals.
	countChanges map[string]int
	// pending is a comment of theirs that goes before the next entry.
	pending string
}

func (m *merger) indexComments() {
	if !m.Ours.GetSource().GetCommentSupport().WritesComments || !m.hasOneNotation() {
		return
	}
	m.comments = commentIndex{byNode: map[*align.Node]string{}, countChanges: map[string]int{}}
	var counts [3]map[string]int
	for i, tree := range []align.Tree{m.base, m.ours.New, m.theirs.New} {
		counts[i] = map[string]int{}
		for _, node := range tree {
			if comment := findCommentAfter(tree, node); comment != "" {
				m.comments.byNode[node] = comment
				counts[i][comment]++
			}
		}
	}
	for _, node := range m.theirs.New {
		separateComments(m.comments.byNode[node], counts[0], counts[2])
	}
	for _, comment := range m.comments.byNode {
		if base, ours, theirs := counts[0][comment], counts[1][comment], counts[2][comment]; theirs > base {
			m.comments.countChanges[comment] = max(theirs-max(base, ours), 0)
		} else {
			m.comments.countChanges[comment] = min(theirs-min(base, ours), 0)
		}
	}
}

// separateComments counts comment as its parts in counts, if it only consists of comments of the base that counts lacks.
// Comments become adjacent, and so one, when the elements between them are deleted or moved.
func separateComments(comment string, baseCounts, counts map[string]int) {
	if counts[comment] <= baseCounts[comment] {
		return
	}
	var parts []string
	pending := ""
	for line := range strings.Lines(comment) {
		pending += line
		if part := strings.TrimSpace(pending); counts[part] < baseCounts[part] {
			parts, pending = append(parts, part), ""
			counts[part]++
		}
	}
	if pending == "" {
		parts = []string{comment}
	}
	for _, part := range parts {
		counts[part]--
	}
}

// findCommentAfter returns the text between node and the next element. The first episode of a file stands for the start
// of that file if it has no heading.
func findCommentAfter(tree align.Tree, node *align.Node) string {
	source := node.Element.GetSource()
	span := document.Span{Start: node.Element.GetBlock().End, End: findScriptEnd(source)}
	if node.Fields.Headingless {
		if span.Start = 0; node.Index > 0 && tree[node.Index-1].Element.GetSource() == source {
			return ""
		}
	}
	for _, next := range tree[node.Index+1:] {
		if next.Element.GetSource() != source {
			break
		}
		if !next.Fields.Headingless {
			span.End = next.Element.GetBlock().Start
			break
		}
	}
	return document.NormalizeNewlines(strings.TrimSpace(strings.TrimPrefix(span.GetText(source.GetText()), "\ufeff")))
}

// findScriptEnd returns the offset after which source has only an editor's own data, which no edit can replace.
func findScriptEnd(source document.Source) int32 {
	outline := source.GetOutline()
	return outline[len(outline)-1].Body.End
}

// takeChange reports whether their side added (step 1) or removed (step -1) comment, and counts that change as merged.
func (c *commentIndex) takeChange(comment string, step int) bool {
	isChanged := c.countChanges[comment]*step > 0
	if isChanged {
		c.countChanges[comment] -= step
	}
	return isChanged
}

// carryComment keeps for the next entry the comment that their side added after theirNode, which has no entry.
func (m *merger) carryComment(theirNode *align.Node) {
	if comment := m.comments.byNode[theirNode]; m.comments.takeChange(comment, 1) {
		m.comments.pending = strings.TrimSpace(m.comments.pending + "\n\n" + comment)
	}
}

// mergeMarkup gives entry the notation and comments that their side changed. ourNode or theirNode may be nil.
func (m *merger) mergeMarkup(entry *op.Entry, ourNode, theirNode *align.Node) {
	if entry.Fields.Headingless {
		m.carryComment(theirNode)
		return
	}
	entry.Comments.Before, m.comments.pending = m.comments.pending, ""
	if comment := m.comments.byNode[theirNode]; m.comments.takeChange(comment, 1) {
		entry.Comments.After = comment
	}
	if comment := m.comments.byNode[ourNode]; theirNode != nil && comment != m.comments.byNode[theirNode] {
		entry.Comments.ReplacesExisting = m.comments.takeChange(comment, -1)
	}
	switch {
	case theirNode == nil, ourNode != nil && (hasSameNotation(theirNode, theirNode.Match) || hasSameNotation(theirNode, ourNode)):
	case entry.Fields.Equal(theirNode.Fields) && (ourNode == nil || hasSameNotation(ourNode, ourNode.Match)):
		entry.Notation = theirNode.Element.GetOrigin().RenderNotation()
	case ourNode != nil && hasOtherMarkup(theirNode.Match, theirNode) && hasOtherMarkup(ourNode, theirNode), ourNode == nil && isDualOrCentered(theirNode):
		m.addOmission("markup", len(m.entries), theirNode.Element.GetOrigin().RenderNotation())
	}
	if theirNode != nil && entry.Fields.Type == document.Dialogue {
		entry.Cue = mergeCue(entry.Fields, ourNode, theirNode)
	}
	if ourNode == nil && theirNode != nil && entry.Fields.Type == document.Note {
		entry.TitleKey = m.findNewTitleKey(theirNode)
	}
	if !entry.IsEdited && entry.Notation == "" && entry.Comments != (document.Comments{}) && ourNode != nil {
		entry.Notation = ourNode.Element.GetOrigin().RenderNotation()
	}
	entry.IsEdited = entry.IsEdited || entry.Markup != document.Markup{}
}

// mergeCue returns the cue of the merged speech, which has fields, if their side added or removed an extension that is
// in no field, such as (CONT'D). Otherwise it returns "". ourNode may be nil.
func mergeCue(fields document.Fields, ourNode, theirNode *align.Node) string {
	getExtensions := func(node *align.Node) string {
		if node == nil {
			return ""
		}
		return strings.TrimPrefix(printout.ReadCue(node.Element), node.Fields.Speaker)
	}
	base := theirNode.Match
	if base != nil && base.Element.GetBlockText() == theirNode.Element.GetBlockText() || fields.Voice != theirNode.Fields.Voice {
		return ""
	}
	if extensions := getExtensions(theirNode); extensions != getExtensions(base) && extensions != getExtensions(ourNode) && (extensions == "" || extensions[0] == ' ') {
		return fields.Speaker + extensions
	}
	return ""
}

// findNewTitleKey returns the key of node, a line of theirs, if it is on a title page and ours has none. Otherwise it returns "".
func (m *merger) findNewTitleKey(node *align.Node) string {
	paragraphs := printout.AppendParagraphs(nil, node.Element)
	index := slices.IndexFunc(paragraphs, func(p richtext.Paragraph) bool { return p.Kind == richtext.TitleField && p.Content != "" })
	if index < 0 || len(printout.ReadTitlePage(m.Ours.Document)) > 0 {
		return ""
	}
	return paragraphs[index].Key
}

func hasSameNotation(a, b *align.Node) bool {
	return a.Element.GetOrigin().HasSameNotation(b.Element.GetOrigin())
}

// hasOtherMarkup reports whether two versions of a line differ in more than their fields, white space and parentheses.
func hasOtherMarkup(a, b *align.Node) bool {
	removeSpacing := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("()（）", r) }), "")
	}
	getMarkup := func(node *align.Node) string {
		markup := removeSpacing(node.Element.GetOrigin().RenderNotation())
		for _, value := range [...]string{node.Fields.Speaker, node.Fields.Voice, node.Fields.Delivery, node.Fields.Text} {
			markup = strings.Replace(markup, removeSpacing(value), "", 1)
		}
		return markup
	}
	return a.Fields.Equal(b.Fields) && !hasSameNotation(a, b) || a.GetLevel() == document.LineLevel && a.Fields.Type == b.Fields.Type && getMarkup(a) != getMarkup(b)
}

func isDualOrCentered(node *align.Node) bool {
	paragraphs := node.Element.GetSource().AppendParagraphs(nil, node.Element.GetBlock())
	return slices.ContainsFunc(paragraphs, func(p richtext.Paragraph) bool { return p.IsDual || p.IsCentered })
}

// findOmittedComments records each comment that their side added or removed, and that no entry did.
func (m *merger) findOmittedComments() {
	const part = "text between lines"
	if m.comments.pending != "" {
		m.addOmission(part, len(m.entries)-1, m.comments.pending)
	}
	for _, node := range m.theirs.New {
		if comment := m.comments.byNode[node]; comment != "" && m.comments.takeChange(comment, 1) {
			m.addOmission(part, m.theirs.findEntryIndex(node), comment)
		}
	}
	for _, node := range m.ours.New {
		if comment := m.comments.byNode[node]; comment != "" && m.comments.takeChange(comment, -1) {
			m.addOmission(part, m.ours.findEntryIndex(node), comment)
		}
	}
}
