package nodespec

import (
	"encoding/json"
	"iter"
	"maps"

	"github.com/nodespec/nodespec/internal/layers"
)

// Origins tells which layer set each value of what [Resolve] returned. The zero
// value knows nothing.
type Origins struct{ traced layers.Origins }

// Of returns the name of the layer that set the value at a path, which may be
// that of a [field.Error], a [Warning] or a [Change]. For an object or a keyed
// list it is the last layer that changed something in it, and for a removed value
// the layer that removed it. It is "" for a value that no layer said.
func (o Origins) Of(path string) string { return o.traced.Of(path) }

// Line returns the line on which the layer that Of names says the value, or the
// nearest place above it. It is 0 if that is not known.
func (o Origins) Line(path string) int { return o.traced.Line(path) }

// All gives the path and the layer's name for each value that a layer sets
// whole: a scalar, a map's entry, a keyed item or any other list. They come in
// the order of the fields.
func (o Origins) All() iter.Seq2[string, string] { return o.traced.All() }

// Warnings returns what the layers are unlikely to mean: an override of what only the
// server writes, and a value that describes something which a later layer has exchanged,
// such as the CPUs of a Palette flavor under another flavor's name.
func (o Origins) Warnings() []Warning { return o.traced.Warnings() }

// MarshalJSON writes what All gives, as one object.
func (o Origins) MarshalJSON() ([]byte, error) { return json.Marshal(maps.Collect(o.All())) }

// Explanation tells how the layers made the value at one path. It holds no secret.
type Explanation struct {
	// Path is the path that was asked about.
	Path string `json:"path"`
	// Value is the result as JSON, and nil if there is none. Defaults are no part of it.
	Value json.RawMessage `json:"value"`
	// Layers are those that say or remove the value, from the base on.
	Layers []Origin `json:"layers"`
}

// Origin is what one layer says of a value.
type Origin struct {
	// Layer is the layer's name.
	Layer string `json:"layer"`
	// Line is where the layer says it, from 1, and 0 if not known.
	Line int `json:"line"`
	// Value is what it says, as JSON, and nil if it removes the value.
	Value json.RawMessage `json:"value"`
	// Overridden is true if nothing of it is left in the result. Of an object or
	// a list that merges, several layers may each have a part.
	Overridden bool `json:"overridden"`
}

// Explain returns each layer that says or removes the value at a path, and which
// of them won. It fails on a path that does not exist, or whose key is mistyped.
func (o Origins) Explain(path string) (Explanation, error) {
	value, said, err := o.traced.Explain(path)
	if err != nil {
		return Explanation{}, err
	}
	e := Explanation{Path: path, Value: value, Layers: []Origin{}}
	for _, origin := range said {
		e.Layers = append(e.Layers, Origin(origin))
	}
	return e, nil
}
