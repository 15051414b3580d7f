package fdx

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/mem"
)

// Blank is a file with no paragraphs.
const Blank = `<?xml version="1.0" encoding="UTF-8" standalone="no" ?>
<FinalDraft DocumentType="Script" Template="No" Version="1">
  <Content>
  </Content>
</FinalDraft>
`

// Codec implements [codec.Codec] for Final Draft.
type Codec struct{}

// BuildBlankFile implements [codec.Codec].
func (Codec) BuildBlankFile(codec.Notation) string { return Blank }

// Open implements [codec.Codec].
func (Codec) Open(content string, _ codec.OpenOptions) (codec.Container, error) {
	return openContainer(content), nil
}

// container is a file with its title page hoisted and its anchors' values extracted.
type container struct {
	text    string
	anchors []anchor
}

func openContainer(content string) container {
	text := hoistTitlePage(content)
	anchors, removals := findAnchors(text)
	return container{document.PatchText(text, removals), anchors}
}

func (c container) GetText() string { return c.text }

func (c container) Parse(text string) (document.Source, codec.Metadata, error) {
	source, err := Parse(text)
	if err != nil {
		return nil, codec.Metadata{}, err
	}
	if text == c.text {
		source.anchors = c.anchors
	}
	metadata := codec.Metadata{Notation: codec.Screenplay}
	for _, a := range c.anchors {
		if a.kind == scriptNoteAnchor {
			note := getElementText(c.text, strings.LastIndexByte(c.text[:a.textOffset], '<'))
			metadata.ExtraData = append(metadata.ExtraData, `script note "`+note+`"`)
		}
	}
	return source, metadata, nil
}

func (c container) ApplyEdit(edit codec.Edit) (codec.Container, []string, error) {
	text := mem.ViewAsString(edit.Splice.AppendTo(nil))
	if edit.NewFile {
		return container{text: removePrivateData(text, edit.IsExcerpt)}, nil, nil
	}
	text, added, err := extractAddedAnchors(edit.Splice, text)
	if err != nil {
		return nil, nil, err
	}
	edited := container{text, added}
	notes := slices.Concat(describeRemovedTags(c.text, text), describeRetainedContent(c.text, text))
	if len(c.anchors) == 0 {
		return edited, notes, nil
	}
	copies := indexCopies(edit.Splice)
	edited.anchors = relocateAnchors(c.anchors, copies)
	if !edit.TextOnly && len(edited.anchors) > 0 {
		notes = append(notes, shiftAnchors(edited.anchors, newOffsetMap(c.text, text, copies))...)
	}
	if len(added) > 0 {
		edited.anchors = append(edited.anchors, added...)
		slices.SortFunc(edited.anchors, compareTextOffsets)
		sortDeletionMarks(edited.anchors)
	}
	return edited, notes, nil
}

func (c container) Encode() (string, error) {
	return restoreTitlePage(insertAnchors(c.text, c.anchors))
}

// IsReversible is false with anchors: a range that a deletion collapsed cannot be recomputed.
func (c container) IsReversible() bool { return len(c.anchors) == 0 }

func (container) CheckRemovable() error { return nil }
