package karpenter

import (
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/schedule"
	"github.com/nodespec/nodespec/internal/suggest"
)

// The lint has no clock. It looks at four years from a fixed Monday, which hold every date.
var (
	lintFrom = time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)
	lintTo   = lintFrom.AddDate(4, 0, 0)
)

// budgetList is all the budgets of a pool, each of them valid.
type budgetList []parsedBudget

func lintBudgets(w *warnings, given []Budget, path *field.Path) {
	budgets := make(budgetList, 0, 4)
	for i := range given[:min(len(given), maxBudgets)] {
		b, ok := given[i].parse()
		if b.size.huge {
			w.Add(path.Index(i).Child("nodes"), code.BudgetTooLarge, "%s is more than Karpenter can read; write 100%%", suggest.Quote(string(b.Nodes)))
		}
		if ok {
			b.lint(w, path, i)
			budgets = append(budgets, b)
		}
	}
	if len(budgets) == len(given) { // what is left of a list with an error would mislead
		budgets.lintOverridden(w, path)
		budgets.lintGaps(w, reasonsOf(given), path)
	}
}

func (b *parsedBudget) lint(w *warnings, list *field.Path, i int) {
	if b.Reasons != nil && len(b.Reasons) == 0 {
		w.Add(list.Index(i).Child("reasons"), code.NoEffect, "an empty list names no reason, so this budget binds nothing; leave reasons out to bind all")
	}
	if b.standing && b.Schedule != "" {
		w.Add(list.Index(i).Child("schedule"), code.ScheduleNeverFires, "%s never fires, which makes the budget active always, not never", suggest.Quote(string(b.Schedule)))
	} else if !b.standing && b.length == 0 {
		w.Add(list.Index(i).Child("duration"), code.NoEffect, "a budget that lasts no time is never active")
	}
}

// lintOverridden finds the budgets that were meant to allow more than a standing one.
func (bs budgetList) lintOverridden(w *warnings, path *field.Path) {
	for i := range bs {
		if bs[i].Schedule != "" && (bs[i].standing || bs[i].length == 0) {
			continue // it has a warning of its own
		}
		if by := bs.overriding(&bs[i]); by >= 0 {
			w.Add(path.Index(i), code.BudgetOverridden, "a budget of %s has no effect: the least budget wins, and budgets[%d] never allows more than %s; "+
				"give that one a schedule or reasons that leave this one room", bs[i].Nodes.Canonical(), by, bs[by].Nodes.Canonical())
		}
	}
}

// overriding returns the place of a standing budget that overrides b, if b is
// overridden for each of its reasons, and else -1.
func (bs budgetList) overriding(b *parsedBudget) int {
	by := -1
	for _, reason := range allReasons {
		if !b.binds(reason) {
			continue
		}
		by = slices.IndexFunc(bs, func(other parsedBudget) bool {
			// Of two equal standing budgets, neither was meant to allow more.
			return other.Schedule == "" && other.binds(reason) && other.size.within(b.size) && (!b.standing || !b.size.within(other.size))
		})
		if by < 0 {
			break
		}
	}
	return by
}

// lintGaps finds the reasons that at some time no budget binds, and those that are blocked at all times.
func (bs budgetList) lintGaps(w *warnings, reasons []DisruptionReason, path *field.Path) {
	var unlimited, blocked []string
	var example time.Time
	search := gapSearch{budgets: bs}
	for _, reason := range reasons {
		var binding, blocking uint64
		for i := range bs {
			if bs[i].binds(reason) {
				binding |= 1 << i
			}
			// A block without a schedule says plainly that it is meant to last.
			if bs[i].size.count == 0 && !bs[i].standing {
				blocking |= 1 << i
			}
		}
		if gap := search.firstGap(binding); gap.Before(lintTo) {
			unlimited, example = append(unlimited, string(reason)), gap
		} else if search.firstGap(binding & blocking).Equal(lintTo) {
			blocked = append(blocked, string(reason))
		}
	}
	if unlimited != nil {
		w.Add(path, code.UnlimitedDisruption, "at some times, such as on a %s UTC, no budget binds %s, so all nodes may go at once; "+
			"a schedule does not forbid the other hours: add a budget without one", example.Format("Monday at 15:04"), strings.Join(unlimited, ", "))
	}
	if blocked != nil {
		w.Add(path, code.BudgetNeverLifts, "the scheduled budgets of 0 nodes leave no gap, so no node ever goes for %s; "+
			"make the duration shorter than the time between firings", strings.Join(blocked, ", "))
	}
}

// gapSearch looks for moments at which none of some budgets is active.
type gapSearch struct {
	budgets budgetList
	found   map[uint64]time.Time // the long searches, since reasons often share their budgets
}

// firstGap takes a bit for each budget that counts. It returns lintTo if they leave no gap.
func (s *gapSearch) firstGap(counted uint64) time.Time {
	if gap, known := s.found[counted]; known {
		return gap
	}
	covered := false
	for i := range schedule.Members(counted) {
		b := &s.budgets[i]
		if b.standing {
			return lintTo
		}
		if !covered {
			fired, _ := b.cron.Last(lintFrom)
			covered = fired.Add(b.length).After(lintFrom)
		}
	}
	if !covered {
		return lintFrom
	}
	cover := allowance{standing: Unlimited}
	for i := range schedule.Members(counted) {
		cover.add(&s.budgets[i], 0)
	}
	if s.found == nil {
		s.found = map[uint64]time.Time{}
	}
	_, s.found[counted] = cover.at(lintFrom, lintTo)
	return s.found[counted]
}
