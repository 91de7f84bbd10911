package fit

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/karpenter"
)

func newAutoModeMachines() *ec2Machines {
	m := newEC2Machines(&karpenter.EC2NodeClassSpec{AMIFamily: karpenter.AMIFamilyBottlerocket}, nil)
	m.group, m.disk, m.podsCeiling = autoModeGroup, 80*gibibyte, 110
	return m
}

// unknownMachines are those of a cloud for which there is no catalogue. They
// stand as one type that holds anything.
type unknownMachines struct{ group string }

func unknownCatalog() *Catalog {
	return &Catalog{types: make([]InstanceType, 1), names: []string{"whatever it is"}}
}

func (unknownMachines) offers(*InstanceType) bool { return true }

func (m unknownMachines) label(key string) (label, bool) {
	switch key {
	case corev1.LabelInstanceTypeStable, corev1.LabelArchStable, corev1.LabelOSStable:
		return label{anyValue: true}, true
	case capacityTypeKey:
		return label{values: []string{"on-demand", "reserved", "spot"}}, true
	}
	domain, _, _ := strings.Cut(key, "/")
	_, cloud, _ := strings.Cut(m.group, ".") // azure.com, which has kubernetes.azure.com too
	if key == corev1.LabelWindowsBuild || domain == m.group || strings.Contains(cloud, ".") && strings.HasSuffix(domain, "."+cloud) {
		return label{notModelled: "the machines of this cloud are not known"}, true
	}
	return label{}, false
}

func (unknownMachines) size(*InstanceType) (capacity, allocatable amounts) {
	for r := range allocatable {
		allocatable[r] = plenty
	}
	return amounts{resNodes: whole}, allocatable
}

func (unknownMachines) keeper() string { return "" }
