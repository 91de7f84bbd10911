package stateful

import "github.com/nodespec/nodespec"

// Strategy says when a node runs on spot and when on demand. It changes in
// place. [Strategy.Decide] gives its meaning.
type Strategy struct {
	// PreferredLifeCycle is spot by default.
	PreferredLifeCycle LifeCycle `json:"preferredLifeCycle,omitempty" rules:"oneof=spot od"`
	// FallbackToOnDemand launches an on-demand VM when no spot VM is to be had. Required.
	FallbackToOnDemand *bool `json:"fallbackToOnDemand,omitempty" rules:"required"`
	// DrainingTimeout is the seconds that a VM gets to finish its connections.
	// It is 120 by default, and when it is 0 or less.
	DrainingTimeout *int32 `json:"drainingTimeout,omitempty" nodespec:"unset=nonpositive"`
	// AvailabilityVsCost picks the spot market, from 0 for the cheapest to 100 for the steadiest.
	AvailabilityVsCost *int32 `json:"availabilityVsCost,omitempty" rules:"min=0,max=100"`
	// RevertToSpot says when a node on demand goes back to spot: by default, always.
	RevertToSpot *RevertToSpot `json:"revertToSpot,omitempty"`
	// OptimizationWindows are the times for going back, under [PerformAtTimeWindow].
	OptimizationWindows []nodespec.Window `json:"optimizationWindows,omitzero" rules:"dive,window" nodespec:"unordered,reads=needs-window:revertToSpot no-effect:revertToSpot contradiction:preferredLifeCycle contradiction:odWindows"`
	// ODWindows are the times in which the node is on demand, whatever else the
	// strategy says. Entering and leaving one each recycle the node.
	ODWindows []nodespec.Window `json:"odWindows,omitzero" rules:"dive,window" nodespec:"unordered,reads=contradiction:preferredLifeCycle"`
	// InterruptionToleration moves a node that is interrupted too often to on demand. It is off by default.
	InterruptionToleration *InterruptionToleration `json:"interruptionToleration,omitempty"`
	// CapacityReservations holds at most one item.
	CapacityReservations []CapacityReservation `json:"capacityReservations,omitzero" nodespec:"object"`
	// VMAdmins are parts of the names of Azure identities that may stop the VM
	// without that counting as an interruption. Nil means anyone, and empty no one.
	VMAdmins []string `json:"vmAdmins,omitzero" nodespec:"unordered,presence"`
}

// LifeCycle is how a VM is bought.
type LifeCycle string

// The life cycles.
const (
	// LifeCycleSpot is spare capacity, which Azure may take back.
	LifeCycleSpot LifeCycle = "spot"
	// LifeCycleOnDemand is capacity at the full price.
	LifeCycleOnDemand LifeCycle = "od"
)

// RevertToSpot says when a node on demand goes back to spot.
type RevertToSpot struct {
	// PerformAt is required.
	PerformAt PerformAt `json:"performAt,omitempty" rules:"required,oneof=always never timeWindow" nodespec:"reads=contradiction:preferredLifeCycle contradiction:odWindows"`
}

// PerformAt is a rule for going back to spot.
type PerformAt string

// The rules for going back to spot.
const (
	// PerformAtAlways goes back as soon as a spot VM is to be had.
	PerformAtAlways PerformAt = "always"
	// PerformAtNever leaves the node on demand.
	PerformAtNever PerformAt = "never"
	// PerformAtTimeWindow goes back only within an optimisation window, and needs at least one.
	PerformAtTimeWindow PerformAt = "timeWindow"
)

// InterruptionToleration moves a node to on demand for a while when it is
// interrupted too often. Its numbers are required when it is enabled. The
// provider reads 0 or less as not set.
type InterruptionToleration struct {
	// IsEnabled is false by default.
	IsEnabled *bool `json:"isEnabled,omitempty"`
	// Threshold is the most interruptions that are put up with in one evaluation period, at least 3.
	Threshold *int32 `json:"threshold,omitempty" rules:"min=3" nodespec:"unset=nonpositive"`
	// EvaluationPeriod is the minutes over which they are counted, from 30 to 1440.
	EvaluationPeriod *int32 `json:"evaluationPeriod,omitempty" rules:"min=30,max=1440" nodespec:"unset=nonpositive" hint:"minutes"`
	// Cooldown is the minutes that the node then stays on demand, from 120 to 10080.
	Cooldown *int32 `json:"cooldown,omitempty" rules:"min=120,max=10080" nodespec:"unset=nonpositive" hint:"minutes"`
}

func (t *InterruptionToleration) enabled() bool { return t != nil && isTrue(t.IsEnabled) }

// CapacityReservation lets a node use on-demand capacity that is reserved in Azure.
type CapacityReservation struct {
	// ShouldUtilize is required.
	ShouldUtilize *bool `json:"shouldUtilize,omitempty" rules:"required"`
	// UtilizationStrategy is required.
	UtilizationStrategy UtilizationStrategy `json:"utilizationStrategy,omitempty" rules:"required,oneof=utilizeOverSpot utilizeOverOD"`
	// Groups are the reservations to use: by default, any that fits.
	Groups []CapacityReservationGroup `json:"capacityReservationGroups,omitzero" nodespec:"unordered"`
}

// UtilizationStrategy says what a reservation takes the place of.
type UtilizationStrategy string

// The utilisation strategies.
const (
	// UtilizationStrategyOverSpot fills the reservation before any spot VM is launched.
	UtilizationStrategyOverSpot UtilizationStrategy = "utilizeOverSpot"
	// UtilizationStrategyOverOD uses it only for a VM that is on demand anyway.
	UtilizationStrategyOverOD UtilizationStrategy = "utilizeOverOD"
)

// CapacityReservationGroup names a group of reservations.
type CapacityReservationGroup struct {
	// Name is required.
	Name string `json:"crgName,omitempty" rules:"required"`
	// ResourceGroupName is required.
	ResourceGroupName string `json:"crgResourceGroupName,omitempty" rules:"required"`
	// ShouldPrioritize puts this group before the others. It is false by default.
	ShouldPrioritize *bool `json:"crgShouldPrioritize,omitempty"`
}
