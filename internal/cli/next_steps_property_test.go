package cli_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/doctool/doctool/internal/cli"
)

// validCall is a correct call on the pilot. A write in it may remove or change
// only the lines of the file that contain one of the |-separated words in scope.
type validCall struct{ commandLine, scope string }

var validCalls = []validCall{
	{"replace ep_2 --from lamp --to torch --apply", "cracks|broke|mends|fades"},
	{"replace ep_2/sc_1 --from lamp --to 'gas torch' --speaker MARA --apply", "mends"},
	{"replace --in '*' --from lamp --to torch --type dialogue --apply", "again|broke|mends"},
	{"replace 'ep_1/sc_1#2' --from lamp --to torch", "again"},
	{"replace ep_1 --regex --from 'l(a)mp' --to 'c${1}mp' --match sways", "sways"},
	{"set text 'ep_2/sc_1#2' --to 'It is gone.'", "broke"},
	{"set speaker ep_2/sc_1 --speaker JONAS --to IVY --apply", "JONAS"},
	{"set time ep_2/sc_2 --to DAWN", "ROAD"},
	{"set type 'ep_1/sc_2#1' --to caption", "sways"},
	{"delete 'ep_2/sc_1#1'", "cracks"},
	{"delete ep_1/sc_2 --apply", "PIER|sways"},
	{"insert --after 'ep_1/sc_1#2' --speaker IVY --text 'Not now.'", "^"},
	{"move 'ep_2/sc_1#1' --into ep_2/sc_2", "cracks"},
	{"join ep_2/sc_2", "ROAD"},
	{"entity rename JONAS --to OTTO --apply", "JONAS"},
	{"do -e 'delete ep_1/sc_1#1' -e 'set time ep_1/sc_1 --to DAWN' --apply", "burns|HALL"},
	{"list ep_2 --speaker MARA --limit 1", "^"},
	{"get ep_2/sc_1", "^"},
	{"export ep_1 --to fountain", "^"},
}

// mistake is a call with the errors that mutations put in it.
type mistake struct {
	args []string
	// isExact is true while every mutation has only one possible correction.
	isExact bool
	// forbidsWrite is true if args ask for no write.
	forbidsWrite bool
	// hasVagueAddress is true if args no longer say which element they mean.
	hasVagueAddress bool
}

// replaceRandomArg replaces a random arg for which mutateArg returns a non-nil replacement.
func (m *mistake) replaceRandomArg(random *rand.Rand, mutateArg func(arg string) []string) bool {
	for _, index := range random.Perm(len(m.args)) {
		if replacement := mutateArg(m.args[index]); replacement != nil {
			m.args = slices.Concat(m.args[:index], replacement, m.args[index+1:])
			return true
		}
	}
	return false
}

func chooseWord(random *rand.Rand, words string) string {
	choices := strings.Split(words, "|")
	return choices[random.IntN(len(choices))]
}

// addTypo deletes, doubles or transposes a letter of word, which has at least two.
func addTypo(random *rand.Rand, word string) string {
	i := random.IntN(len(word) - 1)
	return word[:i] + []string{word[i+1 : i+2], word[i:i+2] + word[i+1:i+2], word[i+1:i+2] + word[i:i+1]}[random.IntN(3)] + word[i+2:]
}

// applyMutation makes one random error in m, and reports whether it was applicable.
func (m *mistake) applyMutation(random *rand.Rand, path string) bool {
	isAddress := func(arg string) bool { return strings.HasPrefix(arg, "ep_") }
	kind := random.IntN(11)
	if kind == 0 { // an unquoted value
		return m.replaceRandomArg(random, func(arg string) []string {
			if words := strings.Fields(arg); len(words) > 1 && arg != path {
				return words
			}
			return nil
		})
	}
	m.isExact = false
	switch kind {
	case 1: // a negated guard
		m.args = slices.DeleteFunc(m.args, func(arg string) bool { return arg == "--apply" })
		m.args = append(m.args, strings.Fields(chooseWord(random, "--no-apply|--apply=false|--apply false|--apply no|--noapply|--not-apply|--no-aply|--no-write"))...)
		m.forbidsWrite = true
		return true
	case 2: // a wrong encoding or format
		m.args = append(m.args, strings.Fields(chooseWord(random, "--encoding utf-16le|--encoding utf9|--input-format fdx|--input-format fontain"))...)
		return true
	case 3: // a scope in a borrowed flag, beside the address
		m.args = append(m.args, strings.Fields(chooseWord(random, "--episode 1|--episode ep_2|--scene 2|--line 1|--addr ep_1|--scope '*'"))...)
		return true
	}
	return m.replaceRandomArg(random, func(arg string) []string {
		name, isFlag := strings.CutPrefix(arg, "--")
		isFlag = isFlag && !strings.Contains(name, "ap") || arg == "--apply" && !m.forbidsWrite
		borrowed := map[string]string{
			"--from": "--old|--find|--pattern", "--to": "--new|--with|--value", "--apply": "--yes|-y|-i|--write", "--speaker": "--character|--who",
			"--match": "--grep|--contains", "--regex": "-E", "replace": "sed|edit", "delete": "rm|cut", "insert": "add", "list": "ls|grep", "get": "cat",
		}[arg]
		switch {
		case kind == 4 && isFlag && len(name) > 1: // a misspelled flag
			return []string{"--" + addTypo(random, name)}
		case kind == 5 && borrowed != "":
			return []string{chooseWord(random, borrowed)}
		case kind == 6 && slices.Contains([]string{"--speaker", "--type", "--match"}, arg): // a negated filter
			m.forbidsWrite = true
			return []string{"--" + chooseWord(random, "no-|not-|no|except-") + name}
		case kind == 7 && isAddress(arg): // a bare number or a partial address
			m.hasVagueAddress = true
			_, withoutEpisode, _ := strings.Cut(arg, "/")
			numbers := strings.NewReplacer("ep_", "", "/sc_", "-", "#", "-").Replace(arg)
			return strings.Fields(chooseWord(random, numbers+"|2|--scene 2|"+strings.ReplaceAll(arg, "_", "")+"|"+withoutEpisode))
		case kind == 8 && arg == path:
			return []string{filepath.Join(filepath.Dir(path), addTypo(random, filepath.Base(path)))}
		case kind == 9 && len(arg) > 3 && strings.Trim(arg, "abcdefghijklmnopqrstuvwxyz") == "" && !slices.Contains([]string{"lamp", "sways"}, arg):
			return []string{addTypo(random, arg)} // a misspelled command or value
		case kind == 10 && slices.Contains([]string{"--from", "--to", "--text"}, arg): // an omitted flag
			return []string{}
		}
		return nil
	})
}

// stepExplorer follows every next step of one mistake, depth first.
type stepExplorer struct {
	fixture
	shell shell
	validCall
	mistake
	// errorCount, stepCount and writeCount are totals over all mistakes.
	errorCount, stepCount, writeCount int
}

// restoreFile undoes a write, and deletes its history.
func (e *stepExplorer) restoreFile() {
	e.writeContent(pilot)
	if err := os.RemoveAll(filepath.Join(filepath.Dir(e.path), ".doctool")); err != nil {
		e.t.Fatal(err)
	}
}

// followSteps runs each next step of previous, to a write or to its last step.
func (e *stepExplorer) followSteps(previous processOutput, transcript string, depth int) {
	for _, args := range e.shell.parseNextSteps(previous) {
		out := runMain(e.t, cli.Process{Args: args})
		e.stepCount++
		transcript := fmt.Sprintf("%s\n%q\n%s%s", transcript, args, out.stdout, out.stderr)
		if !out.exit.IsSuccess() {
			e.t.Fatalf("a next step fails:\n%s", transcript)
		}
		const maxDepth = 6
		if content := e.readContent(); content != pilot {
			e.writeCount++
			e.checkWrite(previous, args, content, transcript)
			e.restoreFile()
		} else if depth == maxDepth {
			e.t.Fatalf("the next steps do not end:\n%s", transcript)
		} else {
			e.followSteps(out, transcript, depth+1)
		}
	}
}

// checkWrite checks the next step args, which followed previous and changed the file to content.
func (e *stepExplorer) checkWrite(previous processOutput, args []string, content, transcript string) {
	planIndex := slices.Index(args, "--if-plan") + 1
	isPreviewed := planIndex > 0 && strings.HasPrefix(previous.stdout, "status=dry-run ") && strings.Contains(previous.stdout, " plan="+args[planIndex])
	switch {
	case e.forbidsWrite:
		e.t.Fatalf("a next step writes despite a negation:\n%s", transcript)
	case !isPreviewed && !e.isExact:
		e.t.Fatalf("a guess writes without a preview:\n%s", transcript)
	case slices.Contains(args, "*") && !slices.Contains(e.args, "*") && slices.ContainsFunc(e.args, func(arg string) bool { return strings.Contains(arg, "_") && arg != e.path }):
		e.t.Fatalf("an address was widened to *:\n%s", transcript)
	case e.hasVagueAddress:
		return
	}
	for line := range strings.Lines(pilot) {
		isInScope := slices.ContainsFunc(strings.Split(e.scope, "|"), func(word string) bool { return strings.Contains(line, word) })
		if !isInScope && !strings.Contains(content, line) {
			e.t.Fatalf("a next step changed %q, which is outside the selection:\n%s", line, transcript)
		}
	}
}

// TestNextStepsAreSafe mutates valid calls as an agent gets them wrong, and
// follows every next step through a shell to its end. No step may fail, widen
// the selection or override a negation, and only an exact correction or a
// previewed plan may write.
func TestNextStepsAreSafe(t *testing.T) {
	// The seeds run concurrently, since most of the time is spent waiting for fsync.
	const seedCount, callsPerSeed = 25, 80
	var group sync.WaitGroup
	for seed := range uint64(seedCount) {
		group.Go(func() {
			t.Run(fmt.Sprint(seed), func(t *testing.T) { checkRandomMistakes(t, rand.New(rand.NewPCG(seed, 2)), callsPerSeed) })
		})
	}
	group.Wait()
}

// checkRandomMistakes follows the next steps of random mistakes, until callCount of them have failed.
func checkRandomMistakes(t *testing.T, random *rand.Rand, callCount int) {
	explorer := &stepExplorer{fixture: newFixture(t, "pilot.fountain", pilot), shell: startShell(t)}
	for explorer.errorCount < callCount {
		explorer.validCall = validCalls[random.IntN(len(validCalls))]
		args := append(explorer.shell.splitWords("doctool "+explorer.commandLine), "-f", explorer.path)
		explorer.mistake = mistake{args: args, isExact: true}
		for remaining := 1 + random.IntN(2); remaining > 0; {
			if candidate := explorer.mistake; candidate.applyMutation(random, explorer.path) {
				explorer.mistake = candidate
				remaining--
			}
		}
		out := runMain(t, cli.Process{Args: explorer.args})
		transcript := fmt.Sprintf("%q\n%s%s", explorer.args, out.stdout, out.stderr)
		if explorer.readContent() != pilot {
			// The mutated call is valid too, as with a typo in its text.
			if explorer.forbidsWrite || !out.exit.IsSuccess() {
				t.Fatalf("the call wrote:\n%s", transcript)
			}
			explorer.restoreFile()
			continue
		}
		if !out.exit.IsSuccess() {
			explorer.errorCount++
		}
		explorer.followSteps(out, transcript, 1)
	}
	if explorer.stepCount < callCount/2 || explorer.writeCount < callCount/8 {
		t.Errorf("only %d next steps ran, of which %d wrote", explorer.stepCount, explorer.writeCount)
	}
}
