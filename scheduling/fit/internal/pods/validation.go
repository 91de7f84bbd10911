package pods

import (
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
)

// Place makes a path only when there is an error to stand at it, since every question is validated.
type Place func() *field.Path

// largestRequest bounds a quantity, so that adding it up stays quick.
const largestRequest = 1e30

// Validate finds, among the fields that fit reads, what Kubernetes would refuse and fit would misread.
func Validate(spec *corev1.PodSpec, at Place) field.ErrorList {
	errs := ValidateBounds(spec, at)
	if len(spec.Containers) == 0 {
		errs = append(errs, field.Required(at().Child("containers"), "a pod has at least one").WithOrigin("required"))
	}
	for i := range spec.Tolerations {
		errs = append(errs, validateToleration(&spec.Tolerations[i], func() *field.Path { return at().Child("tolerations").Index(i) })...)
	}
	for i := range spec.TopologySpreadConstraints {
		errs = append(errs, validateSpread(&spec.TopologySpreadConstraints[i], func() *field.Path { return at().Child("topologySpreadConstraints").Index(i) })...)
	}
	for _, term := range TermsOf(spec) {
		errs = append(errs, validateNeighbours(term.TopologyKey, term.LabelSelector, func() *field.Path { return term.Path(at()) })...)
	}
	EachNodeTerm(spec, at, func(term *corev1.NodeSelectorTerm, _ bool, at Place) {
		for i, e := range term.MatchExpressions {
			errs = append(errs, ValidateExpression(e, func() *field.Path { return at().Child("matchExpressions").Index(i) })...)
		}
	})
	return errs
}

// ValidateBounds finds only what is too large to work with. It is for a pod that a cluster has accepted.
func ValidateBounds(spec *corev1.PodSpec, at Place) field.ErrorList {
	errs := validateSize(spec, at)
	for i := range spec.Containers {
		errs = append(errs, validateResources(&spec.Containers[i].Resources, func() *field.Path { return at().Child("containers").Index(i) })...)
	}
	for i := range spec.InitContainers {
		errs = append(errs, validateResources(&spec.InitContainers[i].Resources, func() *field.Path { return at().Child("initContainers").Index(i) })...)
	}
	if spec.Resources != nil {
		errs = append(errs, validateResources(spec.Resources, at)...)
	}
	errs = append(errs, validateAmounts(spec.Overhead, func() *field.Path { return at().Child("overhead") })...)
	return errs
}

// Each term of a pod may bring another try, and each try reads all its labels. So both have a bound, far above any real pod.
const (
	mostTerms  = 200
	mostLabels = 1000
)

// mostItems bounds the lists whose items are each compared with many others.
const mostItems = 1000

func validateSize(spec *corev1.PodSpec, at Place) field.ErrorList {
	terms, labels := len(spec.TopologySpreadConstraints)+len(TermsOf(spec)), len(spec.NodeSelector)
	EachNodeTerm(spec, at, func(term *corev1.NodeSelectorTerm, _ bool, _ Place) {
		terms, labels = terms+1, labels+len(term.MatchExpressions)
	})
	ports := len(HostPortsOf(spec))
	if max(len(spec.Tolerations), len(spec.InitContainers), ports) > mostItems {
		return field.ErrorList{field.Invalid(at(), field.OmitValueType{}, fmt.Sprintf(
			"has %d tolerations, %d init containers and %d host ports; fit takes at most %d of each",
			len(spec.Tolerations), len(spec.InitContainers), ports, mostItems)).WithOrigin("too-large")}
	}
	if terms <= mostTerms && labels <= mostLabels {
		return nil
	}
	return field.ErrorList{field.Invalid(at(), field.OmitValueType{}, fmt.Sprintf(
		"has %d affinity terms and spreads, and %d conditions on labels; fit takes at most %d and %d", terms, labels, mostTerms, mostLabels)).WithOrigin("too-large")}
}

const (
	requiredField  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferredField = "preferredDuringSchedulingIgnoredDuringExecution"
)

func validateResources(r *corev1.ResourceRequirements, at Place) field.ErrorList {
	return append(
		validateAmounts(r.Requests, func() *field.Path { return at().Child("resources", "requests") }),
		validateAmounts(r.Limits, func() *field.Path { return at().Child("resources", "limits") })...)
}

func validateAmounts(list corev1.ResourceList, at Place) field.ErrorList {
	var bad []corev1.ResourceName
	for name, given := range list {
		if size := given.AsApproximateFloat64(); given.Sign() < 0 || !given.IsZero() && (size > largestRequest || size < 1/largestRequest) {
			bad = append(bad, name)
		}
	}
	slices.Sort(bad)
	var errs field.ErrorList
	for _, name := range bad {
		given, path := list[name], at().Key(string(name))
		if size := given.AsApproximateFloat64(); size < -1/largestRequest && size > -largestRequest {
			errs = append(errs, field.Invalid(path, given.String(), "must be at least 0").WithOrigin("min"))
		} else {
			errs = append(errs, field.Invalid(path, field.OmitValueType{}, "must be 0, or from 1e-30 to 1e30").WithOrigin("max"))
		}
	}
	return errs
}

// ValidateExpression finds an operator that does not go with its values.
func ValidateExpression(e corev1.NodeSelectorRequirement, at Place) field.ErrorList {
	sound := false
	switch e.Operator {
	case corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn:
		sound = len(e.Values) > 0
	case corev1.NodeSelectorOpExists, corev1.NodeSelectorOpDoesNotExist:
		sound = len(e.Values) == 0
	case corev1.NodeSelectorOpGt, corev1.NodeSelectorOpLt:
		sound = len(e.Values) == 1 && IsWholeNumber(e.Values[0])
	}
	if sound && e.Key != "" {
		return nil
	}
	ours := nodespec.Requirement{Key: e.Key, Operator: nodespec.Operator(e.Operator), Values: e.Values}
	return ours.ValidateAt(at())
}

// IsWholeNumber reports whether Gt and Lt can compare a text.
func IsWholeNumber(text string) bool {
	_, err := strconv.ParseInt(text, 10, 64)
	return err == nil
}

var tolerationOperators = []corev1.TolerationOperator{corev1.TolerationOpEqual, corev1.TolerationOpExists, corev1.TolerationOpGt, corev1.TolerationOpLt}

func validateToleration(t *corev1.Toleration, at Place) field.ErrorList {
	var err *field.Error
	switch {
	case t.Operator != "" && !slices.Contains(tolerationOperators, t.Operator):
		err = field.NotSupported(at().Child("operator"), t.Operator, tolerationOperators).WithOrigin("oneof")
	case t.Effect != "" && !slices.Contains(TaintEffects, t.Effect):
		err = field.NotSupported(at().Child("effect"), t.Effect, TaintEffects).WithOrigin("oneof")
	case (t.Operator == corev1.TolerationOpGt || t.Operator == corev1.TolerationOpLt) && !IsWholeNumber(t.Value):
		err = field.Invalid(at().Child("value"), t.Value, "the operator "+string(t.Operator)+" needs a whole number").WithOrigin("whole-number")
	default:
		return nil
	}
	return field.ErrorList{err}
}

func validateSpread(c *corev1.TopologySpreadConstraint, at Place) field.ErrorList {
	errs := validateNeighbours(c.TopologyKey, c.LabelSelector, at)
	if c.MaxSkew < 1 {
		errs = append(errs, field.Invalid(at().Child("maxSkew"), c.MaxSkew, "must be at least 1").WithOrigin("min"))
	}
	if actions := []corev1.UnsatisfiableConstraintAction{corev1.DoNotSchedule, corev1.ScheduleAnyway}; !slices.Contains(actions, c.WhenUnsatisfiable) {
		errs = append(errs, field.NotSupported(at().Child("whenUnsatisfiable"), c.WhenUnsatisfiable, actions).WithOrigin("oneof"))
	}
	return errs
}

func validateNeighbours(key string, selector *metav1.LabelSelector, at Place) field.ErrorList {
	var errs field.ErrorList
	if key == "" {
		errs = append(errs, field.Required(at().Child("topologyKey"), "a node label, such as "+corev1.LabelTopologyZone).WithOrigin("required"))
	}
	if _, err := metav1.LabelSelectorAsSelector(selector); err != nil {
		errs = append(errs, field.Invalid(at().Child("labelSelector"), field.OmitValueType{}, err.Error()).WithOrigin("selector"))
	}
	return errs
}

// TaintEffects are those that Kubernetes has.
var TaintEffects = []corev1.TaintEffect{corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute}
