package palette

import (
	"maps"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
)

const (
	controlPlaneKey = "node-role.kubernetes.io/control-plane"
	archLabel       = "kubernetes.io/arch"
)

// NodeTaints returns the taints that the pool's nodes carry: the pool's own,
// and on a control plane node-role.kubernetes.io/control-plane:NoSchedule,
// unless UseControlPlaneAsWorker lifts it.
func (p *MachinePool) NodeTaints() []nodespec.Taint {
	p = rules.OrEmpty(p)
	var taints []nodespec.Taint
	for i := range p.Taints {
		taints = append(taints, *p.Taints[i].DeepCopy())
	}
	if valueOf(p.IsControlPlane) && !valueOf(p.UseControlPlaneAsWorker) && !slices.ContainsFunc(taints, isControlPlaneTaint) {
		taints = append(taints, nodespec.Taint{Key: controlPlaneKey, Effect: nodespec.TaintEffectNoSchedule})
	}
	return taints
}

func isControlPlaneTaint(t nodespec.Taint) bool {
	return t.Key == controlPlaneKey && t.Effect == nodespec.TaintEffectNoSchedule
}

// NodeLabels returns the Kubernetes labels that follow from the pool:
// AdditionalLabels, kubernetes.io/arch, and on a control plane
// node-role.kubernetes.io/control-plane. A real node has more, such as its host
// name and zone.
func (p *MachinePool) NodeLabels() map[string]string {
	p = rules.OrEmpty(p)
	labels := make(map[string]string, len(p.AdditionalLabels)+2)
	if valueOf(p.IsControlPlane) {
		labels[controlPlaneKey] = ""
	}
	maps.Copy(labels, p.AdditionalLabels)
	labels[archLabel] = string(p.archType()) // the kubelet insists on this one
	return labels
}
