package fdx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// revisionMark is a tracked change, with the patches that clear it.
type revisionMark struct {
	document.TrackedChange
	setID   string
	patches []document.Patch
}

// paragraphKey identifies a paragraph by its text, which no mark affects. The key of a mark is its position in that text.
type paragraphKey struct {
	text string
	// occurrence counts from 1 among the paragraphs with text.
	occurrence int
}

// String returns "" for the zero key.
func (k paragraphKey) String() string {
	if k.occurrence == 0 {
		return ""
	}
	return strconv.Itoa(k.occurrence) + " " + k.text
}

// readRevisionMarks returns the marks in text order. Consecutive runs of one set in one block are one mark, and so are
// the deletion marks of one set at one point.
func (t revisionTracker) readRevisionMarks() (marks []*revisionMark) {
	// Final Draft gives each unrevised run the set 0.
	if strings.Count(t.text, revisionAttribute) == strings.Count(t.text, revisionAttribute+`="0"`) && len(selectAnchors(t.anchors, deletionAnchor)) == 0 {
		return nil
	}
	paragraphKeys, countByText := make(map[int32]paragraphKey, len(t.paragraphs)), make(map[string]int, len(t.blocks))
	var openMark *revisionMark
	readParagraph := func(p paragraph, start int32) {
		occurrence := countByText[p.text] + 1
		countByText[p.text], paragraphKeys[start] = occurrence, paragraphKey{p.text, occurrence}
		if openMark != nil {
			openMark.After += "\n"
		}
		textOffset := 0
		for _, run := range p.runs {
			startTag, text := run.getStartTag(p.xml), run.getText(p.xml)
			setID := ""
			if strings.Contains(startTag, revisionAttribute) {
				tag := xmlscan.OpenElement(startTag, 0)
				setID = getRevisionID(&tag)
			}
			switch {
			case text == "":
			case setID == "":
				openMark = nil
			default:
				if openMark == nil || openMark.setID != setID {
					key := "+" + strconv.Itoa(textOffset) + " " + paragraphKeys[start].String()
					openMark = &revisionMark{Key: key, Kind: document.TrackedInsert, Offset: start + run.start, setID: setID}
					marks = append(marks, openMark)
				}
				patch := document.Patch{Start: start + run.start, End: start + run.content.Start, Text: setAttribute(startTag, revisionAttribute, "")}
				openMark.After, openMark.patches = openMark.After+text, append(openMark.patches, patch)
			}
			textOffset += len(text)
		}
	}
	for _, block := range t.blocks {
		for _, parsed := range t.findParagraphs(block.Span) {
			readParagraph(t.loadParagraph(parsed), parsed.Start)
		}
		openMark = nil
	}
	for _, p := range t.scanAuxiliaryText().paragraphs {
		readParagraph(p.paragraph, p.start)
		openMark = nil
	}
	marks = append(marks, t.readDeletionMarks(paragraphKeys)...)
	slices.SortStableFunc(marks, func(a, b *revisionMark) int { return cmp.Compare(a.Offset, b.Offset) })
	return marks
}

func (t revisionTracker) readDeletionMarks(paragraphKeys map[int32]paragraphKey) (marks []*revisionMark) {
	marksByKey := map[string]*revisionMark{}
	for _, a := range selectAnchors(t.anchors, deletionAnchor) {
		script := t.getScriptText()
		p := script.paragraphs[script.findParagraph(script.toByteOffset(min(a.start, max(0, script.getUnitCount()-1))))]
		setID := getAttribute("<a"+a.prefix+a.value+a.suffix+">", revisionAttribute)
		key := "-" + setID + " " + strconv.Itoa(a.start-p.unitOffset) + " " + cmp.Or(paragraphKeys[p.Start].String(), strconv.Itoa(p.unitOffset))
		if marksByKey[key] == nil {
			marksByKey[key] = &revisionMark{Key: key, Kind: document.TrackedDelete, Offset: p.Start, setID: setID}
			marks = append(marks, marksByKey[key])
		}
		scanner := xmlscan.OpenElement(t.text, strings.LastIndexByte(t.text[:a.textOffset], '<'))
		marksByKey[key].patches = append(marksByKey[key].patches, buildRemoval(t.text, scanner.ConsumeElement()))
	}
	return marks
}

// ListTrackedChanges implements [document.ChangeTracker]. The author of a change is its revision set.
func (t revisionTracker) ListTrackedChanges() (changes []document.TrackedChange, _ error) {
	namesByID := map[string]string{}
	for _, set := range t.readRevisionSettings().sets {
		namesByID[set.id] = set.name
	}
	for _, mark := range t.getRevisionMarks() {
		change := mark.TrackedChange
		change.Author, change.After = cmp.Or(namesByID[mark.setID], "set "+mark.setID), strings.TrimRight(mark.After, "\n")
		change.Offset = t.locateInScript(mark.Offset)
		changes = append(changes, change)
	}
	return changes, nil
}

// ResolveChanges implements [document.ChangeTracker].
func (t revisionTracker) ResolveChanges(decisions map[string]document.Decision) (patches []document.Patch, _ error) {
	for _, mark := range t.getRevisionMarks() {
		switch decisions[mark.Key] {
		case document.Accept:
			patches = append(patches, mark.patches...)
		case document.Reject:
			return nil, diagnostic.New(diagnostic.CannotRepresent, "Final Draft does not store the text that a revision replaced, so a revision cannot be rejected").
				WithHint("undo the change that made it").
				WithSuggestions(call.SuggestCommand("preview undoing the newest change", "history undo"))
		}
	}
	return patches, nil
}
