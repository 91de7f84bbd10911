package karpenternodes

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/scheduling/fit/instance"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines"
)

// unknownMachines are those of a cloud for which there is no catalogue. They
// stand as one type that holds anything.
type unknownMachines struct {
	machines.Whole
	group string
}

func (unknownMachines) Offers(*instance.Type) bool { return true }

func (m unknownMachines) Label(key string) (machines.Label, bool) {
	switch key {
	case corev1.LabelInstanceTypeStable, corev1.LabelArchStable, corev1.LabelOSStable:
		return machines.Label{AnyValue: true}, true
	case capacityTypeKey:
		return machines.Label{Values: knownValues[capacityTypeKey]}, true
	}
	domain, _, _ := strings.Cut(key, "/")
	_, cloud, _ := strings.Cut(m.group, ".") // azure.com, which has kubernetes.azure.com too
	if key == corev1.LabelWindowsBuild || domain == m.group || strings.Contains(cloud, ".") && strings.HasSuffix(domain, "."+cloud) {
		return machines.Label{NotModelled: "the machines of this cloud are not known"}, true
	}
	return machines.Label{}, false
}

func (unknownMachines) Size(*instance.Type) (capacity, allocatable amount.List) {
	for r := range allocatable {
		allocatable[r] = amount.Plenty
	}
	return amount.List{amount.Nodes: amount.Whole}, allocatable
}

func (unknownMachines) Key() string { return "unknown" }
