package karpenter

// LinuxOSConfiguration is the settings of an AKS node's kernel. What is left out, the image decides.
type LinuxOSConfiguration struct {
	// SwapFileSize is a whole number with a unit from K to E, or from Ki to Ei. It
	// needs the kubelet's FailSwapOn to be false. By default there is no swap file.
	SwapFileSize string `json:"swapFileSize,omitempty" nodespec:"reads=swap-needs-kubelet:kubelet.failSwapOn" pattern:"^[0-9]+[KMGTPE]i?$"`
	// TransparentHugePageEnabled is "always", "madvise" or "never".
	TransparentHugePageEnabled string `json:"transparentHugePageEnabled,omitempty" rules:"oneof=always madvise never"`
	// TransparentHugePageDefrag is one of those, "defer" or "defer+madvise".
	TransparentHugePageDefrag string `json:"transparentHugePageDefrag,omitempty" rules:"oneof=always defer defer+madvise madvise never"`
	// Sysctls are the kernel's parameters.
	Sysctls *Sysctls `json:"sysctls,omitempty" nodespec:"presence"`
}

// Sysctls are the kernel parameters that AKS lets a class set. Each field's tag has its range.
type Sysctls struct {
	// FSAioMaxNr is fs.aio-max-nr.
	FSAioMaxNr *int32 `json:"fsAioMaxNr,omitempty" rules:"min=65536,max=6553500"`
	// FSFileMax is fs.file-max.
	FSFileMax *int32 `json:"fsFileMax,omitempty" rules:"min=8192,max=12000500"`
	// FSInotifyMaxUserWatches is fs.inotify.max_user_watches.
	FSInotifyMaxUserWatches *int32 `json:"fsInotifyMaxUserWatches,omitempty" rules:"min=781250,max=2097152"`
	// FSNrOpen is fs.nr_open.
	FSNrOpen *int32 `json:"fsNrOpen,omitempty" rules:"min=8192,max=20000500"`
	// KernelThreadsMax is kernel.threads-max.
	KernelThreadsMax *int32 `json:"kernelThreadsMax,omitempty" rules:"min=20,max=513785"`
	// NetCoreNetdevMaxBacklog is net.core.netdev_max_backlog.
	NetCoreNetdevMaxBacklog *int32 `json:"netCoreNetdevMaxBacklog,omitempty" rules:"min=1000,max=3240000"`
	// NetCoreOptmemMax is net.core.optmem_max, in bytes.
	NetCoreOptmemMax *int32 `json:"netCoreOptmemMax,omitempty" rules:"min=20480,max=4194304"`
	// NetCoreRmemDefault is net.core.rmem_default, in bytes. It is at most NetCoreRmemMax.
	NetCoreRmemDefault *int32 `json:"netCoreRmemDefault,omitempty" rules:"min=212992,max=134217728" nodespec:"reads=netCoreRmemMax"`
	// NetCoreRmemMax is net.core.rmem_max, in bytes.
	NetCoreRmemMax *int32 `json:"netCoreRmemMax,omitempty" rules:"min=212992,max=134217728"`
	// NetCoreWmemDefault is net.core.wmem_default, in bytes. It is at most NetCoreWmemMax.
	NetCoreWmemDefault *int32 `json:"netCoreWmemDefault,omitempty" rules:"min=212992,max=134217728" nodespec:"reads=netCoreWmemMax"`
	// NetCoreWmemMax is net.core.wmem_max, in bytes.
	NetCoreWmemMax *int32 `json:"netCoreWmemMax,omitempty" rules:"min=212992,max=134217728"`
	// NetCoreSomaxconn is net.core.somaxconn.
	NetCoreSomaxconn *int32 `json:"netCoreSomaxconn,omitempty" rules:"min=4096,max=3240000"`
	// NetIPv4IPLocalPortRange is net.ipv4.ip_local_port_range, as in "32768 60999". The
	// first port is from 1024 to 60999, and the last from 32768 to 65535.
	NetIPv4IPLocalPortRange string `json:"netIPv4IPLocalPortRange,omitempty" pattern:"^[0-9]+ [0-9]+$"`
	// NetIPv4NeighDefaultGcThresh1 is net.ipv4.neigh.default.gc_thresh1. It is at most NetIPv4NeighDefaultGcThresh2.
	NetIPv4NeighDefaultGcThresh1 *int32 `json:"netIPv4NeighDefaultGcThresh1,omitempty" rules:"min=128,max=80000" nodespec:"reads=netIPv4NeighDefaultGcThresh2"`
	// NetIPv4NeighDefaultGcThresh2 is net.ipv4.neigh.default.gc_thresh2. It is at most NetIPv4NeighDefaultGcThresh3.
	NetIPv4NeighDefaultGcThresh2 *int32 `json:"netIPv4NeighDefaultGcThresh2,omitempty" rules:"min=512,max=90000" nodespec:"reads=netIPv4NeighDefaultGcThresh3"`
	// NetIPv4NeighDefaultGcThresh3 is net.ipv4.neigh.default.gc_thresh3.
	NetIPv4NeighDefaultGcThresh3 *int32 `json:"netIPv4NeighDefaultGcThresh3,omitempty" rules:"min=1024,max=100000"`
	// NetIPv4TCPFinTimeout is net.ipv4.tcp_fin_timeout, in seconds.
	NetIPv4TCPFinTimeout *int32 `json:"netIPv4TCPFinTimeout,omitempty" rules:"min=5,max=120"`
	// NetIPv4TCPKeepaliveIntvl is net.ipv4.tcp_keepalive_intvl, in seconds.
	NetIPv4TCPKeepaliveIntvl *int32 `json:"netIPv4TCPKeepaliveIntvl,omitempty" rules:"min=10,max=90"`
	// NetIPv4TCPKeepaliveProbes is net.ipv4.tcp_keepalive_probes.
	NetIPv4TCPKeepaliveProbes *int32 `json:"netIPv4TCPKeepaliveProbes,omitempty" rules:"min=1,max=15"`
	// NetIPv4TCPKeepaliveTime is net.ipv4.tcp_keepalive_time, in seconds.
	NetIPv4TCPKeepaliveTime *int32 `json:"netIPv4TCPKeepaliveTime,omitempty" rules:"min=30,max=432000"`
	// NetIPv4TCPMaxSynBacklog is net.ipv4.tcp_max_syn_backlog.
	NetIPv4TCPMaxSynBacklog *int32 `json:"netIPv4TCPMaxSynBacklog,omitempty" rules:"min=128,max=3240000"`
	// NetIPv4TCPMaxTwBuckets is net.ipv4.tcp_max_tw_buckets.
	NetIPv4TCPMaxTwBuckets *int32 `json:"netIPv4TCPMaxTwBuckets,omitempty" rules:"min=8000,max=1440000"`
	// NetIPv4TCPTwReuse is net.ipv4.tcp_tw_reuse.
	NetIPv4TCPTwReuse *bool `json:"netIPv4TCPTwReuse,omitempty"`
	// NetNetfilterNfConntrackBuckets is net.netfilter.nf_conntrack_buckets.
	NetNetfilterNfConntrackBuckets *int32 `json:"netNetfilterNfConntrackBuckets,omitempty" rules:"min=65536,max=524288"`
	// NetNetfilterNfConntrackMax is net.netfilter.nf_conntrack_max.
	NetNetfilterNfConntrackMax *int32 `json:"netNetfilterNfConntrackMax,omitempty" rules:"min=131072,max=2097152"`
	// VMMaxMapCount is vm.max_map_count.
	VMMaxMapCount *int32 `json:"vmMaxMapCount,omitempty" rules:"min=65530,max=262144"`
	// VMSwappiness is vm.swappiness.
	VMSwappiness *int32 `json:"vmSwappiness,omitempty" rules:"min=0,max=100"`
	// VMVfsCachePressure is vm.vfs_cache_pressure.
	VMVfsCachePressure *int32 `json:"vmVfsCachePressure,omitempty" rules:"min=0,max=100"`
}
