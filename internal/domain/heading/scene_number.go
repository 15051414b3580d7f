package heading

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// SceneNumber is the parsed number of a scene heading.
type SceneNumber struct {
	// Episode is -1 for a number without an episode prefix.
	Episode, Scene int
	// Suffix identifies an inserted scene: "A" or "-1".
	Suffix string
}

// ParseSceneNumber returns the number in the heading of fields, and false if it has no numeric one.
func ParseSceneNumber(fields document.Fields) (SceneNumber, bool) {
	spans := parseNumber(fields.Text)
	number := SceneNumber{-1, spans.scene.value, spans.suffix.GetText(fields.Text)}
	if spans.episode.Len() > 0 {
		number.Episode = spans.episode.value
	}
	return number, spans.scene.Len() > 0
}

// IsSubdivision reports whether the heading text is numbered as a part of a scene, as in 5-6-1, and not as a scene that
// was inserted, such as 12A.
func IsSubdivision(text string) bool {
	spans := parseNumber(text)
	return spans.episode.Len() > 0 && textutil.IsOneOf(dashes+".", textutil.GetFirstRune(spans.suffix.GetText(text))) || HasUnparsedLevel(text)
}

// HasUnparsedLevel reports whether the number in the heading text is followed by a further level that is not its suffix:
// 82E.a, s1_st2, 6- 3- 1, 6-3-闪1.
func HasUnparsedLevel(text string) bool {
	rest := text[parseNumber(text).value.End:]
	if textutil.HasAnyPrefix(rest, "_", ".") {
		return unicode.IsLower(textutil.GetFirstRune(rest[1:]))
	}
	rest, ok := strings.CutPrefix(rest, "-")
	digitIndex := strings.IndexFunc(rest, textutil.IsDigit)
	return ok && digitIndex >= 0 && digitIndex <= len("闪回")
}

// HasTrailingNumber reports whether the heading text has a production number, as in "INT. PIER - DAY #12#".
func HasTrailingNumber(text string) bool { return parseNumber(text).isTrailing }

// HasAmbiguousNumber reports whether the number in the heading text runs into digits of the location, as in 1-208号病房.
func HasAmbiguousNumber(text string) bool { return parseNumber(text).ambiguousDigits.Len() > 0 }

// SeparateNumber returns fields with a space after its scene number, if that is ambiguous and can be sceneNumber.
// Otherwise it returns fields unchanged.
func SeparateNumber(fields document.Fields, sceneNumber int) document.Fields {
	digits, expected := parseNumber(fields.Text).ambiguousDigits, strconv.Itoa(sceneNumber)
	if digits.Len() > len(expected) && strings.HasPrefix(digits.GetText(fields.Text), expected) {
		fields.Text = document.InsertText(fields.Text, digits.Start+int32(len(expected)), " ")
	}
	return fields
}

func newAmbiguousNumberError(text string) error {
	return diagnostic.New(diagnostic.CannotRepresent, "in heading %q, nothing separates the scene number from the digits of the location", text).
		WithHint("add a space after the scene number with set heading")
}

// MatchNumber compares the number in the heading text with reference, which is a scene number in any spelling: 12A,
// #12A#, 3-2, 3—2, 第3集第2场. episodeNumber is the number of the scene's episode. isMatch is also true if only one of the
// two has an episode prefix, which agrees with episodeNumber if it is that of reference. isExact is then false.
func MatchNumber(text string, episodeNumber int, reference string) (isMatch, isExact bool) {
	reference = strings.Trim(reference, "#")
	if typed := GetPart(document.Fields{Text: text}, Number); typed == "" || strings.EqualFold(typed, reference) {
		return typed != "", typed != ""
	}
	actual, isNumeric := ParseSceneNumber(document.Fields{Text: text})
	expected, isValid := ParseNumberReference(reference)
	getSuffix := func(number SceneNumber) string { return strings.TrimLeft(number.Suffix, ". "+dashes) }
	if !isNumeric || !isValid || actual.Scene != expected.Scene || !strings.EqualFold(getSuffix(actual), getSuffix(expected)) {
		return false, false
	}
	isExact = actual.Episode == expected.Episode
	return isExact || expected.Episode < 0 || actual.Episode < 0 && expected.Episode == episodeNumber, isExact
}

// ParseNumberReference parses text as a numeric scene number and nothing else, with or without a label.
func ParseNumberReference(text string) (SceneNumber, bool) {
	for _, candidate := range [...]string{text, "场" + text} {
		if spans, ok := parseLeadingNumber(candidate); ok && spans.rest.Len() == 0 {
			return ParseSceneNumber(document.Fields{Text: candidate})
		}
	}
	return SceneNumber{}, false
}

// RenumberScene returns fields with the scene number number, in its existing style. If fields has no number, the style
// is that of sample or else the default for the heading's language. It fails rather than change an ambiguous number.
func RenumberScene(fields document.Fields, number SceneNumber, sample document.Fields) (document.Fields, error) {
	spans := parseNumber(fields.Text)
	if digits := spans.ambiguousDigits.GetText(fields.Text); digits != "" {
		if !strings.HasPrefix(digits, strconv.Itoa(number.Scene)+number.Suffix) {
			return fields, newAmbiguousNumberError(fields.Text)
		}
		number.Scene = spans.scene.value
	}
	if sampleSpans := parseNumber(sample.Text); !spans.isPresent() && sampleSpans.isPresent() {
		text := sampleSpans.replaceRest(sample.Text, fields.Text)
		if !sampleSpans.isTrailing {
			text = text[sampleSpans.whole.Start:]
		}
		if spans = parseNumber(text); spans.isPresent() {
			fields.Text = text
		}
	}
	value := FormatNumeral(spans.scene.GetText(fields.Text), number.Scene) + number.Suffix
	switch {
	case number.Episode >= 0 && spans.episode.Len() > 0:
		value = FormatNumeral(spans.episode.GetText(fields.Text), number.Episode) + fields.Text[spans.episode.End:spans.scene.Start] + value
	case number.Episode >= 0:
		value = strconv.Itoa(number.Episode) + "-" + strconv.Itoa(number.Scene) + number.Suffix
	}
	fields.Text = replaceNumber(fields.Text, value)
	return fields, nil
}

// replaceNumber returns the heading text with the scene number value, or with none if value is "".
func replaceNumber(text, value string) string {
	switch number := parseNumber(text); {
	case value == "" && number.isTrailing:
		return strings.TrimSpace(number.rest.GetText(text) + text[number.whole.End:])
	case value == "":
		return text[:number.whole.Start] + number.rest.GetText(text)
	case number.isPresent():
		return document.ReplaceSpan(text, number.value, value)
	case text == "":
		return value
	case textutil.HasHan(text) && !parseParts(text, number.rest).hasSettingPrefix:
		return value + " " + text
	}
	return text + " #" + value + "#"
}

// replaceRest returns text, which n was parsed from, with everything but the number replaced by rest.
func (n numberSpans) replaceRest(text, rest string) string {
	switch {
	case rest == "" && !n.isTrailing:
		return text[:n.whole.End] + text[max(n.rest.End, n.whole.End):]
	case n.isTrailing:
		return rest + cmp.Or(text[n.rest.End:n.whole.Start], " ") + n.whole.GetText(text)
	case n.rest.Len() == 0:
		return text + " " + rest
	case n.rest.Start == n.value.End && !textutil.IsHan(textutil.GetFirstRune(rest)):
		rest = " " + rest
	}
	return document.ReplaceSpan(text, n.rest, rest)
}
