package stateful

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
)

// ValidateAt checks a strategy on its own. The errors stand below path.
func (s *Strategy) ValidateAt(path *field.Path) field.ErrorList {
	return append(rules.Tags(s, path), rules.OrEmpty(s).validateAcross(path)...)
}

func (s *Strategy) validateAcross(path *field.Path) field.ErrorList {
	var errs field.ErrorList
	if s.performAt() == PerformAtTimeWindow && len(s.OptimizationWindows) == 0 {
		errs = append(errs, field.Required(path.Child("optimizationWindows"),
			"revertToSpot.performAt is timeWindow, so give at least one window, as in Sun:01:00-Sun:05:00").WithOrigin("needs-window"))
	}
	return append(errs, s.InterruptionToleration.validateAcross(path.Child("interruptionToleration"))...)
}

// ValidateAt checks a toleration on its own. The errors stand below path.
func (t *InterruptionToleration) ValidateAt(path *field.Path) field.ErrorList {
	return append(rules.Tags(t, path), t.validateAcross(path)...)
}

func (t *InterruptionToleration) validateAcross(path *field.Path) field.ErrorList {
	if !t.enabled() {
		return nil
	}
	var errs field.ErrorList
	need := func(name string, value *int32, allowed string) {
		if value == nil || *value <= 0 {
			errs = append(errs, field.Required(path.Child(name), "must be "+allowed+" when isEnabled is true").WithOrigin("needed-if-enabled"))
		}
	}
	need("threshold", t.Threshold, "at least 3")
	need("evaluationPeriod", t.EvaluationPeriod, "from 30 to 1440 minutes")
	need("cooldown", t.Cooldown, "from 120 to 10080 minutes")
	return errs
}
