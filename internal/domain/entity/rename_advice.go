package entity

import (
	"fmt"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// The limits of a rename's notes.
const (
	maxListedMentions    = 10
	maxLowerCaseMentions = 3
	maxListedNames       = 4
	maxListedNicknames   = 8
	mentionExcerptSize   = 60
)

// buildAdvice reports what the rename found in the cues and lists. index is from before the rename.
func (r *renamer) buildAdvice(index *Index) (advice selector.Advice) {
	addNote := func(format string, args ...any) { advice.Notes = append(advice.Notes, fmt.Sprintf(format, args...)) }
	if r.changesOnlyCase() {
		addNote("each occurrence keeps its letter case; use set speaker to write a cue exactly as typed")
		return advice
	}
	if index.GetEntity(r.From) == nil && !r.isAlias {
		addNote("no %s is named %s, and %s already exists", r.From.Kind, r.From.Name, r.To.Name)
	}
	if names := r.listUnchangedLongerNames(index); len(names) > 0 {
		addNote("other %ss whose names contain %s are unchanged: %s", r.From.Kind, r.From.Name, formatFirstNames(names))
	}
	if names := r.listRenamedDerivedNames(); len(names) > 0 {
		addNote("the characters named after %s are renamed too: %s", r.From.Name, formatFirstNames(names))
	}
	if count := int(r.collisionCount.Load()); count > 0 && !r.isAlias {
		addNote("%s already occurs in %s, where a later rename may match it as the %s", r.To.Name, document.FormatCount(count, "field"), r.To.Kind)
	}
	return advice
}

func formatFirstNames(names []string) string {
	if len(names) > maxListedNames {
		names = append(names[:maxListedNames], "…")
	}
	return strings.Join(names, ", ")
}

// listRenamedDerivedNames returns the old names of the characters that were renamed as mentions.
func (r *renamer) listRenamedDerivedNames() (names []string) {
	for _, entry := range r.finder.derivedEntries {
		if _, isRenamed := r.renameInJoinedEntry(entry.Name); isRenamed && r.isWholeDocument && !r.hasOldName(entry.Name) {
			names = append(names, entry.Name)
		}
	}
	return names
}

// listUnchangedLongerNames returns the names of the same kind that contain the old name and were not renamed with it.
func (r *renamer) listUnchangedLongerNames(index *Index) []string {
	return listNames(slices.DeleteFunc(index.findLongerNames(r.From.Name), func(entity *Entity) bool {
		// A derived location or prop, such as PIER - NORTH END, is renamed as a mention.
		isRenamed := r.IncludeMentions && r.From.Kind != Character &&
			!slices.ContainsFunc(r.finder.longerNames, func(longer longerName) bool { return longer.Name == entity.Name })
		_, isJoined := r.renameInJoinedEntry(entity.Name)
		return isRenamed || isJoined || entity.Kind != r.From.Kind || entity == index.GetEntity(r.To) || r.hasOldName(entity.Name)
	}))
}

// countRemainder reports every occurrence of the old name in scan by its cause, lists the ambiguous ones, and suggests
// how to change more.
func (r *renamer) countRemainder(scan *op.TextScan) (remainder op.Remainder) {
	tally, ambiguous, definite := r.tallyOccurrences(scan)
	remainder.Count = tally.Total
	switch {
	case remainder.Count > 0:
		remainder.Notes = []string{tally.FormatNote(r.From.Name)}
	case !r.isAlias:
		remainder.Notes = []string{fmt.Sprintf("no mention of %s is left in the file", r.From.Name)}
	}
	if !r.IncludeMentions {
		hasAuxiliaryMention := r.isWholeDocument && slices.ContainsFunc(definite, func(o op.Occurrence) bool { return o.Element == nil && o.IsEditable })
		if r.mentionCount.Load() > 0 || hasAuxiliaryMention || len(r.finder.derivedEntries) > 0 {
			remainder.Suggestions = []call.Suggestion{call.SuggestRetry("change the mentions too", "mentions", "true")}
		}
		return remainder
	}
	remainder.AddAdvice(r.listAmbiguousMentions(ambiguous))
	if !r.isAlias && r.From.Kind == Character {
		remainder.AddAdvice(r.suggestAliases(scan.GetScriptText()))
	}
	return remainder
}

// tallyOccurrences counts the occurrences of the old name in scan by cause, and returns those that are mentions.
func (r *renamer) tallyOccurrences(scan *op.TextScan) (tally op.Tally, ambiguous, definite []op.Occurrence) {
	findSpans := func(text string) []document.Span {
		return slices.DeleteFunc(findWords(text, r.From.Name), func(span document.Span) bool { return r.isInNewName(text, span) })
	}
	occurrences, outsideCount := scan.FindLiteral(r.From.Name, findSpans)
	for _, o := range occurrences {
		switch r.classifyRemainder(o) {
		case OrdinaryWord:
			tally.AddCount("in ordinary words", 1)
		case OtherName:
			tally.AddCount("in other names", 1)
		case AmbiguousMention:
			ambiguous = append(ambiguous, o)
		default:
			definite = append(definite, o)
		}
	}
	tally.AddCount("doubtful", len(ambiguous))
	definite = scan.RemoveReplacements(definite, r.logIndex, findSpans)
	for _, o := range definite {
		tally.AddCount(o.FormatLocation(), 1)
	}
	tally.AddCount(op.OutsideFields, outsideCount)
	return tally, ambiguous, definite
}

// classifyRemainder classifies o, which is DefiniteMention if only its location explains why it was left.
func (r *renamer) classifyRemainder(o op.Occurrence) MentionKind {
	isName := o.Element != nil && (o.Field == field.Speaker || o.Field == field.Cast) || o.Element == nil && r.isOtherCharacter(o.Text)
	switch {
	case isName && r.isInOtherName(o.Text, o.Span):
		return OtherName
	case isName || !o.IsEditable:
		return DefiniteMention
	}
	prose := descriptionProse
	if o.Element != nil {
		prose = classifyProse(o.Field, o.Element.GetType())
	}
	return r.finder.classifyOccurrence(o.Text, o.Span, prose)
}

// isInOtherName reports whether span is in a name of speaker, which may list several, other than the old name.
func (r *renamer) isInOtherName(speaker string, span document.Span) bool {
	return r.From.Kind != Character || !slices.Contains(document.AppendSpeakerSpans(nil, speaker), span)
}

// listAmbiguousMentions gives the address and context of the first few selected mentions, and suggests changing them.
func (r *renamer) listAmbiguousMentions(mentions []op.Occurrence) (advice selector.Advice) {
	mentions = slices.DeleteFunc(mentions, func(o op.Occurrence) bool {
		_, isSelected := r.ambiguousElements.Load(o.Element)
		return !isSelected
	})
	isLowerCase := func(o op.Occurrence) bool {
		return !textutil.HasHan(r.From.Name) && detectCase(o.Span.GetText(o.Text)) == lowerCase
	}
	// A word in lower case is rarely the name, and must not displace one with a capital.
	listed := slices.DeleteFunc(slices.Clone(mentions), isLowerCase)
	lowerCaseMentions := slices.DeleteFunc(slices.Clone(mentions), func(o op.Occurrence) bool { return !isLowerCase(o) })
	listed = append(listed, lowerCaseMentions[:min(len(lowerCaseMentions), maxLowerCaseMentions)]...)
	for _, o := range listed[:min(len(listed), maxListedMentions)] {
		location := o.Part
		if o.Element != nil {
			location = o.Element.GetOrigin().String()
		}
		advice.Notes = append(advice.Notes, fmt.Sprintf("doubtful %s %q", location, document.ExtractContext(o.Text, int(o.Span.Start), int(o.Span.End), mentionExcerptSize)))
	}
	advice.Notes = slices.Compact(advice.Notes)
	if len(listed) <= maxListedMentions && len(listed) < len(mentions) {
		advice.Notes = append(advice.Notes, fmt.Sprintf("not shown: %d more in lower case", len(mentions)-len(listed)))
	}
	if len(mentions) > min(len(listed), maxListedMentions) {
		advice.Suggestions = append(advice.Suggestions, call.SuggestCommand("list all doubtful mentions", "entity list", "mentions", r.From.String(), "doubtful", "true"))
	}
	if len(mentions) > 0 {
		advice.Suggestions = append(advice.Suggestions, call.SuggestRetry("change the doubtful mentions too, or give some addresses instead of *", "doubtful", "*"))
	}
	return advice
}

// suggestAliases reports the likely nicknames that remain in text. It suggests those that derive from a given name.
func (r *renamer) suggestAliases(text string) (advice selector.Advice) {
	var counts []string
	aliases := formatAliases(r.Aliases)
	for _, found := range r.finder.findNicknames(text, r.To.Name) {
		if len(counts) == maxListedNicknames || r.hasOldName(found.text) {
			continue
		}
		counts = append(counts, fmt.Sprintf("%s %d", found.text, found.count))
		if found.newText != "" && r.finder.index.GetEntity(Ref{Character, found.text}) == nil {
			aliases = append(aliases, found.text+"="+found.newText)
		}
	}
	if len(counts) > 0 {
		advice.Notes = []string{"likely nicknames remain, which an alias changes: " + strings.Join(counts, ", ")}
	}
	if len(aliases) > len(r.Aliases) {
		advice.Suggestions = []call.Suggestion{call.SuggestRetry("change the names that derive from it too").WithValues("alias", aliases...)}
	}
	return advice
}
