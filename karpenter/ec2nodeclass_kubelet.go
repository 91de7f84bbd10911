package karpenter

import (
	"encoding/json"

	"k8s.io/apimachinery/pkg/util/intstr"
)

// +kubebuilder:pruning:PreserveUnknownFields

// KubeletConfiguration is the settings of a node's kubelet. Those that Karpenter
// reads have a field each. What is left out, the family's image decides.
type KubeletConfiguration struct {
	// MaxPods is the most pods on a node, by default as many as its network
	// interfaces have addresses for. A string is a CEL expression.
	MaxPods *intstr.IntOrString `json:"maxPods,omitempty" nodespec:"tighten=lower implied"`
	// PodsPerCore is the most pods for each vCPU. 0, the default, sets no limit.
	PodsPerCore *int32 `json:"podsPerCore,omitempty" rules:"min=0"`
	// KubeReserved keeps cpu, memory, ephemeral-storage or pid back for the
	// kubelet and the container runtime. An amount that is no quantity is a CEL expression.
	KubeReserved map[string]string `json:"kubeReserved,omitzero" nodespec:"presence"`
	// SystemReserved is the same for the operating system.
	SystemReserved map[string]string `json:"systemReserved,omitzero" nodespec:"presence"`
	// EvictionHard evicts pods as soon as a signal, such as memory.available,
	// falls below a quantity or a percentage.
	EvictionHard map[string]string `json:"evictionHard,omitzero" nodespec:"presence"`
	// EvictionSoft is the same, but waits for the signal's grace period.
	EvictionSoft map[string]string `json:"evictionSoft,omitzero" nodespec:"presence,reads=soft-eviction:evictionSoftGracePeriod"`
	// EvictionSoftGracePeriod has a Go duration, as in 1m30s, for just the signals of EvictionSoft.
	EvictionSoftGracePeriod map[string]string `json:"evictionSoftGracePeriod,omitzero" nodespec:"presence,reads=soft-eviction:evictionSoft"`
	// EvictionMaxPodGracePeriod is in seconds: the longest that a pod may take to stop in a soft eviction.
	EvictionMaxPodGracePeriod *int32 `json:"evictionMaxPodGracePeriod,omitempty"`
	// ImageGCHighThresholdPercent is how full the disk is when unused images start to go.
	ImageGCHighThresholdPercent *int32 `json:"imageGCHighThresholdPercent,omitempty" rules:"min=0,max=100" nodespec:"reads=imageGCLowThresholdPercent"`
	// ImageGCLowThresholdPercent is how full it is when they stop. It must be the lower of the two.
	ImageGCLowThresholdPercent *int32 `json:"imageGCLowThresholdPercent,omitempty" rules:"min=0,max=100"`
	// ClusterDNS are the addresses of the cluster's DNS servers.
	ClusterDNS []string `json:"clusterDNS,omitzero" nodespec:"presence"`
	// CPUCFSQuota holds containers to their CPU limits.
	CPUCFSQuota *bool `json:"cpuCFSQuota,omitempty"`

	// Other holds every other field of the kubelet's own configuration, as it is
	// written. In JSON they stand beside the fields above. They need release
	// 1.15, and the family AL2023 or Custom.
	Other map[string]json.RawMessage `json:"-" nodespec:"rest"`
}
