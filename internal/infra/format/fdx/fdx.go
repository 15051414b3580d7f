// Package fdx reads and edits Final Draft files in place. Start at [Codec] and [Parse].
//
// The script is the paragraphs of /FinalDraft/Content, preceded by those of the
// title page, which are notes. Everything else is copied byte for byte, except
// for the character offsets that refer to the script (see anchors.go).
//
// # Paragraphs
//
// A paragraph's text is its direct Text runs, concatenated and trimmed. Its Type
// attribute decides its role:
//
//	Scene Heading                     a scene; its Number shows in the heading as #12#
//	Character                         a speech, with any Parenthetical and Dialogue after it
//	Transition                        transition
//	Lyrics, Lyric, Singing            lyric
//	New Act, Act Break, End of Act    caption
//	Note, Summary, Outline 1, …       note
//	anything else                     action, or caption if it is centered
//
// Final Draft has no episodes. An act break or outline heading whose text is an
// episode heading ("Episode 3: Title") is one, and a new episode is a centered New
// Act. A scene's cast is the Cast List under its heading, and its props are a Note
// there that starts with "props:".
//
// Empty paragraphs and content nested in a paragraph are not elements. They are
// retained when the surrounding element is deleted.
//
// # Writing
//
// An edit splices the runs that held the old text, so styles and production tags
// stay on their words. Dual dialogue is two speeches, which stay paired until an
// edit separates them. Passages are shown and accepted as Fountain.
package fdx

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/format/blockwriter"
	"github.com/doctool/doctool/internal/infra/format/fountain"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// Source is a parsed Final Draft file. It implements [document.Source].
type Source struct {
	document.NoTypeInference
	blockwriter.Defaults
	text    string
	outline []document.Section
	// blocks are the lines and headings. The first speech of a dual dialogue
	// includes the wrapper's start tags, and the second its end tags.
	blocks []document.Block
	// paragraphs are in text order, and paragraphIndex finds one by offset.
	paragraphs     []parsedParagraph
	paragraphIndex xmlscan.OffsetIndex
	// runs has the runs of all paragraphs.
	runs []textRun
	// fragmentedStarts has the offset of each paragraph whose text is interrupted by markup.
	fragmentedStarts []int32
	// auxiliaryStarts has the offset of each element that may hold auxiliary text, and is not inside another such.
	auxiliaryStarts []int
	hasDualDialogue bool
	// titlePageEnd is the offset after the title page's paragraphs, or 0 if there are none.
	titlePageEnd int32
	// isContentSelfClosing is true for <Content/>.
	isContentSelfClosing bool
	getStyle             func() *xmlStyle
	// anchors are those of the container, if text is the container's own.
	anchors          []anchor
	getPageSettings  func() *pageSettings
	getLockedPages   func() map[int32][]richtext.LockedPage
	getScriptText    func() *scriptText
	getRevisionMarks func() []*revisionMark
}

// GetText implements [document.Source].
func (s *Source) GetText() string { return s.text }

// GetOutline implements [document.Source].
func (s *Source) GetOutline() []document.Section { return s.outline }

// AppendLines implements [document.Source].
func (s *Source) AppendLines(blocks []document.Block, sceneIndex int) []document.Block {
	return append(blocks, document.FindBlocks(s.blocks, s.outline[sceneIndex].Body)...)
}

// findParagraphs returns the paragraphs that start within span.
func (s *Source) findParagraphs(span document.Span) []parsedParagraph {
	rest := s.paragraphs[s.paragraphIndex.FindLowerBound(span.Start):]
	for len(rest) > 0 && rest[0].Start < span.Start {
		rest = rest[1:]
	}
	count := 0
	for count < len(rest) && rest[count].Start < span.End {
		count++
	}
	return rest[:count]
}

// MayContainWord implements [document.Source]. Besides occurring literally, word can
// cross runs, contain an entity, or include the "#" or "," that parsing adds.
func (s *Source) MayContainWord(span document.Span, word string) bool {
	text := span.GetText(s.text)
	if strings.Contains(text, word) || strings.ContainsAny(word, "#,") || strings.Contains(text, "&") {
		return true
	}
	i, _ := slices.BinarySearch(s.fragmentedStarts, span.Start)
	return i < len(s.fragmentedStarts) && s.fragmentedStarts[i] < span.End
}

// GetWarnings implements [document.Source]. There are none, since each paragraph states its type.
func (s *Source) GetWarnings(document.Block) []document.ParseWarning { return nil }

// RenderNotation implements [document.Source].
func (s *Source) RenderNotation(span document.Span) string {
	var passages []string
	for _, block := range document.FindBlocks(s.blocks, span) {
		passage := strings.TrimSpace(fountain.SerializeFields(s.ParseFields(block)))
		if _, endTags := s.getWrapperTags(block); endTags != "" {
			passage = strings.Replace(passage, "\n", " "+dualDialogueMark+"\n", 1)
		}
		passages = append(passages, passage)
	}
	return strings.Join(passages, "\n\n")
}

// ParsePassage implements [document.Source].
func (s *Source) ParsePassage(text string) (document.Source, error) {
	return fountain.ParseFragment(text)
}
