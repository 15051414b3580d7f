package check

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/entity"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// checkEmptiness reports scene if it has no lines or, for an opening scene, its episode if that is empty.
func (c *sceneChecker) checkEmptiness(scene *document.Element) {
	switch episode := scene.GetParent(); {
	case scene.GetIndex() > 0:
		if len(scene.GetChildren()) == 0 && !isOmittedScene(scene) && !isCompleteHeading(scene) {
			c.findings = append(c.findings, Finding{EmptyScene, scene, "nothing follows the heading " + scene.GetFields().FormatSummary(), newFix(scene, "delete")})
		}
	case isEmptyEpisode(episode):
		finding := Finding{Rule: EmptyEpisode, Element: episode, Message: "the episode has no scene and no line"}
		if len(episode.GetParent().GetChildren()) > 1 { // the only episode cannot be deleted
			finding.Fix = newFix(episode, "delete")
		}
		c.findings = append(c.findings, finding)
	}
}

// isOmittedScene reports whether the heading of scene marks it as omitted. Such a heading is empty on
// purpose: it reserves the scene's number, and can store the cut text.
func isOmittedScene(scene *document.Element) bool {
	return containsAnyWord(scene.GetFields().Text, "OMITTED", "OMIT", "DELETED", "已删", "删除", "删场")
}

// isCompleteHeading reports whether the heading of scene needs no lines: it is an establishing shot, its paragraph has more text,
// or it is a shot or the master heading of the next shot, in a script whose other headings have a setting.
func isCompleteHeading(scene *document.Element) bool {
	const maxHeadingLength = 60 // characters
	fields, setting := scene.GetFields(), getSetting(scene)
	hasText := utf8.RuneCountInString(fields.Text) > maxHeadingLength ||
		slices.ContainsFunc(fields.GetLists().Cast, func(member document.Member) bool { return strings.Contains(member.Name, "：") })
	if hasText || containsAnyWord(fields.Text, "ESTABLISHING", "EST.", "STOCK", "SHOT", "空镜") {
		return true
	}
	previous, next := scene.GetSibling(-1), scene.GetSibling(1)
	if next == nil || textutil.HasHan(fields.Text) {
		return false
	}
	if setting == "" {
		return getSetting(next) != "" || getSetting(previous) != "" || heading.HasTrailingNumber(fields.Text)
	}
	location, _, _ := strings.Cut(heading.GetPart(fields, heading.Location), " - ")
	return getSetting(next) == "" || setting == "exterior" && getSetting(next) == "interior" && entity.ContainsWord(next.GetFields().Text, location)
}

func getSetting(scene *document.Element) string {
	return heading.GetPart(scene.GetFields(), heading.Setting)
}

// isEmptyEpisode reports whether episode has only a heading and end markers, or is an empty file in a directory.
func isEmptyEpisode(episode *document.Element) bool {
	scenes := episode.GetChildren()
	switch {
	case len(scenes) > 1:
		return false
	case episode.IsHeadingless():
		return episode.GetDocument().IsDirectory && scenes[0].IsEmptyOpening()
	}
	return !slices.ContainsFunc(scenes[0].GetChildren(), func(line *document.Element) bool { return !heading.IsEndMarker(line.GetFields().Text) })
}
