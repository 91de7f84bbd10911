package conformance

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

// The generators work on JSON, not on either side's Go types, so that they can say what those types cannot.
type (
	object = map[string]any
	list   = []any
)

// absent, given to set, removes the field.
type absent struct{}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func encode(v any) []byte { return must(json.Marshal(v)) }

// parse reads JSON as the API server does: whole numbers become int64.
func parse[T any](text []byte) T {
	var v T
	err := kjson.Unmarshal(text, &v)
	return must(v, err)
}

func sortedKeys(fields object) []string { return slices.Sorted(maps.Keys(fields)) }

func clone(doc object) object { return runtime.DeepCopyJSON(doc) }

// get returns the value at a dotted path, in which a number is a list index, or nil.
func get(v any, path string) any {
	for step := range strings.SplitSeq(path, ".") {
		switch parent := v.(type) {
		case object:
			v = parent[step]
		case list:
			i, err := strconv.Atoi(step)
			if err != nil || i >= len(parent) {
				return nil
			}
			v = parent[i]
		default:
			return nil
		}
	}
	return v
}

func getList(v any, path string) list {
	items, _ := get(v, path).(list)
	return items
}

func getObject(v any, path string) object {
	fields, _ := get(v, path).(object)
	return fields
}

// set puts a copy of the value at a dotted path, and makes the objects on the way.
func set(doc object, path string, value any) {
	for {
		step, rest, deeper := strings.Cut(path, ".")
		if !deeper {
			break
		}
		if _, ok := doc[step].(object); !ok {
			doc[step] = object{}
		}
		doc, path = getObject(doc, step), rest
	}
	if value == (absent{}) {
		delete(doc, path)
		return
	}
	doc[path] = parse[any](encode(value))
}

const (
	templateLabels      = "spec.template.metadata.labels"
	templateAnnotations = "spec.template.metadata.annotations"
	nodeClassRef        = "spec.template.spec.nodeClassRef"
	requirements        = "spec.template.spec.requirements"
	taints              = "spec.template.spec.taints"
	startupTaints       = "spec.template.spec.startupTaints"
	expireAfter         = "spec.template.spec.expireAfter"
	gracePeriod         = "spec.template.spec.terminationGracePeriod"
	consolidateAfter    = "spec.disruption.consolidateAfter"
	consolidationPolicy = "spec.disruption.consolidationPolicy"
	budgets             = "spec.disruption.budgets"
	limits              = "spec.limits"

	capacityType = "karpenter.sh/capacity-type"
)
