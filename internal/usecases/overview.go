package usecases

import (
	"cmp"
	"slices"

	"github.com/doctool/doctool/internal/domain/comment"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/entity"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/structure"
)

// Overview describes a whole manuscript.
type Overview struct {
	Revision, FormatName string
	// FileCount is the number of files of a directory, or 0 for a single file.
	FileCount int
	IsDrama   bool
	document.Counts
	NumberedSceneCount, PageCount int
	// FirstScene is nil if no scene has a heading.
	FirstScene *document.Element
	// Acts has each distinct act name, in order.
	Acts []string
	// SupportsTracking is true if the format has tracked changes, and IsTracking if edits are tracked by default.
	SupportsTracking, IsTracking         bool
	TrackedChangeCount, OpenCommentCount int
	// Characters has the most used first.
	Characters []*entity.Entity
	Notes      []string
}

// DescribeManuscript returns the overview of the manuscript.
func (s *Service) DescribeManuscript() (Overview, error) {
	m, err := s.openManuscript()
	if err != nil {
		return Overview{}, err
	}
	doc := m.Document
	overview := Overview{
		Revision: doc.Revision, FormatName: m.GetFormat().Name, IsDrama: doc.GetSource().GetPageLayout().IsDrama,
		PageCount: printout.CountPages(doc), SupportsTracking: doc.GetSource().GetChangeTracker() != nil, Notes: m.DescribeExcludedFiles(),
	}
	if doc.IsDirectory {
		overview.FileCount = len(doc.Files)
	}
	overview.addStructure(doc)
	overview.IsTracking, _ = decideTracking(m, nil) // only an explicit request can fail
	changes, err := doc.ListTrackedChanges()
	if err != nil {
		return Overview{}, err
	}
	comments, err := comment.ListComments(doc)
	if err != nil {
		return Overview{}, err
	}
	overview.TrackedChangeCount = len(changes)
	overview.OpenCommentCount = len(slices.DeleteFunc(comments, func(entry comment.Entry) bool { return entry.IsResolved }))
	overview.Characters = entity.IndexDocument(doc).ListByUsage(entity.Character)
	return overview, nil
}

// addStructure sets the counts, the acts and the first scene of doc.
func (o *Overview) addStructure(doc *document.Document) {
	o.Counts = document.NewExcerpt(doc.GetEpisodes()).CountElements()
	for _, scene := range doc.GetScenes() {
		if scene.IsHeadingless() {
			continue
		}
		o.FirstScene = cmp.Or(o.FirstScene, scene)
		if field.SceneNumber.FormatElement(scene) != "" {
			o.NumberedSceneCount++
		}
		if act := structure.GetAct(scene); act != "" && !slices.Contains(o.Acts, act) {
			o.Acts = append(o.Acts, act)
		}
	}
}
