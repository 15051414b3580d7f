package httpserver

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/cli/command"
	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/cli/service"
)

type (
	jsonSchema = service.Schema
	properties = map[string]jsonSchema
)

type openAPIDocument struct {
	OpenAPI string `json:"openapi"`
	Info    struct {
		Title   string `json:"title"`
		Version string `json:"version"`
	} `json:"info"`
	Security   json.RawMessage     `json:"security"`
	Paths      map[string]pathItem `json:"paths"`
	Components struct {
		Schemas         properties      `json:"schemas"`
		SecuritySchemes json.RawMessage `json:"securitySchemes"`
	} `json:"components"`
}

type pathItem struct {
	Post operation `json:"post"`
}

type operation struct {
	ID          string          `json:"operationId"`
	Tags        []string        `json:"tags"`
	Summary     string          `json:"summary"`
	Description string          `json:"description,omitempty"`
	RequestBody body            `json:"requestBody"`
	Responses   map[string]body `json:"responses"`
}

type body struct {
	Description string           `json:"description,omitempty"`
	Required    bool             `json:"required,omitempty"`
	Content     map[string]media `json:"content"`
}

type media struct {
	Schema jsonSchema `json:"schema"`
}

// buildOpenAPIDocument returns the OpenAPI description of every command that the server offers.
func buildOpenAPIDocument() []byte {
	description := openAPIDocument{OpenAPI: "3.1.0", Security: json.RawMessage(`[{"token":[]}]`), Paths: map[string]pathItem{}}
	description.Info.Title, description.Info.Version = "doctool", "1"
	description.Components.SecuritySchemes = json.RawMessage(`{"token":{"type":"http","scheme":"bearer"}}`)
	var names []string
	for _, section := range command.ListSections() {
		for _, c := range section.Commands {
			if c.Effect != schema.EffectLocal {
				names = append(names, c.Name)
				description.Paths["/v1/"+strings.ReplaceAll(c.Name, " ", "/")] = pathItem{buildOperation(c, section.Name)}
			}
		}
	}
	description.Components.Schemas = properties{"Globals": buildGlobalsSchema(), "Call": buildCallSchema(names), "Envelope": buildEnvelopeSchema(), "Error": buildErrorSchema(), "Record": buildRecordSchema()}
	data, _ := json.Marshal(description) // strings, slices and maps always marshal
	return append(data, '\n')
}

func buildOperation(c *schema.CommandSpec, section string) operation {
	input := forbidAdditionalProperties(service.BuildObjectSchema(c.Input.GetParams()))
	request := forbidAdditionalProperties(jsonSchema{Type: "object", Properties: properties{
		"input": input, "globals": newReference("Globals"),
		"command": {Type: "string", Enum: []string{c.Name}}, "reason": newStringSchema("ignored, so that an entry of next can be sent as it is"),
	}})
	if len(input.Required) > 0 {
		request.Required = []string{"input"}
	}
	if c.Name == "invoke" {
		request = newReference("Call")
	}
	success := body{Description: c.Output, Content: newJSONContent(newReference("Envelope"))}
	if c.IsStream {
		success.Content[streamType] = media{newStringSchema("a Record a line, as each change happens, and then the Envelope")}
	}
	return operation{
		ID: strings.ReplaceAll(c.Name, " ", "_"), Tags: []string{section}, Summary: c.Intent, Description: c.Preconditions,
		RequestBody: body{Required: true, Content: newJSONContent(request)},
		Responses:   map[string]body{"200": success, "default": {Description: "a failure, and its fix in next", Content: newJSONContent(newReference("Envelope"))}},
	}
}

func buildGlobalsSchema() jsonSchema {
	return forbidAdditionalProperties(service.BuildObjectSchema(slices.DeleteFunc(slices.Clone(command.GlobalSchema.GetParams()), func(p schema.Param) bool {
		return slices.Contains([]string{"json", "format", "null", "help", "version"}, p.Name)
	})))
}

func buildCallSchema(commands []string) jsonSchema {
	return jsonSchema{Type: "object", Required: []string{"command"}, Properties: properties{
		"command": {Type: "string", Enum: commands},
		"input":   {Type: "object", AdditionalProperties: new(true), Description: "as the command's own path takes it"},
		"globals": newReference("Globals"),
		"reason":  newStringSchema("what the step does"),
	}}
}

func buildEnvelopeSchema() jsonSchema {
	return jsonSchema{Type: "object", Required: []string{"schema", "ok"}, Properties: properties{
		"schema":  newIntegerSchema("the envelope's version"),
		"ok":      {Type: "boolean", Description: "true for exit codes 0 to 2"},
		"command": newStringSchema(""),
		"rev":     newStringSchema("the document's revision"),
		"exit":    newIntegerSchema("the command line's exit code, unless it is 0"),
		"result":  newReference("Record"),
		"rows":    newArraySchema(newReference("Record")),
		"page": {Type: "object", Required: []string{"total", "has_more"}, Properties: properties{
			"total": newIntegerSchema(""), "has_more": {Type: "boolean"}, "next_cursor": newStringSchema(""),
		}},
		"notes": newArraySchema(newStringSchema("")),
		"error": newReference("Error"),
		"next":  newArraySchema(newReference("Call")),
	}}
}

func buildErrorSchema() jsonSchema {
	code := newStringSchema("")
	for _, kind := range output.AllCodes {
		code.Enum = append(code.Enum, string(kind.Code))
	}
	return jsonSchema{Type: "object", Required: []string{"code", "message", "retryable"}, Properties: properties{
		"code": code, "message": newStringSchema(""), "hint": newStringSchema(""), "retryable": {Type: "boolean"},
		"candidates": newArraySchema(jsonSchema{Type: "object", Properties: properties{"addr": newStringSchema(""), "text": newStringSchema("")}}),
	}}
}

// buildRecordSchema returns a schema with the types of the keys that many receipts and rows share.
// It omits change, which is a number in a receipt and a kind in a row of diff.
func buildRecordSchema() jsonSchema {
	keys := properties{"status": {Type: "string", Enum: []string{"written", "dry-run", "unchanged", "open", "resolved"}}}
	for key := range strings.FieldsSeq("addr rev plan before after text type speaker voice delivery heading title cast output") {
		keys[key] = newStringSchema("")
	}
	for key := range strings.FieldsSeq("matched changed skipped would_change would_skip scenes lines chars bytes") {
		keys[key] = newIntegerSchema("")
	}
	return jsonSchema{Type: "object", Description: "a receipt, a row or an event", Properties: keys, AdditionalProperties: new(true)}
}

func newJSONContent(s jsonSchema) map[string]media { return map[string]media{jsonType: {s}} }
func newReference(name string) jsonSchema          { return jsonSchema{Ref: "#/components/schemas/" + name} }
func newStringSchema(description string) jsonSchema {
	return jsonSchema{Type: "string", Description: description}
}
func newIntegerSchema(description string) jsonSchema {
	return jsonSchema{Type: "integer", Description: description}
}
func newArraySchema(item jsonSchema) jsonSchema { return jsonSchema{Type: "array", Items: &item} }

func forbidAdditionalProperties(object jsonSchema) jsonSchema {
	object.AdditionalProperties = new(false)
	return object
}
