package laws

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// sitesTried is how many places of each value a law tries.
const sitesTried = 12

// subject is what the laws of effect are about. The generic verbs are fields, so
// that a test can put idle ones in their place.
type subject[T any, M nodespec.Model[T]] struct {
	values, valid *rapid.Generator[*T]
	resolve       func(...nodespec.Layer[T]) (*T, nodespec.Origins, error)
}

func subjectOf[T any, M nodespec.Model[T]](samples []*T) subject[T, M] {
	valid := Valid(samples...)
	return subject[T, M]{valuesWith(valid, samples), valid, nodespec.Resolve[T]}
}

func effects[T any, M nodespec.Model[T]](s subject[T, M]) []effect {
	return []effect{
		{LaterLayerWins, s.laterLayerWins},
		{LockedChangeFails, s.lockedChangeFails},
		{FaultyValueIsCaught, s.faultyValueIsCaught},
		{ChangeShows, s.changeShows},
		{NoChangeIsAccepted, s.noChangeIsAccepted},
		{RecreateIsRefused, s.recreateIsRefused},
		{RefusalIsRecreate, s.refusalIsRecreate},
		{ErrorsHaveOrigins, s.errorsHaveOrigins},
		{UnknownAddsNothing, s.unknownAddsNothing},
	}
}

func (s subject[T, M]) laterLayerWins(t *rapid.T, found violations) {
	earlier, later := s.values.Draw(t, "earlier"), s.values.Draw(t, "later")
	merged, origins, err := s.resolve(nodespec.Layer[T]{Name: "earlier", Set: earlier}, nodespec.Layer[T]{Name: "later", Set: later})
	if err != nil {
		t.Fatal(err)
	}
	var finder fieldpath.Finder
	for _, at := range sitesOf(later) {
		inList := slices.ContainsFunc(at.path, func(step fieldpath.Step) bool { return step.Kind == fieldpath.IndexStep })
		if !at.said() || inList || at.field.Object || !at.isLeaf() && at.t.Kind != plan.List {
			continue
		}
		path, got := at.path.String(), finder.Select(at.path, reflect.ValueOf(merged))
		switch {
		case len(got) != 1 || !holds(got[0], at):
			found.add(path, "value", "the later layer says %s, but the result is %s", text(at.value.Interface()), text(merged))
		case origins.Of(path) != "later":
			found.add(path, "origin", "the later layer says it, but its origin is %q", origins.Of(path))
		}
	}
}

// holds reports whether a merged value is what a layer said, or for a keyed list
// has all its items.
func holds(merged reflect.Value, said site) bool {
	if said.field.Keys == nil || said.value.Len() == 0 {
		return reflect.DeepEqual(merged.Interface(), said.value.Interface())
	}
	items := map[string]bool{}
	for _, item := range merged.Seq2() {
		items[text(item.Interface())] = true
	}
	for _, item := range said.value.Seq2() {
		if !items[text(item.Interface())] {
			return false
		}
	}
	return true
}

// eachChangedLeaf draws a valid value with its defaults, and calls try with
// copies that each differ from it in one leaf.
func (s subject[T, M]) eachChangedLeaf(t *rapid.T, try func(at site, old, updated M)) {
	g, old := generator{T: t}, M(s.valid.Draw(t, "old"))
	old.Default()
	updated := old.DeepCopy()
	for _, at := range g.some(sitesTried, sitesOf(updated), site.isLeaf) {
		if other := g.another(at); at.differs(other) {
			at.with(other, func() { try(at, old, updated) })
		}
	}
}

func (s subject[T, M]) lockedChangeFails(t *rapid.T, found violations) {
	s.eachChangedLeaf(t, func(at site, old, updated M) {
		// Within a list a layer names no position, so the lock is on the list or above it.
		depth := slices.IndexFunc(at.path, func(step fieldpath.Step) bool { return step.Kind == fieldpath.IndexStep })
		if depth < 0 {
			depth = len(at.path)
		}
		locked := at.path[:1+generator{T: t}.below(depth)].String()
		base := nodespec.Layer[T]{Name: "base", Set: old, Locked: []string{locked}}
		merged, _, err := s.resolve(base, nodespec.Layer[T]{Name: "team", Set: updated})
		if err != nil {
			return
		}
		// Of several items that stand for one object, a later one may hide the change.
		if got := new(fieldpath.Finder).Select(at.path, reflect.ValueOf(merged)); len(got) == 1 && spelling(got[0]) == spelling(at.now()) {
			found.add(at.path.String(), "", "with %s locked, %s became %s", locked, text(old), text(updated))
		}
	})
}

// faultyValueIsCaught keeps a Validate that accepts everything from passing.
func (s subject[T, M]) faultyValueIsCaught(t *rapid.T, found violations) {
	value := s.valid.Draw(t, "value")
	for _, at := range sitesOf(value) {
		unchecked := slices.ContainsFunc(at.path, func(step fieldpath.Step) bool { return step.Field != nil && step.Field.Rules.Skip })
		hasChoices := slices.ContainsFunc(at.rules, func(rule plan.Rule) bool { return rule.Choices != nil })
		if unchecked || !hasChoices || at.t.Go.Kind() != reflect.String {
			continue
		}
		at.with(reflect.ValueOf("none-of-them").Convert(at.t.Go), func() {
			if isValid(value) {
				found.add(at.path.String(), "", "a word that is none of the choices is valid in %s", text(value))
			}
		})
	}
}

func (s subject[T, M]) changeShows(t *rapid.T, found violations) {
	s.eachChangedLeaf(t, func(at site, old, updated M) {
		if isValid(updated) && len(updated.Diff(old)) == 0 {
			found.add(at.path.String(), "", "no Change from %s to %s", text(old), text(updated))
		}
	})
}

func (s subject[T, M]) noChangeIsAccepted(t *rapid.T, found violations) {
	values := s.values
	if isKubernetesKind[T]() {
		values = s.valid // the API server forgives a list only while it is wholly unchanged
	}
	g, old := generator{T: t}, values.Draw(t, "old")
	updated := M(M(old).DeepCopy())
	shuffle(g, updated)
	if g.below(2) == 1 {
		updated.Default()
	}
	if len(updated.Diff(old)) > 0 {
		return
	}
	for _, err := range updated.ValidateUpdate(old) {
		found.add(err.Field, "", "Diff is empty, but the update is refused (%v), from %s to %s", err, text(old), text(updated))
	}
}

// eachValidUpdate calls try with pairs of valid values, near and far apart.
func (s subject[T, M]) eachValidUpdate(t *rapid.T, try func(recreates []nodespec.Change, errs field.ErrorList, old, updated M)) {
	compare := func(old, updated M) {
		recreates := slices.DeleteFunc(updated.Diff(old), func(c nodespec.Change) bool { return c.Impact != nodespec.ImpactRecreate })
		try(recreates, updated.ValidateUpdate(old), old, updated)
	}
	g, old := generator{T: t}, s.valid.Draw(t, "old")
	compare(old, s.valid.Draw(t, "updated"))
	updated := M(old).DeepCopy()
	for _, at := range g.some(sitesTried, sitesOf(updated), func(site) bool { return true }) {
		other := g.another(at)
		if at.parent.Kind() == reflect.Struct && g.below(4) == 1 {
			other.SetZero()
		}
		at.with(other, func() {
			if isValid(updated) {
				compare(old, updated)
			}
		})
	}
}

func (s subject[T, M]) recreateIsRefused(t *rapid.T, found violations) {
	s.eachValidUpdate(t, func(recreates []nodespec.Change, errs field.ErrorList, old, updated M) {
		for i := 0; len(errs) == 0 && i < len(recreates); i++ {
			c, kind := recreates[i], ""
			if c.Old == nil || c.New == nil {
				kind = leftOut
			}
			found.add(c.Path, kind, "%v, but the update is accepted, from %s to %s", c, text(old), text(updated))
		}
	})
}

func (s subject[T, M]) refusalIsRecreate(t *rapid.T, found violations) {
	s.eachValidUpdate(t, func(recreates []nodespec.Change, errs field.ErrorList, old, updated M) {
		for i := 0; len(recreates) == 0 && i < len(errs); i++ {
			found.add(errs[i].Field, "", "%v, but Diff has no recreate, from %s to %s", errs[i], text(old), text(updated))
		}
	})
}

func (s subject[T, M]) errorsHaveOrigins(t *rapid.T, found violations) {
	judge := func(value, old M) {
		for _, err := range append(value.Validate(), value.ValidateUpdate(old)...) {
			if err.Origin == "" {
				found.add(err.Field, string(err.Type), "no Origin: %v", err)
			}
		}
	}
	judge(s.values.Draw(t, "value"), s.values.Draw(t, "old"))
	s.eachChangedLeaf(t, func(_ site, old, updated M) { judge(updated, old) })
}
