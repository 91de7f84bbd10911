package palette

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
)

// InstanceConfig is the server's account of a pool's machine type.
type InstanceConfig struct {
	// Name is the type's.
	Name string `json:"name,omitempty"`
	// Category is the type's class, such as one for general use.
	Category string `json:"category,omitempty"`
	// NumCPUs is in vCPUs.
	NumCPUs *int32 `json:"numCPUs,omitempty" nodespec:"unset=zero"`
	// CPUSet is a second count of processors that some clouds report.
	CPUSet *int64 `json:"cpuSet,omitempty" nodespec:"unset=zero"`
	// MemoryMiB is in MiB.
	MemoryMiB *int64 `json:"memoryMiB,omitempty" nodespec:"unset=zero"`
	// DiskGiB is in GiB.
	DiskGiB *int64 `json:"diskGiB,omitempty" nodespec:"unset=zero"`
}

func lintMemory(w *warnings, path *field.Path, mebibytes int64) {
	const least, most = 256, 64 << 20
	if 0 < mebibytes && mebibytes < least || mebibytes > most {
		w.Add(path, code.SuspectUnit, "%d MiB is no node's memory; 8 GiB is 8192", mebibytes)
	}
}

// lintInstanceType is for the clouds whose schema lets a pool go without one.
func (p *MachinePool) lintInstanceType(w *warnings, path *field.Path, instanceType string) {
	if instanceType == "" && (valueOf(p.Size) > 0 || valueOf(p.MaxSize) > 0) {
		w.Add(path.Child("instanceType"), code.MissingInput, "the pool has nodes, and nothing says of which type")
	}
}
