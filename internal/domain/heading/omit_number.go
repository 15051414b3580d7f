package heading

import "strings"

// OmitNumber returns the scene heading text without its typed number. The result is for comparing headings; use
// [SetPart] to write one.
func OmitNumber(text string) string {
	switch number := parseNumber(text); {
	case !number.isPresent():
		return text
	case number.isTrailing:
		return text[:number.rest.End] + text[number.whole.End:]
	default:
		return text[:number.whole.Start] + text[number.rest.Start:]
	}
}

// GetSlugline returns the scene heading text without its typed number and the punctuation that separates it.
func GetSlugline(text string) string { return strings.Trim(OmitNumber(text), " \t\u3000，,、：:") }
