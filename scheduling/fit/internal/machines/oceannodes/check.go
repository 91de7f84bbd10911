package oceannodes

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit/instance"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines"
)

// Check gathers the warnings of one document.
type Check struct {
	*index.Catalog
	Warnings lint.List
}

// ClusterTypes checks the lists and filters of a cluster.
func (c *Check) ClusterTypes(types *ocean.EC2InstanceTypes) {
	c.typeNames(types.Whitelists, field.NewPath("whitelists"))
	c.typeNames(types.Blacklists, field.NewPath("blacklists"))
	c.filters(types.Filters, field.NewPath("filters"))
}

// LaunchSpec checks its lists and filters, and its headroom if its types are known.
func (c *Check) LaunchSpec(cluster *ocean.AWSCluster, spec *ocean.AWSLaunchSpec, typesAreKnown bool) {
	c.typeNames(spec.InstanceTypes, field.NewPath("instanceTypes"))
	c.typeNames(spec.PreferredSpotTypes, field.NewPath("preferredSpotTypes"))
	c.typeNames(spec.PreferredODTypes, field.NewPath("preferredOdTypes"))
	c.filters(spec.InstanceTypesFilters, field.NewPath("instanceTypesFilters"))
	if typesAreKnown {
		c.headrooms(spec.AutoscaleHeadrooms, spec.SchedulingTasks, AWSChoice(cluster, spec))
	}
}

// ECSLaunchSpec goes by the launch spec's own types.
func (c *Check) ECSLaunchSpec(spec *ocean.ECSLaunchSpec, typesAreKnown bool) {
	c.typeNames(spec.InstanceTypes, field.NewPath("instanceTypes"))
	c.typeNames(spec.PreferredSpotTypes, field.NewPath("preferredSpotTypes"))
	units := slices.Clone(spec.AutoscaleHeadrooms)
	for i, unit := range units {
		// Here 1024 make a vCPU. Rounding up keeps one too many from fitting.
		units[i].CPUPerUnit = new((min(ptr.Deref(unit.CPUPerUnit, 0), amount.Plenty/amount.Whole)*amount.Whole + 1023) / 1024)
	}
	if typesAreKnown {
		c.headrooms(units, spec.SchedulingTasks, NewChoice(new(ocean.EC2InstanceTypes), spec.InstanceTypes, nil))
	}
}

func (c *Check) headrooms(units []nodespec.Headroom, tasks []ocean.HeadroomTask, choice Choice) {
	if len(units)+len(tasks) == 0 {
		return
	}
	machines := c.machinesOf(choice)
	for i, unit := range units {
		c.headroom(unit, machines, field.NewPath("autoscaleHeadrooms").Index(i))
	}
	for i, task := range tasks {
		for j := 0; j < len(task.TaskHeadrooms) && ptr.Deref(task.IsEnabled, false); j++ {
			c.headroom(task.TaskHeadrooms[j], machines, field.NewPath("schedulingTasks").Index(i).Child("taskHeadrooms").Index(j))
		}
	}
}

// ClusterHeadroom checks a unit that may stand on the nodes of any of the choices.
func (c *Check) ClusterHeadroom(unit nodespec.Headroom, choices []Choice) {
	c.headroom(unit, c.machinesOf(choices...), field.NewPath("autoscaler", "autoscaleHeadroom"))
}

// mostMistyped bounds the searches for a nearest name in one list.
const mostMistyped = 20

func (c *Check) typeNames(names []string, path *field.Path) {
	c.mistyped(names, path, "instance type", machines.Name, func(name string) bool {
		_, known := c.Find(name)
		return known
	})
}

func (c *Check) families(patterns []string, path *field.Path) {
	c.mistyped(patterns, path, "family", machines.Family, func(pattern string) bool {
		return slices.ContainsFunc(c.Column(machines.Family).Values, func(family string) bool { return matchesFamily(pattern, family) })
	})
}

func (c *Check) mistyped(names []string, path *field.Path, what string, of *index.Trait, exists func(string) bool) {
	for i, left := 0, mostMistyped; i < len(names) && left > 0; i++ {
		// An empty one is not known yet, and Ocean's own lint has a warning for several names in one.
		if name := names[i]; name != "" && !strings.ContainsAny(name, ",; \t\n") && !exists(name) {
			c.Warnings.Add(path.Index(i), code.UnknownInstanceType, "no %s is named %s%s", what, suggest.Quote(name), c.AdviceOn(name, c.Column(of)))
			left--
		}
	}
}

func (c *Check) filters(f *ocean.EC2Filters, path *field.Path) {
	if f == nil {
		return
	}
	before := len(c.Warnings)
	c.families(f.IncludeFamilies, path.Child("includeFamilies"))
	if len(c.Warnings) == before && !slices.Contains(f.IncludeFamilies, "") && c.nonePasses(f) {
		c.Warnings.Add(path, code.NoInstanceType, "no instance type passes %s, so no node can start; loosen that, or else %s", c.clashOf(f), c.MayBeOld())
	}
	c.families(f.ExcludeFamilies, path.Child("excludeFamilies"))
}

func (c *Check) nonePasses(filters *ocean.EC2Filters) bool {
	return NewChoice(new(ocean.EC2InstanceTypes), nil, filters).Among(c.Catalog) == nil
}

// clashOf names filters that together leave no type, none of which could be left out.
func (c *Check) clashOf(filters *ocean.EC2Filters) string {
	var needed []string
	rest := *filters
	for _, f := range plan.For[ocean.EC2Filters]().Fields {
		without := rest
		f.In(reflect.ValueOf(&without).Elem()).SetZero()
		if c.nonePasses(&without) {
			rest = without
		} else {
			needed = append(needed, f.Name)
		}
	}
	return strings.Join(needed, " together with ")
}

// machinesOf returns the types that some choice allows. It is nil if one lists a type whose size is not known.
func (c *Check) machinesOf(choices ...Choice) (machines []*instance.Type) {
	seen := map[*instance.Type]bool{}
	for _, choice := range choices {
		if len(choice.missing(c.Catalog)) > 0 {
			return nil
		}
		for _, t := range choice.Among(c.Catalog) {
			if !seen[t] {
				seen[t], machines = true, append(machines, t)
			}
		}
	}
	return machines
}

// headroom warns of a unit that is larger than the whole of every machine. Spot's own share of a node is not public.
func (c *Check) headroom(unit nodespec.Headroom, machines []*instance.Type, path *field.Path) {
	cpu, memory, gpus := ptr.Deref(unit.CPUPerUnit, 0), ptr.Deref(unit.MemoryPerUnit, 0), ptr.Deref(unit.GPUPerUnit, 0)
	if len(machines) == 0 || ptr.Deref(unit.NumOfUnits, 0) <= 0 || c.Warnings.Full() {
		return
	}
	// The nearest type is the one that has the largest share of what it lacks most.
	var nearest *instance.Type
	best := -1.0
	for _, t := range machines {
		share := min(shareOf(t.VCPUs*amount.Whole, cpu), shareOf(t.MemoryMiB, memory), shareOf(t.GPUs(), gpus))
		if share >= 1 {
			return
		}
		if share > best {
			nearest, best = t, share
		}
	}
	c.Warnings.Add(path, code.HeadroomTooLarge, "a unit must fit on one node, and no allowed type holds %s; the nearest, %s, has %s; use more and smaller units, or allow a larger type",
		spellUnit(cpu, memory, gpus, gpus > 0), nearest.Name, spellUnit(nearest.VCPUs*amount.Whole, nearest.MemoryMiB, nearest.GPUs(), gpus > 0))
}

func shareOf(has, needs int64) float64 {
	if needs <= 0 {
		return 1
	}
	return float64(has) / float64(needs)
}

func spellUnit(millicores, mib, gpus int64, withGPUs bool) string {
	if withGPUs {
		return fmt.Sprintf("%d millicores, %d MiB and %d GPUs", millicores, mib, gpus)
	}
	return fmt.Sprintf("%d millicores and %d MiB", millicores, mib)
}
