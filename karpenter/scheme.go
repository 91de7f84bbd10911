package karpenter

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/nodespec/nodespec/internal/scheme"
)

// AddToScheme registers NodePool, NodeClaim, both node classes and their lists. It fails, and
// adds nothing, if the scheme has Karpenter's own types.
func AddToScheme(s *runtime.Scheme) error {
	return scheme.Types{
		APIVersion:             {&NodePool{}, &NodePoolList{}, &NodeClaim{}, &NodeClaimList{}},
		EC2NodeClassAPIVersion: {&EC2NodeClass{}, &EC2NodeClassList{}},
		AKSNodeClassAPIVersion: {&AKSNodeClass{}, &AKSNodeClassList{}},
	}.AddTo(s)
}
