package usecases

import (
	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/usecases/export"
	"github.com/doctool/doctool/internal/usecases/manuscript"
)

// ExportRedline exports the manuscript with its differences from oldDraft marked. options has the author and time of
// tracked changes.
func (s *Service) ExportRedline(request ExportRequest, oldDraft OldDraft, options document.WriteOptions) (ExportResult, error) {
	var m *manuscript.Manuscript
	var resolved export.Request
	var result ExportResult
	oldDocument, old, err := s.openOldDraft(oldDraft, func() (_ *manuscript.Manuscript, err error) {
		m, resolved, result.SelectionSummary, err = s.prepareExport(request)
		return m, err
	})
	if err != nil {
		return result, err
	}
	isPartial := request.Query.HasAddress() || request.Query.HasPredicate()
	var texts export.AuxiliaryTexts
	if !isPartial && resolved.Target == m.GetFormat() && old.HasSameNotation(m) {
		texts = export.AuxiliaryTexts{Old: compare.ListAuxiliaryTexts(oldDocument), New: compare.ListAuxiliaryTexts(m.Document)}
	}
	if resolved.Target.IsEditable() {
		result.File, err = exportTrackedChanges(resolved, isPartial, m, old, oldDocument, texts, options)
	} else {
		resolved.Comparison, resolved.OldInlineSyntax = compare.NewComparison(oldDocument, m.Document), old.GetMetadata().InlineSyntax
		result.File, err = export.BuildFile(resolved)
	}
	result.File.Notes = append(result.File.Notes, compare.DescribeAuxiliaryDifferences(texts.Old, texts.New)...)
	return result, err
}

// exportTrackedChanges exports m with tracked changes from oldDocument, which is a version of old. If either draft must
// be converted, the old one is too, so that the conversion itself does not show as a change.
func exportTrackedChanges(request export.Request, isPartial bool, m, old *manuscript.Manuscript, oldDocument *document.Document, texts export.AuxiliaryTexts, options document.WriteOptions) (result export.Result, err error) {
	oldElements := document.NewExcerpt(oldDocument.GetEpisodes())
	if isPartial {
		oldElements = export.SelectOldElements(compare.NewComparison(oldDocument, m.Document), request.Elements)
	}
	newFile, newDocument, isConverted := m.GetContainer(), m.Document, request.Target != m.GetFormat() || m.Document.IsDirectory || isPartial
	if !isConverted {
		result.Counts = request.Elements.CountElements()
	} else if newFile, newDocument, result, err = export.OpenExport(request); err != nil {
		return result, err
	}
	if isConverted || oldDocument.IsDirectory || !old.HasSameNotation(m) {
		canCopy := request.CopyEpisodes != nil && old.HasSameNotation(m) && oldDocument == old.Document
		request.CopyEpisodes = nil
		if canCopy {
			request.CopyEpisodes = old.CopyEpisodes
		}
		request.Document, request.Metadata, request.Elements = oldDocument, old.GetMetadata(), oldElements
		if _, oldDocument, _, err = export.OpenExport(request); err != nil {
			return result, err
		}
	}
	if oldDocument.GetSource().GetChangeTracker() == nil {
		return result, diagnostic.New(diagnostic.Usage, "%s cannot show changes", request.GetTargetName()).WithHint("a redline is a docx, fdx, html or pdf file")
	}
	result.Content, err = export.WriteRedline(newFile, newDocument.GetSource(), oldDocument, texts, options)
	result.Data = ""
	return result, err
}
