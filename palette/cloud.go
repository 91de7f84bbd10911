package palette

import (
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rest"
	"github.com/nodespec/nodespec/internal/rules"
)

// +kubebuilder:object:generate=false

// cloud is what sets the pool T of one cloud apart, besides its tags. Its methods
// are the verbs of every pool; zz_generated.verbs.go hands each call on to them.
// Any function but body and outline may be nil, and none gets a nil pool.
type cloud[T any, P Pool[T]] struct {
	// managed says that the cloud's own service runs the control plane.
	managed bool
	// relabelsInPlace says that new labels, annotations, tags and taints keep the nodes.
	relabelsInPlace bool
	// body is the table of the request body, from bodyOf.
	body func() *rest.Table[T]
	// outline adds the machines.
	outline func(p *T, o *nodespec.Outline)

	defaults func(p *T)
	// complete writes out the values that follow from others, as a request needs them.
	complete func(p *T)
	validate func(p *T, path *field.Path) field.ErrorList
	// controlPlaneSize stands in for the rule that the size is odd.
	controlPlaneSize func(p *T, path *field.Path) field.ErrorList
	update           func(p, old *T) field.ErrorList
	lint             func(p *T, w *warnings, path *field.Path)
	// impacts mends the impacts that depend on more than the field.
	impacts func(p, old *T, changes []nodespec.Change)
	within  func(p, bound *T) field.ErrorList
}

func (c *cloud[T, P]) shared(p *T) *MachinePool { return P(rules.OrEmpty(p)).shared() }

// completed returns the pool as a request has it. It may be the pool itself, but is not nil.
func (c *cloud[T, P]) completed(p *T) *T {
	if c.complete == nil {
		return rules.OrEmpty(p)
	}
	p = merge.Clone(p)
	c.complete(p)
	return p
}

func (c *cloud[T, P]) fillDefaults(p *T) {
	if p == nil {
		return
	}
	c.shared(p).Default()
	rules.Default(p)
	if c.defaults != nil {
		c.defaults(p)
	}
}

func (c *cloud[T, P]) validateAt(p *T, path *field.Path) field.ErrorList {
	p = rules.OrEmpty(p)
	errs, pool := rules.Tags(p, path), c.shared(p)
	if c.controlPlaneSize != nil {
		errs = append(errs, c.controlPlaneSize(p, path)...)
	} else {
		errs = append(errs, pool.validateControlPlaneSize(path)...)
	}
	errs = append(errs, pool.validateAcross(path)...)
	if strategy := valueOf(pool.UpdateStrategy).Type; c.managed && strategy == UpdateStrategyTypeOverrideScaling {
		errs = append(errs, field.Invalid(path.Child("updateStrategy", "type"), strategy,
			"is not for EKS, AKS or GKE; write RollingUpdateScaleOut or RollingUpdateScaleIn").WithOrigin("managed-strategy"))
	}
	if c.validate != nil {
		errs = append(errs, c.validate(p, path)...)
	}
	return errs
}

func (c *cloud[T, P]) validateUpdate(p, old *T) field.ErrorList {
	errs := c.validateAt(p, nil)
	if old == nil {
		return errs
	}
	p = rules.OrEmpty(p)
	errs = rules.Ratchet(errs, p, old, func() field.ErrorList { return c.validateAt(old, nil) })
	now, was := c.shared(p), c.shared(old)
	if now.Name != was.Name && now.Name != "" && was.Name != "" { // the schema lets a name be left out
		errs = append(errs, rules.Immutable(field.NewPath("name"), now.Name, was.Name))
	}
	if now, was := valueOf(now.IsControlPlane), valueOf(was.IsControlPlane); now != was {
		errs = append(errs, rules.Immutable(field.NewPath("isControlPlane"), strconv.FormatBool(now), strconv.FormatBool(was)))
	}
	if c.update != nil {
		errs = append(errs, c.update(p, old)...)
	}
	return errs
}

func (c *cloud[T, P]) lintAt(p *T, path *field.Path) []nodespec.Warning {
	w := warnings(c.shared(p).LintAt(path))
	if c.managed {
		c.shared(p).lintManaged(&w, path)
	}
	if c.lint != nil {
		c.lint(rules.OrEmpty(p), &w, path)
	}
	return w
}

func (p *MachinePool) lintManaged(w *warnings, path *field.Path) {
	if valueOf(p.IsControlPlane) {
		if valueOf(p.Size) > 0 { // an empty one carries the subnets of EKS's control plane
			w.Add(path.Child("isControlPlane"), code.NoEffect, "on EKS, AKS and GKE the cloud runs the control plane, and no pool does")
		}
	} else if p.SkipK8sUpgrade == SkipK8sUpgradeEnabled {
		w.Add(path.Child("skipK8sUpgrade"), code.NoEffect, "a pool on EKS, AKS or GKE cannot sit out an upgrade")
	}
	if p.OverrideHealthCheckConfiguration != "" {
		w.Add(path.Child("overrideHealthCheckConfiguration"), code.NoEffect, "on EKS, AKS and GKE the cloud checks the nodes' health")
	}
}

func (c *cloud[T, P]) validateWithin(p, bound *T) field.ErrorList {
	p, bound = c.completed(p), c.completed(bound)
	errs := guard.Tags(p, bound)
	if c.within != nil {
		errs = addUnreported(errs, c.within(p, bound))
	}
	var own []string
	for _, f := range plan.For[T]().Fields {
		if !f.Server && plan.For[MachinePool]().Field(f.Name) == nil {
			own = append(own, f.Name)
		}
	}
	return addUnreported(errs, c.shared(p).patchBeats(c.shared(bound), own...))
}
