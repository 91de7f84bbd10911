package ocean

import "github.com/nodespec/nodespec"

// AWSAutoscaler says how a cluster on AWS follows its pods.
type AWSAutoscaler struct {
	// AutoscaleIsEnabled switches it on. The default is true.
	AutoscaleIsEnabled *bool `json:"autoscaleIsEnabled,omitempty" nodespec:"default=true"`
	// AutoscaleIsAutoConfig has Ocean size the headroom by the load.
	AutoscaleIsAutoConfig *bool `json:"autoscaleIsAutoConfig,omitempty"`
	// AutoscaleCooldown is the seconds between two scalings. 0 means not set.
	AutoscaleCooldown *int32 `json:"autoscaleCooldown,omitempty" rules:"min=0" nodespec:"unset=zero"`
	// AutoscaleDown says how fast the cluster shrinks.
	AutoscaleDown *ScaleDown `json:"autoscaleDown,omitempty"`
	// AutoscaleHeadroom is the cluster's own spare room.
	AutoscaleHeadroom *nodespec.Headroom `json:"autoscaleHeadroom,omitempty" nodespec:"reads=headroom-ignored:enableAutomaticAndManualHeadroom"`
	// ExtendedResourceDefinitions are the IDs of extended resources to scale for.
	ExtendedResourceDefinitions []string `json:"extendedResourceDefinitions,omitzero"`

	Scaling `json:",inline"`
}

// ECSAutoscaler says how a cluster on ECS follows its tasks.
type ECSAutoscaler struct {
	// IsEnabled switches it on.
	IsEnabled *bool `json:"isEnabled,omitempty"`
	// IsAutoConfig has Ocean size the headroom by the load.
	IsAutoConfig *bool `json:"isAutoConfig,omitempty"`
	// Cooldown is the seconds between two scalings. 0 means not set.
	Cooldown *int32 `json:"cooldown,omitempty" rules:"min=0" nodespec:"unset=zero"`
	// Down says how fast the cluster shrinks. ECS has only maxScaleDownPercentage.
	Down *ScaleDown `json:"down,omitempty"`
	// Headroom is the cluster's own spare room, with cpuPerUnit in millicores. ECS has no gpuPerUnit.
	Headroom *nodespec.Headroom `json:"headroom,omitempty" nodespec:"reads=headroom-ignored:enableAutomaticAndManualHeadroom"`
	// ShouldScaleDownNonServiceTasks also ends nodes that run standalone tasks. The default is false.
	ShouldScaleDownNonServiceTasks *bool `json:"shouldScaleDownNonServiceTasks,omitempty" nodespec:"default=false"`

	Scaling `json:",inline"`
}

// GKEAutoscaler says how a cluster on GKE follows its pods.
type GKEAutoscaler struct {
	// IsEnabled switches it on. The default is true.
	IsEnabled *bool `json:"isEnabled,omitempty" nodespec:"default=true"`
	// IsAutoConfig has Ocean size the headroom by the load. The default is true.
	IsAutoConfig *bool `json:"isAutoConfig,omitempty" nodespec:"default=true"`
	// Cooldown is the seconds between two scalings. 0 means not set.
	Cooldown *int32 `json:"cooldown,omitempty" rules:"min=0" nodespec:"unset=zero"`
	// Down says how fast the cluster shrinks.
	Down *ScaleDown `json:"down,omitempty"`
	// Headroom is the cluster's own spare room.
	Headroom *nodespec.Headroom `json:"headroom,omitempty" nodespec:"reads=headroom-ignored:enableAutomaticAndManualHeadroom headroom-ignored:isAutoConfig"`

	Scaling `json:",inline"`
}

// Scaling is what all three autoscalers spell alike.
type Scaling struct {
	AutomaticHeadroom `json:",inline"`

	// EnableAutomaticAndManualHeadroom keeps manual headroom on top of the
	// automatic one. Without it, automatic headroom replaces all manual headroom.
	EnableAutomaticAndManualHeadroom *bool `json:"enableAutomaticAndManualHeadroom,omitempty"`
	// ResourceLimits bounds the cluster's total size.
	ResourceLimits *ResourceLimits `json:"resourceLimits,omitempty"`
}

// AutomaticHeadroom sizes the spare room by the load.
type AutomaticHeadroom struct {
	// AutoHeadroomPercentage is the spare share, 0 to 200. -1 means not set.
	AutoHeadroomPercentage *int32 `json:"autoHeadroomPercentage,omitempty" rules:"min=0,max=200" nodespec:"unset=-1"`
}

// ResourceLimits bounds a cluster's total size.
type ResourceLimits struct {
	// MaxVCPU is the most vCPUs. 0 means not set.
	MaxVCPU *int32 `json:"maxVcpu,omitempty" rules:"min=0" nodespec:"unset=zero,tighten=lower"`
	// MaxMemoryGiB is the most memory, in GiB. 0 means not set.
	MaxMemoryGiB *int32 `json:"maxMemoryGib,omitempty" rules:"min=0" nodespec:"unset=zero,tighten=lower"`
}

// ScaleDown says how fast a cluster or a launch spec shrinks.
type ScaleDown struct {
	// MaxScaleDownPercentage is the share of nodes that one scaling may end, up
	// to 100, and on a launch spec from 0.1. 0 or less means not set. Set it on
	// the cluster or on the launch specs, not both.
	MaxScaleDownPercentage *nodespec.Fraction `json:"maxScaleDownPercentage,omitempty" rules:"max=100" nodespec:"unset=nonpositive,tighten=lower implied"`
	// EvaluationPeriods is how many checks in a row must agree. 0 means not set. Clusters only.
	EvaluationPeriods *int32 `json:"evaluationPeriods,omitempty" rules:"min=0" nodespec:"unset=zero"`
	// IsAggressiveScaleDownEnabled ends nodes without waiting between scalings.
	IsAggressiveScaleDownEnabled *bool `json:"isAggressiveScaleDownEnabled,omitempty"`
}

// hidesManualHeadroom reports whether automatic headroom is on, and replaces the manual one.
func (a *AWSAutoscaler) hidesManualHeadroom() bool {
	return a != nil && isTrue(a.AutoscaleIsAutoConfig) && !isTrue(a.EnableAutomaticAndManualHeadroom)
}

func (a *ECSAutoscaler) hidesManualHeadroom() bool {
	return a != nil && isTrue(a.IsAutoConfig) && !isTrue(a.EnableAutomaticAndManualHeadroom)
}

func (a *GKEAutoscaler) hidesManualHeadroom() bool {
	return a != nil && valueOr(a.IsAutoConfig, true) && !isTrue(a.EnableAutomaticAndManualHeadroom)
}
