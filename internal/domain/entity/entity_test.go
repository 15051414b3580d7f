package entity

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/pattern"
)

// annotateMentions returns text with each definite mention in [brackets], and each ambiguous one in {braces}.
func annotateMentions(finder *mentionFinder, text string, isSpoken bool) string {
	prose := descriptionProse
	if isSpoken {
		prose = spokenProse
	}
	var result strings.Builder
	copied := int32(0)
	for span, kind := range finder.iterateOccurrences(text, prose) {
		delimiters := [...][2]string{AmbiguousMention: {"{", "}"}, DefiniteMention: {"[", "]"}}[kind]
		result.WriteString(text[copied:span.Start] + delimiters[0] + span.GetText(text) + delimiters[1])
		copied = span.End
	}
	return result.String() + text[copied:]
}

func TestClassifyMentions(t *testing.T) {
	var index Index
	for _, name := range []string{"YOUNG EDWARD", "EDWARD'S VOICE", "老杜手下甲", "小阿禾", "阿禾的妈妈"} {
		index.getOrAddEntity(Ref{Character, name}, &document.Element{})
	}
	for _, c := range []struct {
		name, expected string
		isSpoken       bool
	}{
		{"WILL", "Will you come? I will. [Will], wait! Ask [Will]. [Will]'s late.", true},
		{"WILL", "Will the boat hold? {Will} things change? {Will} Edward come?", true},
		{"WILL", "I WILL NOT. [WILL]! Willow and goodwill.", true},
		{"WILL", "[WILL] BLOOM (17) enters. [Will] re-reads it. Why?", false},
		{"ROSE", "[Rose] smiles. The sun rose. {Rose} petals fall on a single {ROSE}.", false},
		{"DAWN", "{Dawn} breaks. [Dawn] again waits. [Dawn] half-listens. [DAWN]-POV.", false},
		{"JACK", "[Jack] breaks the lock. [Jack] springs up.", false},
		{"BILL", "{Bill} me later. [Bill] paid the bill, said [Bill].", true},
		{"MAY", "May I? It old in May, on May 3. Tell [May]. [May] is here.", true},
		{"DON", "Don't, [Don]. [Don]'ll see.", true},
		{"MARY", "{Mary}-Jane lives on {Mary} Street. [Mary]-- no. _[Mary]_", true},
		{"DOCTOR", "The [Doctor] calls a {doctor}.", false},
		{"EDWARD", "Young [Edward] hears [Edward]'s voice: a young [Edward]. Edwardian.", false},
		{"ÉLODIE", "[Élodie] et [ÉLODIE], pas Mélodie.", false},
		{"ЯНА", "[Яна], не Татьяна.", true},
		{"老杜", "[老杜]瞪了老杜手下甲一眼。", false},
		{"阿禾", "小[阿禾]跑向[阿禾]的妈妈。", false},
		{"雪", "[雪]，下{雪}了。他对[雪]说，{雪}白一片。", true},
		{"小雨", "下着{小雨}，[小雨]跑进来。", false},
		{"小雨", "他擦去[小雨]脸上的泥，将[小雨]抱起，望着窗外的{小雨}。", false},
		{"高明", "这招真{高明}，提高明年的产量。[高明]走了，他看着[高明]。手段{高明}。", false},
		{"柱子", "[柱子]靠在{柱子}上，扶着一根{柱子}，[柱子]他娘来了。", false},
		{"沈青", "[沈 青]进门，{沈青}梅跟着[沈青]。[**沈**青]笑了。老{沈 青}着脸。", false},
		{"李想", "行{李想}带走吗，[李想]？", true},
		{"王爷", "你的{王爷}，门外的[王爷]走了。", true},
		{"林海", "[林海]带着儿子走了。", false},
		{"李明", "[李明]说{李明}辉来了，行{李明}天到。", false},
		{"王强", "[王强]說國王強調過。", false},
		{"ANNE", "Le sac d'[Anne], qu’[Anne] a pris, et l'[Anne] d'hier. Pas O'Anne.", false},
		{"MARK", "He reads {Mark} Twain at St. {Mark}'s and Lake {Mark}. Tell [Mark] I left, Uncle [Mark]. Ask Karl {Mark}.", true},
		{"MARY JANE", "[Mary  Jane], [*Mary* Jane] and [Mary\nJane], not Mary\n\nJane.", false},
		{"保安1", "[保安1]拦住保安12。", false},
	} {
		text := strings.NewReplacer("[", "", "]", "", "{", "", "}", "").Replace(c.expected)
		if actual := annotateMentions(index.newMentionFinder(Ref{Character, c.name}), text, c.isSpoken); actual != c.expected {
			t.Errorf("%s:\n  actual %s\nexpected %s", c.name, actual, c.expected)
		}
	}
}

func TestCaseVariants(t *testing.T) {
	for _, c := range []struct {
		kind              Kind
		to, old, expected string
	}{
		{Character, "Nora", "MARA", "NORA"},
		{Character, "NORA", "Mara", "Nora"},
		{Character, "nora", "Mara", "Nora"},
		{Character, "DR. O'NEIL", "Mara", "Dr. O'Neil"},
		{Character, "BO'S AUNT", "Mara", "Bo's Aunt"},
		{Character, "McCOY", "MARA", "McCOY"},
		{Character, "McCOY", "Mara", "McCoy"},
		{Character, "van Dyke", "Mara", "van Dyke"},
		{Character, "Nora", "阿禾", "Nora"},
		{Character, "小k", "MARA", "小k"},
		{Prop, "log book", "Ledger", "Log book"},
		{Prop, "Log Book", "ledger", "log book"},
	} {
		if variants := buildCaseVariants(Ref{c.kind, c.to}); variants.matchCase(c.old) != c.expected {
			t.Errorf("%s in the case of %s: actual %s, expected %s", c.to, c.old, variants.matchCase(c.old), c.expected)
		}
	}
}

func TestIsExtra(t *testing.T) {
	for expected, names := range map[bool]string{
		true:  "众人,旁白,系统提示,食客甲,保安2,路人一,村民们,保安A,ALL,NARRATOR,GUARD #2,COP B,SECOND NURSE,MAN'S VOICE",
		false: "阿禾,张三,王一,小丁,园丁,MARA,Q,DR. BENNETT,R2-D2X",
	} {
		for name := range strings.SplitSeq(names, ",") {
			if IsExtra(name) != expected {
				t.Errorf("IsExtra(%q): expected %v", name, expected)
			}
		}
	}
}

func FuzzMentions(f *testing.F) {
	f.Add("Will you? WILL's ſ İ", "will")
	f.Add("老杜手下甲", "杜")
	f.Add("提高明年，*高* 明，小明", "高明")
	f.Fuzz(func(t *testing.T, text, name string) {
		if strings.TrimSpace(name) == "" || !utf8.ValidString(text) || !utf8.ValidString(name) {
			return // the CLI rejects an empty name and invalid UTF-8
		}
		var index Index
		index.getOrAddEntity(Ref{Character, text}, &document.Element{})
		finder := index.newMentionFinder(Ref{Character, name})
		for span := range finder.iterateOccurrences(text, spokenProse) {
			if match := span.GetText(text); !isLooseMatch(match, name) {
				t.Errorf("the occurrence %q does not read as the name %q", match, name)
			}
			diff.TransferEmphasis(span.GetText(text), "New Name")
		}
		finder.findNicknames(text, "林小雪")
	})
}

// isLooseMatch reports whether the index by which a transaction narrows its searches finds name in text.
func isLooseMatch(text, name string) bool {
	candidates, _ := pattern.NewIndex([]string{text}, strings.Clone).FindCandidates(name)
	return len(candidates) == 1
}
