package export

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/parallel"
	"github.com/doctool/doctool/internal/domain/richtext"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/format/codec"
	"github.com/doctool/doctool/internal/infra/format/inline"
)

// converter builds elements in the closest form that the target can represent. Each goroutine has a copy of its own.
// In its methods, origin is the exported element, which losses and errors name.
type converter struct {
	builder *fileBuilder
	// elements is the result, in text order.
	elements []*document.Element
	// origins has the exported element of each of elements.
	origins                    []*document.Element
	locale                     *locale
	losses                     lossReport
	comments                   storedComments
	sourceSyntax, targetSyntax inline.Syntax
	// keepsMarkup is true if the text of a field is copied as it is.
	keepsMarkup bool
	// keepsTypedText is true if an element is written as it was typed, where that has the same fields in the target.
	keepsTypedText bool
	// readsParagraphs is true if the source has formatting besides its inline markup. paragraphs is a reused buffer.
	readsParagraphs bool
	paragraphs      []richtext.Paragraph
	// isRejected has the exported elements that the target cannot hold at their position.
	isRejected map[*document.Element]bool
	// err is the first error.
	err error
}

// convertFields returns a request.Target file that holds the fields of request.Elements. An element that the target
// accepts alone may be rejected among its neighbors, as a speech is in front matter. The conversion is then repeated
// with that element as marked action. A drama is first tried with each element as it was typed.
func convertFields(request Request, comments storedComments) (Result, error) {
	const maxRejectedCount = 200
	isRejected := map[*document.Element]bool{}
	if request.Metadata.Notation == codec.Drama {
		if result, err := convertOnce(request, comments, isRejected, true); !diagnostic.HasCode(err, diagnostic.CannotRepresent) {
			return result, err
		}
	}
	for range maxRejectedCount {
		result, err := convertOnce(request, comments, isRejected, false)
		rejection, ok := errors.AsType[*document.ElementError](err)
		if !ok {
			return result, err
		}
		if origin := rejection.Element; isRejected[origin] || origin.GetLevel() == document.EpisodeLevel {
			return Result{}, newUnexportableError(origin, rejection.Err)
		}
		isRejected[rejection.Element] = true
	}
	return Result{}, diagnostic.New(diagnostic.CannotRepresent, "more than %d lines would read back differently in %s", maxRejectedCount, request.GetTargetName()).
		WithHint("export to json, which holds any text")
}

// markRepeatedEpisodes sets isRejected for each empty episode of elements that precedes one with the same number, since
// the drama notation parses their headings as one.
func markRepeatedEpisodes(elements document.Excerpt, isRejected map[*document.Element]bool) {
	var previous *document.Element
	for e := range elements.IterateElements {
		if fields := e.GetFields(); fields.Type == document.Episode {
			if previous != nil && !previous.IsHeadingless() && previous.GetFields().Number == fields.Number {
				isRejected[previous] = true
			}
			previous = e
		} else if !fields.Headingless {
			previous = nil
		}
	}
}

// convertOnce is one attempt of [convertFields]. A [document.ElementError] from it has an element of request.Elements.
func convertOnce(request Request, comments storedComments, isRejected map[*document.Element]bool, keepsTypedText bool) (Result, error) {
	const minEntriesPerWorker = 32
	fileCodec, notation := request.Target.Codec, request.getNotation()
	builder, err := newFileBuilder(fileCodec, fileCodec.BuildBlankFile(notation), codec.OpenOptions{Extension: request.Extension, Notation: notation})
	if err != nil {
		return Result{}, err
	}
	if builder.metadata.Notation == codec.Drama {
		markRepeatedEpisodes(request.Elements, isRejected)
	}
	c := converter{
		keepsTypedText: keepsTypedText && builder.metadata.Notation == codec.Drama,
		builder:        builder, isRejected: isRejected, locale: &englishLocale, comments: comments, readsParagraphs: request.HasStyledRuns || request.Metadata.Notation == codec.Screenplay,
		sourceSyntax: request.Metadata.InlineSyntax, targetSyntax: builder.metadata.InlineSyntax,
	}
	// Plain text is not escaped for a format that stores fields, since no other program parses its markup.
	c.keepsMarkup = c.targetSyntax == inline.Fountain && (c.sourceSyntax == inline.Fountain || c.sourceSyntax == inline.Plain && builder.metadata.Notation == "")
	if isMostlyChinese(request.Elements) {
		c.locale = &chineseLocale
	}
	parts := parallel.MapRanges(len(request.Elements), minEntriesPerWorker, func(start, end int) *converter {
		part := c
		part.convertExcerpt(request.Elements[start:end], request.Metadata, start == 0)
		return &part
	})
	for _, part := range parts {
		if part.err != nil {
			return Result{}, part.err
		}
		builder.appendElements(part.elements)
		c.losses.addReport(&part.losses)
	}
	if name := request.GetTargetName(); request.Target.WriteScreenplay != nil && name != string(codec.Drama) && name != TextFormatName {
		// The target has emphasis, but only as a screenplay.
		c.losses[emphasisOmitted], c.losses[dramaEmphasisOmitted] = c.losses[dramaEmphasisOmitted], c.losses[emphasisOmitted]
	}
	content, err := builder.buildContent()
	if rejection, ok := errors.AsType[*document.ElementError](err); ok {
		err = rejection.Err
		for _, part := range parts {
			if i := slices.Index(part.elements, rejection.Element); i >= 0 {
				err = &document.ElementError{Element: part.origins[i], Err: rejection.Err}
			}
		}
	}
	return Result{Content: content, Notes: c.losses.formatNotes(request.GetTargetName(), comments.listUnconvertedContent(request.Elements), nil)}, err
}

// mergeInnerPreambles moves the front matter of a directory's later files under
// the episode heading that follows it, since a single file has front matter only
// at its start.
func mergeInnerPreambles(elements document.Excerpt) document.Excerpt {
	merged, preambleIndex := make(document.Excerpt, 0, len(elements)), 0
	for i, e := range elements {
		switch {
		case e.GetLevel() != document.EpisodeLevel:
		case preambleIndex > 0 && merged[preambleIndex].GetOrigin().GetFileIndex() == e.GetOrigin().GetFileIndex():
			merged[preambleIndex], preambleIndex = e, 0
			continue
		case i > 0 && e.IsPreamble():
			preambleIndex = len(merged)
		}
		merged = append(merged, e)
	}
	return merged
}

// convertExcerpt appends elements. If they start the export, a title in metadata precedes them, whether or not it is selected.
func (c *converter) convertExcerpt(elements document.Excerpt, metadata codec.Metadata, startsExport bool) {
	if startsExport && metadata.Title != "" {
		c.appendNote(c.locale.titlePrefix+metadata.Title+c.locale.titleSuffix, elements[0].Element)
	}
	for e := range elements.IterateElements {
		fields, notes := c.translateMarkup(e)
		switch {
		case c.isRejected[e] && fields.Type == document.Episode:
			c.losses.recordLoss(emptyEpisodeOmitted, e)
		case c.isRejected[e] && fields.Type == document.Scene && !fields.Headingless:
			c.appendHeadingAsAction(fields, e)
		case c.isRejected[e] && fields.Type != document.Action:
			candidates := listLineCandidates(fields, c.locale)
			_, err := c.appendFirstAccepted(e, slices.DeleteFunc(candidates, func(x candidate) bool { return x.loss != typeChanged })...)
			c.recordError(e, err)
		case fields.Type == document.Episode:
			c.appendEpisode(fields, e, startsExport && e == elements[0].Element)
		case fields.Headingless:
		case fields.Type == document.Scene:
			c.appendScene(fields, e)
		case e.GetBlock().Span != metadata.TitleSpan || e.GetOrigin().GetFileIndex() > 0:
			c.appendLine(fields, e)
		}
		for _, note := range notes {
			c.appendNote(note, e)
		}
	}
}

// appendElement appends an element with fields, which must be normalized.
func (c *converter) appendElement(fields document.Fields, origin *document.Element) {
	notation := ""
	if c.keepsTypedText && origin.GetType() == fields.Type {
		notation = origin.GetOrigin().RenderNotation()
	}
	if c.sourceSyntax == inline.Markdown && (strings.ContainsAny(notation, "*_#<>`") || textutil.HasAnyPrefix(notation, "-", "+", "|")) {
		notation = ""
	}
	if c.isRejected[origin] && fields.Type == document.Action && c.builder.metadata.Notation == codec.Drama {
		notation = "△" + fields.Text
	}
	c.elements, c.origins = append(c.elements, c.builder.newElement(fields, notation)), append(c.origins, origin)
}

// appendEpisode keeps the episode's number. A title that the heading cannot hold becomes a caption.
func (c *converter) appendEpisode(fields document.Fields, origin *document.Element, isFirst bool) {
	if isFirst && fields.Headingless && (fields.Number == 0 || fields.Number == 1 && !origin.GetDocument().IsDirectory) {
		return // the blank file's own episode has this number
	}
	fields.Headingless = false
	singleLine, untitled := fields, fields
	singleLine.Text, untitled.Text = collapseWhitespace(fields.Text), ""
	appended, err := c.appendFirstAccepted(origin, candidate{fields, noLoss}, candidate{singleLine, linesJoined}, candidate{untitled, titleAsCaption})
	if c.recordError(origin, err); appended.Text == "" && singleLine.Text != "" {
		c.appendLine(document.Fields{Type: document.Caption, Text: singleLine.Text}, origin)
	}
}

// appendScene keeps the heading, prefixed with "Scene 3" if the target needs that,
// and as many of its lists as the target accepts. The other lists follow as notes.
func (c *converter) appendScene(fields document.Fields, origin *document.Element) {
	scene, lists := document.Fields{Type: document.Scene, Text: fields.Text}, fields.GetLists()
	if isMultiline(scene.Text) {
		scene.Text = collapseWhitespace(scene.Text)
	}
	if complete := scene.WithLists(lists); len(lists.Details) == 0 && heading.IsSceneHeading(scene.Text) {
		if normalized, err := c.builder.normalizeFields(complete); err == nil && normalized.Equal(complete) {
			c.appendElement(complete, origin)
			return
		}
	}
	loss := noLoss
	if _, err := c.builder.normalizeFields(scene); err != nil {
		loss = textRespelled
		scene.Text = strings.TrimSpace(c.locale.scenePrefix + strconv.Itoa(origin.GetIndex()) + " " + scene.Text)
	}
	appended, err := c.appendFirstAccepted(origin, candidate{scene.WithLists(lists), loss},
		candidate{scene.WithLists(document.Lists{Cast: lists.Cast, Props: lists.Props}), loss}, candidate{scene, loss})
	if err != nil {
		c.appendHeadingAsAction(fields, origin)
	} else {
		c.appendMissingLists(lists, appended.GetLists(), origin)
	}
}

// appendHeadingAsAction appends the heading of scene as action, and its lists as notes.
func (c *converter) appendHeadingAsAction(scene document.Fields, origin *document.Element) {
	c.losses.recordLoss(headingAsAction, origin)
	c.appendLine(document.Fields{Type: document.Action, Text: scene.Text}, origin)
	c.appendMissingLists(scene.GetLists(), document.Lists{}, origin)
}

func (c *converter) appendMissingLists(expected, actual document.Lists, origin *document.Element) {
	for _, text := range c.formatMissingLists(expected, actual) {
		c.losses.recordLoss(listAsNote, origin)
		c.appendNote(text, origin)
	}
}

// formatMissingLists returns one line of text for each list or detail of expected that actual lacks.
func (c *converter) formatMissingLists(expected, actual document.Lists) []string {
	var texts []string
	for _, detail := range expected.Details {
		if len(actual.Details) < len(expected.Details) && !slices.Contains(actual.Details, detail) {
			texts = append(texts, strings.TrimPrefix(detail.Label+c.locale.colon+detail.Value, c.locale.colon))
		}
	}
	if len(actual.Cast) < len(expected.Cast) {
		texts = append(texts, c.locale.castPrefix+heading.RewriteMembers("", expected.Cast, ""))
	}
	if len(actual.Props) < len(expected.Props) {
		texts = append(texts, c.locale.propsPrefix+heading.RewriteMembers("", expected.Props, ""))
	}
	return texts
}

// appendLine appends a line unchanged, else split at its line breaks, else as its first accepted candidate.
func (c *converter) appendLine(fields document.Fields, origin *document.Element) {
	normalized, err := c.builder.normalizeFields(fields)
	switch {
	case err == nil && classifyLoss(fields, normalized) == noLoss:
		c.appendElement(normalized, origin)
	case strings.TrimSpace(fields.Speaker+fields.Voice+fields.Delivery+fields.Text) == "":
		c.losses.recordLoss(emptyLineOmitted, origin)
	case fields.Type != document.Dialogue && isMultiline(fields.Text) && (err != nil || !isMultiline(normalized.Text)):
		c.losses.recordLoss(linesSplit, origin)
		for line := range strings.Lines(fields.Text) {
			if fields.Text = strings.TrimSpace(line); fields.Text != "" {
				c.appendLine(fields, origin)
			}
		}
	default:
		_, err := c.appendFirstAccepted(origin, listLineCandidates(fields, c.locale)...)
		c.recordError(origin, err)
	}
}

func (c *converter) appendNote(text string, origin *document.Element) {
	c.appendLine(document.Fields{Type: document.Note, Text: text}, origin)
}

// recordError sets c.err from err, the target's rejection of origin, unless err is nil or c.err is already set.
func (c *converter) recordError(origin *document.Element, err error) {
	if err != nil && c.err == nil {
		c.err = newUnexportableError(origin, err)
	}
}

// appendFirstAccepted appends the first of candidates that the target accepts, and
// returns it normalized. If all are rejected, it returns the first error.
func (c *converter) appendFirstAccepted(origin *document.Element, candidates ...candidate) (document.Fields, error) {
	var firstErr error
	for _, candidate := range candidates {
		normalized, err := c.builder.normalizeFields(candidate.fields)
		if err == nil {
			c.losses.recordLoss(cmp.Or(candidate.loss, classifyLoss(candidate.fields, normalized)), origin)
			c.appendElement(normalized, origin)
			return normalized, nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return document.Fields{}, firstErr
}

func newUnexportableError(origin *document.Element, cause error) error {
	return diagnostic.New(diagnostic.CannotRepresent, "%s cannot be exported: %v", origin.GetOrigin(), cause).
		WithHint("reword it, or export to json, which holds any text")
}
