package karpenter

import (
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/schedule"
)

// Validate returns all that Qovery would refuse, or could not make into valid NodePools.
func (q *QoveryParameters) Validate() field.ErrorList { return q.ValidateAt(nil) }

// ValidateAt is Validate for parameters inside an object of yours. The errors stand below path.
func (q *QoveryParameters) ValidateAt(path *field.Path) field.ErrorList {
	errs := rules.Tags(q, path)
	for _, pool := range rules.OrEmpty(q).pools(path) {
		after := pool.ConsolidateAfter
		if wait, err := schedule.DurationDialects["single-smh"].Parse(string(after)); err == nil && wait > schedule.Day {
			errs = append(errs, field.Invalid(pool.path.Child("consolidate_after"), string(after), "must be at most 24h").WithOrigin("longest-wait"))
		}
		if c := pool.Consolidation; c != nil && !c.switchedOff() {
			errs = append(errs, c.validate(pool.path.Child("consolidation"))...)
		}
	}
	return errs
}

// ValidateUpdate returns the faults that old does not have too. Every field may change.
func (q *QoveryParameters) ValidateUpdate(old *QoveryParameters) field.ErrorList {
	if old == nil {
		return q.Validate()
	}
	return rules.Ratchet(q.Validate(), q, old, old.Validate)
}

func (c *QoveryConsolidation) switchedOff() bool { return c.Enabled != nil && !*c.Enabled }

func (c *QoveryConsolidation) validate(path *field.Path) field.ErrorList {
	errs := rules.Tags(c, path)
	for _, err := range errs {
		// Unlike a tag elsewhere, these read enabled too.
		err.Origin = "window-" + err.Origin
	}
	if c.Days == nil {
		errs = append(errs, field.Required(path.Child("days"), "list the days, as in [SATURDAY, SUNDAY]").WithOrigin("window-required"))
	}
	const startRule = "must be a time of day in UTC from PT00:00 to PT23:59"
	if c.StartTime == "" {
		errs = append(errs, field.Required(path.Child("start_time"), startRule).WithOrigin("window-required"))
	} else if _, ok := c.start(); !ok {
		errs = append(errs, field.Invalid(path.Child("start_time"), c.StartTime, startRule).WithOrigin("window-start"))
	}
	if c.Duration == "" {
		errs = append(errs, field.Required(path.Child("duration"), "give hours and minutes, as in PT2H45M").WithOrigin("window-required"))
	}
	return errs
}

// start returns the time from midnight to the window's opening.
func (c *QoveryConsolidation) start() (time.Duration, bool) {
	clock, prefixed := strings.CutPrefix(c.StartTime, "PT")
	start, ok := schedule.ParseClock(clock)
	return start, ok && prefixed && len(clock) == len("22:30")
}
