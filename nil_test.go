package nodespec_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

func TestNoMethodPanicsOnWhatIsNotSet(t *testing.T) {
	set := tree{"a.yaml": webPool}.read(t, "")
	pool := set.Objects()[0]
	for _, receiver := range []any{
		(*nodespec.Set)(nil), new(nodespec.Set), set, (*nodespec.Reader)(nil), new(nodespec.Reader),
		(*nodespec.Object)(nil), new(nodespec.Object), pool, (*nodespec.FileError)(nil), new(nodespec.FileError),
		new(nodespec.Live[karpenter.NodePool]), nodespec.Kind{}, nodespec.Difference{}, nodespec.Difference{Old: new(nodespec.Object), New: pool}, new(nodespec.Pass), new(nodespec.DiffPass),
	} {
		for method, call := range reflect.ValueOf(receiver).Methods() {
			t.Run(reflect.TypeOf(receiver).String()+"."+method.Name, func(*testing.T) {
				var args []reflect.Value
				for in := range call.Type().Ins() {
					if call.Type().IsVariadic() && len(args) == call.Type().NumIn()-1 {
						in = in.Elem()
					}
					args = append(args, reflect.Zero(in))
				}
				call.Call(args)
			})
		}
	}
	if _, err := (*nodespec.Live[karpenter.NodePool])(nil).Patch(nodespec.PatchOptions{}); err == nil {
		t.Error("a nil Live gives a patch")
	}
}

func TestANilSetIsEmpty(t *testing.T) {
	var none *nodespec.Set
	for range nodespec.Values[karpenter.NodePool](none) {
		t.Error("it has a value")
	}
	comparison, err := none.Diff(tree{"a.yaml": webPool}.read(t, ""))
	if err != nil || len(comparison.Differences) != 1 || comparison.Differences[0].Impact != nodespec.ImpactRecreate {
		t.Errorf("got %v, %v; want the pool removed", comparison, err)
	}
}

func TestAnErrorSharesNothingWithItsSet(t *testing.T) {
	o := tree{"a.yaml": poolWith("10", "1000")}.read(t, "").Objects()[0]
	findings, _ := errors.AsType[nodespec.Findings](o.Err())
	if findings[0].Message = "changed"; strings.Contains(o.Err().Error(), "changed") {
		t.Error("the caller has changed the set")
	}
}

func TestANameRepeatsAcrossTheSetsOfTwoReaders(t *testing.T) {
	joined := newReader(t, nodespec.ReadOptions{}).Join(tree{"a.yaml": webPool}.read(t, ""), nil, tree{"b.yaml": webPool}.read(t, ""))
	if found := strings.Join(foundIn(joined), "\n"); !strings.Contains(found, "duplicate-name") {
		t.Errorf("got %q", found)
	}
}
