package drama

import (
	"maps"
	"sync"

	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
)

// UsesSpeakerIndex implements [document.TypeInference].
func (*Source) UsesSpeakerIndex() bool { return true }

// UsesFileMetrics implements [document.TypeInference]. The index holds all evidence from other scenes.
func (*Source) UsesFileMetrics() bool { return false }

// getNameUse returns the manuscript's evidence for name. There is none while the outline is parsed, which therefore
// never depends on it.
func (d dialect) getNameUse(name string) document.NameUse {
	if d.getSpeakerIndex == nil {
		return document.NameUse{}
	}
	return d.getSpeakerIndex().GetUse(name)
}

// WithSpeakerIndex implements [document.TypeInference].
func (s *Source) WithSpeakerIndex(getIndex func() document.SpeakerIndex) document.Source {
	shared := *s
	shared.getSpeakerIndex = getIndex
	return &shared
}

func (s *Source) buildSpeakerIndex() document.SpeakerIndex { return document.BuildSpeakerIndex(s) }

// IndexScene implements [document.TypeInference]. It classifies no line, so no cue depends on another.
func (s *Source) IndexScene(index document.SpeakerIndex, outlineIndex int) {
	section := s.outline[outlineIndex]
	addCast(index, s.parseSceneHeading(section.GetText(s.text)))
	s.indexBody(index, section)
}

func addCast(index document.SpeakerIndex, scene document.Fields) {
	for _, member := range scene.GetLists().Cast {
		index.AddUse(member.Name, document.NameUse{IsInCast: true})
	}
}

func addCue(index document.SpeakerIndex, name string) {
	if name != "" {
		index.AddUse(name, document.NameUse{CueCount: 1})
	}
}

// ParseCueName implements [document.TypeInference]. The result for a name without a colon ends in that name.
func (s *Source) ParseCueName(block document.Block) string {
	_, text, _ := s.scanParagraph(int(block.Start), int(block.End))
	name := s.parseCueName(text)
	if name == plainProse {
		return name + s.parseBareCue(text)
	}
	return name
}

// parseCueName returns the name in the cue that the paragraph text starts with. If it has no cue that the index counts, the
// result is one of the constants in convention.go, or "".
func (d dialect) parseCueName(text string) string {
	m := d.parseMarkup(text)
	body := m.body.GetText(text)
	var c cue
	switch {
	case m.markType == document.Action && m.escape.Len() == 0 && isMarkedSpeech(body):
		return markedCueName
	case m.markType == document.Action:
		return markedAction
	case m.isQuotation(text) && isMarkedSpeech(body):
		return quotedCueKey
	case m.isQuotation(text):
		return classifyProse(body)
	case m.markType != 0 || m.isMarkdownHeading:
		return ""
	case !c.parseDialogue(body):
		return classifyProse(body)
	case c.isSpaced && isSpokenAfterSpace(c.text.GetText(body)):
		return spacedCueKey + c.speaker.GetText(body)
	case c.form == missingColonForm:
		return ""
	}
	if speaker := c.speaker.GetText(body); !endsInAbstractNoun(speaker) || classifySpeaker(speaker) != labelShape || c.isClearlySpoken(body) {
		return removePadding(speaker)
	}
	return ""
}

// CountRepeatedCues implements [document.TypeInference]. The notation has no page breaks.
func (*Source) CountRepeatedCues(document.Block) int { return 0 }

// IsAlternativeReading implements [document.TypeInference].
func (s *Source) IsAlternativeReading(block document.Block, fields document.Fields) bool {
	var line parsedLine
	line.parseBlock(s.dialect, block.GetText(s.text), fields.Type)
	if fields.Type != document.Dialogue {
		return line.getFields().IsEquivalent(fields)
	}
	return line.hasCue && isReadingOfCue(fields, line.cue.getFields(line.body))
}

// AllowsRegrouping implements [document.TypeInference].
func (*Source) AllowsRegrouping(line *document.Element) bool { return diff.IsAtMostReworded(line) }

// inheritSpeakerIndex makes the passage s consult the index of its manuscript, and its own for the names that are new.
func (s *Source) inheritSpeakerIndex(manuscript dialect) {
	s.getSpeakerIndex = sync.OnceValue(func() document.SpeakerIndex {
		index := s.buildSpeakerIndex()
		maps.Copy(index, manuscript.getSpeakerIndex())
		return index
	})
}

// editedIndex is the result type by which [document.Memoize] identifies [Source.buildEditedIndex].
type editedIndex struct{ document.SpeakerIndex }

// getEditedDialect returns the dialect in which to verify a line of edited. Its index estimates that of the saved
// manuscript: it has the names that the edits add, and keeps those that they remove.
func (s *Source) getEditedDialect(edited *document.Document) dialect {
	d := s.dialect
	d.getSpeakerIndex = func() document.SpeakerIndex {
		return document.Memoize(edited.GetRoot(), s.buildEditedIndex).SpeakerIndex
	}
	return d
}

func (s *Source) buildEditedIndex(root *document.Element) editedIndex {
	index, isCounted := maps.Clone(s.getSpeakerIndex()), map[*document.Element]bool{}
	for _, e := range root.GetDocument().GetEditLog() {
		if isCounted[e] || e.IsDeleted() {
			continue
		}
		isCounted[e] = true
		fields, original := e.GetFields(), e.GetOrigin().GetFields()
		if fields.Type == document.Action && isMarkedSpeech(fields.Text) && (e.GetState().IsNew() || e.GetSource().ParseCueName(e.GetBlock()) != markedCueName) {
			addCue(index, markedCueName)
		}
		switch isProse := fields.Type == document.Action || fields.Type == document.Note && original.Type == document.Note; {
		case fields.Type == document.Scene:
			addCast(index, fields)
		case isProse && original.Type == fields.Type && e.GetSource().ParseCueName(e.GetBlock()) != s.parseCueName(original.Text):
			// It keeps the mark that stopped it from being counted.
		case isProse && s.parseCueName(fields.Text) != s.parseCueName(original.Text):
			addCue(index, s.parseCueName(fields.Text))
		case fields.Type != document.Dialogue || fields.Speaker == original.Speaker:
		case classifySpeaker(fields.Speaker) == labelShape && !addressesListener(fields.Text):
		case e.GetState().IsNew():
			addCue(index, fields.Speaker)
		default:
			// A retyped action may have been counted already, and a name with an attached delivery is no cue of that name.
			oldCue := e.GetSource().ParseCueName(e.GetBlock())
			if oldCue == spacedCueKey+original.Speaker {
				addCue(index, spacedCueKey+fields.Speaker)
			}
			isCountedBareCue := oldCue == plainProse+original.Speaker && addressesListener(fields.Text)
			if oldCue != fields.Speaker && (original.Type != document.Dialogue || oldCue == original.Speaker || isCountedBareCue) {
				addCue(index, fields.Speaker)
			}
		}
	}
	return editedIndex{index}
}

// isKnownName reports whether name is in a cast list or has more than one cue.
func (d dialect) isKnownName(name string) bool { return d.getNameUse(name).IsKnown() }
