package command

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/receipt"
	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/merge"
	"github.com/doctool/doctool/internal/usecases"
)

var mergeSpec = schema.CommandSpec{
	Name:          "merge",
	Intent:        "bring another draft's changes into this one",
	Keywords:      "three-way combine drafts versions two writers co-writer conflict git 合并 合稿 两稿 两个版本 冲突",
	Preconditions: "-f is ours. Merges word by word, follows moves and spreads renames. comment keeps ours, adds theirs as a comment, and exits 2.",
	Effect:        schema.EffectDestructive,
	Output:        "status, counts, conflicts, unmerged, then up to 5 changes; if refused, rows: addr conflict ours theirs",
	Errors:        []diagnostic.Code{diagnostic.Conflict, diagnostic.CannotRepresent},
	Examples: []string{
		"merge -f low-water.fountain --base first.fountain --theirs theirs.fountain",
		"merge -f low-water.fountain --base first.fountain --theirs theirs.fountain --on-conflict comment --apply",
	},
	Input: &schema.InputSchema{Struct: (*mergeCommand)(nil)},
}

type mergeCommand struct {
	Base       string   `required:"" placeholder:"PATH" help:"the draft that both started from"`
	Theirs     string   `required:"" placeholder:"PATH" help:"the other draft"`
	OnConflict string   `enum:"refuse,ours,theirs,comment" default:"" help:"what a conflict does; refuse if not given"`
	TheirType  []string `enum:"dialogue,action,transition,caption,lyric,note,scene" placeholder:"T" help:"with ours: theirs wins where both edited this type"`
	WholeLines bool     `help:"any two edits of one line conflict"`
	GitPath    string   `placeholder:"PATH" help:"as git's merge driver: the temporary files are this file, and no history is kept"`
	WriteFlags
}

func (c *mergeCommand) executeCommand(s *session) (output.Result, error) {
	if c.GitPath != "" && s.Console == nil {
		return output.Result{}, diagnostic.New(diagnostic.Usage, "--git-path works only from the command line")
	}
	s.manuscriptAlias = filepath.ToSlash(c.GitPath)
	mutation := usecases.Merge{BasePath: c.Base, TheirsPath: c.Theirs, OnConflict: cmp.Or(merge.ConflictMode(c.OnConflict), merge.Refuse), HasAtomicLines: c.WholeLines}
	if len(c.TheirType) > 0 && mutation.OnConflict != merge.KeepOurs {
		return output.Result{}, diagnostic.New(diagnostic.Usage, "--their-type is an exception to --on-conflict ours, and needs it").
			WithSuggestions(call.SuggestRetry("keep ours elsewhere", "on_conflict", "ours"))
	}
	for _, name := range c.TheirType {
		elementType, _ := document.ParseType(name) // kong has checked the name
		mutation.TheirTypes = append(mutation.TheirTypes, elementType)
	}
	written, err := s.applyMutation(usecases.WriteRequest{Mutation: mutation, IsTemporaryFile: c.GitPath != ""}, c.WriteFlags)
	merged := written.Merge
	if diagnostic.HasCode(err, diagnostic.Conflict) && len(merged.Conflicts) > 0 {
		columns := []output.Column{{Name: "addr"}, {Name: "conflict"}, {Name: "ours"}, {Name: "theirs", IsNewVersion: true}}
		return output.Result{Revision: written.Revision, Table: output.NewTable(columns, merged.Conflicts, c.formatConflict), Exit: output.ExitRefused}, err
	} else if err != nil {
		return output.Result{Revision: written.Revision}, err
	}
	result := receipt.FormatEdit(written, c.Diff)
	// A merge has no selector, so it matches and skips nothing.
	result.Receipt = slices.DeleteFunc(result.Receipt, func(entry output.RecordField) bool {
		return slices.Contains([]string{"matched", "skipped", "would_skip"}, entry.Key)
	}).AppendInt("conflicts", len(merged.Conflicts)).AppendNonZero("unmerged", len(merged.Omissions))
	written.Advice.Notes = append(describeMerge(merged, mutation.OnConflict), written.Advice.Notes...)
	result = s.finishWriteResult(result, written, call.SuggestRetry("apply exactly this", "apply", "true"))
	if c.GitPath != "" {
		result.Next = nil // git removes the file that they would name
	}
	return result, nil
}

// formatConflict returns the row of conflict.
func (c *mergeCommand) formatConflict(conflict merge.Conflict) []string {
	if !c.Diff {
		conflict.Ours, conflict.Theirs = diff.TrimAroundChanges(conflict.Ours, conflict.Theirs)
	}
	return []string{formatOrigin(conflict.Element), conflict.Reason, conflict.Ours, conflict.Theirs}
}

// describeMerge returns a note for each omission of merged, and for the first conflicts that one side won.
func describeMerge(merged usecases.MergeSummary, onConflict merge.ConflictMode) (notes []string) {
	const maxConflictCount = 5
	for _, conflict := range merged.Conflicts[:min(len(merged.Conflicts), maxConflictCount)] {
		if onConflict != merge.AddComment {
			kept, dropped := diff.TrimAroundChanges(conflict.Ours, conflict.Theirs)
			winner := merge.KeepOurs
			if conflict.KeepsTheirs {
				winner, kept, dropped = merge.KeepTheirs, dropped, kept
			}
			notes = append(notes, fmt.Sprintf("kept %s at %s: %s: %q, not %q", winner, formatOrigin(conflict.Element), conflict.Reason, kept, dropped))
		}
	}
	for _, omission := range merged.Omissions {
		location := ""
		if omission.Element != nil {
			location = ", at " + formatOrigin(omission.Element)
		}
		notes = append(notes, "not merged from theirs"+location+": "+omission.String())
	}
	if len(merged.Omissions) == 0 {
		notes = append(notes, "the result has every change of both drafts that is not a conflict")
	}
	return notes
}
