package compare

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/heading"
)

// Kind is the kind of a [Difference].
type Kind uint8

// The kinds. One element can be both Moved and Edited.
const (
	Edited Kind = iota
	Inserted
	Deleted
	Moved
	Renamed
	Renumbered
)

func (k Kind) String() string {
	return [...]string{"edited", "inserted", "deleted", "moved", "renamed", "renumbered"}[k]
}

// Difference is one change between two drafts.
type Difference struct {
	Kind Kind
	// Old is nil for an insertion, New for a deletion, and both for a rename. Of a renumbering they are the first nodes.
	Old, New *align.Node
	// Rename is set for a rename, and Nodes has the new nodes that a rename or a renumbering changed.
	Rename *Rename
	Nodes  []*align.Node
	// DescendantCount is the number of differences that [GroupDifferences] folded into this one.
	DescendantCount int
}

// GetNode returns New or, for a deletion, Old.
func (d Difference) GetNode() *align.Node {
	if d.New == nil {
		return d.Old
	}
	return d.New
}

// GetComparedOldFields returns the fields of d.Old, an edited node, with the new value of each field that differs only
// by a rename or a renumbering, which is a difference of its own.
func (d Difference) GetComparedOldFields() document.Fields {
	fields, oldCanonical, newCanonical := d.Old.Fields, d.Old.Canonical, d.New.Canonical
	if oldCanonical.Speaker == newCanonical.Speaker {
		fields.Speaker = d.New.Fields.Speaker
	}
	if oldCanonical.Delivery == newCanonical.Delivery {
		fields.Delivery = d.New.Fields.Delivery
	}
	if oldCanonical.Text == newCanonical.Text {
		fields.Text = d.New.Fields.Text
	}
	if lists := fields.GetLists(); slices.Equal(oldCanonical.GetLists().Cast, newCanonical.GetLists().Cast) {
		lists.Cast = d.New.Fields.GetLists().Cast
		fields = fields.WithLists(lists)
	}
	return fields
}

// ListDifferences returns the renames, and then the other differences in the order of the new draft. A moved or deleted
// scene or episode is one difference, whereas each line of an inserted one is a difference of its own.
func (c *Comparison) ListDifferences() (differences []Difference) {
	for i := range c.Renames {
		differences = append(differences, Difference{Kind: Renamed, Rename: &c.Renames[i], Nodes: c.Renames[i].Nodes})
	}
	if c.TitlePageEdit != nil {
		differences = append(differences, *c.TitlePageEdit)
	}
	deletions := c.indexDeletions()
	differences = append(differences, deletions[nil]...)
	runIndex := -1 // the open run of renumbering
	for _, node := range c.New {
		switch {
		case node.Match == nil && !isImplicit(node):
			differences = append(differences, Difference{Kind: Inserted, New: node})
		case isListedMove(node):
			differences = append(differences, Difference{Kind: Moved, Old: node.Match, New: node})
		}
		switch isChanged := isRenumbered(node); {
		case isChanged && runIndex < 0:
			runIndex = len(differences)
			differences = append(differences, Difference{Kind: Renumbered, Old: node.Match, New: node, Nodes: []*align.Node{node}})
		case isChanged:
			differences[runIndex].Nodes = append(differences[runIndex].Nodes, node)
		case runIndex >= 0 && node.IsStable() && !node.IsHeadinglessScene() && node.GetLevel() == differences[runIndex].New.GetLevel():
			runIndex = -1
		}
		if node.IsEdited() {
			differences = append(differences, Difference{Kind: Edited, Old: node.Match, New: node})
		}
		differences = append(differences, deletions[node]...)
	}
	return differences
}

// indexDeletions returns the deletions by the new node that they follow, which is nil at the start.
func (c *Comparison) indexDeletions() map[*align.Node][]Difference {
	deletions := map[*align.Node][]Difference{}
	var previous, deletedSection *align.Node
	for _, node := range c.Old {
		switch {
		case node.IsStable():
			previous = node.Match
		case node.Match != nil, isImplicit(node), deletedSection != nil && node.GetAncestor(deletedSection.GetLevel()) == deletedSection:
		default:
			deletions[previous] = append(deletions[previous], Difference{Kind: Deleted, Old: node})
			if !node.IsBoundaryChange() {
				deletedSection = node
			}
		}
	}
	return deletions
}

// isImplicit reports whether node is excluded, or is a section that has neither a heading nor a file of its own.
func isImplicit(node *align.Node) bool {
	return node.IsExcluded || node.IsHeadinglessScene() || node.Element.IsPreamble() || node.Fields.Headingless && !node.Element.GetDocument().IsDirectory
}

// isListedMove reports whether node moved. A divider is not an element, so its move is that of each of its lines.
func isListedMove(node *align.Node) bool {
	return node.IsMoved && !node.IsDivider() || node.Match != nil && node.Parent != nil && node.Parent.IsMoved && node.Parent.IsDivider()
}

// isRenumbered reports whether node, a heading or an end marker, has another number than its match.
func isRenumbered(node *align.Node) bool {
	if node.Match == nil || node.Fields == node.Match.Fields || FormatNumber(node) == FormatNumber(node.Match) {
		return false
	}
	return node.GetLevel() != document.LineLevel || heading.RenumberEndMarker(node.Fields.Text, 1) == heading.RenumberEndMarker(node.Match.Fields.Text, 1)
}

// GetNumberField returns the field that has the number of node: of an episode, a scene or an end marker.
func GetNumberField(node *align.Node) field.Field {
	return [...]field.Field{field.Episode, field.SceneNumber, field.Text}[node.GetLevel()-document.EpisodeLevel]
}

// FormatNumber returns the value of [GetNumberField] in node.
func FormatNumber(node *align.Node) string { return GetNumberField(node).FormatValue(node.Fields) }

// GroupDifferences returns one difference for each scene or episode of level that differences touch. A rename, a
// renumbering and a difference above level stay as they are.
func GroupDifferences(differences []Difference, level document.Level) (grouped []Difference) {
	indexByNode := map[*align.Node]int{}
	findGroup := func(section *align.Node, isOld bool) *Difference {
		group := Difference{Kind: Edited, Old: section.Match, New: section}
		switch {
		case isOld && section.Match == nil:
			group = Difference{Kind: Deleted, Old: section}
		case isOld:
			group.Old, group.New = section, section.Match
		case section.Match == nil:
			group.Kind = Inserted
		}
		if _, isListed := indexByNode[group.GetNode()]; !isListed {
			indexByNode[group.GetNode()], grouped = len(grouped), append(grouped, group)
		}
		return &grouped[indexByNode[group.GetNode()]]
	}
	for _, d := range differences {
		node := d.GetNode()
		if d.Kind >= Renamed || node.GetLevel() < level {
			grouped = append(grouped, d)
			continue
		}
		section := findSection(node, level)
		if group := findGroup(section, d.New == nil); section != node {
			group.DescendantCount++
		} else if d.Kind == Moved {
			group.Kind = Moved
		}
		if d.Kind == Moved && findSection(d.Old, level).Match != section {
			findGroup(findSection(d.Old, level), true).DescendantCount++
		}
	}
	return grouped
}

// findSection returns the node of the scene or episode of level that has the element of node.
func findSection(node *align.Node, level document.Level) *align.Node {
	section := node.GetAncestor(level)
	if section.IsDivider() {
		return section.Parent.Children[section.ChildIndex-1]
	}
	return section
}
