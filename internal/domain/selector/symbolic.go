package selector

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/address"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
)

// addressParts is an address or one end of a range, split at its levels: "ep_3", "no_2", "#5" and "@k3f9a2". A part
// may be "". It is symbolic if only a document can convert it to a position: no_12A, ep_end, sc_end and #end.
type addressParts struct{ episode, scene, line, revision string }

// splitAddress splits text, and converts an episode such as 第3集 to its address. The parts are in lower case.
func splitAddress(text string) (parts addressParts) {
	cutBefore := func(separator string, start int) (suffix string) {
		if offset := strings.Index(text[start:], separator); offset >= 0 {
			text, suffix = text[:start+offset], text[start+offset:]
		}
		return suffix
	}
	text = strings.ToLower(text)
	parts.revision = cutBefore("@", 0)
	if before, number, ok := strings.Cut(text, "no_#"); ok {
		text = before + "no_" + strings.Replace(number, "#", "", 1)
	}
	parts.line = cutBefore("#", 0)
	if strings.HasPrefix(text, "sc_") || strings.HasPrefix(text, "no_") {
		parts.scene = text
		return parts
	}
	parts.scene = strings.TrimPrefix(cutBefore("/", 0), "/")
	parts.episode = text
	if episode, ok := heading.ParseEpisode(text); ok && strings.HasPrefix(text, "第") && episode.TitleSpan.Len() == 0 {
		parts.episode = address.Address{Level: address.EpisodeLevel, Episode: episode.Number}.String()
	}
	return parts
}

func (p addressParts) String() string {
	if p.episode != "" && p.scene != "" {
		return p.episode + "/" + p.scene + p.line + p.revision
	}
	return p.episode + p.scene + p.line + p.revision
}

// getTypedNumber returns the scene number after "no_", or "".
func (p addressParts) getTypedNumber() string {
	if number, ok := strings.CutPrefix(p.scene, "no_"); ok {
		return number
	}
	return ""
}

func (p addressParts) isSymbolic() bool {
	return p.episode == "ep_end" || p.scene == "sc_end" || p.line == "#end" || p.getTypedNumber() != ""
}

// replaceSymbols returns p with position 1 for each symbol, which is an address of the same level.
func (p addressParts) replaceSymbols() addressParts {
	if p.episode == "ep_end" || p.episode == "" && p.getTypedNumber() != "" {
		p.episode = "ep_1"
	}
	if p.scene == "sc_end" || p.getTypedNumber() != "" {
		p.scene = "sc_1"
	}
	if p.line == "#end" {
		p.line = "#1"
	}
	return p
}

// parseSymbolicTerm parses text as an address or range that has a symbol or a Chinese episode. Until
// [Resolver.resolveSymbols] is called, only the levels and revisions of a symbolic term are meaningful.
func parseSymbolicTerm(text string) term {
	var ends []addressParts
	var placeholders []string
	for end := range strings.SplitSeq(text, "..") {
		parts := splitAddress(end)
		ends, placeholders = append(ends, parts), append(placeholders, parts.replaceSymbols().String())
	}
	t := parsePositionalTerm(strings.Join(placeholders, ".."))
	t.text = text
	if t.kind != malformedTerm && slices.ContainsFunc(ends, addressParts.isSymbolic) {
		t.symbolicEnds = ends
	}
	return t
}

// resolveSymbols returns t with positions in place of its symbols. A pinned symbol has the meaning that it had in that
// revision, and yields an address that is pinned to it.
func (r *Resolver) resolveSymbols(t term) (_ term, err error) {
	doc, start := r.Document, t.symbolicEnds[0]
	if r.isFromOtherRevision(t.Start) {
		if doc = r.history.ReconstructRevision(t.Start.Revision); doc == nil {
			return t, diagnostic.New(diagnostic.StaleAddress, "%s is pinned to a revision that the history does not include", t.text).
				WithSuggestions(call.SuggestCommand("list the current addresses", "list", "level", "scene"))
		}
	}
	if t.omitsEpisode {
		start.episode = r.getScriptEpisodes()[0].GetOrigin().GetAddress().WithRevision("").String()
	}
	resolvedStart, err := r.resolveParts(doc, start)
	text := resolvedStart.String()
	if t.kind == rangeTerm && err == nil {
		end := t.symbolicEnds[1]
		switch {
		case end.episode != "": // including the end of an open range
		case end.getTypedNumber() != "":
			end.episode = start.episode
		default:
			end.episode, end.scene = resolvedStart.episode, cmp.Or(end.scene, resolvedStart.scene)
		}
		end, err = r.resolveParts(doc, end)
		text += ".." + end.String()
	}
	resolved := parsePositionalTerm(text)
	resolved.text, resolved.Start.Revision, resolved.End.Revision = t.text, t.Start.Revision, cmp.Or(resolved.End.Revision, t.Start.Revision)
	return resolved, err
}

// resolveParts returns the position in doc, as parsed, that parts refers to.
func (r *Resolver) resolveParts(doc *document.Document, parts addressParts) (addressParts, error) {
	if !parts.isSymbolic() {
		return parts, nil
	}
	matches := doc.GetOriginalEpisodes()
	if episode, ok := address.ParseAddress(parts.episode); ok {
		matches = slices.DeleteFunc(slices.Clone(doc.FindEpisodes(episode.Episode)), func(candidate *document.Element) bool {
			return !episode.NamesEpisode(candidate.GetOrigin().GetAddress())
		})
	} else if parts.episode == "ep_end" {
		matches = matches[len(matches)-1:]
	}
	if number := parts.getTypedNumber(); number != "" {
		matches = r.findNumberedScenes(doc, matches, number)
	} else if parts.scene != "" {
		scene, isPosition := address.ParseAddress("ep_1/" + parts.scene)
		matches = selectChildren(matches, scene.Scene, !isPosition)
	}
	if parts.line == "#end" {
		matches = selectChildren(matches, 0, true)
	}
	if len(matches) != 1 {
		return parts, newSymbolError(parts.String(), matches)
	}
	resolved := splitAddress(matches[0].GetOrigin().String())
	resolved.line, resolved.revision = cmp.Or(resolved.line, parts.line), parts.revision
	return resolved, nil
}

// selectChildren returns the original child of each of parents at index, or its last one, where that exists.
func selectChildren(parents []*document.Element, index int, isLast bool) (selected []*document.Element) {
	for _, parent := range parents {
		children := parent.GetOrigin().GetChildren()
		if isLast {
			index = len(children) - 1
		}
		if index >= 0 && index < len(children) {
			selected = append(selected, children[index])
		}
	}
	return selected
}

// newSymbolError rejects the address text, which refers to all of matches and not to one element.
func newSymbolError(text string, matches []*document.Element) error {
	if len(matches) > 1 {
		return diagnostic.New(diagnostic.AmbiguousAddress, "%s matches %d %ss", text, len(matches), matches[0].GetLevel()).
			WithHint("give the address of one of them").WithCandidates(NewCandidates(matches)...)
	}
	return diagnostic.New(diagnostic.NotFound, "there is no %s", text).
		WithSuggestions(call.SuggestCommand("list the scenes", "list", "level", "scene", "fields", "addr,scene_number,heading,lines"))
}
