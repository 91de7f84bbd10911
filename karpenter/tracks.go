package karpenter

import (
	"fmt"
	"slices"

	"github.com/nodespec/nodespec"
)

// tracks has one for each reason of disruption.
func (p *NodePool) tracks(options nodespec.TimelineOptions) ([]nodespec.Track, error) {
	var tracks []nodespec.Track
	for _, reason := range p.DisruptionReasons() {
		spans, err := p.AllowedDisruptionsTimeline(options.From, options.To, reason, options.Nodes)
		if err != nil {
			return nil, err
		}
		track := nodespec.Track{Name: string(reason), Nodes: spans}
		if slices.ContainsFunc(spans, func(span nodespec.Span[int]) bool { return span.Value == 0 }) {
			track.Note = p.expiryNote()
		}
		tracks = append(tracks, track)
	}
	return tracks, nil
}

// expiryNote is for those who trust a budget of 0 nodes to keep every node.
func (p *NodePool) expiryNote() string {
	p = p.DeepCopy()
	p.Default()
	life := p.Spec.Template.Spec.ExpireAfter
	if life == nodespec.Never {
		return ""
	}
	return fmt.Sprintf("no budget holds back expiry: a node goes at the age of %s (expireAfter), whatever is shown here", life)
}

// tracks has those of each pool, as in "stable/Underutilized".
func (q *QoveryParameters) tracks(options nodespec.TimelineOptions) ([]nodespec.Track, error) {
	pools, _, err := q.NodePools()
	if err != nil {
		return nil, err
	}
	var all []nodespec.Track
	for _, pool := range pools {
		tracks, err := pool.tracks(options)
		if err != nil {
			return nil, err
		}
		for _, track := range tracks {
			track.Name = pool.Name + "/" + track.Name
			all = append(all, track)
		}
	}
	return all, nil
}
