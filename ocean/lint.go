package ocean

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/plan"
)

type warnings = lint.List

// linter is a struct that has doubts about its own fields.
type linter interface {
	lint(w *warnings, path *field.Path)
}

// lintAll gathers the doubts of every struct in a model or a part.
func lintAll[T any](root *T, path *field.Path) []nodespec.Warning {
	var w warnings
	walk(root, path, func(p part) bool {
		for _, f := range p.Fields {
			if f.Given(f.In(p.value)) {
				p.lintField(&w, f)
			}
		}
		switch v := p.pointer().(type) {
		case linter:
			v.lint(&w, p.path())
		case *nodespec.Headroom:
			w = append(w, v.LintAt(p.path())...)
		}
		return !w.Full()
	})
	return w
}

// lintField finds what a field's tags make doubtful.
func (p part) lintField(w *warnings, f *plan.Field) {
	v := f.In(p.value)
	switch rival := f.Rival(p.value); {
	case rival != nil && !f.Rules.Exclusive:
		w.Add(p.path().Child(f.Name), code.AgainstReference, "Spot's reference allows this or %s, not both", rival.Name)
	case f.Object && v.Len() > 1:
		w.Add(p.path().Child(f.Name).Index(1), code.ExtraItem, "the provider reads only one item of this list; put all settings in the first")
	case slices.Contains(typeLists, f.Name):
		lintTypeNames(w, v.Interface().([]string), p.path().Child(f.Name))
	case len(f.Keys) == 1:
		seen := make(map[string]int, v.Len())
		for i := range v.Len() {
			key := f.KeyOf(v.Index(i))
			if earlier, ok := seen[key]; ok && key != "" {
				w.Add(p.path().Child(f.Name).Index(i), code.DuplicateKey, "item %d has the same key, and a node keeps only one value", earlier)
			}
			seen[key] = i
		}
	}
}

// Lint returns what is accepted, but surely not meant. The doubts that need the
// launch specs are in [AWSCluster.LintWith].
func (c *AWSCluster) Lint() []nodespec.Warning { return lintAll(c, nil) }

// LintAt is Lint for a cluster inside an object of yours. The warnings stand below path.
func (c *AWSCluster) LintAt(path *field.Path) []nodespec.Warning { return lintAll(c, path) }

func (c *AWSCluster) lint(w *warnings, path *field.Path) {
	const needed = "the provider's schema lets it be left out, but Spot's reference requires it"
	rootSize := valueOr(c.RootVolumeSize, 0)
	if c.ControllerID == "" {
		w.Add(path.Child("controllerId"), code.MissingInput, needed)
	}
	if c.Region == "" {
		w.Add(path.Child("region"), code.MissingInput, needed)
	}
	c.Capacity.lint(w, path)
	if rootSize > 0 && rootSize < 20 {
		w.Add(path.Child("rootVolumeSize"), code.AgainstReference, "%d GB is below the 20 that the provider's docs ask for", rootSize)
	}
	if rootSize > 0 && len(c.BlockDeviceMappings) > 0 {
		w.Add(path.Child("rootVolumeSize"), code.AgainstReference, "Spot's reference allows this or blockDeviceMappings, not both")
	}
	if isTrue(c.PrimaryIPv6) && !isTrue(c.AssociateIPv6Address) {
		w.Add(path.Child("primaryIpv6"), code.NoEffect, "it counts only when associateIpv6Address is true")
	}
	lintRollParams(w, c.UpdatePolicy, path.Child("updatePolicy", "conditionedRollParams"))
}

// Lint returns what is accepted, but surely not meant. The doubts that need the
// launch specs are in [ECSCluster.LintWith].
func (c *ECSCluster) Lint() []nodespec.Warning { return lintAll(c, nil) }

// LintAt is Lint for a cluster inside an object of yours. The warnings stand below path.
func (c *ECSCluster) LintAt(path *field.Path) []nodespec.Warning { return lintAll(c, path) }

// Lint returns what is accepted, but surely not meant. The doubts that need the
// launch specs are in [GKECluster.LintWith].
func (c *GKECluster) Lint() []nodespec.Warning { return lintAll(c, nil) }

// LintAt is Lint for a cluster inside an object of yours. The warnings stand below path.
func (c *GKECluster) LintAt(path *field.Path) []nodespec.Warning { return lintAll(c, path) }

// Lint returns what is accepted, but surely not meant.
func (s *AWSLaunchSpec) Lint() []nodespec.Warning { return lintAll(s, nil) }

// LintAt is Lint for a launch spec inside an object of yours. The warnings stand below path.
func (s *AWSLaunchSpec) LintAt(path *field.Path) []nodespec.Warning { return lintAll(s, path) }

func (s *AWSLaunchSpec) lint(w *warnings, path *field.Path) {
	lintTasks(w, s.SchedulingTasks, path)
}

// Lint returns what is accepted, but surely not meant.
func (s *ECSLaunchSpec) Lint() []nodespec.Warning { return lintAll(s, nil) }

// LintAt is Lint for a launch spec inside an object of yours. The warnings stand below path.
func (s *ECSLaunchSpec) LintAt(path *field.Path) []nodespec.Warning { return lintAll(s, path) }

func (s *ECSLaunchSpec) lint(w *warnings, path *field.Path) {
	lintTasks(w, s.SchedulingTasks, path)
}

// Lint returns what is accepted, but surely not meant.
func (s *GKELaunchSpec) Lint() []nodespec.Warning { return lintAll(s, nil) }

// LintAt is Lint for a launch spec inside an object of yours. The warnings stand below path.
func (s *GKELaunchSpec) LintAt(path *field.Path) []nodespec.Warning { return lintAll(s, path) }

func (s *GKELaunchSpec) lint(w *warnings, path *field.Path) {
	lintTasks(w, s.SchedulingTasks, path)
}

func (a *AWSAutoscaler) lint(w *warnings, path *field.Path) {
	lintIgnored(w, a.hidesManualHeadroom() && reserves(a.AutoscaleHeadroom), path.Child("autoscaleHeadroom"))
}

func (a *ECSAutoscaler) lint(w *warnings, path *field.Path) {
	lintIgnored(w, a.hidesManualHeadroom() && reserves(a.Headroom), path.Child("headroom"))
}

func (a *GKEAutoscaler) lint(w *warnings, path *field.Path) {
	var periods int32
	if a.Down != nil {
		periods = valueOr(a.Down.EvaluationPeriods, 0)
	}
	cooldown := valueOr(a.Cooldown, 0)
	if cooldown > 0 && cooldown < 180 {
		w.Add(path.Child("cooldown"), code.AgainstReference, "%d seconds is below the 180 that Spot's reference asks for", cooldown)
	}
	if periods > 0 && periods < 3 {
		w.Add(path.Child("down", "evaluationPeriods"), code.AgainstReference, "%d is below the 3 that Spot's reference asks for", periods)
	}
	ignored := a.hidesManualHeadroom() && reserves(a.Headroom)
	if ignored && a.IsAutoConfig == nil {
		w.Add(path.Child("headroom"), code.HeadroomIgnored,
			"automatic headroom is on by default, and replaces this one; set isAutoConfig to false, or enableAutomaticAndManualHeadroom to keep both")
		return
	}
	lintIgnored(w, ignored, path.Child("headroom"))
}

func (b *BackendService) lint(w *warnings, path *field.Path) {
	if b.LocationType == LocationTypeRegional && b.Scheme == "" {
		w.Add(path.Child("scheme"), code.MissingInput, "Spot's reference requires it for a regional service")
	}
	if b.LocationType != LocationTypeGlobal && len(b.NamedPorts) > 0 {
		w.Add(path.Child("namedPorts"), code.NoEffect, "the provider sends them only when locationType is global")
	}
}
