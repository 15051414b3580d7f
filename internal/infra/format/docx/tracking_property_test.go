package docx

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/disktest"
	"github.com/doctool/doctool/internal/infra/format/formattest"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// listParagraphs returns the format and the text of each paragraph of xml that is not in deleted text.
func listParagraphs(xml string) (paragraphs []string) {
	text := ""
	xml = strings.Replace(xml, "</w:tbl><w:sectPr", "</w:tbl><w:p/><w:sectPr", 1) // Word adds a paragraph after a final table
	for _, next := range appendTokens(nil, xml, document.NewSpan(strings.Index(xml, "<w:body>")+len("<w:body>"), strings.LastIndex(xml, "</w:body>"))) {
		switch {
		case next.kind == paragraphMarkToken:
			paragraphs, text = append(paragraphs, splitParagraphProperties(next.properties).format+"|"+text), ""
		case next.endsLine():
			text += "\n"
		case next.kind == textToken:
			text += next.text
		}
	}
	return paragraphs
}

// findRevisionViolation returns what Word would reject in the revision markup of xml, or "".
func findRevisionViolation(xml string) string {
	isUsed := map[string]bool{}
	for tag := range xmlscan.IterateStartTags(xml) {
		id := tag.GetAttribute("w:id")
		if getRevisionRole(tag.Name) == noRole || id == "" && tag.GetAttribute("w:author") == "" {
			continue
		}
		if strings.HasSuffix(tag.Name, "End") {
			if !isUsed[id] {
				return tag.Name + " " + id + " has no start"
			}
			continue
		}
		if _, err := strconv.ParseUint(id, 10, 31); err != nil || isUsed[id] {
			return "the id " + id + " is invalid or repeats"
		}
		isUsed[id] = true
	}
	if strings.Count(xml, "RangeStart ") != strings.Count(xml, "RangeEnd ") {
		return "a range has only one end"
	}
	outside := xmlscan.RemoveElements(xml, "w:del", "w:moveFrom")
	if strings.Contains(outside, "<w:delText") {
		return "w:delText is outside a deletion"
	}
	return findSchemaViolation(xml)
}

// reviewCheck applies random edits by two authors to one main part.
type reviewCheck struct {
	*testing.T
	formattest.Suite
	*rand.Rand
	original string
	// toleratedViolation is the result of findRevisionViolation for original.
	toleratedViolation string
}

func (c reviewCheck) requireValid(step, xml string) {
	c.Helper()
	anchors := regexp.MustCompile(`<w:(commentRange|commentReference|bookmarkStart)[^>]*>`)
	countAnchors := func(xml string) int { return len(anchors.FindAllString(xml, -1)) }
	if violation := findRevisionViolation(xml); violation != "" && c.toleratedViolation == "" || countAnchors(xml) != countAnchors(c.original) {
		c.Fatalf("%s: %q, or an anchor is lost, in\n%s", step, violation, document.TruncateText(xml, 9000))
	}
}

// requireEqual fails at the first difference between the paragraphs actual and expected.
func (c reviewCheck) requireEqual(step string, actual, expected []string) {
	c.Helper()
	for i := range max(len(actual), len(expected)) {
		if i >= min(len(actual), len(expected)) || actual[i] != expected[i] {
			c.Fatalf("%s: paragraph %d:\ngot      %q\nexpected %q", step, i, actual[i:min(i+3, len(actual))], expected[i:min(i+3, len(expected))])
		}
	}
}

// listScriptLines returns the lines of paragraphs that have text, each with the format of its paragraph.
func listScriptLines(paragraphs []string) (lines []string) {
	for _, paragraph := range paragraphs {
		format, text, _ := strings.Cut(paragraph, "|")
		for line := range strings.SplitSeq(text, "\n") {
			if !isBlank(line) {
				lines = append(lines, format+"|"+line)
			}
		}
	}
	return lines
}

// writeRandomEdits returns xml after some tracked edits by author, or false if they are refused.
func (c reviewCheck) writeRandomEdits(xml, author string, minute int) (string, bool) {
	doc := c.OpenDocument(c, xml)
	c.ApplyRandomEdits(doc, c.Rand, 1+c.IntN(4))
	result, err := c.writeTracked(doc, document.WriteOptions{Author: author, Time: time.Date(2027, 1, 1, 9, minute, 0, 0, time.UTC)})
	if diagnostic.HasCode(err, diagnostic.CannotRepresent) {
		return xml, false
	}
	requireNoError(c, err)
	return result, true
}

// writeTracked returns the edits of doc as tracked changes, and checks both resolutions of those.
func (c reviewCheck) writeTracked(doc *document.Document, options document.WriteOptions) (string, error) {
	splice, err := doc.GetSource().WriteEpisodes(doc.GetRoot().GetSlots(), options)
	if err != nil {
		return "", err
	}
	untracked := splice.String()
	c.requireValid("untracked", untracked)
	if err := document.VerifyRoundTrip(doc, c.OpenDocument(c, untracked)); err != nil {
		return "", err
	}
	options.TrackChanges = true
	if splice, err = doc.GetSource().WriteEpisodes(doc.GetRoot().GetSlots(), options); err != nil {
		return "", err
	}
	tracked := splice.String()
	c.requireValid("tracked", tracked)
	requireNoError(c, document.VerifyRoundTrip(doc, c.OpenDocument(c, tracked)))
	actual, expected := listParagraphs(resolveAllChanges(tracked, document.Accept)), listParagraphs(resolveAllChanges(untracked, document.Accept))
	if strings.Count(untracked, "<w:del ") > strings.Count(splice.Original, "<w:del ") {
		// An untracked deletion keeps pending deletions as a paragraph of their own, with spacing around it.
		actual, expected = listScriptLines(actual), listScriptLines(expected)
	}
	c.requireEqual("accept all", actual, expected)
	c.requireEqual("reject all", listParagraphs(resolveAllChanges(tracked, document.Reject)), listParagraphs(resolveAllChanges(c.original, document.Reject)))
	return tracked, nil
}

// resolveRandomSubsets resolves the changes of xml a few at a time until none is left.
func (c reviewCheck) resolveRandomSubsets(xml string) {
	for {
		part, err := collectChanges(editablePart{xml: xml})
		requireNoError(c, err)
		if len(part.changes) == 0 {
			break
		}
		decisions := map[string]document.Decision{}
		for range 1 + len(part.changes)/2 {
			decisions[part.changes[c.IntN(len(part.changes))].Key] = document.Accept + document.Decision(c.IntN(2))
		}
		patches := resolveChanges([]revisedPart{part}, decisions)
		if len(patches) == 0 {
			c.Fatalf("%v changed nothing in\n%s", decisions, document.TruncateText(xml, 9000))
		}
		xml = document.PatchText(xml, patches)
		c.requireValid("resolved", xml)
	}
	if textutil.ContainsAnySubstring(xml, "<w:ins ", "<w:del ", "<w:move", "PrChange") {
		c.Fatalf("revision markup is left in\n%s", document.TruncateText(xml, 9000))
	}
}

// checkReview runs seedCount sequences of tracked writes on xml. At most one write in four may be refused.
func checkReview(t *testing.T, suite formattest.Suite, xml string, seedCount int) {
	const writeCount = 4
	refusedCount := 0
	for seed := range seedCount {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := reviewCheck{t, suite, rand.New(rand.NewPCG(uint64(seed), 1)), xml, findRevisionViolation(xml)}
			current := xml
			for minute := range writeCount {
				isWritten := false
				if current, isWritten = c.writeRandomEdits(current, []string{"Ann", "编辑"}[c.IntN(2)], minute); !isWritten {
					refusedCount++
				}
			}
			c.resolveRandomSubsets(current)
		})
	}
	if t.Logf("%d of %d writes were refused", refusedCount, seedCount*writeCount); seedCount >= 8 && refusedCount > seedCount*writeCount/4 {
		t.Fail()
	}
}

func TestTrackedEditsByTwoAuthors(t *testing.T) {
	for name, xml := range buildSamples() {
		t.Run(name, func(t *testing.T) { checkReview(t, newSuite(t), xml, 8) })
	}
}

func TestTrackedEditsOfCorpus(t *testing.T) {
	for _, script := range formattest.LoadCorpus(t, ".docx") {
		suite, text := openSuite(t, script.Text)
		xml, _, _ := strings.Cut(text, partSeparator)
		t.Run(filepath.Base(script.Path), func(t *testing.T) { checkReview(t, suite, xml, 2) })
	}
}

// A file NAME.docx in a DOCTOOL_CORPUS directory must resolve to NAME-Accepted.docx and NAME-Rejected.docx.
func TestResolutionMatchesBaselines(t *testing.T) {
	var paths []string
	for _, directory := range filepath.SplitList(os.Getenv("DOCTOOL_CORPUS")) {
		matches, _ := filepath.Glob(filepath.Join(directory, "*-Rejected.docx")) // the pattern is valid
		paths = append(paths, matches...)
	}
	if len(paths) == 0 {
		t.Skip("DOCTOOL_CORPUS has no baselines")
	}
	readMainPart := func(path string) string {
		pkg, err := openPackage(disktest.ReadTestFile(t, path))
		requireNoError(t, err)
		return pkg.xml
	}
	// Attributes and run formatting are left out, because the baselines were saved by another program.
	// So are tables themselves, because one baseline keeps a table that has lost all its rows.
	describeStructure := func(xml string) string {
		var structure strings.Builder
		for tag := range xmlscan.IterateStartTags(xml) {
			switch tag.Name {
			case "w:t", "m:t":
				structure.WriteString(tag.ReadContent())
			case "w:p", "w:tc", "w:tr":
				structure.WriteString("<" + tag.Name + ">")
			}
		}
		return structure.String()
	}
	for _, path := range paths {
		stem := strings.TrimSuffix(path, "-Rejected.docx")
		for suffix, decision := range map[string]document.Decision{"-Accepted.docx": document.Accept, "-Rejected.docx": document.Reject} {
			resolved := resolveAllChanges(readMainPart(stem+".docx"), decision)
			part, err := collectChanges(editablePart{xml: resolved})
			if actual, expected := describeStructure(resolved), describeStructure(readMainPart(stem+suffix)); actual != expected || len(part.changes) > 0 || err != nil {
				t.Errorf("%s: %d changes are left, %v\ngot      %s\nexpected %s", filepath.Base(stem)+suffix, len(part.changes), err, actual, expected)
			}
		}
	}
}

// FuzzReview checks that no XML makes listing, resolving or tracking panic, or gives malformed XML, and that
// rejecting a tracked edit of valid markup restores its text.
func FuzzReview(f *testing.F) {
	f.Add(buildParagraph(deletedMark, "△一", trackedDeletion)+buildParagraph("△", wrapInComment(buildInsertion("二\n△三")))+buildParagraph(sectionEnd, "△四"), uint64(1))
	f.Add(buildTable(buildCell(buildParagraph(`<w:pPr><w:pPrChange w:id="1"><w:pPr/></w:pPrChange></w:pPr>`, "△一")))+buildParagraph("△二", buildHyperlink("三")), uint64(2))
	suite := newSuite(f)
	f.Fuzz(func(t *testing.T, body string, seed uint64) {
		xml := buildDocumentXML(sanitizePart(body))
		if _, err := suite.Parse(xml); err != nil {
			return
		}
		doc := suite.OpenDocument(t, xml)
		suite.ApplyRandomEdits(doc, rand.New(rand.NewPCG(seed, 0)), 2)
		splice, err := doc.GetSource().WriteEpisodes(doc.GetRoot().GetSlots(), document.WriteOptions{TrackChanges: seed%2 == 0})
		if err == nil {
			_, err = suite.Parse(splice.String()) // the write pipeline refuses a result that does not parse
		}
		if err == nil && seed%2 == 0 && isPlausibleMarkup(xml) {
			if actual, expected := extractUntrackedText(splice.String()), extractUntrackedText(xml); strings.Trim(actual, "\n") != strings.Trim(expected, "\n") {
				t.Fatalf("rejecting gives %q, expected %q, in %s", actual, expected, splice)
			}
		}
		for _, decision := range []document.Decision{document.Accept, document.Reject} {
			scanner := xmlscan.New(resolveAllChanges(xml, decision))
			requireNoError(t, scanner.ScanToEnd())
		}
	})
}

// isPlausibleMarkup reports whether xml is valid, and has only the elements of the seeds, each where the seeds have it.
func isPlausibleMarkup(xml string) bool {
	const pairs = " >document document>body body>p body>tbl body>sectPr tbl>tr tr>tc tc>p p>pPr pPr>rPr pPr>sectPr pPr>pPrChange pPrChange>pPr sectPr>cols " +
		"rPr>del rPr>ins p>r p>ins p>del p>hyperlink p>commentRangeStart p>commentRangeEnd ins>r del>r hyperlink>r r>t r>delText r>br r>commentReference "
	open := []string{""}
	scanner := xmlscan.New(xml)
	for scanner.NextToken() {
		switch name, isWordName := strings.CutPrefix(scanner.Name, "w:"); {
		case scanner.Kind == xmlscan.EndTag:
			open = open[:len(open)-1]
		case scanner.Kind != xmlscan.StartTag:
		case !isWordName || !strings.Contains(pairs, " "+open[len(open)-1]+">"+name+" "):
			return false
		default:
			open = append(open, name)
		}
	}
	return findRevisionViolation(xml) == ""
}
