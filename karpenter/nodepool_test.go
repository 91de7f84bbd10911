package karpenter_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/nodespec/nodespec/karpenter"
)

func TestAddToScheme(t *testing.T) {
	scheme := runtime.NewScheme()
	if err := karpenter.AddToScheme(scheme); err != nil {
		t.Fatal(err)
	}
	for want, object := range map[string]runtime.Object{
		"karpenter.sh/v1, Kind=NodePool":              &karpenter.NodePool{},
		"karpenter.sh/v1, Kind=NodePoolList":          &karpenter.NodePoolList{},
		"karpenter.k8s.aws/v1, Kind=EC2NodeClass":     &karpenter.EC2NodeClass{},
		"karpenter.k8s.aws/v1, Kind=EC2NodeClassList": &karpenter.EC2NodeClassList{},
	} {
		kinds, _, err := scheme.ObjectKinds(object)
		if err != nil || len(kinds) != 1 || kinds[0].String() != want {
			t.Errorf("got %v, %v; want %s", kinds, err, want)
		}
	}
}
