package fit

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// The resources that a node can have, as places in amounts.
const (
	resCPU = iota
	resMemory
	resStorage
	resPods
	resNVIDIA
	resAMD
	resNeuron
	resNeuronCore
	resGaudi
	resEFA
	resAddresses
	resNodes // only a limit counts it
	resourceCount
)

var resourceNames = [resourceCount]corev1.ResourceName{
	corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage, corev1.ResourcePods,
	"nvidia.com/gpu", "amd.com/gpu", "aws.amazon.com/neuron", "aws.amazon.com/neuroncore", "habana.ai/gaudi",
	"vpc.amazonaws.com/efa", "vpc.amazonaws.com/PrivateIPv4Address", "nodes",
}

// resourceOf returns the place of a resource in amounts, or -1 if no node has it.
func resourceOf(name corev1.ResourceName) int { return slices.Index(resourceNames[:], name) }

// amounts holds each resource in thousandths, as fine as Kubernetes keeps a request.
type amounts [resourceCount]int64

const (
	whole    = 1000
	mebibyte = whole << 20
	gibibyte = whole << 30
	gigabyte = whole * 1_000_000_000

	// plenty stands for any amount beyond it. It is more than any machine has, and three of it fit in 64 bits.
	plenty = 1 << 61
)

// amountOf returns a quantity in thousandths, rounded up.
func amountOf(q resource.Quantity) int64 {
	if size := q.AsApproximateFloat64(); size >= plenty/whole || size <= -plenty/whole {
		return int64(q.Sign()) * plenty
	}
	return q.MilliValue()
}

// take subtracts other, and stops far below zero rather than overflow.
func (a *amounts) take(other *amounts) {
	for r := range a {
		a[r] = max(a[r]-other[r], -plenty)
	}
}

func (a *amounts) overdrawn() bool {
	return slices.ContainsFunc(a[:], func(amount int64) bool { return amount < 0 })
}

// wholeMachine returns all that a type has, with nothing taken off. How much
// storage and how many pods a node has is for its system to say.
func wholeMachine(t *InstanceType) amounts {
	a := amounts{
		resCPU: t.VCPUs * whole, resMemory: t.MemoryMiB * mebibyte, resEFA: t.EFAInterfaces * whole,
		resStorage: plenty, resPods: plenty, resNodes: whole,
	}
	for i := range t.Devices {
		switch d := &t.Devices[i]; {
		case d.Kind == DeviceNeuron:
			a[resNeuron] += d.Count * whole
			a[resNeuronCore] += d.Count * d.Cores * whole
		case d.Kind != DeviceGPU:
		case d.Manufacturer == "NVIDIA":
			a[resNVIDIA] += d.Count * whole
		case d.Manufacturer == "AMD":
			a[resAMD] += d.Count * whole
		case d.Manufacturer == "Habana":
			a[resGaudi] += d.Count * whole
		}
	}
	return a
}

// spell words an amount of a resource, as in 1930m or 6903Mi. Bytes that are no
// round number are cut to whole Mi, which never promises too much room.
func spell(res int, amount int64) string {
	switch {
	case amount >= plenty:
		return "over 2P"
	case res != resMemory && res != resStorage || amount%whole != 0 && amount < mebibyte:
		return resource.NewMilliQuantity(amount, resource.DecimalSI).String()
	case amount%mebibyte != 0 && amount%(gigabyte/1000) == 0:
		return resource.NewQuantity(amount/whole, resource.DecimalSI).String()
	case amount > mebibyte:
		amount -= amount % mebibyte
	}
	return resource.NewQuantity(amount/whole, resource.BinarySI).String()
}
