package fdx

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// setText replaces the text of p, keeping the whitespace at its ends. Only the runs whose text changes are spliced.
func (p *paragraph) setText(text string, style *xmlStyle) {
	if p.text == text {
		return
	}
	runs := p.getRuns()
	if len(runs) == 0 {
		p.appendChild("<Text>"+style.escapeText(text)+"</Text>", style)
		p.text = text
		return
	}
	oldTexts := make([]string, len(runs))
	for i, run := range runs {
		oldTexts[i] = run.getText(p.xml)
	}
	untrimmed := strings.Join(oldTexts, "")
	trimmed := textutil.TrimSpace(untrimmed)
	start := strings.Index(untrimmed, trimmed)
	newTexts := distributeText(p.xml, runs, oldTexts, untrimmed[:start]+text+untrimmed[start+len(trimmed):])

	var patches []document.Patch
	for i, run := range runs {
		switch startTag := run.getStartTag(p.xml); {
		case oldTexts[i] == newTexts[i]:
		case strings.Contains(startTag, tagAttribute) && (!p.keepsTags || !isSubstitutedRun(oldTexts, newTexts, i)):
			patch := buildRemoval(p.xml, document.Span{Start: run.start, End: run.end})
			for _, element := range splitTaggedRun(startTag, oldTexts[i], newTexts[i], style) {
				patch.Text += p.xml[patch.Start:run.start] + element
			}
			patches = append(patches, patch)
		default:
			patches = append(patches, document.Patch{Span: run.content, Text: style.spliceContent(run.content.GetText(p.xml), oldTexts[i], newTexts[i])})
		}
	}
	p.xml, p.text, p.runs = document.PatchText(p.xml, patches), text, nil
}

// isSubstitutedRun reports whether the run at index keeps some text, and no change crosses one of its ends.
func isSubstitutedRun(oldTexts, newTexts []string, index int) bool {
	start := len(strings.Join(oldTexts[:index], ""))
	end := start + len(oldTexts[index])
	crossesEnd := func(hunk diff.Hunk) bool {
		return hunk.OldStart < start && start < hunk.OldEnd || hunk.OldStart < end && end < hunk.OldEnd
	}
	return strings.TrimSpace(newTexts[index]) != "" && !slices.ContainsFunc(diff.ComparePhrases(strings.Join(oldTexts, ""), strings.Join(newTexts, "")), crossesEnd)
}

// distributeText returns the new text of each of runs, whose concatenation is text. It is
// [diff.DistributeText], except that a tagged phrase that occurs once in text stays in its run.
func distributeText(paragraphXML string, runs []textRun, oldTexts []string, text string) []string {
	newTexts := diff.DistributeText(oldTexts, text)
	for i, run := range runs {
		phrase := strings.TrimSpace(oldTexts[i])
		if !strings.Contains(run.getStartTag(paragraphXML), tagAttribute) || strings.Contains(newTexts[i], phrase) {
			continue
		}
		start := findUniquePhrase(text, phrase)
		if start < 0 {
			continue
		}
		var before, after []string
		if end := start + len(phrase); i+1 < len(runs) {
			after, text = distributeText(paragraphXML, runs[i+1:], oldTexts[i+1:], text[end:]), text[:end]
		}
		if i > 0 {
			before, text = distributeText(paragraphXML, runs[:i], oldTexts[:i], text[:start]), text[start:]
		}
		return slices.Concat(before, []string{text}, after)
	}
	return newTexts
}

// findUniquePhrase returns the offset of phrase in text if it occurs exactly once, as whole words, and otherwise -1.
func findUniquePhrase(text, phrase string) int {
	isWordRune := func(r rune) bool { return textutil.IsAlphanumeric(r) && !textutil.IsCJK(r) }
	start := strings.Index(text, phrase)
	if start < 0 || strings.LastIndex(text, phrase) != start ||
		start > 0 && isWordRune(textutil.GetLastRune(text[:start])) ||
		start+len(phrase) < len(text) && isWordRune(textutil.GetFirstRune(text[start+len(phrase):])) {
		return -1
	}
	return start
}

// splitTaggedRun returns the Text elements for a run with a production tag that changes from oldText to newText.
// Only the words that remain, in any letter case, keep the tag.
func splitTaggedRun(startTag, oldText, newText string, style *xmlStyle) (elements []string) {
	plainTag, plainStart, keptStart := setAttribute(startTag, tagAttribute, ""), 0, 0
	appendElement := func(tag, text string) {
		if text != "" {
			elements = append(elements, tag+style.escapeText(text)+"</Text>")
		}
	}
	end := diff.Hunk{OldStart: len(oldText), OldEnd: len(oldText), NewStart: len(newText), NewEnd: len(newText)}
	for _, hunk := range append(diff.CompareWords(foldCase(oldText), foldCase(newText)), end) {
		if kept := newText[keptStart:hunk.NewStart]; strings.ContainsFunc(kept, textutil.IsAlphanumeric) {
			appendElement(plainTag, newText[plainStart:keptStart])
			appendElement(startTag, kept)
			plainStart = hunk.NewStart
		}
		keptStart = hunk.NewEnd
	}
	appendElement(plainTag, newText[plainStart:])
	return elements
}

// foldCase returns text in lower case, except for letters whose encoded length would change.
func foldCase(text string) string {
	return strings.Map(func(r rune) rune {
		if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
			return lower
		}
		return r
	}, text)
}

// spliceContent returns the content of a run whose text changes from oldText to newText.
// The unchanged prefix and suffix keep their entities.
func (style *xmlStyle) spliceContent(content, oldText, newText string) string {
	if strings.Contains(content, "<") {
		return style.escapeText(newText)
	}
	prefix, suffix := document.MeasureCommonAffixes(oldText, newText)
	spliced := content[:findEscapedOffset(content, prefix)] + style.escapeText(newText[prefix:len(newText)-suffix]) +
		content[findEscapedOffset(content, len(oldText)-suffix):]
	return strings.ReplaceAll(spliced, "]]>", "]]&gt;")
}

// findEscapedOffset returns the offset in content that corresponds to textOffset in its unescaped text.
func findEscapedOffset(content string, textOffset int) int {
	offset := 0
	for textOffset > 0 {
		size := 1
		if content[offset] == '&' {
			size = strings.IndexByte(content[offset:], ';') + 1
			textOffset -= len(xmlscan.UnescapeText(content[offset:offset+size])) - 1
		} else if strings.HasPrefix(content[offset:], "\r\n") {
			size = 2
		}
		offset, textOffset = offset+size, textOffset-1
	}
	return offset
}
