package docx

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// checkMovedRanges refuses splice if its moves unbalance a table or reverse the ends of a range.
func (s *Source) checkMovedRanges(splice *document.Splice) error {
	if !s.hasContainers && !textutil.ContainsAnySubstring(s.xml, "Start ", "CharType") {
		return nil
	}
	editedXML, _ := splitText(splice.String())
	reversed, err := s.findReversedRanges(editedXML)
	if err != nil {
		return diagnostic.New(diagnostic.CannotRepresent, "the move would cross the boundary of a table or content control").
			WithHint("a scene extends to the next heading; move its lines instead, or move it in Word")
	}
	if len(reversed) == 0 {
		return nil
	}
	reversedBefore, _ := s.findReversedRanges(s.xml) // s.xml has been parsed without error
	wasReversed := map[feature]bool{}
	for _, reversedRange := range reversedBefore {
		wasReversed[reversedRange] = true
	}
	for _, reversedRange := range reversed {
		if !wasReversed[reversedRange] {
			return diagnostic.New(diagnostic.CannotRepresent, "the move would put the end of %s before its start", reversedRange).
				WithHint("move all the lines that it covers together, or remove it in Word first")
		}
	}
	return nil
}

// findReversedRanges returns the ranges in xml that end before they start, or a syntax error.
func (s *Source) findReversedRanges(xml string) (reversed []feature, err error) {
	started, fieldDepth := map[annotationID]bool{}, 0
	scanner := xmlscan.New(xml)
	for tag := &scanner; tag.NextDescendant(0); {
		if name, isStart := strings.CutSuffix(tag.Name, "Start"); isStart {
			started[annotationID{name, tag.GetAttribute("w:id")}] = true
		} else if name, isEnd := strings.CutSuffix(tag.Name, "End"); isEnd && !started[annotationID{name, tag.GetAttribute("w:id")}] {
			if tagFeature := s.identifyNamedFeature(tag); tagFeature.kind != noFeature && !tagFeature.isAutomaticBookmark() {
				reversed = append(reversed, tagFeature)
			}
		} else if tag.Name == "w:fldChar" {
			switch markerType := tag.GetAttribute("w:fldCharType"); {
			case markerType == "begin":
				fieldDepth++
			case fieldDepth == 0:
				reversed = append(reversed, feature{kind: computedField})
			case markerType == "end":
				fieldDepth--
			}
		}
	}
	return reversed, scanner.Err()
}

// containsMove reports whether element or any of its descendants was moved.
func containsMove(element *document.Element) bool {
	state := element.GetState()
	return state.IsMoved() || state.IsDirty() && element.GetLevel() != document.LineLevel && slices.ContainsFunc(element.GetSlots(), containsMove)
}

// isWithinMove reports whether element or one of its ancestors was moved.
func isWithinMove(element *document.Element) bool {
	return element != nil && (element.GetState().IsMoved() || isWithinMove(element.GetParent()))
}

// listMovedElements returns the moved descendants of parent that come from s.
func (s *Source) listMovedElements(parent *document.Element) (moved []*document.Element) {
	for _, child := range parent.GetChildren() {
		if state := child.GetState(); state.IsMoved() && !state.IsNew() && child.GetSource() == document.Source(s) {
			moved = append(moved, child)
		}
		if child.GetState().IsDirty() {
			moved = append(moved, s.listMovedElements(child)...)
		}
	}
	return moved
}
