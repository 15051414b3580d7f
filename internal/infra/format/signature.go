package format

import (
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
)

const zipSignature = "PK\x03\x04"

// CheckSignature returns a BAD_FORMAT error if data, the bytes of the file called name, starts with the signature of
// another file type.
func (f *Format) CheckSignature(name, data string) error {
	if f.Binary && strings.HasPrefix(data, zipSignature) {
		return nil
	}
	return checkForeignSignature(name, data)
}

// NewUnknownFormatError returns the error for a file whose name has no editable format's extension.
func NewUnknownFormatError(name, data string) error {
	if err := checkForeignSignature(name, data); err != nil {
		return err
	}
	var extensions []string
	for _, f := range GetEditable() {
		extensions = append(extensions, f.Extensions...)
	}
	return diagnostic.New(diagnostic.BadFormat, "cannot infer the format of %s from its extension", name).
		WithHint("end it in %s, or give %s %s", strings.Join(extensions, " "), call.Input("input_format"), strings.Join(GetEditableNames(), "|"))
}

// checkForeignSignature returns an error that names the type of data, if it is a known binary or rich-text type.
func checkForeignSignature(name, data string) error {
	var fileType, hint string
	switch {
	case strings.HasPrefix(data, zipSignature):
		if actual := FindBySignature(data); actual != nil {
			return diagnostic.New(diagnostic.BadFormat, "%s is a %s file", name, actual.Title).
				WithSuggestions(call.SuggestRetry("read it as one", "input_format", actual.Name))
		}
		return diagnostic.New(diagnostic.BadFormat, "%s is a zip archive, not a script", name).
			WithHint("unpack it, or export the script from its program as .docx, .fdx or .fountain")
	case strings.HasPrefix(data, "%PDF-"):
		fileType, hint = "a PDF", "use the file that it was printed from"
	case strings.HasPrefix(data, "\xD0\xCF\x11\xE0"):
		fileType, hint = "a legacy .doc or .wps file, or has a password", "save it from Word or WPS as a .docx without a password"
	case strings.HasPrefix(data, `{\rtf`):
		fileType, hint = "RTF", "save it as .docx, or as plain text"
	default:
		return nil
	}
	return diagnostic.New(diagnostic.BadFormat, "%s is %s, which doctool cannot edit", name, fileType).WithHint("%s", hint)
}
