package docx

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/codec"
)

// buildTemplatePackage returns a package in which everything that belongs to its own text says "private".
func buildTemplatePackage(t *testing.T, xml string) *Package {
	t.Helper()
	var relationships, overrides string
	parts := []string{"word/document.xml", xml}
	for _, part := range []struct{ kind, name, content string }{
		{"styles", "styles.xml", testStyles},
		{"settings", "settings.xml", `<w:settings><w:zoom/><w:docVars>private</w:docVars><w:documentProtection w:hash="private" w:enforcement="1"/></w:settings>`},
		{"header", "header1.xml", `<w:hdr><a:blip r:embed="image"/></w:hdr>`},
		{"footer", "footer1.xml", `<w:ftr>private</w:ftr>`},
		{"image", "media/photo.png", "private"},
		{"comments", "comments.xml", `<w:comments><w:comment w:id="1"><w:p w14:paraId="A">moved</w:p></w:comment><w:comment w:id="2"><w:p w14:paraId="private"/></w:comment></w:comments>`},
		{"commentsExtended", "commentsExtended.xml", `<w15:commentsEx><w15:commentEx w15:paraId="A"/><w15:commentEx w15:paraId="private"/></w15:commentsEx>`},
		{"people", "people.xml", "<w15:people>private</w15:people>"},
		{"footnotes", "footnotes.xml", `<w:footnotes><w:footnote w:type="separator" w:id="0"/><w:footnote w:id="1">private</w:footnote><w:footnote w:id="2">moved</w:footnote></w:footnotes>`},
		{"glossaryDocument", "glossary/document.xml", "<w:glossaryDocument>private</w:glossaryDocument>"},
	} {
		relationships += buildRelationship(part.kind, part.kind, part.name)
		overrides += `<Override PartName="/word/` + part.name + `"/>`
		parts = append(parts, "word/"+part.name, part.content)
	}
	pkg, err := openPackage(buildZip(t, append(parts,
		contentTypesName, `<Types><Default Extension="png"/>`+overrides+"</Types>",
		"_rels/.rels", buildRelationships(buildRelationship("officeDocument", "officeDocument", "word/document.xml")+buildRelationship("thumbnail", "thumbnail", "docProps/private.jpeg")),
		"docProps/private.jpeg", "private",
		"word/_rels/document.xml.rels", buildRelationships(relationships+buildRelationship("hyperlink", "hyperlink", "mailto:private")),
		"word/_rels/header1.xml.rels", buildRelationships(buildRelationship("image", "image", "media/logo.png")),
		"word/media/logo.png", "logo")...))
	requireNoError(t, err)
	return pkg
}

func TestNewFileHasNothingPrivate(t *testing.T) {
	const section = `<w:sectPr><w:headerReference r:id="header"/></w:sectPr></w:body></w:document>`
	cover := buildParagraph(`<w:r><w:drawing><a:blip r:embed="image" descr="private"/></w:drawing></w:r>`)
	template := buildTemplatePackage(t, documentStart+cover+buildParagraph("△private")+section)
	sharedParts := []string{
		contentTypesName, "_rels/.rels", "word/_rels/document.xml.rels", "word/_rels/header1.xml.rels", "word/document.xml",
		"word/footnotes.xml", "word/header1.xml", "word/media/logo.png", "word/settings.xml", "word/styles.xml",
	}
	for _, test := range []struct {
		body               string
		extraParts         []string
		expectedMovedCount int
	}{
		{buildParagraph("第2集"), nil, 0},
		{buildParagraph(wrapInComment(buildRun("", "第2集")), `<w:r><w:footnoteReference w:id="2"/></w:r>`), []string{"word/comments.xml", "word/commentsExtended.xml"}, 2},
	} {
		source, _, err := template.Parse(template.GetText())
		if err != nil {
			t.Fatal(err)
		}
		blank, err := source.WriteEpisodes(nil, document.WriteOptions{IsNewFile: true})
		if err != nil {
			t.Fatal(err)
		}
		splice := blank.ApplyPatches([]document.Patch{document.NewInsertion(len(documentStart), test.body)})
		created, _, err := template.ApplyEdit(codec.Edit{Splice: splice, NewFile: true})
		requireNoError(t, err)
		if expected := documentStart + test.body + section; created.(*Package).xml != expected {
			t.Errorf("the main part is %s, expected %s", created.(*Package).xml, expected)
		}
		contents := map[string]string{}
		for _, part := range created.(*Package).archive.File {
			contents[part.Name], err = readPart(part)
			requireNoError(t, err)
		}
		names, expectedNames := slices.Sorted(maps.Keys(contents)), slices.Sorted(slices.Values(slices.Concat(sharedParts, test.extraParts)))
		if !slices.Equal(names, expectedNames) {
			t.Errorf("the parts are %v, expected %v", names, expectedNames)
		}
		all := strings.Join(slices.Collect(maps.Values(contents)), "\n")
		if strings.Contains(all, "private") || strings.Contains(all, "people.xml") || strings.Count(all, "moved") != test.expectedMovedCount || !strings.Contains(all, `"separator"`) {
			t.Errorf("the parts hold other content than the text refers to:\n%s", all)
		}
	}
}
