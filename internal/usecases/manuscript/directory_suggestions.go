package manuscript

import (
	"slices"
	"strconv"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
)

// suggestShiftingNumbers suggests incrementing the consecutive episode numbers in following that start at the number of
// the new file added.
func suggestShiftingNumbers(added *filePlan, following []*filePlan) []call.Suggestion {
	firstNumber := int(parseEpisodeNumber(added.name))
	var episodes []*document.Element
	for _, plan := range following {
		episode := plan.episodes[len(plan.episodes)-1]
		if plan.original == nil || int(episode.GetOrigin().GetFields().Number) != firstNumber+len(episodes) {
			break
		}
		episodes = append(episodes, episode)
	}
	if added.original != nil || len(episodes) == 0 {
		return nil
	}
	episodeRange := episodes[0].GetOrigin().String() + ".." + episodes[len(episodes)-1].GetOrigin().String()
	return []call.Suggestion{call.SuggestCommand("renumber the later episodes", "set number", "in", episodeRange, "level", "episode", "to", strconv.Itoa(firstNumber+1))}
}

// suggestMoveAndRenumber suggests a transaction that also renumbers, if the only edit moves the episodes of one file.
func (m *Manuscript) suggestMoveAndRenumber() []call.Suggestion {
	changes, episodes := slices.Collect(m.Document.IterateChanges), m.Document.GetEpisodes()
	if len(changes) == 0 || slices.ContainsFunc(changes, func(change document.Change) bool {
		return change.Kind != document.Moved || change.GetLevel() != document.EpisodeLevel ||
			m.getOriginalFile(change.Element) != m.getOriginalFile(changes[0].Element)
	}) {
		return nil
	}
	// The episode's preamble, if it has one, has moved with it and comes first.
	firstIndex, moved := changes[0].GetIndex(), changes[len(changes)-1].Element
	side, anchor := "after", episodes[max(firstIndex-1, 0)]
	if firstIndex == 0 {
		side, anchor = "before", moved.GetSibling(1)
		for next := anchor.GetSibling(1); anchor.GetOrigin().GetAddress().Episode == 0 && next != nil && m.getOriginalFile(next) == m.getOriginalFile(anchor); {
			anchor, next = next, next.GetSibling(1)
		}
	}
	return []call.Suggestion{call.SuggestTransaction("move it and renumber",
		call.New("move", "in", moved.GetOrigin().String(), side, anchor.GetOrigin().String()),
		call.New("set number", "in", "*", "level", "episode", "to", "auto"))}
}

// suggestDroppingTitlePage adds a suggestion to err if a format refused a join because the joined file starts with a
// title page, which cannot be in the middle of a file.
func (m *Manuscript) suggestDroppingTitlePage(err error) error {
	if !diagnostic.HasCode(err, diagnostic.CannotRepresent) {
		return err
	}
	for _, episode := range m.Document.GetOriginalEpisodes() {
		if episode.GetMergeTarget() == nil || !episode.IsHeadingless() {
			continue
		}
		lines := episode.GetOrigin().GetChildren()[0].GetOrigin().GetChildren()
		if len(lines) > 0 && lines[0].GetType() == document.Note && !lines[0].IsDeleted() {
			return diagnostic.FromError(err).WithHint("delete it in the same do script").
				WithSuggestions(op.SuggestJoinWithoutPreamble(lines[0], episode))
		}
	}
	return err
}
