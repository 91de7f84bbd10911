package karpenter

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/rules"
)

// hashAnnotations are written by Karpenter, not by the user.
var hashAnnotations = []string{
	"metadata.annotations[karpenter.sh/nodepool-hash]",
	"metadata.annotations[karpenter.sh/nodepool-hash-version]",
}

// Diff returns what differs in meaning from old. A change under spec.template
// makes all nodes drift, and so rolls them. A requirement rolls only if a node
// that met the old ones could fail the new ones.
func (p *NodePool) Diff(old *NodePool) []nodespec.Change {
	p, old = p.withDefaults(), old.withDefaults()
	found := diff.DefaultedObjectChanges(old, p, rules.ClusterWide)
	changes := found[:0]
	for _, c := range found {
		switch key, isRequirement := requirementKey(c.Path); {
		case slices.Contains(hashAnnotations, c.Path):
			continue
		case c.Path == "spec.replicas" && (c.Old == nil || c.New == nil):
			c.Impact = nodespec.ImpactRecreate
		case isRequirement:
			if c.Impact = requirementImpact(&old.Spec.Template, &p.Spec.Template, key); c.Impact == nodespec.ImpactNone {
				continue // another spelling of the same nodes
			}
		}
		changes = append(changes, c)
	}
	if len(changes) == 0 {
		return nil
	}
	return changes
}

// Diff is [NodePool.Diff] for a spec alone.
func (s *NodePoolSpec) Diff(old *NodePoolSpec) []nodespec.Change {
	return belowSpec((&NodePool{Spec: *rules.OrEmpty(s)}).Diff(&NodePool{Spec: *rules.OrEmpty(old)}))
}

var requirementsPath = poolPaths.requirements.String()

// requirementKey returns the label whose requirement a change's path leads to.
func requirementKey(path string) (string, bool) {
	rest, inList := strings.CutPrefix(path, requirementsPath)
	rest, inItem := strings.CutPrefix(rest, "[key=")
	key, _, _ := strings.Cut(rest, "]")
	if quoted, err := strconv.QuotedPrefix(rest); err == nil && rest[0] == '"' {
		key, _ = strconv.Unquote(quoted)
	}
	return currentKey(key), inList && inItem
}

// keptBy returns what the labels of a running node may be without its drifting.
func keptBy(requirements []Requirement) allowedLabels {
	kept := allowedBy(requirements)
	for key, set := range kept {
		kept[key] = sparing(set)
	}
	return kept
}

// sparing adds the nodes without the label that do not drift. Karpenter joins the
// requirements on a key first, and spares them if the result reads as NotIn or DoesNotExist.
func sparing(joined labelset.Set) labelset.Set {
	joined.Absent = joined.Negative()
	return joined
}

// keptOn is keptBy for one key, with the greatest minValues on it. It builds no map.
func keptOn(requirements []Requirement, key string) (kept labelset.Set, minValues int64) {
	sets := make([]labelset.Set, 0, 2)
	for i := range requirements {
		if r := &requirements[i]; currentKey(r.Key) == key {
			sets = append(sets, labelset.New(string(r.Operator), r.Values))
			if r.MinValues != nil {
				minValues = max(minValues, *r.MinValues)
			}
		}
	}
	switch len(sets) {
	case 0:
		return labelset.All(), 0
	case 1:
		return sparing(sets[0]), minValues
	}
	return sparing(sets[0].Intersect(sets[1:]...)), minValues
}

// requirementImpact compares what two templates require of one label.
func requirementImpact(old, updated *NodeClaimTemplate, key string) nodespec.Impact {
	if len(old.Spec.Requirements) > maxLabels || len(updated.Spec.Requirements) > maxLabels {
		return nodespec.ImpactRoll // no server stores so many, and a pass for each key would take long
	}
	was, oldMinValues := keptOn(old.Spec.Requirements, key)
	now, newMinValues := keptOn(updated.Spec.Requirements, key)
	if was.Within(now) && now.Within(was) && oldMinValues == newMinValues {
		return nodespec.ImpactNone
	}
	running := was
	if slices.Contains(everyNodeHas, key) {
		running.Absent = false
	}
	if key == labelCapacityType {
		running = running.Intersect(labelset.New("In", capacityTypes))
	}
	if value, ok := old.Metadata.Labels[key]; ok {
		running = running.Intersect(labelset.New("In", []string{value}))
	}
	if running.Within(now) {
		return nodespec.ImpactNewNodes
	}
	return nodespec.ImpactRoll
}
