// Package output defines what a command returns: a [Result] with a [Record], a [Table] or text. It has no syntax of its
// own, so every front end can render it.
package output

import (
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/usecases"
)

// Result is the output of a command.
type Result struct {
	// Revision is the document's revision after the command.
	Revision string
	// IsWritten is true if the command saved a change.
	IsWritten bool
	// Receipt is a write's summary, and Samples describe some or all of its changes.
	Receipt Record
	Samples []Record
	Table   *Table
	// Text is a result that is neither rows nor a receipt. It is printed verbatim.
	Text string
	// TextFormat is the file format of Text or of a prose Table, or nil if it has none.
	TextFormat *usecases.Format
	// Notes are counts and warnings, printed on stderr.
	Notes []string
	Next  []call.Suggestion
	Exit  ExitCode
}

// HasRows reports whether r is a table of rows, as opposed to prose, text or a receipt.
func (r Result) HasRows() bool { return r.Table != nil && !r.Table.IsProse }
