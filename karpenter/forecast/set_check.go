package forecast

import (
	"fmt"
	"path"
	"slices"

	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/scheduling/fit"
)

const doNotEvict = "karpenter.sh/do-not-evict"

// System has no kinds. It has the rules that tell from files alone what will hold up a roll,
// for a [nodespec.Reader] that also has Karpenter's system. The catalogue is asked for only when it is needed.
func System(catalog func() *fit.Catalog) nodespec.System {
	return nodespec.System{Rules: []nodespec.Rule{
		{Name: "evictions", Check: checkEvictions},
		{Name: "rolls", Diff: func(pass *nodespec.DiffPass) { warnOfHeldRolls(pass, catalog) }},
	}}
}

// evictionCheck says each thing once, though a workload may go to many clusters.
type evictionCheck struct {
	*nodespec.Pass
	manifests map[*nodespec.Object]*manifest
	said      map[nodespec.Place]bool
}

func checkEvictions(pass *nodespec.Pass) {
	c := evictionCheck{pass, readManifests(pass.Set), map[nodespec.Place]bool{}}
	if len(c.manifests) == 0 {
		return
	}
	for _, cluster := range pass.Set.Clusters(isPool) {
		c.check(slices.DeleteFunc(slices.Concat(cluster.Own, cluster.Shared), func(o *nodespec.Object) bool { return c.manifests[o] == nil }))
	}
}

func (c evictionCheck) warn(at nodespec.Place, code, message string, read ...nodespec.Place) {
	if !c.said[at] {
		c.said[at] = true
		c.Report(at.Object, nodespec.Finding{Path: at.Path, Code: code, Message: message}, read...)
	}
}

func (c evictionCheck) check(objects []*nodespec.Object) {
	index, sources, scalers := pdbIndex{}, map[*policyv1.PodDisruptionBudget]*nodespec.Object{}, map[string]*nodespec.Object{}
	for _, o := range objects {
		if m := c.manifests[o]; m.pdb != nil && index.add(m.pdb) == nil {
			sources[m.pdb] = o
		} else if m.target != "" {
			scalers[namespaceOf(o)+" "+m.target] = o
		}
	}
	guarded := map[*nodespec.Object][]*nodespec.Object{}
	for _, o := range objects {
		m := c.manifests[o]
		if m.retired {
			c.warn(nodespec.Place{Object: o, Path: m.template + "metadata.annotations[" + doNotEvict + "]"}, code.RetiredAnnotation,
				"Karpenter v1 ignores this, and evicts the pod; write "+doNotDisrupt)
		}
		if !m.evicted || m.replicas == 0 {
			continue
		}
		var guards []*nodespec.Object
		for _, b := range index.selecting(namespaceOf(o), m.labels) {
			guards = append(guards, sources[b.PodDisruptionBudget])
		}
		guards = meantFor(o, guards)
		for _, guard := range guards {
			guarded[guard] = append(guarded[guard], o)
		}
		if len(guards) > 1 {
			c.warn(nodespec.Place{Object: guards[1], Path: "spec.selector"}, code.TwoPDBs, fmt.Sprintf(
				"this and %s both select the pods of %s, so Kubernetes never evicts them, and a roll stalls at their nodes; let only one select them", titleOf(guards[0]), titleOf(o)),
				append(o.At(m.template+"metadata.labels", "metadata.namespace"), guards[0].At("spec.selector")...)...)
		}
	}
	for _, o := range objects {
		if workloads := meantFor(o, guarded[o]); len(workloads) > 0 {
			c.checkRoom(o, workloads, scalers)
		}
	}
}

// meantFor keeps one of each name, if it can the one in the object's own folder. Its namesakes are for other environments.
func meantFor(o *nodespec.Object, others []*nodespec.Object) []*nodespec.Object {
	var kept []*nodespec.Object
	places := map[[2]string]int{}
	for _, other := range others {
		name := [2]string{other.KubernetesKind, other.Name}
		if i, seen := places[name]; !seen {
			places[name], kept = len(kept), append(kept, other)
		} else if path.Dir(other.File) == path.Dir(o.File) {
			kept[i] = other
		}
	}
	return kept
}

// checkRoom warns of a PodDisruptionBudget that allows no eviction even while all its pods are ready.
func (c evictionCheck) checkRoom(o *nodespec.Object, workloads []*nodespec.Object, scalers map[string]*nodespec.Object) {
	const stalls = "this PodDisruptionBudget allows no eviction of %s, so a roll stalls at those nodes, and they are never consolidated; %s"
	b := pdb{PodDisruptionBudget: c.manifests[o].pdb}
	at := nodespec.Place{Object: o, Path: "spec.minAvailable"}
	if b.Spec.MinAvailable == nil {
		at.Path = "spec.maxUnavailable"
	}
	if b.neverAllows() {
		c.warn(at, code.PDBAllowsNone, fmt.Sprintf(stalls, "the pods of "+titleOf(workloads[0]), "write maxUnavailable: 1"))
		return
	}
	pods, read := 0, []nodespec.Place(nil)
	for _, w := range workloads {
		if !c.manifests[w].replicated && w.KubernetesKind != "Pod" {
			return // the number of its pods is not in the file
		}
		if scaler := scalers[namespaceOf(w)+" "+w.KubernetesKind+" "+w.Name]; scaler != nil {
			pods, read = pods+int(c.manifests[scaler].replicas), append(read, scaler.At("spec.minReplicas", "spec.minReplicaCount")...)
		} else {
			pods, read = pods+int(c.manifests[w].replicas), append(read, w.At("spec.replicas")...)
		}
	}
	if needed, err := intstr.GetScaledValueFromIntOrPercent(b.Spec.MinAvailable, pods, true); err == nil && needed >= pods {
		c.warn(at, code.PDBAllowsNone, fmt.Sprintf(stalls, titleOf(workloads[0])+" while it has "+counted(pods, "pod"), "add a replica, or write maxUnavailable: 1"), read...)
	}
}
