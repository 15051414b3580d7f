package docx

import (
	"strconv"
	"strings"
)

// The characters of the Symbol font from 0x20 to 0x7E, and from 0xA0 to 0xE5.
const (
	lowSymbolCharacters  = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
	highSymbolCharacters = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑"
)

// decodeSymbol returns the character of a w:sym, whose code is in hexadecimal. A glyph of another symbol
// font, such as Wingdings, has no known equivalent and keeps its private-use code.
func decodeSymbol(font, code string) string {
	const privateUseOffset = 0xF000
	value, err := strconv.ParseUint(code, 16, 16)
	if err != nil {
		return ""
	}
	if value < 0x100 {
		value += privateUseOffset
	}
	characters, index := []rune(lowSymbolCharacters), int(value)-privateUseOffset-0x20
	if index >= 0x80 {
		characters, index = []rune(highSymbolCharacters), index-0x80
	}
	if strings.EqualFold(font, "Symbol") && index >= 0 && index < len(characters) {
		return string(characters[index])
	}
	return string(rune(value))
}
