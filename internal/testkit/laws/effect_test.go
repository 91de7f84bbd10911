package laws

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
)

type settings struct {
	Name string `json:"name,omitempty"`
	Kind string `json:"kind,omitempty" validate:"oneof=big small"`
	Min  *int32 `json:"min,omitempty"`
	Max  *int32 `json:"max,omitempty"`
}

// idle is a model whose verbs do nothing. Each mistake gives it one verb that
// does something, but not what the others say.
type idle[Mistake any] struct {
	settings `json:",inline"`
}

type (
	none           struct{}
	refusesUpdates struct{}
	recreatesAll   struct{}
	readsInSecret  struct{} // has a rule without an Origin, that reads a field without saying so
)

func makes[Asked, Mistake any]() bool {
	_, same := any(new(Mistake)).(*Asked)
	return same
}

func (m *idle[Mistake]) Default() {}

func (m *idle[Mistake]) Validate() field.ErrorList {
	if makes[readsInSecret, Mistake]() && m.Min != nil && (m.Max == nil || *m.Max <= *m.Min) {
		return field.ErrorList{field.Forbidden(field.NewPath("min"), "needs a max above it")}
	}
	return nil
}

func (m *idle[Mistake]) ValidateUpdate(old *idle[Mistake]) field.ErrorList {
	if makes[refusesUpdates, Mistake]() && old != nil {
		return field.ErrorList{field.Forbidden(field.NewPath("name"), "nothing may be updated").WithOrigin("immutable")}
	}
	return m.Validate()
}

func (m *idle[Mistake]) Lint() []nodespec.Warning { return nil }

func (m *idle[Mistake]) Diff(*idle[Mistake]) []nodespec.Change {
	if makes[recreatesAll, Mistake]() {
		return []nodespec.Change{{Path: "name", Impact: nodespec.ImpactRecreate}}
	}
	return nil
}

func (m *idle[Mistake]) DeepCopy() *idle[Mistake] { return nodespec.Merge(m) }

func idleSubject[Mistake any]() subject[idle[Mistake], *idle[Mistake]] {
	return subjectOf([]*idle[Mistake]{{settings{Name: "a", Kind: "big", Min: new(int32(1)), Max: new(int32(2))}}})
}

// keeping returns the laws for a Resolve that takes one layer and ignores the other.
func keeping(layer int) []effect {
	s := idleSubject[none]()
	s.resolve = func(layers ...nodespec.Layer[idle[none]]) (*idle[none], nodespec.Origins, error) {
		return layers[layer].Set, nodespec.Origins{}, nil
	}
	return effects(s)
}

func TestEveryLawOfEffectCanFail(t *testing.T) {
	breakers := map[Law][]effect{
		LaterLayerWins:      keeping(0),
		LockedChangeFails:   keeping(1),
		FaultyValueIsCaught: effects(idleSubject[none]()),
		ChangeShows:         effects(idleSubject[none]()),
		NoChangeIsAccepted:  effects(idleSubject[refusesUpdates]()),
		RefusalIsRecreate:   effects(idleSubject[refusesUpdates]()),
		RecreateIsRefused:   effects(idleSubject[recreatesAll]()),
		ErrorsHaveOrigins:   effects(idleSubject[readsInSecret]()),
		UnknownAddsNothing:  effects(idleSubject[readsInSecret]()),
	}
	for i, law := range effects(idleSubject[none]()) {
		t.Run(string(law.name), func(t *testing.T) {
			if breakers[law.name] == nil || len(breakers[law.name][i].violations(t)) == 0 {
				t.Error("no model is known to break it")
			}
		})
	}
}

func TestAnExceptionCoversOnlyItsPlace(t *testing.T) {
	exception := Exception{Law: RecreateIsRefused, Path: "disks[].name", IfLeftOut: true, Why: "the server picks one"}
	for _, test := range []struct {
		law        Law
		path, kind string
		want       bool
	}{
		{RecreateIsRefused, `disks[key="a]"].name`, leftOut, true},
		{RecreateIsRefused, "disks[0].name", "", false},
		{RecreateIsRefused, "disks[0].namespace", leftOut, false},
		{ChangeShows, "disks[0].name", leftOut, false},
	} {
		if got := exception.covers(test.law, violation{anyItem(test.path), test.kind}); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
