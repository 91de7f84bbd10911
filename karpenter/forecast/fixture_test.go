package forecast_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/karpenter/forecast"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// wednesday is the time of every question. The nodes are two days old.
var wednesday = time.Date(2027, time.January, 6, 10, 0, 0, 0, time.UTC)

const born = "'2027-01-04T10:00:00Z'"

// Edits that the tables use often.
const (
	relabel   = "{spec: {template: {metadata: {labels: {team: shop}}}}}"
	protected = "{metadata: {annotations: {karpenter.sh/do-not-disrupt: 'true'}}}"
	graceful  = "{spec: {terminationGracePeriod: 1h}}"
	deleting  = "{metadata: {deletionTimestamp: '2027-01-06T09:30:00Z'}}"
	notReady  = "{status: {conditions: [{type: Ready, status: 'False'}]}}"
)

func budgets(items string) string {
	return "{spec: {disruption: {consolidateAfter: 1m, budgets: [" + items + "]}}}"
}

func protectedFor(period string) string { return strings.Replace(protected, "true", period, 1) }

// parse reads each text over the one before.
func parse[T any](t testing.TB, texts ...string) *T {
	t.Helper()
	value := new(T)
	for _, text := range texts {
		if text == "" {
			continue
		}
		if err := yaml.Unmarshal([]byte(text), value); err != nil {
			t.Fatal(text, err)
		}
	}
	return value
}

// world is a cluster with the pool web, whose nodes have 4 CPUs.
type world struct {
	t       *testing.T
	web     *karpenter.NodePool
	class   *karpenter.EC2NodeClass
	objects []runtime.Object
}

func newWorld(t *testing.T, poolEdits ...string) *world {
	w := &world{t: t}
	w.class = parse[karpenter.EC2NodeClass](t, `{metadata: {name: default}, status: {subnets: [{zone: eu-west-1a}, {zone: eu-west-1b}]},
		spec: {role: r, amiSelectorTerms: [{alias: al2023@v1}], subnetSelectorTerms: [{id: subnet-1}], securityGroupSelectorTerms: [{id: sg-1}]}}`)
	w.web = parse[karpenter.NodePool](t, append([]string{`{metadata: {name: web}, spec: {template: {spec: {
		nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default},
		requirements: [{key: node.kubernetes.io/instance-type, operator: In, values: [m6i.xlarge]}]}}}}`}, poolEdits...)...)
	w.objects = []runtime.Object{w.class, w.web}
	return w
}

// node adds one of web's, with edits of its claim and its Node.
func (w *world) node(name, claimEdit, nodeEdit string) *world {
	const labels = "karpenter.sh/nodepool: web, node.kubernetes.io/instance-type: m6i.xlarge, topology.kubernetes.io/zone: eu-west-1a, karpenter.sh/capacity-type: on-demand"
	const size = "{cpu: '4', memory: 15Gi, pods: '58'}"
	w.objects = append(w.objects,
		parse[karpenter.NodeClaim](w.t, `{metadata: {name: `+name+`, creationTimestamp: `+born+`, labels: {`+labels+`}}, spec: {expireAfter: 720h},
			status: {providerID: `+name+`, conditions: [{type: Launched, status: 'True'}]}}`, claimEdit),
		parse[corev1.Node](w.t, `{metadata: {name: `+name+`, labels: {`+labels+`, karpenter.sh/registered: 'true', karpenter.sh/initialized: 'true'}},
			spec: {providerID: `+name+`}, status: {capacity: `+size+`, allocatable: `+size+`, conditions: [{type: Ready, status: 'True'}]}}`, nodeEdit))
	return w
}

// pod adds one of the app api.
func (w *world) pod(node, cpu string, edits ...string) *world {
	w.objects = append(w.objects, parse[corev1.Pod](w.t, append([]string{fmt.Sprintf(`{metadata: {namespace: shop, name: api-%d, labels: {app: api, tier: front}},
		spec: {nodeName: %s, containers: [{name: a, resources: {requests: {cpu: '%s'}}}]}, status: {phase: Running, startTime: %s}}`, len(w.objects), node, cpu, born)}, edits...)...))
	return w
}

// full adds the nodes n1 to nN, each with a pod that fills it.
func (w *world) full(count int) *world {
	for i := 1; i <= count; i++ {
		w.node(fmt.Sprint("n", i), "", "").pod(fmt.Sprint("n", i), "3")
	}
	return w
}

// pdb adds one for the app api that allows no eviction now.
func (w *world) pdb(name string, edits ...string) *world {
	w.objects = append(w.objects, parse[policyv1.PodDisruptionBudget](w.t,
		append([]string{`{metadata: {namespace: shop, name: ` + name + `}, spec: {selector: {matchLabels: {app: api}}}}`}, edits...)...))
	return w
}

// question asks about edits of web.
func (w *world) question(poolEdits ...string) forecast.Question {
	w.t.Helper()
	running, err := snapshot.Of(w.objects...)
	if err != nil {
		w.t.Fatal(err)
	}
	q := forecast.Question{Running: running, Catalog: ec2.Catalog(), At: wednesday}
	for pool := w.web; len(poolEdits) > 0; poolEdits = poolEdits[1:] {
		pool = laws.Edit(w.t, pool, poolEdits[0])
		q.Change.Pools = []*karpenter.NodePool{pool}
	}
	return q
}

func (w *world) ask(poolEdits ...string) forecast.Pool {
	w.t.Helper()
	return answer(w.t, w.question(poolEdits...))
}

// answer returns that for the last pool, which is web.
func answer(t *testing.T, q forecast.Question) forecast.Pool {
	t.Helper()
	pools, err := forecast.Of(q)
	if err != nil {
		t.Fatal(err)
	}
	return pools[len(pools)-1]
}

// brief spells a node as its state, whether it is forced, and its codes.
func brief(n forecast.Node) string {
	words := []string{string(n.State)}
	if n.Forced {
		words = append(words, "forced")
	}
	for _, reason := range n.Reasons {
		words = append(words, string(reason.Code))
	}
	return strings.Join(words, " ")
}

// story spells a roll as its waves, each with its start and end from the question's time, and the nodes that it leaves.
func story(p forecast.Pool) string {
	var parts []string
	for _, wave := range p.Roll.Steps {
		parts = append(parts, fmt.Sprintf("%d in %g-%g", wave.Value, wave.From.Sub(wednesday).Minutes(), wave.To.Sub(wednesday).Minutes()))
	}
	for _, n := range p.Nodes {
		if n.Left != nil {
			parts = append(parts, n.Name+" "+string(n.Left.Code))
		}
	}
	return strings.Join(parts, ", ")
}
