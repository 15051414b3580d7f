package selector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
)

// reportUnknownValues lists the values that a part of the headings has, if s compares it with one that no scene has.
func (s *Selection) reportUnknownValues() (advice Advice) {
	scenes := s.resolver.Document.GetScenes()
	for _, c := range s.comparisons {
		isHeadingPart := slices.Contains([]field.Field{field.Setting, field.Location, field.Time, field.TypedSetting, field.TypedTime, field.Act}, c.field)
		if !isHeadingPart || c.operator != "=" || slices.ContainsFunc(scenes, c.isSatisfiedBy) {
			continue
		}
		note := fmt.Sprintf("no scene has %s=%s", c.field, c.value)
		if values := listDistinctValues(scenes, c.field); len(values) > 0 {
			note += fmt.Sprintf("; the values are %q", document.TruncateText(strings.Join(values, ", "), 120))
		}
		advice.Notes = append(advice.Notes, note)
	}
	return advice
}

// listDistinctValues returns the non-empty values of f in elements, in the order in which they first occur.
func listDistinctValues(elements []*document.Element, f field.Field) (values []string) {
	isListed := map[string]bool{"": true}
	for _, element := range elements {
		if value := f.FormatElement(element); !isListed[value] {
			values, isListed[value] = append(values, value), true
		}
	}
	return values
}
