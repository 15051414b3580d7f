package check

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/structure"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// numberedScene is a scene with the number in its heading, if hasNumber is true.
type numberedScene struct {
	scene *document.Element
	heading.SceneNumber
	hasNumber bool
}

// parseNumberedScene returns scene with its number. That of a flashback to an earlier episode, 【闪回】8-2, is a reference.
func parseNumberedScene(scene *document.Element) numberedScene {
	fields := scene.GetFields()
	number, hasNumber := heading.ParseSceneNumber(fields)
	isReference := textutil.HasAnyPrefix(strings.TrimLeft(fields.Text, "【（(["), "闪回") && number.Episode >= 0 && number.Episode < getEpisodeNumber(scene.GetParent())
	return numberedScene{scene, number, hasNumber && !isReference && !heading.HasAmbiguousNumber(fields.Text)}
}

// getNumberText returns the number as it appears in the heading.
func (n numberedScene) getNumberText() string {
	return heading.GetPart(n.scene.GetFields(), heading.Number)
}

// buildFinding returns a finding at n whose fix renumbers the scenes of its episode.
func (n numberedScene) buildFinding(rule Rule, format string, args ...any) Finding {
	return Finding{rule, n.scene, fmt.Sprintf(format, args...), newFix(n.scene.GetParent(), "set number", "level", "scene", "to", "auto")}
}

func (n numberedScene) buildDuplicateFinding() Finding {
	return n.buildFinding(DuplicateNumber, "an earlier scene of the episode is numbered %s too", n.getNumberText())
}

func (n numberedScene) buildPrefixFinding() Finding {
	return n.buildFinding(WrongPrefix, "scene %s is in episode %d", n.getNumberText(), getEpisodeNumber(n.scene.GetParent()))
}

func (n numberedScene) buildSequenceFinding(rule Rule, previous numberedScene) Finding {
	return n.buildFinding(rule, "scene %s follows %s", n.getNumberText(), previous.getNumberText())
}

// checkSceneNumbers checks the scene numbers of each episode, or of each act whose numbers restart. A duplicate or a
// wrong prefix also disturbs the sequence, so the sequence is checked only where there is neither.
func checkSceneNumbers(doc *document.Document) (findings []Finding) {
	var previous numberedScene // the last scene of the earlier episodes
	var scenes []numberedScene
	for _, episode := range doc.GetEpisodes() {
		for _, run := range structure.SplitAtRestarts(episode) {
			scenes = scenes[:0]
			for _, scene := range run {
				scenes = append(scenes, parseNumberedScene(scene))
			}
			if len(run) > 0 && run[0].GetIndex() > 1 {
				previous.Scene = 0
			}
			found := append(findDuplicateScenes(scenes), findWrongPrefix(episode, scenes)...)
			if len(found) == 0 {
				found = checkSceneSequence(previous, scenes)
			}
			if len(found) > 0 && hasLockedNumbers(scenes) {
				found = restrictToLockedFixes(mergeIntercutFindings(found))
			}
			findings = append(findings, found...)
			if len(scenes) > 0 {
				previous = scenes[len(scenes)-1]
			}
		}
	}
	return findings
}

func findDuplicateScenes(scenes []numberedScene) (findings []Finding) {
	seen := map[heading.SceneNumber]bool{}
	start := 0
	for i, current := range scenes {
		if !current.ownsNumber() {
			continue
		}
		if seen[current.SceneNumber] && isRestart(scenes[start:i], scenes[i:]) {
			message := fmt.Sprintf("the numbers restart at %s, as in a list of scenes, an appendix or another episode", current.getNumberText())
			findings = append(findings, Finding{NumberOrder, current.scene, message, Fix{}})
			start, seen = i, map[heading.SceneNumber]bool{}
		} else if seen[current.SceneNumber] && !current.returnsFromFlashback() {
			finding := current.buildDuplicateFinding()
			if previous := scenes[i-1]; !current.hasPrefix() && previous.hasNumber && i+1 < len(scenes) && scenes[i+1].Scene == previous.Scene+2 {
				finding.Fix = newFix(current.scene, "set number", "to", strconv.Itoa(previous.Scene+1)) // 35, 34, 37
			}
			findings = append(findings, finding)
		}
		seen[current.SceneNumber] = true
	}
	return findings
}

// isRestart reports whether later repeats the first two numbers of earlier, as a separate sequence. Numbers with an
// episode prefix do so only if one of the sequences is an outline, which has no speech.
func isRestart(earlier, later []numberedScene) bool {
	if len(earlier) < 2 || len(later) < 2 || later[0].SceneNumber != earlier[0].SceneNumber || later[1].SceneNumber != earlier[1].SceneNumber || later[0].SceneNumber == later[1].SceneNumber {
		return false
	}
	hasSpeech := func(n numberedScene) bool { return slices.ContainsFunc(n.scene.GetChildren(), isSpeech) }
	return !later[0].hasPrefix() || slices.ContainsFunc(earlier, hasSpeech) != slices.ContainsFunc(later, hasSpeech)
}

func isSpeech(line *document.Element) bool { return line.GetType() == document.Dialogue }

// hasLockedNumbers reports whether scenes have production numbers, which an omitted scene or a lettered number shows.
func hasLockedNumbers(scenes []numberedScene) bool {
	return slices.ContainsFunc(scenes, func(n numberedScene) bool {
		return n.hasNumber && !n.hasPrefix() && (strings.ContainsFunc(n.getNumberText(), textutil.IsLatin) || isOmittedScene(n.scene))
	})
}

// mergeIntercutFindings returns one warning instead of findings, if they are many duplicates. A production draft can
// repeat a scene's number whenever it cuts back to that scene.
func mergeIntercutFindings(findings []Finding) []Finding {
	const minIntercutCount = 8
	if len(findings) < minIntercutCount || findings[0].Rule != DuplicateNumber {
		return findings
	}
	return []Finding{{NumberOrder, findings[0].Element, fmt.Sprintf("%d scenes from here repeat an earlier number, as intercut scenes do", len(findings)), Fix{}}}
}

// restrictToLockedFixes returns findings without the fixes that renumber other scenes.
func restrictToLockedFixes(findings []Finding) []Finding {
	for i, finding := range findings {
		switch {
		case finding.Fix.From == finding.Element:
		case finding.Rule == DuplicateNumber:
			findings[i].Fix = newFix(finding.Element, "set number", "to", "locked")
		case finding.Rule != WrongPrefix:
			findings[i].Fix = Fix{}
		}
	}
	return findings
}

// ownsNumber reports whether n has a number that no other scene may have. A shot, a subdivision and a resumed scene
// conventionally repeat the number of their scene.
func (n numberedScene) ownsNumber() bool {
	return n.hasNumber && !n.isResumed() && !n.isShot() && !heading.HasUnparsedLevel(n.scene.GetFields().Text)
}

// isResumed reports whether the heading of n is marked as the continuation of an earlier scene: 第9场（续）.
func (n numberedScene) isResumed() bool {
	return textutil.ContainsAnySubstring(strings.ToUpper(n.scene.GetFields().Text), "（续）", "(续)", "（續）", "(續)", "（接上）", "(CONT'D)", "(CONT’D)", "CONTINUED")
}

// returnsFromFlashback reports whether n repeats the heading of the scene before a flashback, which a marker ends.
func (n numberedScene) returnsFromFlashback() bool {
	earlier, flashback := n.scene.GetSibling(-2), n.scene.GetSibling(-1)
	if earlier == nil || earlier.GetFields().Text != n.scene.GetFields().Text {
		return false
	}
	lines := flashback.GetChildren()
	return len(lines) > 0 && slices.Contains([]shotMarker{flashbackStart, flashbackEnd}, classifyMarker(lines[len(lines)-1]))
}

// isShot reports whether n has a margin number on a shot, which names no setting, or on a montage item such as "A) ".
func (n numberedScene) isShot() bool {
	fields := n.scene.GetFields()
	return strings.HasSuffix(fields.Text, "#") && !textutil.HasHan(fields.Text) && (strings.HasPrefix(fields.Text[1:], ") ") ||
		heading.GetPart(fields, heading.Setting) == "" && heading.GetPart(fields, heading.Time) == "" && !isOmittedScene(n.scene))
}

// findWrongPrefix returns a finding for the first of scenes whose prefix is not the number of episode.
func findWrongPrefix(episode *document.Element, scenes []numberedScene) []Finding {
	if episode.IsHeadingless() && !episode.GetDocument().IsDirectory {
		return nil // the episode has no number of its own
	}
	episodeNumber := getEpisodeNumber(episode)
	for i, current := range scenes {
		if !current.hasPrefix() || current.Episode == episodeNumber {
			continue
		}
		finding := current.buildPrefixFinding()
		if i > 0 && current.Scene == 1 && current.Episode == episodeNumber+1 && len(episode.GetDocument().FindEpisodes(current.Episode)) == 0 {
			finding.Message += fmt.Sprintf(", and there is no heading of episode %d", current.Episode)
			finding.Fix = newFix(current.scene, "split", "level", "episode")
		}
		return []Finding{finding}
	}
	return nil
}

// checkSceneSequence returns the first of scenes that is out of order or, if none is, the gaps.
// preceding is the last scene of the earlier episodes.
func checkSceneSequence(preceding numberedScene, scenes []numberedScene) (gaps []Finding) {
	previous := numberedScene{hasNumber: true}
	for i, current := range scenes {
		if i == 0 && current.continuesSequence(preceding) {
			previous = preceding
		}
		switch {
		case !current.hasNumber || !previous.hasNumber || current.Episode != previous.Episode && i > 0:
		case current.Scene < previous.Scene && previous.scene != nil:
			return []Finding{current.buildSequenceFinding(NumberOrder, previous)}
		case i == 0 && len(scenes) == 1 && current.Episode < 0 && current.Scene == getEpisodeNumber(current.scene.GetParent()): // the only scene has the episode's number
		case current.Scene > previous.Scene+1 && previous.scene == nil:
			gaps = append(gaps, current.buildFinding(NumberGap, "the episode starts at scene %s", current.getNumberText()))
		case current.Scene > previous.Scene+1:
			gaps = append(gaps, current.explainGap(previous)...)
		}
		previous = current
	}
	return gaps
}

// explainGap returns the findings for the numbers between previous and n: the lines of previous that start with one, which
// are probably headings, or else the gap.
func (n numberedScene) explainGap(previous numberedScene) (findings []Finding) {
	isExplained := isOmittedScene(previous.scene) // 12 OMITTED may stand for a range
	for _, line := range previous.scene.GetChildren() {
		fields := line.GetFields()
		text := cmp.Or(fields.Speaker, fields.Text)
		isExplained = isExplained || strings.Contains(text, "OMIT")
		firstWord, _, _ := strings.Cut(text, " ")
		number, err := strconv.Atoi(strings.TrimSuffix(firstWord, "."))
		if err == nil && !n.hasPrefix() && number > previous.Scene && number < n.Scene {
			isExplained = true
			if row, _, _ := strings.Cut(text, "\n"); !heading.ResemblesSceneHeading(row) && strings.ContainsFunc(row, unicode.IsLetter) { // checkMissedHeading reports the others
				finding := buildMissedHeadingFinding(line, fields, row)
				if strings.ContainsFunc(row, unicode.IsLower) { // only the writer can separate a heading from a sentence
					finding.Fix = Fix{}
				}
				findings = append(findings, finding)
			}
		}
	}
	if isExplained {
		return findings
	}
	return []Finding{n.buildSequenceFinding(NumberGap, previous)}
}

// continuesSequence reports whether n, the first scene of an episode, need not be number 1. Numbers
// without an episode prefix can continue from preceding, or from an earlier manuscript.
func (n numberedScene) continuesSequence(preceding numberedScene) bool {
	if preceding.scene == nil && n.Episode < 0 {
		return true
	}
	return n.hasNumber && n.Scene > 1 && n.Episode <= preceding.Episode && preceding.Episode < 0
}

func (n numberedScene) hasPrefix() bool { return n.hasNumber && n.Episode >= 0 }
