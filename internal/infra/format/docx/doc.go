// Package docx reads and edits Word files whose paragraphs are in the drama notation or in screenplay layout.
//
// [Codec.Open] unpacks the main XML part, [Package.Parse] parses it, and [Package.Encode] packs an
// edited version. The grammars belong to packages drama and layout: this package extracts one row of plain
// text for each visible line, has one of them parse the rows, and maps the resulting spans back to the XML.
//
// # Reading
//
// The script is the paragraphs of the body in document order, including those in tables and content
// controls. A soft break or page break starts a new row. Tracked changes are read as accepted. An
// automatic number is read only where it is the number of a heading, as in "第 %1 集".
//
// Headers, footers, footnotes, comments, text boxes and a table of contents are not part of the
// script, and are preserved.
//
// # Writing
//
// An edit rewrites only the text elements that differ. A new paragraph copies the formatting of the nearest
// paragraph of its type. An automatic number that an edit would change is converted to text, and a section
// break keeps its position. Every edit is first written as if nothing were tracked: tracking is a second
// pass, which compares the two versions of each changed paragraph.
//
// # Files
//
//	the zip package   package.go, archive.go, relationships.go, parts.go, add_parts.go, protection.go
//	parsing           source.go, body.go, parse_body.go, parse_content.go, symbol.go, feature.go, field_state.go
//	formatting        properties.go, styles.go, numbering.go, list_counter.go, label.go, concealment.go, screenplay_format.go
//	other readers     rich_text.go (export), auxiliary_text.go (search), compared_formatting.go (diff)
//	editing           write.go, edit_rows.go, screenplay_edit.go, template.go, spacing.go, move.go, section_break.go
//	new files         new_package.go, excerpt.go, blank.go, screenplay_export.go
//	joining files     import.go, import_excerpt.go, imported_item.go
//	comments          comment_reader.go, comment_writer.go, comment_anchor.go
//	tracking an edit  revision_{region,layout,writer,containers,copies}.go, tokens.go, token_alignment.go, run_splitting.go
//	accept, reject    change_tracker.go, revision_{tree,collector,resolver}.go
//	shared XML rules  markup.go, identifiers.go
//
// # Refusals
//
// A write fails with [diagnostic.CannotRepresent] if it would
//
//   - change the text of a field that Word computes;
//   - remove all the text of a bookmark, hyperlink or content control;
//   - delete a line that contains a bookmark, field, content control, image, footnote or equation;
//   - reverse the ends of a range, or cross a table boundary;
//   - move to another file anything that refers to a part of its own package;
//   - change what document protection or a locked content control protects (protection.go).
package docx
