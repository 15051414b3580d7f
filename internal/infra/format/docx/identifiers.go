package docx

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// unassignedID is the placeholder for the id of a tracked change, which [idAllocator.assignIDs] replaces.
const unassignedID = ` w:id=""`

// idAllocator generates w:id values. Tracked changes, comments, bookmarks and notes share one sequence, because Word
// reports a file in which two of them collide as unreadable.
type idAllocator struct{ lastID int }

// newIDAllocator returns an allocator whose ids are above those of every part of s.
func (s *Source) newIDAllocator() (ids idAllocator) {
	ids.reserveIDs(s.text)
	return ids
}

// reserveIDs makes new ids greater than each w:id in xml. It ignores an id so near the limit of 31 bits that too few
// would remain.
func (a *idAllocator) reserveIDs(xml string) {
	const maxReservedID = 1<<31 - 1<<24
	visitAttributeValues(xml, ":id=", func(value string) {
		if id, err := strconv.Atoi(value); err == nil && id < maxReservedID {
			a.lastID = max(a.lastID, id)
		}
	})
}

func (a *idAllocator) allocateID() string {
	a.lastID++
	return strconv.Itoa(a.lastID)
}

// assignIDs returns xml with a new id for each unassignedID in a tag.
func (a *idAllocator) assignIDs(xml string) string {
	var assigned strings.Builder
	for part := range strings.SplitAfterSeq(xml, unassignedID) {
		if prefix, found := strings.CutSuffix(part, unassignedID); found && strings.LastIndexByte(prefix, '<') > strings.LastIndexByte(prefix, '>') {
			part = prefix + ` w:id="` + a.allocateID() + `"`
		}
		assigned.WriteString(part)
	}
	return assigned.String()
}

// clearIDs returns xml with unassignedID in place of each w:id.
func clearIDs(xml string) string {
	var patches []document.Patch
	for tag := range xmlscan.IterateStartTags(xml) {
		if id, hasID := tag.GetAttributeSpan("w:id"); hasID {
			id.Start, id.End = id.Start-1, id.End+1 // with its quotes
			patches = append(patches, document.Patch{Span: id, Text: `""`})
		}
	}
	return document.PatchText(xml, patches)
}

// paragraphIDAllocator generates paragraph ids and durable ids, which Word requires to be from 1 to 7FFFFFFF.
type paragraphIDAllocator struct {
	lastID int64
	isUsed map[string]bool
}

// newParagraphIDAllocator returns an allocator of the ids after start that no part of s uses.
func (s *Source) newParagraphIDAllocator(start int64) paragraphIDAllocator {
	isUsed := map[string]bool{}
	visitAttributeValues(s.text, "Id=", func(value string) { isUsed[strings.ToUpper(value)] = true })
	return paragraphIDAllocator{max(start, 0), isUsed}
}

func (a *paragraphIDAllocator) allocateID() string {
	for {
		a.lastID = a.lastID%(math.MaxInt32-1) + 1
		if id := fmt.Sprintf("%08X", a.lastID); !a.isUsed[id] {
			return id
		}
	}
}

// visitAttributeValues calls visit with the value of each attribute in xml whose name and equals sign end with suffix.
func visitAttributeValues(xml, suffix string, visit func(value string)) {
	for {
		if _, xml, _ = strings.Cut(xml, suffix); xml == "" {
			return
		}
		if quote := xml[:1]; quote == `"` || quote == "'" {
			value, _, _ := strings.Cut(xml[1:], quote)
			visit(value)
		}
	}
}

// removeIdentifiers returns xml without its paragraph ids and revision session ids.
func removeIdentifiers(xml string) string {
	if !strings.Contains(xml, "w14:") && !strings.Contains(xml, "w:rsid") {
		return xml
	}
	var removals []document.Patch
	for tag := range xmlscan.IterateStartTags(xml) {
		for _, name := range []string{"w14:paraId", "w14:textId", "w:rsidR", "w:rsidRPr", "w:rsidRDefault", "w:rsidP"} {
			if value, found := tag.GetAttributeSpan(name); found {
				start := len(strings.TrimRight(xml[:strings.LastIndex(xml[:value.Start], name)], xmlscan.Whitespace))
				removals = append(removals, document.Patch{Span: document.NewSpan(start, int(value.End)+1)})
			}
		}
	}
	document.SortPatches(removals)
	return document.PatchText(xml, removals)
}

// annotationID identifies a comment, footnote, endnote or range by element name and w:id.
type annotationID struct{ name, id string }
