package merge_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// item is a scene heading or a line of a [model]. Its id is the identity that a merge has to infer.
type item struct {
	id        int
	isHeading bool
	// speaker is an index into the model's names, or -1 for action.
	speaker              int
	prefix, body, suffix string
}

func hasSameText(a, b item) bool {
	a.id = b.id
	return a == b
}

// model is a screenplay with known identities.
type model struct {
	items []item
	names [4]string
}

// edit changes a model, and reports whether the items that it names exist.
type edit func(*model) bool

func (m model) applyEdits(scripts ...[]edit) (model, bool) {
	m.items = slices.Clone(m.items)
	for _, apply := range slices.Concat(scripts...) {
		if !apply(&m) {
			return m, false
		}
	}
	return m, len(m.items) > 0 && m.items[0].isHeading
}

func (m model) String() string {
	var text strings.Builder
	for _, entry := range m.items {
		if entry.speaker >= 0 {
			text.WriteString(m.names[entry.speaker] + "\n")
		}
		text.WriteString(entry.prefix + entry.body + entry.suffix + "\n\n")
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func (m *model) findItem(id int) int {
	return slices.IndexFunc(m.items, func(entry item) bool { return entry.id == id })
}

// findEnd returns the index after the item at index and, if it is a heading, after its lines.
func (m *model) findEnd(index int) int {
	end := index + 1
	for m.items[index].isHeading && end < len(m.items) && !m.items[end].isHeading {
		end++
	}
	return end
}

// generator makes random models and edits. Half of its lines are one of twelve, and its headings are one of six.
type generator struct {
	*rand.Rand
	lastID int
}

func (g *generator) pickWord(words string) string {
	choices := strings.Split(words, "|")
	return choices[g.IntN(len(choices))]
}

func (g *generator) newSentence() string {
	const vocabulary = "the|a|boat|tide|ledger|rope|harbor|lamp|night|waits|turns|keeps|burns|cold|late|north|you|we|never|again|debt|key|door|rain|brother|signal"
	words := make([]string, 4+g.IntN(8))
	for i := range words {
		words[i] = g.pickWord(vocabulary)
	}
	return "So " + strings.Join(words, " ") + "."
}

func (g *generator) newLine() item {
	g.lastID++
	if g.IntN(2) == 0 {
		return item{id: g.lastID, speaker: g.IntN(3), body: g.pickWord("Yes.|No.|What?|I know.")}
	}
	return item{id: g.lastID, speaker: g.IntN(5) - 1, body: g.newSentence()}
}

func (g *generator) newHeading() item {
	g.lastID++
	return item{id: g.lastID, isHeading: true, speaker: -1, body: g.pickWord("INT. OFFICE|EXT. PIER|INT. BOAT") + g.pickWord(" - DAY| - NIGHT")}
}

func (g *generator) newScene() []item {
	scene := []item{g.newHeading()}
	for range 4 + g.IntN(12) {
		scene = append(scene, g.newLine())
	}
	return scene
}

func (g *generator) newModel() model {
	m := model{names: [4]string{"MARA", "JONAS", "ODILE", "PETER"}}
	for range 8 + g.IntN(8) {
		m.items = append(m.items, g.newScene()...)
	}
	return m
}

// newScript returns one to five edits of the items of base.
func (g *generator) newScript(base model) (script []edit) {
	for range 1 + g.IntN(5) {
		script = append(script, g.newEdit(base))
	}
	return script
}

func (g *generator) newEdit(base model) edit {
	pickID := func(isHeading bool) int {
		for {
			if entry := base.items[g.IntN(len(base.items))]; entry.isHeading == isHeading {
				return entry.id
			}
		}
	}
	editAt := func(id int, apply func(m *model, index int)) edit {
		return func(m *model) bool {
			index := m.findItem(id)
			if index >= 0 {
				apply(m, index)
			}
			return index >= 0
		}
	}
	insertAfter := func(id int, items ...item) edit {
		return editAt(id, func(m *model, index int) { m.items = slices.Insert(m.items, m.findEnd(index), items...) })
	}
	isScene, word := g.IntN(4) == 0, fmt.Sprint("word", g.IntN(1e6))
	switch kind := g.IntN(20); {
	case kind < 2:
		return editAt(pickID(false), func(m *model, index int) { m.items[index].prefix = "Oh " + word + ". " })
	case kind < 5:
		return editAt(pickID(isScene), func(m *model, index int) { m.items[index].suffix = " " + word })
	case kind < 6:
		text := g.newSentence()
		return editAt(pickID(false), func(m *model, index int) {
			m.items[index].prefix, m.items[index].body, m.items[index].suffix = "", text, ""
		})
	case kind < 10 && isScene:
		return insertAfter(pickID(true), g.newScene()...)
	case kind < 10:
		return insertAfter(pickID(false), g.newLine())
	case kind < 14:
		return editAt(pickID(isScene), func(m *model, index int) { m.items = slices.Delete(m.items, index, m.findEnd(index)) })
	case kind < 17:
		id, anchorID := pickID(isScene), pickID(isScene)
		return func(m *model) bool {
			index := m.findItem(id)
			if index < 0 {
				return false
			}
			before, moved := slices.Clone(m.items), slices.Clone(m.items[index:m.findEnd(index)])
			m.items = slices.Delete(m.items, index, index+len(moved))
			// A swap of identical lines leaves no trace in the draft, so no merge could follow it.
			return insertAfter(anchorID, moved...)(m) && (slices.Equal(before, m.items) || !slices.EqualFunc(before, m.items, hasSameText))
		}
	case kind < 18: // a split
		return insertAfter(pickID(false), g.newHeading())
	case kind < 19: // a join
		return editAt(pickID(true), func(m *model, index int) { m.items = slices.Delete(m.items, index, index+1) })
	}
	speaker := g.IntN(len(base.names))
	return func(m *model) bool {
		m.names[speaker] = strings.ToUpper(word)
		return slices.ContainsFunc(m.items, func(entry item) bool { return entry.speaker == speaker })
	}
}

// mergeCase is a base, two edited drafts and the result of running both edit scripts.
type mergeCase struct{ base, ours, theirs, expected string }

// newCase returns a case whose two scripts do not conflict: both run in either order, and give the same items.
func newCase(seed uint64) mergeCase {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 17))}
	for base := g.newModel(); ; {
		ourScript, theirScript := g.newScript(base), g.newScript(base)
		ours, isOursValid := base.applyEdits(ourScript)
		theirs, isTheirsValid := base.applyEdits(theirScript)
		expected, isValid := base.applyEdits(ourScript, theirScript)
		reversed, isReversedValid := base.applyEdits(theirScript, ourScript)
		if isOursValid && isTheirsValid && isValid && isReversedValid && slices.Equal(expected.items, reversed.items) && expected.names == reversed.names {
			return mergeCase{base.String(), ours.String(), theirs.String(), expected.String()}
		}
	}
}
