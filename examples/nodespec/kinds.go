package main

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/nodespec/nodespec"
)

func allKinds() []kind {
	return slices.Concat(karpenterKinds(), oceanKinds(), statefulKinds(), paletteKinds(), schedulingKinds())
}

// kindID is how a kind is named and recognised. Versions of one kind share a name.
type kindID struct {
	name                       string // for --kind
	apiVersion, kubernetesKind string
	pulumiType                 string // in its short form, as in spotinst:aws:Ocean
}

// kind is a model with its Go type hidden, so that all fit in one list.
type kind interface {
	id() kindID
	fit(doc nodespec.Document) (known, unknown int)
	check(doc nodespec.Document, old *input) (nodespec.Report, error)
	merge(layers []input, defaults bool) (merged, error)
	diff(old, updated *input) ([]nodespec.Change, error)
	timeline(doc nodespec.Document, ask timelineRequest) ([]track, error)
	convert(in input, fromREST bool, to string) (converted, error)
	schema(layer bool) ([]byte, error)
}

// model makes a kind of a nodespec.Model. Each command's file holds its method.
type model[T any, M nodespec.Model[T]] struct {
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

func (m model[T, M]) id() kindID { return m.kindID }

func (model[T, M]) fit(doc nodespec.Document) (known, unknown int) {
	return nodespec.CountFields[T](doc)
}

// decode gives nil for a nil input.
func (m model[T, M]) decode(in *input) (*T, error) {
	if in == nil {
		return nil, nil
	}
	if other := in.kind.id(); other != m.kindID {
		return nil, in.blame(usagef("this is a %s, and the other document a %s; convert one first", other, m.kindID))
	}
	value, err := nodespec.Decode[T](in.Document)
	return value, in.blame(err)
}

func (id kindID) String() string {
	if id.apiVersion == "" {
		return id.name
	}
	return id.name + " of " + id.apiVersion
}
