// Package layout parses and edits a screenplay whose structure is in its page layout: indented plain text, or the
// styled or indented paragraphs of a word processor.
//
//	12   INT. PIER - DAY                    12
//
//	     Mara waits.
//
//	                    MARA (V.O.)
//	               (quietly)
//	          Go now, before the tide
//	          turns.
//
// Start at [Parse] or [ParseParagraphs]. The syntax of a cue, a parenthetical, a transition and a heading prefix is
// the screenplay grammar of package fountain. This package adds only what position means.
//
// # Parsing
//
// A row is a line of the text, and has a [Role]. Blank rows and page marks (page_mark.go) belong to no element. The
// first row of a block has the first role that applies (classify.go):
//
//	the role of its paragraph style
//	the role that a Fountain marker forces: ! . @ > >< ~ [[ ]]
//	heading       a row that ends with the invisible mark of heading.go
//	heading       INT. or EXT., a margin number before capitals, or capitals that end in a time of day or LATER
//	episode       Episode 3: Title
//	transition    CUT TO:, FADE IN:, or text at the right margin
//	cue           a name above text that is indented less (cue.go), or two names side by side (two_columns.go)
//	caption       an act or end marker, or centered text
//	action        anything else
//
// Columns are compared with those of the adjacent rows and with the file's action column, so no fixed indentation is
// assumed. In plain text the rows of a block are one wrapped paragraph, and are joined by spaces. A speech continues
// across a page break, and its text may end it where no indent does (speech_end.go). The wording of a row (wording.go)
// and the names that speak elsewhere (speakers.go) also decide between a cue and a shot. A heading includes the lists directly
// below it (list.go). The blocks of a title page are notes (title_page.go).
//
// # Serializing
//
// An edit is a list of [RowEdit] values. A row keeps its indentation and its line break unless the edit removes that
// break, and a new row copies the most frequent format of its role (style.go). Each edit is parsed again before it is
// accepted, and gets a marker only if its position cannot express its type.
package layout
