package docx

import (
	"maps"
	"slices"
	"strconv"

	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

const (
	listLevelCount = 9
	// noListID is the w:numId that removes a paragraph from any list.
	noListID = "0"
)

// numberingReference is a w:numPr element. An empty value is inherited from a style.
type numberingReference struct{ listID, level string }

// list is a w:num element. Lists with the same abstractID share their counters.
type list struct {
	abstractID string
	// definedStyle names the list style that l defines, and linkedStyle the one whose definition it takes.
	definedStyle, linkedStyle string
	levels                    [listLevelCount]listLevel
}

// listLevel defines the labels at one level of a list.
type listLevel struct {
	start        int
	numberFormat string
	// labelTemplate is the label, with %1 to %9 for the counter of each level.
	labelTemplate   string
	labelProperties string // a w:rPr element
	omitsSpace      bool   // no space follows the label
	isLegal         bool   // every counter in the label is in Arabic numerals
	// If hasRestartLimit is true, only the first restartLimit levels restart this level's counter.
	hasRestartLimit bool
	restartLimit    int
	// restartsOnFirstUse is true if the list overrides the start of the shared counter.
	restartsOnFirstUse bool
}

// readLists returns the lists of the numbering part, by id.
func (p *Package) readLists() (map[string]*list, error) {
	lists, abstractLists := map[string]*list{}, map[string]list{}
	return lists, p.visitRelatedPart("numbering", func(scanner *xmlscan.Scanner) {
		var parsed list
		switch id := scanner.GetAttribute("w:numId"); scanner.Name {
		case "w:abstractNum":
			parsed.abstractID = scanner.GetAttribute("w:abstractNumId")
			parsed.readDefinition(scanner, nil)
			abstractLists[parsed.abstractID] = parsed
		case "w:num":
			parsed.readDefinition(scanner, abstractLists)
			lists[id] = &parsed
		}
	})
}

// readDefinition consumes the w:abstractNum or w:num at scanner.
func (l *list) readDefinition(scanner *xmlscan.Scanner, abstractLists map[string]list) {
	for depth := scanner.GetDepth(); scanner.NextChild(depth); {
		switch scanner.Name {
		case "w:abstractNumId":
			if *l = abstractLists[scanner.GetAttribute("w:val")]; l.linkedStyle != "" {
				*l = resolveStyleLink(*l, abstractLists)
			}
		case "w:styleLink":
			l.definedStyle = scanner.GetAttribute("w:val")
		case "w:numStyleLink":
			l.linkedStyle = scanner.GetAttribute("w:val")
		case "w:lvl", "w:lvlOverride":
			l.levels[parseLevelIndex(scanner.GetAttribute("w:ilvl"))].readDefinition(scanner)
		}
	}
}

// resolveStyleLink returns the abstract list that defines the list style of abstract, or else abstract.
func resolveStyleLink(abstract list, abstractLists map[string]list) list {
	for _, id := range slices.Sorted(maps.Keys(abstractLists)) {
		if abstractLists[id].definedStyle == abstract.linkedStyle {
			return abstractLists[id]
		}
	}
	return abstract
}

// readDefinition consumes the w:lvl or w:lvlOverride at scanner.
func (l *listLevel) readDefinition(scanner *xmlscan.Scanner) {
	for depth := scanner.GetDepth(); scanner.NextChild(depth); {
		switch value := scanner.GetAttribute("w:val"); scanner.Name {
		case "w:lvl":
			l.readDefinition(scanner)
		case "w:start", "w:startOverride":
			start, _ := strconv.ParseUint(value, 10, 16) // an invalid value is clamped or 0
			l.start, l.restartsOnFirstUse = int(start), l.restartsOnFirstUse || scanner.Name == "w:startOverride"
		case "w:numFmt":
			l.numberFormat = value
		case "w:lvlText":
			l.labelTemplate = value
		case "w:isLgl":
			l.isLegal = isPropertyOn(scanner)
		case "w:suff":
			l.omitsSpace = value == "nothing"
		case "w:lvlRestart":
			limit, err := strconv.Atoi(value)
			l.hasRestartLimit, l.restartLimit = err == nil, limit
		case "w:rPr":
			l.labelProperties = scanner.ReadElement()
		}
	}
}

// parseLevelIndex parses a w:ilvl value. An invalid value is level 0.
func parseLevelIndex(value string) int {
	if len(value) != 1 || value[0] < '0' || value[0] >= '0'+listLevelCount {
		return 0
	}
	return int(value[0] - '0')
}

// listItem is the list and level of a paragraph. list is nil for a paragraph that is in no list.
type listItem struct {
	list  *list
	level int
}

func (item listItem) getLevel() *listLevel { return &item.list.levels[item.level] }

// findListItem returns the list item that paragraphProperties selects, directly or through a style.
func (p *Package) findListItem(paragraphProperties *properties) (listItem, error) {
	reference, styleID := paragraphProperties.numbering, paragraphProperties.styleID
	if reference.listID == noListID || reference.listID == "" && styleID == "" {
		return listItem{}, nil
	}
	lists, err := p.getLists()
	if err != nil || len(lists) == 0 {
		return listItem{}, err
	}
	if styleID != "" {
		if _, err := p.getStyles(); err != nil {
			return listItem{}, err
		}
		reference = p.resolveNumbering(reference, styleID)
	}
	if found := lists[reference.listID]; found != nil && reference.listID != noListID {
		return listItem{found, parseLevelIndex(reference.level)}, nil
	}
	return listItem{}, nil
}
