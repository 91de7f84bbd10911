package fitjudge

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit"
)

// question is a cluster and a workload. The exported fields are printed when the two sides disagree.
type question struct {
	Classes []*karpenter.EC2NodeClass
	Pools   []*karpenter.NodePool
	Daemons []*appsv1.DaemonSet
	Pod     *corev1.PodSpec
	Pods    int64

	machines machines
}

var appLabels = map[string]string{"app": "app"}

// outcome is what the two sides must agree on.
type outcome struct {
	Pending int64
	Nodes   map[string]int64 // counted by pool, pods and exact set of types
}

func (o *outcome) add(pool string, pods int64, types []string, count int64) {
	o.Nodes[fmt.Sprint(pool, " ", pods, " ", slices.Sorted(slices.Values(types)))] += count
}

func (q *question) cluster() *fit.Cluster {
	config := fit.Config{Catalog: q.machines.ours, DaemonSets: q.Daemons, Zones: zones}
	for _, pool := range q.Pools {
		class := slices.IndexFunc(q.Classes, func(c *karpenter.EC2NodeClass) bool { return c.Name == pool.Spec.Template.Spec.NodeClassRef.Name })
		config.Pools = append(config.Pools, must(fit.KarpenterPool(pool, q.Classes[class])))
	}
	return must(fit.NewCluster(config))
}

func (q *question) workload() fit.Workload {
	return fit.Workload{Kind: "Deployment", Name: "app", Pods: q.Pods, Labels: appLabels, Spec: q.Pod}
}

func ourOutcome(q *question) (outcome, fit.Answer) {
	answer := must(q.cluster().Fit(q.workload()))
	o := outcome{Pending: answer.Pending, Nodes: map[string]int64{}}
	for _, n := range answer.Nodes {
		o.add(n.Pool, n.Pods, n.InstanceTypes, n.Count)
	}
	return o, answer
}

func (q *question) clone() *question {
	c := convert[question](q)
	c.machines = q.machines
	return c
}

// hasTies reports whether the scheduler must choose among equally empty zones, which it does at random.
func (q *question) hasTies() bool {
	return slices.ContainsFunc(q.Pod.TopologySpreadConstraints, func(c corev1.TopologySpreadConstraint) bool { return c.TopologyKey != corev1.LabelHostname })
}
