// Package karpenternodes is what Karpenter makes of instance types, under a node class.
package karpenternodes

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/words"
)

// The API groups of the node classes that launch EC2's machines.
const (
	AWSGroup      = "karpenter.k8s.aws"
	AutoModeGroup = "eks.amazonaws.com"
)

const nodePoolKey = "karpenter.sh/nodepool"

// AssumedClass ends a warning about a class that is not known.
const AssumedClass = "AL2023 with a 20Gi disk and the kubelet's defaults is assumed"

// System returns what Karpenter adds to a pool, and the warnings for each answer in which the pool
// plays a part. The class may be nil. Neither need be valid.
func System(pool *karpenter.NodePool, class *karpenter.EC2NodeClass) (*machines.System, []nodespec.Warning) {
	var warnings []nodespec.Warning
	warn := func(code, format string, args ...any) {
		warnings = append(warnings, words.OfPool(pool.Name, code, fmt.Sprintf(format, args...)))
	}
	ref := rules.OrEmpty(pool.Spec.Template.Spec.NodeClassRef)
	s := machines.Plain()
	s.Keeper, s.PassesOver, s.NotReady = "the kubelet", passesOver, notReady(pool)
	s.LabelDomains = []string{"karpenter.sh/", AWSGroup + "/", AutoModeGroup + "/"}
	s.Labels = map[string]string{
		nodePoolKey: pool.Name, ref.Group + "/" + strings.ToLower(ref.Kind): ref.Name,
		"karpenter.sh/registered": "true", "karpenter.sh/initialized": "true",
	}
	switch {
	case ref.Group == AWSGroup && class != nil:
		m := newEC2Machines(&class.Spec, func(path, why string) { warn(code.NotModelled, "spec.%s of its class: %s", path, why) })
		s.Machines, s.Zones, m.images = m, ZonesOf(class), imagesOf(class)
		if m.images != nil {
			s.Withheld = "not for the images in status.amis of this pool's class, or its other settings"
		}
	case ref.Group == AWSGroup:
		warn(code.NodeClassAssumed, "its EC2NodeClass %q was not given, so %s", ref.Name, AssumedClass)
		s.Machines = ofFamily(karpenter.AMIFamilyAL2023)
		s.Otherwise = []machines.Machines{ofFamily(karpenter.AMIFamilyCustom).atBest(), ofFamily(karpenter.AMIFamilyWindows2022).atBest()}
	case ref.Group == AutoModeGroup:
		warn(code.NotModelled, "spec.template.spec.nodeClassRef: the types that EKS Auto Mode offers, and what it keeps of a node, "+
			"are not known; all of EC2's are assumed, with Bottlerocket, 110 pods at most and an 80Gi disk")
		m := ofFamily(karpenter.AMIFamilyBottlerocket)
		m.group, m.disk, m.podsCeiling = AutoModeGroup, 80*amount.Gibibyte, 110
		s.Machines, s.Otherwise = m, []machines.Machines{m.atBest()}
	default:
		warn(code.NotModelled, "spec.template.spec.nodeClassRef: the machines of a %s are not known, so only taints and labels are judged; "+
			"the pods may need more nodes, or fit on none", ref.Kind)
		s.Machines, s.Sizeless = unknownMachines{group: ref.Group}, true
	}
	return &s, warnings
}

// ofFamily returns the machines of a class that sets nothing else.
func ofFamily(family karpenter.AMIFamily) *ec2Machines {
	return newEC2Machines(&karpenter.EC2NodeClassSpec{AMIFamily: family}, nil)
}

// atBest returns the machines with all that a class could add: EBS's largest disk, reservations, and as many pods as the kubelet takes by default.
func (m ec2Machines) atBest() *ec2Machines {
	const largestDisk, kubeletsPods = 64 << 10 * amount.Gibibyte, 110
	m.disk, m.mayReserve, m.podsFloor = largestDisk, true, kubeletsPods
	return &m
}

// notReady passes over a condition about another generation, since the pool has changed since.
func notReady(pool *karpenter.NodePool) string {
	if pool.DeletionTimestamp != nil {
		return "is being deleted, so Karpenter launches no node from it; use another pool"
	}
	ready := meta.FindStatusCondition(pool.Status.Conditions, "Ready")
	if ready == nil || ready.Status == metav1.ConditionTrue || ready.ObservedGeneration != 0 && ready.ObservedGeneration != pool.Generation {
		return ""
	}
	return fmt.Sprintf("is not Ready, for the reason %s, so Karpenter launches no node from it; see its status.conditions and those of its class", suggest.Quote(ready.Reason))
}

// ZonesOf returns the zones of the subnets in a class's status, sorted, or nil if it tells none.
func ZonesOf(class *karpenter.EC2NodeClass) (zones []string) {
	for _, subnet := range class.Status.Subnets {
		if subnet.Zone != "" {
			zones = append(zones, subnet.Zone)
		}
	}
	slices.Sort(zones)
	return slices.Compact(zones)
}

// imagesOf returns what each image in a class's status asks of a type.
func imagesOf(class *karpenter.EC2NodeClass) (images []pods.Requirements) {
	for _, image := range class.Status.AMIs {
		var asks []pods.Requirement
		for _, r := range image.Requirements {
			asks = append(asks, pods.Requirement{Key: pods.CurrentKey(r.Key), Allowed: labelset.New(string(r.Operator), r.Values)})
		}
		images = append(images, pods.Joined(asks))
	}
	return images
}
