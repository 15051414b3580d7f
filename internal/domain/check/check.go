// Package check finds errors and likely mistakes in a script.
//
// [InspectDocument] applies every rule to a parsed document. [FindIntroducedErrors] and
// [FindNumberingWarnings] validate an edit. The rules favor precision over recall: an ambiguous
// case is a warning or is not reported.
package check

import (
	"cmp"
	"slices"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/entity"
	"github.com/doctool/doctool/internal/domain/parallel"
)

const minScenesPerWorker = 96

// InspectDocument returns every finding in doc, sorted by rule and then by position.
func InspectDocument(doc *document.Document) []Finding { return InspectScenes(doc, doc.GetScenes()) }

// InspectScenes is [InspectDocument], but it parses only the lines of scenes. The numbering rules, which
// need only headings, still cover all of doc.
func InspectScenes(doc *document.Document, scenes []*document.Element) []Finding {
	checkers := parallel.MapRanges(len(scenes), minScenesPerWorker, func(start, end int) *sceneChecker {
		checker := &sceneChecker{}
		for _, scene := range scenes[start:end] {
			checker.checkScene(scene)
		}
		return checker
	})
	findings := slices.Concat(checkEpisodeNumbers(doc), checkSceneNumbers(doc), FindMergeConflicts(doc), findConflictMarkers(doc), checkCoverage(doc))
	var indexes []*entity.Index
	var unlisted []unlistedSpeaker
	var cues []detachedCue
	for _, checker := range checkers {
		findings, cues = append(findings, checker.findings...), append(cues, checker.cues...)
		indexes, unlisted = append(indexes, &checker.entities), append(unlisted, checker.unlisted...)
	}
	entities := entity.MergeIndexes(indexes)
	findings = slices.Concat(findings, checkNames(entities, unlisted), checkDetachedCues(entities, cues))
	for _, checker := range checkers {
		for _, speech := range checker.speeches {
			if speech.isProbable(entities) {
				findings = append(findings, newParseFinding(speech.line, speech.warning))
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), document.CompareOrder(a.Element, b.Element))
	})
	return findings
}

// sceneChecker accumulates the results of one worker.
type sceneChecker struct {
	entities entity.Index
	findings []Finding
	unlisted []unlistedSpeaker
	cues     []detachedCue
	speeches []possibleSpeech
}

func (c *sceneChecker) checkScene(scene *document.Element) {
	sceneFields, source := scene.GetFields(), scene.GetSource()
	c.checkEmptiness(scene)
	c.entities.AddLists(scene, sceneFields)
	cast := newCastList(scene, sceneFields)
	for _, line := range scene.GetChildren() {
		warnings := source.GetWarnings(line.GetBlock())
		for _, warning := range warnings {
			switch {
			case !isReportable(line, warning):
			case warning.Kind == document.PossibleDialogue:
				c.speeches = append(c.speeches, possibleSpeech{line, warning})
			default:
				c.findings = append(c.findings, newParseFinding(line, warning))
			}
		}
		switch line.GetType() {
		case document.Action:
			action := line.GetFields()
			c.checkMissedHeading(line, action)
			if cue, ok := parseDetachedCue(line, action.Text); ok {
				c.cues = append(c.cues, cue)
			}
		case document.Dialogue:
			speech := line.GetFields()
			c.checkMissedHeading(line, speech)
			c.entities.AddSpeech(line, speech.Speaker)
			if !hasUncertainSpeaker(warnings) {
				c.unlisted = cast.appendUnlistedSpeakers(c.unlisted, line, speech)
			}
		}
	}
}
