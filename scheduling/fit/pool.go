package fit

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/quantity"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
	"github.com/nodespec/nodespec/scheduling/fit/internal/words"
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

	system *machines.System // nil for a pool that is written out
}

// InstanceTypes returns the sorted names of the catalogue's types that the pool may launch, whatever its limits.
func (p *Pool) InstanceTypes(catalog *Catalog) []string {
	if p = rules.OrEmpty(p); catalog.Len() == 0 || rules.OrEmpty(p.system).Sizeless {
		return nil
	}
	return catalog.index.NamesOf(supply.New(p.read(), &catalog.index, nil, new(supply.Memo)).Types)
}

// read returns a copy of the pool in the solver's terms.
func (p *Pool) read() supply.Pool {
	read := supply.Pool{Name: p.Name, Weight: p.Weight, Static: p.Static, Limits: maps.Clone(p.Limits), Warnings: slices.Clone(p.Warnings), System: p.system}
	if p.system == nil {
		read.System = new(machines.Plain())
	}
	for _, taint := range p.Taints {
		read.Taints = append(read.Taints, ToTaint(taint))
	}
	declared := pods.AppendLabels(nil, p.Labels)
	for _, r := range p.Requirements {
		key := pods.CurrentKey(r.Key)
		declared = append(declared, pods.Requirement{Key: key, Allowed: labelset.New(string(r.Operator), r.Values)})
		if r.MinValues != nil {
			read.MinValues = append(read.MinValues, supply.MinValues{Key: key, Least: *r.MinValues})
		}
	}
	read.Declared = pods.Joined(declared)
	return read
}

// warn adds a warning that names the pool.
func (p *Pool) warn(code, format string, args ...any) {
	p.Warnings = append(p.Warnings, words.OfPool(p.Name, code, fmt.Sprintf(format, args...)))
}

// validate finds what would be misread. A pool's own system has more rules.
func (p *Pool) validate(path *field.Path) field.ErrorList {
	var errs field.ErrorList
	if p.Name == "" {
		errs = append(errs, field.Required(path.Child("name"), "an answer names its pools").WithOrigin("required"))
	}
	for i, r := range p.Requirements {
		plain := r.Kubernetes()
		errs = append(errs, pods.ValidateExpression(ToRequirement(plain), func() *field.Path { return path.Child("requirements").Index(i) })...)
	}
	for i, taint := range p.Taints {
		if !slices.Contains(pods.TaintEffects, corev1.TaintEffect(taint.Effect)) {
			errs = append(errs, field.NotSupported(path.Child("taints").Index(i).Child("effect"), taint.Effect, pods.TaintEffects).WithOrigin("oneof"))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Limits)) {
		if _, err := quantity.Parse(string(p.Limits[name])); err != nil {
			errs = append(errs, field.Invalid(path.Child("limits").Key(name), p.Limits[name], err.Error()).WithOrigin("quantity"))
		}
	}
	return errs
}
