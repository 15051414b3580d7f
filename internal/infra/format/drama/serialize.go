package drama

import (
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/blockwriter"
)

// SerializeBlock implements [blockwriter.Format].
func (s *Source) SerializeBlock(e *document.Element, _ blockwriter.BlockContext) (string, error) {
	return s.SerializeElement(e, e.GetBlock())
}

// SerializeUneditedLine implements [blockwriter.Format].
func (s *Source) SerializeUneditedLine(e *document.Element, _ blockwriter.BlockContext) (string, error) {
	return s.SerializeElement(e, e.GetBlock())
}

// SerializeDeletion implements [blockwriter.Format]. The comments in block survive its deletion.
func (s *Source) SerializeDeletion(block document.Block, _ blockwriter.BlockContext) (string, error) {
	return s.extractComments(block.GetText(s.text)), nil
}

// SerializeElement returns the text of a block that parses as e at e's current position. original is the block of s to
// modify, and is empty for a new element. e may belong to a document of another format. An unedited line is returned
// unchanged, unless its new neighbors make an escape necessary.
func (s *Source) SerializeElement(e *document.Element, original document.Block) (string, error) {
	raw, notation, isLine := original.GetText(s.text), e.GetMarkup().Notation, e.GetLevel() == document.LineLevel
	lineEnding := "\n"
	if raw != "" && (notation != "" || !isLine) {
		lineEnding = blockwriter.DetectLineEnding(s.text, int(original.Start))
		notation = blockwriter.ConvertLineEndings(notation, lineEnding)
	}
	if s.extractComments(raw) != "" {
		notation = "" // the caller's notation would drop the comments
	}
	if isLine {
		text, err := s.serializeLine(e, original, notation)
		if err != nil {
			err = &document.ElementError{Element: e, Err: err}
		}
		return text, err
	}
	fields, text := e.GetFields(), notation
	if fields.Type == document.Episode && fields.Number == document.Unnumbered {
		fields.Number = int32(e.GetAddress().Episode)
	}
	var err error
	if !s.parsesAsHeading(notation, fields) {
		text, err = s.serializeHeading(raw, fields, sampleLanguage(e), lineEnding)
	}
	if err == nil && fields.Type == document.Scene {
		if err = s.checkNeighborHeadings(e, text); err != nil {
			err = &document.ElementError{Element: e, Err: err}
		}
	}
	return text, err
}

// sampleLanguage returns text in the language of e, a scene or episode whose heading may be only a number.
func sampleLanguage(e *document.Element) string {
	const maxChildCount = 3
	fields := e.GetFields()
	sample := fields.Text
	if textutil.HasHan(sample) {
		return sample
	}
	if lists := fields.GetLists(); len(lists.Details) > 0 {
		sample += lists.Details[0].Value
	} else if len(lists.Cast) > 0 {
		sample += lists.Cast[0].Name
	}
	if !e.GetState().IsNew() || sample != "" && fields.Type == document.Scene {
		return sample
	}
	children := e.GetChildren()
	for _, child := range children[:min(len(children), maxChildCount)] {
		sample += sampleLanguage(child)
	}
	return sample
}
