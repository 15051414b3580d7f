package export

import (
	"cmp"

	"github.com/doctool/doctool/internal/domain/align"
	"github.com/doctool/doctool/internal/domain/compare"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/parallel"
	"github.com/doctool/doctool/internal/domain/printout"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/infra/format/codec"
)

// OpenExport exports request to its editable format, and returns the opened file with its parse.
func OpenExport(request Request) (codec.Container, *document.Document, Result, error) {
	result, err := BuildFile(request)
	if err != nil {
		return nil, nil, result, err
	}
	content := result.Content
	if content == "" {
		content = request.Target.Codec.BuildBlankFile(request.getNotation())
	}
	file, err := openFile(request.Target.Codec, content, codec.OpenOptions{Extension: request.Extension})
	return file.container, file.document, result, err
}

// WriteRedline returns the content of newFile, which parses to newSource, with its differences from oldDocument as tracked
// changes. The two have the same notation, in a format with a change tracker.
//
// It edits the new draft back into the old one, and has the format write the inverse of that edit. Everything in the new
// draft thus keeps its formatting, including the inserted text.
func WriteRedline(newFile codec.Container, newSource document.Source, oldDocument *document.Document, texts AuxiliaryTexts, options document.WriteOptions) (string, error) {
	options.TrackChanges, options.IsInverse = true, true
	newFile, newSource, err := acceptPendingChanges(newFile, newSource)
	if err == nil {
		newFile, newSource, err = applyPatches(newFile, newSource, texts.markEdits(newSource, options))
	}
	if err != nil {
		return "", err
	}
	edited, unedited := newDocument(newSource), newDocument(newSource)
	tx := op.NewTransaction(selector.NewResolver(edited, nil), false)
	if err := tx.RewriteDocument(listOldEntries(compare.NewComparison(oldDocument, edited))); err != nil {
		return "", err
	}
	if err := tx.FinalizeDocument(); err != nil {
		return "", err
	}
	splice, err := edited.GetSource().WriteEpisodes(edited.GetEpisodes(), options)
	if err != nil {
		return "", err
	}
	redline, _, err := newFile.ApplyEdit(codec.Edit{Splice: splice})
	if err != nil {
		return "", err
	}
	var content string
	var encodeErr error
	parallel.RunAll(func() { content, encodeErr = redline.Encode() }, func() {
		var accepted parsedFile
		if accepted, err = parseFile(redline); err == nil {
			err = document.VerifySameScript(unedited, accepted.document)
		}
	})
	return content, cmp.Or(err, encodeErr)
}

// acceptPendingChanges returns file, which parses to source, with all its tracked changes accepted. They are not changes
// from the old draft, so rejecting a redline that kept them would give neither draft.
func acceptPendingChanges(file codec.Container, source document.Source) (codec.Container, document.Source, error) {
	changes, err := source.GetChangeTracker().ListTrackedChanges()
	if err != nil || len(changes) == 0 {
		return file, source, err
	}
	decisions := make(map[string]document.Decision, len(changes))
	for _, change := range changes {
		decisions[change.Key] = document.Accept
	}
	patches, err := source.GetChangeTracker().ResolveChanges(decisions)
	if err != nil {
		return nil, nil, err
	}
	return applyPatches(file, source, patches)
}

// applyPatches returns file, which parses to source, with patches applied, and its new parse.
func applyPatches(file codec.Container, source document.Source, patches []document.Patch) (_ codec.Container, _ document.Source, err error) {
	if len(patches) == 0 {
		return file, source, nil
	}
	if file, _, err = file.ApplyEdit(codec.Edit{Splice: document.NewSplice(file.GetText(), patches...)}); err == nil {
		source, _, err = file.Parse(file.GetText())
	}
	return file, source, err
}

// AuxiliaryTexts is the texts outside the script of the two drafts of a redline.
type AuxiliaryTexts struct{ Old, New []document.Property }

// markEdits returns the patches of source, the new draft, that track the edit of each of its texts that can be tracked.
// It gives those texts their old values in t.New, so that only the unmarked differences remain.
func (t AuxiliaryTexts) markEdits(source document.Source, options document.WriteOptions) (patches []document.Patch) {
	oldValues, isMarked := compare.MapEditedTexts(t.New, t.Old), map[document.Property]bool{}
	if len(oldValues) == 0 {
		return nil
	}
	for _, text := range source.ListAuxiliaryText() {
		property := document.Property{Part: text.Part, Value: text.Text, IsText: true}
		if oldValue, isEdited := oldValues[property]; isEdited && text.BuildPatches != nil {
			if textPatches, err := text.BuildPatches(oldValue, options); err == nil && textPatches != nil {
				patches, isMarked[property] = append(patches, textPatches...), true
			}
		}
	}
	for i, property := range t.New {
		if isMarked[property] {
			t.New[i].Value = oldValues[property]
		}
	}
	return patches
}

// listOldEntries returns the entries that rewrite the new draft of comparison into the old one.
func listOldEntries(comparison *compare.Comparison) (entries []op.Entry) {
	for _, node := range comparison.Old {
		entry := op.Entry{Fields: node.Fields, IsMoved: node.IsMoved}
		switch match := node.Match; {
		case node.IsHeadinglessScene():
			continue
		case match != nil:
			isImplicit := node.Fields.Headingless && match.Fields.Headingless && node.Fields.Number*match.Fields.Number > 0 // its number is its file's
			entry.Element, entry.IsEdited = match.Element, !isImplicit && !node.Fields.IsEquivalent(match.Fields)
			if node.Fields.Headingless || !entry.IsEdited && node.Element.GetBlockText() == match.Element.GetBlockText() {
				break
			}
			if markup := readMarkup(node.Element); entry.IsEdited || markup != readMarkup(match.Element) {
				entry.IsEdited, entry.Markup = true, markup
			}
		case !node.Fields.Headingless:
			entry.Markup = readMarkup(node.Element)
		}
		entries = append(entries, entry)
	}
	return entries
}

// readMarkup returns the markup that reproduces the text of element.
func readMarkup(element *document.Element) document.Markup {
	return document.Markup{Notation: element.GetOrigin().RenderNotation(), Cue: printout.ReadCue(element)}
}

// SelectOldElements returns the part of the old draft of comparison that corresponds to elements of the new draft: their
// counterparts, and what was deleted or moved away directly after one.
func SelectOldElements(comparison *compare.Comparison, elements document.Excerpt) (oldElements document.Excerpt) {
	isSelected := map[*align.Node]bool{}
	for e := range elements.IterateElements {
		isSelected[comparison.FindNode(e)] = true
	}
	isIncluded, followsSelected := map[*align.Node]bool{nil: true}, false
	for _, node := range comparison.Old {
		if node.IsDivider() {
			isIncluded[node] = isIncluded[node.Parent.Children[node.ChildIndex-1]]
			continue
		}
		if !compare.IsRelocated(node) && !node.Match.Element.IsEmptyOpening() {
			followsSelected = isSelected[node.Match]
		}
		if isIncluded[node] = isIncluded[node.Parent] && (isSelected[node.Match] || followsSelected); isIncluded[node] && !node.Element.IsEmptyOpening() {
			oldElements = append(oldElements, document.ExcerptEntry{Element: node.Element})
		}
	}
	return oldElements
}
