package compare

import (
	"cmp"
	"maps"
	"slices"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/entity"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/parallel"
)

// Rename is a character whose speeches have another name in the new draft. A few cues may have been missed.
type Rename struct {
	OldName, NewName string
	// IncludesMentions is true if the name also changed in prose.
	IncludesMentions bool
	// Nodes are the nodes of the new draft in which the name changed.
	Nodes []*align.Node

	// placeholder stands for both names in canonical fields. It is a private-use character that no other rename has.
	placeholder string
}

const (
	firstPlaceholder = 0xF0000
	// maxRenameCount bounds the passes over the drafts. Any further rename shows as edits.
	maxRenameCount = 100
	// maxContextSpeakerCount bounds the speakers that one speech votes for.
	maxContextSpeakerCount = 8
	// minVoteCount is the number of speeches that must go to an existing character. Fewer are edits.
	minVoteCount = 3
	// minRenamedPerMissed is the number of speeches that must change for each one that the old name still has.
	minRenamedPerMissed = 3
)

// speechContext is the text of a speech with the text of the node before or after it.
type speechContext struct{ text, neighborText string }

// listContexts returns the contexts of speech, the most specific first. A long text is a context by itself, since both
// neighbors may mention the renamed character.
func listContexts(tree align.Tree, speech *align.Node) [3]speechContext {
	const minDistinctiveLength = 24
	previous, next := tree[speech.Index-1], tree[min(speech.Index+1, len(tree)-1)]
	text := speech.Canonical.Text
	contexts := [3]speechContext{{text, previous.Canonical.Text}, {text, next.Canonical.Text}, {text: text}}
	if len(text) < minDistinctiveLength {
		contexts[2] = contexts[1]
	}
	return contexts
}

// detectRenames returns the renames between two unmatched trees, and removes them from the canonical fields of both.
// Each speech of a speaker who is gone, or nearly so, votes for the speakers who now have its text in the same context.
// Short speeches recur, so no speaker gets more votes than the speeches that they gained.
func detectRenames(oldTree, newTree align.Tree) (renames []Rename) {
	oldCounts, newCounts := oldTree.CountSpeeches(), newTree.CountSpeeches()
	goneNames := slices.DeleteFunc(slices.Collect(maps.Keys(oldCounts)), func(name string) bool { return (minRenamedPerMissed+1)*newCounts[name] > oldCounts[name] })
	if len(goneNames) == 0 {
		return nil
	}
	speechesByName, speakersByContext := map[string][]*align.Node{}, map[speechContext][]string{}
	for _, node := range oldTree {
		speechesByName[node.Canonical.Speaker] = append(speechesByName[node.Canonical.Speaker], node)
	}
	typedNames := map[string]string{} // a canonical name may be in another case
	countGained := func(name string) int { return newCounts[name] - oldCounts[name] }
	for _, node := range newTree {
		if name := node.Canonical.Speaker; countGained(name) > 0 {
			typedNames[name] = node.Fields.Speaker
			for _, context := range listContexts(newTree, node) {
				if speakers := speakersByContext[context]; len(speakers) < maxContextSpeakerCount && !slices.Contains(speakers, name) {
					speakersByContext[context] = append(speakers, name)
				}
			}
		}
	}
	// A main character goes first, since that rename also explains cues such as "MARA & JONAS".
	slices.SortFunc(goneNames, func(a, b string) int {
		return cmp.Or(oldCounts[b]-oldCounts[a], speechesByName[a][0].Index-speechesByName[b][0].Index)
	})
	for _, name := range goneNames {
		rename, votes := Rename{OldName: name, placeholder: string(rune(firstPlaceholder + len(renames)))}, map[string]int{}
		for _, speech := range speechesByName[name] {
			var speakers []string
			for _, context := range listContexts(oldTree, speech) {
				if speakers = speakersByContext[context]; len(speakers) > 0 {
					break
				}
			}
			for _, speaker := range speakers {
				if votes[speaker] = min(votes[speaker]+1, countGained(speaker)); votes[speaker] > votes[rename.NewName] {
					rename.NewName = speaker
				}
			}
		}
		voteCount, minCount := votes[rename.NewName], max((oldCounts[name]+2)/3, minRenamedPerMissed*newCounts[name])
		if oldCounts[rename.NewName] > 0 {
			minCount = max(minCount, minVoteCount)
		}
		explainsRename := func(r Rename) bool { return r.maskNames(name) == r.maskNames(rename.NewName) }
		if len(renames) < maxRenameCount && voteCount >= minCount && !slices.ContainsFunc(renames, explainsRename) {
			rename.OldName, rename.NewName = speechesByName[name][0].Fields.Speaker, typedNames[rename.NewName]
			renames = append(renames, rename)
		}
	}
	maskTree := func(tree align.Tree) {
		for _, rename := range renames {
			for _, node := range tree {
				if masked := rename.maskFields(*node.Canonical); masked != *node.Canonical {
					node.SetCanonical(masked)
				}
			}
		}
	}
	parallel.RunAll(func() { maskTree(oldTree) }, func() { maskTree(newTree) })
	return renames
}

// maskNames returns text with both names of r replaced by its placeholder.
func (r Rename) maskNames(text string) string {
	if text == "" {
		return ""
	}
	longer, shorter := r.OldName, r.NewName
	if len(longer) < len(shorter) {
		longer, shorter = shorter, longer
	}
	return entity.ReplaceWord(entity.ReplaceWord(text, longer, r.placeholder), shorter, r.placeholder)
}

func (r Rename) maskFields(fields document.Fields) document.Fields {
	fields.Speaker, fields.Delivery, fields.Text = r.maskNames(fields.Speaker), r.maskNames(fields.Delivery), r.maskNames(fields.Text)
	if fields.Type == document.Scene {
		for _, list := range []field.Field{field.Cast, field.Props, field.State, field.Details} {
			fields, _ = list.RewriteValues(fields, func(value string) (string, error) { return r.maskNames(value), nil }) // the callback returns no error
		}
	}
	return fields
}

// collectChanges sets r.Nodes and r.IncludesMentions from the matched newTree.
func (r *Rename) collectChanges(newTree align.Tree) {
	isRenamedIn := func(oldValue, newValue string) bool {
		return oldValue != newValue && entity.ContainsWord(oldValue, r.OldName) && entity.ContainsWord(newValue, r.NewName)
	}
	for _, node := range newTree {
		if node.Match == nil || node.Fields == node.Match.Fields {
			continue
		}
		before, after := node.Match.Fields, node.Fields
		isMention := isRenamedIn(before.Text, after.Text) || isRenamedIn(before.Delivery, after.Delivery)
		if isMention || isRenamedIn(before.Speaker, after.Speaker) || isRenamedIn(field.Cast.FormatValue(before), field.Cast.FormatValue(after)) {
			r.Nodes, r.IncludesMentions = append(r.Nodes, node), r.IncludesMentions || isMention
		}
	}
}
