package forecastjudge

import (
	"fmt"
	"testing"

	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"

	"github.com/nodespec/nodespec/karpenter"
)

// typicalScene has 20 pods on each node and a PDB for every ten pods. A new label drifts all nodes.
func typicalScene(nodes int) *scene {
	pool := stampPool(newPool("web"))
	changed := pool.DeepCopy()
	changed.Spec.Template.Metadata.Labels = map[string]string{"team": "shop"}
	s := &scene{Pools: []*karpenter.NodePool{pool}, NewPools: []*karpenter.NodePool{stampPool(changed)}, Class: newClass(3), NewClass: newClass(3)}
	for i := range nodes {
		name := fmt.Sprintf("n%04d", i)
		s.launch(name, pool, s.Class, typesIn(3)[len(machines)-1], zones[i%3], karpv1.CapacityTypeOnDemand)
		for j := range 20 {
			s.run(fmt.Sprint("app", (i+j*nodes)/10), name, 700)
		}
	}
	for i := range 2 * nodes {
		s.guard(fmt.Sprint("app", i), policyv1.PodDisruptionBudgetSpec{MaxUnavailable: new(intstr.FromInt32(1))}, 1)
	}
	return s
}

// BenchmarkForecast starts both sides from typed objects. Ours plays the roll too. Karpenter's time includes the fake client.
func BenchmarkForecast(b *testing.B) {
	s := typicalScene(60)
	b.Run("nodespec", func(b *testing.B) { askOften(b, s) })
	b.Run("karpenter", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if v := theirVerdicts(s); v["n0000"] != "replaced pool" {
				b.Fatal(v)
			}
		}
	})
}

// BenchmarkGrowth has 20 pods on each node.
func BenchmarkGrowth(b *testing.B) {
	for _, nodes := range []int{500, 5000} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) { askOften(b, typicalScene(nodes)) })
	}
}

func askOften(b *testing.B, s *scene) {
	objects := s.objects()
	b.ReportAllocs()
	for b.Loop() {
		if pool := s.ourAnswer(objects)[0]; pool.Held() || pool.Roll.Pods != len(s.Pods) {
			b.Fatal(pool.Roll)
		}
	}
}
