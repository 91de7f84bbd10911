package machines

import (
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/scheduling/fit/instance"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
)

// Whole reserves nothing, and has Kubernetes's standard labels.
type Whole struct{}

// Offers implements Machines.
func (Whole) Offers(t *instance.Type) bool {
	return Architecture(t) != "" && slices.Contains(t.VirtualizationTypes, "hvm")
}

// Label implements Machines.
func (Whole) Label(key string) (Label, bool) {
	switch key {
	case corev1.LabelInstanceTypeStable:
		return Label{Trait: Name}, true
	case corev1.LabelArchStable:
		return Label{Trait: architecture}, true
	case corev1.LabelOSStable:
		return Label{Values: []string{"linux"}}, true
	}
	return Label{Hidden: strings.HasPrefix(key, "topology.k8s.aws/")}, false
}

// Size implements Machines.
func (Whole) Size(t *instance.Type) (capacity, allocatable amount.List) {
	return AllOf(t), AllOf(t)
}

// Addresses implements Machines.
func (Whole) Addresses(*instance.Type) int64 { return math.MaxInt32 }

// LargerDisk implements Machines.
func (Whole) LargerDisk() string { return "give the nodes a larger disk" }

// Key implements Machines.
func (Whole) Key() string { return "whole" }

// Architecture returns Kubernetes's name for the processor, or "" for one that runs no node, such as a Mac.
func Architecture(t *instance.Type) string {
	for _, name := range t.Architectures {
		switch name {
		case "x86_64":
			return "amd64"
		case "arm64":
			return name
		}
	}
	return ""
}

// AllOf returns all that a type has, with nothing taken off. How much
// storage and how many pods a node has is for its system to say.
func AllOf(t *instance.Type) amount.List {
	a := amount.List{
		amount.CPU: t.VCPUs * amount.Whole, amount.Memory: t.MemoryMiB * amount.Mebibyte, amount.EFA: t.EFAInterfaces * amount.Whole,
		amount.Storage: amount.Plenty, amount.Pods: amount.Plenty, amount.Nodes: amount.Whole,
	}
	for i := range t.Devices {
		switch d := &t.Devices[i]; {
		case d.Kind == instance.Neuron:
			a[amount.Neuron] += d.Count * amount.Whole
			a[amount.NeuronCore] += d.Count * d.Cores * amount.Whole
		case d.Kind != instance.GPU:
		case d.Manufacturer == "NVIDIA":
			a[amount.NVIDIA] += d.Count * amount.Whole
		case d.Manufacturer == "AMD":
			a[amount.AMD] += d.Count * amount.Whole
		case d.Manufacturer == "Habana":
			a[amount.Gaudi] += d.Count * amount.Whole
		}
	}
	return a
}
