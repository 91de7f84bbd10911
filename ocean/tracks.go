package ocean

import (
	"time"

	"github.com/nodespec/nodespec"
)

type withShutdown interface {
	ShutdownTimeline(from, to time.Time) ([]nodespec.Span[bool], error)
}

type withHeadroom interface {
	HeadroomTimeline(from, to time.Time) ([]nodespec.Span[[]nodespec.Headroom], error)
}

func shutdownTracks[M withShutdown](value M, options nodespec.TimelineOptions) ([]nodespec.Track, error) {
	spans, err := value.ShutdownTimeline(options.From, options.To)
	return []nodespec.Track{{Name: "shutdown", On: spans}}, err
}

func headroomTracks[M withHeadroom](spec M, options nodespec.TimelineOptions) ([]nodespec.Track, error) {
	spans, err := spec.HeadroomTimeline(options.From, options.To)
	return []nodespec.Track{{Name: "headroom", Headroom: spans}}, err
}

func (s *AWSLaunchSpec) tracks(options nodespec.TimelineOptions) ([]nodespec.Track, error) {
	return launchSpecTracks(s, s.SchedulingShutdownHours != nil, options)
}

func (s *GKELaunchSpec) tracks(options nodespec.TimelineOptions) ([]nodespec.Track, error) {
	return launchSpecTracks(s, s.SchedulingShutdownHours != nil, options)
}

// launchSpecTracks has a shutdown track only for a launch spec with hours of its own.
func launchSpecTracks[M interface {
	withHeadroom
	withShutdown
}](spec M, hasHours bool, options nodespec.TimelineOptions) ([]nodespec.Track, error) {
	tracks, err := headroomTracks(spec, options)
	if err != nil || !hasHours {
		return tracks, err
	}
	shutdown, err := shutdownTracks(spec, options)
	return append(tracks, shutdown...), err
}
