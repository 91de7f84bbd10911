package fit_test

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

func TestWhatIsNilIsEmpty(t *testing.T) {
	var catalog *fit.Catalog
	if _, found := catalog.Lookup("m5.large"); found || catalog.Len() > 0 || slices.Collect(catalog.All()) != nil || catalog.OceanTypes(nil, nil) != nil {
		t.Error("a nil catalogue has types")
	}
	if none := (*fit.InstanceType)(nil); none.Family() != "" || none.GPUs() != 0 {
		t.Error("a nil type has traits")
	}
	answer, err := (*fit.Cluster)(nil).Fit(fit.Workload{Pods: 1, Spec: &corev1.PodSpec{Containers: []corev1.Container{{Name: "a"}}}})
	if err != nil || answer.Pending != 1 {
		t.Errorf("a nil cluster gives %v, %v", answer, err)
	}
	if results, err := fit.Answers(nil, ec2.Catalog(), nil); err != nil || len(results) > 0 {
		t.Errorf("a nil set gives %v, %v", results, err)
	}
}

func TestASystemWithoutACatalogueSaysSo(t *testing.T) {
	for _, catalog := range []func() *fit.Catalog{nil, func() *fit.Catalog { return nil }} {
		reader, _ := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System(), ocean.System(), fit.System(catalog))
		results := reader.Read(nodespec.File{Name: "a.yaml", Data: []byte(poolFile("", "") +
			"---\n{name: a, runtime: yaml, resources: {a: {type: 'spotinst:aws:OceanLaunchSpec', properties: {oceanId: o-1}}}}")}).Check()
		if len(results) != 2 || results[0].Valid() || results[1].Valid() {
			t.Errorf("got %v, want two errors", results)
		}
	}
}
