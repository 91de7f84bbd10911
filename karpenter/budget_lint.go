package karpenter

import (
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/suggest"
)

// The lint has no clock. It looks at four years from a fixed Monday, which hold
// every date, and gives up after lintSteps stretches.
var (
	lintFrom = time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)
	lintTo   = lintFrom.AddDate(4, 0, 0)
)

const lintSteps = 2000

func lintBudgets(w *warnings, given []Budget, path *field.Path) {
	for i, b := range given {
		if size, _ := b.Nodes.parse(); size.huge {
			w.Add(path.Index(i).Child("nodes"), "budget-too-large", "%s is more than Karpenter can read; write 100%%", suggest.Quote(string(b.Nodes)))
		}
	}
	budgets, errs := parseBudgets(given, path)
	for _, b := range budgets {
		b.lint(w, path.Index(b.position))
	}
	if errs != nil {
		return
	}
	var unlimited, blocked []string
	var example time.Time
	for _, reason := range DisruptionReasons() {
		binding := budgets.binding(reason)
		if gap, found := binding.firstGap(); found {
			unlimited, example = append(unlimited, string(reason)), gap
		}
		// A block without a schedule says plainly that it is meant to last.
		blocks := slices.DeleteFunc(binding, func(b parsedBudget) bool { return b.size.count > 0 || b.stretches == nil })
		if _, found := blocks.firstGap(); !found {
			blocked = append(blocked, string(reason))
		}
	}
	if unlimited != nil {
		w.Add(path, "unlimited-disruption", "at some times, such as on a %s UTC, no budget binds %s, so all nodes may go at once; "+
			"a schedule does not forbid the other hours: add a budget without one", example.Format("Monday at 15:04"), strings.Join(unlimited, ", "))
	}
	if blocked != nil {
		w.Add(path, "budget-never-lifts", "the scheduled budgets of 0 nodes leave no gap, so no node ever goes for %s; "+
			"make the duration shorter than the time between firings", strings.Join(blocked, ", "))
	}
}

func (b parsedBudget) lint(w *warnings, path *field.Path) {
	if b.Reasons != nil && len(b.Reasons) == 0 {
		w.Add(path.Child("reasons"), "no-effect", "an empty list names no reason, so this budget binds nothing; leave reasons out to bind all")
	}
	if b.neverFires {
		w.Add(path.Child("schedule"), "schedule-never-fires", "%s never fires, which makes the budget active always, not never", suggest.Quote(string(b.Schedule)))
	} else if length, err := b.Duration.Parse(); err == nil && length == 0 {
		w.Add(path.Child("duration"), "no-effect", "a budget that lasts no time is never active")
	}
}

// firstGap returns a moment at which none of the budgets is active.
func (bs parsedBudgets) firstGap() (time.Time, bool) {
	t := lintFrom
	for range lintSteps {
		covered := t
		for _, b := range bs {
			if active, until := b.at(t, lintTo); active && until.After(covered) {
				covered = until
			}
		}
		if covered.Equal(t) || covered.Equal(lintTo) {
			return t, covered.Equal(t)
		}
		t = covered
	}
	return t, false
}
