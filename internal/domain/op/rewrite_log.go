package op

import (
	"maps"
	"slices"
	"sync"

	"github.com/doctool/doctool/internal/domain/document"
)

// rewriteLog records the values that a sweep changes, as they were before it.
type rewriteLog struct {
	mutex sync.Mutex
	// oldTexts is nil unless recordTexts was called.
	oldTexts map[*document.Element][]string
}

// recordTexts returns a rewriter that calls rewrite, and records each text in which that has a hit.
func (l *rewriteLog) recordTexts(rewrite TextRewriter) TextRewriter {
	l.oldTexts = map[*document.Element][]string{}
	return func(element *document.Element, text string) (string, int, error) {
		rewritten, hitCount, err := rewrite(element, text)
		if hitCount > 0 {
			l.mutex.Lock()
			defer l.mutex.Unlock()
			l.oldTexts[element] = append(l.oldTexts[element], text)
		}
		return rewritten, hitCount, err
	}
}

// listOldTexts returns the recorded texts that the sweep with effect did not skip, in any order.
func (l *rewriteLog) listOldTexts(effect Effect) []string {
	if l.oldTexts == nil {
		return nil
	}
	for _, skip := range effect.Skips {
		delete(l.oldTexts, skip.Element)
	}
	l.oldTexts[nil] = effect.rewrittenTexts
	return slices.Concat(slices.Collect(maps.Values(l.oldTexts))...)
}
