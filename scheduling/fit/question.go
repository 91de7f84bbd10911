package fit

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/running"
	"github.com/nodespec/nodespec/scheduling/fit/internal/solver"
	"github.com/nodespec/nodespec/scheduling/fit/internal/volumes"
)

// ask puts valid workloads in the solver's terms, and starts their answers.
func (c *Cluster) ask(workloads []Workload) ([]solver.Workload, []Answer) {
	asked, answers := make([]solver.Workload, len(workloads)), make([]Answer, len(workloads))
	gangs := gangsOf(workloads)
	for i := range workloads {
		w := &workloads[i]
		var warnings lint.List
		asked[i] = solver.Workload{Pod: solver.Pod{Namespace: w.namespace(), Labels: w.Labels, Spec: w.Spec}, Parts: c.partsOf(w, &warnings), At: w.specPath}
		note := func(given bool, why string) {
			if given {
				warnings.Add(w.specPath().Child("schedulingGroup"), code.NotModelled, "%s", why)
			}
		}
		note(w.Spec.SchedulingGroup != nil && w.Group == nil, groupNotGiven)
		if w.Group != nil {
			asked[i].Gang = gangs[w.groupKey()]
			note(len(w.Group.ResourceClaims) > 0, "the resourceClaims of its PodGroup are taken as met")
			note(asked[i].Gang.Peers > 0, "its PodGroup has pods of other workloads too, which are taken as placed")
		}
		answers[i] = Answer{Kind: w.Kind, Name: w.Name, Namespace: w.namespace(), Pods: w.Pods, Warnings: warnings}
	}
	return asked, answers
}

const groupNotGiven = "its PodGroup was not given, so the pods are placed one by one"

// askWaiting is ask for a pending pod of the cluster.
func (c *Cluster) askWaiting(id int) (solver.Workload, Answer) {
	p, at := c.running.Pods[id], func() *field.Path { return field.NewPath("spec") }
	place, doubts := c.running.Volumes.Place(p.Namespace, running.ClaimsOf(p), volumes.Waiting)
	var warnings lint.List
	for _, doubt := range doubts {
		warnings.Add(at().Child("volumes"), code.NotModelled, "%s", doubt)
	}
	if p.Spec.SchedulingGroup != nil {
		warnings.Add(at().Child("schedulingGroup"), code.NotModelled, groupNotGiven)
	}
	return solver.Workload{Pod: c.running.Residents[id].Pod, Parts: []solver.Part{{Pods: 1, Volumes: place}}, At: at},
		Answer{Kind: "Pod", Name: p.Name, Namespace: p.Namespace, Pods: 1, Warnings: warnings}
}

// waitingAs finds the pending pod that a workload is, with the same claims. That pod
// is made already, so a claim that it lacks does not come with it.
func (c *Cluster) waitingAs(w *Workload) (id int, found bool) {
	if w.Kind != "Pod" || w.Pods != 1 || c.running.FirstPending == len(c.running.Pods) {
		return 0, false
	}
	for _, id := range c.running.PodsOf(running.Owner{Kind: w.Kind, Namespace: w.namespace(), Name: w.Name}, nil) {
		if id >= c.running.FirstPending && slices.Equal(c.running.Pods[id].Claims, pods.ClaimNames(w.Name, w.Spec)) {
			return id, true
		}
	}
	return 0, false
}

// groupKey tells PodGroups apart: by name, or else by the spec that workloads share.
type groupKey struct {
	namespace, name string
	spec            *scheduling.GroupSpec
}

func (w *Workload) groupKey() groupKey {
	if name := rules.OrEmpty(w.Spec.SchedulingGroup).PodGroupName; name != nil {
		return groupKey{namespace: w.namespace(), name: *name}
	}
	return groupKey{spec: w.Group}
}

// gangsOf takes as placed only those of a group's pods that are not among the workloads.
func gangsOf(workloads []Workload) map[groupKey]*solver.Gang {
	gangs := map[groupKey]*solver.Gang{}
	for i := range workloads {
		w := &workloads[i]
		if w.Group == nil {
			continue
		}
		if g := gangs[w.groupKey()]; g != nil {
			g.Peers = max(g.Peers-w.Pods, 0)
			continue
		}
		gangs[w.groupKey()] = &solver.Gang{
			MinCount: int64(*rules.OrEmpty(rules.OrEmpty(w.Group.SchedulingPolicy.Gang).MinCount)), Peers: w.GroupPeers,
			Key: rules.First(rules.OrEmpty(w.Group.SchedulingConstraints).Topology).Key,
		}
	}
	return gangs
}

// partsOf splits a workload's pods by their volumes: each of a StatefulSet's has claims of its own, which may exist already.
func (c *Cluster) partsOf(w *Workload, warnings *lint.List) (parts []solver.Part) {
	doubt := func(why string) {
		if warning := (nodespec.Warning{Path: w.specPath().Child("volumes").String(), Code: code.NotModelled, Message: why}); !warnings.Full() && !slices.Contains(*warnings, warning) {
			*warnings = append(*warnings, warning)
		}
	}
	var shared []volumes.Claim
	for i := range w.Spec.Volumes {
		switch v := &w.Spec.Volumes[i]; {
		case slices.ContainsFunc(w.ClaimTemplates, func(claim corev1.PersistentVolumeClaim) bool { return claim.Name == v.Name }):
		case v.PersistentVolumeClaim != nil:
			shared = append(shared, volumes.Claim{Name: v.PersistentVolumeClaim.ClaimName})
		case v.Ephemeral != nil:
			shared = append(shared, volumes.Claim{Name: w.Name + "-*-" + v.Name, Template: &rules.OrEmpty(v.Ephemeral.VolumeClaimTemplate).Spec})
		case v.AWSElasticBlockStore != nil:
			doubt("the volume " + suggest.Quote(v.Name) + " ties its pod to a zone that is not known")
		}
	}
	add := func(count int64, ordinal string) {
		claims := slices.Clip(shared)
		for i := range w.ClaimTemplates {
			claims = append(claims, volumes.Claim{Name: w.ClaimTemplates[i].Name + "-" + w.Name + "-" + ordinal, Template: &w.ClaimTemplates[i].Spec})
		}
		place, doubts := c.running.Volumes.Place(w.namespace(), claims, volumes.Planned)
		for _, why := range doubts {
			doubt(why)
		}
		parts = append(parts, solver.Part{Pods: count, Volumes: place})
	}
	var claimed []int64
	for i := range w.ClaimTemplates {
		claimed = append(claimed, c.running.Volumes.Ordinals(w.namespace(), w.ClaimTemplates[i].Name+"-"+w.Name)...)
	}
	slices.Sort(claimed)
	for _, ordinal := range slices.Compact(claimed) {
		if ordinal >= w.FirstOrdinal && ordinal-w.FirstOrdinal < w.Pods {
			add(1, strconv.FormatInt(ordinal, 10))
		}
	}
	if rest := w.Pods - int64(len(parts)); rest > 0 || parts == nil {
		add(rest, "*")
	}
	return parts
}
