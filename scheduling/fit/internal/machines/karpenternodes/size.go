package karpenternodes

import (
	"math"

	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit/instance"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines"
)

// The figures in this file are Karpenter's estimates, with its default options.
const (
	hypervisorShare = 0.075 // of the memory
	gravitonMiB     = 64    // which the kernel sets aside

	kubeletMiB, kubeletMiBPerPod = 255, 11

	windowsPods = 110
)

func (m *ec2Machines) Size(t *instance.Type) (capacity, allocatable amount.List) {
	capacity = machines.AllOf(t)
	capacity[amount.Memory], capacity[amount.Storage] = usableMiB(t)*amount.Mebibyte, m.disk
	if m.localDisks && t.LocalDiskGB > 0 {
		capacity[amount.Storage] = t.LocalDiskGB * amount.Gigabyte
	}
	if m.windows && machines.Architecture(t) == "amd64" {
		capacity[amount.Addresses] = (t.AddressesPerInterface - 1) * amount.Whole
	}
	if m.interfaces != nil {
		fabric, _ := m.fabricInterfaces()
		capacity[amount.EFA] = fabric * amount.Whole
	}
	addressed := m.Addresses(t)
	pods := m.pods(t, addressed)
	capacity[amount.Pods] = pods * amount.Whole

	// Amazon Linux keeps memory for every pod that could get an address, whatever maxPods says.
	if !m.windows && m.family != karpenter.AMIFamilyBottlerocket {
		pods = addressed
	}
	kept := amount.List{amount.CPU: kubeletCPU(t.VCPUs), amount.Memory: min(kubeletMiB+kubeletMiBPerPod*pods, amount.Plenty/amount.Mebibyte) * amount.Mebibyte, amount.Storage: amount.Gibibyte}
	for res := range amount.Storage + 1 {
		if given, ok := m.kubeReserved[res]; ok {
			kept[res] = given
		}
		kept[res] += m.systemReserved[res]
	}
	kept[amount.Memory] += m.evictMemory.of(capacity[amount.Memory])
	kept[amount.Storage] += m.evictStorage.of(capacity[amount.Storage])
	allocatable = capacity
	allocatable.Take(&kept)
	return capacity, allocatable
}

func (m *ec2Machines) Addresses(t *instance.Type) int64 {
	_, fabricOnFirstCard := m.fabricInterfaces()
	if interfaces := t.NetworkCards[t.DefaultNetworkCard] - fabricOnFirstCard; interfaces > 0 {
		return interfaces*(t.AddressesPerInterface-1) + 2
	}
	return 0
}

func (m *ec2Machines) pods(t *instance.Type, addressed int64) int64 {
	pods := max(addressed, m.podsFloor)
	switch {
	case m.maxPods >= 0:
		pods = m.maxPods
	case m.windows:
		pods = windowsPods
	case m.podsCeiling > 0:
		pods = min(pods, m.podsCeiling)
	}
	if m.podsPerCore > 0 {
		return min(pods, m.podsPerCore*t.VCPUs)
	}
	return pods
}

func usableMiB(t *instance.Type) int64 {
	size := t.MemoryMiB
	if t.Architectures[0] == "arm64" {
		size -= gravitonMiB
	}
	return size - int64(math.Ceil(float64(size)*hypervisorShare))
}

// kubeletCPU is in millicores: 6% of the first core, 1% of the second, 0.5% of the next two and 0.25% of the rest.
func kubeletCPU(cores int64) int64 {
	return 60 + 10*min(cores-1, 1) + 5*min(max(cores-2, 0), 2) + max(cores-4, 0)*5/2
}

func (t threshold) of(capacity int64) int64 {
	return t.amount + int64(math.Ceil(float64(capacity/amount.Whole)/100*t.percent))*amount.Whole
}
