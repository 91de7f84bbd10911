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
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
)

// wholeValue stands for the position of a value that is judged, and is no layer.
const wholeValue = -1

type lock struct {
	path    fieldpath.Path
	owner   int
	shown   string // the locked value, for a message
	meaning string // of the locked value
	latest  string // the meaning after the last layer, so that only the culprit is named
}

// bound is what one layer lets later ones only tighten.
type bound struct {
	scope guard.Scope
	owner int
}

// bind makes a layer's guard hold from the merged value on.
func (r *resolver) bind(g Guard, owner int) {
	name := r.layers[owner].Name
	paths := guard.Paths{Type: r.t, Value: r.merged}
	var finder fieldpath.Finder
	for _, text := range g.Locked {
		path, err := paths.Parse(text)
		if err != nil {
			r.refusePath(text, fmt.Sprintf("layer %q locks a path that does not exist: %v", name, err))
			continue
		}
		values := finder.Select(path, r.merged)
		meaning := meaningOf(path, values)
		r.locks = append(r.locks, &lock{path: path, owner: owner, shown: shown(path, values), meaning: meaning, latest: meaning})
	}
	var all guard.Scope
	for _, text := range g.TightenOnly {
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
		r.bounds = append(r.bounds, bound{all, owner})
	}
}

// judge holds the merged value, as a layer has left it, to the guards so far.
func (r *resolver) judge(before reflect.Value, culprit int) {
	var finder fieldpath.Finder
	for _, l := range r.locks {
		values := finder.Select(l.path, r.merged)
		now := meaningOf(l.path, values)
		if now != l.meaning && now != l.latest {
			r.breach(l.path, "locked", culprit, "changes it to "+shown(l.path, values), l.owner, "locked it as "+l.shown)
		}
		l.latest = now
	}
	if r.bounds == nil {
		return
	}
	const rule = "lets it only be tightened"
	var breached guard.Scope
	refuse := func(found guard.Loosening) {
		i := slices.IndexFunc(r.bounds, func(b bound) bool { return b.scope.Covers(found.Path) })
		if i >= 0 && !rules.Full(r.errs) {
			breached = append(breached, found.Path)
			r.breach(found.Path, guard.Origin, culprit, found.Deed, r.bounds[i].owner, rule)
		}
	}
	for _, found := range guard.Compare(r.t, before, r.merged) {
		refuse(found)
	}
	for i := 0; culprit != wholeValue && i < len(r.bounds); i++ {
		for _, found := range r.bounds[i].scope.Removals(before, r.merged) {
			if !breached.Covers(found.Path) {
				refuse(found)
			}
		}
	}
}

// breach reports what one layer did against the rule of another. It ends with the
// lines: the culprit's, and those of the layers that made the value what it was.
func (r *resolver) breach(path fieldpath.Path, origin string, culprit int, deed string, owner int, rule string) {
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
	r.refuse(field.Forbidden(path.Under(r.under), detail).WithOrigin(origin), name, line)
}

func meaningOf(path fieldpath.Path, values []reflect.Value) string {
	var meanings []string
	for _, v := range values {
		meanings = append(meanings, diff.Meaning(plan.Of(v.Type()), path.Last().Field, v))
	}
	slices.Sort(meanings)
	return strings.Join(meanings, ",")
}

func shown(path fieldpath.Path, values []reflect.Value) string {
	if data := diff.Render(path.Secret(), values...); data != nil {
		return string(data)
	}
	return "unset"
}
