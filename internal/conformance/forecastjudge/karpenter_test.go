package forecastjudge

import (
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	awsv1 "github.com/aws/karpenter-provider-aws/pkg/apis/v1"
	awscloud "github.com/aws/karpenter-provider-aws/pkg/cloudprovider"
	awsoptions "github.com/aws/karpenter-provider-aws/pkg/operator/options"
	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	clienttesting "k8s.io/client-go/testing"
	clocktesting "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	"sigs.k8s.io/controller-runtime/pkg/log"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/cloudprovider"
	"sigs.k8s.io/karpenter/pkg/controllers/disruption"
	claimdisruption "sigs.k8s.io/karpenter/pkg/controllers/nodeclaim/disruption"
	"sigs.k8s.io/karpenter/pkg/controllers/provisioning"
	"sigs.k8s.io/karpenter/pkg/controllers/state"
	"sigs.k8s.io/karpenter/pkg/events"
	"sigs.k8s.io/karpenter/pkg/operator/options"
)

// defaults holds the controller's options as they are out of the box.
var defaults = awsoptions.ToContext(options.ToContext(context.Background(), &options.Options{
	PreferencePolicy: options.PreferencePolicyRespect, MinValuesPolicy: options.MinValuesPolicyStrict, IgnoreDRARequests: true,
	FeatureGates: options.FeatureGates{ReservedCapacity: true},
}), &awsoptions.Options{VMMemoryOverheadPercent: 0.075})

func TestMain(m *testing.M) {
	log.SetLogger(logr.Discard())
	debug.SetGCPercent(800) // the fake client makes much garbage, and keeps little
	m.Run()
}

type silence struct{}

func (silence) Publish(...events.Event) {}

// controllers are Karpenter's, over a scene whose change has been applied.
type controllers struct {
	client      client.Client
	clock       *clocktesting.FakeClock
	cloud       cloudprovider.CloudProvider
	cluster     *state.Cluster
	provisioner *provisioning.Provisioner
}

// start lets Karpenter mark the scene's claims that drift, if asked, and then learn the cluster.
func start(s *scene, at time.Time, mark bool) *controllers {
	builder := fake.NewClientBuilder().
		WithObjectTracker(clienttesting.NewObjectTracker(scheme.Scheme, scheme.Codecs.UniversalDecoder())). // it keeps no managed fields, which cost most
		WithInterceptorFuncs(interceptor.Funcs{Get: getAsARealClient}).
		WithStatusSubresource(&karpv1.NodeClaim{}).
		WithIndex(&corev1.Pod{}, "spec.nodeName", func(o client.Object) []string { return []string{o.(*corev1.Pod).Spec.NodeName} }).
		WithObjects(convert[awsv1.EC2NodeClass](s.NewClass))
	for _, ours := range s.NewPools {
		pool := convert[karpv1.NodePool](ours)
		pool.StatusConditions().SetTrue(karpv1.ConditionTypeValidationSucceeded)
		pool.StatusConditions().SetTrue(karpv1.ConditionTypeNodeClassReady)
		builder.WithObjects(pool)
	}
	builder.WithRuntimeObjects(appendAll(s.builtIn(), s.Claims)...)
	k := &controllers{client: builder.Build(), clock: clocktesting.NewFakeClock(at)}
	k.cloud = awscloud.New(ec2Types{}, ec2Instances{}, silence{}, k.client, nil, nil, nil, ec2Groups{}, nil, nil)
	k.cluster = state.NewCluster(k.clock, k.client, k.cloud)
	k.provisioner = provisioning.NewProvisioner(k.client, silence{}, k.cloud, k.cluster, k.clock, nil, nil)

	marker := claimdisruption.NewController(k.clock, k.client, k.cloud)
	for _, claim := range s.Claims {
		if mark {
			check(k.client.Get(defaults, client.ObjectKeyFromObject(claim), claim))
			must(marker.Reconcile(defaults, claim))
		}
		k.cluster.UpdateNodeClaim(claim)
	}
	for _, node := range s.Nodes {
		check(k.cluster.UpdateNode(defaults, node))
	}
	for _, pod := range s.Pods {
		check(k.cluster.UpdatePod(defaults, pod))
	}
	return k
}

// getAsARealClient drops the namespace in which Karpenter asks for a volume. The fake client would find none there.
func getAsARealClient(ctx context.Context, c client.WithWatch, key client.ObjectKey, object client.Object, options ...client.GetOption) error {
	if _, is := object.(*corev1.PersistentVolume); is {
		key.Namespace = ""
	}
	return c.Get(ctx, key, object, options...)
}

// candidates returns the drifted nodes that nothing holds, by name.
func (k *controllers) candidates() []*disruption.Candidate {
	drifted := func(_ context.Context, c *disruption.Candidate) bool {
		return c.NodeClaim.StatusConditions().Get(karpv1.ConditionTypeDrifted).IsTrue()
	}
	queue := disruption.NewQueue(k.client, silence{}, k.cluster, k.clock, k.provisioner)
	found := must(disruption.GetCandidates(defaults, k.cluster, k.client, silence{}, k.clock, k.cloud, drifted, disruption.EventualDisruptionClass, queue))
	slices.SortFunc(found, func(a, b *disruption.Candidate) int { return strings.Compare(a.Name(), b.Name()) })
	return found
}

func (k *controllers) allowed(at time.Time) map[string]int {
	return must(disruption.BuildDisruptionBudgetMapping(defaults, k.cluster, clocktesting.NewFakeClock(at), k.client, k.cloud, silence{}, karpv1.DisruptionReasonDrifted))
}

// hasRoom reports whether Karpenter would take the candidate under an open budget.
func (k *controllers) hasRoom(c *disruption.Candidate) bool {
	if !c.OwnedByStaticNodePool() {
		return must(disruption.SimulateScheduling(defaults, k.client, k.cluster, k.provisioner, k.clock, silence{}, nil, c)).AllNonPendingPodsScheduled()
	}
	commands := must(disruption.NewStaticDrift(k.cluster, k.provisioner, k.cloud).ComputeCommands(defaults, map[string]int{c.NodePool.Name: 1}, c))
	k.cluster.NodePoolState.ReleaseNodeCount(c.NodePool.Name, int64(len(commands)))
	return len(commands) > 0
}

// verdicts is all that is judged without the roll: "allowed N" for each pool, and the state and cause of each node.
type verdicts map[string]string

var causes = map[string]string{
	"NodePoolDrifted": "pool", "RequirementsDrifted": "requirements", "InstanceTypeNotFound": "type",
	"NodeClassDrift": "class", "AMIDrift": "image", "SecurityGroupDrift": "network",
}

func theirVerdicts(s *scene) verdicts {
	s = s.withOwnClaims()
	k, v := start(s, now, true), verdicts{}
	allowed := k.allowed(now)
	for pool, nodes := range allowed {
		v[pool] = fmt.Sprint("allowed ", nodes)
	}
	for later := 6 * time.Hour; later < 24*time.Hour && slices.Contains(slices.Collect(maps.Values(allowed)), 0); later += 6 * time.Hour {
		for pool, nodes := range k.allowed(now.Add(later)) {
			allowed[pool] = max(allowed[pool], nodes)
		}
	}
	candidates := k.candidates()
	for _, claim := range s.Claims {
		drifted := claim.StatusConditions().Get(karpv1.ConditionTypeDrifted)
		switch i := slices.IndexFunc(candidates, func(c *disruption.Candidate) bool { return c.Name() == claim.Name }); {
		case !drifted.IsTrue():
			v[claim.Name] = "stays "
		case i < 0 || allowed[claim.Labels[karpv1.NodePoolLabelKey]] == 0:
			v[claim.Name] = "blocked " + causes[drifted.Reason]
		case !k.hasRoom(candidates[i]):
			v[claim.Name] = "stuck " + causes[drifted.Reason]
		default:
			v[claim.Name] = "replaced " + causes[drifted.Reason]
		}
	}
	return v
}

// withOwnClaims returns a copy whose claims Karpenter may mark.
func (s *scene) withOwnClaims() *scene {
	own := *s
	own.Claims = *convert[[]*karpv1.NodeClaim](s.Claims)
	return &own
}
