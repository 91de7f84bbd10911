package nodespec

import "github.com/nodespec/nodespec/internal/decode"

// Layer is one source of settings for [Resolve]. It can be stored as JSON.
//
// Its paths are JSON paths, and can name a map key, a list position or the
// items of one key:
//
//	spec.weight
//	spec.template.metadata.labels[example.com/team]
//	spec.template.spec.taints[key=gpu,effect=NoSchedule]
type Layer[T any] struct {
	// Name stands for the layer in [Origins] and in errors.
	Name string `json:"name,omitempty"`
	// Set holds the values that the layer says. Nil says nothing.
	Set *T `json:"set,omitempty"`
	// Unset holds the paths that are removed, before Set is merged in.
	Unset []string `json:"unset,omitzero"`
	// Locked holds the paths whose values no later layer may change, add or remove.
	Locked []string `json:"locked,omitzero"`
	// TightenOnly holds the paths at and below which a later layer may allow
	// less, and never more: it may lower a cap, narrow requirements, add a taint.
	TightenOnly []string `json:"tightenOnly,omitzero"`
	// Lines tells where in its file the layer says what. [DecodeLayer] fills it
	// in, for [Origins] and for errors. It is not stored.
	Lines Lines `json:"-"`
}

// Lines is the lines of a layer's document. The zero value knows none.
type Lines struct{ byPath map[string]int }

// Equal is always true, so that go-cmp compares two layers by what they say.
func (Lines) Equal(Lines) bool { return true }

// DecodeLayer reads a partial document as a layer, as strictly as [Decode]. A
// null, and a keyed item with "$patch: delete", go into Unset. An empty file is
// a layer that says nothing.
func DecodeLayer[T any, S Source](name string, source S) (Layer[T], error) {
	doc, findings := open(source, true)
	if findings != nil {
		return Layer[T]{}, findings
	}
	layer := Layer[T]{Name: name, Set: new(T)}
	if doc.Root == nil {
		return layer, nil
	}
	result := decode.Into(layer.Set, doc, decode.Options{Layer: true})
	if result.Faults != nil {
		return Layer[T]{}, findingsOf(result.Faults...)
	}
	layer.Unset, layer.Lines = result.Unset, Lines{decode.LayerLines[T](doc)}
	return layer, nil
}
