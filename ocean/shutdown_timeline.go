package ocean

import (
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/schedule"
)

// ShutdownAt reports whether the cluster is shut down at t. It fails if the
// hours are enabled and a window does not parse.
func (c *AWSCluster) ShutdownAt(t time.Time) (bool, error) {
	return clusterShutdown(rules.OrEmpty(c).ScheduledTasks).at(t)
}

// ShutdownTimeline returns what ShutdownAt gives at every moment from from to to.
func (c *AWSCluster) ShutdownTimeline(from, to time.Time) ([]nodespec.Span[bool], error) {
	return clusterShutdown(rules.OrEmpty(c).ScheduledTasks).timeline(from, to)
}

// ShutdownAt is as [AWSCluster.ShutdownAt].
func (c *ECSCluster) ShutdownAt(t time.Time) (bool, error) {
	return clusterShutdown(rules.OrEmpty(c).ScheduledTasks).at(t)
}

// ShutdownTimeline is as [AWSCluster.ShutdownTimeline].
func (c *ECSCluster) ShutdownTimeline(from, to time.Time) ([]nodespec.Span[bool], error) {
	return clusterShutdown(rules.OrEmpty(c).ScheduledTasks).timeline(from, to)
}

// ShutdownAt is as [AWSCluster.ShutdownAt].
func (c *GKECluster) ShutdownAt(t time.Time) (bool, error) {
	return clusterShutdown(rules.OrEmpty(c).ScheduledTasks).at(t)
}

// ShutdownTimeline is as [AWSCluster.ShutdownTimeline].
func (c *GKECluster) ShutdownTimeline(from, to time.Time) ([]nodespec.Span[bool], error) {
	return clusterShutdown(rules.OrEmpty(c).ScheduledTasks).timeline(from, to)
}

// ShutdownAt reports whether the launch spec's own hours shut it down at t. It
// is also down whenever its cluster is. It fails as [AWSCluster.ShutdownAt] does.
func (s *AWSLaunchSpec) ShutdownAt(t time.Time) (bool, error) {
	return launchSpecShutdown(rules.OrEmpty(s).SchedulingShutdownHours).at(t)
}

// ShutdownTimeline returns what ShutdownAt gives at every moment from from to to.
func (s *AWSLaunchSpec) ShutdownTimeline(from, to time.Time) ([]nodespec.Span[bool], error) {
	return launchSpecShutdown(rules.OrEmpty(s).SchedulingShutdownHours).timeline(from, to)
}

// ShutdownAt is as [AWSLaunchSpec.ShutdownAt].
func (s *GKELaunchSpec) ShutdownAt(t time.Time) (bool, error) {
	return launchSpecShutdown(rules.OrEmpty(s).SchedulingShutdownHours).at(t)
}

// ShutdownTimeline is as [AWSLaunchSpec.ShutdownTimeline].
func (s *GKELaunchSpec) ShutdownTimeline(from, to time.Time) ([]nodespec.Span[bool], error) {
	return launchSpecShutdown(rules.OrEmpty(s).SchedulingShutdownHours).timeline(from, to)
}

// shutdown is a model's shutdown hours, if any, and their place in it.
type shutdown struct {
	hours *ShutdownHours
	path  *field.Path
}

func clusterShutdown(schedules []ClusterSchedule) shutdown {
	return shutdown{rules.First(schedules).ShutdownHours, field.NewPath("scheduledTasks").Index(0).Child("shutdownHours")}
}

func launchSpecShutdown(hours *ShutdownHours) shutdown {
	return shutdown{hours, field.NewPath("schedulingShutdownHours")}
}

func (s shutdown) weekly() (schedule.Weekly, error) {
	if s.hours == nil || !isTrue(s.hours.IsEnabled) {
		return nil, nil
	}
	return schedule.ParseWeekly(s.hours.TimeWindows, s.path.Child("timeWindows"))
}

func (s shutdown) at(t time.Time) (bool, error) {
	weekly, err := s.weekly()
	down, _ := weekly.At(t, t)
	return down, err
}

func (s shutdown) timeline(from, to time.Time) ([]nodespec.Span[bool], error) {
	weekly, err := s.weekly()
	if err != nil {
		return nil, err
	}
	return schedule.Timeline(from, to, weekly.At)
}
