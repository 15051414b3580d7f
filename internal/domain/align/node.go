package align

import (
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/structure"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// Node is an episode, scene or line of a [Tree].
type Node struct {
	// Element is nil for a node that is not in a document. That of a divider is the scene that its lines end.
	Element *document.Element
	Fields  document.Fields
	// Canonical is what [MatchTrees] compares: Fields without typed numbers and without white space around the text.
	// A caller may remove other differences from it first, with [Node.SetCanonical].
	Canonical *document.Fields
	// Parent is nil for an episode.
	Parent   *Node
	Children []*Node
	// Index is the index in the Tree, and ChildIndex that in Parent.Children or, for an episode, among the episodes.
	Index, ChildIndex int

	// Match is the same element in the other tree, or nil.
	Match *Node
	// IsMoved is true if the node is out of order. It is false of the children of a moved node, and of those that only
	// have another parent because a heading was inserted or deleted.
	IsMoved bool
	// IsExcluded is set by a caller for a line that [MatchTrees] must leave without a match.
	IsExcluded bool
	// Ambiguity is complete only in the old tree.
	Ambiguity Ambiguity

	// key is the hash of Canonical. twin is the node of the other tree with that key, if the key is unique in both.
	key  uint64
	twin *Node
	// words is computed on first use.
	words *[]uint32
	// lines is computed on first use, for an episode or a scene.
	lines *lineSet
}

// Ambiguity is what another, equally good alignment would say differently about a node.
type Ambiguity uint8

// The ambiguities, by increasing severity.
const (
	Unambiguous Ambiguity = iota
	// AmbiguousPosition means that the node may not be where its match is, as when two neighbors are swapped.
	AmbiguousPosition
	// AmbiguousIdentity means that the node may have another match, as when one of two identical lines is deleted.
	AmbiguousIdentity
)

// Tree is the nodes of a script in text order. As in a document, each episode starts with a headingless scene, its
// opening. Any other headingless scene is a divider. It holds the boundary lines that end the scene before it, such as
// "END OF ACT ONE", because they keep their position when that scene is moved or deleted.
type Tree []*Node

// NewTree returns the tree of the document d.
func NewTree(d *document.Document) Tree {
	nodeCount := len(d.GetEpisodes())
	for _, scene := range d.GetScenes() {
		nodeCount += 1 + len(scene.GetChildren())
	}
	tree, slab := make(Tree, 0, nodeCount+len(d.GetScenes())), make([]Node, nodeCount)
	var appendChildren func(parent *document.Element)
	appendChildren = func(parent *document.Element) {
		boundary := -1
		if parent.GetLevel() == document.SceneLevel && !parent.IsHeadingless() {
			boundary = structure.FindBoundary(parent)
		}
		for i, element := range parent.GetChildren() {
			if i == boundary {
				tree = tree.AppendNode(&Node{Element: parent, Fields: document.Fields{Type: document.Scene, Headingless: true}})
			}
			node := &slab[0]
			slab = slab[1:]
			node.Element, node.Fields, node.Children = element, element.GetFields(), make([]*Node, 0, len(element.GetChildren()))
			tree = tree.AppendNode(node)
			appendChildren(element)
		}
	}
	appendChildren(d.GetRoot())
	return tree
}

// AppendNode appends node, which has its Fields, under the last node of the level above, which must exist.
func (t Tree) AppendNode(node *Node) Tree {
	node.Index, node.Canonical = len(t), &node.Fields
	node.SetCanonical(canonicalizeFields(node.Fields))
	if level := node.GetLevel(); level > document.EpisodeLevel {
		node.Parent = t[len(t)-1].GetAncestor(level - 1)
		node.ChildIndex, node.Parent.Children = len(node.Parent.Children), append(node.Parent.Children, node)
	} else if len(t) > 0 {
		node.ChildIndex = t[len(t)-1].GetAncestor(level).ChildIndex + 1
	}
	return append(t, node)
}

// CloneTree returns a copy of t, which must have no matches.
func (t Tree) CloneTree() Tree {
	clone, slab := make(Tree, len(t)), make([]Node, len(t))
	for i, node := range t {
		slab[i], clone[i] = *node, &slab[i]
		slab[i].Children = make([]*Node, 0, len(node.Children))
		if node.Parent != nil {
			parent := clone[node.Parent.Index]
			slab[i].Parent, parent.Children = parent, append(parent.Children, clone[i])
		}
	}
	return clone
}

// IndexByElement returns the node of each element of t.
func (t Tree) IndexByElement() map[*document.Element]*Node {
	nodes := make(map[*document.Element]*Node, len(t))
	for _, node := range t {
		if !node.IsDivider() {
			nodes[node.Element] = node
		}
	}
	return nodes
}

// CountSpeeches returns the number of speeches in t by each canonical speaker.
func (t Tree) CountSpeeches() map[string]int {
	counts := map[string]int{}
	for _, node := range t {
		if node.Canonical.Speaker != "" {
			counts[node.Canonical.Speaker]++
		}
	}
	return counts
}

// SetCanonical replaces n.Canonical, which points to n.Fields while the two are equal.
func (n *Node) SetCanonical(fields document.Fields) {
	if fields != *n.Canonical {
		n.Canonical = new(fields)
	}
	n.key = uint64(fields.Type)
	for _, text := range [...]string{fields.Text, fields.Speaker, fields.Voice, fields.Delivery} {
		if n.key = combineKeys(n.key, 0); text != "" {
			n.key += xxhash.Sum64String(text)
		}
	}
}

func canonicalizeFields(fields document.Fields) document.Fields {
	switch fields.Type {
	case document.Episode:
		fields.Number, fields.Headingless = 0, false
	case document.Scene:
		fields.Text = heading.OmitNumber(fields.Text)
	case document.Dialogue:
	default:
		fields.Text = heading.RenumberEndMarker(fields.Text, 1)
	}
	if fields.Text = textutil.TrimSpace(fields.Text); strings.Contains(fields.Text, "\n") {
		fields.Text = document.TrimLines(fields.Text)
	}
	return fields
}

// GetLevel returns the depth of n.
func (n *Node) GetLevel() document.Level { return n.Fields.Type.GetLevel() }

// GetAncestor returns n or its ancestor at level, or nil if level is deeper than n.
func (n *Node) GetAncestor(level document.Level) *Node {
	for n != nil && n.GetLevel() != level {
		n = n.Parent
	}
	return n
}

// IsHeadinglessScene reports whether n is an opening or a divider.
func (n *Node) IsHeadinglessScene() bool {
	return n.Fields.Type == document.Scene && n.Fields.Headingless
}

// IsDivider reports whether n holds the boundary lines of the scene before it.
func (n *Node) IsDivider() bool { return n.IsHeadinglessScene() && n.ChildIndex > 0 }

func (n *Node) isOpening() bool { return n.IsHeadinglessScene() && n.ChildIndex == 0 }

// IsStable reports whether n has a match and did not move.
func (n *Node) IsStable() bool { return n.Match != nil && !n.IsMoved }

// IsEdited reports whether n has a match with other canonical fields.
func (n *Node) IsEdited() bool { return n.Match != nil && !n.Canonical.Equal(*n.Match.Canonical) }

// IsBoundaryChange reports whether n is a heading without a match whose text, or part of it, is stable. That is a join
// in the old tree, and a split in the new one.
func (n *Node) IsBoundaryChange() bool {
	if n.Match == nil {
		for _, child := range n.Children {
			if child.IsStable() || child.IsBoundaryChange() {
				return true
			}
		}
	}
	return false
}

// IterateSubtree yields n and its descendants in text order.
func (n *Node) IterateSubtree(yield func(*Node) bool) { n.yieldSubtree(yield) }

func (n *Node) yieldSubtree(yield func(*Node) bool) bool {
	shouldContinue := yield(n)
	for i := 0; shouldContinue && i < len(n.Children); i++ {
		shouldContinue = n.Children[i].yieldSubtree(yield)
	}
	return shouldContinue
}

// SetMatch pairs n with other, and the openings of two episodes. A pair that is set before [MatchTrees] is kept.
func (n *Node) SetMatch(other *Node) {
	n.Match, other.Match = other, n
	if n.GetLevel() == document.EpisodeLevel {
		n.Children[0].SetMatch(other.Children[0])
	}
}

// clearMatch reverses [Node.SetMatch].
func (n *Node) clearMatch() {
	if n.GetLevel() == document.EpisodeLevel {
		n.Children[0].clearMatch()
	}
	n.Match.Match, n.Match = nil, nil
}

func (n *Node) setMovedMatch(other *Node) {
	n.SetMatch(other)
	n.IsMoved, other.IsMoved, n.Ambiguity = true, true, max(n.Ambiguity, other.Ambiguity)
}

// combineKeys returns a hash of the ordered pair of a and b.
func combineKeys(a, b uint64) uint64 { return (a^a>>29)*0x9E3779B97F4A7C15 + b }

// getWords returns the sorted hashes of the words in the canonical text of n.
func (n *Node) getWords() []uint32 {
	if n.words == nil {
		n.words = new(diff.HashWords(n.Canonical.Text))
	}
	return *n.words
}
