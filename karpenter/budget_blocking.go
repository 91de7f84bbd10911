package karpenter

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/schedule"
)

// BlockOutside returns the budgets that forbid disruption for the reasons at
// every moment outside the windows, and always if there is no window. Without
// reasons they bind all. They set no limit inside the windows, so append them
// to a budget that does.
//
// It fails on a window or a reason that is not valid, and if the windows need
// more than the 50 budgets that a pool may have.
func BlockOutside(windows []nodespec.Window, reasons ...DisruptionReason) ([]Budget, error) {
	allowed, err := parseWindows(windows)
	if err != nil {
		return nil, err
	}
	return checkedBlocks(allowed, reasons)
}

// BlockOutsideIn is [BlockOutside] for windows in the local time of a zone.
//
// A schedule runs in UTC and cannot follow daylight saving time. So the budgets
// allow disruption only while a window is open under every offset that the zone
// has in the year. Where the clocks move by an hour, each window is an hour
// shorter, and nothing is ever disrupted outside the local hours.
//
// It also fails if that leaves nothing of the windows.
func BlockOutsideIn(windows []nodespec.Window, zone *time.Location, year int, reasons ...DisruptionReason) ([]Budget, error) {
	local, err := parseWindows(windows)
	switch {
	case err != nil:
		return nil, err
	case zone == nil:
		return nil, errors.New("the zone is nil; for windows in UTC call BlockOutside")
	case year < 1970 || year > 9999:
		return nil, fmt.Errorf("the year %d must be from 1970 to 9999", year)
	}
	open, offsets := schedule.NewWeekly(local...), offsetsIn(zone, year)
	var closed []schedule.Window
	for _, gap := range open.Gaps() {
		for _, offset := range offsets {
			// A schedule has no seconds, so an odd offset widens the gap.
			start := gap.Start - offset + schedule.Week
			odd := start % time.Minute
			closed = append(closed, schedule.Window{Start: (start - odd) % schedule.Week, Length: gap.Length + min(odd, 1)*time.Minute})
		}
	}
	allowed := schedule.NewWeekly(closed...).Gaps()
	if len(allowed) == 0 && len(open) > 0 {
		return nil, fmt.Errorf("no window is open under all the offsets %v that %s has in %d; make them longer than the clocks move", offsets, zone, year)
	}
	return checkedBlocks(allowed, reasons)
}

// offsetsIn returns how far ahead of UTC a zone is at the times of a year.
func offsetsIn(zone *time.Location, year int) []time.Duration {
	var offsets []time.Duration
	for t := time.Date(year, time.January, 1, 0, 0, 0, 0, zone); t.Year() <= year; t = t.Add(time.Hour) {
		_, seconds := t.Zone()
		if offset := time.Duration(seconds) * time.Second % schedule.Week; !slices.Contains(offsets, offset) {
			offsets = append(offsets, offset)
		}
	}
	return offsets
}

func parseWindows(windows []nodespec.Window) ([]schedule.Window, error) {
	parsed := make([]schedule.Window, len(windows))
	for i, w := range windows {
		start, length, err := w.Parse()
		if err != nil {
			return nil, nodespec.Findings{{Path: fmt.Sprintf("windows[%d]", i), Message: err.Error(), Rule: "window"}}
		}
		parsed[i] = schedule.Window{Start: start, Length: length}
	}
	return parsed, nil
}

func checkedBlocks(allowed []schedule.Window, reasons []DisruptionReason) ([]Budget, error) {
	if errs := rules.Tags(&Budget{Reasons: reasons}, nil); errs != nil {
		return nil, rules.Error(errs)
	}
	budgets := blockOutside(allowed, reasons...)
	if len(budgets) > maxBudgets {
		return nil, fmt.Errorf("the windows need %d budgets, and a pool may have %d", len(budgets), maxBudgets)
	}
	return budgets, nil
}

func blockOutside(allowed []schedule.Window, reasons ...DisruptionReason) []Budget {
	// Gaps that differ only in their day share one budget.
	var shapes []schedule.Window
	days := map[schedule.Window][]string{}
	for _, gap := range schedule.NewWeekly(allowed...).Gaps() {
		shape := schedule.Window{Start: gap.Start % schedule.Day, Length: gap.Length}
		if days[shape] == nil {
			shapes = append(shapes, shape)
		}
		days[shape] = append(days[shape], fmt.Sprint(int(gap.Start/schedule.Day)))
	}
	var budgets []Budget
	for _, shape := range shapes {
		budget := Budget{Nodes: "0", Reasons: append([]DisruptionReason(nil), reasons...)}
		if shape.Length < schedule.Week {
			slices.Sort(days[shape])
			budget.Schedule = nodespec.Cron(fmt.Sprintf("%d %d * * %s", shape.Start%time.Hour/time.Minute, shape.Start/time.Hour, strings.Join(days[shape], ",")))
			budget.Duration = nodespec.Duration(fmt.Sprintf("%dh", shape.Length/time.Hour))
			if minutes := shape.Length % time.Hour / time.Minute; minutes > 0 {
				budget.Duration += nodespec.Duration(fmt.Sprintf("%dm", minutes))
			}
		}
		budgets = append(budgets, budget)
	}
	return budgets
}
