package scheduling

import "cmp"

// Default fills in apiVersion, kind, value and preemptionPolicy.
func (c *PriorityClass) Default() {
	if c == nil {
		return
	}
	c.APIVersion, c.Kind = cmp.Or(c.APIVersion, APIVersion), cmp.Or(c.Kind, "PriorityClass")
	c.Value = cmp.Or(c.Value, new(int32))
	c.PreemptionPolicy = cmp.Or(c.PreemptionPolicy, new(PreemptionPolicyPreemptLowerPriority))
}
