// Package manuscript connects a document to the file or directory that stores it, and to its history.
//
// [Open] reads a manuscript, and [OpenLocked] reads one that is to be written. Operations edit its Document in memory.
// [Manuscript.BuildDraft] or [Manuscript.BuildUndoDraft] then computes and verifies the resulting files, and
// [Manuscript.SaveDraft] writes them. A dry run omits only that last step.
package manuscript

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/doctool/doctool/internal/domain/changeset"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/parallel"
	"github.com/doctool/doctool/internal/infra/charset"
	"github.com/doctool/doctool/internal/infra/format"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/storage"
)

// Options identifies a manuscript and how to read it.
type Options struct {
	// Path names a file or a directory.
	Path string
	// Format overrides the format that the extension implies, and Encoding overrides UTF-8.
	Format, Encoding string
	// Notation overrides the grammar that the content of a text or Word file implies.
	Notation string
	// Alias, if set, is the name that a file stands for. It gives the episode number, and the format if Path does not.
	Alias string
	// Root, if set, is the base of a relative Path, and confines all file access.
	Root string
	// Force allows saving a file that a word processor has open, and replacing the target of [Manuscript.SaveDraftAs].
	Force bool
}

// Manuscript is a document and the files that it was read from.
type Manuscript struct {
	Document *document.Document
	// IgnoredFiles holds the sorted names of the files in a directory manuscript that are not part of Document.
	IgnoredFiles []string

	options Options
	format  *format.Format
	charset charset.Charset
	// directory holds the lock and the history. File names are relative to it.
	directory   *storage.Directory
	isDirectory bool
	// files is in the order of Document.Files.
	files []*file

	history historyCache
	// linksByRevision caches the chain of changes from a revision to the current one.
	linksByRevision map[string][]changeset.Link
}

// Open reads a manuscript. It creates nothing and takes no lock.
func Open(options Options) (*Manuscript, error) {
	m, fileName, err := locateManuscript(options)
	if err == nil {
		err = m.loadDocument(fileName)
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

// OpenLocked acquires the write lock and reads a manuscript. The caller must call [Manuscript.Close].
func OpenLocked(ctx context.Context, options Options) (*Manuscript, error) {
	m, fileName, err := locateManuscript(options)
	if err != nil {
		return nil, err
	}
	if err := m.directory.Lock(ctx); err != nil {
		return nil, err
	}
	// Deferred, so that a server also releases the lock after a panic in a parser.
	defer func() {
		if m.Document == nil {
			m.Close()
		}
	}()
	if err := m.loadDocument(fileName); err != nil {
		return nil, err
	}
	return m, nil
}

// Close releases the lock, if m holds it.
func (m *Manuscript) Close() { m.directory.Unlock() }

// GetName returns the directory's name, or the file's name without its extension.
func (m *Manuscript) GetName() string {
	if m.isDirectory {
		return filepath.Base(m.directory.GetPath(""))
	}
	return getStem(m.files[0].name)
}

// GetFormat returns the format that the manuscript was read in.
func (m *Manuscript) GetFormat() *format.Format { return m.format }

// GetMetadata returns the metadata of the manuscript's first file.
func (m *Manuscript) GetMetadata() codec.Metadata { return m.files[0].metadata }

// OwnsPath reports whether a file at filePath is, or would become, a file of the manuscript or of its history.
func (m *Manuscript) OwnsPath(filePath string) bool {
	resolved, err := storage.ResolvePath(m.options.Root, filePath)
	if err != nil {
		return false
	}
	if m.directory.IsInternalPath(resolved) {
		return true
	}
	if info, err := storage.StatPath(m.options.Root, filePath); err == nil {
		return slices.ContainsFunc(m.files, func(f *file) bool { return f.stored.IsSameFile(info) })
	}
	directory, name := findHistoryDirectory(m.options.Root, resolved)
	return m.isDirectory && directory == m.directory.GetPath("") && m.isEpisodeName(name)
}

// locateManuscript resolves options to a Manuscript without a document. fileName is relative to the manuscript's
// directory, and empty for a directory manuscript.
func locateManuscript(options Options) (m *Manuscript, fileName string, err error) {
	m = &Manuscript{options: options, linksByRevision: map[string][]changeset.Link{}}
	if m.charset, err = charset.LookupCharset(options.Encoding); err != nil {
		return nil, "", err
	}
	if options.Format != "" {
		if m.format, err = format.GetEditableByName(options.Format); err != nil {
			return nil, "", err
		}
	}
	resolved, err := storage.ResolvePath(options.Root, options.Path)
	if err != nil {
		return nil, "", err
	}
	directory := resolved
	info, err := storage.StatPath(options.Root, resolved)
	if m.isDirectory = err == nil && info.IsDir(); !m.isDirectory {
		directory, fileName = findHistoryDirectory(options.Root, resolved)
	}
	m.directory = storage.NewDirectory(directory, options.Root)
	if errors.Is(err, fs.ErrNotExist) {
		// The journal of an unfinished save may create the file.
		if _, err := m.directory.ReadFile(fileName); errors.Is(err, fs.ErrNotExist) {
			return nil, "", newNotFoundError(options, resolved)
		}
	}
	return m, fileName, nil
}

func (m *Manuscript) loadDocument(fileName string) error {
	storedFiles, err := m.readFiles(fileName)
	if err != nil {
		return err
	}
	m.files, err = parallel.MapItems(storedFiles, minFilesPerWorker, func(stored *storage.File) (*file, error) {
		f, err := m.loadFile(stored.Name, stored.Data)
		if err == nil {
			f.stored = stored
		}
		return f, err
	})
	if err == nil {
		m.Document = m.buildDocument(m.files)
	}
	return err
}

// readFiles reads the manuscript's files and determines m.format.
func (m *Manuscript) readFiles(fileName string) ([]*storage.File, error) {
	if m.isDirectory {
		return m.readDirectory()
	}
	stored, err := m.directory.ReadFile(fileName)
	if err != nil {
		return nil, err
	}
	// The extension of a symbolic link takes precedence over its target's, because the caller sees the link.
	m.format = cmp.Or(m.format, format.FindEditableByFileName(filepath.ToSlash(m.options.Path)), format.FindEditableByFileName(m.getFormatFileName(fileName)))
	if m.format == nil {
		return nil, format.NewUnknownFormatError(path.Base(fileName), stored.Data)
	}
	return []*storage.File{stored}, nil
}

func (m *Manuscript) buildDocument(files []*file) *document.Document {
	documentFiles := make([]document.File, len(files))
	for i, f := range files {
		documentFiles[i] = document.File{Name: f.name, EpisodeNumber: f.episodeNumber, Source: f.source, IsBinary: m.format.Binary}
	}
	if m.isDirectory {
		document.ShareSpeakerIndex(documentFiles)
		markPendingRemovals(documentFiles, files)
	} else {
		documentFiles[0].Name = path.Base(files[0].name)
		if !heading.IsEpisodeFileName(cmp.Or(m.options.Alias, files[0].name)) {
			documentFiles[0].EpisodeNumber = document.Unnumbered
		}
	}
	return document.New(documentFiles, m.computeRevision(files), m.isDirectory)
}

func (m *Manuscript) indexFilesByName() map[string]*file {
	filesByName := make(map[string]*file, len(m.files))
	for _, f := range m.files {
		filesByName[f.name] = f
	}
	return filesByName
}

// GetContainer returns the container of the manuscript's first file.
func (m *Manuscript) GetContainer() codec.Container { return m.files[0].container }
