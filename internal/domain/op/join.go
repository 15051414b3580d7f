package op

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// Join merges a line, scene or episode into its previous sibling.
type Join struct {
	Selector *selector.Selector
}

// RequiresPreview implements [Operation].
func (Join) RequiresPreview() bool { return false }

// ApplyTo implements [Operation].
func (op Join) ApplyTo(tx *Transaction) (Effect, error) {
	return tx.applyToEach(op.Selector, selector.AccessKeep, tx.joinElement)
}

func (tx *Transaction) joinElement(element *document.Element) (target *document.Element, note string, err error) {
	if target = element.GetSibling(-1); target == nil {
		return nil, "", diagnostic.New(diagnostic.Precondition, "cannot join %s: it is the first element of its %s", element.GetOrigin(), element.GetParent().GetLevel())
	}
	if preamble := findFileStart(element); preamble != element && preamble.GetSibling(-1) != nil {
		return nil, "", diagnostic.New(diagnostic.Precondition, "cannot join %s: its title page, %s, would be in the middle of a file", element.GetOrigin(), preamble.GetOrigin()).
			WithSuggestions(SuggestJoinWithoutPreamble(preamble, element))
	}
	var merged document.Fields
	switch element.GetLevel() {
	case document.LineLevel:
		merged, err = mergeLineFields(target, element)
	case document.SceneLevel:
		merged = mergeSceneFields(target.GetFields(), element.GetFields())
	default:
		merged, err = tx.mergeEpisodeFields(target, element)
	}
	if err == nil {
		err = updateFields(target, merged)
	}
	if text := element.GetFields().Text; element.GetLevel() != document.LineLevel && text != "" && text != merged.Text {
		note = fmt.Sprintf("the %s heading %q is deleted", element.GetLevel(), text)
	}
	tx.releaseEndMarker(element)
	element.GetEditor().MergeInto(target)
	return target, note, err
}

// SuggestJoinWithoutPreamble suggests a transaction that deletes preamble and then joins episode.
func SuggestJoinWithoutPreamble(preamble, episode *document.Element) call.Suggestion {
	return call.SuggestTransaction("delete the title page and join",
		call.New("delete", "in", preamble.GetOrigin().String()), call.New("join", "in", episode.GetOrigin().String()))
}

// mergeLineFields returns the fields of target with the text of line appended. It fails if that would discard the type,
// speaker or voice of line.
func mergeLineFields(target, line *document.Element) (document.Fields, error) {
	first, second := target.GetFields(), line.GetFields()
	for _, f := range [...]field.Field{field.Type, field.Speaker, field.Voice} {
		// Action after dialogue may be its wrapped continuation, and has no speaker to lose.
		if second.Type == document.Action || document.IsSameName(f.FormatValue(first), f.FormatValue(second)) {
			continue
		}
		fix := call.SuggestCommand("set the same value on both lines", "set "+f.String(), "in", line.GetOrigin().String(), "to", f.FormatValue(first))
		if f == field.Type && first.Type == document.Dialogue {
			fix = fix.WithValues("spoken_by", first.Speaker)
		}
		return first, diagnostic.New(diagnostic.Precondition, "cannot join %s: its %s differs from that of the previous line", line.GetOrigin(), f).
			WithCandidates(selector.NewCandidate(target), selector.NewCandidate(line)).WithSuggestions(fix)
	}
	lastRune, _ := utf8.DecodeLastRuneInString(first.Text)
	firstRune, _ := utf8.DecodeRuneInString(second.Text)
	var separator string
	switch isCJK := textutil.IsCJK(lastRune) || textutil.IsCJK(firstRune); {
	case second.Delivery != "" && isCJK:
		separator = "（" + second.Delivery + "）"
	case second.Delivery != "":
		separator = "\n(" + second.Delivery + ")\n"
	case !isCJK:
		separator = " "
	}
	first.Text += separator + second.Text
	return first, nil
}

// mergeSceneFields returns first with the cast and props of second added.
func mergeSceneFields(first, second document.Fields) document.Fields {
	if first.Headingless {
		return first
	}
	lists := first.GetLists()
	lists.Cast, lists.Props = mergeMembers(lists.Cast, second.GetLists().Cast), mergeMembers(lists.Props, second.GetLists().Props)
	return first.WithLists(lists)
}

// mergeMembers returns members followed by the additions whose names it lacks.
func mergeMembers(members, additions []document.Member) []document.Member {
	for _, addition := range additions {
		if !slices.ContainsFunc(members, func(member document.Member) bool { return document.IsSameName(member.Name, addition.Name) }) {
			members = append(slices.Clip(members), addition)
		}
	}
	return members
}

// mergeEpisodeFields returns the fields of target, with the title of episode if target has none. Of their two end
// markers it keeps the later, renumbered.
func (tx *Transaction) mergeEpisodeFields(target, episode *document.Element) (document.Fields, error) {
	fields := target.GetFields()
	if !fields.Headingless {
		fields.Text = cmp.Or(fields.Text, episode.GetFields().Text)
	}
	earlierMarker, laterMarker := tx.findEndMarker(target), tx.findEndMarker(episode)
	if earlierMarker != nil && laterMarker != nil {
		earlierMarker.GetEditor().DeleteElement()
	}
	tx.endMarkers[target] = cmp.Or(laterMarker, earlierMarker)
	return fields, renumberEndMarker(laterMarker, int(fields.Number))
}
