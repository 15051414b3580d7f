package jsondoc

import (
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/format/inline"
)

// Blank is a script with no episodes.
const Blank = "{\n  \"doctool\": 1,\n  \"episodes\": []\n}\n"

// Codec implements [codec.Codec] for doctool JSON.
type Codec struct{}

// BuildBlankFile implements [codec.Codec].
func (Codec) BuildBlankFile(codec.Notation) string { return Blank }

// Open implements [codec.Codec].
func (Codec) Open(content string, _ codec.OpenOptions) (codec.Container, error) {
	return codec.NewTextContainer(content, parseWithMetadata), nil
}

func parseWithMetadata(text string) (document.Source, codec.Metadata, error) {
	source, err := Parse(text)
	if err != nil {
		return nil, codec.Metadata{}, err
	}
	metadata := codec.Metadata{Title: source.title, TitleSpan: source.titleSpan, InlineSyntax: inline.Fountain}
	for _, member := range source.getItems(source.root.object) {
		if member.key == customKey {
			metadata.ExtraData = append(metadata.ExtraData, text[member.start:member.value.End])
		}
	}
	return source, metadata, nil
}
