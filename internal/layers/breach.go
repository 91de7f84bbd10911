package layers

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/rules"
)

// ruleLocked is the rule of every error that a lock gives.
const ruleLocked = "locked"

// breach is what one layer did against the guard of another.
type breach struct {
	rule           string
	guarded        fieldpath.Path
	changed        fieldpath.Path  // guarded, or a path below it
	said           merge.Statement // by the culprit
	culprit, owner int
	deed, guard    string // each starts with a verb
}

func (r *resolver) statement(layer int, path fieldpath.Path) merge.Statement {
	if layer == wholeValue {
		return merge.Statement{Place: path}
	}
	return r.steps[layer].At(path, r.merged)
}

// called returns how a message names a path: by a pronoun, if the finding stands there too.
func called(path fieldpath.Path, said merge.Statement, pronoun string) string {
	if said.Place.Plain() == path.Plain() {
		return pronoun
	}
	return path.Shown()
}

func (r *resolver) refuseChange(l *lock, now held, culprit int) {
	inner, value := l.narrowed(now)
	b := breach{rule: ruleLocked, guarded: l.path, changed: inner.path, said: r.statement(culprit, inner.path), culprit: culprit, owner: l.owner}
	name, again := called(l.path, b.said, "it"), "it"
	if len(inner.path) > len(l.path) {
		name, again = inner.path.Shown(), "that"
	}
	b.deed, b.guard = "changes "+name+" to "+value.shown(inner.path), "locked "+again+" as "+inner.locked.shown(inner.path)
	r.report(b)
}

func (r *resolver) refuseLoosening(found guard.Loosening, by bound, culprit int, causes *causes) {
	b := breach{rule: guard.Origin, guarded: found.Path, changed: found.Path, said: r.statement(culprit, found.Path), culprit: culprit, owner: by.owner, deed: found.Deed}
	if culprit != wholeValue && !b.said.Made() {
		if cause := causes.of(found.Path); cause != nil {
			b.said = r.steps[culprit].At(cause, reflect.Value{})
		}
	}
	if b.guard = "lets " + called(found.Path, b.said, "it") + " only be tightened"; by.lock != nil {
		b.rule, b.guard = ruleLocked, "locked "+by.lock.path.Shown()
	}
	r.report(b)
}

// report words a breach. It ends with the culprit's line, and those of the layers that made the value what it was.
func (r *resolver) report(b breach) {
	detail := fmt.Sprintf("%s, but layer %q %s", b.deed, r.steps[b.owner].Name, b.guard)
	var lines []string
	culprit, earlier := step{Layer: new(merge.Layer)}, r.steps
	if b.culprit != wholeValue {
		culprit, earlier = r.steps[b.culprit], r.steps[:b.culprit]
		if detail = fmt.Sprintf("layer %q %s", culprit.Name, detail); b.said.Line > 0 {
			lines = append(lines, fmt.Sprintf("%s:%d", culprit.Name, b.said.Line))
		}
	}
	const mostLines = 10
	for i, layer := range slices.Backward(earlier) {
		if i != b.owner && (len(lines) >= mostLines || i < len(earlier)-mostRefused) {
			continue
		}
		if said := layer.At(b.changed, reflect.Value{}); said.Line > 0 && (said.Made() || i == b.owner) {
			lines = append(lines, fmt.Sprintf("%s:%d", layer.Name, said.Line))
		}
	}
	if lines != nil {
		detail += " (" + strings.Join(lines, ", ") + ")"
	}
	err := field.Forbidden(b.guarded.Under(r.under), detail).WithOrigin(b.rule)
	f := fault{rules.Finding(err), b.culprit, culprit.places.written(b.said.Place)}
	f.Path, f.Layer, f.Line = f.place.Shown(), culprit.Name, b.said.Line
	r.refuse(err, f)
}

// causes finds the value by which the last layer loosens a field that it does not
// name, as size does maxSize. It lays the layer again without each of its values.
type causes struct {
	*resolver

	before reflect.Value
	trials []trial
	tried  bool
}

// trial holds the paths that are loosened without one value.
type trial struct {
	without  fieldpath.Path
	loosened map[string]bool
}

// of returns nil if no one value is the cause.
func (c *causes) of(loosened fieldpath.Path) fieldpath.Path {
	if !c.tried {
		c.try(c.steps[len(c.steps)-1])
	}
	for _, t := range c.trials {
		if !t.loosened[loosened.String()] {
			return t.without
		}
	}
	return nil
}

func (c *causes) try(layer step) {
	const mostTrials = 40
	if c.tried = true; !layer.set.IsValid() {
		return
	}
	leaves := merge.Trace(c.t, layer.set, []*merge.Layer{layer.Layer}).Leaves
	for i := 0; i < len(leaves) && len(leaves) <= mostTrials; i++ {
		without, err := fieldpath.Parse(c.t, leaves[i])
		if err != nil {
			continue
		}
		set, after := merge.Fresh(c.t, layer.set), merge.Fresh(c.t, c.before)
		merge.Remove(set, []fieldpath.Path{without})
		c.lay(after, layer.removals, set)
		t := trial{without, map[string]bool{}}
		for _, found := range c.loosenings(c.before, after, true) {
			t.loosened[found.Path.String()] = true
		}
		c.trials = append(c.trials, t)
	}
}
