package conformance

import (
	"maps"
	"slices"
	"testing"

	upstream "sigs.k8s.io/karpenter/pkg/apis/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

const missing = "(missing)"

// labelStates lists what a node's labels can be: each value that the generator names, and one beyond on each side.
var labelStates = func() map[string][]string {
	values := []string{"a", "b", "z", "", "0", "1", "2", "3", "4", "5", "6", "7", "8"}
	return map[string][]string{
		capacityType:                     {"spot", "on-demand", "reserved"},
		"kubernetes.io/arch":             values,
		"karpenter.k8s.aws/instance-cpu": append([]string{missing}, values...),
		"team":                           append([]string{missing}, values...),
	}
}()

// TestDrift holds Diff against Karpenter's disruption controller: a change rolls exactly if the controller marks as
// drifted some node that it kept under the old pool.
func TestDrift(t *testing.T) {
	t.Parallel()
	f, pairs := newFleet(), *cases/2
	var byHash, byRequirements, widened, others, failures int
	for i := range pairs {
		before, after := newGenerator(i).pair()
		old, updated := storedPool(before), storedPool(after)
		nodes := f.nodesOf(old)
		for nodes == nil { // contradictory requirements: there is nothing to replace
			set(before, requirements, getList(before, requirements)[1:])
			old = storedPool(before)
			nodes = f.nodesOf(old)
		}
		drifts := slices.ContainsFunc(nodes, func(labels map[string]string) bool { return f.drifts(labels, old, updated) })

		changes := must(nodespec.Decode[karpenter.NodePool](encode(after))).Diff(must(nodespec.Decode[karpenter.NodePool](encode(before))))
		switch impact := nodespec.MaxImpact(changes); {
		case drifts != (impact == nodespec.ImpactRoll):
			t.Errorf("some node drifts: %t, but Diff gives %v\n%v", drifts, changes, request{after, before})
			if failures++; failures == 10 {
				t.FailNow()
			}
		case drifts && old.Hash() != updated.Hash():
			byHash++
		case drifts:
			byRequirements++
		case impact == nodespec.ImpactNewNodes:
			widened++
		default:
			others++
		}
	}
	t.Logf("%d pairs roll by the hash and %d by requirements; %d reach only new nodes, and %d none", byHash, byRequirements, widened, others)
	if least := min(byHash, byRequirements, widened, others); least < pairs/20 {
		t.Errorf("one outcome has only %d of %d pairs", least, pairs)
	}
}

// pair returns a valid pool and a valid update of it.
func (g generator) pair() (before, after object) {
	before = g.pool()
	after = clone(before)
	for range pick(g, 1, 1, 2) {
		items := getList(after, requirements)
		switch at, anywhere := g.IntN(len(items)+1), g.oneIn(2); {
		case anywhere:
			g.revise(after)
		case at == len(items):
			g.insert(after, requirements, g.requirement())
		case g.oneIn(2):
			set(after, requirements, slices.Delete(items, at, at+1))
		default:
			// Another requirement on the same key, in its place or beside it.
			other := g.requirement()
			for (other["key"] == capacityType) != (get(items[at], "key") == capacityType) {
				other = g.requirement()
			}
			other["key"] = get(items[at], "key")
			set(after, requirements, slices.Replace(items, at, at+g.IntN(2), any(other)))
		}
	}
	for _, path := range []string{requirements, taints, startupTaints} {
		items := getList(after, path)
		g.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	}
	return before, after
}

// nodesOf returns nodes that Karpenter keeps under a pool, one for each state that each label can be in. Labels
// drift one by one, so these stand for all combinations.
func (f fleet) nodesOf(pool *upstream.NodePool) []map[string]string {
	kept := map[string][]string{}
	typical := map[string]string{}
	for key, states := range labelStates {
		if value, ok := pool.Spec.Template.Labels[key]; ok {
			states = []string{value}
		}
		alone := pool.DeepCopy()
		alone.Spec.Template.Spec.Requirements = slices.DeleteFunc(alone.Spec.Template.Spec.Requirements,
			func(r upstream.NodeSelectorRequirementWithMinValues) bool {
				return r.Key != key && upstream.NormalizedLabels[r.Key] != key
			})
		kept[key] = slices.DeleteFunc(slices.Clone(states), func(state string) bool { return f.drifts(with(nil, key, state), alone, alone) })
		if len(kept[key]) == 0 {
			return nil
		}
		typical = with(typical, key, kept[key][0])
	}
	var nodes []map[string]string
	for key, states := range kept {
		for _, state := range states {
			nodes = append(nodes, with(typical, key, state))
		}
	}
	return nodes
}

func with(labels map[string]string, key, state string) map[string]string {
	changed := map[string]string{}
	maps.Copy(changed, labels)
	if changed[key] = state; state == missing {
		delete(changed, key)
	}
	return changed
}
