package forecastjudge

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	awsv1 "github.com/aws/karpenter-provider-aws/pkg/apis/v1"
	"github.com/aws/karpenter-provider-aws/pkg/providers/instance"
	"github.com/aws/karpenter-provider-aws/pkg/providers/instancetype"
	"github.com/aws/karpenter-provider-aws/pkg/providers/placementgroup"
	corev1 "k8s.io/api/core/v1"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/cloudprovider"
	"sigs.k8s.io/karpenter/pkg/scheduling"

	"github.com/nodespec/nodespec/scheduling/fit"
)

const region = "eu-west-1"

var zones = []string{"eu-west-1a", "eu-west-1b", "eu-west-1c"}

// machines are the cheapest first. They are few, since package fitjudge tries all of EC2's.
var machines = []struct {
	name, arch string
	cpus, gib  int
}{
	{"c6g.large", "arm64", 2, 4}, {"m5.large", "x86_64", 2, 8}, {"c6g.xlarge", "arm64", 4, 8},
	{"m6i.xlarge", "x86_64", 4, 16}, {"m5.2xlarge", "x86_64", 8, 32}, {"m6i.4xlarge", "x86_64", 16, 64},
}

// described is EC2's answer about the machines, which both sides read.
var described = sync.OnceValue(func() []byte {
	var items []string
	for _, m := range machines {
		items = append(items, fmt.Sprintf(`{"InstanceType": %q, "Hypervisor": "nitro", "SupportedUsageClasses": ["on-demand", "spot"], "SupportedVirtualizationTypes": ["hvm"],
			"ProcessorInfo": {"SupportedArchitectures": [%q]}, "VCpuInfo": {"DefaultVCpus": %d}, "MemoryInfo": {"SizeInMiB": %d},
			"NetworkInfo": {"EnaSupport": "required", "EncryptionInTransitSupported": false, "DefaultNetworkCardIndex": 0, "Ipv4AddressesPerInterface": 15,
			"NetworkCards": [{"NetworkCardIndex": 0, "MaximumNetworkInterfaces": 4}]}}`, m.name, m.arch, m.cpus, m.gib<<10))
	}
	return []byte(`{"InstanceTypes": [` + strings.Join(items, ",") + `]}`)
})

var catalog = sync.OnceValue(func() *fit.Catalog { return must(fit.ReadCatalog(described())) })

// typesByZones holds the types under a class with the first so many zones. The classes differ in nothing else that shapes a type.
var typesByZones = map[int][]*cloudprovider.InstanceType{}

func typesIn(zoneCount int) []*cloudprovider.InstanceType {
	if typesByZones[zoneCount] != nil {
		return typesByZones[zoneCount]
	}
	class := convert[awsv1.EC2NodeClass](newClass(zoneCount))
	for _, info := range convert[struct{ InstanceTypes []ec2types.InstanceTypeInfo }](json.RawMessage(described())).InstanceTypes {
		it := instancetype.NewDefaultResolver(region).Resolve(defaults, info, zones, class)
		for _, zone := range zones[:zoneCount] {
			for _, capacityType := range []string{karpv1.CapacityTypeOnDemand, karpv1.CapacityTypeSpot} {
				it.Offerings = append(it.Offerings, &cloudprovider.Offering{
					Requirements: scheduling.NewLabelRequirements(map[string]string{corev1.LabelTopologyZone: zone, karpv1.CapacityTypeLabelKey: capacityType}),
					Price:        1, Available: true,
				})
			}
		}
		typesByZones[zoneCount] = append(typesByZones[zoneCount], it)
	}
	return typesByZones[zoneCount]
}

// cheapest returns the first of the machines that is among the types.
func cheapest(types []*cloudprovider.InstanceType) *cloudprovider.InstanceType {
	for _, m := range machines {
		if i := slices.IndexFunc(types, func(it *cloudprovider.InstanceType) bool { return it.Name == m.name }); i >= 0 {
			return types[i]
		}
	}
	return nil
}

// These three stand for EC2 behind AWS's provider.
type (
	ec2Types     struct{ instancetype.Provider }
	ec2Instances struct{ instance.Provider }
	ec2Groups    struct{}
)

func (ec2Types) List(_ context.Context, class instancetype.NodeClass) ([]*cloudprovider.InstanceType, error) {
	return typesIn(len(class.(*awsv1.EC2NodeClass).Status.Subnets)), nil
}

// Get says that every instance has the first subnet and group.
func (ec2Instances) Get(context.Context, string, ...instance.Options) (*instance.Instance, error) {
	return &instance.Instance{SubnetID: "subnet-0", SecurityGroupIDs: []string{"sg-1"}}, nil
}

func (ec2Groups) Get(context.Context, placementgroup.NodeClass) (*placementgroup.PlacementGroup, error) {
	return nil, nil
}

// convert reads a value's JSON as a T.
func convert[T any](value any) *T {
	converted := new(T)
	check(json.Unmarshal(must(json.Marshal(value)), converted))
	return converted
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
