package karpenter

import (
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
)

// Diff returns what differs from old. Each change has the impact of what it
// changes in the NodePools, so one that leaves them as they are has none. A
// change of a disk rolls, and so does the removal of a pool. A new pool brings
// new nodes.
func (q *QoveryParameters) Diff(old *QoveryParameters) []nodespec.Change {
	changes := diff.Changes(old, q)
	if changes == nil {
		return nil
	}
	pools := map[string]*qoveryPoolChange{}
	for _, pool := range rules.OrEmpty(old).pools(nil) {
		pools[pool.name] = &qoveryPoolChange{old: &pool}
	}
	for _, pool := range rules.OrEmpty(q).pools(nil) {
		c := rules.OrEmpty(pools[pool.name])
		if c.updated, pools[pool.name] = &pool, c; c.old != nil {
			c.changes = pool.nodePool().Diff(c.old.nodePool())
		}
	}
	for i := range changes {
		changes[i].Impact = qoveryImpact(changes[i], pools)
	}
	return changes
}

// qoveryPoolChange is one pool before and after. Either side may be missing.
type qoveryPoolChange struct {
	old, updated *qoveryPool
	changes      []nodespec.Change
}

func qoveryImpact(c nodespec.Change, pools map[string]*qoveryPoolChange) nodespec.Impact {
	path, _ := fieldpath.Parse(plan.For[QoveryParameters](), c.Path)
	if len(path) > 1 {
		path = path[1:] // past qovery_node_pools
	}
	name, inOverride := strings.CutSuffix(path[0].Name, "_override")
	switch pool := pools[name]; {
	case inOverride && pool.old == nil:
		return nodespec.ImpactNewNodes
	case inOverride && pool.updated == nil || c.Impact == nodespec.ImpactRoll: // a disk's tag says so
		return nodespec.ImpactRoll
	case inOverride:
		return pool.impactOf(path[1:])
	}
	impact := nodespec.ImpactNone
	for name, pool := range pools {
		ownSpot := pool.old != nil && pool.updated != nil && pool.old.SpotEnabled != nil && pool.updated.SpotEnabled != nil
		if name != gpuPool && (path[0].Name != "spot_enabled" || !ownSpot) {
			impact = max(impact, pool.impactOf(path))
		}
	}
	return impact
}

// impactOf returns the impact of the changes in the pool that a setting feeds.
func (p *qoveryPoolChange) impactOf(setting fieldpath.Path) nodespec.Impact {
	requirement := func(key string) string { return poolPaths.requirements.Key("key=" + key).String() }
	var fed string
	switch setting[0].Name {
	case "spot_enabled":
		fed = requirement(labelCapacityType)
	case "requirements":
		fed = requirement(qoveryLabels[QoveryRequirementKey(setting[1].Match[0].Value)])
	case "limits":
		fed = poolPaths.limits.String()
	case "consolidation":
		fed = poolPaths.budgets.String()
	case "consolidate_after":
		fed = "spec.disruption.consolidateAfter"
	default:
		return nodespec.ImpactNone
	}
	impact := nodespec.ImpactNone
	for _, c := range p.changes {
		if fieldpath.Within(c.Path, fed) {
			impact = max(impact, c.Impact)
		}
	}
	return impact
}
