package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/fountain"
)

const (
	maxNameLength = 40
	// The least distances from the action column of a dialogue row, a caption and a right-aligned transition.
	minDialogueIndent, minCaptionIndent, minTransitionIndent = 4, 15, 40
)

// classifyRow returns the role of the row at index as the first of a block, and whether a marker forces that role.
func (p *parser) classifyRow(index int) (role Role, isMarked bool) {
	r, content := &p.rows[index], p.getContent(index)
	if r.Role != NoRole {
		return p.classifyStyledRow(index), false
	}
	if p.getTrailing(index) == headingMark {
		return Heading, false
	}
	if role := classifyMarker(content); role != NoRole && (role != Cue || p.isCueSpaced || p.findNonBlankRow(index, 1) == index+1) {
		return role, true
	}
	indent := r.column - p.actionColumn
	if indent < minCaptionIndent && isHeading(content) || r.hasHeadingPrefix || r.isUnambiguousHeading || p.hasNarrowNumberGaps && isNumberedShot(content) && !p.isSpeakerRow(index) {
		return Heading, false
	}
	switch role := p.classifyContent(index); {
	case role != NoRole && (role != Transition || !p.startsProse(index)):
		return role, false
	case p.isCue(index) || p.isTwoColumnCue(index):
		return Cue, false
	case r.IsRightAligned && (len(content) <= traits[Action].width || !isProse(content)) || !r.IsRightAligned && !r.IsCentered && indent >= minTransitionIndent && (!p.isWrapped || fountain.IsUppercase(content) || strings.HasSuffix(content, ":")):
		return Transition, false
	case r.IsCentered || indent >= minCaptionIndent && !r.IsRightAligned && !hasCameraTerm(content) && !p.isDisplaced(index):
		return Caption, false
	}
	return Action, false
}

// isDisplaced reports whether the row at index is set apart only because it is in capitals. A conversion from PDF puts a
// blank row above every such row, and gives a short one the indent of a cue.
func (p *parser) isDisplaced(index int) bool {
	column := p.rows[index].column
	return p.lacksDialogueIndent() && (p.isSpeechEndInferred() && column <= p.actionColumn+1 || p.separatesActionByText() && p.isNearCueColumn(column)) && fountain.IsUppercase(p.getContent(index))
}

// isNearCueColumn reports whether cues are indented, and column differs from theirs by at most 1.
func (m *metrics) isNearCueColumn(column int) bool {
	return m.cueColumn > 0 && max(column-m.cueColumn, m.cueColumn-column) <= 1
}

// classifyContent is [classifyText] for the row at index.
func (p *parser) classifyContent(index int) Role {
	if p.rows[index].isName {
		return p.nameRoles.GetOrCompute(p.getContent(index), classifyText)
	}
	return classifyText(p.getContent(index))
}

// classifyText returns the role that the words of content give it at any position, or NoRole.
func classifyText(content string) Role {
	switch {
	case isEpisode(content):
		return Episode
	case isBoundaryMarker(content):
		return Caption
	case isTransition(content):
		return Transition
	}
	return NoRole
}

// startsProse reports whether the row at index is not in capitals, and a soft break joins it to a sentence.
func (p *parser) startsProse(index int) bool {
	next := index + 1
	return p.hasContentAt(next) && p.rows[next].ContinuesParagraph && !fountain.IsUppercase(p.getContent(index)) &&
		isProse(p.getContent(next)) && !isHeading(p.getContent(next))
}

// classifyStyledRow returns the role of the row at index, whose style declares one, as the first of a block.
func (p *parser) classifyStyledRow(index int) Role {
	switch role := p.rows[index].Role; role {
	case Caption, Episode:
		if isTitleCard := role == Caption && p.rows[index].Variant == 0; !isTitleCard && isEpisode(p.getContent(index)) {
			return Episode
		}
		return Caption
	case Dialogue, Parenthetical: // no cue precedes it
		if p.isCue(index) {
			return Cue
		}
		return Action
	default:
		return role
	}
}

// classifyMarker returns the role that the Fountain marker at the start of content forces, or NoRole.
func classifyMarker(content string) Role {
	if content[0]|0x20-'a' <= 'z'-'a' {
		return NoRole
	}
	for _, role := range [...]Role{Caption, Transition, Action, Heading, Cue, Lyric, Note} {
		rest, hasOpener := strings.CutPrefix(content, traits[role].opener)
		switch {
		case !hasOpener || rest == "" || role == Caption && !strings.HasSuffix(rest, traits[role].closer):
		case role != Heading || unicode.IsLetter(textutil.GetFirstRune(rest)) && !unicode.IsLower(textutil.GetFirstRune(rest)) && !isProse(rest):
			return role
		}
	}
	return NoRole
}

func isEpisode(content string) bool {
	_, isEpisode := heading.ParseEpisode(content)
	return isEpisode
}

// isBoundaryMarker reports whether content starts or ends an act or an episode.
func isBoundaryMarker(content string) bool {
	if len(content) > maxNameLength || strings.ContainsFunc(content, unicode.IsLower) {
		return false
	}
	_, isActMarker := heading.ParseActMarker(content)
	return isActMarker || heading.IsEndMarker(content)
}

var transitionPhrases = []string{"FADE IN", "FADE OUT", "FADE TO", "FADE TO BLACK", "FADE UP", "CUT TO", "DISSOLVE TO", "SMASH CUT"}

func isTransition(content string) bool {
	// Capitals may continue a phrase, as in FADE TO BLACK.
	phrase := strings.TrimRight(content, ".: ")
	return fountain.IsTransition(content) || len(content) <= maxNameLength && endsInEditingTerm(phrase) || len(content) <= maxNameLength && slices.ContainsFunc(transitionPhrases, func(known string) bool {
		rest, isPrefix := strings.CutPrefix(phrase, known)
		return len(phrase) == len(known) && strings.EqualFold(phrase, known) || isPrefix && strings.HasPrefix(rest, " ") && fountain.IsUppercase(rest)
	})
}

// endsInEditingTerm reports whether phrase is a transition such as DISSOLVE, SLOW FADE or MATCH CUT TO.
func endsInEditingTerm(phrase string) bool {
	term := strings.TrimSuffix(phrase, " TO")
	if modifier, rest, ok := strings.Cut(term, " "); ok && fountain.IsUppercase(modifier) {
		term = rest
	}
	return term == "CUT" || term == "DISSOLVE" || term == "FADE" || term == "WIPE"
}
