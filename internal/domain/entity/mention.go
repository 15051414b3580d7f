package entity

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/lexicon"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// MentionKind is the interpretation of text in prose that matches a name.
type MentionKind uint8

// The kinds of mention.
const (
	// OrdinaryWord is a common word with the name's letters: "will you".
	OrdinaryWord MentionKind = iota
	// OtherName is part of the name of another character: YOUNG EDWARD.
	OtherName
	// AmbiguousMention may be the name, or is part of a longer proper name.
	AmbiguousMention
	// DefiniteMention is the name.
	DefiniteMention
)

func (k MentionKind) String() string { return [...]string{"ordinary", "other", "doubtful", "name"}[k] }

// Mention is a possible use of a name in prose.
type Mention struct {
	Element *document.Element
	Kind    MentionKind
	// Text is the value of a field of Element, and Span locates the name in it.
	Text string
	Span document.Span
}

// FindMentions returns the definite and ambiguous mentions of ref in selection, which is part of d. ref need not exist.
func FindMentions(d *document.Document, selection *selector.Selection, ref Ref) ([]Mention, error) {
	index := IndexDocument(d)
	if matches := index.findMatches(ref); len(matches) > 0 {
		ref.Kind = matches[0].Kind
	}
	ref.Kind = max(ref.Kind, Character)
	finder := index.newDocumentFinder(d, ref)
	appendMentions := func(mentions []Mention, e *document.Element) ([]Mention, error) {
		_, err := finder.rewriteProse(e.GetFields(), func(text string, prose proseKind) string {
			for span, kind := range finder.iterateOccurrences(text, prose) {
				if kind >= AmbiguousMention {
					mentions = append(mentions, Mention{e, kind, text, span})
				}
			}
			return text
		})
		return mentions, err
	}
	var mentions []Mention
	for level := selection.GetLevel(); level <= document.LineLevel; level++ {
		found, _, err := selector.CollectElements(selection, level, "", appendMentions)
		if err != nil {
			return nil, err
		}
		mentions = append(mentions, found...)
	}
	return mentions, nil
}

// mentionFinder finds and classifies the occurrences of one name in prose.
type mentionFinder struct {
	Ref
	// longerNames has the names of unrelated entities that contain this name.
	longerNames []longerName
	// joinedEntries has the cues and cast entries that contain this name as one of several, or as a form of it.
	joinedEntries []longerName
	// derivedEntries has the characters that are named after this one. Their names are mentions.
	derivedEntries []longerName
	// neighborCounts has, in upper case, the capitalized words that adjoin this name in manuscript.
	neighborCounts map[string]int
	manuscript     *document.Document
	index          *Index
	// isCommonWord is true if the name is more often a word than a name. isDictionaryWord is true if it can be one.
	isCommonWord, isDictionaryWord, isChinese bool
}

// occurrence is text that matches a name, with its context.
type occurrence struct {
	before, word, after string
	prose               proseKind
}

// proseKind is the kind of text that contains an occurrence, which determines what its letter case means.
type proseKind uint8

const (
	// descriptionProse has a character's first entrance in capitals.
	descriptionProse proseKind = iota
	// spokenProse has shouted words in capitals.
	spokenProse
	// headingProse is displayed in capitals, whatever case it is stored in.
	headingProse
)

// classifyProse returns the kind of the value of f in an element of elementType.
func classifyProse(f field.Field, elementType document.Type) proseKind {
	switch {
	case f == field.Heading || f == field.Location:
		return headingProse
	case f == field.Text && elementType == document.Dialogue:
		return spokenProse
	}
	return descriptionProse
}

func (o occurrence) isSpoken() bool { return o.prose == spokenProse }

// newDocumentFinder returns a finder for ref that also uses the evidence in the prose of d, which x indexes.
func (x *Index) newDocumentFinder(d *document.Document, ref Ref) *mentionFinder {
	f := x.newMentionFinder(ref)
	if !f.isChinese && f.Kind == Character {
		f.manuscript, f.neighborCounts = d, f.countNeighbors(d)
		f.isDictionaryWord = f.isOftenInLowerCase()
	}
	return f
}

func (x *Index) newMentionFinder(ref Ref) *mentionFinder {
	finder := &mentionFinder{Ref: ref, index: x, isCommonWord: isCommonWord(ref.Name), isChinese: textutil.HasHan(ref.Name)}
	finder.isDictionaryWord = finder.isChinese && lexicon.ContainsWord(ref.Name)
	for _, entity := range x.findLongerNames(ref.Name) {
		switch longer := newLongerName(entity, ref.Name); {
		case ref.Kind == Character && longer.Kind == Character && (longer.isDecoratedName() || longer.isVoiceOfName() || isFormOfName(entity, ref) || finder.isChinese && x.isJoinedEntry(longer)):
			finder.joinedEntries = append(finder.joinedEntries, longer)
		case ref.Kind == Character && longer.Kind == Character && longer.isNamedAfter(ref.Name):
			finder.derivedEntries = append(finder.derivedEntries, longer)
		case !longer.isDerivedFrom(ref):
			finder.longerNames = append(finder.longerNames, longer)
		}
	}
	return finder
}

func isCommonWord(name string) bool {
	if textutil.HasHan(name) {
		return utf8.RuneCountInString(name) == 1 || commonChineseWords.containsWord(name)
	}
	return len(name) == 1 || modalVerbs.containsWord(name) || months.containsWord(name) || commonEnglishWords.containsWord(name)
}

// iterateOccurrences yields the span and kind of each occurrence of the name in text.
func (f *mentionFinder) iterateOccurrences(text string, prose proseKind) iter.Seq2[document.Span, MentionKind] {
	return func(yield func(document.Span, MentionKind) bool) {
		for span, ok := findWord(text, f.Name, 0); ok; span, ok = findWord(text, f.Name, int(span.End)) {
			if !yield(span, f.classifyOccurrence(text, span, prose)) {
				return
			}
		}
	}
}

// classifyOccurrence classifies the match of the name at span in text.
func (f *mentionFinder) classifyOccurrence(text string, span document.Span, prose proseKind) MentionKind {
	o := occurrence{text[:span.Start], span.GetText(text), text[span.End:], prose}
	longerKind := f.findEnclosingKind(o)
	if longerKind == Character {
		return OtherName
	}
	classify := f.classifyEnglish
	if f.isChinese {
		classify = f.classifyChinese
	}
	if longerKind != 0 || isInLink(o.before) {
		return min(classify(o), AmbiguousMention)
	}
	return classify(o)
}

// isInLink reports whether before ends inside a URL or the destination of a Markdown link, which a rename would break.
func isInLink(before string) bool {
	const maxLinkLength = 256
	before = before[max(0, len(before)-maxLinkLength):]
	start := max(strings.LastIndex(before, "://"), strings.LastIndex(before, "]("))
	return start >= 0 && !strings.ContainsAny(before[start:], " \n)，。")
}

// proseFields has, for each level, the fields in which a name can be mentioned.
var proseFields = [...][]field.Field{
	document.EpisodeLevel: {field.Title},
	document.SceneLevel:   {field.Location, field.Props, field.State, field.Details},
	document.LineLevel:    {field.Voice, field.Delivery, field.Text},
}

// chooseHeadingField returns the field through which to rewrite the heading of scene: all of it, with any trailing notes,
// unless the location is stored elsewhere or the name is also the location or the time. A heading without a setting or a time
// is a shot, whose subject may be a character.
func (f *mentionFinder) chooseHeadingField(scene document.Fields) field.Field {
	if f.Kind == Character && !f.isChinese && len(scene.GetLists().Details) == 0 && ContainsWord(scene.Text, f.Name) &&
		heading.GetPart(scene, heading.Setting)+heading.GetPart(scene, heading.Time) == "" {
		return field.Heading
	}
	if len(scene.GetLists().Details) > 0 || ContainsWord(scene.Text, f.Name) &&
		(document.IsSameName(heading.GetPart(scene, heading.Location), f.Name) || ContainsWord(heading.GetPart(scene, heading.Time), f.Name)) {
		return field.Location
	}
	return field.Heading
}

// rewriteProse returns fields with rewrite applied to each value that can mention the name. A location or prop that is
// the name and nothing else is the entity itself, and not a mention.
func (f *mentionFinder) rewriteProse(fields document.Fields, rewrite func(text string, prose proseKind) string) (_ document.Fields, err error) {
	for _, prose := range proseFields[fields.Type.GetLevel()] {
		if prose == field.Location {
			if prose = f.chooseHeadingField(fields); prose == field.Heading && !ContainsWord(fields.Text, f.Name) {
				continue
			}
		}
		if prose == field.Voice && !strings.Contains(fields.Voice, " ") {
			continue // an abbreviation such as V.O., unlike TO MARA
		}
		// A location that is stored in a detail must not be rewritten twice.
		location := ""
		if prose == field.Details && len(fields.GetLists().Details) > 0 {
			location = field.Location.FormatValue(fields)
		}
		fields, err = prose.RewriteValues(fields, func(text string) (string, error) {
			if (prose == field.Location || prose == field.Props) && document.IsSameName(text, f.Name) || location != "" && strings.Contains(text, location) {
				return text, nil
			}
			return rewrite(text, classifyProse(prose, fields.Type)), nil
		})
		if err != nil {
			break
		}
	}
	return fields, err
}
