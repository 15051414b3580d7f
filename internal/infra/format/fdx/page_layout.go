package fdx

import (
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// pageSettings is the page layout of a file, and the settings of each of its paragraph types.
type pageSettings struct {
	layout richtext.PageLayout
	types  map[string]*typeSettings
}

// typeSettings is an ElementSettings element.
type typeSettings struct {
	format     richtext.Format
	startsPage bool
	// paginateAs is the standard type whose page breaking rules apply.
	paginateAs string
}

// GetPageLayout implements [document.Source].
func (s *Source) GetPageLayout() richtext.PageLayout { return s.getPageSettings().layout }

// readPageSettings reads the sections besides the script. A missing value keeps its screenplay default.
func (s *Source) readPageSettings() *pageSettings {
	settings := &pageSettings{layout: richtext.NewScreenplayLayout(), types: map[string]*typeSettings{}}
	for _, start := range s.auxiliaryStarts {
		if start < int(s.outline[0].Start) || s.locateInScript(int32(start)) == document.OutsideScript {
			scanner := xmlscan.OpenElement(s.text, start)
			settings.readElement(&scanner)
		}
	}
	return settings
}

// readElement reads the settings in the element at scanner.
func (p *pageSettings) readElement(scanner *xmlscan.Scanner) {
	switch layout := &p.layout; scanner.Name {
	case "TitlePage":
		return
	case "ElementSettings":
		typeName := scanner.GetAttribute("Type")
		kind := getKind(typeName)
		p.types[typeName] = &typeSettings{format: richtext.NewScreenplayLayout().Formats[kind%richtext.KindCount]}
		if p.types[typeName].readChildren(scanner); kind < richtext.KindCount && typeNames[kind] == typeName {
			layout.Formats[kind] = p.types[typeName].format
		}
		return
	case "PageLayout":
		readLength(scanner, "TopMargin", 1, &layout.TopMargin)
		readLength(scanner, "BottomMargin", 1, &layout.BottomMargin)
		readFlag(scanner, "BreakDialogueAndActionAtSentences", &layout.BreaksAtSentences)
	case "PageSize":
		readLength(scanner, "Width", richtext.Inch, &layout.Paper.Width)
		readLength(scanner, "Height", richtext.Inch, &layout.Paper.Height)
	case "DialogueBreaks":
		readFlag(scanner, "AutomaticCharacterContinueds", &layout.MarksContinuedSpeeches)
		readBreakText(scanner, "BottomOfPage", "DialogueBottom", &layout.MoreText)
		readBreakText(scanner, "TopOfNext", "DialogueTop", &layout.ContinuedText)
	}
	for depth := scanner.GetDepth(); scanner.NextChild(depth); {
		p.readElement(scanner)
	}
}

// readChildren consumes the ElementSettings at scanner.
func (t *typeSettings) readChildren(scanner *xmlscan.Scanner) {
	for depth := scanner.GetDepth(); scanner.NextChild(depth); {
		switch scanner.Name {
		case "FontSpec":
			t.format.Style = parseStyle(scanner.GetAttribute("Style"))
		case "ParagraphSpec":
			readFormat(scanner, &t.format)
			readFlag(scanner, "StartsNewPage", &t.startsPage)
		case "Behavior":
			t.paginateAs = scanner.GetAttribute("PaginateAs")
		}
	}
}

// readFormat overrides format with the attributes of the Paragraph or ParagraphSpec at tag.
func readFormat(tag *xmlscan.Scanner, format *richtext.Format) {
	const singleLineHeight = 12
	readLength(tag, "LeftIndent", richtext.Inch, &format.Left)
	readLength(tag, "RightIndent", richtext.Inch, &format.Right)
	readLength(tag, "FirstIndent", richtext.Inch, &format.FirstLineIndent)
	readLength(tag, "SpaceBefore", 1, &format.SpaceBefore)
	readLength(tag, "Spacing", singleLineHeight, &format.LineHeight)
	switch tag.GetAttribute("Alignment") {
	case "Center":
		format.Alignment = richtext.AlignCenter
	case "Right":
		format.Alignment = richtext.AlignRight
	case "Left", "Full":
		format.Alignment = richtext.AlignLeft
	}
}

// readLength sets *length to the attribute called name times unit, if that is a plausible number of points. Only an
// indent can be negative, and only an indent or a space zero.
func readLength(tag *xmlscan.Scanner, name string, unit float64, length *float64) {
	const maxLength = 30 * richtext.Inch
	value, err := strconv.ParseFloat(tag.GetAttribute(name), 64)
	if value *= unit; err == nil && value <= maxLength && (value > 0 || value == 0 && unit == 1 || name == "FirstIndent" && value > -maxLength) {
		*length = value
	}
}

func readFlag(tag *xmlscan.Scanner, name string, flag *bool) {
	if value := tag.GetAttribute(name); value != "" {
		*flag = value == "Yes" || value == "True"
	}
}

// readBreakText sets *text to the attribute textName, or to "" if the attribute flagName turns it off.
func readBreakText(tag *xmlscan.Scanner, flagName, textName string, text *string) {
	isEnabled := true
	if readFlag(tag, flagName, &isEnabled); !isEnabled {
		*text = ""
	} else if value := tag.GetAttribute(textName); value != "" {
		*text = strings.TrimSpace(value)
	}
}
