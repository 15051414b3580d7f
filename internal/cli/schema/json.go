package schema

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
)

// Member is one name and value of a JSON object.
type Member struct {
	Key   string
	Value jsontext.Value
}

// ParseObject returns the members of the JSON object in data, in order. Keys are
// case-sensitive, and a duplicate key or invalid Unicode is reported as a mistake
// in subject; the members before it are still returned. data may also be null,
// empty, or a string that contains the object, as some MCP hosts send it.
func (b *CallBuilder) ParseObject(data []byte, subject string) []Member {
	members, err := decodeObject(data, subject)
	if err != nil {
		b.ReportUncorrectable(err)
	}
	return members
}

func decodeObject(data []byte, subject string) ([]Member, *diagnostic.Error) {
	data = unquoteNested(data, '{')
	if len(data) == 0 || string(data) == "null" {
		return nil, nil
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data))
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != '{' {
		return nil, diagnostic.New(diagnostic.Usage, "%s must be a JSON object, not %s", subject, document.TruncateText(string(data), 40))
	}
	var members []Member
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return members, newSyntaxError(subject, err)
		}
		if token.Kind() == '}' {
			break
		}
		key := token.String()
		value, err := decoder.ReadValue()
		if err != nil {
			return members, newSyntaxError(subject, err)
		}
		members = append(members, Member{key, value.Clone()})
	}
	if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return members, diagnostic.New(diagnostic.Usage, "%s is followed by more than one JSON value", subject).WithHint("patch takes several calls")
	}
	return members, nil
}

func newSyntaxError(subject string, err error) *diagnostic.Error {
	return diagnostic.New(diagnostic.Usage, "%s is not valid JSON: %s", subject, strings.TrimPrefix(err.Error(), "jsontext: "))
}

// unquoteNested returns the JSON value of kind that the JSON string in data
// contains. It returns any other data unchanged, except for surrounding space.
func unquoteNested(data jsontext.Value, kind jsontext.Kind) jsontext.Value {
	data = bytes.TrimSpace(data)
	if data.Kind() != '"' {
		return data
	}
	text, err := jsontext.AppendUnquote(nil, data)
	if nested := jsontext.Value(bytes.TrimSpace(text)); err == nil && nested.Kind() == kind && nested.IsValid() {
		return nested
	}
	return data
}

// AddJSONMembers adds members to the call as inputs. A value is always data,
// even if it resembles a flag.
func (b *CallBuilder) AddJSONMembers(members []Member) {
	for _, member := range members {
		param, isNegated := b.Schemas.FindParam(member.Key), false
		isKnown := param != nil
		if !isKnown {
			err := diagnostic.New(diagnostic.Usage, "there is no input %q", member.Key)
			if param, isNegated = b.Schemas.GuessParam(ParseFlagName(member.Key)); param == nil || isNegated && member.Value.Kind() != 't' {
				b.ReportUncorrectable(err.WithHint("the inputs are %s", strings.Join(b.Schemas.ListInputNames(), " ")))
				continue
			}
			b.ReportGuess(err, "use "+param.Name)
		}
		values, err := decodeValues(param, member.Value)
		if err != nil {
			b.ReportUncorrectable(err)
		}
		for _, value := range values {
			switch {
			case isKnown:
				b.AddArg(param, value)
			case isNegated:
				b.AddGuessedArg(member.Key, param, "false")
			default:
				b.AddGuessedArg(member.Key, param, value)
			}
		}
	}
}

// decodeValues converts the valid JSON value to the values of param. null has none.
func decodeValues(param *Param, value jsontext.Value) ([]string, *diagnostic.Error) {
	if param.Kind == KindList || param.Kind == KindJSON {
		value = unquoteNested(value, '[')
	}
	items := []jsontext.Value{value}
	switch {
	case value.Kind() == 'n':
		return nil, nil
	case param.Kind == KindJSON && value.Kind() != '"':
		return []string{string(value)}, nil
	case param.Kind == KindList && value.Kind() == '[':
		items = nil
		_ = json.Unmarshal(value, &items) // value is valid
		if len(items) == 0 && (param.Name == "in" || param.Name == "speaker") {
			return nil, diagnostic.New(diagnostic.Usage, "%q is an empty list, which never means everything", param.Name)
		}
	}
	values := make([]string, len(items))
	for i, item := range items {
		switch kind := item.Kind(); {
		case kind == '"':
			text, _ := jsontext.AppendUnquote(nil, item) // item is valid
			values[i] = string(text)
		case param.Kind == KindInt && kind == '0':
			// JSON Schema counts 2.0 and 2e0 as integers.
			number, _ := strconv.ParseFloat(string(item), 64) // item is a valid number
			values[i] = strconv.FormatFloat(number, 'f', -1, 64)
		case param.Kind == KindBool && (kind == 't' || kind == 'f'), param.Kind != KindBool && kind == '0':
			values[i] = string(item)
		default:
			return nil, diagnostic.New(diagnostic.Usage, "%q must be of type %s, not %s", param.Name, param.Kind, document.TruncateText(string(item), 40))
		}
	}
	return values, nil
}
