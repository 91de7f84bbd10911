package fit

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/quantity"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/karpenter"
)

// ec2Machines is what Karpenter on AWS makes of instance types, under one node class.
type ec2Machines struct {
	group      string // of the labels
	family     karpenter.AMIFamily
	windows    bool
	mayReserve bool // the class selects capacity reservations

	needsNesting, needsNitro bool
	interfaces               []karpenter.NetworkInterface

	disk       int64
	localDisks bool // pods get them in place of the disk

	maxPods                      int64 // -1 if not set
	podsPerCore, podsCeiling     int64
	kubeReserved, systemReserved map[int]int64 // by resource
	evictMemory, evictStorage    threshold
}

// threshold is the free amount below which the kubelet evicts pods: an amount, or else a percentage.
type threshold struct {
	amount  int64
	percent float64
}

// newEC2Machines reads a class. What it cannot model becomes a warning of the pool.
func newEC2Machines(class *karpenter.EC2NodeClassSpec, pool *Pool) *ec2Machines {
	class = class.DeepCopy()
	m := &ec2Machines{
		group:        awsGroup,
		family:       class.Family(),
		windows:      windowsBuilds[class.Family()] != "",
		mayReserve:   len(class.CapacityReservationSelectorTerms) > 0,
		needsNesting: rules.OrEmpty(class.CPUOptions).NestedVirtualization == karpenter.SwitchEnabled,
		needsNitro:   class.ConnectionTracking != nil,
		interfaces:   class.NetworkInterfaces,
		maxPods:      -1,
		localDisks:   class.InstanceStorePolicy == "RAID0",
	}
	m.disk = m.podDisk(class.BlockDeviceMappings)
	notModelled := func(path, why string) { pool.warn(code.NotModelled, "spec.%s of its class: %s", path, why) }
	if m.mayReserve {
		notModelled("capacityReservationSelectorTerms", noReservations)
	}
	if class.PlacementGroupSelector != nil {
		notModelled("placementGroupSelector", "the group may rule out some types and zones")
	}
	if *rules.OrEmpty(rules.OrEmpty(class.EnclaveOptions).Enabled) {
		notModelled("enclaveOptions", "not every type can run an enclave")
	}
	m.readKubelet(rules.OrEmpty(class.Kubelet), notModelled)
	return m
}

// podDisk returns the size of the volume on which pods live.
func (m *ec2Machines) podDisk(mappings []karpenter.BlockDeviceMapping) int64 {
	device, size := "/dev/xvda", int64(20*gibibyte)
	switch {
	case m.windows:
		device, size = "/dev/sda1", 50*gibibyte
	case m.family == karpenter.AMIFamilyBottlerocket:
		device = "/dev/xvdb"
	}
	root := slices.IndexFunc(mappings, func(b karpenter.BlockDeviceMapping) bool { return *rules.OrEmpty(b.RootVolume) })
	usual := slices.IndexFunc(mappings, func(b karpenter.BlockDeviceMapping) bool { return *rules.OrEmpty(b.DeviceName) == device })
	if m.family == karpenter.AMIFamilyCustom {
		usual = len(mappings) - 1
	}
	for _, i := range []int{root, usual} {
		if i >= 0 && mappings[i].EBS != nil {
			if given, err := mappings[i].EBS.VolumeSize.Parse(); err == nil {
				return amountOf(given)
			}
		}
	}
	return size
}

func (m *ec2Machines) readKubelet(kubelet *karpenter.KubeletConfiguration, notModelled func(path, why string)) {
	const unread = "it is no plain number, so the default is assumed"
	if limit := kubelet.MaxPods; limit != nil && limit.Type == intstr.Int {
		m.maxPods = max(int64(limit.IntVal), 0)
	} else if limit != nil {
		notModelled("kubelet.maxPods", unread)
	}
	if m.family != karpenter.AMIFamilyBottlerocket {
		m.podsPerCore = int64(*rules.OrEmpty(kubelet.PodsPerCore))
	}

	reserved := func(name string, given map[string]string) map[int]int64 {
		read := map[int]int64{}
		for res := range resStorage + 1 {
			if text, ok := given[string(resourceNames[res])]; ok {
				if amount, err := quantity.Parse(text); err == nil {
					read[res] = amountOf(amount)
				} else {
					notModelled("kubelet."+name+"["+string(resourceNames[res])+"]", unread)
				}
			}
		}
		return read
	}
	m.kubeReserved, m.systemReserved = reserved("kubeReserved", kubelet.KubeReserved), reserved("systemReserved", kubelet.SystemReserved)

	eviction := func(signal string, usual threshold) threshold {
		text, given := kubelet.EvictionHard[signal]
		read, ok := parseThreshold(text)
		if ok {
			return read
		}
		if given {
			notModelled("kubelet.evictionHard["+signal+"]", unread)
		}
		return usual
	}
	m.evictMemory = eviction("memory.available", threshold{amount: 100 * mebibyte})
	m.evictStorage = eviction("nodefs.available", threshold{percent: 10})

	if _, given := kubelet.Other["reservedSystemCPUs"]; given {
		notModelled("kubelet.reservedSystemCPUs", "pods may have less CPU than this answer counts on")
	}
}

func parseThreshold(text string) (threshold, bool) {
	number, isPercent := strings.CutSuffix(text, "%")
	if !isPercent {
		amount, err := quantity.Parse(text)
		return threshold{amount: amountOf(amount)}, err == nil
	}
	percent, err := strconv.ParseFloat(number, 64)
	if percent == 100 { // which switches it off
		percent = 0
	}
	return threshold{percent: percent}, err == nil && percent >= 0 && percent < 100
}

func (m *ec2Machines) offers(t *InstanceType) bool {
	switch {
	case !wholeMachines{}.offers(t),
		!slices.Contains(t.UsageClasses, "on-demand") && !slices.Contains(t.UsageClasses, "spot"),
		m.family == karpenter.AMIFamilyAL2023 && strings.HasPrefix(t.Name, "a1."),
		m.needsNesting && !t.NestedVirtualization,
		m.needsNitro && t.Hypervisor != "nitro":
		return false
	}
	for _, nic := range m.interfaces {
		card := int(*rules.OrEmpty(nic.NetworkCardIndex))
		if !t.ENA || card < 0 || card >= len(t.NetworkCards) || int64(*rules.OrEmpty(nic.DeviceIndex)) >= t.NetworkCards[card] {
			return false
		}
	}
	all, _ := m.fabricInterfaces()
	return all <= t.EFAInterfaces
}

// fabricInterfaces counts the class's interfaces that carry EFA traffic alone.
func (m *ec2Machines) fabricInterfaces() (all, onFirstCard int64) {
	for _, nic := range m.interfaces {
		if nic.InterfaceType == karpenter.InterfaceTypeEFAOnly {
			all++
			if *rules.OrEmpty(nic.NetworkCardIndex) == 0 {
				onFirstCard++
			}
		}
	}
	return all, onFirstCard
}
