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
	for kind, object := range map[string]runtime.Object{"NodePool": &karpenter.NodePool{}, "NodePoolList": &karpenter.NodePoolList{}} {
		kinds, _, err := scheme.ObjectKinds(object)
		if want := "karpenter.sh/v1, Kind=" + kind; err != nil || len(kinds) != 1 || kinds[0].String() != want {
			t.Errorf("got %v, %v; want %s", kinds, err, want)
		}
	}
}
