package rest

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
	"github.com/nodespec/nodespec/internal/rules"
)

// Unmarshal replaces the model with the item in a request body, a response of
// one item, or a bare item. A null counts as not said. After an error the model
// is as it was. The warnings and errors have the body's paths.
func (t *Table[T]) Unmarshal(data []byte, model *T) ([]result.Warning, error) {
	if model == nil {
		return nil, errors.New("cannot read a REST body into a nil model")
	}
	body, fault := parse(data)
	if fault != nil {
		return nil, errorOf([]document.Fault{*fault})
	}
	plain := t.translate(body, false)
	plain.Root.Marks = document.Secret // so that no message repeats a value
	var read T
	for _, fault := range decode.Into(&read, document.Document{Root: plain.Root}, decode.Options{}).Faults {
		fault.Path = plain.Spell(fault.Path)
		plain.Faults = append(plain.Faults, fault)
	}
	if plain.Faults != nil {
		return nil, errorOf(plain.Faults)
	}
	*model = read
	var warnings []result.Warning
	for _, w := range plain.Warnings {
		warnings = append(warnings, result.Warning{Path: w.Path, Code: w.Code, Message: w.Message})
	}
	return warnings, nil
}

func parse(data []byte) (*document.Node, *document.Fault) {
	body, fault := document.ParseJSON(bytes.TrimPrefix(data, []byte("\uFEFF")), 1)
	switch {
	case fault != nil && fault.Rule != document.RuleLimit: // its message quotes the input
		fault.Message, fault.Rule = fmt.Sprintf("the REST body is not valid JSON, at line %d", fault.Line), ruleSyntax
	case fault == nil && !utf8.Valid(data):
		fault = &document.Fault{Message: "the REST body must be UTF-8 text", Line: 1, Rule: ruleSyntax}
	}
	return body, fault
}

func errorOf(faults []document.Fault) error {
	errs := make(field.ErrorList, len(faults))
	for i, fault := range faults {
		errs[i] = rules.FieldError(fault)
	}
	return rules.PlacedError(errs, faults)
}

// Translate turns a body into the plain tree of a layer, where a null is left only
// if the vendor takes it to remove. Unlike in Unmarshal, a key that is surely
// mistyped is a fault.
func (t *Table[T]) Translate(body *document.Node) *dialect.Translation {
	return t.translate(body, true)
}

func (t *Table[T]) translate(body *document.Node, layer bool) *dialect.Translation {
	r := reader{style: t.style, layer: layer, from: map[string]*field.Path{}}
	root := &document.Node{Class: document.Object, Line: body.Line}
	p, err := t.layout()
	if err != nil {
		return &dialect.Translation{Root: root, Faults: []document.Fault{{Message: err.Error()}}, Spell: func(path string) string { return path }}
	}
	item, path := r.members(body, nil), (*field.Path)(nil)
	if t.wrapper != "" {
		item, path = r.unwrap(item, t.wrapper)
	}
	r.readStruct(p, item, path, root, nil)
	spell := speller{model: plan.For[T](), layout: p, item: text(path), from: r.from}.spell
	return &dialect.Translation{Root: root, Faults: r.faults, Warnings: r.warnings, Spell: spell}
}
