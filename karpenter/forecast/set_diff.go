package forecast

import (
	"fmt"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit"
)

const gracePath = "spec.template.spec.terminationGracePeriod"

// warnOfHeldRolls puts its warnings beside the change that begins the roll, which may be the class's.
func warnOfHeldRolls(pass *nodespec.DiffPass, catalog func() *fit.Catalog) {
	rolling := map[*nodespec.Object]*nodespec.Difference{}
	for _, d := range pass.Differences {
		if d.Old != nil && d.New != nil && slices.ContainsFunc(d.Changes, func(c nodespec.Change) bool { return c.Impact == nodespec.ImpactRoll }) {
			rolling[d.New] = d
		}
	}
	protected := sync.OnceValue(func() map[*nodespec.Object]*protectedPods { return protectedByPool(pass.New) })
	for _, d := range pass.Differences {
		old, pool := nodespec.ValueOf[karpenter.NodePool](d.Old), nodespec.ValueOf[karpenter.NodePool](d.New)
		if len(rolling) == 0 || old == nil || pool == nil {
			continue
		}
		cause, ref := rolling[d.New], classOf(pool)
		if found := pass.New.Find(d.New, nodespec.Reference{Group: ref.Group, Kind: ref.Kind, Name: ref.Name}); cause == nil && len(found) == 1 && ref.Name != "" {
			cause = rolling[found[0]]
		}
		if cause == nil {
			continue
		}
		warn := func(read nodespec.Place, format string, args ...any) {
			if read.Object.Knows(read.Path) {
				pass.Warn(cause, nodespec.Finding{Code: code.RollHeld, Message: fmt.Sprintf(format, args...)}, read)
			}
		}
		// Any time will do, since the search covers every date, and any size, since a percentage rounds up.
		if _, opens, err := pool.NextAllowedDisruption(time.Unix(0, 0), karpenter.DisruptionReasonDrifted, 1, 0); err == nil && !opens {
			warn(nodespec.Place{Object: d.New, Path: "spec.disruption"},
				"the budgets of %s never allow a node for Drifted, so this roll does not begin; raise the budget of 0, or leave it a gap", titleOf(d.New))
		}
		// The running nodes have the old pool's period.
		if old.Spec.Template.Spec.TerminationGracePeriod != "" || catalog == nil {
			continue
		}
		if w := protected()[d.New].firstOn(old, catalog); w != nil {
			warn(nodespec.Place{Object: d.Old, Path: gracePath}, "the pods of %s have %s and never end, so the roll passes over their nodes in %s, "+
				"which drain for ever once they expire; remove the annotation or give it a duration, and set a terminationGracePeriod for the next nodes", titleOf(w), doNotDisrupt, titleOf(d.New))
		}
	}
}

// protectedPods are the workloads of a cluster whose pods have do-not-disrupt and never end.
type protectedPods struct {
	objects []*nodespec.Object
	specs   []*corev1.PodSpec
}

func protectedByPool(set *nodespec.Set) map[*nodespec.Object]*protectedPods {
	manifests, byPool := readManifests(set), map[*nodespec.Object]*protectedPods{}
	if len(manifests) == 0 {
		return nil
	}
	for _, cluster := range set.Clusters(isPool) {
		pods := new(protectedPods)
		for _, o := range slices.Concat(cluster.Own, cluster.Shared) {
			if m := manifests[o]; isPool(o) {
				byPool[o] = pods
			} else if m != nil && m.protected != nil && !m.ends && m.replicas > 0 {
				pods.objects, pods.specs = append(pods.objects, o), append(pods.specs, m.protected)
			}
		}
	}
	return byPool
}

// firstOn returns a workload that fit places on the pool, or nil.
func (p *protectedPods) firstOn(object *karpenter.NodePool, catalog func() *fit.Catalog) *nodespec.Object {
	if p == nil || len(p.objects) == 0 {
		return nil
	}
	pool, err := fit.KarpenterPool(object, nil)
	if err != nil {
		return nil
	}
	pool.Static, pool.Limits = false, nil // the question is about the nodes that run
	cluster, err := fit.NewCluster(fit.Config{Catalog: catalog(), Pools: []fit.Pool{pool}})
	for i := 0; err == nil && i < len(p.objects); i++ {
		if w, err := fit.WorkloadOf(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "pod"}, Spec: *p.specs[i]}); err == nil {
			if answer, err := cluster.Fit(w); err == nil && answer.Fits() {
				return p.objects[i]
			}
		}
	}
	return nil
}
