package nodespec

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/guard"
)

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
	if o.traced == nil {
		return Explanation{}, errors.New("there are no layers to explain")
	}
	steps, err := fieldpath.Parse(o.t, path)
	if err != nil {
		return Explanation{}, fmt.Errorf("%s: %w", printable(path), err)
	}
	result := new(fieldpath.Finder).Select(steps, o.traced.Merged)
	e := Explanation{Path: path, Value: diff.Render(steps.Secret(), result...), Layers: []Origin{}}
	holders := o.holders(steps, result)
	for position, layer := range o.traced.Stack {
		if said := layer.At(steps, o.traced.Merged); said.Made() && (position == 0 || !steps.Server()) {
			e.Layers = append(e.Layers, Origin{layer.Name, said.Line, diff.Render(steps.Secret(), said.Values...), !holders[position]})
		}
	}
	if len(e.Layers) == 0 {
		if _, err := (&guard.Paths{Type: o.t, Value: o.traced.Merged}).Parse(path); err != nil {
			return Explanation{}, fmt.Errorf("%s: %w", printable(path), err)
		}
	} else if last := &e.Layers[len(e.Layers)-1]; last.Value == nil && len(result) == 0 {
		last.Overridden = false
	}
	return e, nil
}

// holders returns the layers that set a value at, in or around what a path names in the result.
func (o Origins) holders(path fieldpath.Path, result []reflect.Value) map[int]bool {
	layers := map[int]bool{}
	if len(result) == 0 {
		return layers
	}
	places := map[string]bool{} // false for those above them
	for _, place := range byPosition(nil, path, o.traced.Merged) {
		for above, more := place, true; more; above, more = fieldpath.Parent(above) {
			places[above] = above == place
		}
	}
	for _, leaf := range o.traced.Leaves {
		_, touches := places[leaf]
		for above, more := leaf, true; more && !touches; above, more = fieldpath.Parent(above) {
			touches = places[above]
		}
		if touches {
			layers[o.traced.Layers[leaf]] = true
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
