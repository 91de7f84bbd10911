// Package outline holds what the systems share in making a [nodespec.Outline].
package outline

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/plan"
)

// Exactly states a list of names, which may be empty. It is a sorted copy without repeats and without "".
func Exactly(names ...string) nodespec.Stated[[]string] {
	names = slices.DeleteFunc(append([]string{}, names...), func(name string) bool { return name == "" })
	slices.Sort(names)
	return nodespec.Known(slices.Compact(names))
}

// Listed is Exactly for a list that allows anything while it is empty.
func Listed(names ...string) nodespec.Stated[[]string] {
	if listed := Exactly(names...); len(listed.Value) > 0 {
		return listed
	}
	return nodespec.Stated[[]string]{}
}

// Labels states a copy of the labels.
func Labels(labels map[string]string) nodespec.Stated[map[string]string] {
	copied := make(map[string]string, len(labels))
	maps.Copy(copied, labels)
	return nodespec.Known(copied)
}

// Taints states a copy of the taints, without the times at which they were added.
func Taints(taints []nodespec.Taint) nodespec.Stated[[]nodespec.Taint] {
	copied := make([]nodespec.Taint, len(taints))
	for i, taint := range taints {
		copied[i] = nodespec.Taint{Key: taint.Key, Value: taint.Value, Effect: taint.Effect}
	}
	return nodespec.Known(copied)
}

// Without returns the requirements that rule out machine types.
func Without(types []string) []nodespec.Requirement {
	if listed := Listed(types...); listed.Known {
		return []nodespec.Requirement{{Key: "node.kubernetes.io/instance-type", Operator: nodespec.OperatorNotIn, Values: listed.Value}}
	}
	return nil
}

// AddFilters adds each field of a struct that is given and is not its default. It takes nil too.
func AddFilters[T any](o *nodespec.Outline, filters *T) {
	if filters == nil {
		return
	}
	for _, f := range plan.For[T]().Fields {
		if v := f.In(reflect.ValueOf(filters).Elem()); f.Given(v) && (!f.Default.IsValid() || !reflect.Indirect(v).Equal(f.Default)) {
			AddFilter(o, f.Name, v.Interface())
		}
	}
}

// AddFilter adds one filter.
func AddFilter[V any](o *nodespec.Outline, name string, value V) {
	if o.Filters == nil {
		o.Filters = map[string]json.RawMessage{}
	}
	o.Filters[name], _ = json.Marshal(value) // a number that JSON lacks is not valid, and becomes null
}
