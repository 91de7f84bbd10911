package fitjudge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	awsv1 "github.com/aws/karpenter-provider-aws/pkg/apis/v1"
	awsoptions "github.com/aws/karpenter-provider-aws/pkg/operator/options"
	"github.com/aws/karpenter-provider-aws/pkg/providers/instancetype"
	"github.com/aws/karpenter-provider-aws/pkg/providers/instancetype/compatibility"
	"github.com/awslabs/operatorpkg/status"
	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/log"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/cloudprovider"
	"sigs.k8s.io/karpenter/pkg/controllers/provisioning"
	scheduler "sigs.k8s.io/karpenter/pkg/controllers/provisioning/scheduling"
	"sigs.k8s.io/karpenter/pkg/controllers/state"
	"sigs.k8s.io/karpenter/pkg/events"
	"sigs.k8s.io/karpenter/pkg/operator/options"
	"sigs.k8s.io/karpenter/pkg/scheduling"
)

const region = "eu-west-1"

var zones = []string{"eu-west-1a", "eu-west-1b", "eu-west-1c"}

// defaults holds the controller's options as they are out of the box.
var defaults = awsoptions.ToContext(options.ToContext(context.Background(), &options.Options{
	PreferencePolicy: options.PreferencePolicyRespect, MinValuesPolicy: options.MinValuesPolicyStrict, IgnoreDRARequests: true,
	FeatureGates: options.FeatureGates{ReservedCapacity: true},
}), &awsoptions.Options{VMMemoryOverheadPercent: 0.075})

func TestMain(m *testing.M) {
	log.SetLogger(logr.Discard())
	karpv1.NormalizedLabels["topology.ebs.csi.aws.com/zone"] = corev1.LabelTopologyZone // as AWS's operator does at its start
	m.Run()
}

// instanceTypesOf returns the types as the provider derives them under a class, each on offer
// wherever the class has a subnet. A class with none gets one in every zone.
func instanceTypesOf(class *awsv1.EC2NodeClass, m machines) []*cloudprovider.InstanceType {
	if class.Status.Subnets == nil {
		class.Status.Subnets = *convert[[]awsv1.Subnet](subnetsIn(zones))
	}
	var all []*cloudprovider.InstanceType
	for _, info := range m.theirs {
		it := instancetype.NewDefaultResolver(region).Resolve(defaults, info, zones, class)
		available := compatibility.IsCompatibleWithNodeClass(info, class, nil)
		for _, zone := range zones {
			for _, capacityType := range it.Requirements.Get(karpv1.CapacityTypeLabelKey).Values() {
				it.Offerings = append(it.Offerings, &cloudprovider.Offering{
					Requirements: scheduling.NewLabelRequirements(map[string]string{corev1.LabelTopologyZone: zone, karpv1.CapacityTypeLabelKey: capacityType}),
					Price:        1, Available: available && slices.ContainsFunc(class.Status.Subnets, func(s awsv1.Subnet) bool { return s.Zone == zone }),
				})
			}
		}
		all = append(all, it)
	}
	return all
}

func subnetsIn(some []string) (subnets []object) {
	for _, zone := range some {
		i := slices.Index(zones, zone)
		subnets = append(subnets, object{"id": fmt.Sprint("subnet-", i), "zone": zone, "zoneID": fmt.Sprint("euw1-az", i+1)})
	}
	return subnets
}

// cloud is the part of a cloud provider that the scheduler calls.
type cloud struct {
	cloudprovider.CloudProvider
	byClass map[string][]*cloudprovider.InstanceType
}

func (c cloud) GetInstanceTypes(_ context.Context, pool *karpv1.NodePool) ([]*cloudprovider.InstanceType, error) {
	return c.byClass[pool.Spec.Template.Spec.NodeClassRef.Name], nil
}

func (cloud) GetSupportedNodeClasses() []status.Object { return []status.Object{&awsv1.EC2NodeClass{}} }

type silence struct{}

func (silence) Publish(...events.Event) {}

func provisionerOf(q *question) *provisioning.Provisioner {
	provider, api := q.controllersView()
	return provisioning.NewProvisioner(api, silence{}, provider, state.NewCluster(clock.RealClock{}, api, provider), clock.RealClock{}, nil, nil)
}

// controllersView returns the cloud, and an API server with the pools and DaemonSets.
func (q *question) controllersView() (cloud, *server) {
	provider, api := cloud{byClass: map[string][]*cloudprovider.InstanceType{}}, new(server)
	for _, class := range q.Classes {
		provider.byClass[class.Name] = instanceTypesOf(convert[awsv1.EC2NodeClass](class), q.machines)
	}
	for _, ours := range q.Pools {
		pool := convert[karpv1.NodePool](ours)
		pool.StatusConditions().SetTrue(karpv1.ConditionTypeValidationSucceeded)
		pool.StatusConditions().SetTrue(karpv1.ConditionTypeNodeClassReady)
		api.pools.Items = append(api.pools.Items, *pool)
	}
	for _, set := range q.Daemons {
		api.daemons.Items = append(api.daemons.Items, *set)
	}
	return provider, api
}

// podsOf returns the pods as the API server stores them: a limit without a request is the request too.
func podsOf(q *question) []*corev1.Pod {
	template := &corev1.Pod{Spec: *q.Pod.DeepCopy()}
	template.Namespace, template.Labels = "default", appLabels
	for _, containers := range [][]corev1.Container{template.Spec.Containers, template.Spec.InitContainers} {
		for i := range containers {
			given := &containers[i].Resources
			for name, limit := range given.Limits {
				if _, asked := given.Requests[name]; !asked {
					given.Requests[name] = limit
				}
			}
		}
	}
	pods := make([]*corev1.Pod, q.Pods)
	for i := range pods {
		pods[i] = template.DeepCopy()
		pods[i].Name = fmt.Sprint("app-", i)
		pods[i].UID = types.UID(pods[i].Name)
	}
	return pods
}

func newScheduler(p *provisioning.Provisioner, pods []*corev1.Pod) (*scheduler.Scheduler, error) {
	return p.NewScheduler(defaults, pods, nil, nil, scheduler.DisableReservedCapacityFallback, scheduler.MinValuesPolicy(options.MinValuesPolicyStrict))
}

// theirOutcome runs one round of Karpenter's scheduler.
func theirOutcome(p *provisioning.Provisioner, q *question) outcome {
	pods := podsOf(q)
	s, err := newScheduler(p, pods)
	if errors.Is(err, provisioning.ErrNodePoolsNotFound) || len(pods) > 0 && p.Validate(defaults, pods[0]) != nil {
		return outcome{Pending: q.Pods, Nodes: map[string]int64{}}
	}
	results := must(must(s, err).Solve(defaults, pods))
	o := outcome{Pending: int64(len(results.PodErrors)), Nodes: map[string]int64{}}
	for _, claim := range results.NewNodeClaims {
		var names []string
		for _, it := range claim.InstanceTypeOptions {
			names = append(names, it.Name)
		}
		o.add(claim.NodePoolName, int64(len(claim.Pods)), names, 1)
	}
	return o
}
