// +kubebuilder:object:generate=true
// +kubebuilder:validation:Optional

// Package karpenter models Karpenter's [NodePool], the [EC2NodeClass] of AWS, the
// [AKSNodeClass] of Azure, and [QoveryParameters], from which Qovery makes a
// cluster's pools.
//
// All four have the verbs of [nodespec.Model]. They follow Karpenter 1.15, and
// a [Release] holds a pool or a class to an older one. [System] brings them to a
// [nodespec.Reader].
//
// Beyond the verbs:
//   - [NodePool.AllowedDisruptionsAt] tells what the budgets allow at a time.
//   - [BlockOutside] and [BlockOutsideIn] make budgets from the hours in which nodes may go.
//   - [Upgrade] rewrites pools and classes of v1beta1.
//   - [QoveryParameters.NodePools] and [QoveryParameters.NodeClasses] give what the parameters add up to.
package karpenter
