package merge

import (
	"cmp"
	"strings"

	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
)

// listProperties returns the data of d that is outside its elements.
func listProperties(d *document.Document) (properties []document.Property) {
	for _, file := range d.Files {
		if source, ok := file.Source.(document.PropertySource); ok {
			properties = append(properties, source.ListProperties()...)
		} else if suffix := strings.TrimSpace(file.Source.GetText()[findScriptEnd(file.Source):]); suffix != "" {
			properties = append(properties, document.Property{Part: "editor settings", Value: suffix})
		}
	}
	return properties
}

// mergeAuxiliaryText returns the new value of each text of ours, such as a page header, that their side edited.
func (m *merger) mergeAuxiliaryText() map[string]string {
	newTexts := map[string]string{}
	ourEdits, theirEdits := compare.MapEditedTexts(m.baseProperties, m.ours.properties), compare.MapEditedTexts(m.baseProperties, m.theirs.properties)
	for _, base := range m.baseProperties {
		theirs, isEdited := theirEdits[base]
		ours := cmp.Or(ourEdits[base], base.Value)
		if _, isMerged := newTexts[ours]; !isEdited || isMerged {
			continue
		}
		fields := fieldMerger{prefersTheirs: m.winner == m.theirs}
		newTexts[ours] = fields.mergeText(base.Value, ours, theirs)
		m.mergedTexts[document.Property{Part: base.Part, Value: newTexts[ours], IsText: true}] = theirs
		if fields.hasConflict {
			m.addConflict(m.base[0], "both edited the "+base.Part, m.ours, ours, theirs)
		}
	}
	return newTexts
}

// rewriteAuxiliaryText replaces each auxiliary text that is a key of newTexts.
func rewriteAuxiliaryText(tx *op.Transaction, newTexts map[string]string) (err error) {
	if len(newTexts) > 0 {
		_, err = tx.RewriteAuxiliaryText(func(_ *document.Element, text string) (string, int, error) {
			return cmp.Or(newTexts[text], text), 0, nil
		})
	}
	return err
}
