package ocean

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
)

// ClusterSchedule holds all that a cluster does by the clock.
type ClusterSchedule struct {
	// ShutdownHours says when the cluster has no nodes. Its windows must not overlap.
	ShutdownHours *ShutdownHours `json:"shutdownHours,omitempty"`
	// Tasks roll the cluster, or update its image.
	Tasks []ClusterTask `json:"tasks,omitzero"`
	// OptimizationWindows says when Ocean may move pods that it otherwise leaves alone. AWS only.
	OptimizationWindows *OptimizationWindows `json:"optimizationWindows,omitempty"`
}

// TaskType is what a task does.
type TaskType string

// The task types.
const (
	// TaskTypeManualHeadroomUpdate sets a launch spec's headroom.
	TaskTypeManualHeadroomUpdate TaskType = "manualHeadroomUpdate"
	// TaskTypeClusterRoll replaces a cluster's nodes.
	TaskTypeClusterRoll TaskType = "clusterRoll"
	// TaskTypeAMIAutoUpdate moves a cluster on AWS to a newer image.
	TaskTypeAMIAutoUpdate TaskType = "amiAutoUpdate"
)

// ClusterTask is something that a cluster does by the clock.
type ClusterTask struct {
	// IsEnabled lets it fire. Required.
	IsEnabled *bool `json:"isEnabled,omitempty" rules:"required"`
	// TaskType is clusterRoll, or on AWS amiAutoUpdate. Required.
	TaskType TaskType `json:"taskType,omitempty" rules:"required,oneof=clusterRoll amiAutoUpdate"`
	// CronExpression is five Unix fields in UTC. Required, except that through
	// REST an amiAutoUpdate without one runs daily.
	CronExpression nodespec.Cron `json:"cronExpression,omitempty" rules:"cron=unix" nodespec:"reads=taskType"`
	// Parameters are the task's settings on AWS.
	Parameters *AWSTaskParameters `json:"parameters,omitempty"`
	// TaskParameters are the task's settings on GKE.
	TaskParameters *GKETaskParameters `json:"taskParameters,omitempty"`
}

// ValidateAt checks the task by the rules that hold on every cloud. The errors stand below path.
func (t *ClusterTask) ValidateAt(path *field.Path) field.ErrorList { return validate(t, path) }

// LintAt returns what is accepted, but surely not meant. The warnings stand below path.
func (t *ClusterTask) LintAt(path *field.Path) []nodespec.Warning { return lintAll(t, path) }

// AWSTaskParameters are the settings of a cluster's task on AWS.
type AWSTaskParameters struct {
	// ParametersClusterRoll is for clusterRoll.
	ParametersClusterRoll *ClusterRoll `json:"parametersClusterRoll,omitempty"`
	// AMIAutoUpdate is for amiAutoUpdate.
	AMIAutoUpdate *AMIAutoUpdate `json:"amiAutoUpdate,omitempty"`
}

// GKETaskParameters are the settings of a cluster's task on GKE.
type GKETaskParameters struct {
	// ClusterRoll says how to roll.
	ClusterRoll *ClusterRoll `json:"clusterRoll,omitempty"`
}

// ClusterRoll says how a task rolls.
type ClusterRoll struct {
	Batches `json:",inline"`

	// Comment is shown with the roll. It has at most 256 characters.
	Comment string `json:"comment,omitempty" rules:"max=256"`
}

// AMIAutoUpdate moves a cluster to a newer image. It needs at least one of Patch and MinorVersion.
type AMIAutoUpdate struct {
	// Patch takes images with security fixes. The default is false.
	Patch *bool `json:"patch,omitempty" nodespec:"default=false,reads=minorVersion"`
	// MinorVersion takes images for the control plane's version. The default is false.
	MinorVersion *bool `json:"minorVersion,omitempty" nodespec:"default=false"`
	// ApplyRoll rolls once the image has changed. The default is false.
	ApplyRoll *bool `json:"applyRoll,omitempty" nodespec:"default=false"`
	// AMIAutoUpdateClusterRoll says how.
	AMIAutoUpdateClusterRoll *ClusterRoll `json:"amiAutoUpdateClusterRoll,omitempty"`
}

// HeadroomTask sets a launch spec's headroom by the clock.
type HeadroomTask struct {
	// IsEnabled lets it fire. Required.
	IsEnabled *bool `json:"isEnabled,omitempty" rules:"required"`
	// TaskType is manualHeadroomUpdate. Required.
	TaskType TaskType `json:"taskType,omitempty" rules:"required,oneof=manualHeadroomUpdate"`
	// CronExpression is five Unix fields in UTC, where 7 is Sunday too. Required.
	CronExpression nodespec.Cron `json:"cronExpression,omitempty" rules:"required,cron=unix"`
	// TaskHeadrooms replaces the launch spec's whole headroom until another task
	// fires. Its cpuPerUnit is in millicores, on ECS too.
	TaskHeadrooms []nodespec.Headroom `json:"taskHeadrooms,omitzero" nodespec:"unordered,needs=numOfUnits"`
}

// ValidateAt checks the task as AWS and GKE take it. The errors stand below path.
func (t *HeadroomTask) ValidateAt(path *field.Path) field.ErrorList { return validate(t, path) }

// LintAt returns what is accepted, but surely not meant. The warnings stand below path.
func (t *HeadroomTask) LintAt(path *field.Path) []nodespec.Warning { return lintAll(t, path) }

// ShutdownHours says when a cluster or a launch spec has no nodes.
type ShutdownHours struct {
	// IsEnabled puts the windows in force. The default is false.
	IsEnabled *bool `json:"isEnabled,omitempty" nodespec:"default=false"`
	// TimeWindows are the hours without nodes, in UTC. Required.
	TimeWindows []nodespec.Window `json:"timeWindows,omitzero" rules:"required,dive,window" nodespec:"reads=needs-window:isEnabled overlap:timeWindows"`
}

// ValidateAt checks the hours as a launch spec takes them. The errors stand below path.
func (h *ShutdownHours) ValidateAt(path *field.Path) field.ErrorList { return validate(h, path) }

// LintAt returns what is accepted, but surely not meant. The warnings stand below path.
func (h *ShutdownHours) LintAt(path *field.Path) []nodespec.Warning { return lintAll(h, path) }

// OptimizationWindows says when Ocean may move pods that it otherwise leaves alone.
type OptimizationWindows struct {
	// IsEnabled puts the windows in force, and then at least one is needed. Required.
	IsEnabled *bool `json:"isEnabled,omitempty" rules:"required"`
	// Windows are the times. They may overlap.
	Windows []OptimizationWindow `json:"windows,omitzero" nodespec:"reads=needs-window:isEnabled"`
}

// OptimizationWindow is one recurring time in which Ocean may move more pods. All fields are required.
type OptimizationWindow struct {
	// CronExpression is when it opens: five Unix fields in UTC.
	CronExpression nodespec.Cron `json:"cronExpression,omitempty" rules:"required,cron=unix"`
	// Duration is how long it stays open: one number with m, h or d.
	Duration nodespec.Duration `json:"duration,omitempty" rules:"required,duration=single-mhd"`
	// Effects are the protections that rest meanwhile, at least one.
	Effects []OptimizationEffect `json:"effects,omitzero" rules:"required,min=1,dive,oneof=ignorePdb ignoreRestrictScaleDown"`
}

// OptimizationEffect is a protection that rests in an optimisation window.
type OptimizationEffect string

// The effects.
const (
	OptimizationEffectIgnorePDB               OptimizationEffect = "ignorePdb"
	OptimizationEffectIgnoreRestrictScaleDown OptimizationEffect = "ignoreRestrictScaleDown"
)
