package fdx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"uuid"

	"github.com/doctool/doctool/internal/domain/comment"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// EditComments implements [document.CommentStore]. A reply is another note on the same text.
func (s noteStore) EditComments(edits []document.CommentEdit, options document.WriteOptions) (patches []document.Patch, err error) {
	notes := s.readNotes()
	w := noteWriter{Source: s.Source, now: options.Time}
	for _, note := range notes {
		id, _ := strconv.Atoi(note.ID)
		w.lastID = max(w.lastID, id)
	}
	var deletedSpans []document.Span
	for i := range edits {
		edit := &edits[i]
		index := slices.IndexFunc(notes, func(note scriptNote) bool { return note.ID == edit.ID })
		switch {
		case edit.Kind == document.Inserted && edit.Block.Len() == 0:
			return nil, diagnostic.New(diagnostic.CannotRepresent, "Final Draft has no replies, and comment %s is not on any text", edit.ReplyTo).
				WithHint("add the comment to an address instead")
		case edit.Kind == document.Inserted:
			err = cmp.Or(err, xmlscan.ValidateText(edit.Author+edit.Text))
			patches = append(patches, w.addNote(edit)...)
		case index < 0:
			return nil, diagnostic.New(diagnostic.Conflict, "another statement removes comment %s", edit.ID)
		case edit.Kind == document.Deleted:
			deletedSpans = append(deletedSpans, notes[index].span)
		default:
			scanner := xmlscan.OpenElement(s.text, int(notes[index].span.Start))
			patch := document.NewInsertion(scanner.Start+len("<ScriptNote"), ` Name="`+comment.ResolvedPrefix+`"`)
			if name, exists := scanner.GetAttributeSpan("Name"); exists {
				patch = document.NewInsertion(int(name.Start), comment.ResolvedPrefix)
			}
			patches = append(patches, patch)
		}
	}
	if len(w.rangeNotes) > 0 {
		patches = append(patches, s.appendToSection("ScriptNotes", w.rangeNotes...))
	}
	return append(patches, s.removeNotes(deletedSpans)...), err
}

// removeNotes returns the patches that remove the notes at spans, and each paragraph that contained nothing else.
func (s noteStore) removeNotes(spans []document.Span) (patches []document.Patch) {
	slices.SortFunc(spans, func(a, b document.Span) int { return cmp.Compare(a.Start, b.Start) })
	for _, span := range spans {
		patch := buildRemoval(s.text, span)
		if last := len(patches) - 1; last >= 0 && patches[last].End == patch.Start {
			patch.Start, patches = patches[last].Start, patches[:last]
		}
		tagStart := strings.LastIndexByte(s.text[:patch.Start], '<')
		rest, isLastChild := strings.CutPrefix(strings.TrimLeft(s.text[patch.End:], xmlscan.Whitespace), "</Paragraph>")
		if isLastChild && strings.HasPrefix(s.text[tagStart:], `<Paragraph Type="Action">`) {
			patch = buildRemoval(s.text, document.NewSpan(tagStart, len(s.text)-len(rest)))
		}
		patches = append(patches, patch)
	}
	return patches
}

// noteWriter builds the new script notes of one edit.
type noteWriter struct {
	*Source
	now    time.Time
	lastID int
	// rangeNotes are the elements to append to the ScriptNotes section.
	rangeNotes []string
}

// addNote sets the ID of edit, and returns the patch for a nested note or adds to w.rangeNotes.
func (w *noteWriter) addNote(edit *document.CommentEdit) []document.Patch {
	style, note := w.getStyle(), document.Comment{Text: edit.Text}
	timestamp := cmp.Or(edit.Time, w.now).Format(timeLayout)
	startTag := `<ScriptNote DateModified="` + timestamp + `" DateTime="` + timestamp + `">`
	buildElement := func(indent string) string {
		xml := startTag
		for line := range strings.SplitSeq(comment.FormatNote(note), "\n") {
			xml += indent + "  <Paragraph><Text>" + style.escapeText(line) + "</Text></Paragraph>"
		}
		return xml + indent + "</ScriptNote>"
	}
	if start, end, ok := w.findRange(edit.Block, edit.Quote); ok {
		w.lastID++
		edit.ID = strconv.Itoa(w.lastID)
		for _, attribute := range [...][2]string{{"Id", edit.ID}, {"Range", strconv.Itoa(start) + "," + strconv.Itoa(end)}, {"RefId", uuid.NewV4().String()}, {"WriterName", edit.Author}} {
			startTag = setAttribute(startTag, attribute[0], attribute[1])
		}
		w.rangeNotes = append(w.rangeNotes, buildElement(style.paragraphIndent))
		return nil
	}
	// A nested note precedes the text of its paragraph, and its id depends on the other notes.
	edit.ID, note.Quote, startTag = "", edit.Quote, setAttribute(startTag, "Author", edit.Author)
	parsed := w.findParagraphs(edit.Block.Span)[0]
	if parsed.firstRun == parsed.endRun {
		p := w.loadParagraph(parsed)
		p.appendChild(buildElement(style.runIndent), style)
		return []document.Patch{{Span: parsed.Span, Text: p.xml}}
	}
	return []document.Patch{document.NewInsertion(int(parsed.Start+w.runs[parsed.firstRun].start), buildElement(style.runIndent)+style.runIndent)}
}

// findRange returns the range of the script that quote, or else all of block, covers. It reports false if the
// file nests its notes, or if no range can refer to block because it is on the title page or in a dual dialogue.
func (w *noteWriter) findRange(block document.Block, quote string) (start, end int, ok bool) {
	root := xmlscan.New(w.text)
	root.NextChild(0)
	if version, _ := strconv.Atoi(root.GetAttribute("Version")); version < firstRangeVersion && w.findSection("ScriptNotes") < 0 {
		return 0, 0, false
	}
	script, parsed := w.getScriptText(), w.findParagraphs(block.Span)
	first := script.findParagraphAtXML(parsed[0].Start)
	if script.paragraphs[first].Span != parsed[0].Span {
		return 0, 0, false
	}
	start, end = script.paragraphs[first].byteOffset, script.paragraphs[script.findParagraphAtXML(block.End)].byteOffset-len("\n")
	if index := strings.Index(script.text[start:end], quote); quote != "" && index >= 0 {
		start, end = start+index, start+index+len(quote)
	}
	return script.toUnitOffset(start), script.toUnitOffset(end), true
}
