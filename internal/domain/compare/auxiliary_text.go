package compare

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
)

// ListAuxiliaryTexts returns the texts of d that are outside the script, such as its headers and footnotes.
func ListAuxiliaryTexts(d *document.Document) (texts []document.Property) {
	for _, file := range d.Files {
		if source, ok := file.Source.(document.PropertySource); ok {
			texts = append(texts, source.ListProperties()...)
		}
	}
	return slices.DeleteFunc(texts, func(property document.Property) bool { return !property.IsText })
}

// DescribeAuxiliaryDifferences returns a note that names the parts in which two results of [ListAuxiliaryTexts] differ,
// or nil if there is none.
func DescribeAuxiliaryDifferences(oldTexts, newTexts []document.Property) []string {
	const oldSide, newSide = 1, 2
	sidesByText := map[document.Property]int{}
	for side, texts := range map[int][]document.Property{oldSide: oldTexts, newSide: newTexts} {
		for _, text := range texts {
			sidesByText[text] |= side
		}
	}
	var parts []string
	for text, sides := range sidesByText {
		if sides != oldSide|newSide {
			parts = append(parts, text.Part)
		}
	}
	if slices.Sort(parts); parts == nil {
		return nil
	}
	return []string{"not shown: the drafts also differ outside the script, in: " + strings.Join(slices.Compact(parts), ", ")}
}

// MapEditedTexts returns the new value of each text in base that edited replaces everywhere by one other of the same part.
func MapEditedTexts(base, edited []document.Property) map[document.Property]string {
	newTexts := map[document.Property]string{}
	isKept := map[document.Property]bool{}
	for _, property := range edited {
		isKept[property] = true
	}
	for _, hunk := range diff.CompareSequences(base, edited) {
		newItems := groupByPart(edited[hunk.NewStart:hunk.NewEnd])
		for part, oldItems := range groupByPart(base[hunk.OldStart:hunk.OldEnd]) {
			for i, old := range oldItems {
				if old.IsText && !isKept[old] && len(oldItems) == len(newItems[part]) {
					newTexts[old] = newItems[part][i].Value
				}
			}
		}
	}
	return newTexts
}

func groupByPart(properties []document.Property) map[string][]document.Property {
	groups := map[string][]document.Property{}
	for _, property := range properties {
		groups[property.Part] = append(groups[property.Part], property)
	}
	return groups
}
