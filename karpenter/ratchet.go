package karpenter

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
)

// A leniency says when an update may keep a fault that the stored object has too.
type leniency int

const (
	// The API server forgives a fault while the value that its rule stands on is
	// unchanged. In a list whose items it cannot pair, that is the whole list.
	whileValueStays leniency = iota
	whileParentStays
	whileGrandparentStays
	// whileAllStays is for what the server never forgives, such as a fault on which
	// a CEL rule fails to evaluate. To refuse an update that changes nothing helps nobody.
	whileAllStays
	// wherever is for what only Karpenter finds: the same values may move within their list.
	wherever
	// inAnyList lets the same value move to another list too.
	inAnyList
	// anyFaultOfRule is for a check that the server skips if the stored object fails it anywhere.
	anyFaultOfRule
)

// A fault is an error with its path as steps.
type fault struct {
	*field.Error
	place fieldpath.Path
}

// name returns the name of the innermost field on the fault's path.
func (f fault) name() string {
	for _, step := range slices.Backward(f.place) {
		if step.Kind == fieldpath.FieldStep {
			return step.Name
		}
	}
	return ""
}

// within reports whether the fault's path starts with these fields.
func (f fault) within(names ...string) bool {
	return len(f.place) >= len(names) && slices.EqualFunc(f.place[:len(names)], names,
		func(step fieldpath.Step, name string) bool { return step.Name == name })
}

// item returns the fault's position in the outermost list on its path, or -1.
func (f fault) item() int {
	if at := firstIndex(f.place); at >= 0 {
		return f.place[at].Index
	}
	return -1
}

func firstIndex(path fieldpath.Path) int {
	return slices.IndexFunc(path, func(step fieldpath.Step) bool { return step.Kind == fieldpath.IndexStep })
}

// usualLeniency is that of a rule of the schema. An object holds the list of its required fields.
func (f fault) usualLeniency() leniency {
	if f.Origin == "required" {
		return whileParentStays
	}
	return whileValueStays
}

// hasKeyedLists is a model in whose lists of objects the server pairs the items
// by their keys, and ignores their order.
type hasKeyedLists interface{ sortKeyedLists() }

// scope returns the part of value that must be unchanged for the server to forgive the fault.
func (f fault) scope(l leniency, value any) fieldpath.Path {
	if l == whileAllStays {
		return nil
	}
	scope := f.place[:max(len(f.place)-int(l-whileValueStays), 0)]
	at := firstIndex(scope)
	if at < 0 {
		return scope
	}
	if _, keyed := value.(hasKeyedLists); !keyed || scope[at-1].Field.Keys == nil {
		return scope[:at]
	}
	item := new(fieldpath.Finder).Select(scope[:at+1], reflect.ValueOf(value))[0]
	return slices.Concat(scope[:at], fieldpath.Path{fieldpath.Item(scope[at-1].Field, item)}, scope[at+1:])
}

// ratchet returns the faults of value that an update from old is not forgiven,
// as the API server decides it for a custom resource.
func ratchet[T any](value, old *T, validate func(*T) field.ErrorList, leniencyOf func(fault) leniency) field.ErrorList {
	errs := validate(value)
	if len(errs) == 0 {
		return nil
	}
	stored := validate(old)
	isNew := map[*field.Error]bool{}
	for _, err := range rules.Ratchet(errs, value, old, func() field.ErrorList { return stored }) {
		isNew[err] = true
	}
	type repeat struct {
		rule  string
		value any
	}
	broken, repeats := map[string]bool{}, map[repeat]int{}
	for _, err := range stored {
		broken[err.Origin] = true
		if err.Type == field.ErrorTypeDuplicate {
			repeats[repeat{err.Origin, err.BadValue}]++
		}
	}
	parts := compareParts(value, old)
	return slices.DeleteFunc(errs, func(err *field.Error) bool {
		if !broken[err.Origin] {
			return false
		}
		f := fault{err, rules.Identify(plan.For[T](), err.Origin, err.Field).Place}
		switch l := leniencyOf(f); l {
		case anyFaultOfRule:
			return true
		case inAnyList:
			repeats[repeat{err.Origin, err.BadValue}]--
			return repeats[repeat{err.Origin, err.BadValue}] >= 0
		case wherever:
			return !isNew[err]
		default:
			return !isNew[err] && parts.unchanged(f.scope(l, value))
		}
	})
}

// partComparer compares each part of two values once, since many faults may lie in one long list.
type partComparer struct {
	now, before reflect.Value
	known       map[string]bool
}

func compareParts[T any](value, old *T) partComparer {
	asStored := func(object *T) reflect.Value {
		object = diff.Defaulted(object)
		if keyed, ok := any(object).(hasKeyedLists); ok {
			keyed.sortKeyedLists()
		}
		return reflect.ValueOf(object)
	}
	return partComparer{asStored(value), asStored(old), map[string]bool{}}
}

// unchanged goes by the spelling, as the server does: another order is a change.
func (c partComparer) unchanged(part fieldpath.Path) bool {
	name := part.String()
	if _, ok := c.known[name]; !ok {
		var finder fieldpath.Finder
		c.known[name] = slices.EqualFunc(finder.Select(part, c.now), finder.Select(part, c.before),
			func(now, before reflect.Value) bool { return reflect.DeepEqual(now.Interface(), before.Interface()) })
	}
	return c.known[name]
}
