package check

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/entity"
)

// containsAnyWord reports whether text has one of words as a whole word, in any letter case.
func containsAnyWord(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return entity.ContainsWord(text, word) })
}
