package command

import (
	"fmt"
	"strings"
	"time"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/ocean"
)

func oceanKinds() []kind {
	return []kind{
		model[ocean.AWSCluster]{
			kindID: kindID{name: "ocean-aws-cluster"},
			tracks: shutdownTracks[*ocean.AWSCluster],
		},
		model[ocean.ECSCluster]{
			kindID: kindID{name: "ocean-ecs-cluster"},
			tracks: shutdownTracks[*ocean.ECSCluster],
		},
		model[ocean.GKECluster]{
			kindID: kindID{name: "ocean-gke-cluster"},
			tracks: shutdownTracks[*ocean.GKECluster],
		},
		model[ocean.AWSLaunchSpec]{
			kindID: kindID{name: "ocean-aws-launchspec"},
			tracks: func(spec *ocean.AWSLaunchSpec, ask timelineRequest) ([]track, error) {
				return launchSpecTracks(spec, spec.SchedulingShutdownHours != nil, ask)
			},
		},
		model[ocean.ECSLaunchSpec]{
			kindID: kindID{name: "ocean-ecs-launchspec"},
			tracks: headroomTracks[*ocean.ECSLaunchSpec],
		},
		model[ocean.GKELaunchSpec]{
			kindID: kindID{name: "ocean-gke-launchspec"},
			tracks: func(spec *ocean.GKELaunchSpec, ask timelineRequest) ([]track, error) {
				return launchSpecTracks(spec, spec.SchedulingShutdownHours != nil, ask)
			},
		},
	}
}

type withShutdown interface {
	ShutdownTimeline(from, to time.Time) ([]nodespec.Span[bool], error)
}

type withHeadroom interface {
	HeadroomTimeline(from, to time.Time) ([]nodespec.Span[[]nodespec.Headroom], error)
}

func shutdownTracks[M withShutdown](value M, ask timelineRequest) ([]track, error) {
	spans, err := value.ShutdownTimeline(ask.from, ask.to)
	return []track{newTrack("shutdown", spans, describeSwitch)}, err
}

func headroomTracks[M withHeadroom](spec M, ask timelineRequest) ([]track, error) {
	spans, err := spec.HeadroomTimeline(ask.from, ask.to)
	return []track{newTrack("headroom", spans, describeHeadrooms)}, err
}

// launchSpecTracks has a shutdown track only for a launch spec with hours of its own.
func launchSpecTracks[M interface {
	withHeadroom
	withShutdown
}](spec M, hasHours bool, ask timelineRequest) ([]track, error) {
	tracks, err := headroomTracks(spec, ask)
	if err != nil || !hasHours {
		return tracks, err
	}
	shutdown, err := shutdownTracks(spec, ask)
	return append(tracks, shutdown...), err
}

// describeHeadrooms gives the numbers as written, as in "5 x 2000 cpu/4096 MiB".
func describeHeadrooms(headrooms []nodespec.Headroom) string {
	var parts []string
	for _, h := range headrooms {
		var sizes []string
		for i, amount := range []*int64{h.CPUPerUnit, h.MemoryPerUnit, h.GPUPerUnit} {
			if amount != nil && *amount != 0 {
				sizes = append(sizes, fmt.Sprint(*amount, [...]string{" cpu", " MiB", " gpu"}[i]))
			}
		}
		if h.NumOfUnits != nil && *h.NumOfUnits != 0 && sizes != nil {
			parts = append(parts, fmt.Sprint(*h.NumOfUnits, " x ", strings.Join(sizes, "/")))
		}
	}
	if parts == nil {
		return "none"
	}
	return strings.Join(parts, " + ")
}
