package fdx

import (
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/format/formattest"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// applyPatches returns the saved and reopened result of patches to c.
func applyPatches(t *testing.T, c container, splice *document.Splice, patches []document.Patch) (container, *Source) {
	t.Helper()
	edited, _, err := c.ApplyEdit(codec.Edit{Splice: splice.ApplyPatches(patches)})
	if err != nil {
		t.Skip(err) // a refusal changes nothing
	}
	content, err := edited.Encode()
	if err != nil {
		t.Skip(err)
	}
	reopened := openContainer(content)
	source, _, err := reopened.Parse(reopened.text)
	if err != nil {
		t.Fatalf("the result does not parse: %v\n%s", err, content)
	}
	return reopened, source.(*Source)
}

func newSingleFileDocument(source *Source) *document.Document {
	return document.New([]document.File{{EpisodeNumber: document.Unnumbered, Source: source}}, "", false)
}

// FuzzNotesAndRevisions adds a script note and a tracked edit to any file that parses, then accepts every revision and
// deletes a note. No step but the edit may change an element, and no revision mark may remain.
func FuzzNotesAndRevisions(f *testing.F) {
	f.Add(sample, uint8(1), "Why?")
	f.Add(`<FinalDraft Version="5"><Content><Paragraph Type="Action"><Text RevisionID="2">Fog </Text><Text Style="Strikeout">old</Text><Text>😀 lifts.</Text></Paragraph>`+
		`<Paragraph><ScriptNote Name="A"><Paragraph><Text>b</Text></Paragraph></ScriptNote><Text>Rain.</Text></Paragraph></Content>`+
		`<Revisions ActiveSet="2"><Revision ID="2" Name="Pink"/></Revisions><DeletedText><DeletedTextLocation Offset="3" RevisionID="2"/></DeletedText>`+
		`<ScriptNotes><ScriptNote Id="1" Range="0,3"><Paragraph><Text>c</Text></Paragraph></ScriptNote></ScriptNotes></FinalDraft>`, uint8(0), "a\n<&")
	f.Fuzz(func(t *testing.T, content string, lineIndex uint8, text string) {
		c := openContainer(content)
		parsed, _, err := c.Parse(c.text)
		if err != nil || !utf8.ValidString(content) || xmlscan.ValidateText(text) != nil {
			return
		}
		source := parsed.(*Source)
		doc := newSingleFileDocument(source)
		lines := formattest.ListLines(doc)
		if len(lines) == 0 {
			return
		}
		index := int(lineIndex) % len(lines)
		assertSameElements := func(step string) {
			if actual, expected := formattest.DescribeElements(newSingleFileDocument(source)), formattest.DescribeElements(doc); !slices.Equal(actual, expected) {
				t.Fatalf("%s changed the script:\nactual   %q\nexpected %q", step, actual, expected)
			}
		}

		noteCount := len(noteStore{source}.readNotes())
		edit := document.CommentEdit{Kind: document.Inserted, Text: text, Block: lines[index].GetBlock()}
		patches, _ := noteStore{source}.EditComments([]document.CommentEdit{edit}, document.WriteOptions{})
		c, source = applyPatches(t, c, document.NewSplice(c.text), patches)
		if assertSameElements("adding a note"); len(noteStore{source}.readNotes()) != noteCount+1 {
			t.Fatalf("the note is missing from %s", c.text)
		}

		doc = newSingleFileDocument(source)
		if formattest.EditFields(formattest.ListLines(doc)[index], func(fields *document.Fields) { fields.Text = "New " + text }) != nil {
			return
		}
		splice, err := source.WriteEpisodes(doc.GetEpisodes(), document.WriteOptions{TrackChanges: true})
		if err != nil {
			t.Fatal(err)
		}
		c, source = applyPatches(t, c, splice, nil)
		doc = newSingleFileDocument(source)

		decisions := map[string]document.Decision{}
		for _, mark := range (revisionTracker{source}).readRevisionMarks() {
			decisions[mark.Key] = document.Accept
		}
		patches, _ = revisionTracker{source}.ResolveChanges(decisions)
		c, source = applyPatches(t, c, document.NewSplice(c.text), patches)
		if assertSameElements("accepting"); len(revisionTracker{source}.readRevisionMarks()) > 0 {
			t.Fatalf("a revision mark remains in %s", c.text)
		}

		if notes := (noteStore{source}).readNotes(); len(notes) > 0 {
			patches, _ = noteStore{source}.EditComments([]document.CommentEdit{{Kind: document.Deleted, ID: notes[0].ID}}, document.WriteOptions{})
			_, source = applyPatches(t, c, document.NewSplice(c.text), patches)
			assertSameElements("deleting a note")
		}
	})
}
