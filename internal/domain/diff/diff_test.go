package diff

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// computeCommonLength returns the length of a longest common subsequence, by dynamic programming.
func computeCommonLength(oldItems, newItems []int) int {
	lengths := make([]int, len(newItems)+1)
	for _, oldItem := range oldItems {
		diagonal := 0
		for j, newItem := range newItems {
			length := max(lengths[j], lengths[j+1])
			if oldItem == newItem {
				length = diagonal + 1
			}
			diagonal, lengths[j+1] = lengths[j+1], length
		}
	}
	return lengths[len(newItems)]
}

func TestCompareSequencesIsMinimal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	generateItems := func(maxLength int) []int {
		items := make([]int, random.IntN(maxLength))
		for i := range items {
			items[i] = random.IntN(8)
		}
		return items
	}
	for i := range 2000 {
		maxLength := 12
		if i%200 == 0 {
			maxLength = 600
		}
		oldItems, newItems := generateItems(maxLength), generateItems(maxLength)
		var patched []int
		oldIndex, commonLength := 0, len(oldItems)
		for _, hunk := range CompareSequences(oldItems, newItems) {
			patched = slices.Concat(patched, oldItems[oldIndex:hunk.OldStart], newItems[hunk.NewStart:hunk.NewEnd])
			oldIndex, commonLength = hunk.OldEnd, commonLength-(hunk.OldEnd-hunk.OldStart)
		}
		if patched = append(patched, oldItems[oldIndex:]...); !slices.Equal(patched, newItems) {
			t.Fatalf("the hunks turn %v into %v, expected %v", oldItems, patched, newItems)
		}
		if expected := computeCommonLength(oldItems, newItems); commonLength != expected {
			t.Fatalf("%v to %v keeps %d items, expected %d", oldItems, newItems, commonLength, expected)
		}
	}
}

func TestCompareWords(t *testing.T) {
	for _, test := range []struct{ oldText, newText, expected string }{
		{"same", "same", ""},
		{"the red ledger", "the read ledger", "red>read"},
		{"one two three", "two three four", "one >|> four"},
		{"红灯亮了，红灯", "绿灯亮了，绿灯", "红>绿|红>绿"},
		{"", "new", ">new"},
	} {
		var changes []string
		for _, hunk := range CompareWords(test.oldText, test.newText) {
			changes = append(changes, test.oldText[hunk.OldStart:hunk.OldEnd]+">"+test.newText[hunk.NewStart:hunk.NewEnd])
		}
		if actual := strings.Join(changes, "|"); actual != test.expected {
			t.Errorf("%q to %q: got %q, expected %q", test.oldText, test.newText, actual, test.expected)
		}
	}
}

func TestDistributeText(t *testing.T) {
	for _, test := range []struct{ runs, newText, expected string }{
		{"a |big| dog", "a big dog", "a |big| dog"},
		{"a |big| dog", "a bigger dog", "a |bigger| dog"},
		{"a |big| dog", "a unbig dog", "a |unbig| dog"},
		{"a |big| dog", "a very big dog", "a very |big| dog"},
		{"the |big| dog, the cat", "one big dog, one cat", "one |big| dog, one cat"},
		{"col|our| of", "color of", "col|or| of"},
		{"H|ow dare", "Who dare", "W|ho dare"},
		{"H|ow dare", "Nobody dare", "N|obody dare"},
		{"kiss|ing|.", "up.", "u|p|."},
		{"1|st", "second", "second|"},
		{"阿禾：|走吧。", "阿禾：快走吧。", "阿禾：|快走吧。"},
		{"阿禾：|走吧，|阿禾|。", "老杜：走吧，老杜。", "老杜：|走吧，|老杜|。"},
		{"阿|禾说|好", "老杜说好", "老|杜说|好"},
		{"阿|禾说|好", "杜老板说好", "杜老板|说|好"},
		{"阿禾：|【甲】|【乙】走", "阿禾：【乙】走", "阿禾：||【乙】走"},
		{"|a||b|", "", "||||"},
		{"|", "new", "|new"},
	} {
		if actual := strings.Join(DistributeText(strings.Split(test.runs, "|"), test.newText), "|"); actual != test.expected {
			t.Errorf("%s to %s: got %s, expected %s", test.runs, test.newText, actual, test.expected)
		}
	}
}

func TestDistributeTextKeepsRunsBetweenManyChanges(t *testing.T) {
	runs := strings.Split(strings.Repeat("red |fox| ran; ", 768), "|")
	newRuns := DistributeText(runs, strings.ReplaceAll(strings.Join(runs, ""), "red", "dark blue"))
	for i := 1; i < len(newRuns); i += 2 {
		if newRuns[i] != "fox" {
			t.Fatalf("run %d is %q, expected fox", i, newRuns[i])
		}
	}
}

func TestDistributeTextPreservesText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tokens := []string{"a", "b", "é", " ", "：", "禾", "秋", "😀"}
	generateText := func(maxLength int) (text string) {
		for range random.IntN(maxLength) {
			text += tokens[random.IntN(len(tokens))]
		}
		return text
	}
	for i := range 20000 {
		maxLength := 5
		if i%2000 == 0 {
			maxLength = 512
		}
		runs := []string{generateText(maxLength), generateText(maxLength), generateText(maxLength), generateText(maxLength)}
		newText := generateText(3) + runs[0] + generateText(maxLength) + runs[2] + generateText(3)
		newRuns := DistributeText(runs, newText)
		if strings.Join(newRuns, "") != newText || !utf8.ValidString(strings.Join(newRuns, "|")) {
			t.Fatalf("%q to %q: got %q", runs, newText, newRuns)
		}
	}
}
