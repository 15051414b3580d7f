// Package stats measures the length, running time and speaking shares of a script.
//
// Start at [MeasureGroups]. Only performed text counts, so note lines and
// inline notes are excluded.
package stats

import (
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// The estimated duration of one word or CJK character. Action plays faster than it is read aloud.
const (
	spokenWordDuration = time.Minute / 180
	actionWordDuration = time.Minute / 240
	spokenCJKDuration  = time.Minute / 300
	actionCJKDuration  = time.Minute / 420
)

// Metrics measures a part of a script.
type Metrics struct {
	SceneCount, PerformedLineCount, SpeechCount int
	// WordCount counts each Chinese character or kana as one word.
	WordCount, CharacterCount int
	// Duration is the estimated running time.
	Duration time.Duration
	// PageCount is the printed height, and TypedWordCount counts all displayed text as Word does, cues included.
	PageCount      float64
	TypedWordCount int
}

// AddMetrics adds other to m.
func (m *Metrics) AddMetrics(other Metrics) {
	m.SceneCount += other.SceneCount
	m.PerformedLineCount += other.PerformedLineCount
	m.SpeechCount += other.SpeechCount
	m.WordCount += other.WordCount
	m.CharacterCount += other.CharacterCount
	m.Duration += other.Duration
	m.PageCount += other.PageCount
	m.TypedWordCount += other.TypedWordCount
}

// measurePerformedText returns the metrics of the line with fields, apart from its page count and typed words.
func (o Options) measurePerformedText(fields document.Fields) Metrics {
	var counts textCounts
	for rest := fields.Text; rest != ""; {
		var performed string
		performed, rest = o.CutNote(rest)
		counts.addText(performed)
	}
	wordDuration, cjkDuration := actionWordDuration, actionCJKDuration
	if fields.Type == document.Dialogue || fields.Type == document.Lyric {
		wordDuration, cjkDuration = spokenWordDuration, spokenCJKDuration
	}
	metrics := Metrics{
		PerformedLineCount: 1, WordCount: counts.words + counts.cjkCharacters, CharacterCount: counts.characters,
		Duration: time.Duration(counts.words)*wordDuration + time.Duration(counts.cjkCharacters)*cjkDuration,
	}
	if fields.Type == document.Dialogue {
		metrics.SpeechCount = 1
	}
	return metrics
}

type textCounts struct{ words, cjkCharacters, characters int }

// addText counts text. A word is a run of characters, between spaces or CJK characters, that has a
// letter or an ASCII digit.
func (c *textCounts) addText(text string) {
	// The state is 0 or 1, since a branch at the end of each word would be mispredicted.
	words, isWordCounted := 0, 0
	for _, r := range text {
		c.characters++
		isLetter := convertToBit(uint32(r|0x20-'a') <= 'z'-'a') | convertToBit(uint32(r-'0') <= 9)
		switch {
		case r < utf8.RuneSelf:
		case textutil.IsHan(r) || r >= 'ぁ' && r <= 'ヿ':
			c.cjkCharacters++
			r = ' '
		case unicode.IsSpace(r):
			r = ' '
		default:
			isLetter = convertToBit(unicode.IsLetter(r))
		}
		words += isLetter &^ isWordCounted
		isWordCounted = convertToBit(r > ' ') & (isWordCounted | isLetter)
	}
	c.words += words
}

func convertToBit(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// countTypedWords counts the words that element displays as Word does: each run of characters between spaces, and each
// East Asian character or punctuation mark.
func countTypedWords(element *document.Element) (count int) {
	for _, paragraph := range printout.AppendParagraphs(nil, element) {
		if paragraph.IsHidden {
			continue
		}
		isInWord := false
		for _, r := range paragraph.Content {
			isSpace, isWide := unicode.IsSpace(r), textutil.IsCJK(r) && !unicode.Is(unicode.Hangul, r)
			if !isSpace && (isWide || !isInWord) {
				count++
			}
			isInWord = !isSpace && !isWide
		}
	}
	return count
}
