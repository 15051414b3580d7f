package entity

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/selector"
)

// renamer renames one name of a running [Rename], which its From and To have. Its methods run concurrently, on
// different elements.
type renamer struct {
	Rename
	// finder finds the old name.
	finder   *mentionFinder
	newNames caseVariants
	// allNames has the name and every alias.
	allNames          []op.Pair
	includesAmbiguous func(*document.Element) bool
	isAlias           bool
	// isNameUnused is true if no entity has the new name.
	isNameUnused bool
	// selectsLines is true if the selection may exclude some lines of a scene.
	selectsLines, isWholeDocument bool
	// renamedCount counts the changed cues, list entries and locations, mentionCount the mentions that IncludeMentions
	// changes, and collisionCount the prose values that already contain the new name.
	renamedCount, mentionCount, collisionCount atomic.Int64
	// ambiguousElements has the elements in which an ambiguous mention was left, and nil for auxiliary text.
	ambiguousElements sync.Map
	// logIndex is the result of [op.Transaction.RecordReplacement].
	logIndex int
}

// resolveScopes returns the selected lines, their scenes and the selected episodes. The last two are resolved now, since
// a speaker predicate stops matching when the cues change.
func resolveScopes(selection *selector.Selection) ([]*selector.Selection, error) {
	scenes, err := selection.GetElementsAt(document.SceneLevel)
	var episodes []*document.Element
	if err == nil && selection.GetLevel() == document.EpisodeLevel {
		episodes, err = selection.GetElementsAt(document.EpisodeLevel)
	}
	return []*selector.Selection{selection, selector.NewSelection(scenes), selector.NewSelection(episodes)}, err
}

// renameInScopes renames in the result of resolveScopes, and then in the auxiliary text.
func (r *renamer) renameInScopes(tx *op.Transaction, scopes []*selector.Selection) (total op.Effect, _ error) {
	word := r.findRequiredWord(tx.Document)
	for i, scope := range scopes {
		effect, err := op.SubstituteInElements(scope, document.LineLevel-document.Level(i), word, r.renameElement)
		if err != nil {
			return total, err
		}
		total.AddEffect(effect)
	}
	// A partial rename would split one entity in two.
	if len(total.Skips) > 0 {
		skip := total.Skips[0]
		return total, diagnostic.New(diagnostic.CannotRepresent, "%s: %s", skip.Element.GetOrigin(), skip.Reason).
			WithHint("use a different name, or edit that element first")
	}
	total.HitCount = int(r.renamedCount.Load())
	if r.IncludeMentions {
		total.HitCount += int(r.mentionCount.Load())
	}
	if r.IncludeMentions && r.isWholeDocument {
		effect, err := tx.RewriteAuxiliaryText(r.renameInAuxiliaryText)
		if err != nil {
			return total, err
		}
		total.AddEffect(effect)
	}
	r.logIndex = tx.RecordReplacement(total.HitCount, r.newNames[:]...)
	if !r.changesOnlyCase() {
		total.Sweeps = []op.Sweep{{Text: r.From.String(), CountRemainder: r.countRemainder}}
	}
	return total, nil
}

// findRequiredWord returns text that every element of d must contain to matter to r, or "". A name with letter case has none.
func (r *renamer) findRequiredWord(d *document.Document) string {
	mayHaveNewName := func(episode *document.Element) bool { return episode.MayContainWord(r.To.Name) }
	if !document.IsHanName(r.From.Name) || !document.IsHanName(r.To.Name) || slices.ContainsFunc(d.GetEpisodes(), mayHaveNewName) {
		return ""
	}
	return r.From.Name[:hanSize] // the other characters may follow a space
}

func (r *renamer) renameElement(e *document.Element, original document.Fields) (fields document.Fields, err error) {
	fields = original
	if r.mayHaveMention(&original) {
		fields, err = r.finder.rewriteProse(original, func(text string, prose proseKind) string { return r.renameInProse(e, text, prose) })
		if err != nil {
			return original, err
		}
	}
	isRenamed := false
	switch {
	case original.Type == document.Dialogue && r.From.Kind == Character:
		fields.Speaker, isRenamed = r.renameInSpeaker(e, original.Speaker)
	case original.Type == document.Scene && r.From.Kind == Location:
		fields, isRenamed, err = r.renameInLocation(fields)
	case original.Type == document.Scene:
		fields, isRenamed = r.renameInList(e, fields)
	}
	if isRenamed {
		cueCount := 1 + e.GetSource().CountRepeatedCues(e.GetBlock())
		r.renamedCount.Add(int64(cueCount * max(r.countNames(original)-r.countNames(fields), 1)))
	} else if fields == original || fields.Equal(original) {
		return original, op.ErrNoMatch
	}
	return fields, err
}

// countNames returns the number of names in the speaker, cast or props of fields that contain the old name.
func (r *renamer) countNames(fields document.Fields) (count int) {
	if len(fields.Speaker) > 2*len(r.From.Name) { // a cue that repeats the name
		return len(findWords(fields.Speaker, r.From.Name))
	}
	for _, member := range r.From.Kind.getMembers(fields) {
		if ContainsWord(member.Name, r.From.Name) {
			count++
		}
	}
	return count
}

// mayHaveMention reports whether fields has selected prose that can contain the old or the new name.
func (r *renamer) mayHaveMention(fields *document.Fields) bool {
	hasName := func(text string) bool { return ContainsWord(text, r.From.Name) || ContainsWord(text, r.To.Name) }
	if fields.Type != document.Scene {
		return hasName(fields.Text) || hasName(fields.Delivery) || hasName(fields.Voice)
	}
	lists := fields.GetLists()
	hasState := slices.ContainsFunc(lists.Cast, func(member document.Member) bool { return member.State != "" })
	return !r.selectsLines && (hasName(fields.Text) || len(lists.Props)+len(lists.Details) > 0 || hasState)
}

// NewRenameTransform returns the transform that a [Rename] of the character oldName applies to each element. x, which
// covers d, tells which longer names contain oldName. The transform returns an error if it changes nothing.
func (x *Index) NewRenameTransform(d *document.Document, oldName, newName string, includesMentions bool) op.FieldTransform {
	r := &renamer{
		From: Ref{Character, oldName}, To: Ref{Character, newName}, IncludeMentions: includesMentions,
		allNames: []op.Pair{{From: oldName, To: newName}}, includesAmbiguous: func(*document.Element) bool { return false },
	}
	r.finder, r.newNames = x.newDocumentFinder(d, r.From), buildCaseVariants(r.To)
	return r.renameElement
}
