package guard

import (
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// fewer compares a list of what is allowed.
func (c *comparer) fewer(f *plan.Field, was, now reflect.Value) {
	switch {
	case !was.IsValid():
	case !now.IsValid():
		c.report("removes the list %s of what is allowed", show(c.path, was))
	default:
		if extra := missing(f, now, was); extra != nil {
			c.report("allows %s too", c.some(extra))
		}
	}
}

// more compares a list whose items must stay.
func (c *comparer) more(f *plan.Field, was, now reflect.Value) {
	lost := missing(f, was, now)
	if f.Keys == nil && lost != nil {
		c.report("drops %s", c.some(lost))
		return
	}
	for _, item := range lost {
		c.at(fieldpath.Item(f, item), func() { c.report("drops or changes %s", show(c.path, item)) })
	}
}

func (c *comparer) some(items []reflect.Value) string {
	const most = 3
	var shown []string
	for _, item := range items[:min(len(items), most)] {
		shown = append(shown, show(c.path, item))
	}
	if len(items) > most {
		return strings.Join(shown, ", ") + " and " + strconv.Itoa(len(items)-most) + " more"
	}
	return strings.Join(shown, ", ")
}

// missing returns the items of mine for which no item of theirs stands.
func missing(f *plan.Field, mine, theirs reflect.Value) []reflect.Value {
	known := map[string]bool{}
	var patterns []string
	for _, item := range itemsOf(theirs) {
		name := identity(f, item)
		if known[name] = true; f.Tighten.Wildcards && strings.Contains(name, "*") {
			patterns = append(patterns, onlyStars.Replace(name))
		}
	}
	// Past this many, a pattern counts only for itself, so that the cost stays linear.
	const mostPatterns = 200
	patterns = patterns[:min(len(patterns), mostPatterns)]
	var absent []reflect.Value
	for _, item := range itemsOf(mine) {
		name := identity(f, item)
		if !known[name] && !slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, name) }) {
			absent = append(absent, item)
		}
	}
	return absent
}

var onlyStars = strings.NewReplacer(`\`, `\\`, "?", `\?`, "[", `\[`)

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name)
	return matched
}

// identity returns text that is equal for items that mean the same. Of a keyed
// item only the scalars count: not the time at which a taint was added.
func identity(f *plan.Field, item reflect.Value) string {
	switch {
	case f.Keys != nil:
		var parts []string
		for _, inner := range f.Type.Elem.Deref().Fields {
			if inner.Type.Deref().Kind == plan.Scalar {
				parts = append(parts, strconv.Quote(plan.KeyText(inner, item)))
			} else if inner.Type.Deref().Kind != plan.Opaque {
				parts = append(parts, meaning(inner.In(indirect(item))))
			}
		}
		return strings.Join(parts, ",")
	case item.Kind() != reflect.String:
		return meaning(item)
	case f.Tighten.AnyCase:
		return strings.ToLower(item.String())
	}
	return item.String()
}

func itemsOf(list reflect.Value) []reflect.Value {
	var items []reflect.Value
	for i := 0; list.IsValid() && i < list.Len(); i++ {
		if indirect(list.Index(i)).IsValid() {
			items = append(items, list.Index(i))
		}
	}
	return items
}
