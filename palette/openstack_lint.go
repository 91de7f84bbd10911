package palette

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
)

// Lint returns what is accepted, but surely not meant.
func (p *OpenStackMachinePool) Lint() []nodespec.Warning { return p.LintAt(nil) }

// LintAt is Lint for a pool inside an object of yours. The warnings stand below path.
func (p *OpenStackMachinePool) LintAt(path *field.Path) []nodespec.Warning {
	p = rules.OrEmpty(p)
	w := warnings(p.MachinePool.LintAt(path))
	const leastMiB, mostMiB = 256, 64 << 20
	if memory := valueOf(valueOf(p.FlavorConfig).MemoryMiB); 0 < memory && memory < leastMiB || memory > mostMiB {
		w.Add(path.Child("flavorConfig", "memoryMiB"), code.SuspectUnit, "%d MiB is no node's memory; 8 GiB is 8192", memory)
	}
	return w
}
