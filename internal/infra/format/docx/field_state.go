package docx

import (
	"strings"

	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// fieldState tracks the open complex fields and content controls. Fields can nest, and can span
// many paragraphs. Each mask has one bit for each nesting depth.
type fieldState struct {
	depth uint8
	// controlLock is what prevents editing the enclosing content controls, or noFeature.
	controlLock featureKind

	inInstruction   uint16 // the field's result has not started
	awaitingName    uint16 // the field's instruction has not named its type
	computed        uint16 // Word recomputes the field's result
	tableOfContents uint16
}

// applyMarker updates f for a w:fldChar whose w:fldCharType is markerType.
func (f *fieldState) applyMarker(markerType string) {
	switch bit := uint16(1) << f.depth; {
	case markerType == "begin":
		f.depth++
		f.inInstruction |= bit
		f.awaitingName |= bit
	case markerType == "separate":
		f.inInstruction &^= bit >> 1
	case markerType == "end" && f.depth > 0:
		outer := bit>>1 - 1
		*f = fieldState{f.depth - 1, f.controlLock, f.inInstruction & outer, f.awaitingName & outer, f.computed & outer, f.tableOfContents & outer}
	}
}

// applyInstruction updates f for the content of a w:instrText.
func (f *fieldState) applyInstruction(instruction string) {
	bit, name := uint16(1)<<f.depth>>1, parseFieldName(instruction)
	if f.awaitingName&bit == 0 || name == "" {
		return
	}
	f.awaitingName &^= bit
	if name == "TOC" {
		f.tableOfContents |= bit
	} else if name != "HYPERLINK" {
		f.computed |= bit
	}
}

// enterControl updates f for the w:sdtPr at scanner. The caller restores controlLock afterwards.
func (f *fieldState) enterControl(scanner *xmlscan.Scanner) {
	if lock := readControlLock(scanner); lock != noFeature {
		f.controlLock = lock
	}
}

// isOutsideScript reports whether the current text is a field instruction or part of a table of
// contents, whose entries would otherwise be parsed as headings.
func (f *fieldState) isOutsideScript() bool { return f.inInstruction|f.tableOfContents != 0 }

// getLock returns what prevents changing the current text, or noFeature.
func (f *fieldState) getLock() featureKind {
	if f.computed != 0 {
		return computedField
	}
	return f.controlLock
}

// parseFieldName returns the upper-case first word of a field instruction, such as "PAGE".
func parseFieldName(instruction string) string {
	name, _, _ := strings.Cut(strings.TrimSpace(instruction), " ")
	return strings.ToUpper(name)
}
