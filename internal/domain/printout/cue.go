package printout

import (
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/richtext"
)

// ReadCue returns the printed cue of element with its extensions, such as "MARA (CONT'D)", or "" if it is not a speech.
func ReadCue(element *document.Element) string {
	if element.GetType() == document.Dialogue {
		for _, paragraph := range AppendParagraphs(nil, element) {
			if paragraph.Kind == richtext.Character {
				return paragraph.Content
			}
		}
	}
	return ""
}
