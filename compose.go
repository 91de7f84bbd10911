package nodespec

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/layers"
)

// Format is how a [RawLayer] is written.
type Format int

// The formats.
const (
	// FormatYAML is the model's own spelling, in YAML or JSON, as [DecodeLayer] reads it.
	FormatYAML Format = iota
	// FormatJSON is the same in JSON alone, so that 010 is an error and not 8. So is an empty text.
	FormatJSON
	// FormatREST is a body of the vendor's API, whole or in part, with the vendor's meaning
	// of null. It is JSON alone, and serves the models that have a [Spelling]. A field that the
	// model lacks is left out with the warning "not-modelled", or is an error if it looks mistyped.
	FormatREST
)

// Spelling is how a vendor's REST API names and nests the fields of a T, and what
// null means there. A model with a REST body gives it by its method RESTSpelling,
// and so can be read as a layer in that spelling. It is opaque: do not call its methods.
type Spelling[T any] = dialect.REST[T]

// RawLayer is one layer for [Compose], as it arrived.
type RawLayer struct {
	// Name stands for the layer in findings.
	Name string
	// Data is its document.
	Data []byte
	// Format is how Data is written. The default is FormatYAML.
	Format Format
	// Guard binds all later layers.
	Guard Guard
}

// Compose makes the model T of layers, with the first as the base. It decodes each,
// merges them under their guards as [Resolve] does, validates, lints, and fills in the
// defaults. It returns all errors and warnings at once. If one is an error, the value is
// nil, and the error is a [Findings] of the errors alone.
//
// Each finding names a layer, and has its path and line in that layer's document, in
// that document's spelling. It is the layer that set the value, or a later one that set a
// value to which the rule holds it. A value that no layer gives is asked of the last.
func Compose[T any, M Model[T]](stack ...RawLayer) (*T, Findings, error) {
	return ComposeUpdate[T, M](nil, stack...)
}

// ComposeUpdate is [Compose] for a value that replaces old. Old is no layer: what the
// layers do not say is gone from the result. With a nil old it is Compose.
func ComposeUpdate[T any, M Model[T]](old *T, stack ...RawLayer) (*T, Findings, error) {
	sources := make([]layers.Source, len(stack))
	for i, layer := range stack {
		sources[i] = parseLayer[T](layer)
		sources[i].Name, sources[i].Guard = layer.Name, layers.Guard(layer.Guard)
	}
	judge := func(value *T) (field.ErrorList, []Warning) { return M(value).ValidateUpdate(old), M(value).Lint() }
	value, outcome := layers.Compose(sources, judge, len(stack)-1)
	all := Findings(slices.Concat(outcome.Refused, outcome.Findings))
	errs, warnings := all.With(SeverityError).capped(), all.With(SeverityWarning).capped()
	if errs != nil {
		return nil, slices.Concat(errs, warnings), errs
	}
	M(value).Default()
	return value, warnings, nil
}

func parseLayer[T any](layer RawLayer) layers.Source {
	switch layer.Format {
	case FormatYAML:
		return layers.ParseYAML(layer.Data)
	case FormatJSON:
		return layers.ParseJSON(layer.Data)
	case FormatREST:
		return layers.ParseREST[T](layer.Data)
	}
	return layers.Unreadable("the format %d must be FormatYAML, FormatJSON or FormatREST", layer.Format)
}
