package stateful

// Default fills in the strategy's defaults, and those of the delete settings.
func (n *AzureNode) Default() {
	if n == nil {
		return
	}
	n.Strategy.Default()
	for i := range n.Deletes {
		d := &n.Deletes[i]
		if d.ShouldDeregisterFromLB == nil {
			d.ShouldDeregisterFromLB = new(true)
		}
		if d.ShouldRevertToOD == nil {
			d.ShouldRevertToOD = new(false)
		}
	}
}

// Default fills in the life cycle, the draining timeout and the rule for going back to spot.
func (s *Strategy) Default() {
	if s == nil {
		return
	}
	if s.PreferredLifeCycle == "" {
		s.PreferredLifeCycle = LifeCycleSpot
	}
	if s.DrainingTimeout == nil || *s.DrainingTimeout <= 0 {
		s.DrainingTimeout = new(int32(120))
	}
	if s.RevertToSpot == nil {
		s.RevertToSpot = &RevertToSpot{PerformAt: PerformAtAlways}
	}
}

func (s *Strategy) performAt() PerformAt {
	if s.RevertToSpot == nil {
		return PerformAtAlways
	}
	return s.RevertToSpot.PerformAt
}
