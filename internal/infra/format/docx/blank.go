package docx

import (
	"archive/zip"
	"fmt"
	"strings"

	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/infra/mem"
)

// mainPartStart precedes the paragraphs of a new main part.
const mainPartStart = xmlDeclaration + `<w:document ` + wordNamespace + `><w:body>`

// buildPackageContent returns a Word file from mainPart, which is mainPartStart and any paragraphs, the children of its
// w:sectPr, the given styles part, and the w:comment elements in comments.
func buildPackageContent(mainPart []byte, section, styles, comments string) string {
	var files []*zip.File
	contents := map[*zip.File]string{}
	addPart := func(name, xml string) {
		const firstDayOf1980 = 1<<5 | 1
		file := &zip.File{Name: name, ModifiedDate: firstDayOf1980} //nolint:staticcheck // CreateRaw reads only this date
		files, contents[file] = append(files, file), xml
	}
	parts := []editablePart{{kind: "styles", xml: styles}, {kind: "settings", xml: blankSettings}}
	if comments != "" {
		parts = append(parts, editablePart{kind: "comments", xml: "<w:comments " + wordNamespace + ">" + comments + "</w:comments>"})
	}
	overrides, relationships := buildOverride("word/document.xml", wordContentType+"document.main+xml"), ""
	for _, part := range parts {
		overrides += buildOverride("word/"+part.kind+".xml", wordContentType+part.kind+"+xml")
		relationships += buildRelationship(part.kind, part.kind, part.kind+".xml")
	}
	addPart(contentTypesName, xmlDeclaration+contentTypesStart+overrides+"</Types>")
	addPart("_rels/.rels", xmlDeclaration+buildRelationships(buildRelationship("officeDocument", "officeDocument", "word/document.xml")))
	addPart("word/document.xml", mem.ViewAsString(append(mainPart, `<w:sectPr>`+section+`</w:sectPr></w:body></w:document>`...)))
	addPart("word/_rels/document.xml.rels", xmlDeclaration+buildRelationships(relationships))
	for _, part := range parts {
		addPart("word/"+part.kind+".xml", xmlDeclaration+part.xml)
	}
	content, _ := writeArchive(files, contents, "") // only copying a part can fail
	return content
}

const (
	xmlDeclaration           = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	wordNamespace            = `xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"`
	officeRelationshipPrefix = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
	wordContentType          = "application/vnd.openxmlformats-officedocument.wordprocessingml."

	contentTypesStart = `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/>`

	dramaSection = `<w:pgSz w:w="11906" w:h="16838"/>` +
		`<w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/>`

	// screenplaySection is US Letter with a binding margin.
	screenplaySection = `<w:pgSz w:w="12240" w:h="15840"/>` +
		`<w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="2160" w:header="720" w:footer="720" w:gutter="0"/>`

	// Without this setting, Word opens the file in compatibility mode.
	blankSettings = `<w:settings ` + wordNamespace + `><w:compat>` +
		`<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>`
)

// buildStylesPart returns a styles part with Normal and styles. Its defaults are font at 12 points, further runProperties,
// and a w:spacing with spacingAttributes.
func buildStylesPart(font, runProperties, spacingAttributes, styles string) string {
	return fmt.Sprintf(`<w:styles %[1]s><w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="%[2]s" w:hAnsi="%[2]s" w:eastAsia="宋体" w:cs="%[2]s"/>`+
		`<w:sz w:val="24"/><w:szCs w:val="24"/>%s</w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:spacing %s/></w:pPr></w:pPrDefault></w:docDefaults>`+
		`<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>%s</w:styles>`,
		wordNamespace, font, runProperties, spacingAttributes, styles)
}

// buildStyle returns a paragraph style. nextID is the style that Word gives the next paragraph.
func buildStyle(name, nextID, paragraphProperties, runProperties string) string {
	return fmt.Sprintf(`<w:style w:type="paragraph" w:styleId="%s"><w:name w:val="%s"/><w:basedOn w:val="Normal"/><w:next w:val="%s"/><w:qFormat/>`+
		`<w:pPr>%s</w:pPr><w:rPr>%s</w:rPr></w:style>`,
		strings.ToUpper(name[:1])+strings.ReplaceAll(name[1:], " ", ""), name, nextID, paragraphProperties, runProperties)
}

func buildDramaStyles() string {
	styles := buildStyle("heading 1", "Normal", `<w:keepNext/><w:spacing w:before="480" w:after="240"/><w:jc w:val="center"/><w:outlineLvl w:val="0"/>`,
		`<w:b/><w:sz w:val="32"/><w:szCs w:val="32"/>`)
	styles += buildStyle("heading 2", "Normal", `<w:keepNext/><w:spacing w:before="320" w:after="120"/><w:outlineLvl w:val="1"/>`, `<w:b/>`)
	return buildStylesPart("Times New Roman", `<w:lang w:val="en-US" w:eastAsia="zh-CN"/>`, `w:after="100" w:line="276" w:lineRule="auto"`, styles)
}

func buildScreenplayStyles() string {
	const (
		keepNext, spaced = `<w:keepNext/>`, `<w:spacing w:before="240"/>`
		centered, gray   = `<w:jc w:val="center"/>`, `<w:i/><w:color w:val="666666"/>`
		dialogueIndent   = `<w:ind w:left="1440" w:right="2160"/>`
	)
	styles := buildStyle("heading 1", "SceneHeading", keepNext+`<w:spacing w:before="480"/>`+centered+`<w:outlineLvl w:val="0"/>`, `<w:b/>`)
	styles += buildStyle("Scene Heading", "Action", keepNext+`<w:spacing w:before="480"/><w:outlineLvl w:val="1"/>`, `<w:caps/>`)
	styles += buildStyle("Action", "Action", spaced, "")
	styles += buildStyle("Character", "Dialogue", keepNext+spaced+`<w:ind w:left="2880"/>`, `<w:caps/>`)
	styles += buildStyle("Parenthetical", "Dialogue", keepNext+`<w:ind w:left="2160" w:right="2880"/>`, "")
	styles += buildStyle("Dialogue", "Character", dialogueIndent, "")
	styles += buildStyle("Transition", "SceneHeading", spaced+`<w:jc w:val="right"/>`, `<w:caps/>`)
	styles += buildStyle("Shot", "Action", keepNext+spaced, `<w:caps/>`)
	styles += buildStyle("Lyrics", "Lyrics", spaced+dialogueIndent, `<w:i/>`)
	styles += buildStyle("Centered", "Action", spaced+centered, "")
	styles += buildStyle("New Act", "SceneHeading", keepNext+spaced+centered, `<w:u w:val="single"/>`)
	styles += buildStyle("Cast List", "Action", "", "")
	styles += buildStyle("Note", "Action", spaced, gray)
	styles += buildStyle("Synopsis", "Action", spaced, gray)
	for depth := 1; depth <= richtext.MaxSectionDepth; depth++ {
		styles += buildStyle(fmt.Sprint("Section ", depth), "Action", keepNext+spaced, `<w:b/><w:color w:val="666666"/>`)
	}
	styles += buildStyle("Title", "TitlePage", `<w:spacing w:before="3600" w:after="480"/>`+centered, "")
	styles += buildStyle("Title Page", "TitlePage", spaced+centered, "")
	styles += `<w:style w:type="character" w:styleId="Sung"><w:name w:val="Sung"/></w:style>`
	return buildStylesPart("Courier New", "", `w:line="240" w:lineRule="exact"`, styles)
}
