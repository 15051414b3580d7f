package manuscript

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/codec"
)

// Copy is a file in the manuscript's format that has some of its text.
type Copy struct {
	// Data is Content in the manuscript's encoding.
	Content, Data string
	// Source is parsed from Content.
	Source document.Source

	manuscript *Manuscript
	file       *file
}

func (m *Manuscript) newCopy(f *file) Copy { return Copy{f.content, f.data, f.source, m, f} }

// ApplyPatches returns c with patches applied, as for a [document.FileEdit].
func (c Copy) ApplyPatches(patches []document.Patch) (Copy, error) {
	return c.manuscript.editCopy(c.file, codec.Edit{Splice: document.NewSplice(c.file.text, patches...)})
}

func (m *Manuscript) editCopy(f *file, edit codec.Edit) (Copy, error) {
	change, err := m.editFile(f, f.name, edit)
	if err != nil {
		return Copy{}, err
	}
	return m.newCopy(change.after), nil
}

// CopyEpisodes returns a file with the source text of episodes, which may come from several files, and nothing of their
// deleted descendants. The file of the first episode supplies everything outside the script. omitsComments is
// [document.WriteOptions.OmitsComments].
func (m *Manuscript) CopyEpisodes(episodes []*document.Element, omitsComments bool) (Copy, error) {
	template := m.getOriginalFile(episodes[0])
	isInTemplate := func(episode *document.Element) bool { return episode != nil && m.getOriginalFile(episode) == template }
	isWholeFile := !isInTemplate(episodes[0].GetSibling(-1)) && !isInTemplate(episodes[len(episodes)-1].GetSibling(1)) &&
		episodes[len(episodes)-1].GetIndex()-episodes[0].GetIndex() == len(episodes)-1 &&
		!slices.ContainsFunc(episodes, func(episode *document.Element) bool { return !isInTemplate(episode) || episode.GetState().IsDirty() })
	if isWholeFile && !template.metadata.HasConcealedText {
		return m.newCopy(template), nil
	}
	return m.writeExcerpt(template, episodes[0].GetSource(), episodes, omitsComments)
}

// writeExcerpt writes episodes through source, the document's parse of template.
func (m *Manuscript) writeExcerpt(template *file, source document.Source, episodes []*document.Element, omitsComments bool) (Copy, error) {
	splice, err := source.WriteEpisodes(episodes, document.WriteOptions{IsExcerpt: true, OmitsComments: omitsComments})
	if err != nil {
		return Copy{}, err
	}
	return m.editCopy(template, codec.Edit{Splice: splice, NewFile: true, IsExcerpt: true})
}

// BuildEmptyCopy returns the content of a file with the styles and settings of the manuscript, and none of its text.
func (m *Manuscript) BuildEmptyCopy() (string, error) {
	if m.format.PlainText {
		return "", nil
	}
	empty, err := m.writeExcerpt(m.files[0], m.Document.GetSource(), nil, false)
	return empty.Content, err
}
