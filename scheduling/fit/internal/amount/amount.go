// Package amount counts the resources of pods and nodes in plain integers.
package amount

import (
	"math/bits"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// The resources that a node can have, as places in a List.
const (
	CPU = iota
	Memory
	Storage
	Pods
	NVIDIA
	AMD
	Neuron
	NeuronCore
	Gaudi
	EFA
	Addresses
	Nodes // only a limit counts it
	count
)

// Names has the name of each resource.
var Names = [count]corev1.ResourceName{
	corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage, corev1.ResourcePods,
	"nvidia.com/gpu", "amd.com/gpu", "aws.amazon.com/neuron", "aws.amazon.com/neuroncore", "habana.ai/gaudi",
	"vpc.amazonaws.com/efa", "vpc.amazonaws.com/PrivateIPv4Address", "nodes",
}

// Resource returns the place of a resource in a List, or -1 if no node has it.
func Resource(name corev1.ResourceName) int { return slices.Index(Names[:], name) }

// List holds each resource in thousandths, as fine as Kubernetes keeps a request.
type List [count]int64

// Units, in thousandths.
const (
	Whole    = 1000
	Mebibyte = Whole << 20
	Gibibyte = Whole << 30
	Gigabyte = Whole * 1_000_000_000

	// Plenty stands for any amount beyond it. It is more than any machine has, and three of it fit in 64 bits.
	Plenty = 1 << 61
)

// Of returns a quantity in thousandths, rounded up.
func Of(q resource.Quantity) int64 {
	if size := q.AsApproximateFloat64(); size >= Plenty/Whole || size <= -Plenty/Whole {
		return int64(q.Sign()) * Plenty
	}
	return q.MilliValue()
}

// Take subtracts other, and stops far below zero rather than overflow.
func (a *List) Take(other *List) {
	for r := range a {
		a[r] = max(a[r]-other[r], -Plenty)
	}
}

// Overdrawn reports whether some amount is below zero.
func (a *List) Overdrawn() bool {
	return slices.ContainsFunc(a[:], func(amount int64) bool { return amount < 0 })
}

// Spell words an amount of a resource, as in 1930m or 6903Mi. Bytes that are no
// round number are cut to whole Mi, which never promises too much room.
func Spell(res int, amount int64) string {
	switch {
	case amount >= Plenty:
		return "over 2P"
	case res != Memory && res != Storage || amount%Whole != 0 && amount < Mebibyte:
		return resource.NewMilliQuantity(amount, resource.DecimalSI).String()
	case amount%Mebibyte != 0 && amount%(Gigabyte/1000) == 0:
		return resource.NewQuantity(amount/Whole, resource.DecimalSI).String()
	case amount > Mebibyte:
		amount -= amount % Mebibyte
	}
	return resource.NewQuantity(amount/Whole, resource.BinarySI).String()
}

// SpellNeed rounds bytes up, so that a need never reads as equal to the room that it exceeds.
func SpellNeed(res int, amount int64) string {
	if (res == Memory || res == Storage) && amount > Mebibyte && amount%(Gigabyte/1000) != 0 && amount < Plenty {
		amount += (Mebibyte - amount%Mebibyte) % Mebibyte
	}
	return Spell(res, amount)
}

// Quantity writes an amount exactly. A whole count is its digits, where Kubernetes would write 1k.
func Quantity(res int, amount int64) string {
	switch {
	case amount%Whole != 0:
		return resource.NewMilliQuantity(amount, resource.DecimalSI).String()
	case res == Memory || res == Storage:
		return resource.NewQuantity(amount/Whole, resource.BinarySI).String()
	}
	return strconv.FormatInt(amount/Whole, 10)
}

// Add adds other so many times, and stops at Plenty rather than overflow. No amount of other is below zero.
func (a *List) Add(other *List, times int64) {
	for r, each := range other {
		if each != 0 {
			a[r] = min(a[r]+Times(each, times), Plenty)
		}
	}
}

// Times multiplies an amount by a count, up to Plenty.
func Times(each, count int64) int64 {
	if high, low := bits.Mul64(uint64(each), uint64(count)); high == 0 && low < Plenty {
		return int64(low)
	}
	return Plenty
}

// Extra holds, in thousandths, the resources that no instance type has, such as huge pages.
type Extra map[corev1.ResourceName]int64

// Read sorts Kubernetes's list into the resources that instance types have and the rest, which is nil if there is none.
func Read(list corev1.ResourceList) (known List, extra Extra) {
	for name, q := range list {
		if res := Resource(name); res >= 0 && res != Nodes {
			known[res] = Of(q)
		} else if !q.IsZero() {
			if extra == nil {
				extra = Extra{}
			}
			extra[name] = Of(q)
		}
	}
	return known, extra
}
