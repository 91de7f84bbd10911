package stateful

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/schedule"
	"github.com/nodespec/nodespec/internal/suggest"
)

// LintAt is [AzureNode.Lint] for a strategy alone. The warnings stand below path.
func (s *Strategy) LintAt(path *field.Path) []nodespec.Warning {
	s = rules.OrEmpty(s)
	var w warnings
	lintEmptyWindows(&w, s.ODWindows, path.Child("odWindows"))
	lintEmptyWindows(&w, s.OptimizationWindows, path.Child("optimizationWindows"))
	if rule := s.performAt(); len(s.OptimizationWindows) > 0 && (rule == PerformAtAlways || rule == PerformAtNever) {
		w.Add(path.Child("optimizationWindows"), code.NoEffect, "these count only when revertToSpot.performAt is timeWindow, and it is %s", rule)
	}
	if s.PreferredLifeCycle == LifeCycleOnDemand {
		const always = "preferredLifeCycle is od, so the node is on demand anyway"
		if len(s.ODWindows) > 0 {
			w.Add(path.Child("odWindows"), code.NoEffect, always)
		}
		if s.InterruptionToleration.enabled() {
			w.Add(path.Child("interruptionToleration"), code.NoEffect, always)
		}
	} else {
		s.lintWayToSpot(&w, path)
	}
	if t := s.InterruptionToleration; t != nil && t.IsEnabled == nil && *t != (InterruptionToleration{}) {
		w.Add(path.Child("interruptionToleration"), code.NoEffect, "it is off until isEnabled is true")
	}
	if s.AvailabilityVsCost != nil && *s.AvailabilityVsCost == 0 {
		w.Add(path.Child("availabilityVsCost"), code.DroppedByProvider, "the provider does not send 0, so Spot's default holds; write 1 for the cheapest market")
	}
	if s.VMAdmins != nil && len(s.VMAdmins) == 0 {
		w.Add(path.Child("vmAdmins"), code.DroppedByProvider, "an empty list means no one, but the provider does not send it, and then it means anyone")
	}
	lintOneItem(&w, s.CapacityReservations, path.Child("capacityReservations"))
	return w
}

func lintEmptyWindows(w *warnings, windows []nodespec.Window, path *field.Path) {
	for i, window := range windows {
		if _, length, err := window.Parse(); err == nil && length == 0 {
			w.Add(path.Index(i), code.EmptyWindow, "%s ends where it starts, so it never opens", suggest.Quote(string(window)))
		}
	}
}

// lintWayToSpot is for a strategy that prefers spot, and may never get there or back.
func (s *Strategy) lintWayToSpot(w *warnings, path *field.Path) {
	od, odErr := s.odWindows()
	optimization, err := s.optimizationWindows()
	switch {
	case odErr != nil || err != nil:
	case len(od.Gaps()) == 0:
		w.Add(path.Child("odWindows"), code.Contradiction, "the windows cover the whole week, so the node is never on spot; set preferredLifeCycle to od instead")
	case s.performAt() == PerformAtTimeWindow && len(optimization) > 0 && slices.Equal(od, schedule.NewWeekly(slices.Concat(od, optimization)...)):
		w.Add(path.Child("optimizationWindows"), code.Contradiction, "all of them lie within odWindows, where the node cannot go back to spot")
	case s.performAt() == PerformAtNever && s.InterruptionToleration.enabled() && len(od) == 0:
		w.Add(path.Child("revertToSpot", "performAt"), code.Contradiction, "with never, the node stays on demand for good after its first cooldown")
	}
}
