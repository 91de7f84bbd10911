package palettejudge

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

var specFile = flag.String("spec", "", "a `file` with Palette's Swagger definitions")

type schema = map[string]any

// definitions are Swagger's, by name. Each is a JSON Schema of draft 4.
type definitions map[string]schema

// later are the fields that Palette's Terraform provider sends since the definition of April 2026.
var later = map[string][]string{
	"v1MachinePoolConfigEntity":       {"overrideClusterAPIConfig", "overrideHealthCheckConfiguration"},
	"v1AzureManagedMachinePoolConfig": {"osSku"},
}

func readDefinitions(t *testing.T) definitions {
	if *specFile == "" {
		t.Skip("give Palette's API definition with -spec")
	}
	data, err := os.ReadFile(*specFile)
	if err != nil {
		t.Fatal(err)
	}
	var spec struct{ Definitions definitions }
	if err := json.Unmarshal(data, &spec); err != nil {
		t.Fatal(err)
	}
	return spec.Definitions
}

// validator is stricter than the definition: it also refuses a field that is not in it.
func (d definitions) validator(t *testing.T, name string) func(body []byte) error {
	closed := schema{}
	for name, definition := range d {
		definition = maps.Clone(definition)
		if properties, ok := definition["properties"].(schema); ok {
			properties = maps.Clone(properties)
			for _, field := range later[name] {
				if properties[field] == nil {
					properties[field] = schema{"type": "string"}
				}
			}
			definition["properties"], definition["additionalProperties"] = properties, false
		}
		closed[name] = definition
	}
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft4)
	if err := compiler.AddResource("palette.json", schema{"definitions": closed}); err != nil {
		t.Fatal(err)
	}
	compiled, err := compiler.Compile("palette.json#/definitions/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return func(body []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
		if err != nil {
			return err
		}
		return compiled.Validate(value)
	}
}

// mostChoices is more than any enum has.
const mostChoices = 6

// example makes a value with every field of a schema. It notes each field and enum value that it wrote.
type example struct {
	definitions
	choice        int // which value of each enum
	fields, words map[string]bool
}

func (e *example) of(t *testing.T, s schema, path string) any {
	if ref, ok := s["$ref"].(string); ok {
		return e.of(t, e.definitions[strings.TrimPrefix(ref, "#/definitions/")], path)
	}
	if enum, ok := s["enum"].([]any); ok {
		if len(enum) > mostChoices {
			t.Fatalf("%s has %d values; raise mostChoices", path, len(enum))
		}
		word := enum[e.choice%len(enum)].(string)
		e.words[path+"="+word] = true
		return word
	}
	switch s["type"] {
	case "string":
		if s["format"] == "date-time" {
			return "2027-01-02T03:04:05Z"
		}
		return "a"
	case "integer":
		return 1.0
	case "boolean":
		return true
	case "array":
		return []any{e.of(t, s["items"].(schema), path+"[]")}
	}
	object := schema{}
	if entry, ok := s["additionalProperties"].(schema); ok {
		object["key"] = e.of(t, entry, path+"[]")
	}
	parts, _ := s["allOf"].([]any)
	for _, part := range parts {
		maps.Copy(object, e.of(t, part.(schema), path).(schema))
	}
	properties, _ := s["properties"].(schema)
	for name, property := range properties {
		e.fields[path+"."+name] = true
		object[name] = e.of(t, property.(schema), path+"."+name)
	}
	return object
}
