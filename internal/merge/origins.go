package merge

import (
	"reflect"
	"slices"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// Source is what one layer says at some place.
type Source struct {
	Layer int
	Value reflect.Value
}

// Origins knows which layer set each place of a merged value.
type Origins struct {
	// Merged is the value, and Stack the layers that it was made of.
	Merged reflect.Value
	Stack  []*Layer
	// Stale holds the fields that describe a sibling which a later layer changed.
	Stale []Stale
	// Leaves are the paths of the values that a layer sets whole, in the order
	// of the fields.
	Leaves []string
	// Layers holds each leaf's layer, and for each place above a leaf the last
	// layer that set something in it.
	Layers map[string]int
	// Whole marks the leaves that have parts, which are all of the leaf's layer.
	Whole map[string]bool
	// Removed holds, for a place that is not in the value, the layer that took it out.
	Removed map[string]int

	path fieldpath.Path
	// positions gives, for the path of a keyed item by all its keys or by its
	// first, the path by position of the one that was set last.
	positions map[string]string
}

// Locate spells a path as Layers does: with keyed items by their position.
func (o *Origins) Locate(path fieldpath.Path) string {
	for i, step := range path {
		if step.Kind != fieldpath.MatchStep {
			continue
		}
		slices.SortFunc(step.Match, byField)
		if item, ok := o.positions[path[:i+1].Plain()]; ok {
			return item
		}
		// An item may have been deleted by only some of its keys.
		for ; len(step.Match) > 0; step.Match = step.Match[:len(step.Match)-1] {
			if item := append(slices.Clone(path[:i]), step).Plain(); o.Removed[item] > 0 {
				return item
			}
		}
	}
	return path.Plain()
}

// noteRemoval records that a layer took a place out, and so changed those above it.
func (o *Origins) noteRemoval(removed string, layer int) {
	o.Removed[removed] = max(o.Removed[removed], layer)
	for path, more := fieldpath.Parent(removed); more; path, more = fieldpath.Parent(path) {
		if setter, ok := o.Layers[path]; ok {
			o.Layers[path] = max(setter, layer)
		}
	}
}

func byField(a, b fieldpath.Pair) int { return a.Key.Position - b.Key.Position }

// remember notes where the keyed item at position i can be found.
func (o *Origins) remember(list *plan.Field, i int, item reflect.Value) {
	here, step := o.path.Plain(), fieldpath.Item(list, item)
	position := here + fieldpath.Path{fieldpath.Index(i)}.Plain()
	slices.SortFunc(step.Match, byField)
	for ; len(step.Match) > 0; step.Match = step.Match[:len(step.Match)-1] {
		name := here + fieldpath.Path{step}.Plain()
		if other, ok := o.positions[name]; !ok || o.Layers[other] < o.Layers[position] {
			o.positions[name] = position
		}
	}
}

// Trace finds the origins of a merged value, which it keeps.
//
// It works back from the result: a value that is there came from the last
// layer that said it. So merging itself keeps no books.
func Trace(t *plan.Type, merged reflect.Value, layers []*Layer) *Origins {
	o := &Origins{Layers: map[string]int{}, Whole: map[string]bool{}, Removed: map[string]int{}, positions: map[string]string{}}
	o.Merged, o.Stack = merged, layers
	var sources []Source
	for i, layer := range layers {
		if layer.value.IsValid() {
			sources = append(sources, Source{i, layer.value})
		}
	}
	if len(sources) > 0 {
		o.trace(t, &plan.Field{}, merged, sources)
	}
	for i, layer := range layers {
		for path := range layer.removals {
			o.noteRemoval(path, i)
		}
	}
	return o
}

func (o *Origins) trace(t *plan.Type, holder *plan.Field, v reflect.Value, sources []Source) int {
	if t.Kind == plan.Pointer && t.Elem.Kind == plan.Struct {
		if inner := narrow(sources, reflect.Value.Elem); !v.IsNil() {
			return o.trace(t.Elem, holder, v.Elem(), inner)
		}
	}
	last := -1
	visit := func(step fieldpath.Step, trace func() int) {
		o.path.Push(step)
		last = max(last, trace())
		o.path.Pop()
	}
	switch {
	case t.Kind == plan.Struct:
		for _, f := range t.Fields {
			said := slices.DeleteFunc(narrow(sources, f.In), func(s Source) bool {
				return !plan.Said(s.Value) || f.Server && s.Layer > 0
			})
			if f.Rest && f.In(v).Len() == 0 {
				continue // it has no place of its own
			}
			if plan.Said(f.In(v)) && len(said) > 0 {
				visit(fieldpath.Field(f), func() int { return o.trace(f.Type, f, f.In(v), said) })
				o.noteStale(f, v, said[len(said)-1].Layer, sources)
			} else if len(said) > 0 {
				o.noteOusted(f, sources)
			}
		}
	case t.Kind == plan.Map:
		for _, key := range plan.SortedKeys(v) {
			said := narrow(sources, func(m reflect.Value) reflect.Value { return m.MapIndex(key) })
			visit(fieldpath.Key(key.String()), func() int { return o.trace(t.Elem, &plan.Field{}, v.MapIndex(key), said) })
		}
	case holder.Object && v.Len() == 1:
		visit(fieldpath.Index(0), func() int { return o.trace(t.Elem, &plan.Field{}, v.Index(0), items(sources)) })
	case holder.Keys != nil || holder.Tighten.Adds && len(sources) > 0 && itemText(v) != itemText(sources[len(sources)-1].Value):
		name := holder.KeyOf
		if holder.Tighten.Adds { // under a guard, the items of one key come from several layers
			name = itemText
		}
		layers := map[string]int{}
		for _, item := range items(sources) {
			layers[name(item.Value)] = item.Layer
		}
		o.noteCleared(holder, sources)
		for i := range v.Len() {
			if layer, said := layers[name(v.Index(i))]; said { // else it is a default
				visit(fieldpath.Index(i), func() int { return o.leaf(layer) })
				o.remember(holder, i, v.Index(i))
			}
		}
	}
	if last < 0 && len(sources) > 0 {
		last = o.leaf(sources[len(sources)-1].Layer)
		// A struct, a map or a keyed list is a leaf only for being empty.
		o.Whole[o.path.Plain()] = t.Kind != plan.Struct && t.Kind != plan.Map && holder.Keys == nil
		return last
	}
	o.Layers[o.path.Plain()] = max(last, 0)
	return last
}

// Stale is a value that a layer gave for one thing, after which another layer named another.
type Stale struct {
	Path         string
	Named        string // the sibling that names the thing
	Was, Is      string // its values
	Layer, Namer int
}

func (o *Origins) noteStale(f *plan.Field, parent reflect.Value, layer int, parents []Source) {
	if f.Describes == nil || !f.IsSet(f.In(parent)) {
		return
	}
	stale := Stale{Path: append(o.path, fieldpath.Field(f)).Plain(), Named: f.Describes.Name, Is: plan.KeyText(f.Describes, parent), Layer: layer}
	for _, s := range parents {
		if name := plan.KeyText(f.Describes, s.Value); name != "" && s.Layer <= layer {
			stale.Was = name
		} else if name != "" {
			stale.Namer = s.Layer
		}
	}
	if stale.Was != "" && stale.Is != "" && stale.Was != stale.Is {
		o.Stale = append(o.Stale, stale)
	}
}

// noteOusted puts a missing member of a union down to the last layer that chose another.
func (o *Origins) noteOusted(member *plan.Field, parents []Source) {
	for _, s := range parents {
		if slices.ContainsFunc(member.Rivals, func(rival *plan.Field) bool { return rival.Given(rival.In(s.Value)) }) {
			o.Removed[append(o.path, fieldpath.Field(member)).Plain()] = s.Layer
		}
	}
}

// noteCleared puts the keyed items before an empty list down to that list's layer.
func (o *Origins) noteCleared(list *plan.Field, lists []Source) {
	for i, s := range lists {
		if s.Value.Len() == 0 && list.Keys != nil {
			for _, item := range items(lists[:i]) {
				o.Removed[append(o.path, fieldpath.Item(list, item.Value)).Plain()] = s.Layer
			}
		}
	}
}

func (o *Origins) leaf(layer int) int {
	path := o.path.Plain()
	if path != "" {
		o.Leaves = append(o.Leaves, path)
	}
	o.Layers[path], o.Whole[path] = layer, true
	return layer
}

// narrow steps into each source, and drops those that have nothing there.
func narrow(sources []Source, enter func(reflect.Value) reflect.Value) []Source {
	var inner []Source
	for _, s := range sources {
		if v := enter(s.Value); v.IsValid() {
			inner = append(inner, Source{s.Layer, v})
		}
	}
	return inner
}

func items(lists []Source) []Source {
	var all []Source
	for _, list := range lists {
		for i := range list.Value.Len() {
			all = append(all, Source{list.Layer, list.Value.Index(i)})
		}
	}
	return all
}
