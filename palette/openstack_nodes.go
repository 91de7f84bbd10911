package palette

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
)

// The promoted methods would panic on a nil pool, so the pool has its own.

// NodeTaints is as [MachinePool.NodeTaints].
func (p *OpenStackMachinePool) NodeTaints() []nodespec.Taint {
	return rules.OrEmpty(p).MachinePool.NodeTaints()
}

// NodeLabels is as [MachinePool.NodeLabels].
func (p *OpenStackMachinePool) NodeLabels() map[string]string {
	return rules.OrEmpty(p).MachinePool.NodeLabels()
}
