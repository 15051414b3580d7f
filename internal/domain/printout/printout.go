// Package printout collects the paragraphs that the formats display for a selection of elements. Start at [BuildScript].
package printout

import (
	"cmp"
	"iter"
	"slices"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/richtext"
)

// BuildScript returns what is printed for excerpt, a part of d, with the title page and layout of d's first file.
// elements has the element of each paragraph.
func BuildScript(d *document.Document, excerpt document.Excerpt) (script richtext.Script, elements []*document.Element) {
	script = richtext.Script{TitlePage: ReadTitlePage(d), Layout: d.GetSource().GetPageLayout()}
	script.Paragraphs, elements = AllocateParagraphs(excerpt)
	for element, paragraph := range iteratePrinted(excerpt, &script.Layout) {
		script.Paragraphs, elements = append(script.Paragraphs, *paragraph), append(elements, element)
	}
	return script, elements
}

// iteratePrinted yields each printed paragraph of excerpt with its element, without notes and in the case that layout sets.
func iteratePrinted(excerpt document.Excerpt, layout *richtext.PageLayout) iter.Seq2[*document.Element, *richtext.Paragraph] {
	return func(yield func(*document.Element, *richtext.Paragraph) bool) {
		isFirst, startsPage, keepsLockedPages := true, false, isWholeFile(excerpt)
		// pending has the locked pages that start in paragraphs that are not printed.
		var pending []richtext.LockedPage
		for element, paragraphs := range IterateParagraphs(excerpt) {
			for i := range paragraphs {
				p := &paragraphs[i]
				if !keepsLockedPages {
					p.LockedPages = nil
				}
				if startsPage = startsPage || p.StartsPage; !p.IsPrinted() {
					for _, locked := range p.LockedPages {
						pending = append(pending, richtext.LockedPage{Label: locked.Label})
					}
					continue
				}
				if pending != nil {
					p.LockedPages, pending = append(pending, p.LockedPages...), nil
				}
				if cmp.Or(p.Format, &layout.Formats[p.Kind]).Style&richtext.AllCaps != 0 {
					p.Text = p.ToUpper()
				}
				p.Notes, p.StartsPage = nil, startsPage && !isFirst
				if isFirst, startsPage = false, false; !yield(element, p) {
					return
				}
			}
		}
	}
}

// isWholeFile reports whether excerpt has every scene of a single-file document. Otherwise its pages are not the file's.
func isWholeFile(excerpt document.Excerpt) bool {
	if len(excerpt) == 0 {
		return false
	}
	d := excerpt[0].GetDocument()
	return len(d.Files) == 1 && slices.Equal(excerpt, document.NewExcerpt(d.GetRoot().GetChildren()))
}

// IterateParagraphs yields each element of excerpt that has paragraphs, with all of them, printed or not. They are valid
// until the next element is yielded. A speech is dual only if the one beside it is also in excerpt.
func IterateParagraphs(excerpt document.Excerpt) iter.Seq2[*document.Element, []richtext.Paragraph] {
	return func(yield func(*document.Element, []richtext.Paragraph) bool) {
		var paragraphs []richtext.Paragraph
		// partner is the previous element, if it is a speech that is not dual itself.
		var partner *document.Element
		for e := range excerpt.IterateElements {
			paragraphs = AppendParagraphs(paragraphs[:0], e)
			isSpeech, isDual := e.GetType() == document.Dialogue, false
			followsSpeech := isSpeech && partner != nil && partner.GetIndex()+1 == e.GetIndex()
			for i := range paragraphs {
				p := &paragraphs[i]
				p.IsDual = p.IsDual && followsSpeech
				isDual, followsSpeech = isDual || p.IsDual, followsSpeech || p.Kind == richtext.Character
			}
			if partner = nil; isSpeech && !isDual {
				partner = e
			}
			if len(paragraphs) > 0 && !yield(e, paragraphs) {
				return
			}
		}
	}
}

// AllocateParagraphs returns empty slices with the usual capacity for the paragraphs of excerpt and their elements.
func AllocateParagraphs(excerpt document.Excerpt) ([]richtext.Paragraph, []*document.Element) {
	capacity := estimateParagraphCount(excerpt)
	return make([]richtext.Paragraph, 0, capacity), make([]*document.Element, 0, capacity)
}

// estimateParagraphCount allows two paragraphs for each line of excerpt, as a speech usually has.
func estimateParagraphCount(excerpt document.Excerpt) int {
	return len(excerpt) + 2*excerpt.CountElements().LineCount
}

// AppendParagraphs appends the paragraphs of e itself. An episode whose number is only in its file name gets a heading.
// An edited element has the text of its fields, since no format has serialized it yet.
func AppendParagraphs(paragraphs []richtext.Paragraph, e *document.Element) []richtext.Paragraph {
	switch {
	case e.IsHeadingless():
		if e.GetType() == document.Episode && e.GetDocument().IsDirectory && !e.IsPreamble() {
			text := richtext.Text{Content: formatEpisodeHeading(e.GetFields(), e.GetSource().GetPageLayout().IsChinese)}
			return append(paragraphs, richtext.Paragraph{Kind: richtext.EpisodeHeading, Text: text})
		}
		return paragraphs
	case e.GetState().IsEdited():
		return AppendFieldParagraphs(paragraphs, e.GetFields(), func(text string) richtext.Text { return richtext.Text{Content: text} })
	}
	return e.GetSource().AppendParagraphs(paragraphs, e.GetBlock())
}

func formatEpisodeHeading(episode document.Fields, isChinese bool) string {
	template := "Episode 1"
	if isChinese {
		template = "第1集"
	}
	return heading.RewriteEpisode(template, max(int(episode.Number), 0), episode.Text, nil)
}

// IterateColumns yields paragraphs in order: a dual dialogue as its two speeches, and anything else as a speech or a
// single paragraph with a nil second column.
func IterateColumns(paragraphs []richtext.Paragraph) iter.Seq2[[]richtext.Paragraph, []richtext.Paragraph] {
	cutBlock := func() (block []richtext.Paragraph) {
		count := 1
		for count < len(paragraphs) && paragraphs[count].IsSpeechBody() {
			count++
		}
		block, paragraphs = paragraphs[:count], paragraphs[count:]
		return block
	}
	return func(yield func(first, second []richtext.Paragraph) bool) {
		for len(paragraphs) > 0 {
			var second []richtext.Paragraph
			first := cutBlock()
			if len(paragraphs) > 0 && paragraphs[0].IsDual {
				second = cutBlock()
			}
			if !yield(first, second) {
				return
			}
		}
	}
}
