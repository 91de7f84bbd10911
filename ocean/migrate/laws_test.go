package migrate_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/internal/testkit/oceantest"
	"github.com/nodespec/nodespec/ocean/migrate"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

func TestValidInputGivesValidOutputOrAClearError(t *testing.T) {
	generator, converted, all := oceantest.Inputs(t), 0, 0
	laws.Check(t, func(t *rapid.T) {
		in := generator.Draw(t, "input")
		before := []any{in.Cluster.DeepCopy(), nodespec.Merge(&struct{ Specs any }{in.Specs}).Specs}
		groups, warnings, err := migrate.ToKarpenter(in.Cluster, in.Specs, in.Options)
		if diff := cmp.Diff(before, []any{in.Cluster, in.Specs}); diff != "" {
			t.Fatalf("the input changed: %s", diff)
		}
		if said := fmt.Sprint(warnings, err); strings.Contains(said, "s3cret") {
			t.Fatalf("a secret shows in %s", said)
		}
		all++
		if err != nil {
			findings, _ := errors.AsType[nodespec.Findings](err)
			if groups != nil || len(findings) == 0 || !strings.Contains(err.Error(), "Karpenter refuses") && !strings.Contains(err.Error(), "no known instance type") {
				t.Fatalf("an error that is not clear: %v", err)
			}
			return
		}
		converted++
		names := map[string]bool{}
		for _, g := range groups {
			if errs := append(g.NodePool.Validate(), g.NodeClass.Validate()...); errs != nil || names[g.NodePool.Name] {
				t.Fatalf("%s is invalid, or its name is taken: %v", g.NodePool.Name, errs)
			}
			names[g.NodePool.Name] = true
		}
	})
	if t.Logf("%d of %d inputs converted", converted, all); converted < all/2 {
		t.Error("too few for the law to say much")
	}
}

// landing returns the position of the pool that takes a pod without requests, or -1, and the types that it may get.
func landing(t *rapid.T, pools ...fit.Pool) (position int, types []string) {
	cluster, err := fit.NewCluster(fit.Config{Catalog: ec2.Catalog(), Pools: pools})
	if err != nil {
		t.Fatal(err)
	}
	pod := &corev1.PodSpec{Containers: []corev1.Container{{Name: "app"}}, Tolerations: []corev1.Toleration{{Operator: corev1.TolerationOpExists}}}
	answer, err := cluster.Fit(fit.Workload{Pods: 1, Spec: pod})
	if err != nil {
		t.Fatal(err)
	}
	if len(answer.Nodes) == 0 {
		return -1, nil
	}
	return slices.IndexFunc(pools, func(p fit.Pool) bool { return p.Name == answer.Nodes[0].Pool }), answer.Nodes[0].InstanceTypes
}

func TestAPodGetsTheSameTypesBeforeAndAfter(t *testing.T) {
	generator, same, excused := oceantest.Inputs(t), 0, 0
	laws.Check(t, func(t *rapid.T) {
		in := generator.Draw(t, "input")
		groups, warnings, err := migrate.ToKarpenter(in.Cluster, in.Specs, in.Options)
		if err != nil || len(groups) == 0 {
			return
		}
		before, after, allSame := fit.OceanPools(in.Cluster, in.Specs...), []fit.Pool(nil), true
		for i, g := range groups {
			pool, err := fit.KarpenterPool(g.NodePool, g.NodeClass)
			if err != nil {
				t.Fatal(err)
			}
			after = append(after, pool)
			_, had := landing(t, before[i])
			_, has := landing(t, pool)
			if slices.Equal(had, has) {
				same++
				continue
			}
			excused, allSame = excused+1, false
			side := "cluster"
			if i < len(in.Specs) {
				side = fmt.Sprintf("launchSpecs[%d]", i)
			}
			lost, gained := without(had, has), without(has, had)
			lossIsNamed := slices.ContainsFunc(warnings, func(w nodespec.Warning) bool { return explainsLoss(w, side) })
			if len(lost) > 0 && !lossIsNamed || len(gained) > 0 && !slices.ContainsFunc(warnings, explainsGain) {
				text, _ := json.Marshal(g)
				t.Fatalf("%s loses %.200s and gains %.200s, and no warning says why:\n%s\n%s", g.NodePool.Name, fmt.Sprint(lost), fmt.Sprint(gained), text, about(warnings))
			}
		}
		had, _ := landing(t, before...)
		if has, _ := landing(t, after...); allSame && had != has {
			t.Fatalf("the pod moves from pool %d to pool %d", had, has)
		}
	})
	if t.Logf("%d groups keep their types, and for %d a warning names the cause", same, excused); same < excused {
		t.Error("too few for the law to say much")
	}
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(some, name) })
}

// explainsLoss takes only the warnings that can be why the group at side has fewer types.
func explainsLoss(w nodespec.Warning, side string) bool {
	if w.Code == "disk-too-small" {
		return strings.Contains(w.Message, "it starts no node")
	}
	return w.Path == side && strings.Contains(w.Message, "passes over the pool's instance types")
}

func explainsGain(w nodespec.Warning) bool {
	return w.Path == "cluster.autoscaler.autoscaleIsEnabled" || w.Path == "cluster.autoscaler.resourceLimits.maxMemoryGib"
}
