// Package changeset describes a change to a document as values that outlive the element tree.
//
// A [ChangeSet] lists the changed elements with their content. Receipts, plans and history records are all derived from
// one. An [AddressMap] records where the change took each address, and [ForwardAddress] applies a chain of them to an
// address that is pinned to an earlier revision. [Revert] verifies the result of an undo and builds its AddressMap.
package changeset

import (
	"math"

	"github.com/doctool/doctool/internal/domain/address"
	"github.com/doctool/doctool/internal/domain/document"
)

// ChangeSet is the difference between two revisions of a document.
type ChangeSet struct {
	// Changes holds the first [Options.Limit] changes, in document order.
	Changes []Change
	// ChangeCount counts all changes. An element that an edit both moved and edited has two.
	ChangeCount int
	// ElementCount counts the changed elements.
	ElementCount int
	// Plan is a digest of all changes, or "" unless [Options.ComputePlan] was set.
	Plan string
}

// Change is one change to one element.
type Change struct {
	Kind document.ChangeKind
	// From is pinned to the old revision, and is zero for an insertion. To is pinned to the new revision, and is zero
	// for a deletion.
	From, To address.Address
	// Before and After are the element's fields at From and To.
	Before, After document.Fields
	// BeforeSource and AfterSource are the element in the file's notation. [FromAddressMap] always sets them. [FromEdits]
	// sets them for an edit, and sets AfterSource for an insertion and for a moved episode heading.
	BeforeSource, AfterSource string
	// LineCount is the number of lines in an inserted, deleted or moved scene or episode. Only [FromEdits] sets it.
	LineCount int
	// MergeTarget has the addresses of the element that a deleted element was joined to, or is nil.
	MergeTarget *Change
	// GroupSize is the number of changes that this one represents under [Options.GroupByKind], and otherwise 0.
	GroupSize int
	// Part and ID are those of a [document.AuxiliaryChange]. If Part is set, the two sources are its texts, and From and
	// To are zero or the addresses of the element that it is attached to.
	Part, ID string
}

// GetAddress returns To or, for a deletion, From.
func (c Change) GetAddress() address.Address {
	if c.Kind == document.Deleted {
		return c.From
	}
	return c.To
}

// NoLimit is the [Options.Limit] that keeps every change.
const NoLimit = math.MaxInt

// Options selects the parts of a [ChangeSet] to compute, so that a sweep does not pay for changes that nobody reads.
type Options struct {
	// Limit is the maximum length of [ChangeSet.Changes].
	Limit int
	// GroupByKind keeps only the first change of each kind, level and field, or of each part, instead of applying Limit.
	// The edits of several fields are one group.
	GroupByKind bool
	// StatementIndexes, if not nil, makes GroupByKind distinguish the statements of a transaction instead of the fields.
	StatementIndexes map[document.Change]int
	// ComputePlan requests [ChangeSet.Plan].
	ComputePlan bool
	// PlanIncludesScene adds the heading of each line's scene to the plan. A request with an unpinned address needs it,
	// because such an address can shift to an identical line in another scene.
	PlanIncludesScene bool
}
