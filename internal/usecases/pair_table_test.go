package usecases

import (
	"fmt"
	"testing"
)

func TestExtractPairs(t *testing.T) {
	for text, expected := range map[string]string{
		"a,b\nc,d\n":       "[{a b} {c d}]",
		"From\tTo\na\tb\n": "[{a b}]",
		"Glossary,\n\nFind what,Replace with\na , b\n": "[{a b}]",
		"No.,New name,Old name,Why\n1,b,a,shorter\n":   "[{a b}]",
		"词表\n原文,替换为\n码头,渡口\n":                          "[{码头 渡口}]",
		",a,b\n,c,\n":                      "[{a b} {c }]",
		"oldest,newest\n":                  "[{oldest newest}]",
		"a\tb\n -- \t—\n":                  "[{a b} { --  —}]",
		"\"Hello, you\",Hi\n,ignored\n":    "[{Hello, you Hi}]",
		"Word list,May\nfrom,to\na,b\n":    "[{a b}]",
		"a,b\nold,new\nc,d\n":              "[{a b} {old new} {c d}]",
		"1,a,b\n2,c,d\n":                   "[{a b} {c d}]",
		"#,Draft,Final\n1,a,b\n":           "[{a b}]",
		"1,one\n2,two\n":                   "[{1 one} {2 two}]",
		"序号,错误写法,正确写法\n3,甲,乙\n":            "[{甲 乙}]",
		"a,b\nPlaces\nc,d\n":               "[{a b} {c d}]",
		"Draft,Final,Status\na,b,ok\n":     "[{a b}]",
		"#,Draft,Final,Status\n1,a,b,ok\n": "[{a b}]",
		"a,b,approved\nc,d,approved\n":     "[{a b} {c d}]",
		"Currently,Change to\na,b\n":       "[{a b}]",
		"Original,Airline version\na,b\n":  "[{a b}]",
		"original,first\na,b\n":            "[{original first} {a b}]",
		"Seek,Find\na,b\n":                 "[{Seek Find} {a b}]",
		"a,b,Source\nc,d,\n":               "[{a b} {c d}]",
		"":                                 "[]",
		"one\ntwo\n":                       "[]",
	} {
		rows, err := ParseTable("table", text)
		pairs, _, _ := ExtractPairs(rows, RowFilter{})
		if actual := fmt.Sprint(pairs); err != nil || actual != expected {
			t.Errorf("%q: actual %s with error %v, expected %s", text, actual, err, expected)
		}
	}
}

func FuzzExtractPairs(f *testing.F) {
	f.Add("Title\nfrom,to\na,b\n")
	f.Fuzz(func(t *testing.T, text string) {
		rows, _ := ParseTable("table", text)
		pairs, _, _ := ExtractPairs(rows, RowFilter{})
		for _, pair := range pairs {
			if pair.From == "" {
				t.Errorf("the pair %q has no text to find", pair)
			}
		}
	})
}
