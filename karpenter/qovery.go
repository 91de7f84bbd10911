package karpenter

import "github.com/nodespec/nodespec"

// QoveryArchitecture is a CPU architecture as Qovery spells it.
type QoveryArchitecture string

// The architectures.
const (
	// QoveryArchitectureAMD64 is x86-64.
	QoveryArchitectureAMD64 QoveryArchitecture = "AMD64"
	// QoveryArchitectureARM64 is 64-bit Arm.
	QoveryArchitectureARM64 QoveryArchitecture = "ARM64"
)

// QoveryRequirementKey is what a QoveryRequirement narrows.
type QoveryRequirementKey string

// The keys of a requirement.
const (
	// QoveryRequirementKeyInstanceFamily is an EC2 family, such as m7g.
	QoveryRequirementKeyInstanceFamily QoveryRequirementKey = "InstanceFamily"
	// QoveryRequirementKeyInstanceSize is an EC2 size, such as xlarge.
	QoveryRequirementKeyInstanceSize QoveryRequirementKey = "InstanceSize"
	// QoveryRequirementKeyArch is a QoveryArchitecture.
	QoveryRequirementKeyArch QoveryRequirementKey = "Arch"
	// QoveryRequirementKeySKUFamily is an Azure family, such as D.
	QoveryRequirementKeySKUFamily QoveryRequirementKey = "SkuFamily"
	// QoveryRequirementKeySKUVersion is an Azure version, such as 5.
	QoveryRequirementKeySKUVersion QoveryRequirementKey = "SkuVersion"
)

// QoveryWeekday is a day of the week as Qovery spells it.
type QoveryWeekday string

// The days of the week, in UTC.
const (
	QoveryWeekdayMonday    QoveryWeekday = "MONDAY"
	QoveryWeekdayTuesday   QoveryWeekday = "TUESDAY"
	QoveryWeekdayWednesday QoveryWeekday = "WEDNESDAY"
	QoveryWeekdayThursday  QoveryWeekday = "THURSDAY"
	QoveryWeekdayFriday    QoveryWeekday = "FRIDAY"
	QoveryWeekdaySaturday  QoveryWeekday = "SATURDAY"
	QoveryWeekdaySunday    QoveryWeekday = "SUNDAY"
)

// QoveryParameters are the Karpenter settings of a Qovery cluster, with the JSON
// names of Qovery's API.
type QoveryParameters struct {
	// SpotEnabled allows spot instances in the pools that do not say otherwise,
	// but for the gpu pool. Required.
	SpotEnabled *bool `json:"spot_enabled,omitempty" rules:"required" nodespec:"tighten=own with:qovery_node_pools.default_override.spot_enabled with:qovery_node_pools.stable_override.spot_enabled with:qovery_node_pools.gpu_override.spot_enabled with:qovery_node_pools.cronjob_override.spot_enabled"`
	// DiskSizeInGiB is each node's disk in GiB. Required.
	DiskSizeInGiB *int32 `json:"disk_size_in_gib,omitempty" rules:"required,min=0" impact:"roll"`

	QoveryDiskSpeed `json:",inline" impact:"roll"`

	// DefaultServiceArchitecture is what services are built for. Required. It
	// has no part in the pools.
	DefaultServiceArchitecture QoveryArchitecture `json:"default_service_architecture,omitempty" rules:"required,oneof=AMD64 ARM64" nodespec:"reads=contradiction:qovery_node_pools.requirements"`
	// Pools is required.
	Pools QoveryPools `json:"qovery_node_pools,omitzero" retired:"default_public_override: a later engine has it, but Qovery's API reference does not | default_private_override: a later engine has it, but Qovery's API reference does not"`
}

// QoveryDiskSpeed is the speed of each node's disk.
type QoveryDiskSpeed struct {
	// DiskIOPS is operations a second, from 3000 to 16000. By default the cloud chooses.
	DiskIOPS *int32 `json:"disk_iops,omitempty" rules:"min=3000,max=16000"`
	// DiskThroughput is MiB a second, from 125 to 1000. By default the cloud chooses.
	DiskThroughput *int32 `json:"disk_throughput,omitempty" rules:"min=125,max=1000"`
}

// QoveryPools is what a cluster's pools share, and what each does otherwise.
type QoveryPools struct {
	// Requirements narrow the nodes of all pools but gpu. Required; at most 99,
	// since each pool gets one more.
	Requirements []QoveryRequirement `json:"requirements,omitzero" rules:"required,max=99" nodespec:"key=key,reads=contradiction:requirements,tighten=own with:gpu_override.requirements"`
	// StableOverride adjusts the pool for pods that should not be moved.
	StableOverride *QoveryWindowedOverride `json:"stable_override,omitempty"`
	// DefaultOverride adjusts the pool for ordinary pods.
	DefaultOverride *QoveryOverride `json:"default_override,omitempty"`
	// GPUOverride asks for a pool of GPU nodes, even if it is empty.
	GPUOverride *QoveryGPUOverride `json:"gpu_override,omitempty" nodespec:"presence"`
	// CronjobOverride asks for a pool for jobs, even if it is empty.
	CronjobOverride *QoveryWindowedOverride `json:"cronjob_override,omitempty" nodespec:"presence"`
}

// QoveryRequirement narrows the instances that a pool may launch.
type QoveryRequirement struct {
	// Key is required.
	Key QoveryRequirementKey `json:"key,omitempty" rules:"required,oneof=InstanceFamily InstanceSize Arch SkuFamily SkuVersion"`
	// Operator is required, and is always In.
	Operator nodespec.Operator `json:"operator,omitempty" rules:"required,oneof=In"`
	// Values are one or more label values.
	Values []string `json:"values,omitzero" rules:"required,min=1,dive,labelvalue" nodespec:"unordered,reads=unknown-value:key"`
}

// QoveryOverride is what every pool can do otherwise.
type QoveryOverride struct {
	// Limits caps the pool. By default there is no cap.
	Limits *QoveryLimits `json:"limits,omitempty"`
	// SpotEnabled allows spot instances. By default it is the cluster's, and
	// false in the gpu pool.
	SpotEnabled *bool `json:"spot_enabled,omitempty" nodespec:"tighten=own"`
	// ConsolidateAfter is one whole number of s, m or h, at most 24h. The
	// default is 1m in the default pool, and 30s in the others.
	ConsolidateAfter nodespec.Duration `json:"consolidate_after,omitempty" rules:"duration=single-smh"`
}

// QoveryWindowedOverride adjusts a pool whose underutilized nodes are
// consolidated only inside a window.
type QoveryWindowedOverride struct {
	QoveryOverride `json:",inline"`

	// Consolidation is the window. By default there is none.
	Consolidation *QoveryConsolidation `json:"consolidation,omitempty" rules:"-" nodespec:"switch=enabled,tighten=own"`
}

// QoveryGPUOverride describes the gpu pool, which has a node class of its own.
type QoveryGPUOverride struct {
	QoveryWindowedOverride `json:",inline"`

	// Requirements narrow the pool's nodes, in place of the cluster's; at most 99.
	Requirements []QoveryRequirement `json:"requirements,omitzero" rules:"max=99" nodespec:"key=key,reads=contradiction:requirements,tighten=own"`
	// DiskSizeInGiB is each node's disk in GiB, by default 100.
	DiskSizeInGiB *int32 `json:"disk_size_in_gib,omitempty" rules:"min=0" impact:"roll"`

	QoveryDiskSpeed `json:",inline" impact:"roll"`
}

// QoveryLimits caps the sum of a pool's nodes.
type QoveryLimits struct {
	// Enabled is required. Without it the numbers have no effect.
	Enabled *bool `json:"enabled,omitempty" rules:"required"`
	// MaxCPUInVCPU is in cores. Required.
	MaxCPUInVCPU *int32 `json:"max_cpu_in_vcpu,omitempty" rules:"required,min=0" nodespec:"reads=limit-too-low:enabled,tighten=lower"`
	// MaxMemoryInGibibytes is in GiB. Required.
	MaxMemoryInGibibytes *int32 `json:"max_memory_in_gibibytes,omitempty" rules:"required,min=0" nodespec:"reads=limit-too-low:enabled,tighten=lower"`
	// MaxGPU is in GPUs, by default 0. It is not known to have an effect.
	MaxGPU *int32 `json:"max_gpu,omitempty" rules:"min=0" nodespec:"unset=zero,tighten=lower"`
}

// QoveryConsolidation is the weekly window in which underutilized nodes may go.
// All its fields are required if it is enabled.
type QoveryConsolidation struct {
	// Enabled is required. Without it the other fields have no effect.
	Enabled *bool `json:"enabled,omitempty" rules:"required"`
	// Days are those on which the window opens.
	Days []QoveryWeekday `json:"days,omitzero" rules:"dive,oneof=MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY" nodespec:"unordered,reads=enabled"`
	// StartTime is when it opens, in UTC, as in PT22:30.
	StartTime string `json:"start_time,omitempty" pattern:"^PT([01][0-9]|2[0-3]):[0-5][0-9]$" nodespec:"reads=enabled"`
	// Duration is how long it stays open, as in PT2H45M. It may run past midnight.
	Duration nodespec.Duration `json:"duration,omitempty" rules:"duration=iso" nodespec:"reads=enabled"`
}
