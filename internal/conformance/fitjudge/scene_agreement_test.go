package fitjudge

import (
	"encoding/json"
	"flag"
	"maps"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/karpenter"
)

var scenes = flag.Int("scenes", 250, "how many running clusters to generate")

// verdict is how a placement stands to Karpenter's.
type verdict string

const (
	// The pods that are pending, those on running nodes, each pool's new nodes, and each workload's share and types of them.
	same verdict = "the same"
	// Karpenter picks at random among zones that are equally good.
	sameAfterTies  verdict = "the same, with its ties broken otherwise"
	sameButShares  verdict = "the same, but for the shares of nodes after ties"
	tiesNeverAlike verdict = "never the same, where its own answers differ"
	// The first round leaves pods, and fit answers as the rounds would end.
	asLaterRounds     verdict = "fewer pending than its first round, and no fewer than its last"
	beyondLaterRounds verdict = "fewer pending than its last round, with a warning of that"

	different verdict = "different"
)

// judgeScene returns the verdict, and one of Karpenter's placements.
func judgeScene(s *scene, ours placement, inDoubt bool) (verdict, placement) {
	c := s.controller()
	theirs, results := c.round()
	if reflect.DeepEqual(theirs, ours) {
		return same, theirs
	}
	// Later rounds differ only if the first opens a node and leaves a pod, which may be one of a node that is being deleted.
	mayGoOn := len(results.NewNodeClaims) > 0 && len(results.PodErrors) > 0 && sum(ours.Pending) <= sum(theirs.Pending)
	found, fewest := different, sum(theirs.Pending)
	reruns := func() int {
		switch {
		case mayGoOn && sum(ours.Pending) < fewest: // later rounds are the likelier cause
			return mostReruns / 5
		case mayGoOn || found == different:
			return mostReruns
		}
		return 10 * mostReruns // its answers differ, and ours may be a rare one
	}
	for run := 0; run < reruns(); run++ {
		other, results := c.round()
		mayGoOn = mayGoOn || len(results.NewNodeClaims) > 0 && len(results.PodErrors) > 0 && sum(ours.Pending) < sum(other.Pending)
		switch fewest = min(fewest, sum(other.Pending)); {
		case reflect.DeepEqual(other, ours):
			return sameAfterTies, other
		case reflect.DeepEqual(other, theirs):
		case maps.Equal(other.Pending, ours.Pending) && maps.Equal(other.OnRunning, ours.OnRunning) && maps.Equal(other.NewNodes, ours.NewNodes):
			found = sameButShares
		case found == different:
			found = tiesNeverAlike
		}
	}
	if isForOthers := int64(len(results.PodErrors)) > sum(theirs.Pending); !mayGoOn || sum(ours.Pending) >= fewest && !isForOthers {
		return found, theirs
	}
	for range 20 {
		if s.controller().pendingInTheEnd() <= sum(ours.Pending) {
			return asLaterRounds, theirs
		}
	}
	if inDoubt {
		return beyondLaterRounds, theirs
	}
	return found, theirs
}

func TestTogetherAgreesWithKarpenter(t *testing.T) {
	verdicts, with := map[verdict]int{}, map[string]int{}
	for number := *first; number < *first+*scenes && verdicts[different] < 20; number++ {
		s := generateScene(*seed, number)
		ours, inDoubt := ourPlacement(s)
		v, theirs := judgeScene(s, ours, inDoubt)
		verdicts[v]++
		if v == different || *scenes == 1 && v != same {
			t.Errorf("scene %d (-karpenter +fit):\n%sSCENE %s", number, cmp.Diff(theirs, ours), must(json.Marshal(s)))
		} else if v == tiesNeverAlike || v == beyondLaterRounds || v == sameButShares {
			t.Logf("scene %d: %s", number, v)
		}
		for what, counts := range map[string]map[string]int64{"a pending pod": ours.Pending, "a pod on a running node": ours.OnRunning, "a new node": ours.NewNodes} {
			if sum(counts) > 0 {
				with[what]++
			}
		}
	}
	t.Logf("%d scenes; with %v; verdicts: %s", *scenes, with, must(json.MarshalIndent(verdicts, "", " ")))
	if *scenes < 250 {
		return
	}
	if len(with) < 3 || slices.Min(slices.Collect(maps.Values(with))) < *scenes/4 {
		t.Error("each outcome must be in a quarter of the scenes")
	}
	if verdicts[same] < *scenes*9/10 || verdicts[tiesNeverAlike]+verdicts[beyondLaterRounds] > *scenes/100 {
		t.Error("the known differences must stay rare")
	}
}

// sceneMistakes change the scene that fit alone is given.
var sceneMistakes = map[string]func(*scene){
	"forgets running nodes": func(s *scene) { s.Nodes, s.NodeClaims, s.Running = nil, nil, waiting(s) },
	"forgets running pods":  func(s *scene) { s.Running = waiting(s) },
	"forgets claims that have no node yet": func(s *scene) {
		s.NodeClaims = slices.DeleteFunc(s.NodeClaims, func(c *karpenter.NodeClaim) bool { return c.Labels[hostKey] == "" })
	},
	"forgets DaemonSets": func(s *scene) { s.Daemons = nil },
	"forgets a node's taints": func(s *scene) {
		for _, node := range s.Nodes {
			node.Spec.Taints = nil
		}
	},
	"uses a node that is being deleted": func(s *scene) {
		for _, claim := range s.NodeClaims {
			claim.DeletionTimestamp = nil
		}
	},
	"lets running nodes off the limits": func(s *scene) {
		for _, node := range s.Nodes {
			node.Status.Capacity = nil
		}
	},
	"keeps a workload's old pods":          eachRunning(func(p *corev1.Pod) { p.OwnerReferences = slices.DeleteFunc(p.OwnerReferences, isStatefulSet) }),
	"counts finished pods":                 eachRunning(func(p *corev1.Pod) { p.Status.Phase = corev1.PodRunning }),
	"forgets running pods' labels":         eachRunning(func(p *corev1.Pod) { p.Labels = nil }),
	"forgets running pods' anti-affinity":  eachRunning(func(p *corev1.Pod) { p.Spec.Affinity = nil }),
	"forgets affinity":                     eachWorkload(func(w *appsv1.StatefulSet) { w.Spec.Template.Spec.Affinity.PodAffinity = nil }),
	"forgets anti-affinity":                eachWorkload(func(w *appsv1.StatefulSet) { w.Spec.Template.Spec.Affinity.PodAntiAffinity = nil }),
	"forgets spreads":                      eachWorkload(func(w *appsv1.StatefulSet) { w.Spec.Template.Spec.TopologySpreadConstraints = nil }),
	"forgets a StatefulSet's claims":       eachWorkload(func(w *appsv1.StatefulSet) { w.Spec.VolumeClaimTemplates = nil }),
	"forgets the claims that a pod names":  eachWorkload(func(w *appsv1.StatefulSet) { w.Spec.Template.Spec.Volumes = nil }),
	"forgets a storage class's topologies": func(s *scene) { s.StorageClasses[0].AllowedTopologies = nil },
	"forgets the class's subnets":          func(s *scene) { s.Classes[0].Status.Subnets = nil },
	"takes equal pods in another order":    func(s *scene) { slices.Reverse(s.Workloads) },
}

func waiting(s *scene) []*corev1.Pod {
	return slices.DeleteFunc(s.Running, func(p *corev1.Pod) bool { return p.Spec.NodeName != "" })
}

func isStatefulSet(owner metav1.OwnerReference) bool { return owner.Kind == "StatefulSet" }

func eachRunning(change func(*corev1.Pod)) func(*scene) {
	return func(s *scene) {
		for _, pod := range s.Running {
			if pod.Spec.NodeName != "" {
				change(pod)
			}
		}
	}
}

func eachWorkload(change func(*appsv1.StatefulSet)) func(*scene) {
	return func(s *scene) {
		for _, w := range s.Workloads {
			change(w)
		}
	}
}

// alwaysGets reports whether a few of Karpenter's rounds all end in a placement.
func alwaysGets(s *scene, p placement) bool {
	c := s.controller()
	for range 10 {
		if theirs, _ := c.round(); !reflect.DeepEqual(theirs, p) {
			return false
		}
	}
	return true
}

func TestTheJudgeOfScenesCanFail(t *testing.T) {
	const within = 250 // the scenes that CI asks
	generated := make([]func() (*scene, placement), within)
	for number := range generated {
		generated[number] = sync.OnceValues(func() (*scene, placement) {
			s := generateScene(1, number)
			right, _ := ourPlacement(s)
			return s, right
		})
	}
	for name, mistake := range sceneMistakes {
		caught := slices.ContainsFunc(generated, func(draw func() (*scene, placement)) bool {
			s, right := draw()
			misread := s.clone()
			mistake(misread)
			wrong, inDoubt := ourPlacement(misread)
			if reflect.DeepEqual(right, wrong) || !alwaysGets(s, right) {
				return false // it would pass, or take long to fail
			}
			v, _ := judgeScene(s, wrong, inDoubt)
			return v == different
		})
		if !caught {
			t.Errorf("a fit that %s passes", name)
		}
	}
}
