package group

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/internal/builtin"
)

// Linter collects the warnings about specs and templates.
type Linter struct{ lint.List }

// Gated warns of a field that is used, and behind a gate that is off by default.
func (l *Linter) Gated(used bool, gate string, path *field.Path) {
	if used {
		l.Add(path, code.FeatureGate, "needs the feature gate %s, which is off by default; without it the server drops this field", gate)
	}
}

// Group adds the warnings that every version has for a spec or a template.
// disruptedWhole says whether its disruptionMode takes all pods together.
func (l *Linter) Group(spec *scheduling.GroupSpec, disruptedWhole bool, path *field.Path) {
	l.Gated(spec.SchedulingConstraints != nil, "TopologyAwareWorkloadScheduling", path.Child("schedulingConstraints"))
	l.Gated(len(spec.ResourceClaims) > 0, "DRAWorkloadResourceClaims", path.Child("resourceClaims"))
	if disruptedWhole && spec.SchedulingPolicy.Basic != nil {
		l.Add(path.Child("disruptionMode"), code.Contradiction,
			"the pods are evicted together, but the policy basic starts them one by one; use gang, or leave disruptionMode out")
	}
	l.Priority(spec.PriorityClassName, spec.Priority, path)
}

// Priority warns of what validation takes, and admission is apt to refuse.
func (l *Linter) Priority(className string, priority *int32, path *field.Path) {
	switch {
	case strings.HasPrefix(className, builtin.SystemPrefix):
		l.Add(path.Child("priorityClassName"), code.SystemPriorityClass,
			"%s: admission gives the group a system class's value, which is above the %d that a group may have; use a class of your own",
			suggest.Quote(className), scheduling.HighestUserPriority)
	case className == "" && priority != nil && *priority != 0:
		l.Add(path.Child("priority"), code.PriorityWithoutClass,
			"%d: admission refuses a priority that is not the value of the group's class; set priorityClassName instead", *priority)
	}
}
