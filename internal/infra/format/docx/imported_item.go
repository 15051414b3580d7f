package docx

import (
	"archive/zip"
	"cmp"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
)

// importPrefix starts an attribute value that is an encoded [importedItem].
const importPrefix = "doctool-import:"

// importedItem is the target of a relationship, or a footnote or endnote.
type importedItem struct {
	// kind is "image", "hyperlink", "footnote" or "endnote", or "drawing" for an item that only needs a unique id.
	kind string
	// target is a URL, or the extension of an image. content is the image, or the XML inside a note.
	target, content string
}

func (i importedItem) encodeValue() string {
	return importPrefix + base64.StdEncoding.EncodeToString([]byte(i.kind+"\x00"+i.target+"\x00"+i.content))
}

func decodeImportedItem(value string) (item importedItem) {
	data, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(value, importPrefix)) // invalid data gives no kind
	item.kind, item.target, _ = strings.Cut(string(data), "\x00")
	item.target, item.content, _ = strings.Cut(item.target, "\x00")
	return item
}

// importStore collects what the imported items of a main part add to its package.
type importStore struct {
	*Source
	ids idAllocator
	// additions holds the XML to append to the root of each kind of part, and images the content of each new image part.
	additions map[string]string
	images    map[*zip.File]string
}

// storeImports returns the content of p with each imported item in its own part, and an id for it in the main part.
func (p *Package) storeImports() (string, error) {
	source, err := p.parseSource(p.text)
	if err != nil {
		return "", err
	}
	store := importStore{source, source.newIDAllocator(), map[string]string{}, map[*zip.File]string{}}
	var patches []document.Patch
	for tag := range xmlscan.IterateStartTags(p.xml) {
		for _, name := range append(relationshipAttributes[:], "w:id", "id") {
			if value, _ := tag.GetAttributeSpan(name); strings.HasPrefix(value.GetText(p.xml), importPrefix) {
				patches = append(patches, document.Patch{Span: value, Text: store.addItem(decodeImportedItem(value.GetText(p.xml)))})
			}
		}
	}
	partPatches, err := store.buildPartPatches()
	if err != nil {
		return "", err
	}
	edited := document.NewSplice(p.text, append(patches, partPatches...)...)
	files, replacements := p.withText(edited.String()).listArchiveEntries()
	maps.Copy(replacements, store.images)
	images := slices.SortedFunc(maps.Keys(store.images), func(a, b *zip.File) int { return cmp.Compare(a.Name, b.Name) })
	return writeArchive(append(files, images...), replacements, "")
}

// addItem returns a new id for item.
func (s *importStore) addItem(item importedItem) (id string) {
	id = s.ids.allocateID()
	switch item.kind {
	case "drawing":
		const firstDrawingID = 1 << 20 // above the consecutive ids of the first file's drawings
		return strconv.Itoa(firstDrawingID + s.ids.lastID)
	case "footnote", "endnote":
		s.additions[item.kind+"s"] += "<w:" + item.kind + ` w:id="` + id + `">` + item.content + "</w:" + item.kind + ">"
		return id
	}
	id = fmt.Sprintf("imported%s_%08x", id, crc32.ChecksumIEEE([]byte(item.target+item.content))) // unlike those of an earlier join
	target, _ := xmlscan.EscapeAttribute(item.target)                                             // it was parsed from XML
	mode := ` TargetMode="External"`
	if item.kind == "image" {
		target, mode = "media/"+id+target, ""
		name := path.Join(path.Dir(s.pkg.mainName), target)
		s.images[&zip.File{Name: name, ModifiedDate: s.pkg.mainPart.ModifiedDate}] = item.content //nolint:staticcheck // CreateRaw reads only this date
		subtype := strings.NewReplacer(".jpg", "jpeg", ".svg", "svg+xml", ".emf", "x-emf", ".wmf", "x-wmf", ".", "").Replace(strings.ToLower(path.Ext(target)))
		s.additions[contentTypesKind] += buildOverride(name, "image/"+subtype)
	}
	s.additions[relationshipsKind] += `<Relationship Id="` + id + `" Type="` + officeRelationshipPrefix + item.kind + `" Target="` + target + `"` + mode + "/>"
	return id
}

// buildPartPatches returns the patches that append the additions to their parts. It creates a missing part of notes.
func (s *importStore) buildPartPatches() ([]document.Patch, error) {
	var additions []partAddition
	for _, kind := range slices.Sorted(maps.Keys(s.additions)) {
		if _, exists := s.parts.findByKind(kind); !exists && !strings.HasSuffix(kind, "notes") {
			return nil, diagnostic.New(diagnostic.CannotRepresent, "the first file has no %s part for the images and links of the others", kind)
		}
		additions = append(additions, partAddition{kind: kind, content: s.additions[kind], rootName: "w:" + kind})
	}
	return s.extendParts(additions...)
}
