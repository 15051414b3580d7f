package html

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/richtext"
)

// writeRedline writes the index of changes and the script, with the differences from the old draft marked.
func (p *page) writeRedline() {
	isIncluded := map[*align.Node]bool{nil: true}
	for e := range p.Elements.IterateElements {
		isIncluded[p.Comparison.FindNode(e)] = true
	}
	// removedNodes has the deleted and moved nodes of the old draft, by the new node that they followed.
	removedNodes, isShown := map[*align.Node][]*align.Node{}, map[*align.Node]bool{}
	var previous *align.Node
	for _, node := range p.Comparison.Old {
		if compare.IsRelocated(node) {
			removedNodes[previous], isShown[node] = append(removedNodes[previous], node), isIncluded[previous]
		} else if !node.IsDivider() && !node.Match.Element.IsEmptyOpening() {
			previous = node.Match
		}
	}
	p.writeChangeIndex(func(node *align.Node) bool { return isIncluded[node] || isShown[node] })
	rows := p.renderRows(func(p *page, e *document.Element) {
		node := p.Comparison.FindNode(e)
		switch {
		case !node.Fields.Headingless && compare.IsRelocated(node):
			p.writeChange(nil, node)
		case !node.Fields.Headingless && !node.Fields.IsEquivalent(node.Match.Fields):
			p.writeChange(node.Match, node)
		default:
			p.writeElement(e)
		}
		removed := removedNodes[node]
		if e == p.Elements[0].Element {
			removed = slices.Concat(removedNodes[nil], removed)
		}
		for _, oldNode := range removed {
			if !oldNode.Fields.Headingless {
				p.writeChange(oldNode, nil)
			}
		}
	})
	p.writeScript(rows)
}

// writeChangeIndex lists the renames and the changed scenes and episodes that satisfy isShown.
func (p *page) writeChangeIndex(isShown func(*align.Node) bool) {
	p.writeMarkup("<nav class=\"changes\">\n<h2>%</h2>\n", p.locale.changes)
	for _, d := range compare.GroupDifferences(p.Comparison.ListDifferences(), document.SceneLevel) {
		switch node, label := d.GetNode(), p.locale.changeKinds[d.Kind]; {
		case d.Kind == compare.Renamed:
			p.writeMarkup("<a><i>%</i>% → %</a>\n", label, d.Rename.OldName, d.Rename.NewName)
		case isShown(node) || d.New != nil && isShown(node.Parent) && node.IsHeadinglessScene():
			syntax := p.InlineSyntax
			if d.New == nil {
				syntax = p.OldInlineSyntax
			}
			title := syntax.ParseText(node.Fields.Text).Content
			if node.IsHeadinglessScene() || node.Parent == nil {
				node = node.GetAncestor(document.EpisodeLevel)
				title = p.formatEpisodeName(node.Element)
			}
			p.writeMarkup("<a href=\"#%\"><i>%</i>%</a>\n", formatID(node, d.New == nil), label, title)
		}
	}
	p.writeMarkup("</nav>\n")
}

// formatID returns the id of the row of node. isOld is true if node is in the old draft.
func formatID(node *align.Node, isOld bool) string {
	if isOld {
		return "old-" + node.Element.GetAddress().String()
	}
	return node.Element.GetAddress().String()
}

// writeChange writes a row with the differences between two versions of an element, of which one may be nil.
func (p *page) writeChange(oldNode, newNode *align.Node) {
	node := cmp.Or(newNode, oldNode)
	class, id := node.Fields.Type.String()+" changed", formatID(node, newNode == nil)
	if node.Match != nil && compare.IsRelocated(node) {
		class += " moved"
	}
	p.writeRowStart(class, id, node.Parent == nil && newNode != nil)
	var oldParts, newParts []rowPart
	if oldNode != nil {
		oldParts = p.appendParts(nil, oldNode.Element, p.OldInlineSyntax)
	}
	if newNode != nil {
		newParts = p.appendParts(nil, newNode.Element, p.InlineSyntax)
	}
	if p.writePartDifferences(oldParts, newParts); newNode != nil {
		p.writeMarkup("<code>%</code>", newNode.Element.GetAddress().WithRevision(p.Revision).String())
	}
	p.writeMarkup("</div>\n")
}

// writePartDifferences pairs the parts of two versions of a row by their markup, and writes the differences.
func (p *page) writePartDifferences(oldParts, newParts []rowPart) {
	listTags := func(parts []rowPart) (tags []string) {
		for _, part := range parts {
			tags = append(tags, part.startTag)
		}
		return tags
	}
	end, newIndex := diff.Hunk{OldStart: len(oldParts), OldEnd: len(oldParts), NewStart: len(newParts), NewEnd: len(newParts)}, 0
	for _, hunk := range append(diff.CompareSequences(listTags(oldParts), listTags(newParts)), end) {
		for ; newIndex < hunk.NewStart; newIndex++ {
			p.writeDifferences(newParts[newIndex], oldParts[newIndex+hunk.OldStart-hunk.NewStart].Text, newParts[newIndex].Text)
		}
		for _, part := range oldParts[hunk.OldStart:hunk.OldEnd] {
			p.writeDifferences(part, part.Text, richtext.Text{})
		}
		for ; newIndex < hunk.NewEnd; newIndex++ {
			p.writeDifferences(newParts[newIndex], richtext.Text{}, newParts[newIndex].Text)
		}
	}
}

// writeDifferences writes the changes from oldText to newText, followed by those in their notes, in the markup of part.
func (p *page) writeDifferences(part rowPart, oldText, newText richtext.Text) {
	p.output.WriteString(part.startTag)
	if p.writeWordDifferences(oldText, newText); len(oldText.Notes)+len(newText.Notes) > 0 {
		p.writeMarkup(`<small class="note">`)
		p.writeWordDifferences(joinNotes(oldText), joinNotes(newText))
		p.writeMarkup("</small>")
	}
	p.output.WriteString(part.endTag)
}

func joinNotes(text richtext.Text) richtext.Text {
	var contents []string
	for _, note := range text.Notes {
		contents = append(contents, note.Content)
	}
	return richtext.Text{Content: strings.Join(contents, " ")}
}

func (p *page) writeWordDifferences(oldText, newText richtext.Text) {
	writeElement := func(name string, text richtext.Text) {
		if text.Content != "" {
			p.writeMarkup("<%>", name)
			p.writeRuns(text)
			p.writeMarkup("</%>", name)
		}
	}
	offset := 0
	for _, hunk := range diff.ComparePhrases(oldText.Content, newText.Content) {
		p.writeRuns(newText.SliceText(offset, hunk.NewStart))
		writeElement("del", oldText.SliceText(hunk.OldStart, hunk.OldEnd))
		writeElement("ins", newText.SliceText(hunk.NewStart, hunk.NewEnd))
		offset = hunk.NewEnd
	}
	p.writeRuns(newText.SliceText(offset, len(newText.Content)))
}
