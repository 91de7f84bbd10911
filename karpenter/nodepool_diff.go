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
	var drift *drift // worked out only if a requirement changed
	found := diff.DefaultedObjectChanges(old.withDefaults(), p.withDefaults(), rules.ClusterWide)
	changes := found[:0]
	for _, c := range found {
		switch key, isRequirement := requirementKey(c.Path); {
		case slices.Contains(hashAnnotations, c.Path):
			continue
		case c.Path == "spec.replicas" && (c.Old == nil || c.New == nil):
			c.Impact = nodespec.ImpactRecreate
		case isRequirement:
			if drift == nil {
				drift = newDrift(&rules.OrEmpty(old).Spec.Template, &rules.OrEmpty(p).Spec.Template)
			}
			if c.Impact = drift.impact(key); c.Impact == nodespec.ImpactNone {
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

// drift compares the requirements of two templates, label by label.
type drift struct {
	was, now                   allowedLabels
	oldMinValues, newMinValues map[string]int64
	oldLabels                  map[string]string
}

func newDrift(old, updated *NodeClaimTemplate) *drift {
	return &drift{
		keptBy(old.Spec.Requirements), keptBy(updated.Spec.Requirements),
		minValuesOf(old.Spec.Requirements), minValuesOf(updated.Spec.Requirements),
		old.Metadata.Labels,
	}
}

// keptBy returns what the labels of a running node may be without its drifting.
func keptBy(requirements []Requirement) allowedLabels {
	kept := allowedBy(requirements)
	for key, set := range kept {
		// Karpenter joins the requirements on a key first, and spares a node
		// without the label if the result reads as NotIn or DoesNotExist.
		set.Absent = set.Negative()
		kept[key] = set
	}
	return kept
}

func minValuesOf(requirements []Requirement) map[string]int64 {
	most := map[string]int64{}
	for _, r := range requirements {
		if key := currentKey(r.Key); r.MinValues != nil {
			most[key] = max(most[key], *r.MinValues)
		}
	}
	return most
}

func (d *drift) impact(key string) nodespec.Impact {
	was, now := d.was.of(key), d.now.of(key)
	if was.Within(now) && now.Within(was) && d.oldMinValues[key] == d.newMinValues[key] {
		return nodespec.ImpactNone
	}
	running := was
	if slices.Contains(everyNodeHas, key) {
		running.Absent = false
	}
	if key == labelCapacityType {
		running = running.Intersect(labelset.New("In", capacityTypes))
	}
	if value, ok := d.oldLabels[key]; ok {
		running = running.Intersect(labelset.New("In", []string{value}))
	}
	if running.Within(now) {
		return nodespec.ImpactNewNodes
	}
	return nodespec.ImpactRoll
}
