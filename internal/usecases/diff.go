package usecases

import (
	"cmp"
	"slices"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/parallel"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/usecases/manuscript"
)

// OldDraft identifies the draft that the manuscript is compared with: the manuscript at Path or, if that is empty, the
// document before the recorded change with ChangeNumber.
type OldDraft struct {
	Path         string
	ChangeNumber int
}

// openOldDraft runs openNew, which opens the manuscript, and concurrently opens draft. It returns the document that draft
// identifies, and the manuscript that has its format and metadata.
func (s *Service) openOldDraft(draft OldDraft, openNew func() (*manuscript.Manuscript, error)) (*document.Document, *manuscript.Manuscript, error) {
	var m, old *manuscript.Manuscript
	var err, oldErr error
	parallel.RunAll(func() { m, err = openNew() }, func() {
		if draft.Path != "" {
			old, oldErr = manuscript.Open(s.Options.GetDraftOptions(draft.Path))
		}
	})
	if err := cmp.Or(err, oldErr); err != nil {
		return nil, nil, err
	}
	if old != nil {
		return old.Document, old, s.checkDrafts(m, old)
	}
	if err := s.checkDrafts(m); err != nil {
		return nil, nil, err
	}
	entry, err := m.FindHistoryEntry(draft.ChangeNumber)
	if err != nil {
		return nil, nil, err
	}
	before, err := m.BuildDocumentBefore(entry)
	return before, m, err
}

// checkDrafts applies CheckManuscript to each of drafts, and checks that they are small enough to compare.
func (s *Service) checkDrafts(drafts ...*manuscript.Manuscript) error {
	for _, draft := range drafts {
		if s.CheckManuscript != nil {
			if err := s.CheckManuscript(draft); err != nil {
				return err
			}
		}
	}
	return parallel.ForEach(drafts, 1, func(draft *manuscript.Manuscript) error { return draft.NewComparedDraft(draft.Document).CheckSize() })
}

// DiffRequest is the input of [Service.DiffDrafts].
type DiffRequest struct {
	Old OldDraft
	// Selector narrows the differences by the elements of the manuscript. Its predicates also apply to deleted elements.
	Selector *selector.Selector
	// Level, if it is above the line level, groups the differences by scene or episode.
	Level document.Level
}

// DiffDrafts compares the manuscript with an older draft.
func (s *Service) DiffDrafts(request DiffRequest) (Listing[compare.Difference], error) {
	var m *manuscript.Manuscript
	var selection *selector.Selection
	old, oldManuscript, err := s.openOldDraft(request.Old, func() (_ *manuscript.Manuscript, err error) {
		m, selection, err = s.openSelection(request.Selector)
		return m, err
	})
	if err != nil {
		return Listing[compare.Difference]{}, err
	}
	differences := compare.AlignDrafts(oldManuscript.NewComparedDraft(old), m.NewComparedDraft(m.Document)).ListDifferences()
	if selection.HasAddress() || selection.HasPredicate() {
		oldSelection, err := selector.NewResolver(old, nil).ResolveSelector(request.Selector.WithoutTerms(), selector.AccessKeep)
		if err == nil {
			differences, err = selectDifferences(differences, selection, oldSelection)
		}
		if err != nil {
			return Listing[compare.Difference]{}, err
		}
	}
	if request.Level == document.SceneLevel || request.Level == document.EpisodeLevel {
		differences = compare.GroupDifferences(differences, request.Level)
	}
	summary := SelectionSummary{Revision: m.Document.Revision, MatchCount: len(differences)}
	if !selection.HasAddress() && !selection.HasPredicate() && oldManuscript.HasSameNotation(m) {
		summary.Advice.Notes = compare.DescribeAuxiliaryDifferences(compare.ListAuxiliaryTexts(old), compare.ListAuxiliaryTexts(m.Document))
	}
	return Listing[compare.Difference]{summary, differences}, nil
}

// selectDifferences returns the differences that are at, in or above an element of selection. A deletion must instead
// be so in oldSelection, and have a matched ancestor within the addresses of selection.
func selectDifferences(differences []compare.Difference, selection, oldSelection *selector.Selection) ([]compare.Difference, error) {
	isSelected, isAboveSelected, isAddressed := map[*document.Element]bool{}, map[*document.Element]bool{}, map[*document.Element]bool{}
	for _, s := range []*selector.Selection{selection, oldSelection} {
		elements, err := s.GetElements()
		if err != nil {
			return nil, err
		}
		for _, element := range elements {
			isSelected[element], isAboveSelected[element.GetParent()], isAboveSelected[element.GetParent().GetParent()] = true, true, true
		}
	}
	for _, root := range selection.Roots {
		isAddressed[root] = true
	}
	isWithin := func(node *align.Node, set map[*document.Element]bool) bool {
		for node != nil && !set[node.Element] {
			node = node.Parent
		}
		return node != nil
	}
	isAffected := func(node *align.Node) bool { return isAboveSelected[node.Element] || isWithin(node, isSelected) }
	return slices.DeleteFunc(differences, func(d compare.Difference) bool {
		if d.Kind >= compare.Renamed {
			return !slices.ContainsFunc(d.Nodes, isAffected)
		}
		matched := d.Old
		for matched != nil && matched.Match == nil {
			matched = matched.Parent
		}
		isOutside := d.New == nil && selection.HasAddress() && (matched == nil || !isWithin(matched.Match, isAddressed))
		// Moving or deleting a scene affects its lines, but editing its heading does not.
		return isOutside || !isAffected(d.GetNode()) || d.Kind == compare.Edited && !isWithin(d.New, isSelected) && !isWithin(d.Old, isSelected)
	}), nil
}
