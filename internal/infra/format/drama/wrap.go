package drama

import (
	"iter"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// A document converted from PDF has its paragraphs broken at the margin, even within a word. A line of unmarked action
// continues the previous line if that one reaches the margin without ending its sentence.

const (
	// minMargin and maxMargin bound the plausible right margin, in columns.
	minMargin, maxMargin = 54, 120
	// hardBreak ends a line that the next must not continue, as in Markdown.
	hardBreak = "  "
	// generatedHardBreak is the hardBreak that the serializer writes. It is longer than the writer's own, so that it can
	// be removed again.
	generatedHardBreak = hardBreak + " "
	// continuationMark ends a wrapped line that an edit made too short to reach the margin.
	continuationMark = "\t \t"
	// sentenceTerminators includes the brackets and quotes that can close a sentence.
	sentenceTerminators = "。！？…～~.!?—-”’」』\"）)】]}》*>：:；;"
)

// isContinuedBy reports whether the unmarked paragraph next, after gap, is part of block, a line of blockType.
func (d dialect) isContinuedBy(blockType document.Type, block, gap, next string) bool {
	if blockType == document.Note {
		// The indented continuation of a Markdown list item.
		return d.isMarkdown && strings.HasPrefix(next, "  ") && len(gap) <= 2 && gap != "\n\n"
	}
	return blockType.IsDialogueOrAction() && d.isHardWrapped(block, gap, next) || blockType == document.Dialogue && d.isContinuedSpeech(block, gap, next)
}

// isHardWrapped reports whether gap, between block and the unmarked paragraph next, is a line break at the margin.
func (d dialect) isHardWrapped(block, gap, next string) bool {
	switch {
	case !d.allowsWrapping || strings.HasSuffix(block, hardBreak):
		return false
	case strings.HasSuffix(block, continuationMark):
		return true
	case endsParagraph(block, gap):
		return false
	}
	lastStart := strings.LastIndexAny(block, "\r\n") + 1
	last, next := textutil.TrimInvisible(block[lastStart:]), textutil.TrimInvisible(next)
	breakCount := countLineBreaks(gap)
	switch {
	case breakCount > 2 || startsWithMarkup(next):
		return false
	case lastStart == 0 && breakCount == 1 && isCueWithoutText(last):
		return true
	case breakCount == 1 && isLowercase(textutil.GetFirstRune(next)) && endsInMidSentence(last) && !textutil.HasHan(last):
		return true // at any margin
	case len(last) < minMargin || len(last) > 2*maxMargin || !reachesMargin(last):
		return false
	}
	endsSentence := textutil.IsOneOf(sentenceTerminators, textutil.GetLastRune(last))
	if textutil.HasHan(last) {
		// A writer who omits final punctuation omits it from both lines.
		return !endsSentence && (strings.ContainsAny(next, "。！？….!?”") || reachesMargin(next))
	}
	startsLowercase := isLowercase(textutil.GetFirstRune(next))
	if breakCount == 2 {
		return !endsSentence && startsLowercase
	}
	var c cue
	return !endsSentence || lastStart > 0 || startsLowercase || c.parseDialogue(last) && c.form == periodForm
}

func countLineBreaks(gap string) int { return max(strings.Count(gap, "\n"), strings.Count(gap, "\r")) }

// startsWithMarkup reports whether text starts with a bracket or a symbol that no continuation starts with.
func startsWithMarkup(text string) bool {
	return textutil.IsOneOf("【[（({*<@", textutil.GetFirstRune(textutil.TrimInvisible(text)))
}

// endsParagraph reports whether text, followed by gap, can have no continuation: it ends a Chinese sentence, or ends
// any sentence before a blank line.
func endsParagraph(text, gap string) bool {
	last := textutil.GetLastRune(text)
	if (last == '。' || last == '！' || last == '？') && len(text) >= 6 && hasHanAt(text, len(text)-6) {
		return true
	}
	return textutil.HasAnyPrefix(gap, "\n\n", "\r\n\r\n") && textutil.IsOneOf(sentenceTerminators, last)
}

// endsInMidSentence reports whether text ends in a lowercase word or a comma, so that a name and a period on the next
// line end its sentence and are no cue.
func endsInMidSentence(text string) bool {
	last := textutil.GetLastRune(textutil.TrimInvisible(text[max(0, len(text)-8):]))
	return isLowercase(last) || last == ','
}

// isCueWithoutText reports whether line is a cue whose text is on the next line.
func isCueWithoutText(line string) bool {
	var c cue
	last := textutil.GetLastRune(line)
	return (isColon(last) || last == '.') && c.parseDialogue(line) && c.text.Len() == 0 &&
		classifySpeaker(c.speaker.GetText(line)) == nameShape && (c.form != periodForm || line == strings.ToUpper(line))
}

func reachesMargin(line string) bool {
	columnCount := 0
	for _, r := range line {
		columnCount++
		if isFullWidth(r) {
			columnCount++
		}
	}
	return columnCount >= minMargin && columnCount <= maxMargin
}

// canBeContinuation reports whether text, a paragraph's visible text, could continue a hard-wrapped line.
func (d dialect) canBeContinuation(text string) bool {
	class := d.classifyParagraph(text, parseState{})
	return (class.isUnmarked || class.isPeriodForm) && !d.isTrivia(text) && !d.isHeading(text)
}

// containsWrappedWord reports whether text contains word, ignoring white space between the characters of word.
func containsWrappedWord(text, word string) bool {
	_, firstSize := textutil.DecodeRuneAt(word, 0)
	for {
		_, after, found := strings.Cut(text, word[:firstSize])
		if !found {
			return false
		}
		text = after
		offset, rest := 0, word[firstSize:]
		for rest != "" {
			_, size := textutil.DecodeRuneAt(rest, 0)
			if offset = textutil.SkipSpace(text, offset); !hasTextAt(text, offset, rest[:size]) {
				break
			}
			offset, rest = offset+size, rest[size:]
		}
		if rest == "" {
			return true
		}
	}
}

// iterateWrappings yields newText with runs, the hidden runs of oldText, in order of preference: every run as the
// writer typed it, then the line breaks outside the edit with a [continuationMark], then the comments alone.
func iterateWrappings(oldText, newText string, runs []hiddenRun) iter.Seq[string] {
	return func(yield func(string) bool) {
		original := slices.Clone(runs)
		for i, run := range original {
			if !run.isComment() {
				original[i].raw = strings.Replace(run.raw, continuationMark, "", 1)
			}
		}
		if !yield(restoreHiddenRuns(oldText, newText, original)) || len(runs) == 0 {
			return
		}
		prefixLength, suffixLength := document.MeasureCommonAffixes(oldText, newText)
		hunks := diff.CompareWords(oldText, newText)
		isRewritten := diff.IsMostlyReplaced(oldText, hunks)
		var marked, comments []hiddenRun
		for _, run := range original {
			isInsideHunk := func(hunk diff.Hunk) bool {
				return hunk.OldStart < run.offset+len(run.substitute) && run.offset < hunk.OldEnd
			}
			isOutsideEdit := run.offset < prefixLength && run.offset < len(newText)-1 || run.offset > len(oldText)-suffixLength ||
				!isRewritten && !slices.ContainsFunc(hunks, isInsideHunk)
			if run.isComment() {
				marked, comments = append(marked, run), append(comments, run)
			} else if index := strings.IndexAny(run.raw, "\r\n"); index >= 0 && isOutsideEdit {
				run.raw = document.InsertText(run.raw, int32(index), continuationMark)
				marked = append(marked, run)
			}
		}
		if yield(restoreHiddenRuns(oldText, newText, marked)) {
			yield(restoreHiddenRuns(oldText, newText, comments))
		}
	}
}
