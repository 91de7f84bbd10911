package command

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/nodespec/nodespec"
)

// kindID names a nodespec.Kind. Versions of one kind share a name.
type kindID struct{ name, apiVersion string }

// kind is what timeline and convert call for one nodespec.Kind.
type kind interface {
	id() kindID
	timeline(o *nodespec.Object, ask timelineRequest) ([]track, error)
	hasTimeline() bool
	convertsTo(target string) bool
	convert(o *nodespec.Object, fromREST bool, to string) (converted, error)
	update(old, updated *nodespec.Object, fromREST bool) (converted, error)
}

var allKinds = slices.Concat(karpenterKinds(), oceanKinds(), statefulKinds(), paletteKinds(), schedulingKinds())

// kindOf takes an object of a modelled kind. A test holds that each has a row.
func kindOf(o *nodespec.Object) kind {
	return allKinds[slices.IndexFunc(allKinds, func(k kind) bool { return k.id() == kindID{o.Kind.Name, o.Kind.APIVersion} })]
}

// model makes a kind of a Go type. Each command's file holds its method.
type model[T any] struct {
	kindID
	// tracks is nil if nothing in the model changes with time.
	tracks func(value *T, ask timelineRequest) ([]track, error)
	// conversions holds what --to takes, beside the kind's own name and "rest".
	conversions map[string]func(value *T) (converted, error)
}

type timelineRequest struct {
	from, to time.Time
	nodes    int
}

// converted is the documents that a conversion gives, and what it could not carry.
type converted struct {
	documents []json.RawMessage
	warnings  []nodespec.Warning
}

func newConverted[V any](warnings []nodespec.Warning, values ...V) (converted, error) {
	result := converted{warnings: warnings}
	for _, value := range values {
		data, err := json.Marshal(value)
		if err != nil {
			return converted{}, err
		}
		result.documents = append(result.documents, data)
	}
	return result, nil
}

func (m model[T]) id() kindID { return m.kindID }

// readValid decodes a valid object. A Pulumi reference stays in it as text.
func readValid[T any](o *nodespec.Object) (*T, error) {
	if err := o.Err(); err != nil {
		return nil, err
	}
	if value := nodespec.ValueOf[T](o); value != nil && o.Knows("") {
		return value, nil
	}
	return nodespec.Decode[T](o.Document())
}
