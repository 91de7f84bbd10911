package karpenter

import "github.com/nodespec/nodespec"

// AKSKubeletConfiguration is the settings of an AKS node's kubelet.
type AKSKubeletConfiguration struct {
	// CPUManagerPolicy is "static" to give pods cores of their own, or by default "none".
	CPUManagerPolicy string `json:"cpuManagerPolicy,omitempty" rules:"oneof=none static" nodespec:"default=none"`
	// TopologyManagerPolicy says how a pod is aligned with NUMA nodes: "restricted",
	// "best-effort", "single-numa-node", or by default "none".
	TopologyManagerPolicy string `json:"topologyManagerPolicy,omitempty" rules:"oneof=restricted best-effort none single-numa-node" nodespec:"default=none"`
	// CPUCFSQuota holds containers to their CPU limits. It is true by default.
	CPUCFSQuota *bool `json:"cpuCFSQuota,omitempty" nodespec:"default=true"`
	// CPUCFSQuotaPeriod is a Go duration over which those limits count. The default is 100ms.
	CPUCFSQuotaPeriod nodespec.Duration `json:"cpuCFSQuotaPeriod,omitempty" nodespec:"default=100ms"`
	// ImageGCHighThresholdPercent is how full the disk is when unused images start to go. By default AKS decides.
	ImageGCHighThresholdPercent *int32 `json:"imageGCHighThresholdPercent,omitempty" rules:"min=0,max=100" nodespec:"reads=imageGCLowThresholdPercent"`
	// ImageGCLowThresholdPercent is how full it is when they stop. It must be the lower of the two.
	ImageGCLowThresholdPercent *int32 `json:"imageGCLowThresholdPercent,omitempty" rules:"min=0,max=100"`
	// AllowedUnsafeSysctls are the further sysctls that pods may set, by default none. A name may end in *.
	AllowedUnsafeSysctls []string `json:"allowedUnsafeSysctls,omitzero" nodespec:"unordered,presence,tighten=own"`
	// ContainerLogMaxSize is the size at which a log is rotated: a whole number
	// with a unit from K to E, or from Ki to Ei. The default is 50Mi.
	ContainerLogMaxSize string `json:"containerLogMaxSize,omitempty" nodespec:"default=50Mi" pattern:"^[0-9]+[KMGTPE]i?$"`
	// ContainerLogMaxFiles is how many files of a container's log are kept, from 2. The default is 5.
	ContainerLogMaxFiles *int32 `json:"containerLogMaxFiles,omitempty" rules:"min=2" nodespec:"default=5"`
	// PodPidsLimit is the most processes in a pod. By default, and below 1, there is no limit.
	PodPidsLimit *int64 `json:"podPidsLimit,omitempty" nodespec:"tighten=own"`
	// FailSwapOn keeps the kubelet from starting on a node with swap. It must be false beside a swap file.
	FailSwapOn *bool `json:"failSwapOn,omitempty"`
}
