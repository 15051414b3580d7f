package usecases

import (
	"cmp"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/infra/format"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/format/inline"
	"github.com/doctool/doctool/internal/infra/storage"
	"github.com/doctool/doctool/internal/usecases/export"
	"github.com/doctool/doctool/internal/usecases/manuscript"
)

// ExportResult holds an exported file.
type ExportResult struct {
	SelectionSummary
	File export.Result
}

// PrintOptions has the choices for a paginated export. In a request, FontName is a path and FontData is empty.
type PrintOptions = codec.PrintOptions

// loadFont returns options with the data of the font that it names.
func (s *Service) loadFont(options PrintOptions) (PrintOptions, error) {
	if options.FontName == "" {
		return options, nil
	}
	file, err := storage.ReadInputFile(s.Options.Root, options.FontName)
	if err == nil {
		options.FontData = file.Data
	}
	return options, err
}

// TextFormatName is the name of an export to plain text in the script's own notation.
const TextFormatName = export.TextFormatName

// DramaNotation is also the name of the format whose export is always in that notation.
const DramaNotation = codec.Drama

// ExportRequest describes an export.
type ExportRequest struct {
	Query *selector.Selector
	// Level, unless it is zero, widens each selected element to its scene or episode.
	Level document.Level
	// Target is nil for the manuscript's own format.
	Target *format.Format
	// Extension is that of the exported file, or empty for the usual one.
	Extension string
	// KeepsNotation is false if the export is in the drama notation, whatever the manuscript's.
	KeepsNotation bool
	Print         PrintOptions
}

// prepareExport opens the manuscript, and resolves request against it.
func (s *Service) prepareExport(request ExportRequest) (*manuscript.Manuscript, export.Request, SelectionSummary, error) {
	printOptions, err := s.loadFont(request.Print)
	if err != nil {
		return nil, export.Request{}, SelectionSummary{}, err
	}
	m, selection, err := s.openSelection(request.Query)
	if err != nil {
		return nil, export.Request{}, SelectionSummary{}, err
	}
	request.Target = cmp.Or(request.Target, m.GetFormat())
	resolved := export.Request{
		Target: request.Target, Extension: request.Extension, KeepsNotation: request.KeepsNotation, Print: printOptions,
		Document: m.Document, Name: m.GetName(), Metadata: m.GetMetadata(),
		HasStyledRuns: !m.GetFormat().PlainText && m.GetMetadata().Notation != "",
	}
	if name := m.Document.Files[0].Name; format.FindByFileName(name) == request.Target {
		resolved.Extension = cmp.Or(resolved.Extension, format.GetExtension(name))
	}
	resolved.Extension = cmp.Or(resolved.Extension, request.Target.Extensions[0])
	losesMarkdown := resolved.Metadata.InlineSyntax == inline.Markdown && resolved.Extension != format.GetExtension(m.Document.Files[0].Name)
	if request.Target == m.GetFormat() && (request.KeepsNotation || resolved.Metadata.Notation == codec.Drama) && !losesMarkdown {
		resolved.CopyEpisodes = m.CopyEpisodes
	}
	var selected []*document.Element
	if request.Level == 0 {
		selected, err = selection.GetElements()
	} else {
		selected, err = selection.GetElementsAt(request.Level)
	}
	resolved.Elements = document.NewExcerpt(selected)
	return m, resolved, summarizeSelection(m, selection, len(selected)), err
}

// SplitResult describes a directory that was exported.
type SplitResult struct {
	SelectionSummary
	FileNames []string
	// Total has the counts and the notes of all files, without their content.
	Total export.Result
}

// ExportEpisodes exports each selected episode as a file in the new directory at outputPath, which it creates with all
// of its files or not at all. It creates nothing if isDryRun is true or nothing is selected. sampleName is as for
// [export.SplitEpisodes].
func (s *Service) ExportEpisodes(request ExportRequest, outputPath, sampleName string, isDryRun bool) (SplitResult, error) {
	m, resolved, summary, err := s.prepareExport(request)
	if err == nil {
		err = m.CheckNewDirectory(outputPath)
	}
	if err != nil {
		return SplitResult{}, err
	}
	files, err := export.SplitEpisodes(resolved, sampleName)
	if err != nil {
		return SplitResult{}, err
	}
	var total export.Result
	var names []string
	var changes []storage.Change
	for _, file := range files {
		names = append(names, file.Name)
		changes = append(changes, storage.Change{Name: file.Name, Data: cmp.Or(file.Data, file.Content)})
		total.EpisodeCount += file.EpisodeCount
		total.SceneCount += file.SceneCount
		total.LineCount += file.LineCount
		total.PageCount += file.PageCount
		for _, note := range file.Notes {
			total.Notes = append(total.Notes, file.Name+": "+note)
		}
	}
	total.Notes = append(total.Notes, m.DescribeExcludedFiles()...)
	if !isDryRun && len(files) > 0 {
		err = m.WriteNewDirectory(outputPath, changes)
	}
	return SplitResult{summary, names, total}, err
}

// ExportSelection exports the selected elements as one file.
func (s *Service) ExportSelection(request ExportRequest) (ExportResult, error) {
	m, resolved, summary, err := s.prepareExport(request)
	if err != nil {
		return ExportResult{}, err
	}
	file, err := export.BuildFile(resolved)
	if err != nil {
		return ExportResult{}, err
	}
	file.Notes = append(file.Notes, m.DescribeExcludedFiles()...)
	return ExportResult{summary, file}, nil
}
