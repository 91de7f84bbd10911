package nodespec

import (
	"encoding/json"
	"fmt"
	"iter"
	"maps"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Origins tells which layer set each value of what [Resolve] returned. The zero
// value knows nothing.
type Origins struct {
	t      *plan.Type
	traced *merge.Origins
}

// Of returns the name of the layer that set the value at a path, which may be
// that of a [field.Error], a [Warning] or a [Change]. For an object or a keyed
// list it is the last layer that changed something in it, and for a removed value
// the layer that removed it. It is "" for a value that no layer said.
func (o Origins) Of(path string) string {
	if layer := o.layerOf(path); layer != nil {
		return layer.Name
	}
	return ""
}

// Line returns the line on which the layer that Of names says the value, or the
// nearest place above it. It is 0 if that is not known.
func (o Origins) Line(path string) int {
	layer := o.layerOf(path)
	if layer == nil {
		return 0
	}
	steps, _ := fieldpath.Parse(o.t, path)
	return layer.At(steps, o.traced.Merged).Line
}

func (o Origins) layerOf(path string) *merge.Layer {
	if o.traced == nil {
		return nil
	}
	if steps, err := fieldpath.Parse(o.t, path); err == nil {
		path = o.traced.Locate(steps)
	}
	for exact, more := true, true; more; exact = false {
		layer, set := o.traced.Layers[path]
		remover, removed := o.traced.Removed[path]
		switch {
		case set && (exact || o.traced.Whole[path]):
			return o.traced.Stack[layer]
		case set:
			return nil
		case removed:
			return o.traced.Stack[remover]
		}
		path, more = fieldpath.Parent(path)
	}
	return nil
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
			if !yield(path, o.traced.Stack[o.traced.Layers[path]].Name) {
				return
			}
		}
	}
}

// Warnings returns what the layers make together that none of them is likely to
// mean: a value that describes something which a later layer has exchanged, such
// as the CPUs of a Palette flavor under another flavor's name.
func (o Origins) Warnings() []Warning {
	if o.traced == nil {
		return nil
	}
	var warnings []Warning
	for _, s := range o.traced.Stale {
		warnings = append(warnings, Warning{Path: s.Path, Code: code.StaleValue, Message: fmt.Sprintf(
			"layer %q gave this for the %s %s, but layer %q changes that to %s; set it there too, or remove it with null",
			o.traced.Stack[s.Layer].Name, s.Named, suggest.Quote(s.Was), o.traced.Stack[s.Namer].Name, suggest.Quote(s.Is))})
	}
	return warnings
}

// MarshalJSON writes what All gives, as one object.
func (o Origins) MarshalJSON() ([]byte, error) { return json.Marshal(maps.Collect(o.All())) }
