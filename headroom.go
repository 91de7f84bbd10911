package nodespec

import (
	"fmt"
	"math"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/rules"
)

const mebibyte = 1 << 20

// A unit outside these bounds is too small for a pod or too large for a node,
// and reads well in another unit.
const (
	leastMillicores = 50
	mostMillicores  = 1_000_000
	leastMiB        = 64
	mostMiB         = 2 << 20
)

// +kubebuilder:object:generate=true

// Headroom is spare room that a cluster keeps, so that new pods need not wait
// for a node: a number of equal units, each of which fits on one node.
type Headroom struct {
	// CPUPerUnit is in millicores, 1000 to a vCPU. The default is none.
	CPUPerUnit *int64 `json:"cpuPerUnit,omitempty" rules:"min=0"`
	// MemoryPerUnit is in MiB. The default is none.
	MemoryPerUnit *int64 `json:"memoryPerUnit,omitempty" rules:"min=0"`
	// GPUPerUnit is in whole GPUs. The default is none.
	GPUPerUnit *int64 `json:"gpuPerUnit,omitempty" rules:"min=0"`
	// NumOfUnits is how many units to keep. Only a cluster's own headroom may leave it out.
	NumOfUnits *int64 `json:"numOfUnits,omitempty" rules:"min=0"`
}

// +kubebuilder:object:generate=true

// Resources is an amount of compute, in Kubernetes's quantities.
type Resources struct {
	// CPU is in cores.
	CPU resource.Quantity `json:"cpu"`
	// Memory is in bytes.
	Memory resource.Quantity `json:"memory"`
	// GPU is in whole GPUs.
	GPU resource.Quantity `json:"gpu"`
}

// NewHeadroom returns a headroom whose units each hold unit, such as a pod's
// requests. It rounds up to whole millicores, MiB and GPUs, and leaves out what
// is zero. It fails on a negative amount, and on 9e18 or more millicores, bytes
// or GPUs.
func NewHeadroom(units int64, unit Resources) (Headroom, error) {
	if units < 0 {
		return Headroom{}, fmt.Errorf("%d units of headroom: must be at least 0", units)
	}
	h := Headroom{NumOfUnits: &units}
	for _, r := range []struct {
		name   string
		amount resource.Quantity
		scale  resource.Scale
		size   int64
		field  **int64
	}{
		{"CPU", unit.CPU, resource.Milli, 1, &h.CPUPerUnit},
		{"memory", unit.Memory, 0, mebibyte, &h.MemoryPerUnit},
		{"GPU", unit.GPU, 0, 1, &h.GPUPerUnit},
	} {
		if r.amount.IsZero() {
			continue
		}
		// A float is enough to bound it, and unlike Cmp is quick at any exponent.
		amount, limit := r.amount.AsApproximateFloat64(), 9e18*math.Pow10(int(r.scale))
		if r.amount.Sign() < 0 || !(amount < limit) {
			return Headroom{}, fmt.Errorf("%s of %g in a unit of headroom: must be at least 0 and below %g", r.name, amount, limit)
		}
		*r.field = new((r.amount.ScaledValue(r.scale) + r.size - 1) / r.size)
	}
	return h, nil
}

// TotalHeadroom returns what all the units of all the headrooms reserve
// together. It is exact at any size.
func TotalHeadroom(headrooms ...Headroom) Resources {
	total := func(perUnit func(*Headroom) *int64, one *resource.Quantity) resource.Quantity {
		sum := resource.Quantity{Format: one.Format}
		for i := range headrooms {
			amount := one.DeepCopy()
			amount.Mul(*rules.OrEmpty(perUnit(&headrooms[i])))
			amount.Mul(*rules.OrEmpty(headrooms[i].NumOfUnits))
			sum.Add(amount)
		}
		// Past its largest suffix, a quantity prints wrongly in the other formats.
		if math.Abs(sum.AsApproximateFloat64()) >= math.MaxInt64 {
			sum.Format = resource.DecimalExponent
		}
		return sum
	}
	return Resources{
		CPU:    total(func(h *Headroom) *int64 { return h.CPUPerUnit }, resource.NewMilliQuantity(1, resource.DecimalSI)),
		Memory: total(func(h *Headroom) *int64 { return h.MemoryPerUnit }, resource.NewQuantity(mebibyte, resource.BinarySI)),
		GPU:    total(func(h *Headroom) *int64 { return h.GPUPerUnit }, resource.NewQuantity(1, resource.DecimalSI)),
	}
}

// String returns the amounts as "cpu=2500m memory=4Gi gpu=0".
func (r Resources) String() string {
	return fmt.Sprintf("cpu=%s memory=%s gpu=%s", &r.CPU, &r.Memory, &r.GPU)
}

// ValidateAt checks that the units are counted, and that no number is
// negative. The errors stand below path.
func (h *Headroom) ValidateAt(path *field.Path) field.ErrorList {
	errs := rules.Tags(h, path)
	if h == nil || h.NumOfUnits == nil {
		errs = append(errs, field.Required(path.Child("numOfUnits"), "must be at least 0").WithOrigin("required"))
	}
	return errs
}

// LintAt finds a slip of units, such as cores for millicores or GiB for MiB
// (suspect-unit), and a headroom that reserves nothing (empty-headroom). Zero
// units are a way to switch it off, and earn no warning. The warnings stand
// below path.
func (h *Headroom) LintAt(path *field.Path) []Warning {
	const suspectUnit, empty = code.SuspectUnit, code.EmptyHeadroom
	h = rules.OrEmpty(h)
	cpu, memory := *rules.OrEmpty(h.CPUPerUnit), *rules.OrEmpty(h.MemoryPerUnit)
	var w lint.List
	switch {
	case cpu > 0 && cpu < leastMillicores:
		w.Add(path.Child("cpuPerUnit"), suspectUnit, "%d is a sliver of one vCPU; for %[1]d whole ones write %d", cpu, cpu*1000)
	case cpu > mostMillicores:
		w.Add(path.Child("cpuPerUnit"), suspectUnit, "%d is about %d vCPUs on one node; one vCPU is 1000", cpu, cpu/1000)
	}
	switch {
	case memory > 0 && memory < leastMiB:
		w.Add(path.Child("memoryPerUnit"), suspectUnit, "%d is in MiB; for %[1]d GiB write %d", memory, memory*1024)
	case memory > mostMiB:
		w.Add(path.Child("memoryPerUnit"), suspectUnit, "%d is in MiB, over 2 TiB on one node; for %[1]d bytes write %d", memory, memory/mebibyte)
	}
	switch sized := cpu != 0 || memory != 0 || *rules.OrEmpty(h.GPUPerUnit) != 0; {
	case !sized && *rules.OrEmpty(h.NumOfUnits) > 0:
		w.Add(path, empty, "the units reserve nothing; give them cpuPerUnit or memoryPerUnit")
	case sized && h.NumOfUnits == nil:
		w.Add(path, empty, "without numOfUnits nothing is reserved")
	}
	return w
}
