package export

import (
	"cmp"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/parallel"
	"github.com/doctool/doctool/internal/infra/format/codec"
)

// parsedFile is an opened file of an editable format.
type parsedFile struct {
	container codec.Container
	metadata  codec.Metadata
	document  *document.Document
}

func openFile(fileCodec codec.Codec, content string, options codec.OpenOptions) (parsedFile, error) {
	container, err := fileCodec.Open(content, options)
	if err != nil {
		return parsedFile{}, err
	}
	return parseFile(container)
}

func parseFile(container codec.Container) (parsedFile, error) {
	source, metadata, err := container.Parse(container.GetText())
	if err != nil {
		return parsedFile{}, err
	}
	return parsedFile{container, metadata, newDocument(source)}, nil
}

// fileBuilder appends elements to a blank file of an editable format.
type fileBuilder struct {
	parsedFile
	// firstEpisode is the headingless episode that the blank file starts with.
	firstEpisode *document.Element
	// episode and scene receive the next scene and line.
	episode, scene *document.Element
}

// newFileBuilder returns a builder for content, a file with no script in it.
func newFileBuilder(fileCodec codec.Codec, content string, options codec.OpenOptions) (*fileBuilder, error) {
	blank, err := openFile(fileCodec, content, options)
	if err != nil {
		return nil, err
	}
	episode := blank.document.GetEpisodes()[0]
	return &fileBuilder{parsedFile: blank, firstEpisode: episode, episode: episode, scene: episode.GetChildren()[0]}, nil
}

func newDocument(source document.Source) *document.Document {
	return document.New([]document.File{{EpisodeNumber: document.Unnumbered, Source: source}}, "", false)
}

// normalizeFields returns fields as the target would write and parse them in a new element.
func (b *fileBuilder) normalizeFields(fields document.Fields) (document.Fields, error) {
	return b.document.GetSource().NormalizeFields(document.Block{}, fields)
}

// newElement returns an element with fields, which must be normalized, for [fileBuilder.appendElements]. It is written
// as notation if that parses to fields. newElement is safe for concurrent use.
func (b *fileBuilder) newElement(fields document.Fields, notation string) *document.Element {
	return document.NewElement(b.firstEpisode.GetChildren()[0], fields, notation)
}

// appendElements appends each of elements under the last element of the level above it.
func (b *fileBuilder) appendElements(elements []*document.Element) {
	for len(elements) > 0 {
		first, parent, count := elements[0], b.scene, 1
		switch first.GetLevel() {
		case document.EpisodeLevel:
			parent, b.episode, b.scene = b.document.GetRoot(), first, first.GetChildren()[0]
		case document.SceneLevel:
			parent, b.scene = b.episode, first
		default:
			for count < len(elements) && elements[count].GetLevel() == document.LineLevel {
				count++
			}
		}
		parent.GetEditor().InsertChildren(len(parent.GetSlots()), elements[:count]...)
		elements = elements[count:]
	}
}

// buildContent serializes the elements, verifies the round trip and returns the file's content.
func (b *fileBuilder) buildContent() (string, error) {
	// Ahead of an episode heading, the blank file's own episode is front matter.
	switch scenes := b.firstEpisode.GetChildren(); {
	case b.episode == b.firstEpisode:
	case len(scenes) == 1 && scenes[0].IsEmptyOpening():
		b.firstEpisode.GetEditor().DeleteElement()
	default:
		b.firstEpisode.GetEditor().SetFields(document.Fields{Type: document.Episode, Headingless: true, Number: 0})
	}
	b.document.UpdateIndexes()
	splice, err := b.document.GetSource().WriteEpisodes(b.document.GetEpisodes(), document.WriteOptions{})
	if err != nil {
		return "", err
	}
	if err := document.CheckGrowth(int64(splice.Len())); err != nil {
		return "", err
	}
	edited, _, err := b.container.ApplyEdit(codec.Edit{Splice: splice})
	if err != nil {
		return "", err
	}
	var content string
	var encodeErr error
	parallel.RunAll(func() { err = b.verifyContainer(edited) }, func() { content, encodeErr = edited.Encode() })
	return content, cmp.Or(err, encodeErr)
}

// verifyContainer checks that edited parses to the elements of b.
func (b *fileBuilder) verifyContainer(edited codec.Container) error {
	written, err := parseFile(edited)
	if err != nil {
		return err
	}
	return document.VerifyRoundTrip(b.document, written.document)
}

// AddTitle returns blank, the content of a file with no script, with title on its title page.
func AddTitle(fileCodec codec.Codec, blank string, options codec.OpenOptions, title string) (string, error) {
	builder, err := newFileBuilder(fileCodec, blank, options)
	if err != nil {
		return "", err
	}
	if _, err := op.SetScriptTitle(builder.document, title); err != nil {
		return "", err
	}
	return builder.buildContent()
}
