package export

import (
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// convertScreenplay returns a request.Target file that displays the paragraphs of request.Elements. It parses that file,
// and reports each element that differs in it.
func convertScreenplay(request Request, comments storedComments) (Result, error) {
	s := screenplay{isPlainText: request.GetTargetName() == TextFormatName}
	s.paragraphs, s.elements = printout.AllocateParagraphs(request.Elements)
	if s.readExcerpt(request.Elements, comments); len(s.paragraphs) == 0 {
		return Result{}, nil
	}
	expected := s.hashLines()
	losses, omitted := s.losses, comments.listUnconvertedContent(request.Elements)
	content, err := request.Target.WriteScreenplay(s.paragraphs)
	if err != nil {
		return Result{}, s.locateError(err)
	}
	if err := document.CheckGrowth(int64(len(content))); err != nil {
		return Result{}, err
	}
	written, err := openFile(request.Target.Codec, content, codec.OpenOptions{Extension: request.Extension, Notation: codec.Screenplay})
	if err != nil {
		return Result{}, err
	}
	writtenElements := document.NewExcerpt(written.document.GetEpisodes())
	if comments, err = readStoredComments(writtenElements); err != nil {
		return Result{}, err
	}
	s.readExcerpt(writtenElements, comments)
	compareLines(expected, s.hashLines(), &losses)
	return Result{Content: content, Notes: losses.formatNotes(request.GetTargetName(), omitted, nil)}, nil
}

// locateError returns an error for the first element with a character that XML cannot hold, or else cause.
func (s screenplay) locateError(cause error) error {
	for i, p := range s.paragraphs {
		if err := xmlscan.ValidateText(p.Content); err != nil {
			return newUnexportableError(s.elements[i], err)
		}
	}
	return cause
}
