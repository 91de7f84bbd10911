package karpenter

import "time"

// NextAllowedDisruption returns the first moment from t on at which the budgets
// let one more of a pool's nodes go for a reason, while busy of them are not
// ready or are going already. If they never do, ok is false. It fails as
// [NodePool.AllowedDisruptionsAt] does.
func (p *NodePool) NextAllowedDisruption(t time.Time, reason DisruptionReason, nodes, busy int) (next time.Time, ok bool, err error) {
	all, err := p.allowanceFor(reason, nodes)
	if err != nil || all.standing <= busy {
		return time.Time{}, false, err
	}
	closed := allowance{standing: Unlimited, period: all.period}
	for _, limit := range all.scheduled {
		if limit.nodes <= busy {
			closed.scheduled = append(closed.scheduled, scheduledLimit{limit.Recurring, 0})
		}
	}
	if allowed, _ := closed.at(t, t); allowed > 0 {
		return t.UTC(), true, nil
	}
	horizon := t.AddDate(4, 0, 1) // four years hold every date
	if _, next = closed.at(t, horizon); !next.Before(horizon) {
		return time.Time{}, false, nil
	}
	return next, true, nil
}
