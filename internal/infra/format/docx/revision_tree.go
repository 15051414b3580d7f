package docx

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// xmlNode is an element of a part that has tracked changes.
type xmlNode struct {
	name          string
	span, content document.Span
	children      []*xmlNode
	// attributes is nil unless the element is revision markup, a note or a reference to one.
	*revisionAttributes
	role revisionRole
	// change is the tracked change that the element is markup of, or nil.
	change *collectedChange
}

// revisionAttributes holds the values of w:id, w:author, w:date and w:name.
type revisionAttributes struct{ id, author, date, moveName string }

// collectedChange is a tracked change, with its text while that is being collected.
type collectedChange struct {
	document.TrackedChange
	deleted, inserted []byte
}

// treeParser allocates the nodes of one part, and their lists of children, in slabs.
type treeParser struct {
	scanner xmlscan.Scanner
	// freeNodes and freeChildren are the unused parts of the current slabs.
	freeNodes    []xmlNode
	freeChildren []*xmlNode
	// openChildren is a stack of the children of the open elements.
	openChildren []*xmlNode
}

// allocateFromSlab removes count items from free, which it refills if necessary, and returns them.
func allocateFromSlab[T any](free *[]T, count int) (items []T) {
	const slabLength = 512
	if len(*free) < count {
		*free = make([]T, max(count, slabLength))
	}
	items, *free = (*free)[:count:count], (*free)[count:]
	return items
}

// parseNode consumes the element at the scanner.
func (p *treeParser) parseNode() *xmlNode {
	scanner, n, stackBase := &p.scanner, &allocateFromSlab(&p.freeNodes, 1)[0], len(p.openChildren)
	n.name, n.role, n.span, n.content.Start = scanner.Name, getRevisionRole(scanner.Name), scanner.GetSpan(), int32(scanner.End)
	if n.role != noRole || isNote(strings.TrimSuffix(n.name, "Reference")) {
		n.revisionAttributes = &revisionAttributes{scanner.GetAttribute("w:id"), scanner.GetAttribute("w:author"), scanner.GetAttribute("w:date"), scanner.GetAttribute("w:name")}
	}
	for depth := scanner.GetDepth(); scanner.NextChild(depth); {
		child := p.parseNode()
		p.openChildren = append(p.openChildren, child)
	}
	n.children = allocateFromSlab(&p.freeChildren, len(p.openChildren)-stackBase)
	copy(n.children, p.openChildren[stackBase:])
	n.content.End, n.span.End, p.openChildren = int32(scanner.Start), int32(scanner.End), p.openChildren[:stackBase]
	return n
}

func isNote(name string) bool { return name == "w:footnote" || name == "w:endnote" }

// findChild returns the first child called name, or nil. n may be nil.
func (n *xmlNode) findChild(name string) *xmlNode {
	for i := 0; n != nil && i < len(n.children); i++ {
		if n.children[i].name == name {
			return n.children[i]
		}
	}
	return nil
}

// listMarkers returns the elements that track n itself, if it is a paragraph's mark, a row or a cell.
func (n *xmlNode) listMarkers() (markers []*xmlNode) {
	var properties *xmlNode
	switch n.name {
	case "w:p":
		properties = n.findChild("w:pPr").findChild("w:rPr")
	case "w:tr", "w:tc":
		properties = n.findChild(n.name + "Pr")
	}
	for i := 0; properties != nil && i < len(properties.children); i++ {
		if role := properties.children[i].role; role == insertionRole || role == deletionRole {
			markers = append(markers, properties.children[i])
		}
	}
	return markers
}

// revisionRole is the meaning of an element of revision markup.
type revisionRole uint8

const (
	noRole revisionRole = iota
	insertionRole
	deletionRole
	formatRole // holds the properties that its parent had
	rangeRole  // an end of a move, or of a tracked content control
)

func getRevisionRole(name string) revisionRole {
	switch {
	case name == "w:ins" || name == "w:moveTo" || name == "w:cellIns":
		return insertionRole
	case name == "w:del" || name == "w:moveFrom" || name == "w:cellDel":
		return deletionRole
	case strings.HasSuffix(name, "Change") && strings.HasPrefix(name, "w:"), name == "w:cellMerge":
		return formatRole
	case (strings.HasPrefix(name, "w:move") || strings.HasPrefix(name, "w:customXml")) && strings.Contains(name, "Range"):
		return rangeRole
	}
	return noRole
}
