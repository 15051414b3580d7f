package manuscript

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/parallel"
	"github.com/doctool/doctool/internal/infra/format/codec"
)

// buildDirectoryDraft is [Manuscript.BuildDraft] for a directory. It serializes only the files that an edit reached.
func (m *Manuscript) buildDirectoryDraft(options document.WriteOptions) (*Draft, error) {
	plans, err := m.planFiles()
	if err != nil {
		return nil, err
	}
	originalEpisodes := map[*file][]*document.Element{}
	for _, episode := range m.Document.GetOriginalEpisodes() {
		originalEpisodes[m.getOriginalFile(episode)] = append(originalEpisodes[m.getOriginalFile(episode)], episode)
	}
	restoreHeadings := m.omitImpliedHeadings(plans, originalEpisodes)
	defer restoreHeadings()
	isKept := map[*file]bool{}
	for _, plan := range plans {
		isKept[plan.original] = true
	}
	plans = slices.DeleteFunc(plans, func(plan *filePlan) bool { return plan.isUnchanged(originalEpisodes[plan.original]) })
	m.Document.UpdateIndexes()
	changes, err := parallel.MapItems(plans, minFilesPerWorker, func(plan *filePlan) (fileChange, error) { return m.serializeFile(plan, options) })
	if err != nil {
		return nil, m.suggestDroppingTitlePage(err)
	}
	for _, f := range m.files {
		if isKept[f] || originalEpisodes[f] == nil {
			continue
		}
		change, err := m.removeFile(f, options)
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	return m.assembleVerifiedDraft(changes)
}

// omitImpliedHeadings removes the heading of each new file that its name alone can number: one without a title, next to a
// file without an episode heading. restore returns the document to the state that the operations left it in.
func (m *Manuscript) omitImpliedHeadings(plans []*filePlan, originalEpisodes map[*file][]*document.Element) (restore func()) {
	var restorations []document.PendingFields
	for _, plan := range plans {
		if plan.original != nil || len(plan.episodes) > 1 || slices.ContainsFunc(originalEpisodes[plan.template], hasSourceHeading) {
			continue
		}
		if episode, fields := plan.episodes[0], plan.episodes[0].GetFields(); fields.Text == "" && episode.GetMarkup().Notation == "" {
			episode.GetEditor().SetFields(document.Fields{Type: document.Episode, Number: fields.Number, Headingless: true})
			restorations = append(restorations, episode.GetEditor().PrepareFields(episode.GetFields(), fields))
		}
	}
	return func() {
		for _, restoration := range restorations {
			restoration.CommitFields()
		}
		m.Document.UpdateIndexes()
	}
}

func hasSourceHeading(element *document.Element) bool { return element.GetBlock().Len() > 0 }

// describeLostData returns a note for each removed file with data outside its script that no remaining file has.
func (d *Draft) describeLostData() (notes []string) {
	const maxListLength = 120
	isRemaining := func(item string) bool {
		return slices.ContainsFunc(d.files, func(f *file) bool { return slices.Contains(f.metadata.ExtraData, item) })
	}
	for _, change := range d.changes {
		if change.after != nil {
			continue
		}
		if lost := slices.DeleteFunc(slices.Clone(change.before.metadata.ExtraData), isRemaining); len(lost) > 0 {
			list := strings.Join(strings.Fields(strings.Join(lost, ", ")), " ")
			notes = append(notes, change.before.name+" is removed, with data that no other file has: "+document.TruncateText(list, maxListLength))
		}
	}
	return notes
}

// serializeFile returns the change that carries out plan. A new file is written through the source of its template.
func (m *Manuscript) serializeFile(plan *filePlan, options document.WriteOptions) (fileChange, error) {
	options.IsNewFile = plan.original == nil
	// The document's source for a file is not the file's own: it shares the directory's speaker index.
	splice, err := m.Document.Files[slices.Index(m.files, plan.template)].Source.WriteEpisodes(plan.slots, options)
	if err != nil {
		return fileChange{}, m.addFileName(plan.name, err)
	}
	if plan.original != nil {
		return m.editFile(plan.original, plan.name, codec.Edit{Splice: splice})
	}
	change, err := m.editFile(plan.template, plan.name, codec.Edit{Splice: splice, NewFile: true})
	return fileChange{after: change.after, notes: change.notes}, err
}
