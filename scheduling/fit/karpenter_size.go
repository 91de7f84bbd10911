package fit

import (
	"math"

	"github.com/nodespec/nodespec/karpenter"
)

// The figures in this file are Karpenter's estimates, with its default options.
const (
	hypervisorShare = 0.075 // of the memory
	gravitonMiB     = 64    // which the kernel sets aside

	kubeletMiB, kubeletMiBPerPod = 255, 11

	windowsPods = 110
)

func (m *ec2Machines) keeper() string { return "the kubelet" }

func (m *ec2Machines) size(t *InstanceType) (capacity, allocatable amounts) {
	capacity = wholeMachine(t)
	capacity[resMemory], capacity[resStorage] = usableMiB(t)*mebibyte, m.disk
	if m.localDisks && t.LocalDiskGB > 0 {
		capacity[resStorage] = t.LocalDiskGB * gigabyte
	}
	if m.windows && architectureOf(t) == "amd64" {
		capacity[resAddresses] = (t.AddressesPerInterface - 1) * whole
	}
	fabric, fabricOnFirstCard := m.fabricInterfaces()
	if m.interfaces != nil {
		capacity[resEFA] = fabric * whole
	}
	var addressed int64 // the pods that can get an address
	if interfaces := t.NetworkCards[t.DefaultNetworkCard] - fabricOnFirstCard; interfaces > 0 {
		addressed = interfaces*(t.AddressesPerInterface-1) + 2
	}
	pods := m.pods(t, addressed)
	capacity[resPods] = pods * whole

	// Amazon Linux keeps memory for every pod that could get an address, whatever maxPods says.
	if !m.windows && m.family != karpenter.AMIFamilyBottlerocket {
		pods = addressed
	}
	kept := amounts{resCPU: kubeletCPU(t.VCPUs), resMemory: min(kubeletMiB+kubeletMiBPerPod*pods, plenty/mebibyte) * mebibyte, resStorage: gibibyte}
	for res := range resStorage + 1 {
		if given, ok := m.kubeReserved[res]; ok {
			kept[res] = given
		}
		kept[res] += m.systemReserved[res]
	}
	kept[resMemory] += m.evictMemory.of(capacity[resMemory])
	kept[resStorage] += m.evictStorage.of(capacity[resStorage])
	allocatable = capacity
	allocatable.take(&kept)
	return capacity, allocatable
}

func (m *ec2Machines) pods(t *InstanceType, addressed int64) int64 {
	pods := addressed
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

func usableMiB(t *InstanceType) int64 {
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
	return t.amount + int64(math.Ceil(float64(capacity/whole)/100*t.percent))*whole
}
