package karpenter

import (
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
	allowed := make([]schedule.Window, len(windows))
	for i, w := range windows {
		start, length, err := w.Parse()
		if err != nil {
			return nil, fmt.Errorf("windows[%d]: %w", i, err)
		}
		allowed[i] = schedule.Window{Start: start, Length: length}
	}
	if errs := rules.Tags(&Budget{Reasons: reasons}, nil); errs != nil {
		return nil, errs.ToAggregate()
	}
	const most = 50
	budgets := blockOutside(allowed, reasons...)
	if len(budgets) > most {
		return nil, fmt.Errorf("the windows need %d budgets, and a pool may have %d", len(budgets), most)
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
