package docx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// changeGroup identifies the changes that continue one another while they are adjacent.
type changeGroup struct {
	author   string
	isFormat bool
}

// changeCollector groups the revision markup of one part into tracked changes.
type changeCollector struct {
	xml     string
	changes []*collectedChange
	// open holds the changes that no other text has ended yet.
	open map[changeGroup]*collectedChange
	// enclosing holds the insertions and deletions that apply to the current element.
	enclosing []*xmlNode
	// moves holds the changes by move name, and ranges by the id of a range.
	moves, ranges map[string]*collectedChange
	// lastMoveFrom and lastMoveTo are the starts of the latest range of each side of a move.
	lastMoveFrom, lastMoveTo *xmlNode
	// isAtParagraphStart is true until the paragraph has some text.
	isAtParagraphStart bool
	keyCounts          map[string]int
}

// revisedPart is a part with its elements and its tracked changes.
type revisedPart struct {
	editablePart
	root    *xmlNode
	changes []*collectedChange
}

// collectChanges parses part, and groups its revision markup into tracked changes.
func collectChanges(part editablePart) (revisedPart, error) {
	parser := treeParser{scanner: xmlscan.New(part.xml)}
	parser.scanner.NextChild(0)
	root := parser.parseNode()
	c := changeCollector{
		xml: part.xml, open: map[changeGroup]*collectedChange{}, keyCounts: map[string]int{},
		moves: map[string]*collectedChange{}, ranges: map[string]*collectedChange{},
	}
	c.visitNode(root)
	for _, change := range c.changes {
		change.Key, change.Kind = part.name+" "+change.Key, cmp.Or(change.Kind, document.TrackedFormat)
		change.Before, change.After = trimFinalBreak(string(change.deleted)), trimFinalBreak(string(change.inserted))
		if change.Kind == document.TrackedMove && change.Before == change.After {
			change.Before = ""
		}
	}
	return revisedPart{part, root, c.changes}, parser.scanner.ScanToEnd()
}

// trimFinalBreak returns text without the break that ends its last paragraph, unless that is all of it.
func trimFinalBreak(text string) string { return cmp.Or(strings.TrimSuffix(text, "\n"), text) }

// visitNode assigns a change to each element of revision markup in n.
func (c *changeCollector) visitNode(n *xmlNode) {
	outerCount := len(c.enclosing)
	switch role := n.role; {
	case role == rangeRole:
		c.assignRange(n)
	case role == formatRole:
		c.assignChange(n)
		c.enclosing = append(c.enclosing, n) // until the end of the run
		return
	case role != noRole && len(n.children) > 0:
		c.assignChange(n)
		c.enclosing = append(c.enclosing, n)
	case role != noRole && n.change == nil:
		c.assignChange(n)
	case n.name == "w:tr" || n.name == "w:tc":
		for _, marker := range n.listMarkers() {
			c.assignChange(marker)
		}
	case n.name == "w:t" || n.name == "w:delText":
		text := "" // text outside any change only ends the open ones
		if len(c.enclosing) > 0 {
			scanner := xmlscan.OpenElement(c.xml, int(n.span.Start))
			text = scanner.ReadSingleLine()
		}
		c.addText(text)
	case n.name == "w:tab" && len(c.enclosing) > 0:
		c.addText("\t")
	case n.name == "w:br":
		c.addText("\n")
	case n.name == "w:p":
		c.visitParagraph(n)
		return
	}
	for _, child := range n.children {
		c.visitNode(child)
	}
	if n.name != "w:rPr" {
		c.enclosing = c.enclosing[:outerCount]
	}
}

// visitParagraph visits the content of p, and then its mark.
func (c *changeCollector) visitParagraph(p *xmlNode) {
	outerCount, properties := len(c.enclosing), p.findChild("w:pPr")
	c.isAtParagraphStart = true
	for _, child := range p.children {
		if child != properties {
			c.visitNode(child)
		}
	}
	for _, marker := range p.listMarkers() {
		c.assignChange(marker)
		c.enclosing = append(c.enclosing, marker)
	}
	if properties != nil {
		c.visitProperties(properties)
	}
	c.addText("\n")
	c.enclosing = c.enclosing[:outerCount]
}

// visitProperties assigns a change to the revision markup in the properties of a paragraph.
func (c *changeCollector) visitProperties(n *xmlNode) {
	for _, child := range n.children {
		if child.role == noRole {
			c.visitProperties(child)
		} else if child.change == nil {
			c.assignChange(child)
			c.enclosing = append(c.enclosing, child)
		}
	}
}

// assignRange gives a range marker the change of its move, or of the other end of its range.
func (c *changeCollector) assignRange(n *xmlNode) {
	switch n.name {
	case "w:moveFromRangeStart":
		c.lastMoveFrom = n
	case "w:moveToRangeStart":
		c.lastMoveTo = n
	}
	if strings.HasSuffix(n.name, "End") {
		n.change = c.ranges[n.id]
		return
	}
	c.assignChange(n)
	c.ranges[n.id] = n.change
}

// assignChange makes n a part of its move, of the adjacent change by its author, or of a new change.
func (c *changeCollector) assignChange(n *xmlNode) {
	role, isMoveSource := n.role, strings.Contains(n.name, "oveFrom")
	group, move := changeGroup{n.author, role == formatRole}, c.lastMoveTo
	if isMoveSource {
		move = c.lastMoveFrom
	}
	if isMove := (isMoveSource || strings.Contains(n.name, "oveTo")) && move != nil && move.author == n.author; isMove {
		if c.moves[move.moveName] == nil {
			c.moves[move.moveName] = c.addChange(n)
		}
		n.change = c.moves[move.moveName]
		n.change.Kind = document.TrackedMove
		if n.name == "w:moveToRangeStart" {
			n.change.Offset = n.span.Start
		}
		return
	}
	// Paragraphs that were changed at different times are reviewed separately.
	if n.change = c.open[group]; n.change == nil || c.isAtParagraphStart && n.change.Time != n.date {
		n.change = c.addChange(n)
		c.open[group] = n.change
	}
	kind := document.TrackedInsert
	if role == deletionRole {
		kind = document.TrackedDelete
	}
	if role == insertionRole || role == deletionRole {
		if n.change.Kind = cmp.Or(n.change.Kind, kind); n.change.Kind != kind {
			n.change.Kind = document.TrackedReplace
		}
	}
}

// addChange starts a change at n. Its key is the id of n, which some programs do not keep unique.
func (c *changeCollector) addChange(n *xmlNode) *collectedChange {
	key := n.id + " " + n.author + " " + n.date
	c.keyCounts[key]++
	change := &collectedChange{Key: key + " " + strconv.Itoa(c.keyCounts[key]), Author: n.author, Time: n.date, Offset: n.span.Start}
	c.changes = append(c.changes, change)
	return change
}

// addText adds text to the enclosing changes, and ends every other change.
func (c *changeCollector) addText(text string) {
	clear(c.open)
	c.isAtParagraphStart = false
	isDeleted := slices.ContainsFunc(c.enclosing, func(n *xmlNode) bool { return n.name == "w:del" })
	for _, n := range c.enclosing {
		switch {
		case isDeleted && n.change.Kind == document.TrackedMove: // a move lists its text as it is read
		case n.role == deletionRole:
			n.change.deleted = append(n.change.deleted, text...)
		default:
			n.change.inserted = append(n.change.inserted, text...)
		}
		if n.change.Kind != document.TrackedMove {
			c.open[changeGroup{n.author, n.role == formatRole}] = n.change
		}
	}
}
