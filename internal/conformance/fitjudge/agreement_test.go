package fitjudge

import (
	"encoding/json"
	"flag"
	"reflect"
	"slices"
	"sync"
	"testing"

	awsv1 "github.com/aws/karpenter-provider-aws/pkg/apis/v1"
	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/nodespec/nodespec/karpenter"
)

var (
	questions = flag.Int("questions", 400, "how many questions to generate")
	first     = flag.Int("first", 0, "the number of the first question")
	seed      = flag.Uint64("seed", 1, "the seed of the generator")
)

// mostReruns is how often the scheduler may answer again where it breaks a tie at random.
const mostReruns = 100

// judge returns how our outcome differs from the scheduler's, or "". Where the scheduler
// has a free choice, ours must be one of its outcomes; reran says that it was not the first.
func judge(q *question, ours outcome) (difference string, reran bool) {
	provisioner := provisionerOf(q)
	for run := 0; ; run++ {
		theirs := theirOutcome(provisioner, q)
		if reflect.DeepEqual(theirs, ours) || !q.hasTies() || run == mostReruns {
			return cmp.Diff(theirs, ours), run > 0
		}
	}
}

func TestFitAgreesWithKarpenter(t *testing.T) {
	pending, reruns, failures, codes := 0, 0, 0, map[string]int{}
	for number := *first; number < *first+*questions && failures < 20; number++ {
		q := generate(*seed, number, false)
		ours, answer := ourOutcome(q)
		difference, reran := judge(q, ours)
		if difference != "" {
			failures++
			t.Errorf("question %d (-karpenter +fit):\n%s%s", number, difference, must(json.Marshal(q)))
		}
		if reran {
			reruns++
		}
		if ours.Pending > 0 {
			pending++
		}
		for _, reason := range answer.Reasons {
			codes[string(reason.Code)]++
		}
	}
	t.Logf("%d questions, %d with a pending pod, %d asked again for a tie; reasons: %v", *questions, pending, reruns, codes)
	if *questions >= 400 && (pending < *questions/4 || pending > *questions/2 || len(codes) < 6) {
		t.Error("the questions must have a pending pod in a quarter to a half of the cases, and for each reason but a gang")
	}
}

// One round leaves pods for the next where limits bind. If it leaves none it is the end, and else the end has no more pending.
func TestLimitsOverSeveralNodes(t *testing.T) {
	exact, improved := 0, 0
	for number := *first; number < *first+*questions/2; number++ {
		q := generate(*seed, number, true)
		capsNodes := func(p *karpenter.NodePool) bool { return p.Spec.Limits["nodes"] != "" } // which one round does not count
		if q.Pods == 1 || q.hasTies() || slices.ContainsFunc(q.Pools, capsNodes) {
			continue
		}
		ours, _ := ourOutcome(q)
		theirs := theirOutcome(provisionerOf(q), q)
		if ours.Pending < theirs.Pending {
			improved++
		} else if difference := cmp.Diff(theirs, ours); difference != "" {
			t.Errorf("question %d (-karpenter +fit):\n%s%s", number, difference, must(json.Marshal(q)))
		} else {
			exact++
		}
	}
	t.Logf("%d as the first round, %d with fewer pending", exact, improved)
}

// mistakes are ways in which fit could be wrong. Each changes the question that fit alone is asked.
var mistakes = map[string]func(*question){
	"forgets DaemonSets":      func(q *question) { q.Daemons = nil },
	"forgets tolerations":     func(q *question) { q.Pod.Tolerations = nil },
	"forgets init containers": func(q *question) { q.Pod.InitContainers = nil },
	"forgets spreads":         func(q *question) { q.Pod.TopologySpreadConstraints = nil },
	"forgets anti-affinity":   func(q *question) { q.Pod.Affinity.PodAntiAffinity = nil },
	"forgets host ports":      func(q *question) { q.Pod.Containers[0].Ports = nil },
	"forgets preferences":     func(q *question) { q.Pod.Affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution = nil },
	"forgets weights":         eachPool(func(p *karpenter.NodePoolSpec) { p.Weight = nil }),
	"forgets limits":          eachPool(func(p *karpenter.NodePoolSpec) { p.Limits = nil }),
	"forgets minValues": eachPool(func(p *karpenter.NodePoolSpec) {
		for i := range p.Template.Spec.Requirements {
			p.Template.Spec.Requirements[i].MinValues = nil
		}
	}),
	"forgets the kubelet": eachClass(func(c *karpenter.EC2NodeClassSpec) { c.Kubelet = nil }),
	"forgets disks":       eachClass(func(c *karpenter.EC2NodeClassSpec) { c.BlockDeviceMappings = nil }),
	"is off by a millicore": func(q *question) {
		cpu := q.Pod.Containers[0].Resources.Requests[corev1.ResourceCPU]
		cpu.Add(resource.MustParse("1m"))
		q.Pod.Containers[0].Resources.Requests[corev1.ResourceCPU] = cpu
	},
}

func eachPool(change func(*karpenter.NodePoolSpec)) func(*question) {
	return func(q *question) {
		for _, pool := range q.Pools {
			change(&pool.Spec)
		}
	}
}

func eachClass(change func(*karpenter.EC2NodeClassSpec)) func(*question) {
	return func(q *question) {
		for _, class := range q.Classes {
			change(&class.Spec)
		}
	}
}

func TestTheJudgeCanFail(t *testing.T) {
	const within = 400 // the questions that CI asks
	generated := make([]func() *question, within)
	for number := range generated {
		generated[number] = sync.OnceValue(func() *question { return generate(1, number, false) })
	}
	for name, mistake := range mistakes {
		caught := slices.ContainsFunc(generated, func(draw func() *question) bool {
			q := draw()
			misread := q.clone()
			mistake(misread)
			right, _ := ourOutcome(q)
			wrong, _ := ourOutcome(misread)
			if reflect.DeepEqual(right, wrong) || q.hasTies() {
				return false // it would pass, or take long to fail
			}
			difference, _ := judge(q, wrong)
			return difference != ""
		})
		if !caught {
			t.Errorf("a fit that %s passes", name)
		}
	}
}

// Each value of each label selects the types on which the provider puts it.
func TestEveryLabelOfEveryType(t *testing.T) {
	q := generate(1, 0, false)
	q.Daemons, q.Pods, q.Classes, q.Pools = nil, 1, q.Classes[:1], q.Pools[:1]
	class := &q.Classes[0].Spec
	*class = karpenter.EC2NodeClassSpec{
		Role: class.Role, SubnetSelectorTerms: class.SubnetSelectorTerms, SecurityGroupSelectorTerms: class.SecurityGroupSelectorTerms,
		AMISelectorTerms: []karpenter.AMISelectorTerm{{Alias: "al2@latest"}},
	}
	q.Pools[0].Spec = *convert[karpenter.NodePoolSpec](object{"template": object{"spec": object{
		"requirements": []object{}, "nodeClassRef": object{"group": "karpenter.k8s.aws", "kind": "EC2NodeClass", "name": q.Classes[0].Name},
	}}})
	holders := map[[2]string][]string{}
	for _, it := range instanceTypesOf(convert[awsv1.EC2NodeClass](q.Classes[0]), q.machines) {
		memory := it.Allocatable()[corev1.ResourceMemory]
		hasRoom := memory.Sign() >= 0
		for key, requirement := range it.Requirements {
			for _, value := range requirement.Values() {
				if label := [2]string{key, value}; hasRoom {
					holders[label] = append(holders[label], it.Name)
				}
			}
		}
	}
	cluster, otherBandwidth := q.cluster(), sets.New[string]()
	for label, theirs := range holders {
		q.Pod = &corev1.PodSpec{Containers: make([]corev1.Container, 1), NodeSelector: map[string]string{label[0]: label[1]}}
		ours := sets.New[string]()
		for _, n := range must(cluster.Fit(q.workload())).Nodes {
			ours.Insert(n.InstanceTypes...)
		}
		if differing := ours.SymmetricDifference(sets.New(theirs...)); label[0] == aws+"network-bandwidth" {
			otherBandwidth = otherBandwidth.Union(differing)
		} else if len(differing) > 0 {
			t.Errorf("%s=%s: only one side has %v", label[0], label[1], sets.List(differing))
		}
	}
	t.Logf("%d values of labels; %d types have another network bandwidth", len(holders), len(otherBandwidth))
	if len(holders) < len(q.machines.theirs) || len(otherBandwidth) > len(q.machines.theirs)/10 {
		t.Error("too few labels were compared, or too many bandwidths differ")
	}
}
