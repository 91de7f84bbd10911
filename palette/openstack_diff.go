package palette

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/rules"
)

// Diff returns what differs in meaning from old, and what that does to nodes.
//
// A change of the machine repaves the pool, which is [nodespec.ImpactRoll]: its
// flavor, disk, image, architecture, zones, subnet or kubeadm configuration.
// Sizes, labels, taints and the update strategy change in place.
func (p *OpenStackMachinePool) Diff(old *OpenStackMachinePool) []nodespec.Change {
	changes := diff.Changes(old.withoutTaintTimes(), p.withoutTaintTimes())
	for i, c := range changes {
		if c.Path == "skipK8sUpgrade" && rules.OrEmpty(p).SkipK8sUpgrade == SkipK8sUpgradeEnabled {
			changes[i].Impact = nodespec.ImpactInPlace // only catching up repaves
		}
	}
	return changes
}

// withoutTaintTimes returns a copy without the times that the API adds to taints.
func (p *OpenStackMachinePool) withoutTaintTimes() *OpenStackMachinePool {
	p = rules.OrEmpty(p).DeepCopy()
	for i := range p.Taints {
		p.Taints[i].TimeAdded = nil
	}
	return p
}
