package pdf

import (
	"embed"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font/opentype"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/codec"
)

// courierFiles is Courier Prime, under the licence in fonts/OFL.txt.
//
//go:embed fonts/*.ttf
var courierFiles embed.FS

// styleNames is indexed by richtext.Bold and richtext.Italic.
var styleNames = [styleCount]string{"Regular", "Bold", "Italic", "BoldItalic"}

// fontFinder finds the outline of a character: in Courier Prime, else in the caller's font, else in the system's fonts.
// It opens a font only when a character needs it.
type fontFinder struct {
	courierFaces [styleCount]*typeface
	// customFace is nil unless the caller names a font.
	customFace     *typeface
	getSystemFonts func() (wide, narrow []systemFont)
}

func newFontFinder(script *richtext.Script, options codec.PrintOptions) (*fontFinder, error) {
	region := detectRegion(script)
	finder := &fontFinder{getSystemFonts: sync.OnceValues(func() (wide, narrow []systemFont) { return findSystemFonts(region) })}
	if options.FontName == "" {
		return finder, nil
	}
	var err error
	if finder.customFace, err = parseFace(strings.NewReader(options.FontData), region); err != nil {
		return nil, diagnostic.New(diagnostic.ReadFailed, "%s is not a TrueType or OpenType font: %v", options.FontName, err)
	}
	return finder, nil
}

// findGlyph returns r in style, fitted to a cell of width font units.
func (f *fontFinder) findGlyph(r rune, style richtext.Style, width float64) (result glyph, err error) {
	defer recoverFontPanic(&err)
	if unicode.IsSpace(r) || unicode.IsControl(r) {
		r = ' '
	}
	if requiresShaping(r) {
		return glyph{}, diagnostic.New(diagnostic.CannotRepresent, "cannot print %q (%U) in a PDF: its script needs right-to-left layout or glyph shaping", r, r).
			WithHint("export to html or docx, and print that file")
	}
	courierGlyph, isInCourier := buildGlyph(f.getCourierFace(style), r, width, 0)
	// Courier's version of a character that is set wide, such as “ in Chinese, is the final fallback.
	isWide := width == unitsPerEm && r != ' '
	if isInCourier && !isWide {
		return courierGlyph, nil
	}
	if result, ok := buildGlyph(f.customFace, r, width, style); ok {
		return result, nil
	}
	fonts, narrowFonts := f.getSystemFonts()
	if !isWide {
		fonts = narrowFonts
	}
	for _, font := range fonts {
		if result, ok := buildGlyph(font.getFace(), r, width, style); ok {
			return result, nil
		}
	}
	if isInCourier {
		return courierGlyph, nil
	}
	return glyph{}, diagnostic.New(diagnostic.CannotRepresent, "no font has an outline for %q (%U)", r, r).
		WithHint("install a font that has it, such as Noto Serif CJK for Chinese, or name a font file with %s", call.Input("font"))
}

func (f *fontFinder) getCourierFace(style richtext.Style) *typeface {
	if f.courierFaces[style] == nil {
		file, _ := courierFiles.Open("fonts/CourierPrime-" + styleNames[style] + ".ttf") // embedded, and tested to parse
		f.courierFaces[style], _ = parseFace(file.(opentype.Resource), "")
	}
	return f.courierFaces[style]
}

// requiresShaping reports whether r is in the blocks from Hebrew to Myanmar, in Khmer, or an Arabic presentation form.
func requiresShaping(r rune) bool {
	return r >= 0x0590 && r <= 0x109F || r >= 0x1780 && r <= 0x17FF || r >= 0xFB1D && r <= 0xFDFF || r >= 0xFE70 && r <= 0xFEFC
}

// detectRegion returns the suffix of the font family whose Chinese characters suit script: JP, KR or SC.
func detectRegion(script *richtext.Script) string {
	const sampleSize = 200
	for _, paragraph := range script.Paragraphs[:min(len(script.Paragraphs), sampleSize)] {
		for _, r := range paragraph.Content {
			switch {
			case r >= 0x3041 && r <= 0x3096:
				return "JP"
			case r >= 0xAC00 && r <= 0xD7A3:
				return "KR"
			}
		}
	}
	return "SC"
}
