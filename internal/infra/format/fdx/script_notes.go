package fdx

// Script notes have two forms. Final Draft 8 and 9 nest one in the paragraph that it is on. Later
// versions list them in a ScriptNotes section, each with a Range of the script (see anchors.go).
// Neither form has a status or replies, so the status is a prefix of the note's Name.

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/doctool/doctool/internal/domain/comment"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

const (
	timeLayout = "20060102T150405"
	// firstRangeVersion is the first file version in which script notes have ranges.
	firstRangeVersion = 4
)

// noteStore implements [document.CommentStore].
type noteStore struct{ *Source }

// GetCommentSupport implements [document.Source].
func (s *Source) GetCommentSupport() document.CommentSupport {
	return document.CommentSupport{Store: noteStore{s}, CommentOut: buildOmittedScene, ListRetained: listRetainedNotes}
}

// scriptNote is a ScriptNote element.
type scriptNote struct {
	document.StoredComment
	span document.Span
}

// readNotes returns the script notes in text order.
func (s noteStore) readNotes() (notes []scriptNote) {
	for offset := findSectionStart(s.text, 0, "<ScriptNote"); offset >= 0; {
		scanner := xmlscan.OpenElement(s.text, offset)
		if scanner.Name == "ScriptNote" && !isInsideComment(s.text, offset) {
			startTag := scanner.GetSpan()
			note := parseNote(&scanner, s.text)
			note.Offset = s.locateInScript(startTag.Start)
			if i := slices.IndexFunc(s.anchors, func(a anchor) bool { return int(startTag.Start) < a.textOffset && a.textOffset < int(startTag.End) }); i >= 0 {
				note.locateRange(s.getScriptText(), s.anchors[i])
			}
			notes = append(notes, note)
		}
		offset = findSectionStart(s.text, max(scanner.End, offset+1), "<ScriptNote")
	}
	comment.AssignIDs(notes, func(note *scriptNote) *document.Comment { return &note.Comment })
	return notes
}

// isInsideComment reports whether offset is inside an XML comment or a CDATA section of text.
func isInsideComment(text string, offset int) bool {
	start := strings.LastIndex(text[:offset], "<!")
	return start >= 0 && !strings.Contains(text[start:offset], "-->") && !strings.Contains(text[start:offset], "]]>") && !strings.HasPrefix(text[start:], "<!DOCTYPE")
}

// parseNote consumes the ScriptNote at scanner, which reads xml. Its Name becomes a prefix of its text.
func parseNote(scanner *xmlscan.Scanner, xml string) (note scriptNote) {
	id, author := scanner.GetAttribute("Id"), cmp.Or(scanner.GetAttribute("WriterName"), scanner.GetAttribute("Author"))
	name, isResolved := strings.CutPrefix(scanner.GetAttribute("Name"), comment.ResolvedPrefix)
	created, _ := time.Parse(timeLayout, scanner.GetAttribute("DateTime"))
	var lines []string
	start := scanner.Start
	for depth := scanner.GetDepth(); scanner.NextChild(depth); {
		p := readParagraphAt(scanner, xml, func() {})
		lines = append(lines, joinRuns(p.xml, p.runs))
	}
	note.Comment, note.span = comment.ParseNote(strings.Join(lines, "\n")), document.NewSpan(start, scanner.End)
	if name != "" {
		note.Text = strings.TrimSuffix(name+": "+note.Text, ": ")
	}
	note.ID, note.Author, note.Time, note.IsResolved = id, cmp.Or(author, note.Author), created, isResolved || note.IsResolved
	return note
}

// locateRange sets the quote and the offset of n from its range in script.
func (n *scriptNote) locateRange(script *scriptText, a anchor) {
	if a.start >= script.getUnitCount() {
		return
	}
	start := script.toByteOffset(a.start)
	quote := script.text[start:script.toByteOffset(a.end)]
	n.Quote = cmp.Or(strings.TrimSpace(strings.ReplaceAll(quote, embeddedObject, "")), n.Quote)
	if trimmed := strings.TrimLeft(quote, "\n"); trimmed != "" {
		start += len(quote) - len(trimmed)
	}
	n.Offset = script.paragraphs[script.findParagraph(start)].Start
}

// ListComments implements [document.CommentStore].
func (s noteStore) ListComments() (comments []document.StoredComment, _ error) {
	for _, note := range s.readNotes() {
		comments = append(comments, note.StoredComment)
	}
	return comments, nil
}
