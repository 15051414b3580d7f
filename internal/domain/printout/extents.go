package printout

import (
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/pagination"
	"github.com/doctool/doctool/internal/domain/richtext"
)

// extentIndex has the extent of every element of a document, and its number of pages.
type extentIndex struct {
	// childExtents has the extents of the children of the root, of each episode and of each scene.
	childExtents map[*document.Element][]pagination.Extent
	pageCount    int
}

// CountPages returns the number of pages of d, without its title page.
func CountPages(d *document.Document) int {
	return document.Memoize(d.GetRoot(), buildExtentIndex).pageCount
}

// GetChildExtents returns the [GetExtent] of each child of parent.
func GetChildExtents(parent *document.Element) []pagination.Extent {
	return document.Memoize(parent.GetDocument().GetRoot(), buildExtentIndex).childExtents[parent]
}

// GetExtent returns the page on which element starts in the whole printed document, and the height of element with its
// descendants. An element that is not printed is on the page of the preceding one.
func GetExtent(element *document.Element) pagination.Extent {
	if extents := GetChildExtents(element.GetParent()); extents != nil && !element.IsDeleted() {
		return extents[element.GetIndex()]
	}
	return pagination.Extent{}
}

// GetHeadingHeight returns the height of the paragraphs of a scene or episode itself, in pages.
func GetHeadingHeight(element *document.Element) float64 {
	height := GetExtent(element).Height
	for _, child := range GetChildExtents(element) {
		height -= child.Height
	}
	return max(height, 0)
}

func buildExtentIndex(root *document.Element) extentIndex {
	index := extentIndex{childExtents: map[*document.Element][]pagination.Extent{}}
	layout := root.GetDocument().GetSource().GetPageLayout()
	excerpt := document.NewExcerpt(root.GetChildren())
	// owners has the extent that each paragraph is part of.
	owners := make([]*pagination.Extent, 0, estimateParagraphCount(excerpt))
	paragraphs := func(yield func(*richtext.Paragraph) bool) {
		var parent *document.Element
		var extents []pagination.Extent
		for element, paragraph := range iteratePrinted(excerpt, &layout) {
			if element.GetParent() != parent {
				parent, extents = element.GetParent(), index.allocateExtents(element.GetParent())
			}
			owner := &extents[element.GetIndex()]
			if paragraph.Kind == richtext.Action && paragraph.Content == "" && len(owners) > 0 {
				owner = owners[len(owners)-1] // an element does not start at the blank paragraphs above it
			}
			if owners = append(owners, owner); !yield(paragraph) {
				return
			}
		}
	}
	index.pageCount = pagination.MeasureParagraphs(paragraphs, layout, func(i int) *pagination.Extent { return owners[i] })
	index.sumExtents(root, new(pagination.Extent), 1)
	return index
}

// allocateExtents returns the extents of the children of parent, which it allocates on first use.
func (x extentIndex) allocateExtents(parent *document.Element) []pagination.Extent {
	extents := x.childExtents[parent]
	if extents == nil {
		extents = make([]pagination.Extent, len(parent.GetChildren()))
		x.childExtents[parent] = extents
	}
	return extents
}

// sumExtents adds the descendants of element to extent, which has only its own paragraphs. pageNumber and the result are
// the pages on which the last printed element starts, before and after element.
func (x extentIndex) sumExtents(element *document.Element, extent *pagination.Extent, pageNumber int) int {
	pageNumber = max(pageNumber, extent.PageNumber)
	if children := element.GetChildren(); len(children) > 0 {
		extents := x.allocateExtents(element)
		for i, child := range children {
			pageNumber = x.sumExtents(child, &extents[i], pageNumber)
			extent.AddExtent(extents[i])
		}
	}
	extent.AddExtent(pagination.Extent{PageNumber: pageNumber})
	return pageNumber
}
