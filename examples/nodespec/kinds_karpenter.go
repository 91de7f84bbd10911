package main

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

func karpenterKinds() []kind {
	return []kind{
		model[karpenter.NodePool]{
			kindID: kindID{name: "karpenter-nodepool", apiVersion: karpenter.APIVersion},
			tracks: disruptionTracks,
		},
		model[karpenter.EC2NodeClass]{kindID: kindID{name: "karpenter-ec2nodeclass", apiVersion: karpenter.EC2NodeClassAPIVersion}},
		model[karpenter.QoveryParameters]{
			kindID:      kindID{name: "karpenter-qovery"},
			tracks:      qoveryTracks,
			conversions: map[string]func(*karpenter.QoveryParameters) (converted, error){"karpenter-nodepool": qoveryPools},
		},
	}
}

func disruptionTracks(pool *karpenter.NodePool, ask timelineRequest) ([]track, error) {
	var tracks []track
	for _, reason := range karpenter.DisruptionReasons() {
		spans, err := pool.AllowedDisruptionsTimeline(ask.from, ask.to, reason, ask.nodes)
		if err != nil {
			return nil, err
		}
		limits := make([]nodespec.Span[*int], len(spans))
		for i, span := range spans {
			if limits[i] = (nodespec.Span[*int]{From: span.From, To: span.To}); span.Value != karpenter.Unlimited {
				limits[i].Value = &spans[i].Value
			}
		}
		tracks = append(tracks, newTrack(string(reason), limits, describeLimit))
	}
	return tracks, nil
}

func describeLimit(nodes *int) string {
	if nodes == nil {
		return "no limit"
	}
	return counted(*nodes, "node")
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
