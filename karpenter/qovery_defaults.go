package karpenter

import "cmp"

// Default fills in what Qovery's API would: a max_gpu of 0 in each of the limits,
// the gpu pool's disk size, and that it uses no spot instances. What the other
// pools inherit stays unsaid.
func (q *QoveryParameters) Default() {
	if q == nil {
		return
	}
	for _, pool := range q.pools(nil) {
		if limits := pool.Limits; limits != nil {
			limits.MaxGPU = cmp.Or(limits.MaxGPU, new(int32(0)))
		}
	}
	if gpu := q.Pools.GPUOverride; gpu != nil {
		gpu.SpotEnabled = cmp.Or(gpu.SpotEnabled, new(false))
		gpu.DiskSizeInGiB = cmp.Or(gpu.DiskSizeInGiB, new(int32(100)))
	}
}
