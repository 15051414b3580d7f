package manuscript

import (
	"cmp"
	"path/filepath"

	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format"
)

// GetDraftOptions returns the options that read another draft of the manuscript from draftPath. The draft is read like
// the manuscript, unless its own extension says otherwise.
func (o Options) GetDraftOptions(draftPath string) Options {
	name, draftFormat := cmp.Or(o.Alias, filepath.ToSlash(o.Path)), format.FindEditableByFileName(draftPath)
	hasExtension := format.FindEditableByFileName(name) != nil
	o.Path = draftPath
	if hasExtension {
		o.Alias = name
	}
	if draftFormat != nil && format.GetExtension(draftPath) != format.GetExtension(name) && (hasExtension || !draftFormat.PlainText) {
		o.Format = ""
	}
	return o
}

// HasSameNotation reports whether the elements of other are written as they would be in m.
func (m *Manuscript) HasSameNotation(other *Manuscript) bool {
	return m.format == other.format && m.GetMetadata().Notation == other.GetMetadata().Notation
}

// NewComparedDraft returns version, which is the document of m or an earlier one, with the conventions of its format.
func (m *Manuscript) NewComparedDraft(version *document.Document) compare.Draft {
	return compare.Draft{Document: version, Notation: m.format.Name + " " + string(m.GetMetadata().Notation), Syntax: m.GetMetadata().InlineSyntax}
}
