package docx

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/codec"
)

// legacyComment is comment 1 as Word 2007 writes it: no paragraph id, and no w14 namespace.
const legacyComment = `<w:comments ` + wordNamespace + `><w:comment w:id="1" w:author="编辑"><w:p><w:r><w:t>太直白</w:t></w:r></w:p></w:comment></w:comments>`

// buildCommentedPackage returns a package with body, and with a part for each pair of kind and XML.
func buildCommentedPackage(t testing.TB, body string, kindsAndXML ...string) string {
	t.Helper()
	parts, links := []string{
		contentTypesName, contentTypesStart + buildOverride("word/document.xml", wordContentType+"document.main+xml") + "</Types>",
		"_rels/.rels", buildRelationships(buildRelationship("officeDocument", "officeDocument", "word/document.xml")),
		"word/document.xml", buildDocumentXML(body),
	}, ""
	for i := 0; i < len(kindsAndXML); i += 2 {
		parts, links = append(parts, "word/"+kindsAndXML[i]+".xml", kindsAndXML[i+1]), links+buildRelationship(kindsAndXML[i], kindsAndXML[i], kindsAndXML[i]+".xml")
	}
	if links != "" {
		parts = append(parts, "word/_rels/document.xml.rels", buildRelationships(links))
	}
	return buildZip(t, parts...)
}

func openSource(t testing.TB, content string) *Source {
	t.Helper()
	pkg, err := openPackage(content)
	requireNoError(t, err)
	source, err := pkg.parseSource(pkg.text)
	requireNoError(t, err)
	return source
}

// editComments applies edits to source, on its first line, and returns the reopened result.
func editComments(t testing.TB, source *Source, edits ...document.CommentEdit) (*Source, error) {
	t.Helper()
	for i := range edits {
		edits[i].Block = source.AppendLines(nil, 1)[0]
	}
	patches, err := commentStore{source}.EditComments(edits, document.WriteOptions{Time: time.UnixMicro(0x7FFFFFFD)})
	if err != nil {
		return nil, err
	}
	edited, _, err := source.pkg.ApplyEdit(codec.Edit{Splice: document.NewSplice(source.pkg.text, patches...)})
	if err != nil {
		return nil, err
	}
	content, err := edited.Encode()
	requireNoError(t, err)
	result := openSource(t, content)
	if result.pkg.text != edited.GetText() || result.plainText != source.plainText {
		t.Fatalf("the reopened text differs from the edited one, or the script changed: %q", result.pkg.text)
	}
	assertValidParts(t, result)
	return result, nil
}

// assertValidParts checks what Word requires: well-formed XML, declared namespaces, and paragraph ids in range.
func assertValidParts(t testing.TB, source *Source) {
	t.Helper()
	for _, part := range source.listAllParts() {
		for decoder := xml.NewDecoder(strings.NewReader(part.xml)); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			}
			requireNoError(t, err)
			element, _ := token.(xml.StartElement)
			for _, attribute := range append(element.Attr, xml.Attr{Name: element.Name}) {
				if strings.HasPrefix(attribute.Name.Space, "w") && part.kind != "" {
					t.Errorf("%s does not declare the prefix %s", part.name, attribute.Name.Space)
				}
				if name := attribute.Name.Local; name == "paraId" || name == "durableId" {
					if id, err := strconv.ParseInt(attribute.Value, 16, 32); err != nil || id < 1 || len(attribute.Value) != 8 {
						t.Errorf("%s has %s=%q", part.name, name, attribute.Value)
					}
				}
			}
		}
	}
}

func addComment(quote, text string) document.CommentEdit {
	return document.CommentEdit{Kind: document.Inserted, Author: `A "B"`, Quote: quote, Text: text}
}

func formatComments(t testing.TB, source *Source) string {
	t.Helper()
	comments, err := commentStore{source}.ListComments()
	requireNoError(t, err)
	var rows []string
	for _, c := range comments {
		rows = append(rows, strings.Join([]string{c.ID, c.Quote, c.Text, c.ReplyTo, strconv.FormatBool(c.IsResolved)}, "|"))
	}
	return strings.Join(rows, " ")
}

func TestCommentAnchors(t *testing.T) {
	for _, test := range []struct{ name, body, quote, expected string }{
		{"whole line", buildParagraph("△门", buildRun(bold, "开了")), "", "1|△门开了|x||false"},
		{"inside a run", buildParagraph("△a &amp; b c"), "& b", "1|& b|x||false"},
		{"across runs", buildParagraph("△门", buildRun(bold, "猛地开了")), "门猛", "1|门猛|x||false"},
		{"beside a tab", buildParagraph("<w:r><w:t>△左</w:t><w:tab/><w:t>右</w:t></w:r>"), "右", "1|右|x||false"},
		{"before a soft break", buildParagraph("△一\n△二"), "", "1|△一|x||false"},
		{"outside a tracked insertion", buildParagraph("△门", buildInsertion("猛地"), "开了"), "地开", "4|猛地开|x||false"},
		{"above a bookmark's id", buildParagraph(wrapInBookmark("b", buildRun("", "△门"))), "门", "3|门|x||false"},
		{"below the largest id", buildParagraph(`<w:bookmarkStart w:id="2147483647"/>`, "△门"), "门", "1|门|x||false"},
		{"joined paragraphs", buildParagraph(deletedMark, "△门") + buildParagraph("开了"), "门开", "6|门开|x||false"},
	} {
		t.Run(test.name, func(t *testing.T) {
			result, err := editComments(t, openSource(t, buildCommentedPackage(t, test.body)), addComment(test.quote, "x"))
			requireNoError(t, err)
			if actual := formatComments(t, result); actual != test.expected {
				t.Errorf("the comments are %q, expected %q", actual, test.expected)
			}
			for _, insertion := range regexp.MustCompile(`<w:ins .*?</w:ins>`).FindAllString(result.xml, -1) {
				if strings.Contains(insertion, "<w:comment") {
					t.Errorf("a marker is inside %s", insertion)
				}
			}
			for _, kind := range []string{"comments", "commentsExtended"} {
				if override := `PartName="/word/` + kind + `.xml" ContentType="` + wordContentType + kind + `+xml"`; strings.Count(result.pkg.text, override) != 1 ||
					strings.Count(result.pkg.text, `Type="`+getRelationshipType(kind)+`"`) != 1 {
					t.Errorf("%s does not have one content type and one relationship", kind)
				}
			}
		})
	}
}

func TestCommentThreadInLegacyFile(t *testing.T) {
	source := openSource(t, buildCommentedPackage(t, buildParagraph("△门", wrapInComment(buildRun("", "开")), "了"), "comments", legacyComment,
		"commentsIds", "<ids/>", "commentsExtensible", "<dates/>"))
	reply := func(text string) document.CommentEdit {
		return document.CommentEdit{Kind: document.Inserted, ID: "1", ReplyTo: "1", Text: text}
	}
	for _, step := range []struct {
		edits    []document.CommentEdit
		expected string
	}{
		{[]document.CommentEdit{reply("a\nb"), reply("c"), addComment("门", "d"), addComment("△门", "e")},
			"5|△门|e||false 4|门|d||false 1|开|太直白||false 2|开|a\nb|1|false 3|开|c|1|false"},
		{[]document.CommentEdit{{Kind: document.Edited, ID: "1"}, {Kind: document.Deleted, ID: "2"}, {Kind: document.Deleted, ID: "4"}, {Kind: document.Deleted, ID: "5"}},
			"1|开|太直白||true 3|开|c|1|true"},
		{[]document.CommentEdit{{Kind: document.Deleted, ID: "1"}, {Kind: document.Deleted, ID: "3"}}, ""},
	} {
		var err error
		source, err = editComments(t, source, step.edits...)
		requireNoError(t, err)
		if actual := formatComments(t, source); actual != step.expected {
			t.Fatalf("the comments are %q, expected %q", actual, step.expected)
		}
	}
	if leftover := regexp.MustCompile(`<w\w*:comment(R\w+|Ex|Id|Extensible)? `).FindString(source.pkg.text); leftover != "" {
		t.Errorf("%s remains after every comment is deleted", leftover)
	}
}

func TestCommentsUnderProtection(t *testing.T) {
	for restriction, isPermitted := range map[string]bool{"comments": true, "trackedChanges": true, "readOnly": false, "forms": false} {
		settings := `<w:settings ` + wordNamespace + `><w:documentProtection w:edit="` + restriction + `" w:enforcement="1"/></w:settings>`
		source := openSource(t, buildCommentedPackage(t, buildParagraph("△门开了"), "settings", settings))
		if _, err := editComments(t, source, addComment("开", "x")); (err == nil) != isPermitted {
			t.Errorf("adding a comment under the restriction %s gives the error %v", restriction, err)
		}
	}
}

// FuzzComments checks that any comments part is read, and then edited or refused, without a panic.
func FuzzComments(f *testing.F) {
	f.Add(legacyComment, `<x><w15:commentEx w15:paraId="A" w15:paraIdParent="A" w15:done="1"/></x>`, "开", "a\n<b>")
	f.Add(`<w:comments><w:comment w:id="1"><w:p w14:paraId="A"/></w:comment><w:comment w:id="1"/></w:comments>`, "<x/>", "门开", "\t")
	pkg := openSource(f, buildCommentedPackage(f, buildParagraph("△门", wrapInComment(buildRun("", "开")), "了"), "comments", "FIRST", "commentsExtended", "SECOND")).pkg
	before, rest, _ := strings.Cut(pkg.text, "FIRST")
	between, after, _ := strings.Cut(rest, "SECOND")
	f.Fuzz(func(t *testing.T, commentsXML, extendedXML, quote, text string) {
		source, err := pkg.parseSource(before + sanitizePart(commentsXML) + between + sanitizePart(extendedXML) + after)
		requireNoError(t, err)
		if _, err := (commentStore{source}).ListComments(); err != nil {
			return
		}
		added := addComment(quote, text)
		added.Block = source.AppendLines(nil, 1)[0]
		for _, edit := range []document.CommentEdit{added, {Kind: document.Inserted, ID: "1", ReplyTo: "1", Text: text}, {Kind: document.Edited, ID: "1"}, {Kind: document.Deleted, ID: "1"}} {
			patches, err := commentStore{source}.EditComments([]document.CommentEdit{edit}, document.WriteOptions{})
			if err != nil {
				continue
			}
			result, err := pkg.parseSource(document.NewSplice(source.text, patches...).String())
			requireNoError(t, err)
			if _, err := (commentStore{result}).ListComments(); err != nil || result.plainText != source.plainText {
				t.Fatalf("after a %s edit the script is %q, and listing gives %v", edit.Kind, result.plainText, err)
			}
		}
	})
}

func TestLongQuoteIsTruncated(t *testing.T) {
	for body, expected := range map[string]string{
		buildParagraph(strings.Repeat("门", 3000)): strings.Repeat("门", maxQuoteLength) + "…",
		strings.Repeat(buildParagraph("△门"), 50):  strings.Repeat("△门\n", maxQuoteRowCount) + "…",
	} {
		body = `<w:commentRangeStart w:id="1"/>` + body + buildParagraph(`<w:commentRangeEnd w:id="1"/><w:r><w:commentReference w:id="1"/></w:r>`)
		if actual := formatComments(t, openSource(t, buildCommentedPackage(t, body, "comments", legacyComment))); actual != "1|"+expected+"|太直白||false" {
			t.Errorf("the comments are %q", actual)
		}
	}
}
