package fit

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/quantity"
	"github.com/nodespec/nodespec/karpenter"
)

// Pool is a source of nodes, in one shape for every system. [KarpenterPool]
// makes one that also knows its system's labels, and what a node keeps for
// itself. One that is written out has Kubernetes's standard labels, and gives
// pods the whole machine.
type Pool struct {
	// Name is required, and differs from that of every other pool.
	Name string
	// Weight orders the pools: the highest is tried first, and among equals the
	// name that sorts last. The default is 0.
	Weight int32
	// Labels are on every node.
	Labels map[string]string
	// Requirements narrow the nodes that the pool may launch. By default it may launch any.
	Requirements []karpenter.Requirement
	// Taints are on every node.
	Taints []nodespec.Taint
	// Limits caps the sum of each resource, or the number of "nodes". By default there is no cap.
	Limits map[string]nodespec.Quantity
	// Static says that the pool launches no node for a pod.
	Static bool
	// Warnings go into each answer in which the pool plays a part.
	Warnings []nodespec.Warning

	machines machines // nil for wholeMachines
}

// machines is what a pool's system makes of instance types.
type machines interface {
	// offers reports whether the system launches the type at all.
	offers(*InstanceType) bool
	// label returns what the system puts under a key, and whether it knows the key.
	// It is not asked for the zone, the region or the host's name.
	label(key string) (label, bool)
	// size returns a node's capacity, which limits count, and what pods can have of it.
	size(*InstanceType) (capacity, allocatable amounts)
	// keeper names what takes the difference, such as "the kubelet", or is "".
	keeper() string
}

// label is what a system puts on its nodes under one key. With no field set, no node has it.
type label struct {
	trait  *trait   // it depends on the type
	values []string // any type may have each of these
	// anyValue says that every node has it, with a value that is not known here.
	anyValue bool
	// lastResort is a value that any type may have if no other is allowed.
	lastResort string
	// notModelled says why a requirement on it earns a warning. Without anyValue, every requirement is met.
	notModelled string
}

// wholeMachines reserves nothing, and has Kubernetes's standard labels.
type wholeMachines struct{}

func (wholeMachines) offers(t *InstanceType) bool {
	return architectureOf(t) != "" && slices.Contains(t.VirtualizationTypes, "hvm")
}

func (wholeMachines) label(key string) (label, bool) {
	switch key {
	case corev1.LabelInstanceTypeStable:
		return label{trait: nameTrait}, true
	case corev1.LabelArchStable:
		return label{trait: architectureTrait}, true
	case corev1.LabelOSStable:
		return label{values: []string{"linux"}}, true
	}
	return label{}, false
}

func (wholeMachines) size(t *InstanceType) (capacity, allocatable amounts) {
	return wholeMachine(t), wholeMachine(t)
}

func (wholeMachines) keeper() string { return "" }

var (
	nameTrait         = textTrait(func(t *InstanceType) string { return t.Name })
	architectureTrait = textTrait(architectureOf)
)

// architectureOf returns Kubernetes's name for the processor, or "" for one that runs no node, such as a Mac.
func architectureOf(t *InstanceType) string {
	for _, name := range t.Architectures {
		switch name {
		case "x86_64":
			return "amd64"
		case "arm64":
			return name
		}
	}
	return ""
}

// warn adds a warning that names the pool.
func (p *Pool) warn(code, format string, args ...any) {
	p.Warnings = append(p.Warnings, poolWarning(p.Name, code, fmt.Sprintf(format, args...)))
}

func poolWarning(pool, code, message string) nodespec.Warning {
	return nodespec.Warning{Code: code, Message: fmt.Sprintf("pool %q: %s", pool, message)}
}

// validate finds what would be misread. A pool's own system has more rules.
func (p *Pool) validate(path *field.Path) field.ErrorList {
	var errs field.ErrorList
	if p.Name == "" {
		errs = append(errs, field.Required(path.Child("name"), "an answer names its pools").WithOrigin("required"))
	}
	for i, r := range p.Requirements {
		plain := r.Kubernetes()
		errs = append(errs, validateExpression(ToRequirement(plain), func() *field.Path { return path.Child("requirements").Index(i) })...)
	}
	for i, taint := range p.Taints {
		if !slices.Contains(taintEffects, corev1.TaintEffect(taint.Effect)) {
			errs = append(errs, field.NotSupported(path.Child("taints").Index(i).Child("effect"), taint.Effect, taintEffects).WithOrigin("oneof"))
		}
	}
	for _, name := range sortedKeys(p.Limits) {
		if _, err := quantity.Parse(string(p.Limits[name])); err != nil {
			errs = append(errs, field.Invalid(path.Child("limits").Key(name), p.Limits[name], err.Error()).WithOrigin("quantity"))
		}
	}
	return errs
}

var taintEffects = []corev1.TaintEffect{corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute}
