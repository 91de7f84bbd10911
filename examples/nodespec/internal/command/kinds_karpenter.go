package command

import (
	"fmt"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/karpenter"
)

func karpenterKinds() []kind {
	return []kind{
		model[karpenter.NodePool]{
			kindID: kindID{name: "karpenter-nodepool", apiVersion: karpenter.APIVersion},
			tracks: disruptionTracks,
		},
		model[karpenter.EC2NodeClass]{kindID: kindID{name: "karpenter-ec2nodeclass", apiVersion: karpenter.EC2NodeClassAPIVersion}},
		model[karpenter.AKSNodeClass]{kindID: kindID{name: "karpenter-aksnodeclass", apiVersion: karpenter.AKSNodeClassAPIVersion}},
		model[karpenter.QoveryParameters]{
			kindID: kindID{name: "karpenter-qovery"},
			tracks: qoveryTracks,
			conversions: map[string]func(*karpenter.QoveryParameters) (converted, error){
				"karpenter-nodepool": qoveryPools, "karpenter-ec2nodeclass": qoveryClasses,
			},
		},
	}
}

func disruptionTracks(pool *karpenter.NodePool, ask timelineRequest) ([]track, error) {
	var tracks []track
	for _, reason := range pool.DisruptionReasons() {
		spans, err := pool.AllowedDisruptionsTimeline(ask.from, ask.to, reason, ask.nodes)
		if err != nil {
			return nil, err
		}
		limits := newTrackOf(string(reason), spans, describeLimit)
		if slices.ContainsFunc(spans, func(span nodespec.Span[int]) bool { return span.Value == 0 }) {
			limits.note = expiryNote(pool)
		}
		tracks = append(tracks, limits)
	}
	return tracks, nil
}

func describeLimit(nodes int) trackValue {
	if nodes == karpenter.Unlimited {
		return trackValue{nil, "no limit"}
	}
	return trackValue{nodes, output.Counted(nodes, "node")}
}

// expiryNote is for those who trust a budget of 0 nodes to keep every node.
func expiryNote(pool *karpenter.NodePool) string {
	pool = pool.DeepCopy()
	pool.Default()
	life := pool.Spec.Template.Spec.ExpireAfter
	if life == nodespec.Never {
		return ""
	}
	return fmt.Sprintf("no budget holds back expiry: a node goes at the age of %s (expireAfter), whatever is shown here", life)
}

// qoveryTracks gives the tracks of each pool, as in "stable/Underutilized".
func qoveryTracks(parameters *karpenter.QoveryParameters, ask timelineRequest) ([]track, error) {
	pools, _, err := parameters.NodePools()
	if err != nil {
		return nil, err
	}
	var all []track
	for _, pool := range pools {
		tracks, err := disruptionTracks(&pool, ask)
		if err != nil {
			return nil, err
		}
		for _, t := range tracks {
			t.name = pool.Name + "/" + t.name
			all = append(all, t)
		}
	}
	return all, nil
}

func qoveryPools(parameters *karpenter.QoveryParameters) (converted, error) {
	pools, warnings, err := parameters.NodePools()
	if err != nil {
		return converted{}, err
	}
	return newConverted(warnings, pools...)
}

func qoveryClasses(parameters *karpenter.QoveryParameters) (converted, error) {
	classes, warnings, err := parameters.NodeClasses(nil)
	if err != nil {
		return converted{}, err
	}
	return newConverted(warnings, classes...)
}
