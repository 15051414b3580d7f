package document

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestApplyPatchesComposesWithSplice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	generatePatches := func(text string) (patches []Patch, expected string) {
		offset := 0
		for start := random.IntN(4); start <= len(text); start = offset + 1 + random.IntN(6) {
			patch := Patch{NewSpan(start, min(len(text), start+random.IntN(4))), "XYZ"[:random.IntN(4)]}
			patches, expected, offset = append(patches, patch), expected+text[offset:start]+patch.Text, int(patch.End)
		}
		slices.Reverse(patches)
		return patches, expected + text[offset:]
	}
	for range 500 {
		splice := NewSplice("abcdefghijklm").ExtendTo("abcdefghijklmnopqrstuvwxyz")
		for range 3 {
			patches, expected := generatePatches(splice.String())
			if composed := splice.ComposeSplice(NewSplice(splice.String(), patches...)); composed.String() != expected {
				t.Fatalf("the composition with %v produces %q, expected %q", patches, composed.String(), expected)
			}
			if splice = splice.ApplyPatches(patches); splice.String() != expected {
				t.Fatalf("patches %v produce %q, expected %q", patches, splice.String(), expected)
			}
		}
	}
}

func TestAppendToJoinsRangesOfALongText(t *testing.T) {
	splice := &Splice{Original: strings.Repeat("0123456789", 500_000)}
	for start := 0; start < len(splice.Original); start += 100_000 {
		splice.CopySpan(NewSpan(start+3, start+99_999))
		splice.InsertText("inserted")
	}
	if actual := string(splice.AppendTo([]byte("prefix"))); actual != "prefix"+splice.String() {
		t.Errorf("AppendTo returned %d bytes that differ from String", len(actual))
	}
}
