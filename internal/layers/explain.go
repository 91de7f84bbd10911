package layers

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/result"
)

// Origin is what one layer says of a value.
type Origin struct {
	Layer      string
	Line       int
	Value      json.RawMessage // nil if it removes the value
	Overridden bool
}

// Explain returns the value at a path, and each layer that says or removes it.
func (o Origins) Explain(path string) (value json.RawMessage, layers []Origin, _ error) {
	if o.traced == nil {
		return nil, nil, errors.New("there are no layers to explain")
	}
	steps, err := fieldpath.Parse(o.t, path)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", result.Printable(path), err)
	}
	values := new(fieldpath.Finder).Select(steps, o.merged)
	holders := o.holders(steps, values)
	for position, layer := range o.stack {
		if said := layer.At(steps, o.merged); said.Made() && (position == 0 || !steps.Server()) {
			layers = append(layers, Origin{layer.Name, said.Line, diff.Render(steps.Secret(), said.Values...), !holders[position]})
		}
	}
	if layers == nil {
		if _, err := (&guard.Paths{Type: o.t, Value: o.merged}).Parse(path); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", result.Printable(path), err)
		}
	} else if last := &layers[len(layers)-1]; last.Value == nil && len(values) == 0 {
		last.Overridden = false
	}
	return diff.Render(steps.Secret(), values...), layers, nil
}

// holders returns the layers that set a value at, in or around what a path names in the result.
func (o Origins) holders(path fieldpath.Path, values []reflect.Value) map[int]bool {
	layers := map[int]bool{}
	if len(values) == 0 {
		return layers
	}
	places := map[string]bool{} // false for those above them
	for _, place := range byPosition(nil, path, o.merged) {
		for above, more := place, true; more; above, more = fieldpath.Parent(above) {
			places[above] = above == place
		}
	}
	for _, leaf := range o.trace().Leaves {
		_, touches := places[leaf]
		for above, more := leaf, true; more && !touches; above, more = fieldpath.Parent(above) {
			touches = places[above]
		}
		if touches {
			layers[o.trace().Layers[leaf]] = true
		}
	}
	return layers
}

// byPosition spells the places that the rest of a path names in v, with items by their positions.
func byPosition(here, rest fieldpath.Path, v reflect.Value) []string {
	if len(rest) == 0 {
		return []string{here.Plain()}
	}
	var places []string
	var finder fieldpath.Finder
	step := rest[0]
	for i, inner := range finder.Enter(step, v) {
		if rest[0].Kind == fieldpath.MatchStep {
			step = fieldpath.Index(finder.Positions(rest[0], reflect.Indirect(v))[i])
		}
		places = append(places, byPosition(append(slices.Clip(here), step), rest[1:], inner)...)
	}
	return places
}
