package guard

import (
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/quantity"
)

// limit is a cap or a floor.
type limit struct {
	noun, verb, beyond string
	looser             int // the sign of a step that allows more
}

var limits = map[plan.Way]limit{
	plan.Lower:  {"cap", "raises", "above", 1},
	plan.Higher: {"floor", "lowers", "below", -1},
}

// limits compares a cap or a floor, or a map of them.
func (c *comparer) limits(f *plan.Field, was, now reflect.Value) {
	if f.Type.Kind != plan.Map {
		c.limit(limits[f.Tighten.Way], was, now)
		return
	}
	for _, key := range plan.SortedKeys(was) {
		var entry reflect.Value
		if now.IsValid() {
			entry = indirect(now.MapIndex(key))
		}
		c.at(fieldpath.Key(key.String()), func() { c.limit(limits[f.Tighten.Way], indirect(was.MapIndex(key)), entry) })
	}
}

func (c *comparer) limit(l limit, was, now reflect.Value) {
	if !was.IsValid() {
		return
	}
	if !now.IsValid() {
		c.report("removes the %s of %s", l.noun, show(c.path, was))
		return
	}
	before, wasNumber := amount(was)
	after, isNumber := amount(now)
	switch {
	case same(was, now):
	case !wasNumber || !isNumber:
		c.report("changes the %s from %s to %s, and only numbers can be compared", l.noun, show(c.path, was), show(c.path, now))
	case after.Cmp(before) == l.looser:
		c.report("%s the %s from %s to %s", l.verb, l.noun, show(c.path, was), show(c.path, now))
	case after.Sign() < 0 && before.Sign() >= 0:
		c.report("changes the %s from %s to %s, which may switch it off", l.noun, show(c.path, was), show(c.path, now))
	}
}

// bounded keeps a sibling, such as the size to start with, from passing a limit.
func (c *comparer) bounded(f *plan.Field, bound, was, now reflect.Value) {
	l := limits[f.Tighten.Way]
	passes := func(other reflect.Value) bool {
		theirs, _ := amount(other)
		mine, _ := amount(now)
		return mine.Cmp(theirs) == l.looser
	}
	if bound.IsValid() && now.IsValid() && passes(bound) && (!was.IsValid() || passes(was)) {
		c.report("sets %s to %s, %s the %s of %s", f.Tighten.Bounds.Name, show(c.path, now), l.beyond, l.noun, show(c.path, bound))
	}
}

// amount reads a number, or a quantity in a string.
func amount(v reflect.Value) (resource.Quantity, bool) {
	parsed, err := quantity.Parse(text(v))
	return parsed, err == nil
}

// text returns a scalar as JSON has it, without the quotes.
func text(v reflect.Value) string {
	if v.Kind() == reflect.String {
		return v.String()
	}
	return strings.Trim(string(diff.Render(false, v)), `"`)
}

func same(a, b reflect.Value) bool { return meaning(a) == meaning(b) }

func meaning(v reflect.Value) string { return diff.Meaning(plan.Of(v.Type()), nil, v) }

// kept compares a value that must stay once it is the tight one.
func (c *comparer) kept(f *plan.Field, was, now reflect.Value) {
	switch {
	case !was.IsValid() || f.Tighten.Way == plan.To && text(was) != f.Tighten.Value:
	case !now.IsValid():
		c.report("removes %s", show(c.path, was))
	case !same(was, now):
		c.report("changes %s to %s", show(c.path, was), show(c.path, now))
	}
}
