package merge_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/merge"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

var (
	caseCount   = flag.Uint64("cases", 400, "the number of random merges")
	firstSeed   = flag.Uint64("seed", 0, "the seed of the first random merge")
	comparesGit = flag.Bool("git", false, "also run the random merges through git merge-file")
)

func parseFountain(t testing.TB, text string) *document.Document {
	t.Helper()
	container, err := fountain.Codec{}.Open(text, codec.OpenOptions{})
	if err != nil {
		t.Fatal(err)
	}
	source, _, err := container.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return document.New([]document.File{{EpisodeNumber: document.Unnumbered, Source: source}}, "", false)
}

// mergeTexts returns the merged Fountain text, after verifying that it parses back.
func mergeTexts(t testing.TB, mode merge.ConflictMode, base, ours, theirs string) (string, error) {
	t.Helper()
	merged := parseFountain(t, ours)
	tx := op.NewTransaction(selector.NewResolver(merged, nil), false)
	operation := merge.Operation{OnConflict: mode}
	operation.Base.Document, operation.Ours.Document, operation.Theirs.Document = parseFountain(t, base), merged, parseFountain(t, theirs)
	if _, err := operation.ApplyTo(tx); err != nil {
		return "", err
	}
	if err := tx.FinalizeDocument(); err != nil {
		return "", err
	}
	splice, err := merged.GetSource().WriteEpisodes(merged.GetEpisodes(), document.WriteOptions{})
	if err != nil {
		return "", err
	}
	return splice.String(), document.VerifyRoundTrip(merged, parseFountain(t, splice.String()))
}

func TestMergeEqualsRunningBothScripts(t *testing.T) {
	var conflictCount uint64
	for seed := *firstSeed; seed < *firstSeed+*caseCount; seed++ {
		c, hasConflict := newCase(seed), false
		for _, drafts := range [][2]string{{c.ours, c.theirs}, {c.theirs, c.ours}} {
			switch actual, err := mergeTexts(t, merge.Refuse, c.base, drafts[0], drafts[1]); {
			case diagnostic.HasCode(err, diagnostic.Conflict):
				hasConflict = true
			case err != nil || actual != c.expected:
				t.Errorf("seed %d: error %v, merged:\n%s\nexpected:\n%s", seed, err, actual, c.expected)
			}
		}
		if hasConflict {
			conflictCount++
		}
	}
	t.Logf("%d of %d cases were reported as conflicts", conflictCount, *caseCount)
	if conflictCount*100 > *caseCount {
		t.Errorf("%d conflicts in %d cases, expected at most 1%%", conflictCount, *caseCount)
	}
}

// Each of these cases has a second reading, because of its repeated lines.
func TestAmbiguousCasesAreRightOrReported(t *testing.T) {
	seeds := []uint64{
		7006755, 7009451, 8004257, 8007625, 9003502, 20001112, 20015096, 40000280, 40005568, 50002187, 50016870, 60006347, 70003727,
		80000380, 80007776, 80014447, 80018985, 80019200, 90007116, 90007909, 100010947, 100100847, 100125354, 100192935, 100230801, 100280967,
		500107783, 700029350, 700089529, 900009187,
	}
	for _, seed := range seeds {
		c := newCase(seed)
		if actual, err := mergeTexts(t, merge.Refuse, c.base, c.ours, c.theirs); actual != c.expected && !diagnostic.HasCode(err, diagnostic.Conflict) {
			t.Errorf("seed %d: error %v, merged:\n%s\nexpected:\n%s", seed, err, actual, c.expected)
		}
	}
}

func TestEditStaysInItsCopyOfRepeatedScene(t *testing.T) {
	const (
		plane  = "INT. PLANE - DAY\n\nIt shakes.\n\nIt falls.\n\n"
		wreck  = "EXT. WRECK - DAY\n\nSmoke rises.\n\nSand blows.\n\n"
		edited = "EXT. WRECK - DAY\n\nSmoke rises high.\n\nSand blows.\n\n"
		camp   = "EXT. CAMP - DAY\n\nA fire burns.\n\n"
		storm  = "EXT. STORM - DAY\n\nThe wind howls.\n\n"
		road   = "EXT. ROAD - DAY\n\nThey leave.\n"
	)
	base, theirs := plane+wreck+camp+storm+plane+wreck+road, plane+wreck+camp+wreck+storm+plane+road
	actual, err := mergeTexts(t, merge.Refuse, base, plane+edited+camp+storm+plane+wreck+road, theirs)
	if expected := plane + edited + camp + wreck + storm + plane + road; err != nil || actual != expected {
		t.Errorf("error %v, merged:\n%s\nexpected:\n%s", err, actual, expected)
	}
}

func TestMergeWithUnchangedSideGivesOtherSide(t *testing.T) {
	for seed := range *caseCount / 5 {
		c := newCase(seed)
		for _, changed := range []string{c.expected, newCase(seed + 1).base} {
			for _, drafts := range [][2]string{{c.base, changed}, {changed, c.base}, {changed, changed}} {
				if actual, err := mergeTexts(t, merge.Refuse, c.base, drafts[0], drafts[1]); err != nil || actual != changed {
					t.Fatalf("seed %d: error %v, merged:\n%s\nexpected:\n%s", seed, err, actual, changed)
				}
			}
		}
	}
}

// Two unrelated scripts of many edits conflict. Each mode must still give a script, and lose no inserted text in silence.
func TestConflictModesGiveValidScripts(t *testing.T) {
	for seed := range *caseCount / 10 {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 18))}
		base := g.newModel()
		drafts := [2]model{base, base}
		for i := range 60 {
			if edited, isValid := drafts[i%2].applyEdits([]edit{g.newEdit(base)}); isValid {
				drafts[i%2] = edited
			}
		}
		for mode, keptDrafts := range map[merge.ConflictMode][]model{merge.KeepOurs: drafts[:1], merge.KeepTheirs: drafts[1:], merge.AddComment: drafts[:]} {
			merged, err := mergeTexts(t, mode, base.String(), drafts[0].String(), drafts[1].String())
			if err != nil {
				t.Fatalf("seed %d, mode %s: %v", seed, mode, err)
			}
			for _, draft := range keptDrafts {
				for _, entry := range draft.items {
					if isNew := base.findItem(entry.id) < 0; isNew && strings.HasPrefix(entry.body, "So ") && !strings.Contains(merged, entry.body) {
						t.Errorf("seed %d, mode %s: the inserted line %q is lost", seed, mode, entry.body)
					}
				}
			}
		}
	}
}

func TestGitMergeFileOnSameCases(t *testing.T) {
	if !*comparesGit {
		t.Skip("the flag -git is not set")
	}
	directory, conflictCount, mismatchCount := t.TempDir(), 0, 0
	for seed := *firstSeed; seed < *firstSeed+*caseCount; seed++ {
		c := newCase(seed)
		for name, text := range map[string]string{"base": c.base, "ours": c.ours, "theirs": c.theirs} {
			if err := os.WriteFile(filepath.Join(directory, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		command := exec.Command("git", "merge-file", "--stdout", "ours", "base", "theirs")
		command.Dir = directory
		switch actual, err := command.Output(); {
		case len(actual) == 0:
			t.Fatal(err)
		case err != nil:
			conflictCount++
		case string(actual) != c.expected:
			mismatchCount++
		}
	}
	t.Logf("of %d cases, git reported %d as conflicts, and merged %d to another text", *caseCount, conflictCount, mismatchCount)
}
