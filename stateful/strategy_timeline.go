package stateful

import (
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/schedule"
)

// ODWindowAt reports whether t is in an on-demand window. It fails if one does not parse.
func (s *Strategy) ODWindowAt(t time.Time) (bool, error) { return windowAt(s.odWindows, t) }

// ODWindowTimeline is [Strategy.ODWindowAt] from one moment up to another.
func (s *Strategy) ODWindowTimeline(from, to time.Time) ([]nodespec.Span[bool], error) {
	return windowTimeline(s.odWindows, from, to)
}

// OptimizationWindowAt reports whether t is in an optimisation window, whatever
// RevertToSpot says. It fails if one does not parse.
func (s *Strategy) OptimizationWindowAt(t time.Time) (bool, error) {
	return windowAt(s.optimizationWindows, t)
}

// OptimizationWindowTimeline is [Strategy.OptimizationWindowAt] from one moment up to another.
func (s *Strategy) OptimizationWindowTimeline(from, to time.Time) ([]nodespec.Span[bool], error) {
	return windowTimeline(s.optimizationWindows, from, to)
}

func (s *Strategy) odWindows() (schedule.Weekly, error) {
	return schedule.ParseWeekly(rules.OrEmpty(s).ODWindows, field.NewPath("odWindows"))
}

func (s *Strategy) optimizationWindows() (schedule.Weekly, error) {
	return schedule.ParseWeekly(rules.OrEmpty(s).OptimizationWindows, field.NewPath("optimizationWindows"))
}

func windowAt(parse func() (schedule.Weekly, error), t time.Time) (bool, error) {
	windows, err := parse()
	inside, _ := windows.At(t, t)
	return inside, err
}

func windowTimeline(parse func() (schedule.Weekly, error), from, to time.Time) ([]nodespec.Span[bool], error) {
	windows, err := parse()
	if err != nil {
		return nil, err
	}
	return schedule.Timeline(from, to, windows.At)
}

func (n *AzureNode) tracks(options nodespec.TimelineOptions) ([]nodespec.Track, error) {
	od, err := n.Strategy.ODWindowTimeline(options.From, options.To)
	if err != nil {
		return nil, err
	}
	optimization, err := n.Strategy.OptimizationWindowTimeline(options.From, options.To)
	return []nodespec.Track{{Name: "odWindows", On: od}, {Name: "optimizationWindows", On: optimization}}, err
}
