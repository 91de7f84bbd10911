// Package jsonschema derives a JSON Schema from a type's plan. It uses draft 7,
// the one that all editors read.
package jsonschema

import (
	"cmp"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/schedule"
)

// Schema is the part of JSON Schema that we write.
type Schema struct {
	Dialect       string             `json:"$schema,omitempty"`
	ID            string             `json:"$id,omitempty"`
	Ref           string             `json:"$ref,omitempty"`
	Type          []string           `json:"type,omitempty"`
	Format        string             `json:"format,omitempty"`
	Enum          []json.RawMessage  `json:"enum,omitempty"`
	Pattern       string             `json:"pattern,omitempty"`
	Minimum       json.Number        `json:"minimum,omitempty"`
	Maximum       json.Number        `json:"maximum,omitempty"`
	MinLength     json.Number        `json:"minLength,omitempty"`
	MaxLength     json.Number        `json:"maxLength,omitempty"`
	MinItems      json.Number        `json:"minItems,omitempty"`
	MaxItems      json.Number        `json:"maxItems,omitempty"`
	MinProperties json.Number        `json:"minProperties,omitempty"`
	MaxProperties json.Number        `json:"maxProperties,omitempty"`
	UniqueItems   bool               `json:"uniqueItems,omitempty"`
	Items         *Schema            `json:"items,omitempty"`
	Required      []string           `json:"required,omitempty"`
	Properties    map[string]*Schema `json:"properties,omitempty"`
	PropertyNames *Schema            `json:"propertyNames,omitempty"`
	Additional    json.Marshaler     `json:"additionalProperties,omitempty"`
	AnyOf         []*Schema          `json:"anyOf,omitempty"`
	Definitions   map[string]*Schema `json:"definitions,omitempty"`
}

// MarshalJSON lets a Schema stand where false may stand too.
func (s *Schema) MarshalJSON() ([]byte, error) {
	type fields Schema
	return json.Marshal((*fields)(s))
}

const (
	dnsPart   = `[a-z0-9]([-a-z0-9]*[a-z0-9])?`
	subdomain = dnsPart + `(\.` + dnsPart + `)*`
	labelName = `([A-Za-z0-9][-A-Za-z0-9_.]{0,61})?[A-Za-z0-9]`
)

var patterns = map[string]string{
	"labelkey":     `^(` + subdomain + `/)?` + labelName + `$`,
	"labelvalue":   `^(` + labelName + `)?$`,
	"dnslabel":     `^` + dnsPart + `$`,
	"dnssubdomain": `^` + subdomain + `$`,
	"window":       `^[A-Za-z]{3}:[0-9]{1,2}:[0-9]{2}-[A-Za-z]{3}:[0-9]{1,2}:[0-9]{2}$`,
	"quantity":     `^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]+)?$`,
}

// Of returns the schema of a type. That of a layer requires nothing, and takes
// "$patch: delete".
func Of(t *plan.Type, layer bool) *Schema {
	b := builder{layer: layer, definitions: map[string]*Schema{}}
	root := b.schema(t, fieldpath.Untagged, nil)
	root.Dialect, root.Definitions = "http://json-schema.org/draft-07/schema#", b.definitions
	root.ID = "urn:nodespec:" + t.Go.String()
	return root
}

type builder struct {
	layer       bool
	typesOnly   bool         // in a part that validation does not look at
	open        []*plan.Type // the structs being built
	definitions map[string]*Schema
}

func (b *builder) schema(t *plan.Type, holder *plan.Field, rules []plan.Rule) *Schema {
	var s *Schema
	switch t = t.Deref(); t.Kind {
	case plan.Struct:
		return b.object(t)
	case plan.List:
		s = &Schema{Type: []string{"array"}, Items: b.schema(t.Elem, fieldpath.Untagged, holder.Rules.Item)}
		if b.layer && holder.Keys != nil && s.Items.Properties != nil {
			s.Items.Properties["$patch"] = &Schema{Enum: []json.RawMessage{[]byte(`"delete"`)}}
		}
	case plan.Map:
		s = &Schema{Type: []string{"object"}, Additional: orNull(b.schema(t.Elem, fieldpath.Untagged, holder.Rules.Item))}
		if holder.Rules.Key != nil {
			s.PropertyNames = b.schema(plan.For[string](), fieldpath.Untagged, holder.Rules.Key)
		}
	default:
		s = leaf(t)
	}
	if b.typesOnly {
		return s
	}
	for _, rule := range rules {
		s.constrain(t, rule)
	}
	s.Pattern = cmp.Or(holder.Pattern, s.Pattern)
	return s
}

func (b *builder) object(t *plan.Type) *Schema {
	if slices.Contains(b.open, t) {
		if name := t.Go.Name(); b.definitions[name] == nil {
			b.definitions[name] = &Schema{}
			b.definitions[name] = b.properties(t)
		}
		return &Schema{Ref: "#/definitions/" + t.Go.Name()}
	}
	b.open = append(b.open, t)
	defer func() { b.open = b.open[:len(b.open)-1] }()
	return b.properties(t)
}

func (b *builder) properties(t *plan.Type) *Schema {
	s := &Schema{Type: []string{"object"}, Properties: map[string]*Schema{}, Additional: json.RawMessage("false")}
	for _, f := range t.Fields {
		if f.Rest {
			s.Additional = nil
		}
		if f.Rules.Lacked || f.Rest {
			continue
		}
		property, strict := b.property(f), !b.layer && !b.typesOnly
		required := strict && (f.Rules.Required || f.Type.Kind == plan.Struct && property.Required != nil)
		if required || strict && f.Rules.Needed {
			s.Required = append(s.Required, f.Name)
		}
		if !required {
			property = orNull(orNotSet(property, f))
		}
		s.Properties[f.Name] = property
	}
	return s
}

func (b *builder) property(f *plan.Field) *Schema {
	loose := *b
	loose.typesOnly = true
	if f.Server {
		return loose.schema(f.Type, f, nil)
	}
	s := b.schema(f.Type, f, f.Rules.Self)
	if name := f.Switch; name != "" && f.Misuse == "" {
		off := loose.schema(f.Type, f, nil)
		off.Required, off.Properties[name] = []string{name}, &Schema{Enum: []json.RawMessage{[]byte("false")}}
		return &Schema{Type: []string{"object"}, AnyOf: []*Schema{orNull(s), off}}
	}
	return s
}

func leaf(t *plan.Type) *Schema {
	switch kind := t.Go.Kind(); {
	case t.Go == reflect.TypeFor[metav1.Time]():
		return &Schema{Type: []string{"string"}, Format: "date-time"}
	case t.Kind == plan.Opaque:
		return &Schema{}
	case t.TakesNumber:
		return &Schema{Type: []string{"string", "integer"}}
	case kind == reflect.String:
		return &Schema{Type: []string{"string"}}
	case kind == reflect.Bool:
		return &Schema{Type: []string{"boolean"}}
	case kind == reflect.Float32 || kind == reflect.Float64:
		return &Schema{Type: []string{"number"}}
	case kind == reflect.Int32:
		return &Schema{Type: []string{"integer"}, Minimum: number(math.MinInt32), Maximum: number(math.MaxInt32)}
	}
	return &Schema{Type: []string{"integer"}}
}

func number(n int64) json.Number { return json.Number(strconv.FormatInt(n, 10)) }

func (s *Schema) constrain(t *plan.Type, rule plan.Rule) {
	isText := t.Go.Kind() == reflect.String
	low, high := &s.Minimum, &s.Maximum
	switch {
	case isText:
		low, high = &s.MinLength, &s.MaxLength
	case t.Kind == plan.List:
		low, high = &s.MinItems, &s.MaxItems
	case t.Kind == plan.Map:
		low, high = &s.MinProperties, &s.MaxProperties
	}
	switch rule.Name {
	case "min":
		*low = json.Number(rule.Param)
	case "max":
		*high = json.Number(rule.Param)
	case "unique":
		s.UniqueItems = true
	case "duration":
		s.Pattern = schedule.DurationDialects[rule.Param].Pattern
	case "oneof":
		for value := range strings.FieldsSeq(rule.Param) {
			if isText {
				value = strconv.Quote(value)
			}
			s.Enum = append(s.Enum, json.RawMessage(value))
		}
	default:
		if pattern := patterns[rule.Name]; pattern != "" {
			s.Pattern = pattern
		}
	}
}

// orNotSet also takes the values that mean "not set" in a field: "" for a
// string, and the numbers that its tag names.
func orNotSet(s *Schema, f *plan.Field) *Schema {
	switch {
	case f.Type.Go.Kind() == reflect.String && s.Enum != nil:
		s.Enum = append(s.Enum, json.RawMessage(`""`))
	case f.Type.Go.Kind() == reflect.String && s.Pattern != "":
		s.Pattern = "^$|" + s.Pattern
	case f.Unset.Exists && s.Minimum != "":
		notSet := &Schema{Minimum: number(f.Unset.Number), Maximum: number(f.Unset.Number)}
		if f.Unset.AndLower {
			notSet.Minimum = ""
		}
		return &Schema{Type: s.Type, AnyOf: []*Schema{{Minimum: s.Minimum, Maximum: s.Maximum, Enum: s.Enum}, notSet}}
	}
	return s
}

// orNull also takes null, which a document writes for "not said".
func orNull(s *Schema) *Schema {
	if s.Ref != "" {
		return &Schema{AnyOf: []*Schema{s, {Type: []string{"null"}}}}
	}
	if s.Type != nil {
		s.Type = append(s.Type, "null")
	}
	if s.Enum != nil {
		s.Enum = append(s.Enum, json.RawMessage("null"))
	}
	return s
}
