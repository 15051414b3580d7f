package document

// State is the set of things that have happened to an element since it was parsed.
type State uint16

const (
	stateNew State = 1 << iota
	stateEdited
	stateMoved
	stateDeleted
	stateMovePlaceholder
	stateDirty
	stateAnchoredToNext
	stateRestructured
	stateAdopted
	stateReparented
	stateSubstituted
)

// GetState returns what has happened to e. See also [Element.IsDeleted], which depends on its ancestors.
func (e *Element) GetState() State { return e.state }

// IsNew reports whether the element was inserted.
func (s State) IsNew() bool { return s&stateNew != 0 }

// IsEdited reports whether the element's fields were set, even to their old values. It is true of a new element.
func (s State) IsEdited() bool { return s&stateEdited != 0 }

// IsSubstituted reports whether every edit of the element exchanged some words for others that stand for them, as a
// replacement or a rename does.
func (s State) IsSubstituted() bool { return s&stateSubstituted != 0 }

// IsMoved reports whether the element itself moved in the text. It is false of the children of a moved element, and of
// elements that a split or join only gave another parent.
func (s State) IsMoved() bool { return s&stateMoved != 0 }

// IsDirty reports whether the element or a descendant was edited, inserted or deleted. A writer can copy an element
// that is not dirty, even if it moved.
func (s State) IsDirty() bool { return s&stateDirty != 0 }

// IsRestructured reports whether the element's children were inserted, deleted or reordered.
func (s State) IsRestructured() bool { return s&stateRestructured != 0 }

// IsMovePlaceholder reports whether the element only marks the slot that another moved out of. A placeholder is
// deleted, has the block of the moved element and no children, and is new or moved if that element already was.
func (s State) IsMovePlaceholder() bool { return s&stateMovePlaceholder != 0 }

// IsAnchoredToNext reports whether [Editor.AnchorToNext] was called for the element's current position.
func (s State) IsAnchoredToNext() bool { return s&stateAnchoredToNext != 0 }

// IsAdopted reports whether the element was transferred to its parent after that had moved, so that its text did not
// move with the parent's.
func (s State) IsAdopted() bool { return s&stateAdopted != 0 }

// IsDeleted reports whether e or an ancestor was deleted.
func (e *Element) IsDeleted() bool {
	for ; e != nil; e = e.parent {
		if e.state&stateDeleted != 0 {
			return true
		}
	}
	return false
}

// GetMergeTarget returns the element that the address of deleted element e now refers to: the one that e was merged
// into or, for a move placeholder, the one that moved. It returns nil for any other element.
func (e *Element) GetMergeTarget() *Element {
	if e.edit == nil {
		return nil
	}
	return e.edit.mergeTarget
}
