package judge

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
)

// Model is the verbs of a model with its Go type hidden, so that all kinds fit in one
// list. Each any is a pointer to the model.
type Model struct {
	Type *plan.Type

	decode         func(document.Document, decode.Options) (any, decode.Result)
	validateUpdate func(value, old any) field.ErrorList
	lint           func(value any) []result.Warning
	diff           func(value, old any) []result.Change
	defaulted      func(value any) any
}

// ModelOf takes the verbs of a T. validateUpdate gets a nil old for a new object.
func ModelOf[T any](validateUpdate func(value, old *T) field.ErrorList, lint func(*T) []result.Warning, changes func(value, old *T) []result.Change) *Model {
	return &Model{
		Type: plan.For[T](),
		decode: func(doc document.Document, options decode.Options) (any, decode.Result) {
			value := new(T)
			return value, decode.Into(value, doc, options)
		},
		validateUpdate: func(value, old any) field.ErrorList {
			stored, _ := old.(*T)
			return validateUpdate(value.(*T), stored)
		},
		lint:      func(value any) []result.Warning { return lint(value.(*T)) },
		diff:      func(value, old any) []result.Change { return changes(value.(*T), old.(*T)) },
		defaulted: func(value any) any { return diff.Defaulted(value.(*T)) },
	}
}
