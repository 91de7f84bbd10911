package karpenter

import "cmp"

// Default fills in what Qovery's API would: the gpu pool's disk size, and that
// it uses no spot instances. What the other pools inherit stays unsaid.
func (q *QoveryParameters) Default() {
	if q == nil || q.Pools.GPUOverride == nil {
		return
	}
	gpu := q.Pools.GPUOverride
	gpu.SpotEnabled = cmp.Or(gpu.SpotEnabled, new(false))
	gpu.DiskSizeInGiB = cmp.Or(gpu.DiskSizeInGiB, new(int32(100)))
}
