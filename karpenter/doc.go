// +kubebuilder:object:generate=true
// +kubebuilder:validation:Optional

// Package karpenter models the karpenter.sh/v1 [NodePool] of Karpenter v1.14,
// and [QoveryParameters], from which Qovery makes a cluster's NodePools.
//
// Both have the verbs of [nodespec.Model]. Beyond those,
// [NodePool.AllowedDisruptionsAt] tells what the budgets allow at a time,
// [BlockOutside] makes budgets from allowed windows, and
// [QoveryParameters.NodePools] gives the pools that the parameters add up to.
package karpenter
