package karpenter

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/schedule"
)

// ratchet drops those of the pool's errors that an update from old is forgiven.
func (p *NodePool) ratchet(errs field.ErrorList, old *NodePool) field.ErrorList {
	if len(errs) == 0 {
		return nil
	}
	stored := old.Validate()
	fresh := map[*field.Error]bool{}
	for _, err := range rules.Ratchet(slices.Clone(errs), p, old, func() field.ErrorList { return stored }) {
		fresh[err] = true
	}
	skipSets, repeatedTaints := false, map[any]int{}
	for _, err := range stored {
		if repeatsReason(err) {
			skipSets = true // the server skips its check of all sets if the stored pool fails it anywhere
		} else if err.Type == field.ErrorTypeDuplicate {
			repeatedTaints[err.BadValue]++ // in whichever of the two lists
		}
	}
	now, before := diff.Defaulted(p), diff.Defaulted(old)
	idle, unchanged := reflect.DeepEqual(now, before), map[string]bool{}
	return slices.DeleteFunc(errs, func(err *field.Error) bool {
		switch {
		case idle:
			return true
		case repeatsReason(err):
			return skipSets
		case err.Type == field.ErrorTypeDuplicate:
			repeatedTaints[err.BadValue]--
			return repeatedTaints[err.BadValue] >= 0
		case fresh[err] || p.Spec.neverForgiven(err):
			return false
		case p.Spec.passesServer(err):
			return true
		}
		scope := serverScope(err)
		if _, known := unchanged[scope]; !known {
			unchanged[scope] = rules.Unchanged(now, before, scope)
		}
		return unchanged[scope]
	})
}

func repeatsReason(err *field.Error) bool {
	return err.Type == field.ErrorTypeDuplicate && strings.Contains(err.Field, ".reasons[")
}

// serverScope returns the part that must be unchanged for the API server to
// forgive a fault: the place of its rule, or the list around that.
func serverScope(err *field.Error) string {
	place, _, inside := strings.Cut(err.Field, "[")
	switch parent, _ := fieldpath.Parent(err.Field); {
	case err.Type == field.ErrorTypeForbidden:
		return poolPaths.spec.String()
	case inside:
		return place
	case err.Type == field.ErrorTypeRequired:
		return parent
	}
	return err.Field
}

// neverForgiven reports the faults that the server does not ratchet: those of
// the scale subresource, and those on which a CEL rule fails to evaluate.
func (s *NodePoolSpec) neverForgiven(err *field.Error) bool {
	r, name := s.requirementAt(err.Field)
	switch {
	case name == "operator":
		return r.Operator == ""
	case name == "values" && r.compares() && len(r.Values) == 1:
		_, notNumber := strconv.ParseInt(r.Values[0], 10, 64)
		return notNumber != nil
	case name == "values":
		return r.Values == nil
	}
	return err.Field == "spec.replicas"
}

// keyShape is the CRD's test of a key, which sets no length for its parts.
var keyShape = pattern(`^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?([A-Za-z0-9][-\w.]*)?[A-Za-z0-9]$`)

// passesServer reports the faults in a list or a map that the server does not
// hold against its other items, mostly since only Karpenter finds them.
func (s *NodePoolSpec) passesServer(err *field.Error) bool {
	const longestKey = 316
	text, _ := err.BadValue.(string)
	restricted := err.Detail == errHostname.Error() || err.Detail == errDomain.Error()
	place, item, _ := strings.Cut(err.Field, "[")
	_, name, _ := strings.Cut(item, "].")
	switch place {
	case poolPaths.labels.String(), poolPaths.limits.String():
		return err.Type == field.ErrorTypeInvalid && !restricted
	case poolPaths.taints.String(), poolPaths.startupTaints.String():
		return name != "effect" && keyShape().MatchString(text)
	case poolPaths.budgets.String():
		return name == "schedule" && scheduleShape().MatchString(text) ||
			name == "duration" && schedule.DurationDialects["hm"].Matches(text) ||
			err.Detail == errBudgetOverflow.Error()
	}
	switch r, name := s.requirementAt(err.Field); name {
	case "key":
		return !restricted && len(text) <= longestKey && keyShape().MatchString(text)
	case "values":
		return r.Operator == nodespec.OperatorIn && len(r.Values) > 0 // no known capacity type
	case "minValues":
		return 1 <= *r.MinValues && *r.MinValues <= int64(min(len(r.Values), 50))
	default:
		return strings.HasPrefix(name, "values[")
	}
}

// requirementAt returns the requirement that an error's path leads into, and the
// rest of the path. That is "" for any other path.
func (s *NodePoolSpec) requirementAt(path string) (*Requirement, string) {
	item, ok := strings.CutPrefix(path, poolPaths.requirements.String()+"[")
	index, name, _ := strings.Cut(item, "].")
	if i, err := strconv.Atoi(index); ok && err == nil {
		return &s.Template.Spec.Requirements[i], name
	}
	return nil, ""
}
