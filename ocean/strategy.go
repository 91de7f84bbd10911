package ocean

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// EC2Strategy says how a cluster on AWS or ECS buys its nodes.
type EC2Strategy struct {
	// SpotPercentage is the share of nodes on spot, 0 to 100. -1 means not set.
	// Set it here or on the launch specs, not both. With neither it is 100.
	SpotPercentage *int32 `json:"spotPercentage,omitempty" rules:"min=0,max=100" nodespec:"unset=-1"`
	// FallbackToOnDemand buys on demand when there is no spot capacity. The default is true.
	FallbackToOnDemand *bool `json:"fallbackToOndemand,omitempty" nodespec:"default=true"`
	// UtilizeReservedInstances uses up free reservations before spot. The default is true.
	UtilizeReservedInstances *bool `json:"utilizeReservedInstances,omitempty" nodespec:"default=true"`
	// UtilizeCommitments uses up savings plans before spot. The default is false.
	UtilizeCommitments *bool `json:"utilizeCommitments,omitempty" nodespec:"default=false"`
	// DrainingTimeout is the seconds that a node gets to drain. 0 means not set. On AWS the default is 300.
	DrainingTimeout *int32 `json:"drainingTimeout,omitempty" rules:"min=0" nodespec:"unset=zero"`
	// ClusterOrientations weighs cost against availability. It stands for one object.
	ClusterOrientations []Orientation `json:"clusterOrientations,omitzero" nodespec:"object"`
}

// LaunchStrategy says how a launch spec on AWS or ECS buys its nodes. What it
// does not say, the cluster does.
type LaunchStrategy struct {
	// SpotPercentage is the share of nodes on spot, 0 to 100. -1 means not set.
	SpotPercentage *int32 `json:"spotPercentage,omitempty" rules:"min=0,max=100" nodespec:"unset=-1"`
	// DrainingTimeout is the seconds that a node gets to drain, at least 300. -1 means not set.
	DrainingTimeout *int32 `json:"drainingTimeout,omitempty" rules:"min=300" nodespec:"unset=-1"`
	// UtilizeReservedInstances uses up free reservations before spot.
	UtilizeReservedInstances *bool `json:"utilizeReservedInstances,omitempty"`
	// UtilizeCommitments uses up savings plans before spot.
	UtilizeCommitments *bool `json:"utilizeCommitments,omitempty"`
	// Orientation weighs cost against availability.
	Orientation *Orientation `json:"orientation,omitempty"`
}

// ValidateAt checks the strategy as AWS takes it. The errors stand below path.
func (s *LaunchStrategy) ValidateAt(path *field.Path) field.ErrorList { return validate(s, path) }

// Orientation weighs cost against availability on AWS and ECS.
type Orientation struct {
	// AvailabilityVsCost is the balance to strike. Spot's default is balanced.
	AvailabilityVsCost AvailabilityVsCost `json:"availabilityVsCost,omitempty" rules:"oneof=costOriented balanced cheapest"`
}

// AvailabilityVsCost is a balance between cost and availability on AWS and ECS.
type AvailabilityVsCost string

// The balances.
const (
	AvailabilityVsCostBalanced     AvailabilityVsCost = "balanced"
	AvailabilityVsCostCostOriented AvailabilityVsCost = "costOriented"
	AvailabilityVsCostCheapest     AvailabilityVsCost = "cheapest"
)

// GKEStrategy says how nodes are bought on GKE. A launch spec has only the
// first two fields.
type GKEStrategy struct {
	// PreemptiblePercentage is the share of spot or preemptible nodes, 0 to 100. -1 means not set.
	// Set it on the cluster or on the launch specs, not both. With neither it is 100.
	PreemptiblePercentage *int32 `json:"preemptiblePercentage,omitempty" rules:"min=0,max=100" nodespec:"unset=-1"`
	// ScalingOrientation weighs cost against availability. Spot's default is balanced.
	ScalingOrientation ScalingOrientation `json:"scalingOrientation,omitempty" rules:"oneof=cost availability balanced COST AVAILABILITY BALANCED"`
	// ProvisioningModel is the kind of discounted machine.
	ProvisioningModel ProvisioningModel `json:"provisioningModel,omitempty" rules:"oneof=SPOT PREEMPTIBLE" impact:"new-nodes"`
	// DrainingTimeout is the seconds that a node gets to drain. -1 means not set.
	DrainingTimeout *int32 `json:"drainingTimeout,omitempty" rules:"min=0" nodespec:"unset=-1"`
	// ShouldUtilizeCommitments uses up committed use discounts first.
	ShouldUtilizeCommitments *bool `json:"shouldUtilizeCommitments,omitempty"`
}

// ValidateAt checks the strategy as a cluster takes it. The errors stand below path.
func (s *GKEStrategy) ValidateAt(path *field.Path) field.ErrorList { return validate(s, path) }

// ScalingOrientation is a balance between cost and availability on GKE. The
// provider's docs spell it in lower case and the REST reference in capitals;
// both are taken.
type ScalingOrientation string

// The orientations.
const (
	ScalingOrientationCost         ScalingOrientation = "cost"
	ScalingOrientationAvailability ScalingOrientation = "availability"
	ScalingOrientationBalanced     ScalingOrientation = "balanced"
)

// Canonical returns the orientation in lower case.
func (o ScalingOrientation) Canonical() string { return strings.ToLower(string(o)) }

// ProvisioningModel is a kind of discounted Google Cloud machine.
type ProvisioningModel string

// The provisioning models.
const (
	ProvisioningModelSpot        ProvisioningModel = "SPOT"
	ProvisioningModelPreemptible ProvisioningModel = "PREEMPTIBLE"
)
