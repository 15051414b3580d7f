package entity

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// renameInProse counts the mentions in text, a value of e, and replaces them if IncludeMentions is set.
func (r *renamer) renameInProse(e *document.Element, text string, prose proseKind) string {
	if r.isNameUnused && ContainsWord(text, r.To.Name) && !ContainsWord(r.From.Name, r.To.Name) && !r.isWrittenByAlias(e) {
		r.collisionCount.Add(1)
	}
	renamed, count := r.replaceMentions(e, text, prose)
	if count == 0 {
		return text
	}
	r.mentionCount.Add(int64(count))
	if !r.IncludeMentions {
		return text
	}
	return renamed
}

// renameInAuxiliaryText is an [op.TextRewriter]. Like a cue, a list entry that is another character's name is left.
func (r *renamer) renameInAuxiliaryText(_ *document.Element, text string) (string, int, error) {
	if r.isOtherCharacter(text) {
		return text, 0, nil
	}
	renamed, count := r.replaceMentions(nil, text, descriptionProse)
	return renamed, count, nil
}

func (r *renamer) isOtherCharacter(name string) bool {
	_, isJoined := r.renameInJoinedEntry(name)
	return !isJoined && !isNameVariant(name, r.From.Name) && r.finder.index.GetEntity(Ref{Character, name}) != nil
}

// replaceMentions returns text with the new name, and the number of replacements. e is nil for auxiliary text.
func (r *renamer) replaceMentions(e *document.Element, text string, prose proseKind) (string, int) {
	var patches []document.Patch
	for span, kind := range r.finder.iterateOccurrences(text, prose) {
		switch {
		case kind < AmbiguousMention || r.isInNewName(text, span):
		case kind == AmbiguousMention && !r.includesAmbiguous(e):
			r.ambiguousElements.Store(e, true)
		default:
			old := span.GetText(text)
			newName := r.formatMention(old)
			if strings.ContainsAny(old, textutil.EmphasisMarks) && !strings.ContainsAny(r.From.Name, textutil.EmphasisMarks) {
				newName = diff.TransferEmphasis(old, newName)
			}
			patches = append(patches, adjustPossessive(text, r.finder.adjustElision(text, document.Patch{Span: span, Text: newName})))
		}
	}
	return document.PatchText(text, patches), len(patches)
}

// isInNewName reports whether the old name at span in text is part of a new name. Renaming Mara to Mara Voss must not
// produce Mara Voss Voss.
func (r *renamer) isInNewName(text string, span document.Span) bool {
	return slices.ContainsFunc(r.allNames, func(pair op.Pair) bool { return isWithinName(text, span, pair.To) })
}

// formatMention returns the new name in the case of the mention old. An initial or a caseless name is replaced in mixed
// case, since all caps in prose would be emphasis.
func (r *renamer) formatMention(old string) string {
	if r.From.Kind == Character && (len(old) == 1 || detectCase(old) == noCase && detectCase(r.To.Name) == upperCase && len(r.To.Name) > 2) {
		return r.newNames[mixedCase]
	}
	return r.newNames.matchCase(old)
}

// isWrittenByAlias reports whether the new name in e, which may be nil, can come from an alias with the same new name.
func (r *renamer) isWrittenByAlias(e *document.Element) bool {
	return e != nil && e.GetState().IsEdited() &&
		slices.ContainsFunc(r.Aliases, func(alias op.Pair) bool { return document.IsSameName(alias.To, r.To.Name) })
}
