package karpenternodes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/nodespec/nodespec/internal/quantity"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit/instance"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
)

// ec2Machines is what Karpenter on AWS makes of instance types, under one node class.
type ec2Machines struct {
	group      string // of the labels
	family     karpenter.AMIFamily
	windows    bool
	mayReserve bool // the class selects capacity reservations

	needsNesting, needsNitro bool
	interfaces               []karpenter.NetworkInterface
	images                   []pods.Requirements // a type must meet one, if there are any

	disk       int64
	largerDisk string
	localDisks bool // pods get them in place of the disk

	maxPods                      int64 // -1 if not set
	podsPerCore                  int64
	podsFloor, podsCeiling       int64         // of the default
	kubeReserved, systemReserved map[int]int64 // by resource
	evictMemory, evictStorage    threshold
}

// threshold is the free amount below which the kubelet evicts pods: an amount, or else a percentage.
type threshold struct {
	amount  int64
	percent float64
}

// newEC2Machines reads a class, and tells what it cannot model.
func newEC2Machines(class *karpenter.EC2NodeClassSpec, notModelled func(path, why string)) *ec2Machines {
	class = class.DeepCopy()
	m := &ec2Machines{
		group:        AWSGroup,
		family:       class.Family(),
		windows:      windowsBuilds[class.Family()] != "",
		mayReserve:   len(class.CapacityReservationSelectorTerms) > 0,
		needsNesting: rules.OrEmpty(class.CPUOptions).NestedVirtualization == karpenter.SwitchEnabled,
		needsNitro:   class.ConnectionTracking != nil,
		interfaces:   class.NetworkInterfaces,
		maxPods:      -1,
		localDisks:   class.InstanceStorePolicy == "RAID0",
	}
	m.readDisks(class.BlockDeviceMappings)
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
		for res := range amount.Storage + 1 {
			if text, ok := given[string(amount.Names[res])]; ok {
				if size, err := quantity.Parse(text); err == nil {
					read[res] = amount.Of(size)
				} else {
					notModelled("kubelet."+name+"["+string(amount.Names[res])+"]", unread)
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
	m.evictMemory = eviction("memory.available", threshold{amount: 100 * amount.Mebibyte})
	m.evictStorage = eviction("nodefs.available", threshold{percent: 10})

	if _, given := kubelet.Other["reservedSystemCPUs"]; given {
		notModelled("kubelet.reservedSystemCPUs", "pods may have less CPU than this answer counts on")
	}
}

func parseThreshold(text string) (threshold, bool) {
	number, isPercent := strings.CutSuffix(text, "%")
	if !isPercent {
		size, err := quantity.Parse(text)
		return threshold{amount: amount.Of(size)}, err == nil
	}
	percent, err := strconv.ParseFloat(number, 64)
	if percent == 100 { // which switches it off
		percent = 0
	}
	return threshold{percent: percent}, err == nil && percent >= 0 && percent < 100
}

func (m *ec2Machines) Offers(t *instance.Type) bool {
	switch {
	case !machines.Whole{}.Offers(t),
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
	return all <= t.EFAInterfaces && (m.images == nil || slices.ContainsFunc(m.images, func(image pods.Requirements) bool { return m.suits(image, t) }))
}

// suits reports whether a type has the labels that an image asks for.
func (m *ec2Machines) suits(image pods.Requirements, t *instance.Type) bool {
	for _, r := range image {
		l, _ := m.Label(r.Key)
		values := l.Values
		if l.Trait != nil {
			values = l.Trait.Of(t)
		}
		if len(values) == 0 && !r.Allowed.Absent || len(values) > 0 && !slices.ContainsFunc(values, r.Allowed.Has) {
			return false
		}
	}
	return true
}

func (m *ec2Machines) Key() string {
	plain := *m
	plain.interfaces = nil // which has pointers
	key := fmt.Append(nil, plain)
	for _, nic := range m.interfaces {
		key = fmt.Append(key, *rules.OrEmpty(nic.NetworkCardIndex), *rules.OrEmpty(nic.DeviceIndex), nic.InterfaceType)
	}
	return string(strconv.AppendBool(key, m.interfaces == nil))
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
