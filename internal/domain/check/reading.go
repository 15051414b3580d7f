package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// This file has the rules that find text which was parsed as something other than its writer meant.

// checkCoverage reports a document that has lines, but no scene heading or no speech.
func checkCoverage(doc *document.Document) (findings []Finding) {
	scenes := doc.GetScenes()
	hasLine := func(matches func(*document.Element) bool) bool {
		return slices.ContainsFunc(scenes, func(scene *document.Element) bool { return slices.ContainsFunc(scene.GetChildren(), matches) })
	}
	if !hasLine(func(line *document.Element) bool { return line.GetType() != document.Note }) {
		return nil
	}
	const advice = "; the manuscript may be in another notation or format"
	if len(scenes) == len(doc.GetEpisodes()) {
		findings = append(findings, Finding{Rule: NoScenes, Element: scenes[0].GetParent(), Message: "no line was read as a scene heading" + advice})
	}
	if !hasLine(isSpeech) {
		findings = append(findings, Finding{Rule: NoSpeeches, Element: scenes[0].GetParent(), Message: "no line was read as a speech" + advice})
	}
	return findings
}

// checkMissedHeading reports line, which has fields, if one of its rows or its speaker resembles a scene heading, or
// if its text ends with one.
func (c *sceneChecker) checkMissedHeading(line *document.Element, fields document.Fields) {
	text := fields.Text
	if fields.Type == document.Dialogue {
		text = fields.Speaker
	}
	for row := range strings.SplitSeq(text, "\n") {
		if row = textutil.TrimSpace(row); !heading.ResemblesSceneHeading(row) {
			continue
		}
		c.findings = append(c.findings, buildMissedHeadingFinding(line, fields, row))
		return
	}
	if tail := getLastClause(fields.Text); textutil.IsDigit(textutil.GetFirstRune(tail)) && heading.IsSceneHeading(tail) && heading.GetPart(document.Fields{Text: tail}, heading.Setting) != "" {
		c.findings = append(c.findings, buildMissedHeadingFinding(line, fields, tail))
	}
}

// getLastClause returns what follows the last Chinese sentence of text, or "" if it has none.
func getLastClause(text string) string {
	index := strings.LastIndexAny(text, "。！？…】")
	if index < 0 {
		return ""
	}
	return textutil.TrimSpace(text[index+len("。"):])
}

// buildMissedHeadingFinding returns the finding for row, a part of line. It has a fix if row is the whole text of
// fields, unless the next line is a cast list, which the inserted heading cannot adopt.
func buildMissedHeadingFinding(line *document.Element, fields document.Fields, row string) Finding {
	finding := Finding{Rule: MissedHeading, Element: line, Message: fmt.Sprintf("read as %s, but may be a scene heading: %s", fields.Type, document.TruncateText(row, 60))}
	if next := line.GetSibling(1); row == fields.Text && (next == nil || !startsWithCastLabel(next.GetFields().Text)) {
		finding.Fix = Fix{Calls: []call.Call{call.New("insert", "type", "scene", "text", row), call.New("delete")}, From: line}
	}
	return finding
}
