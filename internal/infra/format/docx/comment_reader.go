package docx

// This file reads comments. The text of a comment is in the comments part, its thread and status are
// in commentsExtended, and its anchor is three markers with its id in the main part.

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// commentStore implements [document.CommentStore].
type commentStore struct{ *Source }

// GetCommentSupport implements [document.Source].
func (s *Source) GetCommentSupport() document.CommentSupport {
	support := s.grammar.GetCommentSupport()
	support.Store, support.WritesComments = commentStore{s}, false
	return support
}

// wordComment is a w:comment element, with its entries in the other parts.
type wordComment struct {
	document.Comment
	// span and lastParagraphTag are in the editable text. paragraphID is the id of that paragraph,
	// by which the other parts refer to the comment, and paragraphIDSpan its span, if the attribute exists.
	span, lastParagraphTag, paragraphIDSpan document.Span
	paragraphID, parentParagraphID          string
	// statusEntry is its element in commentsExtended, and otherEntries are those in other parts.
	statusEntry  document.Span
	otherEntries []document.Span
	// rangeStart, rangeEnd and reference are its markers. reference is the whole run, if that holds nothing else.
	rangeStart, rangeEnd, reference document.Span
	isReferenceWholeRun             bool
	// needsStatusEntry is set by a writer that must add the missing statusEntry.
	needsStatusEntry bool
}

func (c *wordComment) isAnchored() bool { return c.reference.Len() > 0 || c.rangeStart.Len() > 0 }

// readComments returns the comments in the order of their part, with their markers.
func (s commentStore) readComments() ([]*wordComment, error) {
	comments, err := s.parts.parseComments()
	byID := make(map[string]*wordComment, len(comments))
	for _, c := range comments {
		byID[c.ID] = c
	}
	for _, part := range s.listAllParts() {
		locateMarkers(part, byID)
	}
	return comments, err
}

// parseComments returns the comments in the order of their part, without their markers.
func (l partList) parseComments() (comments []*wordComment, err error) {
	byParagraphID, byDurableID := map[string]*wordComment{}, map[string]*wordComment{}
	for _, kind := range [...]string{"comments", "commentsExtended", "commentsIds", "commentsExtensible"} {
		part, _ := l.findByKind(kind)
		err = cmp.Or(err, part.visitChildren(func(tag *xmlscan.Scanner) {
			switch prefix, name, _ := strings.Cut(tag.Name, ":"); name {
			case "comment":
				c := parseComment(part, tag)
				comments, byParagraphID[strings.ToUpper(c.paragraphID)] = append(comments, c), c
				delete(byParagraphID, "")
			case "commentEx":
				if c := byParagraphID[strings.ToUpper(tag.GetAttribute(prefix+":paraId"))]; c != nil {
					c.parentParagraphID, c.IsResolved = tag.GetAttribute(prefix+":paraIdParent"), isOn(tag.GetAttribute(prefix+":done"))
					c.statusEntry = part.toTextSpan(tag.ConsumeElement())
				}
			case "commentId", "commentExtensible":
				durableID := tag.GetAttribute(prefix + ":durableId")
				if c := cmp.Or(byParagraphID[strings.ToUpper(tag.GetAttribute(prefix+":paraId"))], byDurableID[durableID]); c != nil {
					byDurableID[durableID], c.otherEntries = c, append(c.otherEntries, part.toTextSpan(tag.ConsumeElement()))
				}
			}
		}))
	}
	for _, c := range comments {
		if parent := byParagraphID[strings.ToUpper(c.parentParagraphID)]; parent != nil && parent != c {
			c.ReplyTo, c.IsResolved = cmp.Or(parent.ReplyTo, parent.ID), parent.IsResolved
		}
	}
	return comments, err
}

// parseComment consumes the w:comment at tag.
func parseComment(part editablePart, tag *xmlscan.Scanner) *wordComment {
	c := &wordComment{ID: tag.GetAttribute("w:id"), Author: tag.GetAttribute("w:author"), Time: parseDate(tag.GetAttribute("w:date"))}
	var lines []string
	start := tag.Start
	for depth := tag.GetDepth(); tag.NextDescendant(depth); {
		if tag.Name == "w:p" {
			c.lastParagraphTag, c.paragraphID = part.toTextSpan(tag.GetSpan()), tag.GetAttribute("w14:paraId")
			c.paragraphIDSpan = document.Span{}
			if span, exists := tag.GetAttributeSpan("w14:paraId"); exists {
				c.paragraphIDSpan = part.toTextSpan(span)
			}
			parser := contentParser{xml: part.xml}
			parser.parseParagraph(tag)
			lines = append(lines, joinSegmentTexts(parser.segments))
		}
	}
	c.span, c.Text = part.toTextSpan(document.NewSpan(start, tag.End)), strings.TrimSpace(strings.Join(lines, "\n"))
	return c
}

// parseDate returns the time of a w:date attribute, whose zone is optional, or the zero time.
func parseDate(value string) time.Time {
	parsed, err := time.Parse(time.RFC3339, value)
	if err != nil {
		parsed, _ = time.Parse(time.RFC3339, value+"Z")
	}
	return parsed
}

// locateMarkers records the markers in part of the comments in byID.
func locateMarkers(part editablePart, byID map[string]*wordComment) {
	if len(byID) == 0 || !strings.Contains(part.xml, "<w:commentR") {
		return
	}
	runStart, contentStart := 0, 0
	for tag := range xmlscan.IterateStartTags(part.xml) {
		name, c := tag.Name, byID[tag.GetAttribute("w:id")]
		switch {
		case name == "w:r":
			runStart, contentStart = tag.Start, tag.End
		case name == "w:rPr":
			contentStart = int(tag.ConsumeElement().End)
		case c == nil:
		case name == "w:commentRangeStart":
			c.rangeStart = part.toTextSpan(tag.ConsumeElement())
		case name == "w:commentRangeEnd":
			c.rangeEnd = part.toTextSpan(tag.ConsumeElement())
		case name == "w:commentReference":
			span := tag.ConsumeElement()
			rest, endsRun := strings.CutPrefix(strings.TrimLeft(part.xml[span.End:], xmlscan.Whitespace), "</w:r>")
			if endsRun && strings.TrimSpace(part.xml[contentStart:span.Start]) == "" {
				span, c.isReferenceWholeRun = document.NewSpan(runStart, len(part.xml)-len(rest)), true
			}
			c.reference = part.toTextSpan(span)
		}
	}
}

// ListComments implements [document.CommentStore]. Like Word, it omits a thread that nothing refers to.
func (s commentStore) ListComments() (listed []document.StoredComment, err error) {
	comments, err := s.readComments()
	replies := map[string][]document.Comment{}
	for _, c := range comments {
		replies[c.ReplyTo] = append(replies[c.ReplyTo], c.Comment)
	}
	comments = slices.DeleteFunc(comments, func(c *wordComment) bool { return c.ReplyTo != "" || !c.isAnchored() })
	slices.SortStableFunc(comments, func(a, b *wordComment) int {
		return cmp.Compare(cmp.Or(a.rangeStart, a.reference).Start, cmp.Or(b.rangeStart, b.reference).Start)
	})
	reader := quoteReader{s.body, map[*paragraph]*paragraphContent{}}
	for _, root := range comments {
		quote, offset := reader.readQuote(document.Span{Start: cmp.Or(root.rangeStart, root.reference).Start, End: cmp.Or(root.rangeEnd, root.reference).Start})
		for _, c := range append([]document.Comment{root.Comment}, replies[root.ID]...) {
			c.Quote = quote
			listed = append(listed, document.StoredComment{Comment: c, Offset: offset})
		}
	}
	return listed, err
}

// A quote is truncated to this many characters and rows, which keeps listing linear if many ranges overlap.
const maxQuoteLength, maxQuoteRowCount = 2000, 40

// quoteReader reads the text under comments. It retains the content of each paragraph, which many ranges may cover.
type quoteReader struct {
	*body
	contents map[*paragraph]*paragraphContent
}

// readQuote returns the visible text within span, and the offset at which it starts.
func (q *quoteReader) readQuote(span document.Span) (quote string, offset int32) {
	const maxSize = utf8.UTFMax * maxQuoteLength
	if int(span.Start) >= len(q.xml) {
		return "", document.OutsideScript // in a footnote or a header
	}
	var text []byte
	first, offset := max(0, q.findRowIndex(span.Start)), span.Start
	for rowCount, r := range q.rows[first:] {
		if r.span.Start >= span.End || len(text) > maxSize {
			break
		}
		if rowCount == maxQuoteRowCount {
			text = append(text, "…"...)
			break
		}
		p := q.getParagraph(r)
		if q.contents[p] == nil {
			q.contents[p] = q.getContent(p, new(contentParser))
		}
		segments, rowStart := q.contents[p].getRowSegments(r), len(text)
		i := sort.Search(len(segments), func(i int) bool { return segments[i].span.Start >= span.Start })
		for ; i < len(segments) && segments[i].span.End <= span.End && len(text) <= maxSize; i++ {
			if len(text) == 0 {
				offset = segments[i].span.Start
			}
			text = append(text, segments[i].text[:min(len(segments[i].text), maxSize+1)]...)
		}
		if len(text) > rowStart {
			text = append(text, '\n')
		}
	}
	return document.TruncateText(strings.TrimSpace(string(text)), maxQuoteLength), offset
}

// countInvalidComments counts the duplicate ids and the replies without a parent, both of which the
// undo of an older change can produce.
func countInvalidComments(parts partList) (count int) {
	comments, _ := parts.parseComments() // a damaged part is reported when it is read or edited
	isSeen := map[string]bool{}
	for _, c := range comments {
		if isSeen[c.ID] || c.parentParagraphID != "" && c.ReplyTo == "" {
			count++
		}
		isSeen[c.ID] = true
	}
	return count
}
