package karpenter

import (
	"cmp"

	"github.com/nodespec/nodespec/internal/rules"
)

// Default fills in what the API server would, and the apiVersion and kind.
func (c *AKSNodeClass) Default() {
	if c == nil {
		return
	}
	c.APIVersion, c.Kind = cmp.Or(c.APIVersion, AKSNodeClassAPIVersion), cmp.Or(c.Kind, azureCloud.class)
	c.Spec.Default()
}

// Default fills in what the API server would. It adds no kubelet and no gpu.
func (s *AKSNodeClassSpec) Default() { rules.Default(s) }

func (s *AKSNodeClassSpec) family() ImageFamily { return cmp.Or(s.ImageFamily, ImageFamilyUbuntu) }
