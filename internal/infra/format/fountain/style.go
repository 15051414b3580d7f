package fountain

import (
	"strings"
	"sync"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// style is a file's formatting conventions. Each lineParts is a template for a new line.
type style struct {
	// text is indexed by the type of a line.
	text                          [document.Note + 1]lineParts
	cue, delivery, scene, episode lineParts
	lists                         [ListKindCount]lineParts
	// listBlankLines is the number of blank lines above a heading's first and second list.
	listBlankLines [2]int
	// episodeHeadings is the text of the file's first episode headings.
	episodeHeadings []string
	// alwaysForces is true for each type that the file forces even when that is not required.
	alwaysForces [document.Scene + 1]bool
	// detachesSceneNumbers is true if a heading's emphasis closes before its scene number.
	detachesSceneNumbers bool
	isChinese            bool
	hasUnclosedBoneyard  bool
}

// getDefaultStyle returns the style of text that belongs to no file.
var getDefaultStyle = sync.OnceValue(newDefaultStyle)

func newDefaultStyle() *style {
	// Other programs parse a heading as a cue unless a blank line follows it.
	st := &style{delivery: lineParts{prefix: "(", suffix: ")"}, listBlankLines: [2]int{1, 0}}
	for kind := range ListKindCount {
		st.lists[kind] = lineParts{prefix: noteOpen + kind.getLabel() + ": ", suffix: noteClose}
	}
	st.text[document.Transition].prefix = "> "
	st.text[document.Caption] = lineParts{prefix: "> ", suffix: " <"}
	st.text[document.Lyric].prefix = "~"
	st.text[document.Note] = lineParts{prefix: noteOpen, suffix: noteClose}
	return st
}

// getTemplate returns an empty text line of lineType, forced if the file always forces it.
func (st *style) getTemplate(lineType document.Type) lineParts {
	template := st.text[lineType]
	if lineType == document.Transition && !st.alwaysForces[lineType] {
		template.prefix = ""
	} else if lineType == document.Action && st.alwaysForces[lineType] {
		template.prefix = "!"
	}
	return template
}

// styleSampler infers a style from blocks.
type styleSampler struct {
	*style
	// voteMargins has the counter of the majority vote for each template in style: see voteForTemplate.
	voteMargins map[*lineParts]int
	// listSpacingBalance is the number of first and second lists with a blank line above,
	// minus the number without.
	listSpacingBalance [2]int
	// forcingBalance is the number of lines of each type that have an optional marker,
	// minus the number that omit one.
	forcingBalance [document.Scene + 1]int
}

// sampleStyle infers the style of s from its first blocks and episode headings.
func (s *Source) sampleStyle() *style {
	const sampleSize, languageSampleBytes = 300, 1024
	st := newDefaultStyle()
	sampler := styleSampler{style: st, voteMargins: map[*lineParts]int{}}
	x := lexer{text: s.text, newline: s.newline, allowsTitlePage: s.allowsTitlePage}
	for range sampleSize {
		if block := x.readBlock(); block.Type != 0 {
			sampler.addBlock(block.GetText(s.text), block.Type, s.newline)
		}
	}
	for i, balance := range sampler.listSpacingBalance {
		if balance != 0 {
			st.listBlankLines[i] = min(max(balance, 0), 1)
		}
	}
	for blockType, balance := range sampler.forcingBalance {
		st.alwaysForces[blockType] = balance > 0
	}
	for _, section := range s.outline {
		if section.Type == document.Episode && section.Len() > 0 && len(st.episodeHeadings) < sampleSize {
			source := section.GetText(s.text)
			line := parseBlockSpans(make([]lineSpans, 0, 1), source, document.Episode, s.newline).text[0].getParts(source)
			st.episodeHeadings = append(st.episodeHeadings, line.value)
			if len(st.episodeHeadings) == 1 {
				st.episode = lineParts{prefix: stripBoneyards(line.prefix), body: line.value, value: line.value, suffix: stripBoneyards(line.suffix)}
			}
		}
	}
	st.isChinese = textutil.HasHan(s.text[:min(len(s.text), languageSampleBytes)])
	st.hasUnclosedBoneyard = s.hasBoneyard && strings.Contains(stripBoneyards(s.text), boneyardOpen)
	return st
}

func (v *styleSampler) addBlock(source string, blockType document.Type, newline byte) {
	spans := parseBlockSpans(make([]lineSpans, 0, 4), source, blockType, newline)
	first := spans.text[0].getParts(source)
	switch blockType {
	case document.Scene:
		v.addLists(&spans, source)
		v.detachesSceneNumbers = v.detachesSceneNumbers || spans.detachedNumber.Len() > 0
		v.countMarker(blockType, first.hasMarker("."), !hasStandardPrefix(first.value))
		first.removeMarker(".")
		first.suffix = strings.TrimSuffix(first.suffix, spans.detachedNumber.GetText(source))
		v.voteForTemplate(&v.scene, first)
	case document.Action:
		v.countMarker(blockType, first.hasMarker("!"), isMarkerRequired(blockType, first.value, 0, len(spans.text), true))
	case document.Transition:
		v.countMarker(blockType, first.hasMarker(">"), isMarkerRequired(blockType, first.value, 0, len(spans.text), false))
		if first.prefix == "" {
			first.prefix = v.text[blockType].prefix
		}
		v.voteForTemplate(&v.text[blockType], first)
	case document.Dialogue:
		cue := spans.cue.getParts(source)
		v.countMarker(blockType, cue.hasMarker("@"), isCueMarkerRequired(cue.value, false))
		cue.removeMarker("@")
		v.voteForTemplate(&v.cue, cue)
		v.voteForTemplate(&v.text[blockType], first)
		if spans.delivery.body.Len() > 0 {
			v.voteForTemplate(&v.delivery, spans.delivery.getParts(source))
		}
	case document.Caption, document.Lyric:
		v.voteForTemplate(&v.text[blockType], first)
	}
}

func (v *styleSampler) addLists(scene *blockSpans, source string) {
	listIndex := 0
	for i, line := range scene.text[1:] {
		value := line.getValue(source)
		kind, members, isList := ParseList(value)
		if !isList || listIndex == len(v.listSpacingBalance) {
			continue
		}
		v.lists[kind] = lineParts{prefix: value[:members.Start], suffix: value[members.End:]}
		v.listSpacingBalance[listIndex] += countVote(scene.text[i].body.Len() == 0)
		listIndex++
	}
}

func (v *styleSampler) countMarker(blockType document.Type, hasMarker, isRequired bool) {
	if !isRequired {
		v.forcingBalance[blockType] += countVote(hasMarker)
	}
}

// countVote returns the change that a vote makes to a balance.
func countVote(isInFavor bool) int {
	if isInFavor {
		return 1
	}
	return -1
}

// voteForTemplate counts the indentation and markers of line as a vote for template, by
// the Boyer-Moore majority vote: a candidate with a majority ends up in template.
func (v *styleSampler) voteForTemplate(template *lineParts, line lineParts) {
	candidate := lineParts{leading: line.getIndentation(), prefix: stripBoneyards(line.prefix), suffix: stripBoneyards(line.suffix)}
	switch {
	case textutil.HasLineBreak(candidate.prefix) || textutil.HasLineBreak(candidate.suffix):
	case v.voteMargins[template] == 0 || *template == candidate:
		*template = candidate
		v.voteMargins[template]++
	default:
		v.voteMargins[template]--
	}
}
