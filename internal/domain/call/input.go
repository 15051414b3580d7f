package call

import "strings"

// Input is the name of an input, for use in a message or a note. Only a front end knows how its caller writes an input, so
// an Input formats as a placeholder, which the front end replaces with [ExpandInputs].
type Input string

// The delimiters of a placeholder are noncharacters, which Unicode reserves for internal use.
const placeholderOpen, placeholderClose = "\uFDD0", "\uFDD1"

func (name Input) String() string { return placeholderOpen + string(name) + placeholderClose }

// ExpandInputs returns text with the placeholder of each [Input] replaced by formatInput of its name.
func ExpandInputs(text string, formatInput func(name string) string) string {
	before, rest, _ := strings.Cut(text, placeholderOpen)
	name, after, isClosed := strings.Cut(rest, placeholderClose)
	if !isClosed {
		return text
	}
	return before + formatInput(name) + ExpandInputs(after, formatInput)
}
