package selector

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/heading"
)

// operatorCharacters are the characters that end the field name of a comparison.
const operatorCharacters = "=!<>"

// comparison is a predicate of the form FIELD OPERATOR VALUE, where the operator is =, !=, <, >, <= or >=. Text
// compares without case, and a list field equals a value if any of its items does.
type comparison struct {
	field           field.Field
	operator, value string
	// alternatives are other speakers that satisfy the comparison.
	alternatives []string
}

// SplitComparison returns the parts of text, a comparison. operator is "" if text has none.
func SplitComparison(text string) (name, operator, value string) {
	offset := strings.IndexAny(text, operatorCharacters)
	if offset < 0 {
		return text, "", ""
	}
	value = strings.TrimPrefix(text[offset+1:], "=")
	return strings.TrimSpace(text[:offset]), strings.Replace(text[offset:len(text)-len(value)], "==", "=", 1), strings.TrimSpace(value)
}

// SatisfiesOperator reports whether operator holds for two values whose order is as from [cmp.Compare].
func SatisfiesOperator(operator string, order int) bool {
	switch {
	case operator == "!=":
		return order != 0
	case order == 0:
		return strings.HasSuffix(operator, "=")
	}
	return order < 0 && operator[0] == '<' || order > 0 && operator[0] == '>'
}

func (s *Selector) parseComparisons() error {
	if names := s.spec.Speakers; len(names) > 0 {
		s.comparisons = append(s.comparisons, comparison{field.Speaker, "=", names[0], names[1:]})
	}
	for _, text := range s.spec.Where {
		name, operator, value := SplitComparison(text)
		if operator == "" {
			return diagnostic.New(diagnostic.Usage, "comparison %q has no operator", text).WithHint("write FIELD=VALUE, or use !=, < or >; %s searches text", call.Input("match"))
		}
		f, ok := field.ParseField(name)
		if !ok {
			return NewUnknownFieldError("where", name, s.spec.Where)
		}
		c := comparison{field: f, operator: operator, value: value}
		if err := c.validateOperands(); err != nil {
			return err
		}
		if f == field.Setting {
			c.value = normalizeSetting(c.value)
		}
		s.comparisons = append(s.comparisons, c)
	}
	return nil
}

func (c comparison) validateOperands() error {
	if c.operator == "!" {
		return diagnostic.New(diagnostic.Usage, `"!" is not a comparison operator`).WithHint("write %s!=%s", c.field, c.value)
	}
	if _, err := strconv.Atoi(c.value); c.field.IsNumeric() && err != nil {
		return diagnostic.New(diagnostic.Usage, "field %s is an integer, and cannot be compared with %q", c.field, c.value)
	}
	if lineType, _ := document.ParseType(strings.ToLower(c.value)); c.field == field.Type && lineType.GetLevel() != document.LineLevel {
		return diagnostic.New(diagnostic.Usage, "%q is not a line type", c.value).WithHint("the types are dialogue, action, transition, caption, lyric and note")
	}
	return nil
}

// normalizeSetting expands an abbreviation or Chinese name of a setting to the value that the field has.
func normalizeSetting(value string) string {
	switch strings.ToLower(strings.TrimSuffix(value, ".")) {
	case "int", "内", "内景":
		return "interior"
	case "ext", "外", "外景":
		return "exterior"
	}
	return value
}

// isSatisfiedBy evaluates c on element, which is at the level of c's field.
func (c comparison) isSatisfiedBy(element *document.Element) bool {
	if c.operator == "=" || c.operator == "!=" {
		return c.isEqual(element) == (c.operator == "=")
	}
	actual := c.field.FormatElement(element)
	order := compareNaturally(actual, c.value)
	return (actual != "" || order == 0) && SatisfiesOperator(c.operator, order)
}

func (c comparison) isEqual(element *document.Element) bool {
	equalsValue := func(actual string) bool { return document.IsSameName(actual, c.value) }
	switch {
	case c.field == field.Type:
		return equalsValue(element.GetType().String())
	case c.field == field.Speaker && c.value != "":
		return element.GetType() == document.Dialogue && (element.GetFields().IsSpokenBy(c.value) ||
			slices.ContainsFunc(c.alternatives, func(name string) bool { return element.GetFields().IsSpokenBy(name) }))
	case c.field == field.Act:
		return heading.IsSameAct(c.field.FormatElement(element), c.value)
	case c.field.IsNumeric():
		return compareNaturally(c.field.FormatElement(element), c.value) == 0
	case c.field.IsList() && c.value != "":
		items := c.field.GetValues(element.GetFields())
		if c.field == field.Cast && len(items) == 0 {
			items = field.ListSpeakers(element)
		}
		if c.field == field.State { // "少年，9岁" is two states
			for _, item := range items {
				items = append(items, SplitLists([]string{strings.NewReplacer("，", ",", "、", ",").Replace(item)})...)
			}
		}
		return slices.ContainsFunc(items, equalsValue)
	case c.field == field.Location || c.field == field.Time: // "码头/仓库" is two locations, and "NIGHT / LATER" two times
		// Text from a PDF can have Kangxi radicals, such as U+2F47, for the characters that they resemble.
		actual, expected := norm.NFKC.String(c.field.FormatElement(element)), norm.NFKC.String(c.value)
		return slices.ContainsFunc(append(strings.Split(actual, "/"), actual), func(part string) bool { return document.IsSameName(strings.TrimSpace(part), expected) })
	default:
		return equalsValue(c.field.FormatElement(element))
	}
}

// compareNaturally orders a and b by the numbers in them, so that 2-9 precedes 2-10. If either has no number, it
// compares the text without case.
func compareNaturally(a, b string) int {
	aNumbers, bNumbers := extractNumbers(a), extractNumbers(b)
	if len(aNumbers) == 0 || len(bNumbers) == 0 {
		return strings.Compare(strings.ToLower(a), strings.ToLower(b))
	}
	return slices.CompareFunc(aNumbers, bNumbers, func(x, y string) int {
		x, y = strings.TrimLeft(x, "0"), strings.TrimLeft(y, "0")
		return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(x, y))
	})
}
