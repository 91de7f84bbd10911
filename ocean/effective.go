package ocean

import (
	"reflect"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
)

// The names that the origins of an effective launch spec give.
const (
	OriginCluster    = "cluster"
	OriginLaunchSpec = "launchSpec"
)

// Effective returns the launch spec with all that it inherits from the cluster,
// and whether each value comes from [OriginCluster] or [OriginLaunchSpec].
//
// An input that the launch spec sets replaces the cluster's whole: its tags are
// not added to the cluster's. Only strategies and autoscaleDowns are inherited
// field by field. An empty list and a "not set" number inherit. Headroom and
// schedules are not inherited, and what a launch spec has no input for, such as
// keyName or blacklists, holds without showing here.
//
// The result is for reading. Spot would refuse it as a launch spec if it
// repeats the cluster's spotPercentage.
func (c *AWSCluster) Effective(spec *AWSLaunchSpec) (*AWSLaunchSpec, nodespec.Origins) {
	c = rules.OrEmpty(c.DeepCopy())
	down := rules.OrEmpty(rules.OrEmpty(c.Autoscaler).AutoscaleDown)
	down.EvaluationPeriods = nil
	if c.Filters != nil {
		c.Filters.Architectures = nil
	}
	return inherit(spec.DeepCopy(), &AWSLaunchSpec{
		ImageID:                  c.ImageID,
		UserData:                 c.UserData,
		StartupTaints:            c.StartupTaints,
		Tags:                     c.Tags,
		InstanceTypes:            c.Whitelists,
		InstanceTypesFilters:     c.Filters,
		RootVolumeSize:           c.RootVolumeSize,
		BlockDeviceMappings:      c.BlockDeviceMappings,
		InstanceStorePolicy:      c.InstanceStorePolicy,
		SubnetIDs:                c.SubnetIDs,
		SecurityGroups:           c.SecurityGroups,
		AssociatePublicIPAddress: c.AssociatePublicIPAddress,
		ReservedENIs:             c.ReservedENIs,
		LoadBalancers:            c.LoadBalancers,
		IAMInstanceProfile:       c.IAMInstanceProfile,
		InstanceMetadataOptions:  c.InstanceMetadataOptions,
		AutoscaleDowns:           []ScaleDown{*down},
		Strategies: []LaunchStrategy{{
			SpotPercentage:           c.SpotPercentage,
			DrainingTimeout:          nonZero(c.DrainingTimeout),
			UtilizeReservedInstances: c.UtilizeReservedInstances,
			UtilizeCommitments:       c.UtilizeCommitments,
			Orientation:              rules.First(c.ClusterOrientations),
		}},
	})
}

// Effective is as [AWSCluster.Effective].
func (c *ECSCluster) Effective(spec *ECSLaunchSpec) (*ECSLaunchSpec, nodespec.Origins) {
	c = rules.OrEmpty(c.DeepCopy())
	return inherit(spec.DeepCopy(), &ECSLaunchSpec{
		Strategies:              []LaunchStrategy{{SpotPercentage: c.SpotPercentage}},
		Tags:                    c.Tags,
		ImageID:                 c.ImageID,
		UserData:                c.UserData,
		InstanceTypes:           c.Whitelists,
		BlockDeviceMappings:     c.BlockDeviceMappings,
		SubnetIDs:               c.SubnetIDs,
		SecurityGroupIDs:        c.SecurityGroupIDs,
		IAMInstanceProfile:      c.IAMInstanceProfile,
		InstanceMetadataOptions: c.InstanceMetadataOptions,
	})
}

// Effective is as [AWSCluster.Effective]. What Spot copies from GKE itself, such
// as the image and metadata of a node pool, is not known here.
func (c *GKECluster) Effective(spec *GKELaunchSpec) (*GKELaunchSpec, nodespec.Origins) {
	c = rules.OrEmpty(c.DeepCopy())
	strategy := rules.First(c.Strategies)
	return inherit(spec.DeepCopy(), &GKELaunchSpec{
		InstanceTypes:          c.Whitelists,
		Filters:                c.Filters,
		RootVolumeType:         c.RootVolumeType,
		ShieldedInstanceConfig: c.ShieldedInstanceConfig,
		Strategies:             []GKEStrategy{{PreemptiblePercentage: strategy.PreemptiblePercentage, ScalingOrientation: strategy.ScalingOrientation}},
	})
}

// inherit lays own over inherited. It changes both.
func inherit[T any](own, inherited *T) (*T, nodespec.Origins) {
	t := plan.For[T]()
	own = rules.OrEmpty(own)
	mine, theirs := reflect.ValueOf(own).Elem(), reflect.ValueOf(inherited).Elem()
	dropUnsent(t, mine)
	dropUnsent(t, theirs)
	for _, f := range t.Fields {
		if !f.Object && plan.Said(f.In(mine)) {
			f.In(theirs).SetZero()
		}
	}
	// Only Unset and Locked can make Resolve fail. Over an empty base, a key that
	// is given twice ends up in the same place whichever side gives it.
	effective, origins, _ := nodespec.Resolve(
		nodespec.Layer[T]{},
		nodespec.Layer[T]{Name: OriginCluster, Set: inherited},
		nodespec.Layer[T]{Name: OriginLaunchSpec, Set: own})
	return effective, origins
}

// dropUnsent clears what the provider would not send, and the objects that this leaves empty.
func dropUnsent(t *plan.Type, object reflect.Value) {
	for _, f := range t.Fields {
		v := f.In(object)
		if !f.Given(v) {
			v.SetZero()
			continue
		}
		inner := reflect.Indirect(v)
		if f.Object {
			v.SetLen(1)
			inner = v.Index(0)
		}
		if inner.Kind() == reflect.Struct {
			if dropUnsent(f.Type.Elem, inner); inner.IsZero() {
				v.SetZero()
			}
		}
	}
}

func nonZero(n *int32) *int32 {
	if valueOr(n, 0) == 0 {
		return nil
	}
	return n
}
