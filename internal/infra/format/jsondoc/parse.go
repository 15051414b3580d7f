package jsondoc

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/infra/format/xmlscan"
	"github.com/doctool/doctool/internal/infra/mem"
)

// maxDepth is jsontext's limit on nesting.
const maxDepth = 10000

const whitespace = " \t\r\n"

// Parse validates text against the schema, and records the span of every value in it.
func Parse(text string) (*Source, error) {
	if strings.TrimSpace(text) == "" {
		return nil, diagnostic.New(diagnostic.BadFormat, "the file is empty, which is not JSON").WithHint(`an empty script is {"doctool": 1, "episodes": []}`)
	}
	const minItemSize, minLineSize = 32, 100 // typical lower bounds in bytes, to size the slices
	p := parser{
		Source: &Source{
			text: text, items: make([]item, 0, len(text)/minItemSize),
			lines: make([]document.Block, 0, len(text)/minLineSize), lineNodes: make([]node, 0, len(text)/minLineSize),
		},
		// Custom values may repeat names and hold lone surrogates. The decoder reads a bytes.Buffer in place.
		decoder: jsontext.NewDecoder(bytes.NewBuffer(mem.ViewAsBytes(text)), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)),
	}
	p.root.object = p.parseObject(rootKind)
	// Text that is not JSON, or not this version, also violates the schema, so that is reported last.
	if err := p.checkSyntax(); err != nil {
		return nil, err
	}
	if err := cmp.Or(p.checkVersion(), p.schemaErr); err != nil {
		return nil, err
	}
	p.templates[rootKind].object = p.root.object
	p.lineIndex = xmlscan.NewOffsetIndex(len(p.lines), len(text), func(i int) int32 { return p.lines[i].Start })
	p.buildOutline()
	return p.Source, nil
}

type parser struct {
	*Source
	decoder *jsontext.Decoder
	// openItems is a stack of the items of the objects and arrays that are still open.
	openItems []item
	// lineType is the "type" of the line being parsed.
	lineType document.Type
	// syntaxErr ends parsing. schemaErr, the first schema violation, does not.
	syntaxErr error
	schemaErr *diagnostic.Error
}

// newError returns a format error that gives offset as a line and column.
func (s *Source) newError(offset int32, format string, args ...any) *diagnostic.Error {
	before := s.text[:offset]
	line, column := strings.Count(before, "\n")+1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])+1
	return diagnostic.New(diagnostic.BadFormat, "line %d, column %d: %s", line, column, fmt.Sprintf(format, args...))
}

func (p *parser) reportViolation(offset int32, format string, args ...any) {
	if p.schemaErr == nil {
		p.schemaErr = p.newError(offset, format, args...)
	}
}

func (p *parser) reportWrongType(subject, expected string, value node) {
	if p.syntaxErr != nil {
		return
	}
	actual := document.TruncateText(value.GetText(p.text), 30)
	switch actual[0] {
	case '{':
		actual = "an object"
	case '[':
		actual = "an array"
	}
	p.reportViolation(value.Start, "%s must be %s, not %s", subject, expected, actual)
}

// checkSyntax returns the error for malformed JSON, including anything after the root value.
func (p *parser) checkSyntax() *diagnostic.Error {
	if p.syntaxErr == nil {
		if rest := strings.TrimLeft(p.text[p.root.object.End:], whitespace); rest != "" {
			return p.newError(int32(len(p.text)-len(rest)), "malformed JSON: expected the end of the file after one value")
		}
		return nil
	}
	offset, cause := int32(len(p.text)), p.syntaxErr
	if syntactic, ok := errors.AsType[*jsontext.SyntacticError](cause); ok && !errors.Is(cause, io.ErrUnexpectedEOF) {
		offset, cause = int32(syntactic.ByteOffset), syntactic.Err
	}
	if p.decoder.StackDepth() >= maxDepth {
		err := p.newError(offset, "the JSON is nested more than %d levels deep", maxDepth)
		err.Code = diagnostic.Limit
		return err
	} else if errors.Is(cause, io.ErrUnexpectedEOF) {
		return p.newError(offset, "malformed JSON: unexpected end of the file")
	}
	return p.newError(offset, "malformed JSON: %v", cause)
}

func (p *parser) checkVersion() *diagnostic.Error {
	for _, member := range p.getItems(p.root.object) {
		if member.key != keyVersion {
			continue
		}
		switch version, ok := parseWholeNumber(member.value.GetText(p.text)); {
		case ok && version > schemaVersion:
			return p.newError(member.value.Start, "the file is doctool JSON version %d, and this doctool reads up to version %d", version, schemaVersion).WithHint("upgrade doctool")
		case ok && version < 1:
			return p.newError(member.value.Start, "there is no doctool JSON version %d; the first is 1", version)
		}
		return nil
	}
	return p.newError(p.root.object.Start, `the JSON is not in doctool's schema: it is not an object with the key "doctool"`).
		WithHint(`map it with jq onto {"doctool": 1, "episodes": [{"scenes": [{"heading": …, "lines": [{"type": …, "text": …}]}]}]}`)
}

// readValue consumes the next name or value without interpreting it. It returns an absent node on a syntax error.
func (p *parser) readValue() node {
	if p.syntaxErr != nil {
		return node{}
	}
	var raw jsontext.Value
	raw, p.syntaxErr = p.decoder.ReadValue()
	end := int(p.decoder.InputOffset())
	return node{Span: document.NewSpan(end-len(raw), end)}
}

// skipValue is readValue for a value that may be deeply nested. After an error, the decoder's depth is that of the error.
func (p *parser) skipValue() node {
	previousEnd := p.decoder.InputOffset()
	p.syntaxErr = p.decoder.SkipValue()
	end := int(p.decoder.InputOffset())
	return node{Span: document.NewSpan(end-len(strings.TrimLeft(p.text[previousEnd:end], ":"+whitespace)), end)}
}

// readDelimiter consumes the next bracket or brace, and returns its offset.
func (p *parser) readDelimiter() int32 {
	if p.syntaxErr == nil {
		_, p.syntaxErr = p.decoder.ReadToken()
	}
	return int32(p.decoder.InputOffset()) - 1
}

// hasNextItem reports whether the open object or array, which ends with closer, has another item.
func (p *parser) hasNextItem(closer jsontext.Kind) bool {
	return p.syntaxErr == nil && p.decoder.PeekKind() != closer
}

// closeContainer consumes the end of the object or array at start, whose items are openItems[stackBase:].
func (p *parser) closeContainer(start int32, stackBase int) node {
	container := node{Start: start, End: p.readDelimiter() + 1, firstItem: int32(len(p.items))}
	p.items, p.openItems = append(p.items, p.openItems[stackBase:]...), p.openItems[:stackBase]
	container.endItem = int32(len(p.items))
	return container
}

func (p *parser) parseObject(kind objectKind) node {
	if p.decoder.PeekKind() != '{' {
		value := p.readValue()
		p.reportWrongType(schema[kind].description, "an object", value)
		return value
	}
	start, stackBase := p.readDelimiter(), len(p.openItems)
	var isPresent [len(keyNames)]bool
	for p.hasNextItem('}') {
		name := p.readValue()
		if p.syntaxErr != nil {
			break
		}
		k, isRequired := kind.lookupKey(decodeString(name.GetText(p.text)))
		if isPresent[k] && k != customKey {
			// JSON readers disagree on which value counts, so an edit could have no effect.
			p.reportViolation(name.Start, "%s has the key %q twice", schema[kind].description, k)
		}
		isPresent[k] = true
		value := p.parseMemberValue(k, isRequired)
		p.openItems = append(p.openItems, item{value, name.Start, k})
	}
	for _, k := range schema[kind].required {
		if !isPresent[k] && p.syntaxErr == nil {
			p.reportViolation(start, "%s has no %q", schema[kind].description, k)
		}
	}
	return p.closeContainer(start, stackBase)
}

func (p *parser) parseMemberValue(k key, isRequired bool) node {
	itemKind, isArray := k.getItemKind()
	if isArray && p.decoder.PeekKind() == '[' {
		return p.parseArray(itemKind)
	}
	if k == customKey {
		return p.skipValue()
	}
	value := p.readValue()
	if p.syntaxErr != nil {
		return value
	}
	switch raw := value.GetText(p.text); {
	case raw == "null" && !isRequired:
	case isArray:
		p.reportWrongType(strconv.Quote(k.String()), "an array", value)
	case k == keyVersion || k == keyNumber:
		if _, ok := parseWholeNumber(raw); !ok {
			p.reportWrongType(strconv.Quote(k.String()), "a whole number", value)
		}
	case raw[0] != '"':
		p.reportWrongType(strconv.Quote(k.String()), "a string", value)
	case k == keyType:
		if p.lineType, _ = document.ParseType(decodeString(raw)); p.lineType.GetLevel() != document.LineLevel {
			p.reportViolation(value.Start, "the type %q is none of dialogue, action, transition, caption, lyric and note", document.TruncateText(decodeString(raw), 30))
		}
	}
	return value
}

// parseArray parses an array of objects of one kind. The first one that has items becomes that kind's template.
func (p *parser) parseArray(kind objectKind) node {
	start, stackBase := p.readDelimiter(), len(p.openItems)
	for p.hasNextItem(']') {
		object := p.parseObject(kind)
		p.openItems = append(p.openItems, item{value: object, start: object.Start})
		if kind == lineKind {
			p.lines, p.lineNodes = append(p.lines, document.Block{Span: object.Span, Type: p.lineType}), append(p.lineNodes, object)
		}
	}
	array := p.closeContainer(start, stackBase)
	if items := p.getItems(array); len(items) > 0 && p.templates[kind] == (template{}) {
		p.templates[kind] = template{object: items[0].value, array: array}
	}
	return array
}

// parseWholeNumber parses a non-negative integer in any JSON notation, such as 7.0 or 1e1.
func parseWholeNumber(raw string) (int32, bool) {
	number, err := strconv.ParseFloat(raw, 64)
	if err != nil || number < 0 || number > math.MaxInt32 || number != math.Trunc(number) {
		return 0, false
	}
	return int32(number), true
}
