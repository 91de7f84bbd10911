package ocean

import "github.com/nodespec/nodespec/internal/rules"

const defaultDrainingTimeout = 300

// Default fills in what the provider and Spot would. It leaves spotPercentage
// and maxScaleDownPercentage unset, so that a launch spec may still set them.
func (c *AWSCluster) Default() {
	rules.Default(c)
	if c != nil && valueOr(c.DrainingTimeout, 0) == 0 {
		c.DrainingTimeout = new(int32(defaultDrainingTimeout))
	}
}

// Default fills in what the provider and Spot would. It leaves spotPercentage
// unset, so that a launch spec may still set it.
func (c *ECSCluster) Default() { rules.Default(c) }

// Default fills in what the provider and Spot would. It leaves
// preemptiblePercentage unset, so that a launch spec may still set it.
func (c *GKECluster) Default() { rules.Default(c) }

// Default fills in what the provider and Spot would, but nothing that the cluster passes down.
func (s *AWSLaunchSpec) Default() { rules.Default(s) }

// Default fills in what the provider and Spot would, but nothing that the cluster passes down.
func (s *ECSLaunchSpec) Default() { rules.Default(s) }

// Default fills in what the provider and Spot would, but nothing that the cluster passes down.
func (s *GKELaunchSpec) Default() { rules.Default(s) }
