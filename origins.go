package nodespec

import (
	"encoding/json"
	"iter"
	"maps"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
)

// Origins tells which layer set each value of what [Resolve] returned. The zero
// value knows nothing.
type Origins struct {
	t      *plan.Type
	names  []string
	traced *merge.Origins
}

// Of returns the name of the layer that set the value at a path, which may be
// that of a [field.Error], a [Warning] or a [Change]. For an object or a keyed
// list it is the last layer that changed something in it, and for a removed value
// the layer that removed it. It is "" for a value that no layer said.
func (o Origins) Of(path string) string {
	if o.traced == nil {
		return ""
	}
	if steps, err := fieldpath.Parse(o.t, path); err == nil {
		path = o.traced.Locate(steps)
	}
	for exact, more := true, true; more; exact = false {
		layer, set := o.traced.Layers[path]
		remover, removed := o.traced.Removed[path]
		switch {
		case set && (exact || o.traced.Whole[path]):
			return o.names[layer]
		case set:
			return ""
		case removed:
			return o.names[remover]
		}
		path, more = fieldpath.Parent(path)
	}
	return ""
}

// All gives the path and the layer's name for each value that a layer sets
// whole: a scalar, a map's entry, a keyed item or any other list. They come in
// the order of the fields.
func (o Origins) All() iter.Seq2[string, string] {
	return func(yield func(path, layer string) bool) {
		if o.traced == nil {
			return
		}
		for _, path := range o.traced.Leaves {
			if !yield(path, o.names[o.traced.Layers[path]]) {
				return
			}
		}
	}
}

// MarshalJSON writes what All gives, as one object.
func (o Origins) MarshalJSON() ([]byte, error) { return json.Marshal(maps.Collect(o.All())) }
