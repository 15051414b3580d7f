package docx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/format/drama"
	"github.com/doctool/doctool/internal/infra/format/layout"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// twipsPerColumn is the width of a character of 12-point Courier.
const twipsPerColumn = 144

// notationChoice is the notation of a file. The first parse decides it for every later version, so that no edit
// changes it.
type notationChoice struct {
	once     sync.Once
	notation codec.Notation
	// isWrapped is true for a screenplay that was pasted from plain text, with a paragraph for each row.
	isWrapped bool
}

// chooseNotation returns the notation of the package, of which b is a version.
func (p *Package) chooseNotation(b *body) codec.Notation {
	p.notation.once.Do(func() {
		sample := codec.CutSample(b.plainText)
		if p.notation.isWrapped = layout.IsHardWrapped(sample); p.notation.notation != "" {
			return
		}
		p.notation.notation = codec.Drama
		if p.hasOnlyScreenplayStyles(b) {
			p.notation.notation = codec.Screenplay
		} else if cueCount, isDrama := drama.CountCues(sample); !isDrama && p.parseScreenplay(b, sample).CountEvidence().IsScreenplay(cueCount) {
			p.notation.notation = codec.Screenplay
		}
	})
	return p.notation.notation
}

// hasOnlyScreenplayStyles reports whether the package defines screenplay styles, and each of the first non-blank rows
// of b has one of them or is an episode heading. The text then has no effect on the notation.
func (p *Package) hasOnlyScreenplayStyles(b *body) bool {
	const sampleRowCount = 50
	for _, r := range b.rows[:min(len(b.rows), sampleRowCount)] {
		properties := b.getParagraph(r).properties.GetText(b.xml)
		if !isBlank(b.getRowText(r)) && p.resolveFormat(properties).Role == layout.NoRole && !strings.Contains(properties, `"Heading1"`) {
			return false
		}
	}
	return p.findRoleStyle(layout.Cue) != "" && p.findRoleStyle(layout.Heading) != ""
}

// parseScreenplay parses text, which is b.plainText or its first rows, in screenplay layout.
func (p *Package) parseScreenplay(b *body, text string) *layout.Source {
	formats, formatsByProperties := make([]layout.Format, strings.Count(text, "\n")), map[string]layout.Format{}
	cellDepth, previousEnd := 0, b.scriptSpan.Start
	for i, r := range b.rows[:len(formats)] {
		properties := b.getParagraph(r).properties.GetText(b.xml)
		format, isCached := formatsByProperties[properties]
		if !isCached {
			format = p.resolveFormat(properties)
			formatsByProperties[properties] = format
		}
		followsBreak := i > 0 && b.rows[i-1].paragraphIndex == r.paragraphIndex
		// In pasted text, two soft breaks separate the paragraphs.
		format.ContinuesParagraph = followsBreak && (format.Role != layout.NoRole || b.findTextEnd(b.rows[i-1]) == b.rows[i-1].span.End)
		if gap := b.xml[previousEnd:r.span.Start]; b.hasContainers && !followsBreak {
			cellDepth += strings.Count(gap, "<w:tc>") + strings.Count(gap, "<w:tc ") - strings.Count(gap, "</w:tc>")
			format.StartsCell = strings.Contains(gap, "w:tc") || strings.Contains(gap, "w:sdt")
			format.FollowsCell = strings.Contains(gap, "</w:tc>") && !strings.Contains(gap, "</w:tr>")
		}
		format.IsInCell = cellDepth > 0
		formats[i], previousEnd = format, r.span.End
	}
	return layout.ParseParagraphs(text, formats, p.notation.isWrapped, func(role layout.Role) bool { return p.findRoleStyle(role) != "" })
}

// findTextEnd returns the offset of the first soft break of the blank lines that end r, or else the end of r.
func (b *body) findTextEnd(r row) int32 {
	var parser contentParser
	if segments := b.getContent(b.getParagraph(r), &parser).segments; int(r.segmentRange.End) < len(segments) {
		return min(segments[r.segmentRange.End].span.Start, r.span.End)
	}
	return r.span.End
}

// resolveFormat returns the format of a paragraph whose w:pPr is properties. Each value comes from the nearest of the
// paragraph and its styles that has one.
func (p *Package) resolveFormat(properties string) layout.Format {
	format := layout.Format{Properties: properties}
	var styleID, left, right, firstLine, alignment string
	readPosition := func(xml string) {
		for tag := range xmlscan.IterateStartTags(removeRevisionMarks(xml)) {
			switch tag.Name {
			case "w:pStyle":
				styleID = cmp.Or(styleID, tag.GetAttribute("w:val"))
			case "w:jc":
				alignment = cmp.Or(alignment, tag.GetAttribute("w:val"))
			case "w:ind":
				left = cmp.Or(left, tag.GetAttribute("w:left"), tag.GetAttribute("w:start"))
				right = cmp.Or(right, tag.GetAttribute("w:right"), tag.GetAttribute("w:end"))
				if hanging := tag.GetAttribute("w:hanging"); hanging != "" {
					firstLine = cmp.Or(firstLine, "-"+hanging)
				}
				firstLine = cmp.Or(firstLine, tag.GetAttribute("w:firstLine"))
			}
		}
	}
	if readPosition(properties); styleID != "" {
		format.Role, format.Variant = classifyStyleName(cmp.Or(p.getStyleName(styleID), styleID))
		for inherited := range p.iterateInheritance(styleID) {
			readPosition(inherited.paragraphProperties)
		}
	}
	leftTwips, _ := strconv.ParseFloat(left, 64) // an absent or invalid indent is 0
	firstLineTwips, _ := strconv.ParseFloat(firstLine, 64)
	format.Indent = int(leftTwips+firstLineTwips) / twipsPerColumn
	format.IsCentered, format.IsRightAligned = alignment == "center", alignment == "right" || alignment == "end"
	// A conversion from PDF positions a row in the middle of the page by aligning it to a wide right indent.
	const minMiddleIndent = 14 * twipsPerColumn
	if rightTwips, _ := strconv.ParseFloat(right, 64); format.IsRightAligned && rightTwips >= minMiddleIndent {
		format.IsCentered, format.IsRightAligned = true, false
	}
	return format
}

// classifyStyleName returns the role that a paragraph style called name declares, and the kind of its paragraphs if that
// is not the usual one for the role.
func classifyStyleName(name string) (layout.Role, richtext.Kind) {
	name = strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
	for _, prefix := range [...]string{"screenplay", "script"} {
		name = strings.TrimPrefix(name, prefix)
	}
	switch name {
	case "sceneheading", "sceneheader", "slugline", "slug", "encabezado", "szenenüberschrift":
		return layout.Heading, 0
	case "action", "scenedescription", "acción", "azione", "handlung":
		return layout.Action, 0
	case "shot":
		return layout.Action, richtext.Shot
	case "character", "charactername", "charactercue", "personnage", "personaje", "personaggio", "figur":
		return layout.Cue, 0
	case "parenthetical", "parentheticals", "paren", "parens", "wryly", "acotación", "parenthèse":
		return layout.Parenthetical, 0
	case "dialogue", "dialog", "diálogo", "dialogo":
		return layout.Dialogue, 0
	case "transition", "transin", "transout", "transición", "transizione":
		return layout.Transition, 0
	case "centered":
		return layout.Caption, 0
	case "newact", "actbreak":
		return layout.Caption, richtext.ActHeading
	case "lyrics", "lyric":
		return layout.Lyric, 0
	case "note":
		return layout.Note, 0
	case "castlist":
		return layout.Note, richtext.CastList
	case "synopsis":
		return layout.Note, richtext.Synopsis
	case "section":
		return layout.Note, richtext.Section
	case "title", "titlepage":
		return layout.Note, richtext.TitleField
	}
	return layout.NoRole, 0
}

// findRoleStyle returns the id of the style for a new paragraph of role, or "". Of several, it returns the least.
func (p *Package) findRoleStyle(role layout.Role) string {
	styles, _ := p.getStyles() // a damaged styles part has no styles
	if role == layout.Episode {
		return styles.findStyleID("heading 1")
	}
	var ids []string
	for id, candidate := range styles {
		if declared, variant := classifyStyleName(candidate.name); declared == role && variant == 0 {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 {
		return ""
	}
	return slices.Min(ids)
}
