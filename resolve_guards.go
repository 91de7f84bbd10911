package nodespec

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
)

// wholeValue stands for the position of a value that is judged, and is no layer.
const wholeValue = -1

type lock struct {
	path   fieldpath.Path
	owner  int
	locked held
	latest held // after the last layer, so that only the culprit is named
}

// held is what a path names at one time.
type held struct {
	values  []reflect.Value
	meaning string
}

// bound is what one layer lets later ones only tighten.
type bound struct {
	scope guard.Scope
	index guard.Index // of the scope
	owner int
}

// bind makes a layer's guard hold from the merged value on.
func (r *resolver) bind(g Guard, owner int) {
	name := r.layers[owner].Name
	paths := guard.Paths{Type: r.t, Value: r.merged}
	var finder fieldpath.Finder
	for _, text := range withoutRepeats(g.Locked) {
		path, err := paths.Parse(text)
		if err != nil {
			r.refusePath(text, fmt.Sprintf("layer %q locks a path that does not exist: %v", name, err))
			continue
		}
		locked := hold(path, finder.Select(path, r.merged)).copied()
		r.locks = append(r.locks, &lock{path: path, owner: owner, locked: locked, latest: locked})
	}
	var all guard.Scope
	for _, text := range withoutRepeats(g.TightenOnly) {
		path, err := paths.Parse(text)
		if err != nil {
			r.refusePath(text, fmt.Sprintf("layer %q guards a path that does not exist: %v", name, err))
			continue
		}
		scope, err := guard.ScopeOf(path)
		if err != nil {
			r.refusePath(text, fmt.Sprintf("layer %q cannot make this path tightenOnly: %v", name, err))
		}
		all = append(all, scope...)
	}
	if all != nil {
		b := bound{scope: all, owner: owner}
		b.index.Add(all...)
		r.bounds = append(r.bounds, b)
	}
}

func withoutRepeats(paths []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		repeat := seen[path]
		seen[path] = true
		return repeat
	})
}

// judge holds the merged value, as a layer has left it, to the guards so far.
func (r *resolver) judge(before reflect.Value, culprit int) {
	var finder fieldpath.Finder
	for _, l := range r.locks {
		now := hold(l.path, finder.Select(l.path, r.merged))
		if l.brokenBy(now) && !rules.Full(r.errs) {
			inner, value := l.narrowed(now)
			deed, rule := "changes it to ", "locked it as "
			if len(inner.path) > len(l.path) {
				deed, rule = "changes "+inner.path.Shown()+" to ", "locked that as "
			}
			r.breach(l.path, inner.path, "locked", culprit, deed+value.shown(inner.path), l.owner, rule+inner.locked.shown(inner.path))
		}
		if now.meaning != l.latest.meaning {
			l.latest = now.copied()
		}
	}
	if r.bounds == nil {
		return
	}
	const rule = "lets it only be tightened"
	var breached []fieldpath.Path
	refuse := func(found guard.Loosening) {
		i := slices.IndexFunc(r.bounds, func(b bound) bool { return b.index.Covers(found.Path) })
		if i >= 0 && !rules.Full(r.errs) {
			breached = append(breached, found.Path)
			r.breach(found.Path, found.Path, guard.Origin, culprit, found.Deed, r.bounds[i].owner, rule)
		}
	}
	for _, found := range guard.Compare(r.t, before, r.merged) {
		refuse(found)
	}
	for i := 0; culprit != wholeValue && i < len(r.bounds); i++ {
		for _, found := range r.bounds[i].scope.Removals(before, r.merged) {
			if !slices.ContainsFunc(breached, func(path fieldpath.Path) bool { return guard.Overlap(path, found.Path) }) {
				refuse(found)
			}
		}
	}
}

// breach reports what one layer did against the rule of another. It ends with the
// lines of path, which is guarded or below it: the culprit's, and those of the layers
// that made the value what it was.
func (r *resolver) breach(guarded, path fieldpath.Path, origin string, culprit int, deed string, owner int, rule string) {
	detail := fmt.Sprintf("%s, but layer %q %s", deed, r.layers[owner].Name, rule)
	var places []string
	name, line, earlier := "", 0, r.layers
	if culprit != wholeValue {
		layer := r.layers[culprit]
		name, line, earlier = layer.Name, layer.NearestLine(path), r.layers[:culprit]
		if detail = fmt.Sprintf("layer %q %s", name, detail); line > 0 {
			places = append(places, fmt.Sprintf("%s:%d", name, line))
		}
	}
	for i := len(earlier) - 1; i >= 0; i-- {
		at := earlier[i].Line(path)
		if at == 0 && i == owner {
			at = earlier[i].NearestLine(path)
		}
		if at > 0 {
			places = append(places, fmt.Sprintf("%s:%d", earlier[i].Name, at))
		}
	}
	if places != nil {
		detail += " (" + strings.Join(places, ", ") + ")"
	}
	r.refuse(field.Forbidden(guarded.Under(r.under), detail).WithOrigin(origin), name, line)
}

func (l *lock) brokenBy(now held) bool {
	return now.meaning != l.locked.meaning && now.meaning != l.latest.meaning
}

// narrowed goes down to the first member of a locked object that breaks the lock, so
// that a message need not show two whole objects.
func (l *lock) narrowed(now held) (*lock, held) {
	if len(l.locked.values) != 1 || len(now.values) != 1 || l.locked.shown(l.path) == diff.Hidden || now.shown(l.path) == diff.Hidden {
		return l, now
	}
	var steps []fieldpath.Step
	switch t := plan.Of(now.values[0].Type()); t.Deref().Kind {
	case plan.Struct:
		for _, f := range t.Deref().Fields {
			if !f.Server {
				steps = append(steps, fieldpath.Field(f))
			}
		}
	case plan.Map:
		_, before := t.Follow(l.locked.values[0])
		_, after := t.Follow(now.values[0])
		for _, key := range plan.SortedKeys(before, after) {
			steps = append(steps, fieldpath.Key(key.String()))
		}
	}
	for _, step := range steps {
		path := append(slices.Clip(l.path), step)
		inner := &lock{path: path, locked: l.locked.enter(path), latest: l.latest.enter(path)}
		if value := now.enter(path); inner.brokenBy(value) {
			return inner.narrowed(value)
		}
	}
	return l, now
}

func hold(path fieldpath.Path, values []reflect.Value) held {
	var meanings []string
	for _, v := range values {
		meanings = append(meanings, diff.Meaning(plan.Of(v.Type()), path.Last().Field, v))
	}
	slices.Sort(meanings)
	return held{values, strings.Join(meanings, ",")}
}

// copied returns what no later layer changes.
func (h held) copied() held {
	copies := make([]reflect.Value, len(h.values))
	for i, v := range h.values {
		copies[i] = merge.Fresh(plan.Of(v.Type()), v)
	}
	return held{copies, h.meaning}
}

// enter takes the last step of a path.
func (h held) enter(path fieldpath.Path) held {
	var inner []reflect.Value
	for _, v := range h.values {
		inner = append(inner, new(fieldpath.Finder).Enter(*path.Last(), v)...)
	}
	return hold(path, inner)
}

func (h held) shown(path fieldpath.Path) string {
	if data := diff.Render(path.Secret(), h.values...); data != nil {
		return string(data)
	}
	return "unset"
}
