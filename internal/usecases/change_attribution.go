package usecases

import "github.com/doctool/doctool/internal/domain/document"

// changeAttribution records which statement of a [Batch] made each change. Of several statements that edit one element,
// it records the one with the fewest changes, so that a sweep does not hide a single edit.
type changeAttribution struct {
	statementIndexes map[document.Change]int
	// changeCounts has the number of changes of each statement so far.
	changeCounts []int
	// editCount is the length of the document's edit log after the last statement.
	editCount int
}

// addStatement attributes the changes made to edited since the last call to the next statement.
func (a *changeAttribution) addStatement(edited *document.Document) {
	index, previousCount := len(a.changeCounts), len(a.statementIndexes)
	for change := range edited.IterateChanges {
		if _, isAttributed := a.statementIndexes[change]; !isAttributed {
			a.statementIndexes[change] = index
		}
	}
	editedElements := edited.GetEditLog()[a.editCount:]
	a.editCount += len(editedElements)
	a.changeCounts = append(a.changeCounts, max(len(a.statementIndexes)-previousCount, len(editedElements)))
	for _, element := range editedElements {
		change := document.Change{Element: element, Kind: document.Edited}
		if earlier, isAttributed := a.statementIndexes[change]; isAttributed && a.changeCounts[earlier] > a.changeCounts[index] {
			a.statementIndexes[change] = index
		}
	}
}
