package ocean

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// ValidateWith validates the cluster, each of its launch specs, and the rules
// between them: spotPercentage and maxScaleDownPercentage are set on one side
// only, and instanceTypesFilters excludes the cluster's lists and filters. The
// errors stand below cluster and launchSpecs[i].
func (c *AWSCluster) ValidateWith(specs ...*AWSLaunchSpec) field.ErrorList {
	return validateWith(c, specs, rules.OrEmpty(c).against)
}

// ValidateWith is as [AWSCluster.ValidateWith]. On ECS the one rule between them is that for spotPercentage.
func (c *ECSCluster) ValidateWith(specs ...*ECSLaunchSpec) field.ErrorList {
	return validateWith(c, specs, rules.OrEmpty(c).against)
}

// ValidateWith is as [AWSCluster.ValidateWith]. On GKE the one rule between them
// is that preemptiblePercentage is set on one side only.
func (c *GKECluster) ValidateWith(specs ...*GKELaunchSpec) field.ErrorList {
	return validateWith(c, specs, rules.OrEmpty(c).against)
}

// against returns the errors of a launch spec, at path, beside the cluster.
func (c *AWSCluster) against(s *AWSLaunchSpec, path *field.Path) field.ErrorList {
	down := rules.OrEmpty(rules.OrEmpty(c.Autoscaler).AutoscaleDown)
	return slices.Concat(
		checkOneShare(c.SpotPercentage, rules.First(s.Strategies).SpotPercentage, path, "spotPercentage"),
		oneSide(valueOr(down.MaxScaleDownPercentage, 0) > 0 && valueOr(rules.First(s.AutoscaleDowns).MaxScaleDownPercentage, 0) > 0,
			path.Child("autoscaleDowns").Index(0).Child("maxScaleDownPercentage"), "maxScaleDownPercentage"),
		oneSide(s.InstanceTypesFilters != nil && (len(c.Whitelists)+len(c.Blacklists) > 0 || c.Filters != nil),
			path.Child("instanceTypesFilters"), "whitelists, blacklists or filters"))
}

func (c *ECSCluster) against(s *ECSLaunchSpec, path *field.Path) field.ErrorList {
	return checkOneShare(c.SpotPercentage, rules.First(s.Strategies).SpotPercentage, path, "spotPercentage")
}

func (c *GKECluster) against(s *GKELaunchSpec, path *field.Path) field.ErrorList {
	return checkOneShare(rules.First(c.Strategies).PreemptiblePercentage, rules.First(s.Strategies).PreemptiblePercentage, path, "preemptiblePercentage")
}

func clusterPath() *field.Path         { return field.NewPath("cluster") }
func launchSpecPath(i int) *field.Path { return field.NewPath("launchSpecs").Index(i) }

func validateWith[C, S any](cluster *C, specs []*S, between func(*S, *field.Path) field.ErrorList) field.ErrorList {
	errs := validate(rules.OrEmpty(cluster), clusterPath())
	for i, spec := range specs {
		errs = append(errs, validate(spec, launchSpecPath(i))...)
		errs = append(errs, between(rules.OrEmpty(spec), launchSpecPath(i))...)
	}
	return errs
}

func checkOneShare(cluster, spec *int32, specPath *field.Path, name string) field.ErrorList {
	return oneSide(valueOr(cluster, -1) != -1 && valueOr(spec, -1) != -1, specPath.Child("strategies").Index(0).Child(name), name)
}

func oneSide(both bool, path *field.Path, clusterInput string) field.ErrorList {
	if both {
		return field.ErrorList{field.Forbidden(path, "cannot be set while the cluster sets "+clusterInput+"; remove one of them").WithOrigin("one-side")}
	}
	return nil
}

// LintWith lints the cluster, each of its launch specs, and what they mean
// together. Give it all of the launch specs. The paths are those of ValidateWith.
func (c *AWSCluster) LintWith(specs ...*AWSLaunchSpec) []nodespec.Warning {
	return lintWith(rules.OrEmpty(c), rules.OrEmpty(c).view(), specs, (*AWSLaunchSpec).view)
}

// LintWith is as [AWSCluster.LintWith].
func (c *ECSCluster) LintWith(specs ...*ECSLaunchSpec) []nodespec.Warning {
	w := lintWith(rules.OrEmpty(c), rules.OrEmpty(c).view(), specs, (*ECSLaunchSpec).view)
	if isTrue(rules.OrEmpty(c).UseAsTemplateOnly) && len(specs) == 0 {
		w.Add(clusterPath().Child("useAsTemplateOnly"), code.NoFirstNode, "the cluster starts no node of its own, and has no launch spec")
	}
	return w
}

// LintWith is as [AWSCluster.LintWith].
func (c *GKECluster) LintWith(specs ...*GKELaunchSpec) []nodespec.Warning {
	return lintWith(rules.OrEmpty(c), rules.OrEmpty(c).view(), specs, (*GKELaunchSpec).view)
}

// clusterView and specView are what the clouds' clusters and launch specs have in common.
type (
	clusterView struct {
		allowed, denied   map[string]bool
		maxSize           int32
		hidesHeadroom     bool
		needsInitialNodes bool
	}
	specView struct {
		instanceTypes []string
		headrooms     headrooms
		limits        *InstanceLimits
		create        *CreateOptions
	}
)

func (c *AWSCluster) view() clusterView {
	return clusterView{setOf(c.Whitelists), setOf(c.Blacklists), c.most(), c.Autoscaler.hidesManualHeadroom(), isTrue(c.UseAsTemplateOnly)}
}

// An ECS launch spec has no initialNodes, so a template-only cluster needs just some launch spec.
func (c *ECSCluster) view() clusterView {
	return clusterView{setOf(c.Whitelists), setOf(c.Blacklists), c.most(), c.Autoscaler.hidesManualHeadroom(), false}
}

func (c *GKECluster) view() clusterView {
	return clusterView{setOf(c.Whitelists), setOf(c.Blacklists), c.most(), c.Autoscaler.hidesManualHeadroom(), isTrue(c.UseAsTemplateOnly)}
}

func (s *AWSLaunchSpec) view() specView {
	return specView{s.InstanceTypes, s.headrooms(), rules.First(s.ResourceLimits), s.CreateOptions}
}

func (s *ECSLaunchSpec) view() specView {
	return specView{instanceTypes: s.InstanceTypes, headrooms: s.headrooms()}
}

func (s *GKELaunchSpec) view() specView {
	return specView{s.InstanceTypes, s.headrooms(), s.ResourceLimits, s.CreateOptions}
}

func lintWith[C, S any](cluster *C, c clusterView, specs []*S, view func(*S) specView) warnings {
	w := warnings(lintAll(cluster, clusterPath()))
	views := make([]specView, len(specs))
	for i, spec := range specs {
		views[i] = view(rules.OrEmpty(spec))
		w = append(w, lintAll(spec, launchSpecPath(i))...)
		c.lintSpec(&w, views[i], launchSpecPath(i))
	}
	c.lintTotals(&w, views, clusterPath())
	return w
}

// lintSpec warns of what a launch spec, at path, means beside the cluster.
func (c clusterView) lintSpec(w *warnings, s specView, path *field.Path) {
	for j, name := range s.instanceTypes {
		if c.denied[name] || len(c.allowed) > 0 && !c.allowed[name] {
			w.Add(path.Child("instanceTypes").Index(j), code.TypeNotAllowed,
				"the cluster's list rules out %s, and Spot's docs disagree on whether the launch spec's list wins", suggest.Quote(name))
		}
	}
	if c.hidesHeadroom {
		lintIgnored(w, anyReserves(s.headrooms.configured), path.Child("autoscaleHeadrooms"))
		for j, task := range s.headrooms.tasks {
			lintIgnored(w, isTrue(task.IsEnabled) && anyReserves(task.TaskHeadrooms),
				path.Child("schedulingTasks").Index(j).Child("taskHeadrooms"))
		}
	}
}

// lintTotals warns of what the cluster, at path, means beside all its launch specs.
func (c clusterView) lintTotals(w *warnings, specs []specView, path *field.Path) {
	var fewest int64
	var starts bool
	for _, s := range specs {
		fewest += int64(max(valueOr(rules.OrEmpty(s.limits).MinInstanceCount, 0), 0))
		starts = starts || valueOr(rules.OrEmpty(s.create).InitialNodes, 0) > 0
	}
	if fewest > int64(c.maxSize) {
		w.Add(path.Child("maxSize"), code.OutsideLimits, "%d is below the %d nodes that the launch specs' minInstanceCount add up to", c.maxSize, fewest)
	}
	if c.needsInitialNodes && !starts {
		w.Add(path.Child("useAsTemplateOnly"), code.NoFirstNode, "the cluster starts no node of its own, so the controller has nowhere to run; give a launch spec createOptions.initialNodes")
	}
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
