package command

import "github.com/nodespec/nodespec/stateful"

func statefulKinds() []kind {
	return []kind{
		model[stateful.AzureNode]{
			kindID: kindID{name: "stateful-azure"},
			tracks: windowTracks,
		},
	}
}

func windowTracks(node *stateful.AzureNode, ask timelineRequest) ([]track, error) {
	od, err := node.Strategy.ODWindowTimeline(ask.from, ask.to)
	if err != nil {
		return nil, err
	}
	optimization, err := node.Strategy.OptimizationWindowTimeline(ask.from, ask.to)
	if err != nil {
		return nil, err
	}
	return []track{newTrack("odWindows", od, describeSwitch), newTrack("optimizationWindows", optimization, describeSwitch)}, nil
}
