package karpenter

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// AddToScheme registers NodePool, NodeClaim, EC2NodeClass and their lists.
func AddToScheme(scheme *runtime.Scheme) error {
	register := func(apiVersion string, types ...runtime.Object) {
		version := schema.FromAPIVersionAndKind(apiVersion, "").GroupVersion()
		scheme.AddKnownTypes(version, types...)
		metav1.AddToGroupVersion(scheme, version)
	}
	register(APIVersion, &NodePool{}, &NodePoolList{}, &NodeClaim{}, &NodeClaimList{})
	register(EC2NodeClassAPIVersion, &EC2NodeClass{}, &EC2NodeClassList{})
	return nil
}
