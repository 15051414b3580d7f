package manuscript

import (
	"cmp"

	"github.com/cespare/xxhash/v2"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/parallel"
	"github.com/doctool/doctool/internal/infra/charset"
	"github.com/doctool/doctool/internal/infra/format"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/storage"
)

// file is an immutable version of one file of a manuscript. Its bytes decode to its content, which its container opens.
// The container's text is what spans and hunks refer to, and parses to source.
type file struct {
	// name is relative to the manuscript's directory, with forward slashes.
	name string
	// episodeNumber is the number in name, or [document.Unnumbered].
	episodeNumber int32

	data, content, text string
	// hash is the XXH64 of data.
	hash      uint64
	charset   charset.Charset
	container codec.Container
	source    document.Source
	metadata  codec.Metadata

	// stored is nil unless this version was read from disk.
	stored *storage.File
}

// getAuxiliaryText returns the end of the text that is not part of the source, such as the other parts of a package.
func (f *file) getAuxiliaryText() string { return f.text[len(f.source.GetText()):] }

const (
	minFilesPerWorker = 4
	// minConcurrentSize is the text size from which a file is parsed concurrently with its encoding and hashing.
	minConcurrentSize = 256 << 10
)

// loadFile decodes and parses data, the bytes of the file called name, in the manuscript's format.
func (m *Manuscript) loadFile(name, data string) (*file, error) {
	if err := m.format.CheckSignature(name, data); err != nil {
		return nil, err
	}
	f := &file{name: name, data: data, content: data}
	if !m.format.Binary {
		f.charset = m.charset.ApplyByteOrderMark(data)
		f.content = f.charset.DecodeText(data)
		if err := f.charset.ValidateText(name, data, f.content); err != nil {
			return nil, err
		}
	}
	var err error
	options := codec.OpenOptions{Extension: format.GetExtension(m.getFormatFileName(name)), FormatInferred: m.options.Format == "", Notation: codec.Notation(m.options.Notation)}
	if f.container, err = m.format.Codec.Open(f.content, options); err != nil {
		return nil, m.addFileName(name, err)
	}
	f.text, f.hash = f.container.GetText(), xxhash.Sum64String(data)
	return f, m.parseFile(f)
}

// parseFile sets the fields of f that follow from its name, container and text.
func (m *Manuscript) parseFile(f *file) (err error) {
	f.episodeNumber = parseEpisodeNumber(f.name)
	if !m.isDirectory && m.options.Alias != "" {
		f.episodeNumber = parseEpisodeNumber(m.options.Alias)
	}
	f.source, f.metadata, err = f.container.Parse(f.text)
	return m.addFileName(f.name, err)
}

// editFile returns the change that applies edit to old and names the result name. Its new file is old itself if neither
// the name nor the bytes differ.
func (m *Manuscript) editFile(old *file, name string, edit codec.Edit) (fileChange, error) {
	if err := storage.CheckSize(name+" after the edit", int64(edit.Splice.Len())); err != nil {
		return fileChange{}, err
	}
	edit.Splice = edit.Splice.ExtendTo(old.text)
	container, notes, err := old.container.ApplyEdit(edit)
	if err != nil {
		return fileChange{}, m.addFileName(name, err)
	}
	edited := &file{name: name, text: container.GetText(), charset: old.charset, container: container}
	var parseErr, encodeErr error
	parse := func() { parseErr = m.parseFile(edited) }
	encode := func() { encodeErr = m.encodeFile(edited, old, edit.Splice) }
	if len(edited.text) >= minConcurrentSize {
		parallel.RunAll(parse, encode)
	} else if encode(); encodeErr == nil {
		parse()
	}
	if !edit.NewFile && name == old.name && edited.data == old.data {
		edited = old
	}
	return fileChange{before: old, after: edited, splice: edit.Splice, notes: notes}, cmp.Or(encodeErr, parseErr)
}

// encodeFile sets the content, data and hash of edited, whose text splice produced from that of old.
func (m *Manuscript) encodeFile(edited, old *file, splice *document.Splice) (err error) {
	if edited.content, err = edited.container.Encode(); err != nil {
		return err
	}
	edited.data = edited.content
	if !m.format.Binary {
		if edited.data, err = encodeContent(edited, old, splice); err != nil {
			return err
		}
		err = edited.charset.ValidateEditedText(edited.name, edited.content)
	}
	edited.hash = xxhash.Sum64String(edited.data)
	return cmp.Or(storage.CheckSize(edited.name+" after the edit", int64(len(edited.data))), err)
}

// encodeContent encodes edited.content in its charset, copying the bytes of old wherever the content is unchanged.
func encodeContent(edited, old *file, splice *document.Splice) (string, error) {
	if edited.charset.IsVerbatim() {
		return edited.content, nil
	}
	if splice.Original != old.content || !splice.ProducesText(edited.content) {
		splice = document.NewReplacementSplice(old.content, edited.content)
	}
	return edited.charset.EncodeSplice(edited.name, old.data, splice)
}

// addFileName prefixes err, which may be nil, with name if the manuscript is a directory.
func (m *Manuscript) addFileName(name string, err error) error {
	if err == nil || !m.isDirectory {
		return err
	}
	return diagnostic.WithLocation(name, err)
}

// getFormatFileName returns name or, if its extension is no format's, the alias of the manuscript.
func (m *Manuscript) getFormatFileName(name string) string {
	if m.options.Alias == "" || format.FindEditableByFileName(name) != nil {
		return name
	}
	return m.options.Alias
}
