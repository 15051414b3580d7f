package check

import (
	"slices"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/parallel"
	"github.com/doctool/doctool/internal/domain/structure"
)

// FindIntroducedErrors returns the errors that an edit caused. It omits an error that existed before,
// even if the edit moved or renamed it. edited is the mutated document, to which the findings refer,
// and written is its serialization parsed again. Only the changed scenes are examined.
func FindIntroducedErrors(edited, written *document.Document) []Finding {
	findings := findNewDuplicateEpisodes(edited)
	var scenes []*document.Element
	for _, episode := range edited.GetEpisodes() {
		if !episode.GetState().IsDirty() {
			continue
		}
		mayBeRenumbered := episode.GetState().IsRestructured()
		for _, scene := range episode.GetChildren() {
			if scene.GetState().IsDirty() {
				scenes = append(scenes, scene)
				mayBeRenumbered = mayBeRenumbered || isHeadingChanged(scene)
			}
		}
		if mayBeRenumbered {
			findings = append(findings, findNewDuplicateScenes(episode)...)
		}
	}
	return append(findings, slices.Concat(parallel.MapRanges(len(scenes), 4*minScenesPerWorker, func(start, end int) (found []Finding) {
		for _, scene := range scenes[start:end] {
			found = appendNewLineErrors(found, scene, written)
		}
		return found
	})...)...)
}

func isHeadingChanged(scene *document.Element) bool {
	return scene.GetState().IsEdited() && !scene.IsHeadingless() && scene.GetOrigin().GetFields().Text != scene.GetFields().Text
}

// appendNewLineErrors appends the unclosed delimiters and unlisted speakers that are new in scene.
func appendNewLineErrors(findings []Finding, scene *document.Element, written *document.Document) []Finding {
	for _, line := range scene.GetChildren() {
		if !line.GetState().IsEdited() || !mayContainDelimiter(line.GetFields()) {
			continue
		}
		for _, warning := range getWrittenWarnings(line, written) {
			if warning.Kind == document.UnclosedDelimiter && (line.GetState().IsNew() || !slices.Contains(line.GetSource().GetWarnings(line.GetBlock()), warning)) {
				findings = append(findings, newParseFinding(line, warning))
			}
		}
	}
	for _, speaker := range findNewUnlistedSpeakers(scene) {
		if !hasUncertainSpeaker(getWrittenWarnings(speaker.line, written)) {
			findings = append(findings, speaker.buildFinding())
		}
	}
	return findings
}

// getWrittenWarnings returns the parse warnings of the line in written that corresponds to line.
func getWrittenWarnings(line *document.Element, written *document.Document) []document.ParseWarning {
	counterpart, _ := written.FindElement(line.GetAddress()) // round-trip verification has found it
	return counterpart.GetSource().GetWarnings(counterpart.GetBlock())
}

// findNewUnlistedSpeakers returns the speakers that the cast list of scene omits, except those that
// it omitted before, and those whose line had an unlisted speaker in its original scene.
func findNewUnlistedSpeakers(scene *document.Element) []unlistedSpeaker {
	if !scene.GetState().IsEdited() && !scene.GetState().IsRestructured() && !slices.ContainsFunc(scene.GetChildren(), isSpeakerChanged) {
		return nil
	}
	cast := newCastList(scene, scene.GetFields())
	if len(cast.members) == 0 {
		return nil
	}
	originalCasts := map[*document.Element]*castList{}
	findOriginallyUnlisted := func(line *document.Element) []string {
		parent := line.GetOrigin().GetParent()
		if originalCasts[parent] == nil {
			originalCasts[parent] = newCastList(parent, parent.GetOrigin().GetFields())
		}
		return originalCasts[parent].findUnlistedNames(line.GetOrigin().GetFields())
	}
	isPreexisting := map[string]bool{}
	markPreexisting := func(names []string) {
		for _, name := range names {
			isPreexisting[document.GetNameKey(name)] = true
		}
	}

	var speakers []unlistedSpeaker
	for _, line := range scene.GetChildren() {
		if line.GetType() != document.Dialogue {
			continue
		}
		speech := line.GetFields()
		if names := cast.findUnlistedNames(speech); len(names) > 0 {
			speakers = cast.appendUnlistedSpeakers(speakers, line, speech)
			if !line.GetState().IsNew() && (len(findOriginallyUnlisted(line)) >= len(names) || wasExcusedByRenamedMember(line, names[0])) {
				markPreexisting(names)
			}
		}
	}
	if len(speakers) > 0 && !scene.GetState().IsNew() {
		for _, line := range scene.GetOrigin().GetChildren() {
			markPreexisting(findOriginallyUnlisted(line))
		}
	}
	return slices.DeleteFunc(speakers, func(speaker unlistedSpeaker) bool { return isPreexisting[document.GetNameKey(speaker.name)] })
}

// wasExcusedByRenamedMember reports whether name, the unchanged speaker of line, was not in the cast list either before
// the edit renamed a member that could stand for it, such as a role.
func wasExcusedByRenamedMember(line *document.Element, name string) bool {
	scene := line.GetParent()
	original := newCastList(scene, scene.GetOrigin().GetFields())
	return scene == line.GetOrigin().GetParent() && !isSpeakerChanged(line) && !original.containsName(name) &&
		len(original.members) == len(scene.GetFields().GetLists().Cast)
}

// isSpeakerChanged reports whether an edit changed a field of line that decides if its speaker must be listed.
func isSpeakerChanged(line *document.Element) bool {
	if !line.GetState().IsEdited() || line.GetType() != document.Dialogue {
		return false
	}
	current, original := line.GetFields(), line.GetOrigin().GetFields()
	return current.Speaker != original.Speaker || current.Voice != original.Voice || current.Delivery != original.Delivery
}

// duplicateDetector finds the elements that have the number of an earlier one only since the edit.
type duplicateDetector[N comparable] struct {
	numbers map[N]bool
	changes map[numberChange[N]]bool
}

// numberChange is an element's original parent and number, and its current number. Elements with
// equal values were already duplicates.
type numberChange[N comparable] struct {
	originalParent    *document.Element
	original, current N
}

func newDuplicateDetector[N comparable]() duplicateDetector[N] {
	return duplicateDetector[N]{map[N]bool{}, map[numberChange[N]]bool{}}
}

// addElement records element with its original and current numbers, and reports whether it is a new duplicate.
func (d duplicateDetector[N]) addElement(element *document.Element, original, current N) bool {
	change := numberChange[N]{element.GetOrigin().GetParent(), original, current}
	if element.GetState().IsNew() {
		change.originalParent = element
	}
	isNewDuplicate := d.numbers[current] && !d.changes[change]
	d.numbers[current], d.changes[change] = true, true
	return isNewDuplicate
}

func findNewDuplicateScenes(episode *document.Element) (findings []Finding) {
	for _, run := range structure.SplitAtRestarts(episode) {
		detector := newDuplicateDetector[heading.SceneNumber]()
		for _, scene := range run {
			current := parseNumberedScene(scene)
			original, _ := heading.ParseSceneNumber(scene.GetOrigin().GetFields())
			if current.ownsNumber() && detector.addElement(scene, original, current.SceneNumber) {
				findings = append(findings, current.buildDuplicateFinding())
			}
		}
	}
	return findings
}

func findNewDuplicateEpisodes(doc *document.Document) (findings []Finding) {
	if !slices.ContainsFunc(doc.GetEpisodes(), func(episode *document.Element) bool { return episode.GetState().IsEdited() }) {
		return nil
	}
	detector := newDuplicateDetector[int32]()
	for _, episode := range doc.GetEpisodes() {
		if !episode.IsPreamble() && detector.addElement(episode, episode.GetOrigin().GetFields().Number, episode.GetFields().Number) {
			findings = append(findings, buildDuplicateEpisodeFinding(episode))
		}
	}
	return findings
}
